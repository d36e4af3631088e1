/* Connections, what a server tells whom, and what it refuses to believe. */
#include <string.h>

#include "net/client.h"
#include "support/duel.h"

static rp_peer_info first_peer(const duel *match) {
    rp_peer_info info = {};
    rp_server_peers(match->net->server, &info, 1);
    return info;
}

static rp_peer_event await_peer_event(duel *match, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        uint32_t count = 0;
        duel_wait(match, 1);
        const rp_peer_event *events = rp_server_peer_events(match->net->server, &count);
        if (count > 0) {
            return *events;
        }
    }
    return (rp_peer_event){};
}

static void assert_closes(duel *match, const seat *player, uint32_t reason) {
    duel_wait(match, 120);
    assert_int_equal(player->info.state, RP_CLIENT_CLOSED);
    assert_int_equal(player->info.reason, reason);
}

static bool shows(const seat *player, rp_actor actor) {
    rp_actor_info info;
    return rp_actor_read(rp_client_world(player->client), actor, &info) == RP_OK;
}

/* ---- Connections ---- */

static void the_handshake_turns_away_other_rules_versions_and_too_many(void **) {
    duel *match = duel_begin(&(rp_server_desc){ .max_peers = 1 }, 1);
    game other = game_begin("include: tests/net/duel.yaml\nfriendly_fire: true", nullptr);
    seat *player = playtest_add(match->net, 0);
    rp_client_destroy(player->client);
    player->client = rp_client_create(other.rules, nullptr, nullptr);
    assert_closes(match, player, RP_CLOSE_RULES);

    playtest_restart(match->net, player, nullptr);
    rp_client_update(player->client, nullptr, 0);
    rp_datagram hello = *rp_client_datagrams(player->client, nullptr);
    hello.bytes[8] ^= 1;
    assert_int_equal(rp_server_receive(match->net->server, 0, hello.bytes, hello.size), RP_OK);
    rp_server_step(match->net->server, nullptr, 0);
    const rp_datagram *answer = rp_server_datagrams(match->net->server, nullptr);
    rp_client_receive(player->client, answer->bytes, answer->size, 0);
    assert_closes(match, player, RP_CLOSE_VERSION);

    playtest_restart(match->net, player, nullptr);
    assert_int_equal(await_peer_event(match, 60).kind, RP_PEER_JOINED);
    assert_closes(match, playtest_add(match->net, 0), RP_CLOSE_FULL);
    duel_end(match);
    game_end(&other);
}

static void a_client_connects_again_after_a_restart_an_outage_or_a_restore(void **) {
    static uint8_t snapshot[1 << 16];
    duel *match = duel_begin(nullptr, 2);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    size_t size = rp_world_snapshot(match->host.world, snapshot, sizeof snapshot);
    select_hand(player, 1);
    duel_wait(match, 60);
    playtest_restart(match->net, player, nullptr);
    assert_int_equal(await_peer_event(match, 120).kind, 0);
    assert_int_equal(in_hand(rp_client_world(player->client), player->actor), rp_name_of("pistol"));

    playtest_set_faults(match->net, (rp_link_faults){ .loss = 1 });
    player->input.pressed = duel_button(match, "wave");
    rp_peer_event left = await_peer_event(match, 400);
    assert_true(left.kind == RP_PEER_LEFT && left.reason == RP_CLOSE_TIMEOUT && left.actor == player->actor);
    duel_wait(match, 30);
    assert_int_equal(player->info.state, RP_CLIENT_CONNECTING);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_CUE, 0, "wave", CANCELLED), 1);
    playtest_set_faults(match->net, playtest_faults(0.2, 0.05));
    assert_int_equal(await_peer_event(match, 120).kind, RP_PEER_JOINED);

    assert_int_equal(rp_world_restore(match->host.world, snapshot, size), RP_OK);
    assert_int_equal(await_peer_event(match, 1).reason, RP_CLOSE_RESET);
    duel_wait(match, 180);
    assert_int_equal(in_hand(rp_client_world(player->client), player->actor), rp_name_of("rifle"));
    assert_converges(match);
    duel_end(match);
}

static void leaving_kicking_and_reloading_are_told_to_both_sides(void **) {
    duel *match = duel_begin(nullptr, 3);
    game other = game_begin("include: tests/net/duel.yaml\nfriendly_fire: true", nullptr);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    rp_client_leave(player->client);
    const rp_datagram *goodbye = rp_client_datagrams(player->client, nullptr);
    rp_server_receive(match->net->server, 0, goodbye->bytes, goodbye->size);
    assert_int_equal(await_peer_event(match, 1).reason, RP_CLOSE_LEFT);

    playtest_restart(match->net, player, nullptr);
    duel_wait(match, 120);
    rp_link_set_faults(player->down, &(rp_link_faults){ .loss = 1 });
    assert_int_equal(rp_server_drop(match->net->server, 0), RP_OK);
    assert_int_equal(await_peer_event(match, 1).reason, RP_CLOSE_KICKED);
    playtest_set_faults(match->net, match->net->faults);
    assert_closes(match, player, RP_CLOSE_KICKED);

    playtest_restart(match->net, player, nullptr);
    duel_wait(match, 120);
    assert_int_equal(rp_world_reload(match->host.world, other.rules), RP_OK);
    assert_closes(match, player, RP_CLOSE_RULES);
    playtest_restart(match->net, player, nullptr);
    assert_converges(match);
    duel_end(match);
    game_end(&other);
}

static void a_player_can_be_given_another_actor_or_none(void **) {
    duel *match = duel_begin(nullptr, 4);
    rp_actor actors[] = { duel_spawn(match, "player", 0, 0), 0, duel_spawn(match, "recruit", 0, 5) };
    duel_join(match, actors[0]);
    duel_join(match, 0);
    assert_int_equal(rp_server_assign(match->net->server, 1, actors[0]), RP_ERROR_ARGUMENT);
    for (uint32_t turn = 1; turn < 6; turn++) {
        assert_int_equal(rp_server_assign(match->net->server, 0, actors[turn * 2 % 3]), RP_OK);
        duel_wait(match, 60);
        assert_int_equal(match->net->seats[0].info.actor, actors[turn * 2 % 3]);
        assert_true(shows(&match->net->seats[0], actors[0]) && shows(&match->net->seats[0], actors[2]));
    }
    assert_converges(match);
    game_command(&match->host, (rp_command){ RP_COMMAND_TEAM, .actor = actors[0], .team = 7 });
    rp_difference difference;
    assert_int_equal(rp_client_diff(match->net->seats[1].client, match->net->server, 1, &difference), 1);
    assert_string_equal(difference.field, "actors[1].team");
    duel_end(match);
}

/* ---- Who is told what ---- */

static void a_state_of_many_datagrams_arrives_over_a_bad_link(void **) {
    duel *match = duel_begin(nullptr, 5);
    rp_actor hoarder = duel_spawn(match, "hoarder", 0, 0);
    rp_command give = { RP_COMMAND_GIVE, .actor = hoarder, .name = rp_name_of("gem"), .count = 1400 };
    game_command(&match->host, give);
    for (int index = 0; index < 200; index++) {
        duel_spawn(match, "player", (float)index - 100, 20);
    }
    duel_wait(match, 1);
    playtest_set_faults(match->net, playtest_faults(0.2, 0.2));
    seat *player = playtest_add(match->net, hoarder);
    duel_wait(match, 300);
    assert_true(player->info.bytes_received > 40ULL * RP_MAX_DATAGRAM);
    assert_int_equal(rp_actor_item_count(rp_client_world(player->client), hoarder, give.name), 1400);
    game_command(&match->host, give);
    duel_wait(match, 300);
    assert_int_equal(rp_actor_item_count(rp_client_world(player->client), hoarder, give.name), 2800);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_SLOT, hoarder, nullptr, FROM_SERVER), 1400);
    assert_converges(match);
    duel_end(match);
}

static void the_events_of_others_come_once_and_in_order(void **) {
    duel *match = duel_begin(nullptr, 6);
    rp_actor shooter = duel_spawn(match, "player", 0, 0);
    duel_spawn(match, "recruit", 0, 5);
    playtest_set_faults(match->net, playtest_faults(0.2, 0.25));
    duel_join(match, 0);
    match->happened.count = 0;
    match->scripted = (rp_input){ shooter, .buttons = duel_button(match, "primary") };
    duel_wait(match, 600);
    assert_converges(match);
    assert_int_equal(match->told[0].count, match->happened.count);
    for (uint32_t index = 0; index < match->happened.count; index++) {
        const rp_event *told = &match->told[0].entries[index].event;
        const rp_event *actual = &match->happened.entries[index].event;
        assert_true(told->kind == actual->kind && told->time == actual->time && told->actor == actual->actor &&
                    told->name == actual->name && told->zone == actual->zone && told->instance == actual->instance);
        assert_near(told->amount, actual->amount, told->kind == RP_EVENT_SHOT ? 0.01 : 0);
        assert_near(told->point.y, actual->point.y, 0.01);
    }
    duel_end(match);
}

static void bags_seeds_and_bones_stay_private(void **) {
    duel *match = duel_begin(nullptr, 7);
    rp_actor owner = duel_spawn(match, "player", 0, 0);
    duel_join(match, owner);
    duel_join(match, duel_spawn(match, "recruit", 0, 5));
    rp_part parts[32];
    rp_hitbox bones[32];
    uint32_t count = rp_actor_hitboxes(match->host.world, owner, parts, 32);
    for (uint32_t index = 0; index < count; index++) {
        bones[index] = parts[index].shape;
    }
    assert_int_equal(rp_actors_pose_hitboxes(match->host.world, &owner, 1, bones, count), RP_OK);
    game_command(&match->host, (rp_command){ RP_COMMAND_GIVE, .actor = owner, .name = rp_name_of("gem") });
    assert_converges(match);
    for (uint32_t is_owner = 0; is_owner < 2; is_owner++) {
        rp_world *world = rp_client_world(match->net->seats[!is_owner].client);
        assert_int_equal(rp_actor_item_count(world, owner, rp_name_of("gem")), is_owner);
        assert_int_equal(count_entries(&match->told[!is_owner], RP_EVENT_SLOT, owner, "bag", ANY_FATE), is_owner);
        assert_int_equal(in_hand(world, owner), rp_name_of("rifle"));
        assert_int_equal(find_actor(world, owner)->seed, is_owner ? find_actor(match->host.world, owner)->seed : 0);
        assert_int_equal(find_actor(world, owner)->host_pose.count, 0);
        assert_int_equal(world->state.seed, 0);
    }
    duel_end(match);
}

static uint32_t hide_one(void *hidden, uint64_t, rp_actor actor) {
    return actor != *(rp_actor *)hidden;
}

static void only_what_is_relevant_is_sent(void **) {
    rp_actor hidden = 0;
    duel *match = duel_begin(&(rp_server_desc){ .relevance = 30, .is_relevant = hide_one, .context = &hidden }, 8);
    rp_actor runner = duel_spawn(match, "recruit", 0, 50);
    hidden = duel_spawn(match, "recruit", 3, 0);
    seat *player = duel_join(match, duel_spawn(match, "recruit", 0, 0));
    assert_false(shows(player, runner) || shows(player, hidden));
    match->scripted = (rp_input){ hidden, .pressed = duel_button(match, "wave") };
    duel_wait(match, 1);
    match->scripted = (rp_input){ runner, .move_forward = 1 };
    duel_wait(match, 300);
    assert_true(shows(player, runner));
    assert_int_equal(count_entries(&match->told[0], 0, hidden, nullptr, ANY_FATE), 0);
    rp_actor revealed = hidden;
    hidden = 0;
    duel_wait(match, 600);
    assert_true(!shows(player, runner) && shows(player, revealed));
    assert_converges(match);
    duel_end(match);
}

/* ---- Distrust. A client is made to cheat by changing what it believes. ---- */

static void a_forbidden_command_is_refused_by_both_sides(void **) {
    for (uint32_t kind = RP_COMMAND_SPAWN; kind < RP_COMMAND_KIND_COUNT; kind++) {
        if ((PLAYER_COMMANDS >> kind & 1) && kind != RP_COMMAND_MOVE) {
            continue;
        }
        duel *match = duel_begin(nullptr, kind);
        rp_actor victim = duel_spawn(match, "recruit", 0, 5);
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        connection *link = &player->client->link;
        rp_command cheat = { kind, .other = kind == RP_COMMAND_MOVE ? victim : 0, .from = { rp_name_of("hands") } };
        assert_int_equal(rp_client_commands(player->client, &cheat, 1), RP_ERROR_ARGUMENT);
        select_hand(player, 1);
        link->commands.at[0].wish.command = cheat;
        match->happened.count = 0;
        assert_int_equal(await_peer_event(match, 60).reason, RP_CLOSE_INVALID);
        assert_int_equal(match->happened.count, 0);
        duel_end(match);
    }
    rp_error error;
    game host = game_begin("{}", nullptr);
    assert_null(rp_server_create(host.world, &(rp_server_desc){ .trusted_commands = 1 << RP_COMMAND_GIVE }, &error));
    assert_non_null(strstr(error.message, "trusted_commands"));
    game_end(&host);
}

static void commands_are_limited_to_the_players_actor_and_rate(void **) {
    duel *match = duel_begin(&(rp_server_desc){ .trusted_commands = 1 << RP_COMMAND_START }, 9);
    rp_actor other = duel_spawn(match, "player", 0, 5);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    rp_command signal = { RP_COMMAND_START, .actor = other, .name = rp_name_of("signal") };
    assert_int_equal(rp_client_commands(player->client, &signal, 1), RP_ERROR_ARGUMENT);
    signal.actor = 0;
    rp_link_set_faults(player->up, &(rp_link_faults){ .loss = 1 });
    for (int tick = 0; tick < 4; tick++) {
        for (int count = 0; count < RP_MAX_TICK_COMMANDS; count++) {
            assert_int_equal(rp_client_commands(player->client, &signal, 1), RP_OK);
        }
        assert_int_equal(rp_client_commands(player->client, &signal, 1), RP_ERROR_LIMIT);
        duel_wait(match, 5);
    }
    playtest_set_faults(match->net, match->net->faults);
    for (uint32_t tick = 0, run = 0; tick < 60; tick++) {
        duel_wait(match, 1);
        uint32_t total = count_entries(&match->happened, RP_EVENT_CUE, player->actor, "signal", ANY_FATE);
        assert_in_range(total - run, 0, RP_MAX_TICK_COMMANDS);
        run = total;
    }
    assert_int_equal(count_entries(&match->happened, RP_EVENT_CUE, 0, "signal", ANY_FATE), 4 * RP_MAX_TICK_COMMANDS);
    duel_end(match);
}

/* There is a wall at x = -100.5. */
static void an_origin_or_a_target_out_of_reach_is_ignored(void **) {
    static const struct {
        float origin, expected;
    } cases[] = { { -99, -99 }, { -90, -100 }, { -101.5f, -100 } };
    duel *match = duel_begin(nullptr, 10);
    rp_actor near = duel_spawn(match, "recruit", -90, 30);
    rp_actor far = duel_spawn(match, "recruit", 90, 30);
    seat *player = duel_join(match, duel_spawn(match, "player", -100, 0));
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        player->input = (rp_input){ .flags = RP_INPUT_ORIGIN | RP_INPUT_POINT,
                                    .origin = { cases[index].origin, 1.5f, 0 },
                                    .point = { index ? 90.0f : -90.0f, 0, 0 },
                                    .target = index ? far : near };
        duel_wait(match, 30);
        const actor_state *actor = find_actor(match->host.world, player->actor);
        assert_near((actor->flags & ACTOR_HAS_ORIGIN ? actor->origin : actor->position).x, cases[index].expected, 0.01);
        assert_int_equal(actor->target, index ? 0 : near);
        assert_int_equal(!(actor->flags & ACTOR_HAS_POINT), index > 0);
    }
    duel_end(match);
}

/* The duellist faces none of them, and holds a lock up to 6 m. */
static void an_input_may_name_only_a_living_enemy_in_range_as_its_lock(void **) {
    game played = game_begin("include: tests/net/duel.yaml", nullptr);
    rp_actor duellist = game_spawn(&played, "duellist", 1, 0, 0);
    rp_actor near = game_spawn(&played, "recruit", 2, 0, -6);
    rp_actor dead = game_spawn(&played, "recruit", 2, 0, -3);
    game_command(&played, (rp_command){ RP_COMMAND_SET, .actor = dead, .name = rp_name_of("health") });
    const rp_actor named[] = {
        game_spawn(&played, "recruit", 2, 0, -8), game_spawn(&played, "recruit", 1, 0, -2), dead, duellist, 999, near, 0
    };
    for (size_t index = 0; index < COUNT_OF(named); index++) {
        rp_actor_info info;
        assert_int_equal(rp_world_step(played.world, &(rp_input){ duellist, RP_INPUT_LOCK, .lock = named[index] }, 1),
                         RP_OK);
        rp_actor_read(played.world, duellist, &info);
        assert_int_equal(info.lock, named[index] == near ? near : 0);
    }
    game_end(&played);
}

static rp_actor lock_after_naming(const game *played, rp_actor actor, rp_actor named) {
    rp_actor_info info;
    rp_input input = { actor, RP_INPUT_LOCK, .rewind = 6, .lock = named };
    assert_int_equal(rp_world_step(played->world, &input, 1), RP_OK);
    rp_actor_read(played->world, actor, &info);
    return info.lock;
}

/* The wall ends at z = 5. One whose eye it only just hides may have shown on the screen. */
static void a_wall_keeps_an_enemy_from_being_named_as_a_lock(void **) {
    game played = game_begin("include: tests/net/duel.yaml", &(rp_world_desc){ .history_ticks = 24 });
    rp_actor duellist = game_spawn(&played, "duellist", 1, -99, 5);
    rp_actor hidden = game_spawn(&played, "recruit", 2, -103, 3);
    rp_actor peeping = game_spawn(&played, "recruit", 2, -103, 4.9f);
    game_wait(&played, 60);
    assert_int_equal(lock_after_naming(&played, duellist, hidden), 0);
    assert_int_equal(lock_after_naming(&played, duellist, peeping), peeping);
    game_end(&played);
}

static void a_birth_or_a_death_lets_nobody_be_named_as_a_lock_from_afar(void **) {
    game played = game_begin("include: tests/net/duel.yaml", &(rp_world_desc){ .history_ticks = 24 });
    rp_actor duellist = game_spawn(&played, "duellist", 1, 0, 0);
    rp_actor near = game_spawn(&played, "recruit", 2, 0, -3);
    rp_actor far = game_spawn(&played, "recruit", 2, 0, -150);
    assert_int_equal(lock_after_naming(&played, duellist, far), 0);
    game_wait(&played, 60);
    game_command(&played, (rp_command){ RP_COMMAND_SET, .actor = far, .name = rp_name_of("health") });
    game_command(&played, (rp_command){ RP_COMMAND_SET, .actor = near, .name = rp_name_of("health") });
    assert_int_equal(lock_after_naming(&played, duellist, far), 0);
    assert_int_equal(lock_after_naming(&played, duellist, near), near);
    game_command(&played, (rp_command){ RP_COMMAND_RESPAWN, .actor = near, .point.x = 150 });
    assert_int_equal(lock_after_naming(&played, duellist, near), 0);
    game_end(&played);
}

static void a_rewind_beyond_the_measured_latency_is_cut_short(void **) {
    duel *match = duel_begin(&(rp_server_desc){ .max_rewind = 1 }, 11);
    playtest_set_faults(match->net, (rp_link_faults){});
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    float honest = first_peer(match).rewind;
    for (int tick = 0; tick < 30; tick++) {
        player->client->info.view_tick = (double)tick_of(match->host.world) - 50;
        duel_wait(match, 1);
    }
    assert_true(honest > 0 && first_peer(match).rewind > honest && first_peer(match).rewind < 0.35f);
    duel_end(match);
}

/* It speaks between ticks too, and twice a tick on a link that loses packets. */
static void a_client_keeps_within_its_allowance_at_any_tick_rate(void **) {
    static const uint32_t tick_rates[] = { 4, 8, 20 };
    for (size_t index = 0; index < COUNT_OF(tick_rates); index++) {
        game host = game_begin("include: tests/net/duel.yaml", &(rp_world_desc){ .tick_rate = tick_rates[index] });
        playtest *net = playtest_create(host.world, nullptr, 1);
        net->frames_per_tick = 120 / tick_rates[index];
        playtest_set_faults(net, playtest_faults(0.1, 0.05));
        const seat *player = playtest_add(net, game_spawn(&host, "recruit", 1, 0, 0));
        for (int tick = 0; tick < 1000; tick++) {
            assert_int_equal(playtest_tick(net, nullptr, 0), RP_OK);
        }
        assert_near(player->info.loss, 0.05, 0.03);
        playtest_destroy(net);
        game_end(&host);
    }
}

static void a_malformed_packet_or_a_flood_costs_only_its_sender(void **) {
    static const uint8_t noise[RP_MAX_DATAGRAM + 1] = { 0xFF, 0xFF };
    duel *match = duel_begin(nullptr, 12);
    duel_join(match, duel_spawn(match, "player", 0, 0));
    duel_join(match, duel_spawn(match, "player", 20, 0));
    seat *seats = match->net->seats;
    rp_server *server = match->net->server;
    seats[1].input = (rp_input){ .buttons = duel_button(match, "primary"), .move_forward = 1 };
    rp_datagram report = *rp_client_datagrams(seats[0].client, nullptr);
    uint32_t taken = 0;
    for (int copy = 0; copy < 1000; copy++) {
        taken += rp_server_receive(server, 0, report.bytes, report.size) == RP_OK;
    }
    assert_in_range(taken, 1, 140);
    duel_wait(match, 10);
    for (uint64_t stranger = 100; stranger < 1100; stranger++) {
        assert_int_equal(rp_server_receive(server, stranger, noise, stranger % 3 * 600 + 1), RP_ERROR_FORMAT);
        assert_int_equal(rp_server_receive(server, stranger, report.bytes, report.size), RP_OK);
    }
    uint32_t answers = 0;
    duel_wait(match, 1);
    rp_server_datagrams(server, &answers);
    assert_in_range(answers, 1, 130);
    assert_int_equal(rp_server_receive(server, 0, report.bytes, 4), RP_ERROR_FORMAT);
    assert_closes(match, &seats[0], RP_CLOSE_INVALID);
    assert_int_equal(rp_server_peers(server, nullptr, 0), 1);
    assert_true(seats[1].info.state == RP_CLIENT_PLAYING && seats[1].info.corrections == 0);
    duel_end(match);
}

static void a_client_closes_on_a_state_that_could_not_be(void **) {
    for (int fault = 0; fault < 3; fault++) {
        duel *match = duel_begin(nullptr, 13);
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        rp_client *client = player->client;
        actor_state *actor = find_actor(match->host.world, duel_spawn(match, "player", 0, 5));
        duel_wait(match, 60);
        actor->hand_type = fault == 0 ? 9999 : actor->hand_type;
        LIST_AT(effect_state, match->host.world, actor->effects)->stacks = fault != 1;
        LIST_AT(group_state, match->host.world, actor->groups)->name += fault == 2;
        rp_status status = RP_OK;
        for (uint64_t end = match->net->ticks + 60; status == RP_OK && match->net->ticks < end; match->net->ticks++) {
            double now = (double)match->net->ticks / 60;
            double local = client->link.clock.local / 60 + 1.0 / 60;
            playtest_serve(match->net, nullptr, 0);
            for (const rp_datagram *update; status == RP_OK && (update = rp_link_receive(player->down, now));) {
                status = rp_client_receive(client, update->bytes, update->size, local);
            }
            status = status == RP_OK ? rp_client_update(client, nullptr, local) : status;
        }
        assert_int_equal(status, RP_ERROR_FORMAT);
        assert_int_equal(rp_world_actors(rp_client_world(client), nullptr, 0), 0);
        duel_end(match);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_handshake_turns_away_other_rules_versions_and_too_many),
        cmocka_unit_test(a_client_connects_again_after_a_restart_an_outage_or_a_restore),
        cmocka_unit_test(leaving_kicking_and_reloading_are_told_to_both_sides),
        cmocka_unit_test(a_player_can_be_given_another_actor_or_none),
        cmocka_unit_test(a_state_of_many_datagrams_arrives_over_a_bad_link),
        cmocka_unit_test(the_events_of_others_come_once_and_in_order),
        cmocka_unit_test(bags_seeds_and_bones_stay_private),
        cmocka_unit_test(only_what_is_relevant_is_sent),
        cmocka_unit_test(a_forbidden_command_is_refused_by_both_sides),
        cmocka_unit_test(commands_are_limited_to_the_players_actor_and_rate),
        cmocka_unit_test(an_origin_or_a_target_out_of_reach_is_ignored),
        cmocka_unit_test(an_input_may_name_only_a_living_enemy_in_range_as_its_lock),
        cmocka_unit_test(a_wall_keeps_an_enemy_from_being_named_as_a_lock),
        cmocka_unit_test(a_birth_or_a_death_lets_nobody_be_named_as_a_lock_from_afar),
        cmocka_unit_test(a_rewind_beyond_the_measured_latency_is_cut_short),
        cmocka_unit_test(a_client_keeps_within_its_allowance_at_any_tick_rate),
        cmocka_unit_test(a_malformed_packet_or_a_flood_costs_only_its_sender),
        cmocka_unit_test(a_client_closes_on_a_state_that_could_not_be),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
