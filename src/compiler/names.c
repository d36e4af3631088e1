/* What the names in an expression mean, and tag queries. */
#include <stdio.h>

#include "compiler/parser.h"

static const char *const properties[] = { "current_speed", "grounded", "alive", "ally",     "enemy",
                                          "is_self",       "distance", "angle", "in_sight", nullptr };
static const char *const statuses[] = { "held", "elapsed", "stacks", "cancelled", nullptr };
static const char *const hit_fields[] = {
    "amount", "raw",    "distance", "angle",    "thickness", "contacts", "wall",
    "point",  "radial", "strike",   "critical", "blocked",   "killed",   nullptr
};
static const char *const name_calls[] = { "has", "count", "stacks", "base", "zone", "surface", nullptr };
static const uint16_t name_call_ops[] = { OP_HAS, OP_COUNT, OP_STACKS, OP_BASE, OP_ZONE, OP_SURFACE };
static const char *const whos[] = { "self", "item",     "source", "target",     "event.source", "event.target",
                                    "lock", "attacker", "owner",  "hit.source", "hit.target",   nullptr };

constexpr uint32_t NOT_FOUND = UINT32_MAX;

static uint32_t index_of(const char *const *words, const char *word) {
    for (uint32_t index = 0; words[index]; index++) {
        if (strcmp(words[index], word) == 0) {
            return index;
        }
    }
    return NOT_FOUND;
}

static void consider_words(suggestion *search, const char *const *words) {
    for (; *words; words++) {
        rpi_consider(search, *words);
    }
}

bool rpi_take_prefix(const char **path, const char *prefix) {
    size_t length = strlen(prefix);
    bool found = strncmp(*path, prefix, length) == 0 && (*path)[length] == '.';
    *path += found ? length + 1 : 0;
    return found;
}

uint32_t rpi_take_who(const char **path) {
    for (uint32_t index = 0; strchr(*path, '.') && whos[index]; index++) {
        if (rpi_take_prefix(path, whos[index])) {
            return who_of_choice(index + 1);
        }
    }
    return WHO_DEFAULT;
}

static const value_def *find_value(const compiler *build, uint32_t variable) {
    for (uint32_t index = 0; variable && index < build->scope.value_count; index++) {
        if (build->scope.values[index].variable == variable) {
            return &build->scope.values[index];
        }
    }
    return nullptr;
}

/* Nothing replaces the values of an actor or an item while the game runs, so they are written in place. */
static operand read_value(parser *state, const value_def *value) {
    uint32_t table = state->build->scope.table;
    if (table != TABLE(effects) && table != TABLE(abilities) && table != TABLE(perks)) {
        state->failed |= !value->value;
        return rpi_parse_row(state, value->value);
    }
    return rpi_parse_node(state, (expression_node){ .op = OP_VALUE, .id = value->variable, .a = value->value });
}

/* An effect keeps what it reads of its source as one more value, named as the reading is spelt. */
static operand capture(parser *state, const char *spelling, expression_node node) {
    compiler *build = state->build;
    char name[2 * MAX_NAME];
    (void)snprintf(name, sizeof name, state->live ? "live(%s)" : "%s", spelling);
    uint32_t variable = rpi_intern(build, TABLE(variables), name, state->node);
    const value_def *kept = find_value(build, variable);
    if (!kept && build->scope.value_count == MAX_VALUES) {
        return rpi_parse_fail(state, state->at, "an effect has at most %d values and readings of its source",
                              MAX_VALUES);
    }
    if (!kept) {
        kept = &build->scope.values[build->scope.value_count];
        build->scope.values[build->scope.value_count++] =
            (value_def){ variable, rpi_add_node(build, node, state->node), state->live };
    }
    return read_value(state, kept);
}

static operand read_actor(parser *state, const char *spelling, uint32_t op, uint32_t who, uint32_t id) {
    scope *where = &state->build->scope;
    state->failed |= !id && op != OP_PROPERTY;
    who = who == WHO_TARGET && where->flags & FIELD_STEADY ? WHO_SELF : who;
    who = who == WHO_DEFAULT && op != OP_ATTRIBUTE && op != OP_BASE ? WHO_SELF : who;
    expression_node node = { .op = (uint16_t)op, .who = (uint16_t)who, .id = id };
    if (who == WHO_SOURCE && !state->failed) {
        state->reads_source = true;
        where->saw_live |= state->live;
        if (where->table == TABLE(effects) && !(where->flags & FIELD_STEP) && !where->reading_values) {
            return capture(state, spelling, node);
        }
    }
    return rpi_parse_node(state, node);
}

static uint32_t resolve(parser *state, const char *start, uint32_t table, const char *name) {
    if (state->failed) {
        return 0;
    }
    /* Finding the column takes a pass over the text, so only a name that may be wrong pays for it. */
    uint32_t row = table == TABLE(variables) ? 0 : rpi_lookup(state->build, table, name);
    if (row && table != TABLE(effects)) {
        return row;
    }
    rp_node *place = start - state->text < MAX_NAME ? rpi_take(&state->build->space, sizeof *place) : nullptr;
    if (place) {
        *place = rpi_parse_place(state, start);
    }
    row = rpi_resolve(state->build, table, name, place ? place : state->node);
    state->failed |= !row;
    return row;
}

static operand read_hit(parser *state, const char *start, const char *name) {
    uint32_t index = index_of(hit_fields, name);
    if (index != NOT_FOUND) {
        return rpi_parse_node(state, (expression_node){ .op = OP_HIT, .id = index });
    }
    if (strchr(name, '.') || index_of(whos, name) != NOT_FOUND) {
        return rpi_parse_fail(state, start, "expected something like hit.amount or event.source.health");
    }
    uint32_t variable = rpi_intern(state->build, TABLE(variables), name, state->node);
    return rpi_parse_node(state, (expression_node){ .op = OP_HIT_VALUE, .id = variable });
}

void rpi_consider_hit_fields(suggestion *search) {
    consider_words(search, hit_fields);
}

static operand unknown_name(parser *state, const char *start, const char *name, const char *rest) {
    compiler *build = state->build;
    suggestion search = { rest };
    for (uint32_t index = 0; rest == name && index < build->scope.value_count; index++) {
        uint32_t variable = build->scope.values[index].variable;
        rpi_consider(&search, symbol_text(build->rules, build->rules->variables.at[variable].name));
    }
    rpi_consider_rows(build, &search, TABLE(variables), 0);
    consider_words(&search, properties);
    consider_words(&search, statuses);
    const char *hint = rpi_did_you_mean(&search);
    if (rpi_lookup(build, TABLE(tags), rest)) {
        hint = "; a tag is read with has()";
    } else if (!search.best && strchr(rest, '.')) {
        hint = "; before a dot comes self, item, source, target, hit, event, lock, attacker, owner, cooldown or items";
    } else if (!search.best && rest == name && index_of(hit_fields, name) != NOT_FOUND) {
        hint = "; a hit's fields start with 'hit.' or 'event.'";
    }
    return rpi_parse_fail(state, start, "unknown name '%s'%s", name, hint);
}

static operand read_built_in(parser *state, const char *start, const char *name, const char *rest, uint32_t who) {
    uint32_t index = index_of(properties, rest);
    if (index != NOT_FOUND) {
        bool of_another = who == WHO_DEFAULT && index >= PROPERTY_ALLY;
        return read_actor(state, name, OP_PROPERTY, of_another ? WHO_TARGET : who, index);
    }
    if (who == WHO_DEFAULT && (index = index_of(statuses, name)) != NOT_FOUND) {
        return rpi_parse_node(state, (expression_node){ .op = OP_STATUS, .id = index });
    }
    if (strcmp(name, "amount") == 0 && state->build->scope.flags & FIELD_STEP) {
        return read_hit(state, start, name);
    }
    return rp_parse_boolean(name, &index, nullptr) == RP_OK ? (operand){ .number = index }
                                                            : unknown_name(state, start, name, rest);
}

operand rpi_parse_name(parser *state, const char *start, const char *name) {
    compiler *build = state->build;
    const char *rest = name;
    uint32_t who = rpi_take_who(&rest);
    if (who == WHO_DEFAULT && (rpi_take_prefix(&rest, "hit") || rpi_take_prefix(&rest, "event"))) {
        return read_hit(state, start, rest);
    }
    if (rpi_take_prefix(&rest, "cooldown")) {
        return read_actor(state, name, OP_COOLDOWN, who, resolve(state, start, TABLE(symbols), rest));
    }
    if (rpi_take_prefix(&rest, "items")) {
        return read_actor(state, name, OP_ITEMS, who, resolve(state, start, TABLE(items), rest));
    }
    uint32_t variable = strcmp(rest, "time_scale") == 0 ? resolve(state, start, TABLE(variables), rest)
                                                        : rpi_lookup(build, TABLE(variables), rest);
    const value_def *value = who == WHO_DEFAULT ? find_value(build, variable) : nullptr;
    if (value) {
        return read_value(state, value);
    }
    if (build->rules->variables.at[variable].is_attribute) {
        return read_actor(state, name, OP_ATTRIBUTE, who, variable);
    }
    return read_built_in(state, start, name, rest, who);
}

bool rpi_takes_name(const char *function) {
    return index_of(name_calls, function) != NOT_FOUND;
}

void rpi_consider_name_calls(suggestion *search) {
    consider_words(search, name_calls);
    rpi_consider(search, "live");
}

/* A tag may itself start with such a word: has(item.weapon) asks whether the item has the tag item.weapon. */
static operand read_tag(parser *state, const char *start, const char *spelling, uint32_t op, const char *name) {
    const char *rest = name;
    uint32_t who = rpi_take_who(&rest);
    bool of_hit = who == WHO_DEFAULT && (rpi_take_prefix(&rest, "hit") || rpi_take_prefix(&rest, "event"));
    uint32_t whole = rpi_lookup(state->build, TABLE(symbols), name);
    if (rpi_is_marked(state->build, whole, USE_GRANTED | USE_DESCRIBES)) {
        bool describes = !rpi_is_marked(state->build, whole, USE_GRANTED);
        who = describes && who == WHO_ITEM ? who : WHO_DEFAULT;
        of_hit &= describes;
        rest = name;
    }
    uint32_t tag = resolve(state, start, TABLE(tags), rest);
    return of_hit ? rpi_parse_node(state, (expression_node){ .op = OP_HIT_HAS, .id = tag })
                  : read_actor(state, spelling, op, who, tag);
}

operand rpi_parse_name_call(parser *state, const char *start, const char *function, const char *name) {
    uint16_t op = name_call_ops[index_of(name_calls, function)];
    char spelling[2 * MAX_NAME];
    (void)snprintf(spelling, sizeof spelling, "%.20s(%.201s)", function, name);
    if (op == OP_HAS || op == OP_COUNT) {
        return read_tag(state, start, spelling, op, name);
    }
    if (op == OP_ZONE || op == OP_SURFACE) {
        return rpi_parse_node(state, (expression_node){ .op = op, .id = resolve(state, start, TABLE(symbols), name) });
    }
    uint32_t who = rpi_take_who(&name);
    return read_actor(state, spelling, op, who,
                      resolve(state, start, op == OP_BASE ? TABLE(variables) : TABLE(effects), name));
}

/* ---- Tag queries ---- */

static expression negated(compiler *build, expression query, const rp_node *origin) {
    return query ? rpi_add_node(build, (expression_node){ .op = OP_NOT, .a = query }, origin) : 0;
}

static expression read_query(compiler *build, const rp_node *node, uint32_t op) {
    enum { ALL = 1, ANY, NONE };
    if (node->kind == RP_NODE_SCALAR) {
        uint32_t tag = rpi_resolve(build, TABLE(tags), node->text, node);
        return tag ? rpi_add_node(build, (expression_node){ .op = OP_HAS, .who = WHO_SELF, .id = tag }, node) : 0;
    }
    expression query = 0;
    for (uint32_t index = 0; index < node->count && !is_stopped(build); index++) {
        const rp_entry *entry = &node->entries[index];
        uint32_t word = entry->key ? rpi_read_choice(build, CHOICES("", "all", "any", "none"), entry->key, "key") : 0;
        expression part = read_query(build, entry->value, word == ALL ? OP_AND : word ? OP_OR : op);
        query =
            rpi_join(build, entry->key ? OP_AND : op, query, word == NONE ? negated(build, part, node) : part, node);
    }
    return query;
}

expression rpi_read_query(compiler *build, const form_field *field, const rp_node *node) {
    expression query = read_query(build, node, field->flags & FIELD_ALL_OF ? OP_AND : OP_OR);
    return field->flags & FIELD_INVERTED ? negated(build, query, node) : query;
}
