#ifndef RP_GEOMETRY_LEVEL_H
#define RP_GEOMETRY_LEVEL_H

#include "geometry/convex.h"
#include "geometry/tree.h"

/* A box or a triangle of a level, in one cache line. */
typedef struct level_wall {
    union {
        struct {
            rp_vec3 center, half_size;
            rp_quat rotation;
        } box;
        struct wall_triangle {
            rp_vec3 corners[3];
            rp_vec3 normal;
        } triangle;
    };
    rp_name surface;
    uint32_t order; /* boxes as they were given, then triangles; the lower wins a tie */
    uint32_t solid; /* shared by triangles that are joined at their corners; 0 for a box */
} level_wall;

/* How near counts as on a wall: more than the rounding in a point that an earlier cast found there. */
static inline float wall_skin(rp_vec3 point) {
    rp_vec3 size = vec3_abs(point);
    return 5e-5f + 3e-7f * (size.x + size.y + size.z);
}

static inline rp_vec3 wall_contact(const cast *ray, const rp_wall_hit *hit) {
    return vec3_add_scaled(vec3_add_scaled(ray->origin, ray->direction, hit->distance), hit->normal, -ray->radius);
}

/* Where one ray of a block meets a wall, by the rules of rp_level_trace. */
bool rpi_wall_cast(const level_wall *target, const probe_block *probes, uint32_t ray, touch *found);

/* The nearest wall within each ray's limit, without its thickness. */
void rpi_level_cast(const rp_level *level, probe_block *probes, uint32_t count, rp_wall_hit *hits);

/* The same for a block of valid rays, among only the slots of its tree that they are said to meet. */
void rpi_level_trace_slots(const rp_level *level, const rp_ray *rays, uint32_t count, meeting *slots,
                           uint32_t slot_count, rp_wall_hit *hits);
const level_wall *rpi_level_wall(const rp_level *level, uint32_t slot);
const tree *rpi_level_tree(const rp_level *level);

/* What it was made from. */
const rp_level_desc *rpi_level_given(const rp_level *level);

#endif
