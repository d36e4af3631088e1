/* Hit detection, usable with no world and no rules: a scene of posed bodies that remembers its past, and levels of
 * walls. Units are metres. Every number given must be finite, and coordinates and sizes at most RP_MAX_COORDINATE; a
 * call that is given anything else returns RP_ERROR_ARGUMENT and changes nothing.
 *
 * A scene belongs to one thread at a time, even for queries, which bring its index up to date. A level never changes,
 * so any number of scenes and threads may share it. */
#ifndef RIPOSTE_HITSCENE_H
#define RIPOSTE_HITSCENE_H

#include <riposte/base.h>

#define RP_MAX_COORDINATE 1e8f
enum {
    RP_MAX_BODY = 4194304,   /* the highest id; memory follows the highest in use, so keep ids small */
    RP_MAX_HITBOXES = 65536, /* on one body */
    RP_MAX_HISTORY = 4096    /* ticks */
};

/* Instruction sets. All give the same bits. */
enum { RP_SIMD_AUTO, RP_SIMD_SCALAR, RP_SIMD_SSE2, RP_SIMD_AVX2, RP_SIMD_AVX512, RP_SIMD_NEON, RP_SIMD_WASM };

/* "auto", "scalar", "sse2" and so on, in static storage; NULL past the last. */
RP_API const char *rp_simd_name(uint32_t simd);

/* 1 if this build can run the path on this CPU, else 0. */
RP_API int32_t rp_simd_available(uint32_t simd);

/* ---- Shapes ---- */

enum { RP_SHAPE_CAPSULE, RP_SHAPE_SPHERE, RP_SHAPE_BOX };

/* Fields that the shape does not use are ignored, and read back as zero. Sizes may be zero. */
typedef struct rp_hitbox {
    rp_vec3 position; /* a capsule's first end; the centre of a sphere or a box */
    float radius;     /* of a capsule or a sphere */
    rp_vec3 extent;   /* from a capsule's first end to its second; a box's half sizes */
    uint32_t shape;   /* RP_SHAPE_* */
    rp_quat rotation; /* of a box */
} rp_hitbox;

/* The compact form of a capsule hitbox. With equal ends it is a sphere. */
typedef struct rp_capsule {
    rp_vec3 start;
    float radius;
    rp_vec3 end;
    uint32_t padding;
} rp_capsule;

/* ---- Queries and their answers ---- */

/* Which bodies a query sees, and when. Zeroed, it sees all of them, now. */
typedef struct rp_filter {
    uint32_t ignore;     /* a body to pass through */
    uint32_t skip_group; /* a group to pass through */
    uint32_t layers;     /* only bodies on one of these layers; 0 means every body */
    float rewind;        /* ticks into the past, clamped to what is kept; a fraction blends two ticks */
} rp_filter;

enum {
    RP_RAY_THICKNESS = 1,    /* a trace also measures the wall that it hits */
    RP_RAY_THROUGH_WALLS = 2 /* a scene's cast ignores the scene's level */
};

/* A ray or, with a radius, a moving sphere. Length and radius are not negative. */
typedef struct rp_ray {
    rp_vec3 origin;
    float length;      /* 0 tests the origin alone */
    rp_vec3 direction; /* of any length; zero tests the origin alone */
    float radius;
    rp_filter filter; /* walls ignore it */
    uint32_t flags;   /* RP_RAY_* */
} rp_ray;

typedef struct rp_sphere {
    rp_vec3 center;
    float radius;
    rp_filter filter;
} rp_sphere;

/* A cast that starts inside a hitbox hits at distance 0, at its origin, with a normal against its direction. A cast
 * that hits nothing has its own length as the distance, and zero elsewhere. An overlap gives the distance from its
 * centre to the nearest point of the body; from inside, that is 0, the centre itself, and a zero normal. */
typedef struct rp_hit {
    uint32_t body;   /* 0 for a miss or a wall */
    uint32_t hitbox; /* the index in the body's pose */
    float distance;  /* that the ray, or the centre of the sphere, travelled */
    rp_vec3 point;   /* on the surface that was hit */
    rp_vec3 normal;  /* of unit length, out of that surface */
    uint32_t wall;   /* 1 if the scene's level stopped the cast */
    rp_name surface; /* of that wall */
} rp_hit;

/* What a level, or a world's `trace` hook, answers for one ray. With `hit` at 0 the rest means nothing. */
typedef struct rp_wall_hit {
    uint32_t hit;
    float distance;  /* that the ray, or the centre of the sphere, travelled */
    rp_vec3 normal;  /* of unit length, out of the wall */
    float thickness; /* with RP_RAY_THICKNESS: along the ray, from the point of contact to the far side */
    rp_name surface;
} rp_wall_hit;

/* ---- Levels ---- */

typedef struct rp_level rp_level;

typedef struct rp_level_box {
    rp_vec3 center, half_size;
    rp_quat rotation;
    rp_name surface;
} rp_level_box;

/* Blocks from both sides. Corners run anticlockwise seen from outside, which tells a ray that starts on the triangle
 * which way is in. Triangles that share corners make one solid, which ends at the next of them that faces the other
 * way; where none does, the thickness is 0. */
typedef struct rp_level_triangle {
    rp_vec3 a, b, c;
    uint32_t padding;
    rp_name surface;
} rp_level_triangle;

typedef struct rp_level_desc {
    const rp_level_box *boxes;
    const rp_level_triangle *triangles;
    uint32_t box_count, triangle_count;
    uint32_t simd; /* RP_SIMD_* */
    uint32_t padding;
    rp_allocator allocator;
} rp_level_desc;

/* Copies what it needs. NULL on failure. */
RP_API rp_level *rp_level_create(const rp_level_desc *desc, rp_error *error);
RP_API void rp_level_destroy(rp_level *level);

/* The nearest wall along each ray. A cast that starts on a wall, or a sphere that starts partly in one, hits it at
 * distance 0 only if it moves further in. A cast whose origin is within a box always hits at distance 0, with the
 * normal of the nearest face. */
RP_API rp_status rp_level_trace(const rp_level *level, const rp_ray *rays, uint32_t count, rp_wall_hit *hits);

/* 1 if no wall lies between two points, which may be on walls; 0 if one does, or if an argument is bad. */
RP_API int32_t rp_level_visible(const rp_level *level, const rp_vec3 *from, const rp_vec3 *to);

/* ---- Scenes ---- */

typedef struct rp_hitscene rp_hitscene;

typedef struct rp_hitscene_desc {
    uint32_t history; /* how many ticks back a query can look; 0 keeps no past */
    uint32_t simd;    /* RP_SIMD_*; a path that is not available fails */
    rp_allocator allocator;
} rp_hitscene_desc;

/* A body's hitboxes, in world space. */
typedef struct rp_pose {
    const rp_hitbox *hitboxes;
    uint32_t count; /* 0 takes the body out of the present and leaves its past */
    uint32_t body;  /* an id of the caller's choosing, from 1 to RP_MAX_BODY */
} rp_pose;

/* A body's hitboxes as a blend of two frames in root space, where the feet are at the origin and the face is to +Z. */
typedef struct rp_root_pose {
    const rp_hitbox *from;
    const rp_hitbox *to; /* the same shapes in the same order, or NULL to use `from` alone */
    uint32_t count;
    uint32_t body;
    float blend; /* from 0 to 1 */
    rp_vec3 position;
    rp_vec3 facing; /* of any length; y is ignored, and zero means +Z */
    uint32_t padding;
} rp_root_pose;

/* `desc` may be NULL. A new scene is at tick 0. NULL on failure. */
RP_API rp_hitscene *rp_hitscene_create(const rp_hitscene_desc *desc, rp_error *error);
RP_API void rp_hitscene_destroy(rp_hitscene *scene);

/* The RP_SIMD_* path in use. */
RP_API uint32_t rp_hitscene_simd(const rp_hitscene *scene);

/* Makes casts stop at a level's walls. The level must outlive its use here; NULL removes it. */
RP_API rp_status rp_hitscene_set_level(rp_hitscene *scene, const rp_level *level);

/* Says which tick it is now; the last pose that a body is given during a tick is the one remembered for it. Going
 * forward, bodies keep their poses. Going back, for a rollback, drops every pose of a later tick. */
RP_API rp_status rp_hitscene_set_tick(rp_hitscene *scene, uint64_t tick);

/* Forgets every body and all the past, and starts again at `tick`. Keeps the level and the memory. */
RP_API rp_status rp_hitscene_reset(rp_hitscene *scene, uint64_t tick);

/* Each of these three copies poses in, and adds the bodies that are new. */
RP_API rp_status rp_hitscene_pose(rp_hitscene *scene, const rp_pose *poses, uint32_t count);
RP_API rp_status rp_hitscene_pose_roots(rp_hitscene *scene, const rp_root_pose *poses, uint32_t count);

/* The fastest: `capsules` holds `capsules_each` for each of `count` bodies, one body after another. */
RP_API rp_status rp_hitscene_pose_capsules(rp_hitscene *scene, const uint32_t *bodies, uint32_t count,
                                           const rp_capsule *capsules, uint32_t capsules_each);

/* Marks a teleport, a respawn or a change of rig, before or after posing: the past never blends into this tick's pose.
 * Poses that differ in their count of hitboxes, or in which are boxes, never blend either. */
RP_API rp_status rp_hitscene_cut(rp_hitscene *scene, uint32_t body);

/* Sets what filters see, in the past too. A new body has group 0, which is none, and layers 1. */
RP_API rp_status rp_hitscene_classify(rp_hitscene *scene, uint32_t body, uint32_t group, uint32_t layers);

/* Forgets a body, with its past, group and layers. Removing one that is not there does nothing. */
RP_API rp_status rp_hitscene_remove(rp_hitscene *scene, uint32_t body);

/* Returns how many hitboxes a body had `rewind` ticks ago, and writes the first `capacity` of them. A sphere reads back
 * as a capsule with no extent. */
RP_API uint32_t rp_hitscene_hitboxes(rp_hitscene *scene, uint32_t body, float rewind, rp_hitbox *hitboxes,
                                     uint32_t capacity);

/* The nearest hit of each ray. Ties go to the lower body, then the lower hitbox. Many rays in one call are faster than
 * a call for each, and give the same answers. */
RP_API rp_status rp_hitscene_cast(rp_hitscene *scene, const rp_ray *rays, uint32_t count, rp_hit *hits);

/* Every body along a ray, up to the first wall, each with its nearest hitbox, by distance and then by id. `*hits`
 * points into the scene, and lasts until its next cast_all or overlap. */
RP_API rp_status rp_hitscene_cast_all(rp_hitscene *scene, const rp_ray *ray, const rp_hit **hits, uint32_t *hit_count);

/* Every body that touches each sphere, walls or not, with its nearest hitbox. `hit_counts` gets a count for each
 * sphere. `*hits` lists the first sphere's bodies by id, then the second's, and so on; it lasts as cast_all's does. */
RP_API rp_status rp_hitscene_overlap(rp_hitscene *scene, const rp_sphere *spheres, uint32_t count, const rp_hit **hits,
                                     uint32_t *hit_counts);

#endif
