#include <stdio.h>

#include "support/game.h"

#define ACTORS                                                                                                         \
    "actors:\n"                                                                                                        \
    "  man: {rig: humanoid, attributes: {health: {max: 100}, speed: 5}, abilities: build}\n"                           \
    "  barrel: {attributes: {health: {max: 10}}}\n"                                                                    \
    "abilities: {build: {input: build, do: {spawn: {actor: barrel}}}}\n"                                               \
    "effects: {fresh: {duration: 1s, grants: fresh}}\n"                                                                \
    "friendly_fire: true\n"

/* Actors in the order that they spawn. */
enum { ADA, RED_2, BLUE_1, BARREL, ACTOR_COUNT };

typedef struct fixture {
    game played;
    rp_actor actors[ACTOR_COUNT];
} fixture;

static fixture begin(const char *settings) {
    char yaml[2048];
    snprintf(yaml, sizeof yaml,
             ACTORS "match:\n"
                    "  teams:\n"
                    "    red: {roster: [{type: man, name: Ada}, man], spawns: [{at: [1, 0, 0]}, {at: [2, 0, 0]}]}\n"
                    "    blue: {roster: man, spawns: {at: [0, 0, 9], yaw: 180}}\n"
                    "  props: {type: barrel, at: [5, 0, 5]}\n%s",
             settings);
    fixture match = { game_begin(yaml, &(rp_world_desc){ .flags = RP_WORLD_MATCH }) };
    assert_int_equal(rp_world_actors(match.played.world, match.actors, ACTOR_COUNT), ACTOR_COUNT);
    return match;
}

static void slay(const fixture *match, int killer, int victim) {
    game_command(&match->played, (rp_command){ .kind = RP_COMMAND_DAMAGE,
                                               .source = match->actors[killer],
                                               .actor = match->actors[victim],
                                               .amount = 1000 });
}

static rp_actor_info read_actor(const fixture *match, int which) {
    rp_actor_info info;
    assert_int_equal(rp_actor_read(match->played.world, match->actors[which], &info), RP_OK);
    return info;
}

static rp_match_info read_match(const fixture *match) {
    rp_match_info info;
    rp_match_read(match->played.world, &info);
    return info;
}

static rp_team_info read_team(const fixture *match, uint32_t team) {
    rp_team_info teams[2];
    assert_int_equal(rp_match_teams(match->played.world, teams, 2), 2);
    return teams[team - 1];
}

static void only_a_world_that_asks_plays(void **) {
    game played = game_begin(ACTORS "match: {teams: {red: {roster: man}}}", nullptr);
    rp_match_info info;
    rp_match_read(played.world, &info);
    assert_int_equal(info.phase, RP_MATCH_NONE);
    assert_int_equal(rp_world_actors(played.world, nullptr, 0), 0);
    assert_int_equal(rp_match_join(played.world, 0, 0), 0);
    game_end(&played);
}

static void rosters_and_props_start_at_their_points(void **) {
    fixture match = begin("  on_spawn: fresh\n");
    rp_player_info players[3];
    assert_int_equal(rp_match_players(match.played.world, players, 3), 3);
    assert_int_equal(players[ADA].name, rp_name_of("Ada"));
    assert_int_equal(players[RED_2].number, 2);
    assert_int_equal(players[BLUE_1].team, 2);
    assert_amount(read_actor(&match, RED_2).position.x, 2);
    assert_near(read_actor(&match, BLUE_1).facing.z, -1, 1e-5);
    assert_int_equal(read_actor(&match, BARREL).team, 0);
    assert_int_equal(rp_actor_tag_count(match.played.world, match.actors[ADA], rp_name_of("fresh")), 1);
    assert_int_equal(rp_actor_tag_count(match.played.world, match.actors[BARREL], rp_name_of("fresh")), 0);
    assert_int_equal(rp_match_player(match.played.world, match.actors[BARREL], players), RP_ERROR_STALE);
    game_end(&match.played);
}

static void only_enemy_players_score_and_the_dead_come_back_on_time(void **) {
    fixture match = begin("  respawn: 0.5s\n");
    slay(&match, ADA, BLUE_1);
    slay(&match, ADA, RED_2);
    slay(&match, ADA, BARREL);
    game_wait(&match.played, 29);
    rp_player_info blue;
    assert_int_equal(rp_match_player(match.played.world, match.actors[BLUE_1], &blue), RP_OK);
    assert_near(blue.respawn_in, 1.0 / 60, 1e-9);
    assert_false(read_actor(&match, BLUE_1).alive);
    game_wait(&match.played, 1);
    assert_true(read_actor(&match, BLUE_1).alive && read_actor(&match, BARREL).alive);
    assert_amount(read_actor(&match, RED_2).position.x, 1);
    assert_amount(game_attribute(&match.played, match.actors[BLUE_1], "health"), 100);
    assert_int_equal(read_team(&match, 1).score, 1);
    assert_int_equal(read_team(&match, 2).score, 0);
    game_end(&match.played);
}

static void rounds_end_by_score_or_time_and_the_match_by_rounds(void **) {
    fixture match = begin("  rounds: 2\n  round_time: 2s\n  score_limit: 2\n  intermission: 1s\n");
    game_press(&match.played, match.actors[ADA], "build");
    slay(&match, BLUE_1, ADA);
    slay(&match, BLUE_1, RED_2);
    game_wait(&match.played, 1);
    assert_int_equal(game_event(&match.played, RP_EVENT_ROUND_ENDED)->name, rp_name_of("blue"));
    assert_int_equal(read_match(&match).phase, RP_MATCH_INTERMISSION);
    assert_int_equal(rp_world_actors(match.played.world, nullptr, 0), ACTOR_COUNT + 1);

    game_wait(&match.played, 60);
    assert_amount(game_event(&match.played, RP_EVENT_ROUND_STARTED)->amount, 2);
    assert_int_equal(rp_world_actors(match.played.world, nullptr, 0), ACTOR_COUNT);
    assert_true(read_actor(&match, ADA).alive);
    assert_int_equal(read_team(&match, 2).score, 0);
    assert_amount(read_match(&match).time_left, 2);

    game_wait(&match.played, 120);
    assert_int_equal(game_event(&match.played, RP_EVENT_ROUND_ENDED)->slot, 0);
    assert_int_equal(game_event(&match.played, RP_EVENT_MATCH_ENDED)->slot, 2);
    slay(&match, ADA, BLUE_1);
    game_wait(&match.played, 600);
    assert_int_equal(read_match(&match).phase, RP_MATCH_OVER);
    assert_int_equal(read_team(&match, 1).score, 0);
    game_end(&match.played);
}

static void the_last_team_standing_wins_an_elimination(void **) {
    fixture match = begin("  elimination: true\n");
    slay(&match, BLUE_1, ADA);
    game_wait(&match.played, 600);
    assert_false(read_actor(&match, ADA).alive);
    assert_int_equal(read_match(&match).phase, RP_MATCH_ROUND);
    slay(&match, RED_2, BLUE_1);
    game_wait(&match.played, 1);
    assert_int_equal(read_match(&match).phase, RP_MATCH_OVER);
    assert_int_equal(read_match(&match).winner, 1);
    game_end(&match.played);
}

static void falling_out_of_the_level_kills(void **) {
    fixture match = begin("  floor: -3\nlevel: {boxes: {min: [-5, -1, -5], max: [5, 0, 5]}}\n");
    game_wait(&match.played, 60);
    assert_int_equal(read_actor(&match, BLUE_1).deaths, 1);
    assert_int_equal(read_actor(&match, ADA).deaths, 0);
    game_end(&match.played);
}

static void joiners_even_the_teams_and_take_open_places_first(void **) {
    fixture match = begin("");
    rp_world *world = match.played.world;
    assert_int_equal(rp_match_join(world, 0, 0), match.actors[ADA]);
    assert_int_equal(rp_match_join(world, 0, 0), match.actors[BLUE_1]);
    rp_player_info late;
    assert_int_equal(rp_match_player(world, rp_match_join(world, 2, 0), &late), RP_OK);
    assert_true(late.taken && late.team == 2 && late.number == 2);
    assert_int_equal(rp_match_leave(world, match.actors[BLUE_1]), RP_OK);
    assert_int_equal(rp_match_join(world, 2, rp_name_of("man")), match.actors[BLUE_1]);

    uint64_t hash = rp_world_hash(world);
    assert_int_equal(rp_match_join(world, 3, 0), 0);
    assert_int_equal(rp_match_join(world, 1, rp_name_of("ghost")), 0);
    assert_int_equal(rp_match_leave(world, match.actors[BARREL]), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_world_hash(world), hash);
    game_end(&match.played);
}

static void a_kill_between_ticks_is_scored_after_a_load(void **) {
    fixture match = begin("");
    slay(&match, ADA, BLUE_1);
    static char save[65536];
    size_t size = rp_world_save(match.played.world, save, sizeof save);
    rp_world *loaded = rp_world_create(match.played.rules, nullptr, nullptr);
    assert_int_equal(rp_world_load(loaded, save, size), RP_OK);
    for (int tick = 0; tick < 200; tick++) {
        game_wait(&match.played, 1);
        assert_int_equal(rp_world_step(loaded, nullptr, 0), RP_OK);
    }
    assert_int_equal(read_team(&match, 1).score, 1);
    assert_int_equal(rp_world_diff(match.played.world, loaded, nullptr), 0);
    rp_world_destroy(loaded);
    game_end(&match.played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_world_that_asks_plays),
        cmocka_unit_test(rosters_and_props_start_at_their_points),
        cmocka_unit_test(only_enemy_players_score_and_the_dead_come_back_on_time),
        cmocka_unit_test(rounds_end_by_score_or_time_and_the_match_by_rounds),
        cmocka_unit_test(the_last_team_standing_wins_an_elimination),
        cmocka_unit_test(falling_out_of_the_level_kills),
        cmocka_unit_test(joiners_even_the_teams_and_take_open_places_first),
        cmocka_unit_test(a_kill_between_ticks_is_scored_after_a_load),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
