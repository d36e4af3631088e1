/* Hitscans, projectiles and blasts. A shot is a series of straight flights, and all those of an instant are tested in
 * one batch. */
#ifndef RP_COMBAT_SHOTS_H
#define RP_COMBAT_SHOTS_H

#include "combat/damage.h"

constexpr int MAX_PELLETS = 1024;
constexpr int MAX_PROJECTILES = 1000000;

/* Where a shot leaves from: the eye, or the place of the impact that fires it. False if there is nobody to fire it. */
bool rpi_muzzle(const rp_world *world, const context *sent, rp_vec3 *origin, rp_vec3 *aim);

/* The direction of one pellet, after recoil and spread. */
rp_vec3 rpi_scatter(rp_world *world, const context *sent, const shot_def *shot, rp_vec3 aim);

void rpi_fire_hitscan(rp_world *world, const context *sent, const hitscan_def *hitscan);
void rpi_launch(rp_world *world, const context *sent, uint32_t projectile);

/* Queues a flight for every projectile, up to the present. */
void rpi_projectiles_fly(rp_world *world);

/* The context in which a projectile acts, which lasts for the instant. nullptr on failure. */
const context *rpi_projectile_context(rp_world *world, const projectile_state *projectile);

/* A projectile's flights are over for this tick: `last` says where it got to. */
void rpi_projectile_arrive(rp_world *world, flight *last, bool stopped);

/* Drops those that have ended from the world's list. */
void rpi_projectiles_sweep(rp_world *world);

/* Tests every queued flight, and queues the hits and impacts. */
void rpi_resolve_flights(rp_world *world);

typedef struct blast {
    const attack_def *attack;
    rp_vec3 center;
    float radius, inner;
    double minimum, falloff;
    damage_part damage; /* where the attack has none */
    rp_name cause;
    const actor_state *viewer; /* it meets the others where this one's player saw them; or nullptr */
} blast;

void rpi_explode(rp_world *world, const context *sent, const blast *bang);

#endif
