/* What a UI or an AI reads of bags, equipment, the hand and the ground. The commands in commands.h change them. Reading
 * a stale actor or an unknown name gives zero, and a list returns its length and writes the first `capacity`. */
#ifndef RIPOSTE_INVENTORY_H
#define RIPOSTE_INVENTORY_H

#include <riposte/actor.h>

enum { RP_ROLE_BAG, RP_ROLE_EQUIPMENT, RP_ROLE_ACTIVE };

typedef struct rp_group_info {
    rp_name name;
    uint32_t role; /* an RP_ROLE_ */
    uint32_t size; /* how many slots it has now */
} rp_group_info;

/* Its groups of slots, in the order written. */
RP_API uint32_t rp_actor_groups(const rp_world *world, rp_actor actor, rp_group_info *groups, uint32_t capacity);
RP_API uint32_t rp_actor_group_tags(const rp_world *world, rp_actor actor, rp_name group, rp_name *tags,
                                    uint32_t capacity);

/* Flags of a slot. */
enum {
    RP_SLOT_EMPTY = 1,
    RP_SLOT_FILLED = 2,
    RP_SLOT_CURRENT = 4,   /* selected: what it holds is in hand */
    RP_SLOT_PENDING = 8,   /* waiting for the switch */
    RP_SLOT_OCCUPIED = 16, /* empty, but taken up by an item that needs two slots */
    RP_SLOT_BROKEN = 32    /* its item grants nothing until it is mended */
};

/* A slot and what it holds, or a stack on the ground. All zero is no slot. */
typedef struct rp_slot_info {
    rp_slot slot; /* names the item too, so it can go straight into a command */
    rp_stack item;
    rp_name rarity;
    double weight;    /* of the whole stack */
    rp_vec3 position; /* on the ground */
    uint32_t limit;   /* how many of the item a slot can hold */
    uint32_t flags;
    uint32_t padding;
} rp_slot_info;

/* Reads one slot; with no group, the one that holds `slot->item`. RP_ERROR_STALE if there is none. */
RP_API rp_status rp_actor_slot(const rp_world *world, rp_actor actor, const rp_slot *slot, rp_slot_info *info);

/* A slot must match every field that is not zero. A tag matches those below it too. */
typedef struct rp_slot_query {
    rp_name group;
    rp_name slot_tag;
    rp_name item;
    rp_name item_tag;
    uint32_t flags; /* RP_SLOT_ flags that it must all have */
    uint32_t padding;
} rp_slot_query;

/* The slots that match, in the order written. A NULL query matches all. */
RP_API uint32_t rp_actor_slots(const rp_world *world, rp_actor actor, const rp_slot_query *query, rp_slot_info *slots,
                               uint32_t capacity);

/* How many of an item it holds in all its slots, or with actor 0 how many lie on the ground. */
RP_API uint64_t rp_actor_item_count(const rp_world *world, rp_actor actor, rp_name item);

typedef struct rp_inventory_info {
    rp_slot_info current, pending;
    double weight;       /* of all that it holds */
    double weight_limit; /* -1 if it has none */
    double reach;        /* how far away it can pick things up, in the host's units */
} rp_inventory_info;

RP_API rp_status rp_actor_inventory(rp_world *world, rp_actor actor, rp_inventory_info *info);

/* The slot that RP_SELECT_NEXT, or another of those that count along, would select. All zero if there is none. */
RP_API rp_status rp_actor_peek(const rp_world *world, rp_actor actor, uint32_t select, rp_slot_info *info);

/* The stacks on the ground, oldest first. */
RP_API uint32_t rp_world_ground(const rp_world *world, rp_slot_info *stacks, uint32_t capacity);

/* These three read the item with the id `item`, which `holder` holds; holder 0 is the ground. */
RP_API uint32_t rp_item_tags(const rp_world *world, rp_actor holder, uint32_t item, rp_name *tags, uint32_t capacity);
RP_API uint32_t rp_item_attributes(const rp_world *world, rp_actor holder, uint32_t item, rp_attribute_info *attributes,
                                   uint32_t capacity);

typedef struct rp_perk_info {
    rp_name name;
    rp_value values[RP_MAX_VALUES]; /* the first of its `values`, as they were rolled */
} rp_perk_info;

RP_API uint32_t rp_item_perks(const rp_world *world, rp_actor holder, uint32_t item, rp_perk_info *perks,
                              uint32_t capacity);

typedef struct rp_attribute_change {
    rp_name name;
    double before, after;
} rp_attribute_change;

typedef struct rp_item_preview {
    uint32_t refusal; /* the RP_REASON_ why the command would be refused, or 0 */
    uint32_t count;   /* of the attributes that would change */
} rp_item_preview;

/* For tooltips: how a move, drop, pick-up, selection or change to an item would change the attributes of `actor`, with
 * those of the item in its hand. Switches count as made and triggers do not run. The world is left as it was. Not from
 * inside a hook. */
RP_API rp_status rp_actor_preview_items(rp_world *world, rp_actor actor, const rp_command *command,
                                        rp_item_preview *preview, rp_attribute_change *changes, uint32_t capacity);

#endif
