/* A balance study: every matchup, under every variant of the rules, in batches of fights. A batch's result is a tally:
 * nested JSON objects of whole numbers, which add up to the same in any order and on any machine. */
#ifndef RIPOSTE_BALANCE_H
#define RIPOSTE_BALANCE_H

#include "cli.h"

constexpr int FIGHTS_IN_BATCH = 20;
constexpr int MOST_TEAM_SIZE = 32;

/* Times to kill are tallied to this. */
constexpr int TIME_BINS_PER_SECOND = 20;

typedef struct variant {
    rp_rules *rules;
    json_t *settings; /* what --vary set, by path */
} variant;

typedef struct matchup {
    const char *loadouts[2];
} matchup;

typedef struct fight_settings {
    uint64_t seed;
    double seconds, distance, skill;
    uint32_t fights, team_size;
} fight_settings;

typedef struct study {
    fight_settings settings;
    variant *variants; /* with a baseline, that is the last */
    matchup *matchups;
    uint32_t variant_count, matchup_count;
    bool has_baseline;
    rp_level *yard;
} study;

static inline uint64_t batches_in_matchup(const study *plan) {
    return (plan->settings.fights + FIGHTS_IN_BATCH - 1) / FIGHTS_IN_BATCH;
}

/* Batch n belongs to cell n / batches_in_matchup, and the cells are each variant's matchups in turn. */
static inline uint64_t cell_count(const study *plan) {
    return (uint64_t)plan->variant_count * plan->matchup_count;
}

/* ---- fight.c ---- */

rp_level *make_yard(double distance);

/* {"0" or "1", for each loadout: {"wins": n, "kills": {bin: n}, "damage": {cause: {zone: ten-thousandths}}}} */
json_t *play_batch(const study *plan, uint64_t batch);

void add_tally(json_t *sum, json_t *tally);

/* ---- variants.c ---- */

/* Compiles the grid of --vary, and the baseline. Prints what went wrong, if anything did. */
bool make_variants(const arguments *given, study *plan);

/* ---- sweep.c ---- */

/* An array with the tally of each cell, on the first rank. Elsewhere, or if it was interrupted, nullptr. Remove the
 * journal once the results are safe, and free its path. */
json_t *run_study(const study *plan, uint32_t threads, char **journal_path, int *exit_code);

/* ---- findings.c ---- */

json_t *summarise(const study *plan, json_t *tallies);
void illustrate_findings(FILE *page, const json_t *sheet);

/* ---- cluster_mpi.c or cluster_absent.c ---- */

typedef struct cluster {
    uint32_t rank, size;
} cluster;

/* A lone process is a cluster of one. False, with a message, under a launcher that this build cannot talk to. */
bool cluster_join(cluster *here);
void cluster_leave(const cluster *here, int exit_code);

/* Copies the first rank's bytes to the others. */
void cluster_share(const cluster *here, void *bytes, size_t size);

/* To the first rank. */
void cluster_send(const char *text);

/* What another rank has sent, or nullptr if nothing has come. Free it. */
char *cluster_receive(const cluster *here);

/* Whether a launcher started this process as one of several. */
bool is_one_of_many();

#endif
