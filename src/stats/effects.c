/* The life of an effect: sent, stacked, run and ended. */
#include "stats/effects.h"

#include "stats/deadlines.h"
#include "stats/gifts.h"
#include "stats/prefetch.h"

void rpi_effect_context(const rp_world *world, const actor_state *carrier, const effect_state *effect, context *where) {
    *where = (context){ .self = carrier->handle,
                        .source = effect->source,
                        .target = carrier->handle,
                        .subject = carrier->handle,
                        .sender = effect->source,
                        .credit = effect->credit,
                        .side = !effect->source || effect->source == carrier->handle ? carrier->side : effect->side,
                        .flags = CONTEXT_CARRIED,
                        .cause = def_of(world, effect)->label,
                        .instance = effect->id,
                        .stacks = effect->stacks,
                        .elapsed = world->state.now - effect->started };
    if (effect->values.count > 0) {
        where->values = bindings_of(world, effect->values);
    }
    if (effect->item) {
        const item_state *item = rpi_find_item(world, carrier, effect->item);
        where->item = effect->item;
        where->item_type = item ? item->type : 0;
    }
}

void rpi_carrier_context(const rp_world *world, const actor_state *carrier, const effect_state *effect,
                         context *where) {
    rpi_effect_context(world, carrier, effect, where);
    where->sender = carrier->handle;
    where->credit = credit_of(carrier);
    where->side = carrier->side;
}

/* ---- Beginning ---- */

/* In which its `do` can be queued. nullptr on failure. */
static context *running_context(rp_world *world, const actor_state *actor, const effect_state *effect) {
    context *where = SCRATCH(context, world, 1);
    if (where) {
        rpi_effect_context(world, actor, effect, where);
        where->flags |= def_of(world, effect)->every ? CONTEXT_PERIODIC : 0;
        if (where->values.count > 0) {
            where->values = rpi_keep_bindings(world, where->values);
        }
    }
    return where;
}

static void run(rp_world *world, const actor_state *actor, const effect_state *effect, context *where) {
    if (is_alive(actor) && !(effect->flags & EFFECT_PAUSED)) {
        queue_kept(world, where, def_of(world, effect)->actions);
    }
}

/* What every application does, the first or a later one. */
static void take_source(rp_world *world, const actor_state *actor, effect_state *effect, const context *where) {
    effect->source = where->sender;
    effect->credit = where->credit;
    effect->side = where->side;
    if (effect->values.count + where->values.count > 0) {
        rpi_list_assign(world, &effect->values, where->values.at, where->values.count, sizeof(binding));
    }
    if (def_of(world, effect)->follows) {
        rpi_join_followers(world, actor, effect);
    }
}

static void greet(rp_world *world, const actor_state *actor, const effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    if (def->actions.count > 0 && (def->immediate || !def->every)) {
        run(world, actor, effect, running_context(world, actor, effect));
    }
    trigger_own(world, actor, effect, TRIGGER_APPLIED);
}

static uint32_t begin(rp_world *world, actor_state *actor, uint32_t row, const context *where, uint32_t owner) {
    const effect_def *def = &world->rules->effects.at[row];
    effect_state *effect =
        actor->effects.count < MAX_EFFECTS ? LIST_PUSH(effect_state, world, &actor->effects) : nullptr;
    if (!effect) {
        return 0;
    }
    uint32_t id = ++actor->next_id;
    *effect = (effect_state){ .id = id,
                              .def = row,
                              .stacks = (uint16_t)where->stacks,
                              .item = where->item,
                              .owner = owner,
                              .started = world->state.now };
    take_source(world, actor, effect, where);
    start_duration(world, effect, where);
    start_period(world, effect, where);
    remind_of_effect(world, actor, effect);
    actor->hooks |= def->hooks;
    if (def->clip) {
        cue_clip(world, actor);
    }
    watch(world, actor, def->reads);
    if (!def->owned) {
        announce_effect(world, RP_EVENT_EFFECT_STARTED, actor, effect, def->name)->clip =
            symbol_hash(world->rules, def->clip);
    }
    effect->flags = holds(world, where, def->condition) ? 0 : EFFECT_PAUSED;
    unsettle(world, actor, CHANGE_TAGS);
    greet(world, actor, effect);
    if (!(effect->flags & EFFECT_PAUSED)) {
        rpi_gifts_give(world, actor, effect);
    }
    return id;
}

/* The context has the stacks that are added. */
static void restack(rp_world *world, actor_state *actor, effect_state *effect, context *where, uint32_t limit) {
    const effect_def *def = def_of(world, effect);
    uint32_t wanted = effect->stacks + where->stacks;
    where->stacks = wanted < limit ? wanted : limit;
    if (effect->values.count + where->values.count > 0) {
        mark_gifts_changed(world, actor, def);
    }
    take_source(world, actor, effect, where);
    if (where->stacks != effect->stacks) {
        rpi_gifts_restack(world, actor, effect, where->stacks);
    }
    moment old_end = effect->expires;
    if (!def->keeps_duration) {
        start_duration(world, effect, where);
    }
    if (def->resets_period) {
        start_period(world, effect, where);
    }
    if (def->resets_period || effect->expires < old_end) {
        remind_of_effect(world, actor, effect);
    }
    greet(world, actor, effect);
    if (wanted > limit) {
        trigger_own(world, actor, effect, TRIGGER_OVERFLOWED);
    }
}

static effect_state *find_stack(const rp_world *world, const actor_state *actor, uint32_t row, rp_actor credit) {
    bool per_source = world->rules->effects.at[row].per_source;
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def == row && !effect->owner && (!per_source || effect->credit == credit)) {
            return effect;
        }
    }
    return nullptr;
}

static bool is_immune(const rp_world *world, const actor_state *actor, const effect_def *to) {
    if (!(actor->hooks & HOOK_IMMUNITY)) {
        return false;
    }
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        if (rpi_tags_match(world->rules, active_def(world, effect)->immune_to, to->tags)) {
            return true;
        }
    }
    return false;
}

/* As the effect will see things, with its values bound. It lasts for the instant; nullptr on failure. */
static inline context *arrival_context(rp_world *world, const context *sender, const actor_state *target,
                                       const effect_def *def, uint32_t item, bindings given) {
    context *where = SCRATCH(context, world, 1);
    if (!where) {
        return nullptr;
    }
    *where = (context){ .self = target->handle,
                        .source = sender->sender,
                        .target = target->handle,
                        .subject = target->handle,
                        .sender = sender->sender,
                        .credit = sender->credit,
                        .side = sender->sender ? sender->side : target->side,
                        .item = item,
                        .item_type = sender->item_type,
                        .cause = def->label,
                        .stacks = 1,
                        .hit = sender->hit };
    if (sender->launch.count > 0) {
        where->launch = rpi_keep_bindings(world, sender->launch);
    }
    if (def->keeps + given.count > 0) {
        rpi_bind_values(world, where, def->values, given);
    }
    return where;
}

OUT_OF_LINE static uint32_t begin_or_stack(rp_world *world, actor_state *target, uint32_t def, context *where,
                                           uint32_t stacks) {
    const effect_def *rule = &world->rules->effects.at[def];
    uint32_t limit = rule->stacking ? evaluate_count(world, where, rule->stack_limit, MAX_STACKS, MAX_STACKS) : 1;
    uint32_t draws = world->cause.draws;
    /* So that complete resistance to a stun means no stun, and not a very short one. */
    if (limit == 0 || (rule->life == LIFE_TIMED && evaluate_time(world, where, rule->duration) == 0)) {
        return RP_REASON_CONDITION;
    }
    world->cause.draws = draws;
    effect_state *stack = rule->stacking ? find_stack(world, target, def, where->credit) : nullptr;
    uint32_t most = stack ? MAX_STACKS : limit;
    where->stacks = stacks < most ? stacks : most;
    if (stack) {
        restack(world, target, stack, where, limit);
        return RP_REASON_NONE;
    }
    uint32_t id = begin(world, target, def, where, 0);
    if (id && rule->stacking && stacks > limit) {
        trigger_own(world, target, rpi_find_effect(world, target, id), TRIGGER_OVERFLOWED);
    }
    return id ? RP_REASON_NONE : RP_REASON_FULL;
}

uint32_t rpi_effect_apply(rp_world *world, const context *sender, actor_state *target, uint32_t def, bindings given,
                          uint32_t stacks) {
    const effect_def *rule = &world->rules->effects.at[def];
    if (!def || stacks == 0 || (target->flags & ACTOR_PROXY)) {
        return RP_REASON_NONE;
    }
    if (rule->life == LIFE_TIMED && !is_alive(target)) {
        return RP_REASON_DEAD;
    }
    if (is_immune(world, target, rule)) {
        rp_event *event = rpi_emit(world, RP_EVENT_IMMUNE, target->handle);
        event->name = symbol_hash(world->rules, rule->name);
        event->source = sender->credit;
        return RP_REASON_IMMUNE;
    }
    context *where = arrival_context(world, sender, target, rule, 0, given);
    if (!where || !holds(world, where, rule->admits)) {
        return RP_REASON_TAGS;
    }
    if (rule->life == LIFE_INSTANT) {
        queue_kept(world, where, rule->actions);
        return RP_REASON_NONE;
    }
    return begin_or_stack(world, target, def, where, stacks);
}

uint32_t rpi_effect_hold(rp_world *world, actor_state *actor, uint32_t def, uint32_t item, uint32_t owner,
                         bindings given) {
    if (!def) {
        return 0;
    }
    const effect_def *rule = &world->rules->effects.at[def];
    context self = context_of(actor);
    context *where = arrival_context(world, &self, actor, rule, item, given);
    if (!where) {
        return 0;
    }
    /* An ability's grants read its values, which are not theirs. */
    where->values = rule->values.count == 0 ? given : where->values;
    if (rule->life == LIFE_INSTANT) {
        rpi_queue_actions(world, where, rule->actions);
        return 0;
    }
    return begin(world, actor, def, where, owner);
}

/* ---- Running and ending ---- */

static effect_state *effect_of(const rp_world *world, const actor_state *actor, const timer *reminder) {
    effect_state *effect = find_effect_among(world, actor, timer_id(reminder), timer_reach(reminder, actor));
    return effect && is_in_turn(reminder, effect->started) ? effect : nullptr;
}

FLATTENED void rpi_effect_period(rp_world *world, actor_state *actor, const timer *reminder) {
    effect_state *effect = effect_of(world, actor, reminder);
    context *where =
        effect && effect->next_period == world->state.now ? running_context(world, actor, effect) : nullptr;
    if (!where) {
        return;
    }
    start_period(world, effect, where);
    if (effect->expires > world->state.now) {
        remind_of_effect(world, actor, effect);
    }
    run(world, actor, effect, where);
}

static void leave_litter(rp_world *world, actor_state *actor, const effect_state *effect) {
    uint32_t ended = (uint32_t)(effect - effect_at(world, actor, 0)) + 1;
    rp_actor *littered = actor->first_ended ? nullptr : WORLD_PUSH(world, &world->littered);
    if (littered) {
        *littered = actor->handle;
    }
    if (littered || ended < actor->first_ended) {
        actor->first_ended = ended;
    }
}

void rpi_effect_end(rp_world *world, actor_state *actor, effect_state *effect, bool expired) {
    const effect_def *def = def_of(world, effect);
    if (expired) {
        trigger_own(world, actor, effect, TRIGGER_EXPIRED);
    }
    trigger_own(world, actor, effect, TRIGGER_REMOVED);
    if (!(effect->flags & EFFECT_PAUSED)) {
        rpi_gifts_take_back(world, actor, effect);
    }
    if (!def->owned) {
        announce_effect(world, RP_EVENT_EFFECT_ENDED, actor, effect, def->name)->flags =
            expired ? 0 : RP_EVENT_CANCELLED;
    }
    if (actor->visits.count > 0) {
        rpi_forget_visits(world, actor, effect->id);
    }
    if (effect->values.count > 0) {
        rpi_list_free(world, &effect->values);
    }
    effect->def = 0;
    actor->flags |= def->hooks ? ACTOR_UNHOOKED : 0;
    leave_litter(world, actor, effect);
    unsettle(world, actor, CHANGE_TAGS);
}

void rpi_effects_release(rp_world *world, actor_state *actor, uint32_t owner) {
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def && effect->owner == owner) {
            rpi_effect_end(world, actor, effect, false);
        }
    }
}

void rpi_effect_expire(rp_world *world, actor_state *actor, const timer *reminder) {
    effect_state *effect = effect_of(world, actor, reminder);
    if (!effect || effect->expires < world->state.now) {
        return;
    }
    if (effect->expires == world->state.now) {
        if (!def_of(world, effect)->expire_one || effect->stacks == 1) {
            rpi_effect_end(world, actor, effect, true);
            return;
        }
        rpi_gifts_restack(world, actor, effect, effect->stacks - 1U);
        context where;
        rpi_effect_context(world, actor, effect, &where);
        start_duration(world, effect, &where);
    }
    remind_of_effect(world, actor, effect);
}

static void sweep(rp_world *world, actor_state *actor) {
    effect_state *first = effect_at(world, actor, 0);
    effect_state *end = first + actor->effects.count;
    effect_state *kept = first + actor->first_ended - 1;
    for (const effect_state *effect = kept; effect < end; effect++) {
        if (effect->def) {
            *kept++ = *effect;
        }
    }
    rpi_list_truncate(world, &actor->effects, (uint32_t)(kept - first), sizeof *kept);
    actor->first_ended = 0;
    if (actor->flags & ACTOR_UNHOOKED) {
        actor->flags &= ~(uint32_t)ACTOR_UNHOOKED;
        actor->hooks = 0;
        FOR_EACH (const effect_state, effect, world, actor->effects) {
            actor->hooks |= def_of(world, effect)->hooks;
        }
    }
}

void rpi_effects_sweep(rp_world *world) {
    for (uint32_t index = 0; index < world->littered.count; index++) {
        actor_state *actor = find_actor(world, world->littered.at[index]);
        if (index + PREFETCH_AHEAD < world->littered.count) {
            const actor_state *far = occupant(world, world->littered.at[index + PREFETCH_AHEAD]);
            prefetch_head(far);
            prefetch_line(&far->first_ended);
            prefetch_litter(world, occupant(world, world->littered.at[index + PREFETCH_AHEAD / 3]));
        }
        if (actor && actor->first_ended) {
            sweep(world, actor);
        }
    }
    world->littered.count = 0;
}
