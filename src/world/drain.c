/* Working through the queues: actions, shots, hits, deaths and departures. */
#include "combat/shots.h"
#include "stats/prefetch.h"
#include "world/commands.h"
#include "world/settle.h"

void rpi_stop_doing(rp_world *world, actor_state *actor) {
    rpi_abilities_cancel(world, actor, 0);
    rpi_list_free(world, &actor->presses);
    rpi_list_free(world, &actor->combos);
    if (actor->lock) {
        actor->lock = 0;
        rpi_emit(world, RP_EVENT_LOCK, actor->handle);
    }
}

void rpi_dismiss(rp_world *world, actor_state *actor) {
    rpi_stop_doing(world, actor);
    rp_actor *leaving = WORLD_PUSH(world, &world->leaving);
    if (leaving) {
        *leaving = actor->handle;
    }
}

/* What was spawned leaves no body. */
static void bury(rp_world *world, actor_state *actor) {
    (actor->owner ? rpi_dismiss : rpi_stop_doing)(world, actor);
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def && effect->expires != NEVER) {
            rpi_effect_end(world, actor, effect, false);
        }
    }
    wake(world, actor);
}

static void settle_and_bury(rp_world *world, rp_actor culprit) {
    rpi_settle(world, culprit);
    for (uint32_t index = 0; index < world->dying.count; index++) {
        actor_state *actor = find_actor(world, world->dying.at[index]);
        if (actor && !is_alive(actor)) {
            bury(world, actor);
            rpi_settle(world, 0);
        }
    }
    world->dying.count = 0;
}

OUT_OF_LINE static void obey_answers(rp_world *world) {
    for (uint32_t index = 0; index < world->answers.count; index++) {
        rpi_command_perform(world, &world->answers.at[index]);
        settle_and_bury(world, world->answers.at[index].source);
    }
    world->answers.count = 0;
}

/* Depth first: what an action queues runs before the next action, as a designer reads it. */
static void run_jobs(rp_world *world, uint32_t first) {
    for (uint32_t index = first; index < world->jobs.count && !world->failed; index++) {
        const context *where = world->jobs.at[index].where;
        span actions = world->jobs.at[index].actions;
        uint32_t queued = world->jobs.count;
        take_up(world, &where->from);
        FOR_SPAN (const action_def, action, world->rules->actions, actions) {
            rpi_perform(world, where, action);
            if (world->unsettled.count | world->dying.count | world->answers.count) {
                settle_and_bury(world, where->credit);
                obey_answers(world);
            }
            if (world->jobs.count > queued) {
                lineage cause = world->cause;
                run_jobs(world, queued);
                world->cause = cause;
            }
        }
    }
    world->jobs.count = first;
}

void rpi_run_actions(rp_world *world, rp_actor culprit) {
    if (world->unsettled.count + world->dying.count > 0) {
        settle_and_bury(world, culprit);
    }
    if (world->jobs.count > 0) {
        run_jobs(world, 0);
    }
}

static void land_hits(rp_world *world) {
    for (uint32_t index = 0; index < world->hits.count; index++) {
        hit **next = &world->hits.at[index];
        if (index + PREFETCH_AHEAD < world->hits.count) {
            prefetch_head(occupant(world, next[PREFETCH_AHEAD]->target));
            prefetch_line(occupant(world, next[PREFETCH_AHEAD]->source));
            prefetch_wounds(world, occupant(world, next[PREFETCH_AHEAD / 2]->target));
        }
        rpi_hit_land(world, *next);
        if (world->unsettled.count > 0) {
            rpi_settle(world, world->hits.at[index]->source);
        }
    }
    world->hits.count = 0;
}

OUT_OF_LINE static void finish_abilities(rp_world *world) {
    for (uint32_t index = 0; index < world->finishing.count; index++) {
        finish ending = world->finishing.at[index];
        actor_state *actor = find_actor(world, ending.actor);
        if (actor) {
            take_up(world, &ending.from);
            rpi_timeline_timer(world, actor, rpi_find_activation(world, actor, ending.activation), TIMER_CLOSE);
            rpi_settle(world, 0);
        }
    }
    world->finishing.count = 0;
}

/* Every begin has its end, but what would answer those ends no longer has an actor to run on. */
OUT_OF_LINE static void remove_leavers(rp_world *world) {
    for (uint32_t index = 0; index < world->leaving.count; index++) {
        actor_state *actor = find_actor(world, world->leaving.at[index]);
        if (actor) {
            begin_cause(world, actor->handle, UINT64_MAX);
            rpi_stop_doing(world, actor);
            rpi_effects_release(world, actor, 0);
            rp_event *event = rpi_emit(world, RP_EVENT_REMOVED, actor->handle);
            event->name = symbol_hash(world->rules, type_of(world, actor)->name);
            event->point = actor->position;
            rpi_actor_vacate(world, actor);
        }
    }
    world->leaving.count = 0;
    world->jobs.count = 0;
}

void rpi_drain(rp_world *world, rp_actor culprit) {
    for (; !world->failed; culprit = 0) {
        rpi_run_actions(world, culprit);
        if (world->flights.count > 0) {
            rpi_resolve_flights(world);
        } else if (world->hits.count > 0) {
            land_hits(world);
        } else if (world->finishing.count > 0) {
            finish_abilities(world);
        } else if (world->leaving.count > 0) {
            remove_leavers(world);
        } else {
            return;
        }
    }
}
