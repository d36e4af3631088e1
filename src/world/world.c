/* Making a world, and what every call that changes one does first and last. */
#include "motion/motion.h"
#include "state/fields.h"
#include "state/host.h"
#include "world/commands.h"
#include "world/match.h"

/* Enough for a command and the reactions of ordinary rules. */
constexpr uint32_t SPARE_BYTES = 12000U;
constexpr uint32_t SPARE_EVENTS = 64U;
constexpr uint32_t SPARE_WORK = 16U;

static rp_status check_desc(const rp_world_desc *desc, rp_error *error) {
    if (SECOND % desc->tick_rate != 0) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "a tick rate must divide 144000, and %u does not",
                        (unsigned)desc->tick_rate);
    }
    if (desc->axes >= RP_AXES_COUNT) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "`axes` must be one of the RP_AXES_ constants");
    }
    if (!(desc->units_per_metre >= 1e-3f && desc->units_per_metre <= 1e5f)) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "`units_per_metre` must be from 0.001 to 100000");
    }
    return RP_OK;
}

static bool furnish(rp_world *world) {
#define RESERVE_ARRAY(type, name) WORLD_RESERVE(world, &world->name, SPARE_WORK) &&
    return WORLD_ARRAYS(RESERVE_ARRAY) WORLD_RESERVE(world, &world->late, SPARE_WORK) &&
           rpi_arena_open(&world->scratch, &world->desc.allocator, 0) && rpi_heap_reset(world) &&
           rpi_actors_extend(world, 1);
#undef RESERVE_ARRAY
}

rp_world *rp_world_create(const rp_rules *rules, const rp_world_desc *desc, rp_error *error) {
    if (!rules) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "a world needs rules");
        return nullptr;
    }
    rp_world_desc settings = desc ? *desc : (rp_world_desc){};
    settings.tick_rate = settings.tick_rate ? settings.tick_rate : rules->settings.tick_rate;
    settings.units_per_metre = settings.units_per_metre != 0 ? settings.units_per_metre : 1;
    settings.level = settings.level ? settings.level : rules->level;
    if (check_desc(&settings, error) != RP_OK) {
        return nullptr;
    }
    rp_world *world = rpi_allocate(&settings.allocator, 1, sizeof *world);
    if (!world) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    world->rules = rules;
    world->desc = settings;
    world->tick_length = SECOND / settings.tick_rate;
    world->converts = settings.axes != RP_AXES_GLTF || settings.units_per_metre != 1;
    world->pending.serial = 1;
    world->preview.serial = 2;
    if (!furnish(world)) {
        rp_world_destroy(world);
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    clear_scratch(world);
    if (!rpi_poses_create(world, error)) {
        rp_world_destroy(world);
        return nullptr;
    }
    world->state.seed = settings.seed;
    if ((settings.flags & RP_WORLD_MATCH) && rpi_match_begin(world) != RP_OK) {
        rpi_fail(error, world->error.status, "%s", world->error.message);
        rp_world_destroy(world);
        return nullptr;
    }
    return world;
}

void rp_world_destroy(rp_world *world) {
    if (!world) {
        return;
    }
    rp_allocator allocator = world->desc.allocator;
    event_log *logs[] = { &world->done, &world->pending, &world->preview };
    for (size_t index = 0; index < COUNT_OF(logs); index++) {
        rpi_array_free(&allocator, &logs[index]->events);
        rpi_array_free(&allocator, &logs[index]->contributions);
    }
#define FREE_ARRAY(type, name) rpi_array_free(&allocator, &world->name);
    WORLD_ARRAYS(FREE_ARRAY)
#undef FREE_ARRAY
    rpi_array_free(&allocator, &world->missing);
    rpi_array_free(&allocator, &world->due);
    rpi_array_free(&allocator, &world->late);
    rpi_arena_free(&world->heap, &allocator);
    rpi_arena_free(&world->scratch, &allocator);
    rpi_poses_destroy(world);
    rpi_free(&allocator, world);
}

static bool reserve(rp_world *world) {
    const rp_allocator *allocator = &world->desc.allocator;
    arena *heap = &world->heap;
    contribution_array *notes = &world->pending.contributions;
    return array_reserve(allocator, &world->pending.events, world->pending.events.count + SPARE_EVENTS) &&
           (!(world->desc.flags & RP_WORLD_EXPLAIN) || array_reserve(allocator, notes, notes->count + SPARE_EVENTS)) &&
           (heap->used[heap->current] + SPARE_BYTES <= ARENA_CHUNK_SIZE(heap->current) ||
            rpi_arena_reserve(heap, allocator, SPARE_BYTES));
}

rp_status rpi_world_enter(rp_world *world) {
    if (world->busy) {
        return rpi_fail(&world->error, RP_ERROR_STATE, "a hook may not change the world");
    }
    if (world->failed) {
        return rpi_fail(&world->error, RP_ERROR_STATE, "the world ran out of memory, and must be restored or loaded");
    }
    if (!reserve(world)) {
        return rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory");
    }
    world->busy = true;
    return RP_OK;
}

rp_status rpi_world_leave(rp_world *world, rp_status status) {
    event_log *log = &world->pending;
    for (; world->converts && log->converted < log->events.count; log->converted++) {
        rpi_event_out(world, &log->events.at[log->converted]);
    }
    if (!world->failed && world->state.free_bytes != world->weighed_free_bytes) {
        rpi_heap_tidy(world);
        world->weighed_free_bytes = world->state.free_bytes;
    }
    world->busy = false;
    return world->failed ? rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory; restore or load the world")
                         : status;
}

question rpi_question_begin(rp_world *world) {
    question asked = { world->cause, world->busy, world->failed };
    world->busy = true;
    begin_cause(world, 1, (uint64_t)world->state.now);
    return asked;
}

rp_status rpi_question_end(rp_world *world, question asked, rp_status status) {
    status = world->failed && !asked.failed ? RP_ERROR_MEMORY : status;
    world->cause = asked.cause;
    world->busy = asked.busy;
    world->failed = asked.failed;
    if (!asked.busy) {
        clear_scratch(world);
    }
    return status;
}

rp_status rpi_reserve_actor(rp_world *world, uint32_t type) {
    uint64_t places = world->state.actors.count;
    bool extends = !next_in(world, world->state.vacant, 0);
    if (extends && places > MAX_ACTORS) {
        return rpi_fail(&world->error, RP_ERROR_LIMIT, "a world holds at most %u actors", MAX_ACTORS);
    }
    uint64_t bytes = SPARE_BYTES + world->rules->actors.at[type].attributes.count * sizeof(attribute_state) * 4;
    bytes += extends ? rpi_list_growth(world, world->state.actors, 1, sizeof(actor_state)) : 0;
    const rp_allocator *allocator = &world->desc.allocator;
    return rpi_arena_reserve(&world->heap, allocator, bytes) &&
                   array_reserve(allocator, &world->unposed, places / 64 + 1)
               ? RP_OK
               : rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory");
}

bool rpi_point_is_valid(const rp_world *world, rp_vec3 point) {
    float limit = MAX_POSITION * world->desc.units_per_metre;
    return float_abs(point.x) <= limit && float_abs(point.y) <= limit && float_abs(point.z) <= limit;
}

rp_vec3 rpi_heading_in(const rp_world *world, rp_vec3 direction) {
    return vec3_normalize(rpi_direction_in(world, direction));
}

const char *rp_world_error(const rp_world *world) {
    return world ? world->error.message : "there is no world";
}

const rp_rules *rp_world_rules(const rp_world *world) {
    return world ? world->rules : nullptr;
}

void rp_world_read(const rp_world *world, rp_world_info *info) {
    if (info) {
        *info = !world ? (rp_world_info){}
                       : (rp_world_info){ world->state.tick, world->state.now, world->desc.tick_rate,
                                          rp_hitscene_simd(world->scene) };
    }
}
