#include "combat/life.h"

#include "combat/damage.h"
#include "inventory/inventory.h"
#include "motion/motion.h"
#include "state/timers.h"
#include "stats/attributes.h"
#include "stats/effects.h"

constexpr int CREDIT_TIME = 5 * SECOND;
constexpr int MAX_ATTACKERS = 8;

void rpi_look(actor_state *actor, rp_vec3 direction, bool turns) {
    rp_vec3 aim = vec3_normalize(direction);
    if (vec3_dot(aim, aim) > 0) {
        actor->aim = aim;
    }
    if (turns && aim.x * aim.x + aim.z * aim.z > 1e-10f) {
        actor->facing = vec3_normalize(flattened(aim));
    }
}

static void come_alive(rp_world *world, actor_state *actor, bool restock) {
    const actor_def *type = type_of(world, actor);
    actor->flags |= ACTOR_ALIVE | (actor->flags & RP_DRIVE_MOVE ? 0U : ACTOR_GROUNDED);
    actor->born = world->state.now;
    rp_event *event = rpi_emit(world, RP_EVENT_SPAWNED, actor->handle);
    event->name = symbol_hash(world->rules, type->name);
    event->source = actor->owner;
    event->point = actor->position;
    event->direction = actor->facing;

    rpi_attributes_add(world, &actor->attributes, type->attributes);
    actor->stale = CHANGE_ATTRIBUTES;
    watch(world, actor, type->reads | type->slots_read);
    unsettle(world, actor, CHANGE_TAGS);
    rpi_effect_hold(world, actor, type->innate, 0, 0, (bindings){});
    actor->seen = rpi_stats_follow(world, actor);
    if (restock) {
        rpi_inventory_stock(world, actor);
    }
    unsettle(world, actor, CHANGE_ITEMS);
    rpi_trigger_plain(world, actor, TRIGGER_SPAWNED, 0, (span){});
    wake(world, actor);
    rpi_pose_cut(world, actor);
    unpose(world, actor);
}

actor_state *rpi_spawn(rp_world *world, const birth *newborn) {
    actor_state *actor = rpi_actor_add(world, newborn->type);
    if (!actor) {
        return nullptr;
    }
    actor->flags = newborn->drive;
    actor->team = newborn->team;
    actor->owner = newborn->owner;
    actor->side = side_of(actor);
    actor->user_tag = newborn->user_tag;
    /* Its player learns this seed, and one hash alone could be run backwards to the world's. */
    actor->seed = hash_mix(world->state.seed, actor->handle) ^ hash_mix(~world->state.seed, actor->handle);
    actor->position = newborn->position;
    actor->facing = vec3(0, 0, 1);
    actor->aim = actor->facing;
    rpi_look(actor, newborn->facing, true);
    actor->expires = newborn->expires;
    set_timer(world, TIMER_LIFETIME, actor, 0, actor->expires, 0);
    come_alive(world, actor, true);
    return actor;
}

/* What its items grant stays, and is the inventory's to take back. */
void rpi_revive(rp_world *world, actor_state *actor, bool restock) {
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def && !effect->item && !effect->owner) {
            rpi_effect_end(world, actor, effect, false);
        }
    }
    FOR_EACH (attribute_state, attribute, world, actor->attributes) {
        attribute->flags =
            (attribute->flags & (ATTRIBUTE_POOL | ATTRIBUTE_REGENERATES)) | ATTRIBUTE_FRESH | ATTRIBUTE_MODIFIED;
        attribute->next_regen = NEVER;
    }
    rpi_list_free(world, &actor->cooldowns);
    rpi_list_free(world, &actor->attackers);
    actor->attacker = 0;
    actor->velocity = vec3(0, 0, 0);
    come_alive(world, actor, restock);
    FOR_EACH (group_state, group, world, actor->groups) {
        FOR_EACH (item_state, item, world, group->slots) {
            rpi_item_refresh(world, actor, item); /* its regeneration stopped with its holder */
        }
    }
}

OUT_OF_LINE static void add_attacker(rp_world *world, actor_state *target, rp_actor source) {
    attacker_state *first = rpi_list_insert(world, &target->attackers, 0, 1, sizeof *first);
    if (first) {
        *first = (attacker_state){ source, world->state.now };
    }
}

void rpi_remember_attacker(rp_world *world, actor_state *target, rp_actor source, uint32_t side) {
    if (!source || source == target->handle || (target->flags & ACTOR_PROXY)) {
        return;
    }
    target->attacker = source;
    if (side == target->side) {
        return;
    }
    /* It goes to the front, and pushes the others back as far as its old place, or the last of them off the end. */
    attacker_state *known = LIST_AT(attacker_state, world, target->attackers);
    uint32_t place = 0;
    while (place < MAX_ATTACKERS - 1 && place < target->attackers.count && known[place].actor != source) {
        place++;
    }
    if (place == target->attackers.count) {
        add_attacker(world, target, source);
        return;
    }
    /* A fixed count of steps unrolls, where one of `place` would become a call to memmove. */
    for (uint32_t next = MAX_ATTACKERS - 1; next > 0; next--) {
        if (next <= place) {
            known[next] = known[next - 1];
        }
    }
    known[0] = (attacker_state){ source, world->state.now };
}

static bool is_recent(const rp_world *world, const attacker_state *attacker) {
    return world->state.now - attacker->time <= CREDIT_TIME;
}

static rp_actor last_enemy(const rp_world *world, const actor_state *victim) {
    const attacker_state *known = LIST_AT(attacker_state, world, victim->attackers);
    return victim->attackers.count > 0 && is_recent(world, known) ? known->actor : 0;
}

/* Breaking what somebody spawned, such as a barrier, is no kill. */
static void give_credit(rp_world *world, const actor_state *victim, const hit *death) {
    actor_state *killer = death->source != victim->handle ? find_actor(world, death->source) : nullptr;
    if (victim->owner) {
        return;
    }
    if (killer) {
        killer->kills++;
        trigger(world, killer, TRIGGER_KILLED, death);
    }
    FOR_EACH (const attacker_state, attacker, world, victim->attackers) {
        actor_state *helper = find_actor(world, attacker->actor);
        if (helper && helper != killer && is_recent(world, attacker)) {
            helper->assists++;
            rpi_emit(world, RP_EVENT_ASSIST, victim->handle)->source = helper->handle;
        }
    }
}

void rpi_kill(rp_world *world, actor_state *victim, rp_actor killer, const hit *blow) {
    hit *death = SCRATCH(hit, world, 1);
    rp_actor *dying = WORLD_PUSH(world, &world->dying);
    if (dying) {
        *dying = victim->handle;
    }
    victim->flags &= ~(uint32_t)ACTOR_ALIVE;
    victim->deaths++;
    victim->born = world->state.now;
    victim->stale |= CHANGE_OF(world->rules->settings.health);
    victim->touched = CHANGE_ATTRIBUTES;
    unsettle(world, victim, CHANGE_TAGS);
    unpose(world, victim);
    if (!death) {
        return;
    }
    *death = blow ? *blow : (hit){ .target = victim->handle, .flags = RP_EVENT_KILLED };
    death->source = killer ? killer : last_enemy(world, victim);
    victim->seat.killer = victim->seat.role ? death->source : 0;
    rp_event *event = rpi_emit(world, RP_EVENT_DEATH, victim->handle);
    event->source = death->source;
    if (blow) {
        describe_hit(world, death, event);
    }
    trigger(world, victim, TRIGGER_DIED, death);
    give_credit(world, victim, death);
}

void rpi_land(rp_world *world, actor_state *actor, float speed) {
    double amount = amount_snap(speed);
    rp_event *event = rpi_emit(world, RP_EVENT_LANDED, actor->handle);
    event->amount = amount;
    event->point = actor->position;
    rpi_trigger_plain(world, actor, TRIGGER_LANDED, amount, (span){});

    context where = context_of(actor);
    where.hit = &(hit){ .target = actor->handle, .raw = amount, .amount = amount };
    double damage = number_min(evaluate(world, &where, type_of(world, actor)->fall_damage), AMOUNT_LIMIT);
    const context *nobody = damage > 0 ? rpi_keep_context(world, &(context){}) : nullptr;
    hit *fall = nobody ? begin_hit(world, nobody, world->rules->attacks.at, actor->handle, 0) : nullptr;
    if (fall) {
        set_hit_amount(fall, damage, 0);
        fall->cause = rp_name_of("fall");
        queue_hit(world, fall);
    }
}
