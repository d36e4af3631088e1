/* A mover asks for a few rays at a time, each depending on the last answer, and a game's physics wants many at once. So
 * every move is first tried on a copy of its actor, as if the way were clear and the ground level, and the `trace` hook
 * gets all those rays together. The real move asks again only from where that turns out to be wrong. */
#ifndef RP_MOTION_FORECAST_H
#define RP_MOTION_FORECAST_H

#include "state/actors.h"

/* Notes the rays for the hook, and guesses the answers. The actors come in the order of their places. */
void rpi_forecast_guess(rp_world *world, const actor_state *actor, const rp_ray *rays, uint32_t count,
                        rp_wall_hit *hits);

/* Asks the hook about all that were noted. */
void rpi_forecast_ask(rp_world *world);

/* Gives the hook's answers, if these rays were among them. */
bool rpi_forecast_recall(const rp_world *world, const actor_state *actor, const rp_ray *rays, uint32_t count,
                         rp_wall_hit *hits);

#endif
