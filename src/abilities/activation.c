/* Starting and ending an ability. */
#include "abilities/abilities.h"

#include "combat/assign.h"
#include "combat/damage.h"
#include "state/timers.h"

activation_state *rpi_running(const rp_world *world, const actor_state *actor, uint32_t ability) {
    FOR_EACH (activation_state, activation, world, actor->activations) {
        if (activation->ability == ability) {
            return activation;
        }
    }
    return nullptr;
}

bool rpi_is_cooling(const rp_world *world, const actor_state *actor, const ability_def *def, bool by_itself) {
    FOR_SPAN (const cooldown_def, cooldown, world->rules->cooldowns, def->cooldowns) {
        if (rpi_cooldown_left(world, actor, cooldown->name) > 0) {
            return true;
        }
    }
    /* Rules can put any ability on cooldown under its own name. */
    const cooldown_state *own = rpi_find_cooldown(world, actor, def->name);
    return own && own->ends > world->state.now && (own->length > 0 || by_itself);
}

/* As it would be if it started now. */
static activation_state draft(const rp_world *world, const actor_state *actor, const request *wish) {
    return (activation_state){ .ability = wish->ability,
                               .flags = (wish->granted ? ACTIVATION_GRANTED : 0U) |
                                        (actor->flags & ACTOR_HAS_POINT ? ACTIVATION_POINT : 0U),
                               .number = actor->activation_count + 1,
                               .item = wish->item,
                               .button = wish->button ? wish->button : world->rules->abilities.at[wish->ability].input,
                               .combo = wish->combo,
                               .target = wish->target    ? wish->target
                                         : actor->target ? actor->target
                                                         : actor->lock,
                               .point = actor->point,
                               .started = world->state.now,
                               .updated = world->state.now };
}

uint32_t rpi_ability_refusal(rp_world *world, const actor_state *actor, const request *wish, context *where) {
    const ability_def *def = &world->rules->abilities.at[wish->ability];
    if (!is_alive(actor)) {
        return RP_REASON_DEAD;
    }
    if (rpi_running(world, actor, wish->ability)) {
        return RP_REASON_RUNNING;
    }
    if (rpi_is_cooling(world, actor, def, wish->by_itself)) {
        return RP_REASON_COOLDOWN;
    }
    activation_state planned = draft(world, actor, wish);
    *where = rpi_activation_context(world, actor, &planned);
    where->flags |= CONTEXT_HELD; /* so that a tap starts what lasts `while: held` */
    rpi_bind_values(world, where, def->values, wish->values);
    if (!holds(world, where, def->admits)) {
        return RP_REASON_TAGS;
    }
    if (!holds(world, where, def->when) || !holds(world, where, def->condition)) {
        return RP_REASON_CONDITION;
    }
    return rpi_can_pay(world, where, def->cost) ? RP_REASON_NONE : RP_REASON_COST;
}

static void start_cooldowns(rp_world *world, actor_state *actor, const ability_def *def, const context *where) {
    FOR_SPAN (const cooldown_def, cooldown, world->rules->cooldowns, def->cooldowns) {
        moment time = evaluate_time(world, where, cooldown->time);
        if (time > 0) {
            time = time > SHORTEST_TIME ? time : SHORTEST_TIME;
            rpi_cooldown_set(world, actor, cooldown->name, time, time);
        }
    }
}

static rp_event *announce(rp_world *world, uint32_t kind, const actor_state *actor,
                          const activation_state *activation) {
    rp_event *event = rpi_emit(world, kind, actor->handle);
    event->name = symbol_hash(world->rules, ability_of(world, activation)->name);
    event->instance = activation->number;
    return event;
}

static void begin(rp_world *world, actor_state *actor, activation_state *activation, const context *where) {
    const ability_def *def = ability_of(world, activation);
    rpi_list_assign(world, &activation->values, where->values.at, where->values.count, sizeof(binding));
    rpi_timeline_plan(world, activation, where);
    rp_event *event = announce(world, RP_EVENT_ABILITY_STARTED, actor, activation);
    event->item = weapon_of(world, where);
    event->clip = symbol_hash(world->rules, def->clip);
    event->amount = activation->duration == NEVER ? -1 : moment_seconds(activation->duration);

    start_cooldowns(world, actor, def, where);
    rpi_assign(world, where, def->cost, actor->handle, -1, false);
    rpi_effect_hold(world, actor, def->grants, activation->item, activation->id, where->values);
    activation->threats = rpi_query_count(world, actor, def->cancelled_by);
    watch(world, actor, def->reads);
    rpi_combo_started(world, actor, activation);
    rpi_timeline_retime(world, actor, activation, where);
    rpi_timeline_play(world, actor, activation);
    rpi_trigger_plain(world, actor, TRIGGER_STARTED, 0, def->tags);
    cue_clip(world, actor);
}

uint32_t rpi_ability_start(rp_world *world, actor_state *actor, const request *wish) {
    /* Whatever led to it, an activation's luck comes from its number alone, which its player can predict. */
    lineage outer = world->cause;
    world->cause = (lineage){ .key = hash_mix(actor->handle, actor->activation_count + 1),
                              .triggers = outer.triggers,
                              .depth = outer.depth };
    world->cause.draws = (uint32_t)hash_mix((uint64_t)world->state.now, wish->ability); /* each try is a new chance */
    context where;
    uint32_t refusal = rpi_ability_refusal(world, actor, wish, &where);
    world->cause.draws = 0;
    expression cancels = world->rules->abilities.at[wish->ability].cancels;
    if (!refusal && cancels) {
        rpi_abilities_cancel(world, actor, cancels);
    }
    activation_state *activation = refusal ? nullptr : LIST_PUSH(activation_state, world, &actor->activations);
    if (activation) {
        *activation = draft(world, actor, wish);
        activation->id = ++actor->next_id;
        actor->activation_count++;
        begin(world, actor, activation, &where);
    }
    world->cause = outer;
    return refusal;
}

void rpi_ability_end(rp_world *world, actor_state *actor, activation_state *activation, bool cancelled) {
    const ability_def *def = ability_of(world, activation);
    if (def->on_end.count > 0) {
        context where = rpi_activation_context(world, actor, activation);
        where.flags |= cancelled ? CONTEXT_CANCELLED : 0;
        rpi_queue_actions(world, &where, def->on_end);
    }
    rpi_effects_release(world, actor, activation->id);
    announce(world, RP_EVENT_ABILITY_ENDED, actor, activation)->flags = cancelled ? RP_EVENT_CANCELLED : 0;
    rpi_combo_ended(world, actor, activation, cancelled);
    if (activation->started == world->state.now && !rpi_is_cooling(world, actor, def, true)) {
        rpi_cooldown_set(world, actor, def->name, world->tick_length, 0);
    }
    rpi_forget_visits(world, actor, activation->id);
    rpi_list_free(world, &activation->values);
    rpi_list_free(world, &activation->marks);
    LIST_REMOVE(activation_state, world, &actor->activations, activation);
    stir(world, actor);
    cue_clip(world, actor);
}

static activation_state *activation_at(const rp_world *world, const actor_state *actor, uint32_t index) {
    return LIST_AT(activation_state, world, actor->activations) + index;
}

void rpi_abilities_cancel(rp_world *world, actor_state *actor, expression query) {
    for (uint32_t index = 0; index < actor->activations.count;) {
        activation_state *activation = activation_at(world, actor, index);
        if (!query || rpi_tags_match(world->rules, query, ability_of(world, activation)->tags)) {
            rpi_ability_end(world, actor, activation, true);
        } else {
            index++;
        }
    }
}

static bool is_cancelled(const rp_world *world, const actor_state *actor, activation_state *activation) {
    uint32_t before = activation->threats;
    activation->threats = rpi_query_count(world, actor, ability_of(world, activation)->cancelled_by);
    grant source;
    return activation->threats > before ||
           ((activation->flags & ACTIVATION_GRANTED) &&
            !rpi_find_grant(world, actor, activation->ability, &activation->item, &source));
}

/* Returns whether it goes on. */
static bool review(rp_world *world, actor_state *actor, activation_state *activation, change_mask changed) {
    const ability_def *def = ability_of(world, activation);
    if ((changed & CHANGE_TAGS) && is_cancelled(world, actor, activation)) {
        rpi_ability_end(world, actor, activation, true);
        return false;
    }
    if (!(changed & def->reads)) {
        return true;
    }
    context where = rpi_activation_context(world, actor, activation);
    if (!holds(world, &where, def->condition)) {
        rpi_ability_end(world, actor, activation, false);
        return false;
    }
    rpi_timeline_retime(world, actor, activation, &where);
    return true;
}

void rpi_abilities_settle(rp_world *world, actor_state *actor, change_mask changed) {
    for (uint32_t index = 0; index < actor->activations.count;) {
        index += review(world, actor, activation_at(world, actor, index), changed);
    }
}
