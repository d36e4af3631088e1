/* Setting up a match, also for rules that were not written for one. */
#include "feed.h"

enum { FEWEST_IN_TEAM = 3, MOST_IN_TEAM = 7 };

/* Each team gets the same actors, and leaves their places open for bots. */
static bool pick_teams(rp_world *world, const char *title) {
    rp_name types[MOST_IN_TEAM];
    uint32_t armed = rp_rules_armed_actors(rp_world_rules(world), types, MOST_IN_TEAM);
    if (armed == 0) {
        fail(
            "%s has nobody to play a match: no actor with health starts with an attack on an `input`. Give one such an "
            "ability or weapon, or list a `roster` for each of the `teams` of a `match`",
            title);
        return false;
    }
    uint32_t size = (FEWEST_IN_TEAM + armed - 1) / armed * armed; /* as many of each type */
    size = size < MOST_IN_TEAM ? size : MOST_IN_TEAM;
    for (uint32_t team = rp_match_teams(world, nullptr, 0); team > 0; team--) {
        rp_actor joined[MOST_IN_TEAM];
        for (uint32_t i = 0; i < size; i++) {
            joined[i] = rp_match_join(world, team, types[i % armed]);
            if (!joined[i]) {
                fail("%s: %s", title, rp_world_error(world));
                return false;
            }
        }
        for (uint32_t i = 0; i < size; i++) {
            rp_match_leave(world, joined[i]);
        }
    }
    return true;
}

rp_world *open_match(const rp_rules *rules, const char *title, rp_world_desc desc) {
    rp_error error;
    desc.flags |= RP_WORLD_MATCH;
    rp_world *world = rp_world_create(rules, &desc, &error);
    if (!world) {
        fail("%s: %s", title, error.message);
    } else if (rp_match_players(world, nullptr, 0) == 0 && !pick_teams(world, title)) {
        rp_world_destroy(world);
        return nullptr;
    }
    return world;
}
