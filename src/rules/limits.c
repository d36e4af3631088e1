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
    const struct nesting *kind;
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

/* A kind of definition whose rows hold others of the same kind. */
typedef struct nesting {
    uint32_t table;
    uint32_t depth, size; /* at most */
    void (*add_children)(surveyor *survey, extent *whole, uint32_t row, uint32_t level);
    const char *circular, *too_much;
} nesting;

static extent measure_row(surveyor *survey, uint32_t row, uint32_t level) {
    const nesting *kind = survey->kind;
    extent *known = &survey->extents[row];
    if (known->open) {
        return refuse(survey, RP_ERROR_FORMAT, kind->table, row, kind->circular);
    }
    if (known->size > 0) {
        return *known;
    }
    if (level > kind->depth) {
        return refuse(survey, RP_ERROR_LIMIT, kind->table, row, kind->too_much);
    }
    known->open = true;
    extent whole = { 1, 1, false };
    kind->add_children(survey, &whole, row, level + 1);
    bool fits = whole.depth <= kind->depth && whole.size <= kind->size;
    *known = fits ? whole : refuse(survey, RP_ERROR_LIMIT, kind->table, row, kind->too_much);
    return *known;
}

static void add_rows(surveyor *survey, extent *whole, span refs, uint32_t level) {
    FOR_SPAN (const uint32_t, row, survey->rules->refs, refs) {
        add_child(whole, measure_row(survey, *row, level));
    }
}

static void add_held_effects(surveyor *survey, extent *whole, uint32_t row, uint32_t level) {
    add_rows(survey, whole, survey->rules->effects.at[row].effects, level);
}

static void add_inner_tables(surveyor *survey, extent *whole, uint32_t row, uint32_t level) {
    const rp_rules *rules = survey->rules;
    FOR_SPAN (const loot_entry_def, entry, rules->loot_entries, rules->loot.at[row].all_of) {
        add_rows(survey, whole, entry->loot, level);
    }
    FOR_SPAN (const loot_entry_def, entry, rules->loot_entries, rules->loot.at[row].one_of) {
        add_rows(survey, whole, entry->loot, level);
    }
}

static const nesting effect_nesting = { TABLE(effects),
                                        MAX_HOLDING_DEPTH,
                                        MAX_HELD_EFFECTS + 1,
                                        add_held_effects,
                                        "this effect holds itself, through `effects`",
                                        "an effect holds at most 1024 others through `effects`, at most 16 deep" };

/* A roll counts its own draws, so any size will do. */
static const nesting loot_nesting = { TABLE(loot),
                                      MAX_LOOT_DEPTH,
                                      UINT16_MAX,
                                      add_inner_tables,
                                      "this loot table contains itself, through `loot`",
                                      "loot tables are nested at most 16 deep" };

/* Leaves the extents at those of the next table. */
static void measure_rows(surveyor *survey, const nesting *kind, uint32_t count) {
    survey->kind = kind;
    for (uint32_t row = 1; row < count; row++) {
        measure_row(survey, row, 1);
    }
    survey->extents += count;
}

bool rpi_rules_check_limits(const rp_rules *rules, fault_sink sink) {
    uint32_t count = rules->nodes.count + rules->effects.count + rules->loot.count;
    extent *extents = rpi_allocate(&rules->allocator, count, sizeof *extents);
    if (!extents) {
        sink.report(sink.context, RP_ERROR_MEMORY, NO_TABLE, 0, "out of memory");
        return false;
    }
    surveyor survey = { rules, sink, extents, true };
    measure_nodes(&survey);
    survey.extents += rules->nodes.count;
    measure_rows(&survey, &effect_nesting, rules->effects.count);
    measure_rows(&survey, &loot_nesting, rules->loot.count);
    rpi_free(&rules->allocator, extents);
    return survey.within;
}
