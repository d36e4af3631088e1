/* Turns `parry`, `absorb` and the like into the steps that they stand for. Each step is named after its key. */
#include "compiler/compiler.h"

typedef struct expansion {
    compiler *build;
    const form_field *key;
    const rp_node *node;
    effect_def *effect;
    shorthand parts;
} expansion;

static expression formula(const expansion *from, const char *text, expression first, expression second) {
    return rpi_formula(from->build, from->node, text, (expression[]){ first, second });
}

static void require(const expansion *from, step_def *step, expression condition) {
    step->condition = rpi_join(from->build, OP_AND, step->condition, condition, from->node);
}

static void add_step(const expansion *from, span *steps, step_def step) {
    require(from, &step, from->parts.condition);
    step.name = step.name ? step.name : rpi_intern(from->build, TABLE(symbols), from->key->key, from->node);
    rpi_append_row(from->build, TABLE(steps), steps, &step, from->node);
}

static expression or_default(const expansion *from, expression written, double number) {
    return written ? written : rpi_constant(from->build, number, from->node);
}

static expression pool_level(const expansion *from) {
    if (!value_of(from->node, "pool")) {
        rpi_error(from->build, from->node, "this %s needs a 'pool' to pay from", from->key->key);
    }
    return rpi_add_node(from->build, (expression_node){ .op = OP_ATTRIBUTE, .id = from->parts.pool }, from->node);
}

static void pay(const expansion *from, step_def *step, expression cost) {
    assignment_def payment = { .id = from->parts.pool,
                               .amount = formula(from, "-min($0, max($1, 0))", cost, pool_level(from)) };
    rpi_append_row(from->build, TABLE(assignments), &step->change, &payment, from->node);
}

static void require_front(const expansion *from, step_def *step) {
    require(from, step, formula(from, "hit.angle <= $0 / 2", or_default(from, from->parts.arc, 180), 0));
}

static void expand_invulnerable(expansion *from) {
    step_def step = { .stage = STAGE_DEFEND, .outcome = OUTCOME_IMMUNE };
    step.condition = rpi_read_expression(from->build, from->key, from->node);
    add_step(from, &from->effect->incoming, step);
}

/* An ability or an effect is its own window. What is always there needs a tag to open one. */
static uint32_t parry_window(const expansion *from) {
    uint32_t owner = from->build->scope.table;
    if (from->parts.window || from->parts.automatic || owner == TABLE(abilities) || owner == TABLE(effects)) {
        return from->parts.window;
    }
    return rpi_intern(from->build, TABLE(tags), "state.parrying", from->node);
}

static void expand_parry(expansion *from) {
    const shorthand *parry = &from->parts;
    step_def step = { .stage = STAGE_DEFEND, .outcome = OUTCOME_PARRIED };
    require(from, &step,
            formula(from, parry->below ? "hit.strike and hit.amount < $0" : "hit.strike", parry->below, 0));
    if (parry->needs) {
        require(from, &step, formula(from, "$0 >= $1", pool_level(from), parry->needs));
    }
    if (!parry->automatic || parry->arc) {
        require_front(from, &step);
    }
    expression_node open = { .op = OP_HAS, .who = WHO_SELF, .id = parry_window(from) };
    require(from, &step, open.id ? rpi_add_node(from->build, open, from->node) : 0);
    if (parry->pool) {
        pay(from, &step, formula(from, "hit.parry_cost", 0, 0));
    }
    add_step(from, &from->effect->incoming, step);
}

static void expand_block(expansion *from) {
    const shorthand *block = &from->parts;
    step_def step = { .stage = STAGE_DEFEND, .outcome = OUTCOME_BLOCKED };
    require(from, &step, formula(from, "hit.point or hit.radial or hit.strike", 0, 0));
    require_front(from, &step);
    if (block->cost) {
        require(from, &step, formula(from, "$0 >= $1", pool_level(from), block->cost));
        pay(from, &step, block->cost);
    } else if (block->pool && !value_of(from->node, "cost")) {
        rpi_error(from->build, from->node, "this block needs a 'cost' to pay from its pool");
    }
    step.amount = formula(from, "hit.amount * max(100 - $0, 0) / 100", or_default(from, block->reduce, 100), 0);
    add_step(from, &from->effect->incoming, step);
}

static void expand_critical(expansion *from) {
    step_def step = { .stage = STAGE_SCALE, .outcome = OUTCOME_CRITICAL };
    /* Comparing rounds to four decimals, which could lift a draw to 100. */
    step.condition = formula(from, "min(random(0, 100), 99.9999) < $0", from->parts.chance, 0);
    step.amount = formula(from, "hit.amount * $0", or_default(from, from->parts.multiplier, 2), 0);
    add_step(from, &from->effect->outgoing, step);
}

static void expand_resistances(expansion *from) {
    const rp_form *form = from->key->form;
    const rp_node *map = from->node;
    bool readable = rpi_expect(from->build, map, RP_NODE_MAP, "a map such as {fire: 25}");
    for (uint32_t index = 0; readable && index < map->count; index++) {
        const rp_entry *entry = &map->entries[index];
        step_def step = { .stage = STAGE_SCALE };
        if (!is_removed(entry->value)) {
            rpi_read_field(from->build, &form->fields[0], entry->key, &step);
            rpi_read_form(from->build, form, entry->value, from->key, entry->key, &step);
            step.amount = formula(from, "hit.amount * max(100 - $0, 0) / 100", step.amount, 0);
            add_step(from, &from->effect->incoming, step);
        }
    }
}

static void expand_damage_taken(expansion *from) {
    step_def step = { .stage = STAGE_TAKEN, .amount = rpi_read_expression(from->build, from->key, from->node) };
    add_step(from, &from->effect->incoming, step);
}

static void expand_absorb(expansion *from) {
    for (uint32_t index = 0; index < list_count(from->node); index++) {
        step_def step = { .stage = STAGE_ABSORB };
        rpi_read_field(from->build, rpi_form_find(&rpi_steps_form, "absorb"), list_item(from->node, index), &step);
        step.name = from->build->rules->variables.at[step.absorb].name;
        add_step(from, &from->effect->incoming, step);
    }
}

void rpi_read_shorthand(compiler *build, const reading *from, effect_def *effect) {
    static const struct {
        const char *key;
        void (*expand)(expansion *from);
    } kinds[] = {
        { "invulnerable", expand_invulnerable },
        { "parry", expand_parry },
        { "block", expand_block },
        { "critical", expand_critical },
        { "resistances", expand_resistances },
        { "damage_taken", expand_damage_taken },
        { "absorb", expand_absorb },
    };
    uint32_t outer = build->scope.flags;
    build->scope.flags |= FIELD_STEP;
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        expansion one = { build, nullptr, value_of(from->map, kinds[index].key), effect };
        if (one.node) {
            one.key = rpi_form_find(&rpi_grants_form, kinds[index].key);
            if (one.key->type == FIELD_PART) {
                rpi_read_field(build, one.key, one.node, &one.parts);
            }
            kinds[index].expand(&one);
        }
    }
    build->scope.flags = outer;
}
