/* Rollback, as in a fighting game. Two peers each step at once on a guess of the other's input. The real input arrives
 * some ticks late; where the guess was wrong, a peer goes back and plays those ticks again.
 *
 * save_state and load_state have the shape of GGPO's save_game_state and load_game_state. */
#include <inttypes.h>
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 600, DELAY = 6, KEPT = DELAY + 1 };

typedef struct saved_state {
    void *bytes;
    size_t size, capacity;
} saved_state;

typedef struct peer {
    rp_world *world;
    rp_actor fighters[2];
    uint64_t buttons[2][TICKS]; /* the other player's are guesses until they arrive */
    saved_state before[KEPT];   /* the state before each of the last ticks */
    int rollbacks;
} peer;

static void check(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void save_state(const rp_world *world, saved_state *state) {
    state->size = rp_world_snapshot(world, state->bytes, state->capacity);
    if (state->size > state->capacity) {
        free(state->bytes);
        state->capacity = 2 * state->size;
        state->bytes = malloc(state->capacity);
        check(state->bytes != NULL, "out of memory");
        rp_world_snapshot(world, state->bytes, state->capacity);
    }
}

static void load_state(rp_world *world, const saved_state *state) {
    check(rp_world_restore(world, state->bytes, state->size) == RP_OK, rp_world_error(world));
}

/* A game would play this tick's events here, skipping those whose `id` it has played already. */
static void advance(peer *self, int tick) {
    save_state(self->world, &self->before[tick % KEPT]);
    rp_input inputs[] = { { .actor = self->fighters[0], .buttons = self->buttons[0][tick] },
                          { .actor = self->fighters[1], .buttons = self->buttons[1][tick] } };
    check(rp_world_step(self->world, inputs, 2) == RP_OK, rp_world_error(self->world));
}

/* The guess for every later tick is that the player keeps doing the same. `played` ticks have been stepped. */
static void receive(peer *self, int player, int tick, uint64_t buttons, int played) {
    if (self->buttons[player][tick] == buttons) {
        return;
    }
    for (int later = tick; later < TICKS; later++) {
        self->buttons[player][later] = buttons;
    }
    load_state(self->world, &self->before[tick % KEPT]);
    for (int again = tick; again < played; again++) {
        advance(self, again);
    }
    self->rollbacks++;
}

static void join(peer *self, const rp_rules *rules) {
    rp_error error;
    self->world = rp_world_create(rules, &(rp_world_desc){ .seed = 7 }, &error);
    check(self->world != NULL, error.message);
    for (uint32_t player = 0; player < 2; player++) {
        self->fighters[player] = rp_actor_spawn(self->world, &(rp_actor_desc){ .type = rp_name_of("duelist"),
                                                                               .team = player + 1,
                                                                               .position = { 0, 0, (float)player },
                                                                               .facing = { 0, 0, player ? -1 : 1 } });
    }
}

static void play(peer *peers, uint64_t attack) {
    for (int tick = 0; tick < TICKS + DELAY; tick++) {
        for (int player = 0; player < 2; player++) {
            if (tick >= DELAY) {
                uint64_t arrived = peers[1 - player].buttons[1 - player][tick - DELAY];
                receive(&peers[player], 1 - player, tick - DELAY, arrived, tick < TICKS ? tick : TICKS);
            }
            if (tick < TICKS) {
                peers[player].buttons[player][tick] = tick % (50 + 27 * player) < 5 ? attack : 0;
                advance(&peers[player], tick);
            }
        }
    }
}

int main(void) {
    rp_error error;
    rp_rules *rules = rp_rules_open("games/reference/game.yaml", &error);
    check(rules != NULL, error.message);
    static peer peers[2];
    join(&peers[0], rules);
    join(&peers[1], rules);
    play(peers, rp_rules_button(rules, "primary"));

    rp_difference difference;
    check(!rp_world_diff(peers[0].world, peers[1].world, &difference), difference.field);
    for (peer *self = peers; self < peers + 2; self++) {
        printf("After %d rollbacks: health %g and %g, hash %016" PRIx64 "\n", self->rollbacks,
               rp_actor_attribute(self->world, self->fighters[0], rp_name_of("health")),
               rp_actor_attribute(self->world, self->fighters[1], rp_name_of("health")), rp_world_hash(self->world));
        for (int slot = 0; slot < KEPT; slot++) {
            free(self->before[slot].bytes);
        }
        rp_world_destroy(self->world);
    }
    rp_rules_destroy(rules);
    return 0;
}
