/* What restoring, loading and reloading share: each replaces the state from outside. */
#ifndef RP_WORLD_REPLACE_H
#define RP_WORLD_REPLACE_H

#include "state/world.h"

/* Refuses a null argument, and a call from inside a hook. */
rp_status rpi_check_replaceable(rp_world *world, const void *source);

#endif
