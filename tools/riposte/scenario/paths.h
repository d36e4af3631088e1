/* What a path in an `expect` step reads. */
#ifndef RIPOSTE_SCENARIO_PATHS_H
#define RIPOSTE_SCENARIO_PATHS_H

#include "scenario.h"

typedef enum reading_type { READING_FAULT, READING_NUMBER, READING_TRUTH, READING_ACTOR, READING_NAME } reading_type;

typedef struct reading {
    reading_type type;
    double number;  /* or 1 for true */
    rp_actor actor; /* 0 is none */
    rp_name name;   /* likewise */
    uint32_t kind;  /* the RP_KIND_ of the name */
} reading;

/* READING_FAULT, with a fault, for a path that names nothing. */
reading read_path(scenario *test, const rp_node *path);

#endif
