#include "support/battle.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "rules/rules.h"

constexpr int BOTS_IN_TILE = 16;

/* So far apart that nobody minds the next yard while there is an enemy in this one. */
constexpr float TILE_SIZE = 120.0f;

typedef struct script {
    char *text;
    size_t length;
    const rp_rules *arena;
    uint32_t tiles, columns;
} script;

static void require(bool holds, const char *cause) {
    if (!holds) {
        fprintf(stderr, "the battle failed: %s\n", cause);
        exit(1);
    }
}

PRINTF_LIKE(2) static void add(script *yaml, const char *format, ...) {
    va_list values;
    va_start(values, format);
    yaml->length += (size_t)vsnprintf(yaml->text + yaml->length, RP_MAX_SOURCE_BYTES - yaml->length, format, values);
    va_end(values);
    require(yaml->length < RP_MAX_SOURCE_BYTES, "its rules are too long");
}

static void add_point(script *yaml, const char *key, rp_vec3 point, uint32_t tile) {
    uint32_t row = tile / yaml->columns;
    add(yaml, "%s: [%.4f, %.4f, %.4f]", key, point.x + TILE_SIZE * (float)(tile % yaml->columns), point.y,
        point.z + TILE_SIZE * (float)row);
}

/* In degrees, for a box that is not rolled, as none of the arena's is. */
static rp_vec3 angles_of(rp_quat rotation) {
    rp_vec3 ahead = quat_rotate(rotation, vec3(0, 0, 1));
    float pitch = rpi_atan2(-ahead.y, vec3_length(vec3(ahead.x, 0, ahead.z)));
    return vec3_scale(vec3(pitch, rpi_atan2(ahead.x, ahead.z), 0), 1 / RADIANS_PER_DEGREE);
}

static void add_level(script *yaml) {
    rp_level_desc level;
    rp_rules_level(yaml->arena, &level);
    add(yaml, "level:\n  boxes:\n");
    for (uint32_t tile = 0; tile < yaml->tiles; tile++) {
        for (const rp_level_box *box = level.boxes; box < level.boxes + level.box_count; box++) {
            rp_vec3 turn = angles_of(box->rotation);
            add_point(yaml, "  - {center", box->center, tile);
            add(yaml, ", size: [%g, %g, %g], rotation: [%.3f, %.3f, %.3f]}\n", 2 * box->half_size.x,
                2 * box->half_size.y, 2 * box->half_size.z, turn.x, turn.y, turn.z);
        }
    }
}

/* Spawn points are used in turn, so going round the tiles keeps them equally full. */
static void add_team(script *yaml, const team_def *team, uint32_t size) {
    const rp_rules *arena = yaml->arena;
    add(yaml, "    %s:\n      roster:\n", symbol_text(arena, team->name));
    for (uint32_t index = 0; index < size; index++) {
        const player_def *player = &arena->players.at[team->roster.first + index / yaml->tiles % team->roster.count];
        add(yaml, "      - %s\n", symbol_text(arena, arena->actors.at[player->type].name));
    }
    add(yaml, "      spawns:\n");
    FOR_SPAN (const spot_def, spot, arena->spots, team->spawns) {
        for (uint32_t tile = 0; tile < yaml->tiles; tile++) {
            add_point(yaml, "      - {at", spot->at, tile);
            add(yaml, ", yaw: %g}\n", spot->yaw);
        }
    }
}

/* Short rounds mix the teams again, or in time each would have tiles to itself and nobody to fight. */
static void add_match(script *yaml, uint32_t bot_count) {
    const rp_rules *arena = yaml->arena;
    const match_def *match = &arena->settings.match;
    add(yaml, "match:\n  rounds: 1000000\n  round_time: 25s\n  intermission: 0s\n  respawn: 2s\n  teams:\n");
    add_team(yaml, &arena->teams.at[match->teams.first], bot_count - bot_count / 2);
    add_team(yaml, &arena->teams.at[match->teams.first + 1], bot_count / 2);
    add(yaml, "  props:\n");
    for (uint32_t tile = 0; tile < yaml->tiles; tile++) {
        FOR_SPAN (const prop_def, prop, arena->props, match->props) {
            add_point(yaml, "  - {at", prop->spot.at, tile);
            add(yaml, ", type: %s}\n", symbol_text(arena, arena->actors.at[prop->type].name));
        }
    }
}

rp_rules *battle_rules(const char *root, uint32_t bot_count) {
    char path[4096];
    rp_error error;
    snprintf(path, sizeof path, "%s/games/arena/game.yaml", root);
    rp_rules *arena = rp_rules_open(path, &error);
    require(arena != nullptr, error.message);
    script yaml = { malloc(RP_MAX_SOURCE_BYTES), 0, arena, (bot_count + BOTS_IN_TILE - 1) / BOTS_IN_TILE, 1 };
    require(yaml.text != nullptr && bot_count > 1, "it needs memory, and two bots");
    while (yaml.columns * yaml.columns < yaml.tiles) {
        yaml.columns++;
    }
    add(&yaml, "include: [fighters.yaml, props.yaml]\n");
    add_level(&yaml);
    add_match(&yaml, bot_count);
    snprintf(path, sizeof path, "%s/games/arena/battle", root);
    rp_rules *rules = rp_rules_compile(yaml.text, yaml.length, path, nullptr, &error);
    require(rules != nullptr, error.message);
    free(yaml.text);
    rp_rules_destroy(arena);
    return rules;
}

battle battle_create(const char *root, uint32_t bot_count, const rp_world_desc *desc) {
    rp_world_desc settings = desc ? *desc : (rp_world_desc){};
    settings.flags |= RP_WORLD_MATCH;
    rp_error error;
    battle fight = { .rules = battle_rules(root, bot_count), .bots = rp_bots_create(settings.seed, nullptr, nullptr) };
    fight.world = rp_world_create(fight.rules, &settings, &error);
    require(fight.world != nullptr, error.message);
    require(rp_bots_fill(fight.bots, fight.world, nullptr) == RP_OK, "no memory for its bots");
    return fight;
}

void battle_destroy(battle *fight) {
    rp_bots_destroy(fight->bots);
    rp_world_destroy(fight->world);
    rp_rules_destroy(fight->rules);
}

void battle_step(battle *fight) {
    uint32_t count = 0;
    const rp_input *inputs = rp_bots_think(fight->bots, fight->world, &count);
    require(rp_world_step(fight->world, inputs, count) == RP_OK, rp_world_error(fight->world));
    battle_count(fight);
}

void battle_count(battle *fight) {
    uint32_t count = 0;
    const rp_event *events = rp_world_events(fight->world, &count);
    for (uint32_t index = 0; index < count; index++) {
        fight->shots += events[index].kind == RP_EVENT_SHOT || events[index].kind == RP_EVENT_PROJECTILE_LAUNCHED;
        fight->hits += events[index].kind == RP_EVENT_DAMAGE;
        fight->deaths += events[index].kind == RP_EVENT_DEATH;
    }
}
