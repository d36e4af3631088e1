/* The reads of riposte/inventory.h. */
#include <riposte/inventory.h>

#include "inventory/hand.h"
#include "inventory/inventory.h"
#include "inventory/orders.h"
#include "state/host.h"
#include "world/commands.h"
#include "world/settle.h"

/* How many of `count` go into a caller's array. */
static uint32_t room_in(const void *array, uint32_t capacity, uint32_t count) {
    return array ? smaller(capacity, count) : 0;
}

static uint32_t list_tags(const rp_rules *rules, span refs, rp_name *tags, uint32_t capacity) {
    for (uint32_t index = 0; index < room_in(tags, capacity, refs.count); index++) {
        tags[index] = symbol_hash(rules, rules->tags.at[rules->refs.at[refs.first + index]].name);
    }
    return refs.count;
}

uint32_t rp_actor_groups(const rp_world *world, rp_actor actor, rp_group_info *groups, uint32_t capacity) {
    const actor_state *holder = actor_to_read(world, actor);
    uint32_t count = holder ? holder->groups.count : 0;
    for (uint32_t group = 1; group <= room_in(groups, capacity, count); group++) {
        const slot_group_def *def = group_def_of(world, holder, group);
        groups[group - 1] =
            (rp_group_info){ symbol_hash(world->rules, def->name), def->role, slots_of(world, holder, group)->count };
    }
    return count;
}

uint32_t rp_actor_group_tags(const rp_world *world, rp_actor actor, rp_name group, rp_name *tags, uint32_t capacity) {
    const actor_state *holder = actor_to_read(world, actor);
    uint32_t found = holder ? rpi_find_group(world, holder, group) : 0;
    return found ? list_tags(world->rules, group_def_of(world, holder, found)->tags, tags, capacity) : 0;
}

/* ---- Slots ---- */

static rp_slot_info describe_item(const rp_world *world, const item_state *item) {
    return (rp_slot_info){ .slot.item = item->id,
                           .item = stack_of(world, item),
                           .rarity = symbol_hash(world->rules, rarity_of(world, item)),
                           .weight = amount_snap(unit_weight(world, item) * item->count),
                           .limit = item_def_of(world, item)->stack,
                           .flags =
                               (item->type ? RP_SLOT_FILLED : RP_SLOT_EMPTY) | (item->broken ? RP_SLOT_BROKEN : 0) };
}

/* Of a group's empty slots, the last are the ones that count as taken up. */
static bool is_occupied(const rp_world *world, const actor_state *actor, slot_ref slot) {
    uint32_t occupied = slot_at(world, actor, slot)->type ? 0 : rpi_slots_occupied(world, actor, slot.group);
    for (slot.index++; occupied > 0 && slot_exists(world, actor, slot); slot.index++) {
        occupied -= !slot_at(world, actor, slot)->type;
    }
    return occupied > 0;
}

static rp_slot_info describe_slot(const rp_world *world, const actor_state *actor, slot_ref slot) {
    if (!slot_exists(world, actor, slot)) {
        return (rp_slot_info){};
    }
    rp_slot_info info = describe_item(world, slot_at(world, actor, slot));
    info.slot.group = symbol_hash(world->rules, group_def_of(world, actor, slot.group)->name);
    info.slot.index = slot.index;
    info.flags |= same_slot(slot, actor->hand) ? RP_SLOT_CURRENT : 0;
    info.flags |= same_slot(slot, actor->pending) ? RP_SLOT_PENDING : 0;
    info.flags |= is_occupied(world, actor, slot) ? RP_SLOT_OCCUPIED : 0;
    return info;
}

rp_status rp_actor_slot(const rp_world *world, rp_actor actor, const rp_slot *slot, rp_slot_info *info) {
    const actor_state *holder = actor_to_read(world, actor);
    if (!world || !slot || !info) {
        return RP_ERROR_ARGUMENT;
    }
    *info = holder ? describe_slot(world, holder, rpi_slot_named(world, holder, slot)) : (rp_slot_info){};
    return info->flags ? RP_OK : RP_ERROR_STALE;
}

/* No name matches anything. */
static bool has_tag(const rp_rules *rules, span tags, rp_name name) {
    uint32_t wanted = name ? rpi_rules_find(rules, RP_KIND_TAG, name) : 0;
    FOR_SPAN (const uint32_t, tag, rules->refs, tags) {
        if (wanted && tag_matches(rules, wanted, *tag)) {
            return true;
        }
    }
    return !name;
}

uint32_t rp_actor_slots(const rp_world *world, rp_actor actor, const rp_slot_query *query, rp_slot_info *slots,
                        uint32_t capacity) {
    const actor_state *holder = actor_to_read(world, actor);
    const rp_slot_query wanted = query ? *query : (rp_slot_query){};
    uint32_t count = 0;
    if (!holder) {
        return 0;
    }
    FOR_SLOTS (slot, world, holder, ALL_ROLES) {
        rp_slot_info info = describe_slot(world, holder, slot);
        bool matches = (!wanted.group || wanted.group == info.slot.group) &&
                       (!wanted.item || wanted.item == info.item.name) && !(wanted.flags & ~info.flags) &&
                       has_tag(world->rules, group_def_of(world, holder, slot.group)->tags, wanted.slot_tag) &&
                       has_tag(world->rules, item_def_of(world, slot_at(world, holder, slot))->tags, wanted.item_tag);
        if (matches && count++ < capacity && slots) {
            slots[count - 1] = info;
        }
    }
    return count;
}

uint64_t rp_actor_item_count(const rp_world *world, rp_actor actor, rp_name item) {
    const actor_state *holder = actor_to_read(world, actor);
    if (!world || (actor && !holder)) {
        return 0;
    }
    uint32_t type = rpi_rules_find(world->rules, RP_KIND_ITEM, item);
    uint64_t count = holder ? rpi_count_items(world, holder, type) : 0;
    FOR_EACH (const ground_state, lying, world, holder ? (list){} : world->state.ground) {
        count += lying->item.type == type ? lying->item.count : 0;
    }
    return count;
}

rp_status rp_actor_inventory(rp_world *world, rp_actor actor, rp_inventory_info *info) {
    const actor_state *holder = actor_to_read(world, actor);
    if (!world || !info) {
        return RP_ERROR_ARGUMENT;
    }
    *info = (rp_inventory_info){};
    if (!holder) {
        return RP_ERROR_STALE;
    }
    question asked = rpi_question_begin(world);
    context where = context_of(holder);
    info->current = describe_slot(world, holder, holder->hand);
    info->pending = describe_slot(world, holder, holder->pending);
    info->weight = rpi_carried_weight(world, holder);
    info->weight_limit = amount_snap(evaluate_or(world, &where, type_of(world, holder)->weight_limit, -1));
    info->reach = rpi_reach(world, holder) * world->desc.units_per_metre;
    return rpi_question_end(world, asked, RP_OK);
}

rp_status rp_actor_peek(const rp_world *world, rp_actor actor, uint32_t select, rp_slot_info *info) {
    const actor_state *holder = actor_to_read(world, actor);
    if (!world || !info || select == RP_SELECT_SLOT || select > RP_SELECT_PREVIOUS_SLOT) {
        return RP_ERROR_ARGUMENT;
    }
    *info = holder ? describe_slot(world, holder, rpi_hand_step(world, holder, select)) : (rp_slot_info){};
    return holder ? RP_OK : RP_ERROR_STALE;
}

uint32_t rp_world_ground(const rp_world *world, rp_slot_info *stacks, uint32_t capacity) {
    uint32_t count = world ? world->state.ground.count : 0;
    for (uint32_t index = 0; index < room_in(stacks, capacity, count); index++) {
        const ground_state *lying = LIST_AT(ground_state, world, world->state.ground) + index;
        stacks[index] = describe_item(world, &lying->item);
        stacks[index].position = rpi_point_out(world, lying->position);
    }
    return count;
}

/* ---- Items ---- */

static const item_state *item_by_id(const rp_world *world, rp_actor actor, uint32_t id) {
    const actor_state *holder = actor_to_read(world, actor);
    const ground_state *lying = world && !actor ? rpi_find_on_ground(world, id) : nullptr;
    return holder ? rpi_find_item(world, holder, id) : lying ? &lying->item : nullptr;
}

uint32_t rp_item_tags(const rp_world *world, rp_actor holder, uint32_t item, rp_name *tags, uint32_t capacity) {
    const item_state *found = item_by_id(world, holder, item);
    return found ? list_tags(world->rules, item_def_of(world, found)->tags, tags, capacity) : 0;
}

uint32_t rp_item_attributes(const rp_world *world, rp_actor holder, uint32_t item, rp_attribute_info *attributes,
                            uint32_t capacity) {
    const item_state *found = item_by_id(world, holder, item);
    uint32_t count = found ? found->attributes.count : 0;
    for (uint32_t index = 0; index < room_in(attributes, capacity, count); index++) {
        attributes[index] =
            rpi_attribute_describe(world, LIST_AT(attribute_state, world, found->attributes) + index, item);
    }
    return count;
}

static rp_perk_info describe_perk(const rp_world *world, const perk_state *perk) {
    const rp_rules *rules = world->rules;
    const perk_def *def = &rules->perks.at[perk->perk];
    span values = rules->effects.at[def->grants].values;
    rp_perk_info info = { .name = symbol_hash(rules, def->name) };
    for (uint32_t index = 0; index < smaller(values.count, RP_MAX_VALUES); index++) {
        const value_def *value = &rules->values.at[values.first + index];
        const binding *rolled = find_binding(bindings_of(world, perk->values), value->variable);
        info.values[index] = (rp_value){ symbol_hash(rules, rules->variables.at[value->variable].name),
                                         amount_snap(rolled ? rolled->value : rules->nodes.at[value->value].number) };
    }
    return info;
}

uint32_t rp_item_perks(const rp_world *world, rp_actor holder, uint32_t item, rp_perk_info *perks, uint32_t capacity) {
    const item_state *found = item_by_id(world, holder, item);
    uint32_t count = found ? found->perks.count : 0;
    for (uint32_t index = 0; index < room_in(perks, capacity, count); index++) {
        perks[index] = describe_perk(world, LIST_AT(perk_state, world, found->perks) + index);
    }
    return count;
}

/* It really makes the change, and takes it back, so unlike other questions it is not for hooks. */
rp_status rp_actor_preview_items(rp_world *world, rp_actor actor, const rp_command *command, rp_item_preview *preview,
                                 rp_attribute_change *changes, uint32_t capacity) {
    rp_status status = world && command && preview ? rpi_world_enter(world) : RP_ERROR_ARGUMENT;
    if (status != RP_OK) {
        return status;
    }
    actor_state *subject = find_simulated(world, actor);
    status = subject ? rpi_command_check(world, command)
                     : rpi_fail(&world->error, RP_ERROR_STALE, "this world simulates no actor %u", actor);
    if (status == RP_OK) {
        status = rpi_inventory_preview(world, subject, command, preview, changes, changes ? capacity : 0);
    }
    forget_instant(world);
    return rpi_world_leave(world, status);
}
