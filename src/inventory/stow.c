/* What fits where, and putting loose stacks away. */
#include "inventory/slots.h"

uint32_t rpi_slots_occupied(const rp_world *world, const actor_state *actor, uint32_t group) {
    const slot_group_def *def = group_def_of(world, actor, group);
    uint32_t count = 0;
    FOR_SLOTS (slot, world, actor, def->role == ROLE_BAG ? 0 : WORN_ROLES) {
        span occupies = item_def_of(world, slot_at(world, actor, slot))->occupies;
        FOR_SPAN (const uint32_t, name, world->rules->refs, occupies) {
            count += *name == def->name;
        }
    }
    return count;
}

static bool is_crowded(const rp_world *world, const actor_state *actor, uint32_t group) {
    uint32_t needed = group ? rpi_slots_occupied(world, actor, group) : 0;
    if (needed == 0) {
        return false;
    }
    FOR_EACH (const item_state, item, world, *slots_of(world, actor, group)) {
        needed += item->type != 0;
    }
    return needed > slots_of(world, actor, group)->count;
}

static bool would_crowd(const rp_world *world, const actor_state *actor, slot_ref slot, const item_state *item) {
    slot_at(world, actor, slot)->type = item->type;
    bool crowded = is_crowded(world, actor, slot.group);
    FOR_SPAN (const uint32_t, name, world->rules->refs, item_def_of(world, item)->occupies) {
        crowded |= is_crowded(world, actor, rpi_find_group(world, actor, symbol_hash(world->rules, *name)));
    }
    slot_at(world, actor, slot)->type = 0;
    return crowded;
}

uint32_t rpi_slot_objection(rp_world *world, actor_state *actor, slot_ref slot, const item_state *item) {
    const slot_group_def *group = group_def_of(world, actor, slot.group);
    const item_def *def = item_def_of(world, item);
    if (group->accepts && !rpi_tags_match(world->rules, group->accepts, def->tags)) {
        return RP_REASON_NOT_ACCEPTED;
    }
    if (group->role == ROLE_BAG) {
        return 0;
    }
    if (def->admits || def->when) {
        context where = rpi_item_context(actor, item);
        if (!holds(world, &where, def->admits)) {
            return RP_REASON_TAGS;
        }
        if (!holds(world, &where, def->when)) {
            return RP_REASON_CONDITION;
        }
    }
    return world->rules->items_occupy && would_crowd(world, actor, slot, item) ? RP_REASON_OCCUPIED : 0;
}

double rpi_spare_weight(rp_world *world, const actor_state *actor) {
    expression limit = type_of(world, actor)->weight_limit;
    if (!limit) {
        return UNLIMITED_WEIGHT;
    }
    context where = context_of(actor);
    return amount_snap(evaluate(world, &where, limit) - rpi_carried_weight(world, actor));
}

/* How many of the stack the spare weight allows. */
static uint32_t bearable(const rp_world *world, const intake *into, const item_state *item) {
    double weight = unit_weight(world, item);
    if (weight <= 0 || into->spare == UNLIMITED_WEIGHT) {
        return item->count;
    }
    double count = number_floor(amount_snap(into->spare / weight));
    count -= amount_snap(count * weight) > into->spare;
    return (uint32_t)number_clamp(count, 0, item->count);
}

/* The slots of a group that an intake may use. */
static span range_in(const rp_world *world, const intake *into, uint32_t group) {
    uint32_t size = slots_of(world, into->actor, group)->count;
    if (!into->to.group || into->to.index == RP_ANY_SLOT) {
        return (span){ 0, size };
    }
    return into->to.index < size ? (span){ into->to.index, 1 } : (span){};
}

/* Both passes return how many of `wanted` they found no room for. Without `commit` they only look. */
static uint32_t top_up(rp_world *world, intake *into, uint32_t group, item_state *item, uint32_t wanted, bool commit) {
    uint32_t limit = item_def_of(world, item)->stack;
    span range = range_in(world, into, group);
    const group_state *state = group_at(world, into->actor, group);
    for (uint32_t index = range.first;
         limit > 1 && wanted > 0 && (index = rpi_next_roomy(world, state, index)) < range.first + range.count;
         index++) {
        slot_ref slot = { group, index };
        item_state *stack = slot_at(world, into->actor, slot);
        if (stack->type != item->type || same_slot(slot, into->except) || !rpi_items_alike(world, stack, item)) {
            continue;
        }
        uint32_t count = smaller(wanted, limit - stack->count);
        wanted -= count;
        if (commit) {
            rp_stack before = stack_of(world, stack);
            stack->count += count;
            rpi_item_reduce(world, item, count);
            rpi_slot_changed(world, into->actor, slot, before);
        }
    }
    return wanted;
}

static uint32_t fill(rp_world *world, intake *into, uint32_t group, item_state *item, uint32_t wanted, bool commit) {
    span range = range_in(world, into, group);
    group_state *state = group_at(world, into->actor, group);
    item_state *slots = LIST_AT(item_state, world, state->slots);
    uint32_t end = range.first + range.count;
    for (uint32_t index = range.first; wanted > 0 && (index = rpi_next_empty(world, state, index, end)) < end;
         index++) {
        slot_ref slot = { group, index };
        if (same_slot(slot, into->except)) {
            continue;
        }
        /* What one empty slot of a group objects to, they all do. */
        uint32_t objection = rpi_slot_objection(world, into->actor, slot, item);
        if (objection) {
            into->objection = into->to.group || objection != RP_REASON_NOT_ACCEPTED ? objection : into->objection;
            break;
        }
        uint32_t count = smaller(wanted, item_def_of(world, item)->stack);
        wanted -= count;
        if (commit) {
            slots[index] = rpi_item_split(world, item, count);
            bool arrives = !slots[index].id || !into->except.group;
            rpi_item_identify(world, into->actor, &slots[index]);
            if (arrives) {
                rpi_item_arrive(world, into->actor, &slots[index]);
            }
            rpi_slot_changed(world, into->actor, slot, (rp_stack){});
        }
    }
    return wanted;
}

static uint32_t place(rp_world *world, intake *into, item_state *item, bool commit) {
    uint32_t allowed = bearable(world, into, item);
    uint32_t first = into->to.group ? into->to.group : 1;
    uint32_t last = into->to.group ? into->to.group : into->actor->groups.count;
    uint32_t wanted = allowed;
    into->objection = allowed < item->count ? RP_REASON_WEIGHT : RP_REASON_FULL;
    for (uint32_t group = first; wanted > 0 && group <= last; group++) {
        wanted = top_up(world, into, group, item, wanted, commit);
    }
    for (uint32_t group = first; wanted > 0 && group <= last; group++) {
        wanted = fill(world, into, group, item, wanted, commit);
    }
    return allowed - wanted;
}

uint32_t rpi_room_for(rp_world *world, intake *into, const item_state *item) {
    item_state sample = *item;
    return place(world, into, &sample, false);
}

uint32_t rpi_hand_over(rp_world *world, intake *into, item_state *item) {
    double weight = unit_weight(world, item);
    uint32_t count = place(world, into, item, true);
    if (into->spare != UNLIMITED_WEIGHT) {
        into->spare = amount_snap(into->spare - weight * count);
    }
    uint32_t objection = item->type ? into->objection : 0;
    rpi_ground_put(world, into->actor, into->actor->position, item);
    return objection;
}
