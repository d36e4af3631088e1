/* Finding slots, taking from them and from the ground, and the events that keep a UI right. */
#include "inventory/slots.h"

#include "inventory/hand.h"

uint32_t rpi_due_size(rp_world *world, const actor_state *actor, uint32_t group) {
    expression count = group_def_of(world, actor, group)->count;
    if (!count) {
        return 1;
    }
    context where = context_of(actor);
    return evaluate_count(world, &where, count, 1, MAX_SLOTS);
}

uint32_t rpi_find_group(const rp_world *world, const actor_state *actor, rp_name name) {
    for (uint32_t group = 1; group <= actor->groups.count; group++) {
        if (symbol_hash(world->rules, group_def_of(world, actor, group)->name) == name) {
            return group;
        }
    }
    return 0;
}

slot_ref rpi_find_slot(const rp_world *world, const actor_state *actor, uint32_t item, uint32_t roles) {
    FOR_SLOTS (slot, world, actor, item ? roles : 0) {
        if (slot_at(world, actor, slot)->id == item) {
            return slot;
        }
    }
    return (slot_ref){};
}

ground_state *rpi_find_on_ground(const rp_world *world, uint32_t item) {
    FOR_EACH (ground_state, lying, world, world->state.ground) {
        if (lying->item.id == item) {
            return lying;
        }
    }
    return nullptr;
}

rp_event *rpi_emit_slot(rp_world *world, uint32_t kind, const actor_state *actor, slot_ref slot) {
    rp_event *event = rpi_emit(world, kind, actor->handle);
    const item_state *item = item_in(world, actor, slot);
    event->name = slot.group ? symbol_hash(world->rules, group_def_of(world, actor, slot.group)->name) : 0;
    event->slot = slot.index;
    if (item) {
        event->item = stack_of(world, item);
    }
    return event;
}

void rpi_slot_changed(rp_world *world, actor_state *actor, slot_ref slot, rp_stack before) {
    uint32_t role = role_of(world, actor, slot.group);
    uint32_t id = slot_at(world, actor, slot)->id;
    rpi_emit_slot(world, RP_EVENT_SLOT, actor, slot)->previous = before;
    rpi_room_note(world, actor, slot, before);
    unsettle(world, actor, CHANGE_ITEMS);
    if (id == before.id) {
        return;
    }
    if (role == ROLE_EQUIPMENT && before.id) {
        rpi_emit_slot(world, RP_EVENT_UNEQUIPPED, actor, slot)->item = before;
    }
    if (role == ROLE_EQUIPMENT && id) {
        rpi_emit_slot(world, RP_EVENT_EQUIPPED, actor, slot);
    }
    if (role == ROLE_ACTIVE && id) {
        rpi_hand_offer(world, actor, slot);
    }
}

item_state rpi_slot_take(rp_world *world, actor_state *actor, slot_ref slot, uint32_t count) {
    item_state *item = slot_at(world, actor, slot);
    rp_stack before = stack_of(world, item);
    item_state part = rpi_item_split(world, item, count);
    rpi_slot_changed(world, actor, slot, before);
    return part;
}

static rp_event *emit_ground(rp_world *world, const ground_state *lying) {
    rp_event *event = rpi_emit(world, RP_EVENT_SLOT, 0);
    event->item = stack_of(world, &lying->item);
    event->point = lying->position;
    return event;
}

item_state rpi_ground_take(rp_world *world, ground_state *lying, uint32_t count) {
    rp_stack before = stack_of(world, &lying->item);
    item_state part = rpi_item_split(world, &lying->item, count);
    emit_ground(world, lying)->previous = before;
    if (!lying->item.type) {
        LIST_REMOVE(ground_state, world, &world->state.ground, lying);
    }
    return part;
}

/* It lands in stacks that a slot could hold, so each can be picked up with its id. */
void rpi_ground_put(rp_world *world, actor_state *dropper, rp_vec3 position, item_state *item) {
    while (item->type) {
        ground_state *lying = LIST_PUSH(ground_state, world, &world->state.ground);
        if (!lying) {
            return;
        }
        lying->position = position;
        lying->item = rpi_item_split(world, item, smaller(item->count, item_def_of(world, item)->stack));
        rpi_item_identify(world, dropper, &lying->item);
        rpi_item_refresh(world, nullptr, &lying->item);
        emit_ground(world, lying)->source = dropper ? dropper->handle : 0;
    }
}
