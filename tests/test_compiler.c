/* What text compiles to. Two ways of writing the same rules must give the same pack. */
#include "support/compiling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rules/rules.h"
#include "support/game.h"

#define CLEAN "effects:\n  br\xC3\xBBl\xC3\xA9: {duration: 1.5s, every: 1s, immediate: true}\n"

static void files_as_people_type_them_compile_alike(void **) {
    assert_same_rules(CLEAN, "\xEF\xBB\xBF" CLEAN);
    assert_same_rules(CLEAN,
                      "---\r\neffects:\r\n  br\xC3\xBBl\xC3\xA9:\r\n    duration: 1.5 s\r\n    every: '1000ms'\r\n"
                      "    immediate: True\r\n    modifiers:\r\n    # none yet\r\n---\r\n");
    assert_same_rules(CLEAN, "include:\nactors:\n#  hero: {}\nitems: {}\ntests: [what, ever]\n" CLEAN);
    assert_same_rules("actors: {a: {}}\nabilities: {b: {}}", "actors: {a: }\nabilities: {b: }");

    static const char latin[] = "effects:\n  br\xFBl\xE9: {duration: 1.5s, every: 1s, immediate: true}\n";
    for (size_t low = 0; low < 2; low++) {
        uint8_t wide[2 * sizeof latin] = { low ? 0xFE : 0xFF, low ? 0xFF : 0xFE };
        for (size_t index = 0; latin[index]; index++) {
            wide[2 + 2 * index + low] = (uint8_t)latin[index];
        }
        rp_rules *rules = rp_rules_compile(wide, sizeof wide, nullptr, nullptr, nullptr);
        assert_int_equal(rp_rules_hash(rules), hash_of_files(ONE_FILE(CLEAN), nullptr));
        rp_rules_destroy(rules);
    }
}

static void extends_and_merge_keys_copy_definitions(void **) {
    static const char written_out[] = "items: {a: {tags: [x], attributes: {m: 1, n: {max: 2}}},"
                                      "        b: {tags: [y], attributes: {n: {max: 2, min: 1}}}}";
    assert_same_rules(written_out, "items: {a: {tags: x, attributes: {m: 1, n: {max: 2}}},"
                                   "        b: {extends: a, tags: y, attributes: {m: null, n: {min: 1}}}}");
    assert_same_rules("items: {a: {stack: 2}, b: {stack: 2}}", "items: {a: {extends: b, stack: }, b: {stack: 2}}");
    assert_same_rules("items: {a: {stack: 2, tags: x}, b: {stack: 3, tags: x}}",
                      "items: {a: &a {stack: 2, tags: x}, b: {stack: 3, <<: [*a, {tags: y}]}}");
}

static void each_include_is_read_once(void **) {
    const char *const *files =
        FILES("my game/game.yaml", "include: [parts/a.yaml, ./parts/../b.yaml]\ntick_rate: 30", "my game/parts/a.yaml",
              "include: ..\\b.yaml\nitems: {a: }\ntick_rate: 20", "my game/b.yaml", "include: game.yaml\nitems: {b: }");
    assert_int_equal(hash_of_files(files, nullptr),
                     hash_of_files(ONE_FILE("items: {b: , a: }\ntick_rate: 30"), nullptr));
}

#define GUNS(cooldown, damage)                                                                                         \
    "abilities: {a: {cooldown: " cooldown ", do: [cue: x, hitscan: {damage: " damage "}]}, b: {extends: a}}"

static void overrides_reach_those_that_extend(void **) {
    const char *const *files = ONE_FILE(GUNS("100ms", "1"));
    uint64_t harder = hash_of_files(ONE_FILE(GUNS("100ms", "7")), nullptr);
    assert_int_equal(hash_of_files(files, "abilities.a.do.1.hitscan.damage=7"), harder);
    assert_int_equal(hash_of_files(files, "abilities.a.do.hitscan.damage = 7"), harder);
    assert_int_equal(hash_of_files(files, "abilities.a.cooldown=50"),
                     hash_of_files(ONE_FILE(GUNS("50ms", "1")), nullptr));
    assert_int_equal(hash_of_files(ONE_FILE("items: {a: {stack: 2}, b: {extends: a}}"), "items.b.stack=3"),
                     hash_of_files(ONE_FILE("items: {a: {stack: 2}, b: {stack: 3}}"), nullptr));
    compilation run = { files, "abilities.a.colldown=1s" };
    assert_null(compile_files(&run));
    assert_non_null(strstr(run.report, "the override 'abilities.a.colldown=1s'"));
}

static void expressions_follow_their_grammar(void **) {
    static const struct {
        const char *text;
        double value;
    } examples[] = {
        { "1 + 2 * 3 - 4 / 8", 6.5 },
        { "10 - two - 3", 5 },
        { "-two ^ 2", -4 },
        { "two ^ 3 ^ 2", 512 },
        { "two ^ -1", 0.5 },
        { "-7 % 3", 2 },
        { "not two == 3", 1 },
        { "1 or 0 and 0", 1 },
        { "(two > 1) + (two >= 3) + (two != 2)", 1 },
        { "min(5, two, 3, 4)", 2 },
        { "max(1, 2, 9)", 9 },
        { "if(TRUE, .5, 1e2)", 0.5 },
        { "250ms + 6t + 30f", 0.85 },
        { "2 * 3t", 0.1 },
        { "ramp(two) + steps(0.5)", 25 },
        { "\xE5\x8A\x9B * 2", 6 },
        { "has(a) + count(a.b-c)", 2 },
    };
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        char text[400];
        (void)snprintf(text, sizeof text,
                       "curves: {ramp: {0: 0, 4: 40}, steps: [0, 10]}\n"
                       "actors: {hero: {tags: a.b-c, attributes: {two: 2, \xE5\x8A\x9B: 3, result: '%s'}}}",
                       examples[index].text);
        game played = game_begin(text, nullptr);
        assert_amount(game_attribute(&played, game_spawn(&played, "hero", 0, 0, 0), "result"), examples[index].value);
        game_end(&played);
    }
    assert_same_rules("effects: {e: {values: {a: 1, b: a}}}", "effects: {e: {values: {b: a, a: 1}}}");
    assert_same_rules("effects: {e: {duration: 6s}}", "effects: {e: {duration: -2 * -(1s + 2s)}}");
}

static void numbers_read_as_the_nearest_double(void **) {
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char text[40];
        double number;
        (void)snprintf(text, sizeof text, "%.*f", (int)random_below(&seed, 9), random_between(&seed, -1e6, 1e6));
        assert_int_equal(rp_parse_number(text, &number, nullptr), RP_OK);
        assert_amount(number, strtod(text, nullptr));
    }
    int64_t time;
    assert_int_equal(rp_parse_time("6t", 30, &time, nullptr), RP_OK);
    assert_int_equal(time, RP_TIME_PER_SECOND / 5);
    assert_int_equal(rp_parse_time("6", 30, &time, nullptr), RP_ERROR_FORMAT);
}

static void tags_match_exactly_their_descendants(void **) {
    uint64_t seed = 2;
    char text[4000] = "items: {i: {tags: [";
    for (int tag = 0; tag < 600; tag++) {
        const char *joint = tag == 599 ? "]}}" : random_below(&seed, 3) == 0 ? ", " : ".";
        (void)snprintf(text + strlen(text), 8, "%c%s", 'a' + random_below(&seed, 3), joint);
    }
    rp_rules *rules = rp_rules_compile(text, strlen(text), nullptr, nullptr, nullptr);
    assert_non_null(rules);
    for (uint32_t query = 1; query < rules->tags.count; query++) {
        const char *prefix = symbol_text(rules, rules->tags.at[query].name);
        for (uint32_t tag = 1; tag < rules->tags.count; tag++) {
            const char *name = symbol_text(rules, rules->tags.at[tag].name);
            assert_int_equal(tag_matches(rules, query, tag), strncmp(name, prefix, strlen(prefix)) == 0);
        }
    }
    rp_rules_destroy(rules);
}

/* The health left after a fighter at the origin strikes for 40 one who faces it, or faces away. */
static double health_after_strike(const char *attacker, const char *defender, float facing) {
    char text[600];
    (void)snprintf(text, sizeof text,
                   "actors:\n  base: {rig: humanoid, attributes: {health: {max: 100}, guard: {max: 10}}}\n"
                   "  a: {extends: base, abilities: cut, %s}\n  b: {extends: base, %s}\n"
                   "abilities: {cut: {input: cut, do: {strike: {damage: 40, type: sharp.edge, reach: 2}}}}",
                   attacker, defender);
    game played = game_begin(text, nullptr);
    rp_actor a = game_spawn(&played, "a", 1, 0, 0);
    rp_actor b = game_spawn(&played, "b", 2, 0, 1);
    game_command(&played, (rp_command){ RP_COMMAND_PLACE, .actor = b, .point.z = 1, .direction.z = facing });
    game_press(&played, a, "cut");
    double health = game_attribute(&played, b, "health");
    game_end(&played);
    return health;
}

static void shorthand_stands_for_steps(void **) {
    assert_amount(health_after_strike("", "", -1), 60);
    assert_amount(health_after_strike("", "invulnerable: true", -1), 100);
    assert_amount(health_after_strike("", "resistances: {sharp: 25, fire: 90}, absorb: guard", -1), 80);
    assert_amount(health_after_strike("critical: {chance: 100}", "damage_taken: amount - 5", -1), 25);
    assert_amount(health_after_strike("critical: {chance: 0}", "block: {reduce: 75}", -1), 90);
    assert_amount(health_after_strike("", "block: {reduce: 75}", 1), 60);
    assert_amount(health_after_strike("", "block: {pool: guard, cost: amount / 2}", -1), 60);
    assert_amount(health_after_strike("", "parry: {}", -1), 60);
    assert_amount(health_after_strike("", "parry: {}, tags: state.parrying", -1), 100);
    assert_amount(health_after_strike("", "parry: {}, tags: state.parrying", 1), 60);
    assert_amount(health_after_strike("", "parry: {automatic: true}", 1), 100);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_type_them_compile_alike),
        cmocka_unit_test(extends_and_merge_keys_copy_definitions),
        cmocka_unit_test(each_include_is_read_once),
        cmocka_unit_test(overrides_reach_those_that_extend),
        cmocka_unit_test(expressions_follow_their_grammar),
        cmocka_unit_test(numbers_read_as_the_nearest_double),
        cmocka_unit_test(tags_match_exactly_their_descendants),
        cmocka_unit_test(shorthand_stands_for_steps),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
