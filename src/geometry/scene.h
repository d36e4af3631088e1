/* The inside of a hit scene. Each body keeps its own ring of poses, stamped with their ticks, and takes a new place in
 * it only when it is posed. So a tick in which a body stands still costs nothing, and a ring one longer than the
 * history always reaches far enough back. */
#ifndef RP_GEOMETRY_SCENE_H
#define RP_GEOMETRY_SCENE_H

#include "geometry/kernels.h"

/* One cache line. */
typedef struct kept_pose {
    alignas(CACHE_LINE) bounds box;
    frame frame;
    uint64_t tick;
    bool cut; /* the pose before does not blend into it */
} kept_pose;

/* This many bodies share a block of kept poses, in which those of one place in their rings lie side by side. */
enum { RING_STRIDE = 32 };

enum { INDEX_PRESENT, INDEX_PAST, INDEX_COUNT };

typedef struct scene_body {
    kept_pose *ring; /* its places are RING_STRIDE apart; nullptr if the body has never been posed */
    float *frames;   /* for the first place in the ring; each next one is `frame_stride` floats on */
    uint64_t tick;   /* of the newest pose */
    uint32_t frame_size, frame_stride;
    uint32_t group, layers;
    uint16_t head, kept; /* the newest pose's place in the ring, and how many places are in use */
    uint8_t loose;       /* poses since its box in the index of the past was tight */
    bool cut_next;
} scene_body;

/* Frames are cut from slabs. A slab has one plane for each place in a ring, so that the poses which many bodies are
 * given on one tick lie side by side in memory. */
typedef struct frame_slabs {
    ARRAY(void *) blocks;
    float *unused;         /* in the first plane of the last slab */
    uint32_t left, stride; /* floats: unused in each plane of it, and in a whole plane */
    kept_pose *unused_ring;
    uint32_t rings_left;
} frame_slabs;

/* A tree over one box for each body, brought up to date only when a query needs it. */
typedef struct scene_index {
    tree tree;
    ARRAY(bounds) boxes;    /* by body: around its newest pose, or around all that can be queried */
    ARRAY(uint32_t) slots;  /* by body: its slot in the tree plus one, or 0 */
    ARRAY(uint32_t) lowest; /* by node of slots: the lowest id in it */
    ARRAY(uint32_t) stale;  /* the bodies whose boxes the tree has yet to see */
    ARRAY(bool) listed;     /* by body: whether it is among those */
    uint64_t work;          /* nodes tested since the tree was built */
} scene_index;

struct rp_hitscene {
    rp_allocator allocator;
    const kernels *kernels;
    const rp_level *level;
    uint32_t ring_size;
    uint64_t tick;
    uint64_t earliest;        /* the first tick that can be queried; past `tick` until something is posed */
    ARRAY(scene_body) bodies; /* by id */
    ARRAY(frame) newest;      /* by id, and apart so that queries find many in the cache */
    ARRAY(uint64_t) births;   /* by id, where any were given */
    frame_slabs slabs;
    scene_index indices[INDEX_COUNT];
    ARRAY(rp_hit) results;
    ARRAY(uint64_t) keys, spare_keys; /* for sorting them */
};

/* A time in the past: `blend` of the way from a tick to the next. */
typedef struct instant {
    uint64_t tick;
    float blend;
} instant;

static inline bool body_id_is_valid(uint32_t id) {
    return id >= 1 && id <= RP_MAX_BODY;
}

static inline bool filter_accepts(const rp_filter *filter, uint32_t id, const scene_body *body) {
    bool accepted = id != filter->ignore; /* hard to predict, unlike which filters are set */
    if ((filter->skip_group | filter->layers) == 0) {
        return accepted;
    }
    if (filter->skip_group != 0) {
        accepted &= body->group != filter->skip_group;
    }
    if (filter->layers != 0) {
        accepted &= (body->layers & filter->layers) != 0;
    }
    return accepted;
}

static inline uint32_t scene_index_count(const rp_hitscene *scene) {
    return scene->ring_size > 1 ? INDEX_COUNT : 1;
}

/* Tells every index that the boxes of some bodies have changed. */
static inline void mark_stale(rp_hitscene *scene, const uint32_t *ids, uint32_t count) {
    for (scene_index *index = scene->indices; index < scene->indices + scene_index_count(scene); index++) {
        bool *listed = index->listed.at;
        uint32_t *next = index->stale.at + index->stale.count;
        for (size_t given = 0; given < count; given++) {
            uint32_t id = ids[given];
            if (!listed[id]) {
                listed[id] = true;
                *next++ = id;
            }
        }
        index->stale.count = (uint32_t)(next - index->stale.at);
    }
}

/* Makes room for ids up to `id`. */
bool rpi_scene_reach(rp_hitscene *scene, uint32_t id);

/* As rp_hitscene_pose_roots, for one pose whose hitboxes are known to be valid. */
rp_status rpi_scene_pose_sound_root(rp_hitscene *scene, const rp_root_pose *root);

/* Hides a body's past before a tick. Unlike removing the body, this can be taken back. False if memory runs out. */
bool rpi_scene_set_birth(rp_hitscene *scene, uint32_t id, uint64_t tick);

/* Moving bodies wear a tree down, and queries then test more nodes. Rebuilding once they have cost many times what a
 * build does keeps both costs small, whatever the bodies do. */
static inline bool index_is_worn(const rp_hitscene *scene, const scene_index *index) {
    enum { NODES_TESTED_FOR_EACH_BODY = 100 };
    return index->work > (uint64_t)scene->bodies.count * NODES_TESTED_FOR_EACH_BODY;
}

/* Makes the present tick one that can be queried. */
static inline void keep_present(rp_hitscene *scene) {
    scene->earliest = scene->earliest < scene->tick ? scene->earliest : scene->tick;
}

static inline bool index_is_current(const scene_index *index) {
    return index->tree.room > 0 && index->stale.count == 0;
}

scene_index *rpi_scene_update_index(rp_hitscene *scene, bool past);

/* The index that holds the past if `past`, and else only the present. nullptr when it is out of date and memory
 * runs out; one that is only worn stays in use. */
static inline scene_index *index_for(rp_hitscene *scene, bool past) {
    scene_index *index = &scene->indices[past];
    return index_is_current(index) && !index_is_worn(scene, index) ? index : rpi_scene_update_index(scene, past);
}

#endif
