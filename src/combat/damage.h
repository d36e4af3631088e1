/* The one path that all damage takes. */
#ifndef RP_COMBAT_DAMAGE_H
#define RP_COMBAT_DAMAGE_H

#include "stats/evaluate.h"

/* A blank hit of an attack on a target, which lasts for the instant, as `sent` must. NULL on failure. */
hit *rpi_hit_begin(rp_world *world, const context *sent, const attack_def *attack, rp_actor target, uint32_t flags);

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
void rpi_hit_describe(const rp_world *world, const hit *blow, rp_event *event);

void rpi_heal(rp_world *world, hit *cure);

/* The bodies that an attack could hurt, as the sender saw them. */
rp_filter rpi_attack_filter(const rp_world *world, const context *sent, const attack_def *attack);

#endif
