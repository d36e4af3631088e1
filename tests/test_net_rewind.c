/* Lag compensation: attacks meet the poses that their player saw, and all else is judged on the server's time. */
#include "geometry/vector.h"
#include "support/duel.h"

static rp_hitbox part_in_zone(const rp_world *world, rp_actor actor, const char *zone) {
    rp_part parts[32];
    uint32_t count = rp_actor_hitboxes(world, actor, parts, 32);
    uint32_t index = 0;
    while (index + 1 < count && parts[index].zone != rp_name_of(zone)) {
        index++;
    }
    assert_true(count > 0 && parts[index].zone == rp_name_of(zone));
    return parts[index].shape;
}

/* At any point of the head, as the player's screen shows it, up to its very edge. */
static void aim_at_head(seat *player, rp_actor target, uint64_t *seed) {
    const rp_world *screen = rp_client_world(player->client);
    rp_actor_info own;
    rp_actor_read(screen, player->actor, &own);
    rp_hitbox head = part_in_zone(screen, target, "head");
    rp_vec3 point = vec3_add_scaled(head.position, head.extent, 0.5f);
    point.x += head.radius * (float)random_between(seed, -1, 1);
    point.y += head.radius * (float)random_between(seed, -1, 1);
    player->input.aim = vec3_sub(point, own.eye);
}

static bool is_on_head(const seat *player) {
    rp_world *screen = rp_client_world(player->client);
    rp_actor_info own;
    rp_world_hit hit;
    rp_actor_read(screen, player->actor, &own);
    rp_world_ray ray = { own.eye, 100, player->input.aim, .ignore = player->actor };
    assert_int_equal(rp_world_cast(screen, &ray, 1, &hit), RP_OK);
    return hit.zone == rp_name_of("head");
}

/* By turns it runs in a circle, and from side to side while it faces the shooter. One that dodges doubles back every
 * second, and jumps. */
static rp_input flee(const duel *match, rp_actor target, uint32_t tick, bool dodges) {
    uint32_t phase = tick % 600;
    rp_input input = { target, .pressed = dodges && tick % 250 == 0 ? duel_button(match, "jump") : 0 };
    float angle = phase < 240 ? (float)phase * PI / 120 : 0;
    input.aim = vec3(rpi_sin(angle), 0, -rpi_cos(angle));
    if (phase < 240) {
        input.move_forward = 1;
    } else {
        input.move_right = (phase - 240) / (dodges ? 60 : 180) % 2 ? 1.0f : -1.0f;
    }
    return input;
}

/* The target is about 15 m away. Returns the share of headshots on the screen that were headshots on
 * the server. */
static double headshot_share(const rp_server_desc *desc, rp_link_faults faults, uint32_t wanted, bool dodges) {
    uint64_t seed = wanted;
    duel *match = duel_begin(desc, seed);
    playtest_set_faults(match->net, faults);
    rp_actor target = duel_spawn(match, "recruit", 0, 15);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    uint32_t on_screen = 0;
    for (uint32_t tick = 0; on_screen < wanted; tick++) {
        match->scripted = flee(match, target, tick, dodges);
        aim_at_head(player, target, &seed);
        if (tick > 60 && tick % 7 == 0 && is_on_head(player)) {
            player->input.pressed = duel_button(match, "primary");
            on_screen++;
        }
        duel_wait(match, 1);
    }
    duel_wait(match, 60);
    assert_int_equal(count_entries(&match->happened, RP_EVENT_SHOT, 0, nullptr, ANY_FATE), on_screen);
    uint32_t on_server = 0;
    for (uint32_t index = 0; index < match->happened.count; index++) {
        const rp_event *event = &match->happened.entries[index].event;
        on_server += event->kind == RP_EVENT_DAMAGE && event->zone == rp_name_of("head");
    }
    duel_end(match);
    return (double)on_server / on_screen;
}

static void headshots_on_the_screen_are_headshots_on_the_server(void **) {
    assert_true(headshot_share(nullptr, playtest_faults(0.2, 0.05), 2000, false) >= 0.99);
    assert_true(headshot_share(nullptr, playtest_faults(0.2, 0.05), 1500, true) >= 0.98);
    assert_true(headshot_share(nullptr, (rp_link_faults){}, 1000, false) >= 0.99);
}

static void rewinding_stops_at_its_cap(void **) {
    rp_link_faults slow = playtest_faults(0.5, 0);
    assert_true(headshot_share(nullptr, slow, 100, false) < 0.2);
    assert_true(headshot_share(&(rp_server_desc){ .max_rewind = 0.8f }, slow, 100, false) > 0.95);
    assert_true(headshot_share(&(rp_server_desc){ .max_rewind = -1 }, playtest_faults(0.1, 0), 100, false) < 0.2);
}

static void wait_until_seen(duel *match, const seat *player, rp_actor runner, float x) {
    for (rp_actor_info seen = { .position.x = x - 1 }; seen.position.x < x;) {
        duel_wait(match, 1);
        rp_actor_read(rp_client_world(player->client), runner, &seen);
    }
}

static void a_strike_meets_a_target_who_has_run_past(void **) {
    for (int rewinds = 0; rewinds < 2; rewinds++) {
        duel *match = duel_begin(&(rp_server_desc){ .max_rewind = rewinds ? 0 : -1 }, 1);
        rp_actor target = duel_spawn(match, "recruit", -8, 1.2f);
        seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
        select_hand(player, 2);
        duel_wait(match, 60);
        match->scripted = (rp_input){ target, .aim = { 1, 0, 0 }, .move_forward = 1 };
        wait_until_seen(match, player, target, -1.2f);
        player->input.pressed = duel_button(match, "primary");
        duel_wait(match, 90);
        assert_int_equal(
            count_entries(&match->told[0], RP_EVENT_DAMAGE, target, nullptr, rewinds ? CONFIRMED : CANCELLED), 1);
        assert_int_equal(count_entries(&match->happened, RP_EVENT_DAMAGE, target, nullptr, ANY_FATE), rewinds);
        duel_end(match);
    }
}

/* The bomb takes four ticks to get there, and the bomber runs after it. */
static void a_projectile_and_its_blast_meet_what_the_player_saw(void **) {
    duel *match = duel_begin(nullptr, 1);
    rp_actor target = duel_spawn(match, "recruit", -8, 2);
    seat *player = duel_join(match, duel_spawn(match, "bomber", 0, 0));
    match->scripted = (rp_input){ target, .aim = { 1, 0, 0 }, .move_forward = 1 };
    wait_until_seen(match, player, target, -0.6f);
    player->input = (rp_input){ .pressed = duel_button(match, "primary"), .aim = { 0, -0.2f, 1 }, .move_forward = 1 };
    duel_wait(match, 90);
    const ledger *told = &match->told[0];
    assert_int_equal(count_entries(told, RP_EVENT_IMPACT, target, nullptr, CONFIRMED), 1);
    assert_int_equal(count_entries(told, RP_EVENT_DAMAGE, 0, nullptr, CONFIRMED), 2);
    for (const entry *hit = told->entries; hit < told->entries + told->count; hit++) {
        if (hit->event.kind == RP_EVENT_DAMAGE) {
            assert_near(hit->verdict.amount, hit->event.amount, 1);
            assert_true(hit->event.actor != target || hit->verdict.amount == 100);
        }
    }
    duel_end(match);
}

/* It has just run past, so on the server it is out of reach, and has turned round. */
static void a_condition_reads_the_bearing_that_the_player_saw(void **) {
    duel *match = duel_begin(nullptr, 1);
    rp_actor target = duel_spawn(match, "recruit", -8, 0.5f);
    seat *player = duel_join(match, duel_spawn(match, "bomber", 0, 0));
    match->scripted = (rp_input){ target, .aim = { 1, 0, 0 }, .move_forward = 1 };
    wait_until_seen(match, player, target, 1);
    match->scripted = (rp_input){ target, .aim = { -1, 0, 0 }, .move_forward = -1 };
    player->input = (rp_input){ .pressed = duel_button(match, "guard"), .target = target };
    duel_wait(match, 90);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_CUE, 0, "backstab", CONFIRMED), 1);
    duel_end(match);
}

static void lock_on_follows_what_the_player_saw(void **) {
    duel *match = duel_begin(nullptr, 1);
    rp_actor target = duel_spawn(match, "recruit", -8, 2);
    duel_join(match, duel_spawn(match, "duellist", 0, 0));
    match->scripted = (rp_input){ target, .aim = { 1, 0, 0 }, .move_forward = 1 };
    duel_wait(match, 240);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_LOCK, 0, nullptr, CONFIRMED), 2);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_LOCK, 0, nullptr, ANY_FATE), 2);
    duel_end(match);
}

/* The server's swordsman strikes 12 ticks after his press, and a guard parries for 6. */
static void a_parry_succeeds_if_its_input_is_stamped_inside_the_window(void **) {
    for (uint64_t early = 0; early <= 8; early++) {
        duel *match = duel_begin(nullptr, early);
        rp_actor swordsman = duel_spawn(match, "player", 0, 1.2f);
        game_command(&match->host,
                     (rp_command){ RP_COMMAND_SELECT, .actor = swordsman, .to = { rp_name_of("hands"), 2 } });
        seat *player = duel_join(match, duel_spawn(match, "recruit", 0, 0));
        const rp_world *screen = rp_client_world(player->client);
        uint64_t stamp = tick_of(screen) + 30;
        uint64_t swing = stamp + early - 12;
        for (bool has_pressed = false; tick_of(match->host.world) < stamp + 60;) {
            bool is_due = tick_of(match->host.world) == swing;
            match->scripted = (rp_input){ swordsman, .pressed = is_due ? duel_button(match, "primary") : 0 };
            if (!has_pressed && tick_of(screen) >= stamp) {
                assert_int_equal(tick_of(screen), stamp);
                player->input.pressed = duel_button(match, "guard");
                has_pressed = true;
            }
            duel_wait(match, 1);
        }
        bool is_inside = early >= 1 && early <= 6;
        assert_int_equal(count_entries(&match->told[0], RP_EVENT_PARRY, player->actor, nullptr, STANDING), is_inside);
        assert_int_equal(count_entries(&match->happened, RP_EVENT_DAMAGE, player->actor, nullptr, ANY_FATE),
                         !is_inside);
        duel_end(match);
    }
}

static void invulnerability_is_judged_on_the_servers_time(void **) {
    duel *match = duel_begin(nullptr, 1);
    rp_actor target = duel_spawn(match, "recruit", 0, 10);
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    uint64_t stamp = tick_of(rp_client_world(player->client));
    player->input.pressed = duel_button(match, "primary");
    while (tick_of(match->host.world) < stamp + 60) {
        bool is_due = tick_of(match->host.world) == stamp - 2;
        match->scripted = (rp_input){ target, .pressed = is_due ? duel_button(match, "dodge") : 0 };
        duel_wait(match, 1);
    }
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_DAMAGE, target, nullptr, CANCELLED), 1);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_IMMUNE, target, nullptr, FROM_SERVER), 1);
    assert_amount(game_attribute(&match->host, target, "health"), 1000000);
    duel_end(match);
}

static void a_death_waits_for_the_server(void **) {
    duel *match = duel_begin(nullptr, 1);
    rp_actor target = duel_spawn(match, "recruit", 0, 10);
    game_command(&match->host,
                 (rp_command){ RP_COMMAND_SET, .actor = target, .name = rp_name_of("health"), .amount = 5 });
    seat *player = duel_join(match, duel_spawn(match, "player", 0, 0));
    rp_actor_info seen;
    player->input.pressed = duel_button(match, "primary");
    duel_wait(match, 3);
    rp_actor_read(rp_client_world(player->client), target, &seen);
    assert_true(seen.alive);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_DAMAGE, target, nullptr, WAITING), 1);
    duel_wait(match, 60);
    rp_actor_read(rp_client_world(player->client), target, &seen);
    assert_false(seen.alive);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_DAMAGE, target, nullptr, CONFIRMED), 1);
    assert_int_equal(count_entries(&match->told[0], RP_EVENT_DEATH, target, nullptr, FROM_SERVER), 1);
    duel_end(match);
}

/* Behind the player it is sent a third as often. */
static void others_move_smoothly(void **) {
    for (int behind = 0; behind < 2; behind++) {
        duel *match = duel_begin(nullptr, 1);
        rp_actor runner = duel_spawn(match, "recruit", 0, behind ? -10 : 10);
        match->scripted = (rp_input){ runner, .aim = { 0, 0, behind ? -1.0f : 1.0f }, .move_forward = 1 };
        seat *player = duel_join(match, duel_spawn(match, "recruit", 0, 0));
        rp_actor_info last;
        rp_actor_info seen;
        uint32_t stutters = 0;
        rp_actor_read(rp_client_world(player->client), runner, &seen);
        for (int tick = 0; tick < 1200; tick++) {
            last = seen;
            duel_wait(match, 1);
            rp_actor_read(rp_client_world(player->client), runner, &seen);
            stutters += float_abs(vec3_distance(last.position, seen.position) - 0.1f) > 0.015f;
            assert_near(vec3_length(seen.velocity), 6, 0.1);
        }
        assert_in_range(stutters, 0, 36);
        duel_end(match);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headshots_on_the_screen_are_headshots_on_the_server),
        cmocka_unit_test(rewinding_stops_at_its_cap),
        cmocka_unit_test(a_strike_meets_a_target_who_has_run_past),
        cmocka_unit_test(a_projectile_and_its_blast_meet_what_the_player_saw),
        cmocka_unit_test(a_condition_reads_the_bearing_that_the_player_saw),
        cmocka_unit_test(lock_on_follows_what_the_player_saw),
        cmocka_unit_test(a_parry_succeeds_if_its_input_is_stamped_inside_the_window),
        cmocka_unit_test(invulnerability_is_judged_on_the_servers_time),
        cmocka_unit_test(a_death_waits_for_the_server),
        cmocka_unit_test(others_move_smoothly),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
