/* What scenarios cannot see of inventory: ids, reads, previews, errors and the odds of loot. */
#include <string.h>

#include "state/world.h"
#include "support/game.h"

static const char rules[] = "include: games/dungeon/game.yaml\n"
                            "actors: {vault: {slots: {contents: {role: bag, count: 4000}}}}\n";

typedef struct dungeon {
    game played;
    rp_world *world;
    rp_actor hero;
} dungeon;

static dungeon dungeon_begin(uint64_t seed) {
    game played = game_begin(rules, &(rp_world_desc){ .seed = seed });
    return (dungeon){ played, played.world, game_spawn(&played, "hero", 0, 0, 0) };
}

static int enter(void **state) {
    *state = test_malloc(sizeof(dungeon));
    *(dungeon *)*state = dungeon_begin(0);
    return 0;
}

static int leave(void **state) {
    game_end(&((dungeon *)*state)->played);
    test_free(*state);
    return 0;
}

static rp_slot slot(const char *group, uint32_t index) {
    return (rp_slot){ rp_name_of(group), index };
}

static rp_slot_info read_slot(const dungeon *run, const char *group, uint32_t index) {
    rp_slot_info info;
    rp_slot wanted = slot(group, index);
    assert_int_equal(rp_actor_slot(run->world, run->hero, &wanted, &info), RP_OK);
    return info;
}

static rp_status order(const dungeon *run, rp_command command) {
    command.actor = run->hero;
    return rp_world_command(run->world, &command);
}

static void give(const dungeon *run, const char *item, rp_slot to) {
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_GIVE, .name = rp_name_of(item), .to = to }), RP_OK);
}

static void an_id_stays_with_its_stack_and_a_split_gets_a_new_one(void **state) {
    dungeon *run = *state;
    uint32_t arrows = read_slot(run, "pack", 0).item.id;
    order(run, (rp_command){ RP_COMMAND_MOVE, .from = slot("pack", 0), .to = slot("pack", 4), .count = 5 });
    order(run, (rp_command){ RP_COMMAND_DROP, .from.item = arrows });
    order(run, (rp_command){ RP_COMMAND_PICK_UP, .from.item = arrows, .to = slot("pack", 5) });
    assert_int_equal(read_slot(run, "pack", 5).item.id, arrows);
    assert_int_equal(read_slot(run, "pack", 5).item.count, 7);
    assert_int_not_equal(read_slot(run, "pack", 4).item.id, arrows);
}

static void the_id_of_a_split_owes_nothing_to_other_actors(void **state) {
    dungeon *run = *state;
    dungeon busy = dungeon_begin(0);
    game_spawn(&busy.played, "chest", 0, 0, 0);
    rp_command split = { RP_COMMAND_MOVE, .from = slot("pack", 0), .to = slot("pack", 4), .count = 5 };
    order(run, split);
    order(&busy, split);
    assert_int_equal(read_slot(run, "pack", 4).item.id, read_slot(&busy, "pack", 4).item.id);
    game_end(&busy.played);
}

static void a_command_that_names_its_item_cannot_act_twice(void **state) {
    dungeon *run = *state;
    rp_command swap = { RP_COMMAND_MOVE, .from = read_slot(run, "pack", 0).slot, .to = slot("pack", 1) };
    assert_int_equal(order(run, swap), RP_OK);
    assert_int_equal(order(run, swap), RP_REFUSED);
    assert_int_equal(read_slot(run, "pack", 1).item.name, rp_name_of("arrow"));
}

static uint32_t count_slots(const dungeon *run, rp_slot_query query) {
    return rp_actor_slots(run->world, run->hero, &query, nullptr, 0);
}

static void slots_are_found_by_their_tags_and_their_items(void **state) {
    dungeon *run = *state;
    give(run, "dagger", slot("pack", 5));
    rp_name gear = rp_name_of("slot.gear");
    assert_int_equal(count_slots(run, (rp_slot_query){ .slot_tag = rp_name_of("slot") }), 14);
    assert_int_equal(count_slots(run, (rp_slot_query){ .item_tag = rp_name_of("item.weapon") }), 3);
    assert_int_equal(count_slots(run, (rp_slot_query){ .slot_tag = gear, .item_tag = rp_name_of("item.weapon.blade") }),
                     1);
    assert_int_equal(count_slots(run, (rp_slot_query){ .group = rp_name_of("pack"), .flags = RP_SLOT_EMPTY }), 2);
    assert_int_equal(count_slots(run, (rp_slot_query){ .item_tag = rp_name_of("no.such.tag") }), 0);

    rp_group_info groups[8];
    rp_name tag;
    assert_int_equal(rp_actor_groups(run->world, run->hero, groups, 8), 7);
    assert_true(groups[0].role == RP_ROLE_ACTIVE && groups[6].role == RP_ROLE_BAG && groups[6].size == 6);
    assert_int_equal(rp_actor_group_tags(run->world, run->hero, groups[0].name, &tag, 1), 1);
    assert_int_equal(tag, gear);
    assert_int_equal(rp_item_tags(run->world, run->hero, read_slot(run, "pack", 1).item.id, &tag, 1), 1);
    assert_int_equal(tag, rp_name_of("item.potion"));
}

static void a_second_slot_reads_as_occupied(void **state) {
    dungeon *run = *state;
    give(run, "ring_of_strength", slot("rings", 0));
    order(run, (rp_command){ RP_COMMAND_DESTROY, .from = slot("hands", 1) });
    assert_int_equal(read_slot(run, "off_hand", 0).flags, RP_SLOT_EMPTY);
    give(run, "greatsword", slot("hands", 1));
    assert_int_equal(read_slot(run, "off_hand", 0).flags, RP_SLOT_EMPTY | RP_SLOT_OCCUPIED);
}

static void peeking_selects_nothing(void **state) {
    dungeon *run = *state;
    rp_slot_info next;
    rp_inventory_info info;
    assert_int_equal(rp_actor_peek(run->world, run->hero, RP_SELECT_NEXT, &next), RP_OK);
    assert_int_equal(rp_actor_inventory(run->world, run->hero, &info), RP_OK);
    assert_int_equal(next.item.name, rp_name_of("bow"));
    assert_int_equal(info.current.item.name, rp_name_of("sword"));
    assert_int_equal(info.pending.flags, 0);
    assert_amount(info.weight_limit, 50);
}

static void a_preview_tells_what_the_move_then_does(void **state) {
    dungeon *run = *state;
    give(run, "warden_helm", slot("head", 0));
    give(run, "warden_mail", slot("pack", 5));
    rp_command move = { RP_COMMAND_MOVE, .actor = run->hero, .from = slot("pack", 5), .to = slot("body", 0) };
    rp_item_preview preview;
    rp_attribute_change changes[8];
    assert_int_equal(rp_actor_preview_items(run->world, run->hero, &move, &preview, changes, 8), RP_OK);
    assert_int_equal(preview.count, 3); /* armour, speed, and the set's health */
    for (uint32_t index = 0; index < preview.count; index++) {
        assert_amount(rp_actor_attribute(run->world, run->hero, changes[index].name), changes[index].before);
    }
    order(run, move);
    for (uint32_t index = 0; index < preview.count; index++) {
        assert_amount(rp_actor_attribute(run->world, run->hero, changes[index].name), changes[index].after);
    }
    assert_int_equal(rp_actor_preview_items(run->world, run->hero, &move, &preview, changes, 8), RP_OK);
    assert_true(preview.refusal == RP_REASON_NO_ITEM && preview.count == 0);
}

static void misuse_is_an_error_that_changes_nothing(void **state) {
    dungeon *run = *state;
    uint64_t hash = rp_world_hash(run->world);
    rp_name sword = rp_name_of("sword");
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_GIVE, .name = rp_name_of("spoon") }), RP_ERROR_NAME);
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_GIVE, .name = sword, .values = { { sword } } }),
                     RP_ERROR_NAME);
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_GIVE, .name = sword, .count = UINT32_MAX }), RP_ERROR_LIMIT);
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_DROP, .from = slot("wares", 0) }), RP_ERROR_NAME);
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_SORT, .from = slot("hands", 0) }), RP_ERROR_ARGUMENT);
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_MOVE, .from = slot("pack", 0), .other = 9 }), RP_ERROR_STALE);
    assert_int_equal(order(run, (rp_command){ RP_COMMAND_DROP, RP_COMMAND_WITH_NEXT, .from = slot("pack", 0) }),
                     RP_ERROR_ARGUMENT);
    rp_command mixed[] = { { RP_COMMAND_DROP, .actor = run->hero, .from = slot("pack", 0) },
                           { RP_COMMAND_DAMAGE, .actor = run->hero, .amount = 5 } };
    assert_int_equal(rp_world_transact(run->world, mixed, 2), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_world_hash(run->world), hash);
}

static void joined_commands_fail_together_and_the_rest_go_on(void **state) {
    dungeon *run = *state;
    rp_command commands[] = { { RP_COMMAND_DROP, RP_COMMAND_WITH_NEXT, run->hero, .from = slot("pack", 0) },
                              { RP_COMMAND_DROP, 0, run->hero, .from = slot("pack", 5) },
                              { RP_COMMAND_DROP, 0, run->hero, .from = slot("pack", 1) } };
    rp_slot_info ground[2];
    assert_int_equal(rp_world_commands(run->world, commands, 3), RP_OK);
    assert_int_equal(rp_world_ground(run->world, ground, 2), 1);
    assert_int_equal(ground[0].item.name, rp_name_of("potion"));
}

constexpr int ROLLS = 4000;

static rp_actor fill_vault(const dungeon *run) {
    rp_actor vault = game_spawn(&run->played, "vault", 0, 0, 0);
    game_command(&run->played,
                 (rp_command){ RP_COMMAND_LOOT, .actor = vault, .name = rp_name_of("magic_weapon"), .count = ROLLS });
    return vault;
}

/* The tolerance is about four standard deviations. */
static void magic_items_roll_a_prefix_a_suffix_or_both(void **state) {
    dungeon *run = *state;
    rp_actor vault = fill_vault(run);
    double shapes[4] = {};
    for (uint32_t index = 0; index < ROLLS; index++) {
        rp_slot_info info;
        rp_perk_info perks[2];
        rp_actor_slot(run->world, vault, &(rp_slot){ rp_name_of("contents"), index }, &info);
        assert_int_equal(info.rarity, rp_name_of("magic"));
        uint32_t shape = 0;
        for (uint32_t count = rp_item_perks(run->world, vault, info.item.id, perks, 2); count-- > 0;) {
            bool tempered = perks[count].name == rp_name_of("tempered");
            shape += tempered || perks[count].name == rp_name_of("keen") ? 1 : 2;
            assert_true(tempered ? info.item.name == rp_name_of("sword") : perks[count].values[0].value >= 2);
        }
        shapes[shape] += 1.0 / ROLLS;
    }
    assert_amount(shapes[0], 0);
    assert_near(shapes[1], 0.25, 0.03);
    assert_near(shapes[2], 0.50, 0.03);
    assert_near(shapes[3], 0.25, 0.03);
}

static void a_drop_replays_from_the_seed_and_a_client_rolls_nothing(void **) {
    uint64_t swords[4];
    for (uint32_t index = 0; index < 4; index++) {
        dungeon run = dungeon_begin(index == 2 ? 8 : 7);
        run.world->predicting = index == 3;
        swords[index] = rp_actor_item_count(run.world, fill_vault(&run), rp_name_of("sword"));
        game_end(&run.played);
    }
    assert_int_equal(swords[0], swords[1]);
    assert_int_not_equal(swords[0], swords[2]);
    assert_int_equal(swords[3], 0);
}

static void slips_in_inventory_rules_are_compile_errors(void **) {
    static const char text[] =
        "actors: {a: {attributes: {s: 1}, slots: {bag: {role: bag}}, triggers: {died: {drop: bagg}}}}\n"
        "items: {x: {weight: s * 2, occupies: belt}}\n";
    rp_error error;
    assert_null(rp_rules_compile(text, sizeof text - 1, "test.yaml", nullptr, &error));
    assert_non_null(strstr(error.message, "group of slots named 'bagg'"));
    assert_non_null(strstr(error.message, "group of slots named 'belt'"));
    assert_non_null(strstr(error.message, "weight must be a plain number"));
}

#define IN_DUNGEON(test) cmocka_unit_test_setup_teardown(test, enter, leave)

int main() {
    const struct CMUnitTest tests[] = {
        IN_DUNGEON(an_id_stays_with_its_stack_and_a_split_gets_a_new_one),
        IN_DUNGEON(the_id_of_a_split_owes_nothing_to_other_actors),
        IN_DUNGEON(a_command_that_names_its_item_cannot_act_twice),
        IN_DUNGEON(slots_are_found_by_their_tags_and_their_items),
        IN_DUNGEON(a_second_slot_reads_as_occupied),
        IN_DUNGEON(peeking_selects_nothing),
        IN_DUNGEON(a_preview_tells_what_the_move_then_does),
        IN_DUNGEON(misuse_is_an_error_that_changes_nothing),
        IN_DUNGEON(joined_commands_fail_together_and_the_rest_go_on),
        IN_DUNGEON(magic_items_roll_a_prefix_a_suffix_or_both),
        cmocka_unit_test(slips_in_inventory_rules_are_compile_errors),
        cmocka_unit_test(a_drop_replays_from_the_seed_and_a_client_rolls_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
