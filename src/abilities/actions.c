/* The action table: what each kind of action does, and what it needs in order to do it. */
#include "abilities/abilities.h"

#include "combat/assign.h"
#include "combat/life.h"
#include "combat/melee.h"
#include "combat/shots.h"
#include "inventory/inventory.h"
#include "motion/motion.h"
#include "state/host.h"
#include "stats/deadlines.h"

/* An action that is about to be done. */
typedef struct deed {
    rp_world *world;
    const rp_rules *rules;
    const context *where;
    const action_def *action;
    actor_state *target; /* may be nullptr for a kind that does not need one */
} deed;

static rp_vec3 place_of_deed(const deed *act) {
    return act->target ? act->target->position : act->where->origin;
}

static double period_scale(const deed *act) {
    return act->where->flags & CONTEXT_PERIODIC ? act->where->stacks : 1;
}

static hit *plain_hit(const deed *act) {
    hit *blow = begin_hit(act->world, act->where, &act->rules->attacks.at[act->action->detail], act->target->handle, 0);
    if (blow) {
        rpi_hit_measure(act->world, blow);
    }
    return blow;
}

static void damage(const deed *act) {
    hit *blow = plain_hit(act);
    if (blow) {
        queue_hit(act->world, blow);
    }
}

static void heal(const deed *act) {
    hit *cure = plain_hit(act);
    if (cure) {
        rpi_heal(act->world, cure);
    }
}

static void change(const deed *act) {
    rpi_assign(act->world, act->where, act->action->assignments, act->target->handle, period_scale(act), false);
}

static void set(const deed *act) {
    rpi_assign(act->world, act->where, act->action->assignments, act->target->handle, 1, true);
}

static void apply(const deed *act) {
    const apply_def *def = &act->rules->applies.at[act->action->detail];
    bindings values = rpi_evaluate_values(act->world, act->where, def->values);
    uint32_t stacks = evaluate_count(act->world, act->where, def->stacks, 1, MAX_STACKS);
    rpi_effect_apply(act->world, act->where, act->target, def->effect, values, stacks);
}

static void dispel(const deed *act) {
    FOR_EACH (effect_state, effect, act->world, act->target->effects) {
        if (is_removable(act->world, effect) &&
            rpi_tags_match(act->rules, act->action->detail, def_of(act->world, effect)->tags)) {
            rpi_effect_end(act->world, act->target, effect, false);
        }
    }
}

/* It needs no grant. Started on oneself, it is bound to the same item and keeps the same target. */
static void start(const deed *act) {
    const start_def *def = &act->rules->starts.at[act->action->detail];
    const context *where = act->where;
    bool own = act->target->handle == where->self;
    request wish = { .ability = def->ability, .item = own ? where->item : 0 };
    wish.target = where->target != act->target->handle ? where->target : own ? 0 : where->self;
    wish.values = rpi_evaluate_values(act->world, where, def->values);
    grant source;
    wish.granted = rpi_find_grant(act->world, act->target, def->ability, wish.item ? &wish.item : nullptr, &source);
    wish.item = wish.granted ? source.item : wish.item;
    if (wish.ability) {
        rpi_ability_start(act->world, act->target, &wish);
    }
}

static void cancel(const deed *act) {
    if (act->action->detail) {
        rpi_abilities_cancel(act->world, act->target, act->action->detail);
    }
}

static void hitscan(const deed *act) {
    rpi_fire_hitscan(act->world, act->where, &act->rules->hitscans.at[act->action->detail]);
}

static void projectile(const deed *act) {
    if (act->action->detail) {
        rpi_launch(act->world, act->where, act->action->detail);
    }
}

static void explode(const deed *act) {
    const blast_def *def = &act->rules->blasts.at[act->action->detail];
    blast bang = { .attack = &def->attack, .viewer = find_actor(act->world, act->where->self) };
    bang.center = act->target ? middle_seen(act->world, bang.viewer, act->target) : place_of_deed(act);
    bang.radius = evaluate_length(act->world, act->where, def->radius, 0);
    bang.inner = evaluate_length(act->world, act->where, def->inner, 0);
    bang.minimum = number_clamp(evaluate(act->world, act->where, def->min) * period_scale(act), 0, AMOUNT_LIMIT);
    bang.falloff = number_max(evaluate_or(act->world, act->where, def->falloff, 1), 0);
    rpi_explode(act->world, act->where, &bang);
}

static void strike(const deed *act) {
    const context *where = act->where;
    const actor_state *self = where->flags & CONTEXT_TIMELINE ? find_actor(act->world, where->self) : nullptr;
    const activation_state *activation = self ? rpi_find_activation(act->world, self, where->instance) : nullptr;
    visit_state visit = {};
    moment from = where->elapsed;
    if (activation) {
        uint32_t index =
            (uint32_t)(act->action - act->rules->actions.at) - ability_of(act->world, activation)->actions.first;
        mark_state *mark = LIST_AT(mark_state, act->world, activation->marks) + index;
        visit = (visit_state){ .owner = activation->id, .mark = index + 1 };
        from = mark->last >= 0 ? mark->last : from;
        mark->last = where->elapsed;
    }
    rpi_strike(act->world, where, &act->rules->strikes.at[act->action->detail], visit, from, where->elapsed);
}

static void find(const deed *act) {
    rpi_find(act->world, act->where, &act->rules->finds.at[act->action->detail], place_of_deed(act));
}

static rp_vec3 either(rp_vec3 direction, rp_vec3 fallback) {
    direction = vec3_normalize(direction);
    return vec3_dot(direction, direction) > 0 ? direction : fallback;
}

static void push(const deed *act) {
    const push_def *def = &act->rules->pushes.at[act->action->detail];
    const actor_state *sender = find_actor(act->world, act->where->sender);
    rp_vec3 facing = act->target->facing;
    rp_vec3 away = vec3_scale(facing, -1);
    away = sender ? either(flattened(vec3_sub(act->target->position, sender->position)), away) : away;
    const struct {
        expression speed;
        rp_vec3 direction;
    } parts[] = { { def->away, act->where->hit ? either(act->where->hit->direction, away) : away },
                  { def->moving, either(act->target->move, facing) },
                  { def->forward, facing },
                  { def->right, vec3(-facing.z, 0, facing.x) },
                  { def->up, vec3(0, 1, 0) } };
    rp_vec3 velocity = vec3(0, 0, 0);
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        double speed = amount_snap(number_clamp(evaluate(act->world, act->where, parts[index].speed), -1e4, 1e4));
        velocity = vec3_add_scaled(velocity, parts[index].direction, (float)speed);
    }
    rpi_push(act->world, act->target, velocity, act->where->credit);
}

/* A client leaves spawning to the server, which alone hands out places. */
static void spawn(const deed *act) {
    const spawn_def *def = &act->rules->spawns.at[act->action->detail];
    const actor_state *sender = find_actor(act->world, act->where->sender);
    uint32_t side = act->where->side;
    birth newborn = { .type = def->actor,
                      .team = side <= MAX_TEAM ? side : 0,
                      .drive = RP_DRIVE_TURN,
                      .owner = act->where->credit,
                      .facing = sender ? sender->facing : vec3(0, 0, 1),
                      .expires = NEVER };
    double ahead = number_clamp(evaluate(act->world, act->where, def->ahead), -1e4, 1e4);
    newborn.position = vec3_add_scaled(place_of_deed(act), newborn.facing, (float)ahead);
    if (def->lifetime) {
        newborn.expires = deadline_after(act->world, act->where, def->lifetime);
    }
    if (def->actor && !act->world->predicting && vec3_in_range(vec3_scale(newborn.position, 10))) {
        rpi_spawn(act->world, &newborn);
    }
}

static void inventory(const deed *act) {
    rpi_inventory_act(act->world, act->where, act->action, act->target);
}

static rp_event *announce(const deed *act, uint32_t kind) {
    const signal_def *def = &act->rules->signals.at[act->action->detail];
    double amount = amount_snap(evaluate_or(act->world, act->where, def->amount, 1));
    double radius = amount_snap(evaluate(act->world, act->where, def->radius));
    rp_event *event = rpi_emit(act->world, kind, act->target ? act->target->handle : act->where->subject);
    event->name = symbol_hash(act->rules, def->name);
    event->source = act->where->credit;
    event->item = weapon_of(act->world, act->where);
    event->point = place_of_deed(act);
    event->amount = amount;
    event->raw = radius;
    return event;
}

static void cue(const deed *act) {
    announce(act, RP_EVENT_CUE);
}

static void custom(const deed *act) {
    rp_world *world = act->world;
    rp_event shown = *announce(act, RP_EVENT_CUSTOM);
    if (world->desc.hooks.custom_action &&
        WORLD_RESERVE(world, &world->answers, world->answers.count + RP_MAX_ANSWERS)) {
        rp_command *answers = world->answers.at + world->answers.count;
        for (uint32_t index = 0; index < RP_MAX_ANSWERS; index++) {
            answers[index] = (rp_command){};
        }
        rpi_event_out(world, &shown);
        uint32_t count = world->desc.hooks.custom_action(world->desc.hooks.context, &shown, answers);
        world->answers.count += count < RP_MAX_ANSWERS ? count : RP_MAX_ANSWERS;
    }
}

enum need {
    NEEDS_SIMULATED, /* a target that this world may change */
    NEEDS_TARGET,
    NEEDS_PLACE, /* its target's, or else that of an impact or of the input's point */
    NEEDS_NOTHING
};

static const struct {
    void (*perform)(const deed *act);
    enum need need;
} kinds[ACTION_KIND_COUNT] = {
    [ACTION_DAMAGE] = { damage, NEEDS_TARGET },
    [ACTION_HEAL] = { heal, NEEDS_SIMULATED },
    [ACTION_CHANGE] = { change, NEEDS_TARGET },
    [ACTION_SET] = { set, NEEDS_TARGET },
    [ACTION_APPLY] = { apply, NEEDS_SIMULATED },
    [ACTION_DISPEL] = { dispel, NEEDS_SIMULATED },
    [ACTION_START] = { start, NEEDS_SIMULATED },
    [ACTION_CANCEL] = { cancel, NEEDS_SIMULATED },
    [ACTION_HITSCAN] = { hitscan, NEEDS_NOTHING },
    [ACTION_PROJECTILE] = { projectile, NEEDS_NOTHING },
    [ACTION_EXPLODE] = { explode, NEEDS_PLACE },
    [ACTION_STRIKE] = { strike, NEEDS_NOTHING },
    [ACTION_FIND] = { find, NEEDS_PLACE },
    [ACTION_PUSH] = { push, NEEDS_SIMULATED },
    [ACTION_SPAWN] = { spawn, NEEDS_PLACE },
    [ACTION_GIVE] = { inventory, NEEDS_SIMULATED },
    [ACTION_SELECT] = { inventory, NEEDS_SIMULATED },
    [ACTION_SWITCH] = { inventory, NEEDS_SIMULATED },
    [ACTION_LOOT] = { inventory, NEEDS_SIMULATED },
    [ACTION_DROP] = { inventory, NEEDS_SIMULATED },
    [ACTION_PICK_UP] = { inventory, NEEDS_SIMULATED },
    [ACTION_CUE] = { cue, NEEDS_PLACE },
    [ACTION_CUSTOM] = { custom, NEEDS_PLACE },
};

OUT_OF_LINE static const context *aimed_at(rp_world *world, const context *where, rp_actor target) {
    context *copy = where->target != target ? SCRATCH(context, world, 1) : nullptr;
    if (!copy) {
        return where;
    }
    *copy = *where;
    copy->target = target;
    return copy;
}

/* An earlier action of this instant may have changed whom the ability keeps. */
static const context *with_kept_target(rp_world *world, const context *where) {
    const actor_state *self = where->flags & CONTEXT_TIMELINE ? find_actor(world, where->self) : nullptr;
    const activation_state *activation = self ? rpi_find_activation(world, self, where->instance) : nullptr;
    return activation ? aimed_at(world, where, activation->target) : where;
}

void rpi_perform(rp_world *world, const context *where, const action_def *action) {
    enum need need = kinds[action->kind].need;
    deed act = { .world = world, .rules = world->rules, .where = with_kept_target(world, where), .action = action };
    bool at_origin = need == NEEDS_PLACE && !action->target && (where->flags & CONTEXT_ORIGIN);
    rp_actor target = action->target ? who_is(world, act.where, action->target) : at_origin ? 0 : where->subject;
    act.target = need == NEEDS_SIMULATED ? find_simulated(world, target) : find_actor(world, target);
    if (!kinds[action->kind].perform || !(act.target || at_origin || (need == NEEDS_NOTHING && !action->target))) {
        return;
    }

    act.where = action->target ? aimed_at(world, act.where, target) : act.where;
    if (holds(world, act.where, action->condition)) {
        /* An ability that keeps no target has only one that `target.` could mean. */
        act.where = !act.where->target && need <= NEEDS_TARGET ? aimed_at(world, act.where, target) : act.where;
        kinds[action->kind].perform(&act);
    }
}
