/* Loading and live reload, which is a save and a load. The work is done in place, with a snapshot to go back to, which
 * is what makes it whole or not at all. */
#include "base/error.h"
#include "inventory/slots.h"
#include "motion/motion.h"
#include "world/commands.h"
#include "world/migration.h"
#include "world/replace.h"
#include "world/validation.h"

/* ---- Whole or not at all ---- */

typedef struct fallback {
    void *snapshot; /* nullptr for a world that had failed */
    const rp_rules *rules;
    const rp_level *level;
    event_log pending; /* only its counts are used */
} fallback;

static rp_status out_of_memory(rp_world *world) {
    return rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory while loading");
}

static bool begin_attempt(rp_world *world, fallback *before) {
    size_t size = rp_world_snapshot(world, nullptr, 0);
    *before = (fallback){ size > 0 ? rpi_allocate(&world->desc.allocator, size, 1) : nullptr, world->rules,
                          world->desc.level, world->pending };
    if (size > 0 && !before->snapshot) {
        return false;
    }
    rp_world_snapshot(world, before->snapshot, size);
    rpi_forget_work(world);
    world->busy = true;
    begin_cause(world, 0, ~(uint64_t)world->state.now);
    return true;
}

/* None of this allocates: the world had the room before. */
static void go_back(rp_world *world, const fallback *before) {
    world->rules = before->rules;
    world->desc.level = before->level;
    world->failed = true;
    if (before->snapshot) {
        rpi_snapshot_read(world, before->snapshot);
    } else {
        rpi_heap_reset(world);
        rpi_actors_extend(world, 1);
    }
    rpi_poses_restored(world);
    world->busy = false;
    world->pending.events.count = before->pending.events.count;
    world->pending.contributions.count = before->pending.contributions.count;
}

static rp_status end_attempt(loader *load, const fallback *before) {
    rp_world *world = load->world;
    rp_status status = world->failed ? out_of_memory(world) : load->status;
    if (status == RP_OK) {
        rpi_array_free(&world->desc.allocator, &world->missing);
        world->missing = load->missing;
        rpi_world_leave(world, RP_OK);
    } else {
        rpi_array_free(&world->desc.allocator, &load->missing);
        go_back(world, before);
    }
    rpi_free(&world->desc.allocator, before->snapshot);
    return status;
}

/* ---- Worlds ---- */

static void drop_first_events(event_log *log, uint32_t count) {
    if (count > 0) {
        log->events.count -= count;
        log->converted = log->events.count;
        memmove(log->events.at, log->events.at + count, log->events.count * sizeof *log->events.at);
    }
}

/* At another tick rate, the clock goes on to the next whole tick, and takes every time along. */
static void read_world(loader *load, enum call_kind kind) {
    rp_world *world = load->world;
    moment ticks = (load->header.now + world->tick_length - 1) / world->tick_length;
    load->shift = ticks * world->tick_length - load->header.now;
    rpi_heap_reset(world);
    rpi_load_record(load, &rpi_world_record, &world->state);
    locate_actors(world);
    world->state.tick = (uint64_t)ticks;
    if (load->status == RP_OK && rpi_validate_world(load) && !world->failed) {
        if (kind == CALL_LOAD) {
            rpi_forget_past_poses(world);
        }
        rpi_migrate_world(load);
    }
}

rp_status rpi_world_replace(rp_world *world, const rp_rules *rules, const void *save, size_t size,
                            enum call_kind kind) {
    loader load;
    fallback before;
    rp_status status = rpi_load_open(&load, world, save, size);
    if (status == RP_OK && load.header.actor) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT, "this is the save of one actor: use rp_actor_load");
    }
    if (status != RP_OK || !begin_attempt(world, &before)) {
        return status != RP_OK ? status : out_of_memory(world);
    }
    world->desc.level = world->desc.level == world->rules->level ? rules->level : world->desc.level;
    world->rules = rules;
    read_world(&load, kind);
    status = end_attempt(&load, &before);
    if (status == RP_OK) {
        drop_first_events(&world->pending, kind == CALL_LOAD ? before.pending.events.count : 0);
        rpi_call_made(world, &(api_call){ kind });
    }
    return status;
}

rp_status rp_world_load(rp_world *world, const void *save, size_t size) {
    rp_status status = rpi_check_replaceable(world, save);
    return status == RP_OK ? rpi_world_replace(world, world->rules, save, size, CALL_LOAD) : status;
}

static rp_status check_changeable(rp_world *world, const void *source) {
    rp_status status = rpi_check_replaceable(world, source);
    if (status == RP_OK && world->failed) {
        return rpi_fail(&world->error, RP_ERROR_STATE, "the world ran out of memory, and must be restored or loaded");
    }
    return status;
}

rp_status rp_world_reload(rp_world *world, const rp_rules *rules) {
    rp_status status = check_changeable(world, rules);
    if (status != RP_OK) {
        return status;
    }
    size_t size = rp_world_save(world, nullptr, 0);
    void *save = rpi_allocate(&world->desc.allocator, size, 1);
    if (!save) {
        return out_of_memory(world);
    }
    status = rpi_world_replace(world, rules, save, rp_world_save(world, save, size), CALL_RESTORE);
    rpi_free(&world->desc.allocator, save);
    return status;
}

const rp_missing *rp_world_missing(const rp_world *world, uint32_t *count) {
    if (count) {
        *count = world ? world->missing.count : 0;
    }
    return world ? world->missing.at : nullptr;
}

/* ---- One actor ---- */

/* No item has it, so what an item that was kept aside granted is taken back. */
constexpr uint32_t GONE_ITEM = UINT32_MAX;

/* Its items are to have the world's next ids, in order. */
static uint32_t new_id(const rp_world *world, const actor_state *actor, uint32_t old_id) {
    uint32_t id = world->state.next_item;
    FOR_EACH (const group_state, group, world, old_id ? actor->groups : (list){}) {
        FOR_EACH (const item_state, item, world, group->slots) {
            id += item->type != 0;
            if (item->id == old_id) {
                return id;
            }
        }
    }
    return 0;
}

static void renumber_items(rp_world *world, actor_state *actor) {
    FOR_EACH (effect_state, effect, world, actor->effects) {
        uint32_t id = new_id(world, actor, effect->item);
        effect->item = id || !effect->item ? id : GONE_ITEM;
    }
    FOR_EACH (activation_state, activation, world, actor->activations) {
        activation->item = new_id(world, actor, activation->item);
    }
    actor->hand_item = new_id(world, actor, actor->hand_item);
    actor->pending_item = new_id(world, actor, actor->pending_item);
    item_state *last = nullptr;
    FOR_EACH (const group_state, group, world, actor->groups) {
        FOR_EACH (item_state, item, world, group->slots) {
            if (item->type) {
                item->id = 0;
                rpi_item_identify(world, nullptr, item);
                last = item;
            }
        }
    }
    actor->next_item = 0;
    if (last) {
        rpi_item_identify(world, actor, last); /* for its run of ids */
    }
}

static void read_actor(loader *load) {
    rp_world *world = load->world;
    actor_state *actor = rpi_actor_add(world, 0);
    if (!actor) {
        load->status = rpi_fail(&world->error, RP_ERROR_LIMIT, "a world holds at most %u actors", MAX_ACTORS);
        return;
    }
    load->adopted = actor->handle;
    load->shift = world->state.now - load->header.now;
    rpi_load_record(load, &rpi_actor_record, actor);
    actor->handle = load->adopted;
    actor->seat = (seat_state){};
    actor->born = is_alive(actor) ? world->state.now : actor->born; /* its place may have a past */
    if (load->status == RP_OK && !actor->type) {
        load->status = rpi_fail(&world->error, RP_ERROR_NAME, "the rules have no actor named '%s'",
                                load->missing.count > 0 ? load->missing.at[0].text : "");
    }
    if (load->status != RP_OK || world->failed || !rpi_validate_actor(load, actor)) {
        return;
    }
    rp_event *event = rpi_emit(world, RP_EVENT_SPAWNED, actor->handle);
    event->name = symbol_hash(world->rules, type_of(world, actor)->name);
    event->point = actor->position;
    event->direction = actor->facing;
    renumber_items(world, actor);
    rpi_migrate_actor(load, actor);
}

rp_status rp_actor_load(rp_world *world, const void *save, size_t size, rp_actor *actor) {
    loader load;
    fallback before;
    rp_status status = check_changeable(world, save);
    if (status != RP_OK || (status = rpi_load_open(&load, world, save, size)) != RP_OK) {
        return status;
    }
    if (!load.header.actor) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT, "this is the save of a whole world: use rp_world_load");
    }
    if (!begin_attempt(world, &before)) {
        return out_of_memory(world);
    }
    begin_cause(world, ~(uint64_t)world->state.commands++, (uint64_t)world->state.now);
    read_actor(&load);
    status = end_attempt(&load, &before);
    if (status == RP_OK) {
        rpi_call_made(world, &(api_call){ CALL_RESTORE });
    }
    if (actor) {
        *actor = status == RP_OK ? load.adopted : 0;
    }
    return status;
}
