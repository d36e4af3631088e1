/* The match that `riposte serve` hosts, with no knowledge of sockets. */
#ifndef RIPOSTE_HOST_H
#define RIPOSTE_HOST_H

#include "cli.h"

enum { MOST_GUESTS = 32, LONGEST_NAME = 80 };

/* Somebody who is connected. A guest's peer id is its place among the host's. */
typedef struct guest {
    bool present;
    char name[LONGEST_NAME + 1];
    rp_name fighter;
    rp_actor actor;
} guest;

typedef struct host {
    const char *path; /* nullptr for the arena */
    rp_rules *rules;
    rp_world *world;
    rp_server *server;
    rp_bots *bots;
    uint64_t seed;
    double break_seconds; /* between two matches */
    uint32_t ticks_since_end;
    json_t *files;   /* the paths that the rules were read from, the main one first */
    json_t *sources; /* [path, text] for each, as last compiled */
    uint64_t stamp;  /* of those files as they were on disk */
    guest guests[MOST_GUESTS];
    uint32_t names_version; /* goes up when pages should be told */
} host;

/* Prints what went wrong, if anything did. Close it either way. */
bool open_host(host *match, const char *path, uint64_t seed, double break_seconds);
void close_host(host *match);

/* These two return false, having printed why, if the match cannot go on. */
bool step_host(host *match);

/* Swaps in the rules on disk, if they have changed and compile. */
bool reload_if_changed(host *match);

/* Returns the guest's peer id, or -1 if there is no room or `hello` is not {"name": ..., "fighter": ...}. */
int admit_guest(host *match, const char *hello, size_t size);
void dismiss_guest(host *match, int peer);

/* [[actor, name], ...] as JSON. Free it. */
char *names_message(const host *match);

#endif
