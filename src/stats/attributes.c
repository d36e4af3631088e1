/* Writing bases, and regeneration. */
#include "stats/attributes.h"

#include "state/timers.h"
#include "stats/formula.h"

attribute_ref rpi_resolve_attribute(const rp_world *world, const context *where, uint32_t who, uint32_t variable) {
    actor_state *actor = find_actor(world, rpi_who(world, where, who));
    item_state *item = who == WHO_DEFAULT || who == WHO_ITEM ? rpi_granting_item(world, where) : NULL;
    attribute_state *attribute = item ? attribute_among(world, item->attributes, variable) : NULL;
    if (attribute || who == WHO_ITEM) {
        return (attribute_ref){ attribute, actor, item };
    }
    return find_attribute(world, actor, variable);
}

static const attribute_def *attribute_def_of(const rp_world *world, attribute_ref ref) {
    return &world->rules->attributes.at[ref.attribute->def];
}

static bool may_write(const rp_world *world, attribute_ref ref) {
    if (!ref.attribute || !ref.actor) {
        return ref.attribute != NULL;
    }
    bool is_health = !ref.item && ref.attribute->variable == world->rules->settings.health;
    return !(ref.actor->flags & ACTOR_PROXY) && (is_alive(ref.actor) || !is_health);
}

/* Whether anything could follow from a change. An actor that waits to start an ability is awake, or has an `auto`. */
static bool is_watching(const rp_world *world, const actor_state *actor, change_mask changed) {
    return (actor->watches & (changed | CHANGE_FOLLOWED)) || (actor->hooks & HOOK_AUTO) || is_awake(world, actor);
}

void rpi_attribute_write(rp_world *world, attribute_ref ref, double base) {
    if (!may_write(world, ref)) {
        return;
    }
    attribute_state *attribute = ref.attribute;
    change_mask bit = CHANGE_OF(attribute->variable);
    bool regenerates = attribute_def_of(world, ref)->regen_amount != 0;
    base = amount_snap(base);
    attribute->flags |= ATTRIBUTE_WRITTEN;
    if (regenerates) {
        attribute->flags |= base < attribute->base ? ATTRIBUTE_LOWERED : base > attribute->base ? ATTRIBUTE_RAISED : 0U;
    }
    attribute->base = base;

    /* Most writes are to a pool that nothing modifies, and need no walk of the actor's effects. */
    bool plain = !(attribute->flags & ATTRIBUTE_MODIFIED) && base >= attribute->min && base <= attribute->max;
    attribute->current = plain ? base : attribute->current;
    if (ref.item && (!plain || regenerates || (world->rules->items.at[ref.item->type].reads & bit))) {
        rpi_item_refresh(world, ref.actor, ref.item);
    } else if (!ref.item) {
        ref.actor->stale |= plain ? 0 : bit;
        ref.actor->touched |= regenerates ? bit : 0;
    }
    if (ref.actor && (!plain || regenerates || base <= 0 || is_watching(world, ref.actor, bit))) {
        unsettle(world, ref.actor, bit);
    }
}

rp_attribute_info rpi_attribute_describe(const rp_world *world, const attribute_state *attribute, uint32_t item) {
    moment due = attribute->next_regen;
    return (rp_attribute_info){ .name = symbol_hash(world->rules, world->rules->variables.at[attribute->variable].name),
                                .current = attribute->current,
                                .base = attribute->base,
                                .min = attribute->min,
                                .max = attribute->max,
                                .next_regen = due == NEVER ? -1 : moment_seconds(due - world->state.now),
                                .is_pool = (attribute->flags & ATTRIBUTE_POOL) != 0,
                                .item = item };
}

void rpi_attributes_add(rp_world *world, list *attributes, span defs) {
    for (uint32_t row = defs.first; row < defs.first + defs.count; row++) {
        uint32_t variable = world->rules->attributes.at[row].variable;
        attribute_state *added =
            attribute_among(world, *attributes, variable) ? NULL : LIST_PUSH(attribute_state, world, attributes);
        if (added) {
            *added = (attribute_state){
                .variable = variable, .flags = ATTRIBUTE_FRESH | ATTRIBUTE_MODIFIED, .next_regen = NEVER, .def = row
            };
        }
    }
}

void rpi_attribute_remind(rp_world *world, attribute_ref ref) {
    if (ref.actor) {
        rpi_timer_set(world, ref.item ? TIMER_ITEM_REGEN : TIMER_REGEN, ref.actor,
                      ref.item ? ref.item->id : ref.attribute->variable, ref.attribute->next_regen, 0);
    }
}

static void regenerate_after(rp_world *world, attribute_ref ref, const context *where, expression time) {
    moment wait = time ? evaluate_time(world, where, time) : SECOND;
    ref.attribute->next_regen = world->state.now + (wait > SHORTEST_TIME ? wait : SHORTEST_TIME);
    rpi_attribute_remind(world, ref);
}

/* A negative amount drains the pool, and then everything is mirrored. Items rest while nobody holds them. */
static void review_regeneration(rp_world *world, attribute_ref ref, const attribute_def *def) {
    attribute_state *attribute = ref.attribute;
    context where = rpi_attribute_context(world, ref);
    bool drains = evaluate(world, &where, def->regen_amount) < 0;
    bool disturbed = attribute->flags & (drains ? ATTRIBUTE_RAISED : ATTRIBUTE_LOWERED);
    if (!is_alive(ref.actor) || (drains ? attribute->base <= attribute->min : attribute->base >= attribute->max)) {
        attribute->next_regen = NEVER;
    } else if (attribute->next_regen == NEVER || (disturbed && def->regen_delay)) {
        regenerate_after(world, ref, &where, def->regen_delay ? def->regen_delay : def->regen_every);
    }
}

void rpi_attribute_finish(rp_world *world, attribute_ref ref) {
    attribute_state *attribute = ref.attribute;
    const attribute_def *def = attribute_def_of(world, ref);
    attribute->base = number_clamp(attribute->base, attribute->min, attribute->max);
    if (def->regen_amount) {
        review_regeneration(world, ref, def);
    } else {
        attribute->next_regen = NEVER;
    }
    attribute->flags &= ~(uint32_t)(ATTRIBUTE_FRESH | ATTRIBUTE_LOWERED | ATTRIBUTE_RAISED);
}

void rpi_attribute_regenerate(rp_world *world, attribute_ref ref) {
    if (!ref.attribute || ref.attribute->next_regen != world->state.now) {
        return;
    }
    const attribute_def *def = attribute_def_of(world, ref);
    context where = rpi_attribute_context(world, ref);
    regenerate_after(world, ref, &where, def->regen_every);
    rpi_attribute_write(world, ref, ref.attribute->base + evaluate(world, &where, def->regen_amount));
}

static change_mask recompute_item(rp_world *world, actor_state *holder, item_state *item) {
    change_mask changed = 0;
    FOR_EACH (attribute_state, attribute, world, item->attributes) {
        double base;
        double current = rpi_attribute_compute(world, (attribute_ref){ attribute, holder, item }, &base, NULL);
        changed |= current != attribute->current ? CHANGE_OF(attribute->variable) : 0;
        attribute->current = current;
        attribute->base = follows_rules(attribute) ? base : attribute->base;
    }
    return changed;
}

void rpi_item_refresh(rp_world *world, actor_state *holder, item_state *item) {
    /* An item has few attributes, so passes over all of them reach the end of any chain of bounds. */
    change_mask changed = 0;
    for (uint32_t pass = 0; pass < item->attributes.count; pass++) {
        change_mask more = recompute_item(world, holder, item);
        changed |= more;
        if (!more) {
            break;
        }
    }
    FOR_EACH (attribute_state, attribute, world, item->attributes) {
        rpi_attribute_finish(world, (attribute_ref){ attribute, holder, item });
    }
    if (holder && changed) {
        unsettle(world, holder, changed);
    }
}

void rpi_item_arrive(rp_world *world, actor_state *holder, item_state *item) {
    FOR_EACH (attribute_state, attribute, world, item->attributes) {
        attribute->next_regen = attribute->next_regen < world->state.now ? NEVER : attribute->next_regen;
        rpi_attribute_remind(world, (attribute_ref){ attribute, holder, item });
    }
    rpi_item_refresh(world, holder, item);
}
