/* Grants are never taken back one by one. The effects that the slots call for are compared with those that items hold,
 * so however an item left, its grants follow. */
#include "inventory/grants.h"

#include <string.h>

#include "inventory/hand.h"
#include "stats/effects.h"

typedef struct audit {
    actor_state *actor;
    uint8_t *wanted; /* for each effect that the actor had at the start */
    uint32_t count;
    bool in_sets; /* some worn item is in one */
} audit;

static void want(rp_world *world, audit *held, uint32_t def, uint32_t item, list values) {
    if (!def) {
        return;
    }
    for (uint32_t index = 0; index < held->count; index++) {
        const effect_state *effect = effect_at(world, held->actor, index);
        if (effect->def == def && effect->item == item && !held->wanted[index] &&
            rpi_values_within(world, values, effect->values)) {
            held->wanted[index] = true;
            return;
        }
    }
    rpi_effect_hold(world, held->actor, def, item, 0, bindings_of(world, values));
}

static void want_item(rp_world *world, audit *held, slot_ref slot) {
    const item_state *item = slot_at(world, held->actor, slot);
    if (!item->type || item->broken) {
        return;
    }
    held->in_sets |= item_def_of(world, item)->in_set != 0;
    bool in_hand = same_slot(slot, held->actor->hand);
    want(world, held, item_def_of(world, item)->equipped, item->id, (list){});
    if (in_hand) {
        want(world, held, item_def_of(world, item)->active, item->id, (list){});
    }
    if (in_hand || role_of(world, held->actor, slot.group) == ROLE_EQUIPMENT) {
        FOR_EACH (const perk_state, perk, world, item->perks) {
            want(world, held, world->rules->perks.at[perk->perk].grants, item->id, perk->values);
        }
    }
}

static uint32_t worn_id(const rp_world *world, const actor_state *actor, uint32_t type) {
    FOR_SLOTS (slot, world, actor, WORN_ROLES) {
        const item_state *item = slot_at(world, actor, slot);
        if (item->type == type && !item->broken) {
            return item->id;
        }
    }
    return 0;
}

/* A bonus is held by the piece that completes it, counting in the set's order. */
static void want_set(rp_world *world, audit *held, const set_def *set) {
    uint32_t pieces = 0;
    FOR_SPAN (const uint32_t, type, world->rules->refs, set->items) {
        uint32_t id = worn_id(world, held->actor, *type);
        pieces += id != 0;
        FOR_SPAN (const set_bonus_def, bonus, world->rules->set_bonuses, set->bonuses) {
            if (id && bonus->pieces == pieces) {
                want(world, held, bonus->grants, id, (list){});
            }
        }
    }
}

static void end_unwanted(rp_world *world, audit *held) {
    for (uint32_t index = 0; index < held->count; index++) {
        effect_state *effect = effect_at(world, held->actor, index);
        if (effect->def && effect->item && !effect->owner && !held->wanted[index]) {
            rpi_effect_end(world, held->actor, effect, false);
        }
    }
}

void rpi_check_breakage(rp_world *world, actor_state *actor, slot_ref slot) {
    item_state *item = slot_at(world, actor, slot);
    const item_def *def = item_def_of(world, item);
    if (!def->breaks_when && !item->broken) {
        return;
    }
    context where = rpi_item_context(actor, item);
    bool broken = def->breaks_when && holds(world, &where, def->breaks_when);
    if (broken == (item->broken != 0)) {
        return;
    }
    rp_stack before = stack_of(world, item);
    item->broken = broken;
    if (broken) {
        rpi_emit_slot(world, RP_EVENT_BROKEN, actor, slot);
    }
    if (broken && def->fragile) {
        rpi_item_free(world, item);
    }
    rpi_slot_changed(world, actor, slot, before);
}

void rpi_grants_settle(rp_world *world, actor_state *actor) {
    if (world->rules->items_break) {
        FOR_SLOTS (slot, world, actor, WORN_ROLES) {
            rpi_check_breakage(world, actor, slot);
        }
    }
    rpi_hand_follow(world, actor);
    audit held = { actor, SCRATCH(uint8_t, world, actor->effects.count), actor->effects.count };
    if (!held.wanted) {
        return;
    }
    memset(held.wanted, 0, held.count);
    FOR_SLOTS (slot, world, actor, WORN_ROLES) {
        want_item(world, &held, slot);
    }
    for (uint32_t row = 1; held.in_sets && row < world->rules->sets.count; row++) {
        want_set(world, &held, &world->rules->sets.at[row]);
    }
    end_unwanted(world, &held);
}

/* What changed is left in `seen`, for the real settling to act on. */
void rpi_grants_look_ahead(rp_world *world, actor_state *actor) {
    unsettle(world, actor, CHANGE_ITEMS);
    for (uint32_t round = 0; (actor->changed | actor->stale) && round < MAX_CHAIN_DEPTH; round++) {
        actor->seen = rpi_stats_follow(world, actor);
        rpi_grants_settle(world, actor);
    }
}

static change_mask effect_writes(const rp_rules *rules, uint32_t row) {
    const effect_def *effect = &rules->effects.at[row];
    change_mask writes = effect->writes | (effect->grants.count + effect->effects.count > 0 ? CHANGE_TAGS : 0);
    FOR_SPAN (const uint32_t, held, rules->refs, effect->effects) {
        writes |= effect_writes(rules, *held);
    }
    return writes;
}

change_mask rpi_item_writes(const rp_world *world, const item_state *item) {
    const rp_rules *rules = world->rules;
    const item_def *def = item_def_of(world, item);
    change_mask writes = def->has | effect_writes(rules, def->equipped) | effect_writes(rules, def->active);
    FOR_EACH (const perk_state, perk, world, item->perks) {
        writes |= effect_writes(rules, rules->perks.at[perk->perk].grants);
    }
    for (uint32_t row = 1; def->in_set && row < rules->set_bonuses.count; row++) {
        writes |= effect_writes(rules, rules->set_bonuses.at[row].grants);
    }
    return writes;
}
