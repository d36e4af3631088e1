/* Bringing an actor's effects into line after a load, perhaps under other rules. */
#include "stats/deadlines.h"
#include "stats/gifts.h"

void rpi_effects_rebuild(rp_world *world, actor_state *actor) {
    rpi_list_free(world, &actor->tallies);
    actor->hooks = 0;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        if (!(effect->flags & EFFECT_PAUSED)) {
            rpi_gifts_count(world, actor, effect, true);
        }
        actor->hooks |= def_of(world, effect)->hooks;
        if (def_of(world, effect)->follows) {
            rpi_join_followers(world, actor, effect);
        }
        remind_of_effect(world, actor, effect);
    }
}

static bool holds_effect(const rp_world *world, const actor_state *actor, uint32_t owner, uint32_t row) {
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        if (effect->def == row && effect->owner == owner) {
            return true;
        }
    }
    return false;
}

static bool lists_effect(const rp_rules *rules, const effect_def *owner, uint32_t row) {
    FOR_SPAN (const uint32_t, held, rules->refs, owner->effects) {
        if (*held == row) {
            return true;
        }
    }
    return false;
}

/* What is left of its time and its period stands, as long as it still has them. */
static void retune_effect(rp_world *world, actor_state *actor, effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    context where;
    rpi_effect_context(world, actor, effect, &where);
    uint32_t limit = def->stacking ? evaluate_count(world, &where, def->stack_limit, MAX_STACKS, MAX_STACKS) : 1;
    if (limit > 0 && effect->stacks > limit) {
        rpi_gifts_restack(world, actor, effect, limit);
    }
    if ((def->life == LIFE_TIMED) != (effect->expires != NEVER)) {
        start_duration(world, effect, &where);
    }
    if ((def->every != 0) != (effect->next_period != NEVER)) {
        start_period(world, effect, &where);
    }
    remind_of_effect(world, actor, effect);
    if (def->life == LIFE_INSTANT) {
        rpi_effect_end(world, actor, effect, false);
    } else if (!def->condition && (effect->flags & EFFECT_PAUSED)) {
        rpi_effect_pause(world, actor, effect, false);
    }
}

void rpi_effects_retune(rp_world *world, actor_state *actor) {
    uint32_t innate = type_of(world, actor)->innate;
    if (!holds_effect(world, actor, 0, innate)) {
        rpi_effect_hold(world, actor, innate, 0, 0, (bindings){});
    }
    for (uint32_t index = 0; index < actor->effects.count; index++) {
        if (effect_at(world, actor, index)->def) {
            retune_effect(world, actor, effect_at(world, actor, index));
        }
        effect_state effect = *effect_at(world, actor, index);
        const effect_state *owner = rpi_find_effect(world, actor, effect.owner);
        if (effect.def && owner && !lists_effect(world->rules, def_of(world, owner), effect.def)) {
            rpi_effect_end(world, actor, effect_at(world, actor, index), false);
        } else if (effect.def && !(effect.flags & EFFECT_PAUSED)) {
            rpi_gifts_grant_attributes(world, actor, &effect);
            FOR_SPAN (const uint32_t, held, world->rules->refs, def_of(world, &effect)->effects) {
                if (world->rules->effects.at[*held].life == LIFE_FOREVER &&
                    !holds_effect(world, actor, effect.id, *held)) {
                    rpi_effect_hold(world, actor, *held, effect.item, effect.id, (bindings){});
                }
            }
        }
    }
}
