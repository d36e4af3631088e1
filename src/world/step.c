/* A tick, from top to bottom: read rp_world_step. */
#include "combat/life.h"
#include "combat/melee.h"
#include "combat/shots.h"
#include "motion/clips.h"
#include "motion/motion.h"
#include "state/timers.h"
#include "stats/prefetch.h"
#include "world/commands.h"
#include "world/inputs.h"
#include "world/match.h"
#include "world/rebuild.h"
#include "world/settle.h"

#define FOR_AWAKE(place, world) for (uint32_t place = 0; ((place) = next_in(world, (world)->state.awake, place));)

/* An actor sleeps through any tick that would change nothing, which is what makes an idle one free. */
static bool may_sleep(rp_world *world, actor_state *actor) {
    bool heard = actor->flags & ACTOR_HEARD;
    if ((actor->watches & CHANGE_EACH_TICK) && !(heard && actor->activations.count > 0)) {
        actor->watches = rpi_watches_of(world, actor);
    }
    return !heard && !(actor->watches & CHANGE_EACH_TICK) && actor->presses.count == 0 && !actor->pending.group &&
           !actor->lock && !(is_alive(actor) && type_of(world, actor)->lock_distance) && !rpi_is_moving(world, actor);
}

static void move_actors(rp_world *world) {
    rpi_rehearse_moves(world);
    FOR_AWAKE (place, world) {
        rpi_prefetch_moves(world, place);
        actor_state *actor = actor_at(world, place);
        if (!actor->type || (actor->flags & ACTOR_PROXY)) {
            set_remove(LIST_AT(uint64_t, world, world->state.awake), place);
            continue;
        }
        if (!(actor->flags & ACTOR_HEARD)) {
            rpi_let_go(actor);
        }
        float landing = rpi_move(world, actor);
        if (landing > 0 && is_alive(actor)) {
            begin_cause(world, actor->handle, (uint64_t)world->state.now + 2);
            rpi_land(world, actor, landing);
        }
        if (may_sleep(world, actor)) {
            set_remove(LIST_AT(uint64_t, world, world->state.awake), place);
        } else {
            rpi_choose_clip(world, actor);
        }
        actor->flags &= ~(uint32_t)ACTOR_HEARD;
    }
}

/* Nothing announces that time has passed or that somebody has moved, so whatever depends on those is told each tick. */
static void tell_watchers(rp_world *world) {
    begin_cause(world, 0, (uint64_t)world->state.now);
    FOR_AWAKE (place, world) {
        actor_state *actor = actor_at(world, place);
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, pending, watches);
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, presses, presses);
        if (actor->watches & CHANGE_EACH_TICK) {
            unsettle(world, actor, CHANGE_EACH_TICK);
        }
        if (actor->presses.count > 0 || actor->pending.group) {
            stir(world, actor);
        }
    }
    rpi_run_actions(world, 0);
}

static void prefetch_presses(const rp_world *world, uint32_t place) {
    PREFETCH_FIELDS(world, place + 3 * PREFETCH_AHEAD, buttons, pressed);
    const actor_state *far = upcoming(world, place + 2 * PREFETCH_AHEAD);
    if (far && far->buttons) {
        prefetch(far, sizeof *far);
    }
    if (far && far[-PREFETCH_AHEAD].buttons) {
        prefetch_abilities(world, place + PREFETCH_AHEAD);
    }
}

/* What was already waiting comes first, and held buttons repeat last, so that no press finds its own ability taken. */
static void press_buttons(rp_world *world) {
    rpi_start_stirred(world, false);
    FOR_AWAKE (place, world) {
        prefetch_presses(world, place);
        for (uint64_t count = 0; actor_at(world, place)->pressed; count++) {
            begin_cause(world, actor_at(world, place)->handle + (count << 32), (uint64_t)world->state.now + 3);
            rpi_press_next(world, actor_at(world, place));
            rpi_run_actions(world, 0);
        }
        if (actor_at(world, place)->buttons && rpi_may_repeat(world, actor_at(world, place))) {
            stir(world, actor_at(world, place));
        }
    }
    rpi_start_stirred(world, true);
}

/* So that what reads `elapsed` is not a tick behind between steps. */
static void tell_time(rp_world *world) {
    begin_cause(world, 0, ~(uint64_t)world->state.now);
    FOR_AWAKE (place, world) {
        if (actor_at(world, place)->watches & CHANGE_ELAPSED) {
            unsettle(world, actor_at(world, place), CHANGE_ELAPSED);
        }
    }
}

/* A repeat that is due exactly at the tick's end belongs to the next tick, which knows if the button is still held. */
static void advance_time(rp_world *world) {
    rpi_timers_open_tick(world);
    for (const timer *next; !world->failed && (next = first_timer(world)) && next->due < world->horizon;) {
        world->state.now = next->due > world->state.now ? next->due : world->state.now;
        rpi_finish_instant(world, true);
    }
    world->state.now = world->horizon;
    rpi_run_timers(world, PHASE_ACTIONS);
    rpi_projectiles_fly(world);
    rpi_resolve_flights(world);
    rpi_projectiles_sweep(world);
    rpi_run_due(world);
    tell_time(world);
    rpi_finish_instant(world, false);
}

static void publish_events(rp_world *world) {
    event_log spent = world->done;
    world->done = world->pending;
    world->pending = spent;
    world->pending.events.count = 0;
    world->pending.contributions.count = 0;
    world->pending.converted = 0;
}

rp_status rp_world_step(rp_world *world, const rp_input *inputs, uint32_t count) {
    rp_status status = world ? rpi_check_inputs(world, inputs, count) : RP_ERROR_ARGUMENT;
    if (status != RP_OK || (status = rpi_world_enter(world)) != RP_OK) {
        return status;
    }
    rpi_call_begin(world, &(api_call){ CALL_STEP, count, inputs });
    rpi_read_inputs(world, inputs, count);
    move_actors(world);
    rpi_poses_begin_tick(world);
    rpi_update_locks(world, inputs, count);
    tell_watchers(world);
    press_buttons(world);
    rpi_finish_instant(world, true);

    advance_time(world);
    rpi_match_tick(world);
    world->state.tick++;
    world->state.commands = 0;
    rpi_poses_end_tick(world);
    status = rpi_world_leave(world, RP_OK);
    publish_events(world);
    return rpi_call_end(world, CALL_STEP, status);
}
