/* riposte replay: plays a recording again, and checks that it comes out the same. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli.h"

static uint64_t tick_of(const rp_world *world) {
    rp_world_info clock;
    rp_world_read(world, &clock);
    return clock.tick;
}

static void print_event(const rp_world *world, const rp_event *event) {
    printf("%8" PRIu64 "  %-20s actor %" PRIu32, tick_of(world), rp_event_kind_text(event->kind), event->actor);
    if (event->source) {
        printf("  source %" PRIu32, event->source);
    }
    rp_name names[] = { event->name, event->item.name, event->zone };
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        const char *text = rp_rules_text(rp_world_rules(world), names[index]);
        printf("%s%s", *text ? "  " : "", text);
    }
    if (event->amount != 0) {
        printf("  %g", event->amount);
    }
    printf("%s%s\n", event->reason ? "  " : "", event->reason ? rp_reason_text(event->reason) : "");
}

static void print_events(const arguments *given, const rp_world *world) {
    bool json = option_text(given, "json") != nullptr;
    uint32_t count = 0;
    const rp_event *events = json || option_text(given, "events") ? rp_world_events(world, &count) : nullptr;
    for (uint32_t index = 0; index < count; index++) {
        (json ? print_event_json : print_event)(world, &events[index]);
    }
}

static int report_fault(const char *path, rp_replay *replay, const rp_error *error) {
    fail("%s: %s", path, error->message);
    rp_difference difference;
    if (rp_replay_diff(replay, &difference)) {
        fail("at the keyframe of tick %" PRIu64 ", %s was recorded as %s and is now %s", difference.tick,
             difference.field, difference.first, difference.second);
    }
    return EXIT_INPUT;
}

static int play(const arguments *given, rp_replay *replay, uint64_t from, uint64_t until) {
    const char *path = given->operands[0];
    const rp_world *world = rp_replay_world(replay);
    rp_replay_info info;
    rp_replay_read(replay, &info);
    rp_error error;
    rp_status status = option_text(given, "seek") ? rp_replay_seek(replay, from, &error) : RP_OK;
    from = tick_of(world);
    while (status == RP_OK && !ferror(stdout)) {
        print_events(given, world);
        status = tick_of(world) < until ? rp_replay_step(replay, &error) : RP_ENDED;
    }
    if (status != RP_OK && status != RP_ENDED) {
        return report_fault(path, replay, &error);
    }
    if (info.cut_short) {
        fprintf(stderr, "%s: the recording was cut short after tick %" PRIu64 "\n", path, info.last_tick);
    }
    fprintf(option_text(given, "json") ? stderr : stdout,
            "Verified ticks %" PRIu64 " to %" PRIu64 ". State hash %016" PRIx64 "\n", from, tick_of(world),
            rp_world_hash(world));
    return EXIT_OK;
}

static int replay(const arguments *given) {
    uint64_t from = option_whole(given, "seek", 0, UINT64_MAX, 0);
    uint64_t until = option_whole(given, "until", from, UINT64_MAX, UINT64_MAX);
    size_t size;
    char *bytes = read_file(given->operands[0], &size);
    if (!bytes) {
        return EXIT_INPUT;
    }
    rp_error error;
    rp_replay_desc desc = { .flags = option_text(given, "explain") ? RP_WORLD_EXPLAIN : 0 };
    rp_replay *opened = rp_replay_create(bytes, size, &desc, &error);
    int code = opened ? play(given, opened, from, until) : fail("%s: %s", given->operands[0], error.message);
    rp_replay_destroy(opened);
    free(bytes);
    return code;
}

static const option_spec options[] = {
    { "seek", "TICK", "Start from this tick" },
    { "until", "TICK", "Stop after this tick" },
    { "events", nullptr, "Print every event" },
    { "json", nullptr, "Print one JSON event a line" },
    { "explain", nullptr, "With --json, add why each hit dealt what it did" },
    { nullptr },
};

const subcommand replay_subcommand = {
    .name = "replay",
    .usage = "FILE [OPTION]...",
    .summary = "Play a recording, and fail at the first tick that comes out differently",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = replay,
};
