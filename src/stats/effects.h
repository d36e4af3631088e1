/* Effects: everything lasting. An effect's place in its actor's list holds until the instant is over, but the list
 * may move whenever one is added. */
#ifndef RP_STATS_EFFECTS_H
#define RP_STATS_EFFECTS_H

#include "state/timers.h"
#include "stats/evaluate.h"

constexpr int MAX_EFFECTS = 65536; /* on one actor */
constexpr int MAX_STACKS = 65535;

static inline effect_state *effect_at(const rp_world *world, const actor_state *actor, uint32_t index) {
    return LIST_AT(effect_state, world, actor->effects) + index;
}

static inline const effect_def *def_of(const rp_world *world, const effect_state *effect) {
    return &world->rules->effects.at[effect->def];
}

/* The blank definition while it is paused, since it then gives and does nothing. */
static inline const effect_def *active_def(const rp_world *world, const effect_state *effect) {
    return &world->rules->effects.at[effect->flags & EFFECT_PAUSED ? 0 : effect->def];
}

/* In which its source acts. */
void rpi_effect_context(const rp_world *world, const actor_state *carrier, const effect_state *effect, context *where);

/* In which its carrier acts, as in its triggers and steps. */
void rpi_carrier_context(const rp_world *world, const actor_state *carrier, const effect_state *effect, context *where);

/* Sends an effect from the context's sender. Returns the RP_REASON_ why it did not take, or 0. */
uint32_t rpi_effect_apply(rp_world *world, const context *sender, actor_state *target, uint32_t def, bindings given,
                          uint32_t stacks);

/* Gives an actor an effect for as long as an item, an effect or an activation holds it, with no checks. Returns its id;
 * 0 if `def` is, or if it is instant. The effects of an item are those with its id and no owner. */
uint32_t rpi_effect_hold(rp_world *world, actor_state *actor, uint32_t def, uint32_t item, uint32_t owner,
                         bindings given);

/* With the effects that it holds. */
void rpi_effect_end(rp_world *world, actor_state *actor, effect_state *effect, bool expired);
void rpi_effects_release(rp_world *world, actor_state *actor, uint32_t owner);

/* Whether a dispel or a command may remove it: what is held for good goes only with what holds it. */
static inline bool is_removable(const rp_world *world, const effect_state *effect) {
    return effect->def && !def_of(world, effect)->owned && (!effect->owner || effect->expires != NEVER);
}

void rpi_effect_pause(rp_world *world, actor_state *actor, effect_state *effect, bool paused);

/* Has the source of an effect that reads it live tell the carrier of changes. */
void rpi_join_followers(rp_world *world, const actor_state *follower, const effect_state *effect);

/* What TIMER_PERIOD and TIMER_EXPIRY do. */
void rpi_effect_period(rp_world *world, actor_state *actor, const timer *reminder);
void rpi_effect_expire(rp_world *world, actor_state *actor, const timer *reminder);

/* As rpi_queue_actions, but not within a chain of events that the same definition's actions are part of. */
context *rpi_queue_reaction(rp_world *world, const context *where, const void *definition, span actions);

/* Queues the triggers of a kind that the actor's effects have. `event` must last for the instant. */
void rpi_queue_triggers(rp_world *world, const actor_state *actor, enum trigger_kind kind, const hit *event);

static inline void trigger(rp_world *world, const actor_state *actor, enum trigger_kind kind, const hit *event) {
    if (actor && (actor->hooks & HOOK_TRIGGER(kind))) {
        rpi_queue_triggers(world, actor, kind, event);
    }
}

/* The same, for an event that is only an amount and tags, and that the actor did to itself. */
void rpi_trigger_plain(rp_world *world, const actor_state *actor, enum trigger_kind kind, double amount, span tags);

/* Those of one effect, about itself. */
void rpi_queue_own_triggers(rp_world *world, const actor_state *actor, const effect_state *effect, uint32_t kind);

static inline void trigger_own(rp_world *world, const actor_state *actor, const effect_state *effect, uint32_t kind) {
    if (actor->hooks & HOOK_TRIGGER(kind)) {
        rpi_queue_own_triggers(world, actor, effect, kind);
    }
}

/* After the rules have changed, brings the attributes and effects that its effects hold into line with them. */
void rpi_effects_retune(rp_world *world, actor_state *actor);

/* Drops the effects that have ended from their actors' lists. */
void rpi_effects_sweep(rp_world *world);

/* Makes the actor's tags, hooks, timers and place among its sources' followers match its effects. */
void rpi_effects_rebuild(rp_world *world, actor_state *actor);

#endif
