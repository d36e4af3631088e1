/* Numbers that are not finite, and handles that are stale, are refused by every command and input, and change nothing.
 */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "support/scenes.h"

#define VECTOR(type, member) offsetof(type, member), offsetof(type, member) + 4, offsetof(type, member) + 8

static const float bad_numbers[] = { NAN, INFINITY, -INFINITY, 3e38f };

static game played;
static rp_actor hero;
static rp_actor gone;
static uint64_t hash;

static int set_up(void **) {
    played = game_begin("include: games/reference/game.yaml", nullptr);
    hero = game_spawn(&played, "soldier", 1, 0, 0);
    gone = game_spawn(&played, "soldier", 2, 0, 5);
    game_command(&played, (rp_command){ RP_COMMAND_REMOVE, .actor = gone });
    game_spawn(&played, "soldier", 2, 0, 5); /* in the same place */
    game_wait(&played, 1);
    hash = rp_world_hash(played.world);
    return 0;
}

static int tear_down(void **) {
    game_end(&played);
    return 0;
}

static void assert_unchanged() {
    uint32_t pending;
    rp_world_pending_events(played.world, &pending);
    assert_int_equal(pending, 0);
    assert_int_equal(rp_world_hash(played.world), hash);
}

static rp_command sound_command(uint32_t kind) {
    static const char *const names[RP_COMMAND_KIND_COUNT] = {
        [RP_COMMAND_SPAWN] = "soldier",  [RP_COMMAND_SET] = "health",    [RP_COMMAND_CHANGE] = "health",
        [RP_COMMAND_HIT] = "rifle_shot", [RP_COMMAND_APPLY] = "sprint",  [RP_COMMAND_START] = "rifle_shot",
        [RP_COMMAND_GIVE] = "potion",    [RP_COMMAND_SET_ITEM] = "ammo",
    };
    return (rp_command){ kind, .actor = hero, .name = rp_name_of(names[kind]), .from = { rp_name_of("hands") } };
}

static void assert_refused(rp_command command, rp_status expected) {
    rp_status status = rp_world_command(played.world, &command);
    if (status != expected) {
        fail_msg("a command of kind %u gave '%s'", command.kind, rp_status_text(status));
    }
    assert_unchanged();
}

static void every_number_of_every_command_is_checked(void **) {
    static const size_t floats[] = { VECTOR(rp_command, point),    VECTOR(rp_command, direction),
                                     VECTOR(rp_command, velocity), offsetof(rp_command, radius),
                                     offsetof(rp_command, inner),  offsetof(rp_command, falloff) };
    for (uint32_t kind = RP_COMMAND_SPAWN; kind < RP_COMMAND_KIND_COUNT; kind++) {
        for (const float *bad = bad_numbers; bad < bad_numbers + COUNT_OF(bad_numbers); bad++) {
            for (size_t field = 0; field < COUNT_OF(floats); field++) {
                rp_command command = sound_command(kind);
                memcpy((char *)&command + floats[field], bad, sizeof *bad);
                assert_refused(command, RP_ERROR_ARGUMENT);
            }
            for (uint32_t field = 0; field < RP_MAX_VALUES + 2; field++) {
                rp_command command = sound_command(kind);
                for (uint32_t index = 0; index < RP_MAX_VALUES; index++) {
                    command.values[index] = (rp_value){ rp_name_of("power"), index == field ? *bad : 0 };
                }
                command.amount = field == RP_MAX_VALUES ? *bad : 0;
                command.minimum = field == RP_MAX_VALUES + 1 ? *bad : 0;
                assert_refused(command, RP_ERROR_ARGUMENT);
            }
        }
    }
    assert_refused((rp_command){ RP_COMMAND_NONE }, RP_ERROR_ARGUMENT);
    assert_refused((rp_command){ RP_COMMAND_KIND_COUNT }, RP_ERROR_ARGUMENT);
}

static void every_command_refuses_a_stale_actor(void **) {
    for (uint32_t kind = RP_COMMAND_REMOVE; kind < RP_COMMAND_KIND_COUNT; kind++) {
        rp_command command = sound_command(kind);
        *(kind == RP_COMMAND_EXPLODE ? &command.source : &command.actor) = gone;
        if (kind != RP_COMMAND_JOIN) {
            assert_refused(command, RP_ERROR_STALE);
        }
    }
    static const uint32_t with_another[] = { RP_COMMAND_DAMAGE, RP_COMMAND_HIT,   RP_COMMAND_HEAL,
                                             RP_COMMAND_APPLY,  RP_COMMAND_START, RP_COMMAND_MOVE };
    for (size_t index = 0; index < COUNT_OF(with_another); index++) {
        rp_command command = sound_command(with_another[index]);
        command.source = command.other = gone;
        assert_refused(command, RP_ERROR_STALE);
    }
    assert_int_equal(rp_actor_save(played.world, gone, nullptr, 0), 0);
}

static void every_number_of_an_input_is_checked(void **) {
    static const size_t floats[] = { VECTOR(rp_input, aim),          VECTOR(rp_input, origin),
                                     VECTOR(rp_input, point),        offsetof(rp_input, move_forward),
                                     offsetof(rp_input, move_right), offsetof(rp_input, rewind) };
    for (const float *bad = bad_numbers; bad < bad_numbers + COUNT_OF(bad_numbers); bad++) {
        for (size_t field = 0; field < COUNT_OF(floats); field++) {
            rp_input inputs[] = { { hero, .pressed = 1 }, { hero } };
            memcpy((char *)&inputs[1] + floats[field], bad, sizeof *bad);
            assert_int_equal(rp_world_step(played.world, inputs, 2), RP_ERROR_ARGUMENT);
            assert_unchanged();
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_number_of_every_command_is_checked),
        cmocka_unit_test(every_command_refuses_a_stale_actor),
        cmocka_unit_test(every_number_of_an_input_is_checked),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
