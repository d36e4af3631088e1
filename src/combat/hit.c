/* Making hits. damage.c lands them. */
#include "combat/damage.h"

#include "motion/motion.h"
#include "stats/attributes.h"
#include "stats/effects.h"

hit *rpi_hit_begin(rp_world *world, const context *sent, const attack_def *attack, rp_actor target, uint32_t flags) {
    hit *blow = SCRATCH(hit, world, 1);
    if (blow) {
        *blow = (hit){ .sent = sent,
                       .attack = attack,
                       .source = sent->credit,
                       .target = target,
                       .flags = flags,
                       .part_count = 1,
                       .falloff = 1,
                       .tags = attack->tags };
        beget(world, &blow->from);
    }
    return blow;
}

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

void rpi_hit_describe(const rp_world *world, const hit *blow, rp_event *event) {
    const rp_rules *rules = world->rules;
    const damage_part *largest = blow->parts;
    for (uint32_t index = 1; index < blow->part_count; index++) {
        largest = blow->parts[index].amount > largest->amount ? &blow->parts[index] : largest;
    }
    event->flags = blow->flags & HIT_EVENT_FLAGS;
    event->source = blow->source;
    event->name = blow->cause ? blow->cause : symbol_hash(rules, blow->sent->cause);
    event->amount = amount_snap(blow->amount);
    event->raw = amount_snap(blow->raw);
    if (largest->type) {
        event->type = symbol_hash(rules, rules->tags.at[largest->type].name);
    }

    event->clip = symbol_hash(rules, event->kind == RP_EVENT_PARRY ? blow->attack->parry_clip : blow->attack->hit_clip);
    if (blow->sent->item | blow->sent->item_type) {
        event->item = weapon_of(world, blow->sent);
    }
    if (blow->flags & HIT_PLACED) {
        event->zone = blow->zone;
        event->bone = blow->bone;
        event->point = blow->point;
        event->direction = blow->direction;
    }
}

void rpi_heal(rp_world *world, hit *cure) {
    attribute_ref health = find_attribute(world, find_simulated(world, cure->target), world->rules->settings.health);
    if (!health.attribute || !is_alive(health.actor)) {
        return;
    }
    cure->amount = amount_snap(number_min(cure->raw, health.attribute->max - health.attribute->base));
    if (cure->amount > 0) {
        rpi_attribute_write(world, health, health.attribute->base + cure->amount);
        rpi_hit_describe(world, cure, rpi_emit(world, RP_EVENT_HEAL, cure->target));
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
