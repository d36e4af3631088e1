/* Reads actions, attacks and assignments. */
#include "compiler/compiler.h"

static void read_target(compiler *build, const rp_node *node, action_def *action) {
    if (node && action->target) {
        rpi_error(build, node, "this action has two targets");
    } else if (node) {
        action->target =
            who_of_choice(rpi_read_choice(build, rpi_form_find(&rpi_action_form, "target")->choices, node, "target"));
    }
}

/* Reads the `if` and `target` inside an action's map, and returns the rest of it. */
static const rp_node *take_aim(compiler *build, const rp_node *node, action_def *action) {
    if (!rp_node_get(node, "if") && !rp_node_get(node, "target")) {
        return node;
    }
    if (value_of(node, "if")) {
        rpi_read_field(build, rpi_form_find(&rpi_action_form, "if"), value_of(node, "if"), action);
    }
    read_target(build, value_of(node, "target"), action);
    rp_node *rest = rpi_with_entries(&build->space, node, node->entries, node->count);
    if (!rest) {
        return node;
    }
    rest->count = 0;
    for (const rp_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (!is_word(entry->key, "if") && !is_word(entry->key, "target")) {
            ((rp_entry *)rest->entries)[rest->count++] = *entry;
        }
    }
    return rest;
}

static void read_detail(compiler *build, const form_field *kind, const rp_node *node, action_def *action) {
    action->kind = kind->variant;
    node = take_aim(build, node, action);
    const char *const *words = kind->variant == ACTION_SELECT ? kind[1].choices : nullptr;
    for (uint32_t index = 1; words && words[index]; index++) {
        if (is_word(node, words[index])) {
            action->detail = index;
            return;
        }
    }
    bool is_query = kind->type == FIELD_PART && node->kind == RP_NODE_MAP && !rp_node_get(node, "tags");
    if (is_query) {
        action->detail = rpi_read_query(build, kind, node);
    } else {
        rpi_read_field(build, kind, node, action);
    }
}

static bool is_window_cue(const reading *from, const rp_entry *entry) {
    return is_word(entry->key, "cue") && entry->value->kind == RP_NODE_SCALAR && value_of(from->map, "until") &&
           !value_of(from->map, "every");
}

static void read_kind(compiler *build, const reading *from, action_def *action) {
    const rp_node *first = nullptr;
    for (const rp_entry *entry = from->map->entries; entry < from->map->entries + from->map->count; entry++) {
        const form_field *kind = rpi_form_find(&rpi_action_form, entry->key->text);
        if (!kind || !kind->variant || is_window_cue(from, entry)) {
            continue;
        }
        if (first) {
            rpi_error(build, entry->key,
                      "'%s' and '%s' are two actions; start each with '- ', or indent one under the other", first->text,
                      kind->key);
        } else if (is_absent(entry->value)) {
            rpi_error(build, entry->key, "this action is empty");
        } else {
            read_detail(build, kind, entry->value, action);
        }
        first = entry->key;
    }
    read_target(build, value_of(from->map, "target"), action);
}

static void read_window_cue(compiler *build, const reading *from, action_def *action) {
    for (const rp_entry *entry = from->map->entries; entry < from->map->entries + from->map->count; entry++) {
        if (!is_window_cue(from, entry)) {
            continue;
        }
        effect_def window = {};
        rpi_read_field(build, rpi_form_find(&rpi_grants_form, "cue"), entry->value, &window);
        if (action->window) {
            build->rules->effects.at[action->window].cue = window.cue;
        } else {
            rpi_own_effect(build, &window, "window", from->map);
            action->window = rpi_add_row(build, TABLE(effects), &window, from->map);
        }
    }
}

/* If so, no other fault has been reported that would explain why it does nothing. */
static bool has_only_conditions(const reading *from) {
    for (uint32_t index = 0; index < from->map->count; index++) {
        const form_field *key = rpi_form_find(from->form, from->map->entries[index].key->text);
        if (!key || key->variant) {
            return false;
        }
    }
    return true;
}

void rpi_read_action(compiler *build, const reading *from, const rp_form *part, void *row) {
    action_def *action = row;
    rpi_read_fields(build, from, part, row);
    if (part == &rpi_action_form) {
        read_kind(build, from, action);
    } else {
        read_window_cue(build, from, action);
    }
    if (part == from->form && !action->kind && !action->window && has_only_conditions(from)) {
        rpi_error(build, from->map, "this action does nothing");
    }
}

/* ---- Attacks ---- */

span rpi_read_damage(compiler *build, const form_field *field, const rp_node *node) {
    const rp_node *amount = node->kind == RP_NODE_MAP ? value_of(node, "amount") : node;
    const rp_node *type = value_of(node, "type");
    if (!amount || (amount != node && node->count != (type ? 2U : 1U))) {
        if (node->count > MAX_DAMAGE_TYPES) {
            rpi_error(build, node, "a hit has at most four types of damage");
        }
        return rpi_read_map(build, field, node);
    }
    damage_part_def part = {};
    span parts = {};
    if (type) {
        rpi_read_field(build, &field->form->fields[0], type, &part);
    }
    form_field named = field->form->fields[1];
    named.key = field->key;
    rpi_read_field(build, &named, amount, &part);
    rpi_append_row(build, TABLE(damage_parts), &parts, &part, node);
    return parts;
}

void rpi_read_attack(compiler *build, const reading *from, const rp_form *part, void *row) {
    attack_def *attack = row;
    rpi_read_fields(build, from, part, row);
    const rp_node *type = value_of(from->map, "type");
    damage_part_def typed = {};
    if (type) {
        rpi_read_field(build, &rpi_damage_parts_form.fields[0], type, &typed);
    }
    if (type && attack->parts.count == 0) {
        rpi_append_row(build, TABLE(damage_parts), &attack->parts, &typed, type);
    } else if (type && build->rules->damage_parts.at[attack->parts.first].type) {
        rpi_error(build, type, "the amounts already have types");
    } else if (type) {
        build->rules->damage_parts.at[attack->parts.first].type = typed.type;
    }
    FOR_SPAN (const value_def, value, build->rules->values, attack->values) {
        rpi_mark(build, build->rules->variables.at[value->variable].name, USE_HIT_VALUE);
    }
}

void rpi_read_projectile(compiler *build, const reading *from, const rp_form *part, void *row) {
    rpi_read_fields(build, from, part, row);
    ((projectile_def *)row)->name = rpi_owned_name(build, TABLE(projectiles), "projectile", from->map);
}

void rpi_read_strike(compiler *build, const reading *from, const rp_form *part, void *row) {
    strike_def *strike = row;
    rpi_read_fields(build, from, part, row);
    const rp_node *cost = value_of(from->map, "parry_cost");
    if (cost) {
        value_def value = { rpi_intern(build, TABLE(variables), "parry_cost", cost) };
        value.value = rpi_read_expression(build, rpi_form_find(part, "parry_cost"), cost);
        rpi_append_row(build, TABLE(values), &strike->attack.values, &value, cost);
    }
    if (!value_of(from->map, "reach") && !value_of(from->map, "blade")) {
        rpi_error(build, from->map, "this strike needs 'reach' or 'blade'");
    }
}

void rpi_read_zone(compiler *build, const reading *from, const rp_form *part, void *row) {
    zone_def *zone = row;
    const rp_node *multiplier = rp_node_get(from->map, part->bare);
    zone->lethal = is_word(multiplier, "lethal");
    zone->multiplier = zone->lethal ? rpi_constant(build, 1, multiplier)
                                    : rpi_read_expression(build, rpi_form_find(part, part->bare), multiplier);
}

/* ---- Other actions ---- */

void rpi_read_find(compiler *build, const reading *from, const rp_form *part, void *row) {
    find_def *find = row;
    rpi_read_fields(build, from, part, row);
    const rp_node *order = value_of(from->map, "order");
    if (is_word(order, "random")) {
        find->order = rpi_formula(build, order, "random()", nullptr);
    } else if (is_word(order, "farthest")) {
        expression_node distance = { .op = OP_PROPERTY, .who = WHO_TARGET, .id = PROPERTY_DISTANCE };
        find->order = rpi_formula(build, order, "-$0", (expression[]){ rpi_add_node(build, distance, order) });
    } else if (order && !is_word(order, "nearest")) {
        rpi_read_field(build, rpi_form_find(part, "order"), order, row);
    }
}

void rpi_read_give(compiler *build, const reading *from, const rp_form *part, void *row) {
    rpi_read_fields(build, from, part, row);
    if (!value_of(from->map, "item") == !value_of(from->map, "loot")) {
        rpi_error(build, from->map, "this needs either 'item' or 'loot'");
    }
}

static void read_place(compiler *build, const rp_node *key, assignment_def *assignment) {
    const char *path = key->text;
    assignment->who = rpi_take_who(&path);
    if (rpi_take_prefix(&path, "cooldown")) {
        assignment->place = PLACE_COOLDOWN;
    } else if (rpi_take_prefix(&path, "items") ||
               (rpi_lookup(build, TABLE(items), path) &&
                !rpi_rules_find(build->rules, RP_KIND_ATTRIBUTE, rp_name_of(path)))) {
        assignment->place = PLACE_ITEMS;
    }
    assignment->id = rpi_resolve(build, rpi_place_table(assignment->place), path, key);
}

span rpi_read_assignments(compiler *build, const form_field *field, const rp_node *node) {
    span rows = {};
    if (!rpi_expect(build, node, RP_NODE_MAP, "a map such as {ammo: 1}")) {
        return rows;
    }
    for (const rp_entry *entry = node->entries; entry < node->entries + node->count; entry++) {
        if (is_removed(entry->value)) {
            continue;
        }
        assignment_def assignment = {};
        read_place(build, entry->key, &assignment);
        form_field amount = { entry->key->text, .type = FIELD_AMOUNT, .flags = field->flags | FIELD_ANY_UNIT };
        assignment.amount = rpi_read_expression(build, &amount, entry->value);
        if (assignment.place == PLACE_COOLDOWN && rpi_lacks_unit(build, assignment.amount)) {
            rpi_error(build, entry->value, "a cooldown is a time, and needs a unit such as s or ms");
        }
        rpi_append_row(build, TABLE(assignments), &rows, &assignment, entry->key);
    }
    return rows;
}
