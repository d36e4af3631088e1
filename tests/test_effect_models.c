/* Timers, tallies and the memory of attackers, each against a plain model over a history drawn from a seed. */
#include <stdio.h>

#include "support/game.h"

static const char subject[] = "actors: {subject: {attributes: {health: {max: 100000000}, might: 12.5}}}\n";

static void apply(const game *played, rp_actor actor, const char *effect, double ticks) {
    rp_command command = { .kind = RP_COMMAND_APPLY, .actor = actor, .name = rp_name_of(effect) };
    command.values[0] = (rp_value){ ticks > 0 ? rp_name_of("ticks") : 0, ticks };
    game_command(played, command);
}

static double damage_taken(const game *played, rp_actor actor) {
    return 100000000 - game_attribute(played, actor, "health");
}

/* One stack, counted down tick by tick. */
typedef struct stack_model {
    bool refreshes, keeps_phase, expires_one;
    uint32_t period;
    uint32_t stacks, duration, until_end, until_period, damage;
} stack_model;

static void model_apply(stack_model *model, uint32_t duration) {
    model->duration = duration;
    model->until_end = model->stacks == 0 || model->refreshes ? duration : model->until_end;
    model->until_period = model->stacks == 0 || !model->keeps_phase ? model->period : model->until_period;
    model->stacks += model->stacks < 3;
}

static void model_tick(stack_model *model) {
    if (model->stacks > 0 && --model->until_period == 0) {
        model->damage += model->stacks;
        model->until_period = model->period;
    }
    if (model->stacks > 0 && --model->until_end == 0) {
        model->stacks = model->expires_one ? model->stacks - 1 : 0;
        model->until_end = model->duration;
    }
}

static void a_stack_runs_and_ends_on_time_however_it_is_refreshed(void **) {
    for (uint64_t round = 0; round < 160; round++) {
        uint64_t seed = round;
        stack_model model = { round & 1, round & 2, round & 4, 1 + random_below(&seed, 9) };
        char rules[512];
        (void)snprintf(rules, sizeof rules,
                       "%seffects: {burn: {values: {ticks: 1}, duration: ticks * 1t, every: %ut, do: {damage: 1},\n"
                       "  stacks: {limit: 3, refresh: %s, keep_phase: %s, expire: %s}}}\n",
                       subject, model.period, model.refreshes ? "true" : "false", model.keeps_phase ? "true" : "false",
                       model.expires_one ? "one" : "all");
        game played = game_begin(rules, nullptr);
        rp_actor actor = game_spawn(&played, "subject", 0, 0, 0);
        for (int tick = 0; tick < 300; tick++) {
            if (random_below(&seed, 6) == 0) {
                uint32_t duration = 1 + random_below(&seed, 14);
                apply(&played, actor, "burn", duration);
                model_apply(&model, duration);
            }
            game_wait(&played, 1);
            model_tick(&model);
            rp_effect_info burn = {};
            rp_actor_effects(played.world, actor, &burn, 1);
            assert_int_equal(burn.stacks, model.stacks);
            assert_amount(damage_taken(&played, actor), model.damage);
        }
        game_end(&played);
    }
}

static void each_of_a_thousand_effects_on_one_actor_runs_all_its_periods(void **) {
    char rules[512];
    (void)snprintf(rules, sizeof rules,
                   "%seffects: {wound: {values: {ticks: 1}, duration: ticks * 1t, every: 3t, do: {damage: 1}}}\n",
                   subject);
    game played = game_begin(rules, nullptr);
    rp_actor actor = game_spawn(&played, "subject", 0, 0, 0);
    uint64_t seed = 1;
    uint32_t periods = 0;
    uint32_t most = 0;
    for (int tick = 0; tick < 60; tick++) {
        for (int count = 0; count < 60; count++) {
            uint32_t duration = 1 + random_below(&seed, 40);
            apply(&played, actor, "wound", duration);
            periods += duration / 3;
        }
        uint32_t carried = rp_actor_effects(played.world, actor, nullptr, 0);
        most = carried > most ? carried : most;
        game_wait(&played, 1);
    }
    game_wait(&played, 40);
    assert_true(most > 1000);
    assert_int_equal(rp_actor_effects(played.world, actor, nullptr, 0), 0);
    assert_amount(damage_taken(&played, actor), periods);
    game_end(&played);
}

/* Such factors often give a 5 in the fifth decimal, which their order could round either way. */
static void plain_modifiers_give_one_value_in_any_order_and_explain_it(void **) {
    static const char *const names[] = { "a", "b", "c", "d" };
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        char rules[1024];
        int length = snprintf(rules, sizeof rules, "%seffects:\n", subject);
        for (size_t index = 0; index < 4; index++) {
            length += snprintf(rules + length, sizeof rules - (size_t)length,
                               "  %s: {duration: forever, modifiers: {might: {multiply: 1.%02u}}}\n", names[index],
                               (index < 3 ? 10 : 5) * (1 + random_below(&seed, 9)));
        }
        game played = game_begin(rules, nullptr);
        for (rp_actor actor = 1; actor <= 4; actor++) {
            game_spawn(&played, "subject", 0, 0, 0);
            for (uint32_t index = 0; index < 4; index++) {
                apply(&played, actor, names[(actor + index) % 4], 0);
            }
            rp_contribution lines[5];
            assert_int_equal(rp_actor_explain(played.world, actor, rp_name_of("might"), lines, 5), 5);
            assert_true(lines[4].after == game_attribute(&played, actor, "might"));
            assert_true(lines[4].after == game_attribute(&played, 1, "might"));
        }
        game_end(&played);
    }
}

static void the_last_eight_enemies_get_the_credit(void **) {
    enum { ENEMIES = 12, HITS = 20 };
    for (uint64_t round = 0; round < 50; round++) {
        uint64_t seed = round;
        game played = game_begin(subject, nullptr);
        for (uint32_t count = 0; count <= ENEMIES; count++) {
            game_spawn(&played, "subject", 0, 0, 0);
        }
        rp_command blow = { .kind = RP_COMMAND_DAMAGE, .actor = ENEMIES + 1, .amount = 1 };
        rp_actor sources[HITS];
        for (int index = 0; index < HITS; index++) {
            blow.source = sources[index] = 1 + random_below(&seed, ENEMIES);
            game_command(&played, blow);
        }
        game_command(&played, (rp_command){ .kind = RP_COMMAND_DAMAGE, .actor = blow.actor, .amount = 1e9 });

        bool credited[ENEMIES + 1] = { false };
        for (int index = HITS - 1, known = 0; index >= 0 && known < 8; index--) {
            known += !credited[sources[index]];
            credited[sources[index]] = true;
        }
        for (rp_actor enemy = 1; enemy <= ENEMIES; enemy++) {
            rp_actor_info info;
            assert_int_equal(rp_actor_read(played.world, enemy, &info), RP_OK);
            assert_int_equal(info.kills, enemy == blow.source);
            assert_int_equal(info.assists, credited[enemy] && enemy != blow.source);
        }
        game_end(&played);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_runs_and_ends_on_time_however_it_is_refreshed),
        cmocka_unit_test(each_of_a_thousand_effects_on_one_actor_runs_all_its_periods),
        cmocka_unit_test(plain_modifiers_give_one_value_in_any_order_and_explain_it),
        cmocka_unit_test(the_last_eight_enemies_get_the_credit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
