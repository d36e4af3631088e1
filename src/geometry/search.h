/* What every question to a scene shares: the way from rays, to the boxes that they meet, to the bodies that pass their
 * filters, posed as they were at each ray's instant. */
#ifndef RP_GEOMETRY_SEARCH_H
#define RP_GEOMETRY_SEARCH_H

#include "geometry/scene.h"

typedef struct search {
    probe_block probes;
    instant instants[PROBE_BLOCK]; /* set only for a search of the past */
    uint32_t ignored[PROBE_BLOCK];
    rp_hitscene *scene;
    scene_index *index;
    const rp_ray *rays;
    rp_hit *hits;
    bool past;
    bool blends;   /* whether any instant lies between ticks */
    bool by_class; /* whether any filter names a group or layers */
    bool failed;   /* memory ran out */
} search;

static inline bool any_rewinds(const rp_hitscene *scene, const rp_ray *rays, uint32_t count) {
    for (uint32_t ray = 0; scene->earliest < scene->tick && ray < count; ray++) {
        if (rays[ray].filter.rewind > 0) {
            return true;
        }
    }
    return false;
}

/* Chooses the index that these rays need. False if memory runs out. */
bool rpi_begin_search(search *state, rp_hitscene *scene, const rp_ray *rays, uint32_t count);

/* Takes up to PROBE_BLOCK of those rays. The walk's visitor is given the search. */
tree_walk rpi_begin_block(search *state, const rp_ray *rays, uint32_t count,
                          void (*visit)(void *, meeting *, uint32_t));

/* Makes meetings with slots into meetings with bodies, keeps those that pass their rays' filters, and returns how
 * many. */
uint32_t rpi_accept_bodies(const search *state, meeting *meetings, uint32_t count);

/* Makes up to SUBJECT_BLOCK meetings with bodies into subjects, and returns how many are worth testing. */
uint32_t rpi_see_bodies(const search *state, const meeting *meetings, uint32_t count, subject *subjects);

#endif
