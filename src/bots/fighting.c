/* Where a bot aims and what it presses. */
#include "bots/bot.h"

constexpr float WORST_AIM = 5.0f * RADIANS_PER_DEGREE;
constexpr float GUARD_DISTANCE = 4.0f;
constexpr float GUARD_LEAD = 0.06f; /* seconds to have the guard up before the blow */
constexpr float SIGHTS_DISTANCE = 14.0f;

/* Most often near 0, and within 1 of it. */
static float scatter(bot *mind) {
    float first = roll(mind);
    return first - roll(mind);
}

static void look_ahead(thought *now) {
    plan *intent = &now->mind->intent;
    bool walking = vec3_dot(intent->heading, intent->heading) > 0;
    bool expects_enemy = now->enemy.actor && now->now - now->mind->recall.last_seen < 1;
    intent->look = expects_enemy ? across(now->self.position, now->enemy.position)
                   : walking     ? intent->heading
                                 : now->mind->aim;
    intent->drift = vec3(0, 0, 0);
}

/* At the chest, sometimes the head, or the floor for a blast; ahead of a runner and above a drop for a projectile. */
static void take_aim(thought *now, const move *attack) {
    bot *mind = now->mind;
    const sighting *enemy = &now->enemy;
    float skill = mind->desc.skill;
    rp_vec3 point = vec3_add(enemy->position, vec3(0, now->known->breeds[enemy->type].chest, 0));
    rp_vec3 floor;
    if (attack->blast > 0 && enemy->position.y < now->self.eye.y - 1 &&
        rpi_bot_probe(now, point, vec3(0, enemy->position.y - point.y - 0.3f, 0), 0, &floor)) {
        point.y = enemy->position.y + 0.2f;
    } else if (attack->use == USE_SHOOT && attack->spread < 0.04f && roll(mind) < 0.3f * skill * skill) {
        point = enemy->eye;
    }
    float range = vec3_distance(point, now->self.eye);
    if (attack->speed > 0) {
        float flight = range / attack->speed;
        point = vec3_add_scaled(point, vec3(enemy->velocity.x, 0, enemy->velocity.z), flight * (0.4f + 0.6f * skill));
        point.y += attack->gravity * flight * flight / 2;
    }
    rp_vec3 look = vec3_sub(point, now->self.eye);
    float error = WORST_AIM * (1.02f - skill) * range;
    look = vec3_add_scaled(look, right_of(vec3_normalize(vec3(look.x, 0, look.z))), error * scatter(mind));
    look.y += 0.6f * error * scatter(mind);
    mind->intent.look = look;
    mind->intent.drift = vec3_sub(enemy->velocity, now->self.velocity);
    mind->intent.steadiness = attack->use == USE_STRIKE ? 0.9f : range < 4 ? 0.98f : 0.998f;
}

/* Times a guard, or failing that a dash, to meet a strike that the enemy has begun. */
static bool defend(thought *now) {
    bot *mind = now->mind;
    rp_name names[2 * MAX_KIT];
    bool is_close = now->distance < GUARD_DISTANCE && now->now >= mind->recall.next_guard;
    uint32_t count = is_close ? rp_actor_abilities(now->world, now->enemy.actor, names, COUNT_OF(names)) : 0;
    for (uint32_t index = 0; index < count && index < COUNT_OF(names); index++) {
        const move *strike = &now->known->moves[rpi_rules_find(now->rules, RP_KIND_ABILITY, names[index])];
        rp_ability_info info =
            strike->use == USE_STRIKE ? rpi_bot_ask(now, now->enemy.actor, strike) : (rp_ability_info){};
        float left = strike->windup - (float)info.elapsed;
        if (!info.running || left <= 0) {
            continue;
        }
        mind->recall.next_guard = now->now + left;
        const move *guard = roll(mind) < 0.8f * mind->desc.skill ? rpi_bot_use(now, USE_GUARD) : nullptr;
        if (guard) {
            mind->intent.delay = left - guard->windup - GUARD_LEAD;
            mind->intent.release = float_min(mind->intent.release, left + 0.3f);
        } else if (roll(mind) < 0.4f * mind->desc.skill) {
            mind->intent.heading = vec3_normalize(across(now->enemy.position, now->self.position));
            rpi_bot_use(now, USE_DASH);
        }
        return guard != nullptr;
    }
    return mind->intent.press && mind->intent.delay > 0;
}

static bool is_worth_attacking(const thought *now, const move *attack) {
    const bot *mind = now->mind;
    float closing = -vec3_dot(mind->intent.drift, vec3_normalize(across(now->self.position, now->enemy.position)));
    float then = now->distance - (attack->use == USE_STRIKE ? float_clamp(closing * attack->windup, 0, 0.5f) : 0);
    if (now->now - mind->recall.seen_since < mind->desc.reaction || then > attack->range) {
        return false;
    }
    if (attack->use == USE_STRIKE) {
        return float_abs(now->enemy.position.y - now->self.position.y) < 1.5f;
    }
    return !attack->hurts_user || (now->distance > attack->blast * 1.3f && rpi_bot_can_see(now, &now->enemy, 0.4f));
}

/* With nothing to shoot and no way to reload, the weapon is dry until the bot has been to a pickup. */
static void refill(thought *now) {
    struct memory *recall = &now->mind->recall;
    for (uint32_t index = 0; index < recall->kit_count; index++) {
        const move *reload = &now->known->moves[recall->kit[index]];
        uint32_t refusal =
            reload->use == USE_RELOAD ? rpi_bot_ask(now, now->self.actor, reload).refusal : RP_REASON_COST;
        if (refusal != RP_REASON_COST && refusal != RP_REASON_CONDITION) {
            rpi_bot_use(now, USE_RELOAD);
            return;
        }
    }
    if (recall->dry[0] != recall->item) {
        recall->dry[1] = recall->dry[0];
        recall->dry[0] = recall->item;
        recall->next_switch = 0;
    }
}

static void attack_with(thought *now, const move *attack) {
    plan *intent = &now->mind->intent;
    rp_ability_info info = rpi_bot_ask(now, now->self.actor, attack);
    if (info.refusal == RP_REASON_COST && !attack->in_combo) {
        refill(now);
    } else if (attack->repeats) {
        intent->trigger = attack->button;
    } else if (!info.refusal || (attack->in_combo && roll(now->mind) < 0.4f + 0.6f * now->mind->desc.skill)) {
        intent->tap = attack->button;
        intent->held = attack->hold > 0 ? attack->button : intent->held;
        intent->release = float_max(intent->release, attack->hold);
    }
}

/* Now and then a dash, a jump, or whatever else it has. */
static void improvise(thought *now, const move *attack) {
    float chance = roll(now->mind);
    bool charging = attack->use == USE_STRIKE && now->distance > 4 && now->distance < 12;
    if (chance < (charging ? 0.3f : now->distance > 4 ? 0.02f : 0)) {
        rpi_bot_use(now, USE_DASH);
    } else if (chance > 0.99f && now->distance > 4) {
        rpi_bot_use(now, USE_JUMP);
    } else if (chance > 0.85f) {
        const move *boost = now->mind->intent.held ? nullptr : rpi_bot_ready(now, USE_BOOST);
        if (boost && (boost->hold == 0 || now->distance > SIGHTS_DISTANCE)) {
            rpi_bot_use(now, USE_BOOST);
        }
    }
}

static void recover(thought *now) {
    float chance = roll(now->mind);
    if (chance < 0.15f && rpi_bot_ready(now, USE_HEAL) && rpi_bot_fullness(now, now->rules->settings.health) < 0.55f) {
        rpi_bot_use(now, USE_HEAL);
    }
    if (chance > 0.8f && !now->sees_enemy && now->attack && rpi_bot_fullness(now, now->attack->pool) < 0.4f) {
        rpi_bot_use(now, USE_RELOAD);
    }
}

void rpi_bot_fight(thought *now) {
    const move *attack = now->attack;
    now->mind->intent.trigger = 0;
    now->mind->intent.tap = 0;
    recover(now);
    if (!now->sees_enemy || !attack) {
        look_ahead(now);
        return;
    }
    take_aim(now, attack);
    if (defend(now)) {
        return;
    }
    if (is_worth_attacking(now, attack)) {
        attack_with(now, attack);
    }
    improvise(now, attack);
}
