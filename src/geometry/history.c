#include "geometry/history.h"

/* A block with a part of `size` bytes for each place in a ring, which starts a cache line and lasts as long as the
 * scene. */
static void *add_block(rp_hitscene *scene, size_t size) {
    frame_slabs *slabs = &scene->slabs;
    if (!array_reserve(&scene->allocator, &slabs->blocks, slabs->blocks.count + 1)) {
        return nullptr;
    }
    void *block =
        rpi_allocate(&scene->allocator, scene->ring_size,
                     size + 4 * CACHE_LINE); /* to align, and for registers that are read from the last head */
    if (!block) {
        return nullptr;
    }
    slabs->blocks.at[slabs->blocks.count++] = block;
    return align_to_cache_line(block);
}

static kept_pose *take_ring(rp_hitscene *scene) {
    frame_slabs *slabs = &scene->slabs;
    if (slabs->rings_left == 0) {
        slabs->unused_ring = add_block(scene, RING_STRIDE * sizeof(kept_pose));
        if (!slabs->unused_ring) {
            return nullptr;
        }
        slabs->rings_left = RING_STRIDE;
    }
    slabs->rings_left--;
    return slabs->unused_ring++;
}

/* Each slab is twice the last, up to a size at which the end of one costs little. */
static bool add_slab(rp_hitscene *scene, uint32_t frame_size) {
    enum { LARGE_PLANE = 16384, LINE = CACHE_LINE / sizeof(float) };
    frame_slabs *slabs = &scene->slabs;
    uint32_t stride = slabs->stride * 2 < LARGE_PLANE ? slabs->stride * 2 : LARGE_PLANE;
    stride = stride > frame_size ? stride : frame_size + LINE;
    float *block = add_block(scene, stride * sizeof(float));
    if (!block) {
        return false;
    }
    slabs->unused = block;
    slabs->left = stride;
    slabs->stride = stride;
    return true;
}

bool rpi_body_grow(rp_hitscene *scene, scene_body *body, uint32_t size) {
    /* The old frames are left behind in their slab; at least doubling keeps them the smaller part. */
    frame_slabs *slabs = &scene->slabs;
    size = size > body->frame_size * 2 ? size : body->frame_size * 2;
    if ((!slabs->unused || size > slabs->left) && !add_slab(scene, size)) {
        return false;
    }
    body->ring = body->ring ? body->ring : take_ring(scene);
    if (!body->ring) {
        return false;
    }
    for (uint32_t age = 0; age < body->kept; age++) {
        uint32_t place = ring_place(scene, body, age);
        frame *moved = &ring_pose(body, place)->frame;
        moved->rows =
            memcpy(slabs->unused + (size_t)place * slabs->stride, moved->rows, body->frame_size * sizeof(float));
    }
    body->frames = slabs->unused;
    body->frame_size = size;
    body->frame_stride = slabs->stride;
    scene->newest.at[body - scene->bodies.at].rows = ring_rows(body, body->head);
    slabs->unused += size;
    slabs->left -= size;
    return true;
}

void rpi_body_truncate(rp_hitscene *scene, uint32_t id, uint32_t kept) {
    scene_body *body = &scene->bodies.at[id];
    body->cut_next = false;
    if (kept == body->kept) {
        return;
    }
    body->head = (uint16_t)(kept > 0 ? ring_place(scene, body, body->kept - kept) : 0);
    body->kept = (uint16_t)kept;
    scene->newest.at[id] = kept > 0 ? ring_frame(body, body->head) : (frame){};
    body->tick = kept > 0 ? ring_pose(body, body->head)->tick : 0;
    body->loose = UINT8_MAX;
    scene->indices[INDEX_PRESENT].boxes.at[id] = kept > 0 ? ring_pose(body, body->head)->box : bounds_empty();
    mark_stale(scene, &id, 1);
}

bounds rpi_body_past_bounds(const rp_hitscene *scene, const scene_body *body) {
    const size_t stride = RING_STRIDE * sizeof(kept_pose);
    uint32_t oldest = age_at(scene, body, scene->earliest);
    uint32_t count = oldest < body->kept ? oldest + 1 : body->kept;
    bounds all = bounds_empty();
    if (count == 0) {
        return all;
    }
    /* Part of a ring may lie at both its ends. */
    uint32_t first = count < scene->ring_size ? ring_place(scene, body, count - 1) : 0;
    uint32_t before_end = block_size(first, scene->ring_size, count);
    scene->kernels->join(&all, &ring_pose(body, first)->box, stride, before_end);
    if (before_end < count) {
        bounds wrapped;
        scene->kernels->join(&wrapped, &ring_pose(body, 0)->box, stride, count - before_end);
        all = bounds_join(&all, &wrapped);
    }
    return all;
}

rp_status rp_hitscene_set_tick(rp_hitscene *scene, uint64_t tick) {
    if (!scene) {
        return RP_ERROR_ARGUMENT;
    }
    if (tick < scene->tick) {
        for (uint32_t id = 1; id < scene->bodies.count; id++) {
            const scene_body *body = &scene->bodies.at[id];
            rpi_body_truncate(scene, id, body->kept - age_at(scene, body, tick));
        }
    } else if (tick > scene->earliest && tick - scene->earliest >= scene->ring_size) {
        scene->earliest = tick - (scene->ring_size - 1);
    }
    scene->tick = tick;
    return RP_OK;
}

rp_status rp_hitscene_cut(rp_hitscene *scene, uint32_t id) {
    if (!scene || !body_id_is_valid(id)) {
        return RP_ERROR_ARGUMENT;
    }
    scene_body *body = id < scene->bodies.count ? &scene->bodies.at[id] : nullptr;
    if (body && body->kept > 0 && body->tick == scene->tick) {
        ring_pose(body, body->head)->cut = true;
    } else if (body) {
        body->cut_next = true;
    }
    return RP_OK;
}

uint32_t rp_hitscene_hitboxes(rp_hitscene *scene, uint32_t id, float rewind, rp_hitbox *hitboxes, uint32_t capacity) {
    if (!scene || id >= scene->bodies.count || !float_is_finite(rewind)) {
        return 0;
    }
    const instant when = scene_instant(scene, rewind);
    const kept_pose *pose = pose_at(scene, id, when.tick);
    if (!pose) {
        return 0;
    }
    const subject seen = subject_between(pose, later_pose(scene, &scene->bodies.at[id], pose, when), when, 0);
    for (uint32_t index = 0; hitboxes && index < seen.frame.count && index < capacity; index++) {
        hitboxes[index] = subject_hitbox(&seen, index);
    }
    return seen.frame.count;
}
