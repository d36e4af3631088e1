/* One cast at one wall. Things rest on walls and slide along them, so a contact counts only if it leads further in. */
#include "geometry/level.h"

/* The cosine below which a direction is along a surface. */
constexpr float ALONG = 1e-4f;

/* The cosine below which a contact may be only the seam between two flush walls. */
constexpr float GLANCING = 0.2f;

static bool leads_in(const cast *ray, rp_vec3 normal, float cosine) {
    return vec3_dot(ray->direction, normal) < -cosine;
}

static inline bool sphere_cast(away_function away_from, const void *shape, cast ray, float skin, touch *found) {
    if (!convex_sweep(away_from, shape, ray, found) || !leads_in(&ray, found->normal, ALONG)) {
        return false;
    }
    if (leads_in(&ray, found->normal, GLANCING) || ray.radius <= 2 * skin) {
        return true;
    }
    touch deeper;
    ray.radius -= skin;
    ray.length = LONGEST_CAST;
    return convex_sweep(away_from, shape, ray, &deeper);
}

/* ---- Boxes ---- */

/* For a point in or beside a box: the normal of the nearest face, and how far behind it the point is. */
static touch nearest_face(rp_vec3 half, rp_vec3 point) {
    rp_vec3 depth = vec3_sub(half, vec3_abs(point));
    if (depth.y <= depth.x && depth.y <= depth.z) {
        return (touch){ depth.y, { 0, point.y < 0 ? -1.0f : 1.0f, 0 } };
    }
    if (depth.x <= depth.z) {
        return (touch){ depth.x, { point.x < 0 ? -1.0f : 1.0f, 0, 0 } };
    }
    return (touch){ depth.z, { 0, 0, point.z < 0 ? -1.0f : 1.0f } };
}

/* A ray that only skims a face must not catch on the face around the corner, so it has to cross a smaller box too. */
static bool passes_under_skin(rp_vec3 half, const cast *ray, float skin) {
    rp_vec3 inner = vec3_max(vec3_sub(half, vec3(skin, skin, skin)), vec3_scale(half, 0.5f));
    box_span span = span_of_box(inner, ray->origin, ray->direction);
    return float_max(span.enter, 0) <= span.leave;
}

/* Whether a ray runs in the plane of one of a box's faces. */
static bool skims_box(rp_vec3 half, const cast *ray, float skin) {
    rp_vec3 off_face = vec3_abs(vec3_sub(half, vec3_abs(ray->origin)));
    rp_vec3 speed = vec3_abs(ray->direction);
    return (off_face.x <= skin && speed.x <= ALONG) || (off_face.y <= skin && speed.y <= ALONG) ||
           (off_face.z <= skin && speed.z <= ALONG);
}

static bool local_box_cast(rp_vec3 half, cast ray, float skin, touch *found) {
    touch face = nearest_face(half, ray.origin);
    if (face.distance >= -skin) {
        *found = (touch){ 0, face.normal };
        return face.distance > skin || (leads_in(&ray, face.normal, ALONG) && passes_under_skin(half, &ray, skin));
    }
    if (ray.radius > skin) {
        return sphere_cast(away_from_box, &half, ray, skin, found);
    }
    return box_sweep(half, ray, found) && !skims_box(half, &ray, skin);
}

/* ---- Triangles ---- */

static rp_vec3 away_from_triangle(const void *shape, rp_vec3 point) {
    const struct wall_triangle *triangle = shape;
    rp_vec3 away = vec3_scale(triangle->normal, vec3_dot(vec3_sub(point, triangle->corners[0]), triangle->normal));
    float least = INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        rp_vec3 edge = vec3_sub(triangle->corners[(corner + 1) % 3], triangle->corners[corner]);
        rp_vec3 offset = vec3_sub(point, triangle->corners[corner]);
        if (vec3_dot(vec3_cross(edge, offset), triangle->normal) < 0) {
            float share = float_clamp(vec3_dot(offset, edge) / vec3_dot(edge, edge), 0, 1);
            rp_vec3 from_edge = vec3_add_scaled(offset, edge, -share);
            if (vec3_dot(from_edge, from_edge) < least) {
                least = vec3_dot(from_edge, from_edge);
                away = from_edge;
            }
        }
    }
    return away;
}

/* Looks along the ray. Triangles that share an edge get exactly opposite answers for it, so no ray slips between. */
static bool triangle_covers_ray(const struct wall_triangle *triangle, const probe_block *probes, uint32_t ray) {
    const view *along = &probes->views[ray];
    float x[3];
    float y[3];
    for (int corner = 0; corner < 3; corner++) {
        rp_vec3 offset = vec3_sub(triangle->corners[corner], probes->casts[ray].origin);
        x[corner] = offset.x * along->right_x + offset.z * along->right_z;
        y[corner] = vec3_dot(offset, along->up);
    }
    rp_vec3 turns = vec3_cross(vec3(x[0], x[1], x[2]), vec3(y[0], y[1], y[2]));
    return float_min(float_min(turns.x, turns.y), turns.z) >= 0 || float_max(float_max(turns.x, turns.y), turns.z) <= 0;
}

static bool ray_at_plane(const struct wall_triangle *triangle, const cast *ray, float skin, touch *found) {
    float height = vec3_dot(vec3_sub(ray->origin, triangle->corners[0]), triangle->normal);
    float descent = -vec3_dot(ray->direction, triangle->normal);
    if (float_abs(height) <= skin) {
        *found = (touch){ 0, triangle->normal };
        return descent > ALONG;
    }
    if (height * descent <= 0) {
        return false;
    }
    *found = (touch){ height / descent, vec3_scale(triangle->normal, height > 0 ? 1.0f : -1.0f) };
    return found->distance <= ray->length;
}

bool rpi_wall_cast(const level_wall *target, const probe_block *probes, uint32_t ray, touch *found) {
    const cast *moving = &probes->casts[ray];
    float skin = wall_skin(moving->origin);
    if (target->solid == 0) {
        cast local = cast_into_box(moving, target->box.center, target->box.rotation);
        if (!local_box_cast(target->box.half_size, local, skin, found)) {
            return false;
        }
        found->normal = quat_rotate(target->box.rotation, found->normal);
        return true;
    }
    if (moving->radius > skin) {
        return sphere_cast(away_from_triangle, &target->triangle, *moving, skin, found);
    }
    return triangle_covers_ray(&target->triangle, probes, ray) && ray_at_plane(&target->triangle, moving, skin, found);
}
