/* One kind of table picks items, rarities and perks: an entry that makes an item has its own tables rolled for it. */
#include "inventory/loot.h"

#include <string.h>

typedef struct haul {
    context where;
    LIST(item_state) singles;
    LIST(item_state) stacks; /* merged as they come, so that each kind searches a bag once */
    uint32_t draws;
    uint32_t stacks_made;
} haul;

static void roll_table(rp_world *world, haul *found, uint32_t table, item_state *item);

static void keep(rp_world *world, haul *found, item_state *item) {
    bool single = item_def_of(world, item)->stack == 1;
    rpi_item_refresh(world, nullptr, item);
    FOR_EACH (item_state, stack, world, single ? (list){} : found->stacks) {
        if (stack->count <= UINT32_MAX - item->count && rpi_items_alike(world, stack, item)) {
            stack->count += item->count;
            rpi_item_free(world, item);
            return;
        }
    }
    item_state *kept = LIST_PUSH(item_state, world, single ? &found->singles : &found->stacks);
    if (kept) {
        *kept = *item;
    }
}

/* `item` is nullptr where no entry so far has made one. */
static void adorn(rp_world *world, haul *found, const loot_entry_def *entry, item_state *item) {
    if (item && entry->rarity) {
        item->rarity = entry->rarity;
    }
    if (item && entry->perk) {
        rpi_perk_attach(world, find_actor(world, found->where.self), item, entry->perk, (bindings){});
    }
    FOR_SPAN (const uint32_t, table, world->rules->refs, entry->loot) {
        roll_table(world, found, *table, item);
    }
}

static void take_entry(rp_world *world, haul *found, const loot_entry_def *entry, item_state *item) {
    uint32_t count = evaluate_count(world, &found->where, entry->count, 1, UINT32_MAX);
    uint32_t limit = world->rules->items.at[entry->item].stack;
    while (count > 0 && found->draws++ < MAX_LOOT_DRAWS && found->stacks_made < MAX_NEW_STACKS) {
        if (!entry->item) {
            count--;
            adorn(world, found, entry, item);
            continue;
        }
        item_state made = rpi_item_make(world, entry->item, smaller(count, limit));
        count -= made.count;
        found->stacks_made++;
        adorn(world, found, entry, &made);
        keep(world, found, &made);
    }
}

/* A perk is left out where it does not fit, or the item has it already. */
static bool is_open(rp_world *world, const haul *found, const loot_entry_def *entry, const item_state *item) {
    if (entry->perk && !entry->item &&
        (!item || !rpi_perk_fits(world, item, entry->perk) || rpi_find_perk(world, item, entry->perk))) {
        return false;
    }
    return holds(world, &found->where, entry->condition);
}

/* Each entry replaces the choice so far with the chance of its share, so a weight is worked out only once. */
static const loot_entry_def *draw(rp_world *world, const haul *found, span entries, const item_state *item) {
    const loot_entry_def *chosen = nullptr;
    double total = 0;
    FOR_SPAN (const loot_entry_def, entry, world->rules->loot_entries, entries) {
        double weight = is_open(world, found, entry, item) ? evaluate_or(world, &found->where, entry->weight, 1) : 0;
        if (weight > 0) {
            total += weight;
            chosen = rpi_random(world, 0) < weight / total ? entry : chosen;
        }
    }
    return chosen;
}

static void roll_table(rp_world *world, haul *found, uint32_t table, item_state *item) {
    const loot_def *def = &world->rules->loot.at[table];
    FOR_SPAN (const loot_entry_def, entry, world->rules->loot_entries, def->all_of) {
        if (is_open(world, found, entry, item)) {
            take_entry(world, found, entry, item);
        }
    }
    uint32_t rolls = evaluate_count(world, &found->where, def->rolls, 1, MAX_LOOT_DRAWS);
    for (; rolls > 0 && found->draws++ < MAX_LOOT_DRAWS; rolls--) {
        const loot_entry_def *entry = draw(world, found, def->one_of, item);
        if (entry) {
            take_entry(world, found, entry, item);
        }
    }
}

/* Returns a list of loose stacks. The lineage in which they are drawn comes from the world's seed, and no event's id
 * is made from it. */
static list roll(rp_world *world, const context *where, uint32_t table, uint32_t times) {
    if (world->predicting) {
        return (list){};
    }
    haul found = { .where = *where };
    lineage outer = world->cause;
    begin_cause(world, world->state.seed, ~world->state.loot_rolls++);
    for (; times > 0 && found.draws++ < MAX_LOOT_DRAWS; times--) {
        roll_table(world, &found, table, nullptr);
    }
    world->cause = outer;
    item_state *room = rpi_list_insert(world, &found.singles, 0, found.stacks.count, sizeof *room);
    if (room) {
        memcpy(room, LIST_AT(item_state, world, found.stacks), found.stacks.count * sizeof *room);
    }
    rpi_list_free(world, &found.stacks);
    return found.singles;
}

uint32_t rpi_loot_give(rp_world *world, const context *where, uint32_t table, uint32_t times, intake into) {
    uint32_t objection = 0;
    list items = roll(world, where, table, times);
    FOR_EACH (item_state, item, world, items) {
        uint32_t latest = rpi_hand_over(world, &into, item);
        objection = objection ? objection : latest;
    }
    rpi_list_free(world, &items);
    return objection;
}

void rpi_loot_drop(rp_world *world, const context *where, uint32_t table, uint32_t times, rp_vec3 position) {
    list items = roll(world, where, table, times);
    FOR_EACH (item_state, item, world, items) {
        rpi_ground_put(world, nullptr, position, item);
    }
    rpi_list_free(world, &items);
}
