/* Questions to a scene: the nearest hit of each ray, every body along a ray, and every body that a sphere touches. */
#include "base/sort.h"
#include "geometry/level.h"
#include "geometry/search.h"
#include "geometry/validate.h"

/* ---- The nearest hit ---- */

/* A ray with a long run of meetings may be in a heap, where a hit on one of the first few spares most of the rest. */
static uint32_t meetings_to_take(const meeting *slots, uint32_t count) {
    enum { FEW = 16, LONG_RUN = 3 * FEW };
    bool in_heap = count > LONG_RUN && meeting_ray(slots[FEW]) == meeting_ray(slots[LONG_RUN]);
    return block_size(0, count, in_heap ? FEW : SUBJECT_BLOCK);
}

static void cast_at_bodies(void *context, meeting *slots, uint32_t count) {
    search *state = context;
    for (uint32_t taken = 0; count > 0; slots += taken, count -= taken) {
        count = keep_contenders(&state->probes, slots, count, state->index->tree.items.at);
        taken = meetings_to_take(slots, count);
        subject subjects[SUBJECT_BLOCK + SPARE_SUBJECTS];
        uint32_t found = rpi_see_bodies(state, slots, rpi_accept_bodies(state, slots, taken), subjects);
        state->scene->kernels->cast(&state->probes, subjects, found, state->blends, state->hits);
    }
}

/* Compilers make more stores of an initialiser. */
static void set_miss(rp_hit *hit, const rp_ray *ray) {
    memset(hit, 0, sizeof *hit);
    hit->distance = ray->length;
}

static void begin_answer(search *state, uint32_t ray, rp_hit *hit) {
    set_miss(hit, &state->rays[ray]);
    state->probes.rank[ray] = hit_rank(FLT_MAX, 0);
}

/* A body that is exactly as far as a wall is hit. */
static void stop_at_walls(const rp_level *level, probe_block *probes, const rp_ray *rays, uint32_t count,
                          rp_hit *hits) {
    for (uint32_t ray = 0; ray < count; ray++) {
        probes->limit[ray] =
            rays[ray].flags & RP_RAY_THROUGH_WALLS ? SKIP_RAY : float_min(probes->limit[ray], hits[ray].distance);
    }
    rp_wall_hit walls[PROBE_BLOCK];
    rpi_level_cast(level, probes, count, walls);
    for (uint32_t ray = 0; ray < count; ray++) {
        const rp_wall_hit *wall = &walls[ray];
        rp_hit *hit = &hits[ray];
        if (wall->hit && (hit->body == 0 || wall->distance < hit->distance)) {
            rp_vec3 point = wall_contact(&probes->casts[ray], wall);
            *hit = (rp_hit){
                .distance = wall->distance, .point = point, .normal = wall->normal, .wall = 1, .surface = wall->surface
            };
        }
    }
}

/* False if the ray must go as a batch after all. */
static bool cast_alone(rp_hitscene *scene, const rp_ray *ray, rp_hit *hit) {
    const scene_index *index = any_rewinds(scene, ray, 1) ? nullptr : index_for(scene, false);
    if (!index) {
        return false;
    }
    set_miss(hit, ray);
    for (stretch part = first_stretch(&index->tree, 1);; part = next_stretch(part)) {
        if (!scene->kernels->cast_single(scene, ray, float_max(part.start, 0), float_min(part.end, hit->distance),
                                         hit)) {
            return false;
        }
        if (part.end >= float_min(ray->length, LONGEST_CAST) || part.end >= hit->distance) {
            break;
        }
    }
    if (scene->level) {
        probe_block probes;
        scene->kernels->prepare(&probes, ray, 1);
        stop_at_walls(scene->level, &probes, ray, 1, hit);
    }
    return true;
}

static rp_status cast_batch(rp_hitscene *scene, const rp_ray *rays, uint32_t count, rp_hit *hits) {
    search state;
    if (!rpi_begin_search(&state, scene, rays, count)) {
        return RP_ERROR_MEMORY;
    }
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = block_size(first, count, PROBE_BLOCK);
        state.hits = hits + first;
        if (first > 0) {
            index_for(scene, state.past); /* one long call may wear it out */
        }
        tree_walk walk = rpi_begin_block(&state, rays + first, size, cast_at_bodies);
        walk.lowest = state.index->lowest.at;
        for (uint32_t ray = 0; ray < size; ray++) {
            begin_answer(&state, ray, &state.hits[ray]);
        }
        /* A stretch has a fixed cost, so short ones pay only when many rays share it. */
        state.index->work += rpi_tree_visit_nearest(&walk, size, size > 8 ? 0.2f : 1);
        if (scene->level) {
            stop_at_walls(scene->level, &state.probes, state.rays, size, state.hits);
        }
    }
    return RP_OK;
}

rp_status rp_hitscene_cast(rp_hitscene *scene, const rp_ray *rays, uint32_t count, rp_hit *hits) {
    if (!scene || (count > 0 && (!rays || !hits)) || !rays_are_valid(scene->kernels, rays, count)) {
        return RP_ERROR_ARGUMENT;
    }
    return count == 0 || (count == 1 && cast_alone(scene, rays, hits)) ? RP_OK : cast_batch(scene, rays, count, hits);
}

/* ---- Every body ---- */

/* Whether a ray is long and wide enough to reach a box at all. The tree takes a sphere for the cube around it. */
static bool is_near(const probe_block *probes, uint32_t ray, const bounds *box) {
    const cast *moving = &probes->casts[ray];
    rp_vec3 nearest = vec3_max(vec3_min(moving->origin, bounds_high(box)), bounds_low(box));
    rp_vec3 away = vec3_sub(nearest, moving->origin);
    float reach = probes->views[ray].reach + moving->length * 1.0001f;
    return vec3_dot(away, away) <= reach * reach;
}

/* A key is a meeting with a body. */
static void list_meetings(void *context, meeting *slots, uint32_t count) {
    search *state = context;
    rp_hitscene *scene = state->scene;
    state->failed =
        state->failed || !array_reserve(&scene->allocator, &scene->keys, (uint64_t)scene->keys.count + count);
    uint32_t found = state->failed ? 0 : rpi_accept_bodies(state, slots, count);
    uint32_t listed = scene->keys.count;
    for (const meeting *met = slots; met < slots + found; met++) {
        scene->keys.at[listed] = *met;
        listed += is_near(&state->probes, meeting_ray(*met), &state->index->boxes.at[meeting_index(*met)]);
    }
    scene->keys.count = listed;
}

/* Leaves in the scene's keys, in order, every meeting of a block of rays, and makes room for `copies` more results for
 * each. */
static bool find_bodies(search *state, rp_hitscene *scene, const rp_ray *rays, uint32_t count, uint32_t copies) {
    if (!rpi_begin_search(state, scene, rays, count)) {
        return false;
    }
    scene->keys.count = 0;
    tree_walk walk = rpi_begin_block(state, rays, count, list_meetings);
    state->index->work += rpi_tree_visit_all(&walk, count);
    if (state->failed || !array_reserve(&scene->allocator, &scene->spare_keys, scene->keys.count)) {
        return false;
    }
    /* The tree keeps the rays in order, and short sorts are the faster. */
    uint64_t *keys = scene->keys.at;
    for (uint32_t first = 0, end = 1; first < scene->keys.count; end++) {
        if (end == scene->keys.count || meeting_ray((meeting)keys[end]) != meeting_ray((meeting)keys[first])) {
            rpi_sort_keys(keys + first, scene->spare_keys.at, end - first);
            first = end;
        }
    }
    return array_reserve(&scene->allocator, &scene->results,
                         scene->results.count + (uint64_t)scene->keys.count * copies);
}

static float distance_to_wall(const rp_hitscene *scene, const rp_ray *ray) {
    rp_wall_hit wall = {};
    if (scene->level && !(ray->flags & RP_RAY_THROUGH_WALLS)) {
        rp_level_trace(scene->level, &(rp_ray){ ray->origin, ray->length, ray->direction, ray->radius }, 1, &wall);
    }
    return wall.hit ? wall.distance : FLT_MAX;
}

rp_status rp_hitscene_cast_all(rp_hitscene *scene, const rp_ray *ray, const rp_hit **hits, uint32_t *hit_count) {
    if (!scene || !ray || !hits || !hit_count || !ray_is_valid(ray)) {
        return RP_ERROR_ARGUMENT;
    }
    search state;
    scene->results.count = 0;
    if (!find_bodies(&state, scene, ray, 1, 2)) {
        return RP_ERROR_MEMORY;
    }
    /* The second half of the results takes the hits in order of id, and the first half takes them sorted. */
    float wall = distance_to_wall(scene, ray);
    uint64_t *keys = scene->keys.at;
    uint32_t found = 0;
    for (uint32_t index = 0; index < scene->keys.count; index++) {
        uint32_t place = scene->keys.count + index;
        rp_hit *hit = &scene->results.at[place];
        subject seen[1 + SPARE_SUBJECTS];
        begin_answer(&state, 0, hit);
        scene->kernels->cast(&state.probes, seen, rpi_see_bodies(&state, &(meeting){ (meeting)keys[index] }, 1, seen),
                             state.blends, hit);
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

/* Adds to the results, and counts, the meetings in the scene's keys in which the sphere touches the body. */
static void measure_bodies(const search *state, uint32_t *hit_counts) {
    rp_hitscene *scene = state->scene;
    for (uint32_t first = 0; first < scene->keys.count; first += MEASURE_BLOCK) {
        meeting meetings[MEASURE_BLOCK];
        uint32_t size = block_size(first, scene->keys.count, MEASURE_BLOCK);
        for (uint32_t index = 0; index < size; index++) {
            meetings[index] = (meeting)scene->keys.at[first + index];
        }
        subject subjects[MEASURE_BLOCK];
        uint32_t found = rpi_see_bodies(state, meetings, size, subjects);
        rp_hit *hits = &scene->results.at[scene->results.count];
        scene->kernels->measure(&state->probes, subjects, found, hits);
        uint32_t kept = 0;
        for (uint32_t index = 0; index < found; index++) {
            bool touches = hits[index].distance <= state->rays[meeting_ray(subjects[index].met)].radius;
            hits[kept] = hits[index];
            kept += touches;
            hit_counts[meeting_ray(subjects[index].met)] += touches;
        }
        scene->results.count += kept;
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
        if (!ray_is_valid(&ray)) {
            return RP_ERROR_ARGUMENT;
        }
    }
    scene->results.count = 0;
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        search state;
        rp_ray rays[PROBE_BLOCK];
        size = block_size(first, count, PROBE_BLOCK);
        for (uint32_t index = 0; index < size; index++) {
            rays[index] = as_ray(&spheres[first + index]);
            hit_counts[first + index] = 0;
        }
        if (!find_bodies(&state, scene, rays, size, 1)) {
            return RP_ERROR_MEMORY;
        }
        measure_bodies(&state, hit_counts + first);
    }
    *hits = scene->results.at;
    return RP_OK;
}
