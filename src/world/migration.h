/* Making a valid state fit the rules, which need not be those that it was saved under. What fits already is left
 * exactly as it is. A fault refuses the load. */
#ifndef RP_WORLD_MIGRATION_H
#define RP_WORLD_MIGRATION_H

#include "state/save.h"

/* Each rebuilds what is derived too. */
void rpi_migrate_world(loader *load);
void rpi_migrate_actor(loader *load, actor_state *actor);

/* Whether its marks are those of its ability's actions. */
bool rpi_timeline_fits(const rp_world *world, const activation_state *activation);

/* ---- Items: rehousing.c ---- */

/* An item that is between slots. */
typedef struct stray {
    item_state item;
    rp_actor holder; /* or 0 for the ground */
    rp_name group;   /* the slot that it would like */
    uint32_t index;
    rp_vec3 position;
} stray;

typedef struct rehousing {
    loader *load;
    LIST(stray) strays;
    uint64_t new_stacks;
} rehousing;

/* Before anything is rebuilt: gives the actor its type's groups, and takes out what may not stay where it is. An actor
 * with no type is left with nothing. */
void rpi_evict_from_actor(rehousing *moving, actor_state *actor);
void rpi_evict_from_ground(rehousing *moving);

/* Once the world has settled: gives each item back to its holder, or to the ground. */
void rpi_rehouse(rehousing *moving);

#endif
