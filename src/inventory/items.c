/* Making, copying and comparing stacks. */
#include "inventory/items.h"

#include "state/fields.h"

/* An actor takes ids from the world this many at a time. */
constexpr uint32_t RUN_OF_IDS = 32U;

item_state rpi_item_make(rp_world *world, uint32_t type, uint32_t count) {
    item_state item = { .type = type, .count = count };
    rpi_attributes_add(world, &item.attributes, world->rules->items.at[type].attributes);
    return item;
}

item_state rpi_item_split(rp_world *world, item_state *item, uint32_t count) {
    item_state part = *item;
    if (count == item->count) {
        *item = (item_state){};
        return part;
    }
    rpi_record_unshare(world, &rpi_item_record, &part);
    part.id = 0;
    part.count = count;
    item->count -= count;
    return part;
}

void rpi_item_reduce(rp_world *world, item_state *item, uint32_t count) {
    item->count -= count;
    if (item->count == 0) {
        rpi_item_free(world, item);
    }
}

/* No id is ever used twice, so a world that has run through them all has failed. */
static uint32_t take_ids(rp_world *world, uint32_t count) {
    uint32_t first = world->state.next_item + 1;
    world->failed |= world->state.next_item > UINT32_MAX - count;
    world->state.next_item += count;
    return first;
}

/* A run starts on a multiple of its length, which is how its end is known. */
static uint32_t take_run(rp_world *world) {
    take_ids(world, RUN_OF_IDS - 1 - world->state.next_item % RUN_OF_IDS);
    return take_ids(world, RUN_OF_IDS);
}

/* Whoever holds an item has an id in reserve, so the id of its next split owes nothing to other actors. */
void rpi_item_identify(rp_world *world, actor_state *holder, item_state *item) {
    if (holder && !holder->next_item) {
        holder->next_item = take_run(world);
    }
    if (item->id) {
        return;
    }
    item->id = holder ? holder->next_item++ : take_ids(world, 1);
    if (holder && holder->next_item % RUN_OF_IDS == 0) {
        holder->next_item = take_run(world);
    }
}

static uint32_t count_same_perks(const rp_world *world, const item_state *item, const perk_state *wanted) {
    uint32_t count = 0;
    FOR_EACH (const perk_state, perk, world, item->perks) {
        count += perk->perk == wanted->perk && perk->values.count == wanted->values.count &&
                 rpi_values_within(world, perk->values, wanted->values);
    }
    return count;
}

bool rpi_values_within(const rp_world *world, list a, list b) {
    FOR_EACH (const binding, value, world, a) {
        const binding *other = find_binding(bindings_of(world, b), value->variable);
        if (!other || other->value != value->value) {
            return false;
        }
    }
    return true;
}

/* Bases are compared, since the current values of the item in hand include its holder's modifiers. */
bool rpi_items_alike(const rp_world *world, const item_state *a, const item_state *b) {
    if (a->type != b->type || rarity_of(world, a) != rarity_of(world, b) || a->perks.count != b->perks.count) {
        return false;
    }
    FOR_EACH (const attribute_state, attribute, world, a->attributes) {
        const attribute_state *other = attribute_among(world, b->attributes, attribute->variable);
        if (!other || other->base != attribute->base) {
            return false;
        }
    }
    FOR_EACH (const perk_state, perk, world, a->perks) {
        if (count_same_perks(world, a, perk) != count_same_perks(world, b, perk)) {
            return false;
        }
    }
    return true;
}

perk_state *rpi_find_perk(const rp_world *world, const item_state *item, uint32_t perk) {
    FOR_EACH (perk_state, attached, world, item->perks) {
        if (attached->perk == perk) {
            return attached;
        }
    }
    return nullptr;
}

bool rpi_perk_fits(const rp_world *world, const item_state *item, uint32_t perk) {
    expression fits = world->rules->perks.at[perk].fits;
    return item->perks.count < MAX_PERKS &&
           (!fits || rpi_tags_match(world->rules, fits, item_def_of(world, item)->tags));
}

void rpi_perk_attach(rp_world *world, const actor_state *holder, item_state *item, uint32_t perk, bindings given) {
    const rp_rules *rules = world->rules;
    context where = rpi_item_context(holder, item);
    bindings rolled = rpi_bind_values(world, &where, rules->effects.at[rules->perks.at[perk].grants].values, given);
    perk_state *attached = item->perks.count < MAX_PERKS ? LIST_PUSH(perk_state, world, &item->perks) : nullptr;
    if (attached) {
        attached->perk = perk;
        rpi_list_assign(world, &attached->values, rolled.at, rolled.count, sizeof(binding));
    }
}
