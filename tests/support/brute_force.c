#include "support/brute_force.h"

#include <math.h>

typedef struct point {
    double x, y, z;
} point;

static point widen(rp_vec3 v) {
    return (point){ v.x, v.y, v.z };
}

static point plus(point a, point b, double times) {
    return (point){ a.x + b.x * times, a.y + b.y * times, a.z + b.z * times };
}

static double dot(point a, point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point cross(point a, point b) {
    return (point){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static double segment_gap(point offset, point extent) {
    double share = dot(extent, extent) > 0 ? dot(offset, extent) / dot(extent, extent) : 0;
    point away = plus(offset, extent, share < 0 ? 0 : share > 1 ? -1 : -share);
    return sqrt(dot(away, away));
}

static double box_gap(const rp_hitbox *box, point offset) {
    point axis = { -box->rotation.x, -box->rotation.y, -box->rotation.z };
    double squared = dot(axis, axis) + (double)box->rotation.w * box->rotation.w;
    if (squared > 0) {
        offset = plus(offset, cross(axis, plus(cross(axis, offset), offset, box->rotation.w)), 2 / squared);
    }
    point past = plus((point){ fabs(offset.x), fabs(offset.y), fabs(offset.z) }, widen(box->extent), -1);
    point outside = { fmax(past.x, 0), fmax(past.y, 0), fmax(past.z, 0) };
    return sqrt(dot(outside, outside)) + fmin(fmax(past.x, fmax(past.y, past.z)), 0);
}

static double hitbox_gap(const void *shape, point at) {
    const rp_hitbox *hitbox = shape;
    point offset = plus(at, widen(hitbox->position), -1);
    if (hitbox->shape == RP_SHAPE_BOX) {
        return box_gap(hitbox, offset);
    }
    return segment_gap(offset, hitbox->shape == RP_SHAPE_CAPSULE ? widen(hitbox->extent) : (point){}) - hitbox->radius;
}

static double triangle_gap(const void *shape, point at) {
    const rp_level_triangle *triangle = shape;
    const point corners[3] = { widen(triangle->a), widen(triangle->b), widen(triangle->c) };
    point normal = cross(plus(corners[1], corners[0], -1), plus(corners[2], corners[0], -1));
    double to_edge = INFINITY;
    int edges_within = 0;
    for (int corner = 0; corner < 3; corner++) {
        point edge = plus(corners[(corner + 1) % 3], corners[corner], -1);
        point offset = plus(at, corners[corner], -1);
        to_edge = fmin(to_edge, segment_gap(offset, edge));
        edges_within += dot(cross(edge, offset), normal) >= 0;
    }
    return edges_within == 3 ? fabs(dot(plus(at, corners[0], -1), normal)) / sqrt(dot(normal, normal)) : to_edge;
}

/* The gap to a convex shape falls and then rises along a line. A ternary search finds a point of contact, if there is
 * one, and bisection finds the first. */
static double first_contact(double (*gap)(const void *, point), const void *shape, const rp_ray *ray, double margin) {
    point origin = widen(ray->origin);
    double speed = sqrt(dot(widen(ray->direction), widen(ray->direction)));
    point direction = plus((point){}, widen(ray->direction), speed > 0 ? 1 / speed : 0);
    double reach = ray->radius + margin;
    if (gap(shape, origin) <= reach) {
        return 0;
    }
    double low = 0;
    double high = ray->length;
    while (gap(shape, plus(origin, direction, high)) > reach) {
        double early = low + (high - low) / 3;
        double late = high - (high - low) / 3;
        double early_gap = gap(shape, plus(origin, direction, early));
        if (high - low < 1e-9 || early_gap - reach > high - low) {
            return INFINITY;
        }
        if (early_gap <= gap(shape, plus(origin, direction, late))) {
            high = late;
        } else {
            low = early;
        }
    }
    for (low = 0; high - low > 1e-9;) {
        double middle = (low + high) / 2;
        *(gap(shape, plus(origin, direction, middle)) <= reach ? &high : &low) = middle;
    }
    return high;
}

double brute_gap(const rp_hitbox *hitbox, rp_vec3 at) {
    return hitbox_gap(hitbox, widen(at));
}

double brute_cast(const rp_hitbox *hitbox, const rp_ray *ray, double margin) {
    return first_contact(hitbox_gap, hitbox, ray, margin);
}

double brute_cast_triangle(const rp_level_triangle *triangle, const rp_ray *ray, double margin) {
    return first_contact(triangle_gap, triangle, ray, fmax(margin, 1e-8 - ray->radius));
}
