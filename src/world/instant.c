/* One instant: the timers that are due, and the abilities that were waiting for them. */
#include "state/timers.h"
#include "stats/prefetch.h"
#include "world/settle.h"

constexpr int MAX_STARTS = 64; /* by one actor in one round */

static void regenerate_item(rp_world *world, actor_state *actor, uint32_t id) {
    item_state *item = rpi_find_item(world, actor, id);
    for (uint32_t index = 0; item && index < item->attributes.count; index++) {
        rpi_attribute_regenerate(
            world, (attribute_ref){ LIST_AT(attribute_state, world, item->attributes) + index, actor, item });
    }
}

static void run_timer(rp_world *world, actor_state *actor, const timer *reminder) {
    enum timer_kind kind = timer_kind_of(reminder);
    uint32_t id = timer_id(reminder);
    begin_cause(world, actor->handle + ((uint64_t)id << 32), (uint64_t)reminder->due * TIMER_KIND_COUNT + kind);
    switch (kind) {
    case TIMER_ACTIONS:
    case TIMER_CLOSE: {
        activation_state *activation = rpi_find_activation(world, actor, id);
        if (activation && is_in_turn(reminder, activation->started)) {
            rpi_timeline_timer(world, actor, activation, kind);
        }
        break;
    }
    case TIMER_PERIOD:
        rpi_effect_period(world, actor, reminder);
        break;
    case TIMER_REGEN:
        rpi_attribute_regenerate(world, (attribute_ref){ own_attribute(world, actor, id), actor });
        break;
    case TIMER_ITEM_REGEN:
        regenerate_item(world, actor, id);
        break;
    case TIMER_EXPIRY:
        rpi_effect_expire(world, actor, reminder);
        break;
    case TIMER_LIFETIME:
        if (actor->expires == world->state.now) {
            rpi_dismiss(world, actor);
        }
        break;
    default:
        rpi_waiting_timer(world, actor);
    }
}

static void prefetch_timers(const rp_world *world) {
    if (world->due_next + PREFETCH_AHEAD >= world->due.count) {
        return;
    }
    const timer *near = &world->due.at[world->due_next + PREFETCH_AHEAD / 2];
    const actor_state *actor = actor_at(world, timer_place(near));
    prefetch_head(actor_at(world, timer_place(near + PREFETCH_AHEAD / 2)));
    if (timer_kind_of(near) == TIMER_PERIOD || timer_kind_of(near) == TIMER_EXPIRY) {
        prefetch_effects_before(world, actor, timer_reach(near, actor));
    }
    if (timer_kind_of(near) == TIMER_EXPIRY) {
        prefetch_marks(actor);
        prefetch_values(world, actor_at(world, timer_place(near - PREFETCH_AHEAD / 4)));
    }
}

bool rpi_run_timers(rp_world *world, uint32_t phase) {
    const timer *next = first_timer(world);
    if (!next || next->due > world->state.now || timer_phase(next) > phase) {
        return false;
    }
    for (phase = timer_phase(next);
         next && next->due <= world->state.now && timer_phase(next) == phase && !world->failed;
         next = first_timer(world)) {
        prefetch_timers(world);
        timer reminder = take_timer(world, next);
        actor_state *actor = actor_at(world, timer_place(&reminder));
        if (actor->type && !(actor->flags & ACTOR_PROXY)) {
            run_timer(world, actor, &reminder);
            rpi_run_actions(world, 0);
        }
    }
    return true;
}

bool rpi_start_stirred(rp_world *world, bool repeats) {
    bool started = false;
    lookahead coming = {};
    uint32_t ahead = is_large(world) ? next_in(world, world->state.stirred, 0) : 0;
    for (uint32_t skipped = 0; ahead && skipped < LOOKAHEAD; skipped++) {
        ahead = next_in(world, world->state.stirred, ahead);
    }
    for (uint32_t place = 0; (place = next_in(world, world->state.stirred, place));) {
        if (ahead) {
            rpi_look_ahead(world, &coming, ahead);
            ahead = next_in(world, world->state.stirred, ahead);
        }
        for (uint32_t starts = 0; starts < MAX_STARTS && !world->failed; starts++) {
            actor_state *actor = actor_at(world, place);
            begin_cause(world, actor->handle + ((uint64_t)starts << 32), (uint64_t)world->state.now + 1);
            if (!actor->type || (actor->flags & ACTOR_PROXY) || !is_waiting(actor) ||
                !rpi_start_waiting(world, actor, repeats)) {
                break;
            }
            started = true;
            rpi_run_actions(world, 0);
        }
        set_remove(LIST_AT(uint64_t, world, world->state.stirred), place);
    }
    return started;
}

void rpi_run_due(rp_world *world) {
    do {
        rpi_drain(world, 0);
    } while (!world->failed && rpi_run_timers(world, PHASE_ENDS));
}

void rpi_finish_instant(rp_world *world, bool repeats) {
    rpi_run_due(world);
    for (uint32_t round = 0; round < MAX_CHAIN_DEPTH && rpi_start_stirred(world, repeats); round++) {
        rpi_run_due(world);
    }
    forget_instant(world);
}
