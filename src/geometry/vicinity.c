#include "geometry/vicinity.h"

#include "geometry/level.h"

/* Metres that a region reaches past the rays that it was drawn for. */
constexpr float MARGIN = 2.0f;

typedef struct region {
    rp_vec3 low, high;
} region;

static bool is_below(rp_vec3 a, rp_vec3 b) {
    return (int)(a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z);
}

static bool overlaps(const nearby_wall *wall, rp_vec3 low, rp_vec3 high) {
    return (int)is_below(wall->low, high) & (int)is_below(low, wall->high);
}

/* It allows for more rounding than a search of the tree does. */
static inline region region_of(const rp_ray *ray) {
    rp_vec3 end = vec3_add_scaled(ray->origin, ray->direction, ray->length);
    float reach = (ray->radius + 1e-5f * ray->length + 4 * wall_skin(ray->origin)) * 1.0001f;
    return (region){ vec3_sub(vec3_min(ray->origin, end), vec3(reach, reach, reach)),
                     vec3_add(vec3_max(ray->origin, end), vec3(reach, reach, reach)) };
}

static inline nearby_wall entry_of(const tree_node *node, uint32_t entry, uint32_t first_slot) {
    const float (*least)[2][TREE_WIDTH] = node->least;
    return (nearby_wall){ { least[0][SIDE_LOW][entry], least[1][SIDE_LOW][entry], least[2][SIDE_LOW][entry] },
                          { -least[0][SIDE_HIGH][entry], -least[1][SIDE_HIGH][entry], -least[2][SIDE_HIGH][entry] },
                          first_slot + entry };
}

static void gather(vicinity *near, const tree *walls, uint32_t tier, uint32_t index) {
    const tree_node *node = &walls->tiers[tier][index];
    uint32_t inside[TREE_WIDTH];
    for (uint32_t entry = 0; entry < TREE_WIDTH; entry++) {
        nearby_wall wall = entry_of(node, entry, 0);
        inside[entry] = overlaps(&wall, near->low, near->high);
    }
    for (uint32_t entry = 0; entry < TREE_WIDTH && near->count <= VICINITY_WALLS; entry++) {
        if (inside[entry] && tier > 0) {
            gather(near, walls, tier - 1, index * TREE_WIDTH + entry);
        } else if (inside[entry] && near->count++ < VICINITY_WALLS) {
            near->walls[near->count - 1] = entry_of(node, entry, index * TREE_WIDTH);
        }
    }
}

static void cover(vicinity *near, const rp_level *level, region wanted) {
    if (is_below(near->low, wanted.low) && is_below(wanted.high, near->high)) {
        return;
    }
    const tree *walls = rpi_level_tree(level);
    rp_vec3 margin = vec3(MARGIN, float_max(MARGIN, wanted.high.y - wanted.low.y), MARGIN);
    near->low = vec3_sub(wanted.low, margin);
    near->high = vec3_add(wanted.high, margin);
    near->count = 0;
    gather(near, walls, walls->top, 0);
}

void rpi_vicinity_trace(const rp_level *level, vicinity *near, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    region each[VICINITY_RAYS];
    region all = each[0] = region_of(&rays[0]);
    for (uint32_t ray = 1; ray < count; ray++) {
        each[ray] = region_of(&rays[ray]);
        all = (region){ vec3_min(all.low, each[ray].low), vec3_max(all.high, each[ray].high) };
    }
    cover(near, level, all);
    if (near->count > VICINITY_WALLS) {
        rp_level_trace(level, rays, count, hits);
        return;
    }
    meeting slots[VICINITY_WALLS * VICINITY_RAYS];
    uint32_t met = 0;
    for (const nearby_wall *wall = near->walls; wall < near->walls + near->count; wall++) {
        uint32_t tested = overlaps(wall, all.low, all.high) ? count : 0;
        for (uint32_t ray = 0; ray < tested; ray++) {
            slots[met] = meeting_of(ray, wall->slot);
            met += overlaps(wall, each[ray].low, each[ray].high);
        }
    }
    rpi_level_trace_slots(level, rays, count, slots, met, hits);
}
