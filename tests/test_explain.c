/* Explanations and previews. */
#include "support/game.h"

static void expect_line(const rp_contribution *line, uint32_t kind, const char *name, double after) {
    assert_string_equal(rp_contribution_kind_text(line->kind), rp_contribution_kind_text(kind));
    assert_int_equal(line->name, rp_name_of(name));
    assert_near(line->after, after, 0.001);
}

static void why_did_that_deal_27(void **) {
    game played = game_begin("include: games/tactical/game.yaml", &(rp_world_desc){ .flags = RP_WORLD_EXPLAIN });
    rp_actor a = game_spawn(&played, "operator", 1, 0, 0);
    game_spawn(&played, "armored", 2, 0, 1);
    rp_input input = { .actor = a, .pressed = rp_rules_button(played.rules, "primary"), .aim = { 0, -0.35f, 1 } };
    assert_int_equal(rp_world_step(played.world, &input, 1), RP_OK);

    rp_contribution lines[8];
    assert_int_equal(rp_world_explain_event(played.world, game_event(&played, RP_EVENT_DAMAGE), lines, 8), 4);
    expect_line(&lines[0], RP_CONTRIBUTION_BASE, "rifle_shot", 36);
    expect_line(&lines[1], RP_CONTRIBUTION_STEP, "range", 35.95);
    expect_line(&lines[2], RP_CONTRIBUTION_STEP, "kevlar", 27.861);
    expect_line(&lines[3], RP_CONTRIBUTION_STEP, "whole_numbers", 27);
    assert_amount(lines[2].operand, 0.775);
    game_end(&played);
}

static void apply(const game *played, rp_actor actor, const char *effect, const char *value, double amount) {
    game_command(played, (rp_command){ .kind = RP_COMMAND_APPLY,
                                       .actor = actor,
                                       .name = rp_name_of(effect),
                                       .values = { { rp_name_of(value), amount } } });
}

static void an_attribute_lists_its_modifiers_in_the_order_of_the_formula(void **) {
    game played = game_begin("include: games/reference/effects.yaml", nullptr);
    rp_actor mage = game_spawn(&played, "mage", 0, 0, 0);
    apply(&played, mage, "slow", "share", -40);
    apply(&played, mage, "slow", "share", -10);
    apply(&played, mage, "stride", nullptr, 0);

    rp_contribution lines[8];
    assert_int_equal(rp_actor_explain(played.world, mage, rp_name_of("speed"), lines, 8), 4);
    expect_line(&lines[0], RP_CONTRIBUTION_BASE, "speed", 100);
    expect_line(&lines[1], RP_CONTRIBUTION_ADD, "stride", 150);
    expect_line(&lines[2], RP_CONTRIBUTION_PERCENT, "slow", 90);
    expect_line(&lines[3], RP_CONTRIBUTION_OUTDONE, "slow", 90);
    assert_amount(game_attribute(&played, mage, "speed"), 90);
    game_end(&played);
}

static void a_preview_tells_what_a_hit_would_do_and_changes_nothing(void **) {
    game played = game_begin("include: games/reference/effects.yaml", nullptr);
    rp_actor mage = game_spawn(&played, "mage", 0, 0, 0);
    game_command(&played,
                 (rp_command){ .kind = RP_COMMAND_SET, .actor = mage, .name = rp_name_of("shield"), .amount = 15 });
    uint64_t before = rp_world_hash(played.world);
    rp_command hit = { .kind = RP_COMMAND_DAMAGE, .actor = mage, .amount = 500 };
    rp_event preview;
    assert_int_equal(rp_world_preview(played.world, &hit, &preview), RP_OK);
    assert_int_equal(rp_world_hash(played.world), before);
    assert_true(preview.flags & RP_EVENT_KILLED);

    rp_contribution lines[8];
    assert_int_equal(rp_world_explain_event(played.world, &preview, lines, 8), 3);
    expect_line(&lines[1], RP_CONTRIBUTION_ABSORB, "shield", 485);
    expect_line(&lines[2], RP_CONTRIBUTION_LIMIT, nullptr, 100);
    game_command(&played, hit);
    assert_amount(game_event(&played, RP_EVENT_DAMAGE)->amount, preview.amount);
    assert_amount(preview.amount, 115);
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(why_did_that_deal_27),
        cmocka_unit_test(an_attribute_lists_its_modifiers_in_the_order_of_the_formula),
        cmocka_unit_test(a_preview_tells_what_a_hit_would_do_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
