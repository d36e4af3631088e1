#include "world/inputs.h"

#include "combat/life.h"
#include "state/host.h"
#include "stats/prefetch.h"
#include "world/commands.h"

rp_status rpi_check_inputs(rp_world *world, const rp_input *inputs, uint32_t count) {
    if (count > 0 && !inputs) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "the inputs are null");
    }
    for (uint32_t index = 0; index < count; index++) {
        const rp_input *input = &inputs[index];
        if (!vec3_in_range(input->aim) || !vec3_in_range(vec3(input->move_forward, input->move_right, input->rewind)) ||
            !rpi_point_is_valid(world, input->origin) || !rpi_point_is_valid(world, input->point) ||
            input->rewind < 0) {
            return rpi_fail(&world->error, RP_ERROR_ARGUMENT,
                            "input %u has a number that is not finite or is out of range", (unsigned)index);
        }
    }
    return RP_OK;
}

void rpi_let_go(actor_state *actor) {
    actor->flags &= ~(uint32_t)(ACTOR_HAS_ORIGIN | ACTOR_HAS_POINT);
    actor->buttons = 0;
    actor->move = vec3(0, 0, 0);
    actor->origin = vec3(0, 0, 0);
    actor->point = vec3(0, 0, 0);
    actor->target = 0;
    actor->rewind = 0;
}

static rp_vec3 movement_of(const actor_state *actor, const rp_input *input) {
    rp_vec3 wish = vec3(-input->move_right, 0, input->move_forward);
    float length = vec3_length(wish);
    if (length < 1e-4f || !is_alive(actor)) {
        return vec3(0, 0, 0);
    }
    rp_vec3 ahead = vec3_normalize(flattened(actor->aim));
    return vec3_face(length > 1 ? vec3_normalize(wish) : wish, vec3_dot(ahead, ahead) > 0 ? ahead : actor->facing);
}

static void read_input(rp_world *world, actor_state *actor, const rp_input *input) {
    uint32_t button_count = world->rules->buttons.count - 1;
    uint64_t known = button_count < MAX_BUTTONS ? (1ULL << button_count) - 1 : UINT64_MAX;
    uint64_t pressed = (input->pressed | (input->buttons & ~actor->buttons)) & known;
    rpi_let_go(actor);
    actor->pressed |= pressed;
    actor->buttons = (input->buttons & known) | actor->pressed;

    rp_vec3 facing = actor->facing;
    rpi_look(actor, rpi_direction_in(world, input->aim), (actor->flags & RP_DRIVE_TURN) && is_alive(actor));
    if (!vec3_equal(facing, actor->facing)) {
        unpose(world, actor);
    }
    actor->move = movement_of(actor, input);
    if (input->flags & RP_INPUT_ORIGIN) {
        actor->flags |= ACTOR_HAS_ORIGIN;
        actor->origin = rpi_point_in(world, input->origin);
    }
    if (input->flags & RP_INPUT_POINT) {
        actor->flags |= ACTOR_HAS_POINT;
        actor->point = rpi_point_in(world, input->point);
    }
    actor->target = find_actor(world, input->target) ? input->target : 0;
    actor->rewind = float_min(input->rewind, RP_MAX_HISTORY);
    actor->flags |= ACTOR_HEARD;
    wake(world, actor);
}

void rpi_read_inputs(rp_world *world, const rp_input *inputs, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (count - index > PREFETCH_AHEAD) {
            prefetch_record(world, place_of(inputs[index + PREFETCH_AHEAD].actor));
        }
        actor_state *actor = find_simulated(world, inputs[index].actor);
        if (actor) {
            read_input(world, actor, &inputs[index]);
        }
    }
}
