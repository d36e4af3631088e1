#include "state/host.h"

#include <string.h>

/* Our X, Y and Z (an actor's left, up and forward) as the host writes them. */
static const rp_vec3 bases[RP_AXES_COUNT][3] = {
    [RP_AXES_GLTF] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    [RP_AXES_UNITY] = { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    [RP_AXES_GODOT] = { { -1, 0, 0 }, { 0, 1, 0 }, { 0, 0, -1 } },
    [RP_AXES_UNREAL] = { { 0, -1, 0 }, { 0, 0, 1 }, { 1, 0, 0 } },
    [RP_AXES_BLENDER] = { { 1, 0, 0 }, { 0, 0, 1 }, { 0, -1, 0 } },
};

rp_vec3 rpi_direction_in(const rp_world *world, rp_vec3 direction) {
    const rp_vec3 *basis = bases[world->desc.axes];
    return world->converts
               ? vec3(vec3_dot(direction, basis[0]), vec3_dot(direction, basis[1]), vec3_dot(direction, basis[2]))
               : direction;
}

rp_vec3 rpi_direction_out(const rp_world *world, rp_vec3 direction) {
    const rp_vec3 *basis = bases[world->desc.axes];
    if (!world->converts) {
        return direction;
    }
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(basis[0], direction.x), basis[1], direction.y), basis[2],
                           direction.z);
}

rp_vec3 rpi_point_in(const rp_world *world, rp_vec3 point) {
    float units = world->desc.units_per_metre;
    return world->converts ? rpi_direction_in(world, vec3(point.x / units, point.y / units, point.z / units)) : point;
}

rp_vec3 rpi_point_out(const rp_world *world, rp_vec3 point) {
    return vec3_scale(rpi_direction_out(world, point), world->desc.units_per_metre);
}

float rpi_host_handedness(const rp_world *world) {
    const rp_vec3 *basis = bases[world->desc.axes];
    return vec3_dot(vec3_cross(basis[0], basis[1]), basis[2]);
}

typedef rp_vec3 conversion(const rp_world *world, rp_vec3 vector);

static void convert_event(const rp_world *world, rp_event *event, conversion *point, conversion *direction,
                          double scale) {
    bool is_velocity = event->kind == RP_EVENT_PUSHED || event->kind == RP_EVENT_PROJECTILE_LAUNCHED;
    event->point = point(world, event->point);
    event->direction = (is_velocity ? point : direction)(world, event->direction);
    if (event->kind == RP_EVENT_SHOT || event->kind == RP_EVENT_EXPLOSION) {
        event->amount *= scale;
    } else if (event->kind == RP_EVENT_CUE || event->kind == RP_EVENT_CUSTOM) {
        event->raw *= scale;
    }
}

void rpi_event_in(const rp_world *world, rp_event *event) {
    convert_event(world, event, rpi_point_in, rpi_direction_in, 1.0 / world->desc.units_per_metre);
}

void rpi_event_out(const rp_world *world, rp_event *event) {
    convert_event(world, event, rpi_point_out, rpi_direction_out, world->desc.units_per_metre);
}

/* Whatever the hook wrote, what comes out is finite and on the ray. */
static rp_wall_hit answer_in(const rp_world *world, const rp_ray *ray, rp_wall_hit answer) {
    float units = world->desc.units_per_metre;
    if (!answer.hit || !(answer.distance / units <= ray->length)) {
        return (rp_wall_hit){};
    }
    rp_vec3 normal =
        vec3_in_range(answer.normal) ? vec3_normalize(rpi_direction_in(world, answer.normal)) : vec3(0, 0, 0);
    return (rp_wall_hit){ .hit = 1,
                          .distance = float_max(answer.distance / units, 0),
                          .normal = vec3_dot(normal, normal) > 0 ? normal : vec3_scale(ray->direction, -1),
                          .thickness = float_clamp(answer.thickness / units, 0, RP_MAX_COORDINATE),
                          .surface = answer.surface };
}

static void ask_host(rp_world *world, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    if (!WORLD_RESERVE(world, &world->host_rays, count)) {
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        world->host_rays.at[index] = (rp_ray){ .origin = rpi_point_out(world, rays[index].origin),
                                               .length = rays[index].length * world->desc.units_per_metre,
                                               .direction = rpi_direction_out(world, rays[index].direction),
                                               .radius = rays[index].radius * world->desc.units_per_metre,
                                               .flags = rays[index].flags };
    }
    world->desc.hooks.trace(world->desc.hooks.context, world->host_rays.at, count, hits);
    for (uint32_t index = 0; index < count; index++) {
        hits[index] = answer_in(world, &rays[index], hits[index]);
    }
}

void rpi_trace_walls(rp_world *world, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    if (!world->desc.hooks.trace && world->desc.level &&
        rp_level_trace(world->desc.level, rays, count, hits) == RP_OK) {
        return;
    }
    memset(hits, 0, count * sizeof *hits);
    if (world->desc.hooks.trace && count > 0) {
        ask_host(world, rays, count, hits);
    }
}

static vicinity *vicinity_of(rp_world *world, uint32_t place) {
    if (place >= world->vicinities.count && !array_reserve(&world->desc.allocator, &world->vicinities, place + 1)) {
        return rpi_out_of_memory(world);
    }
    while (place >= world->vicinities.count) {
        vicinity *added = &world->vicinities.at[world->vicinities.count++];
        added->low = added->high = vec3(0, 0, 0);
        added->count = 0;
    }
    return &world->vicinities.at[place];
}

void rpi_trace_around(rp_world *world, const actor_state *actor, const rp_ray *rays, uint32_t count,
                      rp_wall_hit *hits) {
    vicinity *near =
        !world->desc.hooks.trace && world->desc.level ? vicinity_of(world, place_of(actor->handle)) : nullptr;
    if (near) {
        rpi_vicinity_trace(world->desc.level, near, rays, count, hits);
    } else {
        rpi_trace_walls(world, rays, count, hits);
    }
}

bool rpi_is_clear(rp_world *world, rp_vec3 from, rp_vec3 to) {
    if (!world->desc.hooks.trace) {
        return !world->desc.level || rp_level_visible(world->desc.level, &from, &to);
    }
    rp_ray ray = { .origin = from, .direction = vec3_normalize(vec3_sub(to, from)), .length = vec3_distance(from, to) };
    rp_wall_hit wall;
    rpi_trace_walls(world, &ray, ray.length > 0, &wall);
    return ray.length == 0 || !wall.hit;
}
