/* The timeline of a running ability. Its position is worked out from the last change of rate, so it never drifts, and
 * one timer waits for whatever it does next. */
#include "abilities/abilities.h"

#include "state/timers.h"
#include "stats/attributes.h"

context rpi_activation_context(const rp_world *world, const actor_state *actor, const activation_state *activation) {
    const item_state *item = rpi_find_item(world, actor, activation->item);
    context where = context_of(actor);
    where.target = activation->target;
    where.flags = (actor->buttons & BUTTON_BIT(activation->button) ? CONTEXT_HELD : 0U) |
                  (activation->flags & ACTIVATION_POINT ? CONTEXT_ORIGIN : 0U);
    where.item = activation->item;
    where.item_type = item ? item->type : 0;
    where.cause = ability_of(world, activation)->name;
    where.instance = activation->id;
    where.origin = activation->point;
    where.elapsed = rpi_timeline_position(world, activation);
    where.values = bindings_of(world, activation->values);
    return where;
}

static moment position_at(const activation_state *activation, moment time) {
    return activation->position + (moment)number_min((double)(time - activation->updated) * activation->rate, 1e17);
}

moment rpi_timeline_position(const rp_world *world, const activation_state *activation) {
    return position_at(activation, world->state.now);
}

/* The first time at which it has got that far. */
static moment time_at(const rp_world *world, const activation_state *activation, moment position) {
    if (position <= rpi_timeline_position(world, activation)) {
        return world->state.now;
    }
    if (position == NEVER || activation->rate == 0) {
        return NEVER;
    }
    moment time = activation->updated + (moment)((double)(position - activation->position) / activation->rate);
    return time + (position_at(activation, time) < position);
}

static mark_state plan_mark(rp_world *world, const action_def *action, const context *where) {
    mark_state mark = { .next = evaluate_time(world, where, action->at), .last = -1, .kind = action->kind };
    mark.until = action->until                     ? evaluate_time(world, where, action->until)
                 : action->every || action->window ? NEVER
                                                   : mark.next;
    mark.until = mark.until > mark.next ? mark.until : mark.next;
    if (action->every) {
        mark.every = evaluate_time(world, where, action->every);
        mark.every = mark.every > SHORTEST_TIME ? mark.every : SHORTEST_TIME;
    }
    return mark;
}

void rpi_timeline_plan(rp_world *world, activation_state *activation, const context *where) {
    const ability_def *def = ability_of(world, activation);
    mark_state *marks = def->actions.count > 0
                            ? rpi_list_insert(world, &activation->marks, 0, def->actions.count, sizeof *marks)
                            : nullptr;
    moment last = 0;
    for (uint32_t index = 0; marks && index < def->actions.count; index++) {
        marks[index] = plan_mark(world, &world->rules->actions.at[def->actions.first + index], where);
        moment end = marks[index].until != NEVER ? marks[index].until : marks[index].next;
        last = end > last ? end : last;
    }
    activation->duration = def->endless ? NEVER : def->duration ? evaluate_time(world, where, def->duration) : last;
    activation->rate = -1;
    activation->due = NEVER;
}

/* The position of what it does next, and the kind of timer for that. Windows close after the actions at their ends. */
static moment next_stop(const rp_world *world, const activation_state *activation, enum timer_kind *kind) {
    moment action = NEVER;
    moment close = activation->duration;
    FOR_EACH (const mark_state, mark, world, activation->marks) {
        action = mark->next < action ? mark->next : action;
        close = mark->window && mark->until < close ? mark->until : close;
    }
    *kind = action <= close ? TIMER_ACTIONS : TIMER_CLOSE;
    return action <= close ? action : close;
}

void rpi_timeline_schedule(rp_world *world, const actor_state *actor, activation_state *activation) {
    enum timer_kind kind;
    moment due = time_at(world, activation, next_stop(world, activation, &kind));
    if (due == activation->due && kind == activation->due_kind) {
        return;
    }
    activation->due = due;
    activation->due_kind = kind;
    /* A timer would lose the chain that started it, and let an ability that restarts itself run for ever. */
    if (kind == TIMER_CLOSE && due == activation->started) {
        finish *entry = WORLD_PUSH(world, &world->finishing);
        if (entry) {
            *entry = (finish){ actor->handle, activation->id };
            beget(world, &entry->from);
        }
    } else {
        set_timer(world, kind, actor, activation->id, due, activation->started);
    }
}

static void rebase(const rp_world *world, activation_state *activation, moment position) {
    activation->position = position;
    activation->updated = world->state.now;
}

void rpi_timeline_retime(rp_world *world, actor_state *actor, activation_state *activation, const context *where) {
    const attribute_state *time_scale = own_attribute(world, actor, world->rules->settings.time_scale);
    double rate =
        evaluate_or(world, where, ability_of(world, activation)->rate, 1) * (time_scale ? time_scale->current : 1);
    rate = rate < SLOWEST_RATE ? 0 : number_min(rate, FASTEST_RATE);
    bool planned_only = activation->rate < 0;
    if (rate != activation->rate) {
        rebase(world, activation, rpi_timeline_position(world, activation));
        activation->rate = rate;
        if (!planned_only) {
            rpi_timeline_schedule(world, actor, activation);
        }
    }
}

void rpi_timeline_advance(rp_world *world, const actor_state *actor, activation_state *activation) {
    enum timer_kind kind;
    moment stop = next_stop(world, activation, &kind);
    if (stop != NEVER) {
        rebase(world, activation, stop);
        rpi_timeline_schedule(world, actor, activation);
    }
}

/* A strike is tested at the end of each tick of its window, and at the window's own end. */
static moment next_run(const rp_world *world, const activation_state *activation, const action_def *action,
                       const mark_state *mark) {
    if (mark->every) {
        return mark->next + mark->every <= mark->until ? mark->next + mark->every : NEVER;
    }
    moment position = rpi_timeline_position(world, activation);
    moment last = mark->until < activation->duration ? mark->until : activation->duration;
    if (action->kind != ACTION_STRIKE || position >= last) {
        return NEVER;
    }
    moment next = position_at(activation, (world->state.now / world->tick_length + 1) * world->tick_length);
    return next <= position ? position + 1 : next < last ? next : last;
}

void rpi_timeline_play(rp_world *world, actor_state *actor, activation_state *activation) {
    context where = rpi_activation_context(world, actor, activation);
    uint32_t row = ability_of(world, activation)->actions.first;
    FOR_EACH (mark_state, mark, world, activation->marks) {
        const action_def *action = &world->rules->actions.at[row++];
        if (mark->next > where.elapsed || mark->next > activation->duration) {
            continue;
        }
        if (action->window && !mark->window && holds(world, &where, action->condition)) {
            mark->window =
                rpi_effect_hold(world, actor, action->window, activation->item, activation->id, where.values);
        }
        context *queued = action->kind ? rpi_queue_actions(world, &where, (span){ row - 1, 1 }) : nullptr;
        if (queued) {
            queued->flags |= CONTEXT_TIMELINE;
        }
        mark->next = next_run(world, activation, action, mark);
    }
    activation->due = NEVER;
    rpi_timeline_schedule(world, actor, activation);
}

static void close_due(rp_world *world, actor_state *actor, activation_state *activation) {
    moment position = rpi_timeline_position(world, activation);
    if (position >= activation->duration) {
        rpi_ability_end(world, actor, activation, false);
        return;
    }
    FOR_EACH (mark_state, mark, world, activation->marks) {
        effect_state *window = mark->until <= position ? rpi_find_effect(world, actor, mark->window) : nullptr;
        if (window) {
            rpi_effect_end(world, actor, window, true);
        }
        mark->window = mark->until <= position ? 0 : mark->window;
    }
    activation->due = NEVER;
    rpi_timeline_schedule(world, actor, activation);
}

void rpi_timeline_timer(rp_world *world, actor_state *actor, activation_state *activation, enum timer_kind kind) {
    if (!activation || activation->due != world->state.now || activation->due_kind != kind) {
        return;
    }
    /* Keyed by how far along it is, not by the time, so that it plays out the same whenever it started. */
    uint64_t position = (uint64_t)rpi_timeline_position(world, activation);
    world->cause.key = hash_mix(hash_mix(actor->handle, activation->number), position * TIMER_KIND_COUNT + kind);
    (kind == TIMER_ACTIONS ? rpi_timeline_play : close_due)(world, actor, activation);
}
