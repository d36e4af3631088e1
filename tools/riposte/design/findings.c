/* From tallies to tables and charts. Keys are sorted here, since a tally's order is that in which its batches finished.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "design/balance.h"
#include "design/sheet.h"

constexpr double Z_95 = 1.959964;

typedef struct rate {
    double fights, share, low, high;
} rate;

static json_t *entry(const json_t *tally, uint32_t loadout, const char *name) {
    return json_object_get(json_object_get(tally, loadout ? "1" : "0"), name);
}

/* A draw is half a win. Wilson's interval stays sensible near 0 and 1. */
static rate win_rate(const json_t *tally) {
    double n = json_number_value(entry(tally, 0, "fights"));
    if (n == 0) {
        return (rate){};
    }
    double share =
        (n + json_number_value(entry(tally, 0, "wins")) - json_number_value(entry(tally, 1, "wins"))) / (2 * n);
    double middle = share + Z_95 * Z_95 / (2 * n);
    double margin = Z_95 * sqrt(share * (1 - share) / n + Z_95 * Z_95 / (4 * n * n));
    double scale = 1 + Z_95 * Z_95 / n;
    return (rate){ n, share, (middle - margin) / scale, (middle + margin) / scale };
}

static json_t *percent(double share, bool known) {
    return known ? number_cell(100 * share, 1) : json_null();
}

static json_t *begin_row(json_t *table, const variant *rules, const matchup *pair, uint32_t loadout) {
    json_t *row = json_deep_copy(rules->settings);
    json_object_set_new(row, "loadout", json_string(pair->loadouts[loadout]));
    json_object_set_new(row, "against", json_string(pair->loadouts[!loadout]));
    json_array_append_new(table, row);
    return row;
}

static void fill_win_rate(json_t *row, const json_t *tally, const json_t *baseline) {
    rate now = win_rate(tally);
    double wins = json_number_value(entry(tally, 0, "wins"));
    double losses = json_number_value(entry(tally, 1, "wins"));
    json_object_update_new(row, json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "wins", number_cell(wins, 0), "draws",
                                          number_cell(now.fights - wins - losses, 0), "losses", number_cell(losses, 0),
                                          "win %", percent(now.share, true), "low", percent(now.low, true), "high",
                                          percent(now.high, true)));
    if (baseline) {
        /* Newcombe's interval for a difference, from the two of Wilson's. */
        rate before = win_rate(baseline);
        double change = now.share - before.share;
        bool known = before.fights > 0;
        json_object_update_new(
            row,
            json_pack("{s:o,s:o,s:o,s:o}", "baseline %", percent(before.share, known), "change", percent(change, known),
                      "change low", percent(change - hypot(now.share - now.low, before.high - before.share), known),
                      "change high", percent(change + hypot(now.high - now.share, before.share - before.low), known)));
    }
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int by_number(const void *a, const void *b) {
    long difference = strtol(*(const char *const *)a, nullptr, 10) - strtol(*(const char *const *)b, nullptr, 10);
    return (difference > 0) - (difference < 0);
}

/* Ends with nullptr. Free the array. */
static const char **sorted_keys(json_t *object, int (*order)(const void *, const void *)) {
    const char **keys = allocate(json_object_size(object) + 1, sizeof(char *));
    size_t count = 0;
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        keys[count++] = key;
    }
    qsort((void *)keys, count, sizeof(char *), order);
    return keys;
}

static void fill_time_to_kill(json_t *row, json_t *kills) {
    static const struct {
        const char *name;
        double share;
    } marks[] = { { "fastest", 0 }, { "10%", 0.1 }, { "median", 0.5 }, { "90%", 0.9 }, { "slowest", 1 } };
    const char **bins = sorted_keys(kills, by_number);
    double total = 0;
    for (const char **bin = bins; *bin; bin++) {
        total += json_number_value(json_object_get(kills, *bin));
    }
    json_object_set_new(row, "kills", number_cell(total, 0));
    for (size_t mark = 0; mark < COUNT_OF(marks); mark++) {
        const char **bin = bins;
        double seen = 0;
        while (*bin && (seen += json_number_value(json_object_get(kills, *bin))) < marks[mark].share * total) {
            bin++;
        }
        json_object_set_new(row, marks[mark].name,
                            *bin ? number_cell(strtod(*bin, nullptr) / TIME_BINS_PER_SECOND, 2) : json_null());
    }
    free((void *)bins);
}

static void add_damage(json_t *table, const variant *rules, const char *loadout, json_t *side) {
    json_t *by_cause = json_object_get(side, "damage");
    const char **causes = sorted_keys(by_cause, by_text);
    for (const char **cause = causes; *cause; cause++) {
        json_t *by_zone = json_object_get(by_cause, *cause);
        const char **zones = sorted_keys(by_zone, by_text);
        for (const char **zone = zones; *zone; zone++) {
            double each = json_number_value(json_object_get(by_zone, *zone)) / 1e4 /
                          json_number_value(json_object_get(side, "fought"));
            json_t *row = json_deep_copy(rules->settings);
            json_object_update_new(row, json_pack("{s:s,s:s,s:s,s:o}", "loadout", loadout, "source", *cause, "zone",
                                                  **zone ? *zone : "none", "damage a fight", number_cell(each, 2)));
            json_array_append_new(table, row);
        }
        free((void *)zones);
    }
    free((void *)causes);
}

static void add_variant(json_t *sheet, const study *plan, json_t *tallies, uint32_t index) {
    const variant *rules = &plan->variants[index];
    json_t *by_loadout = json_object();
    for (uint32_t number = 0; number < plan->matchup_count; number++) {
        const matchup *pair = &plan->matchups[number];
        json_t *tally = json_array_get(tallies, (size_t)index * plan->matchup_count + number);
        json_t *baseline =
            plan->has_baseline ? json_array_get(tallies, cell_count(plan) - plan->matchup_count + number) : nullptr;
        fill_win_rate(begin_row(json_object_get(sheet, "win rates"), rules, pair, 0), tally, baseline);
        for (uint32_t loadout = 0; loadout < 2; loadout++) {
            fill_time_to_kill(begin_row(json_object_get(sheet, "time to kill"), rules, pair, loadout),
                              entry(tally, loadout, "kills"));
            json_t *side = json_pack("{s:{s:i,s:O*}}", pair->loadouts[loadout], "fought", (int)plan->settings.fights,
                                     "damage", entry(tally, loadout, "damage"));
            add_tally(by_loadout, side);
            json_decref(side);
        }
    }
    const char *loadout;
    json_t *side;
    json_object_foreach(by_loadout, loadout, side) {
        add_damage(json_object_get(sheet, "damage"), rules, loadout, side);
    }
    json_decref(by_loadout);
}

json_t *summarise(const study *plan, json_t *tallies) {
    const fight_settings *settings = &plan->settings;
    json_t *note =
        json_sprintf("%u fights of %g s for each matchup, %u against %u, with sides swapped. A draw is half a win, "
                     "low and high bound a 95%% interval, and a time to kill runs from the first wound, in seconds.",
                     settings->fights, settings->seconds, settings->team_size, settings->team_size);
    json_t *sheet =
        json_pack("{s:s,s:o,s:[],s:[],s:[]}", "title", "Balance", "note", note, "win rates", "time to kill", "damage");
    for (uint32_t index = 0; index < plan->variant_count - plan->has_baseline; index++) {
        add_variant(sheet, plan, tallies, index);
    }
    return sheet;
}

/* The columns before "loadout" are what was varied. Returns them as a title; free it. */
static char *settings_of(json_t *row, const char *except) {
    char *title = format_text("%s", "");
    const char *key;
    json_t *value;
    json_object_foreach(row, key, value) {
        if (!strcmp(key, "loadout")) {
            break;
        }
        if (!except || strcmp(key, except) != 0) {
            char *longer = format_text("%s, %s = %g", title, key, json_number_value(value));
            free(title);
            title = longer;
        }
    }
    return title;
}

/* {heading with settings: rows} */
static json_t *group_by_settings(const json_t *rows, const char *heading, const char *except) {
    json_t *groups = json_object();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        char *settings = settings_of(json_array_get(rows, index), except);
        char *title = format_text("%s%s", heading, settings);
        if (!json_object_get(groups, title)) {
            json_object_set_new(groups, title, json_array());
        }
        json_array_append(json_object_get(groups, title), json_array_get(rows, index));
        free(settings);
        free(title);
    }
    return groups;
}

static void draw_matchups(FILE *page, const char *title, const json_t *rows) {
    json_t *both_ways = json_array();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        json_t *loadout = json_object_get(row, "loadout");
        json_t *against = json_object_get(row, "against");
        json_array_append(both_ways, row);
        if (!json_equal(loadout, against)) {
            json_array_append_new(both_ways, json_pack("{s:O,s:O,s:f}", "loadout", against, "against", loadout, "win %",
                                                       100 - json_number_value(json_object_get(row, "win %"))));
        }
    }
    draw_heat_map(page, title, both_ways, "loadout", "against", "win %");
    json_decref(both_ways);
}

/* A large grid would bury the page, and its tables have every point. */
enum { MOST_PICTURES = 12 };

static void draw_each(FILE *page, const json_t *rows, const char *heading, chart wanted) {
    json_t *groups = group_by_settings(rows, heading, wanted.label);
    json_t *part;
    int drawn = 0;
    json_object_foreach(groups, wanted.title, part) {
        if (drawn++ == MOST_PICTURES) {
            break;
        }
        if (wanted.type) {
            draw_chart(page, part, &wanted);
        } else {
            draw_matchups(page, wanted.title, part);
        }
    }
    json_decref(groups);
}

void illustrate_findings(FILE *page, const json_t *sheet) {
    const json_t *rates = json_object_get(sheet, "win rates");
    const json_t *damage = json_object_get(sheet, "damage");
    const char *first_column = json_object_iter_key(json_object_iter(json_array_get(rates, 0)));
    if (first_column && strcmp(first_column, "loadout") != 0) {
        draw_each(page, rates, "Win rate", (chart){ nullptr, "line", first_column, "win %", "loadout", "against" });
    }
    draw_each(page, rates, "How often the row beats the column", (chart){});
    draw_each(page, json_object_get(sheet, "time to kill"), "Median seconds to kill",
              (chart){ nullptr, "bar", "against", "median", "loadout" });
    draw_each(page, damage, "Damage by source",
              (chart){ nullptr, "bar", "loadout", "damage a fight", "source", nullptr, true });
    draw_each(page, damage, "Damage by zone",
              (chart){ nullptr, "bar", "loadout", "damage a fight", "zone", nullptr, true });
}
