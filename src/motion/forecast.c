#include "motion/forecast.h"

#include "base/sort.h"
#include "state/host.h"

/* The hook is shown no filter, so that is where a ray says whose it is. */
static rp_ray owned_by(rp_ray ray, const actor_state *actor) {
    ray.filter.ignore = place_of(actor->handle);
    return ray;
}

void rpi_forecast_guess(rp_world *world, const actor_state *actor, const rp_ray *rays, uint32_t count,
                        rp_wall_hit *hits) {
    for (uint32_t index = 0; index < count; index++) {
        rp_ray *noted = WORLD_PUSH(world, &world->forecast_rays);
        if (noted) {
            *noted = owned_by(rays[index], actor);
        }
        bool meets_ground = rays[index].radius == 0 && (actor->flags & ACTOR_GROUNDED);
        hits[index] =
            (rp_wall_hit){ .hit = meets_ground, .distance = rays[index].origin.y - actor->position.y, .normal.y = 1 };
    }
}

void rpi_forecast_ask(rp_world *world) {
    if (!WORLD_RESERVE(world, &world->forecast_walls, world->forecast_rays.count)) {
        world->forecast_rays.count = 0;
    }
    if (world->forecast_rays.count > 0) {
        rpi_trace_walls(world, world->forecast_rays.at, world->forecast_rays.count, world->forecast_walls.at);
    }
}

static bool is_same_ray(const rp_ray *first, const rp_ray *second) {
    return vec3_equal(first->origin, second->origin) && vec3_equal(first->direction, second->direction) &&
           first->length == second->length && first->radius == second->radius;
}

bool rpi_forecast_recall(const rp_world *world, const actor_state *actor, const rp_ray *rays, uint32_t count,
                         rp_wall_hit *hits) {
    const rp_ray *noted = world->forecast_rays.at;
    uint32_t total = world->forecast_rays.count;
    uint32_t place = place_of(actor->handle);
    uint32_t recalled = 0;
    uint32_t next;
    FIND_PLACE(next, total, noted[next].filter.ignore < place);
    for (; recalled < count && next < total && noted[next].filter.ignore == place; next++) {
        if (is_same_ray(&noted[next], &rays[recalled])) {
            hits[recalled++] = world->forecast_walls.at[next];
        }
    }
    return recalled == count;
}
