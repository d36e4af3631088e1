/* Matches: the teams, rounds, respawns and scores of the rules' `match`. A world made with RP_WORLD_MATCH starts with
 * every roster and prop spawned, and keeps the match in its state. Teams are numbered from 1, in the order written. */
#ifndef RIPOSTE_MATCH_H
#define RIPOSTE_MATCH_H

#include <riposte/world.h>

enum {
    RP_MATCH_NONE, /* the world plays no match */
    RP_MATCH_ROUND,
    RP_MATCH_INTERMISSION,
    RP_MATCH_OVER
};

typedef struct rp_match_info {
    double time_left; /* seconds of the round or the intermission; -1 with no limit */
    uint32_t phase;   /* an RP_MATCH_ */
    uint32_t round;   /* from 1 */
    uint32_t rounds;
    uint32_t score_limit; /* or 0 */
    uint32_t winner;      /* of the last round or, once it is over, of the match; 0 for a draw */
    uint32_t padding;
} rp_match_info;

RP_API void rp_match_read(const rp_world *world, rp_match_info *info);

typedef struct rp_team_info {
    rp_name name;   /* 0 where the rules name no teams */
    uint32_t score; /* in this round: the enemy players that it has killed */
    uint32_t wins;  /* rounds */
} rp_team_info;

RP_API uint32_t rp_match_teams(const rp_world *world, rp_team_info *teams, uint32_t capacity);

/* A place in a team. rp_actor_read has its actor's kills, deaths and assists. */
typedef struct rp_player_info {
    rp_name name;      /* from the roster, or 0 */
    double respawn_in; /* seconds; -1 while it lives, or must wait for the next round */
    rp_actor actor;
    uint32_t team;
    uint32_t number; /* in its team, from 1 */
    uint32_t taken;  /* by rp_match_join; the others are open, for bots */
} rp_player_info;

RP_API uint32_t rp_match_players(const rp_world *world, rp_player_info *players, uint32_t capacity);

/* RP_ERROR_STALE for an actor that is no player. */
RP_API rp_status rp_match_player(const rp_world *world, rp_actor actor, rp_player_info *info);

/* RP_COMMAND_JOIN: takes the first open place of a team that has that type of actor, or else adds a place. Team 0 is
 * the team with the fewest taken places, and type 0 is any. Returns the actor, or 0 on failure; see rp_world_error. */
RP_API rp_actor rp_match_join(rp_world *world, uint32_t team, rp_name type);

/* RP_COMMAND_LEAVE: opens the place again. To take it out of the match, remove its actor. */
RP_API rp_status rp_match_leave(rp_world *world, rp_actor actor);

#endif
