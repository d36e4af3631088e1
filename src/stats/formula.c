#include "stats/formula.h"

#include "stats/effects.h"

#define KIND_BIT(kind) (1U << (kind))

static const term no_term = { .operands[MODIFIER_MULTIPLY] = 1 };

void rpi_note(rp_world *world, contribution_array *notes, rp_contribution line) {
    rp_contribution *entry = notes ? WORLD_PUSH(world, notes) : NULL;
    if (entry) {
        *entry = line;
    }
}

context rpi_item_context(const actor_state *holder, const item_state *item) {
    context where = holder ? context_of(holder) : (context){ .stacks = 1 };
    where.item = item->id;
    where.item_type = item->type;
    where.loose_item = item;
    return where;
}

context rpi_attribute_context(const rp_world *world, attribute_ref ref) {
    const effect_state *grant = ref.attribute->grant ? rpi_find_effect(world, ref.actor, ref.attribute->grant) : NULL;
    if (grant) {
        return rpi_effect_context(world, ref.actor, grant);
    }
    if (ref.item) {
        return rpi_item_context(ref.actor, ref.item);
    }
    return context_of(ref.actor);
}

static void merge(term *sum, uint32_t kind, double operand) {
    double *total = &sum->operands[kind];
    *total = kind == MODIFIER_OVERRIDE ? operand : kind == MODIFIER_MULTIPLY ? *total * operand : *total + operand;
    *total = number_abs(*total) < 1e-50 ? 0 : number_clamp(*total, -1e50, 1e50);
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
    term *entry = part->kinds ? WORLD_PUSH(world, &world->terms) : NULL;
    if (entry) {
        *entry = *part;
    }
}

static void add_modifiers(rp_world *world, const context *where, span modifiers, uint32_t variable, term *part) {
    FOR_SPAN (const modifier_def, modifier, world->rules->modifiers, modifiers) {
        if (modifier->variable != variable) {
            continue;
        }
        double operand = evaluate(world, where, modifier->value);
        if (where->stacks > 1 && modifier->kind != MODIFIER_OVERRIDE) {
            operand = modifier->kind == MODIFIER_MULTIPLY ? rpi_pow(operand, where->stacks) : operand * where->stacks;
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

/* Returns how much larger further grants make a pool. */
static double gather_effects(rp_world *world, attribute_ref ref) {
    double extra_room = 0;
    FOR_EACH (const effect_state, effect, world, ref.actor->effects) {
        const effect_def *def = active_def(world, effect);
        if (!(def->writes & CHANGE_OF(ref.attribute->variable))) {
            continue;
        }
        context where = rpi_effect_context(world, ref.actor, effect);
        term part = no_term;
        part.group = def->group;
        part.label = def->label;
        part.source = effect->credit;
        add_modifiers(world, &where, def->modifiers, ref.attribute->variable, &part);
        add_grant(world, &where, def->attributes, ref.attribute, &part, &extra_room);
        keep_term(world, &part);
    }
    return extra_room;
}

static void gather_perks(rp_world *world, attribute_ref ref) {
    context where = rpi_attribute_context(world, ref);
    FOR_EACH (const perk_state, perk, world, ref.item->perks) {
        const perk_def *def = &world->rules->perks.at[perk->perk];
        term part = no_term;
        part.label = def->name;
        where.values = bindings_of(world, perk->values);
        add_modifiers(world, &where, def->item_modifiers, ref.attribute->variable, &part);
        keep_term(world, &part);
    }
}

/* A holder's effects reach the item in its hand, since that item's attributes read as the holder's. */
static double gather(rp_world *world, attribute_ref ref) {
    world->terms.count = 0;
    if (ref.item) {
        gather_perks(world, ref);
    } else if (ref.attribute->grant) {
        ref.attribute->def = 0;
        ref.attribute->grant = 0;
    }
    bool reached = !ref.item || find_attribute(world, ref.actor, ref.attribute->variable).attribute == ref.attribute;
    return reached ? gather_effects(world, ref) : 0;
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
static void choose_among_groups(term *terms, uint32_t count, double base) {
    if (!any_is_grouped(terms, count)) {
        return;
    }
    term ungrouped = no_term;
    for (uint32_t index = 0; index < count; index++) {
        merge_term(&ungrouped, &terms[index], terms[index].group ? 0 : ~KIND_BIT(MODIFIER_OVERRIDE));
    }
    for (uint32_t first = 0; first < count; first++) {
        uint32_t group = terms[first].group;
        term *strongest = NULL;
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

/* Kind by kind, so that an explanation reads in the order of the formula. */
static double combine(rp_world *world, double base, contribution_array *notes) {
    term sum = no_term;
    for (uint32_t kind = 0; kind < MODIFIER_KIND_COUNT; kind++) {
        for (uint32_t index = 0; index < world->terms.count; index++) {
            const term *part = &world->terms.at[index];
            if (!(part->kinds & KIND_BIT(kind))) {
                continue;
            }
            double before = notes ? amount_snap(result(base, &sum)) : 0;
            if (!part->outdone) {
                merge(&sum, kind, part->operands[kind]);
            }
            if (notes) {
                rpi_note(world, notes,
                         (rp_contribution){ symbol_hash(world->rules, part->label), part->operands[kind], before,
                                            amount_snap(result(base, &sum)),
                                            part->outdone ? RP_CONTRIBUTION_OUTDONE : RP_CONTRIBUTION_ADD + kind,
                                            part->source });
            }
        }
    }
    return amount_snap(result(base, &sum));
}

/* Returns the base, within the bounds. */
static double find_bounds(rp_world *world, attribute_ref ref, double extra_room) {
    attribute_state *attribute = ref.attribute;
    const attribute_def *def = &world->rules->attributes.at[attribute->def];
    context where = rpi_attribute_context(world, ref);
    attribute->min = def->min ? amount_snap(evaluate(world, &where, def->min)) : def->max ? 0 : -AMOUNT_LIMIT;
    attribute->max = def->max ? amount_snap(evaluate(world, &where, def->max) + extra_room) : AMOUNT_LIMIT;
    attribute->flags &= ~(uint32_t)(ATTRIBUTE_POOL | ATTRIBUTE_MODIFIED);
    attribute->flags |= (def->max ? ATTRIBUTE_POOL : 0U) | (world->terms.count > 0 ? ATTRIBUTE_MODIFIED : 0U);
    double base = follows_rules(attribute)
                      ? amount_snap(evaluate_or(world, &where, def->start, def->max ? attribute->max : 0))
                      : attribute->base;
    return number_clamp(base, attribute->min, attribute->max);
}

double rpi_attribute_compute(rp_world *world, attribute_ref ref, double *base, contribution_array *notes) {
    double extra_room = gather(world, ref);
    if (!ref.attribute->def) {
        *base = ref.attribute->base;
        return 0;
    }
    *base = find_bounds(world, ref, extra_room);
    if (world->terms.count == 0 && !notes) {
        return *base;
    }
    rp_name name = symbol_hash(world->rules, world->rules->variables.at[ref.attribute->variable].name);
    rp_actor owner = ref.actor ? ref.actor->handle : 0;
    rpi_note(world, notes, (rp_contribution){ name, *base, 0, *base, RP_CONTRIBUTION_BASE, owner });

    choose_among_groups(world->terms.at, world->terms.count, *base);
    double unbounded = combine(world, *base, notes);
    double current = number_clamp(unbounded, ref.attribute->min, ref.attribute->max);
    if (current != unbounded) {
        rpi_note(world, notes, (rp_contribution){ name, current, unbounded, current, RP_CONTRIBUTION_LIMIT, owner });
    }
    return current;
}
