/* Reads nodes into rows, as their forms say. */
#include <stdio.h>

#include "base/number.h"
#include "compiler/compiler.h"

/* The tables that take more than their forms can say. */
static const struct {
    row_reader *row;
    span_reader *span;
} readers[TABLE_COUNT] = {
    [TABLE(abilities)] = { rpi_read_ability },
    [TABLE(actions)] = { rpi_read_action },
    [TABLE(assignments)] = { .span = rpi_read_assignments },
    [TABLE(attacks)] = { rpi_read_attack },
    [TABLE(combo_moves)] = { .span = rpi_read_moves },
    [TABLE(cooldowns)] = { rpi_read_cooldown },
    [TABLE(curve_points)] = { .span = rpi_read_points },
    [TABLE(damage_parts)] = { .span = rpi_read_damage },
    [TABLE(effects)] = { rpi_read_effect },
    [TABLE(finds)] = { rpi_read_find },
    [TABLE(gives)] = { rpi_read_give },
    [TABLE(hitboxes)] = { rpi_read_hitbox },
    [TABLE(modifiers)] = { .span = rpi_read_modifiers },
    [TABLE(perks)] = { rpi_read_perk },
    [TABLE(projectiles)] = { rpi_read_projectile },
    [TABLE(rigs)] = { rpi_read_rig },
    [TABLE(strikes)] = { rpi_read_strike },
    [TABLE(zones)] = { rpi_read_zone },
};

/* ---- Scalars ---- */

uint32_t rpi_read_choice(compiler *build, const char *const *choices, const rp_node *node, const char *what) {
    if (!rpi_expect(build, node, RP_NODE_SCALAR, "a word")) {
        return 0;
    }
    for (uint32_t index = 0; choices[index]; index++) {
        if (*choices[index] && is_word(node, choices[index])) {
            return index;
        }
    }
    suggestion search = { node->text };
    char all[300] = "; expected ";
    for (const char *comma = ""; *choices; choices++) {
        rpi_consider(&search, *choices);
        if (**choices) {
            (void)snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", comma, *choices);
            comma = ", ";
        }
    }
    rpi_error(build, node, "unknown %s '%.80s'%s", what, node->text, search.best ? rpi_did_you_mean(&search) : all);
    return 0;
}

double rpi_read_number(compiler *build, const form_field *field, const rp_node *node) {
    double number = 0;
    if (rp_parse_number(node->text, &number, nullptr) != RP_OK) {
        expression row = rpi_read_expression(build, field, node);
        if (row && build->rules->nodes.at[row].op != OP_NUMBER) {
            rpi_error(build, node, "expected a constant number, not '%.80s'", node->text);
        }
        if (!row || build->rules->nodes.at[row].op != OP_NUMBER) {
            return field->preset;
        }
        number = build->rules->nodes.at[row].number;
    }
    double low;
    double high;
    rpi_field_bounds(field, &low, &high);
    bool whole = field->type == FIELD_WHOLE;
    if (number < low || number > high || (whole && number != number_round(number))) {
        rpi_error(build, node, "expected a %snumber from %.0f to %.0f, not %.80s", whole ? "whole " : "", low, high,
                  node->text);
        return field->preset;
    }
    if (number == 0 && field->flags & FIELD_POSITIVE) {
        rpi_error(build, node, "expected a number above 0");
    }
    return number;
}

static rp_vec3 read_vector(compiler *build, const form_field *field, const rp_node *node) {
    if (node->kind != RP_NODE_LIST || node->count != 3) {
        rpi_error(build, node, "expected three numbers, as [x, y, z]%s",
                  node->kind == RP_NODE_LIST && node->count > 3 ? "; decimals take a point, not a comma" : "");
        return (rp_vec3){};
    }
    float parts[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        parts[axis] = (float)rpi_read_number(build, field, node->entries[axis].value);
    }
    return (rp_vec3){ parts[0], parts[1], parts[2] };
}

static uint32_t read_boolean(compiler *build, const form_field *field, const rp_node *node) {
    uint32_t truth = 0;
    if (rpi_expect(build, node, RP_NODE_SCALAR, "true or false") &&
        rp_parse_boolean(node->text, &truth, nullptr) != RP_OK) {
        rpi_error(build, node, "expected true or false, not '%.80s'", node->text);
    }
    return field->flags & FIELD_INVERTED ? !truth : truth;
}

static uint32_t read_name(compiler *build, const form_field *field, const rp_node *node) {
    if (!rpi_expect(build, node, RP_NODE_SCALAR, "a name")) {
        return 0;
    }
    if (field->table == TABLE(variables) && field->flags & FIELD_DECLARES) {
        return rpi_check_name(build, field->table, node->text, node) ? rpi_intern(build, field->table, node->text, node)
                                                                     : 0;
    }
    uint32_t row = rpi_resolve(build, field->table, node->text, node);
    for (uint32_t tag = field->table == TABLE(tags) && field->flags & FIELD_DECLARES ? row : 0; tag;
         tag = build->notes[TABLE(tags)].at[tag].count) {
        rpi_mark(build, build->rules->tags.at[tag].name, USE_TAG_HELD);
    }
    return row;
}

/* ---- Rows and spans ---- */

static void read_names(compiler *build, const form_field *field, const rp_node *list, span *rows) {
    for (uint32_t index = 0; index < list_count(list); index++) {
        uint32_t row = read_name(build, field, list_item(list, index));
        if (row) {
            rpi_append_row(build, TABLE(refs), rows, &row, list_item(list, index));
        }
    }
}

/* A span is reserved before it is read, since its rows may hold others of the same table. */
static span read_list(compiler *build, const form_field *field, const rp_node *list) {
    uint32_t table = field->form->table;
    span rows = rpi_reserve_rows(build, table, list_count(list), list);
    for (uint32_t index = 0; index < rows.count && !is_stopped(build); index++) {
        any_row row = { .all = {} };
        rpi_read_form(build, field->form, list_item(list, index), field, nullptr, &row);
        rpi_store_row(build, table, rows.first + index, &row, list_item(list, index));
    }
    return rows;
}

span rpi_read_map(compiler *build, const form_field *field, const rp_node *map) {
    uint32_t table = field->form->table;
    uint32_t count = 0;
    if (!rpi_expect(build, map, RP_NODE_MAP, "a map of names")) {
        return (span){};
    }
    for (uint32_t index = 0; index < map->count; index++) {
        count += !is_removed(map->entries[index].value);
    }
    span rows = rpi_reserve_rows(build, table, count, map);
    const rp_entry *entry = map->entries;
    for (uint32_t index = 0; index < rows.count && !is_stopped(build); entry++) {
        if (!is_removed(entry->value)) {
            any_row row = { .all = {} };
            rpi_read_field(build, &field->form->fields[0], entry->key, &row);
            rpi_read_form(build, field->form, entry->value, field, entry->key, &row);
            rpi_store_row(build, table, rows.first + index++, &row, entry->key);
        }
    }
    return rows;
}

static span read_span(compiler *build, const form_field *field, const rp_node *node) {
    span_reader *own = readers[field->form->table].span;
    span rows = (own ? own : field->type == FIELD_LIST ? read_list : rpi_read_map)(build, field, node);
    if (node->kind != RP_NODE_SCALAR && node->count == 0 && rows.count == 0 && field->flags & FIELD_REQUIRED) {
        rpi_error(build, node, "this cannot be empty");
    }
    return rows;
}

static uint32_t read_row(compiler *build, const form_field *field, const rp_node *node) {
    any_row row = { .all = {} };
    rpi_read_form(build, field->form, node, field, nullptr, &row);
    return rpi_add_row(build, field->form->table, &row, node);
}

static void read_value(compiler *build, const form_field *field, const rp_node *node, void *value) {
    uint32_t *word = value;
    switch (field->type) {
    case FIELD_BOOLEAN:
        *word = read_boolean(build, field, node);
        break;
    case FIELD_WHOLE:
        *word = (uint32_t)rpi_read_number(build, field, node);
        break;
    case FIELD_CHOICE:
        *word = rpi_read_choice(build, field->choices, node, field->key ? field->key : "key");
        break;
    case FIELD_FLOAT:
        *(float *)value = (float)rpi_read_number(build, field, node);
        break;
    case FIELD_DOUBLE:
        *(double *)value = rpi_read_number(build, field, node);
        break;
    case FIELD_VECTOR:
        *(rp_vec3 *)value = read_vector(build, field, node);
        break;
    case FIELD_NAME:
        *word = read_name(build, field, node);
        break;
    case FIELD_HASH:
        *(rp_name *)value = read_name(build, field, node) ? rp_name_of(node->text) : 0;
        break;
    case FIELD_NAMES:
        read_names(build, field, node, value);
        break;
    case FIELD_AMOUNT:
    case FIELD_TIME:
        *word = field->flags & FIELD_FOREVER && is_word(node, "forever") ? 0 : rpi_read_expression(build, field, node);
        break;
    case FIELD_CONDITION:
    case FIELD_QUERY:
        *word = rpi_join(build, OP_AND, *word,
                         (field->type == FIELD_QUERY ? rpi_read_query : rpi_read_expression)(build, field, node), node);
        break;
    case FIELD_PART:
        rpi_read_form(build, field->form, node, field, nullptr, value);
        break;
    case FIELD_ROW:
        *word = read_row(build, field, node);
        break;
    default:
        *(span *)value = read_span(build, field, node);
    }
}

void rpi_read_field(compiler *build, const form_field *field, const rp_node *node, void *row) {
    uint32_t outer = build->scope.flags;
    build->scope.flags |= field->flags & (FIELD_STEADY | FIELD_STEP);
    read_value(build, field, node, (char *)row + field->offset);
    build->scope.flags = outer;
}

/* ---- Maps ---- */

static void read_part(compiler *build, const reading *from, const rp_form *part, void *row) {
    (readers[part->table].row ? readers[part->table].row : rpi_read_fields)(build, from, part, row);
}

const rp_entry *rpi_key_of_part(const reading *from, const rp_form *part) {
    for (const rp_entry *entry = from->map->entries; entry < from->map->entries + from->map->count; entry++) {
        const form_field *own = is_absent(entry->value) ? nullptr : rpi_form_find(part, entry->key->text);
        if (own && own == rpi_form_find(from->form, entry->key->text)) {
            return entry;
        }
    }
    return nullptr;
}

static void read_unkeyed(compiler *build, const reading *from, const form_field *field, void *row) {
    void *value = (char *)row + field->offset;
    if (field->type == FIELD_PART) {
        read_part(build, from, field->form, value);
    } else if (field->type == FIELD_ROW && rpi_key_of_part(from, field->form)) {
        any_row inner = { .all = {} };
        read_part(build, &(reading){ from->map, from->form, field, from->name }, field->form, &inner);
        *(uint32_t *)value = rpi_add_row(build, field->form->table, &inner, from->name ? from->name : from->map);
    }
}

static void read_absent(compiler *build, const reading *from, const form_field *field, void *row) {
    const rp_node *at = from->name ? from->name : from->map;
    if (field->flags & FIELD_REQUIRED && from->form->always_bare) {
        rpi_error(build, at, "'%.200s' needs a value", at->text);
    } else if (field->flags & FIELD_REQUIRED) {
        rpi_error(build, at, "this %s needs '%s'", from->form->name, field->key);
    }
    const rp_node *empty = rp_node_get(from->map, field->key);
    bool is_section = field->type == FIELD_NAMES || field->type >= FIELD_QUERY;
    if (empty && is_absent(empty) && !is_removed(empty) && !is_section) {
        rpi_warn(build, empty, "'%s' has no value, so it is ignored", field->key);
    }
    if (field->preset != 0 && field->type == FIELD_FLOAT) {
        *(float *)((char *)row + field->offset) = (float)field->preset;
    } else if (field->preset != 0) {
        *(uint32_t *)((char *)row + field->offset) = (uint32_t)field->preset;
    }
}

void rpi_read_fields(compiler *build, const reading *from, const rp_form *part, void *row) {
    for (const form_field *at = part->fields; at < part->fields + part->count && !is_stopped(build); at++) {
        if (at->flags & FIELD_BY_HAND || at->variant) {
            continue;
        }
        const rp_node *node = at->key ? value_of(from->map, at->key) : nullptr;
        if (!at->key) {
            read_unkeyed(build, from, at, row);
        } else if (node && rpi_form_find(from->form, at->key) == at) {
            rpi_read_field(build, at, node, row);
        } else {
            read_absent(build, from, at, row);
        }
    }
}

static void refuse_key(compiler *build, const rp_form *form, const rp_node *key) {
    suggestion search = { key->text };
    const rp_form *from;
    const form_field *known;
    for (uint32_t index = 0; (known = rpi_form_key(form, index, &from)) != nullptr; index++) {
        rpi_consider(&search, known->key);
    }
    const char *hint = rpi_did_you_mean(&search);
    if (strchr(key->text, ':')) {
        hint = "; a key needs a space after its colon";
    } else if (form == &rpi_action_form && rpi_form_find(&rpi_actions_form, key->text)) {
        hint = "; it belongs only in an ability's own 'do'";
    } else if (!search.best && form->table != TABLE(actions) && rpi_form_find(&rpi_action_form, key->text)) {
        hint = rpi_form_find(form, "do") ? "; actions are listed under 'do'" : "; check its indentation";
    }
    rpi_error(build, key, "unknown key '%.200s' in this %s%s", key->text, form->name, hint);
}

void rpi_read_form(compiler *build, const rp_form *form, const rp_node *node, const form_field *field,
                   const rp_node *name, void *row) {
    /* Readers see only maps. Rows may note this one as their origin, so it outlives the call. */
    bool bare = form->bare && (form->always_bare || node->kind != RP_NODE_MAP);
    rp_node *key = bare ? rpi_take(&build->space, sizeof *key) : nullptr;
    if (key) {
        *key = (rp_node){ node->file, form->bare, nullptr, 0, RP_NODE_SCALAR, 0, node->line, node->column };
        rp_node map = *node;
        map.kind = RP_NODE_MAP;
        node = rpi_with_entries(&build->space, &map, &(rp_entry){ key, node }, 1);
    }
    if (is_stopped(build) || (!is_absent(node) && !rpi_expect(build, node, RP_NODE_MAP, "a map"))) {
        return;
    }
    for (uint32_t index = 0; index < node->count && !is_stopped(build); index++) {
        if (!rpi_form_find(form, node->entries[index].key->text)) {
            refuse_key(build, form, node->entries[index].key);
        }
    }
    read_part(build, &(reading){ node, form, field, name }, form, row);
}
