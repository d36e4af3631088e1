/* What a HUD or an AI reads of actors. */
#include <riposte/actor.h>

#include "geometry/probe.h"
#include "motion/motion.h"
#include "state/host.h"
#include "stats/formula.h"
#include "world/commands.h"
#include "world/settle.h"

uint32_t rp_world_actors(const rp_world *world, rp_actor *actors, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t place = 1; world && place < world->state.actors.count; place++) {
        if (actor_at(world, place)->type) {
            LIST_OUT(actors, capacity, count, actor_at(world, place)->handle);
        }
    }
    return count;
}

uint32_t rp_world_projectiles(const rp_world *world, rp_projectile_info *projectiles, uint32_t capacity) {
    uint32_t count = 0;
    if (!world) {
        return 0;
    }
    FOR_EACH (const projectile_state, shot, world, world->state.projectiles) {
        LIST_OUT(projectiles, capacity, count,
                 (rp_projectile_info){ symbol_hash(world->rules, shot->cause), shot->credit, shot->instance,
                                       rpi_point_out(world, shot->position), rpi_point_out(world, shot->velocity) });
    }
    return count;
}

rp_status rp_actor_read(const rp_world *world, rp_actor actor, rp_actor_info *info) {
    const actor_state *state = actor_to_read(world, actor);
    if (!info) {
        return RP_ERROR_ARGUMENT;
    }
    if (!state) {
        *info = (rp_actor_info){};
        return RP_ERROR_STALE;
    }
    *info = (rp_actor_info){ .type = symbol_hash(world->rules, type_of(world, state)->name),
                             .yaw = rpi_atan2(state->facing.x, state->facing.z) / RADIANS_PER_DEGREE,
                             .position = rpi_point_out(world, state->position),
                             .velocity = rpi_point_out(world, state->velocity),
                             .facing = rpi_direction_out(world, state->facing),
                             .eye = rpi_point_out(world, eye_of(world, state)),
                             .aim = rpi_direction_out(world, state->aim),
                             .team = state->team,
                             .drive = state->flags & RP_DRIVE_ALL,
                             .user_tag = state->user_tag,
                             .alive = is_alive(state),
                             .grounded = (state->flags & ACTOR_GROUNDED) != 0,
                             .kills = state->kills,
                             .deaths = state->deaths,
                             .assists = state->assists,
                             .owner = state->owner,
                             .lock = state->lock,
                             .attacker = state->attacker };
    info->clip = rpi_clip_of(world, state, &info->clip_time);
    return RP_OK;
}

enum { READ_BLOCK = 64 };

/* The first loop asks for memory, so that the second need not wait for it. */
static void read_attributes(const rp_world *world, const rp_actor *actors, size_t count, uint32_t variable,
                            double *restrict values) {
    const attribute_state *guesses[READ_BLOCK];
    for (size_t index = 0; index < count; index++) {
        const actor_state *actor = actor_to_read(world, actors[index]);
        guesses[index] = actor ? usual_attribute(world, actor, variable) : nullptr;
        __builtin_prefetch(guesses[index]);
    }
    for (size_t index = 0; index < count; index++) {
        const attribute_state *guess = guesses[index];
        bool right = guess && guess->variable == variable;
        values[index] = right ? guess->current : attribute_value(world, actor_to_read(world, actors[index]), variable);
    }
}

void rp_actors_attribute(const rp_world *world, const rp_actor *actors, uint32_t count, rp_name attribute,
                         double *restrict values) {
    uint32_t variable = world ? rpi_rules_find(world->rules, RP_KIND_ATTRIBUTE, attribute) : 0;
    const rp_world *searched = variable ? world : nullptr; /* with no such attribute, every actor reads as 0 */
    for (uint32_t first = 0; actors && values && first < count; first += READ_BLOCK) {
        read_attributes(searched, actors + first, block_size(first, count, READ_BLOCK), variable, values + first);
    }
}

double rp_actor_attribute(const rp_world *world, rp_actor actor, rp_name attribute) {
    double value;
    rp_actors_attribute(world, &actor, 1, attribute, &value);
    return value;
}

uint32_t rp_actor_attributes(const rp_world *world, rp_actor actor, rp_attribute_info *attributes, uint32_t capacity) {
    const actor_state *state = actor_to_read(world, actor);
    uint32_t count = 0;
    if (!state) {
        return 0;
    }
    FOR_EACH (const attribute_state, attribute, world, state->attributes) {
        LIST_OUT(attributes, capacity, count, rpi_attribute_describe(world, attribute, 0));
    }
    const item_state *hand = item_in_hand(world, state);
    FOR_EACH (const attribute_state, attribute, world, hand ? hand->attributes : (list){}) {
        if (!own_attribute(world, state, attribute->variable)) {
            LIST_OUT(attributes, capacity, count, rpi_attribute_describe(world, attribute, hand->id));
        }
    }
    return count;
}

uint32_t rp_actor_explain(rp_world *world, rp_actor actor, rp_name attribute, rp_contribution *contributions,
                          uint32_t capacity) {
    actor_state *state = actor_to_read(world, actor);
    attribute_ref ref = state ? find_attribute(world, state, rpi_rules_find(world->rules, RP_KIND_ATTRIBUTE, attribute))
                              : (attribute_ref){};
    if (!ref.attribute) {
        return 0;
    }
    question asked = rpi_question_begin(world);
    contribution_array *notes = &world->preview.contributions;
    uint32_t first = notes->count;
    uint32_t count = 0;
    rpi_attribute_explain(world, &ref, notes);
    while (first + count < notes->count) {
        LIST_OUT(contributions, capacity, count, notes->at[first + count]);
    }
    notes->count = first;
    return rpi_question_end(world, asked, RP_OK) == RP_OK ? count : 0;
}

uint32_t rp_actor_tag_count(const rp_world *world, rp_actor actor, rp_name tag) {
    const actor_state *state = actor_to_read(world, actor);
    return state ? rpi_tag_count(world, state, rpi_rules_find(world->rules, RP_KIND_TAG, tag)) : 0;
}

uint32_t rp_actor_effects(const rp_world *world, rp_actor actor, rp_effect_info *effects, uint32_t capacity) {
    const actor_state *state = actor_to_read(world, actor);
    uint32_t count = 0;
    for (uint32_t index = 0; state && index < state->effects.count; index++) {
        const effect_state *effect = effect_at(world, state, index);
        if (effect->def && !def_of(world, effect)->owned) {
            LIST_OUT(effects, capacity, count,
                     (rp_effect_info){ .name = symbol_hash(world->rules, def_of(world, effect)->name),
                                       .elapsed = moment_seconds(world->state.now - effect->started),
                                       .remaining = seconds_until(world, effect->expires),
                                       .source = effect->credit,
                                       .instance = effect->id,
                                       .stacks = effect->stacks,
                                       .paused = (effect->flags & EFFECT_PAUSED) != 0 });
        }
    }
    return count;
}

static void describe_cooldown(const rp_world *world, const actor_state *actor, uint32_t name, rp_ability_info *info) {
    double left = moment_seconds(rpi_cooldown_left(world, actor, name));
    if (left > info->cooldown) {
        info->cooldown = left;
        info->cooldown_length = moment_seconds(rpi_find_cooldown(world, actor, name)->length);
    }
}

rp_status rp_actor_ability(rp_world *world, rp_actor actor, rp_name ability, rp_ability_info *info) {
    if (!info) {
        return RP_ERROR_ARGUMENT;
    }
    *info = (rp_ability_info){};
    const actor_state *state = actor_to_read(world, actor);
    uint32_t row = state ? rpi_rules_find(world->rules, RP_KIND_ABILITY, ability) : 0;
    if (!row) {
        return state ? RP_ERROR_NAME : RP_ERROR_STALE;
    }
    const ability_def *def = &world->rules->abilities.at[row];
    grant source;
    info->name = ability;
    info->button = BUTTON_BIT(def->input);
    info->granted = rpi_find_grant(world, state, row, nullptr, &source);
    info->item = source.item;
    describe_cooldown(world, state, def->name, info);
    FOR_SPAN (const cooldown_def, cooldown, world->rules->cooldowns, def->cooldowns) {
        describe_cooldown(world, state, cooldown->name, info);
    }
    const activation_state *activation = rpi_running(world, state, row);
    if (activation) {
        info->running = 1;
        info->elapsed = moment_seconds(rpi_timeline_position(world, activation));
        info->duration = activation->duration == NEVER ? -1 : moment_seconds(activation->duration);
    }
    question asked = rpi_question_begin(world);
    context where;
    request wish = { .ability = row, .item = source.item };
    info->refusal = info->granted ? rpi_ability_refusal(world, state, &wish, &where) : RP_REASON_NOT_GRANTED;
    return rpi_question_end(world, asked, RP_OK);
}

/* Listed at its oldest grant alone. */
static bool is_first_grant(const rp_world *world, const actor_state *actor, uint32_t ability, const grant *walk) {
    grant first;
    return rpi_find_grant(world, actor, ability, nullptr, &first) && first.effect == walk->effect &&
           first.entry == walk->entry;
}

uint32_t rp_actor_abilities(const rp_world *world, rp_actor actor, rp_name *abilities, uint32_t capacity) {
    const actor_state *state = actor_to_read(world, actor);
    uint32_t count = 0;
    for (grant walk = {}; state && next_grant(world, state, &walk);) {
        const rp_rules *rules = world->rules;
        if (is_first_grant(world, state, walk.ability, &walk)) {
            LIST_OUT(abilities, capacity, count, symbol_hash(rules, rules->abilities.at[walk.ability].name));
        }
        span moves = rules->combos.at[walk.combo].moves;
        FOR_SPAN (const combo_move_def, move, rules->combo_moves, moves) {
            const combo_move_def *earliest = &rules->combo_moves.at[moves.first];
            while (earliest->to != move->to) {
                earliest++;
            }
            if (earliest == move && is_first_grant(world, state, move->to, &walk)) {
                LIST_OUT(abilities, capacity, count, symbol_hash(rules, rules->abilities.at[move->to].name));
            }
        }
    }
    return count;
}
