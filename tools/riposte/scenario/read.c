/* Typed values and names, out of a scenario's nodes. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

enum { MAX_FIELDS = 16 };

void fault(scenario *test, const rp_node *place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *message = format_values(format, values);
    va_end(values);
    print_diagnostic(nullptr, &(rp_diagnostic){ place->file, message, place->line, place->column, RP_SEVERITY_ERROR });
    free(message);
    test->broken = true;
}

void fault_unknown(scenario *test, const rp_node *place, const char *what, const char *word,
                   const char *const *candidates, uint32_t count) {
    char *message = describe_unknown(what, word, candidates, count);
    if (strcmp(word, place->text) != 0) {
        fault(test, place, "in '%s': %s", place->text, message);
    } else {
        fault(test, place, "%s", message);
    }
    free(message);
}

void fault_first_word(scenario *test, const rp_node *place, const char *what, const char *text,
                      const char *const *candidates, uint32_t count) {
    char *word = format_text("%.*s", (int)strcspn(text, "."), text);
    fault_unknown(test, place, what, word, candidates, count);
    free(word);
}

/* ---- Shapes of nodes ---- */

uint32_t item_count(const rp_node *list) {
    return list->kind == RP_NODE_LIST ? list->count : list->kind != RP_NODE_EMPTY;
}

const rp_node *item_at(const rp_node *list, uint32_t index) {
    return list->kind == RP_NODE_LIST ? list->entries[index].value : list;
}

bool require_map(scenario *test, const rp_node *node, const char *example) {
    bool fits = node->kind == RP_NODE_MAP || node->kind == RP_NODE_EMPTY;
    if (!fits) {
        fault(test, node, "expected a map, such as %s", example);
    }
    return fits;
}

bool require_scalar(scenario *test, const rp_node *node, const char *what) {
    if (node->kind != RP_NODE_SCALAR) {
        fault(test, node, "expected %s", what);
    }
    return node->kind == RP_NODE_SCALAR;
}

/* ---- Names ---- */

const char *after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    if (strncmp(text, word, length) != 0) {
        return nullptr;
    }
    const char *rest = text + length;
    return !rest[0] ? rest : rest[0] == '.' && rest[1] ? rest + 1 : nullptr;
}

const char *after_index(const char *text, uint32_t *index) {
    size_t digits = strspn(text, "0123456789");
    *index = (uint32_t)strtoul(text, nullptr, 10);
    return digits > 0 && digits < 10 ? after_word(text + digits, "") : nullptr;
}

uint32_t find_choice(scenario *test, const rp_node *place, const char *what, const char *word,
                     const char *const *choices, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!strcmp(word, choices[i])) {
            return i;
        }
    }
    fault_unknown(test, place, what, word, choices, count);
    return count;
}

rp_name find_name(scenario *test, const rp_node *place, const char *text, uint32_t kind) {
    static const char *const kind_names[RP_KIND_COUNT] = {
        [RP_KIND_ACTOR] = "actor type",    [RP_KIND_ITEM] = "item",       [RP_KIND_PERK] = "perk",
        [RP_KIND_EFFECT] = "effect",       [RP_KIND_ABILITY] = "ability", [RP_KIND_TAG] = "tag",
        [RP_KIND_ATTRIBUTE] = "attribute", [RP_KIND_VALUE] = "value",     [RP_KIND_BUTTON] = "button",
        [RP_KIND_LOOT] = "loot table",
    };
    if (rp_rules_has(test->rules, kind, rp_name_of(text))) {
        return rp_name_of(text);
    }
    uint32_t count = 0;
    const char **names = names_of(test->rules, kind, &count);
    fault_unknown(test, place, kind_names[kind] ? kind_names[kind] : "name", text, names, count);
    free(names);
    return 0;
}

player *match_player(const scenario *test, const char *text, const char **rest) {
    for (uint32_t i = 0; i < test->player_count; i++) {
        *rest = after_word(text, test->players[i].name);
        if (*rest) {
            return &test->players[i];
        }
    }
    return nullptr;
}

player *find_player(scenario *test, const rp_node *place, const char **rest) {
    if (!require_scalar(test, place, "an actor's name")) {
        return nullptr;
    }
    player *found = match_player(test, place->text, rest);
    if (!found) {
        const char **names = allocate(test->player_count, sizeof(char *));
        for (uint32_t i = 0; i < test->player_count; i++) {
            names[i] = test->players[i].name;
        }
        fault_first_word(test, place, "actor", place->text, names, test->player_count);
        free(names);
    }
    return found;
}

const rp_group_info *match_group(const scenario *test, const player *holder, const char *text, const char **rest) {
    for (uint32_t i = 0; i < holder->group_count; i++) {
        *rest = after_word(text, rp_rules_text(test->rules, holder->groups[i].name));
        if (*rest) {
            return &holder->groups[i];
        }
    }
    return nullptr;
}

const rp_group_info *find_group(scenario *test, const rp_node *place, const player *holder, const char *text) {
    const char *rest = nullptr;
    const rp_group_info *found = match_group(test, holder, text, &rest);
    if (!found) {
        const char **names = allocate(holder->group_count, sizeof(char *));
        for (uint32_t i = 0; i < holder->group_count; i++) {
            names[i] = rp_rules_text(test->rules, holder->groups[i].name);
        }
        fault_first_word(test, place, "group of slots", text, names, holder->group_count);
        free(names);
    }
    return found;
}

/* ---- Readers ---- */

void read_node(scenario *, const rp_node *node, void *out) {
    *(const rp_node **)out = node;
}

void read_float(scenario *test, const rp_node *node, void *out) {
    double number = 0;
    read_amount(test, node, &number);
    if (fabs(number) > RP_MAX_COORDINATE) {
        fault(test, node, "%s is past the limit of %.0f", node->text, (double)RP_MAX_COORDINATE);
    } else {
        *(float *)out = (float)number;
    }
}

void read_count(scenario *test, const rp_node *node, void *out) {
    double number = 1;
    read_amount(test, node, &number);
    if (number < 1 || number > UINT32_MAX || number != floor(number)) {
        fault(test, node, "expected a whole number from 1 to %u, not '%s'", UINT32_MAX, node->text);
    } else {
        *(uint32_t *)out = (uint32_t)number;
    }
}

void read_boolean(scenario *test, const rp_node *node, void *out) {
    rp_error error;
    if (require_scalar(test, node, "true or false") && rp_parse_boolean(node->text, out, &error) != RP_OK) {
        fault(test, node, "%s", error.message);
    }
}

void read_point(scenario *test, const rp_node *node, void *out) {
    rp_vec3 *point = out;
    if (node->kind != RP_NODE_LIST || node->count != 3) {
        fault(test, node, "expected three numbers, as in [0, 0, 5]");
        return;
    }
    read_float(test, item_at(node, 0), &point->x);
    read_float(test, item_at(node, 1), &point->y);
    read_float(test, item_at(node, 2), &point->z);
}

void read_yaw(scenario *test, const rp_node *node, void *out) {
    double degrees = 0;
    read_amount(test, node, &degrees);
    /* Rounded, so that a right angle is exact and no maths library's last bit matters. */
    *(rp_vec3 *)out = (rp_vec3){ .x = (float)(round(sin(degrees * RADIANS_PER_DEGREE) * 1e9) / 1e9),
                                 .z = (float)(round(cos(degrees * RADIANS_PER_DEGREE) * 1e9) / 1e9) };
}

void read_player(scenario *test, const rp_node *node, void *out) {
    const char *rest = nullptr;
    player *found = find_player(test, node, &rest);
    if (found && *rest) {
        fault(test, node, "expected only an actor's name, not '%s'", node->text);
    }
    *(player **)out = found;
}

void read_actor(scenario *test, const rp_node *node, void *out) {
    player *found = nullptr;
    read_player(test, node, &found);
    *(rp_actor *)out = found ? found->input.actor : 0;
}

/* A value may stand for a time, in seconds, or for a condition. */
static void read_value(scenario *test, const rp_node *node, double *value) {
    int64_t time = 0;
    uint32_t truth = 0;
    if (rp_parse_time(node->text, test->desc.tick_rate, &time, nullptr) == RP_OK) {
        *value = (double)time / RP_TIME_PER_SECOND;
    } else if (rp_parse_boolean(node->text, &truth, nullptr) == RP_OK) {
        *value = truth;
    } else {
        read_amount(test, node, value);
    }
}

void read_values(scenario *test, const rp_node *node, void *out) {
    rp_value *values = out;
    if (!require_map(test, node, "{power: 10}")) {
        return;
    }
    if (node->count > RP_MAX_VALUES) {
        fault(test, node, "a step can set at most %d values", RP_MAX_VALUES);
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        values[i].name = find_name(test, node->entries[i].key, node->entries[i].key->text, RP_KIND_VALUE);
        read_value(test, node->entries[i].value, &values[i].value);
    }
}

/* ---- Maps of fields ---- */

static void read_field(scenario *test, const rp_node *node, const field *wanted, void *record) {
    void *out = (char *)record + wanted->offset;
    if (wanted->read) {
        wanted->read(test, node, out);
    } else if (require_scalar(test, node, "a name")) {
        *(rp_name *)out = find_name(test, node, node->text, wanted->kind);
    }
}

static bool has_only_known_keys(scenario *test, const rp_node *map, const field *fields) {
    const char *keys[MAX_FIELDS];
    uint32_t count = 0;
    for (; fields[count].key; count++) {
        keys[count] = fields[count].key;
    }
    bool all_known = true;
    for (uint32_t i = 0; i < map->count; i++) {
        const rp_node *key = map->entries[i].key;
        all_known &= find_choice(test, key, "key", key->text, keys, count) < count;
    }
    return all_known;
}

void read_fields(scenario *test, const rp_node *node, const field *fields, void *record) {
    bool is_map = node->kind == RP_NODE_MAP;
    if (is_map && !has_only_known_keys(test, node, fields)) {
        return;
    }
    for (const field *wanted = fields; wanted->key; wanted++) {
        bool stands_for_it = !is_map && wanted == fields && node->kind != RP_NODE_EMPTY;
        const rp_node *value = stands_for_it ? node : rp_node_get(node, wanted->key);
        if (value) {
            read_field(test, value, wanted, record);
        } else if (wanted->required) {
            fault(test, node, "'%s' is missing", wanted->key);
        }
    }
}
