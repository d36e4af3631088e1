/* Bots: players for any game, who work out from its rules what each button does. They read a world and answer with
 * ordinary inputs, so they are no part of its state, and a replay or a server cannot tell them from people. */
#ifndef RIPOSTE_BOTS_H
#define RIPOSTE_BOTS_H

#include <riposte/world.h>

typedef struct rp_bots rp_bots;

typedef struct rp_bot_desc {
    float skill;    /* up to 1, for the best aim and defence [0.6] */
    float reaction; /* seconds from seeing an enemy to attacking it [0.3] */
} rp_bot_desc;

/* The same seed and the same world give the same inputs on every platform. `allocator` may be NULL. NULL on failure. */
RP_API rp_bots *rp_bots_create(uint64_t seed, const rp_allocator *allocator, rp_error *error);
RP_API void rp_bots_destroy(rp_bots *bots);

/* Lets go of every actor and starts again from a seed, as if new. */
RP_API void rp_bots_reset(rp_bots *bots, uint64_t seed);

/* Gives an actor to a bot, or retunes the one that has it. `desc` may be NULL. */
RP_API rp_status rp_bots_add(rp_bots *bots, rp_actor actor, const rp_bot_desc *desc);
RP_API void rp_bots_remove(rp_bots *bots, rp_actor actor);

/* Gives each open place in the world's match to a bot, and lets go of those that have been taken. */
RP_API rp_status rp_bots_fill(rp_bots *bots, const rp_world *world, const rp_bot_desc *desc);

/* Call it once before each step, and not from a hook. Returns an input for each bot, valid until the next call with
 * these bots; none if memory runs out. The world's state does not change. */
RP_API const rp_input *rp_bots_think(rp_bots *bots, rp_world *world, uint32_t *count);

/* The actor types that start with an attack on a button. Returns how many, and writes the first `capacity`. */
RP_API uint32_t rp_rules_armed_actors(const rp_rules *rules, rp_name *types, uint32_t capacity);

#endif
