/* The `expect` step: compares what each path reads with what the scenario says. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "paths.h"

/* Far below an amount's last decimal, and above the error of arithmetic such as 0.1 + 0.2 in an expected value. */
constexpr double TOLERANCE = 1e-9;

static bool number_matches(scenario *test, const rp_node *expected, double actual) {
    bool is_range = expected->kind == RP_NODE_LIST;
    if (is_range && expected->count != 2) {
        fault(test, expected, "expected a number, or a range as [low, high]");
        return true;
    }
    double low = -INFINITY;
    double high = INFINITY;
    read_amount(test, item_at(expected, 0), &low);
    if (!test->broken) {
        read_amount(test, item_at(expected, 1), &high);
    }
    if (low > high) {
        fault(test, expected, "the range is empty: write it as [low, high]");
    }
    return actual >= low - TOLERANCE && actual <= high + TOLERANCE;
}

static bool matches(scenario *test, const rp_node *expected, const reading *actual) {
    bool is_none = !strcmp(expected->text, "none");
    uint32_t truth = 0;
    rp_actor actor = 0;
    switch (actual->type) {
    case READING_NUMBER:
        return number_matches(test, expected, actual->number);
    case READING_TRUTH:
        read_boolean(test, expected, &truth);
        return truth == actual->number;
    case READING_ACTOR:
        if (!is_none) {
            read_actor(test, expected, &actor);
        }
        return actor == actual->actor;
    case READING_NAME:
        return require_scalar(test, expected, "a name, or none") &&
               actual->name == (is_none ? 0 : find_name(test, expected, expected->text, actual->kind));
    default:
        return false;
    }
}

static void print_actor(const scenario *test, rp_actor actor) {
    for (uint32_t i = 0; i < test->player_count; i++) {
        if (test->players[i].input.actor == actor) {
            fputs(test->players[i].name, stdout);
            return;
        }
    }
    rp_actor_info info = {};
    rp_actor_read(test->world, actor, &info);
    printf("%s%s", actor ? "a spawned " : "none", rp_rules_text(test->rules, info.type));
}

static void print_reading(const scenario *test, const reading *actual) {
    if (actual->type == READING_NUMBER) {
        printf("%.15g", actual->number);
    } else if (actual->type == READING_TRUTH) {
        fputs(actual->number != 0 ? "true" : "false", stdout);
    } else if (actual->type == READING_ACTOR) {
        print_actor(test, actual->actor);
    } else {
        fputs(actual->name ? rp_rules_text(test->rules, actual->name) : "none", stdout);
    }
}

static void print_mismatch(scenario *test, const rp_entry *entry, const reading *actual) {
    const rp_node *path = entry->key;
    const rp_node *expected = entry->value;
    if (!test->mismatched) {
        printf("FAIL %s\n", test->name);
    }
    test->mismatched = true;
    printf("  %s:%u:%u: %s: expected ", path->file, path->line, path->column, path->text);
    if (expected->kind == RP_NODE_LIST) {
        printf("[%s, %s]", item_at(expected, 0)->text, item_at(expected, 1)->text);
    } else {
        fputs(expected->text, stdout);
    }
    fputs(", got ", stdout);
    print_reading(test, actual);
    putchar('\n');
}

void check_expectations(scenario *test, const rp_node *value) {
    if (value->kind != RP_NODE_MAP || value->count == 0) {
        fault(test, value, "expected a map of paths, such as {a.health: 90}");
        return;
    }
    /* A fault in one entry does not hide what is wrong with the next. */
    bool broken = false;
    for (const rp_entry *entry = value->entries; entry < value->entries + value->count; entry++) {
        test->broken = false;
        reading actual = read_path(test, entry->key);
        if (!test->broken && !matches(test, entry->value, &actual) && !test->broken) {
            print_mismatch(test, entry, &actual);
        }
        broken |= test->broken;
    }
    test->broken = broken;
}
