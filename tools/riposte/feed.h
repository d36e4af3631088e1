/* A match, told to a person or, as lines of JSON, to a program. */
#ifndef RIPOSTE_FEED_H
#define RIPOSTE_FEED_H

#include "cli.h"

typedef struct match_feed match_feed;

/* Introduces the match and its players as they are now. With `explain`, the world needs RP_WORLD_EXPLAIN. */
match_feed *open_feed(const rp_world *world, const char *title, uint64_t seed, bool json, bool explain);

/* Tells of the world's last step. */
void feed_events(match_feed *feed, const rp_world *world);

/* Prints the scoreboard and the state's hash, and frees the feed. */
void close_feed(match_feed *feed, const rp_world *world);

/* A world that plays the rules' match; if that has no players, each side gets some of the armed actors. Prints what
 * went wrong and returns nullptr on failure. */
rp_world *open_match(const rp_rules *rules, const char *title, rp_world_desc desc);

#endif
