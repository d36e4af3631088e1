/* Errors that show only once every definition has been read. */
#include "compiler/rigs.h"

static const char *variable_name(const rp_rules *rules, uint32_t variable) {
    return symbol_text(rules, rules->variables.at[variable].name);
}

static void check_use(compiler *build, const rp_node *at, uint32_t symbol, uint32_t use) {
    suggestion search = { symbol_text(build->rules, symbol) };
    if (!symbol || rpi_is_marked(build, symbol, use) || strcmp(search.word, "parry_cost") == 0) {
        return;
    }
    rpi_consider_rows(build, &search, TABLE(symbols), use);
    if (use == USE_COOLDOWN) {
        rpi_error(build, at, "no ability has a cooldown named '%s'%s", search.word, rpi_did_you_mean(&search));
    } else {
        rpi_consider_hit_fields(&search);
        rpi_error(build, at, "no hit has a field or a value named '%s'%s", search.word, rpi_did_you_mean(&search));
    }
}

static void check_names(compiler *build) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rules->nodes.count; row++) {
        const expression_node *node = &rules->nodes.at[row];
        if (node->op == OP_COOLDOWN) {
            check_use(build, rpi_origin(build, TABLE(nodes), row), node->id, USE_COOLDOWN);
        } else if (node->op == OP_HIT_VALUE) {
            check_use(build, rpi_origin(build, TABLE(nodes), row), rules->variables.at[node->id].name, USE_HIT_VALUE);
        }
    }
    for (uint32_t row = 1; row < rules->assignments.count; row++) {
        if (rules->assignments.at[row].place == PLACE_COOLDOWN) {
            check_use(build, rpi_origin(build, TABLE(assignments), row), rules->assignments.at[row].id, USE_COOLDOWN);
        }
    }
}

/* The values that a caller gives must be ones that the definition has, and a time stays a time. */
static void check_given(compiler *build, span given, span declared, uint32_t owner) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = given.first; owner && row < given.first + given.count && !is_stopped(build); row++) {
        const value_def *value = &rules->values.at[row];
        const value_def *match = nullptr;
        FOR_SPAN (const value_def, own, rules->values, declared) {
            match = own->variable == value->variable ? own : match;
        }
        suggestion search = { variable_name(rules, value->variable) };
        if (!match && value->variable) {
            FOR_SPAN (const value_def, own, rules->values, declared) {
                rpi_consider(&search, variable_name(rules, own->variable));
            }
            rpi_error(build, rpi_origin(build, TABLE(values), row), "'%s' has no value named '%s'%s",
                      symbol_text(rules, owner), search.word, rpi_did_you_mean(&search));
        } else if (match && rpi_lacks_unit(build, value->value) && is_constant(rules, match->value) &&
                   build->notes[TABLE(nodes)].at[match->value].flags & TRAIT_TIMED) {
            rpi_error(build, rpi_origin(build, TABLE(values), row), "'%s' is a time, and needs a unit such as s or ms",
                      search.word);
        }
    }
}

static void check_calls(compiler *build) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rules->applies.count; row++) {
        const effect_def *effect = &rules->effects.at[rules->applies.at[row].effect];
        check_given(build, rules->applies.at[row].values, effect->values, effect->name);
    }
    for (uint32_t row = 1; row < rules->starts.count; row++) {
        const ability_def *ability = &rules->abilities.at[rules->starts.at[row].ability];
        check_given(build, rules->starts.at[row].values, ability->values, ability->name);
    }
}

/* A tag that the effect gives, itself or through those that it holds, and that `query` matches; or 0. */
static uint32_t granted_tag(compiler *build, const effect_def *effect, uint32_t query) {
    const rp_rules *rules = build->rules;
    build->effort += 1 + effect->grants.count / 8;
    FOR_SPAN (const uint32_t, tag, rules->refs, effect->grants) {
        if (tag_matches(rules, query, *tag)) {
            return *tag;
        }
    }
    uint32_t found = 0;
    for (uint32_t index = 0; !found && index < effect->effects.count && build->effort < MAX_EFFORT; index++) {
        found = granted_tag(build, &rules->effects.at[rules->refs.at[effect->effects.first + index]], query);
    }
    return found;
}

/* Such a tag, which the condition wants its carrier not to have. */
static uint32_t pausing_tag(compiler *build, const effect_def *effect, expression condition, bool negated) {
    const expression_node *node = &build->rules->nodes.at[condition];
    if (node->op == OP_HAS) {
        return negated && node->who == WHO_SELF ? granted_tag(build, effect, node->id) : 0;
    }
    if ((node->op != OP_NOT && node->op != OP_AND && node->op != OP_OR) || build->effort++ >= MAX_EFFORT) {
        return 0;
    }
    uint32_t found = pausing_tag(build, effect, node->a, negated != (node->op == OP_NOT));
    return found ? found : pausing_tag(build, effect, node->b, negated);
}

static void check_effects(compiler *build, bool bounded) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rules->effects.count; row++) {
        const effect_def *effect = &rules->effects.at[row];
        for (uint32_t ref = effect->effects.first; ref < effect->effects.first + effect->effects.count; ref++) {
            const effect_def *held = &rules->effects.at[rules->refs.at[ref]];
            if (held->life == LIFE_INSTANT) {
                rpi_error(build, rpi_origin(build, TABLE(refs), ref),
                          "'%s' is instant, so it cannot be held; give it a 'duration'",
                          symbol_text(rules, held->name));
            }
        }
        uint32_t tag = bounded ? pausing_tag(build, effect, effect->condition, false) : 0;
        if (tag) {
            rpi_error(build, rpi_origin(build, TABLE(effects), row), "'%s' pauses itself, since it grants '%s'",
                      symbol_text(rules, effect->name), symbol_text(rules, rules->tags.at[tag].name));
        }
    }
}

static void check_group(compiler *build, const rp_node *at, uint32_t symbol) {
    const rp_rules *rules = build->rules;
    suggestion search = { symbol_text(rules, symbol) };
    for (uint32_t row = 1; row < rules->slot_groups.count; row++) {
        if (rules->slot_groups.at[row].name == symbol) {
            return;
        }
    }
    for (uint32_t row = 1; row < rules->slot_groups.count; row++) {
        rpi_consider(&search, symbol_text(rules, rules->slot_groups.at[row].name));
    }
    rpi_error(build, at, "no actor has a group of slots named '%s'%s", search.word, rpi_did_you_mean(&search));
}

static void check_inventory(compiler *build) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rules->items.count && !is_stopped(build); row++) {
        const item_def *item = &rules->items.at[row];
        if (rules->nodes.at[item->weight].op != OP_NUMBER) {
            rpi_error(build, rpi_origin(build, TABLE(nodes), item->weight), "an item's weight must be a plain number");
        }
        for (uint32_t ref = item->occupies.first; ref < item->occupies.first + item->occupies.count; ref++) {
            check_group(build, rpi_origin(build, TABLE(refs), ref), rules->refs.at[ref]);
        }
    }
    for (uint32_t row = 1; row < rules->actions.count && !is_stopped(build); row++) {
        if (rules->actions.at[row].kind == ACTION_DROP && rules->actions.at[row].detail) {
            check_group(build, rpi_origin(build, TABLE(actions), row), rules->actions.at[row].detail);
        }
    }
}

void rpi_check_draft(compiler *build) {
    check_names(build);
    check_calls(build);
    check_inventory(build);
    rpi_check_rig_names(build);
    check_effects(build, rpi_rules_check_limits(build->rules, rpi_sink_of(build)));
}
