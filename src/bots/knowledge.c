#include "bots/knowledge.h"

#include <riposte/bots.h>

#include "geometry/vector.h"

/* Actions and effects may refer to each other in loops, so each reading is given only this many steps. */
constexpr int EFFORT = 200;
constexpr int UNKNOWN_DAMAGE = 10;
constexpr int TARGETED_RANGE = 12;

/* What the rules as a whole say of a tag or a variable. */
typedef struct survey {
    const rp_rules *rules;
    bool *guards;      /* for each tag: a `defend` step looks for it */
    expression *start; /* for each variable: what some attribute of that name starts at */
} survey;

/* The reading of one list of actions. */
typedef struct reading {
    const survey *all;
    const rp_rules *rules;
    move *found;
    offer gives;
    uint32_t effort;
    float at;     /* when the action in hand runs */
    bool harmful; /* it deals damage, to anybody */
} reading;

/* ---- Expressions ---- */

static float guess(const survey *all, expression node, uint32_t depth) {
    const expression_node *term = &all->rules->nodes.at[node];
    if (term->op <= OP_TICKS || depth == 0) {
        return (float)(term->op == OP_TICKS ? term->number / all->rules->settings.tick_rate : term->number);
    }
    if (term->op == OP_ATTRIBUTE || term->op == OP_BASE) {
        return guess(all, all->start[term->id], depth - 1);
    }
    float a = guess(all, term->a, depth - 1);
    float b = guess(all, term->b, depth - 1);
    switch (term->op) {
    case OP_NEGATE:
        return -a;
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return float_clamp(a * b, -1e9f, 1e9f);
    case OP_DIVIDE:
        return float_abs(b) > 1e-6f ? float_clamp(a / b, -1e9f, 1e9f) : a;
    case OP_RANDOM:
        return (a + b) / 2;
    case OP_IF:
        return (b + guess(all, term->c, depth - 1)) / 2;
    case OP_CURVE:
        return (float)all->rules->curve_points.at[all->rules->curves.at[term->id].points.first].y;
    default:
        return float_max(a, b);
    }
}

static float estimate(const survey *all, expression node, float absent) {
    return node ? float_clamp(guess(all, node, 8), -1e6f, 1e6f) : absent;
}

/* Calls `visit` for each term that has to be true, or might, for a condition to hold. */
static bool any_term(const survey *all, expression node, bool (*visit)(const survey *, const expression_node *)) {
    const expression_node *term = &all->rules->nodes.at[node];
    if (!node || term->op == OP_NOT) {
        return false;
    }
    return visit(all, term) || any_term(all, term->a, visit) || any_term(all, term->b, visit);
}

static bool is_held(const survey *, const expression_node *term) {
    return term->op == OP_STATUS && term->id == STATUS_HELD;
}

static bool note_guard(const survey *all, const expression_node *term) {
    if (term->op == OP_HAS) {
        all->guards[term->id] = true;
    }
    return false;
}

/* ---- Actions ---- */

static void read_actions(reading *read, span actions, bool at_others);

static void note_use(reading *read, uint32_t use) {
    if (use > read->found->use) {
        read->found->use = use;
        read->found->windup = read->at;
    }
}

static void note_range(reading *read, uint32_t use, float range) {
    note_use(read, use);
    read->found->range = float_max(read->found->range, range);
}

static void read_attack(reading *read, const attack_def *attack, float times) {
    FOR_SPAN (const damage_part_def, part, read->rules->damage_parts, attack->parts) {
        read->found->damage += estimate(read->all, part->amount, 0) * times;
        read->harmful = true;
    }
    read_actions(read, attack->on_hit, true);
}

static void read_shot(reading *read, const shot_def *shot, float range) {
    note_range(read, USE_SHOOT, range);
    read->found->spread = float_max(estimate(read->all, shot->spread, 0), 0) * RADIANS_PER_DEGREE;
    read_attack(read, &shot->attack, estimate(read->all, shot->pellets, 1));
    read_actions(read, shot->on_impact, true);
}

static void read_projectile(reading *read, const projectile_def *projectile) {
    float speed = float_max(estimate(read->all, projectile->speed, 0), 0.1f);
    float gravity = estimate(read->all, projectile->gravity, 0);
    float range = speed * float_min(estimate(read->all, projectile->lifetime, 10), 2);
    read->found->speed = speed;
    read->found->gravity = gravity;
    read_shot(read, &projectile->shot, gravity > 0.01f ? float_min(range, 0.6f * speed * speed / gravity) : range);
    read_actions(read, projectile->on_expire, true);
}

static void read_blast(reading *read, const blast_def *blast, bool at_others) {
    float radius = estimate(read->all, blast->radius, 0);
    if (at_others) {
        read->found->blast = float_max(read->found->blast, radius);
        read->found->hurts_user |= blast->attack.self_damage || read->rules->settings.self_damage;
    } else {
        note_range(read, USE_STRIKE, radius * 0.6f);
    }
    read_attack(read, &blast->attack, 0.9f);
}

static void read_find(reading *read, const find_def *find, bool at_others) {
    bool harmful = read->harmful;
    read->harmful = false;
    read_actions(read, find->actions, true);
    if (read->harmful && !at_others) {
        note_range(read, USE_STRIKE, estimate(read->all, find->radius, 0) * 0.8f);
    }
    read->harmful |= harmful;
}

static void read_effect(reading *read, uint32_t row, bool at_others) {
    const effect_def *effect = &read->rules->effects.at[row];
    bool guards = (effect->hooks & HOOK_INCOMING(STAGE_DEFEND)) != 0;
    FOR_SPAN (const uint32_t, tag, read->rules->refs, effect->grants) {
        guards |= read->all->guards[*tag];
    }
    if (guards && !at_others) {
        note_use(read, USE_GUARD);
    }
    read_actions(read, effect->actions, at_others);
}

static void read_assignments(reading *read, const action_def *action, bool at_others) {
    FOR_SPAN (const assignment_def, entry, read->rules->assignments, action->assignments) {
        if (entry->place != PLACE_ATTRIBUTE || estimate(read->all, entry->amount, 0) < 0) {
            continue;
        }
        if (at_others) {
            read->gives.pool = read->gives.pool ? read->gives.pool : entry->id;
        } else if (read->found->use == USE_BOOST) {
            note_use(read, USE_RELOAD);
            read->found->pool = entry->id;
        }
    }
}

static void read_push(reading *read, const push_def *push) {
    note_use(read, push->moving || push->forward || push->right ? USE_DASH : USE_JUMP);
}

/* The actions that can hurt. `aimed` means that it is done to a target that the user picks. */
static void read_harm(reading *read, const action_def *action, bool at_others, bool aimed) {
    const rp_rules *rules = read->rules;
    bool harmful = read->harmful;
    if (action->kind == ACTION_DAMAGE && at_others) {
        read_attack(read, &rules->attacks.at[action->detail], 1);
    } else if (action->kind == ACTION_APPLY) {
        read->gives.effect = at_others ? rules->applies.at[action->detail].effect : read->gives.effect;
        read_effect(read, rules->applies.at[action->detail].effect, at_others);
    } else if (action->kind == ACTION_HITSCAN) {
        const hitscan_def *hitscan = &rules->hitscans.at[action->detail];
        read_shot(read, &hitscan->shot, estimate(read->all, hitscan->range, 1000));
    } else if (action->kind == ACTION_PROJECTILE) {
        read_projectile(read, &rules->projectiles.at[action->detail]);
    } else if (action->kind == ACTION_EXPLODE) {
        read_blast(read, &rules->blasts.at[action->detail], at_others);
    } else if (action->kind == ACTION_STRIKE) {
        note_range(read, USE_STRIKE, estimate(read->all, rules->strikes.at[action->detail].reach, 1.4f));
        read_attack(read, &rules->strikes.at[action->detail].attack, 1);
    } else if (action->kind == ACTION_FIND) {
        read_find(read, &rules->finds.at[action->detail], at_others);
    }
    if (aimed && read->harmful && !harmful && !is_attack(read->found)) {
        note_range(read, USE_SHOOT, TARGETED_RANGE);
    }
}

static void read_action(reading *read, const action_def *action, bool subject_is_other) {
    const rp_rules *rules = read->rules;
    bool on_user = action->target == WHO_SELF || action->target == WHO_SOURCE;
    bool at_others = action->target == WHO_DEFAULT ? subject_is_other : !on_user;
    read_harm(read, action, at_others, at_others && !subject_is_other);
    read_assignments(read, action, at_others);
    if (action->window) {
        read_effect(read, action->window, false);
    }
    if (action->kind == ACTION_START && !at_others) {
        read_actions(read, rules->abilities.at[rules->starts.at[action->detail].ability].actions, false);
    } else if (action->kind == ACTION_HEAL && at_others) {
        read->gives.pool = rules->settings.health;
    } else if (action->kind == ACTION_HEAL) {
        note_use(read, USE_HEAL);
    } else if (action->kind == ACTION_GIVE && at_others) {
        read->gives.item = rules->gives.at[action->detail].item;
    } else if (action->kind == ACTION_PUSH && !at_others) {
        read_push(read, &rules->pushes.at[action->detail]);
    } else if (action->kind == ACTION_SELECT) {
        note_use(read, USE_SWITCH);
        read->found->select = action->detail;
        read->found->slot = (uint32_t)float_max(estimate(read->all, action->slot, 0), 0);
    }
}

static void read_actions(reading *read, span actions, bool at_others) {
    FOR_SPAN (const action_def, action, read->rules->actions, actions) {
        if (read->effort == 0) {
            return;
        }
        read->effort--;
        read->at = estimate(read->all, action->at, at_others ? read->at : 0);
        read_action(read, action, at_others);
    }
}

/* ---- Definitions ---- */

static void learn_move(const survey *all, const ability_def *ability, move *found) {
    const rp_rules *rules = all->rules;
    reading read = { .all = all, .rules = rules, .found = found, .effort = EFFORT };
    read_effect(&read, ability->grants, false);
    read_actions(&read, ability->actions, false);
    read_actions(&read, ability->on_end, false);

    float duration = estimate(all, ability->duration, read.at);
    found->button = BUTTON_BIT(ability->input);
    found->repeats = ability->repeat != 0;
    found->hold = any_term(all, ability->condition, is_held) ? float_clamp(duration, 0.8f, 3) : 0;
    found->period = float_max(float_max(duration, found->hold), found->repeats ? 0.02f : 0.15f);
    FOR_SPAN (const cooldown_def, cooldown, rules->cooldowns, ability->cooldowns) {
        found->period = float_max(found->period, estimate(all, cooldown->time, 0));
    }
    if (is_attack(found)) {
        const assignment_def *cost = &rules->assignments.at[ability->cost.count ? ability->cost.first : 0];
        found->pool = cost->place == PLACE_ATTRIBUTE ? cost->id : 0;
        found->damage = found->damage > 0 ? found->damage : UNKNOWN_DAMAGE;
        found->range = float_max(found->range, 0.5f);
    }
}

/* Openers are read last, so that a move that is both keeps the button that it opens with. */
static void learn_combos(const rp_rules *rules, move *moves) {
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t row = 1; row < rules->combo_moves.count; row++) {
            const combo_move_def *step = &rules->combo_moves.at[row];
            if ((step->from == 0) == (pass == 1) && !rules->abilities.at[step->to].input) {
                moves[step->to].button = BUTTON_BIT(step->input);
                moves[step->to].in_combo = true;
                moves[step->to].follows_up = step->from != 0;
            }
        }
    }
}

static uint32_t better_attack(const move *moves, uint32_t best, uint32_t other) {
    const move *known = &moves[other];
    if (!is_attack(known) || !known->button || known->follows_up) {
        return best;
    }
    return best && moves[best].damage / moves[best].period >= known->damage / known->period ? best : other;
}

/* The best of the attacks that some grants give, or of `best`. */
static uint32_t best_attack(const rp_rules *rules, const move *moves, uint32_t grants, uint32_t best) {
    const effect_def *effect = &rules->effects.at[grants];
    FOR_SPAN (const uint32_t, ability, rules->refs, effect->abilities) {
        best = better_attack(moves, best, *ability);
    }
    FOR_SPAN (const uint32_t, combo, rules->refs, effect->combos) {
        FOR_SPAN (const combo_move_def, step, rules->combo_moves, rules->combos.at[*combo].moves) {
            best = better_attack(moves, best, step->to);
        }
    }
    FOR_SPAN (const uint32_t, held, rules->refs, effect->effects) {
        best = best_attack(rules, moves, *held, best);
    }
    return best;
}

/* The middle of the thickest hitbox. */
static float chest_height(const rp_rules *rules, const rig_def *rig) {
    float height = rig->eye.y;
    float thickest = 0;
    FOR_SPAN (const rp_hitbox, shape, rules->shapes, rig->hitboxes) {
        float thickness = shape->shape == RP_SHAPE_BOX ? float_min(shape->extent.x, shape->extent.y) : shape->radius;
        if (thickness > thickest) {
            thickest = thickness;
            height = shape->position.y + (shape->shape == RP_SHAPE_CAPSULE ? shape->extent.y / 2 : 0);
        }
    }
    return height;
}

/* A pickup is whatever does others good, unasked, and cannot be killed. */
static void learn_breed(const survey *all, const knowledge *known, const actor_def *type, breed *found) {
    const rp_rules *rules = all->rules;
    FOR_SPAN (const attribute_def, attribute, rules->attributes, type->attributes) {
        found->mortal |= attribute->variable == rules->settings.health;
    }
    found->armed = best_attack(rules, known->moves, type->innate, 0) != 0;
    FOR_SPAN (const give_def, given, rules->gives, type->items) {
        found->armed |= known->weapons[given->item] != 0;
    }
    found->chest = chest_height(rules, &rules->rigs.at[type->rig]);

    reading read = { .all = all, .rules = rules, .found = &(move){}, .effort = EFFORT };
    FOR_SPAN (const uint32_t, held, rules->refs, rules->effects.at[type->innate].effects) {
        read_effect(&read, *held, false);
    }
    found->gives = read.gives;
    found->is_pickup = !found->mortal && !read.harmful && (read.gives.pool || read.gives.item || read.gives.effect);
}

static void learn_all(knowledge *known, const survey *all) {
    const rp_rules *rules = all->rules;
    for (uint32_t row = rules->attributes.count; row-- > 1;) {
        const attribute_def *attribute = &rules->attributes.at[row];
        all->start[attribute->variable] = attribute->start ? attribute->start : attribute->max;
    }
    for (uint32_t row = 1; row < rules->steps.count; row++) {
        if (rules->steps.at[row].stage == STAGE_DEFEND) {
            any_term(all, rules->steps.at[row].condition, note_guard);
        }
    }
    for (uint32_t row = 1; row < rules->abilities.count; row++) {
        learn_move(all, &rules->abilities.at[row], &known->moves[row]);
    }
    learn_combos(rules, known->moves);
    for (uint32_t row = 1; row < rules->items.count; row++) {
        uint32_t worn = best_attack(rules, known->moves, rules->items.at[row].equipped, 0);
        known->weapons[row] = best_attack(rules, known->moves, rules->items.at[row].active, worn);
    }
    for (uint32_t row = 1; row < rules->actors.count; row++) {
        learn_breed(all, known, &rules->actors.at[row], &known->breeds[row]);
    }
}

bool rpi_knowledge_learn(knowledge *known, const rp_rules *rules, const rp_allocator *allocator) {
    survey all = { rules, rpi_allocate(allocator, rules->tags.count, sizeof(bool)),
                   rpi_allocate(allocator, rules->variables.count, sizeof(expression)) };
    *known = (knowledge){ rules->hash, rpi_allocate(allocator, rules->abilities.count, sizeof(move)),
                          rpi_allocate(allocator, rules->items.count, sizeof(uint32_t)),
                          rpi_allocate(allocator, rules->actors.count, sizeof(breed)) };
    bool has_memory = all.guards && all.start && known->moves && known->weapons && known->breeds;
    if (has_memory) {
        learn_all(known, &all);
    } else {
        rpi_knowledge_forget(known, allocator);
    }
    rpi_free(allocator, all.guards);
    rpi_free(allocator, all.start);
    return has_memory;
}

void rpi_knowledge_forget(knowledge *known, const rp_allocator *allocator) {
    rpi_free(allocator, known->moves);
    rpi_free(allocator, known->weapons);
    rpi_free(allocator, known->breeds);
    *known = (knowledge){};
}

uint32_t rp_rules_armed_actors(const rp_rules *rules, rp_name *types, uint32_t capacity) {
    knowledge known;
    if (!rules || !rpi_knowledge_learn(&known, rules, &rules->allocator)) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t row = 1; row < rules->actors.count; row++) {
        if (known.breeds[row].armed && known.breeds[row].mortal) {
            LIST_OUT(types, capacity, count, symbol_hash(rules, rules->actors.at[row].name));
        }
    }
    rpi_knowledge_forget(&known, &rules->allocator);
    return count;
}
