/* Finding actors by where they stand. The hit scene knows hitboxes, not positions, so it is asked about a sphere that
 * is wider by the size of a rig. One giant would make every sphere huge, so a few giants are listed apart. */
#ifndef RP_MOTION_NEIGHBOURS_H
#define RP_MOTION_NEIGHBOURS_H

#include "state/actors.h"

static inline float extent_of(const rig_def *rig) {
    return rig->height + rig->reach;
}

/* Call these when the rules change, and when the actor in a place is posed. */
void rpi_measure_rigs(rp_world *world);
void rpi_note_giant(rp_world *world, uint32_t place, const actor_state *actor);

/* The size of rig that a sphere for rpi_neighbours must allow for. It brings the hit scene up to date. */
rig_size rpi_neighbour_size(rp_world *world);

/* Those whose hitboxes the sphere touches, by place, and then any other giants that its filter accepts. They last until
 * the next query. */
uint32_t rpi_neighbours(rp_world *world, const rp_sphere *sphere, const rp_hit **found);

#endif
