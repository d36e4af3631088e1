/* For the hit scene and then the trail: how many ticks it keeps, and for each of those the bodies that were posed in
 * it, up to a head with no body. */
#include "replay/past_poses.h"

#include "geometry/history.h"
#include "motion/motion.h"

typedef struct pose_head {
    uint32_t body, count, is_cut;
} pose_head;

/* ---- Packing ---- */

/* The oldest tick has every body's pose, however long it had held it. */
static bool pack_body(rp_world *world, const rp_hitscene *scene, uint32_t id, uint64_t tick, byte_array *out) {
    const rp_allocator *allocator = &world->desc.allocator;
    const scene_body *body = &scene->bodies.at[id];
    uint32_t age = age_at(scene, body, tick);
    uint32_t place = age < body->kept ? ring_place(scene, body, age) : 0;
    if (age == body->kept || (ring_pose(body, place)->tick < tick && tick > scene->earliest)) {
        return true;
    }
    subject held = { .frame = ring_frame(body, place) };
    pose_head head = { id, held.frame.count, ring_pose(body, place)->cut };
    if (!array_reserve(allocator, &world->hitboxes, head.count)) {
        return false;
    }
    for (uint32_t index = 0; index < head.count; index++) {
        world->hitboxes.at[index] = subject_hitbox(&held, index);
    }
    return rpi_words_pack(allocator, out, &head, sizeof head) &&
           rpi_words_pack(allocator, out, world->hitboxes.at, head.count * sizeof(rp_hitbox));
}

static bool pack_scene(rp_world *world, const rp_hitscene *scene, byte_array *out) {
    const rp_allocator *allocator = &world->desc.allocator;
    uint32_t ticks = scene->earliest < scene->tick ? (uint32_t)(scene->tick - scene->earliest) : 0;
    bool has_room = rpi_words_pack(allocator, out, &ticks, sizeof ticks);
    for (uint64_t tick = scene->earliest; tick < scene->tick; tick++) {
        for (uint32_t id = 1; id < scene->bodies.count && id < world->state.actors.count; id++) {
            has_room = has_room && pack_body(world, scene, id, tick, out);
        }
        has_room = has_room && rpi_words_pack(allocator, out, &(pose_head){}, sizeof(pose_head));
    }
    return has_room;
}

bool rpi_past_poses_pack(rp_world *world, byte_array *out) {
    return pack_scene(world, world->scene, out) && pack_scene(world, world->poses.trail, out);
}

/* ---- Unpacking ---- */

/* Posing makes a box's rotation a unit again, which can change its last bits. */
static void keep_rotations(rp_hitscene *scene, const rp_pose *pose) {
    for (uint32_t index = 0; index < pose->count; index++) {
        const rp_hitbox *given = &pose->hitboxes[index];
        if (given->shape == RP_SHAPE_BOX && float_abs(quat_dot(given->rotation, given->rotation) - 1) < 1e-5f) {
            rp_hitbox *boxes = (rp_hitbox *)frame_boxes(scene->newest.at[pose->body].rows, pose->count);
            boxes[index].rotation = given->rotation;
        }
    }
}

static rp_status unpack_tick(rp_world *world, rp_hitscene *scene, cbor_string *packed, byte_array *room) {
    for (pose_head head; rpi_words_unpack(packed, &head, sizeof head) && head.body < world->state.actors.count;) {
        if (!head.body) {
            return RP_OK;
        }
        rp_status status = rpi_structs_unpack(&world->desc.allocator, packed, head.count, sizeof(rp_hitbox), room);
        rp_pose pose = { (const void *)room->at, head.count, head.body };
        status = status == RP_OK ? rp_hitscene_pose(scene, &pose, 1) : status;
        status = status == RP_OK && head.is_cut ? rp_hitscene_cut(scene, head.body) : status;
        if (status != RP_OK) {
            return status;
        }
        keep_rotations(scene, &pose);
    }
    return RP_ERROR_FORMAT;
}

static rp_status unpack_scene(rp_world *world, rp_hitscene *scene, cbor_string *packed, byte_array *room) {
    uint64_t present = world->poses.tick;
    uint32_t ticks = 0;
    if (!rpi_words_unpack(packed, &ticks, sizeof ticks) || ticks > present) {
        return RP_ERROR_FORMAT;
    }
    rp_status status = rp_hitscene_reset(scene, present - ticks);
    for (; ticks > 0 && status == RP_OK; ticks--) {
        status = unpack_tick(world, scene, packed, room);
        rpi_scene_advance(scene, present - ticks + 1);
    }
    return status;
}

rp_status rpi_past_poses_unpack(rp_world *world, cbor_string packed, byte_array *room) {
    rp_status status = unpack_scene(world, world->scene, &packed, room);
    status = status == RP_OK ? unpack_scene(world, world->poses.trail, &packed, room) : status;
    (status == RP_OK ? rpi_poses_restored : rpi_forget_past_poses)(world);
    return status;
}
