/* Spawning, falling, dying, and who gets the credit. */
#ifndef RP_COMBAT_LIFE_H
#define RP_COMBAT_LIFE_H

#include "state/actors.h"

typedef struct birth {
    ROW(actors) type;
    uint32_t team, drive, user_tag;
    rp_actor owner;
    rp_vec3 position;
    rp_vec3 facing; /* of any length, and also its aim */
    moment expires;
} birth;

/* Pointers to other actors do not survive this. nullptr if there is no room. */
actor_state *rpi_spawn(rp_world *world, const birth *newborn);

/* Brings an actor back as new, but for its score and, unless `restock`, its items. Its abilities must have ended. */
void rpi_revive(rp_world *world, actor_state *actor, bool restock);

/* Sets facing and aim from a direction of any length. Zero changes neither, and a vertical one only the aim. */
void rpi_look(actor_state *actor, rp_vec3 direction, bool turns);

void rpi_remember_attacker(rp_world *world, actor_state *target, rp_actor source, uint32_t side);

/* Decides a death. With no `killer`, the last enemy to do damage gets the credit. `blow` may be nullptr. What the actor
 * was doing ends later, so that hits of the same instant land as they were found. */
void rpi_kill(rp_world *world, actor_state *victim, rp_actor killer, const hit *blow);

/* It hit the ground at this speed. */
void rpi_land(rp_world *world, actor_state *actor, float speed);

#endif
