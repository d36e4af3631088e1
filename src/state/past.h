/* Where actors stood in the past that a player's screen showed. */
#ifndef RP_STATE_PAST_H
#define RP_STATE_PAST_H

#include "state/actors.h"

typedef struct stance {
    rp_vec3 position, facing;
} stance;

/* What to ask the hit scene for, to see the poses `ticks` before those of the current or last step. */
static inline float scene_rewind(const rp_world *world, float ticks) {
    ticks = float_min(ticks, (float)world->desc.history_ticks);
    return ticks > 0 && !world->poses.stepping ? ticks + 1 : ticks;
}

/* At a hit scene's `rewind`, or now if it was not there then. For less than a tick, the scene must be up to date. */
stance rpi_past_stance(const rp_world *world, const actor_state *actor, float rewind);

/* As the player of `viewer`, which may be nullptr, saw it. Less than a tick ago counts as now. */
static inline stance stance_seen(const rp_world *world, const actor_state *viewer, const actor_state *actor) {
    float rewind = viewer && viewer != actor ? scene_rewind(world, viewer->rewind) : 0;
    return rewind >= 1 ? rpi_past_stance(world, actor, rewind) : (stance){ actor->position, actor->facing };
}

static inline rp_vec3 eye_in_stance(const rp_world *world, const actor_state *actor, stance held) {
    return vec3_add(held.position, vec3_face(rig_of(world, actor)->eye, held.facing));
}

static inline rp_vec3 middle_seen(const rp_world *world, const actor_state *viewer, const actor_state *actor) {
    return vec3_add(stance_seen(world, viewer, actor).position, vec3(0, rig_of(world, actor)->height / 2, 0));
}

/* The first of the hit scene's ticks that belongs to its present life. */
static inline uint64_t birth_tick(const rp_world *world, const actor_state *actor) {
    return is_alive(actor) && actor->born >= 0 ? (uint64_t)(actor->born / world->tick_length) + 1 : 0;
}

#endif
