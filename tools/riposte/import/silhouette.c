#include "silhouette.h"

#include <stdlib.h>

constexpr int MAX_SIDE = 1024;

/* The share of its size by which a grid extends past the mesh, to catch the capsules that do. */
constexpr float MARGIN = 0.08F;

rp_vec3 direction_of(uint32_t index, uint32_t count, uint32_t seed) {
    float y = ((float)index + spread(seed * 7 + 3)) / (float)count;
    float angle = 2 * PI * spread(index + seed * seed * 31 + seed);
    float across = sqrtf(1 - y * y);
    return (rp_vec3){ across * cosf(angle), y, across * sinf(angle) };
}

/* The whole numbers from `low` to `high` that are within a grid's side. */
typedef struct range {
    int first, last;
} range;

static range range_of(float low, float high, int size) {
    return (range){ size - (int)((float)size - clamp(low, 0, (float)size)), (int)clamp(high + 1, 0, (float)size) - 1 };
}

/* Twice the signed area. */
static float span_of(spot a, spot b, spot c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void draw_triangle(silhouette *view, spot a, spot b, spot c, const uint8_t parts[3]) {
    range columns = range_of(least(a.x, least(b.x, c.x)), most(a.x, most(b.x, c.x)), view->width);
    range rows = range_of(least(a.y, least(b.y, c.y)), most(a.y, most(b.y, c.y)), view->height);
    float span = span_of(a, b, c);
    if (columns.first > columns.last || span == 0) {
        return;
    }
    float sign = copysignf(1, span);
    for (int y = rows.first; y <= rows.last; y++) {
        for (int x = columns.first; x <= columns.last; x++) {
            spot at = { (float)x, (float)y };
            float near_a = sign * span_of(at, b, c);
            float near_b = sign * span_of(at, c, a);
            float near_c = sign * span_of(at, a, b);
            if (least(near_a, least(near_b, near_c)) >= 0) {
                int corner = near_a >= most(near_b, near_c) ? 0 : 1 + (near_c > near_b);
                view->parts[y * view->width + x] |= (uint64_t)1 << parts[corner];
            }
        }
    }
}

/* Sizes the grid round the mesh. Returns where each vertex falls, as x and y. */
static rp_vec3 *frame_mesh(silhouette *view, posed_mesh mesh) {
    uint32_t count = mesh.shape->vertex_count;
    rp_vec3 *flat = allocate(count, sizeof(rp_vec3));
    for (uint32_t i = 0; i < count; i++) {
        flat[i] = (rp_vec3){ dot(mesh.positions[i], view->right), dot(mesh.positions[i], view->up), 0 };
    }
    bounds box = bounds_of(flat, count);
    view->pixel = most(view->pixel, bounds_size(box) / MAX_SIDE);
    float margin = MARGIN * bounds_size(box) / view->pixel;
    view->origin = (spot){ margin - box.low.x / view->pixel, margin - box.low.y / view->pixel };
    view->width = (int)((box.high.x - box.low.x) / view->pixel + 2 * margin) + 1;
    view->height = (int)((box.high.y - box.low.y) / view->pixel + 2 * margin) + 1;
    for (uint32_t i = 0; i < count; i++) {
        flat[i] = add_scaled((rp_vec3){ view->origin.x, view->origin.y, 0 }, flat[i], 1 / view->pixel);
    }
    return flat;
}

silhouette silhouette_of(posed_mesh mesh, rp_vec3 toward, float pixel) {
    static const uint8_t one_part[3] = {};
    silhouette view = { .right = perpendicular(toward), .pixel = pixel };
    view.up = cross(toward, view.right);
    rp_vec3 *flat = frame_mesh(&view, mesh);
    view.parts = allocate((size_t)view.width * (size_t)view.height, sizeof(uint64_t));
    for (uint32_t i = 0; i < mesh.shape->triangle_count; i++) {
        const uint32_t *corners = mesh.shape->triangles[i].corners;
        rp_vec3 a = flat[corners[0]];
        rp_vec3 b = flat[corners[1]];
        rp_vec3 c = flat[corners[2]];
        draw_triangle(&view, (spot){ a.x, a.y }, (spot){ b.x, b.y }, (spot){ c.x, c.y },
                      mesh.corner_parts ? mesh.corner_parts[i] : one_part);
    }
    free(flat);
    return view;
}

float pixel_for_hits(posed_mesh mesh, float hits) {
    constexpr int VIEWS = 6;
    constexpr int FINEST = 256;
    float finest = bounds_size(bounds_of(mesh.positions, mesh.shape->vertex_count)) / FINEST;
    float found = 0;
    for (uint32_t i = 0; i < VIEWS; i++) {
        silhouette view = silhouette_of(mesh, direction_of(i, VIEWS, 0), finest);
        found += silhouette_compare(&view, nullptr, 0, nullptr).mesh_only / VIEWS;
        free(view.parts);
    }
    return finest * most(sqrtf(found / hits), 1);
}

stadium stadium_of(const silhouette *view, rp_capsule capsule) {
    spot start = spot_of(view, capsule.start);
    spot end = spot_of(view, capsule.end);
    spot axis = { end.x - start.x, end.y - start.y };
    return (stadium){ start, axis, capsule.radius / view->pixel, 1 / most(axis.x * axis.x + axis.y * axis.y, 1e-6F) };
}

static void draw_stadium(const silhouette *view, const stadium *shape, uint8_t *covered) {
    range columns = range_of(shape->start.x + least(shape->axis.x, 0) - shape->radius,
                             shape->start.x + most(shape->axis.x, 0) + shape->radius, view->width);
    range rows = range_of(shape->start.y + least(shape->axis.y, 0) - shape->radius,
                          shape->start.y + most(shape->axis.y, 0) + shape->radius, view->height);
    for (int y = rows.first; y <= rows.last; y++) {
        for (int x = columns.first; x <= columns.last; x++) {
            covered[y * view->width + x] |= stadium_covers(shape, (spot){ (float)x, (float)y });
        }
    }
}

static uint32_t nearest_stadium(const stadium *stadiums, uint32_t count, spot at) {
    uint32_t nearest = 0;
    float least_gap = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        float gap = sqrtf(stadium_offset(&stadiums[i], at)) - stadiums[i].radius;
        if (gap < least_gap) {
            nearest = i;
            least_gap = gap;
        }
    }
    return nearest;
}

tally silhouette_compare(const silhouette *view, const stadium *stadiums, uint32_t count, tally *blame) {
    int size = view->width * view->height;
    uint8_t *covered = allocate((size_t)size, 1);
    for (uint32_t i = 0; i < count; i++) {
        draw_stadium(view, &stadiums[i], covered);
    }
    int on_mesh = 0;
    int on_capsules = 0;
    int on_both = 0;
    for (int i = 0; i < size; i++) {
        int hits_mesh = view->parts[i] != 0;
        on_mesh += hits_mesh;
        on_capsules += covered[i];
        on_both += hits_mesh & covered[i];
    }
    for (int i = 0; blame && i < size; i++) {
        if ((view->parts[i] != 0) != covered[i]) {
            div_t at = div(i, view->width);
            tally *culprit = &blame[nearest_stadium(stadiums, count, (spot){ (float)at.rem, (float)at.quot })];
            *(covered[i] ? &culprit->capsules_only : &culprit->mesh_only) += 1;
        }
    }
    free(covered);
    return (tally){ (float)on_both, (float)(on_mesh - on_both), (float)(on_capsules - on_both) };
}
