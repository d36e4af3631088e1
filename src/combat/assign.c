#include "combat/assign.h"

#include "inventory/inventory.h"
#include "state/timers.h"

static actor_state *actor_for(const rp_world *world, const context *where, const assignment_def *entry,
                              rp_actor subject) {
    return find_simulated(world, entry->who == WHO_DEFAULT ? subject : who_is(world, where, entry->who));
}

static attribute_ref attribute_for(const rp_world *world, const context *where, const assignment_def *entry,
                                   rp_actor subject) {
    if (entry->who == WHO_DEFAULT && subject != where->self) {
        return find_attribute(world, find_actor(world, subject), entry->id);
    }
    return resolve_attribute(world, where, entry->who, entry->id);
}

void rpi_cooldown_set(rp_world *world, actor_state *actor, uint32_t name, moment left, moment length) {
    cooldown_state *cooldown = rpi_find_cooldown(world, actor, name);
    if (left > 0 && (cooldown || (cooldown = LIST_PUSH(cooldown_state, world, &actor->cooldowns)))) {
        *cooldown = (cooldown_state){ name, world->state.now + left, length };
        set_timer(world, TIMER_STIR, actor, 0, cooldown->ends, 0);
    } else if (cooldown) {
        LIST_REMOVE(cooldown_state, world, &actor->cooldowns, cooldown);
        stir(world, actor);
    }
}

static void assign_cooldown(rp_world *world, actor_state *actor, uint32_t name, double seconds, bool sets) {
    moment before = rpi_cooldown_left(world, actor, name);
    moment left = moment_from_seconds(seconds + (sets ? 0 : moment_seconds(before)));
    moment length = before > 0 ? rpi_find_cooldown(world, actor, name)->length : 0;
    if (left != before) {
        rpi_cooldown_set(world, actor, name, left, left > length ? left : length);
    }
}

static void assign_items(rp_world *world, actor_state *actor, uint32_t type, double amount, bool sets) {
    amount = amount_snap(amount) - (sets ? (double)rpi_count_items(world, actor, type) : 0);
    uint32_t count = (uint32_t)number_min(number_abs(number_floor(amount)), UINT32_MAX);
    if (count > 0) {
        (amount > 0 ? rpi_inventory_give : rpi_inventory_take)(world, actor, type, count);
    }
}

static void assign(rp_world *world, const context *where, const assignment_def *entry, rp_actor subject, double amount,
                   bool sets) {
    if (entry->place == PLACE_ATTRIBUTE) {
        attribute_ref ref = attribute_for(world, where, entry, subject);
        write_base(world, ref, amount + (ref.attribute && !sets ? ref.attribute->base : 0));
        return;
    }
    actor_state *actor = actor_for(world, where, entry, subject);
    if (actor) {
        (entry->place == PLACE_COOLDOWN ? assign_cooldown : assign_items)(world, actor, entry->id, amount, sets);
    }
}

void rpi_assign(rp_world *world, const context *where, span entries, rp_actor subject, double scale, bool sets) {
    const assignment_def *first = &world->rules->assignments.at[entries.first];
    double *amounts = entries.count > 0 ? SCRATCH(double, world, entries.count) : nullptr;
    for (uint32_t index = 0; amounts && index < entries.count; index++) {
        amounts[index] = evaluate(world, where, first[index].amount) * scale;
    }
    for (uint32_t index = 0; amounts && index < entries.count; index++) {
        assign(world, where, &first[index], subject, amounts[index], sets);
    }
}

static double available(const rp_world *world, const context *where, const assignment_def *entry) {
    if (entry->place == PLACE_ATTRIBUTE) {
        const attribute_state *held = attribute_for(world, where, entry, where->self).attribute;
        return !held ? 0 : held->current - (held->flags & ATTRIBUTE_POOL ? held->min : number_max(held->min, 0));
    }
    const actor_state *actor = actor_for(world, where, entry, where->self);
    if (!actor) {
        return 0;
    }
    return entry->place == PLACE_ITEMS ? (double)rpi_count_items(world, actor, entry->id)
                                       : moment_seconds(rpi_cooldown_left(world, actor, entry->id));
}

bool rpi_can_pay(rp_world *world, const context *where, span cost) {
    FOR_SPAN (const assignment_def, entry, world->rules->assignments, cost) {
        double amount = amount_snap(evaluate(world, where, entry->amount));
        if (amount > 0 && amount > amount_snap(available(world, where, entry))) {
            return false;
        }
    }
    return true;
}
