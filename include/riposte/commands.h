/* Inputs and commands: the only two ways in which a world is changed, and so all that a replay or a packet carries. */
#ifndef RIPOSTE_COMMANDS_H
#define RIPOSTE_COMMANDS_H

#include <riposte/base.h>

/* Flags of an input. */
enum { RP_INPUT_ORIGIN = 1, RP_INPUT_POINT = 2, RP_INPUT_LOCK = 4 };

/* What a player or a bot wants for one tick. An actor that gets none lets go of everything and keeps its aim. */
typedef struct rp_input {
    rp_actor actor;
    uint32_t flags;
    uint64_t buttons; /* held; see rp_rules_button. One that was not held on the last tick counts as pressed */
    uint64_t pressed; /* pressed since the last tick, held or not */
    rp_vec3 aim;      /* a direction of any length; zero keeps the last */
    rp_vec3 origin;   /* with RP_INPUT_ORIGIN, where shots leave from, in place of the eye */
    rp_vec3 point;    /* with RP_INPUT_POINT, where the abilities that start now explode, find and spawn */
    rp_actor target;  /* the kept target of the abilities that start now, in place of the locked enemy */
    float move_forward, move_right; /* relative to the aim; a length of 1 or more is full speed */
    float rewind;        /* how many ticks old the poses were that the player saw; attacks and bearings go by those */
    int32_t switch_lock; /* moves the lock to the next enemy on the right (1) or the left (-1) */
    /* With RP_INPUT_LOCK, whom an actor with `lock_on` is locked on, or 0, in place of its search. `switch_lock` then
     * only says that the player chose it. The search runs after all if that is no enemy in range and in sight. */
    rp_actor lock;
    uint32_t padding;
} rp_input;

/* What Riposte does for an actor. What is left out, the host does. */
enum {
    RP_DRIVE_MOVE = 1, /* walks, falls and is pushed */
    RP_DRIVE_TURN = 2, /* faces its aim, and turns when the rules turn it */
    RP_DRIVE_POSE = 4, /* plays its rig's clips */
    RP_DRIVE_ALL = 7
};

/* Each comment lists the fields that are read, beyond `actor`. */
enum {
    RP_COMMAND_NONE,
    RP_COMMAND_SPAWN,   /* name: the type; team, flags: RP_DRIVE_; point, direction, index: the user tag. Sets actor */
    RP_COMMAND_REMOVE,  /* with all that it holds */
    RP_COMMAND_RESPAWN, /* alive and as new, at point and direction; flags: RP_COMMAND_FRESH_ITEMS */
    RP_COMMAND_PLACE,   /* point, direction (zero keeps it), velocity; flags: RP_COMMAND_TELEPORT, _AIRBORNE */
    RP_COMMAND_LAND,    /* a host-driven actor hit the ground at `amount` metres a second */
    RP_COMMAND_TEAM,    /* team */
    RP_COMMAND_SET,     /* name: an attribute; amount: its new base */
    RP_COMMAND_CHANGE,  /* likewise, added to its base */
    /* source, amount, name: the cause; type. With a zone or a bone it is point damage, with point and direction:
     * this is how a host reports a hit that its own physics found. */
    RP_COMMAND_DAMAGE,
    /* source, name: an ability. Lands its first attack, with its steps and on_hit, at zone or bone, point, direction */
    RP_COMMAND_HIT,
    RP_COMMAND_HEAL,    /* source, amount */
    RP_COMMAND_EXPLODE, /* no actor. source, point, amount, radius, inner, minimum, falloff (0 is none), name, type */
    RP_COMMAND_APPLY,   /* name: an effect; source, values, count: stacks [1] */
    RP_COMMAND_REMOVE_EFFECT, /* name: an effect; index: the instance [the oldest] */
    RP_COMMAND_START,         /* name: an ability that it has; values, other: the kept target */
    RP_COMMAND_CANCEL,        /* name: a running ability */
    RP_COMMAND_ADVANCE, /* name: a running ability, whose timeline jumps to its next action: an animation's notify */
    RP_COMMAND_JOIN,    /* no actor. team, name: a type of actor; see rp_match_join. Sets actor */
    RP_COMMAND_LEAVE,   /* its place in the match is open again */
    /* From here on, the inventory commands. */
    RP_COMMAND_GIVE,    /* name: an item; count [1], values: the names of perks; type: its rarity; to [any slot] */
    RP_COMMAND_MOVE,    /* from, count [all], to [any slot] of `other` [the same actor] */
    RP_COMMAND_DROP,    /* from, count [all] */
    RP_COMMAND_SELECT,  /* index: an RP_SELECT_; to: for RP_SELECT_SLOT, the slot */
    RP_COMMAND_SORT,    /* from: a group, whose like stacks are merged and put in the order of the rules' items */
    RP_COMMAND_USE,     /* from: an item with a `use`; other: the kept target. Never part of a transaction */
    RP_COMMAND_PICK_UP, /* from.item: a stack on the ground [the nearest]; count [all], to [any slot] */
    /* from, count [all]; or name: an item, and count [1] from any slots. With no actor, from.item is on the ground */
    RP_COMMAND_DESTROY,
    RP_COMMAND_ATTACH_PERK, /* from, name: a perk; values: in place of those that it would roll */
    RP_COMMAND_REMOVE_PERK, /* from, name: a perk */
    RP_COMMAND_SET_ITEM,    /* from, name: one of the item's attributes; amount: its new base */
    RP_COMMAND_LOOT, /* name: a loot table; count: times [1]; to [any slot]. With no actor, the loot falls at point */
    RP_COMMAND_KIND_COUNT
};

/* Flags of a command. */
enum {
    RP_COMMAND_TELEPORT = 16,    /* past poses are not blended across this move */
    RP_COMMAND_AIRBORNE = 32,    /* it is not grounded */
    RP_COMMAND_FRESH_ITEMS = 64, /* what it holds is replaced by its type's `items` */
    RP_COMMAND_WHOLE = 128,      /* refused unless all of the items fit */
    /* In rp_world_commands, joins this inventory command to the next in a transaction: one change, made whole or not at
     * all, with one `refused` event. */
    RP_COMMAND_WITH_NEXT = 256
};

enum { RP_SELECT_SLOT, RP_SELECT_NEXT, RP_SELECT_PREVIOUS, RP_SELECT_NEXT_SLOT, RP_SELECT_PREVIOUS_SLOT };

/* As the index of a slot that items go to: wherever they fit in the group. */
enum { RP_ANY_SLOT = 0x7FFFFFFF };

/* With no group, it is the slot that holds `item`; with neither, any slot. */
typedef struct rp_slot {
    rp_name group;
    uint32_t index;
    uint32_t item; /* if not 0, the id of the item that must be there, so that a late command cannot hit another */
} rp_slot;

typedef struct rp_value {
    rp_name name; /* 0 ends the list */
    double value;
} rp_value;

enum { RP_MAX_VALUES = 8 };

typedef struct rp_command {
    uint32_t kind;
    uint32_t flags;
    rp_actor actor;
    rp_actor source;
    rp_actor other;
    uint32_t team; /* below 2^31; 0 is everyone's enemy */
    uint32_t count;
    uint32_t index;
    rp_name name;
    rp_name type, zone, bone;
    double amount, minimum;
    rp_vec3 point, direction, velocity;
    float radius, inner, falloff;
    rp_slot from, to;
    rp_value values[RP_MAX_VALUES];
} rp_command;

#endif
