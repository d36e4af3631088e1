/* riposte run: bots play a match. */
#include <stdlib.h>
#include <string.h>

#include "feed.h"
#include "network.h"
#include "watch.h"

constexpr int UNTIMED_SECONDS = 60;
constexpr int MAX_PATHS = 16;

typedef struct run_settings {
    const char *title;
    rp_world_desc desc;
    rp_bot_desc bot;
    double seconds; /* or -1 */
    const char *record;
    bool json, explain, sync_test;
    network_settings network;
} run_settings;

static uint32_t simd_option(const arguments *given) {
    const char *wanted = option_text(given, "simd");
    const char *names[MAX_PATHS];
    uint32_t count = 0;
    for (; wanted && (names[count] = rp_simd_name(count)); count++) {
        if (!strcmp(wanted, names[count])) {
            return count;
        }
    }
    if (wanted) {
        static char *message; /* still reachable when the program exits */
        message = describe_unknown("SIMD path", wanted, names, count);
        usage_error(given, "%s", message);
    }
    return RP_SIMD_AUTO;
}

static bool goes_on(const rp_world *world, double seconds) {
    rp_world_info clock;
    rp_match_info match;
    rp_world_read(world, &clock);
    rp_match_read(world, &match);
    bool has_time = seconds < 0 || (double)clock.time < seconds * RP_TIME_PER_SECOND;
    return has_time && match.phase != RP_MATCH_OVER && !ferror(stdout);
}

static int play(rp_world *world, const run_settings *settings, watch *watching, network_run *network) {
    rp_world_info clock;
    rp_match_info match;
    rp_world_read(world, &clock);
    rp_match_read(world, &match);
    double seconds = settings->seconds < 0 && match.time_left < 0 ? UNTIMED_SECONDS : settings->seconds;
    fprintf(stderr, "SIMD path: %s\n", rp_simd_name(clock.simd));

    rp_bots *bots = or_exit(rp_bots_create(settings->desc.seed, nullptr, nullptr));
    rp_status status = rp_bots_fill(bots, world, &settings->bot);
    match_feed *feed = open_feed(world, settings->title, settings->desc.seed, settings->json, settings->explain);
    bool sound = true;
    while (status == RP_OK && sound && goes_on(world, seconds)) {
        uint32_t count = 0;
        const rp_input *inputs = rp_bots_think(bots, world, &count);
        status = network ? network_step(network, inputs, count) : rp_world_step(world, inputs, count);
        sound = status != RP_OK || watch_step(watching);
        feed_events(feed, world);
    }
    close_feed(feed, world);
    sound = sound && (!network || status != RP_OK || report_network(network, settings->json));
    rp_bots_destroy(bots);
    if (status != RP_OK) {
        return fail("%s: %s", settings->title, rp_world_error(world));
    }
    if (sound && settings->sync_test) {
        fputs("The sync test passed.\n", stderr);
    }
    return sound ? EXIT_OK : EXIT_INPUT;
}

static int run(const arguments *given) {
    const char *path = given->operands[0];
    run_settings settings = {
        .title = path ? path : "The arena",
        .desc = { .seed = option_whole(given, "seed", 0, UINT64_MAX, 1), .simd = simd_option(given) },
        .bot.skill = (float)option_number(given, "skill", 0.01, 1, 0),
        .seconds = option_number(given, "seconds", 0, 1e7, -1),
        .json = option_text(given, "json") != nullptr,
        .explain = option_text(given, "explain") != nullptr,
        .record = option_text(given, "record"),
        .sync_test = option_text(given, "sync-test") != nullptr,
    };
    settings.network = network_options(given, settings.desc.seed, settings.bot);
    settings.desc.flags = settings.explain ? RP_WORLD_EXPLAIN : 0;
    if (is_same_file(path, settings.record)) {
        return fail("cannot write %s: the replay would replace its own rules", settings.record);
    }
    if (!rp_simd_available(settings.desc.simd)) {
        return fail("this CPU, or this build, has no %s path", rp_simd_name(settings.desc.simd));
    }
    rp_rules *rules = open_rules(&(rules_source){ .path = path });
    /* The sync test rolls back from as far as the server rewinds, which is under a second. */
    if (rules && settings.sync_test && settings.network.clients) {
        uint32_t ticks = rp_rules_tick_rate(rules) + SYNC_TEST_TICKS;
        settings.desc.history_ticks = ticks < RP_MAX_HISTORY ? ticks : RP_MAX_HISTORY;
    }
    rp_world *world = rules ? open_match(rules, settings.title, settings.desc) : nullptr;
    watch watching = {};
    network_run *network = world && settings.network.clients ? open_network(world, &settings.network) : nullptr;
    bool ready = world && (network || !settings.network.clients) &&
                 open_watch(&watching, world, settings.record, settings.sync_test);
    int code = ready ? play(world, &settings, &watching, network) : EXIT_INPUT;
    code = close_watch(&watching) ? code : EXIT_INPUT;
    close_network(network);
    rp_world_destroy(world);
    rp_rules_destroy(rules);
    return code;
}

static const option_spec options[] = {
    { "seed", "N", "The same seed plays the same match [1]" },
    { "json", nullptr, "Print one JSON event a line, and a summary last" },
    { "explain", nullptr, "Also print why each hit dealt what it did" },
    { "seconds", "N", "Stop after this much game time [the match's end, or 60 if it is untimed]" },
    { "skill", "N", "The bots' skill, from 0.01 to 1 [0.6]" },
    { "record", "FILE", "Write a replay, for `riposte replay`" },
    { "sync-test", nullptr, "Roll back 8 ticks on every tick, and fail if anything comes out differently" },
    { "clients", "N", "Play N of the bots through clients of a server, on a simulated network" },
    { "ping", "MS", "Their round trip, which jitters by a tenth [0]" },
    { "loss", "PERCENT", "How many of their datagrams are lost, each way [0]" },
    { "simd", "PATH", "scalar, sse2, avx2, avx512 or neon; all give the same output [the widest]" },
    { nullptr },
};

const subcommand run_subcommand = {
    .name = "run",
    .usage = "[FILE] [OPTION]...",
    .summary = "Play a match between bots, by default in the built-in arena",
    .options = options,
    .most_operands = 1,
    .run = run,
};
