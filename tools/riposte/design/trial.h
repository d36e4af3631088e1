/* One weapon against one target that stands still, played by the engine. */
#ifndef RIPOSTE_TRIAL_H
#define RIPOSTE_TRIAL_H

#include "cli.h"

typedef struct weapon {
    rp_name wielder; /* a type of actor */
    rp_name item;    /* 0 for the wielder's own attacks */
    rp_name attack;  /* the first ability that its button starts */
    uint64_t button;
    uint64_t harmless; /* the buttons that may be tried for a reload */
    bool charges;      /* it attacks when the button is let go */
} weapon;

typedef struct trial {
    const rp_rules *rules;
    const rp_level *no_walls;
    weapon arm;
    rp_name target, zone;
    float range;
    double patience; /* seconds */
    uint64_t seed;
} trial;

typedef struct verdict {
    bool hurt, killed;
    double hits, uses, reloads;
    double seconds;       /* from the first press to the death */
    rp_name attack, item; /* what the button first started, and what granted that */
} verdict;

/* Nothing happens if the wielder cannot take the item in hand. */
verdict run_trial(const trial *setup);

#endif
