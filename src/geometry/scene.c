/* A scene's life, its table of bodies, and the upkeep of its indices. */
#include "base/error.h"
#include "geometry/history.h"

enum { DEFAULT_LAYERS = 1 };

rp_hitscene *rp_hitscene_create(const rp_hitscene_desc *desc, rp_error *error) {
    const rp_hitscene_desc settings = desc ? *desc : (rp_hitscene_desc){};
    if (settings.history > RP_MAX_HISTORY) {
        rpi_fail(error, RP_ERROR_LIMIT, "a history of %u ticks is more than the limit of %d", settings.history,
                 RP_MAX_HISTORY);
        return nullptr;
    }
    const kernels *table = rpi_kernels_for(settings.simd, error);
    if (!table) {
        return nullptr;
    }
    rp_hitscene *scene = rpi_allocate(&settings.allocator, 1, sizeof *scene);
    if (!scene) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory for a hit scene");
        return nullptr;
    }
    scene->allocator = settings.allocator;
    scene->kernels = table;
    scene->ring_size = settings.history + 1;
    scene->earliest = UINT64_MAX;
    return scene;
}

void rp_hitscene_destroy(rp_hitscene *scene) {
    if (!scene) {
        return;
    }
    const rp_allocator allocator = scene->allocator;
    for (int which = 0; which < INDEX_COUNT; which++) {
        scene_index *index = &scene->indices[which];
        rpi_tree_free(&index->tree, &allocator);
        rpi_array_free(&allocator, &index->boxes);
        rpi_array_free(&allocator, &index->slots);
        rpi_array_free(&allocator, &index->lowest);
        rpi_array_free(&allocator, &index->stale);
        rpi_array_free(&allocator, &index->listed);
    }
    for (uint32_t slab = 0; slab < scene->slabs.blocks.count; slab++) {
        rpi_free(&allocator, scene->slabs.blocks.at[slab]);
    }
    rpi_array_free(&allocator, &scene->slabs.blocks);
    rpi_array_free(&allocator, &scene->bodies);
    rpi_array_free(&allocator, &scene->newest);
    rpi_array_free(&allocator, &scene->births);
    rpi_array_free(&allocator, &scene->results);
    rpi_array_free(&allocator, &scene->keys);
    rpi_array_free(&allocator, &scene->spare_keys);
    rpi_free(&allocator, scene);
}

uint32_t rp_hitscene_simd(const rp_hitscene *scene) {
    return scene ? scene->kernels->simd : RP_SIMD_AUTO;
}

rp_status rp_hitscene_set_level(rp_hitscene *scene, const rp_level *level) {
    if (!scene) {
        return RP_ERROR_ARGUMENT;
    }
    scene->level = level;
    return RP_OK;
}

/* ---- Bodies ---- */

bool rpi_scene_reach(rp_hitscene *scene, uint32_t id) {
    const rp_allocator *allocator = &scene->allocator;
    uint32_t count = id + 1;
    if (count <= scene->bodies.count) {
        return true;
    }
    for (uint32_t which = 0; which < scene_index_count(scene); which++) {
        scene_index *index = &scene->indices[which];
        if (!array_reserve(allocator, &index->boxes, count) || !array_reserve(allocator, &index->slots, count) ||
            !array_reserve(allocator, &index->lowest, count / TREE_WIDTH + 1) ||
            !array_reserve(allocator, &index->stale, count) || !array_reserve(allocator, &index->listed, count)) {
            return false;
        }
        for (uint32_t added = scene->bodies.count; added < count; added++) {
            index->boxes.at[added] = bounds_empty();
            index->slots.at[added] = 0;
            index->listed.at[added] = false;
        }
    }
    if (!array_reserve(allocator, &scene->bodies, count) || !array_reserve(allocator, &scene->newest, count)) {
        return false;
    }
    while (scene->bodies.count < count) {
        scene->newest.at[scene->bodies.count] = (frame){};
        scene->bodies.at[scene->bodies.count++] = (scene_body){ .layers = DEFAULT_LAYERS };
    }
    return true;
}

rp_status rp_hitscene_classify(rp_hitscene *scene, uint32_t id, uint32_t group, uint32_t layers) {
    if (!scene || !body_id_is_valid(id)) {
        return RP_ERROR_ARGUMENT;
    }
    if (!rpi_scene_reach(scene, id)) {
        return RP_ERROR_MEMORY;
    }
    scene->bodies.at[id].group = group;
    scene->bodies.at[id].layers = layers;
    return RP_OK;
}

bool rpi_scene_set_birth(rp_hitscene *scene, uint32_t id, uint64_t tick) {
    if (!array_reserve(&scene->allocator, &scene->births, id + 1)) {
        return false;
    }
    while (scene->births.count <= id) {
        scene->births.at[scene->births.count++] = 0;
    }
    scene->births.at[id] = tick;
    return true;
}

rp_status rp_hitscene_remove(rp_hitscene *scene, uint32_t id) {
    if (!scene || !body_id_is_valid(id)) {
        return RP_ERROR_ARGUMENT;
    }
    if (id >= scene->bodies.count) {
        return RP_OK;
    }
    rpi_body_truncate(scene, id, 0);
    return rp_hitscene_classify(scene, id, 0, DEFAULT_LAYERS);
}

rp_status rp_hitscene_reset(rp_hitscene *scene, uint64_t tick) {
    if (!scene) {
        return RP_ERROR_ARGUMENT;
    }
    for (uint32_t id = 1; id < scene->bodies.count; id++) {
        rp_hitscene_remove(scene, id);
    }
    scene->tick = tick;
    scene->earliest = UINT64_MAX;
    return RP_OK;
}

/* ---- Indices ---- */

/* A body's box in the past only grows as it is posed, which is cheap. It is drawn tight every few poses, and at every
 * rebuild for the sake of bodies that have stopped. */
static void tighten(rp_hitscene *scene, uint32_t id) {
    scene_body *body = &scene->bodies.at[id];
    scene->indices[INDEX_PAST].boxes.at[id] = rpi_body_past_bounds(scene, body);
    body->loose = 0;
}

static void tighten_stale(rp_hitscene *scene, const scene_index *past) {
    enum { LOOSE_POSES = 6 };
    for (uint32_t entry = 0; entry < past->stale.count; entry++) {
        if (scene->bodies.at[past->stale.at[entry]].loose >= LOOSE_POSES) {
            tighten(scene, past->stale.at[entry]);
        }
    }
}

/* Slots are noted in order. */
static void note_slot(scene_index *index, uint32_t slot) {
    uint32_t id = index->tree.items.at[slot];
    uint32_t *lowest = &index->lowest.at[slot / TREE_WIDTH];
    *lowest = slot % TREE_WIDTH == 0 || id < *lowest ? id : *lowest;
    index->slots.at[id] = slot + 1;
}

static bool rebuild(rp_hitscene *scene, scene_index *index) {
    for (uint32_t id = 0; index == &scene->indices[INDEX_PAST] && id < scene->bodies.count; id++) {
        tighten(scene, id);
    }
    if (!rpi_tree_build(&index->tree, &scene->allocator, scene->kernels, index->boxes.at, scene->bodies.count)) {
        return false;
    }
    for (uint32_t id = 0; id < scene->bodies.count; id++) {
        index->slots.at[id] = 0;
    }
    for (uint32_t slot = 0; slot < index->tree.items.count; slot++) {
        note_slot(index, slot);
    }
    index->work = 0;
    return true;
}

/* Gives slots to the stale bodies that are new. False if the tree has no room for them. */
static bool admit(scene_index *index) {
    tree *fitted = &index->tree;
    const uint32_t *slots = index->slots.at;
    for (const uint32_t *id = index->stale.at, *end = id + index->stale.count; id < end; id++) {
        if (slots[*id] == 0 && !bounds_is_empty(&index->boxes.at[*id])) {
            if (fitted->items.count == fitted->room) {
                return false;
            }
            fitted->items.at[fitted->items.count] = *id;
            note_slot(index, fitted->items.count++);
        }
    }
    return true;
}

/* Moves the stale bodies' boxes within the tree as it stands. False if it has no room for the new ones. */
static bool refit(const rp_hitscene *scene, scene_index *index) {
    if (!admit(index)) {
        return false;
    }
    if (index->stale.count * TREE_WIDTH * 2 >= index->tree.items.count) {
        rpi_tree_refit_all(&index->tree, scene->kernels, index->boxes.at);
        return true;
    }
    for (uint32_t entry = 0; entry < index->stale.count; entry++) {
        uint32_t slot = index->slots.at[index->stale.at[entry]];
        if (slot != 0) {
            rpi_tree_refit_slot(&index->tree, scene->kernels, index->boxes.at, slot - 1);
        }
    }
    return true;
}

scene_index *rpi_scene_update_index(rp_hitscene *scene, bool past) {
    scene_index *index = &scene->indices[past];
    bool current = index_is_current(index);
    if (past) {
        tighten_stale(scene, index);
    }
    current = current || (index->tree.room > 0 && refit(scene, index));
    if ((!current || index_is_worn(scene, index)) && !rebuild(scene, index) && !current) {
        return nullptr;
    }
    bool *listed = index->listed.at;
    for (const uint32_t *id = index->stale.at, *end = id + index->stale.count; id < end; id++) {
        listed[*id] = false;
    }
    index->stale.count = 0;
    return index;
}
