#include "stats/evaluate.h"

#include "state/host.h"
#include "state/past.h"
#include "stats/attributes.h"

/* Far beyond any amount, and small enough that a product of two is finite. */
constexpr double LARGEST = 1e100;
constexpr double SMALLEST = 1e-100;

item_state *rpi_granting_item(const rp_world *world, const context *where) {
    if (where->loose_item || !where->item) {
        return (item_state *)where->loose_item;
    }
    const actor_state *self = find_actor(world, where->self);
    return self ? rpi_find_item(world, self, where->item) : nullptr;
}

OUT_OF_LINE static double read_attribute(const rp_world *world, const context *where, const expression_node *node) {
    if (where->launch.count > 0 && node->op == OP_ATTRIBUTE && node->who <= WHO_SOURCE &&
        who_is(world, where, node->who) == where->sender) {
        const binding *kept = find_binding(where->launch, node->id);
        return kept ? kept->value : 0;
    }
    const attribute_state *attribute = resolve_attribute(world, where, node->who, node->id).attribute;
    return !attribute ? 0 : node->op == OP_BASE ? attribute->base : attribute->current;
}

/* Where another actor is from `self`, whose player chose a backstab by what was on the screen. */
static double read_bearing(rp_world *world, const actor_state *self, const actor_state *actor, uint32_t property) {
    stance seen = stance_seen(world, self, actor);
    switch (property) {
    case PROPERTY_DISTANCE:
        return vec3_distance(self->position, seen.position);
    case PROPERTY_ANGLE:
        return rpi_angle_from(seen.facing, vec3_sub(self->position, seen.position));
    default:
        return rpi_is_clear(world, eye_of(world, self), eye_in_stance(world, actor, seen));
    }
}

static double read_property(rp_world *world, const context *where, const actor_state *actor, uint32_t property) {
    const actor_state *self = find_actor(world, where->self);
    switch (property) {
    case PROPERTY_CURRENT_SPEED:
        return vec3_length(flattened(actor->velocity));
    case PROPERTY_GROUNDED:
        return (actor->flags & ACTOR_GROUNDED) != 0;
    case PROPERTY_ALIVE:
        return is_alive(actor);
    case PROPERTY_ALLY:
        return actor->side == where->side;
    case PROPERTY_ENEMY:
        return actor->side != where->side;
    case PROPERTY_IS_SELF:
        return actor == self;
    default:
        return self ? read_bearing(world, self, actor, property) : 0;
    }
}

static double count_stacks(const rp_world *world, const actor_state *actor, uint32_t def) {
    double stacks = 0;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        stacks += effect->def == def ? effect->stacks : 0;
    }
    return stacks;
}

static uint32_t count_among(const rp_rules *rules, uint32_t query, span tags) {
    uint32_t count = 0;
    FOR_SPAN (const uint32_t, tag, rules->refs, tags) {
        count += tag_matches(rules, query, *tag);
    }
    return count;
}

OUT_OF_LINE static double read_actor(rp_world *world, const context *where, const expression_node *node) {
    const actor_state *actor = find_actor(world, who_is(world, where, node->who));
    if (!actor) {
        return 0;
    }
    switch (node->op) {
    case OP_COOLDOWN:
        return moment_seconds(rpi_cooldown_left(world, actor, node->id));
    case OP_ITEMS:
        return (double)rpi_count_items(world, actor, node->id);
    case OP_STACKS:
        return count_stacks(world, actor, node->id);
    case OP_PROPERTY:
        return read_property(world, where, actor, node->id);
    default:
        return rpi_tag_count(world, actor, node->id);
    }
}

OUT_OF_LINE static double read_tag(rp_world *world, const context *where, const expression_node *node) {
    const item_state *item = node->who == WHO_ITEM ? rpi_granting_item(world, where) : nullptr;
    double count = node->who == WHO_ITEM
                       ? count_among(world->rules, node->id, world->rules->items.at[item ? item->type : 0].tags)
                       : read_actor(world, where, node);
    return node->op == OP_HAS ? count > 0 : count;
}

static double read_status(const context *where, uint32_t status) {
    switch (status) {
    case STATUS_HELD:
        return (where->flags & CONTEXT_HELD) != 0;
    case STATUS_ELAPSED:
        return moment_seconds(where->elapsed);
    case STATUS_STACKS:
        return where->stacks;
    default:
        return (where->flags & CONTEXT_CANCELLED) != 0;
    }
}

static double read_hit_field(const hit *blow, uint32_t field) {
    static const uint32_t flags[HIT_FIELD_COUNT] = {
        [HIT_WALL] = HIT_ON_WALL,       [HIT_POINT] = RP_EVENT_POINT,       [HIT_RADIAL] = RP_EVENT_RADIAL,
        [HIT_STRIKE] = RP_EVENT_STRIKE, [HIT_CRITICAL] = RP_EVENT_CRITICAL, [HIT_BLOCKED] = RP_EVENT_BLOCKED,
        [HIT_KILLED] = RP_EVENT_KILLED,
    };
    switch (field) {
    case HIT_AMOUNT:
        return blow->amount;
    case HIT_RAW:
        return blow->raw;
    case HIT_DISTANCE:
        return blow->distance;
    case HIT_ANGLE:
        return blow->angle;
    case HIT_THICKNESS:
        return blow->thickness;
    case HIT_CONTACTS:
        return blow->contacts;
    default:
        return (blow->flags & flags[field]) != 0;
    }
}

/* Plain damage lands nowhere, so it has the distance and the angle of where its source stands. */
static double read_plain_hit(const rp_world *world, const hit *blow, uint32_t field) {
    const actor_state *source = find_actor(world, blow->source);
    const actor_state *target = find_actor(world, blow->target);
    rp_vec3 offset = source && target ? vec3_sub(source->position, target->position) : vec3(0, 0, 0);
    return field == HIT_DISTANCE || !target ? vec3_length(offset) : rpi_angle_from(target->facing, offset);
}

OUT_OF_LINE static double read_hit(const rp_world *world, const hit *blow, const expression_node *node) {
    const rp_rules *rules = world->rules;
    switch (node->op) {
    case OP_HIT:
        return !(blow->flags & HIT_PLACED) && (node->id == HIT_DISTANCE || node->id == HIT_ANGLE)
                   ? read_plain_hit(world, blow, node->id)
                   : read_hit_field(blow, node->id);
    case OP_HIT_VALUE: {
        const binding *value = find_binding(blow->values, node->id);
        return value ? value->value : 0;
    }
    case OP_ZONE:
        return blow->zone == symbol_hash(rules, node->id);
    case OP_SURFACE:
        return blow->surface == symbol_hash(rules, node->id);
    default:
        for (uint32_t part = 0; part < blow->part_count; part++) {
            if (tag_matches(rules, node->id, blow->parts[part].type)) {
                return 1;
            }
        }
        return count_among(rules, node->id, blow->tags) > 0;
    }
}

static double read_curve(const rp_rules *rules, uint32_t curve, double x) {
    const curve_point *before = nullptr;
    FOR_SPAN (const curve_point, point, rules->curve_points, rules->curves.at[curve].points) {
        if (x < point->x) {
            return before ? before->y + (point->y - before->y) * (x - before->x) / (point->x - before->x) : point->y;
        }
        before = point;
    }
    return before ? before->y : 0;
}

static double apply_unary(uint32_t op, double a) {
    switch (op) {
    case OP_NEGATE:
        return 0 - a;
    case OP_NOT:
        return amount_snap(a) == 0;
    case OP_FLOOR:
        return number_floor(amount_snap(a));
    case OP_CEIL:
        return 0 - number_floor(0 - amount_snap(a));
    case OP_ROUND:
        return number_floor(amount_snap(a) + 0.5);
    case OP_ABS:
        return number_abs(a);
    default:
        return a > 0 ? sqrt(a) : 0;
    }
}

static double apply_binary(uint32_t op, double a, double b) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return number_abs(b) >= SMALLEST ? a / b : 0;
    case OP_MODULO:
        return number_abs(b) >= SMALLEST ? a - b * number_floor(amount_snap(a / b)) : 0;
    case OP_POW:
        return rpi_pow(a, b);
    case OP_MIN:
        return number_min(a, b);
    case OP_MAX:
        return number_max(a, b);
    case OP_LESS:
        return amount_snap(a) < amount_snap(b);
    case OP_LESS_EQUAL:
        return amount_snap(a) <= amount_snap(b);
    case OP_EQUAL:
        return amount_snap(a) == amount_snap(b);
    default:
        return amount_snap(a) != amount_snap(b);
    }
}

/* Keeps clear of infinities, and of the denormals that a host may flush. */
static double tamed(double value) {
    return number_abs(value) < SMALLEST ? 0 : number_clamp(value, -LARGEST, LARGEST);
}

/* Operands are worked out in order, in statements of their own, because each may draw a random number. */
OUT_OF_LINE static double combine(rp_world *world, const context *where, const expression_node *node) {
    double a = evaluate(world, where, node->a);
    switch (node->op) {
    case OP_AND:
        return amount_snap(a) != 0 && amount_snap(evaluate(world, where, node->b)) != 0;
    case OP_OR:
        return amount_snap(a) != 0 || amount_snap(evaluate(world, where, node->b)) != 0;
    case OP_IF:
        return evaluate(world, where, amount_snap(a) != 0 ? node->b : node->c);
    case OP_CURVE:
        return tamed(read_curve(world->rules, node->id, a));
    default:
        break;
    }
    double b = evaluate(world, where, node->b);
    switch (node->op) {
    case OP_RANDOM:
        return tamed(a + (b - a) * rpi_random(world, where->sender ? where->sender : where->self));
    case OP_CLAMP:
        return number_clamp(a, b, evaluate(world, where, node->c));
    default:
        return node->op < OP_ADD ? apply_unary(node->op, a) : tamed(apply_binary(node->op, a, b));
    }
}

double rpi_evaluate(rp_world *world, const context *where, expression node) {
    const expression_node *root = &world->rules->nodes.at[node];
    switch (root->op) {
    case OP_NUMBER:
        return root->number;
    case OP_TICKS:
        return root->number / world->desc.tick_rate;
    case OP_VALUE: {
        const binding *value = find_binding(where->values, root->id);
        return value ? value->value : evaluate(world, where, root->a);
    }
    case OP_ATTRIBUTE:
    case OP_BASE:
        return read_attribute(world, where, root);
    case OP_COOLDOWN:
    case OP_ITEMS:
    case OP_PROPERTY:
    case OP_STACKS:
        return read_actor(world, where, root);
    case OP_HAS:
    case OP_COUNT:
        return read_tag(world, where, root);
    case OP_STATUS:
        return read_status(where, root->id);
    case OP_HIT:
    case OP_HIT_VALUE:
    case OP_HIT_HAS:
    case OP_ZONE:
    case OP_SURFACE:
        return where->hit ? read_hit(world, where->hit, root) : 0;
    default:
        return combine(world, where, root);
    }
}

static binding bind(rp_world *world, const context *where, const value_def *def) {
    return (binding){ def->variable, number_clamp(evaluate(world, where, def->value), -AMOUNT_LIMIT, AMOUNT_LIMIT) };
}

bindings rpi_bind_values(rp_world *world, context *where, span defs, bindings given) {
    binding *bound = defs.count > 0 ? SCRATCH(binding, world, defs.count) : nullptr;
    where->values = (bindings){ bound, 0 };
    uint32_t launched = where->launch.count;
    FOR_SPAN (const value_def, def, world->rules->values, bound ? defs : (span){}) {
        const binding *override = find_binding(given, def->variable);
        if (override || !is_constant(world->rules, def->value)) {
            /* What follows its source does not go by what a projectile kept, unless the source is gone. */
            where->launch.count = def->live && find_actor(world, where->sender) ? 0 : launched;
            bound[where->values.count] = override ? *override : bind(world, where, def);
            where->values.count++;
        }
    }
    where->launch.count = launched;
    return where->values;
}

bindings rpi_evaluate_values(rp_world *world, const context *where, span defs) {
    binding *bound = defs.count > 0 ? SCRATCH(binding, world, defs.count) : nullptr;
    for (uint32_t index = 0; bound && index < defs.count; index++) {
        bound[index] = bind(world, where, &world->rules->values.at[defs.first + index]);
    }
    return (bindings){ bound, bound ? defs.count : 0 };
}

uint32_t rpi_tag_count(const rp_world *world, const actor_state *actor, uint32_t tag) {
    const tally *tallies = LIST_AT(tally, world, actor->tallies);
    uint32_t count = 0;
    for (uint32_t left = actor->tallies.count; left > 0 && tallies[left - 1].row >= TALLY_OF_TAG + tag; left--) {
        count += tag_matches(world->rules, tag, tallies[left - 1].row - TALLY_OF_TAG) ? tallies[left - 1].count : 0;
    }
    return count;
}

/* Over an actor's tags if there is one, else over `tags`. */
static uint32_t query_count(const rp_rules *rules, expression query, const rp_world *world, const actor_state *actor,
                            span tags) {
    const expression_node *node = &rules->nodes.at[query];
    if (node->op == OP_HAS) {
        return actor ? rpi_tag_count(world, actor, node->id) : count_among(rules, node->id, tags);
    }
    if (node->op != OP_NOT && node->op != OP_AND && node->op != OP_OR) {
        return node->op == OP_NUMBER && node->number != 0;
    }
    uint32_t a = query_count(rules, node->a, world, actor, tags);
    uint32_t b = query_count(rules, node->b, world, actor, tags);
    return node->op == OP_NOT ? a == 0 : node->op == OP_OR ? a + b : a < b ? a : b;
}

bool rpi_tags_match(const rp_rules *rules, expression query, span tags) {
    return query_count(rules, query, nullptr, nullptr, tags) > 0;
}

uint32_t rpi_query_count(const rp_world *world, const actor_state *actor, expression query) {
    return query_count(world->rules, query, world, actor, (span){});
}
