/* Where actors are: the mover, and the hitboxes that the world's hit scene holds for them. */
#ifndef RP_MOTION_MOTION_H
#define RP_MOTION_MOTION_H

#include "state/past.h"

/* Layers of the hit scene. The dead are on neither. */
enum {
    LAYER_HITTABLE = 1,
    LAYER_PRESENT = 2 /* also the living with no rig, each as a point at its position */
};

/* Call it before a tick's moves, so that a `trace` hook gets most of their rays in one batch. */
void rpi_rehearse_moves(rp_world *world);

/* Moves an awake actor by one tick, if Riposte drives it. Returns the speed at which it landed, or 0. */
float rpi_move(rp_world *world, actor_state *actor);

/* Fetches the memory that moving the actors a little after this place will need. */
void rpi_prefetch_moves(const rp_world *world, uint32_t place);

/* Whether the next rpi_move or choice of clip could change anything, given no input. */
bool rpi_is_moving(const rp_world *world, const actor_state *actor);

/* Adds to its velocity if Riposte moves it, and raises `pushed` either way. */
void rpi_push(rp_world *world, actor_state *actor, rp_vec3 velocity, rp_actor source);

/* Turns its facing and aim to a horizontal unit direction if Riposte turns it, and raises `turned` either way. */
void rpi_turn(rp_world *world, actor_state *actor, rp_vec3 facing);

/* Makes the world's hit scene, from its description. */
bool rpi_poses_create(rp_world *world, rp_error *error);
void rpi_poses_destroy(rp_world *world);

/* Makes `history_ticks` at least this, forgetting the past if it must grow. A failure changes nothing. */
bool rpi_poses_keep_history(rp_world *world, uint32_t ticks, rp_error *error);

/* Called once in each step, after everybody has moved. */
void rpi_poses_begin_tick(rp_world *world);

/* Goes on to a later tick. The one that it leaves is part of the past even if nobody was posed in it, or else how far a
 * rewind reaches would depend on the vacant places that the scene happens to remember. */
rp_status rpi_scene_advance(rp_hitscene *scene, uint64_t tick);

/* Called last in each step, once the tick has been counted: records its poses, if the past is kept. */
void rpi_poses_end_tick(rp_world *world);

/* Puts a body's hitboxes, as they were at a `rewind`, into the world's `hitboxes`. Returns how many. */
uint32_t rpi_copy_hitboxes(rp_world *world, uint32_t body, float rewind);

/* Brings the hit scene up to date, with each body's group set to its actor's side. Call it before any query. */
void rpi_poses_update(rp_world *world);

/* The actor spawned, respawned or was teleported: its past poses do not blend into the next. */
void rpi_pose_cut(rp_world *world, const actor_state *actor);

/* The state was replaced by a snapshot or a save, or the rules were reloaded. */
void rpi_poses_restored(rp_world *world);

/* The same, where the ticks before are not those that led to it. */
void rpi_forget_past_poses(rp_world *world);

/* The names of one of its hitboxes; blank if its rig has no such. */
const hitbox_def *rpi_hitbox_of(const rp_world *world, const actor_state *actor, uint32_t hitbox);

/* The clip that it is playing, and how many seconds into it. */
rp_name rpi_clip_of(const rp_world *world, const actor_state *actor, float *time);

#endif
