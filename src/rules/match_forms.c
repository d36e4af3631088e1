/* The forms of the `match` section. forms.h says how to add to them. */
#include "rules/forms.h"

/* clang-format off */

static const form_field spot_fields[] = {
    { "at", offsetof(spot_def, at), FIELD_VECTOR, "Where its feet are." },
    { "yaw", offsetof(spot_def, yaw), FIELD_FLOAT, "Where it faces, in degrees from +Z toward +X.",
      .low = -360, .high = 360 },
};
TABLE_FORM(spots, "spawn point", spot_fields);

static const form_field player_fields[] = {
    { "type", offsetof(player_def, type), FIELD_NAME, "The type of actor.", FIELD_REQUIRED, TABLE(actors) },
    { "name", offsetof(player_def, name), FIELD_NAME, "What scoreboards call it.", .table = TABLE(symbols) },
};
BARE_FORM(players, "player", player_fields, "type");

static const form_field team_fields[] = {
    NAME_FIELD,
    { "roster", offsetof(team_def, roster), FIELD_LIST, "Its places.", .form = &rpi_players_form },
    { "spawns", offsetof(team_def, spawns), FIELD_LIST, "Where its players appear, in turn. Default: a line.",
      .form = &rpi_spots_form },
};
TABLE_FORM(teams, "team", team_fields);

static const form_field prop_fields[] = {
    { "type", offsetof(prop_def, type), FIELD_NAME, "The type of actor.", FIELD_REQUIRED, TABLE(actors) },
    { nullptr, offsetof(prop_def, spot), FIELD_PART, .form = &rpi_spots_form },
};
TABLE_FORM(props, "prop", prop_fields);

#define AT(member) offsetof(match_def, member)
static const form_field match_fields[] = {
    { "teams", AT(teams), FIELD_MAP, "Teams by name, numbered from 1. Default: two empty ones.", .form = &rpi_teams_form },
    { "props", AT(props), FIELD_LIST, "Actors with no team, which come back where they stood.", .form = &rpi_props_form },
    { "rounds", AT(rounds), FIELD_WHOLE, "How many rounds are played. Default: 1." },
    { "round_time", AT(round_time), FIELD_TIME, "A round ends after this long. Default: never.",
      FIELD_POSITIVE | FIELD_FOREVER },
    { "score_limit", AT(score_limit), FIELD_WHOLE, "A round ends at this score. Default: none." },
    { "elimination", AT(elimination), FIELD_BOOLEAN, "The dead wait for the next round, and the last team standing wins." },
    { "respawn", AT(respawn), FIELD_TIME, "How long the dead stay dead. Default: `3s`." },
    { "intermission", AT(intermission), FIELD_TIME, "The pause between rounds. Default: `3s`." },
    { "on_spawn", AT(on_spawn), FIELD_NAME, "An effect that each player gets whenever it spawns.", .table = TABLE(effects) },
    { "floor", AT(floor), FIELD_AMOUNT, "A player that falls below this height dies. Default: -100." },
};
const rp_form rpi_match_form = FORM("match", match_fields, .table = NO_TABLE);
#undef AT

/* clang-format on */
