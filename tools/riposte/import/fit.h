/* Fitting capsules to a character, in three steps:
 *   parts.c   groups its bones into parts, each rigid enough for one bone to carry;
 *   refine.c  moves capsules until their outlines match the mesh's, in many poses and from many directions;
 *   fit.c     starts each part with one capsule, and splits the worst while that pays. */
#ifndef RIPOSTE_IMPORT_FIT_H
#define RIPOSTE_IMPORT_FIT_H

#include "anatomy.h"
#include "silhouette.h"

/* What a fit is held to. */
constexpr float LEAST_COVERED = 0.9F;
constexpr float MOST_EXCESS = 0.2F;

/* How far a fit is toward the nearer of those limits: 0 is perfect, and 1 is on it. */
static inline float badness(tally rays) {
    return most((1 - tally_covered(rays)) / (1 - LEAST_COVERED), tally_excess(rays) / MOST_EXCESS);
}

/* A point on the surface at rest. Each stands for the same area. */
typedef struct surface_point {
    rp_vec3 position;
    uint32_t part;
} surface_point;

typedef struct part {
    uint32_t bone; /* that carries it */
    zone zone;
} part;

/* What a fit learns from. */
typedef struct study {
    const model *shape;
    const anatomy *body;
    sample_pose *poses; /* the first is the rest */
    uint32_t pose_count;
    part parts[MAX_CAPSULES];
    uint32_t part_count;
    uint8_t (*corner_parts)[3];
    surface_point *points;
    uint32_t point_count;
    silhouette *views;
    uint32_t *view_poses;
    uint32_t view_count;
    float pixel;
    float miss_cost; /* of a ray that hits only the mesh, where one that hits only a capsule costs 1 */
} study;

typedef struct fitted_capsule {
    rp_capsule shape; /* at rest */
    uint32_t part;
} fitted_capsule;

typedef struct capsule_set {
    fitted_capsule capsules[MAX_CAPSULES];
    uint32_t count;
} capsule_set;

/* parts.c: fills in `parts` and `corner_parts`, with no more parts than `most_parts`. */
void group_parts(study *subject, uint32_t most_parts);

/* refine.c: improves the capsules whose bits are in `moving`. */
void refine(const study *subject, capsule_set *set, uint64_t moving, uint32_t steps);

/* refine.c: how the capsules look in one of the views. */
void project_capsules(const study *subject, const capsule_set *set, uint32_t view, stadium *stadiums);

/* ---- fit.c ---- */

typedef struct fitted_hitbox {
    rp_capsule shape; /* at rest */
    uint32_t bone;
    zone zone;
} fitted_hitbox;

typedef struct fit {
    fitted_hitbox hitboxes[MAX_CAPSULES]; /* by zone, and the largest of each zone's bones first */
    uint32_t count;
} fit;

/* With `most_capsules` at 0, a humanoid gets up to 24, and anything else gets more if it needs them. */
bool fit_character(fit *result, const model *shape, const anatomy *body, uint32_t most_capsules);

/* Compares a fit with the mesh in one pose, along rays that it was not fitted to. */
tally measure_fit(const fit *result, const model *shape, const sample_pose *pose, float pixel, uint32_t directions);

#endif
