/* Actors, and what a HUD or an AI reads of them. Reading a stale actor or an unknown name gives zero. Times are in
 * seconds. */
#ifndef RIPOSTE_ACTOR_H
#define RIPOSTE_ACTOR_H

#include <riposte/world.h>

typedef struct rp_actor_desc {
    rp_name type;
    uint32_t team;     /* 0 is everyone's enemy */
    uint32_t drive;    /* RP_DRIVE_ flags [the host drives] */
    rp_vec3 position;  /* of its feet */
    rp_vec3 facing;    /* a direction [forward] */
    uint32_t user_tag; /* the game's own number for it */
    uint32_t padding;
} rp_actor_desc;

/* RP_COMMAND_SPAWN. Returns 0 on failure; see rp_world_error. */
RP_API rp_actor rp_actor_spawn(rp_world *world, const rp_actor_desc *desc);

typedef struct rp_actor_info {
    rp_name type;
    rp_name clip; /* what it is playing, if Riposte poses it */
    float clip_time;
    float yaw; /* degrees from +Z toward +X, in Riposte's own axes */
    rp_vec3 position, velocity, facing, eye, aim;
    uint32_t team, drive, user_tag;
    uint32_t alive, grounded;
    uint32_t kills, deaths, assists;
    rp_actor owner;    /* who spawned it */
    rp_actor lock;     /* the enemy that it is locked on */
    rp_actor attacker; /* who last damaged it */
} rp_actor_info;

RP_API rp_status rp_actor_read(const rp_world *world, rp_actor actor, rp_actor_info *info);

/* The current value of its own attribute, or else of that of the item in its hand. */
RP_API double rp_actor_attribute(const rp_world *world, rp_actor actor, rp_name attribute);

/* The same for many actors. */
RP_API void rp_actors_attribute(const rp_world *world, const rp_actor *actors, uint32_t count, rp_name attribute,
                                double *values);

typedef struct rp_attribute_info {
    rp_name name;
    double current, base, min, max;
    double next_regen; /* time until it is next paid, or -1 */
    uint32_t is_pool;
    uint32_t item; /* the id of the item in hand, if it is that item's */
} rp_attribute_info;

RP_API uint32_t rp_actor_attributes(const rp_world *world, rp_actor actor, rp_attribute_info *attributes,
                                    uint32_t capacity);

/* How many times it has the tag or one below it. */
RP_API uint32_t rp_actor_tag_count(const rp_world *world, rp_actor actor, rp_name tag);

typedef struct rp_effect_info {
    rp_name name;
    double elapsed;
    double remaining; /* -1 if it does not run out */
    rp_actor source;
    uint32_t instance, stacks, paused;
} rp_effect_info;

/* The effects that it carries, oldest first. */
RP_API uint32_t rp_actor_effects(const rp_world *world, rp_actor actor, rp_effect_info *effects, uint32_t capacity);

typedef struct rp_ability_info {
    rp_name name;
    uint64_t button;
    double cooldown, cooldown_length; /* what is left of the longest of its cooldowns, and of how much */
    double elapsed, duration;         /* along its timeline, if it is running; the duration is -1 if open-ended */
    uint32_t granted, running;
    uint32_t refusal; /* the RP_REASON_ why it could not start now, or 0 if it could */
    uint32_t item;    /* the id of the item that grants it */
} rp_ability_info;

RP_API rp_status rp_actor_ability(rp_world *world, rp_actor actor, rp_name ability, rp_ability_info *info);

/* The names of the abilities that it has, directly or through a combo, once each. */
RP_API uint32_t rp_actor_abilities(const rp_world *world, rp_actor actor, rp_name *abilities, uint32_t capacity);

#endif
