/* Compiled expressions: trees of nodes in one table. A node's operands come before it, so none loops. A tag query is an
 * expression made only of has, and, or and not. */
#ifndef RP_RULES_EXPRESSION_H
#define RP_RULES_EXPRESSION_H

#include <stdint.h>

/* A row of `nodes`. 0 is an absent expression, which reads as the number 0. */
typedef uint32_t expression;

/* Whose value is read, or on whom an action acts. */
enum who {
    WHO_DEFAULT,      /* a bare name: the granting item, then self. As an action's target: its subject */
    WHO_SELF,         /* self: who has the ability or carries the effect */
    WHO_ITEM,         /* item: the granting item */
    WHO_SOURCE,       /* source: who sent the effect; in a step, the hit's source */
    WHO_TARGET,       /* target: who was hit or found, the effect's carrier, or the ability's kept target */
    WHO_EVENT_SOURCE, /* event.source, hit.source */
    WHO_EVENT_TARGET, /* event.target, hit.target */
    WHO_LOCK,         /* lock: the enemy that self is locked on */
    WHO_ATTACKER,     /* attacker: who last damaged self */
    WHO_OWNER,        /* owner: who spawned self */
    WHO_COUNT
};

/* Built-in readings of the actor `who`. A name that the rules declare hides the built-in one. */
enum property {
    PROPERTY_CURRENT_SPEED, /* horizontal, in metres a second */
    PROPERTY_GROUNDED,
    PROPERTY_ALIVE,
    PROPERTY_ALLY,     /* on the side of who acts, itself included */
    PROPERTY_ENEMY,    /* exists and is no ally */
    PROPERTY_IS_SELF,  /* is self */
    PROPERTY_DISTANCE, /* from self's position */
    PROPERTY_ANGLE,    /* degrees between where it faces and self: 0 when it faces self, 180 when self is behind it */
    PROPERTY_IN_SIGHT, /* of self */
    PROPERTY_COUNT
};

/* Built-in readings of the running ability or effect. */
enum status { STATUS_HELD, STATUS_ELAPSED, STATUS_STACKS, STATUS_CANCELLED, STATUS_COUNT };

/* Readings of `hit.` or `event.`, which are one record. In a step, a bare `amount` is `hit.amount`. */
enum hit_field {
    HIT_AMOUNT,   /* what the hit stands at; once it has landed, what was dealt */
    HIT_RAW,      /* what it started as */
    HIT_DISTANCE, /* flown by the shot, or from the blast */
    HIT_ANGLE,    /* 0 from straight ahead of the target, 180 from behind; for a wall, 0 is head-on */
    HIT_THICKNESS,
    HIT_CONTACTS, /* how many things the shot has already passed through or bounced off */
    HIT_WALL,
    HIT_POINT,
    HIT_RADIAL,
    HIT_STRIKE,
    HIT_CRITICAL,
    HIT_BLOCKED,
    HIT_KILLED,
    HIT_FIELD_COUNT
};

enum op {
    OP_NUMBER,    /* `number`; times are in seconds */
    OP_TICKS,     /* `number` ticks, in seconds: a world may change the tick rate */
    OP_VALUE,     /* variable `id` of the instance's values, or else its default, a */
    OP_ATTRIBUTE, /* attribute `id` of `who` */
    OP_BASE,      /* base(attribute), likewise */
    OP_COOLDOWN,  /* cooldown.NAME: seconds left of `who`'s cooldown whose symbol is `id` */
    OP_ITEMS,     /* items.NAME: how many of item `id` `who` holds */
    OP_PROPERTY,  /* `enum property` id of `who` */
    OP_STATUS,    /* `enum status` id */
    OP_HIT,       /* `enum hit_field` id */
    OP_HIT_VALUE, /* hit.NAME: variable `id` of the hit's values, or 0 */
    OP_HIT_HAS,   /* has(hit.TAG): the hit's tags or damage types match tag `id` */
    OP_ZONE,      /* zone(NAME): the hit's zone is symbol `id` */
    OP_SURFACE,   /* surface(NAME): the wall's surface is symbol `id` */
    OP_HAS,       /* has(TAG), has(target.TAG): `who` has tag `id`; for WHO_ITEM, the item's own tags */
    OP_COUNT,     /* count(TAG), likewise */
    OP_STACKS,    /* stacks(EFFECT), stacks(target.EFFECT): of effect `id` on `who` */
    OP_CURVE,     /* curve `id` at a: written NAME(x) */
    OP_RANDOM,    /* uniform from a up to b; random() is random(0, 1) */
    OP_NEGATE,    /* from here to OP_SQRT: of a */
    OP_NOT,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_ABS,
    OP_SQRT,
    OP_ADD, /* from here to OP_OR: of a and b */
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_POW,
    OP_MIN,
    OP_MAX,
    OP_LESS, /* > and >= swap their operands */
    OP_LESS_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_IF,    /* if(a, b, c) */
    OP_CLAMP, /* clamp(a, b, c) */
    OP_KIND_COUNT
};

/* What an expression depends on, or what changed on an actor. Attributes share bits, which only costs a second look. */
typedef uint64_t change_mask;
constexpr change_mask CHANGE_ELAPSED = 1ULL << 58;  /* time alone, which is also part of CHANGE_TIME */
constexpr change_mask CHANGE_TAGS = 1ULL << 59;     /* tags, stacks, grants or life */
constexpr change_mask CHANGE_ITEMS = 1ULL << 60;    /* what it holds */
constexpr change_mask CHANGE_TIME = 1ULL << 61;     /* time, motion, buttons or chance */
constexpr change_mask CHANGE_OTHERS = 1ULL << 62;   /* another actor */
constexpr change_mask CHANGE_FOLLOWED = 1ULL << 63; /* no change: marks an actor that others follow live */
constexpr change_mask CHANGE_EACH_TICK = CHANGE_TIME | CHANGE_OTHERS; /* nothing announces these, so they are assumed */
constexpr change_mask CHANGE_ATTRIBUTES = CHANGE_ELAPSED - 1;
#define CHANGE_BIT(variable) ((variable) % 58)
#define CHANGE_OF(variable) (1ULL << CHANGE_BIT(variable))

typedef struct expression_node {
    uint16_t op;
    uint16_t who;
    uint32_t id;
    expression a, b, c; /* 0 where the op takes fewer */
    double number;
    change_mask reads; /* derived */
} expression_node;

#endif
