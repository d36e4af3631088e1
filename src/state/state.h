/* Everything that a world remembers: one root, and lists in a heap that hold no addresses. A snapshot is a copy of the
 * two. Fields under "derived" can be rebuilt from the others and never change a result; the rest are in the field
 * table. */
#ifndef RP_STATE_STATE_H
#define RP_STATE_STATE_H

#include <riposte/hitscene.h>

#include "base/number.h"
#include "rules/actions.h"

/* An array in the world's heap. Zeroed, it is empty. Its elements move only when it grows. */
typedef struct list {
    uint32_t block, count;
} list;
#define LIST(type) list

/* A value of an effect, ability, perk, projectile or hit. */
typedef struct binding {
    ROW(variables) variable;
    double value;
} binding;

enum {
    ATTRIBUTE_WRITTEN = 1, /* its base no longer follows the rules */
    ATTRIBUTE_LOOPING = 2, /* part of a cycle, which goes round again on the next tick */
    ATTRIBUTE_SAVED = 3,   /* the flags above are state, and the next three are derived */
    ATTRIBUTE_POOL = 4,
    ATTRIBUTE_MODIFIED = 8,
    ATTRIBUTE_REGENERATES = 16,
    ATTRIBUTE_FRESH = 32, /* from here on, set only until it has settled */
    ATTRIBUTE_LOWERED = 64,
    ATTRIBUTE_RAISED = 128,
    ATTRIBUTE_VISITING = 256
};

typedef struct attribute_state {
    ROW(variables) variable;
    uint16_t flags;
    uint16_t bit;   /* derived: its variable's, in a change_mask */
    double current; /* state, because a cycle's value depends on its past */
    double base;
    moment next_regen;
    double min, max; /* state, because they may have read the time, or another actor, as it was */
    /* derived */
    ROW(attributes) def; /* 0 once its last grant has ended */
    uint32_t grant;      /* the effect that brought it, or 0 if it is the actor's or item's own */
} attribute_state;

enum { EFFECT_PAUSED = 1, EFFECT_LOOPING = 2, EFFECT_SAVED = 3, EFFECT_VISITING = 4 };

typedef struct effect_state {
    uint32_t id;      /* rises along the actor's list */
    ROW(effects) def; /* 0 from when it ends until the instant is over */
    uint16_t stacks, flags;
    rp_actor source;
    rp_actor credit; /* the source, or who spawned it */
    uint32_t side;   /* the source's, when it was sent */
    uint32_t item;   /* the id of the item that grants it */
    uint32_t owner;  /* the id of the effect or activation that holds it */
    moment started, expires, next_period;
    LIST(binding) values; /* only those that are not the rules' constants */
} effect_state;

/* What an actor's effects give it, counted: the stacks of each effect that modifies or grants attributes, by its row;
 * then each tag, by TALLY_OF_TAG plus its row. They are in that order. */
constexpr uint32_t TALLY_OF_TAG = 0x80000000U;
typedef struct tally {
    uint32_t row, count;
} tally;

/* Where one action of a running ability stands. Times are along the timeline. */
typedef struct mark_state {
    moment next; /* NEVER once it has run for the last time */
    moment last; /* when it last ran, or -1 */
    moment until, every;
    uint32_t window; /* the id of the effect that it holds open */
    uint32_t kind;   /* of its action, by which a load under other rules finds it again */
} mark_state;

enum {
    ACTIVATION_GRANTED = 1, /* it ends with its grant; one that an action started needs none */
    ACTIVATION_POINT = 2
};

/* A running ability. */
typedef struct activation_state {
    uint32_t id;
    ROW(abilities) ability;
    uint32_t flags;
    uint32_t number; /* among the actor's activations: the root of its random numbers and event ids */
    uint32_t item;
    ROW(buttons) button;
    ROW(combos) combo;
    rp_actor target;
    rp_vec3 point;
    uint32_t threats; /* how many tags the actor has that match `cancelled_by`; one more cancels it */
    moment started;
    moment position, updated; /* where the timeline was, and when; it has run at `rate` since */
    moment duration;
    double rate;
    LIST(binding) values;
    LIST(mark_state) marks; /* one for each action of the ability's `do` */
    /* derived: the timer that counts */
    moment due;
    uint32_t due_kind;
} activation_state;

/* With a length of 0 it is no cooldown, and only keeps an ability from starting itself twice in a tick. */
typedef struct cooldown_state {
    ROW(symbols) name;
    moment ends, length;
} cooldown_state;

typedef struct press_state {
    ROW(buttons) button;
    moment expires;
} press_state;

/* A combo that is not at `start`. */
typedef struct combo_state {
    ROW(combos) combo;
    ROW(abilities) move;
    ROW(buttons) queued;
    moment closes; /* NEVER while the move runs */
} combo_state;

/* Somebody whom a strike has hit, or a `find` with `once` has found. */
typedef struct visit_state {
    uint32_t owner; /* an activation or an effect */
    uint32_t mark;  /* for a strike, 1 + its place in the ability */
    rp_actor actor;
} visit_state;

typedef struct attacker_state {
    rp_actor actor;
    moment time;
} attacker_state;

typedef struct perk_state {
    ROW(perks) perk;
    LIST(binding) values;
} perk_state;

/* What a slot holds. Zeroed, nothing. */
typedef struct item_state {
    uint32_t id;
    ROW(items) type;
    uint32_t count;
    ROW(symbols) rarity; /* in place of its type's */
    uint32_t broken;
    LIST(attribute_state) attributes;
    LIST(perk_state) perks;
} item_state;

typedef struct group_state {
    ROW(symbols) name;
    LIST(item_state) slots;
    /* derived, so that a give need not search */
    uint32_t filled;      /* none of this many first slots is empty */
    LIST(uint32_t) roomy; /* the slots whose stacks could hold more, in order */
    uint64_t weight;      /* of all its stacks, in ten-thousandths */
} group_state;

typedef struct slot_ref {
    uint32_t group; /* 1 + its place among the actor's groups, or 0 for no slot */
    uint32_t index;
} slot_ref;

/* An item that the rules do not know, waiting for rules that do. */
typedef struct aside_state {
    LIST(uint8_t) item; /* as its save had it */
    rp_name group;      /* where it was: a slot, or with no group a position on the ground */
    uint32_t index;
    rp_vec3 position;
} aside_state;

enum { SEAT_NONE, SEAT_PROP, SEAT_OPEN, SEAT_TAKEN };

/* An actor's part in a match. */
typedef struct seat_state {
    uint32_t role;
    uint32_t number; /* in its team, from 1; or its place among the props */
    rp_actor killer; /* from its death until the match has scored that */
    moment returns;  /* NEVER while it lives */
} seat_state;

/* The low three bits are the RP_DRIVE_ flags. */
enum {
    ACTOR_ALIVE = 8,
    ACTOR_GROUNDED = 16,
    ACTOR_PROXY = 32,      /* another machine simulates it, and a step leaves it alone */
    ACTOR_HAS_ORIGIN = 64, /* of its input */
    ACTOR_HAS_POINT = 128,
    ACTOR_SAVED = 255,
    ACTOR_UNSETTLED = 256, /* from here on, set only inside a step or a command */
    ACTOR_UNHOOKED = 512,  /* an effect with hooks has ended */
    ACTOR_VISITED = 1024,  /* the search in hand has found it before */
    ACTOR_HEARD = 2048,    /* it got an input this tick */
    ACTOR_LOCKED = 4096    /* and that named its lock */
};

/* In a large world each cache line of an actor is a wait, so fields are in the order of how often they are needed:
 * first by any hit or command, then to follow up a change. */
typedef struct actor_state {
    rp_actor handle;  /* a vacant place keeps its last */
    ROW(actors) type; /* 0 if the place is vacant */
    uint32_t flags;
    uint32_t hooks; /* derived: of all its effects */
    LIST(attribute_state) attributes;
    uint32_t side; /* derived: its team, or a number of its own or its owner's */
    rp_actor owner, attacker;
    slot_ref pending;
    uint32_t next_id; /* of an effect, an activation or a projectile */
    LIST(effect_state) effects;
    LIST(attacker_state) attackers; /* enemies of the last 5 s, the latest first */
    change_mask watches;            /* derived: at least all that anything lasting on it depends on */

    /* zero whenever it is settled */
    change_mask changed;  /* what has changed and not been followed up */
    change_mask seen;     /* what attributes and effects have followed up, and abilities and inventory have not */
    change_mask stale;    /* attributes to work out again */
    change_mask touched;  /* attributes to clamp, and whose regeneration to look at */
    LIST(tally) tallies;  /* derived */
    uint32_t first_ended; /* 1 + the place of its first effect to have ended in this instant, or 0 */
    uint32_t team;

    LIST(activation_state) activations;
    LIST(press_state) presses; /* buffered */
    LIST(combo_state) combos;
    LIST(visit_state) visits;
    slot_ref hand;
    uint64_t buttons;
    uint64_t pressed; /* zero between steps */

    LIST(group_state) groups;         /* one for each of its type's */
    uint32_t hand_item, pending_item; /* the ids of what those slots held when it last settled */
    ROW(items) hand_type;
    uint32_t next_item; /* from a run of ids that is its own, so that a client can predict them */
    uint32_t activation_count;
    uint32_t command_count; /* of those that a player could give it: the root of their event ids */
    uint64_t seed;

    rp_vec3 position, velocity;
    rp_vec3 facing; /* horizontal, of unit length */
    rp_vec3 aim;    /* of unit length */
    rp_vec3 move;   /* where it wants to go: horizontal, at most of unit length */
    rp_vec3 origin, point;
    rp_actor target, lock;
    float rewind;
    uint32_t lock_chosen; /* its lock was switched to, and the sphere cast leaves it alone */
    rp_vec3 knockback;    /* the part of its velocity that it was pushed by */
    ROW(symbols) clip;
    moment clip_time;
    LIST(rp_hitbox) host_pose;    /* in world space: its hitboxes, and perhaps its sockets */
    LIST(rp_hitbox) past_sockets; /* those of the host's pose before */
    uint64_t posed_tick;          /* when the host gave it */

    LIST(cooldown_state) cooldowns;
    LIST(aside_state) aside;
    moment born;    /* when it last spawned or died */
    moment expires; /* when it is removed by itself */
    uint32_t kills, deaths, assists;
    uint32_t user_tag;
    seat_state seat;

    LIST(rp_actor) followers; /* derived: at least all who read it live, by place */
} actor_state;

typedef struct projectile_state {
    ROW(projectiles) def;
    uint32_t instance;
    uint64_t key;
    rp_actor source, credit, target;
    uint32_t side;
    ROW(symbols) cause;
    uint32_t item;
    ROW(items) item_type;
    uint32_t contacts;
    rp_vec3 position, velocity;
    float radius, gravity, homing;
    float travelled;
    double multiplier;
    moment moved, expires;
    LIST(binding) values;
    LIST(binding) launch; /* its source's attributes when it left */
    LIST(rp_actor) passed;
} projectile_state;

typedef struct ground_state {
    item_state item;
    rp_vec3 position;
} ground_state;

typedef struct team_state {
    uint32_t score, wins;
    uint32_t spawned; /* how many of its players this round, which picks the next spawn point */
} team_state;

typedef struct match_state {
    uint32_t phase; /* an RP_MATCH_ */
    uint32_t round, winner;
    moment ends; /* of the phase */
    LIST(team_state) teams;
} match_state;

constexpr int WHEEL_TICKS = 256;
constexpr int SIZE_CLASSES = 102;

typedef struct world_state {
    uint64_t tick;
    moment now;
    uint64_t seed;
    uint32_t commands; /* since the last step: the root of their event ids */
    uint32_t next_item;
    uint64_t loot_rolls;
    LIST(actor_state) actors; /* place 0 is always vacant */
    LIST(projectile_state) projectiles;
    LIST(ground_state) ground;
    match_state match;
    LIST(aside_state) aside;

    /* derived: sets of actors' places, and timers by tick */
    LIST(uint64_t) vacant;
    LIST(uint64_t) awake;   /* at least all who have something to do on every tick */
    LIST(uint64_t) stirred; /* at least all who may now be able to start what they were waiting to */
    uint32_t free_blocks[SIZE_CLASSES];
    uint64_t free_bytes;
    LIST(timer) wheel[WHEEL_TICKS];
} world_state;

#endif
