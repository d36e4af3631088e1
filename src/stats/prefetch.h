/* In a large world most of the time of a small change goes in waiting for memory. A loop over many changes hides that
 * by asking for each actor some turns ahead, and for its lists, which the actor points to, half as far ahead. */
#ifndef RP_STATS_PREFETCH_H
#define RP_STATS_PREFETCH_H

#include "stats/attributes.h"

#define PREFETCH_AHEAD 12

static inline void prefetch(const void *start, size_t size) {
#if defined(__GNUC__)
    for (size_t offset = 0; offset < size + 63; offset += 64) {
        __builtin_prefetch((const char *)start + (offset < size ? offset : size - 1));
    }
#else
    (void)start;
    (void)size;
#endif
}

/* These take any handle, stale or not. */
static inline void prefetch_actor(const rp_world *world, rp_actor handle) {
    if (place_of(handle) < world->state.actors.count) {
        prefetch(actor_at(world, place_of(handle)), offsetof(actor_state, activation_count));
    }
}

static inline void prefetch_attribute(const rp_world *world, const actor_state *actor, uint32_t variable) {
    uint32_t place = world->rules->variables.at[variable].usual_place;
    if (actor && place < actor->attributes.count) {
        prefetch(LIST_AT(attribute_state, world, actor->attributes) + place, sizeof(attribute_state));
    }
}

/* What a hit changes. */
static inline void prefetch_wounds(const rp_world *world, const actor_state *actor) {
    prefetch_attribute(world, actor, world->rules->settings.health);
    if (actor && actor->attackers.count > 0) {
        prefetch(LIST_AT(attacker_state, world, actor->attackers), actor->attackers.count * sizeof(attacker_state));
    }
}

/* Its first `count` effects from a place on. */
static inline void prefetch_effects(const rp_world *world, const actor_state *actor, uint32_t first, uint32_t count) {
    uint32_t left = actor->effects.count - first;
    if (left > 0) {
        prefetch(LIST_AT(effect_state, world, actor->effects) + first,
                 (left < count ? left : count) * sizeof(effect_state));
    }
}

/* A small world stays in the cache by itself. */
static inline bool is_large(const rp_world *world) {
    return world->state.actors.count > 256;
}

/* For a loop over places: NULL in a small world, and past the last. */
static inline const actor_state *upcoming(const rp_world *world, uint32_t place) {
    return is_large(world) && place < world->state.actors.count ? actor_at(world, place) : NULL;
}

static inline void prefetch_record(const rp_world *world, uint32_t place) {
    const actor_state *actor = upcoming(world, place);
    if (actor) {
        prefetch(actor, sizeof *actor);
    }
}

/* From one field of an actor to another. */
#define PREFETCH_FIELDS(world, place, first, last)                                                                     \
    (upcoming(world, place)                                                                                            \
         ? prefetch(&actor_at(world, place)->first, offsetof(actor_state, last) - offsetof(actor_state, first) + 1)    \
         : (void)0)

/* What decides whether one of its abilities can start. */
static inline void prefetch_abilities(const rp_world *world, uint32_t place) {
    const actor_state *actor = upcoming(world, place);
    if (actor) {
        prefetch_effects(world, actor, 0, 8);
        prefetch(LIST_AT(activation_state, world, actor->activations), sizeof(activation_state));
        prefetch(LIST_AT(cooldown_state, world, actor->cooldowns), sizeof(cooldown_state));
        prefetch(LIST_AT(group_state, world, actor->groups), sizeof(group_state));
        prefetch(LIST_AT(tag_state, world, actor->tags), sizeof(tag_state));
    }
}

/* The places that a loop is about to come to, the furthest last. Start from a zeroed one. */
enum { LOOKAHEAD = 8 };
typedef struct lookahead {
    uint32_t places[LOOKAHEAD];
} lookahead;

/* Adds a place, and follows those before it one link further: actor, lists, the item in hand, its attributes. */
void rpi_look_ahead(const rp_world *world, lookahead *coming, uint32_t place);

#endif
