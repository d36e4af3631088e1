/* Where a group has room, and what it weighs. Both are kept as slots change, so that filling a bag one item at a time
 * is linear. */
#include "base/sort.h"
#include "inventory/slots.h"

constexpr double WEIGHT_UNITS = 1e4;

/* How many of the roomy slots come before `index`. */
static uint32_t rank_of(const rp_world *world, const group_state *group, uint32_t index) {
    const uint32_t *roomy = LIST_AT(uint32_t, world, group->roomy);
    uint32_t rank;
    FIND_PLACE(rank, group->roomy.count, roomy[rank] < index);
    return rank;
}

uint32_t rpi_next_roomy(const rp_world *world, const group_state *group, uint32_t index) {
    uint32_t rank = rank_of(world, group, index);
    return rank < group->roomy.count ? LIST_AT(uint32_t, world, group->roomy)[rank] : UINT32_MAX;
}

uint32_t rpi_next_empty(const rp_world *world, group_state *group, uint32_t index, uint32_t end) {
    const item_state *slots = LIST_AT(item_state, world, group->slots);
    bool from_front = index <= group->filled;
    index = from_front ? group->filled : index;
    while (index < end && slots[index].type) {
        index++;
    }
    group->filled = from_front ? index : group->filled;
    return index;
}

/* Whole numbers, so that a running total is the same as a fresh one. No group of the heaviest stacks overflows. */
static uint64_t weight_of(const rp_world *world, const item_state *item) {
    return (uint64_t)number_round(number_clamp(unit_weight(world, item) * item->count, 0, 1e10) * WEIGHT_UNITS);
}

double rpi_carried_weight(const rp_world *world, const actor_state *actor) {
    double weight = 0;
    FOR_EACH (const group_state, group, world, actor->groups) {
        weight += (double)group->weight;
    }
    return amount_snap(weight / WEIGHT_UNITS);
}

void rpi_room_note(rp_world *world, const actor_state *actor, slot_ref slot, rp_stack before) {
    group_state *group = group_at(world, actor, slot.group);
    const item_state *item = slot_at(world, actor, slot);
    item_state was = { .type = before.count ? rpi_rules_find(world->rules, RP_KIND_ITEM, before.name) : 0,
                       .count = before.count };
    group->weight += weight_of(world, item) - weight_of(world, &was);
    group->filled = item->type ? group->filled : smaller(group->filled, slot.index);
    bool roomy = item->type && item->count < item_def_of(world, item)->stack;
    if (roomy == (rpi_next_roomy(world, group, slot.index) == slot.index)) {
        return;
    }
    uint32_t rank = rank_of(world, group, slot.index);
    uint32_t *entry = roomy ? rpi_list_insert(world, &group->roomy, rank, 1, sizeof *entry) : nullptr;
    if (entry) {
        *entry = slot.index;
    } else if (!roomy) {
        rpi_list_remove(world, &group->roomy, rank, 1, sizeof *entry);
    }
}

void rpi_room_rebuild(rp_world *world, const actor_state *actor) {
    for (uint32_t group = 1; group <= actor->groups.count; group++) {
        group_at(world, actor, group)->filled = 0;
        group_at(world, actor, group)->weight = 0;
        rpi_list_free(world, &group_at(world, actor, group)->roomy);
        for (slot_ref slot = { group, 0 }; slot_exists(world, actor, slot); slot.index++) {
            rpi_room_note(world, actor, slot, (rp_stack){});
        }
    }
}
