/* 64 bots fight through clients at 200 ms and 5% loss, for as many minutes as the argument says. The server's and the
 * clients' memory must level off, and every client must end up agreeing with the server. */
#include <stdio.h>
#include <stdlib.h>

#include "playtest.h"
#include "support/battle.h"

constexpr int CLIENTS = 64;
constexpr int TICKS_IN_MINUTE = 3600;

/* Pools keep the most that they ever needed, so a busier moment still adds a little. */
constexpr double TOLERATED_GROWTH = 1.15;

typedef union block_head {
    size_t size;
    max_align_t alignment;
} block_head;

static void *counted_resize(void *context, void *block, size_t size) {
    size_t *total = context;
    block_head *head = block ? (block_head *)block - 1 : nullptr;
    *total += size - (head ? head->size : 0);
    if (size == 0) {
        free(head);
        return nullptr;
    }
    block_head *moved = realloc(head, sizeof *head + size);
    if (!moved) {
        abort();
    }
    moved->size = size;
    return moved + 1;
}

int main(int count, char **words) {
    long minutes = count > 1 ? strtol(words[1], nullptr, 10) : 1;
    size_t server = 0;
    size_t clients = 0;
    battle fight = battle_create(".", CLIENTS, &(rp_world_desc){ .allocator = { counted_resize, &server } });
    playtest *test = playtest_create(fight.world, nullptr, 1);
    playtest_set_faults(test, playtest_faults(0.2, 0.05));
    for (uint32_t index = 0; index < CLIENTS; index++) {
        playtest_add_bot(test, rp_match_join(fight.world, 0, 0), nullptr);
        playtest_restart(test, &test->seats[index], &(rp_world_desc){ .allocator = { counted_resize, &clients } });
    }
    bool sound = true;
    size_t server_halfway = 0;
    size_t clients_halfway = 0;
    for (long tick = 1; sound && tick <= minutes * TICKS_IN_MINUTE; tick++) {
        sound = playtest_tick(test, nullptr, 0) == RP_OK;
        battle_count(&fight);
        if (tick == minutes * TICKS_IN_MINUTE / 2) {
            server_halfway = server;
            clients_halfway = clients;
        }
        if (tick % (TICKS_IN_MINUTE / 2) == 0) {
            printf("%4ld s: %zu KB on the server, %zu KB on each client\n", tick / 60, server >> 10,
                   clients / CLIENTS >> 10);
            fflush(stdout);
        }
    }
    bool is_flat = (double)server <= TOLERATED_GROWTH * (double)server_halfway &&
                   (double)clients <= TOLERATED_GROWTH * (double)clients_halfway;
    rp_difference difference = {};
    uint32_t differing = playtest_converge(test, &difference);
    uint32_t dropped = 0;
    for (uint32_t index = 0; index < CLIENTS; index++) {
        dropped += test->seats[index].info.reason != RP_CLOSE_NONE;
    }
    printf("%u deaths; %u clients were dropped, and %u differ from the server %s\n", (unsigned)fight.deaths,
           (unsigned)dropped, (unsigned)differing, difference.field);
    sound = sound && is_flat && fight.deaths > 0 && differing == 0 && dropped == 0;
    playtest_destroy(test);
    battle_destroy(&fight);
    return sound && server == 0 && clients == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
