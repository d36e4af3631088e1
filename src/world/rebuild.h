/* Derived state, made again from the saved fields after those were loaded, migrated or received. */
#ifndef RP_WORLD_REBUILD_H
#define RP_WORLD_REBUILD_H

#include "state/actors.h"

/* Changes no saved field. */
void rpi_world_rebuild(rp_world *world);
void rpi_actor_rebuild(rp_world *world, actor_state *actor);
void rpi_ground_rebuild(rp_world *world);

/* Gives it the attributes and effects that the rules now call for, and has all of them worked out again. An actor is
 * left unsettled. `holder` may be nullptr. */
void rpi_actor_retune(rp_world *world, actor_state *actor);
void rpi_item_retune(rp_world *world, actor_state *holder, item_state *item);

/* Exactly what the lasting things on an actor depend on. */
change_mask rpi_watches_of(const rp_world *world, const actor_state *actor);

#endif
