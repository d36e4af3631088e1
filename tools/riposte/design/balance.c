/* riposte balance: many seeded fights between loadouts. */
#include "design/balance.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "design/sheet.h"

constexpr double MOST_BATCHES = 1e8;

typedef struct bounds {
    double low, high;
} bounds;

static bounds read_bounds(const arguments *given) {
    const char *text = option_text(given, "fail-outside") ? option_text(given, "fail-outside") : "0:100";
    char *colon;
    char *end = nullptr;
    bounds read = { strtod(text, &colon), -1 };
    read.high = colon > text && *colon == ':' ? strtod(colon + 1, &end) : -1;
    if (!end || end == colon + 1 || *end || !(read.low >= 0 && read.low <= read.high && read.high <= 100)) {
        usage_error(given, "--fail-outside takes two percentages, such as 45:55, not '%s'", text);
    }
    return read;
}

/* Returns how many, as texts of the rules, or 0 after printing why not. */
static uint32_t read_loadouts(const char *list, const rp_rules *rules, const char **loadouts, uint32_t room) {
    uint32_t count = 0;
    if (!list) {
        rp_name *armed = allocate(room, sizeof *armed);
        for (uint32_t found = rp_rules_armed_actors(rules, armed, room); count < found; count++) {
            loadouts[count] = rp_rules_text(rules, armed[count]);
        }
        free(armed);
    }
    char *copy = format_text("%s", list ? list : "");
    char *rest = nullptr;
    for (char *name = strtok_r(copy, ", ", &rest); name; name = strtok_r(nullptr, ", ", &rest)) {
        if (!rp_rules_has(rules, RP_KIND_ACTOR, rp_name_of(name))) {
            const char **actors = names_of(rules, RP_KIND_ACTOR, &count);
            char *message = describe_unknown("actor", name, actors, count);
            fail("%s", message);
            free(message);
            free((void *)actors);
            free(copy);
            return 0;
        }
        loadouts[count++] = rp_rules_text(rules, rp_name_of(name));
    }
    free(copy);
    if (count == 0) {
        fail("no actor starts with an attack on a button, so there is no loadout to fight with");
    }
    return count;
}

/* Each against each; a lone loadout fights itself. */
static bool make_matchups(const arguments *given, study *plan) {
    const char *list = option_text(given, "loadouts");
    uint32_t room =
        rp_rules_names(plan->variants[0].rules, RP_KIND_ACTOR, nullptr, 0) + (uint32_t)(list ? strlen(list) : 0);
    const char **loadouts = allocate(room, sizeof(char *));
    uint32_t count = read_loadouts(list, plan->variants[0].rules, loadouts, room);
    if ((double)count * count * plan->variant_count * (double)batches_in_matchup(plan) / 2 > MOST_BATCHES) {
        usage_error(given, "that is more than %g fights; choose fewer --loadouts or --fights",
                    MOST_BATCHES * FIGHTS_IN_BATCH);
    }
    plan->matchups = allocate((size_t)count * count, sizeof(matchup));
    for (uint32_t first = 0; first < count; first++) {
        for (uint32_t second = first + (count > 1); second < count; second++) {
            plan->matchups[plan->matchup_count++] = (matchup){ { loadouts[first], loadouts[second] } };
        }
    }
    free((void *)loadouts);
    return count > 0;
}

static int check_bounds(const json_t *rates, bounds allowed) {
    int code = EXIT_OK;
    for (size_t index = 0; index < json_array_size(rates); index++) {
        const json_t *row = json_array_get(rates, index);
        double percent = json_number_value(json_object_get(row, "win %"));
        if (percent < allowed.low || percent > allowed.high) {
            code = fail("%s wins %g%% against %s, outside %g:%g", json_string_value(json_object_get(row, "loadout")),
                        percent, json_string_value(json_object_get(row, "against")), allowed.low, allowed.high);
        }
    }
    return code;
}

static int run_and_report(const arguments *given, const study *plan, uint32_t threads, bounds allowed) {
    int code;
    char *journal = nullptr;
    json_t *tallies = run_study(plan, threads, &journal, &code);
    if (tallies) {
        json_t *sheet = summarise(plan, tallies);
        json_t *rates = json_incref(json_object_get(sheet, "win rates"));
        bool written = write_sheet(given, sheet, illustrate_findings) && fflush(stdout) == 0;
        if (written && journal) {
            remove(journal);
        }
        code = written ? check_bounds(rates, allowed) : EXIT_INPUT;
        json_decref(rates);
        json_decref(sheet);
        json_decref(tallies);
    }
    free(journal);
    return code;
}

/* Ranks on one machine share its cores. */
static uint64_t cores_for_this_rank() {
    const char *local = getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
    long ranks = local ? strtol(local, nullptr, 10) : 1;
    long cores = sysconf(_SC_NPROCESSORS_ONLN) / (ranks > 0 ? ranks : 1);
    return cores > 0 ? (uint64_t)cores : 1;
}

static int balance(const arguments *given) {
    study plan = { .settings = { .seed = option_whole(given, "seed", 0, UINT64_MAX, 1),
                                 .seconds = option_number(given, "seconds", 1, 3600, 20),
                                 .distance = option_number(given, "distance", 1, 1000, 15),
                                 .skill = option_number(given, "skill", 0.01, 1, 0.6),
                                 .fights = (uint32_t)option_whole(given, "fights", 1, 100000000, 200),
                                 .team_size = (uint32_t)option_whole(given, "team-size", 1, MOST_TEAM_SIZE, 1) } };
    plan.settings.fights += plan.settings.fights % 2;
    uint32_t threads = (uint32_t)option_whole(given, "threads", 1, 1024, cores_for_this_rank());
    bounds allowed = read_bounds(given);
    int code = EXIT_INPUT;
    if (check_sheet_options(given, (const char *const[]){ "win rates", "time to kill", "damage", nullptr }) &&
        make_variants(given, &plan) && make_matchups(given, &plan)) {
        plan.yard = make_yard(plan.settings.distance);
        code = run_and_report(given, &plan, threads, allowed);
    }
    for (uint32_t index = 0; index < plan.variant_count; index++) {
        rp_rules_destroy(plan.variants[index].rules);
        json_decref(plan.variants[index].settings);
    }
    free(plan.variants);
    free(plan.matchups);
    rp_level_destroy(plan.yard);
    return code;
}

const subcommand balance_subcommand = {
    .name = "balance",
    .usage = "[FILE]",
    .summary = "Play many bot fights between loadouts, and report who wins and how",
    .options =
        (const option_spec[]){ { "loadouts", "A,B,...", "The actors that fight each other [all that are armed]" },
                               { "fights", "N", "For each matchup, rounded up to even [200]" },
                               { "seconds", "N", "The length of a fight [20]" },
                               { "team-size", "N", "Fighters on each side [1]" },
                               { "distance", "M", "How far apart the sides start [15]" },
                               { "skill", "N", "Of the bots, up to 1 [0.6]" },
                               { "seed", "N", "[1]" },
                               { "vary", "PATH=FROM:TO:STEP", "Sweep a number in the rules; several make a grid" },
                               { "baseline", "OTHER", "Compare with the same fights under other rules" },
                               { "fail-outside", "LOW:HIGH", "Exit with 1 if a win rate is outside these percentages" },
                               { "threads", "N", "[every core]" },
                               SHEET_OPTIONS,
                               { nullptr } },
    .most_operands = 1,
    .run = balance,
};
