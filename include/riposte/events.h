/* Events: one ordered stream of all that happened. Each record stands alone, and every begin has an end. */
#ifndef RIPOSTE_EVENTS_H
#define RIPOSTE_EVENTS_H

#include <riposte/base.h>

/* Times count these. */
enum { RP_TIME_PER_SECOND = 144000 };
#define RP_TIME_PER_SECOND ((int)RP_TIME_PER_SECOND) /* C++ does not divide a double by an enumerator */

/* Each comment lists the fields that are set, beyond id, time, kind and actor. */
enum {
    RP_EVENT_NONE,
    RP_EVENT_SPAWNED, /* or came back to life. name: its type; source: its owner; point, direction */
    RP_EVENT_REMOVED, /* name: its type */
    RP_EVENT_DAMAGE,  /* source, name: the cause; item, type, zone, bone, clip, point, direction, raw, amount, flags */
    RP_EVENT_HEAL,    /* source, name: the cause; raw, amount */
    RP_EVENT_IMMUNE,  /* as for damage; or name: an effect that it refused */
    RP_EVENT_PARRY,   /* as for damage */
    RP_EVENT_BLOCK,   /* as for damage */
    RP_EVENT_DEATH,   /* source: the killer; the rest as for the last damage */
    RP_EVENT_ASSIST,  /* source: another enemy who damaged it in its last 5 s */
    RP_EVENT_REFUSED, /* name: the ability, effect or item; reason */
    RP_EVENT_ABILITY_STARTED, /* name, item, clip, instance; amount: its seconds, or -1 if open-ended */
    RP_EVENT_ABILITY_ENDED,   /* name, instance, flags: RP_EVENT_CANCELLED */
    RP_EVENT_EFFECT_STARTED,  /* name, source, clip, instance; amount: stacks */
    RP_EVENT_EFFECT_STACKED,  /* its stacks changed. name, source, instance; amount: stacks */
    RP_EVENT_EFFECT_ENDED,    /* name, instance, flags: RP_EVENT_CANCELLED unless its time ran out */
    RP_EVENT_CUE,             /* name, source, point, amount; raw: its radius */
    RP_EVENT_CUE_STARTED,     /* name, source, instance */
    RP_EVENT_CUE_ENDED,       /* name, instance */
    RP_EVENT_CUSTOM,          /* a `custom` action, as for a cue */
    RP_EVENT_SHOT,   /* one straight stretch of a hitscan. name, item, point: its start; direction, amount: length */
    RP_EVENT_IMPACT, /* a shot met this actor or, if 0, a wall. source, name, surface, point, direction: the normal */
    RP_EVENT_PROJECTILE_LAUNCHED, /* name: the cause; item, instance, point, direction: its velocity */
    RP_EVENT_PROJECTILE_ENDED,    /* name, instance, point */
    RP_EVENT_EXPLOSION,           /* name: the cause; point, amount: its radius */
    RP_EVENT_PUSHED,              /* source, direction: the velocity to add. The mover does so if it drives the actor */
    RP_EVENT_TURNED,              /* direction: where the rules want it to face */
    RP_EVENT_LANDED,              /* amount: the speed of the fall, in metres a second */
    RP_EVENT_LOCK,                /* source: whom it is locked on now, or 0 */
    RP_EVENT_SLOT,                /* name: the group; slot, previous, item. Actor 0 is the ground, with point */
    RP_EVENT_EQUIPPED,            /* name: the group; slot, item */
    RP_EVENT_UNEQUIPPED,          /* likewise */
    RP_EVENT_ACTIVATED,           /* taken in hand; likewise */
    RP_EVENT_DEACTIVATED,         /* likewise */
    RP_EVENT_BROKEN,              /* the item broke; likewise */
    RP_EVENT_SELECTED,            /* the pending slot changed; likewise, or no name if there is none now */
    RP_EVENT_RESIZED,             /* name: the group; slot: how many it has now */
    RP_EVENT_ROUND_STARTED,       /* amount: its number */
    RP_EVENT_ROUND_ENDED,         /* amount: its number; slot and name: the winning team, or 0 for a draw */
    RP_EVENT_MATCH_ENDED,         /* slot and name likewise */
    RP_EVENT_CHAIN_STOPPED,       /* reactions went past their limit. name: the cause that was cut off */
    RP_EVENT_KIND_COUNT
};

/* Flags of an event. Damage with none of the first three is plain: it lands nowhere, and has no point or direction. */
enum {
    RP_EVENT_POINT = 1,
    RP_EVENT_RADIAL = 2,
    RP_EVENT_STRIKE = 4,
    RP_EVENT_CRITICAL = 8,
    RP_EVENT_BLOCKED = 16,
    RP_EVENT_LETHAL = 32,
    RP_EVENT_KILLED = 64,
    RP_EVENT_CANCELLED = 128,
    RP_EVENT_PREDICTED = 256 /* on a client: the server has yet to confirm it */
};

/* Why something was, or would be, refused. */
enum {
    RP_REASON_NONE,
    RP_REASON_DEAD,
    RP_REASON_NOT_GRANTED,
    RP_REASON_RUNNING,
    RP_REASON_COOLDOWN,
    RP_REASON_TAGS,      /* `requires` or `blocked_by` */
    RP_REASON_CONDITION, /* `when` or `while` */
    RP_REASON_COST,
    RP_REASON_IMMUNE,
    RP_REASON_NO_SLOT,
    RP_REASON_NO_ITEM, /* the slot is empty, holds too few, or holds another item than the one named */
    RP_REASON_NOT_ACCEPTED,
    RP_REASON_FULL,
    RP_REASON_WEIGHT,
    RP_REASON_OCCUPIED, /* an item needs a second slot, which is taken; or this one is an item's second */
    RP_REASON_REACH,
    RP_REASON_COUNT
};

/* Some items of one kind. All zero is none. */
typedef struct rp_stack {
    rp_name name;
    uint32_t id; /* stays with the stack wherever it goes */
    uint32_t count;
} rp_stack;

typedef struct rp_event {
    uint64_t id;  /* the same when the tick is simulated again, here or on another machine */
    int64_t time; /* see RP_TIME_PER_SECOND */
    uint32_t kind;
    uint32_t flags;
    rp_actor actor; /* whom it happened to, or who did it where nobody else is involved */
    rp_actor source;
    rp_name name;
    double amount; /* for damage, all that was dealt, to shields too */
    double raw;    /* for damage, before the pipeline */
    rp_name type;  /* of the largest part of the damage */
    rp_name zone, bone, surface;
    rp_name clip; /* the animation to play */
    rp_stack item, previous;
    rp_vec3 point, direction;
    uint32_t reason;
    uint32_t slot;
    uint32_t instance;    /* pairs a begin with its end, among the actor's */
    uint32_t explanation; /* for rp_world_explain_event; 0 if there is none */
} rp_event;

/* The constant's name in lower case, such as "damage" or "cooldown"; "" for an unknown one. */
RP_API const char *rp_event_kind_text(uint32_t kind);
RP_API const char *rp_reason_text(uint32_t reason);

#endif
