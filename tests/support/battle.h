/* A fight between any number of bots, in as many copies of the arena as give each sixteen. Tests and benchmarks share
 * it. It never ends, and the dead come back. */
#ifndef RP_TESTS_BATTLE_H
#define RP_TESTS_BATTLE_H

#include <riposte/riposte.h>

typedef struct battle {
    rp_rules *rules; /* with the level and the match in them, so a pack of them is the whole scene */
    rp_world *world;
    rp_bots *bots;
    uint64_t shots, hits, deaths; /* so far */
} battle;

/* `root` is the project's folder. These exit with a message on failure. */
rp_rules *battle_rules(const char *root, uint32_t bot_count);

/* `desc` may be nullptr; RP_WORLD_MATCH is added to its flags. */
battle battle_create(const char *root, uint32_t bot_count, const rp_world_desc *desc);
void battle_destroy(battle *fight);

/* The bots think, the world steps, and every event is read. */
void battle_step(battle *fight);

/* Only the last of those, for a world that something else steps. */
void battle_count(battle *fight);

#endif
