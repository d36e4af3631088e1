/* Brawls under the project's games, and copies of worlds. Every helper fails the test if a call does. */
#ifndef RP_TESTS_SCENES_H
#define RP_TESTS_SCENES_H

#include "support/game.h"

/* Between them, these use every system. */
enum { SCENE_COUNT = 5 };
rp_rules *scene_rules(uint32_t scene);

/* One brawl level for the whole program. */
const rp_level *scene_level();

/* A floor, and hooks that change hits and answer custom actions. */
rp_hooks scene_hooks();

/* With the brawl's level, unless `desc` has one. */
rp_world *scene_world(const rp_rules *rules, rp_world_desc desc);
void scene_play(rp_world *world, uint32_t ticks);

/* Free `bytes`. */
typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

blob blob_written(size_t (*write)(const rp_world *, void *, size_t), const rp_world *world);
blob blob_of_actor(const rp_world *world, rp_actor actor);
void blob_append(blob *whole, const void *bytes, size_t size);

/* Each of these two puts a copy of one world's state into another. */
void copy_by_snapshot(const rp_world *from, rp_world *to);
void copy_by_save(const rp_world *from, rp_world *to);

/* The same state, hash and last events. */
void assert_same_state(const rp_world *first, const rp_world *second);
void assert_same_events(const rp_world *first, const rp_world *second);

#define assert_ok(world, status) check_ok(world, status, __FILE__, __LINE__)
void check_ok(const rp_world *world, rp_status status, const char *file, int line);

#endif
