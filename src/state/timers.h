/* What is due when. Timers wait in a wheel of ticks, so a tick costs only what is due in it. */
#ifndef RP_STATE_TIMERS_H
#define RP_STATE_TIMERS_H

#include "state/actors.h"

/* Nothing repeats faster, which bounds the work of a tick. */
#define SHORTEST_TIME (SECOND / 1000)

/* `started` orders timers of one instant and phase. A time of NEVER, or a proxy, sets none. */
void rpi_timer_set(rp_world *world, enum timer_kind kind, const actor_state *actor, uint32_t id, moment due,
                   moment started);

/* Forgets them all, and puts the horizon at the present. */
void rpi_timers_clear(rp_world *world);

/* Moves the horizon on by one tick, and readies the timers that are due by then. */
void rpi_timers_open_tick(rp_world *world);

/* The first that is due by the horizon, or NULL. */
const timer *rpi_timer_first(const rp_world *world);
timer rpi_timer_take(rp_world *world);

static inline enum timer_kind timer_kind_of(const timer *reminder) {
    return (enum timer_kind)(reminder->place % TIMER_KIND_COUNT);
}

#define TIMER_PHASE_SHIFT 62

static inline uint32_t timer_phase(const timer *reminder) {
    return (uint32_t)(reminder->rank >> TIMER_PHASE_SHIFT);
}

#endif
