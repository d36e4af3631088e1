/* What a bot is after: an enemy, and perhaps a pickup on the way. */
#include <riposte/inventory.h>

#include "bots/bot.h"
#include "stats/effects.h"

constexpr double SEARCH_TIME = 0.6;
constexpr double SHOPPING_TIME = 1.0;
constexpr double PATIENCE = 8.0;

/* ---- Enemies ---- */

/* Nearer is better, and so are those who can fight back and whoever has just done so. */
static float threat(const thought *now, const census_entry *entry, const void *passed_over) {
    const breed *kind = &now->known->breeds[entry->type];
    if (!kind->mortal || entry->side == now->self.side || entry->actor == *(const rp_actor *)passed_over) {
        return 0;
    }
    rp_vec3 offset = vec3_sub(entry->position, now->self.position);
    float weight = !kind->armed ? 1e-4f : entry->actor == now->self.attacker ? 3.0f : 1.0f;
    return weight / (4 + vec3_dot(offset, offset));
}

static bool is_fair_game(const thought *now, const sighting *other) {
    return other->alive && other->side != now->self.side;
}

/* Takes the best enemy other than the present one, if that is in sight and either much nearer or the only one. */
static void look_around(thought *now) {
    rp_actor passed_over = now->mind->enemy;
    const census_entry *best = rpi_census_best(now, threat, &passed_over);
    sighting other;
    if (!best || !rpi_bot_observe(now->world, best->actor, &other) || !is_fair_game(now, &other)) {
        return;
    }
    census_entry present = { now->enemy.position, now->enemy.actor, now->enemy.side, now->enemy.type };
    float margin = now->enemy.actor ? threat(now, best, &passed_over) / threat(now, &present, &(rp_actor){}) : 1e9f;
    if (margin < (now->sees_enemy ? 2.5f : 0.1f)) {
        return;
    }
    bool sees_other = rpi_bot_can_see(now, &other, 0);
    if (sees_other || (!now->sees_enemy && margin > 1.5f)) {
        now->enemy = other;
        now->sees_enemy = sees_other;
        now->mind->recall.last_seen = -1;
    }
}

void rpi_bot_choose_enemy(thought *now) {
    bot *mind = now->mind;
    if (!rpi_bot_observe(now->world, mind->enemy, &now->enemy) || !is_fair_game(now, &now->enemy)) {
        mind->recall.next_search = mind->enemy ? 0 : mind->recall.next_search;
        now->enemy = (sighting){};
    }
    now->sees_enemy = now->enemy.actor && rpi_bot_can_see(now, &now->enemy, 0);
    if (now->now >= mind->recall.next_search) {
        mind->recall.next_search = now->now + SEARCH_TIME;
        look_around(now);
    }
    mind->enemy = now->enemy.actor;
    now->distance = mind->enemy ? vec3_length(across(now->self.position, now->enemy.position)) : 20;
    if (now->sees_enemy) {
        /* One that was out of sight for only a moment is no surprise. */
        bool surprised = mind->recall.last_seen <= 0 || now->now - mind->recall.last_seen > 1;
        mind->recall.seen_since = surprised ? now->now : mind->recall.seen_since;
        mind->recall.last_seen = now->now;
    }
}

/* ---- Pickups ---- */

/* With an effect, whether the actor carries it; with none, whether any of its effects is paused. */
static bool has_effect(const thought *now, rp_actor actor, uint32_t effect) {
    const actor_state *holder = find_actor(now->world, actor);
    FOR_EACH (const effect_state, held, now->world, holder ? holder->effects : (list){}) {
        if (!def_of(now->world, held)->owned && (effect ? held->def == effect : held->flags & EFFECT_PAUSED)) {
            return true;
        }
    }
    return false;
}

/* From 0 to 1. */
static float need_for(const thought *now, const offer *gives) {
    if (gives->pool) {
        return 1 - rpi_bot_fullness(now, gives->pool);
    }
    if (gives->item) {
        rp_name item = symbol_hash(now->rules, now->rules->items.at[gives->item].name);
        return rp_actor_item_count(now->world, now->self.actor, item) ? 0 : 0.6f;
    }
    return has_effect(now, now->self.actor, gives->effect) ? 0 : 0.6f;
}

/* A bot goes further for what it needs more, and less far with an enemy in sight. */
static float appeal(const thought *now, const census_entry *entry, const void *) {
    const breed *kind = &now->known->breeds[entry->type];
    if (!kind->is_pickup || entry->actor == now->mind->recall.shunned) {
        return 0;
    }
    float most = now->sees_enemy ? 14 : 30;
    float distance = vec3_distance(entry->position, now->self.position);
    float need = distance < most ? need_for(now, &kind->gives) : 0;
    return need > 0.3f && need * most > distance && !has_effect(now, entry->actor, 0) ? need / (5 + distance) : 0;
}

void rpi_bot_choose_pickup(thought *now) {
    struct memory *recall = &now->mind->recall;
    bool arrived = recall->pickup && vec3_distance(recall->pickup_at, now->self.position) < 0.8f;
    if (recall->pickup && (arrived || now->now > recall->give_up)) {
        recall->shunned = recall->pickup;
        recall->pickup = 0;
        recall->dry[0] = 0;
        recall->dry[1] = 0;
    }
    if (now->now < recall->next_shopping) {
        return;
    }
    recall->next_shopping = now->now + SHOPPING_TIME;
    const census_entry *best = rpi_census_best(now, appeal, nullptr);
    if (best && best->actor != recall->pickup) {
        recall->pickup_at = best->position;
        recall->give_up = now->now + PATIENCE;
    }
    recall->pickup = best ? best->actor : 0;
    recall->shunned = roll(now->mind) < 0.1f ? 0 : recall->shunned;
}
