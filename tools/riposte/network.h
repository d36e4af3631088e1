/* `riposte run --clients`: a match in which bots play through clients, and how well the network served them. */
#ifndef RIPOSTE_NETWORK_H
#define RIPOSTE_NETWORK_H

#include "cli.h"

typedef struct network_settings {
    uint32_t clients;  /* 0 for a match with no network */
    double ping, loss; /* milliseconds, and percent */
    uint64_t seed;
    rp_bot_desc bot;
} network_settings;

typedef struct network_run network_run;

network_settings network_options(const arguments *given, uint64_t seed, rp_bot_desc bot);

/* Takes a place in the match for each client. Prints what went wrong and returns nullptr on failure. */
network_run *open_network(rp_world *world, const network_settings *settings);

/* In place of rp_world_step. */
rp_status network_step(network_run *network, const rp_input *inputs, uint32_t count);

/* Ends the faults and prints the figures. Returns whether every client then agreed with the server. */
bool report_network(network_run *network, bool json);

/* nullptr is allowed. */
void close_network(network_run *network);

#endif
