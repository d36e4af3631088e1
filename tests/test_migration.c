/* Saves and live reloads under rules that have changed. */
#include <stdio.h>
#include <string.h>

#include "support/scenes.h"

/* Reloads, and destroys the old rules at once, so that the sanitizers see any use of them. */
static void patch(game *played, const char *yaml) {
    game patched = game_begin(yaml, nullptr);
    assert_ok(played->world, rp_world_reload(played->world, patched.rules));
    rp_rules *old = played->rules;
    played->rules = patched.rules;
    patched.rules = old;
    game_end(&patched);
}

static void assert_missing(const game *played, const char *expected) {
    char report[512] = "";
    uint32_t count;
    const rp_missing *missing = rp_world_missing(played->world, &count);
    for (uint32_t index = 0; index < count; index++) {
        assert_int_equal(missing[index].name, rp_name_of(missing[index].text));
        size_t length = strlen(report);
        (void)snprintf(report + length, sizeof report - length, "%s%s", index ? " " : "", missing[index].text);
    }
    assert_string_equal(report, expected);
}

static rp_slot_info slot(const game *played, rp_actor actor, const char *group, uint32_t index) {
    rp_slot_info info;
    assert_int_equal(rp_actor_slot(played->world, actor, &(rp_slot){ rp_name_of(group), index }, &info), RP_OK);
    return info;
}

static void give(const game *played, rp_actor actor, const char *item, uint32_t count) {
    game_command(played, (rp_command){ RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of(item), .count = count });
}

static void apply(const game *played, rp_actor actor, const char *effect, uint32_t stacks) {
    game_command(played, (rp_command){ RP_COMMAND_APPLY, .actor = actor, .name = rp_name_of(effect), .count = stacks });
}

static void retuned_numbers_apply_and_what_was_spent_stays_spent(void **) {
    game played = game_begin("actors: {knight: {attributes: {health: {max: 100}, speed: 5, luck: 1}}}\n"
                             "effects: {haste: {duration: 1s, stacks: {limit: 5}, modifiers: {speed: {add: 1}}},\n"
                             "          curse: {duration: 9s, modifiers: {speed: {add: -3}}}}",
                             nullptr);
    rp_actor knight = game_spawn(&played, "knight", 1, 0, 0);
    game_command(&played, (rp_command){ RP_COMMAND_DAMAGE, .actor = knight, .amount = 30 });
    apply(&played, knight, "haste", 5);
    apply(&played, knight, "curse", 1);
    game_wait(&played, 30);
    patch(&played, "effects: {extra: {}, haste: {duration: 5s, stacks: {limit: 2}, modifiers: {speed: {add: 10}}}}\n"
                   "actors: {squire: {}, knight: {attributes: {mana: {max: 7}, speed: 6, health: {max: 200}}}}");
    assert_missing(&played, "luck curse");
    assert_amount(game_attribute(&played, knight, "health"), 70);
    assert_amount(game_attribute(&played, knight, "mana"), 7);
    assert_amount(game_attribute(&played, knight, "speed"), 26);
    assert_int_equal(rp_actor_attributes(played.world, knight, nullptr, 0), 3);
    assert_int_equal(game_event(&played, RP_EVENT_EFFECT_ENDED)->name, rp_name_of("curse"));
    game_wait(&played, 30);
    assert_amount(game_attribute(&played, knight, "speed"), 6);
    game_end(&played);
}

static void an_effect_takes_on_a_new_kind_of_life(void **) {
#define KNIGHT "actors: {knight: {attributes: {health: {max: 100}}}}\n"
    game played = game_begin(KNIGHT "effects: {mark: {duration: forever, while: health < 5}}", nullptr);
    rp_actor knight = game_spawn(&played, "knight", 1, 0, 0);
    apply(&played, knight, "mark", 1);
    patch(&played, KNIGHT "effects: {mark: {duration: 1s, every: 0.5s, do: [{damage: 10}]}}");
    game_wait(&played, 120);
    assert_amount(game_attribute(&played, knight, "health"), 80);
    assert_int_equal(rp_actor_effects(played.world, knight, nullptr, 0), 0);
    game_end(&played);
}

#define WITH_RING                                                                                                      \
    "actors: {knight: {attributes: {might: 1}, slots: {bag: {role: bag, count: 2}, worn: {role: equipment}}}}\n"       \
    "perks: {keen: {modifiers: {might: {add: 10}}}}\n"                                                                 \
    "items: {ring: {attributes: {charge: {max: 9}}, equipped: {modifiers: {might: {add: 100}}}}}"

static void an_unknown_item_waits_until_the_rules_know_it_again(void **) {
    game played = game_begin(WITH_RING, nullptr);
    rp_actor knight = game_spawn(&played, "knight", 1, 3, 4);
    rp_slot worn = { rp_name_of("worn") };
    game_command(&played, (rp_command){ RP_COMMAND_GIVE, .actor = knight, .name = rp_name_of("ring"), .to = worn,
                                        .values = { { rp_name_of("keen") } } });
    game_command(&played, (rp_command){ RP_COMMAND_SET_ITEM, .actor = knight, .name = rp_name_of("charge"), .amount = 4,
                                        .from = worn });
    give(&played, knight, "ring", 1);
    game_command(&played, (rp_command){ RP_COMMAND_DROP, .actor = knight, .from = { rp_name_of("bag") } });
    assert_amount(game_attribute(&played, knight, "might"), 111);

    patch(&played, "actors: {knight: {attributes: {might: 1}, slots: {worn: {role: equipment}, bag: {role: bag}}}}\n"
                   "perks: {keen: {modifiers: {might: {add: 10}}}}");
    for (int again = 0; again < 2; again++) {
        assert_missing(&played, "ring");
        assert_amount(game_attribute(&played, knight, "might"), 1);
        assert_int_equal(rp_world_ground(played.world, nullptr, 0), 0);
        uint64_t hash = rp_world_hash(played.world);
        copy_by_save(played.world, played.world);
        assert_int_equal(rp_world_hash(played.world), hash);
    }

    patch(&played, WITH_RING);
    assert_missing(&played, "");
    assert_amount(game_attribute(&played, knight, "might"), 111);
    rp_attribute_info charge;
    assert_int_equal(rp_item_attributes(played.world, knight, slot(&played, knight, "worn", 0).item.id, &charge, 1), 1);
    assert_amount(charge.current, 4);
    rp_slot_info lying;
    assert_int_equal(rp_world_ground(played.world, &lying, 1), 1);
    assert_near(lying.position.x, 3, 1);
    game_end(&played);
}

static void items_are_conserved_when_slots_change(void **) {
    game played = game_begin("actors: {knight: {slots: {belt: {role: bag}, bag: {role: bag, count: 3},\n"
                             "                          hands: {role: active, accepts: blade}}}}\n"
                             "items: {coin: {stack: 10}, sword: {tags: blade}}",
                             nullptr);
    rp_actor knight = game_spawn(&played, "knight", 1, 0, 0);
    give(&played, knight, "coin", 35);
    give(&played, knight, "sword", 1);
    patch(&played, "actors: {knight: {slots: {hands: {role: active, accepts: blade}, bag: {role: bag, count: 2},\n"
                   "                          purse: {role: bag, count: 2}}}}\n"
                   "items: {sword: {tags: blade}, coin: {stack: 4}}");
    assert_missing(&played, "belt");
    assert_int_equal(slot(&played, knight, "hands", 0).flags, RP_SLOT_FILLED | RP_SLOT_CURRENT);
    assert_int_equal(rp_actor_item_count(played.world, knight, rp_name_of("coin")), 16);
    assert_int_equal(rp_actor_item_count(played.world, 0, rp_name_of("coin")), 19);

    patch(&played, "items: {sword: {}, coin: {stack: 4}}");
    assert_int_equal(rp_world_actors(played.world, nullptr, 0), 0);
    assert_int_equal(game_event(&played, RP_EVENT_REMOVED)->actor, knight);
    assert_int_equal(rp_actor_item_count(played.world, 0, rp_name_of("coin")), 35);
    assert_int_equal(rp_actor_item_count(played.world, 0, rp_name_of("sword")), 1);
    game_end(&played);
}

static void a_reload_that_fails_leaves_the_world_as_it_was(void **) {
#define HOARD(stack) "actors: {miser: {slots: {bag: {role: bag}}}}\nitems: {coin: {stack: " #stack "}}"
    game played = game_begin(HOARD(1000000), nullptr);
    give(&played, game_spawn(&played, "miser", 1, 0, 0), "coin", 1000000);
    uint64_t hash = rp_world_hash(played.world);
    game patched = game_begin(HOARD(1), nullptr);
    assert_int_equal(rp_world_reload(played.world, patched.rules), RP_ERROR_LIMIT);
    game_end(&patched);
    assert_ptr_equal(rp_world_rules(played.world), played.rules);
    assert_int_equal(rp_world_hash(played.world), hash);
    game_wait(&played, 1);
    assert_non_null(game_event(&played, RP_EVENT_SPAWNED));
    game_end(&played);
}

static void a_running_ability_goes_on_along_a_changed_timeline(void **) {
#define CASTER "actors: {mage: {attributes: {health: {max: 100}, mana: 0, speed: 1}, abilities: cast}}\n"
    game played = game_begin(CASTER "abilities: {cast: {input: fire, do: [{at: 0.1s, change: {mana: 1}},\n"
                                    "  {at: 0s, until: 1s, modifiers: {speed: {add: 5}}}, {at: 0.9s, damage: 10}]}}",
                             nullptr);
    rp_actor mage = game_spawn(&played, "mage", 1, 0, 0);
    game_press(&played, mage, "fire");
    game_wait(&played, 29);
    patch(&played, "self_damage: true\n" CASTER
                   "abilities: {cast: {input: fire, do: [{at: 0.2s, set: {mana: 50}}, {at: 0.9s, damage: 20},\n"
                   "  {at: 0.1s, change: {mana: 1}}, {at: 1.2s, change: {mana: 100}}]}}");
    assert_amount(game_attribute(&played, mage, "speed"), 1);
    game_wait(&played, 60);
    assert_amount(game_attribute(&played, mage, "mana"), 101);
    assert_amount(game_attribute(&played, mage, "health"), 80);
    game_end(&played);
}

static void a_held_button_and_a_combo_keep_their_meaning(void **) {
#define MOVES                                                                                                          \
    "actors: {monk: {combos: fists}}\n"                                                                                \
    "combos: {fists: {window: 1s, moves: {start: {punch: jab}, jab: {punch: hook}}}}\n"
    game played = game_begin(MOVES "abilities: {jab: {duration: 0.1s}, hook: {duration: 0.1s}}", nullptr);
    rp_actor monk = game_spawn(&played, "monk", 1, 0, 0);
    game_press(&played, monk, "punch");
    patch(&played, "abilities: {kick: {input: kick}, hook: {duration: 0.1s}, jab: {duration: 0.1s}}\n" MOVES);
    rp_input held = { .actor = monk, .buttons = rp_rules_button(played.rules, "punch") };
    assert_ok(played.world, rp_world_step(played.world, &held, 1));
    assert_null(game_event(&played, RP_EVENT_REFUSED));
    game_wait(&played, 10);
    game_press(&played, monk, "punch");
    assert_int_equal(game_event(&played, RP_EVENT_ABILITY_STARTED)->name, rp_name_of("hook"));
    game_end(&played);
}

/* The games share some names and little else. */
static void a_brawl_survives_a_change_to_any_other_game(void **) {
    rp_rules *rules[SCENE_COUNT];
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        rules[scene] = scene_rules(scene);
    }
    rp_world *world = scene_world(rules[0], (rp_world_desc){ .history_ticks = 4 });
    for (uint32_t change = 0; change < 2 * SCENE_COUNT * SCENE_COUNT; change++) {
        scene_play(world, 40);
        assert_ok(world,
                  rp_world_reload(world, rules[change % 2 ? change / 2 % SCENE_COUNT : change / 2 / SCENE_COUNT]));
        uint64_t hash = rp_world_hash(world);
        copy_by_save(world, world);
        assert_int_equal(rp_world_hash(world), hash);
    }
    rp_world_destroy(world);
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        rp_rules_destroy(rules[scene]);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(retuned_numbers_apply_and_what_was_spent_stays_spent),
        cmocka_unit_test(an_effect_takes_on_a_new_kind_of_life),
        cmocka_unit_test(an_unknown_item_waits_until_the_rules_know_it_again),
        cmocka_unit_test(items_are_conserved_when_slots_change),
        cmocka_unit_test(a_reload_that_fails_leaves_the_world_as_it_was),
        cmocka_unit_test(a_running_ability_goes_on_along_a_changed_timeline),
        cmocka_unit_test(a_held_button_and_a_combo_keep_their_meaning),
        cmocka_unit_test(a_brawl_survives_a_change_to_any_other_game),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
