/* Puts a model's axes, units and origin right. What a file states is often wrong, so the body itself is the witness. */
#include <stdlib.h>

#include "anatomy.h"

static const rp_vec3 usual_up = { 0, 1, 0 };

static rp_vec3 nearest_axis(rp_vec3 v) {
    if (fabsf(v.x) > fabsf(v.y) && fabsf(v.x) > fabsf(v.z)) {
        return (rp_vec3){ copysignf(1, v.x), 0, 0 };
    }
    return fabsf(v.y) > fabsf(v.z) ? (rp_vec3){ 0, copysignf(1, v.y), 0 } : (rp_vec3){ 0, 0, copysignf(1, v.z) };
}

static const char *axis_name(rp_vec3 v) {
    static const char *const names[] = { "-Z", "-Y", "-X", "", "+X", "+Y", "+Z" };
    return names[3 + (int)dot(nearest_axis(v), (rp_vec3){ 1, 2, 3 })];
}

static rp_vec3 level_with(rp_vec3 v, rp_vec3 up) {
    return add_scaled(v, up, -dot(v, up));
}

/* Zero if either is missing. */
static rp_vec3 direction_between(mean from, mean to) {
    return from.weight > 0 && to.weight > 0 ? unit(subtract(mean_value(to), mean_value(from))) : (rp_vec3){};
}

/* Another axis is up only if the legs and the trunk both lie along it, so that four-legged creatures stay as they are.
 */
static rp_vec3 guess_up(const model *shape, const anatomy *body) {
    mean feet = {};
    for (const bone *each = body->bones; each < body->bones + shape->node_count; each++) {
        mean_add(&feet, mean_value(each->skin), each->traits & TRAIT_FOOT ? each->skin.weight : 0);
    }
    mean legs = skin_of_zone(shape, body, ZONE_LEG, SIDE_NONE);
    rp_vec3 trunk = direction_between(legs, skin_of_zone(shape, body, ZONE_HEAD, SIDE_NONE));
    rp_vec3 shins = direction_between(feet, legs);
    rp_vec3 axis = nearest_axis(trunk);
    bool has_arms = skin_of_zone(shape, body, ZONE_ARM, SIDE_NONE).weight > 0;
    bool agrees = dot(trunk, axis) > 0.95F && (feet.weight == 0 || dot(shins, axis) > 0.6F);
    return has_arms && agrees ? axis : usual_up;
}

/* Where a limb leaves the body. A creature's several limbs count together. */
static mean roots_of_limbs(const model *shape, const anatomy *body, zone limb, side on) {
    affine *rest = model_pose(shape, nullptr, 0);
    mean roots = {};
    for (uint32_t i = 1; i < shape->node_count; i++) {
        const bone *self = &body->bones[i];
        const bone *parent = &body->bones[shape->nodes[i].parent];
        bool follows_limb = parent->zone == limb && parent->skin.weight > 0;
        if (self->zone == limb && self->side == on && self->skin.weight > 0 && !follows_limb &&
            !(self->traits & (TRAIT_FOOT | TRAIT_LOWER))) {
            mean_add(&roots, rest[i].origin, 1);
        }
    }
    free(rest);
    return roots;
}

/* By shoulders or hips, which a stride leaves in place; or by the limbs themselves, where nodes have no offsets. */
static rp_vec3 leftward(const model *shape, const anatomy *body, zone limb, rp_vec3 up) {
    mean left = roots_of_limbs(shape, body, limb, SIDE_LEFT);
    mean right = roots_of_limbs(shape, body, limb, SIDE_RIGHT);
    if (left.weight != right.weight || distance(mean_value(left), mean_value(right)) < 0.01F * sqrtf(body->area)) {
        left = skin_of_zone(shape, body, limb, SIDE_LEFT);
        right = skin_of_zone(shape, body, limb, SIDE_RIGHT);
    }
    return unit(level_with(direction_between(right, left), up));
}

static rp_vec3 usual_forward(rp_vec3 up) {
    return up.z == 0 ? (rp_vec3){ 0, 0, 1 } : (rp_vec3){ 0, -up.z, 0 };
}

/* From its left and right limbs, or else from where a creature carries its head. */
static rp_vec3 guess_forward(const model *shape, const anatomy *body, rp_vec3 up) {
    rp_vec3 by_arms = cross(leftward(shape, body, ZONE_ARM, up), up);
    rp_vec3 by_legs = cross(leftward(shape, body, ZONE_LEG, up), up);
    rp_vec3 forward = unit(add(by_arms, by_legs));
    if (length(forward) > 0.5F) {
        /* Off the axes, only a symmetrical pose is believed: a fighter's stance is twisted. */
        bool is_turned = dot(by_arms, by_legs) > 0.9998F && dot(forward, nearest_axis(forward)) < 0.995F;
        return is_turned ? forward : nearest_axis(forward);
    }
    rp_vec3 neck = level_with(direction_between(skin_of_zone(shape, body, ZONE_BODY, SIDE_NONE),
                                                skin_of_zone(shape, body, ZONE_HEAD, SIDE_NONE)),
                              up);
    return length(neck) > 0.6F ? nearest_axis(neck) : usual_forward(up);
}

static affine turn_to(rp_vec3 up, rp_vec3 forward) {
    affine axes = { cross(up, forward), up, forward };
    return affine_inverse(&axes);
}

static void orient(model *shape, placement_options options) {
    anatomy body = anatomy_of(shape);
    rp_vec3 up = length(options.up) > 0 ? options.up : guess_up(shape, &body);
    bool has_forward = length(level_with(options.forward, up)) > 0.5F;
    rp_vec3 forward = has_forward ? options.forward : guess_forward(shape, &body, up);
    anatomy_destroy(&body);
    if ((length(options.up) == 0 && up.y != 1) || (!has_forward && forward.z != 1)) {
        printf("note: turned it, as it stood %s up and faced %s%s; --up and --forward overrule this\n", axis_name(up),
               dot(forward, nearest_axis(forward)) < 1 ? "about " : "", axis_name(forward));
    }
    shape->placement = turn_to(up, forward);
}

/* At rest, or at the start of a clip. */
static bounds bounds_in(const model *shape, const model_clip *clip) {
    affine *nodes = model_pose(shape, clip, 0);
    rp_vec3 *positions = model_skin(shape, nodes);
    free(nodes);
    bounds box = bounds_of(positions, shape->vertex_count);
    free(positions);
    return box;
}

/* No character is 30 m tall or 5 cm long, but many files are a hundred or a thousand times out. */
static float guess_scale(bounds box) {
    float height = box.high.y - box.low.y;
    float scale = height > 800 ? 0.001F : height > 30 ? 0.01F : bounds_size(box) < 0.05F ? 100 : 1;
    if (scale != 1) {
        printf("note: scaled it by %g, as it was %.4g m tall; --height and --scale overrule this\n", scale, height);
    } else if (height > 3) {
        printf("note: it is %.2f m tall; --height 1.8 would make it a person's height\n", height);
    }
    return scale;
}

/* The height of the soles. Some files are saved in mid-jump, so the clips have a say. */
static float ground_gap(const model *shape, bounds at_rest) {
    enum { MOST_WITNESSES = 8 };
    float tolerance = 0.05F * (at_rest.high.y - at_rest.low.y);
    uint32_t witnesses = shape->clip_count < MOST_WITNESSES ? shape->clip_count : MOST_WITNESSES;
    uint32_t grounded = 0;
    for (uint32_t i = 0; i < witnesses; i++) {
        grounded += fabsf(bounds_in(shape, &shape->clips[i * shape->clip_count / witnesses]).low.y) <= tolerance;
    }
    return fabsf(at_rest.low.y) <= tolerance || 3 * grounded > witnesses ? 0 : at_rest.low.y;
}

/* A small gap is the artist's intent, and keeping it keeps the hitboxes on the model as the game draws it. */
static void stand_at_origin(model *shape) {
    bounds box = bounds_in(shape, nullptr);
    rp_vec3 shift = { 0, -ground_gap(shape, box), 0 };
    if (box.low.x > 0 || box.high.x < 0 || box.low.z > 0 || box.high.z < 0) {
        shift = add(shift, level_with(scaled(add(box.low, box.high), -0.5F), usual_up));
    }
    if (length(shift) > 0) {
        fputs("note: moved it by ", stdout);
        put_vector(stdout, shift);
        puts(" m, so that its feet are at the origin");
    }
    shape->placement.origin = shift;
}

bool place_character(model *shape, placement_options options) {
    orient(shape, options);
    bounds box = bounds_in(shape, nullptr);
    float scale = options.scale;
    if (options.height > 0) {
        scale = options.height / (box.high.y - box.low.y);
    } else if (scale == 0) {
        scale = guess_scale(box);
    }
    float size = bounds_size(box) * scale;
    if (!(size >= 0.01F && size <= 1000)) {
        fail("cannot import %s: it would be %g m across, and a character is from 0.01 to 1000; set --height or --scale",
             shape->path, size);
        return false;
    }
    shape->placement = affine_scaled(&shape->placement, scale);
    stand_at_origin(shape);
    return true;
}

void place_scene(model *shape, placement_options options) {
    rp_vec3 up = length(options.up) > 0 ? options.up : usual_up;
    affine turn = turn_to(up, length(level_with(options.forward, up)) > 0.5F ? options.forward : usual_forward(up));
    shape->placement = affine_scaled(&turn, options.scale > 0 ? options.scale : 1);
}
