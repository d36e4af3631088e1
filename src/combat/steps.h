/* A hit on its way through the pipeline, and the steps that rules add to it. */
#ifndef RP_COMBAT_STEPS_H
#define RP_COMBAT_STEPS_H

#include "combat/damage.h"

typedef struct passage {
    rp_world *world;
    hit *blow;
    actor_state *target;
    actor_state *sender, *owner; /* whose outgoing steps apply; either may be nullptr */
    uint32_t hooks;              /* the stages at which anybody has steps */
    contribution_array *notes;
    bool blocking;    /* `defend` has come to its blocks */
    bool preview;     /* nothing may change */
    uint32_t stopped; /* the outcome that stopped it, if any */
    double absorbed;
} passage;

/* Runs the attack's own steps, then its sender's, then its target's, each oldest first, until one stops the hit. */
void rpi_run_steps(passage *path, enum stage stage);

/* Scales every part of the hit to a new total, and explains it. */
void rpi_passage_scale(passage *path, double amount, uint32_t kind, rp_name name, rp_actor whose);

#endif
