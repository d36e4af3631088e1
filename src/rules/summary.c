/* Works out, once, what each definition reads and takes part in, so that a tick can skip whatever cannot matter. */
#include "rules/rules.h"

static change_mask reads_of(const rp_rules *rules, expression node) {
    return rules->nodes.at[node].reads;
}

static bool is_number(const rp_rules *rules, expression node) {
    return rules->nodes.at[node].op == OP_NUMBER;
}

static change_mask own_reads(const expression_node *node) {
    /* Nothing tells an actor when another changes. An effect's `target` is its carrier, but an ability's is not. */
    bool own = node->who == WHO_DEFAULT || node->who == WHO_SELF || node->who == WHO_ITEM;
    change_mask other = own ? 0 : CHANGE_OTHERS;
    switch (node->op) {
    case OP_ATTRIBUTE:
    case OP_BASE:
        return CHANGE_OF(node->id) | other;
    case OP_HAS:
    case OP_COUNT:
    case OP_STACKS:
        return CHANGE_TAGS | other;
    case OP_ITEMS:
        return CHANGE_ITEMS | other;
    case OP_COOLDOWN:
    case OP_PROPERTY:
    case OP_RANDOM:
        return CHANGE_TIME;
    case OP_STATUS:
        return node->id == STATUS_STACKS ? CHANGE_TAGS
                                         : CHANGE_TIME | (node->id == STATUS_ELAPSED ? CHANGE_ELAPSED : 0);
    default:
        return 0;
    }
}

static void summarise_nodes(rp_rules *rules) {
    for (uint32_t row = 0; row < rules->nodes.count; row++) {
        expression_node *node = &rules->nodes.at[row];
        node->reads = 0;
        /* A value is fixed for its instance, whatever its default reads. */
        if (node->op != OP_VALUE) {
            node->reads =
                own_reads(node) | reads_of(rules, node->a) | reads_of(rules, node->b) | reads_of(rules, node->c);
        }
    }
}

static change_mask amounts_read(const rp_rules *rules, span assignments) {
    change_mask reads = 0;
    FOR_SPAN (const assignment_def, cost, rules->assignments, assignments) {
        reads |= reads_of(rules, cost->amount) | (cost->place == PLACE_ITEMS ? CHANGE_ITEMS : CHANGE_OF(cost->id));
        reads |= cost->who == WHO_DEFAULT || cost->who == WHO_SELF || cost->who == WHO_ITEM ? 0 : CHANGE_OTHERS;
    }
    return reads;
}

static void summarise_ability(const rp_rules *rules, ability_def *ability) {
    change_mask condition = reads_of(rules, ability->condition);
    ability->starts_on = reads_of(rules, ability->automatic) | reads_of(rules, ability->admits) |
                         reads_of(rules, ability->when) | condition | amounts_read(rules, ability->cost);
    FOR_SPAN (const value_def, value, rules->values, ability->values) {
        ability->starts_on |= reads_of(rules, value->value);
    }
    ability->reads = condition | reads_of(rules, ability->cancelled_by) | reads_of(rules, ability->rate);
    ability->reads |= rules->settings.time_scale ? CHANGE_OF(rules->settings.time_scale) : 0;
}

static uint32_t hooks_of(const rp_rules *rules, const effect_def *effect) {
    uint32_t hooks = (effect->immune_to ? HOOK_IMMUNITY : 0) | (effect->clip ? HOOK_CLIP : 0);
    hooks |= effect->abilities.count + effect->combos.count > 0 ? HOOK_ABILITIES : 0;
    FOR_SPAN (const uint32_t, ability, rules->refs, effect->abilities) {
        hooks |= rules->abilities.at[*ability].automatic ? HOOK_AUTO : 0;
        hooks |= rules->abilities.at[*ability].repeat ? HOOK_REPEATS : 0;
    }
    FOR_SPAN (const trigger_def, trigger, rules->triggers, effect->triggers) {
        hooks |= HOOK_TRIGGER(trigger->kind);
    }
    FOR_SPAN (const step_def, step, rules->steps, effect->incoming) {
        hooks |= HOOK_INCOMING(step->stage);
    }
    FOR_SPAN (const step_def, step, rules->steps, effect->outgoing) {
        hooks |= HOOK_OUTGOING(step->stage);
    }
    return hooks;
}

static void summarise_effect(const rp_rules *rules, effect_def *effect) {
    effect->hooks = hooks_of(rules, effect);
    effect->reads = reads_of(rules, effect->condition);
    FOR_SPAN (const uint32_t, row, rules->refs, effect->abilities) {
        const ability_def *ability = &rules->abilities.at[*row];
        effect->reads |= ability->automatic ? ability->starts_on & CHANGE_EACH_TICK : 0;
    }
    effect->reads |= effect->condition && effect->stacking ? CHANGE_TAGS : 0; /* a new stack brings new values */
    effect->writes = 0;
    effect->follows = 0;
    effect->keeps = 0;
    effect->uniform = !effect->group && effect->attributes.count == 0;
    FOR_SPAN (const modifier_def, modifier, rules->modifiers, effect->modifiers) {
        effect->uniform &= modifier->kind != MODIFIER_OVERRIDE && is_number(rules, modifier->value);
        effect->writes |= CHANGE_OF(modifier->variable);
        effect->reads |= reads_of(rules, modifier->value);
    }
    FOR_SPAN (const attribute_def, attribute, rules->attributes, effect->attributes) {
        effect->writes |= CHANGE_OF(attribute->variable);
        effect->reads |= attribute->reads;
    }
    FOR_SPAN (const value_def, value, rules->values, effect->values) {
        effect->keeps += is_constant(rules, value->value) ? 0 : 1;
        effect->follows |= value->live ? reads_of(rules, value->value) : 0;
    }
    effect->reads |= effect->follows & CHANGE_TIME;
}

static bool item_has(const rp_rules *rules, const item_def *item, uint32_t variable) {
    FOR_SPAN (const attribute_def, attribute, rules->attributes, item->attributes) {
        if (attribute->variable == variable) {
            return true;
        }
    }
    return false;
}

/* Masks cannot tell, since variables share their bits, and `self.` may name what the item has too. */
static change_mask holder_reads(const rp_rules *rules, const item_def *item, expression row) {
    const expression_node *node = &rules->nodes.at[row];
    if (node->op == OP_ATTRIBUTE || node->op == OP_BASE) {
        return node->who == WHO_ITEM || (node->who == WHO_DEFAULT && item_has(rules, item, node->id)) ? 0 : node->reads;
    }
    return !node->reads ? 0
                        : own_reads(node) | holder_reads(rules, item, node->a) | holder_reads(rules, item, node->b) |
                              holder_reads(rules, item, node->c);
}

static void summarise_item(const rp_rules *rules, item_def *item) {
    item->has = 0;
    item->reads = 0;
    item->holder_reads = 0;
    item->in_set = 0;
    FOR_SPAN (const attribute_def, attribute, rules->attributes, item->attributes) {
        item->has |= CHANGE_OF(attribute->variable);
        item->reads |= attribute->reads;
        item->holder_reads |= holder_reads(rules, item, attribute->start) | holder_reads(rules, item, attribute->min) |
                              holder_reads(rules, item, attribute->max);
    }
}

static void summarise_actor(const rp_rules *rules, actor_def *actor, change_mask breakage, change_mask carried) {
    actor->items_read = actor->slots.count > 0 ? carried & ~(CHANGE_EACH_TICK | CHANGE_ELAPSED) : 0;
    actor->reads = actor->items_read;
    uint32_t place = 0;
    FOR_SPAN (const attribute_def, attribute, rules->attributes, actor->attributes) {
        actor->places[attribute->variable % sizeof actor->places] = (uint8_t)place++;
        actor->reads |= attribute->reads;
    }
    actor->slots_read = 0;
    FOR_SPAN (const slot_group_def, group, rules->slot_groups, actor->slots) {
        actor->slots_read |= reads_of(rules, group->count) | (group->role == ROLE_BAG ? 0 : breakage);
    }
}

void rpi_rules_summarise(rp_rules *rules) {
    summarise_nodes(rules);
    for (uint32_t row = 0; row < rules->attributes.count; row++) {
        attribute_def *attribute = &rules->attributes.at[row];
        attribute->reads =
            reads_of(rules, attribute->start) | reads_of(rules, attribute->min) | reads_of(rules, attribute->max);
        attribute->fixed =
            is_number(rules, attribute->start) && is_number(rules, attribute->min) && is_number(rules, attribute->max);
    }
    for (uint32_t row = 0; row < rules->abilities.count; row++) {
        summarise_ability(rules, &rules->abilities.at[row]);
    }
    for (uint32_t row = 0; row < rules->effects.count; row++) {
        summarise_effect(rules, &rules->effects.at[row]);
    }
    change_mask breakage = 0;
    change_mask carried = 0;
    for (uint32_t row = 0; row < rules->items.count; row++) {
        summarise_item(rules, &rules->items.at[row]);
        rules->items_break |= rules->items.at[row].breaks_when != 0;
        rules->items_occupy |= rules->items.at[row].occupies.count > 0;
        carried |= rules->items.at[row].holder_reads;
        breakage |= reads_of(rules, rules->items.at[row].breaks_when);
    }
    for (uint32_t row = 0; row < rules->sets.count; row++) {
        FOR_SPAN (const uint32_t, item, rules->refs, rules->sets.at[row].items) {
            rules->items.at[*item].in_set = 1;
        }
    }
    for (uint32_t row = 0; row < rules->actors.count; row++) {
        summarise_actor(rules, &rules->actors.at[row], breakage, carried);
    }
}
