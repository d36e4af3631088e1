/* The sync test: a ring of the last ticks, each with the calls that led to it and what came of them. */
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "replay/journal.h"

constexpr int DEFAULT_TICKS = 8;
constexpr int MAX_TICKS = 1024;

typedef struct frame {
    byte_array journal; /* since the frame before, up to and including the step */
    byte_array snapshot;
    ARRAY(rp_event) events;
    uint64_t hash;
} frame;

struct rp_sync_test {
    observer watcher; /* first, so that its address is the test's */
    rp_world *world;
    uint32_t ticks;
    uint64_t steps; /* since the state was last replaced, which is the number of the frame being filled */
    frame *frames;  /* the one to go back to, `ticks` more, and the one being filled */
    byte_array data;
    entry call;
    call_room room;
    bool failed;
};

static frame *frame_at(const rp_sync_test *test, uint64_t number) {
    return &test->frames[number % (test->ticks + 2)];
}

static const rp_allocator *allocator_of(const rp_sync_test *test) {
    return &test->world->desc.allocator;
}

static bool keep_outcome(rp_sync_test *test, frame *kept) {
    const rp_world *world = test->world;
    size_t size = rp_world_snapshot(world, kept->snapshot.at, kept->snapshot.capacity);
    if (size > kept->snapshot.capacity && array_reserve(allocator_of(test), &kept->snapshot, size)) {
        rp_world_snapshot(world, kept->snapshot.at, size);
    }
    uint32_t count;
    const rp_event *events = rp_world_events(world, &count);
    if (size > kept->snapshot.capacity || !array_reserve(allocator_of(test), &kept->events, count)) {
        return false;
    }
    for (kept->events.count = 0; kept->events.count < count; kept->events.count++) {
        kept->events.at[kept->events.count] = events[kept->events.count];
    }
    kept->snapshot.count = (uint32_t)size;
    kept->hash = rp_world_hash(world);
    return true;
}

static void begin_call(observer *watcher, const api_call *call) {
    rp_sync_test *test = (rp_sync_test *)watcher;
    test->call = (entry){ .kind = call->kind, .count = call->count, .each = call->each };
    test->data.count = 0;
    test->failed |= !rpi_call_pack(allocator_of(test), &test->data, call);
}

static void end_call(observer *watcher, enum call_kind kind) {
    rp_sync_test *test = (rp_sync_test *)watcher;
    if (kind == CALL_RESTORE || kind == CALL_LOAD) {
        test->steps = 0;
        return;
    }
    frame *current = frame_at(test, test->steps);
    test->call.data = string_of(&test->data);
    test->failed |= !rpi_entry_write(allocator_of(test), &current->journal, &test->call);
    if (kind == CALL_STEP) {
        test->failed |= !keep_outcome(test, current);
        frame_at(test, ++test->steps)->journal.count = 0;
    }
}

static rp_status play_journal(rp_sync_test *test, const frame *played) {
    rp_status status = RP_OK;
    if (played->journal.count > 0) {
        entry call;
        for (cbor_reader in = cbor_open(played->journal.at, played->journal.count);
             status == RP_OK && rpi_entry_read(&in, &call);) {
            status = rpi_entry_play(test->world, &call, &test->room);
        }
    }
    return status;
}

static void describe_event(char *text, size_t size, const rp_event *event) {
    if (event) {
        (void)snprintf(text, size, "%s of %.15g", rp_event_kind_text(event->kind), event->amount);
    } else {
        (void)snprintf(text, size, "none");
    }
}

/* An explanation's number says only where it is kept. */
static bool events_differ(const rp_world *world, const frame *original, rp_difference *difference) {
    uint32_t count;
    const rp_event *events = rp_world_events(world, &count);
    for (uint32_t index = 0; index < count || index < original->events.count; index++) {
        const rp_event *first = index < original->events.count ? &original->events.at[index] : nullptr;
        const rp_event *second = index < count ? &events[index] : nullptr;
        if (!first || !second || memcmp(first, second, offsetof(rp_event, explanation)) != 0) {
            const rp_event *shown = first ? first : second;
            *difference = (rp_difference){ .tick = world->state.tick, .actor = shown ? shown->actor : 0 };
            (void)snprintf(difference->field, sizeof difference->field, "events[%" PRIu32 "]", index);
            describe_event(difference->first, sizeof difference->first, first);
            describe_event(difference->second, sizeof difference->second, second);
            return true;
        }
    }
    return false;
}

static rp_status compare(const rp_world *world, const frame *original, rp_difference *difference) {
    if (rp_world_hash(world) == original->hash) {
        return events_differ(world, original, difference) ? RP_ERROR_DIVERGED : RP_OK;
    }
    rp_world *copy = rp_world_create(world->rules, &world->desc, nullptr);
    bool copied = copy && rp_world_restore(copy, original->snapshot.at, original->snapshot.count) == RP_OK;
    if (copied) {
        rp_world_diff(copy, world, difference);
    }
    rp_world_destroy(copy);
    return copied ? RP_ERROR_DIVERGED : RP_ERROR_MEMORY;
}

static rp_status go_to(rp_sync_test *test, uint64_t number) {
    const frame *wanted = frame_at(test, number);
    return rp_world_restore(test->world, wanted->snapshot.at, wanted->snapshot.count);
}

/* However that goes, the world ends in the state that the game left it in. */
static rp_status roll_back(rp_sync_test *test, rp_difference *difference) {
    uint64_t last = test->steps - 1;
    uint64_t number = last > test->ticks ? last - test->ticks : 0;
    rp_status status = go_to(test, number);
    while (status == RP_OK && number < last) {
        const frame *original = frame_at(test, ++number);
        status = play_journal(test, original);
        status = status == RP_OK ? compare(test->world, original, difference) : status;
    }
    rp_status caught_up = status == RP_OK ? RP_OK : go_to(test, last);
    caught_up = caught_up == RP_OK ? play_journal(test, frame_at(test, test->steps)) : caught_up;
    return status == RP_OK ? caught_up : status;
}

rp_status rp_sync_test_check(rp_sync_test *test, rp_difference *difference) {
    rp_difference unwanted;
    difference = difference ? difference : &unwanted;
    *difference = (rp_difference){};
    if (!test || !is_at_rest(test->world)) {
        return test ? RP_ERROR_STATE : RP_ERROR_ARGUMENT;
    }
    if (test->failed || test->steps < 2) {
        return test->failed ? RP_ERROR_MEMORY : RP_OK;
    }
    /* Nobody is to see the same calls twice. */
    observer *observers[OBSERVER_COUNT];
    memcpy(observers, test->world->observers, sizeof observers);
    memset(test->world->observers, 0, sizeof observers);
    rp_status status = roll_back(test, difference);
    memcpy(test->world->observers, observers, sizeof observers);
    return status;
}

rp_sync_test *rp_sync_test_create(rp_world *world, uint32_t ticks, rp_error *error) {
    if (ticks > MAX_TICKS) {
        rpi_fail(error, RP_ERROR_LIMIT, "a sync test can roll back at most %d ticks", MAX_TICKS);
        return nullptr;
    }
    rp_sync_test *test = rpi_observer_create(world, OBSERVER_SYNC_TEST, sizeof *test, error);
    if (!test) {
        return nullptr;
    }
    *test =
        (rp_sync_test){ .watcher = { begin_call, end_call }, .world = world, .ticks = ticks ? ticks : DEFAULT_TICKS };
    test->frames = rpi_allocate(allocator_of(test), test->ticks + 2, sizeof(frame));
    if (!test->frames) {
        rp_sync_test_destroy(test);
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory while starting a sync test");
        return nullptr;
    }
    return test;
}

void rp_sync_test_destroy(rp_sync_test *test) {
    if (!test) {
        return;
    }
    const rp_allocator *allocator = allocator_of(test);
    test->world->observers[OBSERVER_SYNC_TEST] = nullptr;
    for (uint32_t number = 0; test->frames && number < test->ticks + 2; number++) {
        rpi_array_free(allocator, &test->frames[number].journal);
        rpi_array_free(allocator, &test->frames[number].snapshot);
        rpi_array_free(allocator, &test->frames[number].events);
    }
    rpi_free(allocator, test->frames);
    rpi_array_free(allocator, &test->data);
    rpi_call_room_free(allocator, &test->room);
    rpi_free(allocator, test);
}
