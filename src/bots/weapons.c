/* What a bot has on its buttons, and which weapon it should be holding. */
#include "bots/bot.h"

#include "inventory/slots.h"

constexpr double KIT_TIME = 5.0;
constexpr double SWITCH_TIME = 1.0;
constexpr float LEAP_DISTANCE = 7.0f;
constexpr float TARGET_RADIUS = 0.4f;

rp_ability_info rpi_bot_ask(const thought *now, rp_actor actor, const move *known) {
    rp_ability_info info = { .refusal = RP_REASON_NOT_GRANTED };
    rp_name name = symbol_hash(now->rules, now->rules->abilities.at[known - now->known->moves].name);
    rp_actor_ability(now->world, actor, name, &info);
    return info;
}

const move *rpi_bot_ready(const thought *now, uint32_t use) {
    const struct memory *recall = &now->mind->recall;
    for (uint32_t index = 0; index < recall->kit_count; index++) {
        const move *known = &now->known->moves[recall->kit[index]];
        if (known->use == use && !rpi_bot_ask(now, now->self.actor, known).refusal) {
            return known;
        }
    }
    return nullptr;
}

/* There must be floor both where it means to go and where it is going. */
static bool may_leap(const thought *now) {
    rp_vec3 heading = now->mind->intent.heading;
    return vec3_dot(heading, heading) > 0 && !rpi_bot_faces_ledge(now, heading, LEAP_DISTANCE) &&
           !rpi_bot_faces_ledge(now, vec3(now->self.velocity.x, 0, now->self.velocity.z), LEAP_DISTANCE);
}

const move *rpi_bot_use(thought *now, uint32_t use) {
    plan *intent = &now->mind->intent;
    const move *known = intent->press ? nullptr : rpi_bot_ready(now, use);
    if (known && (use == USE_DASH || use == USE_JUMP) && !may_leap(now)) {
        return nullptr;
    }
    if (known) {
        intent->press = known->button;
        intent->delay = 0;
    }
    if (known && known->hold > 0) {
        intent->held = known->button;
        intent->release = known->hold;
    }
    return known;
}

static void learn_kit(thought *now) {
    struct memory *recall = &now->mind->recall;
    rp_name names[2 * MAX_KIT];
    uint32_t count = rp_actor_abilities(now->world, now->self.actor, names, COUNT_OF(names));
    recall->kit_count = 0;
    recall->next_kit = now->now + KIT_TIME;
    for (uint32_t index = 0; index < count && index < COUNT_OF(names) && recall->kit_count < MAX_KIT; index++) {
        uint32_t ability = rpi_rules_find(now->rules, RP_KIND_ABILITY, names[index]);
        if (now->known->moves[ability].button && !now->known->moves[ability].follows_up) {
            recall->kit[recall->kit_count++] = ability;
        }
    }
}

/* Roughly the damage a second that an attack would do to the enemy from here. */
static float worth(const thought *now, const move *attack) {
    float distance = float_max(now->distance, 0.5f);
    float cone = TARGET_RADIUS / float_max(attack->spread * distance, TARGET_RADIUS);
    float dodging = attack->speed > 0 ? 1 + 3 * distance / attack->speed / (1 + attack->blast) : 1;
    float value = attack->damage / attack->period * cone * (0.5f + 0.5f * cone) / dodging;
    if (attack->hurts_user && distance < attack->blast * 1.5f) {
        return value * 0.01f;
    }
    return distance > attack->range ? value * 0.5f * attack->range / distance : value;
}

/* Each bot likes some weapons better than their figures say, for a life. */
static float worth_of_item(const thought *now, const item_state *item) {
    const bot *mind = now->mind;
    uint32_t weapon = now->known->weapons[item->type];
    if (!weapon || item->id == mind->recall.dry[0] || item->id == mind->recall.dry[1]) {
        return 0;
    }
    rp_name name = symbol_hash(now->rules, item_def_of(now->world, item)->name);
    float taste = (float)hash_fraction(hash_mix(hash_mix(now->team->seed ^ name, mind->actor), mind->life));
    return worth(now, &now->known->moves[weapon]) * (0.4f + 2.5f * taste * taste) *
           (item->id == mind->recall.item ? 1.25f : 1);
}

static const move *find_switch(const thought *now, uint32_t slot) {
    const struct memory *recall = &now->mind->recall;
    const move *best = nullptr;
    for (uint32_t index = 0; index < recall->kit_count; index++) {
        const move *known = &now->known->moves[recall->kit[index]];
        if (known->use == USE_SWITCH && (known->select == RP_SELECT_SLOT ? known->slot == slot : !best)) {
            best = known;
        }
    }
    return best;
}

static void switch_weapon(thought *now, const actor_state *self) {
    struct memory *recall = &now->mind->recall;
    slot_ref chosen = self->pending.group ? self->pending : self->hand;
    uint32_t best = chosen.index;
    float best_worth = 0;
    uint32_t count = chosen.group ? slots_of(now->world, self, chosen.group)->count : 0;
    for (uint32_t index = 0; index < count; index++) {
        float value = worth_of_item(now, slot_at(now->world, self, (slot_ref){ chosen.group, index }));
        best = value > best_worth ? index : best;
        best_worth = float_max(value, best_worth);
    }
    const move *change = best != chosen.index ? find_switch(now, best) : nullptr;
    if (!change && !self->pending.group) {
        recall->next_switch = now->now + SWITCH_TIME;
    } else if (change && !now->mind->intent.press && !rpi_bot_ask(now, now->self.actor, change).refusal) {
        now->mind->intent.press = change->button;
        now->mind->intent.delay = 0;
    }
}

/* One of its own that it is saving up for, such as an ultimate. A weapon's is reloaded or swapped instead. */
static bool is_beyond_means(const thought *now, const move *attack) {
    rp_ability_info info = attack->pool ? rpi_bot_ask(now, now->self.actor, attack) : (rp_ability_info){};
    return info.refusal == RP_REASON_COST && !info.item;
}

/* Of several attacks in hand, a slow one is passed over until it is ready. Of a combo's buttons, the first is the usual
 * one. */
static const move *choose_attack(thought *now) {
    const struct memory *recall = &now->mind->recall;
    const move *best = nullptr;
    float best_worth = 0;
    for (uint32_t index = 0; index < recall->kit_count; index++) {
        const move *known = &now->known->moves[recall->kit[index]];
        if (!is_attack(known)) {
            continue;
        }
        float value = worth(now, known);
        if (known->in_combo) {
            value = best && best->in_combo && roll(now->mind) < 0.8f ? 0 : value + best_worth;
        } else if (is_beyond_means(now, known)) {
            value = 0;
        } else if (known->period > 2 && now->sees_enemy) {
            value *= rpi_bot_ask(now, now->self.actor, known).refusal ? 0.01f : 4 * known->period;
        }
        if (value > best_worth || !best) {
            best = known;
            best_worth = value;
        }
    }
    return best;
}

void rpi_bot_choose_weapon(thought *now) {
    struct memory *recall = &now->mind->recall;
    if (now->now >= recall->next_switch) {
        const actor_state *self = find_actor(now->world, now->self.actor);
        if (self->hand_item != recall->item || now->now >= recall->next_kit) {
            recall->item = self->hand_item;
            learn_kit(now);
        }
        switch_weapon(now, self);
    }
    now->attack = choose_attack(now);
}
