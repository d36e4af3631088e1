/* Compiled rigs, clips and movers. Shapes are in root space: the feet are at the origin and the face is to +Z. */
#ifndef RP_RULES_RIG_H
#define RP_RULES_RIG_H

#include "rules/actions.h"

/* What a hitbox or a socket stands for. Its shape at rest is the same row of `shapes`; a socket's is a capsule. */
typedef struct hitbox_def {
    ROW(symbols) name; /* also the bone that a host reports */
    ROW(symbols) zone;
    uint32_t follows;  /* 1 + the place in the rig of the hitbox that carries it, or 0 */
    rp_transform bone; /* at rest */
} hitbox_def;

/* A frame is the shapes of all its rig's hitboxes and sockets. A loop's last frame leads back to its first. */
typedef struct clip_def {
    ROW(symbols) name;
    SPAN(frames) shapes; /* of one frame after another, at least one */
    uint32_t rate;       /* frames a second, at least 1 */
    uint32_t loop;
} clip_def;

/* A set of clips. Each rig that plays it has its own copy of them. */
typedef struct animation_def {
    ROW(symbols) name;
} animation_def;

typedef struct rig_def {
    ROW(symbols) name;
    SPAN(hitboxes) hitboxes;
    SPAN(hitboxes) sockets; /* the rows right after its hitboxes */
    SPAN(clips) clips;
    rp_vec3 eye;
    float height; /* of its top at rest */
    float reach;  /* no position is further than this from the nearest of its hitboxes */
} rig_def;

static inline uint32_t part_count(const rig_def *rig) {
    return rig->hitboxes.count + rig->sockets.count;
}

/* One entry of an actor's `clips`: whatever asks for `name` gets the rig's clip `clip`. */
typedef struct clip_alias_def {
    ROW(symbols) name;
    ROW(symbols) clip;
} clip_alias_def;

typedef struct mover_def {
    expression radius;           /* [0.4] */
    expression step;             /* [0.35] */
    expression slope;            /* [50] */
    expression gravity;          /* [9.81] */
    expression acceleration;     /* [60] */
    expression air_acceleration; /* [15] */
    expression friction;         /* [12] */
} mover_def;

#endif
