/* Checks of the arrays that callers hand in. Most pass a quick screen; the rest are checked one by one. */
#ifndef RP_GEOMETRY_VALIDATE_H
#define RP_GEOMETRY_VALIDATE_H

#include "geometry/kernels.h"

#define RAY_FLAGS ((uint32_t)(RP_RAY_THICKNESS | RP_RAY_THROUGH_WALLS))

/* A direction may be the difference of any two points in range. */
static inline bool ray_is_valid(const rp_ray *ray) {
    return vec3_in_range(ray->origin) && vec3_in_range(vec3_scale(ray->direction, 0.5f)) && ray->length >= 0 &&
           ray->length <= FLT_MAX && size_is_valid(ray->radius) && float_is_finite(ray->filter.rewind) &&
           ray->flags <= RAY_FLAGS;
}

bool rpi_rays_are_valid(const kernels *table, const rp_ray *rays, uint32_t count);

static inline bool rays_are_valid(const kernels *table, const rp_ray *rays, uint32_t count) {
    return count == 1 ? ray_is_valid(rays) : rpi_rays_are_valid(table, rays, count);
}

bool rpi_capsules_are_valid(const kernels *table, const rp_capsule *capsules, size_t count);

static inline bool only_capsules(const rp_hitbox *hitboxes, uint32_t count) {
    uint32_t shapes = 0;
    for (const rp_hitbox *hitbox = hitboxes; hitbox != hitboxes + count; hitbox++) {
        shapes |= hitbox->shape;
    }
    return shapes == RP_SHAPE_CAPSULE;
}

/* `to` is nullptr, or a second frame that must have the same shapes. */
rp_status rpi_check_frames(const kernels *table, const rp_hitbox *from, const rp_hitbox *to, uint32_t count,
                           bool *has_boxes);

#endif
