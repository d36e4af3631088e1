/* What worn items give their holder. */
#ifndef RP_INVENTORY_GRANTS_H
#define RP_INVENTORY_GRANTS_H

#include "inventory/slots.h"

/* Breaks or mends the item in a slot, as its `breaks_when` says. */
void rpi_check_breakage(rp_world *world, actor_state *actor, slot_ref slot);

/* Brings the hand, breakage and grants into line with the slots. */
void rpi_grants_settle(rp_world *world, actor_state *actor);

/* The same, with all that follows for attributes and tags, short of clamps and slot counts. */
void rpi_grants_look_ahead(rp_world *world, actor_state *actor);

/* At least all that wearing the item, or ceasing to, changes directly. */
change_mask rpi_item_writes(const rp_world *world, const item_state *item);

#endif
