#include "state/past.h"

#include "geometry/history.h"

stance rpi_past_stance(const rp_world *world, const actor_state *actor, float rewind) {
    rp_hitscene *trail = world->poses.trail;
    stance now = { actor->position, actor->facing };
    if (rewind <= 0 || !trail) {
        return now;
    }
    uint64_t tick = scene_instant(trail, rewind).tick;
    rp_hitbox pointer;
    if (tick == trail->tick || tick < birth_tick(world, actor) ||
        rp_hitscene_hitboxes(trail, place_of(actor->handle), rewind, &pointer, 1) == 0) {
        return now;
    }
    return (stance){ pointer.position, pointer.extent };
}
