/* Reading poses, rigs and levels, and casting rays against a world. */
#include <riposte/pose.h>

#include "motion/clips.h"
#include "motion/motion.h"
#include "state/host.h"
#include "world/commands.h"

constexpr int BATCH = 64;

static rp_hitbox hitbox_out(const rp_world *world, rp_hitbox hitbox) {
    rp_quat rotation = hitbox.rotation;
    rp_vec3 axis = rpi_direction_out(world, vec3(rotation.x, rotation.y, rotation.z));
    axis = vec3_scale(axis, rpi_host_handedness(world));
    rp_vec3 extent = rpi_point_out(world, hitbox.extent);
    return (rp_hitbox){ .position = rpi_point_out(world, hitbox.position),
                        .radius = hitbox.radius * world->desc.units_per_metre,
                        .extent = hitbox.shape == RP_SHAPE_BOX ? vec3_abs(extent) : extent,
                        .shape = hitbox.shape,
                        .rotation = { axis.x, axis.y, axis.z, rotation.w } };
}

static rp_part named_part(const rp_rules *rules, uint32_t row, rp_hitbox shape) {
    const hitbox_def *def = &rules->hitboxes.at[row];
    return (rp_part){ shape, symbol_hash(rules, def->name), symbol_hash(rules, def->zone) };
}

static uint32_t read_parts(const rp_world *world, rp_actor handle, bool sockets, rp_part *parts, uint32_t capacity) {
    const actor_state *actor = actor_to_read(world, handle);
    if (!actor) {
        return 0;
    }
    const rig_def *rig = rig_of(world, actor);
    span rows = sockets ? rig->sockets : rig->hitboxes;
    for (uint32_t index = 0; parts && index < rows.count && index < capacity; index++) {
        rp_hitbox shape = rpi_posed_part(world, actor, rows.first + index - rig->hitboxes.first);
        parts[index] = named_part(world->rules, rows.first + index, hitbox_out(world, shape));
    }
    return rows.count;
}

uint32_t rp_actor_hitboxes(const rp_world *world, rp_actor actor, rp_part *parts, uint32_t capacity) {
    return read_parts(world, actor, false, parts, capacity);
}

uint32_t rp_actor_sockets(const rp_world *world, rp_actor actor, rp_part *parts, uint32_t capacity) {
    return read_parts(world, actor, true, parts, capacity);
}

/* The blank rig if there is no such. */
static const rig_def *find_rig(const rp_rules *rules, rp_name name) {
    static const rig_def blank = {};
    return rules ? &rules->rigs.at[rpi_rules_find(rules, RP_KIND_RIG, name)] : &blank;
}

rp_name rp_rules_rig_of(const rp_rules *rules, rp_name type) {
    if (!rules) {
        return 0;
    }
    uint32_t rig = rules->actors.at[rpi_rules_find(rules, RP_KIND_ACTOR, type)].rig;
    return symbol_hash(rules, rules->rigs.at[rig].name);
}

rp_status rp_rules_rig(const rp_rules *rules, rp_name rig, rp_rig_info *info) {
    const rig_def *def = find_rig(rules, rig);
    if (!rules || !info) {
        return RP_ERROR_ARGUMENT;
    }
    *info = (rp_rig_info){ symbol_hash(rules, def->name), def->eye,           def->height,
                           def->hitboxes.count,           def->sockets.count, def->clips.count };
    return def->name ? RP_OK : RP_ERROR_NAME;
}

uint32_t rp_rules_rig_parts(const rp_rules *rules, rp_name rig, rp_name clip, float time, rp_part *parts,
                            uint32_t capacity) {
    const rig_def *def = find_rig(rules, rig);
    if (!def->name) {
        return 0;
    }
    const clip_def *played = rpi_rig_clip(rules, def, rpi_rules_find(rules, RP_KIND_NAME, clip));
    frame_blend frames = rpi_clip_sample(rules, def, played, moment_from_seconds(time > 0 ? time : 0));
    for (uint32_t part = 0; parts && part < part_count(def) && part < capacity; part++) {
        parts[part] = named_part(rules, def->hitboxes.first + part, rpi_blended_part(def, frames, part));
    }
    return part_count(def);
}

uint32_t rp_rules_rig_clips(const rp_rules *rules, rp_name rig, rp_clip_info *clips, uint32_t capacity) {
    const rig_def *def = find_rig(rules, rig);
    for (uint32_t index = 0; clips && index < def->clips.count && index < capacity; index++) {
        const clip_def *clip = &rules->clips.at[def->clips.first + index];
        float duration = (float)moment_seconds(rpi_clip_length(def, clip));
        clips[index] = (rp_clip_info){ symbol_hash(rules, clip->name), duration, clip->loop };
    }
    return def->clips.count;
}

static rp_status check_rays(rp_world *world, const rp_world_ray *rays, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const rp_world_ray *ray = &rays[index];
        if (!rpi_point_is_valid(world, ray->origin) || !vec3_in_range(ray->direction) ||
            !rpi_point_is_valid(world, vec3(ray->length, ray->radius, 0)) || !(ray->rewind >= 0) || ray->length < 0 ||
            ray->radius < 0) {
            return rpi_fail(&world->error, RP_ERROR_ARGUMENT,
                            "ray %u has a number that is not finite or is out of range", (unsigned)index);
        }
    }
    return RP_OK;
}

static rp_ray ray_in(const rp_world *world, const rp_world_ray *ray) {
    const actor_state *ignored = find_actor(world, ray->ignore);
    return (rp_ray){ .origin = rpi_point_in(world, ray->origin),
                     .length = ray->length / world->desc.units_per_metre,
                     .direction = rpi_heading_in(world, ray->direction),
                     .radius = ray->radius / world->desc.units_per_metre,
                     .filter = { .ignore = ignored ? place_of(ray->ignore) : 0,
                                 .skip_group = ignored && (ray->flags & RP_CAST_SKIP_ALLIES) ? ignored->side : 0,
                                 .layers = LAYER_HITTABLE,
                                 .rewind = scene_rewind(world, ray->rewind) } };
}

static rp_world_hit hit_out(const rp_world *world, const rp_hit *found) {
    const actor_state *actor = actor_at(world, found->body);
    const hitbox_def *hitbox = rpi_hitbox_of(world, actor, found->hitbox);
    return (rp_world_hit){ .actor = actor->handle,
                           .wall = found->wall,
                           .bone = symbol_hash(world->rules, hitbox->name),
                           .zone = symbol_hash(world->rules, hitbox->zone),
                           .surface = found->surface,
                           .point = rpi_point_out(world, found->point),
                           .normal = rpi_direction_out(world, found->normal),
                           .distance = found->distance * world->desc.units_per_metre };
}

static rp_hit wall_as_hit(const rp_ray *ray, const rp_wall_hit *wall) {
    rp_vec3 center = vec3_add_scaled(ray->origin, ray->direction, wall->distance);
    return (rp_hit){ .distance = wall->distance,
                     .point = vec3_add_scaled(center, wall->normal, -ray->radius),
                     .normal = wall->normal,
                     .wall = 1,
                     .surface = wall->surface };
}

/* Walls come first, and each shortens its ray. */
static rp_status cast_batch(rp_world *world, const rp_world_ray *given, uint32_t count, rp_world_hit *hits) {
    rp_ray rays[BATCH];
    rp_wall_hit walls[BATCH];
    rp_hit bodies[BATCH];
    uint32_t common_flags = UINT32_MAX;
    for (uint32_t index = 0; index < count; index++) {
        rays[index] = ray_in(world, &given[index]);
        common_flags &= given[index].flags;
    }
    if (!(common_flags & RP_CAST_SKIP_WALLS)) {
        rpi_trace_walls(world, rays, count, walls);
    }
    for (uint32_t index = 0; index < count; index++) {
        walls[index].hit = !(given[index].flags & RP_CAST_SKIP_WALLS) && walls[index].hit;
        rays[index].length = walls[index].hit ? walls[index].distance : rays[index].length;
    }
    if (!(common_flags & RP_CAST_SKIP_ACTORS)) {
        rpi_poses_update(world);
        if (rp_hitscene_cast(world->scene, rays, count, bodies) != RP_OK) {
            return rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory");
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!(given[index].flags & RP_CAST_SKIP_ACTORS) && bodies[index].body) {
            hits[index] = hit_out(world, &bodies[index]);
        } else if (walls[index].hit) {
            rp_hit wall = wall_as_hit(&rays[index], &walls[index]);
            hits[index] = hit_out(world, &wall);
        } else {
            hits[index] = (rp_world_hit){ .distance = given[index].length };
        }
    }
    return RP_OK;
}

rp_status rp_world_cast(rp_world *world, const rp_world_ray *rays, uint32_t count, rp_world_hit *hits) {
    if (!world || (count > 0 && (!rays || !hits))) {
        return RP_ERROR_ARGUMENT;
    }
    if (world->busy) {
        return rpi_fail(&world->error, RP_ERROR_STATE, "a hook may not cast rays");
    }
    rp_status status = check_rays(world, rays, count);
    question asked = rpi_question_begin(world);
    for (uint64_t done = 0; status == RP_OK && done < count; done += BATCH) {
        status = cast_batch(world, rays + done, count - done < BATCH ? (uint32_t)(count - done) : BATCH, hits + done);
    }
    return rpi_question_end(world, asked, status);
}
