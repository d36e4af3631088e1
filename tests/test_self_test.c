#include <fenv.h>

#include "replay/self_test.h"
#include "support/scenes.h"

static void this_build_gives_the_golden_bits(void **) {
    rp_error error;
    if (rp_self_test(&error) != RP_OK) {
        fail_msg("%s\nIf behaviour was meant to change, run `make goldens`.", error.message);
    }
}

static void other_arithmetic_is_noticed(void **) {
    fesetround(FE_TOWARDZERO);
    rp_status status = rp_self_test(nullptr);
    fesetround(FE_TONEAREST);
    assert_int_equal(status, RP_ERROR_DIVERGED);
}

static void its_scene_uses_every_system(void **) {
    rp_rules *rules = scene_rules(0);
    rp_world *world = scene_world(rules, (rp_world_desc){ .seed = 1, .history_ticks = 4 });
    uint32_t seen[RP_EVENT_KIND_COUNT] = {};
    for (uint32_t tick = 0; tick < SELF_TEST_TICKS; tick++) {
        scene_play(world, 1);
        uint32_t count;
        for (const rp_event *event = rp_world_events(world, &count); count > 0; count--, event++) {
            seen[event->kind]++;
        }
    }
    static const uint32_t wanted[] = { RP_EVENT_DEATH,     RP_EVENT_PARRY,    RP_EVENT_EFFECT_STACKED,
                                       RP_EVENT_SHOT,      RP_EVENT_IMPACT,   RP_EVENT_PUSHED,
                                       RP_EVENT_EXPLOSION, RP_EVENT_LANDED,   RP_EVENT_LOCK,
                                       RP_EVENT_SLOT,      RP_EVENT_EQUIPPED, RP_EVENT_PROJECTILE_ENDED };
    for (size_t index = 0; index < sizeof wanted / sizeof *wanted; index++) {
        if (seen[wanted[index]] == 0) {
            fail_msg("it has no %s event", rp_event_kind_text(wanted[index]));
        }
    }
    rp_world_destroy(world);
    rp_rules_destroy(rules);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(this_build_gives_the_golden_bits),
        cmocka_unit_test(other_arithmetic_is_noticed),
        cmocka_unit_test(its_scene_uses_every_system),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
