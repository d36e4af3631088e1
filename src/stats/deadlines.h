/* When something that the rules time is due, and above all when an effect next runs and when it ends. */
#ifndef RP_STATS_DEADLINES_H
#define RP_STATS_DEADLINES_H

#include "stats/effects.h"

static inline moment deadline_after(rp_world *world, const context *where, expression time) {
    moment wait = evaluate_time(world, where, time);
    return world->state.now + (wait > SHORTEST_TIME ? wait : SHORTEST_TIME);
}

static inline void start_duration(rp_world *world, effect_state *effect, const context *where) {
    const effect_def *def = def_of(world, effect);
    effect->expires = def->life == LIFE_TIMED ? deadline_after(world, where, def->duration) : NEVER;
}

static inline void start_period(rp_world *world, effect_state *effect, const context *where) {
    expression every = def_of(world, effect)->every;
    effect->next_period = every ? deadline_after(world, where, every) : NEVER;
}

/* Sets a timer for whichever comes first, its next period or its end. Each timer sets the next, even one that comes too
 * early, so an effect that is refreshed again and again needs no more of them. */
static inline void remind_of_effect(rp_world *world, const actor_state *actor, const effect_state *effect) {
    uint32_t place = (uint32_t)(effect - effect_at(world, actor, 0));
    if (effect->next_period <= effect->expires) {
        set_hinted_timer(world, TIMER_PERIOD, actor, effect->id, effect->next_period, effect->started, place);
    }
    if (effect->expires <= effect->next_period) {
        set_hinted_timer(world, TIMER_EXPIRY, actor, effect->id, effect->expires, effect->started, place);
    }
}

#endif
