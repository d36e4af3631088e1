/* The work of the hits/ rows, and what Riposte and each peer must do with it. */
#ifndef RP_BENCH_HITS_WORKLOAD_H
#define RP_BENCH_HITS_WORKLOAD_H

#include <riposte/hitscene.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CAPSULES = 19, REWIND_TICKS = 12, PASS_TICKS = 40 };

typedef enum { FIELD, CROWD, TOWER, SPARSE, WALLS } hit_scene;
typedef enum { LIVE, REWOUND, SINGLE, NATIVE } hit_mode;

/* Character n is body n + 1. Two workloads made alike give the same poses and queries on every tick. */
typedef struct workload {
    hit_scene scene;
    hit_mode mode;
    uint32_t count, cast_count, overlap_count, triangle_count;
    uint32_t tick;
    uint64_t seed;
    struct character *characters;
    rp_capsule *gait;  /* in root space */
    rp_capsule *poses; /* for one tick or, when rewinding, a ring of them */
    rp_ray *rays;      /* `count` rays, then `cast_count` sphere casts */
    rp_sphere *spheres;
    rp_level_triangle *triangles;

    rp_hit *hits;             /* to be answered, for each of `rays` */
    uint32_t *overlap_counts; /* to be answered, for each of `spheres` */
} workload;

workload *workload_create(hit_scene scene, hit_mode mode, uint32_t count);
void workload_destroy(workload *work);

/* Moves and poses everybody, and makes the queries of the next tick. */
void workload_advance(workload *work);

static inline uint32_t workload_depth(const workload *work) {
    return work->mode == REWOUND ? REWIND_TICKS : 1;
}

/* Everybody's capsules, some ticks ago. */
static inline rp_capsule *workload_poses(const workload *work, uint32_t rewind) {
    return work->poses + (size_t)((work->tick - rewind) % workload_depth(work)) * work->count * CAPSULES;
}

typedef struct accuracy {
    uint32_t checked, hits, wrong;
    double worst_distance; /* among those that name the right hitbox */
} accuracy;

/* Adds to `tally` how this tick's answers compare with a brute force, for every `step`th query. An answer is right
 * if hitboxes that are larger or smaller by `margin` could give it. */
void workload_check(const workload *work, uint32_t step, double margin, accuracy *tally);

typedef struct contender {
    const char *name;
    void *(*create)(const workload *work);
    void (*convert)(void *state, const workload *work); /* optional and not timed: poses into the peer's own form */
    void (*tick)(void *state, workload *work);
    void (*destroy)(void *state);
} contender;

extern const contender embree_contender, jolt_contender;

#ifdef __cplusplus
}
#endif

#endif
