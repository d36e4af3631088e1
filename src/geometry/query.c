/* Questions to a scene. Each goes from rays, to the boxes that they meet, to the bodies that pass their filters, posed
 * as they were at each ray's instant, and then to hitboxes. */
#include "base/sort.h"
#include "geometry/history.h"
#include "geometry/level.h"

typedef struct search {
    probe_block probes;
    instant instants[PROBE_BLOCK]; /* set only for a search of the past */
    rp_hitscene *scene;
    scene_index *index;
    const rp_ray *rays;
    rp_hit *hits;
    bool past;
} search;

static bool any_rewinds(const rp_hitscene *scene, const rp_ray *rays, uint32_t count) {
    bool any = false;
    for (uint32_t ray = 0; scene->earliest < scene->tick && ray < count; ray++) {
        any |= rays[ray].filter.rewind > 0;
    }
    return any;
}

static bool begin_search(search *state, rp_hitscene *scene, const rp_ray *rays, uint32_t count) {
    state->scene = scene;
    state->past = any_rewinds(scene, rays, count);
    state->index = rpi_scene_index(scene, state->past);
    return state->index != NULL;
}

static tree_walk begin_block(search *state, const rp_ray *rays, uint32_t count,
                             void (*visit)(void *, const meeting *, uint32_t)) {
    state->rays = rays;
    probes_prepare(state->scene->kernels, &state->probes, rays, count);
    for (uint32_t ray = 0; state->past && ray < count; ray++) {
        state->instants[ray] = scene_instant(state->scene, rays[ray].filter.rewind);
    }
    return (tree_walk){ &state->index->tree, state->scene->kernels, &state->probes, visit, state };
}

/* Fills in how a ray sees a body, and says whether it is worth testing. */
static inline bool see_body(const search *state, uint32_t ray, uint32_t id, subject *seen) {
    const scene_body *body = &state->scene->bodies.at[id];
    bool accepted = filter_accepts(&state->rays[ray].filter, id, body);
    *seen = (subject){ body->newest, NULL, 0, id, ray, ray };
    if (state->past) {
        bounds box = body_at(state->scene, body, state->instants[ray], seen);
        accepted &= probe_meets(&state->probes, ray, &box);
    }
    return accepted;
}

/* ---- The nearest hit ---- */

static void cast_at_bodies(void *context, const meeting *slots, uint32_t count) {
    search *state = context;
    const uint32_t *ids = state->index->tree.items.at;
    for (uint32_t next = 0; next < count;) {
        subject subjects[SUBJECT_BLOCK];
        uint32_t found = 0;
        for (; next < count && found < SUBJECT_BLOCK; next++) {
            found += see_body(state, meeting_ray(slots[next]), ids[meeting_index(slots[next])], &subjects[found]);
        }
        state->scene->kernels->cast(&state->probes, subjects, found, state->hits);
    }
}

static rp_hit miss(const rp_ray *ray) {
    return (rp_hit){ .distance = float_max(ray->length, 0) }; /* never -0, since hits are ranked by their bits */
}

/* A body that is exactly as far as a wall is hit. */
static void stop_at_walls(search *state, uint32_t count) {
    for (uint32_t ray = 0; ray < count; ray++) {
        if (state->rays[ray].flags & RP_RAY_THROUGH_WALLS) {
            state->probes.limit[ray] = SKIP_RAY;
        }
    }
    rp_wall_hit walls[PROBE_BLOCK];
    rpi_level_cast(state->scene->level, &state->probes, count, walls);
    for (uint32_t ray = 0; ray < count; ray++) {
        const rp_wall_hit *wall = &walls[ray];
        rp_hit *hit = &state->hits[ray];
        if (wall->hit && (hit->body == 0 || wall->distance < hit->distance)) {
            rp_vec3 point = wall_contact(&state->probes.casts[ray], wall);
            *hit = (rp_hit){
                .distance = wall->distance, .point = point, .normal = wall->normal, .wall = 1, .surface = wall->surface
            };
        }
    }
}

rp_status rp_hitscene_cast(rp_hitscene *scene, const rp_ray *rays, uint32_t count, rp_hit *hits) {
    if (!scene || (count > 0 && (!rays || !hits)) || !rpi_rays_are_valid(rays, count)) {
        return RP_ERROR_ARGUMENT;
    }
    search state;
    if (count > 0 && !begin_search(&state, scene, rays, count)) {
        return RP_ERROR_MEMORY;
    }
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = probe_block_size(first, count);
        state.hits = hits + first;
        for (uint32_t ray = first; ray < first + size; ray++) {
            hits[ray] = miss(&rays[ray]);
        }
        tree_walk walk = begin_block(&state, rays + first, size, cast_at_bodies);
        state.index->work += rpi_tree_visit_nearest(&walk, size);
        if (scene->level) {
            stop_at_walls(&state, size);
        }
    }
    return RP_OK;
}

/* ---- Every body ---- */

static void list_bodies(void *context, const meeting *slots, uint32_t count) {
    search *state = context;
    rp_hitscene *scene = state->scene;
    for (uint32_t next = 0; next < count; next++) {
        scene->keys.at[scene->keys.count++] = state->index->tree.items.at[meeting_index(slots[next])];
    }
}

/* Leaves in the scene's keys, in order, the ids of the bodies whose boxes one ray meets, and makes room for `copies`
 * more results for each. */
static bool find_bodies(search *state, rp_hitscene *scene, const rp_ray *ray, uint32_t copies) {
    const rp_allocator *allocator = &scene->allocator;
    if (!begin_search(state, scene, ray, 1) || !array_reserve(allocator, &scene->keys, scene->bodies.count) ||
        !array_reserve(allocator, &scene->spare_keys, scene->bodies.count)) {
        return false;
    }
    scene->keys.count = 0;
    tree_walk walk = begin_block(state, ray, 1, list_bodies);
    state->index->work += rpi_tree_visit_all(&walk, 1);
    rpi_sort_keys(scene->keys.at, scene->spare_keys.at, scene->keys.count);
    return array_reserve(allocator, &scene->results, scene->results.count + (uint64_t)scene->keys.count * copies);
}

static float distance_to_wall(const rp_hitscene *scene, const rp_ray *ray) {
    rp_wall_hit wall = { 0 };
    if (scene->level && !(ray->flags & RP_RAY_THROUGH_WALLS)) {
        rp_level_trace(scene->level, ray, 1, &wall);
    }
    return wall.hit ? wall.distance : FLT_MAX;
}

rp_status rp_hitscene_cast_all(rp_hitscene *scene, const rp_ray *ray, const rp_hit **hits, uint32_t *hit_count) {
    if (!scene || !ray || !hits || !hit_count || !rpi_rays_are_valid(ray, 1)) {
        return RP_ERROR_ARGUMENT;
    }
    search state;
    scene->results.count = 0;
    if (!find_bodies(&state, scene, ray, 2)) {
        return RP_ERROR_MEMORY;
    }
    /* The second half of the results takes the hits in order of id, and the first half takes them sorted. */
    float wall = distance_to_wall(scene, ray);
    uint64_t *keys = scene->keys.at;
    uint32_t found = 0;
    for (uint32_t index = 0; index < scene->keys.count; index++) {
        uint32_t place = scene->keys.count + index;
        rp_hit *hit = &scene->results.at[place];
        subject seen;
        *hit = miss(ray);
        scene->kernels->cast(&state.probes, &seen, see_body(&state, 0, (uint32_t)keys[index], &seen), hit);
        if (hit->body != 0 && hit->distance <= wall) {
            keys[found++] = (uint64_t)float_bits(hit->distance) << 32 | place;
        }
    }
    rpi_sort_keys(keys, scene->spare_keys.at, found);
    for (uint32_t index = 0; index < found; index++) {
        scene->results.at[index] = scene->results.at[(uint32_t)keys[index]];
    }
    *hits = scene->results.at;
    *hit_count = found;
    return RP_OK;
}

static uint32_t nearest_hitbox(const rp_hitscene *scene, const subject *seen, rp_vec3 point) {
    if (seen->frame.box_pattern == 0) {
        return scene->kernels->nearest(seen, point);
    }
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t index = 0; index < seen->frame.count; index++) {
        rp_hitbox hitbox = subject_hitbox(seen, index);
        rp_hit hit;
        rpi_hitbox_measure(&hitbox, point, &hit);
        if (hit.distance < least) {
            least = hit.distance;
            nearest = index;
        }
    }
    return nearest;
}

/* Adds to the results the bodies in the scene's keys that a sphere touches. Finding all the nearest hitboxes before
 * measuring any lets the CPU work on several bodies at once. */
static void measure_bodies(const search *state, const rp_ray *sphere) {
    rp_hitscene *scene = state->scene;
    for (uint32_t next = 0; next < scene->keys.count;) {
        subject subjects[SUBJECT_BLOCK];
        uint32_t nearest[SUBJECT_BLOCK];
        uint32_t found = 0;
        for (; next < scene->keys.count && found < SUBJECT_BLOCK; next++) {
            found += see_body(state, 0, (uint32_t)scene->keys.at[next], &subjects[found]);
        }
        for (uint32_t index = 0; index < found; index++) {
            nearest[index] = nearest_hitbox(scene, &subjects[index], sphere->origin);
        }
        for (uint32_t index = 0; index < found; index++) {
            rp_hit *hit = &scene->results.at[scene->results.count];
            rp_hitbox hitbox = subject_hitbox(&subjects[index], nearest[index]);
            *hit = (rp_hit){ subjects[index].body, nearest[index] };
            rpi_hitbox_measure(&hitbox, sphere->origin, hit);
            scene->results.count += hit->distance <= sphere->radius;
        }
    }
}

static rp_ray as_ray(const rp_sphere *sphere) {
    return (rp_ray){
        .origin = sphere->center, .direction = { 0, 1, 0 }, .radius = sphere->radius, .filter = sphere->filter
    };
}

rp_status rp_hitscene_overlap(rp_hitscene *scene, const rp_sphere *spheres, uint32_t count, const rp_hit **hits,
                              uint32_t *hit_counts) {
    if (!scene || !hits || (count > 0 && (!spheres || !hit_counts))) {
        return RP_ERROR_ARGUMENT;
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_ray ray = as_ray(&spheres[index]);
        if (!rpi_rays_are_valid(&ray, 1)) {
            return RP_ERROR_ARGUMENT;
        }
    }
    scene->results.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        search state;
        rp_ray ray = as_ray(&spheres[index]);
        uint32_t before = scene->results.count;
        if (!find_bodies(&state, scene, &ray, 1)) {
            return RP_ERROR_MEMORY;
        }
        measure_bodies(&state, &ray);
        hit_counts[index] = scene->results.count - before;
    }
    *hits = scene->results.at;
    return RP_OK;
}
