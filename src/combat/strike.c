/* Strikes: by reach and arc, or by a blade. Targets are tested as the attacker saw them. */
#include <stdlib.h>

#include "combat/blade.h"
#include "combat/melee.h"
#include "geometry/shape.h"
#include "motion/motion.h"
#include "motion/neighbours.h"
#include "state/host.h"

typedef struct swing {
    const strike_def *def;
    actor_state *attacker;
    const blade_path *blade; /* or nullptr */
    rp_filter filter;
    float reach, half_arc;
} swing;

typedef struct victim {
    const actor_state *actor;
    rp_vec3 toward;      /* from the attacker's position to its own, horizontally */
    blade_contact touch; /* without a blade, the time is the distance */
} victim;

/* A rough test, which saves most of the exact ones. */
static bool is_out_of_reach(const swing *blow, const rp_hitbox *hitbox) {
    rp_vec3 offset = flattened(vec3_sub(hitbox->position, blow->attacker->position));
    rp_vec3 size = vec3_abs(hitbox->extent);
    float most = (blow->reach + MELEE_TOLERANCE + hitbox->radius + size.x + size.y + size.z) * 1.01f;
    return vec3_dot(offset, offset) > most * most;
}

/* To the hitbox that is nearest to an upright line through the attacker. That is often a toe, so it is not where the
 * hit is said to land. */
static float horizontal_gap(const rp_world *world, const swing *blow, const rp_hitbox *hitboxes, uint32_t count,
                            const victim *target) {
    rp_vec3 middle = middle_of(world, blow->attacker);
    rp_vec3 up = vec3(0, rig_of(world, blow->attacker)->height + extent_of(rig_of(world, target->actor)), 0);
    float least = FLT_MAX;
    for (uint32_t index = 0; index < count; index++) {
        if (is_out_of_reach(blow, &hitboxes[index])) {
            continue;
        }
        rp_vec3 point;
        float gap = rpi_hitbox_segment_distance(&hitboxes[index], vec3_sub(middle, up), vec3_add(middle, up), &point);
        least = float_min(gap, least);
    }
    return least;
}

static bool touches(rp_world *world, const swing *blow, victim *target) {
    if (!blow->blade && blow->def->reach_to_center) {
        target->touch.time = vec3_length(target->toward);
        return target->touch.time <= blow->reach + MELEE_TOLERANCE;
    }
    uint32_t count = rig_of(world, target->actor)->hitboxes.count;
    if (rpi_copy_hitboxes(world, place_of(target->actor->handle), blow->filter.rewind) != count) {
        return false;
    }
    const rp_hitbox *hitboxes = world->hitboxes.at;
    if (blow->blade) {
        return rpi_blade_touches(blow->blade, hitboxes, count, &target->touch);
    }
    target->touch.time = horizontal_gap(world, blow, hitboxes, count, target);
    return target->touch.time <= blow->reach + MELEE_TOLERANCE;
}

static bool is_struck(rp_world *world, const swing *blow, victim *target) {
    const actor_state *attacker = blow->attacker;
    const rig_def *rig = rig_of(world, target->actor);
    rp_vec3 position = rpi_past_stance(world, target->actor, blow->filter.rewind).position;
    rp_vec3 offset = vec3_sub(position, attacker->position);
    target->toward = flattened(offset);
    bool level = offset.y <= rig_of(world, attacker)->height && offset.y >= -rig->height;
    return (level || blow->blade) && rpi_angle_from(attacker->facing, offset) <= blow->half_arc + 1e-3f &&
           touches(world, blow, target) &&
           rpi_is_clear(world, eye_of(world, attacker), vec3_add(position, vec3_face(rig->eye, target->actor->facing)));
}

/* A sphere that touches whatever the strike could. */
static rp_sphere bounds_of(rp_world *world, const swing *blow) {
    if (blow->blade) {
        return (rp_sphere){ blow->blade->center, blow->blade->radius, blow->filter };
    }
    float extent = rpi_neighbour_size(world).extent;
    float rise = rig_of(world, blow->attacker)->height / 2 + extent;
    float across = blow->reach + (blow->def->reach_to_center ? extent : 0);
    return (rp_sphere){ middle_of(world, blow->attacker), vec3_length(vec3(across, rise, 0)), blow->filter };
}

static int by_time(const void *left, const void *right) {
    const victim *a = left;
    const victim *b = right;
    if (a->touch.time != b->touch.time) {
        return a->touch.time < b->touch.time ? -1 : 1;
    }
    return (a->actor > b->actor) - (a->actor < b->actor);
}

/* Lists whom it hits, the first touched or the nearest first, and then by place. */
static uint32_t find_victims(rp_world *world, const swing *blow, visit_state visit, victim **victims) {
    rp_actor locked = blow->attacker->target ? blow->attacker->target : blow->attacker->lock;
    if (blow->def->locked_only && !locked) {
        return 0;
    }
    rp_sphere bounds = bounds_of(world, blow);
    const rp_hit *near = nullptr;
    uint32_t near_count = rpi_neighbours(world, &bounds, &near);
    victim *sorted = WORKSPACE(victim, world, near_count);
    uint32_t count = 0;
    rpi_flag_visited(world, blow->attacker, visit, true);
    for (uint32_t index = 0; sorted && index < near_count; index++) {
        victim target = { .actor = actor_at(world, near[index].body), .touch.point = near[index].point };
        if ((!blow->def->locked_only || target.actor->handle == locked) && !(target.actor->flags & ACTOR_VISITED) &&
            is_struck(world, blow, &target)) {
            sorted[count++] = target;
        }
    }
    rpi_flag_visited(world, blow->attacker, visit, false);
    if (count > 1) {
        qsort(sorted, count, sizeof *sorted, by_time);
    }
    *victims = sorted;
    return count;
}

static void land_on(rp_world *world, const context *sent, const swing *blow, const victim *target) {
    rp_vec3 toward = vec3_normalize(target->toward);
    if (vec3_dot(toward, toward) == 0) {
        toward = blow->attacker->facing;
    }
    uint32_t flags = RP_EVENT_STRIKE | (blow->blade ? RP_EVENT_POINT : 0);
    hit *struck = begin_hit(world, sent, &blow->def->attack, target->actor->handle, flags);
    if (!struck) {
        return;
    }
    /* A guard faces the attacker, wherever the blade comes from, so the angle is taken before the direction is set. */
    const hitbox_def *hitbox = blow->blade ? rpi_hitbox_of(world, target->actor, target->touch.hitbox) : nullptr;
    rpi_hit_locate(world, struck, hitbox, target->touch.point, toward);
    if (vec3_dot(target->touch.direction, target->touch.direction) > 0) {
        struck->direction = target->touch.direction;
    }
    struck->distance = vec3_length(target->toward);
    rpi_hit_measure(world, struck);
    queue_hit(world, struck);
    if (blow->def->locked_only) {
        rpi_turn(world, blow->attacker, toward);
    }
}

void rpi_strike(rp_world *world, const context *sent, const strike_def *strike, visit_state visit, moment from,
                moment to) {
    actor_state *attacker = find_actor(world, sent->sender);
    if (!attacker) {
        return;
    }
    blade_path path;
    swing blow = { .def = strike,
                   .attacker = attacker,
                   .blade = strike->blade ? &path : nullptr,
                   .filter = rpi_attack_filter(world, sent, &strike->attack),
                   .reach = evaluate_length(world, sent, strike->reach, 0),
                   .half_arc = evaluate_length(world, sent, strike->arc, 360) / 2 };
    blow.filter.ignore = place_of(attacker->handle);
    const activation_state *run = rpi_find_activation(world, attacker, visit.owner);
    uint32_t clip = run ? world->rules->abilities.at[run->ability].clip : 0;
    if (strike->blade && !rpi_blade_path(world, attacker, strike->blade, clip, from, to, &path)) {
        return;
    }
    const context *kept = nullptr;
    victim *victims = nullptr;
    uint32_t count = find_victims(world, &blow, visit, &victims);
    for (uint32_t index = 0; index < count && (kept || (kept = rpi_keep_context(world, sent))); index++) {
        visit.actor = victims[index].actor->handle;
        if (visit.owner) {
            rpi_visit(world, attacker, visit);
        }
        land_on(world, kept, &blow, &victims[index]);
    }
}
