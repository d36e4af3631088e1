#include "geometry/vicinity.h"

#include "geometry/level.h"

/* Metres that a region reaches past the rays that it was drawn for. */
#define MARGIN_ACROSS 1.5f
#define MARGIN_UP 0.6f

typedef struct region {
    rp_vec3 low, high;
} region;

static bool is_below(rp_vec3 a, rp_vec3 b) {
    return (a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z);
}

static bool overlaps(const nearby_wall *wall, rp_vec3 low, rp_vec3 high) {
    return is_below(wall->low, high) & is_below(low, wall->high);
}

/* It allows for more rounding than a search of the tree does. */
static region region_of(const rp_ray *ray) {
    rp_vec3 end = vec3_add_scaled(ray->origin, ray->direction, ray->length);
    float reach = (ray->radius + 1e-5f * ray->length + 4 * wall_skin(ray->origin)) * 1.0001f;
    return (region){ vec3_sub(vec3_min(ray->origin, end), vec3(reach, reach, reach)),
                     vec3_add(vec3_max(ray->origin, end), vec3(reach, reach, reach)) };
}

static void gather(vicinity *near, const tree *walls, uint32_t tier, uint32_t node) {
    const float(*least)[2][TREE_WIDTH] = ((const tree_node *)walls->tiers[tier])[node].least;
    nearby_wall found[TREE_WIDTH];
    uint32_t count = 0;
    for (uint32_t entry = 0; entry < TREE_WIDTH; entry++) {
        found[count] =
            (nearby_wall){ { least[0][SIDE_LOW][entry], least[1][SIDE_LOW][entry], least[2][SIDE_LOW][entry] },
                           { -least[0][SIDE_HIGH][entry], -least[1][SIDE_HIGH][entry], -least[2][SIDE_HIGH][entry] },
                           node * TREE_WIDTH + entry };
        count += overlaps(&found[count], near->low, near->high);
    }
    for (uint32_t index = 0; index < count && near->count <= VICINITY_WALLS; index++) {
        if (tier > 0) {
            gather(near, walls, tier - 1, found[index].slot);
        } else if (near->count++ < VICINITY_WALLS) {
            near->walls[near->count - 1] = found[index];
        }
    }
}

static void cover(vicinity *near, const rp_level *level, region wanted) {
    if (is_below(near->low, wanted.low) && is_below(wanted.high, near->high)) {
        return;
    }
    const tree *walls = rpi_level_tree(level);
    rp_vec3 margin = vec3(MARGIN_ACROSS, MARGIN_UP, MARGIN_ACROSS);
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
            slots[met] = ray << MEETING_SHIFT | wall->slot;
            met += overlaps(wall, each[ray].low, each[ray].high);
        }
    }
    rpi_level_trace_slots(level, rays, count, slots, met, hits);
}
