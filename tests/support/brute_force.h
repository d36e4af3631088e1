/* Hit detection by slow searches in double precision, to check the library against. It shares no code with it. */
#ifndef RP_TESTS_BRUTE_FORCE_H
#define RP_TESTS_BRUTE_FORCE_H

#include <riposte/hitscene.h>

/* From a point to a hitbox's surface; negative inside. */
double brute_gap(const rp_hitbox *hitbox, rp_vec3 at);

/* How far a cast goes before it touches a hitbox, or infinity. `margin` widens the hitbox, or narrows it if negative:
 * a right answer in floats lies between those for a small margin of each sign. */
double brute_cast(const rp_hitbox *hitbox, const rp_ray *ray, double margin);

/* The same for a triangle, which can be narrowed only by less than the cast's radius. */
double brute_cast_triangle(const rp_level_triangle *triangle, const rp_ray *ray, double margin);

#endif
