/* A server and its clients in one process, joined by simulated links. `riposte run --clients`, the tests and the
 * benchmarks share it. It exits with a message if a call fails. */
#ifndef RIPOSTE_PLAYTEST_H
#define RIPOSTE_PLAYTEST_H

#include <riposte/riposte.h>

/* A player. Its peer id is its place among the seats. */
typedef struct seat {
    rp_client *client; /* nullptr while it is switched off */
    rp_link *up, *down;
    rp_actor actor; /* which it is given whenever it joins */
    rp_input input; /* for its next frames. `pressed` is cleared by the first */
    rp_bots *bot;   /* if set, plays in place of `input`, from what the client shows */
    double phase;   /* how far into each of the server's ticks its frames start */
    double drift;   /* how much faster its clock runs, as a share */
    rp_client_info info;
} seat;

typedef struct playtest {
    rp_world *world;
    rp_server *server;
    seat *seats;
    uint32_t seat_count;
    uint64_t seed;
    uint64_t ticks; /* of wall time */
    uint32_t tick_rate, send_interval;
    uint32_t frames_per_tick; /* [1] */
    rp_link_faults faults;
    /* Optional. Sees each seat after each of its frames. */
    void (*on_frame)(void *context, seat *player);
    /* Optional. Sees each datagram that reaches the server. */
    void (*on_report)(void *context, uint64_t peer, const rp_datagram *datagram);
    void *context;
} playtest;

/* The world must outlive it. `desc` may be nullptr. */
playtest *playtest_create(rp_world *world, const rp_server_desc *desc, uint64_t seed);
void playtest_destroy(playtest *test);

/* Adds a seat, whose clock drifts by up to a thousandth, and starts its client. Pointers to other seats go stale. */
seat *playtest_add(playtest *test, rp_actor actor);
void playtest_add_bot(playtest *test, rp_actor actor, const rp_bot_desc *desc);

/* Replaces a seat's client, as if its game had been started again. `desc` may be nullptr. */
void playtest_restart(playtest *test, seat *player, const rp_world_desc *desc);

/* A round trip, with jitter, duplicates and reordering in proportion to it and to the loss. */
rp_link_faults playtest_faults(double ping_seconds, double loss);
void playtest_set_faults(playtest *test, rp_link_faults faults);

/* A tick of wall time: both of the next two. */
rp_status playtest_tick(playtest *test, const rp_input *inputs, uint32_t count);

/* The server takes what has arrived, steps with these inputs too, and sends. */
rp_status playtest_serve(playtest *test, const rp_input *inputs, uint32_t count);

/* Only the middle of that: steps, and gives those who have joined their actors. */
rp_status playtest_step(playtest *test, const rp_input *inputs, uint32_t count);

/* Each client plays its frames, and the tick is over. */
void playtest_play(playtest *test);

/* Ends the faults, lets go of the controls, stops the server on a whole update and lets the clients catch up. Returns
 * how many then differ from the server, and describes the first. */
uint32_t playtest_converge(playtest *test, rp_difference *difference);

#endif
