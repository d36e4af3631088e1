/* Compiled actions, and the parts of the hit pipeline that rules supply. A field has its YAML key's name unless its
 * comment starts with another; an absent key is 0, and the runtime supplies the default given in brackets. */
#ifndef RP_RULES_ACTIONS_H
#define RP_RULES_ACTIONS_H

#include <riposte/base.h>

#include "rules/expression.h"

/* Consecutive rows of a table. SPAN(table) says which; REFS(table) is a span of `refs`, each a row of that table. */
typedef struct span {
    uint32_t first, count;
} span;
#define SPAN(table) span
#define REFS(table) span

/* One row of a table, 0 for none. */
#define ROW(table) uint32_t

constexpr int MAX_VALUES = 64; /* of one definition */

/* A named value: one of a definition's `values`, or a caller's override of one. */
typedef struct value_def {
    ROW(variables) variable;
    expression value;
    uint32_t live; /* a live(source.x) */
} value_def;

enum place { PLACE_ATTRIBUTE, PLACE_COOLDOWN, PLACE_ITEMS, PLACE_COUNT };

/* One entry of `change`, `set` or `cost`: `ammo`, `item.heat`, `source.rage`, `cooldown.dash`, `items.arrow`. */
typedef struct assignment_def {
    uint32_t who;
    uint32_t place;
    uint32_t id; /* a row of variables, symbols or items */
    expression amount;
} assignment_def;

typedef struct zone_def {
    ROW(symbols) name;
    expression multiplier;
    uint32_t lethal;
} zone_def;

/* STAGE_TAKEN has no name in YAML: it puts `damage_taken` after every other `scale` step. */
enum stage { STAGE_FILTER, STAGE_DEFEND, STAGE_ZONE, STAGE_SCALE, STAGE_TAKEN, STAGE_ABSORB, STAGE_COUNT };

enum outcome {
    OUTCOME_NONE,
    OUTCOME_ALLOW,    /* in `filter`: lands on a team-mate or oneself */
    OUTCOME_MISS,     /* the hit never happened */
    OUTCOME_IMMUNE,   /* stops, with an event */
    OUTCOME_PARRIED,  /* stops, with an event and `on_parry` */
    OUTCOME_BLOCKED,  /* goes on, with an event */
    OUTCOME_CRITICAL, /* goes on, marked */
    OUTCOME_LETHAL,
    OUTCOME_COUNT
};

typedef struct step_def {
    ROW(symbols) name;        /* shown in explanations [the name of what owns the step] */
    uint32_t stage;           /* the compiler's default is `scale` */
    expression condition;     /* if */
    ROW(tags) type;           /* applies only to damage of this type, which is then all that `amount` reads */
    expression amount;        /* the new amount */
    ROW(variables) absorb;    /* a pool of the target's that takes as much of the hit as it can */
    SPAN(assignments) change; /* on the step's owner, worked out before `amount` applies */
    uint32_t outcome;
    SPAN(actions) actions; /* do */
} step_def;

constexpr int MAX_DAMAGE_TYPES = 4;

typedef struct damage_part_def {
    ROW(tags) type;
    expression amount;
} damage_part_def;

/* What every kind of attack shares. `damage` is an amount, or a map of amounts by type. */
typedef struct attack_def {
    SPAN(damage_parts) parts; /* damage (`amount` in the damage action) with type; at most MAX_DAMAGE_TYPES */
    REFS(tags) tags;
    SPAN(values) values; /* free values, read as hit.NAME; a strike's parry_cost is one */
    SPAN(zones) zones;
    SPAN(steps) steps; /* its own outgoing steps */
    uint32_t friendly_fire, self_damage;
    SPAN(actions) on_hit, on_parry;
    ROW(symbols) hit_clip, parry_clip; /* the animations that its events ask for */
} attack_def;

enum contact_outcome { CONTACT_STOP, CONTACT_PASS, CONTACT_BOUNCE, CONTACT_OUTCOME_COUNT };

/* The first rule whose condition holds decides what a shot does where it meets a wall or an actor [stop]. */
typedef struct contact_def {
    expression condition; /* if */
    uint32_t outcome;
    expression damage; /* multiplies the damage from here on [1] */
    expression speed;  /* multiplies a projectile's speed [1] */
} contact_def;

/* What hitscans and projectiles share. */
typedef struct shot_def {
    attack_def attack;
    expression spread;     /* the cone's half-angle */
    expression yaw, pitch; /* degrees to the right of and above the aim: a recoil pattern */
    expression pellets;    /* [1] */
    expression radius;
    SPAN(contacts) contact;
    SPAN(actions) on_impact; /* where it stops */
} shot_def;

typedef struct hitscan_def {
    shot_def shot;
    expression range; /* [1000] */
} hitscan_def;

typedef struct projectile_def {
    ROW(symbols) name; /* where it stands in the rules, such as launch/projectile; unique, since saves hold it */
    shot_def shot;
    expression speed, gravity;
    expression lifetime; /* [10s] */
    expression homing;   /* degrees a second that it turns toward its target */
    SPAN(actions) on_expire;
} projectile_def;

typedef struct blast_def {
    attack_def attack;
    expression radius, inner, min;
    expression falloff; /* [1] */
} blast_def;

typedef struct strike_def {
    attack_def attack;
    expression reach;
    expression arc;           /* [360] */
    uint32_t reach_to_center; /* reach_to: hitbox or center */
    uint32_t locked_only;     /* targets: all or locked */
    ROW(symbols) blade;       /* a socket of the rig, swept between poses */
} strike_def;

enum find_who { FIND_ENEMIES, FIND_ALLIES, FIND_EVERYONE, FIND_WHO_COUNT };

/* Finds the living by their position. Allies and everyone include who acts, unless `where` says otherwise. */
typedef struct find_def {
    expression radius;
    expression arc; /* [360] */
    uint32_t who;
    expression where;
    expression order;      /* lowest first [nearest]; the words nearest, farthest and random compile to expressions */
    expression limit;      /* [all] */
    uint32_t once;         /* skips whom this run of the ability, or this effect, has found before */
    uint32_t keep;         /* the first found, or nobody, becomes the ability's kept target */
    SPAN(actions) actions; /* do */
} find_def;

/* Speeds added to the target, in metres a second. */
typedef struct push_def {
    expression away;   /* from the blast, along the shot, or else from who acts */
    expression moving; /* along the target's movement, or ahead when it stands */
    expression forward, right, up;
} push_def;

typedef struct spawn_def {
    ROW(actors) actor;
    expression lifetime; /* [forever] */
    expression ahead;    /* metres in front of where the action happens */
} spawn_def;

typedef struct apply_def {
    ROW(effects) effect;
    SPAN(values) values;
    expression stacks; /* [1] */
} apply_def;

typedef struct start_def {
    ROW(abilities) ability;
    SPAN(values) values;
} start_def;

/* A `cue` or a `custom` action. */
typedef struct signal_def {
    ROW(symbols) name;
    expression amount; /* [1] */
    expression radius;
} signal_def;

typedef struct give_def {
    ROW(items) item;
    expression count; /* [1] */
    REFS(perks) perks;
    ROW(loot) loot; /* in place of an item: a table, rolled `count` times */
} give_def;

/* Each kind's comment says what `action_def.detail` is. */
enum action_kind {
    ACTION_NONE,       /* only a window */
    ACTION_DAMAGE,     /* a row of attacks */
    ACTION_HEAL,       /* a row of attacks: amount, type, tags and values */
    ACTION_CHANGE,     /* unused: see `assignments` */
    ACTION_SET,        /* likewise */
    ACTION_APPLY,      /* a row of applies */
    ACTION_DISPEL,     /* a tag query over the tags of effects */
    ACTION_START,      /* a row of starts */
    ACTION_CANCEL,     /* a tag query over the tags of running abilities */
    ACTION_HITSCAN,    /* a row of hitscans */
    ACTION_PROJECTILE, /* a row of projectiles */
    ACTION_EXPLODE,    /* a row of blasts */
    ACTION_STRIKE,     /* a row of strikes */
    ACTION_FIND,       /* a row of finds */
    ACTION_PUSH,       /* a row of pushes */
    ACTION_SPAWN,      /* a row of spawns */
    ACTION_GIVE,       /* a row of gives */
    ACTION_SELECT,     /* an RP_SELECT_ constant; see `slot` */
    ACTION_SWITCH,     /* unused */
    ACTION_LOOT,       /* a row of loot, which falls at the target's feet */
    ACTION_DROP,       /* a row of symbols: the group whose items fall to the ground */
    ACTION_PICK_UP,    /* unused: the nearest stack in reach */
    ACTION_CUE,        /* a row of signals */
    ACTION_CUSTOM,     /* a row of signals */
    ACTION_KIND_COUNT
};

/* `if` and `target` may stand beside the action's key or inside its map. */
typedef struct action_def {
    uint32_t kind;
    uint32_t detail;
    SPAN(assignments) assignments;
    expression slot;             /* for `select: N` */
    expression condition;        /* if */
    uint32_t target;             /* an `enum who` */
    expression at, until, every; /* only in an ability's `do` */
    ROW(effects) window;         /* the grants written beside `at`, held until `until` or the ability's end */
} action_def;

#endif
