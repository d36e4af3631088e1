#include "fit.h"

#include <stdlib.h>

enum {
    MOST_BONES = 4096,
    MOST_POSES = 40,
    CLIP_VIEWS = 160, /* shared among the poses from clips */
    REST_VIEWS = 48,
    HITS_PER_VIEW = 2000,
    SURFACE_POINTS = 8000,
    FEWEST_POINTS = 4, /* that a capsule is started from */
    SPLIT_WAYS = 4,    /* across each principal axis, or by starting anew where the mesh sticks out furthest */
    MOST_FAILURES = 6, /* splits that did not pay, before giving up */
    TRIAL_STRIDE = 3,  /* splits are judged on one view in so many */
    TRIAL_STEPS = 40,
    SETTLING_STEPS = 60,
    FINAL_STEPS = 120
};

/* A split must put right this share of all rays: more once the fit is close, since a short rig is easier to edit. */
constexpr float WORTHWHILE_WHEN_LOOSE = 0.002F;
constexpr float WORTHWHILE_WHEN_CLOSE = 0.006F;

/* A fit is close when its mean badness is below this, which leaves room for the poses that are worse than the mean. */
constexpr float CLOSE = 0.5F;

/* A shot that passes through a body is worse than one that hits a little air. */
constexpr float USUAL_MISS_COST = 2.0F;

/* The rest, and moments spread over all clips, so that the fit does not depend on which are baked. */
static bool sample_poses(study *subject) {
    const model *shape = subject->shape;
    uint32_t moments = shape->clip_count ? MOST_POSES : 0;
    subject->poses = allocate(moments + 1, sizeof(sample_pose));
    bool is_sound = sample_pose_create(&subject->poses[subject->pose_count++], shape, nullptr, 0);
    for (uint32_t i = 0; i < moments && is_sound; i++) {
        const model_clip *clip = &shape->clips[i * shape->clip_count / moments];
        is_sound =
            sample_pose_create(&subject->poses[subject->pose_count++], shape, clip, clip->seconds * spread(i + 1));
    }
    return is_sound;
}

static void scatter_points(study *subject) {
    const rp_vec3 *positions = subject->poses[0].positions;
    float due = 0.5F;
    subject->point_count = 0;
    for (uint32_t i = 0; i < subject->shape->triangle_count; i++) {
        const triangle *face = &subject->shape->triangles[i];
        due += triangle_area(face, positions) / subject->body->area * (float)SURFACE_POINTS;
        while (due >= 1 && subject->point_count < SURFACE_POINTS) {
            uint32_t draw = subject->point_count++;
            float inward = sqrtf(spread(draw));
            float across = spread(draw * draw);
            rp_vec3 far = blend(positions[face->corners[1]], positions[face->corners[2]], across);
            int corner = 1 - inward > inward * most(across, 1 - across) ? 0 : 1 + (across > 0.5F);
            subject->points[draw] =
                (surface_point){ blend(positions[face->corners[0]], far, inward), subject->corner_parts[i][corner] };
            due -= 1;
        }
    }
}

static void draw_views(study *subject) {
    for (uint32_t pose = 0; pose < subject->pose_count; pose++) {
        posed_mesh mesh = { subject->shape, subject->poses[pose].positions, subject->corner_parts };
        uint32_t count =
            pose > 0 ? CLIP_VIEWS / MOST_POSES : REST_VIEWS + (subject->pose_count == 1 ? CLIP_VIEWS / 2 : 0);
        for (uint32_t i = 0; i < count; i++) {
            subject->view_poses[subject->view_count] = pose;
            subject->views[subject->view_count++] = silhouette_of(mesh, direction_of(i, count, pose), subject->pixel);
        }
    }
}

static void erase_views(study *subject) {
    while (subject->view_count > 0) {
        free(subject->views[--subject->view_count].parts);
    }
}

static tally compare_views(const study *subject, const capsule_set *set, uint32_t stride, tally *blame) {
    tally total = {};
    for (uint32_t view = 0; view < subject->view_count; view += stride) {
        stadium stadiums[MAX_CAPSULES];
        project_capsules(subject, set, view, stadiums);
        tally_add(&total, silhouette_compare(&subject->views[view], stadiums, set->count, blame));
    }
    return total;
}

static float cost_of(const study *subject, tally rays) {
    return subject->miss_cost * rays.mesh_only + rays.capsules_only;
}

/* The capsule whose surface has about the same spread as the points. */
static rp_capsule capsule_round(const study *subject, const rp_vec3 *points, uint32_t count) {
    principal_axes spreads = principal_axes_of(points, count);
    float radius = most(sqrtf(spreads.variances[1] + spreads.variances[2]), subject->pixel / 2);
    float half_length = most(sqrtf(3 * spreads.variances[0]) - 0.7F * radius, 0.1F * radius);
    return (rp_capsule){ .start = add_scaled(spreads.centre, spreads.axes[0], -half_length),
                         .end = add_scaled(spreads.centre, spreads.axes[0], half_length),
                         .radius = radius };
}

/* The points of a part that are nearer to one of its capsules than to its others; all of them for NONE. */
static uint32_t gather_points(const study *subject, const capsule_set *set, uint32_t of_part, uint32_t capsule,
                              rp_vec3 *points) {
    uint32_t count = 0;
    for (const surface_point *each = subject->points; each < subject->points + subject->point_count; each++) {
        bool is_mine = each->part == of_part;
        for (uint32_t i = 0; i < set->count && is_mine && capsule != NONE; i++) {
            is_mine =
                set->capsules[i].part != of_part || capsule_distance(set->capsules[i].shape, each->position) >=
                                                        capsule_distance(set->capsules[capsule].shape, each->position);
        }
        if (is_mine) {
            points[count++] = each->position;
        }
    }
    return count;
}

/* Sorts points into two runs for the two halves of a split, and returns the length of the first. */
static uint32_t divide_points(rp_vec3 *points, uint32_t count, rp_capsule whole, int way) {
    principal_axes spreads = principal_axes_of(points, count);
    rp_vec3 furthest = spreads.centre;
    for (uint32_t i = 0; i < count; i++) {
        furthest = capsule_distance(whole, points[i]) > capsule_distance(whole, furthest) ? points[i] : furthest;
    }
    uint32_t first_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 point = points[i];
        if (way < 3 ? dot(subtract(point, spreads.centre), spreads.axes[way]) < 0
                    : 3 * capsule_distance(whole, point) < distance(point, furthest)) {
            points[i] = points[first_count];
            points[first_count++] = point;
        }
    }
    return first_count;
}

/* As a mask. */
static uint64_t capsules_of_part(const capsule_set *set, uint32_t of_part) {
    uint64_t mask = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        mask |= (uint64_t)(set->capsules[i].part == of_part) << i;
    }
    return mask;
}

/* Tries each way to split a capsule, and keeps the best if it costs less than `to_beat`. */
static bool split(const study *subject, capsule_set *set, uint32_t index, float to_beat) {
    const capsule_set before = *set;
    fitted_capsule whole = before.capsules[index];
    rp_vec3 *points = allocate(subject->point_count, sizeof(rp_vec3));
    uint32_t count = gather_points(subject, &before, whole.part, index, points);
    for (int way = 0; way < SPLIT_WAYS; way++) {
        uint32_t first_count = divide_points(points, count, whole.shape, way);
        if (first_count < FEWEST_POINTS || count - first_count < FEWEST_POINTS) {
            continue;
        }
        capsule_set trial = before;
        trial.capsules[index].shape = capsule_round(subject, points, first_count);
        trial.capsules[trial.count++] =
            (fitted_capsule){ capsule_round(subject, points + first_count, count - first_count), whole.part };
        refine(subject, &trial, capsules_of_part(&trial, whole.part), TRIAL_STEPS);
        float cost = cost_of(subject, compare_views(subject, &trial, TRIAL_STRIDE, nullptr));
        if (cost < to_beat) {
            to_beat = cost;
            *set = trial;
        }
    }
    free(points);
    return set->count > before.count;
}

static void split_worst(const study *subject, capsule_set *set, uint32_t most_capsules) {
    uint64_t settled = 0;
    for (uint32_t failures = 0; set->count < most_capsules && failures < MOST_FAILURES;) {
        tally blame[MAX_CAPSULES] = {};
        tally rays = compare_views(subject, set, TRIAL_STRIDE, blame);
        uint32_t worst = NONE;
        for (uint32_t i = 0; i < set->count; i++) {
            if (!(settled >> i & 1) && (worst == NONE || cost_of(subject, blame[i]) > cost_of(subject, blame[worst]))) {
                worst = i;
            }
        }
        if (worst == NONE) {
            return;
        }
        float worthwhile = badness(rays) < CLOSE ? WORTHWHILE_WHEN_CLOSE : WORTHWHILE_WHEN_LOOSE;
        if (!split(subject, set, worst, cost_of(subject, rays) - worthwhile * (rays.both + rays.mesh_only))) {
            settled |= (uint64_t)1 << worst;
            failures++;
        }
    }
}

/* Settling can leave a capsule hidden inside others of its part. */
static void drop_idle(const study *subject, capsule_set *set) {
    tally rays = compare_views(subject, set, TRIAL_STRIDE, nullptr);
    for (uint32_t i = set->count; i-- > 0;) {
        capsule_set trial = *set;
        trial.capsules[i] = trial.capsules[--trial.count];
        if (!capsules_of_part(&trial, set->capsules[i].part)) {
            continue;
        }
        tally without = compare_views(subject, &trial, TRIAL_STRIDE, nullptr);
        if (cost_of(subject, without) - cost_of(subject, rays) < WORTHWHILE_WHEN_LOOSE * rays.both) {
            *set = trial;
            rays = without;
        }
    }
}

/* Trades the two kinds of wrong ray until each is about as far inside its limit as the other. */
static void balance(study *subject, capsule_set *set, uint32_t steps) {
    tally rays = compare_views(subject, set, TRIAL_STRIDE, nullptr);
    float missed = (1 - tally_covered(rays)) / (1 - LEAST_COVERED);
    float excess = tally_excess(rays) / MOST_EXCESS;
    subject->miss_cost = clamp(subject->miss_cost * (missed + 0.01F) / (excess + 0.01F), USUAL_MISS_COST, 6);
    refine(subject, set, UINT64_MAX, steps);
}

static tally fit_within(study *subject, capsule_set *set, uint32_t most_capsules) {
    /* A fifth of the capsules are kept for parts that one capsule does not suit. */
    group_parts(subject, most_capsules - most_capsules / 5);
    scatter_points(subject);
    draw_views(subject);
    subject->miss_cost = USUAL_MISS_COST;
    set->count = 0;
    rp_vec3 *points = allocate(subject->point_count, sizeof(rp_vec3));
    for (uint32_t i = 0; i < subject->part_count; i++) {
        uint32_t count = gather_points(subject, set, i, NONE, points);
        if (count > 0) {
            set->capsules[set->count++] = (fitted_capsule){ capsule_round(subject, points, count), i };
        }
    }
    free(points);
    refine(subject, set, UINT64_MAX, SETTLING_STEPS);
    split_worst(subject, set, most_capsules);
    balance(subject, set, SETTLING_STEPS);
    drop_idle(subject, set);
    balance(subject, set, FINAL_STEPS);
    tally rays = compare_views(subject, set, 1, nullptr);
    erase_views(subject);
    return rays;
}

static int by_zone_and_bone(const void *left, const void *right) {
    const fitted_hitbox *a = left;
    const fitted_hitbox *b = right;
    if (a->zone != b->zone) {
        return (a->zone + ZONE_COUNT - 1) % ZONE_COUNT < (b->zone + ZONE_COUNT - 1) % ZONE_COUNT ? -1 : 1;
    }
    if (a->bone != b->bone) {
        return a->bone < b->bone ? -1 : 1;
    }
    return (a->shape.radius < b->shape.radius) - (a->shape.radius > b->shape.radius);
}

/* The badness at which it gets more capsules than a humanoid. A tall shape may be a humanoid with odd names. */
static float badness_to_grow(const study *subject) {
    if (is_humanoid(subject->shape, subject->body)) {
        return INFINITY;
    }
    bounds box = bounds_of(subject->poses[0].positions, subject->shape->vertex_count);
    return box.high.y - box.low.y > 0.7F * bounds_size(box) ? 0.9F : 0.6F;
}

static void fit_study(fit *result, study *subject, uint32_t most_capsules) {
    static const uint32_t allowances[] = { 24, 40, MAX_CAPSULES };
    capsule_set set;
    for (size_t i = 0; i < COUNT_OF(allowances); i++) {
        tally rays = fit_within(subject, &set, most_capsules ? most_capsules : allowances[i]);
        if (most_capsules || badness(rays) <= badness_to_grow(subject)) {
            break;
        }
    }
    result->count = set.count;
    for (uint32_t i = 0; i < set.count; i++) {
        part owner = subject->parts[set.capsules[i].part];
        result->hitboxes[i] = (fitted_hitbox){ set.capsules[i].shape, owner.bone, owner.zone };
    }
    qsort(result->hitboxes, result->count, sizeof(fitted_hitbox), by_zone_and_bone);
}

static bool is_a_character(const model *shape, const anatomy *body) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->node_count; i++) {
        count += body->bones[i].skin.weight > 0;
    }
    if (count == 0) {
        fail("cannot import %s: its meshes are specks, far apart; leave the strays out with --without", shape->path);
    } else if (count > MOST_BONES) {
        fail("cannot import %s: it is over the limit of %d bones and rigid meshes; a scene needs --level", shape->path,
             MOST_BONES);
    }
    return count > 0 && count <= MOST_BONES;
}

bool fit_character(fit *result, const model *shape, const anatomy *body, uint32_t most_capsules) {
    if (!is_a_character(shape, body)) {
        return false;
    }
    study subject = { .shape = shape,
                      .body = body,
                      .corner_parts = allocate(shape->triangle_count, sizeof *subject.corner_parts),
                      .points = allocate(SURFACE_POINTS, sizeof(surface_point)),
                      .views = allocate(REST_VIEWS + CLIP_VIEWS, sizeof(silhouette)),
                      .view_poses = allocate(REST_VIEWS + CLIP_VIEWS, sizeof(uint32_t)) };
    bool is_sound = sample_poses(&subject);
    if (is_sound) {
        subject.pixel = pixel_for_hits((posed_mesh){ shape, subject.poses[0].positions }, HITS_PER_VIEW);
        fit_study(result, &subject, most_capsules);
    }
    for (uint32_t i = 0; i < subject.pose_count; i++) {
        sample_pose_destroy(&subject.poses[i]);
    }
    free(subject.poses);
    free(subject.corner_parts);
    free(subject.points);
    free(subject.views);
    free(subject.view_poses);
    return is_sound;
}

tally measure_fit(const fit *result, const model *shape, const sample_pose *pose, float pixel, uint32_t directions) {
    tally total = {};
    for (uint32_t d = 0; d < directions; d++) {
        rp_vec3 toward = direction_of(d, directions, MOST_POSES + 1);
        silhouette view = silhouette_of((posed_mesh){ shape, pose->positions }, toward, pixel);
        stadium stadiums[MAX_CAPSULES];
        for (uint32_t i = 0; i < result->count; i++) {
            const fitted_hitbox *hitbox = &result->hitboxes[i];
            stadiums[i] = stadium_of(&view, map_capsule(&pose->motions[hitbox->bone], hitbox->shape));
        }
        tally_add(&total, silhouette_compare(&view, stadiums, result->count, nullptr));
        free(view.parts);
    }
    return total;
}
