/* Bounds the work that one evaluation or one application can cause. Nodes and effects may be shared, so a few rows can
 * stand for a huge tree: sizes here count a shared row each time that it is reached. */
#include "rules/validate.h"

typedef struct extent {
    uint16_t depth, size; /* 0 until measured */
    bool open;            /* it is being measured */
} extent;

typedef struct surveyor {
    const rp_rules *rules;
    fault_sink sink;
    extent *extents;
    bool within;
} surveyor;

/* A row at fault counts as a leaf, so that whatever leads to it is not reported too. */
static extent refuse(surveyor *survey, rp_status status, uint32_t table, uint32_t row, const char *cause) {
    survey->sink.report(survey->sink.context, status, table, row, cause);
    survey->within = false;
    return (extent){ 1, 1, false };
}

static void add_child(extent *parent, extent child) {
    uint32_t size = (uint32_t)parent->size + child.size;
    parent->size = (uint16_t)(size < UINT16_MAX ? size : UINT16_MAX);
    parent->depth = child.depth < parent->depth ? parent->depth : (uint16_t)(child.depth + 1);
}

static void measure_nodes(surveyor *survey) {
    for (uint32_t row = 1; row < survey->rules->nodes.count; row++) {
        const expression_node *node = &survey->rules->nodes.at[row];
        extent whole = { 1, 1, false };
        add_child(&whole, survey->extents[node->a]);
        add_child(&whole, survey->extents[node->b]);
        add_child(&whole, survey->extents[node->c]);
        if (whole.depth > MAX_EXPRESSION_DEPTH || whole.size > MAX_EXPRESSION_SIZE) {
            whole = refuse(survey, RP_ERROR_LIMIT, TABLE(nodes), row,
                           "with its values written out, an expression is at most 4096 terms long and 256 deep");
        }
        survey->extents[row] = whole;
    }
}

static extent measure_effect(surveyor *survey, uint32_t row, uint32_t level) {
    static const char *const too_much = "an effect holds at most 1024 others through `effects`, at most 16 deep";
    extent *known = &survey->extents[row];
    if (known->open) {
        return refuse(survey, RP_ERROR_FORMAT, TABLE(effects), row, "this effect holds itself, through `effects`");
    }
    if (known->size > 0) {
        return *known;
    }
    if (level > MAX_HOLDING_DEPTH) {
        return refuse(survey, RP_ERROR_LIMIT, TABLE(effects), row, too_much);
    }
    known->open = true;
    extent whole = { 1, 1, false };
    FOR_SPAN (const uint32_t, held, survey->rules->refs, survey->rules->effects.at[row].effects) {
        add_child(&whole, measure_effect(survey, *held, level + 1));
    }
    bool fits = whole.depth <= MAX_HOLDING_DEPTH && whole.size <= MAX_HELD_EFFECTS + 1;
    *known = fits ? whole : refuse(survey, RP_ERROR_LIMIT, TABLE(effects), row, too_much);
    return *known;
}

bool rpi_rules_check_limits(const rp_rules *rules, fault_sink sink) {
    extent *extents = rpi_allocate(&rules->allocator, rules->nodes.count + rules->effects.count, sizeof *extents);
    if (!extents) {
        sink.report(sink.context, RP_ERROR_MEMORY, NO_TABLE, 0, "out of memory");
        return false;
    }
    surveyor survey = { rules, sink, extents, true };
    measure_nodes(&survey);
    survey.extents += rules->nodes.count;
    for (uint32_t row = 1; row < rules->effects.count; row++) {
        measure_effect(&survey, row, 1);
    }
    rpi_free(&rules->allocator, extents);
    return survey.within;
}
