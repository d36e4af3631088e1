#include "feed.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct player_row {
    rp_player_info place;
    rp_actor_info actor; /* as last read */
    char *name;
    double damage;
} player_row;

struct match_feed {
    const rp_rules *rules;
    bool json, explain;
    player_row *players; /* by actor, until the scoreboard ranks them */
    uint32_t player_count;
    rp_team_info *teams;
    char **team_names;
    uint32_t team_count;
    int name_width, team_width, type_width;
};

/* ---- Text ---- */

static int width_of(const char *text) {
    int characters = 0;
    for (; *text; text++) {
        characters += ((unsigned char)*text & 0xC0) != 0x80;
    }
    return characters;
}

static void widen(int *width, const char *text) {
    *width = width_of(text) > *width ? width_of(text) : *width;
}

static void print_column(const char *text, int width) {
    printf("%s%*s", text, width > width_of(text) ? width - width_of(text) + 2 : 2, "");
}

static void print_time(int64_t time) {
    int64_t tenths = time / (RP_TIME_PER_SECOND / 10);
    printf("%3" PRId64 ":%02d.%d  ", tenths / 600, (int)(tenths / 10 % 60), (int)(tenths % 10));
}

static const char *text_of(const match_feed *feed, rp_name name) {
    return rp_rules_text(feed->rules, name);
}

/* ---- Players ---- */

static int by_actor(const void *first, const void *second) {
    rp_actor a = ((const player_row *)first)->place.actor;
    rp_actor b = ((const player_row *)second)->place.actor;
    return (a > b) - (a < b);
}

static int by_rank(const void *first, const void *second) {
    const player_row *a = first;
    const player_row *b = second;
    if (a->place.team != b->place.team) {
        return a->place.team < b->place.team ? -1 : 1;
    }
    if (a->actor.kills != b->actor.kills) {
        return a->actor.kills > b->actor.kills ? -1 : 1;
    }
    return a->damage > b->damage ? -1 : a->damage < b->damage ? 1 : by_actor(a, b);
}

static player_row *find_player(const match_feed *feed, rp_actor actor) {
    player_row wanted = { .place.actor = actor };
    return bsearch(&wanted, feed->players, feed->player_count, sizeof wanted, by_actor);
}

/* "Ada (red)", or the type of an actor that is no player. */
static void print_actor(const match_feed *feed, const rp_world *world, rp_actor actor, bool in_column) {
    const player_row *player = find_player(feed, actor);
    rp_actor_info info = {};
    rp_actor_read(world, actor, &info);
    char *text = player && player->place.name
                     ? format_text("%s (%s)", player->name, feed->team_names[player->place.team - 1])
                     : format_text("%s", player ? player->name : text_of(feed, info.type));
    if (in_column) {
        print_column(text, feed->name_width + (feed->players[0].place.name ? feed->team_width + 3 : 0));
    } else {
        fputs(text, stdout);
    }
    free(text);
}

static void meet_teams(match_feed *feed, const rp_world *world) {
    feed->team_count = rp_match_teams(world, nullptr, 0);
    feed->teams = allocate(feed->team_count, sizeof(rp_team_info));
    feed->team_names = allocate(feed->team_count, sizeof(char *));
    rp_match_teams(world, feed->teams, feed->team_count);
    for (uint32_t i = 0; i < feed->team_count; i++) {
        const char *unnamed = i == 0 ? "red" : "blue";
        feed->team_names[i] = format_text("%s", feed->teams[i].name ? text_of(feed, feed->teams[i].name) : unnamed);
        widen(&feed->team_width, feed->team_names[i]);
    }
}

static void meet_players(match_feed *feed, const rp_world *world) {
    feed->player_count = rp_match_players(world, nullptr, 0);
    rp_player_info *places = allocate(feed->player_count, sizeof(rp_player_info));
    feed->players = allocate(feed->player_count, sizeof(player_row));
    rp_match_players(world, places, feed->player_count);
    for (uint32_t i = 0; i < feed->player_count; i++) {
        player_row *player = &feed->players[i];
        player->place = places[i];
        rp_actor_read(world, places[i].actor, &player->actor);
        player->name = places[i].name ? format_text("%s", text_of(feed, places[i].name))
                                      : format_text("%s %u", feed->team_names[places[i].team - 1], places[i].number);
        widen(&feed->name_width, player->name);
        widen(&feed->type_width, text_of(feed, player->actor.type));
    }
    free(places);
    qsort(feed->players, feed->player_count, sizeof(player_row), by_actor);
}

match_feed *open_feed(const rp_world *world, const char *title, uint64_t seed, bool json, bool explain) {
    match_feed *feed = allocate(1, sizeof *feed);
    *feed = (match_feed){ .rules = rp_world_rules(world), .json = json, .explain = explain };
    meet_teams(feed, world);
    meet_players(feed, world);
    if (!json) {
        printf("%s, seed %" PRIu64 ": %u bots in %u teams\n", title, seed, feed->player_count, feed->team_count);
    }
    return feed;
}

/* ---- Events ---- */

/* "rifle, head" */
static void print_means(const match_feed *feed, const rp_event *event) {
    const char *parts[] = { text_of(feed, event->item.name ? event->item.name : event->name),
                            text_of(feed, event->zone), event->flags & RP_EVENT_RADIAL ? "blast" : "",
                            event->flags & RP_EVENT_CRITICAL ? "critical" : "" };
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (*parts[i]) {
            printf("%s%s", separator, parts[i]);
            separator = ", ";
        }
    }
    if (!*separator) {
        fputs(event->name == rp_name_of("fall") ? "fall" : "no weapon", stdout);
    }
}

static void print_death(const match_feed *feed, const rp_world *world, const rp_event *event) {
    bool by_another = event->source && event->source != event->actor;
    print_time(event->time);
    print_actor(feed, world, by_another ? event->source : event->actor, true);
    fputs(by_another ? "killed  " : "died    ", stdout);
    print_actor(feed, world, by_another ? event->actor : 0, true);
    print_means(feed, event);
    putchar('\n');
}

static void print_contribution(const match_feed *feed, const rp_contribution *part) {
    bool is_factor = part->kind == RP_CONTRIBUTION_STEP || part->kind == RP_CONTRIBUTION_ZONE ||
                     part->kind == RP_CONTRIBUTION_FALLOFF;
    printf("%s%s%s", rp_contribution_kind_text(part->kind), part->name ? " " : "", text_of(feed, part->name));
    if (is_factor) {
        printf(" x%.3g =", part->operand);
    } else if (part->kind != RP_CONTRIBUTION_BASE) {
        printf(" %+.10g =", part->after - part->before);
    }
    printf(" %.10g", part->after);
}

static void print_hit(const match_feed *feed, const rp_world *world, const rp_event *event) {
    uint32_t count = 0;
    rp_contribution *parts = explain_event(world, event, &count);
    if (count > 0) {
        print_time(event->time);
        print_actor(feed, world, event->source, true);
        fputs("hit     ", stdout);
        print_actor(feed, world, event->actor, true);
        print_means(feed, event);
        if (event->kind == RP_EVENT_DAMAGE) {
            printf(": dealt %.10g", event->amount);
        } else {
            printf(": %s", rp_event_kind_text(event->kind));
        }
        for (uint32_t i = 0; i < count; i++) {
            fputs(i == 0 ? "\n             " : "; ", stdout);
            print_contribution(feed, &parts[i]);
        }
        putchar('\n');
    }
    free(parts);
}

static void print_result(match_feed *feed, const rp_world *world, const rp_event *event) {
    bool is_round = event->kind == RP_EVENT_ROUND_ENDED;
    rp_match_teams(world, feed->teams, feed->team_count);
    print_time(event->time);
    if (is_round) {
        printf("Round %.0f ", event->amount);
    } else {
        fputs("The match ", stdout);
    }
    printf("%s%s:", event->slot ? "goes to " : "is a draw", event->slot ? feed->team_names[event->slot - 1] : "");
    for (uint32_t i = 0; i < feed->team_count; i++) {
        printf("%s %s %u", i ? "," : "", feed->team_names[i], is_round ? feed->teams[i].score : feed->teams[i].wins);
    }
    puts(is_round ? " in kills" : " in rounds");
}

static void print_event(match_feed *feed, const rp_world *world, const rp_event *event) {
    if (event->kind == RP_EVENT_DEATH && find_player(feed, event->actor)) {
        print_death(feed, world, event);
    } else if (event->kind == RP_EVENT_ROUND_STARTED) {
        putchar('\n');
        print_time(event->time);
        printf("Round %.0f starts\n", event->amount);
    } else if (event->kind == RP_EVENT_ROUND_ENDED || event->kind == RP_EVENT_MATCH_ENDED) {
        print_result(feed, world, event);
    } else if (feed->explain && event->kind != RP_EVENT_BLOCK && event->kind != RP_EVENT_DEATH) {
        print_hit(feed, world, event);
    }
}

void feed_events(match_feed *feed, const rp_world *world) {
    uint32_t count = 0;
    const rp_event *events = rp_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const rp_event *event = &events[i];
        player_row *dealer = event->kind == RP_EVENT_DAMAGE ? find_player(feed, event->source) : nullptr;
        if (dealer && event->source != event->actor) {
            dealer->damage += event->amount;
        }
        if (feed->json) {
            print_event_json(world, event);
        } else {
            print_event(feed, world, event);
        }
    }
}

/* ---- The scoreboard ---- */

static void print_scoreboard(match_feed *feed, int64_t time, bool finished) {
    const char *titles[] = { "Team", "Player", "Type" };
    int *widths[] = { &feed->team_width, &feed->name_width, &feed->type_width };
    if (!finished) {
        print_time(time);
        puts("Stopped");
    }
    putchar('\n');
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        widen(widths[i], titles[i]);
        print_column(titles[i], *widths[i]);
    }
    puts("Kills  Deaths  Assists   Damage");
    for (const player_row *player = feed->players; player < feed->players + feed->player_count; player++) {
        print_column(feed->team_names[player->place.team - 1], feed->team_width);
        print_column(player->name, feed->name_width);
        print_column(text_of(feed, player->actor.type), feed->type_width);
        printf("%5u  %6u  %7u  %7.0f\n", player->actor.kills, player->actor.deaths, player->actor.assists,
               player->damage);
    }
}

static void print_summary_json(const match_feed *feed, int64_t time, uint32_t winner, const char *hash) {
    json_t *teams = json_array();
    json_t *players = json_array();
    for (uint32_t i = 0; i < feed->team_count; i++) {
        json_array_append_new(teams,
                              json_pack("{ss sI sI}", "name", feed->team_names[i], "score",
                                        (json_int_t)feed->teams[i].score, "wins", (json_int_t)feed->teams[i].wins));
    }
    for (const player_row *player = feed->players; player < feed->players + feed->player_count; player++) {
        json_array_append_new(players,
                              json_pack("{sI ss ss ss sI sI sI sf}", "actor", (json_int_t)player->place.actor, "name",
                                        player->name, "team", feed->team_names[player->place.team - 1], "type",
                                        text_of(feed, player->actor.type), "kills", (json_int_t)player->actor.kills,
                                        "deaths", (json_int_t)player->actor.deaths, "assists",
                                        (json_int_t)player->actor.assists, "damage", to_four_decimals(player->damage)));
    }
    print_json(json_pack("{so ss ss? so so ss}", "time", seconds_json(time), "kind", "summary", "winner",
                         winner ? feed->team_names[winner - 1] : nullptr, "teams", teams, "players", players, "hash",
                         hash));
}

void close_feed(match_feed *feed, const rp_world *world) {
    rp_world_info clock;
    rp_match_info match;
    rp_world_read(world, &clock);
    rp_match_read(world, &match);
    rp_match_teams(world, feed->teams, feed->team_count);
    for (uint32_t i = 0; i < feed->player_count; i++) {
        rp_actor_read(world, feed->players[i].place.actor, &feed->players[i].actor);
    }
    qsort(feed->players, feed->player_count, sizeof(player_row), by_rank);
    char *hash = format_text("%016" PRIx64, rp_world_hash(world));
    if (feed->json) {
        print_summary_json(feed, clock.time, match.phase == RP_MATCH_OVER ? match.winner : 0, hash);
    } else {
        print_scoreboard(feed, clock.time, match.phase == RP_MATCH_OVER);
        printf("\nState hash: %s\n", hash);
    }
    free(hash);
    for (uint32_t i = 0; i < feed->player_count; i++) {
        free(feed->players[i].name);
    }
    for (uint32_t i = 0; i < feed->team_count; i++) {
        free(feed->team_names[i]);
    }
    free(feed->players);
    free(feed->teams);
    free(feed->team_names);
    free(feed);
}
