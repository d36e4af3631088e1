#include "support/duel.h"

#include <stdlib.h>

static entry *find_entry(const ledger *book, uint64_t id) {
    for (uint32_t index = book->count; index-- > 0;) {
        if (book->entries[index].event.id == id) {
            return &book->entries[index];
        }
    }
    return nullptr;
}

static void add_entry(ledger *book, const rp_event *event) {
    if ((book->count & (book->count - 1)) == 0) {
        entry *grown = realloc(book->entries, (2 * (size_t)book->count + 1) * sizeof *grown);
        if (!grown) {
            abort();
        }
        book->entries = grown;
    }
    book->entries[book->count++] =
        (entry){ *event, .fate = event->flags & RP_EVENT_PREDICTED ? FATE_WAITING : FATE_FROM_SERVER };
}

static void read_frame(void *context, seat *player) {
    duel *match = context;
    ledger *book = &match->told[player - match->net->seats];
    uint32_t count = 0;
    const rp_event *events = rp_client_events(player->client, &count);
    for (uint32_t index = 0; index < count; index++) {
        assert_null(find_entry(book, events[index].id));
        add_entry(book, &events[index]);
    }
    const rp_verdict *verdicts = rp_client_verdicts(player->client, &count);
    for (uint32_t index = 0; index < count; index++) {
        entry *predicted = find_entry(book, verdicts[index].event.id);
        assert_true(predicted && predicted->fate == FATE_WAITING);
        if (predicted) {
            predicted->fate = verdicts[index].confirmed ? FATE_CONFIRMED : FATE_CANCELLED;
            predicted->verdict = verdicts[index].event;
        }
    }
}

duel *duel_begin(const rp_server_desc *desc, uint64_t seed) {
    duel *match = calloc(1, sizeof *match);
    if (!match) {
        abort();
    }
    match->host = game_begin("include: tests/net/duel.yaml", &(rp_world_desc){ .seed = seed });
    match->net = playtest_create(match->host.world, desc, seed);
    match->net->on_frame = read_frame;
    match->net->context = match;
    playtest_set_faults(match->net, playtest_faults(0.2, 0.05));
    return match;
}

void duel_end(duel *match) {
    playtest_destroy(match->net);
    game_end(&match->host);
    for (uint32_t index = 0; index < DUEL_SEATS; index++) {
        free(match->told[index].entries);
    }
    free(match->happened.entries);
    free(match);
}

rp_actor duel_spawn(const duel *match, const char *type, float x, float z) {
    rp_actor actor = rp_actor_spawn(match->host.world, &(rp_actor_desc){ .type = rp_name_of(type),
                                                                         .drive = RP_DRIVE_ALL,
                                                                         .position = { x, 0, z },
                                                                         .facing = { 0, 0, z > 0 ? -1 : 1 } });
    assert_int_not_equal(actor, 0);
    return actor;
}

seat *duel_join(duel *match, rp_actor actor) {
    assert_true(match->net->seat_count < DUEL_SEATS);
    seat *player = playtest_add(match->net, actor);
    duel_wait(match, 180);
    assert_int_equal(player->info.state, RP_CLIENT_PLAYING);
    assert_int_equal(player->info.actor, actor);
    return player;
}

void duel_wait(duel *match, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        assert_int_equal(playtest_tick(match->net, &match->scripted, 1), RP_OK);
        match->scripted.pressed = 0;
        uint32_t count = 0;
        const rp_event *events = rp_world_events(match->host.world, &count);
        for (uint32_t index = 0; index < count; index++) {
            add_entry(&match->happened, &events[index]);
        }
    }
}

uint64_t duel_button(const duel *match, const char *name) {
    uint64_t button = rp_rules_button(match->host.rules, name);
    assert_int_not_equal(button, 0);
    return button;
}

uint64_t tick_of(const rp_world *world) {
    rp_world_info clock;
    rp_world_read(world, &clock);
    return clock.tick;
}

rp_name in_hand(rp_world *world, rp_actor actor) {
    rp_inventory_info info;
    assert_int_equal(rp_actor_inventory(world, actor, &info), RP_OK);
    return info.current.item.name;
}

void select_hand(const seat *player, uint32_t index) {
    rp_command select = { .kind = RP_COMMAND_SELECT, .to = { rp_name_of("hands"), index } };
    assert_int_equal(rp_client_commands(player->client, &select, 1), RP_OK);
}

uint32_t count_entries(const ledger *book, uint32_t kind, rp_actor actor, const char *name, uint32_t fates) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < book->count; index++) {
        const entry *told = &book->entries[index];
        count += (!kind || told->event.kind == kind) && (!actor || told->event.actor == actor) &&
                 (!name || told->event.name == rp_name_of(name)) && (fates >> told->fate & 1);
    }
    return count;
}

void assert_converges(duel *match) {
    rp_difference difference;
    if (playtest_converge(match->net, &difference) > 0) {
        fail_msg("%s is %s on the server and %s on a client", difference.field, difference.first, difference.second);
    }
    uint64_t heard = tick_of(match->host.world) * (RP_TIME_PER_SECOND / 60) - RP_TIME_PER_SECOND / 4;
    for (const ledger *book = match->told; book < match->told + DUEL_SEATS; book++) {
        for (uint32_t index = 0; index < book->count; index++) {
            assert_true(book->entries[index].fate != FATE_WAITING || (uint64_t)book->entries[index].event.time > heard);
        }
    }
}
