/* Attributes of actors and items. A change is only noted when it is made; rpi_stats_settle works out what follows. */
#ifndef RP_STATS_ATTRIBUTES_H
#define RP_STATS_ATTRIBUTES_H

#include <riposte/actor.h>

#include "stats/evaluate.h"

/* An attribute and whose it is: the item's if there is one, else the actor's. */
typedef struct attribute_ref {
    attribute_state *attribute; /* nullptr if there is no such attribute */
    actor_state *actor;
    item_state *item;
} attribute_ref;

static inline change_mask change_of(const attribute_state *attribute) {
    return 1ULL << attribute->bit;
}

static inline attribute_state *attribute_among(const rp_world *world, list attributes, uint32_t variable) {
    FOR_EACH (attribute_state, attribute, world, attributes) {
        if (attribute->variable == variable) {
            return attribute;
        }
    }
    return nullptr;
}

static inline uint32_t usual_place(const rp_world *world, const actor_state *actor, uint32_t variable) {
    const actor_def *type = type_of(world, actor);
    return type->places[variable % sizeof type->places];
}

/* Whatever is in that place, which may be another attribute or nullptr. */
static inline attribute_state *usual_attribute(const rp_world *world, const actor_state *actor, uint32_t variable) {
    uint32_t place = usual_place(world, actor, variable);
    return place < actor->attributes.count ? LIST_AT(attribute_state, world, actor->attributes) + place : nullptr;
}

static inline attribute_state *own_attribute(const rp_world *world, const actor_state *actor, uint32_t variable) {
    attribute_state *usual = usual_attribute(world, actor, variable);
    return usual && usual->variable == variable ? usual : attribute_among(world, actor->attributes, variable);
}

/* The actor's own, or else that of the item in its hand. */
static inline attribute_ref find_attribute(const rp_world *world, actor_state *actor, uint32_t variable) {
    attribute_ref found = { actor ? own_attribute(world, actor, variable) : nullptr, actor, nullptr };
    if (actor && !found.attribute && (found.item = item_in_hand(world, actor))) {
        found.attribute = attribute_among(world, found.item->attributes, variable);
    }
    return found;
}

static inline double attribute_value(const rp_world *world, actor_state *actor, uint32_t variable) {
    const attribute_state *attribute = find_attribute(world, actor, variable).attribute;
    return attribute ? attribute->current : 0;
}

/* In which bare names read the item, then its holder, who may be nullptr. */
context rpi_item_context(const actor_state *holder, const item_state *item);

/* As a name in an expression finds it. */
static inline attribute_ref resolve_attribute(const rp_world *world, const context *where, uint32_t who,
                                              uint32_t variable) {
    actor_state *actor = find_actor(world, who_is(world, where, who));
    item_state *item = who == WHO_DEFAULT || who == WHO_ITEM ? rpi_granting_item(world, where) : nullptr;
    attribute_state *attribute = item ? attribute_among(world, item->attributes, variable) : nullptr;
    if (attribute || who == WHO_ITEM) {
        return (attribute_ref){ attribute, actor, item };
    }
    return find_attribute(world, actor, variable);
}

/* What write_base does once it has found that it may. */
void rpi_attribute_store(rp_world *world, attribute_state *attribute, actor_state *actor, item_state *item,
                         double base);

/* Does nothing where there is no such attribute, or on a proxy. */
static inline void write_base(rp_world *world, attribute_ref ref, double base) {
    if (ref.attribute && (!ref.actor || !(ref.actor->flags & ACTOR_PROXY))) {
        rpi_attribute_store(world, ref.attribute, ref.actor, ref.item, base);
    }
}

/* As write_base for a living, simulated actor's own health, but leaves no mark if nothing watches that. No other actor
 * may change before the world next settles: marks set the order of settling, and who watches is derived. */
void rpi_health_store(rp_world *world, attribute_state *health, actor_state *actor, double base);

/* As the public reads give it. `item` is the id of the item that has it, if any. */
rp_attribute_info rpi_attribute_describe(const rp_world *world, const attribute_state *attribute, uint32_t item);

/* Adds a fresh attribute for each of `defs` that the list lacks. */
void rpi_attributes_add(rp_world *world, list *attributes, span defs);

/* Works out an item's attributes, clamps them and sees to their regeneration. Call it when the item is made, when its
 * perks change, and when it leaves or enters the hand. `holder` may be nullptr. */
void rpi_item_refresh(rp_world *world, actor_state *holder, item_state *item);

/* The same, for an item that has just come to an actor, whose timers it does not have yet. */
void rpi_item_arrive(rp_world *world, actor_state *holder, item_state *item);

/* Pays one round of regeneration, if it is due. */
void rpi_attribute_regenerate(rp_world *world, attribute_ref ref);

/* Sets the timer for the regeneration that an attribute is waiting for. */
void rpi_attribute_remind(rp_world *world, attribute_ref ref);

/* Stores the clamped base, and starts or stops regeneration. */
void rpi_attribute_finish(rp_world *world, const attribute_ref *ref);

/* Works out all that follows from the actor's changes, short of clamping, and returns what changed. */
change_mask rpi_stats_follow(rp_world *world, actor_state *actor);

/* Clamps bases, starts and stops regeneration and sweeps up, once nothing more follows. That may be a new change. */
void rpi_stats_finish(rp_world *world, actor_state *actor, change_mask changed);

#endif
