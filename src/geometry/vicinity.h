/* The walls of a level that lie in one small region. Whoever traces short rays from much the same place, tick after
 * tick, keeps one and seldom searches the level's tree. It changes how fast walls are found, never which. */
#ifndef RP_GEOMETRY_VICINITY_H
#define RP_GEOMETRY_VICINITY_H

#include <riposte/hitscene.h>

enum { VICINITY_WALLS = 16, VICINITY_RAYS = 8 };

typedef struct nearby_wall {
    rp_vec3 low, high;
    uint32_t slot;
} nearby_wall;

/* With `low` equal to `high`, it covers nothing. */
typedef struct vicinity {
    rp_vec3 low, high;
    uint32_t count; /* more than VICINITY_WALLS if there are too many to list */
    nearby_wall walls[VICINITY_WALLS];
} vicinity;

/* As rp_level_trace, for 1 to VICINITY_RAYS valid rays with unit directions and no flags. The vicinity, which must be
 * of this level, moves to where they are. */
void rpi_vicinity_trace(const rp_level *level, vicinity *near, const rp_ray *rays, uint32_t count, rp_wall_hit *hits);

#endif
