/* Stochastic gradient ascent on the match between capsules and silhouettes. Moving a capsule changes only the rays on
 * its outline, so the gradient is a walk round that outline: each point pushes out where covering more would pay, and
 * pulls in where it would not. */
#include "fit.h"

constexpr int VIEWS_PER_STEP = 12;
constexpr int POINTS_PER_CIRCLE = 12;
constexpr int POINTS_PER_SIDE = 5;

/* How strongly a capsule keeps to its own part, against the wish to fill gaps in the whole. It keeps zones true. */
constexpr float LOYALTY = 0.5F;

/* The first step, as a share of a capsule's radius. Steps shrink from there. */
constexpr float FIRST_STEP = 0.15F;

/* One capsule in one view. */
typedef struct outline {
    const study *subject;
    const capsule_set *set;
    const silhouette *view;
    const stadium *stadiums;
    uint32_t self;
    spot start_pull, end_pull;
    float radius_pull;
} outline;

/* What it would be worth to cover a spot. */
static float worth_at(const outline *walk, spot at) {
    uint32_t own_part = walk->set->capsules[walk->self].part;
    bool is_covered = false;
    for (uint32_t i = 0; i < walk->set->count; i++) {
        if (stadium_covers(&walk->stadiums[i], at) && i != walk->self) {
            if (walk->set->capsules[i].part == own_part) {
                return 0;
            }
            is_covered = true;
        }
    }
    uint64_t parts = parts_at(walk->view, at);
    float to_whole = parts ? walk->subject->miss_cost : -1;
    return (is_covered ? 0 : to_whole) + (parts >> own_part & 1 ? LOYALTY : -LOYALTY);
}

/* Adds the pull of a stretch of outline, which faces `normal` from `along` the axis. */
static void feel(outline *walk, float along, spot normal, float stretch) {
    const stadium *shape = &walk->stadiums[walk->self];
    spot at = { shape->start.x + shape->axis.x * along + normal.x * shape->radius,
                shape->start.y + shape->axis.y * along + normal.y * shape->radius };
    float pull = worth_at(walk, at) * stretch;
    walk->start_pull.x += normal.x * pull * (1 - along);
    walk->start_pull.y += normal.y * pull * (1 - along);
    walk->end_pull.x += normal.x * pull * along;
    walk->end_pull.y += normal.y * pull * along;
    walk->radius_pull += pull;
}

static void walk_round(outline *walk, float jitter) {
    const stadium *shape = &walk->stadiums[walk->self];
    const float turn = 2 * PI / POINTS_PER_CIRCLE;
    spot normal = { cosf(turn * jitter), sinf(turn * jitter) };
    for (int i = 0; i < POINTS_PER_CIRCLE; i++) {
        feel(walk, (float)(normal.x * shape->axis.x + normal.y * shape->axis.y > 0), normal, turn * shape->radius);
        normal = (spot){ normal.x * cosf(turn) - normal.y * sinf(turn), normal.x * sinf(turn) + normal.y * cosf(turn) };
    }
    float inverse_length = sqrtf(shape->inverse_square_length);
    spot across = { -shape->axis.y * inverse_length, shape->axis.x * inverse_length };
    for (int i = 0; i < POINTS_PER_SIDE; i++) {
        float along = ((float)i + jitter) / POINTS_PER_SIDE;
        feel(walk, along, across, 1 / (inverse_length * POINTS_PER_SIDE));
        feel(walk, along, (spot){ -across.x, -across.y }, 1 / (inverse_length * POINTS_PER_SIDE));
    }
}

static const affine *motion_in_view(const study *subject, const fitted_capsule *capsule, uint32_t view) {
    return &subject->poses[subject->view_poses[view]].motions[subject->parts[capsule->part].bone];
}

void project_capsules(const study *subject, const capsule_set *set, uint32_t view, stadium *stadiums) {
    for (uint32_t i = 0; i < set->count; i++) {
        rp_capsule posed = map_capsule(motion_in_view(subject, &set->capsules[i], view), set->capsules[i].shape);
        stadiums[i] = stadium_of(&subject->views[view], posed);
    }
}

/* Takes a pull in a view back to the rest pose. */
static rp_vec3 pull_at_rest(const silhouette *view, const affine *motion, spot pull) {
    rp_vec3 posed = add_scaled(scaled(view->right, pull.x), view->up, pull.y);
    return (rp_vec3){ dot(motion->x, posed), dot(motion->y, posed), dot(motion->z, posed) };
}

static void add_gradients(const study *subject, const capsule_set *set, uint64_t moving, uint32_t draw,
                          rp_capsule *gradients) {
    uint32_t view = (uint32_t)(spread(draw) * (float)subject->view_count) % subject->view_count;
    stadium stadiums[MAX_CAPSULES];
    project_capsules(subject, set, view, stadiums);
    for (uint32_t i = 0; i < set->count; i++) {
        if (moving >> i & 1) {
            outline walk = { subject, set, &subject->views[view], stadiums, i };
            walk_round(&walk, spread(draw * draw + i));
            const affine *motion = motion_in_view(subject, &set->capsules[i], view);
            gradients[i].start = add(gradients[i].start, pull_at_rest(walk.view, motion, walk.start_pull));
            gradients[i].end = add(gradients[i].end, pull_at_rest(walk.view, motion, walk.end_pull));
            gradients[i].radius += walk.radius_pull;
        }
    }
}

/* Running means of a gradient and of its square, as in Adam: steps are long where pulls agree, whatever their size. */
typedef struct momentum {
    rp_vec3 pull;
    float power;
} momentum;

static rp_vec3 next_step(momentum *state, rp_vec3 gradient, float size) {
    state->pull = blend(state->pull, gradient, 0.4F);
    state->power += (dot(gradient, gradient) - state->power) * (state->power > 0 ? 0.1F : 1);
    return scaled(state->pull, size / (sqrtf(state->power) + 1e-6F));
}

void refine(const study *subject, capsule_set *set, uint64_t moving, uint32_t steps) {
    momentum momenta[MAX_CAPSULES][3] = {};
    for (uint32_t step = 0; step < steps; step++) {
        rp_capsule gradients[MAX_CAPSULES] = {};
        for (uint32_t i = 0; i < VIEWS_PER_STEP; i++) {
            add_gradients(subject, set, moving, step * VIEWS_PER_STEP + i, gradients);
        }
        float rate = FIRST_STEP * (1 - (float)step / (float)steps);
        for (uint32_t i = 0; i < set->count; i++) {
            rp_capsule *shape = &set->capsules[i].shape;
            float size = rate * shape->radius;
            float end_size = 2 * size + rate * 0.1F * distance(shape->start, shape->end);
            shape->start = add(shape->start, next_step(&momenta[i][0], gradients[i].start, end_size));
            shape->end = add(shape->end, next_step(&momenta[i][1], gradients[i].end, end_size));
            shape->radius += next_step(&momenta[i][2], (rp_vec3){ gradients[i].radius, 0, 0 }, size / 2).x;
            shape->radius = most(shape->radius, subject->pixel / 4);
        }
    }
}
