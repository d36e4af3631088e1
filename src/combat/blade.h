/* The path of a blade through one test of a strike, and what it meets. */
#ifndef RP_COMBAT_BLADE_H
#define RP_COMBAT_BLADE_H

#include "state/actors.h"

constexpr int MAX_BLADE_POSES = 64;

/* Poses in world space. Between each and the next, the blade follows an arc. */
typedef struct blade_path {
    rp_hitbox poses[MAX_BLADE_POSES];
    uint32_t count;
    rp_vec3 center; /* of a sphere that holds all of it */
    float radius;
} blade_path;

typedef struct blade_contact {
    float time; /* in poses */
    uint32_t hitbox;
    rp_vec3 point, direction;
} blade_contact;

/* Follows a socket from the host's last pose to its latest; or else through a stretch of the clip named `clip`; or
 * else takes it where it is. False if the rig has no such socket. */
bool rpi_blade_path(const rp_world *world, const actor_state *actor, uint32_t socket, uint32_t clip, moment from,
                    moment to, blade_path *path);

/* The first touch of any of the hitboxes. */
bool rpi_blade_touches(const blade_path *path, const rp_hitbox *hitboxes, uint32_t count, blade_contact *contact);

#endif
