/* Taking in what players and bots want. */
#ifndef RP_WORLD_INPUTS_H
#define RP_WORLD_INPUTS_H

#include "state/actors.h"

rp_status rpi_check_inputs(rp_world *world, const rp_input *inputs, uint32_t count);

/* Stores them in their actors, which it wakes and marks as heard. */
void rpi_read_inputs(rp_world *world, const rp_input *inputs, uint32_t count);

/* For an actor that got no input. */
void rpi_let_go(actor_state *actor);

#endif
