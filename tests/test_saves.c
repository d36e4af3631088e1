/* Saves under the rules that they were made with: exact, validated, and whole or not at all. */
#include <stdlib.h>
#include <string.h>

#include "abilities/abilities.h"
#include "state/save.h"
#include "support/scenes.h"

#define REFERENCE "include: games/reference/game.yaml"

/* A load rebuilds all that is derived, so this also shows that derived data never changes a result. */
static void loading_on_every_tick_changes_nothing(void **) {
    for (uint32_t scene = 0; scene < SCENE_COUNT; scene++) {
        rp_rules *rules = scene_rules(scene);
        rp_world *steady = scene_world(rules, (rp_world_desc){ .seed = 5 });
        rp_world *loaded = scene_world(rules, (rp_world_desc){});
        for (uint32_t tick = 0; tick < 900; tick++) {
            if (tick < 300 || tick % 37 == 0) {
                copy_by_save(steady, loaded);
                assert_same_state(steady, loaded);
            }
            scene_play(steady, 1);
            scene_play(loaded, 1);
            assert_same_state(steady, loaded);
            assert_same_events(steady, loaded);
        }
        uint32_t missing;
        rp_world_missing(loaded, &missing);
        assert_int_equal(missing, 0);
        rp_world_destroy(steady);
        rp_world_destroy(loaded);
        rp_rules_destroy(rules);
    }
}

/* A load wakes every actor, and a write to one that is awake is followed up where another's need not be. */
static void those_who_die_together_do_so_in_the_same_order_after_a_load(void **) {
    const char *rules = "actors: {monk: {attributes: {health: {max: 100}, mana: {max: 100}}}}\n"
                        "effects: {pact: {do: {change: {self.mana: -1, source.health: -100, target.health: -100}}}}";
    game games[] = { game_begin(rules, nullptr), game_begin(rules, nullptr) };
    rp_command pact = { .kind = RP_COMMAND_APPLY, .name = rp_name_of("pact") };
    pact.source = game_spawn(&games[0], "monk", 1, 0, 0);
    pact.actor = game_spawn(&games[0], "monk", 2, 0, 3);
    game_wait(&games[0], 2);
    copy_by_save(games[0].world, games[1].world);
    for (size_t index = 0; index < COUNT_OF(games); index++) {
        game_command(&games[index], pact);
        game_wait(&games[index], 1);
        assert_int_equal(game_event(&games[index], RP_EVENT_DEATH)->actor, pact.actor);
    }
    assert_same_events(games[0].world, games[1].world);
    game_end(&games[0]);
    game_end(&games[1]);
}

/* The timers of the first monk outlive it, and name the place and the ids of the last. A load drops them. */
static void the_timers_of_a_removed_actor_do_not_hurry_the_next_in_its_place(void **) {
    const char *rules = "actors: {monk: {abilities: chant}}\n"
                        "effects: {hum: {values: {wait: 1}, duration: 1s, every: wait * 1t, do: {cue: hum}}}\n"
                        "abilities: {chant: {values: {wait: 1}, do: {at: wait * 1t, cue: chant}}}";
    const rp_command kinds[] = { { .kind = RP_COMMAND_APPLY, .name = rp_name_of("hum") },
                                 { .kind = RP_COMMAND_START, .name = rp_name_of("chant") } };
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        game played = game_begin(rules, nullptr);
        rp_actor monks[3];
        for (uint32_t index = 0; index < 3; index++) {
            if (index == 2) {
                game_command(&played, (rp_command){ .kind = RP_COMMAND_REMOVE, .actor = monks[0] });
            }
            rp_command command = kinds[kind];
            command.actor = monks[index] = game_spawn(&played, "monk", 1, 0, 0);
            command.values[0] = (rp_value){ rp_name_of("wait"), 4 - index };
            game_command(&played, command);
            game_wait(&played, 1);
        }
        game_wait(&played, 1);
        assert_int_equal(game_event(&played, RP_EVENT_CUE)->actor, monks[1]);
        game_end(&played);
    }
}

/* Nothing tells the mimic of its attacker's change until the next tick, and a load must not either. */
static void a_bound_that_reads_another_actor_is_the_same_after_a_load(void **) {
    const char *rules = "actors: {mimic: {attributes: {health: {max: 100}, level: 9, poise: {max: attacker.level}}}}";
    game games[] = { game_begin(rules, nullptr), game_begin(rules, nullptr) };
    rp_actor bully = game_spawn(&games[0], "mimic", 1, 0, 0);
    rp_actor mimic = game_spawn(&games[0], "mimic", 2, 0, 3);
    game_command(&games[0], (rp_command){ RP_COMMAND_DAMAGE, .actor = mimic, .source = bully, .amount = 1 });
    game_wait(&games[0], 1);
    game_command(&games[0], (rp_command){ RP_COMMAND_SET, .actor = bully, .name = rp_name_of("level"), .amount = 2 });
    copy_by_save(games[0].world, games[1].world);
    for (size_t index = 0; index < COUNT_OF(games); index++) {
        game_command(&games[index],
                     (rp_command){ RP_COMMAND_SET, .actor = mimic, .name = rp_name_of("poise"), .amount = 5 });
        assert_amount(game_attribute(&games[index], mimic, "poise"), 5);
        game_wait(&games[index], 1);
        assert_amount(game_attribute(&games[index], mimic, "poise"), 2);
        game_end(&games[index]);
    }
}

static void assert_refused(rp_world *world, blob save, const char *cause) {
    uint64_t hash = rp_world_hash(world);
    uint32_t pending;
    uint32_t still_pending;
    rp_world_pending_events(world, &pending);
    assert_int_equal(rp_world_load(world, save.bytes, save.size), RP_ERROR_FORMAT);
    if (!strstr(rp_world_error(world), cause)) {
        fail_msg("'%s' does not mention '%s'", rp_world_error(world), cause);
    }
    rp_world_pending_events(world, &still_pending);
    assert_int_equal(still_pending, pending);
    assert_int_equal(rp_world_hash(world), hash);
}

static void damaged_bytes_are_refused(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor hero = game_spawn(&played, "soldier", 1, 0, 0);
    blob save = blob_written(rp_world_save, played.world);
    game_spawn(&played, "duelist", 2, 0, 3);
    for (size_t index = 0; index < save.size; index++) {
        assert_refused(played.world, (blob){ save.bytes, index }, "save");
        save.bytes[index] ^= 1;
        assert_refused(played.world, save, "save");
        save.bytes[index] ^= 1;
    }
    save.bytes[2 + strlen(SAVE_MARK)] = SAVE_VERSION + 1;
    assert_refused(played.world, save, "this version of Riposte reads up to");
    blob actor = blob_of_actor(played.world, hero);
    assert_refused(played.world, actor, "rp_actor_load");
    free(actor.bytes);
    free(save.bytes);
    game_end(&played);
}

/* Spoils a field, and expects its save to be refused. */
#define ASSERT_INVALID(field, value, cause)                                                                            \
    do {                                                                                                               \
        (field) = (value);                                                                                             \
        blob spoiled = blob_written(rp_world_save, world);                                                             \
        assert_ok(world, rp_world_restore(world, sound.bytes, sound.size));                                            \
        assert_refused(world, spoiled, cause);                                                                         \
        free(spoiled.bytes);                                                                                           \
    } while (0)

static void states_that_no_game_reaches_are_refused(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_world *world = played.world;
    rp_actor hero = game_spawn(&played, "duelist", 1, 0, 0);
    rp_actor other = game_spawn(&played, "soldier", 2, 0, 9);
    game_press(&played, hero, "primary");
    blob sound = blob_written(rp_world_snapshot, world);
    actor_state *actor = find_actor(world, hero);
    activation_state *slash = LIST_AT(activation_state, world, actor->activations);
    ASSERT_INVALID(actor->position.x, NAN, "position");
    ASSERT_INVALID(actor->aim.z, 2, "aim");
    ASSERT_INVALID(actor->handle, other, "handle");
    ASSERT_INVALID(actor->team, UINT32_MAX, "team");
    ASSERT_INVALID(actor->next_id, UINT32_MAX, "next_id");
    ASSERT_INVALID(actor->hand.group, 9, "selected slot");
    ASSERT_INVALID(LIST_AT(attribute_state, world, actor->attributes)->base, INFINITY, "base");
    ASSERT_INVALID(effect_at(world, actor, 1)->id, 1, "out of order");
    ASSERT_INVALID(effect_at(world, actor, 0)->owner, effect_at(world, actor, 0)->id, "owner");
    ASSERT_INVALID(slash->rate, 1e-9, "rate");
    ASSERT_INVALID(LIST_AT(mark_state, world, slash->marks)->every, 1, "period");
    ASSERT_INVALID(item_in_hand(world, actor)->count, 0, "count");
    ASSERT_INVALID(item_in_hand(world, actor)->id, item_in_hand(world, find_actor(world, other))->id, "used twice");
    free(sound.bytes);
    game_end(&played);
}

static double cooldown_left(rp_world *world, rp_actor actor, const char *ability) {
    rp_ability_info info;
    assert_int_equal(rp_actor_ability(world, actor, rp_name_of(ability), &info), RP_OK);
    return info.cooldown;
}

static rp_actor spawn_dasher(const game *played) {
    rp_actor hero = game_spawn(played, "adventurer", 1, 0, 0);
    rp_command give = { RP_COMMAND_GIVE, .actor = hero, .name = rp_name_of("ring_of_might"),
                        .to = { rp_name_of("rings") } };
    game_command(played, give);
    game_press(played, hero, "dash");
    return hero;
}

static void another_tick_rate_keeps_what_is_left_of_every_time(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor hero = spawn_dasher(&played);
    game slow = { played.rules, scene_world(played.rules, (rp_world_desc){ .tick_rate = 25 }) };
    copy_by_save(played.world, slow.world);
    assert_amount(cooldown_left(slow.world, hero, "dash"), cooldown_left(played.world, hero, "dash"));
    game_wait(&slow, 24);
    assert_amount(game_attribute(&slow, hero, "speed"), 9);
    game_wait(&slow, 1);
    assert_amount(game_attribute(&slow, hero, "speed"), 6);
    rp_world_destroy(slow.world);
    game_end(&played);
}

static void an_actor_takes_its_gear_and_cooldowns_to_another_world(void **) {
    game played = game_begin(REFERENCE, nullptr);
    game_wait(&played, 100);
    rp_actor hero = spawn_dasher(&played);
    blob save = blob_of_actor(played.world, hero);
    game other = game_begin(REFERENCE, nullptr);
    game_spawn(&other, "soldier", 2, 0, 0);
    rp_actor twins[2];
    for (int twin = 0; twin < 2; twin++) {
        assert_ok(other.world, rp_actor_load(other.world, save.bytes, save.size, &twins[twin]));
        assert_amount(game_attribute(&other, twins[twin], "attack"), 120);
        assert_amount(cooldown_left(other.world, twins[twin], "dash"), cooldown_left(played.world, hero, "dash"));
    }
    copy_by_save(other.world, other.world); /* which checks that no id is used twice */
    game_command(&other, (rp_command){ RP_COMMAND_DROP, .actor = twins[0], .from = { rp_name_of("rings") } });
    game_wait(&other, 60);
    assert_amount(game_attribute(&other, twins[0], "attack"), 100);
    assert_amount(game_attribute(&other, twins[1], "attack"), 120);
    assert_amount(game_attribute(&other, twins[1], "speed"), 6);

    game stranger = game_begin("actors: {crate: {}}", nullptr);
    assert_int_equal(rp_actor_load(stranger.world, save.bytes, save.size, twins), RP_ERROR_NAME);
    assert_string_equal(rp_world_error(stranger.world), "the rules have no actor named 'adventurer'");
    assert_int_equal(rp_world_actors(stranger.world, nullptr, 0), 0);
    free(save.bytes);
    game_end(&stranger);
    game_end(&other);
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_on_every_tick_changes_nothing),
        cmocka_unit_test(those_who_die_together_do_so_in_the_same_order_after_a_load),
        cmocka_unit_test(the_timers_of_a_removed_actor_do_not_hurry_the_next_in_its_place),
        cmocka_unit_test(a_bound_that_reads_another_actor_is_the_same_after_a_load),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(states_that_no_game_reaches_are_refused),
        cmocka_unit_test(another_tick_rate_keeps_what_is_left_of_every_time),
        cmocka_unit_test(an_actor_takes_its_gear_and_cooldowns_to_another_world),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
