#include "playtest.h"

#include <stdio.h>
#include <stdlib.h>

constexpr int SETTLING_SECONDS = 2;

static void require(bool holds, const char *cause) {
    if (!holds) {
        fprintf(stderr, "the networked match failed: %s\n", cause);
        exit(1);
    }
}

playtest *playtest_create(rp_world *world, const rp_server_desc *desc, uint64_t seed) {
    rp_error error;
    rp_world_info clock;
    rp_world_read(world, &clock);
    uint32_t send_rate = desc && desc->send_rate ? desc->send_rate : 30;
    uint32_t interval = (clock.tick_rate + send_rate / 2) / send_rate;
    playtest *test = calloc(1, sizeof *test);
    require(test != nullptr, "out of memory");
    *test = (playtest){ .world = world,
                        .server = rp_server_create(world, desc, &error),
                        .seed = seed,
                        .tick_rate = clock.tick_rate,
                        .send_interval = interval ? interval : 1,
                        .frames_per_tick = 1 };
    require(test->server != nullptr, error.message);
    return test;
}

void playtest_destroy(playtest *test) {
    for (uint32_t index = 0; index < test->seat_count; index++) {
        seat *player = &test->seats[index];
        rp_client_destroy(player->client);
        rp_link_destroy(player->up);
        rp_link_destroy(player->down);
        rp_bots_destroy(player->bot);
    }
    rp_server_destroy(test->server);
    free(test->seats);
    free(test);
}

void playtest_restart(playtest *test, seat *player, const rp_world_desc *desc) {
    rp_error error;
    rp_world_desc settings = desc ? *desc : (rp_world_desc){};
    settings.tick_rate = test->tick_rate;
    rp_client_destroy(player->client);
    player->client = rp_client_create(rp_world_rules(test->world), &settings, &error);
    require(player->client != nullptr, error.message);
    rp_client_read(player->client, &player->info);
}

seat *playtest_add(playtest *test, rp_actor actor) {
    uint32_t place = test->seat_count++;
    uint64_t seed = (test->seed << 20) + 2ULL * place;
    seat *seats = realloc(test->seats, test->seat_count * sizeof *seats);
    require(seats != nullptr, "out of memory");
    test->seats = seats;
    seats[place] = (seat){ .up = rp_link_create(seed, nullptr, nullptr),
                           .down = rp_link_create(seed + 1, nullptr, nullptr),
                           .actor = actor,
                           .phase = (double)((place * 37 + test->seed * 11 + 29) % 97) / 97,
                           .drift = (double)((place * 7 + test->seed) % 21) / 10000 - 0.001 };
    require(seats[place].up && seats[place].down, "out of memory");
    playtest_restart(test, &seats[place], nullptr);
    playtest_set_faults(test, test->faults);
    return &seats[place];
}

void playtest_add_bot(playtest *test, rp_actor actor, const rp_bot_desc *desc) {
    seat *player = playtest_add(test, actor);
    player->bot = rp_bots_create(test->seed + actor, nullptr, nullptr);
    require(player->bot && rp_bots_add(player->bot, actor, desc) == RP_OK, "there is no room for a bot");
}

rp_link_faults playtest_faults(double ping_seconds, double loss) {
    return (rp_link_faults){ .delay = (float)(ping_seconds / 2),
                             .jitter = (float)(ping_seconds / 20),
                             .loss = (float)loss,
                             .duplication = (float)(loss / 5),
                             .reordering = (float)(loss / 5) };
}

void playtest_set_faults(playtest *test, rp_link_faults faults) {
    test->faults = faults;
    for (uint32_t index = 0; index < test->seat_count; index++) {
        require(rp_link_set_faults(test->seats[index].up, &faults) == RP_OK &&
                    rp_link_set_faults(test->seats[index].down, &faults) == RP_OK,
                "a fault is out of range");
    }
}

/* ---- A tick ---- */

static void send_all(rp_link *link, const rp_datagram *datagrams, uint32_t count, double now) {
    require(rp_link_send(link, datagrams, count, now) == RP_OK, "a datagram could not be sent");
}

rp_status playtest_step(playtest *test, const rp_input *inputs, uint32_t count) {
    rp_status status = rp_server_step(test->server, inputs, count);
    const rp_peer_event *events = rp_server_peer_events(test->server, &count);
    for (uint32_t index = 0; index < count; index++) {
        if (events[index].kind == RP_PEER_JOINED && events[index].peer < test->seat_count) {
            rp_server_assign(test->server, events[index].peer, test->seats[events[index].peer].actor);
        }
    }
    return status;
}

rp_status playtest_serve(playtest *test, const rp_input *inputs, uint32_t count) {
    double now = (double)test->ticks / test->tick_rate;
    for (uint32_t index = 0; index < test->seat_count; index++) {
        for (const rp_datagram *datagram; (datagram = rp_link_receive(test->seats[index].up, now));) {
            rp_server_receive(test->server, index, datagram->bytes, datagram->size);
            if (test->on_report) {
                test->on_report(test->context, index, datagram);
            }
        }
    }
    rp_status status = playtest_step(test, inputs, count);
    const rp_datagram *datagrams = rp_server_datagrams(test->server, &count);
    for (uint32_t index = 0; index < count; index++) {
        if (datagrams[index].peer < test->seat_count) {
            send_all(test->seats[datagrams[index].peer].down, &datagrams[index], 1, now);
        }
    }
    return status;
}

static void play_frame(playtest *test, seat *player, double now) {
    double local = 1000 * player->phase + now * (1 + player->drift);
    rp_world *world = rp_client_world(player->client);
    uint32_t count = 0;
    for (const rp_datagram *datagram; (datagram = rp_link_receive(player->down, now));) {
        require(rp_client_receive(player->client, datagram->bytes, datagram->size, local) == RP_OK,
                rp_world_error(world));
    }
    const rp_input *thought = player->bot && player->info.actor ? rp_bots_think(player->bot, world, &count) : nullptr;
    require(rp_client_update(player->client, count > 0 ? thought : &player->input, local) == RP_OK,
            rp_world_error(world));
    player->input.pressed = 0;
    rp_client_read(player->client, &player->info);
    const rp_datagram *datagrams = rp_client_datagrams(player->client, &count);
    send_all(player->up, datagrams, count, now);
    if (test->on_frame) {
        test->on_frame(test->context, player);
    }
}

void playtest_play(playtest *test) {
    for (uint32_t index = 0; index < test->seat_count; index++) {
        seat *player = &test->seats[index];
        for (uint32_t frame = 0; player->client && frame < test->frames_per_tick; frame++) {
            double tick = (double)test->ticks + (frame + player->phase) / test->frames_per_tick;
            play_frame(test, player, tick / test->tick_rate);
        }
    }
    test->ticks++;
}

rp_status playtest_tick(playtest *test, const rp_input *inputs, uint32_t count) {
    rp_status status = playtest_serve(test, inputs, count);
    playtest_play(test);
    return status;
}

static bool is_on_whole_update(const playtest *test) {
    rp_world_info clock;
    rp_world_read(test->world, &clock);
    return clock.tick % ((uint64_t)test->send_interval * RP_WHOLE_UPDATE_EVERY) == 0;
}

uint32_t playtest_converge(playtest *test, rp_difference *difference) {
    playtest_set_faults(test, (rp_link_faults){ .delay = test->faults.delay });
    for (uint32_t index = 0; index < test->seat_count; index++) {
        seat *player = &test->seats[index];
        rp_bots_destroy(player->bot);
        player->bot = nullptr;
        player->input = (rp_input){};
    }
    uint32_t trip = (uint32_t)(2 * test->faults.delay * (float)test->tick_rate);
    for (uint32_t tick = 0; tick < SETTLING_SECONDS * test->tick_rate + 2 * trip || !is_on_whole_update(test); tick++) {
        require(playtest_tick(test, nullptr, 0) == RP_OK, rp_world_error(test->world));
    }
    for (uint32_t tick = 0; tick < test->tick_rate / 2 + trip; tick++) {
        playtest_play(test);
    }
    uint32_t differing = 0;
    for (uint32_t index = 0; index < test->seat_count; index++) {
        if (test->seats[index].client) {
            differing +=
                rp_client_diff(test->seats[index].client, test->server, index, differing ? nullptr : difference);
        }
    }
    return differing;
}
