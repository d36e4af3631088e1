/* Rows hits/SCENE/N/MODE: a tick of poses and queries, against a peer that is given the same. */
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "hits/workload.h"

/* The tuned Embree tick for hits/field/1000/live on the CPU where the budgets were set. */
constexpr double REFERENCE_TICK = 399.0;

typedef struct riposte {
    rp_hitscene *scene;
    rp_level *level;
    uint32_t *bodies;
} riposte;

static void *create_riposte(const workload *work) {
    riposte *state = bench_allocate(1, sizeof *state);
    rp_error error;
    state->scene = rp_hitscene_create(&(rp_hitscene_desc){ .history = workload_depth(work) - 1 }, &error);
    bench_require(state->scene != nullptr, "%s", error.message);
    if (work->triangle_count > 0) {
        state->level = rp_level_create(
            &(rp_level_desc){ .triangles = work->triangles, .triangle_count = work->triangle_count }, &error);
        bench_require(state->level != nullptr, "%s", error.message);
        rp_hitscene_set_level(state->scene, state->level);
    }
    state->bodies = bench_allocate(work->count, sizeof *state->bodies);
    for (uint32_t index = 0; index < work->count; index++) {
        state->bodies[index] = index + 1;
    }
    return state;
}

static void tick_riposte(void *context, workload *work) {
    riposte *state = context;
    const rp_hit *overlaps;
    uint32_t casts = work->count + work->cast_count;
    rp_status failed = rp_hitscene_set_tick(state->scene, work->tick);
    failed |= rp_hitscene_pose_capsules(state->scene, state->bodies, work->count, workload_poses(work, 0), CAPSULES);
    if (work->mode == SINGLE) {
        for (uint32_t index = 0; index < casts; index++) {
            failed |= rp_hitscene_cast(state->scene, &work->rays[index], 1, &work->hits[index]);
        }
        for (uint32_t index = 0; index < work->overlap_count; index++) {
            failed |=
                rp_hitscene_overlap(state->scene, &work->spheres[index], 1, &overlaps, &work->overlap_counts[index]);
        }
    } else {
        failed |= rp_hitscene_cast(state->scene, work->rays, casts, work->hits);
        failed |=
            rp_hitscene_overlap(state->scene, work->spheres, work->overlap_count, &overlaps, work->overlap_counts);
    }
    bench_require(!failed, "the hit scene refused a call");
}

static void destroy_riposte(void *context) {
    riposte *state = context;
    rp_hitscene_destroy(state->scene);
    rp_level_destroy(state->level);
    free(state->bodies);
    free(state);
}

static const contender riposte_contender = { "Riposte", create_riposte, nullptr, tick_riposte, destroy_riposte };

static const contender *peer_for(hit_mode mode) {
    const contender *peers[2] = { nullptr, nullptr };
#ifdef HAS_EMBREE
    peers[0] = &embree_contender;
#endif
#ifdef HAS_JOLT
    peers[1] = &jolt_contender;
#endif
    return peers[mode == NATIVE];
}

enum { MOST_PASSES = 31 };

typedef struct runner {
    const contender *contender;
    workload *work;
    void *state;
    double passes[MOST_PASSES];
} runner;

static runner start(const contender *who, hit_scene scene, hit_mode mode, uint32_t count) {
    workload *work = workload_create(scene, mode, count);
    runner started = { who, work, who->create(work) };
    who->tick(started.state, work);
    return started;
}

/* The mean of enough ticks to take in a rebuild of every contender's index. Reading the clock is a system call, which
 * is no part of a tick, so an interval with nothing in it is taken off each. */
static double run_pass(runner *running) {
    double total = 0;
    for (int tick = 0; tick < PASS_TICKS; tick++) {
        workload_advance(running->work);
        if (running->contender->convert) {
            running->contender->convert(running->state, running->work);
        }
        double before = bench_now();
        running->contender->tick(running->state, running->work);
        double after = bench_now();
        total += after - before - (bench_now() - after);
    }
    return total / PASS_TICKS;
}

static void stop(runner *running) {
    running->contender->destroy(running->state);
    workload_destroy(running->work);
}

/* Checks a sample of the last tick, leniently enough for any peer. Returns the share of rays that hit a body. */
static double check(const runner *running, const char *row) {
    const workload *work = running->work;
    accuracy tally = {};
    workload_check(work, work->count / 200 + 1, 2e-3, &tally);
    bench_require(tally.wrong <= 2, "%s: %s got %u of %u queries wrong", row, running->contender->name, tally.wrong,
                  tally.checked);
    uint32_t hits = 0;
    for (uint32_t index = 0; index < work->count; index++) {
        hits += work->hits[index].body != 0;
    }
    return (double)hits / work->count;
}

/* For a CPU with AVX-512. */
static double target_for(hit_scene scene, hit_mode mode) {
    if (mode == NATIVE) {
        return 20;
    }
    if (mode == SINGLE) {
        return scene == FIELD ? 2.5 : scene == WALLS ? 1 : 2;
    }
    return scene == FIELD ? 7 : scene == WALLS ? 2 : 4;
}

static void run_row(const char *name, hit_scene scene, hit_mode mode, uint32_t count) {
    const contender *peer = peer_for(mode);
    runner ours = start(&riposte_contender, scene, mode, count);
    runner theirs = peer ? start(peer, scene, mode, count) : (runner){};
    size_t passes = count > 1000 ? 5 : count > 100 ? 9 : MOST_PASSES;
    for (size_t pass = 0; pass <= passes; pass++) {
        size_t sample = pass > 0 ? pass - 1 : 0; /* the first pass warms up */
        ours.passes[sample] = run_pass(&ours);
        theirs.passes[sample] = theirs.contender ? run_pass(&theirs) : 0;
    }
    char note[32];
    snprintf(note, sizeof note, "%.0f%% of rays hit", 100 * check(&ours, name));
    bench_row row = { name, bench_median(ours.passes, passes), "us", .note = note };
    if (theirs.contender) {
        check(&theirs, name);
        stop(&theirs);
        row.peer = bench_median(theirs.passes, passes);
        row.peer_name = theirs.contender->name;
        row.target = target_for(scene, mode) * (rp_simd_available(RP_SIMD_AVX512) ? 1 : 0.8);
    }
    if (peer && scene == FIELD && mode == LIVE && count == 1000) {
        bench_scale_budgets(row.peer / REFERENCE_TICK);
    }
    bench_report(&row);
    stop(&ours);
}

static void measure_accuracy(const char *name) {
    runner running = start(&riposte_contender, FIELD, LIVE, 1000);
    accuracy tally = {};
    while (tally.checked < 500000) {
        workload_advance(running.work);
        tick_riposte(running.state, running.work);
        workload_check(running.work, 1, 0, &tally);
    }
    char note[80];
    snprintf(note, sizeof note, "of %u queries; the worst distance is off by %.2f mm", tally.checked,
             tally.worst_distance * 1e3);
    bench_report(&(bench_row){ name, 1e6 * tally.wrong / tally.checked, "ppm", .budget = 10, .note = note });
    stop(&running);
}

static void name_missing_peers() {
    static const char *const advice = "%s was not found, so its rows have no peer. Install conda-forge's `%s` and name "
                                      "its prefix in CMAKE_PREFIX_PATH.\n";
    if (!peer_for(LIVE)) {
        printf(advice, "Embree 4", "embree");
    }
    if (!peer_for(NATIVE)) {
        printf(advice, "Jolt 5.5", "jolt-physics");
    }
}

void bench_hits() {
    static const char *const scenes[] = { "field", "crowd", "tower", "sparse", "walls" };
    static const char *const modes[] = { "live", "rewound", "single", "native" };
    static const uint32_t counts[] = { 64, 1000, 10000 };
    bool ran = false;
    for (hit_scene scene = FIELD; scene <= WALLS; scene++) {
        for (size_t size = 0; size < COUNT_OF(counts); size++) {
            for (hit_mode mode = LIVE; mode <= (scene == FIELD ? NATIVE : SINGLE); mode++) {
                char name[64];
                snprintf(name, sizeof name, "hits/%s/%u/%s", scenes[scene], counts[size], modes[mode]);
                if (bench_wants(name)) {
                    run_row(name, scene, mode, counts[size]);
                    ran = true;
                }
            }
        }
    }
    if (bench_wants("hits/wrong")) {
        measure_accuracy("hits/wrong");
    }
    if (ran) {
        name_missing_peers();
    }
}
