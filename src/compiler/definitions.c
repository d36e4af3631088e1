/* Reads the sections, and the definitions that take more than their forms can say. */
#include "base/number.h"
#include "compiler/compiler.h"
#include "compiler/scalars.h"

/* ---- Declarations ---- */

static void declare_tags(compiler *build, const rp_node *list, uint32_t use) {
    for (uint32_t index = 0; index < list_count(list); index++) {
        const rp_node *name = list_item(list, index);
        uint32_t tag = name->kind == RP_NODE_SCALAR ? rpi_resolve(build, TABLE(tags), name->text, name) : 0;
        for (; tag; tag = build->notes[TABLE(tags)].at[tag].count) {
            rpi_mark(build, build->rules->tags.at[tag].name, use);
        }
    }
}

static void declare_attributes(compiler *build, const rp_node *map) {
    for (uint32_t index = 0; map && map->kind == RP_NODE_MAP && index < map->count; index++) {
        const rp_node *name = map->entries[index].key;
        uint32_t row = strlen(name->text) <= MAX_NAME ? rpi_intern(build, TABLE(variables), name->text, name) : 0;
        build->rules->variables.at[row].is_attribute = row != 0;
    }
}

/* What a name means in an expression depends on the attributes and tags of all the rules, so those are found first. */
static void declare(compiler *build, const rp_form *form, const rp_node *node) {
    for (uint32_t index = 0; index < node->count && !is_stopped(build); index++) {
        const rp_entry *entry = &node->entries[index];
        const form_field *key = entry->key ? rpi_form_find(form, entry->key->text) : nullptr;
        if (!entry->key) {
            declare(build, form, entry->value);
        } else if (key && key->table == TABLE(tags) && key->flags & FIELD_DECLARES) {
            bool granted = form->table == TABLE(actors) || is_word(entry->key, "grants");
            declare_tags(build, entry->value, granted ? USE_GRANTED : USE_DESCRIBES);
        } else if (key && key->form == &rpi_attributes_form) {
            declare_attributes(build, entry->value);
        } else if (key && key->type == FIELD_MAP) {
            const form_field *bare = key->form->always_bare ? rpi_form_find(key->form, key->form->bare) : nullptr;
            const rp_form *inner = bare ? bare->form : key->form;
            for (uint32_t named = 0; inner && named < entry->value->count; named++) {
                declare(build, inner, entry->value->entries[named].value);
            }
        } else if (key && key->form) {
            declare(build, key->form, entry->value);
        }
    }
}

/* ---- Values ---- */

/* Reads a value after those whose names it mentions, since `extends` may put them in any order. */
static void read_named_value(compiler *build, const rp_node *map, uint32_t index, bool *begun) {
    const rp_entry *entry = &map->entries[index];
    if (begun[index] || is_removed(entry->value)) {
        return;
    }
    begun[index] = true;
    for (const char *at = entry->value->text; *at;) {
        size_t length = rpi_word_length(at);
        for (uint32_t other = 0; length > 0 && other < map->count; other++) {
            const char *name = map->entries[other].key->text;
            if (*name == *at && strncmp(name, at, length) == 0 && !name[length]) {
                read_named_value(build, map, other, begun);
            }
        }
        at += length > 0 ? length : 1 + (*at == '.' ? rpi_word_length(at + 1) : 0);
    }
    scope *where = &build->scope;
    value_def value = {};
    where->saw_live = false;
    rpi_read_field(build, &rpi_values_form.fields[0], entry->key, &value);
    rpi_read_form(build, &rpi_values_form, entry->value, nullptr, entry->key, &value);
    value.live = where->saw_live && where->table == TABLE(effects);
    where->values[where->value_count++] = value;
}

static void read_values(compiler *build, const rp_node *map) {
    if (!map || !rpi_expect(build, map, RP_NODE_MAP, "a map of names")) {
        return;
    }
    if (map->count > MAX_VALUES) {
        rpi_log(&build->space.log, RP_ERROR_LIMIT, place_of(map), "a definition has at most %d values", MAX_VALUES);
        return;
    }
    bool begun[MAX_VALUES] = { false };
    build->scope.reading_values = true;
    for (uint32_t index = 0; index < map->count; index++) {
        read_named_value(build, map, index, begun);
    }
    build->scope.reading_values = false;
}

/* The values in scope, as rows. */
static span store_values(compiler *build, const rp_node *origin) {
    span rows = rpi_reserve_rows(build, TABLE(values), build->scope.value_count, origin);
    for (uint32_t index = 0; index < rows.count; index++) {
        rpi_store_row(build, TABLE(values), rows.first + index, &build->scope.values[index], origin);
    }
    return rows;
}

/* ---- Effects ---- */

span rpi_read_modifiers(compiler *build, const form_field *field, const rp_node *node) {
    const rp_form *form = field->form;
    span rows = {};
    if (!rpi_expect(build, node, RP_NODE_MAP, "a map of attributes")) {
        return rows;
    }
    for (const rp_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (is_absent(entry->value) ||
            !rpi_expect(build, entry->value, RP_NODE_MAP, "{add, percent, multiply or override}")) {
            continue;
        }
        modifier_def modifier = {};
        rpi_read_field(build, &form->fields[0], entry->key, &modifier);
        rpi_read_form(build, form, entry->value, field, entry->key, &modifier);
        for (modifier.kind = 0; modifier.kind < MODIFIER_KIND_COUNT; modifier.kind++) {
            const form_field *kind = &form->fields[form->count - MODIFIER_KIND_COUNT + modifier.kind];
            if (value_of(entry->value, kind->key)) {
                rpi_read_field(build, kind, value_of(entry->value, kind->key), &modifier);
                rpi_append_row(build, TABLE(modifiers), &rows, &modifier, entry->key);
            }
        }
    }
    return rows;
}

void rpi_own_effect(compiler *build, effect_def *effect, const char *suffix, const rp_node *origin) {
    effect->name = rpi_owned_name(build, TABLE(effects), suffix, origin);
    effect->label = build->scope.owner;
    effect->owned = true;
    effect->life = LIFE_FOREVER;
}

static void finish_effect(compiler *build, const reading *from, effect_def *effect) {
    const rp_node *duration = value_of(from->map, "duration");
    effect->label = effect->name;
    effect->life = !duration ? LIFE_INSTANT : is_word(duration, "forever") ? LIFE_FOREVER : LIFE_TIMED;
    effect->stacking = value_of(from->map, "stacks") != nullptr;
    effect->values = store_values(build, from->map);
    const rp_entry *lasting = duration ? nullptr : rpi_key_of_part(from, &rpi_lasting_form);
    if (lasting) {
        rpi_error(build, lasting->key, "'%s' needs an effect that lasts; add a 'duration', which may be 'forever'",
                  lasting->key->text);
    }
}

void rpi_read_effect(compiler *build, const reading *from, const rp_form *part, void *row) {
    rpi_read_fields(build, from, part, row);
    if (part == &rpi_grants_form) {
        rpi_read_shorthand(build, from, row);
    }
    if (part == &rpi_effects_form) {
        finish_effect(build, from, row);
    } else if (from->field && from->field->form == part) {
        const char *role = from->form->table == TABLE(actions) ? "window" : from->form->name;
        rpi_own_effect(build, row, from->field->key ? from->field->key : role, from->map);
    }
}

void rpi_read_perk(compiler *build, const reading *from, const rp_form *part, void *row) {
    perk_def *perk = row;
    rpi_read_fields(build, from, part, row);
    if (!perk->grants) {
        effect_def grants = {};
        rpi_own_effect(build, &grants, part->name, from->name);
        perk->grants = rpi_add_row(build, TABLE(effects), &grants, from->name);
    }
    span values = store_values(build, from->map);
    build->rules->effects.at[perk->grants].values = values;
}

/* ---- Abilities and combos ---- */

void rpi_read_cooldown(compiler *build, const reading *from, const rp_form *part, void *row) {
    cooldown_def *cooldown = row;
    rpi_read_fields(build, from, part, row);
    cooldown->name = cooldown->name ? cooldown->name : build->scope.owner;
    rpi_mark(build, cooldown->name, USE_COOLDOWN);
}

static bool is_later(const rp_rules *rules, expression a, expression b) {
    if (!a || !b || !is_constant(rules, a) || !is_constant(rules, b)) {
        return false;
    }
    const expression_node *nodes = rules->nodes.at;
    double rate = rules->settings.tick_rate;
    return moment_from_seconds(nodes[a].number / (nodes[a].op == OP_TICKS ? rate : 1)) >
           moment_from_seconds(nodes[b].number / (nodes[b].op == OP_TICKS ? rate : 1));
}

void rpi_read_ability(compiler *build, const reading *from, const rp_form *part, void *row) {
    ability_def *ability = row;
    rpi_read_fields(build, from, part, row);
    const rp_node *duration = value_of(from->map, "duration");
    ability->endless = duration ? is_word(duration, "forever") : ability->condition != 0;
    ability->values = store_values(build, from->map);
    FOR_SPAN (const action_def, action, build->rules->actions, ability->actions) {
        const rp_node *at = rpi_origin(build, TABLE(nodes), action->at);
        if (is_later(build->rules, action->at, ability->duration)) {
            rpi_warn(build, at, "this is past the duration of '%s', so it never runs", from->name->text);
        } else if (is_later(build->rules, action->at, action->until)) {
            rpi_error(build, at, "this window ends before it starts");
        }
    }
}

span rpi_read_moves(compiler *build, const form_field *field, const rp_node *node) {
    enum { FROM, INPUT, TO };
    span rows = {};
    if (!rpi_expect(build, node, RP_NODE_MAP, "a map of moves")) {
        return rows;
    }
    if (node->count > 0 && !value_of(node, "start")) {
        rpi_error(build, node, "these moves need a 'start'");
    }
    for (const rp_entry *from = node->entries; from < node->entries + node->count; from++) {
        combo_move_def move = {};
        if (!is_word(from->key, "start")) {
            rpi_read_field(build, &field->form->fields[FROM], from->key, &move);
        }
        if (is_absent(from->value) || !rpi_expect(build, from->value, RP_NODE_MAP, "a map such as {primary: slash}")) {
            continue;
        }
        for (const rp_entry *next = from->value->entries; next < from->value->entries + from->value->count; next++) {
            if (!is_removed(next->value)) {
                rpi_read_field(build, &field->form->fields[INPUT], next->key, &move);
                rpi_read_field(build, &field->form->fields[TO], next->value, &move);
                rpi_append_row(build, TABLE(combo_moves), &rows, &move, from->key);
            }
        }
    }
    return rows;
}

/* ---- Curves ---- */

span rpi_read_points(compiler *build, const form_field *field, const rp_node *node) {
    span rows = {};
    if (node->kind == RP_NODE_SCALAR) {
        rpi_expect(build, node, RP_NODE_MAP, "a map of x to y, or a list of y");
    }
    for (uint32_t index = 0; index < node->count && !is_stopped(build); index++) {
        const rp_entry *entry = &node->entries[index];
        curve_point point = { entry->key ? rpi_read_number(build, &field->form->fields[0], entry->key) : index };
        point.y = rpi_read_number(build, &field->form->fields[1], entry->value);
        rpi_append_row(build, TABLE(curve_points), &rows, &point, entry->value);
        curve_point *points = build->rules->curve_points.at + rows.first;
        if (rows.count > 1 && points[rows.count - 2].x >= point.x) {
            rpi_error(build, entry->key, "the points of a curve must rise in x");
        }
    }
    return rows;
}

/* ---- Sections ---- */

static void read_definition(compiler *build, const rp_form *form, uint32_t row) {
    const definition *source = &build->sections[form->table].at[row - 1];
    any_row compiled = { .all = {} };
    compiled.refs = rpi_row_symbol(build->rules, form->table, row);
    build->scope.owner = compiled.refs;
    build->scope.table = form->table;
    build->scope.value_count = 0;
    read_values(build, rpi_form_find(form, "values") ? value_of(source->body, "values") : nullptr);
    rpi_read_form(build, form, source->body, nullptr, source->name, &compiled);
    rpi_store_row(build, form->table, row, &compiled, source->name);
}

static void read_settings(compiler *build) {
    static const rp_entry no_entries[1] = { { nullptr } };
    static const rp_node none = { "", "", no_entries };
    const rp_node *settings = build->settings ? build->settings : &none;
    rpi_read_form(build, &rpi_file_form, settings, nullptr, nullptr, &build->rules->settings);
    if (!is_stopped(build) && SECOND % build->rules->settings.tick_rate != 0) {
        rpi_error(build, value_of(settings, "tick_rate"),
                  "'tick_rate' must divide 144000, as 30, 60, 64, 120 and 128 do");
    }
}

void rpi_read_definitions(compiler *build) {
    rpi_add_built_in_rigs(build);
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        for (uint32_t index = 0; index < build->sections[table].count; index++) {
            declare(build, rpi_tables[table].form, build->sections[table].at[index].body);
        }
    }
    read_settings(build);
    for (const form_field *section = rpi_file_form.fields; section < rpi_file_form.fields + rpi_file_form.count;
         section++) {
        uint32_t table = section->type == FIELD_SECTION ? section->form->table : NO_TABLE;
        for (uint32_t row = 1; row <= build->sections[table].count && !is_stopped(build); row++) {
            read_definition(build, section->form, row);
        }
    }
}
