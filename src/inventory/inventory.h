/* What the rest of the world asks of inventory. Slots change at once; grants and the hand follow when the actor
 * settles. */
#ifndef RP_INVENTORY_INVENTORY_H
#define RP_INVENTORY_INVENTORY_H

#include <riposte/inventory.h>

#include "state/actors.h"

/* Replaces all that the actor holds with its type's slots and items, the first active one in hand. Its attributes have
 * been worked out. */
void rpi_inventory_stock(rp_world *world, actor_state *actor);

/* Brings slot counts, the hand and grants into line. Called, until nothing more changes, when `changed` has
 * CHANGE_ITEMS or something that a slot count reads. */
void rpi_inventory_settle(rp_world *world, actor_state *actor, change_mask changed);

/* Brings slot counts alone into line. */
void rpi_inventory_resize(rp_world *world, actor_state *actor);

/* Makes new items; what does not fit falls to the ground. */
void rpi_inventory_give(rp_world *world, actor_state *actor, uint32_t type, uint32_t count);

/* Uses up as many as the actor has, up to `count`. */
void rpi_inventory_take(rp_world *world, actor_state *actor, uint32_t type, uint32_t count);

/* The ability that must start for the pending selection to be made, or 0. */
uint32_t rpi_inventory_switch_ability(const rp_world *world, const actor_state *actor);

/* Performs an inventory action on its target. */
void rpi_inventory_act(rp_world *world, const context *where, const action_def *action, actor_state *target);

/* Checks and performs an inventory command, whose points are still in the host's axes. A failure is described in the
 * world's error. */
rp_status rpi_inventory_command(rp_world *world, rp_command *command);

/* The same for commands that are one change: if any fails or is refused, none is made. */
rp_status rpi_inventory_transact(rp_world *world, const rp_command *commands, uint32_t count);

/* What RP_COMMAND_USE asks for. Abilities are a later layer, so the world starts it and then calls rpi_inventory_used.
 */
typedef struct item_use {
    actor_state *actor;
    const start_def *start;
    context where;
} item_use;

rp_status rpi_inventory_find_use(rp_world *world, const rp_command *command, item_use *use);
void rpi_inventory_used(rp_world *world, const item_use *use);

/* rp_actor_preview_items, once its arguments have been checked. */
rp_status rpi_inventory_preview(rp_world *world, actor_state *actor, const rp_command *command,
                                rp_item_preview *preview, rp_attribute_change *changes, uint32_t capacity);

#endif
