/* Making hits. damage.c lands them. */
#include "combat/damage.h"

#include "motion/motion.h"
#include "stats/attributes.h"
#include "stats/effects.h"

void rpi_hit_locate(const rp_world *world, hit *blow, const hitbox_def *hitbox, rp_vec3 point, rp_vec3 direction) {
    blow->zone = hitbox ? symbol_hash(world->rules, hitbox->zone) : 0;
    blow->bone = hitbox ? symbol_hash(world->rules, hitbox->name) : 0;
    blow->point = point;
    blow->direction = direction;
    const actor_state *target = find_actor(world, blow->target);
    blow->angle = target ? rpi_angle_from(target->facing, vec3_scale(direction, -1)) : 0;
}

void rpi_hit_measure(rp_world *world, hit *blow) {
    const attack_def *attack = blow->attack;
    const context *where = blow->sent;
    /* Plain damage has no place to read, so `event.` stays what its trigger was told. */
    context placed;
    if (blow->flags & HIT_PLACED) {
        placed = *where;
        placed.target = blow->target;
        placed.hit = blow;
        where = &placed;
    }
    double scale = where->flags & CONTEXT_PERIODIC ? where->stacks : 1;
    if (attack->values.count > 0) {
        blow->values = rpi_evaluate_values(world, where, attack->values);
    }
    damage_part *part = blow->parts;
    FOR_SPAN (const damage_part_def, def, world->rules->damage_parts, attack->parts) {
        *part = (damage_part){ number_clamp(evaluate(world, where, def->amount) * scale, 0, AMOUNT_LIMIT), def->type };
        blow->raw += part++->amount;
    }
    blow->part_count = attack->parts.count > 0 ? attack->parts.count : 1;
    blow->amount = blow->raw;
}

void rpi_heal(rp_world *world, hit *cure) {
    attribute_ref health = find_attribute(world, find_simulated(world, cure->target), world->rules->settings.health);
    if (!health.attribute || !is_alive(health.actor)) {
        return;
    }
    cure->amount = amount_snap(number_min(cure->raw, health.attribute->max - health.attribute->base));
    if (cure->amount > 0) {
        write_base(world, health, health.attribute->base + cure->amount);
        describe_hit(world, cure, rpi_emit(world, RP_EVENT_HEAL, cure->target));
        trigger(world, health.actor, TRIGGER_HEALED, cure);
    }
}

rp_filter rpi_attack_filter(const rp_world *world, const context *sent, const attack_def *attack) {
    const actor_state *self = find_actor(world, sent->self);
    bool hurts_allies = world->rules->settings.friendly_fire || attack->friendly_fire || !sent->credit;
    return (rp_filter){ .ignore = self ? place_of(self->handle) : 0,
                        .skip_group = hurts_allies ? 0 : sent->side,
                        .layers = LAYER_HITTABLE,
                        .rewind = self ? scene_rewind(world, self->rewind) : 0 };
}
