/* What bots make of a set of rules: rough figures for each ability, item and type of actor, found by reading their
 * actions. They only have to rank choices, so they ignore modifiers and conditions. */
#ifndef RP_BOTS_KNOWLEDGE_H
#define RP_BOTS_KNOWLEDGE_H

#include "rules/rules.h"

/* What an ability is for. Where it does several things, the last in this order counts. */
enum use {
    USE_BOOST, /* none of the others: a zoom, a buff, a barrier */
    USE_RELOAD,
    USE_JUMP,
    USE_DASH,
    USE_HEAL,
    USE_GUARD,
    USE_SWITCH,
    USE_STRIKE,
    USE_SHOOT
};

typedef struct move {
    uint64_t button; /* 0 if no press starts it */
    uint32_t use;
    float damage, range;
    float spread;         /* metres off the aim, for each metre flown */
    float speed, gravity; /* of a projectile */
    float blast;          /* the radius of its explosion */
    float period;         /* seconds between uses */
    float windup;         /* seconds until it takes effect */
    float hold;           /* seconds to keep the button down, if it minds */
    ROW(variables) pool;  /* what an attack costs, or a reload refills */
    uint32_t select;      /* a switch's RP_SELECT_, and its slot */
    uint32_t slot;
    bool repeats, hurts_user;
    bool in_combo, follows_up; /* the second: no combo starts with it */
} move;

/* What standing by a pickup gives. */
typedef struct offer {
    ROW(variables) pool;
    ROW(items) item;
    ROW(effects) effect;
} offer;

typedef struct breed {
    bool mortal, armed, is_pickup;
    float chest; /* the height to aim at */
    offer gives;
} breed;

typedef struct knowledge {
    uint64_t rules_hash;
    move *moves;       /* for each ability */
    uint32_t *weapons; /* for each item, the ability that attacks with it, or 0 */
    breed *breeds;     /* for each type of actor */
} knowledge;

static inline bool is_attack(const move *known) {
    return known->use >= USE_STRIKE;
}

/* False, with nothing to forget, when memory runs out. */
bool rpi_knowledge_learn(knowledge *known, const rp_rules *rules, const rp_allocator *allocator);
void rpi_knowledge_forget(knowledge *known, const rp_allocator *allocator);

#endif
