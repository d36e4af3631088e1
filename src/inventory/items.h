/* Stacks of items, wherever they are. A stack in no slot is loose: whoever has it must put it somewhere or free it. */
#ifndef RP_INVENTORY_ITEMS_H
#define RP_INVENTORY_ITEMS_H

#include "stats/attributes.h"

constexpr int MAX_PERKS = 64;         /* on one item */
constexpr int MAX_NEW_STACKS = 65536; /* from one command or action */

static inline uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline const item_def *item_def_of(const rp_world *world, const item_state *item) {
    return &world->rules->items.at[item->type];
}

static inline rp_stack stack_of(const rp_world *world, const item_state *item) {
    return (rp_stack){ symbol_hash(world->rules, item_def_of(world, item)->name), item->id, item->count };
}

static inline uint32_t rarity_of(const rp_world *world, const item_state *item) {
    return item->rarity ? item->rarity : item_def_of(world, item)->rarity;
}

static inline double unit_weight(const rp_world *world, const item_state *item) {
    return world->rules->nodes.at[item_def_of(world, item)->weight].number;
}

/* The most that may be made at once. */
static inline uint32_t most_items(const rp_world *world, uint32_t type) {
    return (uint32_t)number_min((double)world->rules->items.at[type].stack * MAX_NEW_STACKS, UINT32_MAX);
}

/* A loose stack of any size. It has no id until it is put somewhere. The caller adds its perks, then refreshes it. */
item_state rpi_item_make(rp_world *world, uint32_t type, uint32_t count);

/* Takes `count` off a stack. All of it keeps its id; a part has none yet. */
item_state rpi_item_split(rp_world *world, item_state *item, uint32_t count);

/* Destroys `count` of a stack. */
void rpi_item_reduce(rp_world *world, item_state *item, uint32_t count);

/* Gives it an id, if it has none. `holder` may be nullptr. */
void rpi_item_identify(rp_world *world, actor_state *holder, item_state *item);

/* Whether `b` has every one of the bindings in `a`. */
bool rpi_values_within(const rp_world *world, list a, list b);

bool rpi_items_alike(const rp_world *world, const item_state *a, const item_state *b);

/* The first of that kind, or nullptr. */
perk_state *rpi_find_perk(const rp_world *world, const item_state *item, uint32_t perk);

bool rpi_perk_fits(const rp_world *world, const item_state *item, uint32_t perk);

/* Rolls the values that are not given. */
void rpi_perk_attach(rp_world *world, const actor_state *holder, item_state *item, uint32_t perk, bindings given);

#endif
