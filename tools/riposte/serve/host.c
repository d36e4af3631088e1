#include "serve/host.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "feed.h"

static uint64_t stamp_of(const json_t *files) {
    uint64_t stamp = 0;
    for (size_t index = 0; index < json_array_size(files); index++) {
        struct stat file = {};
        stat(json_string_value(json_array_get(files, index)), &file);
        stamp = stamp * 1000003 + (uint64_t)file.st_mtim.tv_sec * 1000000007 + (uint64_t)file.st_mtim.tv_nsec +
                (uint64_t)file.st_size;
    }
    return stamp;
}

/* For the page's editor. Empty unless all of them are UTF-8, which a pack is not. */
static json_t *sources_of(const json_t *files) {
    json_t *sources = json_array();
    for (size_t index = 0; index < json_array_size(files); index++) {
        size_t size = 0;
        char *text = read_file(json_string_value(json_array_get(files, index)), &size);
        json_t *entry =
            text && !rp_is_pack(text, size) ? json_pack("[O,s%]", json_array_get(files, index), text, size) : nullptr;
        free(text);
        if (json_array_append_new(sources, entry) != 0) {
            json_array_clear(sources);
            break;
        }
    }
    return sources;
}

/* The files are watched even if they do not compile, since the next save may mend them. */
static rp_rules *compile(host *match) {
    json_array_clear(match->files);
    rp_rules *rules = open_rules(&(rules_source){ .path = match->path, .files = match->files, .warn = true });
    match->stamp = stamp_of(match->files);
    return rules;
}

static void adopt(host *match, rp_rules *rules) {
    rp_rules_destroy(match->rules);
    json_decref(match->sources);
    match->rules = rules;
    match->sources = sources_of(match->files);
}

static void end_match(host *match) {
    rp_server_destroy(match->server);
    rp_world_destroy(match->world);
    match->server = nullptr;
    match->world = nullptr;
}

static bool begin_match(host *match) {
    rp_error error;
    match->world =
        open_match(match->rules, match->path ? match->path : "The arena", (rp_world_desc){ .seed = ++match->seed });
    match->server =
        match->world ? rp_server_create(match->world, &(rp_server_desc){ .max_peers = MOST_GUESTS }, &error) : nullptr;
    if (match->world && !match->server) {
        fail("%s", error.message);
    }
    for (guest *each = match->guests; each < match->guests + MOST_GUESTS; each++) {
        each->actor = 0;
    }
    rp_bots_reset(match->bots, match->seed);
    match->ticks_since_end = 0;
    return match->server && rp_bots_fill(match->bots, match->world, nullptr) == RP_OK;
}

bool open_host(host *match, const char *path, uint64_t seed, double break_seconds) {
    *match = (host){ .path = path,
                     .seed = seed,
                     .break_seconds = break_seconds,
                     .files = json_array(),
                     .bots = or_exit(rp_bots_create(0, nullptr, nullptr)) };
    rp_rules *rules = compile(match);
    if (rules) {
        adopt(match, rules);
    }
    return rules && begin_match(match);
}

void close_host(host *match) {
    end_match(match);
    rp_bots_destroy(match->bots);
    rp_rules_destroy(match->rules);
    json_decref(match->files);
    json_decref(match->sources);
}

bool reload_if_changed(host *match) {
    rp_rules *rules = stamp_of(match->files) != match->stamp ? compile(match) : nullptr;
    if (!rules) {
        return true;
    }
    /* A world keeps the tick rate that it was made with, and a client takes that of the rules. */
    if (rp_rules_tick_rate(rules) != rp_rules_tick_rate(match->rules)) {
        end_match(match);
    } else if (rp_world_reload(match->world, rules) != RP_OK) {
        fail("the match keeps its rules: %s", rp_world_error(match->world));
        rp_rules_destroy(rules);
        return true;
    }
    adopt(match, rules);
    fprintf(stderr, "Reloaded %s\n", match->path);
    return match->world || begin_match(match);
}

/* A guest keeps its actor until its socket closes, through a reload or a stall. It may play only what is armed. */
static void seat(host *match, uint64_t peer) {
    guest *newcomer = &match->guests[peer];
    rp_actor_info info;
    if (rp_actor_read(match->world, newcomer->actor, &info) != RP_OK) {
        uint32_t count = rp_rules_armed_actors(match->rules, nullptr, 0);
        rp_name *armed = allocate(count, sizeof *armed);
        rp_name type = 0;
        for (uint32_t index = rp_rules_armed_actors(match->rules, armed, count); index-- > 0;) {
            type = armed[index] == newcomer->fighter ? armed[index] : type;
        }
        free(armed);
        newcomer->actor = rp_match_join(match->world, 0, type);
        rp_bots_fill(match->bots, match->world, nullptr);
    }
    rp_server_assign(match->server, peer, newcomer->actor);
    match->names_version++;
}

bool step_host(host *match) {
    rp_match_info score;
    rp_match_read(match->world, &score);
    if (score.phase == RP_MATCH_OVER &&
        ++match->ticks_since_end > match->break_seconds * rp_rules_tick_rate(match->rules)) {
        end_match(match);
        if (!begin_match(match)) {
            return false;
        }
    }
    uint32_t count;
    const rp_input *inputs = rp_bots_think(match->bots, match->world, &count);
    if (rp_server_step(match->server, inputs, count) != RP_OK) {
        fail("%s", rp_world_error(match->world));
        return false;
    }
    const rp_peer_event *events = rp_server_peer_events(match->server, &count);
    for (const rp_peer_event *event = events; event < events + count; event++) {
        if (event->kind == RP_PEER_JOINED && match->guests[event->peer].present) {
            seat(match, event->peer);
        }
    }
    return true;
}

int admit_guest(host *match, const char *hello, size_t size) {
    json_t *message = json_loadb(hello, size, 0, nullptr);
    const char *name;
    const char *fighter;
    bool valid =
        json_unpack(message, "{s:s,s:s}", "name", &name, "fighter", &fighter) == 0 && strlen(name) <= LONGEST_NAME;
    int peer = 0;
    while (peer < MOST_GUESTS && match->guests[peer].present) {
        peer++;
    }
    if (valid && peer < MOST_GUESTS) {
        match->guests[peer] = (guest){ .present = true, .fighter = rp_name_of(fighter) };
        memcpy(match->guests[peer].name, name, strlen(name) + 1);
        match->names_version++;
    }
    json_decref(message);
    return valid && peer < MOST_GUESTS ? peer : -1;
}

void dismiss_guest(host *match, int peer) {
    rp_server_drop(match->server, (uint64_t)peer);
    rp_match_leave(match->world, match->guests[peer].actor);
    rp_bots_fill(match->bots, match->world, nullptr);
    match->guests[peer] = (guest){};
    match->names_version++;
}

char *names_message(const host *match) {
    json_t *names = json_array();
    for (const guest *each = match->guests; each < match->guests + MOST_GUESTS; each++) {
        if (each->actor) {
            json_array_append_new(names, json_pack("[I,s]", (json_int_t)each->actor, each->name));
        }
    }
    char *text = or_exit(json_dumps(names, JSON_COMPACT));
    json_decref(names);
    return text;
}
