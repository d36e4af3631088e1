/* What must hold between the fields of a loaded state, whatever the rules, for a step to be safe and to end. Each
 * returns false once the load has been refused. */
#ifndef RP_WORLD_VALIDATION_H
#define RP_WORLD_VALIDATION_H

#include "state/save.h"

/* Counters stop short of wrapping, which would reuse ids. */
constexpr uint32_t LAST_ID = 0xF0000000U;

bool rpi_validate_world(loader *load);
bool rpi_validate_actor(loader *load, const actor_state *actor);
bool rpi_validate_item(loader *load, const item_state *item);
bool rpi_validate_projectile(loader *load, const projectile_state *projectile);

#endif
