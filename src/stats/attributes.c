/* Writing bases, and regeneration. */
#include "stats/attributes.h"

#include "stats/deadlines.h"
#include "stats/formula.h"

static const attribute_def *attribute_def_of(const rp_world *world, attribute_ref ref) {
    return &world->rules->attributes.at[ref.attribute->def];
}

/* Whether anything could follow from a change. An actor that waits to start an ability is awake, or has an `auto`. */
static bool is_watching(const rp_world *world, const actor_state *actor, change_mask changed) {
    return (actor->watches & (changed | CHANGE_FOLLOWED)) || (actor->hooks & HOOK_AUTO) || is_awake(world, actor);
}

/* Returns whether the current value is simply the base, as in a pool that nothing modifies. */
static inline bool store_base(attribute_state *attribute, double base) {
    base = amount_snap(base);
    if (attribute->flags & ATTRIBUTE_REGENERATES) {
        attribute->flags |= base < attribute->base ? ATTRIBUTE_LOWERED : base > attribute->base ? ATTRIBUTE_RAISED : 0;
    }
    attribute->flags |= ATTRIBUTE_WRITTEN;
    attribute->base = base;
    bool plain = !(attribute->flags & ATTRIBUTE_MODIFIED) && base >= attribute->min && base <= attribute->max;
    attribute->current = plain ? base : attribute->current;
    return plain;
}

OUT_OF_LINE static void note_write(rp_world *world, attribute_state *attribute, actor_state *actor, item_state *item,
                                   bool plain) {
    change_mask bit = change_of(attribute);
    bool regenerates = attribute->flags & ATTRIBUTE_REGENERATES;
    if (item && (!plain || regenerates || (world->rules->items.at[item->type].reads & bit))) {
        rpi_item_refresh(world, actor, item);
    }
    if (actor) {
        actor->stale |= item || plain ? 0 : bit;
        actor->touched |= item || !regenerates ? 0 : bit;
        unsettle(world, actor, bit);
    }
}

void rpi_attribute_store(rp_world *world, attribute_state *attribute, actor_state *actor, item_state *item,
                         double base) {
    if (!actor || is_alive(actor) || item || attribute->variable != world->rules->settings.health) {
        note_write(world, attribute, actor, item, store_base(attribute, base));
    }
}

void rpi_health_store(rp_world *world, attribute_state *health, actor_state *actor, double base) {
    bool plain = store_base(health, base);
    if (!plain || (health->flags & ATTRIBUTE_REGENERATES) || health->base <= 0 ||
        is_watching(world, actor, change_of(health))) {
        note_write(world, health, actor, nullptr, plain);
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
            attribute_among(world, *attributes, variable) ? nullptr : LIST_PUSH(attribute_state, world, attributes);
        if (added) {
            *added = (attribute_state){ .variable = variable,
                                        .bit = (uint16_t)CHANGE_BIT(variable),
                                        .flags = ATTRIBUTE_FRESH | ATTRIBUTE_MODIFIED,
                                        .next_regen = NEVER,
                                        .def = row };
        }
    }
}

void rpi_attribute_remind(rp_world *world, attribute_ref ref) {
    if (ref.actor) {
        set_timer(world, ref.item ? TIMER_ITEM_REGEN : TIMER_REGEN, ref.actor,
                  ref.item ? ref.item->id : ref.attribute->variable, ref.attribute->next_regen, 0);
    }
}

static void regenerate_after(rp_world *world, attribute_ref ref, const context *where, expression time) {
    ref.attribute->next_regen = time ? deadline_after(world, where, time) : world->state.now + SECOND;
    rpi_attribute_remind(world, ref);
}

/* A negative amount drains the pool, and then everything is mirrored. Items rest while nobody holds them. */
OUT_OF_LINE static void review_regeneration(rp_world *world, attribute_ref ref) {
    const attribute_def *def = attribute_def_of(world, ref);
    attribute_state *attribute = ref.attribute;
    context where;
    rpi_attribute_context(world, &ref, &where);
    bool drains = evaluate(world, &where, def->regen_amount) < 0;
    bool disturbed = attribute->flags & (drains ? ATTRIBUTE_RAISED : ATTRIBUTE_LOWERED);
    if (!is_alive(ref.actor) || (drains ? attribute->base <= attribute->min : attribute->base >= attribute->max)) {
        attribute->next_regen = NEVER;
    } else if (attribute->next_regen == NEVER || (disturbed && def->regen_delay)) {
        regenerate_after(world, ref, &where, def->regen_delay ? def->regen_delay : def->regen_every);
    }
}

void rpi_attribute_finish(rp_world *world, const attribute_ref *ref) {
    attribute_state *attribute = ref->attribute;
    attribute->base = number_clamp(attribute->base, attribute->min, attribute->max);
    if (attribute->flags & ATTRIBUTE_REGENERATES) {
        review_regeneration(world, *ref);
    } else {
        attribute->next_regen = NEVER;
    }
    attribute->flags &= (uint16_t)~(ATTRIBUTE_FRESH | ATTRIBUTE_LOWERED | ATTRIBUTE_RAISED);
}

void rpi_attribute_regenerate(rp_world *world, attribute_ref ref) {
    if (!ref.attribute || ref.attribute->next_regen != world->state.now) {
        return;
    }
    const attribute_def *def = attribute_def_of(world, ref);
    context where;
    rpi_attribute_context(world, &ref, &where);
    regenerate_after(world, ref, &where, def->regen_every);
    write_base(world, ref, ref.attribute->base + evaluate(world, &where, def->regen_amount));
}

static change_mask recompute_item(rp_world *world, actor_state *holder, item_state *item) {
    change_mask changed = 0;
    FOR_EACH (attribute_state, attribute, world, item->attributes) {
        double base;
        double current = rpi_attribute_compute(world, &(attribute_ref){ attribute, holder, item }, &base);
        changed |= current != attribute->current ? change_of(attribute) : 0;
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
        rpi_attribute_finish(world, &(attribute_ref){ attribute, holder, item });
    }
    if (holder && changed) {
        unsettle(world, holder, changed);
    }
}

void rpi_item_arrive(rp_world *world, actor_state *holder, item_state *item) {
    bool reads_holder = world->rules->items.at[item->type].holder_reads != 0;
    FOR_EACH (attribute_state, attribute, world, item->attributes) {
        /* Loot is made with no holder, and should be as full as its finder allows. */
        bool unspent = !(attribute->flags & ATTRIBUTE_WRITTEN) && attribute->base == attribute->max;
        attribute->flags |= reads_holder && unspent ? ATTRIBUTE_FRESH : 0;
        attribute->next_regen = attribute->next_regen < world->state.now ? NEVER : attribute->next_regen;
        rpi_attribute_remind(world, (attribute_ref){ attribute, holder, item });
    }
    rpi_item_refresh(world, holder, item);
}
