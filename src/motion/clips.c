#include "motion/clips.h"

#include "geometry/shape.h"
#include "motion/motion.h"
#include "stats/effects.h"

constexpr float RUNNING_SPEED = 0.5f;

typedef struct playing {
    const clip_def *clip;
    moment time;
} playing;

const clip_def *rpi_rig_clip(const rp_rules *rules, const rig_def *rig, uint32_t name) {
    FOR_SPAN (const clip_def, clip, rules->clips, name ? rig->clips : (span){}) {
        if (clip->name == name) {
            return clip;
        }
    }
    return nullptr;
}

const clip_def *rpi_actor_clip(const rp_world *world, const actor_state *actor, uint32_t name) {
    FOR_SPAN (const clip_alias_def, alias, world->rules->clip_aliases, type_of(world, actor)->clips) {
        if (alias->name == name) {
            return rpi_rig_clip(world->rules, rig_of(world, actor), alias->clip);
        }
    }
    return rpi_rig_clip(world->rules, rig_of(world, actor), name);
}

static uint32_t frame_count(const rig_def *rig, const clip_def *clip) {
    return clip->shapes.count / part_count(rig);
}

moment rpi_clip_length(const rig_def *rig, const clip_def *clip) {
    uint32_t frames = frame_count(rig, clip);
    moment steps = clip->loop && frames > 1 ? frames : frames - 1;
    return (steps * SECOND + clip->rate - 1) / clip->rate;
}

/* Wraps a loop's time, and holds that of any other clip at its end. */
static moment time_within(const rig_def *rig, const clip_def *clip, moment time) {
    moment length = rpi_clip_length(rig, clip);
    if (time < length) {
        return time > 0 ? time : 0;
    }
    return clip->loop && length > 0 ? time % length : length;
}

frame_blend rpi_clip_sample(const rp_rules *rules, const rig_def *rig, const clip_def *clip, moment time) {
    if (!clip) {
        const rp_hitbox *rest = &rules->shapes.at[rig->hitboxes.first];
        return (frame_blend){ rest, rest, 0 };
    }
    const rp_hitbox *first = &rules->frames.at[clip->shapes.first];
    uint32_t last = frame_count(rig, clip) - 1;
    moment position = time_within(rig, clip, time) * clip->rate;
    uint32_t frame = position / SECOND < last ? (uint32_t)(position / SECOND) : last;
    uint32_t next = frame < last ? frame + 1 : clip->loop ? 0 : last;
    float blend = (float)(position % SECOND) / SECOND;
    return (frame_blend){ first + frame * part_count(rig), first + (blend > 0 ? next : frame) * part_count(rig),
                          blend };
}

frame_blend rpi_actor_frames(const rp_world *world, const actor_state *actor) {
    const rig_def *rig = rig_of(world, actor);
    return rpi_clip_sample(world->rules, rig, rpi_rig_clip(world->rules, rig, actor->clip), actor->clip_time);
}

/* A point that turns steadily through `angle` about `axis` has, part of the way, covered a shorter chord that lags the
 * whole one. */
static rp_vec3 part_of_chord(rp_vec3 chord, rp_vec3 axis, float angle, float blend) {
    rp_vec3 along = vec3_scale(axis, vec3_dot(chord, axis));
    rp_vec3 across = quat_rotate(quat_from_axis_angle(axis, (blend - 1) * angle / 2), vec3_sub(chord, along));
    return vec3_add_scaled(vec3_scale(along, blend), across, rpi_sin(blend * angle / 2) / rpi_sin(angle / 2));
}

rp_hitbox rpi_socket_between(const rp_hitbox *from, const rp_hitbox *to, float blend) {
    rp_vec3 cross = vec3_cross(from->extent, to->extent);
    float angle = rpi_atan2(vec3_length(cross), vec3_dot(from->extent, to->extent));
    rp_hitbox socket = *from;
    if (angle < 1e-3f) {
        socket.position = vec3_lerp(from->position, to->position, blend);
        socket.extent = vec3_lerp(from->extent, to->extent, blend);
        return socket;
    }
    /* Half a turn could be about any axis: take the one that is nearest to upright. */
    if (angle > PI - 1e-3f) {
        cross = vec3_cross(vec3_cross(from->extent, vec3(1e-3f, 1, 0)), from->extent);
    }
    rp_vec3 axis = vec3_normalize(cross);
    socket.position =
        vec3_add(from->position, part_of_chord(vec3_sub(to->position, from->position), axis, angle, blend));
    socket.extent = vec3_add(from->extent, part_of_chord(vec3_sub(to->extent, from->extent), axis, angle, blend));
    return socket;
}

rp_hitbox rpi_blended_part(const rig_def *rig, frame_blend frames, uint32_t part) {
    const rp_hitbox *from = &frames.from[part];
    const rp_hitbox *to = &frames.to[part];
    if (from == to) {
        return *from;
    }
    return part < rig->hitboxes.count ? rpi_hitbox_blend(from, to, frames.blend)
                                      : rpi_socket_between(from, to, frames.blend);
}

rp_hitbox rpi_posed_part(const rp_world *world, const actor_state *actor, uint32_t part) {
    if (part < actor->host_pose.count) {
        return LIST_AT(rp_hitbox, world, actor->host_pose)[part];
    }
    rp_hitbox local = rpi_blended_part(rig_of(world, actor), rpi_actor_frames(world, actor), part);
    return rpi_hitbox_transform(&local, root_of(actor));
}

/* The clip of the ability or effect that started last, among those whose clip the rig has. */
static playing chosen_by_rules(const rp_world *world, const actor_state *actor) {
    playing chosen = {};
    moment latest = 0;
    moment now = world->state.now;
    FOR_EACH (const activation_state, run, world, actor->activations) {
        const clip_def *clip = rpi_actor_clip(world, actor, world->rules->abilities.at[run->ability].clip);
        if (clip && run->started >= latest) {
            moment since = (moment)number_round(number_clamp((double)(now - run->updated) * run->rate, 0, 1e15));
            chosen = (playing){ clip, run->position + since };
            latest = run->started;
        }
    }
    FOR_EACH (const effect_state, effect, world, actor->hooks & HOOK_CLIP ? actor->effects : (list){}) {
        const clip_def *clip = rpi_actor_clip(world, actor, active_def(world, effect)->clip);
        if (clip && effect->started >= latest) {
            chosen = (playing){ clip, now - effect->started };
            latest = effect->started;
        }
    }
    return chosen;
}

static playing chosen_by_role(const rp_world *world, const actor_state *actor) {
    rp_vec3 across = flattened(actor->velocity);
    const bool applies[CLIP_ROLE_COUNT] = { [CLIP_IDLE] = true,
                                            [CLIP_AIM] = actor->buttons != 0,
                                            [CLIP_RUN] = vec3_dot(across, across) > RUNNING_SPEED * RUNNING_SPEED,
                                            [CLIP_FALL] = !(actor->flags & ACTOR_GROUNDED),
                                            [CLIP_DEATH] = !is_alive(actor) };
    for (uint32_t role = CLIP_ROLE_COUNT; role-- > 0;) {
        bool fits = applies[role] && (is_alive(actor) || role == CLIP_DEATH);
        const clip_def *clip = fits ? rpi_actor_clip(world, actor, world->poses.roles[role]) : nullptr;
        if (clip) {
            return (playing){ clip, clip->name == actor->clip ? actor->clip_time + world->tick_length : 0 };
        }
    }
    return (playing){};
}

static playing choose(const rp_world *world, const actor_state *actor) {
    playing chosen = chosen_by_rules(world, actor);
    if (!chosen.clip || !is_alive(actor)) {
        chosen = chosen_by_role(world, actor);
    }
    if (chosen.clip) {
        chosen.time = time_within(rig_of(world, actor), chosen.clip, chosen.time);
    }
    return chosen;
}

static bool is_playing(const actor_state *actor, playing chosen) {
    return actor->clip == (chosen.clip ? chosen.clip->name : 0) && actor->clip_time == chosen.time;
}

static bool plays_clips(const rp_world *world, const actor_state *actor) {
    return (actor->flags & (RP_DRIVE_POSE | ACTOR_PROXY)) == RP_DRIVE_POSE && rig_of(world, actor)->clips.count > 0;
}

void rpi_choose_clip(rp_world *world, actor_state *actor) {
    if (!plays_clips(world, actor)) {
        return;
    }
    playing chosen = choose(world, actor);
    if (!is_playing(actor, chosen)) {
        actor->clip = chosen.clip ? chosen.clip->name : 0;
        actor->clip_time = chosen.time;
        unpose(world, actor);
    }
}

bool rpi_is_animating(const rp_world *world, const actor_state *actor) {
    return plays_clips(world, actor) &&
           (actor->activations.count > 0 || (actor->hooks & HOOK_CLIP) || !is_playing(actor, choose(world, actor)));
}

rp_name rpi_clip_of(const rp_world *world, const actor_state *actor, float *time) {
    *time = (float)moment_seconds(actor->clip_time);
    return symbol_hash(world->rules, actor->clip);
}
