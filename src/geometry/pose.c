/* Taking poses in. Each call checks everything and reserves its memory before it changes anything. */
#include "base/hash.h"
#include "geometry/history.h"
#include "geometry/validate.h"

static inline rp_status reserve_body(rp_hitscene *scene, uint32_t id, uint32_t size) {
    if (!body_id_is_valid(id)) {
        return RP_ERROR_ARGUMENT;
    }
    if (id >= scene->bodies.count && !rpi_scene_reach(scene, id)) {
        return RP_ERROR_MEMORY;
    }
    scene_body *body = &scene->bodies.at[id];
    return (body->ring && size <= body->frame_size) || rpi_body_grow(scene, body, size) ? RP_OK : RP_ERROR_MEMORY;
}

/* Gives a body a pose for this tick, and leaves the rows of its newest frame to be filled. */
static inline pose_target begin_pose(rp_hitscene *scene, uint32_t id, uint32_t count) {
    scene_body *body = &scene->bodies.at[id];
    const uint64_t tick = scene->tick;
    uint32_t head = body->head;
    bool cut = body->cut_next;
    if (body->tick == tick && body->kept > 0) {
        cut |= ring_pose(body, head)->cut;
    } else {
        head = head + 1 < scene->ring_size ? head + 1 : 0;
        body->head = (uint16_t)head;
        body->kept = (uint16_t)(body->kept + (body->kept < scene->ring_size));
    }
    body->cut_next = false;
    body->tick = tick;
    kept_pose *pose = ring_pose(body, head);
    pose->tick = tick;
    pose->cut = cut;
    float *rows = ring_rows(body, head);
    pose->frame = (frame){ rows, count, 0 };
    scene->newest.at[id] = (frame){ rows, count, 0 };
    return (pose_target){ rows, &pose->box };
}

/* Tells the indices about the bounds of `count` new poses. */
static inline void end_poses(rp_hitscene *scene, const uint32_t *ids, const pose_target *targets, uint32_t count) {
    bounds *present = scene->indices[INDEX_PRESENT].boxes.at;
    for (uint32_t index = 0; index < count; index++) {
        present[ids[index]] = *targets[index].box;
    }
    scene_body *bodies = scene->bodies.at;
    bounds *past = scene->indices[INDEX_PAST].boxes.at;
    for (uint32_t index = 0; past && index < count; index++) {
        uint32_t id = ids[index];
        past[id] = bounds_join(&past[id], targets[index].box);
        bodies[id].loose = (uint8_t)(bodies[id].loose + (bodies[id].loose < UINT8_MAX));
    }
    mark_stale(scene, ids, count);
    keep_present(scene);
}

/* A hitbox of a root pose, in world space. */
static rp_hitbox place_hitbox(const rp_root_pose *root, rp_vec3 facing, uint32_t index) {
    const rp_hitbox *from = &root->from[index];
    rp_hitbox placed =
        root->to ? rpi_hitbox_blend(from, &root->to[index], root->blend) : rpi_hitbox_blend(from, from, 0);
    placed.position = vec3_add(vec3_face(placed.position, facing), root->position);
    if (placed.shape == RP_SHAPE_BOX) {
        placed.rotation = quat_multiply(quat_from_facing(facing), placed.rotation);
    }
    return placed;
}

/* Whether the kernels, which take every hitbox for a capsule, are right about this one. */
static bool is_capsule(const rp_root_pose *root, uint32_t index) {
    const rp_hitbox *from = &root->from[index];
    if (from->shape != RP_SHAPE_SPHERE) {
        return from->shape == RP_SHAPE_CAPSULE;
    }
    return vec3_equal(from->extent, vec3(0, 0, 0)) && (!root->to || vec3_equal(root->to[index].extent, from->extent));
}

static void store_box(frame *stored, uint32_t index, const rp_hitbox *box) {
    rp_hitbox *boxes = (rp_hitbox *)(stored->rows + frame_rows_size(stored->count));
    for (uint32_t other = 0; stored->box_pattern == 0 && other < stored->count; other++) {
        boxes[other].shape = RP_SHAPE_CAPSULE;
    }
    boxes[index] = *box;
    stored->box_pattern = (uint16_t)hash_mix(stored->box_pattern, index) | 1U;
}

static void store_other_shape(frame *stored, uint32_t index, rp_hitbox placed) {
    if (placed.shape == RP_SHAPE_BOX) {
        store_box(stored, index, &placed);
        placed.radius = vec3_length(placed.extent) * 1.00001f;
    }
    const float sphere[ROW_COUNT] = { placed.position.x, placed.position.y, placed.position.z, placed.radius };
    for (uint32_t row = 0; row < ROW_COUNT; row++) {
        stored->rows[frame_column(index) + row * frame_row_length(index)] = sphere[row];
    }
}

/* Returns whether it changed the frame. */
static bool store_other_shapes(frame *stored, const rp_root_pose *root, rp_vec3 facing) {
    bool changed = false;
    for (uint32_t index = 0; index < root->count; index++) {
        if (!is_capsule(root, index)) {
            store_other_shape(stored, index, place_hitbox(root, facing, index));
            changed = true;
        }
    }
    return changed;
}

static rp_status reserve_sound_root(rp_hitscene *scene, const rp_root_pose *root, bool has_boxes) {
    if (!(root->blend >= 0 && root->blend <= 1) || !vec3_in_range(root->position) || !vec3_in_range(root->facing)) {
        return RP_ERROR_ARGUMENT;
    }
    return reserve_body(scene, root->body, frame_size(root->count, has_boxes));
}

static rp_status reserve_root(rp_hitscene *scene, const rp_root_pose *root) {
    bool has_boxes;
    rp_status status = rpi_check_frames(scene->kernels, root->from, root->to, root->count, &has_boxes);
    return status == RP_OK ? reserve_sound_root(scene, root, has_boxes) : status;
}

static void store_root(rp_hitscene *scene, const rp_root_pose *root) {
    rp_vec3 facing = vec3_normalize(vec3(root->facing.x, 0, root->facing.z));
    facing.z = facing.x == 0 && facing.z == 0 ? 1 : facing.z;
    pose_target target = begin_pose(scene, root->body, root->count);
    frame *newest = &scene->newest.at[root->body];
    scene->kernels->store_root(newest, root, facing, target.box);
    if (root->count > 0 && !only_capsules(root->from, root->count) && store_other_shapes(newest, root, facing)) {
        const scene_body *body = &scene->bodies.at[root->body];
        ring_pose(body, body->head)->frame = *newest;
        scene->kernels->frame_bounds(newest, target.box);
    }
    end_poses(scene, &root->body, &target, 1);
}

rp_status rp_hitscene_pose_roots(rp_hitscene *scene, const rp_root_pose *poses, uint32_t count) {
    rp_status status = scene && (poses || count == 0) ? RP_OK : RP_ERROR_ARGUMENT;
    for (uint32_t index = 0; status == RP_OK && index < count; index++) {
        status = reserve_root(scene, &poses[index]);
    }
    for (uint32_t index = 0; status == RP_OK && index < count; index++) {
        store_root(scene, &poses[index]);
    }
    return status;
}

rp_status rpi_scene_pose_sound_root(rp_hitscene *scene, const rp_root_pose *root) {
    bool has_boxes = false;
    for (uint32_t index = only_capsules(root->from, root->count) ? root->count : 0; index < root->count; index++) {
        has_boxes |= root->from[index].shape == RP_SHAPE_BOX;
    }
    rp_status status = reserve_sound_root(scene, root, has_boxes);
    if (status == RP_OK) {
        store_root(scene, root);
    }
    return status;
}

/* World space is the root space of a body at the origin that faces +Z. */
static rp_root_pose as_root(const rp_pose *pose) {
    return (rp_root_pose){ .from = pose->hitboxes, .count = pose->count, .body = pose->body };
}

rp_status rp_hitscene_pose(rp_hitscene *scene, const rp_pose *poses, uint32_t count) {
    rp_status status = scene && (poses || count == 0) ? RP_OK : RP_ERROR_ARGUMENT;
    for (uint32_t index = 0; status == RP_OK && index < count; index++) {
        rp_root_pose root = as_root(&poses[index]);
        status = reserve_root(scene, &root);
    }
    for (uint32_t index = 0; status == RP_OK && index < count; index++) {
        rp_root_pose root = as_root(&poses[index]);
        store_root(scene, &root);
    }
    return status;
}

enum { POSE_BLOCK = 64, CACHED_CAPSULES = 1 << 16 };

static void store_capsules(rp_hitscene *scene, const uint32_t *ids, uint32_t count, const rp_capsule *capsules,
                           uint32_t each, bool cold) {
    pose_target targets[POSE_BLOCK];
    for (uint32_t index = 0; index < count; index++) {
        targets[index] = begin_pose(scene, ids[index], each);
    }
    scene->kernels->store_capsules(targets, count, capsules, each, cold);
    end_poses(scene, ids, targets, count);
}

rp_status rp_hitscene_pose_capsules(rp_hitscene *scene, const uint32_t *bodies, uint32_t count,
                                    const rp_capsule *capsules, uint32_t capsules_each) {
    if (capsules_each > RP_MAX_HITBOXES) {
        return RP_ERROR_LIMIT;
    }
    size_t total = (size_t)count * capsules_each;
    if (!scene || (count > 0 && !bodies) || (total > 0 && !capsules) ||
        !rpi_capsules_are_valid(scene->kernels, capsules, total)) {
        return RP_ERROR_ARGUMENT;
    }
    capsules = total > 0 ? capsules : &(const rp_capsule){}; /* never read, but stepped through */
    rp_status status = RP_OK;
    uint32_t size = frame_size(capsules_each, false);
    for (uint32_t index = 0; status == RP_OK && index < count; index++) {
        status = reserve_body(scene, bodies[index], size);
    }
    const bool cold = scene->ring_size > 1 || total > CACHED_CAPSULES;
    for (uint32_t first = 0; status == RP_OK && first < count; first += POSE_BLOCK) {
        store_capsules(scene, bodies + first, block_size(first, count, POSE_BLOCK),
                       capsules + (size_t)first * capsules_each, capsules_each, cold);
    }
    return status;
}
