/* In a large world most of the time of a small change goes in waiting for memory. A loop over many changes hides that
 * by asking for each actor some turns ahead, and for its lists, which the actor points to, half as far ahead. */
#ifndef RP_STATS_PREFETCH_H
#define RP_STATS_PREFETCH_H

#include "stats/attributes.h"

constexpr int PREFETCH_AHEAD = 12;

/* A hint, so the address need not be of anything. */
static inline void prefetch_line(const void *address) {
    __builtin_prefetch(address);
    /* Or GCC finds that a function which only prefetches does nothing, and drops the calls to it. */
    __asm__ volatile("");
}

static inline void prefetch_lines(const void *start, size_t count) {
    for (size_t line = 0; line < count; line++) {
        prefetch_line((const char *)start + 64 * line);
    }
}

static inline void prefetch(const void *start, size_t size) {
    prefetch_lines(start, (size + 63) / 64);
    prefetch_line((const char *)start + size - 1);
}

/* Up to 65 bytes, with no loop. */
static inline void prefetch_short(const void *start, size_t size) {
    prefetch_line(start);
    prefetch_line((const char *)start + size - 1);
}

/* What any hit or command reads of an actor. */
static inline void prefetch_head(const actor_state *actor) {
    prefetch_short(actor, offsetof(actor_state, watches) + 1);
}

/* What following up a change reads as well. */
static inline void prefetch_marks(const actor_state *actor) {
    prefetch_lines(&actor->changed, 2);
    prefetch_line(&actor->buttons);
}

/* And what that points to. */
static inline void prefetch_values(const rp_world *world, const actor_state *actor) {
    prefetch_short(LIST_AT(tally, world, actor->tallies), 56);
    prefetch_lines(LIST_AT(attribute_state, world, actor->attributes), 8);
}

/* Whoever has the handle's place, if anybody; or else the blank actor, which is as good to prefetch from. */
static inline const actor_state *occupant(const rp_world *world, rp_actor handle) {
    return actor_at(world, place_of(handle) < world->state.actors.count ? place_of(handle) : 0);
}

static inline void prefetch_attribute(const rp_world *world, const actor_state *actor, uint32_t variable) {
    if (actor) {
        prefetch_short(LIST_AT(attribute_state, world, actor->attributes) + usual_place(world, actor, variable),
                       sizeof(attribute_state));
    }
}

/* What a hit changes. */
static inline void prefetch_wounds(const rp_world *world, const actor_state *actor) {
    prefetch_attribute(world, actor, world->rules->settings.health);
    prefetch_lines(LIST_AT(attacker_state, world, actor->attackers), 3);
}

/* An actor's effects from one place on, as far as is worth it, and the room for one more. */
static inline void prefetch_effects_from(const rp_world *world, const actor_state *actor, uint32_t first) {
    const effect_state *effects = LIST_AT(effect_state, world, actor->effects);
    const uint32_t left = actor->effects.count - first;
    if (actor->effects.block) {
        prefetch_line(header_of(world, actor->effects.block));
    }
    prefetch_lines(effects + first, 2);
    if (left >= 2) {
        prefetch_lines(effects + first + 2, 8);
    }
    if (left >= 10) {
        prefetch_lines(effects + first + 10, 8);
    }
}

static inline void prefetch_litter(const rp_world *world, const actor_state *actor) {
    prefetch_effects_from(world, actor, actor->first_ended ? actor->first_ended - 1 : 0);
}

static inline void prefetch_effects_before(const rp_world *world, const actor_state *actor, uint32_t reach) {
    prefetch_lines(LIST_AT(effect_state, world, actor->effects) + (reach > 3 ? reach - 3 : 0), 4);
}

/* A small world stays in the cache by itself. */
static inline bool is_large(const rp_world *world) {
    return world->state.actors.count > 256;
}

/* For a loop over places: nullptr in a small world, and past the last. */
static inline const actor_state *upcoming(const rp_world *world, uint32_t place) {
    return is_large(world) && place < world->state.actors.count ? actor_at(world, place) : nullptr;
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
        prefetch_lines(LIST_AT(effect_state, world, actor->effects), 5);
        prefetch(LIST_AT(activation_state, world, actor->activations), sizeof(activation_state));
        prefetch(LIST_AT(cooldown_state, world, actor->cooldowns), sizeof(cooldown_state));
        prefetch(LIST_AT(group_state, world, actor->groups), sizeof(group_state));
        prefetch(LIST_AT(tally, world, actor->tallies), sizeof(tally));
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
