/* A world under rules written in the test itself. Every helper fails the test if the call does. */
#ifndef RP_TESTS_GAME_H
#define RP_TESTS_GAME_H

#include <riposte/riposte.h>

#include "support/testing.h"

typedef struct game {
    rp_rules *rules;
    rp_world *world;
} game;

/* `desc` may be nullptr. Includes start from the project's root. */
game game_begin(const char *yaml, const rp_world_desc *desc);
void game_end(game *played);

rp_actor game_spawn(const game *played, const char *type, uint32_t team, float x, float z);
void game_command(const game *played, rp_command command);
void game_wait(const game *played, uint32_t ticks);

/* Steps once with the button pressed. */
void game_press(const game *played, rp_actor actor, const char *button);

double game_attribute(const game *played, rp_actor actor, const char *attribute);

/* The first event of a kind in the last step, or else among those pending; nullptr if there is none. */
const rp_event *game_event(const game *played, uint32_t kind);

#endif
