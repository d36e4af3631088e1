/* A scene for any rules: a few actors who fight, under a rain of random commands of every kind. The self test plays it,
 * and so do the tests of determinism. */
#ifndef RP_REPLAY_BRAWL_H
#define RP_REPLAY_BRAWL_H

#include <riposte/world.h>

/* A floor, some cover and a ramp. nullptr on failure. */
rp_level *rpi_brawl_level(uint32_t simd, rp_error *error);

/* Gives commands, poses and inputs, and steps. All of them follow from the world's state alone. */
rp_status rpi_brawl_tick(rp_world *world);

/* Plays it in a new world, and digests every event, every state and a save. */
rp_status rpi_brawl_digest(const rp_rules *rules, uint32_t simd, uint32_t ticks, uint64_t *digest, rp_error *error);

#endif
