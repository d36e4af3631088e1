/* What follows from a change: attributes that read it, effects that it pauses, and actors that follow it live. Changes
 * are followed depth first. One that comes back to where it started is left for the next tick, so a cycle goes round
 * once, and anything else reaches its end at once. */
#include "stats/effects.h"
#include "stats/formula.h"

/* Past these, a change waits for the next tick as if it were a cycle. */
constexpr int MAX_DEPTH = 64;
constexpr uint32_t MAX_RIPPLES = 1000000U;

/* While an effect's condition waits to be reviewed, the high byte of its flags is 1 + the depth that will do so. A
 * deeper review that took it up would mistake its change for a consequence, and see a cycle where there is none. */
constexpr int CLAIM_SHIFT = 8;

static void follow(rp_world *world, actor_state *actor);

static bool must_wait(const rp_world *world, bool visiting, bool looping) {
    return visiting || (world->depth > 0 && (looping || world->depth >= MAX_DEPTH || world->ripples >= MAX_RIPPLES));
}

static void follow_deeper(rp_world *world, actor_state *actor) {
    world->ripples += world->depth > 0;
    world->depth++;
    follow(world, actor);
    world->depth--;
}

static attribute_state *attribute_at(const rp_world *world, const actor_state *actor, uint32_t index) {
    return LIST_AT(attribute_state, world, actor->attributes) + index;
}

OUT_OF_LINE static void refresh_attribute(rp_world *world, actor_state *actor, uint32_t index) {
    attribute_state *attribute = attribute_at(world, actor, index);
    double base;
    double current = rpi_attribute_compute(world, &(attribute_ref){ attribute, actor, nullptr }, &base);
    attribute->base = follows_rules(attribute) ? base : attribute->base;
    if (current == attribute->current) {
        return;
    }
    if (must_wait(world, attribute->flags & ATTRIBUTE_VISITING, attribute->flags & ATTRIBUTE_LOOPING)) {
        attribute->flags |= ATTRIBUTE_LOOPING;
        watch(world, actor, CHANGE_TIME);
        return;
    }
    attribute->current = current;
    if (!(actor->watches & (change_of(attribute) | CHANGE_FOLLOWED))) {
        actor->seen |= change_of(attribute);
        return;
    }
    attribute->flags |= ATTRIBUTE_VISITING;
    actor->changed |= change_of(attribute);
    follow_deeper(world, actor);
    attribute_at(world, actor, index)->flags &= (uint16_t)~ATTRIBUTE_VISITING;
}

static void refresh_attributes(rp_world *world, actor_state *actor, change_mask stale) {
    actor->touched |= stale;
    const attribute_state *attributes = attribute_at(world, actor, 0);
    for (uint32_t index = 0; stale && index < actor->attributes.count; index++) {
        if (stale & change_of(&attributes[index])) {
            refresh_attribute(world, actor, index);
            attributes = attribute_at(world, actor, 0); /* what followed may have granted one */
        }
    }
}

/* Returns whether any changed. They keep their last values once the source is gone. */
static bool read_live_values(rp_world *world, const actor_state *actor, const effect_state *effect) {
    bool changed = false;
    context where;
    rpi_effect_context(world, actor, effect, &where);
    FOR_SPAN (const value_def, def, world->rules->values, def_of(world, effect)->values) {
        binding *kept = def->live ? (binding *)find_binding(where.values, def->variable) : nullptr;
        if (kept && find_actor(world, effect->source)) {
            double value = number_clamp(evaluate(world, &where, def->value), -AMOUNT_LIMIT, AMOUNT_LIMIT);
            changed |= value != kept->value;
            kept->value = value;
        }
    }
    return changed;
}

static void review_condition(rp_world *world, actor_state *actor, uint32_t index) {
    effect_state *effect = effect_at(world, actor, index);
    if (effect->flags >> CLAIM_SHIFT) {
        return;
    }
    context where;
    rpi_effect_context(world, actor, effect, &where);
    bool paused = !holds(world, &where, def_of(world, effect)->condition);
    if (paused == ((effect->flags & EFFECT_PAUSED) != 0)) {
        return;
    }
    if (must_wait(world, effect->flags & EFFECT_VISITING, effect->flags & EFFECT_LOOPING)) {
        effect->flags |= EFFECT_LOOPING;
        watch(world, actor, CHANGE_TIME);
        return;
    }
    effect->flags |= EFFECT_VISITING;
    rpi_effect_pause(world, actor, effect, paused);
    follow_deeper(world, actor);
    effect_at(world, actor, index)->flags &= (uint16_t)~EFFECT_VISITING;
}

static void review_claimed(rp_world *world, actor_state *actor) {
    for (uint32_t index = 0; index < actor->effects.count; index++) {
        effect_state *effect = effect_at(world, actor, index);
        if (effect->def && (uint32_t)effect->flags >> CLAIM_SHIFT == world->depth + 1) {
            effect->flags &= (1U << CLAIM_SHIFT) - 1;
            review_condition(world, actor, index);
        }
    }
}

/* Returns the attributes that the changes make stale. */
OUT_OF_LINE static change_mask review_effects(rp_world *world, actor_state *actor, change_mask changed) {
    change_mask stale = 0;
    bool claimed = false;
    FOR_EACH (effect_state, effect, world, actor->effects) {
        const effect_def *def = def_of(world, effect);
        bool retry = (changed & CHANGE_TIME) && (effect->flags & EFFECT_LOOPING);
        if (!retry && !(def->reads & changed)) {
            continue;
        }
        effect->flags &= (uint16_t)(retry ? ~EFFECT_LOOPING : ~0);
        if (def->follows & changed & CHANGE_TIME) {
            read_live_values(world, actor, effect);
        }
        stale |= def->writes;
        if (def->condition && !(effect->flags >> CLAIM_SHIFT)) {
            effect->flags |= (uint16_t)((world->depth + 1) << CLAIM_SHIFT);
            claimed = true;
        }
    }
    if (claimed) {
        review_claimed(world, actor);
    }
    return stale;
}

static change_mask review_attributes(rp_world *world, const actor_state *actor, change_mask changed) {
    change_mask stale = 0;
    FOR_EACH (attribute_state, attribute, world, actor->attributes) {
        bool retry = (changed & CHANGE_TIME) && (attribute->flags & ATTRIBUTE_LOOPING);
        attribute->flags &= (uint16_t)(retry ? ~ATTRIBUTE_LOOPING : ~0);
        if (retry || (world->rules->attributes.at[attribute->def].reads & changed)) {
            stale |= change_of(attribute);
        }
    }
    return stale;
}

void rpi_join_followers(rp_world *world, const actor_state *follower, const effect_state *effect) {
    actor_state *source = find_actor(world, effect->source);
    if (!source) {
        return;
    }
    const rp_actor *followers = LIST_AT(rp_actor, world, source->followers);
    uint32_t index = source->followers.count;
    while (index > 0 && followers[index - 1] > follower->handle) {
        index--;
    }
    bool known = index > 0 && followers[index - 1] == follower->handle;
    rp_actor *entry = known ? nullptr : rpi_list_insert(world, &source->followers, index, 1, sizeof *entry);
    if (entry) {
        *entry = follower->handle;
    }
    source->watches |= CHANGE_FOLLOWED;
}

/* Returns whether it still follows the source at all. */
static bool tell_follower(rp_world *world, actor_state *follower, rp_actor source, change_mask changed) {
    bool follows = false;
    for (uint32_t index = 0; index < follower->effects.count; index++) {
        const effect_state *effect = effect_at(world, follower, index);
        const effect_def *def = def_of(world, effect);
        if (effect->source != source || !def->follows) {
            continue;
        }
        follows = true;
        if ((def->follows & changed & ~CHANGE_EACH_TICK) && read_live_values(world, follower, effect)) {
            unsettle(world, follower, 0);
            follower->stale |= def->writes;
            review_condition(world, follower, index);
            follow(world, follower);
        }
    }
    return follows;
}

OUT_OF_LINE static void tell_followers(rp_world *world, actor_state *source, change_mask changed) {
    for (uint32_t index = 0; index < source->followers.count;) {
        actor_state *follower = find_simulated(world, LIST_AT(rp_actor, world, source->followers)[index]);
        /* Those who no longer follow are dropped here, except while a walk further up may hold a place in the list. */
        if ((follower && tell_follower(world, follower, source->handle, changed)) || world->depth > 1) {
            index++;
        } else {
            rpi_list_remove(world, &source->followers, index, 1, sizeof(rp_actor));
        }
    }
}

static void follow(rp_world *world, actor_state *actor) {
    change_mask stale = actor->stale;
    change_mask changed = actor->changed;
    actor->stale = 0;
    actor->changed = 0;
    actor->seen |= changed;
    if (changed & actor->watches) {
        stale |= review_attributes(world, actor, changed);
        stale |= review_effects(world, actor, changed);
    }
    refresh_attributes(world, actor, stale);
    if (changed && (actor->watches & CHANGE_FOLLOWED)) {
        tell_followers(world, actor, changed);
    }
}

change_mask rpi_stats_follow(rp_world *world, actor_state *actor) {
    follow(world, actor);
    change_mask seen = actor->seen;
    actor->seen = 0;
    return seen;
}

OUT_OF_LINE static void refresh_carried(rp_world *world, actor_state *holder, change_mask changed) {
    FOR_EACH (const group_state, group, world, holder->groups) {
        FOR_EACH (item_state, item, world, group->slots) {
            if (world->rules->items.at[item->type].holder_reads & changed) {
                rpi_item_refresh(world, holder, item);
            }
        }
    }
}

void rpi_stats_finish(rp_world *world, actor_state *actor, change_mask changed) {
    change_mask touched = actor->touched;
    actor->touched = 0;
    attribute_state *first = attribute_at(world, actor, 0);
    for (attribute_state *attribute = first + (touched ? actor->attributes.count : 0); attribute > first;) {
        attribute--;
        if (!attribute->def) {
            LIST_REMOVE(attribute_state, world, &actor->attributes, attribute);
        } else if (touched & change_of(attribute)) {
            rpi_attribute_finish(world, &(attribute_ref){ attribute, actor, nullptr });
        }
    }
    change_mask carried = changed & type_of(world, actor)->items_read;
    if (carried) {
        refresh_carried(world, actor, carried);
    }
    item_state *hand = item_in_hand(world, actor);
    if (hand) {
        const item_def *def = &world->rules->items.at[hand->type];
        watch(world, actor, def->reads);
        if ((touched & def->has) || (changed & def->holder_reads)) {
            rpi_item_refresh(world, actor, hand);
        }
    }
}
