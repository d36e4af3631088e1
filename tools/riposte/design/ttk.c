/* riposte ttk: finds every weapon by trying it, and tables how long it takes to kill. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "design/sheet.h"
#include "design/trial.h"

enum { MOST_RANGES = 32, QUICK_TRIALS = 10, LUCKY_TRIALS = 100 };

typedef struct study {
    trial setup;
    const char **actors, **buttons;
    uint32_t actor_count, button_count;
    const char *only_target;
    float ranges[MOST_RANGES];
    uint32_t range_count;
    json_t *rows;
} study;

static const char *text(const study *work, rp_name name) {
    return rp_rules_text(work->setup.rules, name);
}

/* Where luck plays a part, the mean of many trials. One that fails to kill makes the whole a failure. */
static verdict measure(trial setup) {
    verdict first = run_trial(&setup);
    verdict sum = first;
    uint32_t trials = QUICK_TRIALS;
    for (setup.seed = 1; setup.seed < trials && sum.killed; setup.seed++) {
        verdict next = run_trial(&setup);
        trials = next.hits != first.hits || fabs(next.seconds - first.seconds) > 0.02 ? LUCKY_TRIALS : trials;
        sum = (verdict){ true,
                         next.killed,
                         sum.hits + next.hits,
                         sum.uses + next.uses,
                         sum.reloads + next.reloads,
                         sum.seconds + next.seconds };
    }
    return (verdict){ sum.hurt,          sum.killed,           sum.hits / trials,
                      sum.uses / trials, sum.reloads / trials, sum.seconds / trials };
}

static json_t *cell(const verdict *result, double value, int decimals) {
    return result->killed ? number_cell(value, decimals) : json_null();
}

static void add_rows(study *work) {
    const trial *setup = &work->setup;
    for (uint32_t index = 0; index < work->range_count; index++) {
        work->setup.range = work->ranges[index];
        verdict result = measure(*setup);
        json_array_append_new(work->rows,
                              json_pack("{s:s,s:s,s:s,s:s,s:o,s:o,s:o,s:o,s:o}", "weapon",
                                        text(work, setup->arm.item ? setup->arm.item : setup->arm.wielder), "attack",
                                        text(work, setup->arm.attack), "target", text(work, setup->target), "zone",
                                        text(work, setup->zone), "range", number_cell(setup->range, 3), "hits",
                                        cell(&result, result.hits, 1), "uses", cell(&result, result.uses, 1), "reloads",
                                        cell(&result, result.reloads, 1), "seconds", cell(&result, result.seconds, 3)));
    }
}

/* Moves the trial on to the next zone of any target, from a cursor that starts at zero. */
typedef struct cursor {
    uint32_t actor, hitbox;
} cursor;

static bool next_zone(study *work, cursor *at, const char *only) {
    for (; at->actor < work->actor_count; at->actor++, at->hitbox = 0) {
        rp_name type = rp_name_of(work->actors[at->actor]);
        rp_rig_info rig;
        if ((only && strcmp(only, work->actors[at->actor]) != 0) ||
            rp_rules_rig(work->setup.rules, rp_rules_rig_of(work->setup.rules, type), &rig) != RP_OK) {
            continue;
        }
        rp_part *parts = allocate(rig.hitbox_count, sizeof *parts);
        rp_rules_rig_parts(work->setup.rules, rig.name, 0, 0, parts, rig.hitbox_count);
        bool fresh = false;
        while (!fresh && at->hitbox < rig.hitbox_count) {
            uint32_t first = 0;
            while (parts[first].zone != parts[at->hitbox].zone) {
                first++;
            }
            work->setup.zone = parts[first].zone;
            fresh = first == at->hitbox++;
        }
        free(parts);
        if (fresh) {
            work->setup.target = type;
            return true;
        }
    }
    return false;
}

/* Whether the button hurts anybody, close up or further off, held or charged. */
static bool is_attack(study *work) {
    weapon *arm = &work->setup.arm;
    for (cursor at = {}; next_zone(work, &at, nullptr); at = (cursor){ at.actor + 1, 0 }) {
        for (int way = 0; way < 4; way++) {
            trial probe = work->setup;
            probe.patience = 5;
            probe.range = way % 2 ? 5 : 1;
            probe.arm.charges = way >= 2;
            verdict result = run_trial(&probe);
            if (!result.attack || result.item != arm->item) {
                return false;
            }
            if (result.hurt) {
                arm->attack = result.attack;
                arm->charges = probe.arm.charges;
                return true;
            }
        }
    }
    return false;
}

/* Returns whether the wielder has any attack with it. */
static bool add_weapon(study *work, rp_name wielder, rp_name item) {
    weapon *attacks = allocate(work->button_count, sizeof *attacks);
    uint32_t count = 0;
    uint64_t harmless = UINT64_MAX;
    for (uint32_t index = 0; index < work->button_count; index++) {
        work->setup.arm = (weapon){ .wielder = wielder,
                                    .item = item,
                                    .button = rp_rules_button(work->setup.rules, work->buttons[index]) };
        if (is_attack(work)) {
            attacks[count++] = work->setup.arm;
            harmless &= ~work->setup.arm.button;
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        work->setup.arm = attacks[index];
        work->setup.arm.harmless = harmless;
        for (cursor at = {}; next_zone(work, &at, work->only_target);) {
            add_rows(work);
        }
    }
    free(attacks);
    return count > 0;
}

static bool starts_with(const study *work, rp_name type, rp_name item) {
    rp_world *world = or_exit(rp_world_create(work->setup.rules, nullptr, nullptr));
    bool has = rp_actor_item_count(world, rp_actor_spawn(world, &(rp_actor_desc){ .type = type }), item) > 0;
    rp_world_destroy(world);
    return has;
}

/* By the first actor that starts with it, or else the first that can use it. */
static void add_item(study *work, rp_name item) {
    for (int anybody = 0; anybody < 2; anybody++) {
        for (uint32_t index = 0; index < work->actor_count; index++) {
            rp_name type = rp_name_of(work->actors[index]);
            if ((anybody || starts_with(work, type, item)) && add_weapon(work, type, item)) {
                return;
            }
        }
    }
}

static bool agree(const json_t *rows, size_t a, size_t b, const char *const *columns) {
    for (; *columns; columns++) {
        if (!json_equal(json_object_get(json_array_get(rows, a), *columns),
                        json_object_get(json_array_get(rows, b), *columns))) {
            return false;
        }
    }
    return true;
}

/* A person need not read the same rows for every zone. Each zone has a row for each range. */
static void fold_zones(const study *work) {
    static const char *const subject[] = { "weapon", "attack", "target", nullptr };
    static const char *const result[] = { "hits", "uses", "reloads", "seconds", nullptr };
    for (size_t first = 0, end = 0; first < json_array_size(work->rows); first = end) {
        size_t second = first + work->range_count;
        bool alike = true;
        for (end = second; agree(work->rows, first, end, subject); end++) {
            alike = alike && agree(work->rows, end - work->range_count, end, result);
        }
        for (size_t index = first; alike && end > second && index < second; index++) {
            json_object_set_new(json_array_get(work->rows, index), "zone", json_string("any"));
        }
        while (alike && end > second) {
            json_array_remove(work->rows, --end);
        }
    }
}

static void illustrate(FILE *page, const json_t *sheet) {
    json_t *by_target = json_object();
    const json_t *rows = json_object_get(sheet, "time to kill");
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        char *title = format_text("Against %s, in the %s", json_string_value(json_object_get(row, "target")),
                                  json_string_value(json_object_get(row, "zone")));
        if (!json_object_get(by_target, title)) {
            json_object_set_new(by_target, title, json_array());
        }
        json_array_append(json_object_get(by_target, title), row);
        free(title);
    }
    const char *title;
    json_t *part;
    json_object_foreach(by_target, title, part) {
        draw_chart(page, part, &(chart){ title, "line", "range", "seconds", "weapon", "attack" });
    }
    json_decref(by_target);
}

static void read_ranges(const arguments *given, study *work) {
    const char *list = option_text(given, "ranges") ? option_text(given, "ranges") : "1,10,30";
    for (char *end = nullptr; !end || *end; list = end + 1) {
        double range = strtod(list, &end);
        if (end == list || (*end && *end != ',') || !(range >= 0.1 && range <= 10000) ||
            work->range_count == MOST_RANGES) {
            usage_error(given, "--ranges takes up to %d distances from 0.1 to 10000, such as 1,10,30", MOST_RANGES);
        }
        work->ranges[work->range_count++] = (float)range;
    }
}

static void add_weapons(study *work, const char *only) {
    uint32_t item_count;
    const char **items = names_of(work->setup.rules, RP_KIND_ITEM, &item_count);
    for (uint32_t index = 0; index < item_count; index++) {
        if (!only || !strcmp(only, items[index])) {
            add_item(work, rp_name_of(items[index]));
        }
    }
    for (uint32_t index = 0; index < work->actor_count; index++) {
        if (!only || !strcmp(only, work->actors[index])) {
            add_weapon(work, rp_name_of(work->actors[index]), 0);
        }
    }
    free(items);
}

static int report(const arguments *given, study *work) {
    const rp_rules *rules = work->setup.rules;
    const char *only_weapon = option_text(given, "weapon");
    if (work->only_target && !rp_rules_has(rules, RP_KIND_ACTOR, rp_name_of(work->only_target))) {
        char *message = describe_unknown("actor", work->only_target, work->actors, work->actor_count);
        fail("%s", message);
        free(message);
        return EXIT_INPUT;
    }
    add_weapons(work, only_weapon);
    if (json_array_size(work->rows) == 0) {
        return only_weapon
                   ? fail("no item or actor named '%s' has a button that hurts an actor with a rig", only_weapon)
                   : fail("no item or actor has a button that hurts an actor with a rig");
    }
    if (!option_text(given, "csv") && !option_text(given, "json") && !option_text(given, "html")) {
        fold_zones(work);
    }
    char *note =
        format_text("Every attack lands in the zone, on a target that stands still. A blank did not kill within %g s.",
                    work->setup.patience);
    json_t *sheet = json_pack("{s:s,s:s,s:O}", "title", "Time to kill", "note", note, "time to kill", work->rows);
    bool written = write_sheet(given, sheet, illustrate);
    json_decref(sheet);
    free(note);
    return written ? EXIT_OK : EXIT_INPUT;
}

static int ttk(const arguments *given) {
    study work = { .only_target = option_text(given, "target"),
                   .setup.patience = option_number(given, "seconds", 1, 3600, 60) };
    read_ranges(given, &work);
    rp_rules *rules = check_sheet_options(given, (const char *const[]){ "time to kill", nullptr })
                          ? open_rules(&(rules_source){ .path = given->operands[0] })
                          : nullptr;
    if (!rules) {
        return EXIT_INPUT;
    }
    rp_level *no_walls = or_exit(rp_level_create(&(rp_level_desc){}, nullptr));
    work.setup.rules = rules;
    work.setup.no_walls = no_walls;
    work.actors = names_of(rules, RP_KIND_ACTOR, &work.actor_count);
    work.buttons = names_of(rules, RP_KIND_BUTTON, &work.button_count);
    work.rows = json_array();
    int code = report(given, &work);
    json_decref(work.rows);
    free(work.actors);
    free(work.buttons);
    rp_level_destroy(no_walls);
    rp_rules_destroy(rules);
    return code;
}

const subcommand ttk_subcommand = {
    .name = "ttk",
    .usage = "[FILE]",
    .summary = "Measure hits and time to kill for each weapon, target, zone and range",
    .options = (const option_spec[]){ { "weapon", "NAME", "Only this item, or this actor's own attacks" },
                                      { "target", "NAME", "Only against this actor" },
                                      { "ranges", "M,M,...", "Distances in metres [1,10,30]" },
                                      { "seconds", "N", "When to give up [60]" },
                                      SHEET_OPTIONS,
                                      { nullptr } },
    .most_operands = 1,
    .run = ttk,
};
