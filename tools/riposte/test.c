/* riposte test: runs the scenarios in rules files. */
#include <string.h>

#include "scenario/scenario.h"

typedef struct test_run {
    scenario_options options;
    const char *filter;
    uint32_t passed, failed;
} test_run;

static bool is_wanted(const test_run *run, const rp_node *test) {
    const rp_node *name = rp_node_get(test, "name");
    return !run->filter || !name || strstr(name->text, run->filter);
}

static void run_tests(test_run *run, const char *path, const rp_rules *rules, const rp_node *tests) {
    uint32_t count = tests ? item_count(tests) : 0;
    if (count == 0) {
        fail("%s has no tests", path);
    }
    for (uint32_t i = 0; i < count; i++) {
        const rp_node *test = item_at(tests, i);
        if (is_wanted(run, test)) {
            bool passed = run_scenario(rules, test, &run->options);
            run->passed += passed;
            run->failed += !passed;
        }
    }
}

static void run_file(test_run *run, const char *path) {
    rp_document *document = open_document(path);
    rp_rules *rules = document ? open_rules(&(rules_source){ .document = document }) : nullptr;
    if (rules) {
        run_tests(run, path, rules, rp_node_get(rp_document_root(document, nullptr), "tests"));
    } else {
        run->failed++;
    }
    rp_rules_destroy(rules);
    rp_document_destroy(document);
}

static int test(const arguments *given) {
    test_run run = { .options = { .restore = option_text(given, "restore") != nullptr,
                                  .save = option_text(given, "save") != nullptr,
                                  .print_events = option_text(given, "events") != nullptr },
                     .filter = option_text(given, "filter") };
    for (const char **path = given->operands; *path; path++) {
        run_file(&run, *path);
    }
    if (run.passed + run.failed == 0) {
        fail("no test was run");
    }
    printf("%u passed, %u failed\n", run.passed, run.failed);
    return run.passed && !run.failed ? EXIT_OK : EXIT_INPUT;
}

static const option_spec options[] = {
    { "filter", "TEXT", "Run only the tests whose names contain this" },
    { "events", nullptr, "Print every event, as a line of JSON" },
    { "restore", nullptr, "Restore a snapshot into another world on every tick, and compare with an undisturbed run" },
    { "save", nullptr, "The same, with a save and a load" },
    { nullptr },
};

const subcommand test_subcommand = {
    .name = "test",
    .usage = "FILE... [OPTION]...",
    .summary = "Run the scenarios in rules files",
    .options = options,
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = test,
};
