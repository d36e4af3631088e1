/* Building a level, and tracing rays through it. */
#include "geometry/level.h"

#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "geometry/validate.h"

struct rp_level {
    rp_allocator allocator;
    const kernels *kernels;
    tree tree;
    level_wall *walls; /* by slot */
    void *wall_memory;
    rp_level_desc given; /* with arrays of its own, for a replay to carry */
};

/* ---- Building ---- */

static rp_status check_walls(const rp_level_desc *desc, rp_error *error) {
    if (!desc || (desc->box_count > 0 && !desc->boxes) || (desc->triangle_count > 0 && !desc->triangles)) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "a level's description, boxes or triangles are NULL");
    }
    if ((uint64_t)desc->box_count + desc->triangle_count > TREE_MAX_ITEMS) {
        return rpi_fail(error, RP_ERROR_LIMIT, "a level holds at most %d boxes and triangles", TREE_MAX_ITEMS);
    }
    for (uint32_t index = 0; index < desc->box_count; index++) {
        const rp_level_box *box = &desc->boxes[index];
        if (!rpi_hitbox_is_valid(&(rp_hitbox){ box->center, 0, box->half_size, RP_SHAPE_BOX, box->rotation })) {
            return rpi_fail(error, RP_ERROR_ARGUMENT,
                            "box %u has a negative size, or a number that is not finite or is out of range", index);
        }
    }
    for (uint32_t index = 0; index < desc->triangle_count; index++) {
        const rp_level_triangle *triangle = &desc->triangles[index];
        if (!vec3_in_range(triangle->a) || !vec3_in_range(triangle->b) || !vec3_in_range(triangle->c)) {
            return rpi_fail(error, RP_ERROR_ARGUMENT, "triangle %u has a corner that is not finite or is out of range",
                            index);
        }
    }
    return RP_OK;
}

/* Every triangle starts as a solid of its own. */
static level_wall make_wall(const rp_level_desc *desc, uint32_t order) {
    if (order < desc->box_count) {
        const rp_level_box *box = &desc->boxes[order];
        return (level_wall){
            .box = { box->center, box->half_size, quat_normalize(box->rotation) }, box->surface, order, 0
        };
    }
    const rp_level_triangle *given = &desc->triangles[order - desc->box_count];
    rp_vec3 normal = vec3_normalize(vec3_cross(vec3_sub(given->b, given->a), vec3_sub(given->c, given->a)));
    return (level_wall){ .triangle = { { given->a, given->b, given->c }, normal }, given->surface, order, 1 };
}

/* Empty for a triangle with no area, which leaves it out of the level. */
static bounds wall_bounds(const level_wall *of) {
    if (of->solid == 0) {
        rp_vec3 half = of->box.half_size;
        rp_vec3 reach = vec3_abs(quat_rotate(of->box.rotation, vec3(half.x, 0, 0)));
        reach = vec3_add(reach, vec3_abs(quat_rotate(of->box.rotation, vec3(0, half.y, 0))));
        reach = vec3_add(reach, vec3_abs(quat_rotate(of->box.rotation, vec3(0, 0, half.z))));
        return bounds_between(vec3_sub(of->box.center, reach), vec3_add(of->box.center, reach));
    }
    const rp_vec3 *corners = of->triangle.corners;
    if (vec3_equal(of->triangle.normal, vec3(0, 0, 0))) {
        return bounds_empty();
    }
    return bounds_between(vec3_min(vec3_min(corners[0], corners[1]), corners[2]),
                          vec3_max(vec3_max(corners[0], corners[1]), corners[2]));
}

/* Union-find, in which a triangle's `solid` is one more than the slot of another triangle of that solid. */
static uint32_t find_solid(level_wall *walls, uint32_t slot) {
    while (walls[slot].solid - 1 != slot) {
        walls[slot].solid = walls[walls[slot].solid - 1].solid;
        slot = walls[slot].solid - 1;
    }
    return slot;
}

static uint64_t hash_corner(rp_vec3 corner) {
    corner = vec3_add(corner, vec3(0, 0, 0)); /* makes -0 into 0 */
    return hash_mix(hash_mix(float_bits(corner.x), float_bits(corner.y)), float_bits(corner.z));
}

static bool join_solids(rp_level *level, uint32_t triangle_count) {
    level_wall *walls = level->walls;
    size_t size = (size_t)triangle_count * 4 + 1;
    uint32_t *seen = rpi_allocate(&level->allocator, size, sizeof *seen); /* a hash table of corners, numbered from 1 */
    if (!seen) {
        return false;
    }
    for (uint32_t slot = 0; slot < level->tree.items.count; slot++) {
        walls[slot].solid *= slot + 1;
        for (uint32_t corner = 0; walls[slot].solid != 0 && corner < 3; corner++) {
            rp_vec3 point = walls[slot].triangle.corners[corner];
            size_t place = (size_t)(hash_corner(point) % size);
            while (seen[place] != 0 &&
                   !vec3_equal(walls[(seen[place] - 1) / 3].triangle.corners[(seen[place] - 1) % 3], point)) {
                place = (place + 1) % size;
            }
            seen[place] = seen[place] != 0 ? seen[place] : slot * 3 + corner + 1;
            uint32_t other = find_solid(walls, (seen[place] - 1) / 3);
            walls[find_solid(walls, slot)].solid = other + 1;
        }
    }
    for (uint32_t slot = 0; slot < level->tree.items.count; slot++) {
        if (walls[slot].solid != 0) {
            walls[slot].solid = find_solid(walls, slot) + 1;
        }
    }
    rpi_free(&level->allocator, seen);
    return true;
}

static bool build(rp_level *level, const rp_level_desc *desc) {
    uint32_t count = desc->box_count + desc->triangle_count;
    bounds *boxes = rpi_allocate(&level->allocator, count, sizeof *boxes);
    for (uint32_t order = 0; boxes && order < count; order++) {
        level_wall made = make_wall(desc, order);
        boxes[order] = wall_bounds(&made);
    }
    bool built = boxes && rpi_tree_build(&level->tree, &level->allocator, level->kernels, boxes, count);
    rpi_free(&level->allocator, boxes);
    rpi_array_free(&level->allocator, &level->tree.keys);
    level->wall_memory = built ? rpi_allocate(&level->allocator, count + 1, sizeof(level_wall)) : nullptr;
    if (!level->wall_memory) {
        return false;
    }
    level->walls = align_to_cache_line(level->wall_memory);
    for (uint32_t slot = 0; slot < level->tree.items.count; slot++) {
        level->walls[slot] = make_wall(desc, level->tree.items.at[slot]);
    }
    return join_solids(level, desc->triangle_count);
}

static void *copy_of(const rp_allocator *allocator, const void *array, uint32_t count, size_t size) {
    void *copy = rpi_allocate(allocator, count, size);
    return copy && count > 0 ? memcpy(copy, array, count * size) : copy;
}

static bool keep_given(rp_level *level, const rp_level_desc *desc) {
    level->given = *desc;
    level->given.boxes = copy_of(&level->allocator, desc->boxes, desc->box_count, sizeof *desc->boxes);
    level->given.triangles = copy_of(&level->allocator, desc->triangles, desc->triangle_count, sizeof *desc->triangles);
    return level->given.boxes && level->given.triangles;
}

const rp_level_desc *rpi_level_given(const rp_level *level) {
    return &level->given;
}

rp_level *rp_level_create(const rp_level_desc *desc, rp_error *error) {
    const kernels *table = check_walls(desc, error) == RP_OK ? rpi_kernels_for(desc->simd, error) : nullptr;
    if (!table) {
        return nullptr;
    }
    rp_level *level = rpi_allocate(&desc->allocator, 1, sizeof *level);
    if (level) {
        level->allocator = desc->allocator;
        level->kernels = table;
    }
    if (!level || !build(level, desc) || !keep_given(level, desc)) {
        rp_level_destroy(level);
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory for a level");
        return nullptr;
    }
    return level;
}

void rp_level_destroy(rp_level *level) {
    if (level) {
        const rp_allocator allocator = level->allocator;
        rpi_tree_free(&level->tree, &allocator);
        rpi_free(&allocator, level->wall_memory);
        rpi_free(&allocator, (void *)level->given.boxes);
        rpi_free(&allocator, (void *)level->given.triangles);
        rpi_free(&allocator, level);
    }
}

/* ---- Tracing ---- */

typedef struct tracing {
    const rp_level *level;
    probe_block *probes;
    rp_wall_hit *hits;
    const level_wall *entry;              /* when set, only a far side of its solid counts */
    bool any;                             /* whether any wall will do */
    const level_wall *found[PROBE_BLOCK]; /* where there is a hit */
} tracing;

static bool is_far_side(const level_wall *entry, const level_wall *other, rp_vec3 direction) {
    return other->solid == entry->solid &&
           (vec3_dot(other->triangle.normal, direction) > 0) != (vec3_dot(entry->triangle.normal, direction) > 0);
}

static void cast_at_walls(void *context, meeting *slots, uint32_t count) {
    tracing *state = context;
    probe_block *probes = state->probes;
    for (uint32_t next = 0; next < count; next++) {
        uint32_t ray = meeting_ray(slots[next]);
        const level_wall *target = &state->level->walls[meeting_index(slots[next])];
        rp_wall_hit *hit = &state->hits[ray];
        touch met;
        if ((state->any && hit->hit) ||
            (state->entry && !is_far_side(state->entry, target, probes->casts[ray].direction)) ||
            !rpi_wall_cast(target, probes, ray, &met) || met.distance > probes->limit[ray]) {
            continue;
        }
        if (!hit->hit || met.distance < hit->distance || target->order < state->found[ray]->order) {
            *hit = (rp_wall_hit){ 1, met.distance, met.normal, 0, target->surface };
            state->found[ray] = target;
            probes->limit[ray] = state->any ? SKIP_RAY : met.distance;
        }
    }
}

static void begin_tracing(tracing *state, const rp_level *level, probe_block *probes, uint32_t count,
                          rp_wall_hit *hits) {
    state->level = level;
    state->probes = probes;
    state->hits = hits;
    for (uint32_t ray = 0; ray < count; ray++) {
        hits[ray] = (rp_wall_hit){};
    }
}

static void trace(tracing *state, const rp_level *level, probe_block *probes, uint32_t count, rp_wall_hit *hits) {
    begin_tracing(state, level, probes, count, hits);
    rpi_tree_visit_nearest(&(tree_walk){ &level->tree, level->kernels, probes, cast_at_walls, state }, count, 1);
}

void rpi_level_cast(const rp_level *level, probe_block *probes, uint32_t count, rp_wall_hit *hits) {
    tracing state;
    state.entry = nullptr;
    state.any = false;
    trace(&state, level, probes, count, hits);
}

void rpi_level_trace_slots(const rp_level *level, const rp_ray *rays, uint32_t count, meeting *slots,
                           uint32_t slot_count, rp_wall_hit *hits) {
    probe_block probes;
    tracing state;
    state.entry = nullptr;
    state.any = false;
    begin_tracing(&state, level, &probes, count, hits);
    if (slot_count == 0) {
        return;
    }
    /* Boxes need only the cast itself, which for a ray that points straight down is the ray. */
    if (count == 1 && level->given.triangle_count == 0 && vec3_equal(rays->direction, vec3(0, -1, 0))) {
        probes.casts[0] = (cast){ rays->origin, rays->length, rays->direction, rays->radius };
        probes.limit[0] = rays->length;
    } else {
        level->kernels->prepare(&probes, rays, count);
    }
    cast_at_walls(&state, slots, slot_count);
}

const level_wall *rpi_level_wall(const rp_level *level, uint32_t slot) {
    return &level->walls[slot];
}

const tree *rpi_level_tree(const rp_level *level) {
    return &level->tree;
}

static rp_wall_hit trace_one(const rp_level *level, const rp_ray *ray, const level_wall *entry, bool any) {
    probe_block probes;
    tracing state;
    rp_wall_hit hit;
    state.entry = entry;
    state.any = any;
    level->kernels->prepare(&probes, ray, 1);
    trace(&state, level, &probes, 1, &hit);
    return hit;
}

static float measure_thickness(const rp_level *level, const level_wall *entry, const cast *ray,
                               const rp_wall_hit *hit) {
    cast onwards = { wall_contact(ray, hit), LONGEST_CAST, ray->direction, 0 };
    if (entry->solid != 0) {
        return trace_one(level, &(rp_ray){ onwards.origin, onwards.length, onwards.direction }, entry, false).distance;
    }
    /* Rounding may have left the point of contact just outside. */
    rp_vec3 half = entry->box.half_size;
    onwards = cast_into_box(&onwards, entry->box.center, entry->box.rotation);
    rp_vec3 inside = vec3_max(vec3_min(onwards.origin, half), vec3_scale(half, -1));
    return float_max(span_of_box(half, inside, onwards.direction).leave, 0);
}

rp_status rp_level_trace(const rp_level *level, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    if (!level || (count > 0 && (!rays || !hits)) || !rays_are_valid(level->kernels, rays, count)) {
        return RP_ERROR_ARGUMENT;
    }
    probe_block probes;
    tracing state;
    state.entry = nullptr;
    state.any = false;
    for (uint32_t first = 0, size = 0; first < count; first += size) {
        size = block_size(first, count, PROBE_BLOCK);
        level->kernels->prepare(&probes, rays + first, size);
        trace(&state, level, &probes, size, hits + first);
        for (uint32_t ray = 0; ray < size; ray++) {
            rp_wall_hit *hit = &hits[first + ray];
            if ((rays[first + ray].flags & RP_RAY_THICKNESS) && hit->hit) {
                hit->thickness = measure_thickness(level, state.found[ray], &probes.casts[ray], hit);
            }
        }
    }
    return RP_OK;
}

int32_t rp_level_visible(const rp_level *level, const rp_vec3 *from, const rp_vec3 *to) {
    if (!level || !from || !to || !vec3_in_range(*from) || !vec3_in_range(*to)) {
        return 0;
    }
    rp_ray ray = { .origin = *from, .direction = vec3_sub(*to, *from) };
    ray.length = float_max(vec3_length(ray.direction) * 0.99999f - 4 * wall_skin(*to), 0);
    return !trace_one(level, &ray, nullptr, true).hit;
}
