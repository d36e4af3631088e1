/* What a client predicts of its own actor, and how it is put right. */
#include "support/duel.h"

static rp_world *world_of(const seat *player) {
    return rp_client_world(player->client);
}

static double ammo_in(const rp_world *world, rp_actor actor, uint32_t hand) {
    rp_slot_info slot;
    rp_attribute_info ammo = {};
    assert_int_equal(rp_actor_slot(world, actor, &(rp_slot){ rp_name_of("hands"), hand }, &slot), RP_OK);
    assert_int_equal(rp_item_attributes(world, actor, slot.item.id, &ammo, 1), 1);
    return ammo.current;
}

/* Holds the trigger for ten seconds of the client's ticks. */
static uint32_t shots_fired(rp_link_faults faults) {
    duel *match = duel_begin(nullptr, 1);
    playtest_set_faults(match->net, faults);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    player->input.buttons = duel_button(match, "primary");
    for (uint64_t end = tick_of(world_of(player)) + 600; tick_of(world_of(player)) < end;) {
        duel_wait(match, 1);
    }
    player->input.buttons = 0;
    duel_wait(match, 60);
    uint32_t shots = count_entries(&match->happened, RP_EVENT_SHOT, 0, nullptr, ANY_FATE);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_SHOT, 0, nullptr, CONFIRMED), shots);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_SHOT, 0, nullptr, ANY_FATE), shots);
    assert_amount(ammo_in(world_of(player), player->actor, 0), 100000.0 - shots);
    duel_end(match);
    return shots;
}

static void the_rate_of_fire_does_not_depend_on_the_link(void **) {
    assert_int_equal(shots_fired((rp_link_faults){}), 143);
    assert_int_equal(shots_fired(playtest_faults(0.2, 0.05)), 143);
}

static void fidget(duel *match, seat *player, uint64_t *seed) {
    static const char *const buttons[] = { "primary", "primary", "jump", "dash", "guard", "wave" };
    rp_input *input = &player->input;
    rp_slot hand = { rp_name_of("hands"), random_below(seed, 4) };
    rp_slot bag = { rp_name_of("bag"), random_below(seed, 4) };
    const rp_command commands[] = {
        { RP_COMMAND_SELECT, .to = hand },
        { RP_COMMAND_MOVE, .from = hand, .to = bag },
        { RP_COMMAND_MOVE, .from = bag, .to = hand },
        { RP_COMMAND_MOVE, .from = bag, .count = 1, .to = { bag.group, random_below(seed, 4) } },
        { RP_COMMAND_DROP, .from = bag, .count = 1 },
        { RP_COMMAND_PICK_UP },
        { RP_COMMAND_SORT, .from = bag },
    };
    input->aim = (rp_vec3){ (float)random_between(seed, -1, 1), (float)random_between(seed, -0.3, 0.3), 0.5f };
    if (random_below(seed, 10) == 0) {
        input->buttons ^= duel_button(match, buttons[random_below(seed, 6)]);
        input->move_forward = (float)random_between(seed, -1, 1);
        input->move_right = (float)random_between(seed, -1, 1);
    }
    if (random_below(seed, 30) == 0) {
        rp_status status = rp_client_commands(player->client, &commands[random_below(seed, 7)], 1);
        assert_true(status == RP_OK || status == RP_REFUSED);
    }
}

static void an_undisturbed_player_is_never_corrected(void **) {
    for (uint64_t run = 1; run <= 4; run++) {
        uint64_t seed = run;
        duel *match = duel_begin(nullptr, run);
        rp_actor actor = duel_spawn(match, "player", 0, 0);
        game_command(&match->host,
                     (rp_command){ RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("potion"), .count = 40 });
        match->net->frames_per_tick = (uint32_t)run % 3 + 1;
        seat *player = duel_join(match, actor);
        for (int tick = 0; tick < 3600; tick++) {
            fidget(match, player, &seed);
            duel_wait(match, 1);
        }
        assert_converges(match);
        assert_int_equal(player->info.corrections, 0);
        assert_int_equal(count_entries(&match->told[0], 0, 0, nullptr, CANCELLED), 0);
        static const uint32_t predicted[] = { RP_EVENT_ABILITY_STARTED, RP_EVENT_EFFECT_ENDED, RP_EVENT_ACTIVATED,
                                              RP_EVENT_SLOT, RP_EVENT_LANDED };
        for (size_t index = 0; index < sizeof predicted / sizeof *predicted; index++) {
            assert_true(count_entries(&match->told[0], predicted[index], actor, nullptr, CONFIRMED) > 0);
        }
        duel_end(match);
    }
}

/* Toward the middle and past it, so that they keep brushing past each other. */
static void mill_about(seat *player, rp_vec3 middle, uint64_t *seed) {
    rp_actor_info own;
    rp_actor_read(world_of(player), player->actor, &own);
    player->input.switch_lock = random_below(seed, 20) == 0 ? 1 : 0;
    if (random_below(seed, 15) == 0) {
        player->input.aim = (rp_vec3){ middle.x + (float)random_between(seed, -3, 3) - own.position.x, 0,
                                       middle.z + (float)random_between(seed, -3, 3) - own.position.z };
        player->input.move_forward = (float)random_between(seed, 0, 1);
    }
}

/* They lock on to each other and to a bystander, who keeps dying and coming back before they can know of it. Half the
 * runs are round the end of the wall. */
static void players_who_lock_on_in_a_crowd_are_never_corrected(void **) {
    for (uint64_t run = 1; run <= 6; run++) {
        uint64_t seed = run;
        rp_vec3 middle = run <= 3 ? (rp_vec3){} : (rp_vec3){ -100, 0, 4.5f };
        duel *match = duel_begin(nullptr, run);
        rp_actor bystander = duel_spawn(match, "recruit", middle.x, middle.z);
        for (int index = 0; index < DUEL_SEATS; index++) {
            duel_join(match, duel_spawn(match, "duellist", middle.x + 10 + 10 * (float)index, middle.z));
        }
        seat *seats = match->net->seats;
        for (int tick = 0; tick < 2400; tick++) {
            rp_command fall = { RP_COMMAND_SET, .actor = bystander, .name = rp_name_of("health") };
            rp_command rise = { RP_COMMAND_RESPAWN, .actor = bystander,
                                .point = { middle.x + (tick % 200 ? 0.0f : 20.0f), 0, middle.z } };
            if (tick % 50 == 0) {
                game_command(&match->host, tick % 100 ? fall : rise);
            }
            for (seat *player = seats; player < seats + DUEL_SEATS; player++) {
                mill_about(player, middle, &seed);
            }
            duel_wait(match, 1);
        }
        assert_converges(match);
        for (int index = 0; index < DUEL_SEATS; index++) {
            assert_int_equal(seats[index].info.corrections, 0);
            assert_true(count_entries(&match->told[index], RP_EVENT_LOCK, 0, nullptr, CONFIRMED) > 5);
        }
        duel_end(match);
    }
}

/* With one report a tick, a few would. */
static void no_input_misses_its_tick_at_heavy_loss(void **) {
    duel *match = duel_begin(nullptr, 1);
    playtest_set_faults(match->net, playtest_faults(0.2, 0.17));
    duel_join(match, duel_spawn(match, "recruit", 0, 0));
    rp_peer_info settled;
    rp_peer_info info;
    duel_wait(match, 600);
    rp_server_peers(match->net->server, &settled, 1);
    duel_wait(match, 30000);
    rp_server_peers(match->net->server, &info, 1);
    assert_int_equal(info.missed_inputs, settled.missed_inputs);
    duel_end(match);
}

static void a_predicted_event_has_the_id_and_time_that_the_server_gives_it(void **) {
    duel *match = duel_begin(nullptr, 2);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    match->happened.count = 0;
    match->told[0].count = 0;
    select_hand(player, 1);
    player->input.pressed = duel_button(match, "wave");
    duel_wait(match, 2);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_CUE, 0, "wave", WAITING), 1);
    assert_int_equal(match->happened.count, 0);
    duel_wait(match, 90);
    assert_int_equal(match->told[0].count, match->happened.count);
    for (uint32_t index = 0; index < match->happened.count; index++) {
        const entry *told = &match->told[0].entries[index];
        assert_int_equal(told->fate, FATE_CONFIRMED);
        assert_int_equal(told->event.id, match->happened.entries[index].event.id);
        assert_int_equal(told->verdict.time, match->happened.entries[index].event.time);
    }
    duel_end(match);
}

static void a_missing_input_never_repeats_a_press(void **) {
    static const uint32_t outages[] = { 3, 10, 40, 120 };
    for (size_t index = 0; index < sizeof outages / sizeof *outages; index++) {
        duel *match = duel_begin(nullptr, index);
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        rp_link_set_faults(player->up, &(rp_link_faults){ .delay = 0.1f });
        player->input.buttons = duel_button(match, "wave");
        player->input.pressed = duel_button(match, "dodge");
        for (uint64_t before = tick_of(world_of(player)); tick_of(world_of(player)) == before;) {
            duel_wait(match, 1);
        }
        rp_link_set_faults(player->up, &(rp_link_faults){ .loss = 1 });
        duel_wait(match, outages[index]);
        playtest_set_faults(match->net, match->net->faults);
        duel_wait(match, 90);
        assert_int_equal(count_entries(&match->happened, RP_EVENT_CUE, 0, "wave", ANY_FATE), 1);
        assert_int_equal(count_entries(&match->happened, RP_EVENT_ABILITY_STARTED, 0, "dodge", ANY_FATE), 1);
        assert_int_equal(count_entries(&match->happened, RP_EVENT_REFUSED, 0, nullptr, ANY_FATE), 0);
        duel_end(match);
    }
}

static void a_late_press_and_a_late_command_happen_once(void **) {
    duel *match = duel_begin(nullptr, 3);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    rp_link_set_faults(player->up, &(rp_link_faults){ .loss = 1 });
    player->input.pressed = duel_button(match, "wave");
    rp_command next = { RP_COMMAND_SELECT, .index = RP_SELECT_NEXT };
    assert_int_equal(rp_client_commands(player->client, &next, 1), RP_OK);
    duel_wait(match, 10);
    rp_link_set_faults(player->up, &(rp_link_faults){ .delay = 0.1f, .duplication = 1 });
    duel_wait(match, 120);
    assert_int_equal(count_entries(&match->happened, RP_EVENT_CUE, 0, "wave", ANY_FATE), 1);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_CUE, 0, "wave", STANDING), 1);
    assert_int_equal(in_hand(match->host.world, player->actor), rp_name_of("pistol"));
    assert_converges(match);
    duel_end(match);
}

static void loss_is_measured_apart_from_jitter(void **) {
    static const double losses[] = { 0.1, 0 };
    duel *match = duel_begin(nullptr, 4);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    for (size_t index = 0; index < sizeof losses / sizeof *losses; index++) {
        playtest_set_faults(match->net, playtest_faults(0.3, losses[index]));
        duel_wait(match, 1800);
        assert_near(player->info.loss, losses[index], losses[index] / 2);
    }
    duel_end(match);
}

static void the_clock_keeps_the_buffer_short_as_the_link_changes(void **) {
    static const double pings[] = { 0.2, 0.05, 0.35, 0 };
    duel *match = duel_begin(nullptr, 4);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    for (size_t index = 0; index < sizeof pings / sizeof *pings; index++) {
        rp_peer_info settled;
        rp_peer_info info;
        player->drift = index == 0 ? player->drift : player->drift + 0.002;
        playtest_set_faults(match->net, playtest_faults(pings[index], 0));
        duel_wait(match, 900);
        rp_server_peers(match->net->server, &settled, 1);
        for (int tick = 0; tick < 1200; tick++) {
            duel_wait(match, 1);
            rp_server_peers(match->net->server, &info, 1);
            assert_in_range(info.buffered_ticks, 0, 6);
        }
        assert_int_equal(info.missed_inputs, settled.missed_inputs);
        assert_near(info.round_trip, pings[index], 0.04);
        assert_near(player->info.round_trip, pings[index], 0.04);
    }
    duel_end(match);
}

static void play_recovers_from_a_stall_of_either_side(void **) {
    for (uint32_t stall = 20; stall < 280; stall += 50) {
        duel *match = duel_begin(nullptr, stall);
        match->scripted = (rp_input){ duel_spawn(match, "player", 9, 9), .buttons = duel_button(match, "primary") };
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        player->input = (rp_input){ .buttons = duel_button(match, "primary"), .move_forward = 0.2f };
        for (uint32_t tick = 0; tick < stall; tick++) {
            playtest_play(match->net);
        }
        duel_wait(match, 300);
        /* The server makes up the lost time at once, which to the client is a stall of its own. */
        for (uint32_t tick = 0; tick < stall; tick++) {
            match->scripted.pressed = duel_button(match, "dash");
            playtest_serve(match->net, &match->scripted, 1);
        }
        duel_wait(match, 420);
        uint32_t corrections = player->info.corrections;
        rp_peer_info before;
        rp_peer_info after;
        rp_server_peers(match->net->server, &before, 1);
        duel_wait(match, 120);
        rp_server_peers(match->net->server, &after, 1);
        assert_int_equal(player->info.reason, RP_CLOSE_NONE);
        assert_int_equal(player->info.corrections, corrections);
        assert_int_equal(after.missed_inputs, before.missed_inputs);
        assert_in_range(after.buffered_ticks, 1, 10);
        duel_end(match);
    }
}

static void a_combo_step_that_the_server_rejects_is_taken_back(void **) {
    duel *match = duel_begin(nullptr, 5);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    const ledger *told = &match->told[0];
    rp_ability_info thrust;
    select_hand(player, 2);
    duel_wait(match, 60);
    player->input.pressed = duel_button(match, "primary");
    duel_wait(match, 40);

    game_command(&match->host, (rp_command){ RP_COMMAND_APPLY, .actor = player->actor, .name = rp_name_of("stun") });
    player->input.pressed = duel_button(match, "primary");
    duel_wait(match, 2);
    assert_int_equal(count_entries(told, RP_EVENT_ABILITY_STARTED, 0, "thrust", WAITING), 1);
    duel_wait(match, 19);
    rp_actor_ability(world_of(player), player->actor, rp_name_of("thrust"), &thrust);
    assert_false(thrust.running);
    duel_wait(match, 120);
    assert_int_equal(count_entries(told, RP_EVENT_ABILITY_STARTED, 0, "thrust", CANCELLED), 1);
    assert_int_equal(count_entries(told, RP_EVENT_ABILITY_STARTED, 0, "thrust", STANDING), 0);

    /* These have the numbers that were taken back, and must be told under ids of their own. */
    for (int press = 0; press < 2; press++) {
        player->input.pressed = duel_button(match, "primary");
        duel_wait(match, 30);
    }
    assert_converges(match);
    assert_int_equal(count_entries(told, RP_EVENT_ABILITY_STARTED, 0, "slash", CONFIRMED), 2);
    assert_int_equal(count_entries(told, RP_EVENT_ABILITY_STARTED, 0, "thrust", CONFIRMED), 1);
    duel_end(match);
}

/* The pistol's cooldown is 30 ticks. */
static void a_switch_as_a_cooldown_ends_leaves_both_sides_agreed(void **) {
    for (uint64_t delay = 28; delay <= 32; delay++) {
        duel *match = duel_begin(nullptr, delay);
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        rp_world *predicted = world_of(player);
        select_hand(player, 1);
        duel_wait(match, 60);
        player->input.buttons = duel_button(match, "primary");
        for (uint64_t due = tick_of(predicted) + delay; tick_of(predicted) < due;) {
            duel_wait(match, 1);
        }
        select_hand(player, 0);
        duel_wait(match, 60);
        player->input.buttons = 0;
        duel_wait(match, 60);
        assert_int_equal(in_hand(predicted, player->actor), rp_name_of("rifle"));
        assert_int_equal(in_hand(match->host.world, player->actor), rp_name_of("rifle"));
        for (uint32_t hand = 0; hand < 2; hand++) {
            const char *shot = hand ? "pistol_shot" : "rifle_shot";
            uint32_t shots = count_entries(&match->happened, RP_EVENT_SHOT, 0, shot, ANY_FATE);
            assert_true(hand ? shots == (delay > 30 ? 2 : 1) : shots > 0);
            assert_int_equal(count_entries(&match->told[0], RP_EVENT_SHOT, 0, shot, ANY_FATE), shots);
            assert_amount(ammo_in(predicted, player->actor, hand), 100000.0 - shots);
            assert_amount(ammo_in(match->host.world, player->actor, hand), 100000.0 - shots);
        }
        assert_int_equal(player->info.corrections, 0);
        duel_end(match);
    }
}

/* The server takes the rifle, which selects the pistol. The player, who has not heard yet, chooses the sword. */
static void a_late_automatic_equip_never_overrides_a_later_choice(void **) {
    for (uint32_t delay = 0; delay < 12; delay += 3) {
        duel *match = duel_begin(nullptr, delay);
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        game_command(&match->host,
                     (rp_command){ RP_COMMAND_DESTROY, .actor = player->actor, .name = rp_name_of("rifle") });
        duel_wait(match, delay);
        select_hand(player, 2);
        for (int tick = 0; tick < 120; tick++) {
            rp_inventory_info info;
            duel_wait(match, 1);
            rp_actor_inventory(world_of(player), player->actor, &info);
            assert_int_equal((info.pending.slot.group ? info.pending : info.current).item.name, rp_name_of("sword"));
        }
        assert_int_equal(in_hand(match->host.world, player->actor), rp_name_of("sword"));
        assert_converges(match);
        duel_end(match);
    }
}

static void a_client_that_joins_in_mid_switch_shows_the_right_item(void **) {
    duel *match = duel_begin(nullptr, 6);
    rp_actor own = duel_spawn(match, "player", 0, 0);
    rp_actor other = duel_spawn(match, "player", 0, 5);
    seat *player = playtest_add(match->net, own);
    while (rp_server_peers(match->net->server, nullptr, 0) == 0) {
        duel_wait(match, 1);
    }
    for (int index = 0; index < 2; index++) {
        game_command(&match->host,
                     (rp_command){ RP_COMMAND_SELECT, .actor = index ? own : other, .to = { rp_name_of("hands"), 2 } });
    }
    while (!player->info.actor) {
        duel_wait(match, 1);
    }
    rp_inventory_info shown;
    rp_actor_inventory(world_of(player), other, &shown);
    assert_int_equal(shown.current.item.name, rp_name_of("rifle"));
    assert_int_equal(shown.pending.item.name, rp_name_of("sword"));
    duel_wait(match, 60);
    assert_int_equal(in_hand(world_of(player), own), rp_name_of("sword"));
    assert_int_equal(in_hand(world_of(player), other), rp_name_of("sword"));
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_ACTIVATED, other, nullptr, STANDING), 1);
    assert_int_equal(player->info.corrections, 0);
    duel_end(match);
}

static void deactivated_arrives_for_an_item_that_is_gone(void **) {
    duel *match = duel_begin(nullptr, 7);
    rp_actor owner = duel_spawn(match, "player", 0, 0);
    duel_join(match, owner);
    duel_join(match, duel_spawn(match, "recruit", 0, 5));
    select_hand(&match->net->seats[0], 1);
    game_command(&match->host, (rp_command){ RP_COMMAND_DESTROY, .actor = owner, .name = rp_name_of("rifle") });
    duel_wait(match, 120);
    for (const ledger *book = match->told; book < match->told + 2; book++) {
        assert_int_equal(count_entries(book, RP_EVENT_DEACTIVATED, owner, nullptr, STANDING), 1);
        for (const entry *told = book->entries; told < book->entries + book->count; told++) {
            assert_true(told->event.kind != RP_EVENT_DEACTIVATED || told->event.item.name == rp_name_of("rifle"));
        }
    }
    duel_end(match);
}

static void loot_waits_for_the_server(void **) {
    duel *match = duel_begin(nullptr, 8);
    seat *player = duel_join(match, duel_spawn(match, "prospector", 0, 0));
    player->input.pressed = duel_button(match, "wave");
    duel_wait(match, 3);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_ABILITY_STARTED, 0, "dig", WAITING), 1);
    assert_int_equal(rp_actor_item_count(world_of(player), player->actor, rp_name_of("gem")), 0);
    duel_wait(match, 60);
    assert_int_equal(rp_actor_item_count(world_of(player), player->actor, rp_name_of("gem")), 1);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_SLOT, 0, "bag", FROM_SERVER), 1);
    duel_end(match);
}

static void two_players_who_take_one_item_leave_one_item(void **) {
    rp_name gem = rp_name_of("gem");
    duel *match = duel_begin(nullptr, 8);
    duel_join(match, duel_spawn(match, "recruit", 0, -0.5f));
    duel_join(match, duel_spawn(match, "recruit", 0, 0.5f));
    seat *seats = match->net->seats;
    game_command(&match->host, (rp_command){ RP_COMMAND_GIVE, .actor = seats[0].actor, .name = gem });
    game_command(&match->host, (rp_command){ RP_COMMAND_DROP, .actor = seats[0].actor, .from = { rp_name_of("bag") } });
    duel_wait(match, 60);
    for (const seat *player = seats; player < seats + 2; player++) {
        assert_int_equal(rp_client_commands(player->client, &(rp_command){ RP_COMMAND_PICK_UP }, 1), RP_OK);
        assert_int_equal(rp_actor_item_count(world_of(player), player->actor, gem), 1);
    }
    assert_converges(match);
    uint64_t held = 0;
    for (const seat *player = seats; player < seats + 2; player++) {
        held += rp_actor_item_count(world_of(player), player->actor, gem);
        assert_int_equal(rp_actor_item_count(world_of(player), 0, gem), 0);
    }
    assert_int_equal(held, 1);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_SLOT, 0, "bag", CANCELLED) +
                         count_entries(&match->told[1], RP_EVENT_SLOT, 0, "bag", CANCELLED),
                     1);
    duel_end(match);
}

static void its_projectile_flies_at_once_and_others_see_it_later(void **) {
    duel *match = duel_begin(nullptr, 9);
    duel_join(match, duel_spawn(match, "player", 0, 0));
    duel_join(match, duel_spawn(match, "recruit", 9, 0));
    seat *seats = match->net->seats;
    rp_projectile_info own = {};
    rp_projectile_info seen;
    select_hand(&seats[0], 3);
    duel_wait(match, 60);
    seats[0].input.pressed = duel_button(match, "primary");
    duel_wait(match, 2);
    while (own.position.z < 18) {
        float last = own.position.z;
        assert_int_equal(rp_world_projectiles(world_of(&seats[0]), &own, 1), 1);
        assert_near(own.position.z - last, 20.0 / 60, 0.34);
        duel_wait(match, 1);
    }
    assert_int_equal(rp_world_projectiles(world_of(&seats[1]), &seen, 1), 1);
    assert_int_equal(seen.instance, own.instance);
    assert_near(seen.position.z, 11, 3);
    assert_converges(match);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_PROJECTILE_ENDED, 0, nullptr, CONFIRMED), 1);
    duel_end(match);
}

/* The client is in Unreal's axes and centimetres, and the server in Riposte's own. */
static void a_host_that_owns_movement_has_all_the_rest(void **) {
    for (uint32_t trusted = 0; trusted < 2; trusted++) {
        duel *match = duel_begin(&(rp_server_desc){ .trusted_commands = trusted << RP_COMMAND_PLACE }, 10);
        rp_actor actor = game_spawn(&match->host, "player", 0, 0, 0);
        seat *player = playtest_add(match->net, actor);
        playtest_restart(match->net, player, &(rp_world_desc){ .axes = RP_AXES_UNREAL, .units_per_metre = 100 });
        duel_wait(match, 180);
        player->input = (rp_input){ .buttons = duel_button(match, "primary"), .aim = { 1, 0, 0 } };
        rp_actor_info info;
        for (int tick = 1; tick <= 120; tick++) {
            for (int frame = 0; frame < 20; frame++) {
                rp_command place = { RP_COMMAND_PLACE, .point = { 5.0f * (float)tick, 0, 0 } };
                assert_int_equal(rp_client_commands(player->client, &place, 1), RP_OK);
            }
            duel_wait(match, 1);
            rp_actor_read(world_of(player), actor, &info);
            assert_near(info.position.x, 5.0 * tick, 0.01);
        }
        player->input.buttons = 0;
        duel_wait(match, 60);
        rp_actor_read(match->host.world, actor, &info);
        assert_near(info.position.z, trusted ? 6 : 0, 0.001);
        assert_int_equal(count_entries(&match->told[0], RP_EVENT_SHOT, 0, nullptr, CONFIRMED), 29);
        assert_int_equal(player->info.corrections, 0);
        assert_near(match->told[0].entries[match->told[0].count - 2].verdict.direction.x, 1, 0.001);
        duel_end(match);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rate_of_fire_does_not_depend_on_the_link),
        cmocka_unit_test(an_undisturbed_player_is_never_corrected),
        cmocka_unit_test(players_who_lock_on_in_a_crowd_are_never_corrected),
        cmocka_unit_test(no_input_misses_its_tick_at_heavy_loss),
        cmocka_unit_test(a_predicted_event_has_the_id_and_time_that_the_server_gives_it),
        cmocka_unit_test(a_missing_input_never_repeats_a_press),
        cmocka_unit_test(a_late_press_and_a_late_command_happen_once),
        cmocka_unit_test(loss_is_measured_apart_from_jitter),
        cmocka_unit_test(the_clock_keeps_the_buffer_short_as_the_link_changes),
        cmocka_unit_test(play_recovers_from_a_stall_of_either_side),
        cmocka_unit_test(a_combo_step_that_the_server_rejects_is_taken_back),
        cmocka_unit_test(a_switch_as_a_cooldown_ends_leaves_both_sides_agreed),
        cmocka_unit_test(a_late_automatic_equip_never_overrides_a_later_choice),
        cmocka_unit_test(a_client_that_joins_in_mid_switch_shows_the_right_item),
        cmocka_unit_test(deactivated_arrives_for_an_item_that_is_gone),
        cmocka_unit_test(loot_waits_for_the_server),
        cmocka_unit_test(two_players_who_take_one_item_leave_one_item),
        cmocka_unit_test(its_projectile_flies_at_once_and_others_see_it_later),
        cmocka_unit_test(a_host_that_owns_movement_has_all_the_rest),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
