/* Writes out `extends` and overrides, as new nodes that share all that they leave alone. */
#include <stdio.h>

#include "compiler/compiler.h"
#include "compiler/scalars.h"

enum { UNRESOLVED, RESOLVING, RESOLVED };

static void spend(compiler *build, const rp_node *at, uint64_t weight) {
    build->size.weight += weight;
    if (build->size.weight > RP_MAX_EXPANDED_NODES) {
        rpi_log(&build->space.log, RP_ERROR_LIMIT, place_of(at),
                "with aliases and `extends` written out, there are more than four million keys and values");
    }
}

const rp_node *rpi_merge(compiler *build, const rp_node *base, const rp_node *over) {
    /* A key with nothing after it, such as one whose lines are commented out, is as good as not there. */
    if (!over || (base && over->kind == RP_NODE_EMPTY && !(over->flags & NODE_NULL))) {
        return base;
    }
    if (!base || base->kind != RP_NODE_MAP || over->kind != RP_NODE_MAP) {
        return over;
    }
    spend(build, over, base->count / 4);
    keyed_entries keyed = {};
    for (uint32_t index = 0; index < base->count + over->count; index++) {
        const rp_entry *next = index < base->count ? &base->entries[index] : &over->entries[index - base->count];
        rp_entry *entry = rpi_keyed_add(&build->space, &keyed, next->key);
        if (entry) {
            *entry = (rp_entry){ next->key, rpi_merge(build, entry->value, next->value) };
        }
    }
    const rp_node *merged = rpi_with_entries(&build->space, over, keyed.entries.at, keyed.entries.count);
    rpi_keyed_free(&build->space, &keyed);
    return merged ? merged : over;
}

/* ---- Overrides ---- */

/* What is left of the path after this step, or nullptr if it does not start with it. Keys may hold dots. */
static const char *after_step(const char *path, const char *step) {
    size_t length = strlen(step);
    if (strncmp(path, step, length) != 0) {
        return nullptr;
    }
    const char *rest = path + length;
    return *rest == '.' ? rest + 1 : rest[strspn(rest, " ")] == '=' ? rest + strspn(rest, " ") : nullptr;
}

static const rp_node *new_scalar(compiler *build, const rp_node *old, const char *value) {
    value += strspn(value, " ");
    literal was;
    double number;
    size_t length = strlen(old->text);
    bool keeps_unit = length > 0 && rpi_scan_literal(old->text, &was) == length && !was.fault &&
                      rp_parse_number(value, &number, nullptr) == RP_OK;
    const char *unit = keeps_unit ? was.unit : "";
    size_t size = strlen(value) + strlen(unit) + 1;
    rp_node *scalar = rpi_take(&build->space, sizeof *scalar + size);
    if (scalar) {
        char *text = (char *)(scalar + 1);
        (void)snprintf(text, size, "%s%s", value, unit);
        *scalar = (rp_node){ old->file, text, nullptr, 0, RP_NODE_SCALAR, 0, old->line, old->column, 0, 1 };
    }
    return scalar;
}

/* A copy of the node with the scalar at `path` replaced, or nullptr if there is none. */
static const rp_node *replace(compiler *build, const rp_node *node, const char *path) {
    if (*path == '=') {
        return node->kind == RP_NODE_SCALAR ? new_scalar(build, node, path + 1) : nullptr;
    }
    rp_node *copy = nullptr;
    for (uint32_t index = 0; index < node->count; index++) {
        const rp_entry *entry = &node->entries[index];
        char number[16];
        (void)snprintf(number, sizeof number, "%u", index);
        const char *rest = after_step(path, entry->key ? entry->key->text : number);
        bool by_key = !rest && !entry->key && entry->value->kind == RP_NODE_MAP;
        const rp_node *changed = rest || by_key ? replace(build, entry->value, rest ? rest : path) : nullptr;
        if (changed && copy) {
            return nullptr;
        }
        if (changed && (copy = rpi_with_entries(&build->space, node, node->entries, node->count)) != nullptr) {
            ((rp_entry *)copy->entries)[index].value = changed;
        }
    }
    return copy;
}

/* Applies the overrides that start with this section and name, or with neither any that fit. */
static const rp_node *apply_overrides(compiler *build, const rp_node *body, const char *section, const char *name) {
    const rp_compile_options *options = &build->space.log.options;
    for (uint32_t index = 0; body && options->overrides && index < build->overridden.count; index++) {
        const char *path = options->overrides[index];
        path = path && section ? after_step(path, section) : path;
        path = path && name ? after_step(path, name) : path;
        const rp_node *changed = path ? replace(build, body, path) : nullptr;
        build->overridden.at[index] |= changed != nullptr;
        body = changed ? changed : body;
    }
    return body;
}

/* ---- Extends ---- */

static const rp_node *resolve(compiler *build, const form_field *section, definition *own, uint32_t depth);

static const rp_node *parent_body(compiler *build, const form_field *section, const rp_node *name, uint32_t depth) {
    uint32_t table = section->form->table;
    uint32_t row = rpi_expect(build, name, RP_NODE_SCALAR, "a name") ? rpi_resolve(build, table, name->text, name) : 0;
    if (!row || row > build->sections[table].count) {
        return nullptr;
    }
    definition *parent = &build->sections[table].at[row - 1];
    if (parent->state == RESOLVING) {
        rpi_error(build, name, "'%s' extends itself, directly or through others", name->text);
        return nullptr;
    }
    if (depth >= RP_MAX_SOURCE_DEPTH) {
        rpi_log(&build->space.log, RP_ERROR_LIMIT, place_of(name), "`extends` leads through more than 64 later names");
        return nullptr;
    }
    const rp_node *body = resolve(build, section, parent, depth + 1);
    spend(build, name, body->weight);
    return body;
}

static const rp_node *resolve(compiler *build, const form_field *section, definition *own, uint32_t depth) {
    if (own->state == UNRESOLVED) {
        own->state = RESOLVING;
        const rp_node *parents = rpi_form_find(section->form, "extends") ? value_of(own->body, "extends") : nullptr;
        const rp_node *base = nullptr;
        for (uint32_t index = 0; index < list_count(parents) && !is_stopped(build); index++) {
            base = rpi_merge(build, base, parent_body(build, section, list_item(parents, index), depth));
        }
        own->body = apply_overrides(build, rpi_merge(build, base, own->body), section->key, own->name->text);
        own->state = RESOLVED;
    }
    return own->body;
}

void rpi_inherit(compiler *build) {
    fault_log *log = &build->space.log;
    uint32_t count = log->options.overrides ? log->options.override_count : 0;
    if (count > 0 && rpi_log_memory(log, array_reserve(&log->options.allocator, &build->overridden, count))) {
        memset(build->overridden.at, 0, count * sizeof(bool));
        build->overridden.count = count;
    }
    for (const form_field *section = rpi_file_form.fields; section < rpi_file_form.fields + rpi_file_form.count;
         section++) {
        uint32_t table = section->type == FIELD_SECTION ? section->form->table : NO_TABLE;
        for (uint32_t index = 0; index < build->sections[table].count && !is_stopped(build); index++) {
            resolve(build, section, &build->sections[table].at[index], 0);
        }
    }
    build->settings = apply_overrides(build, build->settings, nullptr, nullptr);
    for (uint32_t index = 0; log->options.overrides && index < build->overridden.count; index++) {
        if (!build->overridden.at[index]) {
            const char *text = log->options.overrides[index];
            rpi_error(
                build, nullptr,
                "the override '%.200s' must be PATH=VALUE, with the path of one value that is written in the rules",
                text ? text : "");
        }
    }
}
