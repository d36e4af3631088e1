/* Poses that the host supplies. All of a call's are converted and checked before any is kept. */
#include <riposte/pose.h>

#include "geometry/shape.h"
#include "state/host.h"
#include "world/commands.h"

/* A mirror reverses the sense of every rotation. */
static rp_quat rotation_in(const rp_world *world, rp_quat rotation) {
    rp_vec3 axis = rpi_direction_in(world, vec3(rotation.x, rotation.y, rotation.z));
    axis = vec3_scale(axis, rpi_host_handedness(world));
    return quat_is_finite(rotation) ? quat_normalize((rp_quat){ axis.x, axis.y, axis.z, rotation.w }) : rotation;
}

static rp_transform transform_in(const rp_world *world, rp_transform transform) {
    return (rp_transform){ rpi_point_in(world, transform.position), rotation_in(world, transform.rotation) };
}

static rp_hitbox hitbox_in(const rp_world *world, const rp_hitbox *given) {
    rp_hitbox hitbox = { .position = rpi_point_in(world, given->position), .shape = given->shape };
    if (given->shape == RP_SHAPE_BOX) {
        bool negative = given->extent.x < 0 || given->extent.y < 0 || given->extent.z < 0;
        hitbox.extent = negative ? given->extent : vec3_abs(rpi_point_in(world, given->extent));
        hitbox.rotation = rotation_in(world, given->rotation);
    } else {
        hitbox.radius = given->radius / world->desc.units_per_metre;
        hitbox.extent = given->shape == RP_SHAPE_CAPSULE ? rpi_point_in(world, given->extent) : vec3(0, 0, 0);
    }
    return hitbox;
}

static rp_hitbox moved_by_bone(const rp_world *world, const api_call *call, const rig_def *rig, size_t first,
                               uint32_t part) {
    const hitbox_def *defs = &world->rules->hitboxes.at[rig->hitboxes.first];
    const rp_transform *bones = (const rp_transform *)call->poses + first;
    uint32_t bone = part < call->each ? part : defs[part].follows ? defs[part].follows - 1 : 0;
    rp_transform rest = call->rest ? transform_in(world, call->rest[bone]) : defs[bone].bone;
    rp_transform motion = transform_multiply(transform_in(world, bones[bone]), transform_inverse(rest));
    if (!quat_is_finite(bones[bone].rotation) || (call->rest && !quat_is_finite(call->rest[bone].rotation))) {
        return (rp_hitbox){ .radius = -1 };
    }
    return rpi_hitbox_transform(&world->rules->shapes.at[rig->hitboxes.first + part], motion);
}

/* One part of the actor whose elements start at `first`. */
static rp_hitbox part_in(const rp_world *world, const api_call *call, const rig_def *rig, size_t first, uint32_t part) {
    if (call->kind == CALL_POSE_BONES) {
        return moved_by_bone(world, call, rig, first, part);
    }
    if (call->kind == CALL_POSE_HITBOXES) {
        return hitbox_in(world, (const rp_hitbox *)call->poses + first + part);
    }
    const rp_capsule *capsule = (const rp_capsule *)call->poses + first + part;
    return hitbox_in(world, &(rp_hitbox){ capsule->start, capsule->radius, vec3_sub(capsule->end, capsule->start) });
}

static uint32_t parts_given(const api_call *call, const rig_def *rig) {
    return call->kind == CALL_POSE_BONES && call->each > 0 ? part_count(rig) : call->each;
}

/* Adds one actor's parts to the world's `shapes`, and what they need of the heap to `bytes`. */
static rp_status convert(rp_world *world, const api_call *call, uint32_t index, uint64_t *bytes) {
    const actor_state *actor = find_actor(world, ((const rp_actor *)call->subjects)[index]);
    if (!actor) {
        return rpi_fail(&world->error, RP_ERROR_STALE, "actor %u of those to pose is gone", (unsigned)index);
    }
    const rig_def *rig = rig_of(world, actor);
    if (call->each > 0 && call->each != rig->hitboxes.count && call->each != part_count(rig)) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT,
                        "pose %u has %u parts, but its rig has %u hitboxes and %u sockets", (unsigned)index,
                        (unsigned)call->each, (unsigned)rig->hitboxes.count, (unsigned)rig->sockets.count);
    }
    uint32_t count = parts_given(call, rig);
    if (!array_reserve(&world->desc.allocator, &world->shapes, (uint64_t)world->shapes.count + count)) {
        return rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory");
    }
    for (uint32_t part = 0; part < count; part++) {
        rp_hitbox shape = part_in(world, call, rig, (size_t)index * call->each, part);
        if (!rpi_hitbox_is_valid(&shape)) {
            return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "part %u of pose %u is not finite, or is out of range",
                            (unsigned)part, (unsigned)index);
        }
        world->shapes.at[world->shapes.count++] = shape;
    }
    bool grows = actor->host_pose.count != count || actor->past_sockets.count + rig->hitboxes.count < count;
    *bytes += grows ? 2 * sizeof(rp_hitbox) * (count + rig->sockets.count) : 0;
    return RP_OK;
}

/* A blade sweeps from the last pose of an earlier tick, however many this tick is given. */
static void keep(rp_world *world, actor_state *actor, const rp_hitbox *shapes, uint32_t count) {
    uint32_t hitboxes = rig_of(world, actor)->hitboxes.count;
    if (count <= hitboxes || actor->host_pose.count <= hitboxes) {
        rpi_list_free(world, &actor->past_sockets);
    } else if (actor->posed_tick != world->state.tick) {
        rpi_list_assign(world, &actor->past_sockets, LIST_AT(rp_hitbox, world, actor->host_pose) + hitboxes,
                        actor->host_pose.count - hitboxes, sizeof *shapes);
    }
    rpi_list_assign(world, &actor->host_pose, shapes, count, sizeof *shapes);
    actor->posed_tick = count > 0 ? world->state.tick : 0;
    unpose(world, actor);
}

static rp_status convert_and_keep(rp_world *world, const api_call *call) {
    if (call->count > 0 && (!call->subjects || (call->each > 0 && !call->poses))) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "the actors or their poses are null");
    }
    uint64_t bytes = 0;
    world->shapes.count = 0;
    for (uint32_t index = 0; index < call->count; index++) {
        rp_status status = convert(world, call, index, &bytes);
        if (status != RP_OK) {
            return status;
        }
    }
    if (bytes > 0 && !rpi_arena_reserve(&world->heap, &world->desc.allocator, bytes)) {
        return rpi_fail(&world->error, RP_ERROR_MEMORY, "out of memory");
    }
    const rp_hitbox *shapes = world->shapes.at;
    for (uint32_t index = 0; index < call->count; index++) {
        actor_state *actor = find_actor(world, ((const rp_actor *)call->subjects)[index]);
        uint32_t count = parts_given(call, rig_of(world, actor));
        keep(world, actor, shapes, count);
        shapes += count;
    }
    return RP_OK;
}

static rp_status pose(rp_world *world, const api_call *call) {
    rp_status status = world ? rpi_world_enter(world) : RP_ERROR_ARGUMENT;
    if (status == RP_OK && (status = rpi_world_leave(world, convert_and_keep(world, call))) == RP_OK) {
        rpi_call_made(world, call);
    }
    return status;
}

rp_status rp_actors_pose_capsules(rp_world *world, const rp_actor *actors, uint32_t count, const rp_capsule *capsules,
                                  uint32_t each) {
    return pose(world, &(api_call){ CALL_POSE_CAPSULES, count, actors, each, capsules });
}

rp_status rp_actors_pose_hitboxes(rp_world *world, const rp_actor *actors, uint32_t count, const rp_hitbox *hitboxes,
                                  uint32_t each) {
    return pose(world, &(api_call){ CALL_POSE_HITBOXES, count, actors, each, hitboxes });
}

rp_status rp_actors_pose_bones(rp_world *world, const rp_actor *actors, uint32_t count, const rp_transform *bones,
                               const rp_transform *rest, uint32_t each) {
    return pose(world, &(api_call){ CALL_POSE_BONES, count, actors, each, bones, rest });
}
