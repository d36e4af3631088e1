/* Selections remember an item's id as well as its slot, which is how they follow it, or notice that it has gone. */
#include "inventory/hand.h"

#include "inventory/inventory.h"
#include "stats/effects.h"

static uint32_t id_in(const rp_world *world, const actor_state *actor, slot_ref slot) {
    const item_state *item = item_in(world, actor, slot);
    return item ? item->id : 0;
}

static bool comes_before(slot_ref a, slot_ref b) {
    return a.group < b.group || (a.group == b.group && a.index < b.index);
}

/* The slot that it counts from need not exist any more. */
slot_ref rpi_hand_step(const rp_world *world, const actor_state *actor, uint32_t how) {
    bool forward = how == RP_SELECT_NEXT || how == RP_SELECT_NEXT_SLOT;
    bool skips_empty = how == RP_SELECT_NEXT || how == RP_SELECT_PREVIOUS;
    slot_ref from = actor->pending.group ? actor->pending : actor->hand;
    slot_ref nearest = {};
    slot_ref wrapped = {};
    FOR_SLOTS (slot, world, actor, ROLES(ROLE_ACTIVE)) {
        if (skips_empty && !slot_at(world, actor, slot)->type) {
            continue;
        }
        if (forward && comes_before(from, slot)) {
            return slot;
        }
        nearest = !forward && comes_before(slot, from) ? slot : nearest;
        wrapped = !forward || !wrapped.group ? slot : wrapped;
    }
    return nearest.group ? nearest : wrapped;
}

slot_ref rpi_active_slot(const rp_world *world, const actor_state *actor, uint32_t position) {
    FOR_SLOTS (slot, world, actor, ROLES(ROLE_ACTIVE)) {
        if (position-- == 0) {
            return slot;
        }
    }
    return (slot_ref){};
}

/* Being in hand matters only to an item that reads its holder, or that its holder modifies or has just ceased to. */
static void refresh_if_affected(rp_world *world, actor_state *actor, item_state *item) {
    const item_def *def = item_def_of(world, item);
    change_mask modified = actor->stale | actor->touched;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        modified |= def_of(world, effect)->writes;
    }
    if ((modified & def->has) || def->holder_reads) {
        rpi_item_refresh(world, actor, item);
    }
}

/* The attributes of the item in hand read as its holder's, so all of them count as changed. */
static void take_in_hand(rp_world *world, actor_state *actor, slot_ref slot) {
    const rp_rules *rules = world->rules;
    slot_ref old_slot = actor->hand;
    const item_def *old_def = &rules->items.at[actor->hand_type];
    uint32_t old_id = actor->hand_item;
    item_state *item = item_in(world, actor, slot);
    actor->hand = slot;
    actor->hand_item = item ? item->id : 0;
    actor->hand_type = item ? item->type : 0;
    if (actor->hand_item == old_id) {
        return;
    }
    unsettle(world, actor, old_def->has | rules->items.at[actor->hand_type].has);
    if (old_id) {
        item_state *old = rpi_find_item(world, actor, old_id);
        rpi_emit_slot(world, RP_EVENT_DEACTIVATED, actor, old_slot)->item =
            (rp_stack){ symbol_hash(rules, old_def->name), old_id, old ? old->count : 0 };
        if (old) {
            refresh_if_affected(world, actor, old);
        }
    }
    if (item) {
        rpi_emit_slot(world, RP_EVENT_ACTIVATED, actor, slot);
        refresh_if_affected(world, actor, item);
    }
}

static void set_pending(rp_world *world, actor_state *actor, slot_ref slot) {
    bool moved = !same_slot(slot, actor->pending);
    actor->pending = slot;
    actor->pending_item = id_in(world, actor, slot);
    if (moved) {
        rpi_emit_slot(world, RP_EVENT_SELECTED, actor, slot);
        stir(world, actor);
    }
}

static void switch_to(rp_world *world, actor_state *actor, slot_ref slot) {
    set_pending(world, actor, (slot_ref){});
    take_in_hand(world, actor, slot);
    unsettle(world, actor, CHANGE_ITEMS);
}

void rpi_hand_select(rp_world *world, actor_state *actor, slot_ref slot) {
    if (!slot.group) {
        return;
    }
    if (!same_slot(slot, actor->hand) && group_def_of(world, actor, slot.group)->switch_ability) {
        set_pending(world, actor, slot);
        return;
    }
    switch_to(world, actor, slot);
}

void rpi_hand_switch(rp_world *world, actor_state *actor) {
    if (actor->pending.group) {
        switch_to(world, actor, actor->pending);
    }
}

void rpi_hand_draw_first(rp_world *world, actor_state *actor) {
    FOR_SLOTS (slot, world, actor, ROLES(ROLE_ACTIVE)) {
        if (slot_at(world, actor, slot)->type) {
            switch_to(world, actor, slot);
            return;
        }
    }
}

/* Of several items that arrive before the switch is made, the first keeps its turn. */
void rpi_hand_offer(rp_world *world, actor_state *actor, slot_ref slot) {
    if (!actor->hand_item && !rpi_find_slot(world, actor, actor->pending_item, ROLES(ROLE_ACTIVE)).group) {
        rpi_hand_select(world, actor, slot);
    }
}

static void follow_pending(rp_world *world, actor_state *actor) {
    slot_ref slot = actor->pending;
    if (actor->pending_item) {
        slot = rpi_find_slot(world, actor, actor->pending_item, ROLES(ROLE_ACTIVE));
    }
    set_pending(world, actor, slot_exists(world, actor, slot) ? slot : (slot_ref){});
}

static void follow_current(rp_world *world, actor_state *actor) {
    slot_ref moved_to = rpi_find_slot(world, actor, actor->hand_item, ROLES(ROLE_ACTIVE));
    take_in_hand(world, actor, moved_to.group ? moved_to : actor->hand);
    if (!actor->hand_item && !actor->pending.group) {
        rpi_hand_select(world, actor, rpi_hand_step(world, actor, RP_SELECT_NEXT));
    }
}

void rpi_hand_follow(rp_world *world, actor_state *actor) {
    if (actor->pending.group) {
        follow_pending(world, actor);
    }
    if (id_in(world, actor, actor->hand) != actor->hand_item) {
        follow_current(world, actor);
    }
    if (!slot_exists(world, actor, actor->hand)) {
        actor->hand = (slot_ref){};
    }
    if (same_slot(actor->pending, actor->hand)) {
        set_pending(world, actor, (slot_ref){});
    }
}

uint32_t rpi_inventory_switch_ability(const rp_world *world, const actor_state *actor) {
    return actor->pending.group ? group_def_of(world, actor, actor->pending.group)->switch_ability : 0;
}
