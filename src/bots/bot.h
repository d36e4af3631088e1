/* A bot thinks a few times a second, which is the only time that it reads the world, and leaves itself a plan. On the
 * ticks between it follows the plan blind, as if nobody changed course. Everything here is in Riposte's own axes. */
#ifndef RP_BOTS_BOT_H
#define RP_BOTS_BOT_H

#include <riposte/actor.h>
#include <riposte/bots.h>

#include "base/hash.h"
#include "bots/knowledge.h"
#include "geometry/vector.h"

constexpr int THOUGHTS_PER_SECOND = 8;
constexpr int MAX_KIT = 24;

/* What a bot can tell of an actor by looking. */
typedef struct sighting {
    rp_actor actor;
    ROW(actors) type;
    uint32_t side;
    rp_vec3 position, velocity, eye, aim;
    rp_actor attacker;
    uint32_t deaths;
    bool alive, grounded;
} sighting;

typedef struct census_entry {
    rp_vec3 position;
    rp_actor actor;
    uint32_t side;
    ROW(actors) type;
} census_entry;

/* Where the living and the pickups were a moment ago, in a hashed grid. */
typedef struct census {
    ARRAY(census_entry) entries;
    ARRAY(census_entry) sorted; /* the same, by bucket */
    ARRAY(uint32_t) buckets;    /* where each starts in `sorted`: a power of two of them, and then the end */
    double taken;               /* when */
} census;

typedef struct plan {
    rp_vec3 look;         /* from the eye to what it aims at */
    rp_vec3 drift;        /* how that changes each second */
    rp_vec3 heading;      /* where it walks: horizontal, at most of unit length */
    float closest;        /* it walks no nearer than this to what it aims at */
    float steadiness;     /* the cosine of the angle within which it is on target */
    uint64_t trigger;     /* held while on target */
    uint64_t tap;         /* pressed once, when on target */
    uint64_t press;       /* pressed once, after `delay` */
    uint64_t held;        /* until `release` */
    float delay, release; /* in seconds from now */
} plan;

/* Times are the world's, in seconds. */
typedef struct bot {
    plan intent;
    rp_vec3 aim;
    rp_actor actor;
    rp_actor enemy;
    rp_bot_desc desc;
    uint64_t random;
    uint32_t life; /* 1 + its deaths, when the memory below was cleared */

    struct memory {
        double next_search, seen_since, last_seen;
        double next_kit, next_switch, next_guard;
        uint32_t item;   /* the id of the one in hand */
        uint32_t dry[2]; /* the ids of weapons found to have nothing left */
        uint32_t kit_count;
        uint32_t kit[MAX_KIT]; /* the abilities on its buttons */

        rp_actor pickup, shunned; /* the second is one that it gave up on */
        rp_vec3 pickup_at;
        double next_shopping, give_up;

        float strafe, hand; /* 1 or -1: which way it circles an enemy, and follows a wall */
        double next_strafe, wall_until, detour_until, next_progress;
        rp_vec3 detour, progress_from;
    } recall;
} bot;

struct rp_bots {
    rp_allocator allocator;
    uint64_t seed;
    ARRAY(bot) bots; /* by rising actor */
    ARRAY(rp_input) inputs;
    knowledge known;
    census everyone;
};

/* One bot's turn to think. */
typedef struct thought {
    const rp_bots *team;
    const knowledge *known;
    rp_world *world;
    const rp_rules *rules;
    double now;
    bot *mind;
    sighting self, enemy; /* the enemy's `actor` is 0 if it has none */
    float distance;       /* horizontally, to the enemy */
    bool sees_enemy;
    const move *attack; /* the best that it has in hand, or nullptr */
} thought;

/* Uniform from 0 up to 1. */
static inline float roll(bot *mind) {
    mind->random = hash_mix(mind->random, 0);
    return (float)(mind->random >> 40) * 0x1p-24f;
}

static inline rp_vec3 across(rp_vec3 from, rp_vec3 to) {
    return vec3(to.x - from.x, 0, to.z - from.z);
}

/* To the right of a horizontal direction. */
static inline rp_vec3 right_of(rp_vec3 forward) {
    return vec3(-forward.z, 0, forward.x);
}

/* ---- senses.c ---- */

/* False for an actor that is gone. */
bool rpi_bot_observe(const rp_world *world, rp_actor handle, sighting *seen);

/* Whether a wall is along a ray, and if so its normal. */
bool rpi_bot_probe(const thought *now, rp_vec3 origin, rp_vec3 path, float radius, rp_vec3 *normal);

/* Whether nothing is in the way of a shot at another actor. */
bool rpi_bot_can_see(const thought *now, const sighting *other, float radius);

/* From 0 to 1; 1 for what is no pool of the bot's. */
float rpi_bot_fullness(const thought *now, uint32_t pool);

bool rpi_census_take(census *everyone, const rp_world *world, const knowledge *known, const rp_allocator *allocator);

/* The entry near the bot with the highest score above 0. With none near, the best of a sample of all; or nullptr. */
typedef float census_score(const thought *now, const census_entry *entry, const void *detail);
const census_entry *rpi_census_best(const thought *now, census_score *score, const void *detail);

/* ---- The parts of a thought, in order ---- */

void rpi_bot_choose_enemy(thought *now);   /* goals.c */
void rpi_bot_choose_weapon(thought *now);  /* weapons.c */
void rpi_bot_choose_pickup(thought *now);  /* goals.c */
void rpi_bot_choose_heading(thought *now); /* footwork.c */
void rpi_bot_fight(thought *now);          /* fighting.c */

/* ---- footwork.c ---- */

/* Whether the floor has dropped far away, this distance along a heading. */
bool rpi_bot_faces_ledge(const thought *now, rp_vec3 heading, float distance);

/* ---- weapons.c ---- */

/* What the world says of one of an actor's abilities. */
rp_ability_info rpi_bot_ask(const thought *now, rp_actor actor, const move *known);

/* The first ability on its buttons that has this use and could start now, or nullptr. */
const move *rpi_bot_ready(const thought *now, uint32_t use);

/* Plans to press the button of such an ability at once, and returns it. */
const move *rpi_bot_use(thought *now, uint32_t use);

#endif
