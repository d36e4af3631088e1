/* The compiled `match` section. Keys and defaults are noted as in actions.h. */
#ifndef RP_RULES_MATCH_H
#define RP_RULES_MATCH_H

#include "rules/actions.h"

typedef struct spot_def {
    rp_vec3 at;
    float yaw;
} spot_def;

typedef struct player_def {
    ROW(actors) type;
    ROW(symbols) name;
} player_def;

typedef struct team_def {
    ROW(symbols) name;
    SPAN(players) roster;
    SPAN(spots) spawns; /* [a line that faces the origin] */
} team_def;

typedef struct prop_def {
    ROW(actors) type;
    spot_def spot;
} prop_def;

typedef struct match_def {
    SPAN(teams) teams; /* [two, with empty rosters] */
    SPAN(props) props;
    uint32_t rounds; /* [1] */
    uint32_t score_limit;
    uint32_t elimination;
    expression round_time;
    expression respawn;      /* [3s] */
    expression intermission; /* [3s] */
    expression floor;        /* [-100] */
    ROW(effects) on_spawn;
} match_def;

#endif
