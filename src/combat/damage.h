/* The one path that all damage takes. */
#ifndef RP_COMBAT_DAMAGE_H
#define RP_COMBAT_DAMAGE_H

#include "stats/evaluate.h"

/* A blank hit of an attack on a target, which lasts for the instant, as `sent` must. nullptr on failure. */
static inline hit *begin_hit(rp_world *world, const context *sent, const attack_def *attack, rp_actor target,
                             uint32_t flags) {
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

/* Says where it lands: a hitbox of the target's, a point, and the unit direction in which the attack travels. */
void rpi_hit_locate(const rp_world *world, hit *blow, const hitbox_def *hitbox, rp_vec3 point, rp_vec3 direction);

/* Works out its values and amounts, which may read where it lands. */
void rpi_hit_measure(rp_world *world, hit *blow);

/* In place of that, for a hit whose amount the rules do not give. */
static inline void set_hit_amount(hit *blow, double amount, uint32_t type) {
    blow->parts[0] = (damage_part){ amount, type };
    blow->raw = amount;
    blow->amount = amount;
}

/* Queues it, to land with the other hits of this instant. */
static inline void queue_hit(rp_world *world, hit *blow) {
    hit **entry = WORLD_PUSH(world, &world->hits);
    if (entry) {
        *entry = blow;
    }
}

/* Takes a hit through the pipeline. */
void rpi_hit_land(rp_world *world, hit *blow);

/* What rpi_hit_land would report, with its explanation in the world's preview. */
void rpi_hit_preview(rp_world *world, hit *blow, rp_event *outcome);

/* The item behind what is running, for events. */
static inline rp_stack weapon_of(const rp_world *world, const context *where) {
    const rp_rules *rules = world->rules;
    return (rp_stack){ symbol_hash(rules, rules->items.at[where->item_type].name), where->item, where->item_type != 0 };
}

/* Fills in a blank event that tells of a hit. */
static inline void describe_hit(const rp_world *world, const hit *blow, rp_event *event) {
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

void rpi_heal(rp_world *world, hit *cure);

/* The bodies that an attack could hurt, as the sender saw them. */
rp_filter rpi_attack_filter(const rp_world *world, const context *sent, const attack_def *attack);

#endif
