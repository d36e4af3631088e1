#include "stats/formula.h"

#include "stats/effects.h"

#define KIND_BIT(kind) (1U << (kind))

static const term no_term = { .operands[MODIFIER_MULTIPLY] = 1 };

void rpi_note(rp_world *world, contribution_array *notes, rp_contribution line) {
    rp_contribution *entry = notes ? WORLD_PUSH(world, notes) : nullptr;
    if (entry) {
        *entry = line;
    }
}

static void set_item_context(context *where, const actor_state *holder, const item_state *item) {
    set_context(where, holder);
    where->item = item->id;
    where->item_type = item->type;
    where->loose_item = item;
}

context rpi_item_context(const actor_state *holder, const item_state *item) {
    context where;
    set_item_context(&where, holder, item);
    return where;
}

void rpi_attribute_context(const rp_world *world, const attribute_ref *ref, context *where) {
    const effect_state *grant =
        ref->attribute->grant ? rpi_find_effect(world, ref->actor, ref->attribute->grant) : nullptr;
    if (grant) {
        rpi_effect_context(world, ref->actor, grant, where);
    } else if (ref->item) {
        set_item_context(where, ref->actor, ref->item);
    } else {
        set_context(where, ref->actor);
    }
}

/* Only a product can leave the range in which no host rounds differently. */
static inline void merge(term *sum, uint32_t kind, double operand) {
    double *total = &sum->operands[kind];
    if (kind == MODIFIER_MULTIPLY) {
        *total *= operand;
        *total = number_abs(*total) < 1e-50 ? 0 : number_clamp(*total, -1e50, 1e50);
    } else {
        *total = kind == MODIFIER_OVERRIDE ? operand : *total + operand;
    }
    sum->kinds |= KIND_BIT(kind);
}

static void merge_term(term *sum, const term *part, uint32_t kinds) {
    for (uint32_t kind = 0; kind < MODIFIER_KIND_COUNT; kind++) {
        if (part->kinds & kinds & KIND_BIT(kind)) {
            merge(sum, kind, part->operands[kind]);
        }
    }
}

static double result(double base, const term *sum) {
    const double *of = sum->operands;
    if (sum->kinds & KIND_BIT(MODIFIER_OVERRIDE)) {
        return of[MODIFIER_OVERRIDE];
    }
    return (base + of[MODIFIER_ADD]) * (1 + of[MODIFIER_PERCENT] / 100) * of[MODIFIER_MULTIPLY];
}

static void keep_term(rp_world *world, const term *part) {
    term *entry = part->kinds ? WORLD_PUSH(world, &world->terms) : nullptr;
    if (entry) {
        *entry = *part;
    }
}

/* The context is read only by modifiers that are not plain numbers. */
static inline void add_modifiers(rp_world *world, const context *where, span modifiers, uint32_t stacks,
                                 uint32_t variable, term *part) {
    FOR_SPAN (const modifier_def, modifier, world->rules->modifiers, modifiers) {
        if (modifier->variable != variable) {
            continue;
        }
        double operand = evaluate(world, where, modifier->value);
        if (stacks > 1 && modifier->kind != MODIFIER_OVERRIDE) {
            operand = modifier->kind == MODIFIER_MULTIPLY ? rpi_pow(operand, stacks) : operand * stacks;
        }
        merge(part, modifier->kind, operand);
    }
}

/* The oldest grant of an attribute that the actor lacks defines it. Any other adds to it: to a pool, its size. */
static void add_grant(rp_world *world, const context *where, span grants, attribute_state *attribute, term *part,
                      double *extra_room) {
    FOR_SPAN (const attribute_def, grant, world->rules->attributes, grants) {
        if (grant->variable != attribute->variable) {
            continue;
        }
        if (!attribute->def) {
            attribute->def = (uint32_t)(grant - world->rules->attributes.at);
            attribute->grant = where->instance;
        } else if (world->rules->attributes.at[attribute->def].max) {
            *extra_room += evaluate(world, where, grant->max ? grant->max : grant->start);
        } else {
            merge(part, MODIFIER_ADD, evaluate(world, where, grant->start ? grant->start : grant->max));
        }
    }
}

/* All the instances of a uniform effect count as one stack, so however many there are, and in whatever order they came,
 * they cost one term and give one result. Returns whether any other effect has a say. */
static bool sum_uniform_effects(rp_world *world, const attribute_ref *ref, term *sum) {
    uint32_t variable = ref->attribute->variable;
    bool others = false;
    change_mask bit = change_of(ref->attribute);
    const effect_def *defs = world->rules->effects.at;
    FOR_EACH (const tally, kind, world, ref->actor->tallies) {
        const effect_def *def = &defs[kind->row < TALLY_OF_TAG ? kind->row : 0];
        if (!(def->writes & bit)) {
            continue;
        }
        if (def->uniform) {
            add_modifiers(world, nullptr, def->modifiers, kind->count, variable, sum);
        } else {
            others = true;
        }
    }
    return others;
}

/* A term for each instance. Returns how much larger further grants make a pool. */
OUT_OF_LINE static double gather_effects(rp_world *world, const attribute_ref *ref, bool uniform_too) {
    double extra_room = 0;
    FOR_EACH (const effect_state, effect, world, ref->actor->effects) {
        const effect_def *def = active_def(world, effect);
        if (!(def->writes & change_of(ref->attribute)) || (def->uniform && !uniform_too)) {
            continue;
        }
        context where;
        rpi_effect_context(world, ref->actor, effect, &where);
        term part = no_term;
        part.group = def->group;
        part.label = def->label;
        part.source = effect->credit;
        add_modifiers(world, &where, def->modifiers, effect->stacks, ref->attribute->variable, &part);
        add_grant(world, &where, def->attributes, ref->attribute, &part, &extra_room);
        keep_term(world, &part);
    }
    return extra_room;
}

OUT_OF_LINE static void gather_perks(rp_world *world, const attribute_ref *ref) {
    context where;
    rpi_attribute_context(world, ref, &where);
    FOR_EACH (const perk_state, perk, world, ref->item->perks) {
        const perk_def *def = &world->rules->perks.at[perk->perk];
        term part = no_term;
        part.label = def->name;
        where.values = bindings_of(world, perk->values);
        add_modifiers(world, &where, def->item_modifiers, where.stacks, ref->attribute->variable, &part);
        keep_term(world, &part);
    }
}

/* Fills the world's terms; but adds uniform effects to `sum`, if there is one. A holder's effects reach the item in its
 * hand, since that item's attributes read as the holder's. */
static inline double gather(rp_world *world, const attribute_ref *ref, term *sum) {
    world->terms.count = 0;
    if (ref->item && ref->item->perks.count > 0) {
        gather_perks(world, ref);
    }
    if (!ref->item && ref->attribute->grant) {
        ref->attribute->def = 0;
        ref->attribute->grant = 0;
    }
    bool reached =
        !ref->item || find_attribute(world, ref->actor, ref->attribute->variable).attribute == ref->attribute;
    return reached && (!sum || sum_uniform_effects(world, ref, sum)) ? gather_effects(world, ref, !sum) : 0;
}

static bool any_is_grouped(const term *terms, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (terms[index].group) {
            return true;
        }
    }
    return false;
}

/* Marks all but the strongest of each group, judged beside the terms that have no group. Of equals, the newest wins. */
static void choose_among_groups(term *terms, uint32_t count, double base, term ungrouped) {
    if (!any_is_grouped(terms, count)) {
        return;
    }

    for (uint32_t index = 0; index < count; index++) {
        merge_term(&ungrouped, &terms[index], terms[index].group ? 0 : ~KIND_BIT(MODIFIER_OVERRIDE));
    }
    for (uint32_t first = 0; first < count; first++) {
        uint32_t group = terms[first].group;
        term *strongest = nullptr;
        double furthest = 0;
        for (term *rival = terms + first; group && rival < terms + count; rival++) {
            if (rival->group != group) {
                continue;
            }
            term with = ungrouped;
            merge_term(&with, rival, UINT32_MAX);
            double moved = number_abs(result(base, &with) - result(base, &ungrouped));
            strongest = moved >= furthest ? rival : strongest;
            furthest = number_max(moved, furthest);
            rival->group = 0;
            rival->outdone = true;
        }
        if (strongest) {
            strongest->outdone = false;
        }
    }
}

OUT_OF_LINE static void add_terms(rp_world *world, double base, term *sum) {
    choose_among_groups(world->terms.at, world->terms.count, base, *sum);
    for (const term *part = world->terms.at; part < world->terms.at + world->terms.count; part++) {
        merge_term(sum, part, part->outdone ? 0 : UINT32_MAX);
    }
}

/* Such an item keeps the bounds that it had, or else dropping it would empty its pools. */
static bool is_without_holder(const rp_world *world, const attribute_ref *ref) {
    return !ref->actor && world->rules->items.at[ref->item->type].holder_reads;
}

/* Returns the base, within the bounds. */
static double find_bounds(rp_world *world, const attribute_ref *ref, double extra_room) {
    attribute_state *attribute = ref->attribute;
    const attribute_def *def = &world->rules->attributes.at[attribute->def];
    context reading;
    const context *where = nullptr;
    if (!def->fixed) {
        rpi_attribute_context(world, ref, &reading);
        where = &reading;
    }
    if (!is_without_holder(world, ref) || (attribute->flags & ATTRIBUTE_FRESH)) {
        attribute->min = def->min ? amount_snap(evaluate(world, where, def->min)) : def->max ? 0 : -AMOUNT_LIMIT;
        attribute->max = def->max ? amount_snap(evaluate(world, where, def->max) + extra_room) : AMOUNT_LIMIT;
    }
    attribute->flags &= (uint16_t)~(ATTRIBUTE_POOL | ATTRIBUTE_REGENERATES);
    attribute->flags |= (def->max ? ATTRIBUTE_POOL : 0) | (def->regen_amount ? ATTRIBUTE_REGENERATES : 0);
    double base = follows_rules(attribute)
                      ? amount_snap(evaluate_or(world, where, def->start, def->max ? attribute->max : 0))
                      : attribute->base;
    return number_clamp(base, attribute->min, attribute->max);
}

double rpi_attribute_compute(rp_world *world, const attribute_ref *ref, double *base) {
    attribute_state *attribute = ref->attribute;
    term sum = no_term;
    double extra_room = gather(world, ref, &sum);
    if (!attribute->def) {
        *base = attribute->base;
        return 0;
    }
    *base = find_bounds(world, ref, extra_room);
    if (world->terms.count > 0) {
        add_terms(world, *base, &sum);
    }
    /* Neither a modifier nor the end of one gives a corpse health. */
    if (attribute->variable == world->rules->settings.health && !ref->item && !is_alive(ref->actor)) {
        merge(&sum, MODIFIER_OVERRIDE, number_min(*base, 0));
    }
    if (!sum.kinds) {
        attribute->flags &= (uint16_t)~ATTRIBUTE_MODIFIED;
        return *base;
    }
    attribute->flags |= ATTRIBUTE_MODIFIED;
    return number_clamp(amount_snap(result(*base, &sum)), attribute->min, attribute->max);
}

/* Kind by kind, so that it reads in the order of the formula. Returns the result. */
static double explain_terms(rp_world *world, double base, contribution_array *notes) {
    choose_among_groups(world->terms.at, world->terms.count, base, no_term);
    term sum = no_term;
    double value = base;
    for (uint32_t kind = 0; kind < MODIFIER_KIND_COUNT; kind++) {
        for (const term *part = world->terms.at; part < world->terms.at + world->terms.count; part++) {
            if (!(part->kinds & KIND_BIT(kind))) {
                continue;
            }
            double before = value;
            merge_term(&sum, part, part->outdone ? 0 : KIND_BIT(kind));
            value = amount_snap(result(base, &sum));
            rpi_note(world, notes,
                     (rp_contribution){ symbol_hash(world->rules, part->label), part->operands[kind], before, value,
                                        part->outdone ? RP_CONTRIBUTION_OUTDONE : RP_CONTRIBUTION_ADD + kind,
                                        part->source });
        }
    }
    return value;
}

void rpi_attribute_explain(rp_world *world, const attribute_ref *ref, contribution_array *notes) {
    attribute_state untouched = *ref->attribute;
    uint32_t draws = world->cause.draws;
    double base;
    double current = rpi_attribute_compute(world, ref, &base);
    world->cause.draws = draws;
    gather(world, ref, nullptr);
    rp_name name = symbol_hash(world->rules, world->rules->variables.at[ref->attribute->variable].name);
    rp_actor owner = ref->actor ? ref->actor->handle : 0;
    rpi_note(world, notes, (rp_contribution){ name, base, 0, base, RP_CONTRIBUTION_BASE, owner });
    double unbounded = explain_terms(world, base, notes);
    if (unbounded < ref->attribute->min || unbounded > ref->attribute->max) {
        rpi_note(world, notes, (rp_contribution){ name, current, unbounded, current, RP_CONTRIBUTION_LIMIT, owner });
    } else if (!world->failed) {
        /* Taken one by one, the terms could round the other way in the last decimal. */
        notes->at[notes->count - 1].after = current;
    }
    *ref->attribute = untouched;
}
