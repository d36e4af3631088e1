/* A checkpoint copies the actors involved. Timers that were set meanwhile stay, since
 * one that does not match the state does nothing. */
#include "inventory/checkpoint.h"

#include "inventory/grants.h"
#include "state/fields.h"

checkpoint rpi_checkpoint_begin(const rp_world *world) {
    return (checkpoint){ .next_item = world->state.next_item,
                         .loot_rolls = world->state.loot_rolls,
                         .cause = world->cause,
                         .events = world->pending.events.count,
                         .jobs = world->jobs.count,
                         .unsettled = world->unsettled.count,
                         .ripples = world->ripples,
                         .reactions = world->reactions };
}

void rpi_checkpoint_save_actor(rp_world *world, checkpoint *saved, const actor_state *actor) {
    FOR_EACH (const actor_state, copy, world, saved->actors) {
        if (copy->handle == actor->handle) {
            return;
        }
    }
    actor_state *copy = LIST_PUSH(actor_state, world, &saved->actors);
    if (copy) {
        *copy = *actor;
        rpi_record_unshare(world, &rpi_actor_record, copy);
    }
}

void rpi_checkpoint_save_ground(rp_world *world, checkpoint *saved) {
    if (saved->has_ground) {
        return;
    }
    saved->has_ground = true;
    list ground = world->state.ground;
    rpi_list_assign(world, &saved->ground, LIST_AT(ground_state, world, ground), ground.count, sizeof(ground_state));
    FOR_EACH (ground_state, lying, world, saved->ground) {
        rpi_record_unshare(world, &rpi_ground_record, lying);
    }
}

static void end_actor(rp_world *world, actor_state *copy, bool undo) {
    actor_state *actor = find_actor(world, copy->handle);
    rpi_record_free(world, &rpi_actor_record, undo ? actor : copy);
    if (undo) {
        *actor = *copy;
    }
}

static void end_ground(rp_world *world, list *copy, bool undo) {
    list *discarded = undo ? &world->state.ground : copy;
    FOR_EACH (ground_state, lying, world, *discarded) {
        rpi_item_free(world, &lying->item);
    }
    rpi_list_free(world, discarded);
    if (undo) {
        world->state.ground = *copy;
    }
}

void rpi_checkpoint_end(rp_world *world, checkpoint *saved, bool undo) {
    /* A copy that ran out of memory is not whole. */
    undo = undo && !world->failed;
    FOR_EACH (actor_state, copy, world, saved->actors) {
        end_actor(world, copy, undo);
    }
    rpi_list_free(world, &saved->actors);
    if (saved->has_ground) {
        end_ground(world, &saved->ground, undo);
    }
    if (undo) {
        world->state.next_item = saved->next_item;
        world->state.loot_rolls = saved->loot_rolls;
        world->cause = saved->cause;
        world->pending.events.count = saved->events;
        world->jobs.count = saved->jobs;
        world->unsettled.count = saved->unsettled;
        world->ripples = saved->ripples;
        world->reactions = saved->reactions;
    }
}

void rpi_checkpoint_foresee(rp_world *world, actor_state *actor, bool clamp) {
    rpi_list_free(world, &actor->followers);
    rpi_grants_look_ahead(world, actor);
    if (clamp) {
        rpi_stats_finish(world, actor, actor->seen);
        rpi_grants_look_ahead(world, actor);
    }
}
