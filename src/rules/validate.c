/* The runtime follows references and walks expressions with no checks, so every pack passes through here. Fields are
 * checked from their forms first; then each table's own check may follow the references of any row. */
#include "rules/validate.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "geometry/shape.h"

/* Spans may overlap, so without this a small pack could ask for any amount of work. */
constexpr int MAX_SPANNED_ROWS = 20000000;

typedef struct validator {
    const rp_rules *rules;
    const char *cause;
    uint64_t spanned;
} validator;

static bool is_row(const rp_rules *rules, uint32_t table, uint32_t row) {
    return row > 0 && row < rpi_row_count(rules, table);
}

static bool is_within(const form_field *field, double number) {
    double low;
    double high;
    rpi_field_bounds(field, &low, &high);
    return number >= low && number <= high;
}

/* A host may flush tiny numbers to zero, and would then play another game. */
static bool is_real(const form_field *field, double number, double tiny) {
    return is_within(field, number) && (number == 0 || number_abs(number) >= tiny);
}

static bool is_span(validator *check, const form_field *field, span rows) {
    uint32_t table = rpi_field_table(field);
    uint32_t count = rpi_row_count(check->rules, field->type == FIELD_NAMES ? TABLE(refs) : table);
    check->spanned += rows.count;
    if ((uint64_t)rows.first + rows.count > count || (rows.count > 0 && rows.first == 0) ||
        (rows.count == 0 && field->flags & FIELD_REQUIRED) || check->spanned > MAX_SPANNED_ROWS) {
        return false;
    }
    for (uint32_t index = 0; field->type == FIELD_NAMES && index < rows.count; index++) {
        if (!is_row(check->rules, table, check->rules->refs.at[rows.first + index])) {
            return false;
        }
    }
    return true;
}

static bool is_reference(const rp_rules *rules, const form_field *field, uint32_t row) {
    /* An absent expression is always safe, and one that is required may be in a part that is not. */
    bool required = rpi_field_table(field) != TABLE(nodes) && (field->flags & FIELD_REQUIRED || field->variant);
    return row ? is_row(rules, rpi_field_table(field), row) : !required;
}

static bool is_valid_field(validator *check, const form_field *field, const void *value) {
    const rp_vec3 *vector = value;
    switch (field->type) {
    case FIELD_BYTE:
    case FIELD_HASH:
        return true;
    case FIELD_SHORT:
        return is_within(field, *(const uint16_t *)value);
    case FIELD_BOOLEAN:
    case FIELD_WHOLE:
    case FIELD_CHOICE:
        return is_within(field, *(const uint32_t *)value);
    case FIELD_FLOAT:
        return is_real(field, *(const float *)value, FLT_MIN);
    case FIELD_DOUBLE:
        return is_real(field, *(const double *)value, DBL_MIN);
    case FIELD_VECTOR:
        return is_real(field, vector->x, FLT_MIN) && is_real(field, vector->y, FLT_MIN) &&
               is_real(field, vector->z, FLT_MIN);
    case FIELD_NAMES:
    case FIELD_LIST:
    case FIELD_MAP:
        return is_span(check, field, *(const span *)value);
    default:
        return is_reference(check->rules, field, *(const uint32_t *)value);
    }
}

static void check_field(void *context, const form_field *field, void *value) {
    validator *check = context;
    if (!check->cause && !is_valid_field(check, field, value)) {
        check->cause = "a number or a reference is out of range";
    }
}

/* ---- What forms cannot say. Each check returns the cause of a fault, or nullptr. ---- */

uint32_t rpi_node_table(const expression_node *node) {
    static const uint8_t tables[OP_KIND_COUNT] = {
        [OP_VALUE] = TABLE(variables),     [OP_ATTRIBUTE] = TABLE(variables), [OP_BASE] = TABLE(variables),
        [OP_HIT_VALUE] = TABLE(variables), [OP_COOLDOWN] = TABLE(symbols),    [OP_ZONE] = TABLE(symbols),
        [OP_SURFACE] = TABLE(symbols),     [OP_HIT_HAS] = TABLE(tags),        [OP_HAS] = TABLE(tags),
        [OP_COUNT] = TABLE(tags),          [OP_ITEMS] = TABLE(items),         [OP_STACKS] = TABLE(effects),
        [OP_CURVE] = TABLE(curves),
    };
    return tables[node->op];
}

uint32_t rpi_place_table(uint32_t place) {
    return place == PLACE_ATTRIBUTE ? TABLE(variables) : place == PLACE_COOLDOWN ? TABLE(symbols) : TABLE(items);
}

static const char *check_symbol(const rp_rules *rules, uint32_t row) {
    /* Each starts where the last one ends, so that all of them are measured in one pass over the text. */
    uint32_t start = rules->symbols.at[row].text;
    uint32_t end = row + 1 < rules->symbols.count ? rules->symbols.at[row + 1].text : rules->text.count;
    const char *text = rules->text.at + start;
    bool whole = start + 1 < end && memchr(text, 0, end - start) == rules->text.at + end - 1;
    return whole && rpi_utf8_prefix(text, end - start) == end - start ? nullptr : "a name is not UTF-8 text";
}

static const char *check_node(const rp_rules *rules, uint32_t row) {
    static const uint32_t choices[OP_KIND_COUNT] = { [OP_PROPERTY] = PROPERTY_COUNT,
                                                     [OP_STATUS] = STATUS_COUNT,
                                                     [OP_HIT] = HIT_FIELD_COUNT };
    const expression_node *node = &rules->nodes.at[row];
    uint32_t table = rpi_node_table(node);
    bool known = table ? is_row(rules, table, node->id) : node->id == 0 || node->id < choices[node->op];
    return known && node->a < row && node->b < row && node->c < row ? nullptr : "an expression is malformed";
}

static const char *check_tag(const rp_rules *rules, uint32_t row) {
    uint32_t end = rules->tags.at[row].end;
    return end > row && end <= rules->tags.count ? nullptr : "a tag's descendants are out of range";
}

static const char *check_button(const rp_rules *, uint32_t row) {
    return row <= MAX_BUTTONS ? nullptr : "the rules name more than 64 buttons";
}

static const char *check_curve(const rp_rules *rules, uint32_t row) {
    span points = rules->curves.at[row].points;
    for (uint32_t point = points.first + 1; point < points.first + points.count; point++) {
        if (rules->curve_points.at[point].x - rules->curve_points.at[point - 1].x < 1e-9) {
            return "the points of a curve must rise in x";
        }
    }
    return nullptr;
}

static const char *check_assignment(const rp_rules *rules, uint32_t row) {
    const assignment_def *assignment = &rules->assignments.at[row];
    return is_row(rules, rpi_place_table(assignment->place), assignment->id) ? nullptr : "it assigns to nothing";
}

static const char *check_attack(const attack_def *attack) {
    return attack->parts.count <= MAX_DAMAGE_TYPES ? nullptr : "a hit has at most four types of damage";
}

static const char *check_damage(const rp_rules *rules, uint32_t row) {
    return check_attack(&rules->attacks.at[row]);
}

static const char *check_hitscan(const rp_rules *rules, uint32_t row) {
    return check_attack(&rules->hitscans.at[row].shot.attack);
}

static const char *check_projectile(const rp_rules *rules, uint32_t row) {
    return check_attack(&rules->projectiles.at[row].shot.attack);
}

static const char *check_blast(const rp_rules *rules, uint32_t row) {
    return check_attack(&rules->blasts.at[row].attack);
}

static const char *check_strike(const rp_rules *rules, uint32_t row) {
    return check_attack(&rules->strikes.at[row].attack);
}

static const char *check_effect(const rp_rules *rules, uint32_t row) {
    const effect_def *effect = &rules->effects.at[row];
    if (effect->values.count > MAX_VALUES) {
        return "an effect has too many values";
    }
    return !effect->owned || effect->life == LIFE_FOREVER ? nullptr : "grants must last as long as their owner";
}

static const char *check_ability(const rp_rules *rules, uint32_t row) {
    return rules->abilities.at[row].values.count <= MAX_VALUES ? nullptr : "an ability has too many values";
}

static const char *check_shape(const rp_rules *rules, uint32_t row) {
    return rpi_hitbox_is_valid(&rules->shapes.at[row]) ? nullptr : "a hitbox is out of range";
}

static const char *check_frame(const rp_rules *rules, uint32_t row) {
    return rpi_hitbox_is_valid(&rules->frames.at[row]) ? nullptr : "a clip moves a hitbox out of range";
}

static bool keeps_shapes(const rp_rules *rules, const clip_def *clip, uint32_t parts) {
    const rp_hitbox *shapes = &rules->frames.at[clip->shapes.first];
    for (uint32_t index = parts; index < clip->shapes.count; index++) {
        if (shapes[index].shape != shapes[index - parts].shape) {
            return false;
        }
    }
    return true;
}

static const char *check_rig(const rp_rules *rules, uint32_t row) {
    const rig_def *rig = &rules->rigs.at[row];
    if (rules->shapes.count != rules->hitboxes.count || rig->hitboxes.count > RP_MAX_HITBOXES ||
        (rig->sockets.count > 0 && rig->sockets.first != rig->hitboxes.first + rig->hitboxes.count)) {
        return "a rig's hitboxes are too many or out of order";
    }
    for (uint32_t part = 0; part < part_count(rig); part++) {
        if (rules->hitboxes.at[rig->hitboxes.first + part].follows > rig->hitboxes.count) {
            return "a hitbox follows one that its rig lacks";
        }
    }
    FOR_SPAN (const clip_def, clip, rules->clips, rig->clips) {
        uint32_t parts = part_count(rig);
        if (parts == 0 || clip->shapes.count % parts != 0 || !keeps_shapes(rules, clip, parts)) {
            return "a clip does not fit its rig";
        }
    }
    return nullptr;
}

static const char *(*const checks[TABLE_COUNT])(const rp_rules *rules, uint32_t row) = {
    [TABLE(symbols)] = check_symbol,    [TABLE(nodes)] = check_node,       [TABLE(tags)] = check_tag,
    [TABLE(buttons)] = check_button,    [TABLE(curves)] = check_curve,     [TABLE(assignments)] = check_assignment,
    [TABLE(attacks)] = check_damage,    [TABLE(hitscans)] = check_hitscan, [TABLE(projectiles)] = check_projectile,
    [TABLE(blasts)] = check_blast,      [TABLE(strikes)] = check_strike,   [TABLE(effects)] = check_effect,
    [TABLE(abilities)] = check_ability, [TABLE(shapes)] = check_shape,     [TABLE(frames)] = check_frame,
    [TABLE(rigs)] = check_rig,
};

static bool check_rows(validator *check, bool by_form, fault_sink sink) {
    const rp_rules *rules = check->rules;
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        for (uint32_t row = 1, count = rpi_row_count(rules, table); row < count; row++) {
            if (by_form) {
                rpi_visit_row(rpi_tables[table].form, rpi_row_at(rules, table, row), check_field, check);
            } else if (checks[table]) {
                check->cause = checks[table](rules, row);
            }
            if (check->cause) {
                sink.report(sink.context, RP_ERROR_FORMAT, table, row, check->cause);
                return false;
            }
        }
    }
    return true;
}

bool rpi_rules_validate(const rp_rules *rules, fault_sink sink) {
    validator check = { .rules = rules };
    rpi_visit_row(&rpi_file_form, (void *)&rules->settings, check_field, &check);
    if (check.cause || SECOND % rules->settings.tick_rate != 0) {
        sink.report(sink.context, RP_ERROR_FORMAT, NO_TABLE, 0, "a setting is out of range");
        return false;
    }
    return check_rows(&check, true, sink) && check_rows(&check, false, sink) && rpi_rules_check_limits(rules, sink);
}
