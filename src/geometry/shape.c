#include "geometry/shape.h"

#include "geometry/convex.h"
#include "geometry/simd/scalar.h"

#include "geometry/simd/capsule.h"

bool rpi_hitbox_is_valid(const rp_hitbox *hitbox) {
    rp_vec3 extent = hitbox->extent;
    if (!vec3_in_range(hitbox->position)) {
        return false;
    }
    if (hitbox->shape == RP_SHAPE_BOX) {
        return size_is_valid(extent.x) && size_is_valid(extent.y) && size_is_valid(extent.z) &&
               quat_is_finite(hitbox->rotation);
    }
    return size_is_valid(hitbox->radius) &&
           (hitbox->shape == RP_SHAPE_SPHERE || (hitbox->shape == RP_SHAPE_CAPSULE && vec3_in_range(extent)));
}

/* From the first end of a capsule or a sphere to the second. */
static rp_vec3 segment_of(const rp_hitbox *hitbox) {
    return hitbox->shape == RP_SHAPE_CAPSULE ? hitbox->extent : vec3(0, 0, 0);
}

rp_hitbox rpi_hitbox_transform(const rp_hitbox *hitbox, rp_transform transform) {
    rp_hitbox moved = *hitbox;
    moved.position = transform_point(transform, hitbox->position);
    if (hitbox->shape == RP_SHAPE_BOX) {
        moved.rotation = quat_multiply(quat_normalize(transform.rotation), quat_normalize(hitbox->rotation));
    } else {
        moved.extent = quat_rotate(transform.rotation, segment_of(hitbox));
    }
    return moved;
}

rp_hitbox rpi_hitbox_blend(const rp_hitbox *from, const rp_hitbox *to, float blend) {
    rp_hitbox between = { .position = vec3_lerp(from->position, to->position, blend), .shape = from->shape };
    if (from->shape != RP_SHAPE_SPHERE) {
        between.extent = vec3_lerp(from->extent, to->extent, blend);
    }
    if (from->shape != RP_SHAPE_BOX) {
        between.radius = from->radius + (to->radius - from->radius) * blend;
    } else if (blend == 0) {
        between.rotation = quat_normalize(from->rotation);
    } else {
        between.rotation = quat_lerp(quat_normalize(from->rotation), quat_normalize(to->rotation), blend);
    }
    return between;
}

rp_vec3 rpi_hitbox_center(const rp_hitbox *hitbox) {
    return vec3_add_scaled(hitbox->position, segment_of(hitbox), 0.5f);
}

static rp_vec3 from_lanes(lanes3 v) {
    return vec3(v.x, v.y, v.z);
}

static void set_contact(rp_hit *hit, contact_lanes met) {
    hit->distance = met.distance;
    hit->point = from_lanes(met.point);
    hit->normal = from_lanes(met.normal);
}

/* From the nearest point of a box, or of the segment inside a capsule. */
static rp_vec3 away_from_core(const rp_hitbox *hitbox, rp_vec3 point) {
    rp_vec3 offset = vec3_sub(point, hitbox->position);
    if (hitbox->shape != RP_SHAPE_BOX) {
        return from_lanes(away_from_segment(splat3(offset), splat3(segment_of(hitbox))));
    }
    rp_vec3 local = quat_rotate(quat_inverse(hitbox->rotation), offset);
    return quat_rotate(hitbox->rotation, away_from_box(&hitbox->extent, local));
}

void rpi_hitbox_measure(const rp_hitbox *hitbox, rp_vec3 point, rp_hit *hit) {
    float radius = hitbox->shape == RP_SHAPE_BOX ? 0 : hitbox->radius;
    set_contact(hit, contact_from_point(splat3(point), splat3(away_from_core(hitbox, point)), radius));
}

rp_vec3 rpi_hitbox_nearest(const rp_hitbox *hitbox, rp_vec3 point) {
    rp_hit hit;
    rpi_hitbox_measure(hitbox, point, &hit);
    return hit.point;
}

bool rpi_box_cast(const rp_hitbox *box, const cast *ray, rp_hit *hit) {
    cast local = cast_into_box(ray, box->position, box->rotation);
    if (vec3_length(away_from_box(&box->extent, local.origin)) <= ray->radius) {
        hit->distance = 0;
        hit->point = ray->origin;
        hit->normal = vec3_scale(ray->direction, -1);
        return true;
    }
    touch found;
    if (!box_sweep(box->extent, local, &found)) {
        return false;
    }
    hit->distance = found.distance;
    hit->normal = quat_rotate(box->rotation, found.normal);
    hit->point =
        vec3_add_scaled(vec3_add_scaled(ray->origin, ray->direction, found.distance), hit->normal, -ray->radius);
    return true;
}

bool rpi_hitbox_cast(const rp_hitbox *hitbox, const rp_ray *ray, rp_hit *hit) {
    cast_lanes unit =
        normalize_cast((cast_lanes){ splat3(ray->origin), splat3(ray->direction), ray->length, ray->radius });
    if (hitbox->shape == RP_SHAPE_BOX) {
        return rpi_box_cast(hitbox, &(cast){ ray->origin, unit.length, from_lanes(unit.direction), ray->radius }, hit);
    }
    capsule_lanes capsule = { splat3(hitbox->position), splat3(segment_of(hitbox)), hitbox->radius };
    contact_lanes met = enter_capsule(unit, capsule, approach_capsule(unit, capsule));
    if (met.distance > unit.length) {
        return false;
    }
    set_contact(hit, met);
    return true;
}

static float share_along(rp_vec3 offset, rp_vec3 extent) {
    return float_clamp(vec3_dot(offset, extent) / (vec3_dot(extent, extent) + TINY), 0, 1);
}

/* The share of the way along a path at which it is nearest to a capsule: first to its endless line, then to the point
 * of the capsule that is nearest to there. */
static float nearest_share_to_capsule(const rp_hitbox *capsule, rp_vec3 start, rp_vec3 path) {
    rp_vec3 extent = segment_of(capsule);
    rp_vec3 offset = vec3_sub(capsule->position, start);
    float to_line = share_along(vec3_cross(offset, extent), vec3_cross(path, extent));
    float on_capsule = share_along(vec3_sub(vec3_scale(path, to_line), offset), extent);
    return share_along(vec3_add_scaled(offset, extent, on_capsule), path);
}

/* The gap to a convex shape falls and then rises, so bisection finds where it turns. */
static float nearest_share_to_box(const rp_hitbox *box, rp_vec3 start, rp_vec3 path) {
    float low = 0;
    float high = 1;
    for (int step = 0; step < FLT_MANT_DIG; step++) {
        float middle = (low + high) / 2;
        if (vec3_dot(away_from_core(box, vec3_add_scaled(start, path, middle)), path) < 0) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high;
}

float rpi_hitbox_segment_distance(const rp_hitbox *hitbox, rp_vec3 start, rp_vec3 end, rp_vec3 *nearest) {
    rp_vec3 path = vec3_sub(end, start);
    float share = hitbox->shape == RP_SHAPE_BOX ? nearest_share_to_box(hitbox, start, path)
                                                : nearest_share_to_capsule(hitbox, start, path);
    rp_hit hit;
    rpi_hitbox_measure(hitbox, vec3_add_scaled(start, path, share), &hit);
    *nearest = hit.point;
    return hit.distance;
}
