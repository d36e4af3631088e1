/* What a scoreboard reads of a match, and the short ways to join and leave one. */
#include "world/match.h"

void rp_match_read(const rp_world *world, rp_match_info *info) {
    if (!info) {
        return;
    }
    *info = (rp_match_info){ .time_left = -1 };
    if (world && world->state.match.phase != RP_MATCH_NONE) {
        const match_state *match = &world->state.match;
        const match_def *rules = &world->rules->settings.match;
        *info = (rp_match_info){ .time_left = seconds_until(world, match->ends),
                                 .phase = match->phase,
                                 .round = match->round,
                                 .rounds = rules->rounds ? rules->rounds : 1,
                                 .score_limit = rules->score_limit,
                                 .winner = match->winner };
    }
}

uint32_t rp_match_teams(const rp_world *world, rp_team_info *teams, uint32_t capacity) {
    uint32_t count = world ? world->state.match.teams.count : 0;
    for (uint32_t index = 0; teams && index < count && index < capacity; index++) {
        const team_state *team = LIST_AT(team_state, world, world->state.match.teams) + index;
        teams[index] =
            (rp_team_info){ symbol_hash(world->rules, team_def_of(world, index + 1)->name), team->score, team->wins };
    }
    return count;
}

static rp_player_info describe(const rp_world *world, const actor_state *actor) {
    span roster = team_def_of(world, actor->team)->roster;
    uint32_t row = actor->seat.number - 1 < roster.count ? roster.first + actor->seat.number - 1 : 0;
    return (rp_player_info){ .name = symbol_hash(world->rules, world->rules->players.at[row].name),
                             .respawn_in = seconds_until(world, respawn_time(world, actor)),
                             .actor = actor->handle,
                             .team = actor->team,
                             .number = actor->seat.number,
                             .taken = actor->seat.role == SEAT_TAKEN };
}

uint32_t rp_match_players(const rp_world *world, rp_player_info *players, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t place = 1; world && place < world->state.actors.count; place++) {
        const actor_state *actor = actor_at(world, place);
        if (team_of(world, actor)) {
            LIST_OUT(players, capacity, count, describe(world, actor));
        }
    }
    return count;
}

rp_status rp_match_player(const rp_world *world, rp_actor actor, rp_player_info *info) {
    if (!world || !info) {
        return RP_ERROR_ARGUMENT;
    }
    const actor_state *player = find_actor(world, actor);
    *info = team_of(world, player) ? describe(world, player) : (rp_player_info){};
    return info->actor ? RP_OK : RP_ERROR_STALE;
}

rp_actor rp_match_join(rp_world *world, uint32_t team, rp_name type) {
    rp_command command = { .kind = RP_COMMAND_JOIN, .team = team, .name = type };
    return rp_world_command(world, &command) == RP_OK ? command.actor : 0;
}

rp_status rp_match_leave(rp_world *world, rp_actor actor) {
    return rp_world_command(world, &(rp_command){ .kind = RP_COMMAND_LEAVE, .actor = actor });
}
