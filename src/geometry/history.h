/* Reading and writing a body's ring of poses. */
#ifndef RP_GEOMETRY_HISTORY_H
#define RP_GEOMETRY_HISTORY_H

#include "geometry/scene.h"

/* The place of the pose `age` poses before the newest. Whether it wraps is too random for a branch. */
static inline uint32_t ring_place(const rp_hitscene *scene, const scene_body *body, uint32_t age) {
    return body->head - age + (scene->ring_size & (0U - (age > body->head)));
}

static inline kept_pose *ring_pose(const scene_body *body, uint32_t place) {
    return &body->ring[(size_t)place * RING_STRIDE];
}

static inline float *ring_rows(const scene_body *body, uint32_t place) {
    return body->frames + (size_t)place * body->frame_stride;
}

static inline frame ring_frame(const scene_body *body, uint32_t place) {
    const kept_pose *pose = ring_pose(body, place);
    return (frame){ ring_rows(body, place), pose->count, pose->box_pattern };
}

static inline instant scene_instant(const rp_hitscene *scene, float rewind) {
    uint32_t kept = scene->earliest < scene->tick ? (uint32_t)(scene->tick - scene->earliest) : 0;
    rewind = float_clamp(rewind, 0, (float)kept);
    uint32_t ticks = (uint32_t)rewind;
    ticks += (float)ticks < rewind;
    return (instant){ scene->tick - ticks, (float)ticks - rewind };
}

/* The place that a body which always moves had at a tick. For any other it is only some place in the ring. */
static inline uint32_t likely_place(const rp_hitscene *scene, const scene_body *body, uint64_t tick) {
    uint64_t elapsed = body->tick - tick;
    return ring_place(scene, body, elapsed < body->kept ? (uint32_t)elapsed : 0);
}

/* The age of the pose that a body held at a tick, or `kept` if it had none. It has at most one pose a tick, so the
 * first guess is right for a body that always moves, and too old for the others. */
static inline uint32_t age_at(const rp_hitscene *scene, const scene_body *body, uint64_t tick) {
    uint64_t elapsed = body->tick > tick ? body->tick - tick : 0;
    uint32_t age = elapsed < body->kept ? (uint32_t)elapsed : body->kept;
    if (age < body->kept && ring_pose(body, ring_place(scene, body, age))->tick == tick) {
        return age;
    }
    while (age > 0 && ring_pose(body, ring_place(scene, body, age - 1))->tick <= tick) {
        age--;
    }
    return age;
}

static inline bool is_unborn(const rp_hitscene *scene, uint32_t id, uint64_t tick) {
    return id < scene->births.count && tick < scene->tick && tick < scene->births.at[id];
}

/* Fills in the frame, later rows and blend of `seen`, and gives their bounds, which are empty if the body was absent.
 */
static inline void body_at(const rp_hitscene *scene, uint32_t id, instant when, subject *seen, bounds *box) {
    const scene_body *body = &scene->bodies.at[id];
    uint32_t age = age_at(scene, body, when.tick);
    seen->later_rows = NULL;
    if (age == body->kept || is_unborn(scene, id, when.tick)) {
        seen->frame = (frame){ 0 };
        *box = bounds_empty();
        return;
    }
    uint32_t place = ring_place(scene, body, age);
    const kept_pose *pose = ring_pose(body, place);
    seen->frame = ring_frame(body, place);
    *box = pose->box;
    if (float_bits(when.blend) == 0 || age == 0) {
        return;
    }
    uint32_t next_place = ring_place(scene, body, age - 1);
    const kept_pose *next = ring_pose(body, next_place);
    if (next->tick != when.tick + 1 || next->cut || next->count != pose->count ||
        next->box_pattern != pose->box_pattern) {
        return;
    }
    seen->later_rows = ring_rows(body, next_place);
    seen->blend = when.blend;
    *box = bounds_join(&pose->box, &next->box);
}

/* Gives a body's frames room for `size` floats each, keeping what they hold. */
bool rpi_body_grow(rp_hitscene *scene, scene_body *body, uint32_t size);

/* Drops a body's newest poses until `kept` are left. */
void rpi_body_truncate(rp_hitscene *scene, uint32_t id, uint32_t kept);

/* Around every pose of a body that can still be queried. */
bounds rpi_body_past_bounds(const rp_hitscene *scene, const scene_body *body);

#endif
