/* Moving stacks that already exist. Each function returns the RP_REASON_ why it changed nothing, or 0. */
#ifndef RP_INVENTORY_MOVES_H
#define RP_INVENTORY_MOVES_H

#include "inventory/slots.h"

typedef struct transfer {
    actor_state *giver, *taker;
    slot_ref from; /* holds at least `count` */
    slot_ref to;   /* as in an intake */
    uint32_t count;
    bool whole; /* a part of `count` will not do */
} transfer;

uint32_t rpi_move_items(rp_world *world, const transfer *move);

/* The same from the ground, with no giver. `item` is an id, or 0 for the nearest stack; a count of 0 is all. */
uint32_t rpi_pick_up(rp_world *world, uint32_t item, const transfer *move);

float rpi_reach(rp_world *world, const actor_state *actor);

void rpi_drop(rp_world *world, actor_state *actor, slot_ref slot, uint32_t count);
void rpi_destroy(rp_world *world, actor_state *actor, slot_ref slot, uint32_t count);

/* The group is a bag. */
void rpi_sort(rp_world *world, actor_state *actor, uint32_t group);

#endif
