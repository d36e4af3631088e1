/* Questions about one hitbox. Arguments are not checked, and a box's rotation is of unit length or all zero. */
#ifndef RP_GEOMETRY_SHAPE_H
#define RP_GEOMETRY_SHAPE_H

#include "geometry/vector.h"

struct cast;

/* Whether a hit scene accepts the hitbox. */
bool rpi_hitbox_is_valid(const rp_hitbox *hitbox);

/* The hitbox, moved from a bone's space to that of the transform. */
rp_hitbox rpi_hitbox_transform(const rp_hitbox *hitbox, rp_transform transform);

/* Of two hitboxes of one shape. The fields that the shape does not use come out as zero. */
rp_hitbox rpi_hitbox_blend(const rp_hitbox *from, const rp_hitbox *to, float blend);

rp_vec3 rpi_hitbox_center(const rp_hitbox *hitbox);

/* The point of the hitbox that is nearest to `point`: from inside, `point` itself. */
rp_vec3 rpi_hitbox_nearest(const rp_hitbox *hitbox, rp_vec3 point);

/* Fills in the distance, point and normal as a scene's overlap would. */
void rpi_hitbox_measure(const rp_hitbox *hitbox, rp_vec3 point, rp_hit *hit);

/* On a hit, fills in the distance, point and normal as a scene would. */
bool rpi_hitbox_cast(const rp_hitbox *hitbox, const rp_ray *ray, rp_hit *hit);

bool rpi_box_cast(const rp_hitbox *box, const struct cast *ray, rp_hit *hit);

/* The gap between a segment and the hitbox, 0 if they touch, with the hitbox's nearest point. */
float rpi_hitbox_segment_distance(const rp_hitbox *hitbox, rp_vec3 start, rp_vec3 end, rp_vec3 *nearest);

#endif
