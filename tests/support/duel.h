/* A server of tests/net/duel.yaml and its clients. All along, it checks what every client tells its game: no id comes
 * twice, and a verdict is the first for an event that was predicted. */
#ifndef RP_TESTS_DUEL_H
#define RP_TESTS_DUEL_H

#include "playtest.h"
#include "support/game.h"

enum { DUEL_SEATS = 3 };
enum fate { FATE_WAITING, FATE_CONFIRMED, FATE_CANCELLED, FATE_FROM_SERVER };

/* Sets of fates. */
enum {
    WAITING = 1 << FATE_WAITING,
    CONFIRMED = 1 << FATE_CONFIRMED,
    CANCELLED = 1 << FATE_CANCELLED,
    FROM_SERVER = 1 << FATE_FROM_SERVER,
    STANDING = CONFIRMED | FROM_SERVER,
    ANY_FATE = WAITING | CANCELLED | STANDING
};

typedef struct entry {
    rp_event event; /* as it was first told */
    rp_event verdict;
    enum fate fate;
} entry;

typedef struct ledger {
    entry *entries;
    uint32_t count;
} ledger;

typedef struct duel {
    game host;
    playtest *net;
    ledger told[DUEL_SEATS];
    ledger happened;   /* on the server */
    rp_input scripted; /* for an actor that the server plays. `pressed` is cleared by each tick */
} duel;

/* At 200 ms and 5% loss, with jitter, duplicates and reordering. `desc` may be nullptr. */
duel *duel_begin(const rp_server_desc *desc, uint64_t seed);
void duel_end(duel *match);

/* An actor that Riposte drives, on a team of its own, facing +Z or, if `z` is above zero, -Z. */
rp_actor duel_spawn(const duel *match, const char *type, float x, float z);

/* Connects a client for the actor, which may be 0, and waits until its clock has settled. */
seat *duel_join(duel *match, rp_actor actor);

void duel_wait(duel *match, uint32_t ticks);
uint64_t duel_button(const duel *match, const char *name);

/* The next tick that the world will step. */
uint64_t tick_of(const rp_world *world);

/* The name of the item in hand. */
rp_name in_hand(rp_world *world, rp_actor actor);

/* Asks, as the seat's player, for one of its hands. */
void select_hand(const seat *player, uint32_t index);

/* How many events of a kind, about an actor and with a name, had one of these fates. 0 and nullptr match any. */
uint32_t count_entries(const ledger *book, uint32_t kind, rp_actor actor, const char *name, uint32_t fates);

/* Fails unless every client comes to agree with the server, with no prediction left waiting. */
void assert_converges(duel *match);

#endif
