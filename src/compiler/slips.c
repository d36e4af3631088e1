/* Warns of what is legal but surely a slip. The rules are valid by now. */
#include "compiler/compiler.h"

/* The host may name any type in a hit, so those are left alone. */
static void find_unheld_tags(compiler *build) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rules->nodes.count; row++) {
        const expression_node *node = &rules->nodes.at[row];
        uint32_t name = node->op == OP_HAS || node->op == OP_COUNT ? rules->tags.at[node->id].name : 0;
        if (name && !rpi_is_marked(build, name, USE_TAG_HELD)) {
            suggestion search = { symbol_text(rules, name) };
            rpi_consider_rows(build, &search, TABLE(tags), USE_TAG_HELD);
            rpi_warn(build, rpi_origin(build, TABLE(nodes), row), "nothing grants or has the tag '%s'%s", search.word,
                     rpi_did_you_mean(&search));
        }
    }
}

static bool is_accepted(compiler *build, expression query, span tags) {
    const expression_node *node = &build->rules->nodes.at[query];
    build->effort += 1 + tags.count / 8;
    switch (node->op) {
    case OP_HAS:
        FOR_SPAN (const uint32_t, tag, build->rules->refs, tags) {
            if (tag_matches(build->rules, node->id, *tag)) {
                return true;
            }
        }
        return false;
    case OP_NOT:
        return !is_accepted(build, node->a, tags);
    case OP_AND:
        return is_accepted(build, node->a, tags) && is_accepted(build, node->b, tags);
    case OP_OR:
        return is_accepted(build, node->a, tags) || is_accepted(build, node->b, tags);
    default:
        return true;
    }
}

/* A file with no slots at all is a library of items for some other file. */
static void find_homeless_items(compiler *build) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; rules->slot_groups.count > 1 && row < rules->items.count; row++) {
        bool fits = false;
        for (uint32_t group = 1; !fits && group < rules->slot_groups.count; group++) {
            fits = build->effort >= MAX_EFFORT ||
                   is_accepted(build, rules->slot_groups.at[group].accepts, rules->items.at[row].tags);
        }
        if (!fits) {
            rpi_warn(build, rpi_origin(build, TABLE(items), row), "no slot accepts the item '%s'",
                     symbol_text(rules, rules->items.at[row].name));
        }
    }
}

/* An ability's note counts the last combo that was seen to reach it. */
static void find_unreached_moves(compiler *build, uint32_t combo) {
    const rp_rules *rules = build->rules;
    span moves = rules->combos.at[combo].moves;
    row_note *reached = build->notes[TABLE(abilities)].at;
    for (bool grew = true; grew;) {
        grew = false;
        FOR_SPAN (const combo_move_def, move, rules->combo_moves, moves) {
            bool leads = (!move->from || reached[move->from].count == combo) && reached[move->to].count != combo;
            reached[move->to].count = leads ? combo : reached[move->to].count;
            grew |= leads;
        }
        build->effort += moves.count;
        if (build->effort >= MAX_EFFORT) {
            return;
        }
    }
    for (uint32_t row = moves.first; row < moves.first + moves.count; row++) {
        uint32_t from = rules->combo_moves.at[row].from;
        if (from && reached[from].count != combo) {
            rpi_warn(build, rpi_origin(build, TABLE(combo_moves), row), "the combo '%s' never reaches the move '%s'",
                     symbol_text(rules, rules->combos.at[combo].name),
                     symbol_text(rules, rules->abilities.at[from].name));
        }
    }
}

/* With no rigs, the zones are whatever the host reports. */
static void find_unknown_zones(compiler *build) {
    const rp_rules *rules = build->rules;
    bool rigged = false;
    for (uint32_t row = 1; row < rules->actors.count; row++) {
        rigged |= rules->actors.at[row].rig != 0;
    }
    for (uint32_t row = 1; row < rules->hitboxes.count; row++) {
        rpi_mark(build, rules->hitboxes.at[row].zone, USE_ZONE);
    }
    for (uint32_t row = 1; rigged && row < rules->zones.count; row++) {
        suggestion search = { symbol_text(rules, rules->zones.at[row].name) };
        if (!rpi_is_marked(build, rules->zones.at[row].name, USE_ZONE)) {
            rpi_consider_rows(build, &search, TABLE(symbols), USE_ZONE);
            rpi_warn(build, rpi_origin(build, TABLE(zones), row), "no rig has the zone '%s'%s", search.word,
                     rpi_did_you_mean(&search));
        }
    }
}

void rpi_find_slips(compiler *build) {
    find_unheld_tags(build);
    find_homeless_items(build);
    for (uint32_t combo = 1; combo < build->rules->combos.count; combo++) {
        find_unreached_moves(build, combo);
    }
    find_unknown_zones(build);
}
