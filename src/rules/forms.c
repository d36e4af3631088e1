/* Walks forms, and the tables that they describe. */
#include "rules/forms.h"

#include <string.h>

#include "base/number.h"

#define LAY_OUT_TABLE(type, name) [TABLE(name)] = { &rpi_##name##_form, offsetof(rp_rules, name), sizeof(type) },
const table_layout rpi_tables[TABLE_COUNT] = { RULES_TABLES(LAY_OUT_TABLE) };

/* Tables are copied in and out, because any_table is not their type. */
static any_table table_of(const rp_rules *rules, uint32_t table) {
    any_table rows;
    memcpy(&rows, (const char *)rules + rpi_tables[table].offset, sizeof rows);
    return rows;
}

uint32_t rpi_row_count(const rp_rules *rules, uint32_t table) {
    return table_of(rules, table).count;
}

void *rpi_row_at(const rp_rules *rules, uint32_t table, uint32_t row) {
    return table_of(rules, table).at + row * rpi_tables[table].row_size;
}

bool rpi_rows_grow(rp_rules *rules, uint32_t table, uint32_t count) {
    any_table rows = table_of(rules, table);
    size_t size = rpi_tables[table].row_size;
    uint64_t total = (uint64_t)rows.count + count;
    if (total > rows.capacity && !rpi_array_grow(&rules->allocator, &rows, total, size)) {
        return false;
    }
    memset(rows.at + rows.count * size, 0, count * size);
    rows.count += count;
    memcpy((char *)rules + rpi_tables[table].offset, &rows, sizeof rows);
    return true;
}

static bool is_flattened(const form_field *field) {
    return !field->key && (field->type == FIELD_PART || field->type == FIELD_ROW);
}

const form_field *rpi_form_find(const rp_form *form, const char *key) {
    for (const form_field *at = form->fields; at < form->fields + form->count; at++) {
        const form_field *found = is_flattened(at) ? rpi_form_find(at->form, key) : nullptr;
        if (found || (at->key && at->key[0] == key[0] && strcmp(at->key, key) == 0)) {
            return found ? found : at;
        }
    }
    return nullptr;
}

static const form_field *count_down(const rp_form *whole, const rp_form *form, uint32_t *index, const rp_form **from) {
    for (const form_field *at = form->fields; at < form->fields + form->count; at++) {
        const form_field *found = is_flattened(at) ? count_down(whole, at->form, index, from) : nullptr;
        if (found) {
            return found;
        }
        if (at->key && rpi_form_find(whole, at->key) == at && (*index)-- == 0) {
            *from = form;
            return at;
        }
    }
    return nullptr;
}

const form_field *rpi_form_key(const rp_form *form, uint32_t index, const rp_form **from) {
    return count_down(form, form, &index, from);
}

uint32_t rpi_field_table(const form_field *field) {
    switch (field->type) {
    case FIELD_AMOUNT:
    case FIELD_TIME:
    case FIELD_CONDITION:
    case FIELD_QUERY:
        return TABLE(nodes);
    default:
        return field->form ? field->form->table : field->table;
    }
}

void rpi_field_bounds(const form_field *field, double *low, double *high) {
    *low = field->low;
    *high = field->high;
    if (*low != 0 || *high != 0) {
        return;
    }
    switch (field->type) {
    case FIELD_BOOLEAN:
        *high = 1;
        break;
    case FIELD_CHOICE:
        for (uint32_t index = 0; field->choices[index]; index++) {
            *high = index;
        }
        break;
    case FIELD_FLOAT:
    case FIELD_VECTOR:
    case FIELD_DOUBLE:
        *high = field->type == FIELD_DOUBLE ? AMOUNT_LIMIT : RP_MAX_COORDINATE;
        *low = field->flags & (FIELD_POSITIVE | FIELD_NOT_NEGATIVE) ? 0 : -*high;
        break;
    default:
        *high = UINT32_MAX;
    }
}

void rpi_visit_row(const rp_form *form, void *row, field_visitor *visit, void *context) {
    for (const form_field *at = form->fields; at < form->fields + form->count; at++) {
        if (at->flags & FIELD_UNPACKED || (at->variant && at->variant != *(const uint32_t *)row)) {
            continue;
        }
        if (at->type == FIELD_PART) {
            rpi_visit_row(at->form, (char *)row + at->offset, visit, context);
        } else {
            visit(context, at, (char *)row + at->offset);
        }
    }
}

void rpi_visit_rules(const rp_rules *rules, field_visitor *visit, void *context) {
    rpi_visit_row(&rpi_file_form, (void *)&rules->settings, visit, context);
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        for (uint32_t row = 1, count = rpi_row_count(rules, table); row < count; row++) {
            rpi_visit_row(rpi_tables[table].form, rpi_row_at(rules, table, row), visit, context);
        }
    }
}
