/* The server and bandwidth rows: the arena's battle, with every bot playing through a client of its own. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "playtest.h"
#include "support/battle.h"

/* Long enough for the first wave to meet, die and come back. */
#define WARM_UP_TICKS 600
#define PASSES 15
#define TICKS_IN_PASS 60

typedef struct figures {
    double server; /* microseconds a tick */
    double down;   /* kbit/s to each client */
    char note[96];
} figures;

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

/* Returns the time that the server took to read its reports, step and write its updates. */
static double play_a_pass(playtest *test, battle *fight) {
    double time = 0;
    for (int tick = 0; tick < TICKS_IN_PASS; tick++) {
        double start = bench_now();
        bench_require(playtest_serve(test, NULL, 0) == RP_OK, "%s", rp_world_error(test->world));
        time += bench_now() - start;
        battle_count(fight);
        playtest_play(test);
    }
    return time / TICKS_IN_PASS;
}

/* The clients' pings are spread evenly from half of `ping` to one and a half times it, so their baselines differ. */
static playtest *connect_all(const battle *fight, uint32_t clients, uint32_t send_rate, double ping, double loss) {
    playtest *test = playtest_create(fight->world, &(rp_server_desc){ .send_rate = send_rate }, 1);
    for (uint32_t index = 0; index < clients; index++) {
        playtest_add_bot(test, rp_match_join(fight->world, 0, 0), NULL);
    }
    for (uint32_t index = 0; index < clients; index++) {
        rp_link_faults faults = playtest_faults(ping * (0.5 + (double)index / (clients - 1)), loss);
        rp_link_set_faults(test->seats[index].up, &faults);
        rp_link_set_faults(test->seats[index].down, &faults);
    }
    test->faults.delay = (float)ping;
    return test;
}

static figures measure(uint32_t clients, uint32_t send_rate, double ping, double loss) {
    battle fight = battle_create(SOURCE_DIRECTORY, clients, NULL);
    playtest *test = connect_all(&fight, clients, send_rate, ping, loss);
    for (int tick = 0; tick < WARM_UP_TICKS; tick += TICKS_IN_PASS) {
        play_a_pass(test, &fight);
    }
    battle before = fight;
    uint64_t bytes = bytes_sent(test);
    double times[PASSES];
    for (size_t pass = 0; pass < PASSES; pass++) {
        times[pass] = play_a_pass(test, &fight);
    }
    double seconds = (double)PASSES * TICKS_IN_PASS / test->tick_rate;
    figures result = { bench_median(times, PASSES), (double)(bytes_sent(test) - bytes) * 8 / 1000 / seconds / clients };
    snprintf(result.note, sizeof result.note, "%.0f ms, %.0f%% loss; each second: %.0f shots, %.0f hits", ping * 1000,
             loss * 100, (double)(fight.shots - before.shots) / seconds, (double)(fight.hits - before.hits) / seconds);
    rp_difference difference;
    bench_require(fight.hits > before.hits && fight.deaths > before.deaths, "nobody fought");
    bench_require(playtest_converge(test, &difference) == 0, "a client differs from the server");
    playtest_destroy(test);
    battle_destroy(&fight);
    return result;
}

static void report_bandwidth(const char *name, double ping, double loss, double budget) {
    if (bench_wants(name)) {
        figures result = measure(32, 30, ping, loss);
        bench_report(
            &(bench_row){ .name = name, .ours = result.down, .unit = "kbit/s", .budget = budget, .note = result.note });
    }
}

void bench_net(void) {
    if (bench_wants("server/64")) {
        figures result = measure(64, 60, 0.1, 0.01);
        bench_report(
            &(bench_row){ .name = "server/64", .ours = result.server, .unit = "us", .budget = 500, .note = result.note });
    }
    report_bandwidth("bandwidth/32", 0.1, 0.01, 64);
    report_bandwidth("bandwidth/32/poor", 0.2, 0.05, 0);
}
