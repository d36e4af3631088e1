/* Rolling loot tables. A client's world rolls nothing: it hears the result from the server. */
#ifndef RP_INVENTORY_LOOT_H
#define RP_INVENTORY_LOOT_H

#include "inventory/slots.h"

constexpr int MAX_LOOT_DRAWS = 1000000; /* in one command or action, nested ones included */

/* Rolls a table `times` and hands the items over. Returns the RP_REASON_ why some fell to the ground, or 0. */
uint32_t rpi_loot_give(rp_world *world, const context *where, uint32_t table, uint32_t times, intake into);

void rpi_loot_drop(rp_world *world, const context *where, uint32_t table, uint32_t times, rp_vec3 position);

#endif
