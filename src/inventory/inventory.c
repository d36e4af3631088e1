/* Stocking and settling an actor, and the inventory actions. */
#include "inventory/inventory.h"

#include "inventory/grants.h"
#include "inventory/hand.h"
#include "inventory/loot.h"
#include "inventory/moves.h"

/* The items of the last slots are given, in order, to what is left of the group. */
static void shrink(rp_world *world, actor_state *actor, uint32_t group, uint32_t size) {
    list *slots = slots_of(world, actor, group);
    uint32_t lost = slots->count - size;
    item_state *evicted = SCRATCH(item_state, world, lost);
    intake into = { actor, { group, RP_ANY_SLOT }, { group, size }, .spare = UNLIMITED_WEIGHT };
    if (!evicted) {
        return;
    }
    for (uint32_t index = 0; index < lost; index++) {
        slot_ref slot = { group, size + index };
        const item_state *item = slot_at(world, actor, slot);
        evicted[index] = item->type ? rpi_slot_take(world, actor, slot, item->count) : *item;
    }
    rpi_list_remove(world, slots, size, lost, sizeof(item_state));
    for (uint32_t index = 0; index < lost; index++) {
        rpi_hand_over(world, &into, &evicted[index]);
    }
}

void rpi_inventory_resize(rp_world *world, actor_state *actor) {
    for (uint32_t group = 1; group <= actor->groups.count; group++) {
        list *slots = slots_of(world, actor, group);
        uint32_t size = rpi_due_size(world, actor, group);
        if (size == slots->count) {
            continue;
        }
        if (size < slots->count) {
            shrink(world, actor, group, size);
        } else {
            rpi_list_insert(world, slots, slots->count, size - slots->count, sizeof(item_state));
        }
        rpi_emit_slot(world, RP_EVENT_RESIZED, actor, (slot_ref){ group, size });
        unsettle(world, actor, CHANGE_ITEMS);
    }
}

/* Slot counts wait for a round in which nothing else changed, so one bag-enlarging ring can replace another. */
void rpi_inventory_settle(rp_world *world, actor_state *actor, change_mask changed) {
    change_mask resizing = changed & type_of(world, actor)->slots_read;
    rpi_grants_settle(world, actor);
    if (actor->changed | actor->stale) {
        unsettle(world, actor, resizing);
    } else if (resizing) {
        rpi_inventory_resize(world, actor);
    }
}

static void give(rp_world *world, const context *where, const give_def *def, actor_state *actor) {
    intake into = intake_of(world, actor, (slot_ref){});
    if (def->loot) {
        rpi_loot_give(world, where, def->loot, evaluate_count(world, where, def->count, 1, MAX_LOOT_DRAWS), into);
        return;
    }
    uint32_t count = evaluate_count(world, where, def->count, 1, most_items(world, def->item));
    if (count == 0) {
        return;
    }
    item_state item = rpi_item_make(world, def->item, count);
    FOR_SPAN (const uint32_t, perk, world->rules->refs, def->perks) {
        rpi_perk_attach(world, actor, &item, *perk, (bindings){});
    }
    rpi_item_refresh(world, actor, &item);
    rpi_hand_over(world, &into, &item);
}

/* Each item's grants count for the next, which may need the strength or the slots. */
void rpi_inventory_stock(rp_world *world, actor_state *actor) {
    const actor_def *type = type_of(world, actor);
    if (type->slots.count + type->items.count == 0) {
        return;
    }
    if (actor->groups.count < type->slots.count) {
        rpi_list_insert(world, &actor->groups, 0, type->slots.count, sizeof(group_state));
    }
    for (uint32_t group = 1; group <= actor->groups.count; group++) {
        group_at(world, actor, group)->name = group_def_of(world, actor, group)->name;
    }
    FOR_SLOTS (slot, world, actor, ALL_ROLES) {
        const item_state *item = item_in(world, actor, slot);
        if (item) {
            rpi_destroy(world, actor, slot, item->count);
        }
    }
    watch(world, actor, type->slots_read);
    rpi_grants_look_ahead(world, actor);
    rpi_inventory_resize(world, actor);
    context where = context_of(actor);
    FOR_SPAN (const give_def, def, world->rules->gives, type->items) {
        give(world, &where, def, actor);
        rpi_hand_draw_first(world, actor);
        rpi_grants_look_ahead(world, actor);
        rpi_inventory_resize(world, actor);
    }
}

void rpi_inventory_take(rp_world *world, actor_state *actor, uint32_t type, uint32_t count) {
    FOR_SLOTS (slot, world, actor, ALL_ROLES) {
        const item_state *item = slot_at(world, actor, slot);
        if (count == 0) {
            return;
        }
        if (item->type == type) {
            uint32_t taken = smaller(count, item->count);
            count -= taken;
            rpi_destroy(world, actor, slot, taken);
        }
    }
}

void rpi_inventory_give(rp_world *world, actor_state *actor, uint32_t type, uint32_t count) {
    if (count > 0) {
        intake into = intake_of(world, actor, (slot_ref){});
        item_state item = rpi_item_make(world, type, smaller(count, most_items(world, type)));
        rpi_item_refresh(world, actor, &item);
        rpi_hand_over(world, &into, &item);
    }
}

static void drop_group(rp_world *world, actor_state *actor, uint32_t name) {
    slot_ref slot = { rpi_find_group(world, actor, symbol_hash(world->rules, name)), 0 };
    for (; slot_exists(world, actor, slot); slot.index++) {
        const item_state *item = item_in(world, actor, slot);
        if (item) {
            rpi_drop(world, actor, slot, item->count);
        }
    }
}

static slot_ref slot_to_select(rp_world *world, const context *where, const action_def *action,
                               const actor_state *actor) {
    if (action->detail != RP_SELECT_SLOT) {
        return rpi_hand_step(world, actor, action->detail);
    }
    return rpi_active_slot(world, actor, evaluate_count(world, where, action->slot, 0, UINT32_MAX));
}

void rpi_inventory_act(rp_world *world, const context *where, const action_def *action, actor_state *target) {
    switch (action->kind) {
    case ACTION_GIVE:
        give(world, where, &world->rules->gives.at[action->detail], target);
        break;
    case ACTION_SELECT:
        rpi_hand_select(world, target, slot_to_select(world, where, action, target));
        break;
    case ACTION_SWITCH:
        rpi_hand_switch(world, target);
        break;
    case ACTION_LOOT:
        rpi_loot_drop(world, where, action->detail, 1, target->position);
        break;
    case ACTION_DROP:
        drop_group(world, target, action->detail);
        break;
    default:
        rpi_pick_up(world, 0, &(transfer){ .taker = target });
        break;
    }
}
