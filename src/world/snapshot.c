/* Snapshots: a header, then plain copies of the state and of the used part of the heap. Two things are mostly blank in
 * a small or emptied world, and are written as runs: the timing wheel and the actors' places. */
#include <riposte/save.h>
#include <string.h>

#include "base/bytes.h"
#include "base/error.h"
#include "motion/motion.h"
#include "world/replace.h"
#include "world/settle.h"

constexpr uint32_t SNAPSHOT_MARK = 0x52505353U ^ (uint32_t)(sizeof(world_state) << 12 ^ sizeof(actor_state));
constexpr size_t STATE_BEFORE_WHEEL = offsetof(world_state, wheel);
static_assert(STATE_BEFORE_WHEEL + sizeof(list[WHEEL_TICKS]) == sizeof(world_state), "the wheel must come last");

typedef struct snapshot_header {
    uint32_t mark, tick_rate;
    uint64_t rules, size;
    uint32_t used[ARENA_CHUNKS];
    uint32_t current_chunk;
    uint32_t actors_room;
    uint64_t busy_ticks[WHEEL_TICKS / 64]; /* the set of the wheel's lists that follow */
} snapshot_header;

/* Places in a row that are all in use, and then follow, or all vacant in one generation. */
typedef struct place_run {
    uint32_t count;
    uint32_t generation; /* the bits of the handles above the place */
} place_run;
constexpr uint32_t IN_USE = 1U;
constexpr uint32_t NEVER_USED = 2U;

static uint32_t run_key(const actor_state *actor) {
    if (actor->type) {
        return IN_USE;
    }
    return actor->handle ? actor->handle & ~MAX_ACTORS : NEVER_USED;
}

/* The bytes of a chunk that are not the actors' block: those before `start`, and from `end`. */
typedef struct gap {
    size_t start, end;
} gap;

static gap gap_in(const rp_world *world, const snapshot_header *header, uint32_t chunk) {
    if (world->state.actors.block >> ARENA_OFFSET_BITS != chunk) {
        return (gap){};
    }
    size_t start = (size_t)(LIST_AT(uint8_t, world, world->state.actors) - world->heap.chunks[chunk]);
    return (gap){ start, start + header->actors_room };
}

static void write_actors(const rp_world *world, byte_writer *out) {
    uint32_t count = world->state.actors.count;
    for (uint32_t place = 0; place < count;) {
        const actor_state *first = actor_at(world, place);
        place_run run = { 1, run_key(first) };
        while (place + run.count < count && run_key(first + run.count) == run.generation) {
            run.count++;
        }
        bytes_put(out, &run, sizeof run);
        bytes_put(out, first, run.generation == IN_USE ? run.count * sizeof *first : 0);
        place += run.count;
    }
}

size_t rp_world_snapshot(const rp_world *world, void *buffer, size_t capacity) {
    if (!is_at_rest(world)) {
        return 0;
    }
    snapshot_header header = { .mark = SNAPSHOT_MARK,
                               .tick_rate = world->desc.tick_rate,
                               .rules = world->rules->hash,
                               .current_chunk = world->heap.current,
                               .actors_room = (uint32_t)rpi_list_room(world, world->state.actors) };
    memcpy(header.used, world->heap.used, sizeof header.used);
    byte_writer out = bytes_writer(buffer, capacity);
    out.size = sizeof header;
    bytes_put(&out, &world->state, STATE_BEFORE_WHEEL);
    for (uint32_t tick = 0; tick < WHEEL_TICKS; tick++) {
        if (world->state.wheel[tick].block) {
            set_add(header.busy_ticks, tick);
            bytes_put(&out, &world->state.wheel[tick], sizeof(list));
        }
    }
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS; chunk++) {
        if (header.used[chunk] > 0) {
            gap actors = gap_in(world, &header, chunk);
            bytes_put(&out, world->heap.chunks[chunk], actors.start);
            bytes_put(&out, world->heap.chunks[chunk] + actors.end, header.used[chunk] - actors.end);
        }
    }
    write_actors(world, &out);
    header.size = out.size;
    if (out.size <= out.capacity) {
        memcpy(buffer, &header, sizeof header);
    }
    return out.size;
}

static const uint8_t *copy_from(const uint8_t *from, void *to, size_t size) {
    memcpy(to, from, size);
    return from + size;
}

/* The first `known` places already hold actors, so those of them that are vacant are blank. */
static void read_actors(rp_world *world, const uint8_t *from, uint32_t known) {
    for (uint32_t place = 0; place < world->state.actors.count;) {
        place_run run;
        from = copy_from(from, &run, sizeof run);
        if (run.generation == IN_USE) {
            from = copy_from(from, actor_at(world, place), run.count * sizeof(actor_state));
            place += run.count;
            continue;
        }
        for (; run.count > 0; run.count--, place++) {
            actor_state *actor = actor_at(world, place);
            if (place >= known || actor->type) {
                *actor = (actor_state){};
            }
            actor->handle = run.generation == NEVER_USED ? 0 : run.generation | place;
        }
    }
}

void rpi_snapshot_read(rp_world *world, const void *snapshot) {
    snapshot_header header;
    const uint8_t *from = copy_from(snapshot, &header, sizeof header);
    list old_actors = world->failed ? (list){} : world->state.actors;
    from = copy_from(from, &world->state, STATE_BEFORE_WHEEL);
    memset(world->state.wheel, 0, sizeof world->state.wheel);
    for (uint32_t tick = 0; tick < WHEEL_TICKS; tick++) {
        if (header.busy_ticks[tick / 64] >> (tick % 64) & 1) {
            from = copy_from(from, &world->state.wheel[tick], sizeof(list));
        }
    }
    memcpy(world->heap.used, header.used, sizeof header.used);
    world->heap.current = header.current_chunk;
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS; chunk++) {
        if (header.used[chunk] > 0) {
            gap actors = gap_in(world, &header, chunk);
            from = copy_from(from, world->heap.chunks[chunk], actors.start);
            from = copy_from(from, world->heap.chunks[chunk] + actors.end, header.used[chunk] - actors.end);
        }
    }
    locate_actors(world);
    read_actors(world, from, old_actors.block == world->state.actors.block ? old_actors.count : 0);
    rpi_forget_work(world);
}

static rp_status check_header(rp_world *world, const snapshot_header *header, size_t size) {
    if (header->mark != SNAPSHOT_MARK) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT, "this is not a snapshot made by this build of Riposte");
    }
    if (header->size > size) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT, "the snapshot is cut short");
    }
    if (header->rules != world->rules->hash || header->tick_rate != world->desc.tick_rate) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT,
                        "the snapshot is of a world with other rules or another tick rate; a save can be migrated");
    }
    return RP_OK;
}

static bool make_room(rp_world *world, const snapshot_header *header, const uint8_t *state) {
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS; chunk++) {
        if (header->used[chunk] > 0 && !rpi_arena_open(&world->heap, &world->desc.allocator, chunk)) {
            return false;
        }
    }
    list places;
    memcpy(&places, state + offsetof(world_state, vacant), sizeof places);
    if (!array_reserve(&world->desc.allocator, &world->unposed, places.count)) {
        return false;
    }
    while (world->unposed.count < places.count) {
        world->unposed.at[world->unposed.count++] = 0;
    }
    return true;
}

void rpi_forget_work(rp_world *world) {
    uint32_t places = world->unposed.count;
#define EMPTY_ARRAY(type, name) world->name.count = 0;
    WORLD_ARRAYS(EMPTY_ARRAY)
#undef EMPTY_ARRAY
    world->unposed.count = places;
    world->due.count = world->due_next = world->late.count = 0;
    world->depth = 0;
    forget_instant(world);
    world->horizon = world->state.now;
    world->failed = false;
}

rp_status rpi_check_replaceable(rp_world *world, const void *source) {
    if (!world || !source) {
        return rpi_fail(world ? &world->error : nullptr, RP_ERROR_ARGUMENT,
                        "there is nothing to replace the state with");
    }
    return world->busy ? rpi_fail(&world->error, RP_ERROR_STATE, "a hook may not replace the world's state") : RP_OK;
}

rp_status rp_world_restore(rp_world *world, const void *snapshot, size_t size) {
    rp_status status = rpi_check_replaceable(world, snapshot);
    if (status != RP_OK) {
        return status;
    }
    snapshot_header header = {};
    const uint8_t *body = copy_from(snapshot, &header, size < sizeof header ? 0 : sizeof header);
    status = check_header(world, &header, size);
    if (status != RP_OK) {
        return status;
    }
    if (!make_room(world, &header, body)) {
        return rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory while restoring a snapshot");
    }
    rpi_snapshot_read(world, snapshot);
    world->pending.events.count = world->pending.contributions.count = world->pending.converted = 0;
    rpi_poses_restored(world);
    status = world->failed ? rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory; restore the world again") : RP_OK;
    rpi_call_begin(world, &(api_call){ CALL_RESTORE });
    return rpi_call_end(world, CALL_RESTORE, status);
}
