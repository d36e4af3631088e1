/* Which clip an actor plays, and the shapes that it gives. */
#ifndef RP_MOTION_CLIPS_H
#define RP_MOTION_CLIPS_H

#include "state/actors.h"

/* Two frames of a rig's parts in root space, and how far it is from one to the other. */
typedef struct frame_blend {
    const rp_hitbox *from, *to;
    float blend;
} frame_blend;

/* nullptr if the rig has no such clip. */
const clip_def *rpi_rig_clip(const rp_rules *rules, const rig_def *rig, uint32_t name);

/* The same, through the `clips` of the actor's type. */
const clip_def *rpi_actor_clip(const rp_world *world, const actor_state *actor, uint32_t name);

moment rpi_clip_length(const rig_def *rig, const clip_def *clip);

/* With no clip, the rest pose. */
frame_blend rpi_clip_sample(const rp_rules *rules, const rig_def *rig, const clip_def *clip, moment time);

/* The sample of the clip that it is playing. */
frame_blend rpi_actor_frames(const rp_world *world, const actor_state *actor);

/* One of the rig's hitboxes or sockets, by its place. */
rp_hitbox rpi_blended_part(const rig_def *rig, frame_blend frames, uint32_t part);

/* The same in world space, as the actor is posed now. */
rp_hitbox rpi_posed_part(const rp_world *world, const actor_state *actor, uint32_t part);

static inline rp_transform root_of(const actor_state *actor) {
    return (rp_transform){ actor->position, quat_from_facing(actor->facing) };
}

/* A socket part of the way from one pose to another, as if it turned steadily about a fixed axis. */
rp_hitbox rpi_socket_between(const rp_hitbox *from, const rp_hitbox *to, float blend);

/* Sets the actor's clip and time for this tick, if Riposte poses it. */
void rpi_choose_clip(rp_world *world, actor_state *actor);

/* Whether the next choice could differ from the last. */
bool rpi_is_animating(const rp_world *world, const actor_state *actor);

#endif
