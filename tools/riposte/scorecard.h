/* How well a playtest's clients predicted, judged by what a game could see of them. */
#ifndef RIPOSTE_SCORECARD_H
#define RIPOSTE_SCORECARD_H

#include "playtest.h"

/* Of predictions that had a verdict. */
typedef struct tally {
    uint64_t made, stood;
} tally;

typedef struct scorecard {
    const playtest *test;
    struct seat_record *records;
    bool is_counting;
    uint64_t corrections;
    /* The rest leave out the times just after somebody else has done something to the player. */
    uint64_t contested;  /* corrections after its attack met another actor otherwise than its client foresaw */
    uint64_t unprovoked; /* all other corrections */
    tally abilities, hitscans, projectiles;
} scorecard;

/* Watches the test's frames from now on, so it must not move. The seats must all be there. */
void open_scorecard(scorecard *card, playtest *test);
void close_scorecard(scorecard *card);

/* Call it after each of the server's steps. */
void score_step(scorecard *card);

#endif
