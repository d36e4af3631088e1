/* A silhouette is a grid of parallel rays, each marked with the parts of a posed mesh that it passes through. From that
 * direction a capsule is a stadium, so comparing capsules with the mesh needs only plane geometry. */
#ifndef RIPOSTE_IMPORT_SILHOUETTE_H
#define RIPOSTE_IMPORT_SILHOUETTE_H

#include "model.h"

/* Parts and capsules are each a bit in a mask. */
enum { MAX_CAPSULES = 64 };

/* In pixels; each ray passes through whole coordinates. */
typedef struct spot {
    float x, y;
} spot;

typedef struct silhouette {
    rp_vec3 right, up; /* of unit length */
    float pixel;       /* in metres */
    spot origin;       /* where the rig's origin falls */
    int width, height;
    uint64_t *parts;
} silhouette;

/* A mesh in one pose. */
typedef struct posed_mesh {
    const model *shape;
    const rp_vec3 *positions;
    uint8_t (*corner_parts)[3]; /* for each triangle; nullptr makes it all one part */
} posed_mesh;

/* One of `count` directions that cover a hemisphere, which from both ends is all round. Each seed gives another set. */
rp_vec3 direction_of(uint32_t index, uint32_t count, uint32_t seed);

/* `toward` points at the viewer. The pixel grows if the grid would be too large. Free `parts`. */
silhouette silhouette_of(posed_mesh mesh, rp_vec3 toward, float pixel);

/* The size of pixel at which about so many rays hit the mesh. */
float pixel_for_hits(posed_mesh mesh, float hits);

static inline spot spot_of(const silhouette *view, rp_vec3 point) {
    return (spot){ view->origin.x + dot(point, view->right) / view->pixel,
                   view->origin.y + dot(point, view->up) / view->pixel };
}

/* The parts along the nearest ray. */
static inline uint64_t parts_at(const silhouette *view, spot at) {
    float x = at.x + 0.5F;
    float y = at.y + 0.5F;
    bool is_inside = x >= 0 && y >= 0 && x < (float)view->width && y < (float)view->height;
    return is_inside ? view->parts[(int)y * view->width + (int)x] : 0;
}

typedef struct stadium {
    spot start, axis;
    float radius;
    float inverse_square_length;
} stadium;

stadium stadium_of(const silhouette *view, rp_capsule capsule);

/* The square of the distance from its axis. */
static inline float stadium_offset(const stadium *shape, spot at) {
    float x = at.x - shape->start.x;
    float y = at.y - shape->start.y;
    float along = clamp((x * shape->axis.x + y * shape->axis.y) * shape->inverse_square_length, 0, 1);
    x -= along * shape->axis.x;
    y -= along * shape->axis.y;
    return x * x + y * y;
}

static inline bool stadium_covers(const stadium *shape, spot at) {
    return stadium_offset(shape, at) <= shape->radius * shape->radius;
}

/* Counts of rays. */
typedef struct tally {
    float both, mesh_only, capsules_only;
} tally;

/* Of rays that hit the mesh, the share that hit a capsule. */
static inline float tally_covered(tally rays) {
    return rays.both + rays.mesh_only > 0 ? rays.both / (rays.both + rays.mesh_only) : 1;
}

/* Of rays that hit a capsule, the share that miss the mesh. */
static inline float tally_excess(tally rays) {
    return rays.capsules_only / most(rays.both + rays.capsules_only, 1);
}

static inline void tally_add(tally *total, tally more) {
    total->both += more.both;
    total->mesh_only += more.mesh_only;
    total->capsules_only += more.capsules_only;
}

/* Compares every ray. With `blame`, also adds each wrong ray to the tally of the capsule nearest to it. */
tally silhouette_compare(const silhouette *view, const stadium *stadiums, uint32_t count, tally *blame);

#endif
