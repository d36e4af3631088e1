/* What an effect gives its carrier while it lasts: tags, modifiers, attributes, a cue and other effects. It is given
 * and taken back here, and nowhere else. */
#ifndef RP_STATS_GIFTS_H
#define RP_STATS_GIFTS_H

#include "stats/effects.h"

static inline rp_event *announce_effect(rp_world *world, uint32_t kind, const actor_state *actor,
                                        const effect_state *effect, uint32_t name) {
    rp_event *event = rpi_emit(world, kind, actor->handle);
    event->name = symbol_hash(world->rules, name);
    event->source = effect->credit;
    event->instance = effect->id;
    event->amount = effect->stacks;
    return event;
}

static inline void mark_gifts_changed(rp_world *world, actor_state *actor, const effect_def *def) {
    actor->stale |= def->writes;
    unsettle(world, actor, CHANGE_TAGS);
}

/* The effect may have moved when this returns. */
void rpi_gifts_give(rp_world *world, actor_state *actor, const effect_state *effect);
void rpi_gifts_take_back(rp_world *world, actor_state *actor, const effect_state *effect);

/* Changes its number of stacks, with an event. */
void rpi_gifts_restack(rp_world *world, actor_state *actor, effect_state *effect, uint32_t stacks);

/* Parts of giving, for rebuilding and retuning: the actor's tallies, and the attributes that it lacks. */
void rpi_gifts_count(rp_world *world, actor_state *actor, const effect_state *effect, bool gained);
void rpi_gifts_grant_attributes(rp_world *world, actor_state *actor, const effect_state *effect);

#endif
