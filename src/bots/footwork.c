/* Where a bot walks. It has no map: it feels ahead, follows walls, and takes a detour when that gets it nowhere. */
#include "bots/bot.h"

constexpr float FEELER_LENGTH = 1.8f;
constexpr float FEELER_RADIUS = 0.35f;
constexpr float FEELER_HEIGHT = 0.8f;
constexpr float FEELER_RISE = 0.7f;
constexpr float CLEAR_WAY = 6.0f;
constexpr float SAFE_DROP = 7.0f;
constexpr double PROGRESS_TIME = 1.5;

static float either_way(bot *mind) {
    return roll(mind) < 0.5f ? 1.0f : -1.0f;
}

static rp_vec3 any_direction(bot *mind) {
    float angle = roll(mind) * 2 * PI;
    return vec3(rpi_sin(angle), 0, rpi_cos(angle));
}

static float fighting_distance(const move *attack) {
    if (attack->use == USE_STRIKE) {
        return attack->range * 0.7f;
    }
    float accurate = attack->speed > 0 ? float_min(attack->speed * 0.4f, 15) : 0.45f / float_max(attack->spread, 0.03f);
    return float_max(float_min(attack->range * 0.6f, accurate), attack->hurts_user ? attack->blast * 2.5f : 2);
}

/* A fighter closes in; a gunner keeps its distance and circles. */
static rp_vec3 fight_heading(thought *now, rp_vec3 toward) {
    bot *mind = now->mind;
    float wanted = fighting_distance(now->attack);
    if (now->now >= mind->recall.next_strafe) {
        mind->recall.strafe = either_way(mind);
        mind->recall.next_strafe = now->now + 0.5 + 1.2 * roll(mind);
    }
    rp_vec3 aside = vec3_scale(right_of(toward), mind->recall.strafe);
    if (now->attack->use == USE_STRIKE) {
        mind->intent.closest = wanted;
        return now->distance < wanted * 0.4f
                   ? vec3_scale(toward, -0.5f)
                   : vec3_normalize(vec3_add_scaled(toward, aside, now->distance > 6 ? 0.5f : 0));
    }
    return vec3_normalize(vec3_add_scaled(aside, toward, float_clamp((now->distance - wanted) / 3, -1.2f, 2)));
}

bool rpi_bot_faces_ledge(const thought *now, rp_vec3 heading, float distance) {
    rp_vec3 head = vec3_add(now->self.position, vec3(0, FEELER_HEIGHT + FEELER_RISE, 0));
    rp_vec3 ahead = vec3_add_scaled(head, vec3_normalize(heading), distance);
    rp_vec3 down = vec3(0, -SAFE_DROP, 0);
    rp_vec3 normal;
    return !rpi_bot_probe(now, ahead, down, 0, &normal) && rpi_bot_probe(now, head, down, 0, &normal);
}

/* The feeler slants up, so that it passes over steps. A ledge is as good as a wall. */
static bool is_blocked(const thought *now, rp_vec3 heading, float length, rp_vec3 *normal) {
    rp_vec3 waist = vec3_add(now->self.position, vec3(0, FEELER_HEIGHT, 0));
    rp_vec3 feeler = vec3_add_scaled(vec3(0, FEELER_RISE, 0), vec3_normalize(heading), length);
    if (rpi_bot_probe(now, waist, feeler, FEELER_RADIUS, normal)) {
        bool is_slope = normal->y > 0.6f;
        *normal = vec3_normalize(vec3(normal->x, 0, normal->z));
        return !is_slope;
    }
    *normal = vec3_normalize(vec3_scale(heading, -1));
    return rpi_bot_faces_ledge(now, heading, FEELER_LENGTH);
}

/* It keeps the same hand on a wall until the way to its goal is clear for some distance, which takes it out of corners
 * and pockets. */
static rp_vec3 steer_clear(thought *now, rp_vec3 heading, float to_goal) {
    struct memory *recall = &now->mind->recall;
    float length = now->now < recall->wall_until ? float_clamp(to_goal, FEELER_LENGTH, CLEAR_WAY) : FEELER_LENGTH;
    rp_vec3 normal;
    for (uint32_t turn = 0; turn < 4; turn++) {
        if (!is_blocked(now, heading, turn == 0 ? length : FEELER_LENGTH, &normal)) {
            return heading;
        }
        if (now->now > recall->wall_until) {
            recall->hand = vec3_dot(right_of(normal), heading) < 0 ? -1.0f : 1.0f;
            recall->strafe = -recall->strafe;
        }
        recall->wall_until = now->now + 0.7;
        heading = vec3_normalize(vec3_add_scaled(vec3_scale(right_of(normal), recall->hand), normal, 0.1f));
    }
    return vec3(0, 0, 0);
}

static void watch_progress(thought *now, bool travelling) {
    struct memory *recall = &now->mind->recall;
    if (travelling && now->now < recall->next_progress) {
        return;
    }
    if (travelling && vec3_distance(recall->progress_from, now->self.position) < 1.5f && recall->next_progress > 0) {
        recall->detour = any_direction(now->mind);
        recall->detour_until = now->now + 0.7 + 1.5 * roll(now->mind);
        recall->hand = -recall->hand;
        rpi_bot_use(now, USE_JUMP);
    }
    recall->progress_from = now->self.position;
    recall->next_progress = now->now + PROGRESS_TIME;
}

void rpi_bot_choose_heading(thought *now) {
    bot *mind = now->mind;
    struct memory *recall = &mind->recall;
    rp_vec3 toward =
        now->distance > 0.01f ? vec3_normalize(across(now->self.position, now->enemy.position)) : any_direction(mind);
    bool fighting = now->sees_enemy && now->attack && !recall->pickup;
    rp_vec3 heading = {};
    float to_goal = 0;
    mind->intent.closest = 0;
    if (now->now < recall->detour_until) {
        heading = recall->detour;
    } else if (recall->pickup) {
        heading = vec3_normalize(across(now->self.position, recall->pickup_at));
        to_goal = vec3_distance(now->self.position, recall->pickup_at);
    } else if (now->enemy.actor && now->attack) {
        heading = fighting ? fight_heading(now, toward) : toward;
        to_goal = fighting ? 0 : now->distance;
    }
    bool walking = vec3_dot(heading, heading) > 0;
    bool in_reach = fighting && vec3_distance(now->self.position, now->enemy.position) < now->attack->range + 0.5f;
    watch_progress(now, walking && !in_reach);
    mind->intent.heading =
        walking && !(in_reach && mind->intent.closest > 0) ? steer_clear(now, heading, to_goal) : heading;
}
