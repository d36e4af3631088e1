/* Adds rows and names to the draft, and remembers the text that each came from. */
#include <stdio.h>

#include "compiler/compiler.h"
#include "compiler/scalars.h"

static void note_fault(compiler *build, rp_status status, const rp_node *at, const char *format, va_list arguments) {
    if (!at || !(at->flags & NODE_FAULTY)) {
        rpi_log_list(&build->space.log, status, at ? place_of(at) : (source_place){ build->file }, format, arguments);
    }
}

void rpi_error(compiler *build, const rp_node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_fault(build, RP_ERROR_FORMAT, at, format, arguments);
    va_end(arguments);
}

void rpi_warn(compiler *build, const rp_node *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note_fault(build, RP_OK, at, format, arguments);
    va_end(arguments);
}

static void note_invalid(void *context, rp_status status, uint32_t table, uint32_t row, const char *cause) {
    compiler *build = context;
    const rp_node *origin = table ? rpi_origin(build, table, row) : nullptr;
    if (rpi_log_memory(&build->space.log, status != RP_ERROR_MEMORY)) {
        rpi_log(&build->space.log, status, origin ? place_of(origin) : (source_place){ build->file }, "%s", cause);
    }
}

fault_sink rpi_sink_of(compiler *build) {
    return (fault_sink){ note_invalid, build };
}

bool rpi_expect(compiler *build, const rp_node *node, uint32_t kind, const char *what) {
    static const char *const kinds[] = { "nothing", "", "a list", "a map" };
    if (node->kind == RP_NODE_SCALAR && kind != node->kind) {
        rpi_error(build, node, "expected %s, not '%.80s'%s", what, node->text,
                  strchr(node->text, ':') ? "; a key needs a space after its colon" : "");
    } else if (kind != node->kind) {
        rpi_error(build, node, "expected %s, not %s", what, kinds[node->kind]);
    }
    return kind == node->kind;
}

/* ---- Rows ---- */

span rpi_reserve_rows(compiler *build, uint32_t table, uint32_t count, const rp_node *origin) {
    fault_log *log = &build->space.log;
    bool noted = table != TABLE(text);
    build->bytes += (uint64_t)count * (rpi_tables[table].row_size + (noted ? sizeof(row_note) : 0));
    if (build->bytes > MAX_RULES_BYTES) {
        rpi_log(log, RP_ERROR_LIMIT, (source_place){ build->file }, "the compiled rules would be larger than 64 MB");
    }
    uint32_t first = rpi_row_count(build->rules, table);
    if (log->stopped || count == 0 ||
        !rpi_log_memory(log, !noted || array_reserve(&log->options.allocator, &build->notes[table], first + count)) ||
        !rpi_log_memory(log, rpi_rows_grow(build->rules, table, count))) {
        return (span){};
    }
    while (noted && build->notes[table].count < first + count) {
        build->notes[table].at[build->notes[table].count] = (row_note){ build->notes[table].count ? origin : nullptr };
        build->notes[table].count++;
    }
    return (span){ first, count };
}

void rpi_store_row(compiler *build, uint32_t table, uint32_t row, const void *value, const rp_node *origin) {
    if (row && !is_stopped(build)) {
        memcpy(rpi_row_at(build->rules, table, row), value, rpi_tables[table].row_size);
        build->notes[table].at[row].origin = origin;
    }
}

uint32_t rpi_add_row(compiler *build, uint32_t table, const void *value, const rp_node *origin) {
    uint32_t row = rpi_reserve_rows(build, table, 1, origin).first;
    rpi_store_row(build, table, row, value, origin);
    bool named = table == TABLE(symbols) || (rpi_tables[table].form->named && *(const uint32_t *)value);
    rp_status status = row && named ? rpi_rules_index(build->rules, table, row) : RP_OK;
    if (status != RP_OK) {
        note_invalid(build, status, table, row, "this name has the same hash as others; change it");
    }
    return row;
}

void rpi_append_row(compiler *build, uint32_t table, span *rows, const void *value, const rp_node *origin) {
    if (rows->first + rows->count != rpi_row_count(build->rules, table)) {
        span moved = rpi_reserve_rows(build, table, rows->count, origin);
        for (uint32_t index = 0; index < moved.count; index++) {
            uint32_t old = rows->first + index;
            rpi_store_row(build, table, moved.first + index, rpi_row_at(build->rules, table, old),
                          rpi_origin(build, table, old));
        }
        *rows = moved;
    }
    uint32_t row = rpi_add_row(build, table, value, origin);
    *rows = row ? (span){ row - rows->count, rows->count + 1 } : (span){};
}

const rp_node *rpi_origin(const compiler *build, uint32_t table, uint32_t row) {
    return row < build->notes[table].count ? build->notes[table].at[row].origin : nullptr;
}

/* ---- Names ---- */

uint32_t rpi_lookup(const compiler *build, uint32_t table, const char *name) {
    return rpi_rules_row(build->rules, table, rp_name_of(name));
}

static uint32_t add_symbol(compiler *build, const char *name, const rp_node *origin) {
    span text = rpi_reserve_rows(build, TABLE(text), (uint32_t)strlen(name) + 1, origin);
    memcpy(build->rules->text.at + text.first, name, text.count);
    return rpi_add_row(build, TABLE(symbols), &(symbol_def){ rp_name_of(name), text.first }, origin);
}

static uint32_t intern_parent(compiler *build, const char *tag, const rp_node *origin) {
    const char *dot = strrchr(tag, '.');
    char parent[MAX_NAME + 1];
    (void)snprintf(parent, sizeof parent, "%.*s", dot ? (int)(dot - tag) : 0, tag);
    return rpi_intern(build, TABLE(tags), parent, origin);
}

uint32_t rpi_intern(compiler *build, uint32_t table, const char *name, const rp_node *origin) {
    uint32_t row = rpi_lookup(build, table, name);
    if (row || !*name || is_stopped(build)) {
        return row;
    }
    if (table == TABLE(symbols)) {
        return add_symbol(build, name, origin);
    }
    uint32_t parent = table == TABLE(tags) ? intern_parent(build, name, origin) : 0;
    any_row named = { .all = {} };
    named.refs = rpi_intern(build, TABLE(symbols), name, origin);
    row = rpi_add_row(build, table, &named, origin);
    if (row) {
        build->notes[table].at[row].count = parent;
    }
    return row;
}

static const char *name_fault(uint32_t table, const char *name) {
    if (!*name || strlen(name) > MAX_NAME) {
        return "a name has 1 to 200 bytes";
    }
    if (rpi_find_odd_space(name) || strpbrk(name, "\n\t")) {
        return "it holds a line break, or a special space that only looks like a plain one";
    }
    if (table == TABLE(variables) && rpi_word_length(name) < strlen(name)) {
        return strchr(name, ':') ? "a key needs a space after its colon"
                                 : "expressions need it to be a letter followed by letters, digits and '_'";
    }
    if ((table == TABLE(tags) || table == TABLE(buttons)) && strchr(name, ',')) {
        return "write several as a list, in [ ]";
    }
    bool hollow = name[0] == '.' || name[strlen(name) - 1] == '.' || strstr(name, "..");
    return table == TABLE(tags) && (hollow || strpbrk(name, " ():")) ? "a tag is words joined by dots" : nullptr;
}

bool rpi_check_name(compiler *build, uint32_t table, const char *name, const rp_node *at) {
    const char *fault = name_fault(table, name);
    if (fault) {
        rpi_error(build, at, "'%.80s' cannot be a %s: %s", name, table == TABLE(tags) ? "tag" : "name", fault);
    }
    return !fault;
}

uint32_t rpi_resolve(compiler *build, uint32_t table, const char *name, const rp_node *at) {
    bool is_variable = table == TABLE(variables);
    uint32_t row = rpi_lookup(build, table, name);
    if (table == TABLE(symbols) || table == TABLE(tags) || table == TABLE(buttons)) {
        return row || !rpi_check_name(build, table, name, at) ? row : rpi_intern(build, table, name, at);
    }
    if (is_variable && strcmp(name, "time_scale") == 0) {
        row = rpi_intern(build, table, name, at);
        build->rules->variables.at[row].is_attribute = row != 0;
    }
    bool owned = table == TABLE(effects) && build->rules->effects.at[row].owned;
    if (row && !owned && (!is_variable || build->rules->variables.at[row].is_attribute)) {
        return row;
    }
    suggestion search = { name };
    rpi_consider_rows(build, &search, table, 0);
    rpi_error(build, at, "unknown %s '%.200s'%s", is_variable ? "attribute" : rpi_tables[table].form->name, name,
              search.best || !strchr(name, ',') ? rpi_did_you_mean(&search) : "; write several as a list, in [ ]");
    return 0;
}

uint32_t rpi_owned_name(compiler *build, uint32_t table, const char *suffix, const rp_node *origin) {
    char name[2 * MAX_NAME];
    int length = snprintf(name, sizeof name, "%s/%.80s", symbol_text(build->rules, build->scope.owner), suffix);
    uint32_t plain = rpi_intern(build, TABLE(symbols), name, origin);
    while (plain && rpi_lookup(build, table, name)) {
        uint32_t number = ++build->notes[TABLE(symbols)].at[plain].count + 1;
        (void)snprintf(name + length, sizeof name - (size_t)length, "%u", number);
    }
    return rpi_intern(build, TABLE(symbols), name, origin);
}

void rpi_consider_rows(compiler *build, suggestion *search, uint32_t table, uint32_t uses) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rpi_row_count(rules, table) && build->effort < MAX_EFFORT; row++) {
        uint32_t symbol = rpi_row_symbol(rules, table, row);
        build->effort += 1 + strlen(search->word) / 2;
        if (uses ? rpi_is_marked(build, symbol, uses)
                 : table != TABLE(variables) || rules->variables.at[row].is_attribute) {
            rpi_consider(search, symbol_text(rules, symbol));
        }
    }
}

void rpi_mark(compiler *build, uint32_t symbol, uint32_t uses) {
    if (symbol) {
        build->notes[TABLE(symbols)].at[symbol].flags |= uses;
    }
}

bool rpi_is_marked(const compiler *build, uint32_t symbol, uint32_t uses) {
    return symbol && build->notes[TABLE(symbols)].at[symbol].flags & uses;
}
