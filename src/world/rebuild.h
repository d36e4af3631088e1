/* Derived state, made again from the saved fields after those were loaded, migrated or received. */
#ifndef RP_WORLD_REBUILD_H
#define RP_WORLD_REBUILD_H

#include "state/actors.h"

/* Changes no saved field. */
void rpi_world_rebuild(rp_world *world);
void rpi_actor_rebuild(rp_world *world, actor_state *actor);

/* Gives every actor the attributes that its type now has, works all of them out again, and runs what follows. */
void rpi_world_retune(rp_world *world);

/* Exactly what the lasting things on an actor depend on. */
change_mask rpi_watches_of(const rp_world *world, const actor_state *actor);

#endif
