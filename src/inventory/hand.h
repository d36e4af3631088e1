/* The hand: which active slot is selected, and which is waiting to be. */
#ifndef RP_INVENTORY_HAND_H
#define RP_INVENTORY_HAND_H

#include "inventory/slots.h"

/* The slot that an RP_SELECT_ other than RP_SELECT_SLOT leads to, or none. */
slot_ref rpi_hand_step(const rp_world *world, const actor_state *actor, uint32_t how);

/* The active slot that is `position` along, counting through all active groups, or none. */
slot_ref rpi_active_slot(const rp_world *world, const actor_state *actor, uint32_t position);

/* Selects an active slot. No slot does nothing. */
void rpi_hand_select(rp_world *world, actor_state *actor, slot_ref slot);

/* Makes the pending selection, if there is one. */
void rpi_hand_switch(rp_world *world, actor_state *actor);

/* Takes the first active item in hand at once. */
void rpi_hand_draw_first(rp_world *world, actor_state *actor);

/* An item has reached this active slot. */
void rpi_hand_offer(rp_world *world, actor_state *actor, slot_ref slot);

/* Catches up with the items that have moved or gone. */
void rpi_hand_follow(rp_world *world, actor_state *actor);

#endif
