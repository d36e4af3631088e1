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
    return ring_pose(body, place)->frame;
}

static inline instant scene_instant(const rp_hitscene *scene, float rewind) {
    int32_t kept = scene->earliest < scene->tick ? (int32_t)(scene->tick - scene->earliest) : 0;
    rewind = float_clamp(rewind, 0, (float)kept);
    int32_t ticks = (int32_t)rewind;
    ticks += (float)ticks < rewind;
    return (instant){ scene->tick - (uint32_t)ticks, (float)ticks - rewind };
}

/* The pose that a body which always moves had at a tick. For any other it is only some place in the ring. */
static inline const kept_pose *likely_pose(const rp_hitscene *scene, const scene_body *body, uint64_t tick) {
    uint64_t elapsed = body->tick - tick;
    return ring_pose(body, ring_place(scene, body, elapsed < body->kept ? (uint32_t)elapsed : 0));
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

/* The pose that a body held at a tick, or nullptr if it was absent. */
static inline const kept_pose *pose_at(const rp_hitscene *scene, uint32_t id, uint64_t tick) {
    const scene_body *body = &scene->bodies.at[id];
    uint32_t age = age_at(scene, body, tick);
    return age == body->kept || is_unborn(scene, id, tick) ? nullptr : ring_pose(body, ring_place(scene, body, age));
}

static inline const kept_pose *next_in_ring(const rp_hitscene *scene, const scene_body *body, const kept_pose *pose) {
    size_t place = (size_t)(pose - body->ring) / RING_STRIDE + 1;
    return ring_pose(body, (uint32_t)(place < scene->ring_size ? place : 0));
}

/* The pose that one blends towards at an instant, or else that pose itself. */
static inline const kept_pose *later_pose(const rp_hitscene *scene, const scene_body *body, const kept_pose *pose,
                                          instant when) {
    const kept_pose *next = next_in_ring(scene, body, pose);
    bool blends = (float_bits(when.blend) != 0) & (pose->tick < body->tick) & (next->tick == when.tick + 1) &
                  !next->cut & (next->frame.count == pose->frame.count) &
                  (next->frame.box_pattern == pose->frame.box_pattern);
    return blends ? next : pose;
}

static inline subject subject_between(const kept_pose *pose, const kept_pose *later, instant when, meeting met) {
    return (subject){ pose->frame, later != pose ? later->frame.rows : nullptr, when.blend, met };
}

/* Gives a body's frames room for `size` floats each, keeping what they hold. */
bool rpi_body_grow(rp_hitscene *scene, scene_body *body, uint32_t size);

/* Drops a body's newest poses until `kept` are left. */
void rpi_body_truncate(rp_hitscene *scene, uint32_t id, uint32_t kept);

/* Around every pose of a body that can still be queried. */
bounds rpi_body_past_bounds(const rp_hitscene *scene, const scene_body *body);

#endif
