/* Lock-on and strikes. */
#ifndef RP_COMBAT_MELEE_H
#define RP_COMBAT_MELEE_H

#include "combat/damage.h"

/* Lengths this close are equal, as amounts are. */
constexpr float MELEE_TOLERANCE = 5e-5f;

/* Keeps, ends, finds or switches the locks of the awake actors that have `lock_on`, once a tick after they have moved.
 * The inputs are those of the step. */
void rpi_update_locks(rp_world *world, const rp_input *inputs, uint32_t count);

/* Tests a strike by the context's sender, and queues its hits. As an action of a running ability it has the `visit`
 * (owner and mark) under which it hits each enemy once, and sweeps the timeline from `from` to `to`; elsewhere the
 * owner is 0. */
void rpi_strike(rp_world *world, const context *sent, const strike_def *strike, visit_state visit, moment from,
                moment to);

#endif
