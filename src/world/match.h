/* Teams, rounds, respawns and scores, in a world made with RP_WORLD_MATCH. */
#ifndef RP_WORLD_MATCH_H
#define RP_WORLD_MATCH_H

#include <riposte/match.h>

#include "state/actors.h"

/* Spawns the rosters and the props of a new world, and starts its first round. */
rp_status rpi_match_begin(rp_world *world);

/* The end of a tick: scores its kills, brings back the dead, and ends or starts a round. */
void rpi_match_tick(rp_world *world);

/* RP_COMMAND_JOIN and RP_COMMAND_LEAVE. */
rp_status rpi_match_join(rp_world *world, rp_command *command, actor_state *nobody);
rp_status rpi_match_leave(rp_world *world, rp_command *command, actor_state *actor);

/* Blank for a team that the rules do not name. */
static inline const team_def *team_def_of(const rp_world *world, uint32_t team) {
    span teams = world->rules->settings.match.teams;
    return &world->rules->teams.at[team - 1 < teams.count ? teams.first + team - 1 : 0];
}

/* nullptr unless the actor holds a place in one of the match's teams. */
static inline team_state *team_of(const rp_world *world, const actor_state *actor) {
    const match_state *match = &world->state.match;
    bool plays = actor && actor->seat.role >= SEAT_OPEN && actor->team - 1 < match->teams.count;
    return plays ? LIST_AT(team_state, world, match->teams) + actor->team - 1 : nullptr;
}

/* When a dead player or prop comes back within this round, or NEVER. */
static inline moment respawn_time(const rp_world *world, const actor_state *actor) {
    return is_alive(actor) || world->state.match.phase != RP_MATCH_ROUND ? NEVER : actor->seat.returns;
}

#endif
