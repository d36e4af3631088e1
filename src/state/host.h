/* The edge of the world: the host's axes and units, and its walls. */
#ifndef RP_STATE_HOST_H
#define RP_STATE_HOST_H

#include "state/actors.h"

/* Directions are only turned; points and velocities are scaled too. */
rp_vec3 rpi_direction_in(const rp_world *world, rp_vec3 direction);
rp_vec3 rpi_direction_out(const rp_world *world, rp_vec3 direction);
rp_vec3 rpi_point_in(const rp_world *world, rp_vec3 point);
rp_vec3 rpi_point_out(const rp_world *world, rp_vec3 point);

/* -1 if the host's axes are a mirror image of ours, else 1. */
float rpi_host_handedness(const rp_world *world);

void rpi_event_in(const rp_world *world, rp_event *event);
void rpi_event_out(const rp_world *world, rp_event *event);

static inline bool has_walls(const rp_world *world) {
    return world->desc.hooks.trace || world->desc.level;
}

/* Asks the `trace` hook, or else the level. Directions must be of unit length. */
void rpi_trace_walls(rp_world *world, const rp_ray *rays, uint32_t count, rp_wall_hit *hits);

/* The same for the few short rays with which an actor feels its way. */
void rpi_trace_around(rp_world *world, const actor_state *actor, const rp_ray *rays, uint32_t count, rp_wall_hit *hits);

bool rpi_is_clear(rp_world *world, rp_vec3 from, rp_vec3 to);

static inline bool in_sight(rp_world *world, const actor_state *a, const actor_state *b) {
    return rpi_is_clear(world, eye_of(world, a), eye_of(world, b));
}

#endif
