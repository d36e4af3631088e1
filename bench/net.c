/* The server and bandwidth rows: the arena's battle, with every bot playing through a client of its own. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "playtest.h"
#include "support/battle.h"

/* Long enough for the first wave to meet, die and come back. */
constexpr int WARM_UP_TICKS = 600;
constexpr int PASSES = 20;
constexpr int TICKS_IN_PASS = 60;
constexpr int TICKS = WARM_UP_TICKS + PASSES * TICKS_IN_PASS;

typedef struct conditions {
    uint32_t clients, send_rate;
    double ping, loss;
} conditions;

typedef struct report_head {
    uint32_t tick;
    uint16_t peer, size;
} report_head;

typedef struct session {
    battle fight;
    playtest *test;
    ARRAY(uint8_t) reports; /* all that reached the server, each after its head */
    uint64_t bytes_sent;    /* once warm */
    char note[96];
} session;

static uint64_t bytes_sent(const playtest *test) {
    rp_peer_info *peers = bench_allocate(test->seat_count, sizeof *peers);
    uint32_t count = rp_server_peers(test->server, peers, test->seat_count);
    bench_require(count == test->seat_count, "a client was dropped");
    uint64_t bytes = 0;
    for (uint32_t index = 0; index < count; index++) {
        bytes += peers[index].bytes_sent;
    }
    free(peers);
    return bytes;
}

/* The clients' pings are spread evenly from half the mean to one and a half times it, so their baselines differ. */
static session open_session(conditions given) {
    session opened = { battle_create(SOURCE_DIRECTORY, given.clients, nullptr) };
    opened.test = playtest_create(opened.fight.world, &(rp_server_desc){ .send_rate = given.send_rate }, 1);
    for (uint32_t index = 0; index < given.clients; index++) {
        playtest_add_bot(opened.test, rp_match_join(opened.fight.world, 0, 0), nullptr);
    }
    for (uint32_t index = 0; index < given.clients; index++) {
        rp_link_faults faults = playtest_faults(given.ping * (0.5 + (double)index / (given.clients - 1)), given.loss);
        rp_link_set_faults(opened.test->seats[index].up, &faults);
        rp_link_set_faults(opened.test->seats[index].down, &faults);
    }
    return opened;
}

static void close_session(session *played) {
    playtest_destroy(played->test);
    battle_destroy(&played->fight);
    rpi_array_free(nullptr, &played->reports);
}

static void keep_report(void *context, uint64_t peer, const rp_datagram *datagram) {
    session *played = context;
    report_head head = { (uint32_t)played->test->ticks, (uint16_t)peer, (uint16_t)datagram->size };
    uint32_t end = played->reports.count + (uint32_t)sizeof head + head.size;
    bench_require(array_reserve(nullptr, &played->reports, end), "out of memory");
    memcpy(played->reports.at + played->reports.count, &head, sizeof head);
    memcpy(played->reports.at + end - head.size, datagram->bytes, head.size);
    played->reports.count = end;
}

static void play(session *played, conditions given) {
    battle *fight = &played->fight;
    played->test->on_report = keep_report;
    played->test->context = played;
    for (int tick = 0; tick < TICKS; tick++) {
        played->bytes_sent = tick == WARM_UP_TICKS ? bytes_sent(played->test) : played->bytes_sent;
        bench_require(playtest_tick(played->test, nullptr, 0) == RP_OK, "%s", rp_world_error(fight->world));
        if (tick >= WARM_UP_TICKS) {
            battle_count(fight);
        }
    }
    played->bytes_sent = bytes_sent(played->test) - played->bytes_sent;
    bench_require(fight->hits > 0 && fight->deaths > 0, "nobody fought");
    snprintf(played->note, sizeof played->note, "%.0f ms, %.0f%% loss; each second: %.0f shots, %.0f hits",
             given.ping * 1000, given.loss * 100, (double)fight->shots / PASSES, (double)fight->hits / PASSES);
}

/* Returns where the next tick's reports start. */
static size_t serve_again(playtest *test, const session *played, size_t next, uint32_t tick) {
    for (report_head head; next < played->reports.count; next += sizeof head + head.size) {
        memcpy(&head, played->reports.at + next, sizeof head);
        if (head.tick > tick) {
            break;
        }
        rp_server_receive(test->server, head.peer, played->reports.at + next + sizeof head, head.size);
    }
    playtest_step(test, nullptr, 0);
    return next;
}

/* A real server shares no cache with its clients, so it is timed alone, on the reports of a match that they played. It
 * reads them, steps, and writes an update for every client, on every tick. */
static void report_server() {
    conditions given = { 64, 60, 0.1, 0.01 };
    session played = open_session(given);
    session again = open_session(given);
    play(&played, given);
    double times[TICKS / TICKS_IN_PASS] = {};
    size_t next = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        double start = bench_now();
        next = serve_again(again.test, &played, next, tick);
        times[tick / TICKS_IN_PASS] += (bench_now() - start) / TICKS_IN_PASS;
    }
    bench_require(rp_world_hash(again.fight.world) == rp_world_hash(played.fight.world) &&
                      bytes_sent(again.test) == bytes_sent(played.test),
                  "the server did something else the second time");
    double time = bench_median(times + WARM_UP_TICKS / TICKS_IN_PASS, PASSES);
    bench_report(&(bench_row){ .name = "server/64", .ours = time, .unit = "us", .budget = 500, .note = played.note });
    close_session(&again);
    close_session(&played);
}

static void report_bandwidth(const char *name, conditions given, double budget) {
    if (!bench_wants(name)) {
        return;
    }
    session played = open_session(given);
    play(&played, given);
    played.test->faults.delay = (float)given.ping;
    bench_require(playtest_converge(played.test, nullptr) == 0, "a client differs from the server");
    double kilobits = (double)played.bytes_sent * 8 / 1000 / PASSES / given.clients;
    bench_report(
        &(bench_row){ .name = name, .ours = kilobits, .unit = "kbit/s", .budget = budget, .note = played.note });
    close_session(&played);
}

void bench_net() {
    if (bench_wants("server/64")) {
        report_server();
    }
    report_bandwidth("bandwidth/32", (conditions){ 32, 30, 0.1, 0.01 }, 64);
    report_bandwidth("bandwidth/32/poor", (conditions){ 32, 30, 0.2, 0.05 }, 0);
}
