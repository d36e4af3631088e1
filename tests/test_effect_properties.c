/* Properties of effects and abilities, over rules and histories drawn from a seed. */
#include "support/scenes.h"

#include <stdio.h>
#include <stdlib.h>

enum { EFFECTS = 12, STATS = 4, TAGS = 4, ACTORS = 3 };

typedef struct text {
    char bytes[16384];
    size_t length;
} text;

[[gnu::format(printf, 2, 3)]] static void put(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(out->bytes + out->length, sizeof out->bytes - out->length, format, arguments);
    va_end(arguments);
    assert_true(out->length < sizeof out->bytes);
}

static rp_name numbered(const char *stem, uint32_t number) {
    text name = {};
    put(&name, "%s%u", stem, number);
    return rp_name_of(name.bytes);
}

/* A modifier reads only stats before its own, so that there is no cycle for the past to show in. */
static void put_modifier(text *out, uint64_t *seed, bool live) {
    static const char *const kinds[] = { "add", "percent", "multiply", "override" };
    uint32_t stat = random_below(seed, STATS);
    put(out, "    modifiers: {s%u: {%s: ", stat, kinds[random_below(seed, 4)]);
    uint32_t form = stat > 0 ? random_below(seed, 4) : 0;
    if (form > 1) {
        put(out, form == 2 && live ? "live(source.s%u) / 7 + " : "s%u / 7 + ", random_below(seed, stat));
    }
    put(out, "%.3f}}\n", random_between(seed, -3, 3));
}

/* Effects that apply each other must stack, or their number could double with every tick. */
static void put_lasting(text *out, uint64_t *seed, uint32_t number, bool must_stack) {
    put_modifier(out, seed, true);
    uint32_t tag = random_below(seed, TAGS);
    put(out, "    tags: kind.k%u\n    grants: state.t%u\n", number % 3, tag);
    bool pauses = tag > 0 && random_below(seed, 2);
    if (pauses) {
        put(out, "    paused_by: state.t%u\n", random_below(seed, tag));
    }
    if (must_stack || random_below(seed, 2)) {
        put(out, "    stacks: {limit: 3, per: %s, expire: %s}\n", random_below(seed, 2) ? "source" : "target",
            random_below(seed, 2) ? "one" : "all");
    }
    if (random_below(seed, 3) == 0) {
        put(out, "    group: g%u\n", random_below(seed, 2));
    }
    if (number > 0 && !pauses && random_below(seed, 2) == 0) {
        put(out, "    effects: e%u\n", random_below(seed, number));
    }
}

static void put_actions(text *out, uint64_t *seed) {
    static const char *const targets[] = { "self", "source", "attacker" };
    put(out, "[");
    for (uint32_t count = 1 + random_below(seed, 2); count > 0; count--) {
        put(out, "{target: %s, ", targets[random_below(seed, 3)]);
        switch (random_below(seed, 5)) {
        case 0:
            put(out, "apply: e%u}, ", random_below(seed, EFFECTS));
            break;
        case 1:
            put(out, "dispel: kind.k%u}, ", random_below(seed, 3));
            break;
        case 2:
            put(out, "heal: %u}, ", random_below(seed, 9));
            break;
        default:
            put(out, "damage: %u}, ", random_below(seed, 9));
        }
    }
    put(out, "]\n");
}

/* With `lively`, effects run out, have periods and answer each other. */
static game random_game(uint64_t seed, bool lively, uint32_t tick_rate) {
    static const char *const triggers[] = { "damaged",    "dealt_damage", "healed", "applied",
                                            "overflowed", "removed",      "died" };
    text *out = calloc(1, sizeof *out);
    put(out, "actors:\n  subject:\n    abilities: [cast]\n"
             "    attributes: {health: {max: 2000, regen: {amount: 3, every: 70ms, delay: 110ms}}, s0: 10, s1: 0.3, "
             "s2: s0 + 1, s3: -7}\n"
             "abilities:\n  cast: {input: cast, repeat: true, cooldown: 130ms, blocked_by: state.t3, cancelled_by: "
             "state.t2,\n"
             "         do: [{at: 10ms, until: 50ms, grants: state.t0}, {at: 90ms, apply: e0}]}\n"
             "effects:\n  every_tag: {duration: 1s, grants: [state.t0, state.t1, state.t2, state.t3], tags: [kind.k0, "
             "kind.k1, kind.k2]}\n");
    for (uint32_t number = 0; number < EFFECTS; number++) {
        put(out, "  e%u:\n", number);
        put_lasting(out, &seed, number, lively);
        if (!lively) {
            put(out, "    duration: forever\n");
            continue;
        }
        put(out, "    duration: %ums\n    every: %ums\n    do: [{damage: 1}]\n", 1 + random_below(&seed, 400),
            5 + random_below(&seed, 200));
        put(out, "    triggers:\n      %s: ", triggers[random_below(&seed, 7)]);
        put_actions(out, &seed);
    }
    game played = game_begin(out->bytes, &(rp_world_desc){ .tick_rate = tick_rate });
    free(out);
    for (uint32_t actor = 0; actor < ACTORS; actor++) {
        assert_int_equal(game_spawn(&played, "subject", 0, 0, 0), actor + 1);
    }
    return played;
}

static rp_command random_command(uint64_t *seed, uint32_t kind) {
    rp_command command = { .kind = kind, .name = numbered("e", random_below(seed, EFFECTS)) };
    command.actor = 1 + random_below(seed, ACTORS);
    command.source = 1 + random_below(seed, ACTORS);
    return command;
}

typedef struct sheet {
    double values[ACTORS][STATS + TAGS + 1];
} sheet;

static sheet sheet_of(const game *played) {
    sheet read;
    for (uint32_t actor = 0; actor < ACTORS; actor++) {
        double *row = read.values[actor];
        for (uint32_t stat = 0; stat < STATS; stat++) {
            *row++ = rp_actor_attribute(played->world, actor + 1, numbered("s", stat));
        }
        for (uint32_t tag = 0; tag < TAGS; tag++) {
            *row++ = rp_actor_tag_count(played->world, actor + 1, numbered("state.t", tag));
        }
        *row = game_attribute(played, actor + 1, "health");
    }
    return read;
}

static void expect_same(sheet actual, sheet expected) {
    for (uint32_t actor = 0; actor < ACTORS; actor++) {
        for (uint32_t column = 0; column <= STATS + TAGS; column++) {
            assert_amount(actual.values[actor][column], expected.values[actor][column]);
        }
    }
}

static uint32_t effects_left(const game *played) {
    uint32_t count = 0;
    for (rp_actor actor = 1; actor <= ACTORS; actor++) {
        count += rp_actor_effects(played->world, actor, nullptr, 0);
    }
    return count;
}

static void any_order_of_applying_and_removing_leaves_no_trace(void **) {
    for (uint64_t round = 0; round < 150; round++) {
        uint64_t seed = round;
        game played = random_game(seed, false, 60);
        sheet before = sheet_of(&played);
        for (int move = 0; move < 100; move++) {
            game_command(&played,
                         random_command(&seed, random_below(&seed, 3) ? RP_COMMAND_APPLY : RP_COMMAND_REMOVE_EFFECT));
        }
        assert_true(effects_left(&played) > 0);
        while (effects_left(&played) > 0) {
            game_command(&played, random_command(&seed, RP_COMMAND_REMOVE_EFFECT));
        }
        expect_same(sheet_of(&played), before);
        game_end(&played);
    }
}

/* A tenth of a second: a few commands, and one actor holding its button. */
static void play_tenth(const game *played, uint64_t seed, uint32_t ticks) {
    for (uint32_t count = random_below(&seed, 4); count > 0; count--) {
        game_command(played, random_command(&seed, RP_COMMAND_APPLY));
    }
    rp_input input = { .actor = 1 + random_below(&seed, ACTORS), .buttons = 1 };
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_int_equal(rp_world_step(played->world, &input, 1), RP_OK);
    }
}

static void results_do_not_depend_on_the_tick_rate(void **) {
    static const uint32_t rates[] = { 10, 60, 250 };
    int hurt = 0;
    for (uint64_t round = 0; round < 40; round++) {
        game games[3];
        for (uint32_t index = 0; index < 3; index++) {
            games[index] = random_game(round, true, rates[index]);
        }
        for (uint64_t tenth = 0; tenth < 20; tenth++) {
            for (uint32_t index = 0; index < 3; index++) {
                play_tenth(&games[index], round * 100 + tenth, rates[index] / 10);
                expect_same(sheet_of(&games[index]), sheet_of(&games[0]));
            }
        }
        hurt += game_attribute(&games[0], 1, "health") < 2000;
        for (uint32_t index = 0; index < 3; index++) {
            game_end(&games[index]);
        }
    }
    assert_true(hurt > 20);
}

static void a_load_changes_nothing_under_any_rules(void **) {
    for (uint64_t round = 0; round < 60; round++) {
        game steady = random_game(round + 2000, true, 60);
        game loaded = random_game(round + 2000, true, 60);
        for (uint64_t turn = 0; turn < 40; turn++) {
            copy_by_save(steady.world, loaded.world);
            play_tenth(&steady, round * 100 + turn, 2);
            play_tenth(&loaded, round * 100 + turn, 2);
            assert_same_state(steady.world, loaded.world);
            assert_same_events(steady.world, loaded.world);
        }
        game_end(&steady);
        game_end(&loaded);
    }
}

static int count_open(const game *played) {
    uint32_t count;
    const rp_event *events = rp_world_events(played->world, &count);
    int open = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint32_t kind = events[index].kind;
        open += kind == RP_EVENT_EFFECT_STARTED || kind == RP_EVENT_ABILITY_STARTED;
        open -= kind == RP_EVENT_EFFECT_ENDED || kind == RP_EVENT_ABILITY_ENDED;
    }
    return open;
}

static void every_chain_ends_and_every_begin_has_an_end(void **) {
    for (uint64_t round = 0; round < 100; round++) {
        game played = random_game(round + 1000, true, 10);
        int open = 0;
        for (uint64_t tenth = 0; tenth < 10; tenth++) {
            play_tenth(&played, round * 100 + tenth, 1);
            open += count_open(&played);
        }
        for (rp_actor actor = 1; actor <= ACTORS; actor++) {
            game_command(&played, (rp_command){ .kind = RP_COMMAND_REMOVE, .actor = actor });
        }
        game_wait(&played, 1);
        assert_int_equal(open + count_open(&played), 0);
        game_end(&played);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_of_applying_and_removing_leaves_no_trace),
        cmocka_unit_test(results_do_not_depend_on_the_tick_rate),
        cmocka_unit_test(a_load_changes_nothing_under_any_rules),
        cmocka_unit_test(every_chain_ends_and_every_begin_has_an_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
