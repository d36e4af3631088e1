#include "stats/gifts.h"

#include "stats/attributes.h"

/* `change` wraps around to count down. */
static void count_row(rp_world *world, list *tallies, uint32_t row, uint32_t change) {
    tally *first = LIST_AT(tally, world, *tallies);
    uint32_t index = tallies->count;
    while (index > 0 && first[index - 1].row > row) {
        index--;
    }
    if (index > 0 && first[index - 1].row == row) {
        first[index - 1].count += change;
        if (first[index - 1].count == 0) {
            rpi_list_remove(world, tallies, index - 1, 1, sizeof(tally));
        }
        return;
    }
    tally *added = rpi_list_insert(world, tallies, index, 1, sizeof(tally));
    if (added) {
        *added = (tally){ row, change };
    }
}

static void count_stacks(rp_world *world, actor_state *actor, const effect_state *effect, uint32_t change) {
    if (def_of(world, effect)->writes) {
        count_row(world, &actor->tallies, effect->def, change);
    }
}

void rpi_gifts_count(rp_world *world, actor_state *actor, const effect_state *effect, bool gained) {
    FOR_SPAN (const uint32_t, tag, world->rules->refs, def_of(world, effect)->grants) {
        count_row(world, &actor->tallies, TALLY_OF_TAG + *tag, gained ? 1 : UINT32_MAX);
    }
    count_stacks(world, actor, effect, gained ? effect->stacks : 0U - effect->stacks);
}

void rpi_gifts_restack(rp_world *world, actor_state *actor, effect_state *effect, uint32_t stacks) {
    if (!(effect->flags & EFFECT_PAUSED)) {
        count_stacks(world, actor, effect, stacks - effect->stacks);
    }
    effect->stacks = (uint16_t)stacks;
    announce_effect(world, RP_EVENT_EFFECT_STACKED, actor, effect, def_of(world, effect)->name);
    mark_gifts_changed(world, actor, def_of(world, effect));
}

void rpi_gifts_grant_attributes(rp_world *world, actor_state *actor, const effect_state *effect) {
    uint32_t first = actor->attributes.count;
    rpi_attributes_add(world, &actor->attributes, def_of(world, effect)->attributes);
    for (uint32_t index = first; index < actor->attributes.count; index++) {
        LIST_AT(attribute_state, world, actor->attributes)[index].grant = effect->id;
    }
}

/* A second shield brings its own points. An actor's own pool only grows, or putting gear on again would heal. */
static void top_up_pools(rp_world *world, actor_state *actor, const effect_state *effect) {
    context where;
    rpi_effect_context(world, actor, effect, &where);
    FOR_SPAN (const attribute_def, grant, world->rules->attributes, def_of(world, effect)->attributes) {
        attribute_state *pool = own_attribute(world, actor, grant->variable);
        if (pool && (pool->flags & (ATTRIBUTE_POOL | ATTRIBUTE_FRESH)) == ATTRIBUTE_POOL && pool->grant &&
            pool->grant != effect->id && rpi_find_effect(world, actor, pool->grant)) {
            double points = evaluate(world, &where, grant->start ? grant->start : grant->max);
            write_base(world, (attribute_ref){ pool, actor }, pool->base + points);
        }
    }
}

void rpi_gifts_give(rp_world *world, actor_state *actor, const effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    rpi_gifts_count(world, actor, effect, true);
    mark_gifts_changed(world, actor, def);
    if (def->attributes.count > 0) {
        top_up_pools(world, actor, effect);
        rpi_gifts_grant_attributes(world, actor, effect);
    }
    if (def->cue) {
        announce_effect(world, RP_EVENT_CUE_STARTED, actor, effect, def->cue);
    }
    uint32_t item = effect->item;
    uint32_t id = effect->id;
    FOR_SPAN (const uint32_t, held, world->rules->refs, def->effects) {
        rpi_effect_hold(world, actor, *held, item, id, (bindings){});
    }
}

void rpi_gifts_take_back(rp_world *world, actor_state *actor, const effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    rpi_gifts_count(world, actor, effect, false);
    mark_gifts_changed(world, actor, def);
    if (def->cue) {
        announce_effect(world, RP_EVENT_CUE_ENDED, actor, effect, def->cue);
    }
    if (def->effects.count > 0) {
        rpi_effects_release(world, actor, effect->id);
    }
}

void rpi_effect_pause(rp_world *world, actor_state *actor, effect_state *effect, bool paused) {
    effect->flags = (uint16_t)(paused ? effect->flags | EFFECT_PAUSED : effect->flags & ~EFFECT_PAUSED);
    (paused ? rpi_gifts_take_back : rpi_gifts_give)(world, actor, effect);
}
