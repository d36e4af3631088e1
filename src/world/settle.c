/* What follows from a change to an actor, across every layer. */
#include "world/settle.h"

#include "combat/life.h"
#include "inventory/inventory.h"
#include "stats/attributes.h"

/* Rules whose changes undo each other stop here, and go on when something next changes. */
constexpr int MAX_SETTLING_ROUNDS = 32;

static bool is_out_of_health(const rp_world *world, const actor_state *actor) {
    const attribute_state *health = own_attribute(world, actor, world->rules->settings.health);
    return health && (health->current <= 0 || health->base <= 0) && is_alive(actor) && !world->predicting;
}

/* Clamps wait until nothing more follows, so that swapping one armour for another never costs health. */
static void settle_actor(rp_world *world, actor_state *actor, rp_actor culprit) {
    change_mask all = 0;
    for (uint32_t round = 0; round < MAX_SETTLING_ROUNDS; round++) {
        change_mask changed = rpi_stats_follow(world, actor);
        all |= changed;
        if (changed & (CHANGE_ITEMS | type_of(world, actor)->slots_read)) {
            rpi_inventory_settle(world, actor, changed);
        }
        if (actor->activations.count > 0) {
            rpi_abilities_settle(world, actor, changed);
        }
        if (actor->changed | actor->stale) {
            continue;
        }
        bool health_changed = (all | actor->touched) & CHANGE_OF(world->rules->settings.health);
        rpi_stats_finish(world, actor, all);
        if (health_changed && is_out_of_health(world, actor)) {
            rpi_kill(world, actor, culprit != credit_of(actor) ? culprit : 0, nullptr);
        }
        if (!(actor->changed | actor->stale)) {
            break;
        }
    }
    if (actor->changed | actor->stale) {
        rpi_stats_follow(world, actor);
        rpi_stats_finish(world, actor, 0);
        actor->changed = 0;
    }
    actor->flags &= ~(uint32_t)ACTOR_UNSETTLED;
    if (all && is_waiting(actor)) {
        stir(world, actor);
    }
}

void rpi_settle(rp_world *world, rp_actor culprit) {
    for (uint32_t index = 0; index < world->unsettled.count; index++) {
        actor_state *actor = find_actor(world, world->unsettled.at[index]);
        if (actor) {
            settle_actor(world, actor, culprit);
        }
    }
    world->unsettled.count = 0;
}
