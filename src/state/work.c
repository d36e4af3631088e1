/* Raising events and queueing actions: how a lower layer asks for something that a higher one does. */
#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "state/actors.h"

/* Depth alone would let a chain that branches run for ever. */
constexpr uint32_t MAX_REACTIONS = 100000U;
constexpr uint32_t MAX_REACTIONS_PER_ACTOR = 256U;

static inline rp_event *stamp(rp_world *world, rp_event *event, uint32_t kind, rp_actor actor) {
    uint64_t id = next_key(world);
    *event = (rp_event){ .id = id, .time = world->state.now, .kind = kind, .actor = actor };
    return event;
}

RARE OUT_OF_LINE static rp_event *emit_with_no_room(rp_world *world, uint32_t kind, rp_actor actor) {
    rp_event *event = WORLD_PUSH(world, &world->pending.events);
    return stamp(world, event ? event : &world->spare_event, kind, actor);
}

rp_event *rpi_emit(rp_world *world, uint32_t kind, rp_actor actor) {
    event_log *log = &world->pending;
    return log->events.count < log->events.capacity ? stamp(world, &log->events.at[log->events.count++], kind, actor)
                                                    : emit_with_no_room(world, kind, actor);
}

rp_status rpi_refuse(rp_world *world, rp_actor actor, rp_name what, uint32_t reason) {
    rp_event *event = rpi_emit(world, RP_EVENT_REFUSED, actor);
    event->name = what;
    event->reason = reason;
    return RP_REFUSED;
}

RARE OUT_OF_LINE static uint32_t fail_to_find(rp_world *world, uint32_t kind, rp_name name) {
    static const char *const nouns[RP_KIND_COUNT] = {
        [RP_KIND_ACTOR] = "actor",     [RP_KIND_EFFECT] = "effect",       [RP_KIND_ABILITY] = "ability",
        [RP_KIND_TAG] = "damage type", [RP_KIND_ATTRIBUTE] = "attribute", [RP_KIND_VALUE] = "value",
        [RP_KIND_ITEM] = "item",       [RP_KIND_PERK] = "perk",           [RP_KIND_LOOT] = "loot table",
    };

    const char *noun = nouns[kind] ? nouns[kind] : "such thing";
    const char *text = rp_rules_text(world->rules, name);
    if (*text) {
        rpi_fail(&world->error, RP_ERROR_NAME, "the rules have no %s named '%s'", noun, text);
    } else {
        rpi_fail(&world->error, RP_ERROR_NAME, "the rules have no %s whose name hashes to %016" PRIx64, noun, name);
    }
    return 0;
}

uint32_t rpi_command_row(rp_world *world, uint32_t kind, rp_name name) {
    uint32_t row = rpi_rules_find(world->rules, kind, name);
    return row && !(kind == RP_KIND_EFFECT && world->rules->effects.at[row].owned) ? row
                                                                                   : fail_to_find(world, kind, name);
}

double rpi_random(rp_world *world, rp_actor actor) {
    const actor_state *drawer = find_actor(world, actor);
    uint64_t seed = drawer ? drawer->seed : world->state.seed;
    return hash_fraction(hash_mix(hash_mix(seed, world->cause.key), world->cause.draws++));
}

bindings rpi_keep_bindings(rp_world *world, bindings values) {
    binding *copy = values.count > 0 ? SCRATCH(binding, world, values.count) : nullptr;
    return (bindings){ copy ? memcpy(copy, values.at, values.count * sizeof *copy) : nullptr, copy ? values.count : 0 };
}

static context *copy_context(rp_world *world, const context *where) {
    context *copy = SCRATCH(context, world, 1);
    if (copy) {
        *copy = *where;
        copy->values = rpi_keep_bindings(world, where->values);
        copy->launch = rpi_keep_bindings(world, where->launch);
        copy->loose_item = nullptr;
        copy->flags &= ~(uint32_t)CONTEXT_TIMELINE;
    }
    return copy;
}

context *rpi_keep_context(rp_world *world, const context *where) {
    context *copy = copy_context(world, where);
    if (copy) {
        beget(world, &copy->from);
    }
    return copy;
}

bool rpi_may_react(rp_world *world, const context *where) {
    uint32_t budget = MAX_REACTIONS + MAX_REACTIONS_PER_ACTOR * world->state.actors.count;
    world->reactions += world->reactions <= budget;
    if (world->cause.depth < MAX_CHAIN_DEPTH && world->reactions < budget) {
        return true;
    }
    if (!world->cut_off) {
        world->cut_off = true;
        rpi_emit(world, RP_EVENT_CHAIN_STOPPED, where->self)->name = symbol_hash(world->rules, where->cause);
    }
    return false;
}

context *rpi_queue_actions(rp_world *world, const context *where, span actions) {
    return actions.count > 0 ? queue_kept(world, copy_context(world, where), actions) : nullptr;
}
