/* Work in progress. All of it is finished before a step or a command returns, so none of it is state. */
#ifndef RP_STATE_WORK_H
#define RP_STATE_WORK_H

#include <riposte/events.h>

#include "rules/definitions.h"
#include "state/state.h"

constexpr int MAX_CHAIN_DEPTH = 16;

typedef struct bindings {
    const binding *at;
    uint32_t count;
} bindings;

/* The triggers and steps that led to something, latest first. */
typedef struct chain {
    const struct chain *parent;
    const void *definition; /* of the effect whose trigger fired, or of the step */
} chain;

/* Where some work came from. Event ids and random numbers are hashes of the key, so they owe nothing to what else is
 * happening in the world. */
typedef struct lineage {
    uint64_t key;
    const chain *triggers;
    uint32_t depth;
    uint32_t children, draws;
} lineage;

enum {
    CONTEXT_CARRIED = 1,  /* an effect on self: its hits on self always land */
    CONTEXT_TIMELINE = 2, /* an action of the running ability `instance` */
    CONTEXT_ORIGIN = 4,   /* things happen at `origin`, not where the subject stands */
    CONTEXT_HELD = 8,
    CONTEXT_CANCELLED = 16,
    CONTEXT_PERIODIC = 32 /* amounts scale with `stacks` */
};

/* What the names in an expression or an action stand for. */
typedef struct context {
    rp_actor self, source, target;
    rp_actor subject; /* whom an action acts on by default */
    rp_actor sender;  /* who acts */
    rp_actor credit;  /* the sender, or who spawned it */
    uint32_t side;    /* the sender's */
    uint32_t flags;
    uint32_t item; /* the id of the granting item, which self holds */
    ROW(items) item_type;
    ROW(symbols) cause;
    uint32_t instance; /* the activation or effect, on self */
    uint32_t stacks;
    rp_vec3 origin;
    moment elapsed;
    bindings values;
    bindings launch;              /* if any, the sender's attributes as they were */
    const item_state *loose_item; /* the granting item, where self may not hold it */
    const struct hit *hit;
    lineage from;
} context;

typedef struct damage_part {
    double amount;
    ROW(tags) type;
} damage_part;

/* Beside the RP_EVENT_ flags. */
enum { HIT_EVENT_FLAGS = 0xFFFF, HIT_ON_WALL = 0x10000, HIT_ALLOWED = 0x20000 };
constexpr int HIT_PLACED = RP_EVENT_POINT | RP_EVENT_RADIAL | RP_EVENT_STRIKE | HIT_ON_WALL;

/* Any damage, on its way through the pipeline. Triggers read one as their `event`, whatever happened. */
typedef struct hit {
    const context *sent;
    const attack_def *attack;
    rp_actor source, target;
    uint32_t flags;
    uint32_t part_count;
    damage_part parts[MAX_DAMAGE_TYPES];
    double raw, amount;
    double falloff; /* a factor, from distance or from what the shot went through */
    REFS(tags) tags;
    bindings values;
    rp_name cause; /* a host's name for it, in place of the context's */
    rp_name zone, bone, surface;
    rp_vec3 point, direction;
    float distance, angle, thickness;
    uint32_t contacts;
    lineage from;
} hit;

typedef struct job {
    const context *where;
    SPAN(actions) actions;
} job;

/* One straight stretch of a shot. */
typedef struct flight {
    const context *sent; /* for a projectile, nullptr until it meets something */
    const shot_def *shot;
    rp_filter filter;
    lineage from;
    rp_vec3 origin, direction;
    float length, radius;
    float travelled;
    double multiplier;
    uint32_t contacts;
    uint32_t projectile; /* 1 + its place, or 0 for a hitscan */
    LIST(rp_actor) passed;
} flight;

/* What one effect or perk does to one attribute. */
typedef struct term {
    double operands[MODIFIER_KIND_COUNT];
    uint32_t kinds; /* a bit for each that it has */
    uint32_t group;
    bool outdone;
    uint32_t label;
    rp_actor source;
} term;

/* In the order in which those of one instant run; each blank line starts a phase, within which the oldest is first. */
enum timer_kind {
    TIMER_ACTIONS,
    TIMER_PERIOD,

    TIMER_REGEN,
    TIMER_ITEM_REGEN,

    TIMER_EXPIRY,
    TIMER_CLOSE, /* of a window or an ability */
    TIMER_LIFETIME,
    TIMER_STIR, /* a cooldown or a buffered press runs out */
    TIMER_KIND_COUNT
};

/* A reminder to look at something. Timers are never cancelled: one that no longer matches the state does nothing. */
typedef struct timer {
    moment due;
    uint64_t rank;    /* the phase, then when its owner started */
    uint64_t subject; /* see timers.h */
} timer;

/* An ability that takes no time, which ends once its hits have landed. */
typedef struct finish {
    rp_actor actor;
    uint32_t activation;
    lineage from;
} finish;

#endif
