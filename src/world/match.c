/* The match. A place in a team is a mark on its actor, so the match follows whatever commands do to actors. */
#include "world/match.h"

#include <inttypes.h>

#include "combat/life.h"
#include "state/host.h"
#include "stats/evaluate.h"
#include "stats/prefetch.h"
#include "world/commands.h"
#include "world/settle.h"

constexpr int DEFAULT_TEAMS = 2;
constexpr double DEFAULT_PAUSE = 3.0; /* seconds */
constexpr double DEFAULT_FLOOR = -100.0;

static const match_def *match_of(const rp_world *world) {
    return &world->rules->settings.match;
}

static double setting(rp_world *world, expression node, double absent) {
    return evaluate_or(world, &(context){}, node, absent);
}

static moment after(rp_world *world, expression delay) {
    return world->state.now + moment_from_seconds(setting(world, delay, DEFAULT_PAUSE));
}

/* ---- Spawning ---- */

static rp_vec3 direction_of(float degrees) {
    return vec3(rpi_sin(degrees * RADIANS_PER_DEGREE), 0, rpi_cos(degrees * RADIANS_PER_DEGREE));
}

/* Each team takes its spawn points in turn. Without any, the teams stand in lines round the origin. */
static spot_def next_spot(rp_world *world, uint32_t team) {
    list teams = world->state.match.teams;
    uint32_t turn = LIST_AT(team_state, world, teams)[team - 1].spawned++;
    span spawns = team_def_of(world, team)->spawns;
    if (spawns.count > 0) {
        return world->rules->spots.at[spawns.first + turn % spawns.count];
    }
    float yaw = 360.0f * (float)(team - 1) / (float)teams.count;
    float aside = (float)((turn % 7 + 1) >> 1) * (turn % 7 % 2 ? 2.5f : -2.5f);
    return (spot_def){ vec3_face(vec3(aside, 0, -10), direction_of(yaw)), yaw };
}

/* Spawns or respawns, and lets that settle. Returns the actor, or nullptr. */
static actor_state *bring_in(rp_world *world, rp_command command, spot_def spot, seat_state seat) {
    command.point = rpi_point_out(world, spot.at);
    command.direction = rpi_direction_out(world, direction_of(spot.yaw));
    if (rpi_command_perform(world, &command) != RP_OK || !command.actor) {
        return nullptr;
    }
    find_actor(world, command.actor)->seat = seat;
    rp_name effect = symbol_hash(world->rules, world->rules->effects.at[match_of(world)->on_spawn].name);
    if (effect && seat.role != SEAT_PROP) {
        rpi_command_perform(world, &(rp_command){ .kind = RP_COMMAND_APPLY, .actor = command.actor, .name = effect });
    }
    rpi_run_due(world);
    return find_actor(world, command.actor);
}

static rp_command spawn_command(const rp_world *world, uint32_t type, uint32_t team) {
    return (rp_command){ .kind = RP_COMMAND_SPAWN,
                         .name = symbol_hash(world->rules, world->rules->actors.at[type].name),
                         .team = team,
                         .flags = team ? RP_DRIVE_ALL : RP_DRIVE_POSE };
}

static actor_state *add_player(rp_world *world, uint32_t type, uint32_t team, uint32_t number) {
    seat_state seat = { SEAT_OPEN, number, .returns = NEVER };
    return bring_in(world, spawn_command(world, type, team), next_spot(world, team), seat);
}

static void respawn(rp_world *world, const actor_state *actor) {
    seat_state seat = { actor->seat.role, actor->seat.number, .returns = NEVER };
    span props = match_of(world)->props;
    spot_def spot = { actor->position, 0 };
    if (team_of(world, actor)) {
        spot = next_spot(world, actor->team);
    } else if (seat.role == SEAT_PROP && seat.number < props.count) {
        spot = world->rules->props.at[props.first + seat.number].spot;
    }
    rp_command command = { .kind = RP_COMMAND_RESPAWN,
                           .actor = actor->handle,
                           .flags = RP_COMMAND_FRESH_ITEMS | RP_COMMAND_TELEPORT };
    begin_cause(world, actor->handle, (uint64_t)world->state.now + 5);
    bring_in(world, command, spot, seat);
}

/* ---- Rounds ---- */

static void announce(rp_world *world, uint32_t kind) {
    rp_event *event = rpi_emit(world, kind, 0);
    event->amount = kind == RP_EVENT_MATCH_ENDED ? 0 : world->state.match.round;
    event->slot = world->state.match.winner;
    event->name = symbol_hash(world->rules, team_def_of(world, event->slot)->name);
}

/* Everybody starts afresh, and what they left lying about is gone. */
static void start_round(rp_world *world) {
    match_state *match = &world->state.match;
    expression round_time = match_of(world)->round_time;
    match->phase = RP_MATCH_ROUND;
    match->round++;
    match->winner = 0;
    match->ends = round_time ? after(world, round_time) : NEVER;
    FOR_EACH (team_state, team, world, match->teams) {
        *team = (team_state){ .wins = team->wins };
    }
    announce(world, RP_EVENT_ROUND_STARTED);
    for (uint32_t place = 1; place < world->state.actors.count; place++) {
        if (actor_at(world, place)->type && actor_at(world, place)->owner) {
            rpi_dismiss(world, actor_at(world, place));
        }
    }
    rpi_run_due(world);
    for (uint32_t place = 1; place < world->state.actors.count; place++) {
        if (actor_at(world, place)->type && actor_at(world, place)->seat.role) {
            respawn(world, actor_at(world, place));
        }
    }
}

static uint32_t score_of(const team_state *team) {
    return team->score;
}

static uint32_t wins_of(const team_state *team) {
    return team->wins;
}

/* The one team with the most, or 0. */
static uint32_t leader(const rp_world *world, uint32_t (*measure)(const team_state *team)) {
    const team_state *teams = LIST_AT(team_state, world, world->state.match.teams);
    uint32_t best = 0;
    uint32_t most = 0;
    for (uint32_t index = 0; index < world->state.match.teams.count; index++) {
        uint32_t amount = measure(&teams[index]);
        best = amount > most ? index + 1 : amount == most ? 0 : best;
        most = amount > most ? amount : most;
    }
    return best;
}

static void end_round(rp_world *world, uint32_t winner) {
    match_state *match = &world->state.match;
    if (winner) {
        LIST_AT(team_state, world, match->teams)[winner - 1].wins++;
    }
    match->phase = RP_MATCH_INTERMISSION;
    match->winner = winner;
    match->ends = after(world, match_of(world)->intermission);
    announce(world, RP_EVENT_ROUND_ENDED);
    if (match->round >= match_of(world)->rounds) {
        match->phase = RP_MATCH_OVER;
        match->winner = leader(world, wins_of);
        match->ends = NEVER;
        announce(world, RP_EVENT_MATCH_ENDED);
    }
}

/* ---- A tick ---- */

/* Who is left, as far as elimination needs to know. */
typedef struct headcount {
    uint32_t survivor; /* some team with a living player */
    bool contested;    /* so has another */
    bool bereaved;     /* some player is dead */
    bool at_limit;
} headcount;

static void note_death(rp_world *world, actor_state *victim, headcount *count) {
    const match_def *rules = match_of(world);
    const team_state *own = team_of(world, victim);
    team_state *scorer = team_of(world, find_actor(world, victim->seat.killer));
    if (own && scorer && scorer != own) {
        scorer->score++;
        count->at_limit |= rules->score_limit && scorer->score >= rules->score_limit;
    }
    victim->seat.killer = 0;
    if (victim->seat.returns == NEVER && !(own && rules->elimination)) {
        victim->seat.returns = after(world, rules->respawn) - (world->state.now - victim->born);
    }
}

static void referee(rp_world *world, uint32_t place, float floor, headcount *count) {
    actor_state *actor = actor_at(world, place);
    if (is_alive(actor) && actor->seat.role != SEAT_PROP && actor->position.y < floor) {
        begin_cause(world, actor->handle, (uint64_t)world->state.now + 6);
        rpi_kill(world, actor, 0, nullptr);
        rpi_run_due(world);
        actor = actor_at(world, place);
    }
    if (!is_alive(actor) && actor->type) {
        note_death(world, actor, count);
        count->bereaved |= team_of(world, actor) != nullptr;
        if (respawn_time(world, actor) <= world->state.now) {
            respawn(world, actor);
        }
        return;
    }
    actor->seat.returns = NEVER; /* a command may have brought it back early */
    if (team_of(world, actor)) {
        count->contested |= count->survivor && count->survivor != actor->team;
        count->survivor = actor->team;
    }
}

void rpi_match_tick(rp_world *world) {
    const match_state *match = &world->state.match;
    if (world->predicting || (match->phase != RP_MATCH_ROUND && match->phase != RP_MATCH_INTERMISSION)) {
        return;
    }
    headcount count = {};
    begin_cause(world, 0, (uint64_t)world->state.now + 5);
    float floor = (float)setting(world, match_of(world)->floor, DEFAULT_FLOOR);
    for (uint32_t place = 1; match->phase == RP_MATCH_ROUND && place < world->state.actors.count; place++) {
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, flags, team);
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, position, position);
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, seat, seat);
        if (actor_at(world, place)->seat.role) {
            referee(world, place, floor, &count);
        }
    }
    begin_cause(world, 0, (uint64_t)world->state.now + 6);
    if (match_of(world)->elimination && count.bereaved && !count.contested) {
        end_round(world, count.survivor);
    } else if (match->phase == RP_MATCH_ROUND && (count.at_limit || match->ends <= world->state.now)) {
        end_round(world, leader(world, score_of));
    } else if (match->ends <= world->state.now) {
        start_round(world);
    }
    forget_instant(world);
}

rp_status rpi_match_begin(rp_world *world) {
    const rp_rules *rules = world->rules;
    span teams = match_of(world)->teams;
    span props = match_of(world)->props;
    rp_status status = rpi_world_enter(world);
    if (status != RP_OK) {
        return status;
    }
    begin_cause(world, 0, 5);
    rpi_list_insert(world, &world->state.match.teams, 0, teams.count ? teams.count : DEFAULT_TEAMS, sizeof(team_state));
    start_round(world);
    for (uint32_t team = 1; team <= teams.count && !world->failed; team++) {
        span roster = team_def_of(world, team)->roster;
        for (uint32_t index = 0; index < roster.count; index++) {
            add_player(world, rules->players.at[roster.first + index].type, team, index + 1);
            forget_instant(world);
        }
    }
    for (uint32_t index = 0; index < props.count && !world->failed; index++) {
        const prop_def *prop = &rules->props.at[props.first + index];
        bring_in(world, spawn_command(world, prop->type, 0), prop->spot, (seat_state){ SEAT_PROP, index, 0, NEVER });
        forget_instant(world);
    }
    /* A spawn that was refused has left its reason. */
    return rpi_world_leave(world, world->error.status);
}

/* ---- Joining and leaving ---- */

static uint32_t emptiest_team(const rp_world *world) {
    uint32_t best = 0;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t team = 1; team <= world->state.match.teams.count; team++) {
        uint32_t taken = 0;
        FOR_EACH (const actor_state, actor, world, world->state.actors) {
            taken += actor->seat.role == SEAT_TAKEN && actor->team == team;
        }
        best = taken < fewest ? team : best;
        fewest = taken < fewest ? taken : fewest;
    }
    return best;
}

rp_status rpi_match_join(rp_world *world, rp_command *command, actor_state *) {
    uint32_t team = command->team ? command->team : emptiest_team(world);
    uint32_t type = command->name ? rpi_command_row(world, RP_KIND_ACTOR, command->name) : 0;
    if (world->state.match.phase == RP_MATCH_NONE) {
        return rpi_fail(&world->error, RP_ERROR_STATE, "the world plays no match: create it with RP_WORLD_MATCH");
    }
    if (team - 1 >= world->state.match.teams.count) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "the match has no team %" PRIu32, team);
    }
    if (command->name && !type) {
        return RP_ERROR_NAME;
    }
    actor_state *open = nullptr;
    uint32_t highest = 0;
    FOR_EACH (actor_state, actor, world, world->state.actors) {
        if (team_of(world, actor) && actor->team == team) {
            open = !open && actor->seat.role == SEAT_OPEN && (!type || actor->type == type) ? actor : open;
            highest = actor->seat.number > highest ? actor->seat.number : highest;
        }
    }
    span roster = team_def_of(world, team)->roster;
    type = type || roster.count == 0 ? type : world->rules->players.at[roster.first].type;
    if (!open && !type) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "the team has no roster, so name a type of actor");
    }
    open = open ? open : add_player(world, type, team, (highest > roster.count ? highest : roster.count) + 1);
    if (!open) {
        return rpi_fail(&world->error, RP_ERROR_MEMORY, "there is no room for another actor");
    }
    open->seat.role = SEAT_TAKEN;
    command->actor = open->handle;
    return RP_OK;
}

rp_status rpi_match_leave(rp_world *world, rp_command *command, actor_state *actor) {
    if (!team_of(world, actor)) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "actor %" PRIu32 " is no player", command->actor);
    }
    actor->seat.role = SEAT_OPEN;
    return RP_OK;
}
