/* Each kind of fault gets one message, which names the place and the cause. */
#include "support/compiling.h"

#include <string.h>

#include "base/memory.h"

#define HERO "actors: {hero: {attributes: {health: {max: 9}, power: 1}}}\n"
#define ACTION(text) HERO "abilities:\n  a:\n    do:\n      - " text
#define EFFECT(text) HERO "effects:\n  e:\n    duration: 1s\n    " text

typedef struct example {
    const char *text, *report;
} example;

static void check(const example *examples, size_t count, bool compiles) {
    for (const example *each = examples; each < examples + count; each++) {
        compilation run = { ONE_FILE(each->text) };
        rp_rules *rules = compile_files(&run);
        if ((rules != nullptr) != compiles || run.count != 1 || !strstr(run.report, each->report)) {
            fail_msg("for:\n%s\nexpected: %s\ngot: %s", each->text, each->report, run.report);
        }
        rp_rules_destroy(rules);
    }
}

static void slips_of_typing_are_named(void **) {
    static const example examples[] = {
        { "actors:\n\thero: {}", ":2:1: a tab cannot indent" },
        { "actors:\n  a:\n    rig: x\n  \tb: {}", ":4:3: a tab cannot indent" },
        { "actors:\r\n  caf\xE9: {}\r\n", ":2:7: the file's encoding is not UTF-8" },
        { "actors:\n  a:\n  a:\n", ":3:3: duplicate key 'a'; it is already on line 2" },
        { EFFECT("every: 1,5s"), ":5:13: '1,5s' has a decimal comma" },
        { "effects: {e: {duration: 1,5s}}", ":1:25: '1,5s' has a decimal comma" },
        { "rigs: {r: {eye: [0, 1,5, 0], hitboxes: {sphere: {center: [0, 0, 0], radius: 1}}}}", "take a point" },
        { ACTION("{heal: min(1, max(2, 3)), if: true}"), ":5:16: inside { } or [ ], YAML splits 'min(1, ...'" },
        { EFFECT("every: 2"), ":5:12: the time '2' needs a unit" },
        { EFFECT("values: {wait: 2}\n    every: wait * 2"), ":6:12: the time 'wait * 2' needs a unit" },
        { EFFECT("every: 2sec"), "cannot read '2sec': the units are" },
        { ACTION("damage: 1.5f"), "takes no unit of time" },
        { ACTION("damage: 50%"), "a percent is written as a plain number" },
        { ACTION("damage: 1e999"), "numbers go up to" },
        { ACTION("hitscan: {damage:10 }"), "a key needs a space after its colon" },
        { EFFECT("while: !has(a)"), "to negate, write 'not'" },
        { EFFECT("grants: a, b"), "write several as a list" },
        { "actors:\n  \xC2\xA0hero:", "a special space" },
        { "actors: {a: {attributes: {max-health: 1}}}", "'max-health' cannot be a name" },
        { ACTION("heal: 1 +\xC2\xA0power"), ":5:18: this is a special space" },
        { "actors:\n  a:\n    rig:\xC2\xA0humanoid\n    tags: b", ":3:9: this is a special space" },
        { "```yaml\nactors:", "remove it, or put text that starts with it in quotes" },
        { EFFECT("every:\n    values: {a: b, b: a}"), "unknown name 'a'" },
        { "actors: *all", "no anchor '&all'" },
        { "actors:\n---\nitems:", ":3:1: a file holds one YAML document" },
        { "actors:\n  a: {}\n b: {}", "check the indentation" },
        { "- actors", "expected a map of sections" },
        { "", ": the file is empty" },
        { "# yaml-language-server: $schema=riposte.schema.json\n---\n", ": the file is empty, or has only comments" },
        { "friendly_fire: maybe", "expected true or false" },
        { "tick_rate: 70", ":1:12: 'tick_rate' must divide 144000" },
        { "items: {i: {stack: 1.5}}", "expected a whole number from 1" },
    };
    check(examples, COUNT_OF(examples), false);
}

static void unknown_words_get_a_suggestion(void **) {
    static const example examples[] = {
        { "actros: {}", ":1:1: unknown key 'actros' in this file; did you mean 'actors'?" },
        { ACTION("hitscan: {Damage: 1}"), ":5:19: unknown key 'Damage' in this hitscan; did you mean 'damage'?" },
        { ACTION("hitscna: {}"), "did you mean 'hitscan'?" },
        { ACTION("heal: 2 * powr"), ":5:19: unknown name 'powr'; did you mean 'power'?" },
        { ACTION("heal: flor(1)"), "did you mean 'floor'?" },
        { ACTION("heal: hit.amont"), "did you mean 'amount'?" },
        { ACTION("heal: cooldown.a"), "no ability has a cooldown named 'a'" },
        { ACTION("change: {helth: 1}"), "unknown attribute 'helth'; did you mean 'health'?" },
        { ACTION("{heal: 1, target: sorce}"), "did you mean 'source'?" },
        { ACTION("burn"), ":5:9: unknown effect 'burn'" },
        { EFFECT("modifiers: {speed: {add: 1}}"), "unknown attribute 'speed'" },
        { EFFECT("triggers: {damagd: e}"), "did you mean 'damaged'?" },
        { EFFECT("values: {size: 1}\n    do: {apply: {effect: e, values: {sise: 2}}}"), "did you mean 'size'?" },
        { "actors: {a: {rig: humaniod}}", "did you mean 'humanoid'?" },
        { "actors: {a: {slots: {b: {role: x}}}}", "expected bag, equipment, active" },
        { "items: {sword: {}, b: {extends: sowrd}}", "did you mean 'sword'?" },
        { "include: gone.yaml", ":1:10: 'gone.yaml': cannot be read" },
    };
    check(examples, COUNT_OF(examples), false);
}

static void rules_that_cannot_work_are_refused(void **) {
    static const example examples[] = {
        { "items: {a: {extends: b}, b: {extends: a}}", "extends itself" },
        { EFFECT("every: 0s"), "'every' must be above 0" },
        { EFFECT("values: {wait: 0s}\n    every: wait"), "'every' must be above 0" },
        { "effects: {e: {duration: -1s}}", "cannot be negative" },
        { "effects: {e: {grants: a}}", ":1:15: 'grants' needs an effect that lasts" },
        { EFFECT("grants: a.b\n    paused_by: a"), "'e' pauses itself, since it grants 'a.b'" },
        { EFFECT("effects: f\n    while: not has(a)\n  f: {duration: 1s, grants: a}"), "'e' pauses itself" },
        { EFFECT("effects: f\n  f: {duration: 1s, effects: e}"), "holds itself" },
        { EFFECT("effects: f\n  f:"), "'f' is instant" },
        { EFFECT("modifiers: {power: {add: random()}}"), "cannot use random()" },
        { EFFECT("modifiers: {power: {add: live(power)}}"), "live() takes something like source.power" },
        { EFFECT("do: {at: 1s, heal: 1}"), "only in an ability's own 'do'" },
        { EFFECT("values: {wait: 1s}\n    do: {apply: {effect: e, values: {wait: 2}}}"), "'wait' is a time" },
        { ACTION("{at: 2s, until: 1s, grants: a}"), "ends before it starts" },
        { ACTION("{heal: 1, damage: 1}"), "are two actions" },
        { ACTION("at: 1s"), "does nothing" },
        { ACTION("explode: {damage: 1}"), "needs 'radius'" },
        { ACTION("hitscan: {damage: {a: 1, b: 1, c: 1, d: 1, e: 1}}"), "at most four types" },
        { "loot: {a: {one_of: {loot: b}}, b: {all_of: {loot: a}}}", ":1:8: this loot table contains itself" },
        { ACTION("heal: 1 < power < 3"), "comparisons do not chain" },
        { ACTION("heal: power = 1"), "compare with '=='" },
        { ACTION("heal: clamp(1, 2)"), "clamp() takes 3 arguments, not 2" },
        { ACTION("heal: (1 + 2"), "expected ')'" },
        { "curves: {c: {2: 1, 1: 2}}", "must rise in x" },
        { "combos: {c: {moves: {}}}", "cannot be empty" },
        { "abilities: {a: }\ncombos: {c: {moves: {a: {x: a}}}}", "need a 'start'" },
    };
    check(examples, COUNT_OF(examples), false);
}

static void likely_slips_are_warnings(void **) {
    static const example examples[] = {
        { EFFECT("grants: state.stunned\n    blocked_by: state.stuned"),
          ":6:17: warning: nothing grants or has the tag 'state.stuned'; did you mean 'state.stunned'?" },
        { "actors: {a: {slots: {hand: {accepts: gun}}}}\nitems: {rifle: {tags: gun.long}, hat: {}}",
          ":2:34: warning: no slot accepts the item 'hat'" },
        { "abilities: {a: , b: , c: }\ncombos: {k: {moves: {a: {x: b}, c: {x: a}, start: {x: a}}}}",
          "warning: the combo 'k' never reaches the move 'c'" },
        { ACTION("{at: 61t, heal: 1}\n    duration: 1s"), "warning: this is past the duration of 'a'" },
        { ACTION("heal: 1 / (2 - 2)"), "warning: this divides by zero" },
        { EFFECT("every:"), "warning: 'every' has no value" },
        { "actors: {a: {rig: humanoid, zones: {haed: 2}}}",
          "warning: no rig has the zone 'haed'; did you mean 'head'?" },
    };
    check(examples, COUNT_OF(examples), true);
}

static void all_errors_are_listed_once_and_in_order(void **) {
    compilation run = { FILES("game.yaml",
                              ("include: more.yaml\nabilities:\n  a: {cooldown: 1}\n  b: {extends: a}\n  b:\n"
                               "items: {hat: }\nactors: {c: {x: 1}}"),
                              "more.yaml", "items:\n  hat:") };
    assert_null(compile_files(&run));
    assert_int_equal(run.error.status, RP_ERROR_FORMAT);
    assert_string_equal(run.error.message,
                        "game.yaml:3:17: the time '1' needs a unit: s, ms, t (ticks) or f (sixtieths)\n"
                        "game.yaml:5:3: duplicate key 'b'; it is already on line 4\n"
                        "game.yaml:6:9: the item 'hat' is defined twice; the other is at more.yaml:2\n"
                        "game.yaml:7:14: unknown key 'x' in this actor");
}

static void a_missing_file_is_a_file_error(void **) {
    rp_error error;
    assert_null(rp_rules_open("games/none.yaml", &error));
    assert_int_equal(error.status, RP_ERROR_FILE);
    assert_non_null(strstr(error.message, "games/none.yaml: cannot be read"));
    assert_null(rp_rules_open("games", &error));
    assert_int_equal(error.status, RP_ERROR_FILE);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slips_of_typing_are_named),
        cmocka_unit_test(unknown_words_get_a_suggestion),
        cmocka_unit_test(rules_that_cannot_work_are_refused),
        cmocka_unit_test(likely_slips_are_warnings),
        cmocka_unit_test(all_errors_are_listed_once_and_in_order),
        cmocka_unit_test(a_missing_file_is_a_file_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
