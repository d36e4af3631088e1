#include "hits/workload.h"

#include <stdlib.h>

#include "base/hash.h"
#include "bench.h"
#include "geometry/vector.h"

enum { GAIT_FRAMES = 48, RIVALS = 4, STOREYS = 20, CLUMPS = 4, SQUAD = 8, LEVEL_TRIANGLES = 100000 };
constexpr float STRIDE = 5.0f / 60; /* metres a tick */
constexpr float EYE_HEIGHT = 1.68f;
constexpr float SIGHT = 30.0f;

typedef struct character {
    rp_vec3 position, home; /* it stays within `roam` of home along x and z */
    float roam, heading;
    uint32_t rivals[RIVALS]; /* those that it shoots at */
} character;

static float draw(workload *work, float low, float high) {
    work->seed = hash_mix(work->seed, 0);
    return low + (high - low) * (float)hash_fraction(work->seed);
}

static uint32_t draw_below(workload *work, uint32_t count) {
    work->seed = hash_mix(work->seed, 0);
    return (uint32_t)(hash_fraction(work->seed) * count);
}

static rp_vec3 draw_in_square(workload *work, float reach) {
    float x = draw(work, -reach, reach);
    return vec3(x, 0, draw(work, -reach, reach));
}

static rp_vec3 heading_vector(float heading) {
    return vec3(sinf(heading), 0, cosf(heading));
}

/* ---- Characters ---- */

/* A bone that hangs from a joint, swung forwards by `angle`. Moves the joint to its end. */
static rp_capsule hang(rp_vec3 *joint, float length, float angle, float radius) {
    rp_capsule bone = { *joint, radius, vec3_add_scaled(*joint, vec3(0, -cosf(angle), sinf(angle)), length) };
    *joint = bone.end;
    return bone;
}

static void pose_runner(rp_capsule *capsules, float phase) {
    *capsules++ = (rp_capsule){ { -0.06f, 0.98f, 0 }, 0.13f, { 0.06f, 0.98f, 0 } };
    *capsules++ = (rp_capsule){ { 0, 1.08f, 0 }, 0.15f, { 0, 1.24f, 0.01f } };
    *capsules++ = (rp_capsule){ { -0.04f, 1.34f, 0.02f }, 0.145f, { 0.04f, 1.34f, 0.02f } };
    *capsules++ = (rp_capsule){ { 0, 1.47f, 0.02f }, 0.06f, { 0, 1.55f, 0.03f } };
    *capsules++ = (rp_capsule){ { 0, 1.66f, 0.04f }, 0.11f, { 0, 1.69f, 0.04f } };
    for (int limb = 0; limb < 2; limb++) {
        float side = limb == 0 ? 1.0f : -1.0f;
        float swing = 0.6f * side * sinf(phase);
        rp_vec3 arm = vec3(0.22f * side, 1.42f, 0.02f);
        rp_vec3 leg = vec3(0.1f * side, 0.9f, 0);
        *capsules++ = (rp_capsule){ { 0.06f * side, 1.44f, 0.02f }, 0.065f, { 0.16f * side, 1.43f, 0.02f } };
        *capsules++ = hang(&arm, 0.28f, -swing, 0.06f);
        *capsules++ = hang(&arm, 0.25f, 0.9f - swing, 0.05f);
        *capsules++ = hang(&arm, 0.1f, 1.1f - swing, 0.045f);
        *capsules++ = hang(&leg, 0.42f, swing + 0.1f, 0.09f);
        *capsules++ = hang(&leg, 0.42f, swing - 0.3f, 0.068f);
        *capsules++ = hang(&leg, 0.16f, swing + 1.3f, 0.05f);
    }
}

/* Half the side of a square that gives each of `count` characters `area` square metres. */
static float reach_for(uint32_t count, float area) {
    return sqrtf((float)count * area) / 2;
}

static void settle(workload *work, uint32_t index) {
    character *placed = &work->characters[index];
    if (work->scene == CROWD) {
        uint32_t clump = index % CLUMPS;
        placed->roam = reach_for(work->count / CLUMPS, 1);
        placed->home = vec3_scale(vec3(clump % 2 ? 1.0f : -1.0f, 0, clump < 2 ? 1.0f : -1.0f), placed->roam + 20);
    } else if (work->scene == TOWER) {
        placed->roam = reach_for(work->count, 25.0f / STOREYS);
        placed->home = vec3(0, 3.5f * (float)(index % STOREYS), 0);
    } else if (work->scene == SPARSE) {
        placed->roam = reach_for(SQUAD, 25);
        placed->home = index % SQUAD == 0 ? draw_in_square(work, 4000) : work->characters[index - 1].home;
    } else {
        placed->roam = reach_for(work->count, 25);
    }
    placed->position = vec3_add(placed->home, draw_in_square(work, placed->roam));
    placed->heading = draw(work, -PI, PI);
}

static void walk(workload *work, uint32_t index) {
    character *walker = &work->characters[index];
    rp_vec3 strayed = vec3_sub(walker->position, walker->home);
    walker->heading += draw(work, -0.15f, 0.15f);
    if (fabsf(strayed.x) > walker->roam || fabsf(strayed.z) > walker->roam) {
        walker->heading = atan2f(-strayed.x, -strayed.z) + draw(work, -0.7f, 0.7f);
    }
    rp_vec3 facing = heading_vector(walker->heading);
    walker->position = vec3_add_scaled(walker->position, facing, STRIDE);
    const rp_capsule *frame = work->gait + (size_t)((work->tick + index) % GAIT_FRAMES) * CAPSULES;
    rp_capsule *posed = workload_poses(work, 0) + (size_t)index * CAPSULES;
    for (int bone = 0; bone < CAPSULES; bone++) {
        posed[bone] =
            (rp_capsule){ vec3_add(vec3_face(frame[bone].start, facing), walker->position), frame[bone].radius,
                          vec3_add(vec3_face(frame[bone].end, facing), walker->position) };
    }
}

/* ---- The level ---- */

static void add_quad(workload *work, rp_vec3 a, rp_vec3 b, rp_vec3 c, rp_vec3 d) {
    work->triangles[work->triangle_count++] = (rp_level_triangle){ a, b, c };
    work->triangles[work->triangle_count++] = (rp_level_triangle){ a, c, d };
}

static rp_vec3 ground_point(float reach, int cells, int column, int row) {
    float x = reach * (2.0f * (float)column / (float)cells - 1);
    float z = reach * (2.0f * (float)row / (float)cells - 1);
    return vec3(x, 0.1f * sinf(x) * cosf(0.7f * z) - 0.1f, z);
}

/* Half the triangles are uneven ground. The rest are panels of 6 by 3 m, one for every ten characters. */
static void build_level(workload *work) {
    enum { CELLS = 158 };
    float reach = reach_for(work->count, 25) + 2;
    work->triangles = bench_allocate(LEVEL_TRIANGLES, sizeof *work->triangles);
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int column = cell % CELLS;
        int row = cell / CELLS;
        add_quad(work, ground_point(reach, CELLS, column, row), ground_point(reach, CELLS, column, row + 1),
                 ground_point(reach, CELLS, column + 1, row + 1), ground_point(reach, CELLS, column + 1, row));
    }
    uint32_t cuts = (uint32_t)sqrtf((float)(LEVEL_TRIANGLES - work->triangle_count) * 5 / (float)work->count);
    while (work->triangle_count < LEVEL_TRIANGLES) {
        rp_vec3 corner = draw_in_square(work, reach);
        rp_vec3 along = vec3_scale(heading_vector(draw(work, -PI, PI)), 6 / (float)cuts);
        rp_vec3 up = vec3(0, 3 / (float)cuts, 0);
        for (uint32_t cell = 0; cell < cuts * cuts && work->triangle_count < LEVEL_TRIANGLES; cell++) {
            uint32_t row = cell / cuts;
            rp_vec3 near = vec3_add_scaled(corner, along, (float)(cell % cuts));
            rp_vec3 far = vec3_add_scaled(corner, along, (float)(cell % cuts + 1));
            add_quad(work, vec3_add_scaled(near, up, (float)row), vec3_add_scaled(far, up, (float)row),
                     vec3_add_scaled(far, up, (float)(row + 1)), vec3_add_scaled(near, up, (float)(row + 1)));
        }
    }
}

/* ---- Queries ---- */

static bool in_sight(const workload *work, uint32_t from, uint32_t to) {
    rp_vec3 between = vec3_sub(work->characters[from].position, work->characters[to].position);
    return from != to && vec3_dot(between, between) <= SIGHT * SIGHT;
}

/* Keeps a rival for as long as it is in sight, and then looks for another, starting anywhere. */
static uint32_t choose_rival(workload *work, uint32_t shooter) {
    uint32_t *rival = &work->characters[shooter].rivals[draw_below(work, RIVALS)];
    if (!in_sight(work, shooter, *rival)) {
        *rival = draw_below(work, work->count);
        for (uint32_t tried = 0; tried < work->count && !in_sight(work, shooter, *rival); tried++) {
            *rival = *rival + 1 < work->count ? *rival + 1 : 0;
        }
    }
    return *rival;
}

static rp_ray shoot(workload *work, uint32_t shooter) {
    uint32_t depth = workload_depth(work);
    uint32_t rewind = draw_below(work, work->tick < depth ? work->tick : depth);
    rp_vec3 eye = vec3_add(work->characters[shooter].position, vec3(0, EYE_HEIGHT, 0));
    rp_vec3 aim = workload_poses(work, rewind)[(size_t)choose_rival(work, shooter) * CAPSULES + 1].start;
    aim = vec3_add(aim, draw_in_square(work, 0.6f));
    aim.y += draw(work, -0.7f, 0.7f);
    return (
        rp_ray){ eye, 100, vec3_normalize(vec3_sub(aim, eye)), 0, { .ignore = shooter + 1, .rewind = (float)rewind } };
}

void workload_advance(workload *work) {
    work->tick++;
    for (uint32_t index = 0; index < work->count; index++) {
        walk(work, index);
    }
    for (uint32_t index = 0; index < work->count; index++) {
        work->rays[index] = shoot(work, index);
    }
    for (uint32_t index = 0; index < work->cast_count; index++) {
        uint32_t swinger = draw_below(work, work->count);
        rp_vec3 chest = vec3_add(work->characters[swinger].position, vec3(0, 1.2f, 0));
        work->rays[work->count + index] =
            (rp_ray){ chest, 2, heading_vector(draw(work, -PI, PI)), 0.3f, { .ignore = swinger + 1 } };
    }
    for (uint32_t index = 0; index < work->overlap_count; index++) {
        rp_vec3 near = work->characters[draw_below(work, work->count)].position;
        work->spheres[index] = (rp_sphere){ vec3_add(vec3_add(near, vec3(0, 0.5f, 0)), draw_in_square(work, 2)), 5 };
    }
}

workload *workload_create(hit_scene scene, hit_mode mode, uint32_t count) {
    workload *work = bench_allocate(1, sizeof *work);
    *work = (workload){ scene, mode, count, count / 4, count / 32, .seed = count };
    work->characters = bench_allocate(count, sizeof *work->characters);
    work->gait = bench_allocate(GAIT_FRAMES * CAPSULES, sizeof *work->gait);
    work->poses = bench_allocate((size_t)workload_depth(work) * count * CAPSULES, sizeof *work->poses);
    work->rays = bench_allocate(count + work->cast_count, sizeof *work->rays);
    work->hits = bench_allocate(count + work->cast_count, sizeof *work->hits);
    work->spheres = bench_allocate(work->overlap_count, sizeof *work->spheres);
    work->overlap_counts = bench_allocate(work->overlap_count, sizeof *work->overlap_counts);
    for (size_t frame = 0; frame < GAIT_FRAMES; frame++) {
        pose_runner(work->gait + frame * CAPSULES, 2 * PI * (float)frame / GAIT_FRAMES);
    }
    for (uint32_t index = 0; index < count; index++) {
        settle(work, index);
        for (int rival = 0; rival < RIVALS; rival++) {
            work->characters[index].rivals[rival] = index;
        }
    }
    if (scene == WALLS) {
        build_level(work);
    }
    workload_advance(work);
    return work;
}

void workload_destroy(workload *work) {
    void *blocks[] = { work->characters, work->gait,           work->poses,     work->rays, work->hits,
                       work->spheres,    work->overlap_counts, work->triangles, work };
    for (size_t index = 0; index < COUNT_OF(blocks); index++) {
        free(blocks[index]);
    }
}
