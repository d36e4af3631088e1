#include "world/rebuild.h"

#include "inventory/slots.h"
#include "motion/motion.h"
#include "state/timers.h"
#include "stats/formula.h"
#include "world/settle.h"

change_mask rpi_watches_of(const rp_world *world, const actor_state *actor) {
    const actor_def *type = type_of(world, actor);
    const item_state *hand = item_in_hand(world, actor);
    change_mask watches = type->reads | type->slots_read | (actor->followers.count > 0 ? CHANGE_FOLLOWED : 0);
    watches |= hand ? world->rules->items.at[hand->type].reads : 0;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        watches |= def_of(world, effect)->reads | (effect->flags & EFFECT_LOOPING ? CHANGE_TIME : 0);
    }
    FOR_EACH (const attribute_state, attribute, world, actor->attributes) {
        watches |= attribute->flags & ATTRIBUTE_LOOPING ? CHANGE_TIME : 0;
    }
    FOR_EACH (const activation_state, activation, world, actor->activations) {
        watches |= ability_of(world, activation)->reads;
    }
    return watches;
}

static void rebuild_attributes(rp_world *world, actor_state *actor, item_state *item, span defs) {
    FOR_EACH (attribute_state, attribute, world, item ? item->attributes : actor->attributes) {
        attribute->bit = (uint16_t)CHANGE_BIT(attribute->variable);
        attribute->def = 0;
        attribute->grant = 0;
        for (uint32_t row = defs.first; row < defs.first + defs.count; row++) {
            attribute->def = world->rules->attributes.at[row].variable == attribute->variable ? row : attribute->def;
        }
        attribute_ref ref = { attribute, actor, item };
        attribute_state saved = *attribute;
        double base;
        rpi_attribute_compute(world, &ref, &base);
        attribute->min = saved.min;
        attribute->max = saved.max;
        rpi_attribute_remind(world, ref);
    }
}

static void rebuild_item(rp_world *world, actor_state *holder, item_state *item) {
    rebuild_attributes(world, holder, item, world->rules->items.at[item->type].attributes);
}

void rpi_actor_rebuild(rp_world *world, actor_state *actor) {
    actor->side = side_of(actor);
    rpi_effects_rebuild(world, actor);
    rebuild_attributes(world, actor, nullptr, type_of(world, actor)->attributes);
    FOR_EACH (group_state, group, world, actor->groups) {
        FOR_EACH (item_state, item, world, group->slots) {
            rebuild_item(world, actor, item);
        }
    }
    rpi_room_rebuild(world, actor);
    FOR_EACH (activation_state, activation, world, actor->activations) {
        activation->due = NEVER;
        rpi_timeline_schedule(world, actor, activation);
    }
    FOR_EACH (const cooldown_state, cooldown, world, actor->cooldowns) {
        set_timer(world, TIMER_STIR, actor, 0, cooldown->ends, 0);
    }
    FOR_EACH (const press_state, early, world, actor->presses) {
        set_timer(world, TIMER_STIR, actor, 0, early->expires, 0);
    }
    set_timer(world, TIMER_LIFETIME, actor, 0, actor->expires, 0);
    actor->watches = rpi_watches_of(world, actor);
    set_remove(LIST_AT(uint64_t, world, world->state.vacant), place_of(actor->handle));
    wake(world, actor);
    stir(world, actor);
    unpose(world, actor);
}

void rpi_ground_rebuild(rp_world *world) {
    FOR_EACH (ground_state, lying, world, world->state.ground) {
        rebuild_item(world, nullptr, &lying->item);
    }
}

void rpi_world_rebuild(rp_world *world) {
    world_state *state = &world->state;
    rpi_timers_clear(world);
    rpi_list_free(world, &state->vacant);
    if (!rpi_actors_extend(world, state->actors.count > 0 ? state->actors.count : 1)) {
        return;
    }
    for (uint32_t place = 1; place < state->actors.count; place++) {
        actor_state *actor = actor_at(world, place);
        actor->side = side_of(actor);
        rpi_list_free(world, &actor->followers);
        rpi_offer_place(world, place);
    }
    /* Twice, since a bound may read the tags of an actor that comes later. Timers that are set twice run once. */
    FOR_EACH (actor_state, actor, world, state->actors) {
        rpi_effects_rebuild(world, actor);
    }
    FOR_EACH (actor_state, actor, world, state->actors) {
        if (actor->type) {
            rpi_actor_rebuild(world, actor);
        }
    }
    rpi_ground_rebuild(world);
}

void rpi_item_retune(rp_world *world, actor_state *holder, item_state *item) {
    rebuild_item(world, holder, item);
    for (uint32_t index = item->attributes.count; index-- > 0;) {
        attribute_state *attribute = LIST_AT(attribute_state, world, item->attributes) + index;
        if (!attribute->def) {
            LIST_REMOVE(attribute_state, world, &item->attributes, attribute);
        }
    }
    rpi_attributes_add(world, &item->attributes, world->rules->items.at[item->type].attributes);
    rpi_item_refresh(world, holder, item);
}

void rpi_actor_retune(rp_world *world, actor_state *actor) {
    rpi_attributes_add(world, &actor->attributes, type_of(world, actor)->attributes);
    rpi_effects_retune(world, actor);
    FOR_EACH (group_state, group, world, actor->groups) {
        FOR_EACH (item_state, item, world, group->slots) {
            rpi_item_retune(world, actor, item);
        }
    }
    actor->stale = CHANGE_ATTRIBUTES;
    unsettle(world, actor, CHANGE_ATTRIBUTES | CHANGE_TAGS | CHANGE_ITEMS);
}
