/* One entry of `tests`: its world, its actors, then its steps. */
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

typedef struct test_text {
    const rp_node *name, *actors, *steps, *level;
    uint32_t tick_rate;
    uint64_t seed;
} test_text;

typedef struct actor_text {
    rp_command spawn;
    const rp_node *team;
} actor_text;

static void read_seed(scenario *test, const rp_node *node, void *out) {
    if (!*node->text || node->text[strspn(node->text, "0123456789")] || strlen(node->text) > 19) {
        fault(test, node, "expected a whole number of at most 19 digits");
    }
    *(uint64_t *)out = strtoull(node->text, nullptr, 10);
}

static void read_drive(scenario *test, const rp_node *node, void *out) {
    static const char *const names[] = { "move", "turn", "pose", "all", "none" };
    static const uint32_t flags[] = { RP_DRIVE_MOVE, RP_DRIVE_TURN, RP_DRIVE_POSE, RP_DRIVE_ALL, 0 };
    uint32_t *drive = out;
    *drive = 0;
    for (uint32_t i = 0; i < item_count(node); i++) {
        const rp_node *item = item_at(node, i);
        uint32_t found = find_choice(test, item, "drive", item->text, names, COUNT_OF(names));
        *drive |= found < COUNT_OF(flags) ? flags[found] : 0;
    }
}

static const field test_fields[] = {
    { "name", read_node, offsetof(test_text, name), true },
    { "actors", read_node, offsetof(test_text, actors) },
    { "steps", read_node, offsetof(test_text, steps), true },
    { "level", read_node, offsetof(test_text, level) },
    { "tick_rate", read_count, offsetof(test_text, tick_rate) },
    { "seed", read_seed, offsetof(test_text, seed) },
    { nullptr },
};

static const field actor_fields[] = {
    { "type", nullptr, offsetof(actor_text, spawn.name), true, RP_KIND_ACTOR },
    { "team", read_node, offsetof(actor_text, team) },
    { "at", read_point, offsetof(actor_text, spawn.point) },
    { "yaw", read_yaw, offsetof(actor_text, spawn.direction) },
    { "drive", read_drive, offsetof(actor_text, spawn.flags) },
    { nullptr },
};

/* Compiles the test's `level` as rules of its own, so that it has every key that a game's level has. */
static rp_level *build_level(scenario *test, const rp_node *level) {
    rp_document *document = or_exit(rp_document_create(level->file, nullptr));
    rp_document_begin(document, RP_NODE_MAP, 0, level->line, level->column);
    rp_document_scalar(document, "level", strlen("level"), 0, level->line, level->column);
    rp_document_alias(document, level, level->line, level->column);
    rp_document_end(document);
    rp_rules *rules = open_rules(&(rules_source){ .document = document });
    rp_document_destroy(document);
    if (!rules) {
        test->broken = true;
        return nullptr;
    }
    rp_level_desc geometry;
    rp_rules_level(rules, &geometry);
    rp_level *built = or_exit(rp_level_create(&geometry, nullptr));
    rp_rules_destroy(rules);
    return built;
}

/* Teams are numbered from 1, as they are first named. */
static uint32_t team_number(const scenario *test, const char *team) {
    uint32_t highest = 0;
    for (const player *other = test->players; other < test->players + test->player_count; other++) {
        if (other->team && !strcmp(other->team, team)) {
            return other->team_number;
        }
        highest = other->team_number > highest ? other->team_number : highest;
    }
    return highest + 1;
}

static void add_player(scenario *test, const rp_node *name, const rp_node *value) {
    if (!*name->text || strchr(name->text, '.') || !strcmp(name->text, "none")) {
        fault(test, name, "an actor cannot be called '%s': a name has no dot, and 'none' is nobody", name->text);
    }
    actor_text text = { .spawn = { .kind = RP_COMMAND_SPAWN, .flags = RP_DRIVE_TURN } };
    read_fields(test, value, actor_fields, &text);
    const char *team = text.team && require_scalar(test, text.team, "a team's name") ? text.team->text : nullptr;
    text.spawn.team = team ? team_number(test, team) : 0;
    send_command(test, value, &text.spawn);
    test->players[test->player_count++] =
        (player){ .name = name->text, .team = team, .team_number = text.spawn.team, .input.actor = text.spawn.actor };
}

static void play(scenario *test, const test_text *text) {
    if (text->actors && require_map(test, text->actors, "{a: soldier}")) {
        test->players = allocate(text->actors->count, sizeof(player));
        for (uint32_t i = 0; i < text->actors->count; i++) {
            add_player(test, text->actors->entries[i].key, text->actors->entries[i].value);
        }
    }
    /* Spawning is not counted. */
    test->tally_count = 0;
    if (item_count(text->steps) == 0) {
        fault(test, text->steps, "a test needs at least one step");
    }
    for (uint32_t i = 0; i < item_count(text->steps) && !test->broken; i++) {
        take_stock(test);
        run_step(test, item_at(text->steps, i));
    }
}

bool run_scenario(const rp_rules *rules, const rp_node *node, const scenario_options *options) {
    scenario test = { .rules = rules, .options = options };
    test_text text = { .tick_rate = rp_rules_tick_rate(rules) };
    if (require_map(&test, node, "{name: ..., actors: ..., steps: ...}")) {
        read_fields(&test, node, test_fields, &text);
    }
    const rp_node *name = rp_node_get(node, "name");
    test.name = name && require_scalar(&test, name, "the test's name") ? name->text : "a test with no name";

    rp_level *level = text.level ? build_level(&test, text.level) : nullptr;
    test.desc = (rp_world_desc){ .seed = text.seed, .tick_rate = text.tick_rate, .level = level };
    test.desc.flags = options->print_events ? RP_WORLD_EXPLAIN : 0;
    const rp_node *tick_rate = rp_node_get(node, "tick_rate");
    open_stage(&test, tick_rate ? tick_rate : node);
    if (!test.broken) {
        play(&test, &text);
    }
    if (test.broken && !test.mismatched) {
        printf("FAIL %s\n", test.name);
    }

    close_stage(&test);
    for (uint32_t i = 0; i < test.player_count; i++) {
        free(test.players[i].groups);
    }
    free(test.players);
    rp_level_destroy(level);
    return !test.broken && !test.mismatched;
}
