#include "algebra.h"

#include <assimp/cimport.h>
#include <assimp/quaternion.h>

rp_vec3 perpendicular(rp_vec3 direction) {
    return unit(cross(fabsf(direction.y) < 0.9F ? (rp_vec3){ 0, 1, 0 } : (rp_vec3){ 1, 0, 0 }, direction));
}

float capsule_distance(rp_capsule capsule, rp_vec3 point) {
    rp_vec3 axis = subtract(capsule.end, capsule.start);
    float along = dot(subtract(point, capsule.start), axis) / most(dot(axis, axis), 1e-20F);
    return distance(point, add_scaled(capsule.start, axis, clamp(along, 0, 1))) - capsule.radius;
}

bounds bounds_of(const rp_vec3 *points, size_t count) {
    bounds box = { { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } };
    for (const rp_vec3 *point = points; point < points + count; point++) {
        box.low = (rp_vec3){ least(box.low.x, point->x), least(box.low.y, point->y), least(box.low.z, point->z) };
        box.high = (rp_vec3){ most(box.high.x, point->x), most(box.high.y, point->y), most(box.high.z, point->z) };
    }
    return box;
}

float bounds_size(bounds box) {
    rp_vec3 sides = subtract(box.high, box.low);
    return most(sides.x, most(sides.y, sides.z));
}

double affine_determinant(const affine *map) {
    return dot(map->x, cross(map->y, map->z));
}

affine affine_multiply(const affine *outer, const affine *inner) {
    return (affine){ map_vector(outer, inner->x), map_vector(outer, inner->y), map_vector(outer, inner->z),
                     map_point(outer, inner->origin) };
}

affine affine_inverse(const affine *map) {
    affine inverse = AFFINE_IDENTITY;
    double determinant = affine_determinant(map);
    if (fabs(determinant) > 1e-30) {
        rp_vec3 x = cross(map->y, map->z);
        rp_vec3 y = cross(map->z, map->x);
        rp_vec3 z = cross(map->x, map->y);
        affine adjugate = { { x.x, y.x, z.x }, { x.y, y.y, z.y }, { x.z, y.z, z.z } };
        inverse = affine_scaled(&adjugate, (float)(1 / determinant));
    }
    inverse.origin = scaled(map_vector(&inverse, map->origin), -1);
    return inverse;
}

affine affine_scaled(const affine *map, float factor) {
    return (affine){ scaled(map->x, factor), scaled(map->y, factor), scaled(map->z, factor),
                     scaled(map->origin, factor) };
}

static rp_vec3 rotate(rp_quat rotation, rp_vec3 v) {
    rp_vec3 axis = { rotation.x, rotation.y, rotation.z };
    rp_vec3 twice = scaled(cross(axis, v), 2);
    return add(add_scaled(v, twice, rotation.w), cross(axis, twice));
}

/* assimp's own function for this mishandles a scale that differs between axes. */
affine affine_compose(rp_vec3 position, rp_quat rotation, rp_vec3 scale) {
    return (affine){ rotate(rotation, (rp_vec3){ scale.x, 0, 0 }), rotate(rotation, (rp_vec3){ 0, scale.y, 0 }),
                     rotate(rotation, (rp_vec3){ 0, 0, scale.z }), position };
}

rp_transform affine_rigid(const affine *map) {
    rp_vec3 y = unit(map->y);
    rp_vec3 x = unit(cross(y, map->z));
    rp_vec3 z = cross(x, y);
    if (length(z) < 0.5F) {
        return (rp_transform){ map->origin, { 0, 0, 0, 1 } };
    }
    struct aiQuaternion rotation;
    aiCreateQuaternionFromMatrix(&rotation, &(struct aiMatrix3x3){ x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z });
    return (rp_transform){ map->origin, { rotation.x, rotation.y, rotation.z, rotation.w } };
}

rp_capsule map_capsule(const affine *map, rp_capsule capsule) {
    return (rp_capsule){ .start = map_point(map, capsule.start),
                         .end = map_point(map, capsule.end),
                         .radius = capsule.radius };
}

/* Power iteration, kept at right angles to `other`, which may be zero. */
static rp_vec3 widest_direction(const affine *covariance, rp_vec3 start, rp_vec3 other) {
    rp_vec3 direction = unit(start);
    for (int i = 0; i < 32; i++) {
        rp_vec3 next = map_vector(covariance, direction);
        rp_vec3 across = add_scaled(next, other, -dot(next, other));
        if (length(across) > 1e-4F * length(next) + 1e-18F) {
            direction = unit(across);
        }
    }
    return direction;
}

principal_axes principal_axes_of(const rp_vec3 *points, size_t count) {
    mean centre = {};
    for (size_t i = 0; i < count; i++) {
        mean_add(&centre, points[i], 1);
    }
    principal_axes found = { mean_value(centre) };
    affine covariance = {};
    for (size_t i = 0; i < count; i++) {
        rp_vec3 offset = subtract(points[i], found.centre);
        covariance.x = add_scaled(covariance.x, offset, offset.x / centre.weight);
        covariance.y = add_scaled(covariance.y, offset, offset.y / centre.weight);
        covariance.z = add_scaled(covariance.z, offset, offset.z / centre.weight);
    }
    found.axes[0] = widest_direction(&covariance, (rp_vec3){ 0.5F, 0.7F, 0.3F }, (rp_vec3){});
    rp_vec3 across = perpendicular(found.axes[0]);
    found.axes[1] =
        widest_direction(&covariance, add_scaled(across, cross(found.axes[0], across), 0.7F), found.axes[0]);
    found.axes[2] = cross(found.axes[0], found.axes[1]);
    for (int i = 0; i < 3; i++) {
        found.variances[i] = most(dot(found.axes[i], map_vector(&covariance, found.axes[i])), 0);
    }
    return found;
}
