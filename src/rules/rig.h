/* Compiled rigs and levels. */
#ifndef RP_RULES_RIG_H
#define RP_RULES_RIG_H

#include "rules/actions.h"

/* What a hitbox stands for. Its shape is the same row of `shapes`. */
typedef struct hitbox_def {
    ROW(symbols) name; /* also the bone that a host reports */
    ROW(symbols) zone;
} hitbox_def;

typedef struct rig_def {
    ROW(symbols) name;
    SPAN(hitboxes) hitboxes;
    rp_vec3 eye;
    float height; /* of its top at rest */
    float reach;  /* no position is further than this from the nearest of its hitboxes */
} rig_def;

#endif
