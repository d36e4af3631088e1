#include <math.h>

#include "support/battle.h"
#include "support/game.h"

#define REFERENCE "include: [games/reference/game.yaml, games/reference/props.yaml]\n"
#define ARENA "include: [games/arena/fighters.yaml, games/arena/props.yaml]\n"
#define FLOOR "{min: [-30, -1, -30], max: [30, 0, 30]}"

typedef struct bout {
    game played;
    rp_bots *bots;
    uint32_t counts[RP_EVENT_KIND_COUNT];
    rp_name watched; /* events with this name or item are counted in `sightings` too */
    uint32_t sightings[RP_EVENT_KIND_COUNT];
} bout;

static bout begin(const char *yaml, uint64_t seed) {
    return (bout){ game_begin(yaml, &(rp_world_desc){ .seed = seed }), rp_bots_create(seed, nullptr, nullptr) };
}

static void end(bout *fight) {
    rp_bots_destroy(fight->bots);
    game_end(&fight->played);
}

static rp_actor add_bot(bout *fight, const char *type, uint32_t team, float z, float skill) {
    rp_actor_desc desc = { .type = rp_name_of(type), .team = team, .drive = RP_DRIVE_ALL, .position = { 0, 0, z } };
    rp_actor actor = rp_actor_spawn(fight->played.world, &desc);
    assert_int_equal(rp_bots_add(fight->bots, actor, &(rp_bot_desc){ .skill = skill }), RP_OK);
    return actor;
}

static void set(bout *fight, rp_actor actor, const char *attribute, double value) {
    game_command(
        &fight->played,
        (rp_command){ .kind = RP_COMMAND_SET, .actor = actor, .name = rp_name_of(attribute), .amount = value });
}

/* Stops at the first death. */
static void play(bout *fight, int seconds) {
    for (int tick = 0; tick < seconds * 60 && !fight->counts[RP_EVENT_DEATH]; tick++) {
        uint32_t count = 0;
        const rp_input *inputs = rp_bots_think(fight->bots, fight->played.world, &count);
        assert_int_equal(rp_world_step(fight->played.world, inputs, count), RP_OK);
        const rp_event *events = rp_world_events(fight->played.world, &count);
        for (uint32_t index = 0; index < count; index++) {
            fight->counts[events[index].kind]++;
            fight->sightings[events[index].kind] +=
                events[index].name == fight->watched || events[index].item.name == fight->watched;
        }
    }
}

static void a_gunner_closes_to_its_range_and_reloads(void **) {
    bout fight = begin(REFERENCE, 1);
    fight.watched = rp_name_of("reload");
    add_bot(&fight, "soldier", 1, 0, 0);
    game_spawn(&fight.played, "dummy", 2, 10, -60);
    play(&fight, 60);
    assert_int_equal(fight.counts[RP_EVENT_DEATH], 1);
    assert_true(fight.sightings[RP_EVENT_ABILITY_STARTED] >= 3);
    end(&fight);
}

static void a_dry_weapon_is_put_away(void **) {
    bout fight = begin(REFERENCE, 1);
    fight.watched = rp_name_of("launcher");
    rp_actor soldier = add_bot(&fight, "soldier", 1, 0, 0);
    set(&fight, soldier, "clips", 0);
    game_spawn(&fight.played, "dummy", 2, 0, 10);
    play(&fight, 10);
    assert_true(fight.sightings[RP_EVENT_DAMAGE] >= 2);
    end(&fight);
}

static void a_sword_fighter_closes_in_and_chains(void **) {
    bout fight = begin(REFERENCE, 1);
    fight.watched = rp_name_of("slash_3");
    add_bot(&fight, "duelist", 1, 0, 0);
    game_spawn(&fight.played, "dummy", 2, -8, -8);
    play(&fight, 60);
    assert_int_equal(fight.counts[RP_EVENT_DEATH], 1);
    assert_true(fight.sightings[RP_EVENT_DAMAGE] >= 1);
    end(&fight);
}

static void knights_parry(void **) {
    uint32_t parries = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        bout fight = begin(ARENA, seed);
        add_bot(&fight, "knight", 1, -5, 1);
        add_bot(&fight, "knight", 2, 5, 1);
        play(&fight, 60);
        assert_true(fight.counts[RP_EVENT_DEATH] >= 1);
        parries += fight.counts[RP_EVENT_PARRY];
        end(&fight);
    }
    assert_true(parries >= 5);
}

static void skill_wins_duels(void **) {
    uint32_t wins = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        bout fight = begin(ARENA, seed);
        rp_actor_info expert;
        add_bot(&fight, "soldier", 1, -10, 0.1f);
        rp_actor actor = add_bot(&fight, "soldier", 2, 10, 1);
        play(&fight, 60);
        rp_actor_read(fight.played.world, actor, &expert);
        wins += expert.kills;
        end(&fight);
    }
    assert_true(wins >= 24);
}

static void a_wall_and_a_pocket_are_walked_round(void **) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        bout fight = begin(ARENA "level: {boxes: [" FLOOR ", {min: [-6, 0, 0], max: [6, 4, 1]},"
                                 " {min: [-6, 0, -3], max: [-5, 4, 0]}, {min: [5, 0, -3], max: [6, 4, 0]}]}",
                           seed);
        add_bot(&fight, "knight", 1, -8, 0);
        game_spawn(&fight.played, "dummy", 2, 0, 6);
        play(&fight, 30);
        assert_true(fight.counts[RP_EVENT_DAMAGE] > 0);
        end(&fight);
    }
}

static void nobody_walks_into_a_chasm(void **) {
    bout fight = begin(ARENA "level: {boxes: {min: [-5, -1, -5], max: [5, 0, 5]}}", 1);
    rp_actor walker = add_bot(&fight, "soldier", 1, 0, 0);
    rp_actor lure = game_spawn(&fight.played, "dummy", 2, 0, 200);
    play(&fight, 20);
    rp_actor_info info;
    rp_actor_read(fight.played.world, walker, &info);
    assert_true(info.position.y >= 0);
    assert_amount(game_attribute(&fight.played, lure, "health"), 500);
    end(&fight);
}

static void a_rocket_is_held_until_it_is_safe(void **) {
    bout fight = begin(ARENA "actors: {gunner: {extends: fighter, items: launcher}}", 1);
    rp_actor gunner = add_bot(&fight, "gunner", 1, 0, 0);
    game_spawn(&fight.played, "dummy", 2, 0, 1.5f);
    play(&fight, 5);
    assert_true(fight.counts[RP_EVENT_EXPLOSION] >= 2);
    assert_amount(game_attribute(&fight.played, gunner, "health"), 100);
    end(&fight);
}

static void the_hurt_fetch_health_and_the_well_do_not(void **) {
    bout fight = begin(ARENA "actors: {patient: {extends: fighter, attributes: {health: {regen: null}}}}", 1);
    rp_actor patient = add_bot(&fight, "patient", 1, 0, 0);
    game_spawn(&fight.played, "health_pack", 0, 6, 6);
    play(&fight, 3);
    rp_actor_info info;
    rp_actor_read(fight.played.world, patient, &info);
    assert_amount(info.position.x, 0);
    set(&fight, patient, "health", 20);
    play(&fight, 4);
    assert_amount(game_attribute(&fight.played, patient, "health"), 70);
    end(&fight);
}

static void bots_fight_in_the_hosts_axes(void **) {
    battle fight = battle_create(".", 8, &(rp_world_desc){ .axes = RP_AXES_UNREAL, .units_per_metre = 100 });
    for (int tick = 0; tick < 1800; tick++) {
        battle_step(&fight);
    }
    assert_true(fight.deaths >= 3);
    battle_destroy(&fight);
}

/* The second world gets the same inputs and is never thought about. */
static void thinking_is_repeatable_and_leaves_no_trace(void **) {
    battle fight = battle_create(".", 40, nullptr);
    battle again = battle_create(".", 40, nullptr);
    rp_world *untouched = rp_world_create(fight.rules, &(rp_world_desc){ .flags = RP_WORLD_MATCH }, nullptr);
    for (int tick = 0; tick < 900; tick++) {
        uint32_t count = 0;
        const rp_input *inputs = rp_bots_think(fight.bots, fight.world, &count);
        assert_int_equal(rp_world_step(fight.world, inputs, count), RP_OK);
        assert_int_equal(rp_world_step(untouched, inputs, count), RP_OK);
        battle_step(&again);
    }
    assert_true(again.deaths > 0);
    assert_int_equal(rp_world_diff(fight.world, untouched, nullptr), 0);
    assert_int_equal(rp_world_hash(fight.world), rp_world_hash(again.world));
    rp_world_destroy(untouched);
    battle_destroy(&fight);
    battle_destroy(&again);
}

static void bots_drive_only_what_they_are_given(void **) {
    battle fight = battle_create(".", 4, nullptr);
    rp_actor person = rp_match_join(fight.world, 0, 0);
    assert_int_equal(rp_bots_fill(fight.bots, fight.world, nullptr), RP_OK);
    uint32_t count = 0;
    const rp_input *inputs = rp_bots_think(fight.bots, fight.world, &count);
    assert_int_equal(count, 3);
    for (uint32_t index = 0; index < count; index++) {
        assert_int_not_equal(inputs[index].actor, person);
    }
    assert_int_equal(rp_bots_add(fight.bots, 0, nullptr), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_bots_add(fight.bots, person, &(rp_bot_desc){ .skill = NAN }), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_bots_add(fight.bots, 0xFFFFF, nullptr), RP_OK);
    battle_step(&fight);
    battle_destroy(&fight);
}

static void armed_actors_are_those_with_an_attack(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_name types[4];
    assert_int_equal(rp_rules_armed_actors(played.rules, types, 4), 2);
    assert_int_equal(types[0], rp_name_of("soldier"));
    assert_int_equal(types[1], rp_name_of("duelist"));
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gunner_closes_to_its_range_and_reloads),
        cmocka_unit_test(a_dry_weapon_is_put_away),
        cmocka_unit_test(a_sword_fighter_closes_in_and_chains),
        cmocka_unit_test(knights_parry),
        cmocka_unit_test(skill_wins_duels),
        cmocka_unit_test(a_wall_and_a_pocket_are_walked_round),
        cmocka_unit_test(nobody_walks_into_a_chasm),
        cmocka_unit_test(a_rocket_is_held_until_it_is_safe),
        cmocka_unit_test(the_hurt_fetch_health_and_the_well_do_not),
        cmocka_unit_test(bots_fight_in_the_hosts_axes),
        cmocka_unit_test(thinking_is_repeatable_and_leaves_no_trace),
        cmocka_unit_test(bots_drive_only_what_they_are_given),
        cmocka_unit_test(armed_actors_are_those_with_an_attack),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
