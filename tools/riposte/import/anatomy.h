/* What each node of a model is, and which bone each piece of its surface belongs to. */
#ifndef RIPOSTE_IMPORT_ANATOMY_H
#define RIPOSTE_IMPORT_ANATOMY_H

#include "model.h"

typedef enum zone { ZONE_UNKNOWN, ZONE_HEAD, ZONE_BODY, ZONE_ARM, ZONE_HAND, ZONE_LEG, ZONE_COUNT } zone;

typedef enum side { SIDE_NONE, SIDE_LEFT, SIDE_RIGHT } side;

enum {
    TRAIT_MINOR = 1 << 0,  /* a finger, a toe or part of a face: it joins a neighbour's hitbox */
    TRAIT_TWIST = 1 << 1,  /* a helper that bends the skin of its parent */
    TRAIT_LOWER = 1 << 2,  /* the half of a limb below its elbow or knee */
    TRAIT_GIRDLE = 1 << 3, /* a shoulder or a hip, which some rigs call the upper half of the limb */
    TRAIT_SPINE = 1 << 4,
    TRAIT_EYE = 1 << 5,
    TRAIT_FOOT = 1 << 6,
    TRAIT_SOCKET = 1 << 7, /* where a hand holds things */
    TRAIT_DIGIT = 1 << 8   /* a finger, if it is on an arm */
};

typedef struct bone {
    zone zone;
    side side;
    unsigned traits;
    uint32_t owner; /* the node that its skin counts as belonging to */
    mean skin;      /* the area and the middle of the surface that it owns, at rest */
} bone;

typedef struct anatomy {
    bone *bones;                 /* for each node */
    uint32_t (*corner_bones)[3]; /* for each triangle: the owner of the third nearest each corner */
    float area;
} anatomy;

/* names.c: what a name says by itself. */
bone bone_from_name(const char *name);

/* What rules call it. What is unknown is body. */
const char *zone_name(zone which);

/* ---- anatomy.c ---- */

anatomy anatomy_of(const model *shape);
void anatomy_destroy(anatomy *body);

/* The surface of a zone on one side, or on any for SIDE_NONE. */
mean skin_of_zone(const model *shape, const anatomy *body, zone which, side on);

/* Two arms and two legs, and a head that is above the legs. */
bool is_humanoid(const model *shape, const anatomy *body);

/* The socket in a hand, or else the hand, or else the end of the arm; NONE if it has no such. */
uint32_t grip_bone(const model *shape, const anatomy *body, side on);

/* ---- props.c ---- */

/* Fills in `held`, and takes those props out of the mesh unless it keeps them. */
void find_props(model *shape, bool keeps_them);

static inline uint32_t held_node(const model *shape, uint32_t corner) {
    return shape->bindings[shape->held[corner].bindings[0]].node;
}

/* The furthest point of what a hand holds; the grip if there is nothing. */
rp_vec3 held_tip(const model *shape, uint32_t hand, rp_vec3 grip);

/* ---- placement.c ---- */

/* Zero means to work it out. Directions are in the file's axes, once an FBX file's own settings are applied. */
typedef struct placement_options {
    rp_vec3 up, forward;
    float scale, height;
} placement_options;

/* Sets `placement` so that the character stands at the origin, Y up and facing +Z, in metres. Prints each guess, and
 * fails if the size that results is absurd. */
bool place_character(model *shape, placement_options options);

/* Applies the options, and guesses nothing. */
void place_scene(model *shape, placement_options options);

#endif
