#include "geometry/history.h"

bool rpi_body_grow(rp_hitscene *scene, scene_body *body, uint32_t size) {
    size_t place_size = sizeof(kept_pose) + size * sizeof(float);
    size_t padding = (CACHE_LINE + scene->ring_size - 1) / scene->ring_size; /* for aligning the frames */
    kept_pose *ring = rpi_allocate(&scene->allocator, scene->ring_size, place_size + padding);
    if (!ring) {
        return false;
    }
    float *frames = align_to_cache_line(ring + scene->ring_size);
    for (uint32_t age = 0; age < body->kept; age++) {
        size_t place = ring_place(scene, body, age);
        ring[place] = body->ring[place];
        memcpy(frames + place * size, body->frames + place * body->frame_size, body->frame_size * sizeof(float));
    }
    rpi_free(&scene->allocator, body->ring);
    body->ring = ring;
    body->frames = frames;
    body->frame_size = size;
    body->newest.rows = frames + (size_t)body->head * size;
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
    body->newest = kept > 0 ? ring_frame(body, body->head) : (frame){ 0 };
    body->tick = kept > 0 ? body->ring[body->head].tick : 0;
    body->loose = UINT8_MAX;
    scene->indices[INDEX_PRESENT].boxes.at[id] = kept > 0 ? body->ring[body->head].box : bounds_empty();
    scene_mark_stale(scene, id);
}

bounds rpi_body_past_bounds(const rp_hitscene *scene, const scene_body *body) {
    bounds all = bounds_empty();
    for (uint32_t age = 0; age < body->kept; age++) {
        const kept_pose *pose = &body->ring[ring_place(scene, body, age)];
        all = bounds_join(&all, &pose->box);
        if (pose->tick <= scene->earliest) {
            break;
        }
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
    scene_body *body = id < scene->bodies.count ? &scene->bodies.at[id] : NULL;
    if (body && body->kept > 0 && body->tick == scene->tick) {
        body->ring[body->head].cut = true;
    } else if (body) {
        body->cut_next = true;
    }
    return RP_OK;
}

uint32_t rp_hitscene_hitboxes(rp_hitscene *scene, uint32_t id, float rewind, rp_hitbox *hitboxes, uint32_t capacity) {
    if (!scene || id >= scene->bodies.count || !float_is_finite(rewind)) {
        return 0;
    }
    subject seen = { 0 };
    body_at(scene, &scene->bodies.at[id], scene_instant(scene, rewind), &seen);
    for (uint32_t index = 0; hitboxes && index < seen.frame.count && index < capacity; index++) {
        hitboxes[index] = subject_hitbox(&seen, index);
    }
    return seen.frame.count;
}
