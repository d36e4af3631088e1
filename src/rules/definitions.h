/* Compiled definitions. Keys and defaults are noted as in actions.h; "derived" fields are filled in on loading. */
#ifndef RP_RULES_DEFINITIONS_H
#define RP_RULES_DEFINITIONS_H

#include "rules/actions.h"
#include "rules/rig.h"

/* Every name in the rules, once. */
typedef struct symbol_def {
    rp_name hash;
    uint32_t text; /* where it starts in `text`, which holds terminated UTF-8 */
} symbol_def;

/* Each tag is followed by its descendants, so a query for row t matches the rows from t up to `end`. */
typedef struct tag_def {
    ROW(symbols) name;
    uint32_t end;
} tag_def;

/* The name of an attribute or of a value. */
typedef struct variable_def {
    ROW(symbols) name;
    uint32_t is_attribute; /* some actor, item or grant has it */
} variable_def;

typedef struct curve_point {
    double x, y;
} curve_point;

/* Straight between its points, which rise in x, and level beyond them. */
typedef struct curve_def {
    ROW(symbols) name;
    SPAN(curve_points) points; /* at least one */
} curve_def;

typedef struct attribute_def {
    ROW(variables) variable;
    expression start, min, max;
    expression regen_amount, regen_every, regen_delay; /* regen: {amount, every [1s], delay} */
    uint32_t fixed;                                    /* derived: start, min and max are plain numbers */
    change_mask reads;                                 /* derived: of start, min and max */
} attribute_def;

enum modifier_kind { MODIFIER_ADD, MODIFIER_PERCENT, MODIFIER_MULTIPLY, MODIFIER_OVERRIDE, MODIFIER_KIND_COUNT };

typedef struct modifier_def {
    ROW(variables) variable;
    uint32_t kind;
    expression value;
} modifier_def;

/* `event.source` did it to `event.target`; the carrier is one of them. */
enum trigger_kind {
    TRIGGER_DAMAGED,
    TRIGGER_DEALT_DAMAGE,
    TRIGGER_HEALED,
    TRIGGER_KILLED, /* the carrier killed another */
    TRIGGER_DIED,
    TRIGGER_PARRIED, /* the carrier parried */
    TRIGGER_WAS_PARRIED,
    TRIGGER_BLOCKED, /* the carrier blocked */
    TRIGGER_SPAWNED,
    TRIGGER_LANDED,     /* event.amount is the speed of the fall */
    TRIGGER_STARTED,    /* the carrier started an ability, whose tags the event has */
    TRIGGER_APPLIED,    /* from here on, about this effect itself */
    TRIGGER_OVERFLOWED, /* applied again at its stack limit */
    TRIGGER_EXPIRED,    /* its time ran out */
    TRIGGER_REMOVED,    /* it ended, in any way */
    TRIGGER_KIND_COUNT
};

typedef struct trigger_def {
    uint32_t kind;
    SPAN(actions) actions;
} trigger_def;

/* What an effect takes part in, so that an actor's effects are walked only when one of them does. */
#define HOOK_TRIGGER(kind) (1U << (kind))
constexpr uint32_t HOOK_REPEATS = 1U << 15; /* grants an ability that a held button starts again */
#define HOOK_INCOMING(stage) (1U << (16 + (stage)))
#define HOOK_OUTGOING(stage) (1U << (22 + (stage)))
constexpr uint32_t HOOK_IMMUNITY = 1U << 28;
constexpr uint32_t HOOK_ABILITIES = 1U << 29; /* grants abilities or combos */
constexpr uint32_t HOOK_AUTO = 1U << 30;      /* one of which starts by itself */
constexpr uint32_t HOOK_CLIP = 1U << 31;
static_assert(HOOK_TRIGGER(TRIGGER_KIND_COUNT) <= HOOK_REPEATS, "the hooks must not overlap");

enum effect_life { LIFE_INSTANT, LIFE_TIMED, LIFE_FOREVER, LIFE_COUNT };

/* Everything lasting. The grants of an actor, item, perk, ability or window compile to an `owned` effect, which lasts
 * as long as its owner says, raises no events, and has a unique name such as rifle/active. */
typedef struct effect_def {
    ROW(symbols) name;
    ROW(symbols) label; /* what events and explanations call it: its name, or its owner's */
    uint32_t owned;
    REFS(tags) tags;
    /* Its `values`, then one for each different `source.x` or `live(source.x)` that it reads outside of steps, under a
     * variable of that spelling. Those reads compile to OP_VALUE. A value may read the ones before it. */
    SPAN(values) values;
    uint32_t life;
    expression duration, every;
    uint32_t immediate;
    SPAN(actions) actions; /* do */

    expression admits;    /* requires and not blocked_by */
    expression condition; /* while and not paused_by */
    ROW(symbols) group;
    uint32_t stacking;      /* has `stacks` */
    expression stack_limit; /* stacks.limit [none] */
    uint32_t per_source, expire_one;
    uint32_t keeps_duration; /* stacks.refresh: false */
    uint32_t resets_period;  /* stacks.keep_phase: false */

    SPAN(modifiers) modifiers;
    SPAN(attributes) attributes;
    REFS(tags) grants;
    REFS(effects) effects; /* held for as long as this is, and not paused; never itself, directly or not */
    REFS(abilities) abilities;
    REFS(combos) combos;
    expression immune_to; /* a tag query */
    SPAN(steps) incoming, outgoing;
    SPAN(triggers) triggers;
    ROW(symbols) cue; /* begins and ends with it */
    ROW(symbols) clip;

    uint32_t hooks;      /* derived */
    uint32_t keeps;      /* derived: how many of its values are worked out when it is sent, not being constants */
    uint32_t uniform;    /* derived: all its modifiers are plain numbers that add up or multiply, in no group */
    change_mask writes;  /* derived: the attributes that it modifies or grants */
    change_mask reads;   /* derived: what its modifiers and condition depend on */
    change_mask follows; /* derived: the source's attributes that it reads live */
} effect_def;

/* `cooldown` is a time, {name, time}, or a list of those. Abilities that name the same one share it. */
typedef struct cooldown_def {
    ROW(symbols) name; /* the compiler's default is the ability's */
    expression time;   /* without it, the ability waits for this cooldown and does not start it */
} cooldown_def;

typedef struct ability_def {
    ROW(symbols) name;
    REFS(tags) tags;
    SPAN(values) values;
    ROW(buttons) input;
    uint32_t repeat;
    expression buffer;
    expression automatic; /* auto */
    expression admits;    /* requires and not blocked_by */
    expression when;
    expression condition;    /* while */
    expression cancelled_by; /* a tag query */
    expression cancels;      /* a tag query over the tags of the running abilities that it ends by starting */
    SPAN(assignments) cost;
    SPAN(cooldowns) cooldowns;
    uint32_t endless;      /* duration: forever, or `while` with no duration */
    expression duration;   /* [until its last action] */
    expression rate;       /* [1] */
    ROW(effects) grants;   /* its grants, modifiers, steps and so on */
    SPAN(actions) actions; /* do */
    SPAN(actions) on_end;
    ROW(symbols) clip;

    change_mask starts_on; /* derived: what decides whether it can start */
    change_mask reads;     /* derived: what a running one depends on */
} ability_def;

/* In the order written. */
typedef struct combo_move_def {
    ROW(abilities) from; /* 0 for `start` */
    ROW(buttons) input;
    ROW(abilities) to;
} combo_move_def;

typedef struct combo_def {
    ROW(symbols) name;
    expression buffer, window;
    SPAN(combo_moves) moves;
} combo_def;

/* Row n is bit n - 1 of an input's buttons. */
typedef struct button_def {
    ROW(symbols) name;
} button_def;
constexpr int MAX_BUTTONS = 64;
#define BUTTON_BIT(row) ((row) ? 1ULL << ((row) - 1) : 0)

enum slot_role { ROLE_BAG, ROLE_EQUIPMENT, ROLE_ACTIVE, ROLE_COUNT };

typedef struct slot_group_def {
    ROW(symbols) name;
    uint32_t role;
    expression count;   /* [1] */
    expression accepts; /* a tag query; a list means any of */
    REFS(tags) tags;
    ROW(abilities) switch_ability; /* switch */
} slot_group_def;

typedef struct item_def {
    ROW(symbols) name;
    REFS(tags) tags;
    uint32_t stack; /* the compiler's default is 1 */
    SPAN(attributes) attributes;
    ROW(effects) equipped, active;
    ROW(symbols) rarity;
    expression weight;      /* a plain number, for one */
    expression admits;      /* requires and not blocked_by: of whoever puts it in an equipment or active slot */
    expression when;        /* likewise */
    REFS(symbols) occupies; /* groups of which it takes up an empty slot as well, while it is in such a slot */
    expression breaks_when;
    uint32_t fragile;  /* it is destroyed when it breaks */
    ROW(starts) use;   /* an ability, or {ability, values} */
    uint32_t reusable; /* using it does not use it up */

    change_mask has, reads;   /* derived: its attributes, and what their starts and bounds depend on */
    change_mask holder_reads; /* derived: those of `reads` that are not its own */
    uint32_t in_set;          /* derived */
} item_def;

typedef struct perk_def {
    ROW(symbols) name;
    ROW(effects) grants;            /* its grants and values, written directly in the perk */
    SPAN(modifiers) item_modifiers; /* of the attributes of the item that it is on; they may read its values */
    expression fits;                /* a tag query over the items that loot and RP_COMMAND_ATTACH_PERK may put it on */
} perk_def;

typedef struct set_bonus_def {
    uint32_t pieces;     /* how many different items of the set it takes */
    ROW(effects) grants; /* written beside `pieces` */
} set_bonus_def;

typedef struct set_def {
    ROW(symbols) name;
    REFS(items) items;
    SPAN(set_bonuses) bonuses;
} set_def;

/* Its rarity, perk and tables go to its own item, or else to that of the entry which it was reached from. */
typedef struct loot_entry_def {
    expression weight;    /* [1] */
    expression condition; /* if */
    ROW(items) item;
    expression count; /* [1] */
    ROW(symbols) rarity;
    ROW(perks) perk;
    REFS(loot) loot;
} loot_entry_def;

typedef struct loot_def {
    ROW(symbols) name;
    SPAN(loot_entries) all_of;
    SPAN(loot_entries) one_of; /* drawn by weight, `rolls` times */
    expression rolls;          /* [1] */
} loot_def;

typedef struct actor_def {
    ROW(symbols) name;
    ROW(rigs) rig;
    SPAN(attributes) attributes; /* includes time_scale: 1 when anything in the rules names that */
    SPAN(zones) zones;
    /* Its tags (or grants), abilities, combos, effects, modifiers, immune_to, triggers, incoming and outgoing, with the
     * steps that parry, block, critical, resistances, damage_taken and absorb stand for. */
    ROW(effects) innate;
    SPAN(slot_groups) slots;
    SPAN(gives) items;                                  /* names, or {item, count} */
    expression weight_limit;                            /* [none] */
    expression reach;                                   /* for picking up [2] */
    expression fall_damage;                             /* of event.amount, the speed of the fall */
    expression lock_radius, lock_distance, lock_height; /* lock_on */
    mover_def mover;
    SPAN(clip_aliases) clips;

    uint8_t places[64];     /* derived: where to look first among its attributes, by the low bits of a variable */
    change_mask reads;      /* derived: what its attributes' starts and bounds depend on, and `items_read` */
    change_mask items_read; /* derived: what the attributes of items that it could carry depend on, short of time */
    change_mask slots_read; /* derived: what its slot counts, and the breaking of items, depend on */
} actor_def;

#endif
