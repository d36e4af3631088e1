/* Triggers: actions that an effect queues when something happens to its carrier. */
#include "stats/effects.h"

context *rpi_queue_reaction(rp_world *world, const context *where, const void *definition, span actions) {
    for (const chain *link = world->cause.triggers; link; link = link->parent) {
        if (link->definition == definition) {
            return nullptr;
        }
    }
    context *queued = rpi_queue_actions(world, where, actions);
    chain *link = queued ? SCRATCH(chain, world, 1) : nullptr;
    if (link) {
        *link = (chain){ world->cause.triggers, definition };
        queued->from.triggers = link;
    }
    return queued;
}

static void queue_effect_triggers(rp_world *world, const actor_state *actor, const effect_state *effect, uint32_t kind,
                                  const hit *event) {
    const effect_def *def = active_def(world, effect);
    if (!(def->hooks & HOOK_TRIGGER(kind))) {
        return;
    }
    context where;
    rpi_carrier_context(world, actor, effect, &where);
    where.hit = event;
    FOR_SPAN (const trigger_def, reaction, world->rules->triggers, def->triggers) {
        if (reaction->kind == kind) {
            rpi_queue_reaction(world, &where, def, reaction->actions);
        }
    }
}

void rpi_queue_triggers(rp_world *world, const actor_state *actor, enum trigger_kind kind, const hit *event) {
    if (actor->flags & ACTOR_PROXY) {
        return;
    }
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        queue_effect_triggers(world, actor, effect, kind, event);
    }
}

static const hit *plain_event(rp_world *world, rp_actor source, rp_actor target, double amount, span tags) {
    hit *event = SCRATCH(hit, world, 1);
    if (event) {
        *event = (hit){ .source = source, .target = target, .raw = amount, .amount = amount, .tags = tags };
    }
    return event;
}

void rpi_trigger_plain(rp_world *world, const actor_state *actor, enum trigger_kind kind, double amount, span tags) {
    if (actor->hooks & HOOK_TRIGGER(kind)) {
        rpi_queue_triggers(world, actor, kind, plain_event(world, actor->handle, actor->handle, amount, tags));
    }
}

void rpi_queue_own_triggers(rp_world *world, const actor_state *actor, const effect_state *effect, uint32_t kind) {
    const effect_def *def = def_of(world, effect);
    if (def->hooks & HOOK_TRIGGER(kind)) {
        queue_effect_triggers(world, actor, effect, kind,
                              plain_event(world, effect->credit, actor->handle, effect->stacks, def->tags));
    }
}
