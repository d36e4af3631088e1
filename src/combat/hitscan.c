/* Aiming a shot, and firing one that arrives at once. */
#include "combat/shots.h"

bool rpi_muzzle(const rp_world *world, const context *sent, rp_vec3 *origin, rp_vec3 *aim) {
    if ((sent->flags & CONTEXT_ORIGIN) && sent->hit) {
        *origin = sent->origin;
        *aim = vec3_dot(sent->hit->direction, sent->hit->direction) > 0 ? sent->hit->direction : vec3(0, 1, 0);
        return true;
    }
    const actor_state *self = find_actor(world, sent->self);
    if (self) {
        *origin = self->flags & ACTOR_HAS_ORIGIN ? self->origin : eye_of(world, self);
        *aim = self->aim;
    }
    return self != nullptr;
}

static float evaluate_angle(rp_world *world, const context *sent, expression angle) {
    return (float)number_clamp(evaluate(world, sent, angle), -360, 360) * RADIANS_PER_DEGREE;
}

static rp_vec3 right_of(rp_vec3 aim) {
    rp_vec3 right = vec3_normalize(vec3(-aim.z, 0, aim.x));
    return vec3_dot(right, right) > 0 ? right : vec3(-1, 0, 0);
}

/* Turns a unit vector toward another at right angles to it. */
static rp_vec3 tilt(rp_vec3 aim, rp_vec3 toward, float angle) {
    return angle != 0 ? vec3_add_scaled(vec3_scale(aim, rpi_cos(angle)), toward, rpi_sin(angle)) : aim;
}

rp_vec3 rpi_scatter(rp_world *world, const context *sent, const shot_def *shot, rp_vec3 aim) {
    aim = tilt(aim, right_of(aim), evaluate_angle(world, sent, shot->yaw));
    aim = tilt(aim, vec3_cross(right_of(aim), aim), evaluate_angle(world, sent, shot->pitch));
    float spread = float_min(evaluate_angle(world, sent, shot->spread), PI);
    if (spread <= 0) {
        return aim;
    }
    /* The root spreads pellets evenly over the cone's face. */
    float off = spread * sqrtf((float)rpi_random(world, sent->sender));
    float around = 2 * PI * (float)rpi_random(world, sent->sender);
    rp_vec3 right = right_of(aim);
    return tilt(aim, tilt(right, vec3_cross(right, aim), around), off);
}

void rpi_fire_hitscan(rp_world *world, const context *sent, const hitscan_def *hitscan) {
    const shot_def *shot = &hitscan->shot;
    flight pellet = {
        .sent = sent, .shot = shot, .filter = rpi_attack_filter(world, sent, &shot->attack), .multiplier = 1
    };
    rp_vec3 aim;
    if (!rpi_muzzle(world, sent, &pellet.origin, &aim)) {
        return;
    }
    pellet.length = evaluate_length(world, sent, hitscan->range, 1000);
    pellet.radius = evaluate_length(world, sent, shot->radius, 0);
    for (uint32_t count = evaluate_count(world, sent, shot->pellets, 1, MAX_PELLETS); count > 0; count--) {
        pellet.direction = rpi_scatter(world, sent, shot, aim);
        beget(world, &pellet.from);
        flight *queued = WORLD_PUSH(world, &world->flights);
        if (queued) {
            *queued = pellet;
        }
    }
}
