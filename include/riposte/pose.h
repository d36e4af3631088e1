/* Where hitboxes are: poses that the game supplies, poses and levels to read back, and rays against a world. What is
 * read from rules is in Riposte's own axes and metres; what crosses a world's API is in the host's. */
#ifndef RIPOSTE_POSE_H
#define RIPOSTE_POSE_H

#include <riposte/world.h>

/* ---- Posing ---- */

/* Each of these poses `count` actors in world space, from `each` elements for one actor after another: one for each
 * hitbox of its rig, in the rig's order, and optionally one more for each socket. A pose is part of the state. It stays
 * where it was put, wherever the actor goes, until the next is given; with `each` at 0 the actor is handed back to its
 * rig. A failure changes nothing; see rp_world_error. */
RP_API rp_status rp_actors_pose_capsules(rp_world *world, const rp_actor *actors, uint32_t count,
                                         const rp_capsule *capsules, uint32_t each);
RP_API rp_status rp_actors_pose_hitboxes(rp_world *world, const rp_actor *actors, uint32_t count,
                                         const rp_hitbox *hitboxes, uint32_t each);

/* Moves each of the rig's shapes as its bone has moved, and a socket with no bone of its own as the hitbox that it
 * `follows`. `rest` holds the `each` transforms that those bones have in the rest pose of an actor who stands at the
 * origin and faces forward; NULL takes each `bone` of the rig. */
RP_API rp_status rp_actors_pose_bones(rp_world *world, const rp_actor *actors, uint32_t count,
                                      const rp_transform *bones, const rp_transform *rest, uint32_t each);

/* ---- Reading ---- */

/* A hitbox or a socket. A socket is a capsule that nothing hits, such as a blade from hilt to tip. */
typedef struct rp_part {
    rp_hitbox shape;
    rp_name name; /* the `bone` of events and commands */
    rp_name zone;
} rp_part;

/* As it is posed now, dead or alive. Each returns how many there are, and writes the first `capacity`. */
RP_API uint32_t rp_actor_hitboxes(const rp_world *world, rp_actor actor, rp_part *parts, uint32_t capacity);
RP_API uint32_t rp_actor_sockets(const rp_world *world, rp_actor actor, rp_part *parts, uint32_t capacity);

typedef struct rp_rig_info {
    rp_name name;
    rp_vec3 eye;
    float height;
    uint32_t hitbox_count, socket_count, clip_count;
    uint32_t padding;
} rp_rig_info;

/* The name of an actor type's rig, or 0. */
RP_API rp_name rp_rules_rig_of(const rp_rules *rules, rp_name type);

RP_API rp_status rp_rules_rig(const rp_rules *rules, rp_name rig, rp_rig_info *info);

/* Its hitboxes and then its sockets, in root space, `time` seconds into a clip. With no such clip, they are at rest. */
RP_API uint32_t rp_rules_rig_parts(const rp_rules *rules, rp_name rig, rp_name clip, float time, rp_part *parts,
                                   uint32_t capacity);

typedef struct rp_clip_info {
    rp_name name;
    float duration; /* seconds */
    uint32_t loop;
} rp_clip_info;

RP_API uint32_t rp_rules_rig_clips(const rp_rules *rules, rp_name rig, rp_clip_info *clips, uint32_t capacity);

/* Describes the rules' `level`. The arrays live as long as the rules. */
RP_API void rp_rules_level(const rp_rules *rules, rp_level_desc *geometry);

/* ---- Rays ---- */

/* Flags of a world's ray. */
enum {
    RP_CAST_SKIP_ALLIES = 1, /* of `ignore` */
    RP_CAST_SKIP_ACTORS = 2,
    RP_CAST_SKIP_WALLS = 4
};

typedef struct rp_world_ray {
    rp_vec3 origin;
    float length;
    rp_vec3 direction; /* of any length; zero tests the origin alone */
    float radius;
    rp_actor ignore;
    float rewind;   /* as an input's */
    uint32_t flags; /* RP_CAST_ */
} rp_world_ray;

/* A miss has the ray's length as its distance, and zero elsewhere. */
typedef struct rp_world_hit {
    rp_actor actor;
    uint32_t wall; /* 1 for a wall */
    rp_name bone, zone, surface;
    rp_vec3 point, normal;
    float distance;
    uint32_t padding;
} rp_world_hit;

/* The first living actor or wall along each ray, for crosshairs and AI. It changes no result of the world's, and may
 * not be called from a hook. */
RP_API rp_status rp_world_cast(rp_world *world, const rp_world_ray *rays, uint32_t count, rp_world_hit *hits);

/* ---- Baking clips ---- */

enum { RP_MAX_CLIP_FRAMES = 65536, RP_MAX_CLIP_RATE = 1000 };

typedef struct rp_baked_clip {
    const char *name;
    /* For each frame, one for each track: what takes that part from its rest pose to its pose in the frame, both in
     * root space. For a skinned mesh, that is the bone's transform times the inverse of its rest transform. */
    const rp_transform *motions;
    uint32_t frame_count;
    uint32_t rate; /* frames a second */
    uint32_t loop; /* the last frame leads back to the first, and does not repeat it */
    uint32_t padding;
} rp_baked_clip;

typedef struct rp_baked_desc {
    const char *name;          /* what a rig's `animations` calls the set */
    const char *const *tracks; /* names of hitboxes and sockets */
    const rp_baked_clip *clips;
    uint32_t track_count, clip_count;
} rp_baked_desc;

/* Makes the text of a rules file that holds a set of clips. Returns its size, with no terminator, and writes it if that
 * is at most `capacity`; 0 on failure. */
RP_API size_t rp_baked_write(const rp_baked_desc *desc, char *buffer, size_t capacity, rp_error *error);

#endif
