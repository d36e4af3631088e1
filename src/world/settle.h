/* Bringing the world to rest after something has happened. */
#ifndef RP_WORLD_SETTLE_H
#define RP_WORLD_SETTLE_H

#include "abilities/abilities.h"

/* Follows up every change: attributes, pauses, slot counts, cancellations, clamps and deaths. An actor that this kills
 * was killed by `culprit`, unless that is itself or 0. */
void rpi_settle(rp_world *world, rp_actor culprit);

/* Settles, and runs queued actions until none is left. Their hits stay queued. */
void rpi_run_actions(rp_world *world, rp_actor culprit);

/* The same, and then lands hits and runs their reactions, until nothing is queued. */
void rpi_drain(rp_world *world, rp_actor culprit);

/* Runs the timers of the first phase that is due now, if it is no later than `phase`. Returns whether there was one. */
enum { PHASE_ACTIONS, PHASE_REGENERATION, PHASE_ENDS };
bool rpi_run_timers(rp_world *world, uint32_t phase);

/* Gives each stirred actor its chance to start what it was waiting to. Returns whether any did. */
bool rpi_start_stirred(rp_world *world, bool repeats);

/* Runs all that is queued or due now, in the order: actions and periods, their hits, regeneration, expiries and ends.
 */
void rpi_run_due(rp_world *world);

/* The same, and then whatever was waiting to start, until the instant is over. */
void rpi_finish_instant(rp_world *world, bool repeats);

/* Frees what lasted for the instant. Nothing may be queued. */
static inline void forget_instant(rp_world *world) {
    if (world->littered.count > 0) {
        rpi_effects_sweep(world);
    }
    clear_scratch(world);
    world->reactions = 0;
    world->cut_off = false;
    world->ripples = 0;
}

/* Ends its abilities, and forgets its presses and its lock. */
void rpi_stop_doing(rp_world *world, actor_state *actor);

/* The same, and removes it once the queues are empty. */
void rpi_dismiss(rp_world *world, actor_state *actor);

#endif
