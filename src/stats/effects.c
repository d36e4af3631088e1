/* The life of an effect: sent, stacked, paused, run and ended. What it gives is given in `give` and taken back in
 * `take_back`, and nowhere else. */
#include "stats/effects.h"

#include "state/timers.h"
#include "stats/attributes.h"

context rpi_effect_context(const rp_world *world, const actor_state *carrier, const effect_state *effect) {
    const item_state *item = effect->item ? rpi_find_item(world, carrier, effect->item) : NULL;
    return (context){ .self = carrier->handle,
                      .source = effect->source,
                      .target = carrier->handle,
                      .subject = carrier->handle,
                      .sender = effect->source,
                      .credit = effect->credit,
                      .side = !effect->source || effect->source == carrier->handle ? carrier->side : effect->side,
                      .flags = CONTEXT_CARRIED,
                      .item = effect->item,
                      .item_type = item ? item->type : 0,
                      .cause = def_of(world, effect)->label,
                      .instance = effect->id,
                      .stacks = effect->stacks,
                      .elapsed = world->state.now - effect->started,
                      .values = bindings_of(world, effect->values) };
}

context rpi_carrier_context(const rp_world *world, const actor_state *carrier, const effect_state *effect) {
    context where = rpi_effect_context(world, carrier, effect);
    where.sender = carrier->handle;
    where.credit = credit_of(carrier);
    where.side = carrier->side;
    return where;
}

static rp_event *announce(rp_world *world, uint32_t kind, const actor_state *actor, const effect_state *effect,
                          uint32_t name) {
    rp_event *event = rpi_emit(world, kind, actor->handle);
    event->name = symbol_hash(world->rules, name);
    event->source = effect->credit;
    event->instance = effect->id;
    event->amount = effect->stacks;
    return event;
}

/* ---- What an effect gives ---- */

static void count_tag(rp_world *world, actor_state *actor, uint32_t tag, bool gained) {
    FOR_EACH (tag_state, held, world, actor->tags) {
        if (held->tag == tag) {
            held->count += gained ? 1 : UINT32_MAX;
            if (held->count == 0) {
                LIST_REMOVE(tag_state, world, &actor->tags, held);
            }
            return;
        }
    }
    tag_state *added = gained ? LIST_PUSH(tag_state, world, &actor->tags) : NULL;
    if (added) {
        *added = (tag_state){ tag, 1 };
    }
}

static void count_tags(rp_world *world, actor_state *actor, const effect_def *def, bool gained) {
    FOR_SPAN (const uint32_t, tag, world->rules->refs, def->grants) {
        count_tag(world, actor, *tag, gained);
    }
}

static void mark_changed(rp_world *world, actor_state *actor, const effect_def *def) {
    actor->stale |= def->writes;
    unsettle(world, actor, CHANGE_TAGS);
}

static void grant_attributes(rp_world *world, actor_state *actor, const effect_state *effect) {
    uint32_t first = actor->attributes.count;
    rpi_attributes_add(world, &actor->attributes, def_of(world, effect)->attributes);
    for (uint32_t index = first; index < actor->attributes.count; index++) {
        LIST_AT(attribute_state, world, actor->attributes)[index].grant = effect->id;
    }
}

/* The effect may have moved when this returns. */
static void give(rp_world *world, actor_state *actor, const effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    count_tags(world, actor, def, true);
    mark_changed(world, actor, def);
    grant_attributes(world, actor, effect);
    if (def->cue) {
        announce(world, RP_EVENT_CUE_STARTED, actor, effect, def->cue);
    }
    uint32_t item = effect->item;
    uint32_t id = effect->id;
    FOR_SPAN (const uint32_t, held, world->rules->refs, def->effects) {
        rpi_effect_hold(world, actor, *held, item, id, (bindings){ 0 });
    }
}

static void take_back(rp_world *world, actor_state *actor, const effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    count_tags(world, actor, def, false);
    mark_changed(world, actor, def);
    if (def->cue) {
        announce(world, RP_EVENT_CUE_ENDED, actor, effect, def->cue);
    }
    if (def->effects.count > 0) {
        rpi_effects_release(world, actor, effect->id);
    }
}

void rpi_effect_pause(rp_world *world, actor_state *actor, effect_state *effect, bool paused) {
    effect->flags = (uint16_t)(paused ? effect->flags | EFFECT_PAUSED : effect->flags & ~EFFECT_PAUSED);
    (paused ? take_back : give)(world, actor, effect);
}

/* ---- Beginning ---- */

static void join_followers(rp_world *world, const actor_state *follower, const effect_state *effect) {
    actor_state *source = def_of(world, effect)->follows ? find_actor(world, effect->source) : NULL;
    if (!source) {
        return;
    }
    const rp_actor *followers = LIST_AT(rp_actor, world, source->followers);
    uint32_t index = source->followers.count;
    while (index > 0 && followers[index - 1] > follower->handle) {
        index--;
    }
    bool known = index > 0 && followers[index - 1] == follower->handle;
    rp_actor *entry = known ? NULL : rpi_list_insert(world, &source->followers, index, 1, sizeof *entry);
    if (entry) {
        *entry = follower->handle;
    }
    source->watches |= CHANGE_FOLLOWED;
}

static moment after(rp_world *world, const context *where, expression time) {
    moment wait = evaluate_time(world, where, time);
    return world->state.now + (wait > SHORTEST_TIME ? wait : SHORTEST_TIME);
}

static void start_duration(rp_world *world, const actor_state *actor, effect_state *effect, const context *where) {
    const effect_def *def = def_of(world, effect);
    moment expires = def->life == LIFE_TIMED ? after(world, where, def->duration) : NEVER;
    /* A timer that comes too early sets the next, so an effect that is refreshed again and again needs only one. */
    if (effect->expires <= world->state.now || expires < effect->expires) {
        rpi_timer_set(world, TIMER_EXPIRY, actor, effect->id, expires, effect->started);
    }
    effect->expires = expires;
}

static void start_period(rp_world *world, const actor_state *actor, effect_state *effect, const context *where) {
    expression every = def_of(world, effect)->every;
    effect->next_period = every ? after(world, where, every) : NEVER;
    rpi_timer_set(world, TIMER_PERIOD, actor, effect->id, effect->next_period, effect->started);
}

static void run(rp_world *world, const actor_state *actor, const effect_state *effect, context *where) {
    if (is_alive(actor) && !(effect->flags & EFFECT_PAUSED)) {
        where->flags |= def_of(world, effect)->every ? CONTEXT_PERIODIC : 0;
        rpi_queue_actions(world, where, def_of(world, effect)->actions);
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
    join_followers(world, actor, effect);
}

static void greet(rp_world *world, const actor_state *actor, const effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    if (def->actions.count > 0 && (def->immediate || !def->every)) {
        context where = rpi_effect_context(world, actor, effect);
        run(world, actor, effect, &where);
    }
    rpi_trigger_own(world, actor, effect, TRIGGER_APPLIED);
}

static uint32_t begin(rp_world *world, actor_state *actor, uint32_t row, const context *where, uint32_t owner) {
    const effect_def *def = &world->rules->effects.at[row];
    effect_state *effect = actor->effects.count < MAX_EFFECTS ? LIST_PUSH(effect_state, world, &actor->effects) : NULL;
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
    start_duration(world, actor, effect, where);
    start_period(world, actor, effect, where);
    actor->hooks |= def->hooks;
    if (def->clip) {
        cue_clip(world, actor);
    }
    watch(world, actor, def->reads);
    if (!def->owned) {
        announce(world, RP_EVENT_EFFECT_STARTED, actor, effect, def->name)->clip = symbol_hash(world->rules, def->clip);
    }
    effect->flags = holds(world, where, def->condition) ? 0 : EFFECT_PAUSED;
    unsettle(world, actor, CHANGE_TAGS);
    greet(world, actor, effect);
    if (!(effect->flags & EFFECT_PAUSED)) {
        give(world, actor, effect);
    }
    return id;
}

static void restack(rp_world *world, actor_state *actor, effect_state *effect, const context *where, uint32_t limit) {
    const effect_def *def = def_of(world, effect);
    uint32_t wanted = effect->stacks + where->stacks;
    uint16_t stacks = (uint16_t)(wanted < limit ? wanted : limit);
    bool differs = stacks != effect->stacks || effect->values.count + where->values.count > 0;
    take_source(world, actor, effect, where);
    if (stacks != effect->stacks) {
        effect->stacks = stacks;
        announce(world, RP_EVENT_EFFECT_STACKED, actor, effect, def->name);
    }
    context stacked = *where;
    stacked.stacks = stacks;
    if (!def->keeps_duration) {
        start_duration(world, actor, effect, &stacked);
    }
    if (def->resets_period) {
        start_period(world, actor, effect, &stacked);
    }
    if (differs) {
        mark_changed(world, actor, def);
    }
    greet(world, actor, effect);
    if (wanted > limit) {
        rpi_trigger_own(world, actor, effect, TRIGGER_OVERFLOWED);
    }
}

static effect_state *find_stack(const rp_world *world, const actor_state *actor, uint32_t row, rp_actor credit) {
    bool per_source = world->rules->effects.at[row].per_source;
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def == row && !effect->owner && (!per_source || effect->credit == credit)) {
            return effect;
        }
    }
    return NULL;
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

/* As the effect will see things, with its values bound. */
static context arrival_context(rp_world *world, const context *sender, const actor_state *target, const effect_def *def,
                               uint32_t item, bindings given) {
    context where = { .self = target->handle,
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
                      .launch = sender->launch,
                      .hit = sender->hit };
    if (def->keeps + given.count > 0) {
        where.values = rpi_bind_values(world, &where, def->values, given);
    }
    return where;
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
    context where = arrival_context(world, sender, target, rule, 0, given);
    if (!holds(world, &where, rule->admits)) {
        return RP_REASON_TAGS;
    }
    if (rule->life == LIFE_INSTANT) {
        rpi_queue_actions(world, &where, rule->actions);
        return RP_REASON_NONE;
    }
    /* So that complete resistance to a stun means no stun, and not a very short one. */
    uint32_t limit = rule->stacking ? evaluate_count(world, &where, rule->stack_limit, MAX_STACKS, MAX_STACKS) : 1;
    lineage undrawn = world->cause;
    if (limit == 0 || (rule->life == LIFE_TIMED && evaluate_time(world, &where, rule->duration) == 0)) {
        return RP_REASON_CONDITION;
    }
    world->cause = undrawn;
    effect_state *stack = rule->stacking ? find_stack(world, target, def, where.credit) : NULL;
    if (stack) {
        where.stacks = stacks < MAX_STACKS ? stacks : MAX_STACKS;
        restack(world, target, stack, &where, limit);
        return RP_REASON_NONE;
    }
    where.stacks = stacks < limit ? stacks : limit;
    return begin(world, target, def, &where, 0) ? RP_REASON_NONE : RP_REASON_FULL;
}

uint32_t rpi_effect_hold(rp_world *world, actor_state *actor, uint32_t def, uint32_t item, uint32_t owner,
                         bindings given) {
    if (!def) {
        return 0;
    }
    const effect_def *rule = &world->rules->effects.at[def];
    context self = context_of(actor);
    context where = arrival_context(world, &self, actor, rule, item, given);
    /* An ability's grants read its values, which are not theirs. */
    where.values = rule->values.count == 0 ? given : where.values;
    if (rule->life == LIFE_INSTANT) {
        rpi_queue_actions(world, &where, rule->actions);
        return 0;
    }
    return begin(world, actor, def, &where, owner);
}

/* ---- Running and ending ---- */

void rpi_effect_period(rp_world *world, actor_state *actor, uint32_t id) {
    effect_state *effect = rpi_find_effect(world, actor, id);
    if (effect && effect->next_period == world->state.now) {

        context where = rpi_effect_context(world, actor, effect);
        start_period(world, actor, effect, &where);
        run(world, actor, effect, &where);
    }
}

void rpi_effect_end(rp_world *world, actor_state *actor, effect_state *effect, bool expired) {
    const effect_def *def = def_of(world, effect);
    if (expired) {
        rpi_trigger_own(world, actor, effect, TRIGGER_EXPIRED);
    }
    rpi_trigger_own(world, actor, effect, TRIGGER_REMOVED);
    if (!(effect->flags & EFFECT_PAUSED)) {
        take_back(world, actor, effect);
    }
    if (!def->owned) {
        announce(world, RP_EVENT_EFFECT_ENDED, actor, effect, def->name)->flags = expired ? 0 : RP_EVENT_CANCELLED;
    }
    if (actor->visits.count > 0) {
        rpi_forget_visits(world, actor, effect->id);
    }
    rpi_list_free(world, &effect->values);
    effect->def = 0;
    actor->flags |= ACTOR_LITTERED;
    unsettle(world, actor, CHANGE_TAGS);
}

void rpi_effects_release(rp_world *world, actor_state *actor, uint32_t owner) {
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def && effect->owner == owner) {
            rpi_effect_end(world, actor, effect, false);
        }
    }
}

void rpi_effect_expire(rp_world *world, actor_state *actor, uint32_t id) {
    effect_state *effect = rpi_find_effect(world, actor, id);
    if (effect && effect->expires > world->state.now) {
        rpi_timer_set(world, TIMER_EXPIRY, actor, id, effect->expires, effect->started);
    }
    if (!effect || effect->expires != world->state.now) {
        return;
    }

    const effect_def *def = def_of(world, effect);
    if (!def->expire_one || effect->stacks == 1) {
        rpi_effect_end(world, actor, effect, true);
        return;
    }
    effect->stacks--;
    context where = rpi_effect_context(world, actor, effect);
    start_duration(world, actor, effect, &where);
    announce(world, RP_EVENT_EFFECT_STACKED, actor, effect, def->name);
    mark_changed(world, actor, def);
}

void rpi_effects_sweep(rp_world *world, actor_state *actor) {
    effect_state *kept = effect_at(world, actor, 0);
    uint32_t hooks = 0;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        hooks |= def_of(world, effect)->hooks;
        if (kept != effect) {
            *kept = *effect;
        }
        kept += effect->def != 0;
    }
    uint32_t count = (uint32_t)(kept - effect_at(world, actor, 0));
    rpi_list_remove(world, &actor->effects, count, actor->effects.count - count, sizeof *kept);
    actor->hooks = hooks;
    actor->flags &= ~(uint32_t)ACTOR_LITTERED;
}

void rpi_effects_rebuild(rp_world *world, actor_state *actor) {
    rpi_list_free(world, &actor->tags);
    actor->hooks = 0;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        count_tags(world, actor, active_def(world, effect), true);
        actor->hooks |= def_of(world, effect)->hooks;
        join_followers(world, actor, effect);
        rpi_timer_set(world, TIMER_EXPIRY, actor, effect->id, effect->expires, effect->started);
        rpi_timer_set(world, TIMER_PERIOD, actor, effect->id, effect->next_period, effect->started);
    }
}

static bool holds_effect(const rp_world *world, const actor_state *actor, uint32_t owner, uint32_t row) {
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        if (effect->def == row && effect->owner == owner) {
            return true;
        }
    }
    return false;
}

static bool lists_effect(const rp_rules *rules, const effect_def *owner, uint32_t row) {
    FOR_SPAN (const uint32_t, held, rules->refs, owner->effects) {
        if (*held == row) {
            return true;
        }
    }
    return false;
}

/* What is left of its time and its period stands, as long as it still has them. */
static void retune_effect(rp_world *world, actor_state *actor, effect_state *effect) {
    const effect_def *def = def_of(world, effect);
    context where = rpi_effect_context(world, actor, effect);
    uint32_t limit = def->stacking ? evaluate_count(world, &where, def->stack_limit, MAX_STACKS, MAX_STACKS) : 1;
    if (limit > 0 && effect->stacks > limit) {
        effect->stacks = (uint16_t)limit;
        announce(world, RP_EVENT_EFFECT_STACKED, actor, effect, def->name);
    }
    if ((def->life == LIFE_TIMED) != (effect->expires != NEVER)) {
        start_duration(world, actor, effect, &where);
    }
    if ((def->every != 0) != (effect->next_period != NEVER)) {
        start_period(world, actor, effect, &where);
    }
    if (def->life == LIFE_INSTANT) {
        rpi_effect_end(world, actor, effect, false);
    } else if (!def->condition && (effect->flags & EFFECT_PAUSED)) {
        rpi_effect_pause(world, actor, effect, false);
    }
}

void rpi_effects_retune(rp_world *world, actor_state *actor) {
    uint32_t innate = type_of(world, actor)->innate;
    if (!holds_effect(world, actor, 0, innate)) {
        rpi_effect_hold(world, actor, innate, 0, 0, (bindings){ 0 });
    }
    for (uint32_t index = 0; index < actor->effects.count; index++) {
        if (effect_at(world, actor, index)->def) {
            retune_effect(world, actor, effect_at(world, actor, index));
        }
        effect_state effect = *effect_at(world, actor, index);
        const effect_state *owner = rpi_find_effect(world, actor, effect.owner);
        if (effect.def && owner && !lists_effect(world->rules, def_of(world, owner), effect.def)) {
            rpi_effect_end(world, actor, effect_at(world, actor, index), false);
        } else if (effect.def && !(effect.flags & EFFECT_PAUSED)) {
            grant_attributes(world, actor, &effect);
            FOR_SPAN (const uint32_t, held, world->rules->refs, def_of(world, &effect)->effects) {
                if (world->rules->effects.at[*held].life == LIFE_FOREVER &&
                    !holds_effect(world, actor, effect.id, *held)) {
                    rpi_effect_hold(world, actor, *held, effect.item, effect.id, (bindings){ 0 });
                }
            }
        }
    }
}
