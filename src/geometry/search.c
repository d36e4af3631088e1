#include "geometry/search.h"

#include "geometry/history.h"

bool rpi_begin_search(search *state, rp_hitscene *scene, const rp_ray *rays, uint32_t count) {
    state->scene = scene;
    state->failed = false;
    state->past = any_rewinds(scene, rays, count);
    state->index = index_for(scene, state->past);
    return state->index != nullptr;
}

tree_walk rpi_begin_block(search *state, const rp_ray *rays, uint32_t count,
                          void (*visit)(void *, meeting *, uint32_t)) {
    state->rays = rays;
    state->scene->kernels->prepare(&state->probes, rays, count);
    uint32_t classes = 0;
    for (uint32_t ray = 0; ray < count; ray++) {
        state->ignored[ray] = rays[ray].filter.ignore;
        classes |= rays[ray].filter.skip_group | rays[ray].filter.layers;
    }
    state->by_class = classes != 0;
    uint32_t blends = 0;
    for (uint32_t ray = 0; state->past && ray < count; ray++) {
        const instant when = scene_instant(state->scene, rays[ray].filter.rewind);
        state->instants[ray] = when;
        blends |= float_bits(when.blend);
    }
    state->blends = blends != 0;
    return (tree_walk){ &state->index->tree, state->scene->kernels, &state->probes, visit, state };
}

static inline uint32_t accept_by(const search *state, meeting *meetings, uint32_t count, bool by_class) {
    const uint32_t *ids = state->index->tree.items.at;
    const scene_body *bodies = state->scene->bodies.at;
    const frame *newest = state->scene->newest.at;
    const rp_ray *rays = state->rays;
    size_t found = 0;
    for (size_t index = 0; index < count; index++) {
        uint32_t id = ids[meeting_index(meetings[index])];
        uint32_t ray = meeting_ray(meetings[index]);
        bool accepted = by_class ? filter_accepts(&rays[ray].filter, id, &bodies[id]) : id != state->ignored[ray];
        meetings[found] = meeting_of(ray, id);
        __builtin_prefetch(&newest[id]);
        found += accepted;
    }
    return (uint32_t)found;
}

uint32_t rpi_accept_bodies(const search *state, meeting *meetings, uint32_t count) {
    return state->by_class ? accept_by(state, meetings, count, true) : accept_by(state, meetings, count, false);
}

/* Gives the pose that each body held at its ray's tick. Old poses are seldom in the cache, so the first loop guesses
 * where each is and asks for it, and the second checks the guesses. */
static void find_poses(const search *state, const meeting *meetings, uint32_t count, const kept_pose **poses,
                       bounds *boxes) {
    const rp_hitscene *scene = state->scene;
    for (size_t index = 0; index < count; index++) {
        uint64_t tick = state->instants[meeting_ray(meetings[index])].tick;
        const scene_body *body = &scene->bodies.at[meeting_index(meetings[index])];
        poses[index] = likely_pose(scene, body, tick);
        __builtin_prefetch(poses[index]);
        if (state->blends) {
            __builtin_prefetch(next_in_ring(scene, body, poses[index]));
        }
    }
    for (size_t index = 0; index < count; index++) {
        uint32_t id = meeting_index(meetings[index]);
        uint64_t tick = state->instants[meeting_ray(meetings[index])].tick;
        if (poses[index]->tick == tick && !is_unborn(scene, id, tick)) {
            boxes[index] = poses[index]->box;
        } else {
            poses[index] = pose_at(scene, id, tick);
            boxes[index] = poses[index] ? poses[index]->box : bounds_empty();
        }
    }
}

/* Gives the pose that each of those blends towards, and widens its box to match. */
static void find_later_poses(const search *state, const meeting *meetings, uint32_t count,
                             const kept_pose *const *poses, const kept_pose **laters, bounds *boxes) {
    const rp_hitscene *scene = state->scene;
    for (size_t index = 0; index < count; index++) {
        const scene_body *body = &scene->bodies.at[meeting_index(meetings[index])];
        const instant when = state->instants[meeting_ray(meetings[index])];
        laters[index] = poses[index] ? later_pose(scene, body, poses[index], when) : nullptr;
        if (laters[index]) {
            boxes[index] = bounds_join(&boxes[index], &laters[index]->box);
        }
    }
}

/* Keeps the bodies that were in the way at their rays' instants. */
static uint32_t see_past(const search *state, const meeting *meetings, uint32_t count, subject *subjects) {
    const kept_pose *poses[SUBJECT_BLOCK];
    const kept_pose *between[SUBJECT_BLOCK];
    const kept_pose **laters = state->blends ? between : poses;
    bounds boxes[SUBJECT_BLOCK];
    find_poses(state, meetings, count, poses, boxes);
    if (state->blends) {
        find_later_poses(state, meetings, count, poses, laters, boxes);
    }
    uint32_t kept[SUBJECT_BLOCK + TREE_WIDTH];
    count = state->scene->kernels->list_met(&state->probes, meetings, boxes, count, kept);
    for (size_t index = 0; index < count; index++) {
        const meeting met = meetings[kept[index]];
        subjects[index] =
            subject_between(poses[kept[index]], laters[kept[index]], state->instants[meeting_ray(met)], met);
    }
    return count;
}

uint32_t rpi_see_bodies(const search *state, const meeting *meetings, uint32_t count, subject *subjects) {
    if (state->past) {
        return see_past(state, meetings, count, subjects);
    }
    const frame *newest = state->scene->newest.at;
    for (size_t index = 0; index < count; index++) {
        subjects[index] = (subject){ newest[meeting_index(meetings[index])], .met = meetings[index] };
    }
    return count;
}
