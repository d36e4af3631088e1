/* Changing things by name: the entries of `change`, `set` and `cost`. */
#ifndef RP_COMBAT_ASSIGN_H
#define RP_COMBAT_ASSIGN_H

#include "stats/attributes.h"

/* Works out every amount, times `scale`, and then adds or sets each. An entry that names nobody is `subject`'s. */
void rpi_assign(rp_world *world, const context *where, span entries, rp_actor subject, double scale, bool sets);

/* Whether self could pay all of a cost. */
bool rpi_can_pay(rp_world *world, const context *where, span cost);

/* A `length` of 0 only paces an ability; see cooldown_state. */
void rpi_cooldown_set(rp_world *world, actor_state *actor, uint32_t name, moment left, moment length);

#endif
