/* An order is an inventory command whose names and handles have been looked up. */
#ifndef RP_INVENTORY_ORDERS_H
#define RP_INVENTORY_ORDERS_H

#include "inventory/checkpoint.h"
#include "inventory/moves.h"

typedef struct order {
    const rp_command *command;
    transfer move; /* the command's actor is the giver, and may be nullptr where its kind allows */
    uint32_t row;  /* of what the command names */
    rp_name about; /* what a refusal names */
    uint32_t refusal;
} order;

/* Describes what is wrong with a command, if anything, in the world's error. Its numbers have been checked. */
rp_status rpi_order_read(rp_world *world, const rp_command *command, order *wish);

/* Finds the item that it acts on and carries it out, or sets its refusal. With a checkpoint, saves what it touches. */
void rpi_order_obey(rp_world *world, order *wish, checkpoint *saved);

/* The slot that a command's rp_slot names by group or by item, which need not exist. */
slot_ref rpi_slot_named(const rp_world *world, const actor_state *actor, const rp_slot *slot);

#endif
