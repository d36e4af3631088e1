#include "base/error.h"
#include "state/world.h"

void *rpi_observer_create(rp_world *world, uint32_t slot, size_t size, rp_error *error) {
    if (!world) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "the world is null");
        return nullptr;
    }
    if (!is_at_rest(world) || world->observers[slot]) {
        rpi_fail(error, RP_ERROR_STATE, "%s",
                 is_at_rest(world) ? "the world has one already" : rp_status_text(RP_ERROR_STATE));
        return nullptr;
    }
    world->observers[slot] = rpi_allocate(&world->desc.allocator, 1, size);
    if (!world->observers[slot]) {
        rpi_fail(error, RP_ERROR_MEMORY, "%s", rp_status_text(RP_ERROR_MEMORY));
    }
    return world->observers[slot];
}

void rpi_call_begin(rp_world *world, const api_call *call) {
    for (uint32_t slot = 0; slot < OBSERVER_COUNT; slot++) {
        if (world->observers[slot]) {
            world->observers[slot]->begin(world->observers[slot], call);
        }
    }
}

rp_status rpi_call_end(rp_world *world, enum call_kind kind, rp_status status) {
    for (uint32_t slot = 0; slot < OBSERVER_COUNT; slot++) {
        if (world->observers[slot] && (status == RP_OK || status == RP_REFUSED)) {
            world->observers[slot]->end(world->observers[slot], kind);
        }
    }
    return status;
}

void rpi_call_made(rp_world *world, const api_call *call) {
    rpi_call_begin(world, call);
    rpi_call_end(world, call->kind, RP_OK);
}
