/* The grammar of expressions, by precedence climbing. docs/expressions.md describes it. */
#include "compiler/parser.h"

#include <stdio.h>

#include "base/number.h"

enum level { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGN, LEVEL_POWER };

/* A longer sign comes before the one that it starts with. */
static const struct infix {
    const char *sign;
    uint16_t level, op;
    bool swapped;
} infixes[] = {
    { "or", LEVEL_OR, OP_OR },
    { "and", LEVEL_AND, OP_AND },
    { "==", LEVEL_COMPARE, OP_EQUAL },
    { "!=", LEVEL_COMPARE, OP_NOT_EQUAL },
    { "<=", LEVEL_COMPARE, OP_LESS_EQUAL },
    { ">=", LEVEL_COMPARE, OP_LESS_EQUAL, true },
    { "<", LEVEL_COMPARE, OP_LESS },
    { ">", LEVEL_COMPARE, OP_LESS, true },
    { "+", LEVEL_SUM, OP_ADD },
    { "-", LEVEL_SUM, OP_SUBTRACT },
    { "*", LEVEL_PRODUCT, OP_MULTIPLY },
    { "/", LEVEL_PRODUCT, OP_DIVIDE },
    { "%", LEVEL_PRODUCT, OP_MODULO },
    { "^", LEVEL_POWER, OP_POW },
};

constexpr int MAX_ARGUMENTS = 16;

static const struct function {
    const char *name;
    uint16_t op, least, most;
} functions[] = {
    { "min", OP_MIN, 2, MAX_ARGUMENTS }, { "max", OP_MAX, 2, MAX_ARGUMENTS },
    { "clamp", OP_CLAMP, 3, 3 },         { "if", OP_IF, 3, 3 },
    { "floor", OP_FLOOR, 1, 1 },         { "ceil", OP_CEIL, 1, 1 },
    { "round", OP_ROUND, 1, 1 },         { "abs", OP_ABS, 1, 1 },
    { "sqrt", OP_SQRT, 1, 1 },           { "pow", OP_POW, 2, 2 },
    { "random", OP_RANDOM, 2, 2 },
};

rp_node rpi_parse_place(const parser *state, const char *at) {
    rp_node place = *state->node;
    place.column += place.flags & RP_NODE_QUOTED ? 1 : 0;
    for (const char *letter = state->text; letter < at; letter++) {
        place.column += (*letter & 0xC0) != 0x80;
    }
    return place;
}

operand rpi_parse_fail(parser *state, const char *at, const char *format, ...) {
    if (!state->failed) {
        char message[400];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        rp_node place = rpi_parse_place(state, at);
        rpi_error(state->build, &place, "%s", message);
    }
    state->failed = true;
    return (operand){};
}

/* ---- Making nodes ---- */

static uint32_t traits_of(const compiler *build, expression row) {
    return row ? build->notes[TABLE(nodes)].at[row].flags : 0;
}

expression rpi_add_node(compiler *build, expression_node node, const rp_node *origin) {
    uint32_t traits = traits_of(build, node.a) | traits_of(build, node.b) | traits_of(build, node.c);
    traits &= node.op == OP_VALUE ? ~(uint32_t)TRAIT_RANDOM : ~0U; /* a value is drawn once */
    traits |= node.op >= OP_ATTRIBUTE && node.op <= OP_CURVE ? TRAIT_READS : 0;
    traits |= (node.op == OP_RANDOM ? TRAIT_RANDOM : 0) | (node.number != 0 ? TRAIT_NONZERO : 0);
    expression row = rpi_add_row(build, TABLE(nodes), &node, origin);
    if (row) {
        build->notes[TABLE(nodes)].at[row].flags = traits;
    }
    return row;
}

expression rpi_constant(compiler *build, double number, const rp_node *origin) {
    return rpi_add_node(build, (expression_node){ .op = OP_NUMBER, .number = number }, origin);
}

expression rpi_join(compiler *build, uint32_t op, expression a, expression b, const rp_node *origin) {
    return a && b ? rpi_add_node(build, (expression_node){ .op = (uint16_t)op, .a = a, .b = b }, origin) : a | b;
}

bool rpi_lacks_unit(const compiler *build, expression node) {
    return (traits_of(build, node) & (TRAIT_TIMED | TRAIT_READS | TRAIT_NONZERO)) == TRAIT_NONZERO;
}

operand rpi_parse_row(const parser *state, expression row) {
    const expression_node *node = &state->build->rules->nodes.at[row];
    bool constant = is_constant(state->build->rules, row);
    return (operand){ constant ? 0 : row, node->number, node->op == OP_TICKS, traits_of(state->build, row) };
}

operand rpi_parse_node(parser *state, expression_node node) {
    return rpi_parse_row(state, state->failed ? 0 : rpi_add_node(state->build, node, state->node));
}

static expression row_of(parser *state, operand value) {
    if (value.row || state->failed) {
        return value.row;
    }
    expression_node node = { .op = value.ticks ? OP_TICKS : OP_NUMBER, .number = value.number };
    expression row = rpi_add_node(state->build, node, state->node);
    if (row) {
        state->build->notes[TABLE(nodes)].at[row].flags |= value.traits & TRAIT_TIMED;
    }
    return row;
}

/* Ticks stay ticks, since a world may change their length. */
static bool fold(uint32_t op, operand a, operand b, operand *result) {
    bool additive = op == OP_ADD || op == OP_SUBTRACT;
    bool foldable =
        additive ? a.ticks == b.ticks : (op == OP_MULTIPLY && !(a.ticks && b.ticks)) || (op == OP_DIVIDE && !b.ticks);
    if (a.row || b.row || !foldable) {
        return false;
    }
    double number = additive ? a.number + (op == OP_ADD ? b.number : 0 - b.number)
                             : (op == OP_MULTIPLY ? a.number * b.number : a.number / b.number);
    uint32_t traits = op == OP_DIVIDE && b.traits & TRAIT_TIMED ? 0 : a.traits | b.traits;
    *result = (operand){ 0, number_abs(number) < 1e-30 ? 0 : number, a.ticks || b.ticks, traits };
    return amount_is_valid(number);
}

static operand combine(parser *state, const char *at, uint32_t op, operand a, operand b) {
    if ((op == OP_DIVIDE || op == OP_MODULO) && !state->failed && !b.row && b.number == 0) {
        rp_node place = rpi_parse_place(state, at);
        rpi_warn(state->build, &place, "this divides by zero, which gives 0");
        return (operand){ .traits = a.traits & TRAIT_TIMED };
    }
    operand folded;
    if (fold(op, a, b, &folded)) {
        return folded;
    }
    expression_node node = { .op = (uint16_t)op, .a = row_of(state, a) };
    node.b = row_of(state, b);
    return rpi_parse_node(state, node);
}

/* ---- The grammar ---- */

static const char *skip_spaces(parser *state) {
    state->at += strspn(state->at, " \t\r\n");
    return state->at;
}

static bool starts_with(const char *text, const char *sign) {
    size_t word = rpi_word_length(sign);
    return *text == *sign && strncmp(text, sign, strlen(sign)) == 0 && (!word || rpi_word_length(text) == word);
}

static bool accept(parser *state, const char *sign) {
    bool found = starts_with(skip_spaces(state), sign);
    state->at += found ? strlen(sign) : 0;
    return found;
}

static operand unexpected(parser *state, const char *wanted) {
    const char *at = skip_spaces(state);
    if (*at == ',' && at > state->text && is_digit(at[-1]) && is_digit(at[1])) {
        return rpi_parse_fail(state, at, "'%.80s' has a decimal comma; write a point, as in 1.5", state->text);
    }
    if (!*at) {
        const char *hint = at > state->text && at[-1] == '%' ? "; a percent is written as a plain number" : "";
        return rpi_parse_fail(state, at, "expected %s at the end of '%.80s'%s", wanted, state->text, hint);
    }
    const char *hint = *at == '=' ? "; compare with '=='" : strchr("&|!", *at) ? "; write 'and', 'or' and 'not'" : "";
    return rpi_parse_fail(state, at, "expected %s, not '%.40s'%s", wanted, at, hint);
}

static operand parse_level(parser *state, uint32_t level);

static operand parse_enclosed(parser *state) {
    operand inner = parse_level(state, LEVEL_OR);
    return accept(state, ")") ? inner : unexpected(state, "')'");
}

static operand parse_live(parser *state, const char *start) {
    bool was_live = state->live;
    state->live = true;
    state->reads_source = false;
    operand inner = parse_enclosed(state);
    state->live = was_live;
    return state->reads_source ? inner : rpi_parse_fail(state, start, "live() takes something like source.power");
}

static operand parse_arguments(parser *state, const char *start, struct function function, uint32_t id) {
    operand arguments[MAX_ARGUMENTS] = { {}, { .number = 1 } };
    uint32_t count = 0;
    if (!accept(state, ")")) {
        do {
            arguments[count++] = parse_level(state, LEVEL_OR);
        } while (count < MAX_ARGUMENTS && accept(state, ","));
        if (!accept(state, ")")) {
            return unexpected(state, "')'");
        }
    }
    count = function.op == OP_RANDOM && count == 0 ? 2 : count;
    if (count < function.least || count > function.most) {
        return rpi_parse_fail(state, start, "%s() takes %s%u %s, not %u", function.name,
                              function.most > function.least ? "at least " : "", function.least,
                              function.least == 1 ? "argument" : "arguments", count);
    }
    for (; count > function.least; count--) {
        arguments[count - 2] = combine(state, start, function.op, arguments[count - 2], arguments[count - 1]);
    }
    expression_node node = { .op = function.op, .id = id, .a = row_of(state, arguments[0]) };
    node.b = count > 1 ? row_of(state, arguments[1]) : 0;
    node.c = count > 2 ? row_of(state, arguments[2]) : 0;
    return rpi_parse_node(state, node);
}

/* The argument is taken as it stands, since the name of a tag or an effect may hold a hyphen. */
static operand parse_name_argument(parser *state, const char *start, const char *function) {
    const char *first = skip_spaces(state);
    size_t length = strcspn(first, ")");
    state->at += length;
    while (length > 0 && first[length - 1] == ' ') {
        length--;
    }
    char name[MAX_NAME + 2];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, first);
    return accept(state, ")") ? rpi_parse_name_call(state, start, function, name) : unexpected(state, "')'");
}

static operand parse_call(parser *state, const char *start, const char *name) {
    if (strcmp(name, "live") == 0) {
        return parse_live(state, start);
    }
    if (rpi_takes_name(name)) {
        return parse_name_argument(state, start, name);
    }
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        if (strcmp(name, functions[index].name) == 0) {
            return parse_arguments(state, start, functions[index], 0);
        }
    }
    uint32_t curve = rpi_lookup(state->build, TABLE(curves), name);
    if (curve) {
        return parse_arguments(state, start, (struct function){ name, OP_CURVE, 1, 1 }, curve);
    }
    suggestion search = { name };
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        rpi_consider(&search, functions[index].name);
    }
    rpi_consider_name_calls(&search);
    rpi_consider_rows(state->build, &search, TABLE(curves), 0);
    return rpi_parse_fail(state, start, "unknown function or curve '%s'%s", name, rpi_did_you_mean(&search));
}

static operand parse_word(parser *state) {
    const char *start = state->at;
    size_t length = rpi_word_length(start);
    while (start[length] == '.' && rpi_word_length(start + length + 1) > 0) {
        length += 1 + rpi_word_length(start + length + 1);
    }
    char name[MAX_NAME + 2];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, start);
    state->at += length;
    return accept(state, "(") ? parse_call(state, start, name) : rpi_parse_name(state, start, name);
}

static operand parse_primary(parser *state) {
    const char *start = skip_spaces(state);
    literal found;
    size_t length = rpi_scan_literal(start, &found);
    if (length > 0) {
        state->at += length;
        return found.fault ? rpi_parse_fail(state, start, "cannot read '%.*s': %s", length < 40 ? (int)length : 40,
                                            start, found.fault)
                           : (operand){ 0, found.number, found.ticks, *found.unit ? TRAIT_TIMED : 0 };
    }
    if (state->arguments && accept(state, "$")) {
        return rpi_parse_row(state, state->arguments[*state->at++ - '0']);
    }
    if (accept(state, "(")) {
        return parse_enclosed(state);
    }
    return rpi_word_length(start) > 0 ? parse_word(state) : unexpected(state, "a number or a name");
}

static operand parse_prefix(parser *state) {
    if (accept(state, "not")) {
        return rpi_parse_node(state,
                              (expression_node){ .op = OP_NOT, .a = row_of(state, parse_level(state, LEVEL_NOT)) });
    }
    if (accept(state, "-")) {
        operand inner = parse_level(state, LEVEL_SIGN);
        inner.number = 0 - inner.number;
        return inner.row ? rpi_parse_node(state, (expression_node){ .op = OP_NEGATE, .a = inner.row }) : inner;
    }
    accept(state, "+");
    return parse_primary(state);
}

static const struct infix *next_infix(parser *state) {
    const char *at = skip_spaces(state);
    for (size_t index = 0; *at && !state->failed && index < COUNT_OF(infixes); index++) {
        if (starts_with(at, infixes[index].sign)) {
            return &infixes[index];
        }
    }
    return nullptr;
}

static operand parse_level(parser *state, uint32_t level) {
    state->failed |= is_stopped(state->build);
    if (state->failed || state->depth >= RP_MAX_SOURCE_DEPTH) {
        return rpi_parse_fail(state, state->at, "this expression is nested more than 64 deep");
    }
    state->depth++;
    operand left = parse_prefix(state);
    bool compared = false;
    for (const struct infix *infix; (infix = next_infix(state)) != nullptr && infix->level >= level;) {
        const char *at = state->at;
        if (compared && infix->level == LEVEL_COMPARE) {
            rpi_parse_fail(state, at, "comparisons do not chain; join them with 'and'");
        }
        compared = infix->level == LEVEL_COMPARE;
        state->at += strlen(infix->sign);
        operand right = parse_level(state, infix->level == LEVEL_POWER ? LEVEL_SIGN : infix->level + 1U);
        left = combine(state, at, infix->op, infix->swapped ? right : left, infix->swapped ? left : right);
    }
    state->depth--;
    return left;
}

static operand parse_all(parser *state) {
    const char *odd = rpi_find_odd_space(state->text);
    if (odd) {
        return rpi_parse_fail(state, odd, "this is a special space that only looks like a plain one; type it again");
    }
    operand whole = parse_level(state, LEVEL_OR);
    return *skip_spaces(state) ? unexpected(state, "an operator") : whole;
}

expression rpi_formula(compiler *build, const rp_node *origin, const char *text, const expression *arguments) {
    parser state = { build, origin, text, text, arguments };
    return row_of(&state, parse_all(&state));
}

static const char *value_fault(const compiler *build, const form_field *field, operand value, const char *text) {
    literal alone;
    if (value.traits & TRAIT_RANDOM && build->scope.flags & FIELD_STEADY) {
        return "is read again and again, so it cannot use random(); draw the number once, in `values` of an effect or "
               "a perk";
    }
    const expression_node *nodes = build->rules->nodes.at;
    while (nodes[value.row].op == OP_VALUE && nodes[value.row].a && field->flags & FIELD_POSITIVE) {
        value.number = nodes[nodes[value.row].a].number;
        value.row = is_constant(build->rules, nodes[value.row].a) ? 0 : nodes[value.row].a;
    }
    if (!value.row && field->flags & FIELD_POSITIVE && value.number * SECOND < 0.5) {
        return "must be above 0";
    }
    if (!value.row && value.number < 0 && (field->type == FIELD_TIME || field->flags & FIELD_NOT_NEGATIVE)) {
        return "cannot be negative";
    }
    bool is_time = rpi_scan_literal(text, &alone) == strlen(text) && *alone.unit;
    return is_time && field->type != FIELD_TIME && !(field->flags & FIELD_ANY_UNIT) ? "takes no unit of time" : nullptr;
}

expression rpi_read_expression(compiler *build, const form_field *field, const rp_node *node) {
    if (!rpi_expect(build, node, RP_NODE_SCALAR,
                    field->type == FIELD_TIME        ? "a time"
                    : field->type == FIELD_CONDITION ? "a condition"
                                                     : "a number or an expression")) {
        return 0;
    }
    parser state = { build, node, node->text, node->text };
    operand value = parse_all(&state);
    expression row = row_of(&state, value);
    const char *fault = state.failed ? nullptr : value_fault(build, field, value, node->text);
    if (fault) {
        rpi_error(build, node, "'%s' %s", field->key ? field->key : node->text, fault);
    } else if (!state.failed && field->type == FIELD_TIME && rpi_lacks_unit(build, row)) {
        rpi_error(build, node, "the time '%.80s' needs a unit: s, ms, t (ticks) or f (sixtieths)", node->text);
    }
    return state.failed || fault ? 0 : row;
}
