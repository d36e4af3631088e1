#include "support/game.h"

#include <string.h>

game game_begin(const char *yaml, const rp_world_desc *desc) {
    rp_error error = {};
    game played = { .rules = rp_rules_compile(yaml, strlen(yaml), "test.yaml", nullptr, &error) };
    played.world = played.rules ? rp_world_create(played.rules, desc, &error) : nullptr;
    if (!played.world) {
        fail_msg("%s", error.message);
    }
    return played;
}

void game_end(game *played) {
    rp_world_destroy(played->world);
    rp_rules_destroy(played->rules);
    *played = (game){};
}

rp_actor game_spawn(const game *played, const char *type, uint32_t team, float x, float z) {
    rp_actor_desc desc = { .type = rp_name_of(type), .team = team, .position = { x, 0, z } };
    rp_actor actor = rp_actor_spawn(played->world, &desc);
    if (!actor) {
        fail_msg("%s", rp_world_error(played->world));
    }
    return actor;
}

void game_command(const game *played, rp_command command) {
    rp_status status = rp_world_command(played->world, &command);
    if (status != RP_OK && status != RP_REFUSED) {
        fail_msg("%s", rp_world_error(played->world));
    }
}

void game_wait(const game *played, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_int_equal(rp_world_step(played->world, nullptr, 0), RP_OK);
    }
}

void game_press(const game *played, rp_actor actor, const char *button) {
    rp_input input = { .actor = actor, .pressed = rp_rules_button(played->rules, button) };
    assert_true(input.pressed);
    assert_int_equal(rp_world_step(played->world, &input, 1), RP_OK);
}

double game_attribute(const game *played, rp_actor actor, const char *attribute) {
    assert_true(rp_rules_has(played->rules, RP_KIND_ATTRIBUTE, rp_name_of(attribute)));
    return rp_actor_attribute(played->world, actor, rp_name_of(attribute));
}

const rp_event *game_event(const game *played, uint32_t kind) {
    for (int pending = 0; pending < 2; pending++) {
        uint32_t count;
        const rp_event *events = (pending ? rp_world_pending_events : rp_world_events)(played->world, &count);
        for (uint32_t index = 0; index < count; index++) {
            if (events[index].kind == kind) {
                return &events[index];
            }
        }
    }
    return nullptr;
}
