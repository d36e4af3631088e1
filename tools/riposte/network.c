#include "network.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "playtest.h"

#define MOST_CLIENTS 256
#define WARM_UP_SECONDS 2 /* in which clients connect, and nothing is counted */
#define DISTURBED_SECONDS 1.5

/* Of predictions that had a verdict. */
typedef struct tally {
    uint64_t made, stood;
} tally;

typedef struct seat_record {
    uint32_t corrections;
    uint64_t disturbed_until; /* a tick */
} seat_record;

struct network_run {
    network_settings settings;
    playtest *test;
    seat_record *records;
    bool is_counting;
    tally attacks, hits;
    uint64_t corrections, unprovoked;
};

network_settings network_options(const arguments *given, uint64_t seed, rp_bot_desc bot) {
    network_settings settings = { (uint32_t)option_whole(given, "clients", 1, MOST_CLIENTS, 0),
                                  option_number(given, "ping", 0, 2000, 0), option_number(given, "loss", 0, 50, 0),
                                  seed, bot };
    if (!settings.clients && (option_text(given, "ping") || option_text(given, "loss"))) {
        usage_error(given, "--ping and --loss need --clients");
    }
    return settings;
}

/* ---- Counting ---- */

static bool is_alive(const rp_world *world, rp_actor actor) {
    rp_actor_info info;
    return rp_actor_read(world, actor, &info) == RP_OK && info.alive;
}

static void count_verdict(network_run *network, const seat *player, const rp_verdict *verdict, bool is_disturbed) {
    const rp_event *event = &verdict->event;
    bool is_attack = event->kind == RP_EVENT_ABILITY_STARTED && event->item.name;
    bool is_hit = event->kind == RP_EVENT_IMPACT && event->actor && event->source == player->actor &&
                  is_alive(network->test->world, event->actor);
    tally *counted = is_disturbed ? NULL : is_attack ? &network->attacks : is_hit ? &network->hits : NULL;
    if (counted) {
        counted->made++;
        counted->stood += verdict->confirmed;
    }
}

static void count_frame(void *context, seat *player) {
    network_run *network = context;
    seat_record *record = &network->records[player - network->test->seats];
    bool is_disturbed = network->test->ticks < record->disturbed_until;
    uint32_t corrections = player->info.corrections - record->corrections;
    record->corrections = player->info.corrections;
    if (!network->is_counting) {
        return;
    }
    network->corrections += corrections;
    network->unprovoked += is_disturbed ? 0 : corrections;
    uint32_t count = 0;
    const rp_verdict *verdicts = rp_client_verdicts(player->client, &count);
    for (uint32_t index = 0; index < count; index++) {
        count_verdict(network, player, &verdicts[index], is_disturbed);
    }
}

/* Whether it changed the actor in a way that its client could not have known of in time. */
static bool disturbs(const rp_event *event, rp_actor actor) {
    if (event->actor == actor) {
        return (event->source && event->source != actor) || event->kind == RP_EVENT_SPAWNED ||
               event->kind == RP_EVENT_DEATH || event->kind == RP_EVENT_LOCK || event->kind == RP_EVENT_SLOT;
    }
    return event->source == actor && (event->kind == RP_EVENT_DEATH || event->kind == RP_EVENT_ASSIST ||
                                      event->kind == RP_EVENT_PARRY || event->kind == RP_EVENT_BLOCK);
}

rp_status network_step(network_run *network, const rp_input *inputs, uint32_t count) {
    playtest *test = network->test;
    network->is_counting = test->ticks >= (uint64_t)WARM_UP_SECONDS * test->tick_rate;
    rp_status status = playtest_serve(test, inputs, count);
    const rp_event *events = rp_world_events(test->world, &count);
    for (uint32_t index = 0; index < count; index++) {
        for (uint32_t place = 0; place < test->seat_count; place++) {
            if (disturbs(&events[index], test->seats[place].actor)) {
                double seconds = DISTURBED_SECONDS + network->settings.ping / 1000;
                network->records[place].disturbed_until = test->ticks + (uint64_t)(seconds * test->tick_rate);
            }
        }
    }
    playtest_play(test);
    return status;
}

/* ---- Opening and closing ---- */

network_run *open_network(rp_world *world, const network_settings *settings) {
    network_run *network = allocate(1, sizeof *network);
    network->settings = *settings;
    network->records = allocate(settings->clients, sizeof *network->records);
    network->test = playtest_create(world, &(rp_server_desc){ .max_peers = settings->clients }, settings->seed);
    network->test->on_frame = count_frame;
    network->test->context = network;
    playtest_set_faults(network->test, playtest_faults(settings->ping / 1000, settings->loss / 100));
    for (uint32_t index = 0; index < settings->clients; index++) {
        rp_player_info first = { 0 };
        rp_actor_info like = { 0 };
        rp_actor actor = rp_match_join(world, 0, 0);
        /* Rules with no roster have no type of their own to add. */
        if (!actor && rp_match_players(world, &first, 1) && rp_actor_read(world, first.actor, &like) == RP_OK) {
            actor = rp_match_join(world, 0, like.type);
        }
        if (!actor) {
            fail("client %" PRIu32 " could not join: %s", index + 1, rp_world_error(world));
            close_network(network);
            return NULL;
        }
        playtest_add_bot(network->test, actor, &settings->bot);
    }
    return network;
}

void close_network(network_run *network) {
    if (network) {
        playtest_destroy(network->test);
        free(network->records);
        free(network);
    }
}

/* ---- Reporting ---- */

/* Averages over the clients, but for the inputs. */
typedef struct traffic {
    double down, up;           /* kbit/s */
    double round_trip, rewind; /* milliseconds */
    uint64_t missed_inputs;
} traffic;

static traffic measure_traffic(const playtest *test) {
    rp_peer_info peers[MOST_CLIENTS];
    uint32_t count = rp_server_peers(test->server, peers, MOST_CLIENTS);
    double kilobits = 8.0 / 1000 * test->tick_rate / (double)test->ticks;
    traffic sum = { 0 };
    for (uint32_t index = 0; index < count; index++) {
        sum.down += (double)peers[index].bytes_sent * kilobits / count;
        sum.up += (double)test->seats[peers[index].peer].info.bytes_sent * kilobits / count;
        sum.round_trip += peers[index].round_trip * 1000.0 / count;
        sum.rewind += peers[index].rewind * 1000.0 / count;
        sum.missed_inputs += peers[index].missed_inputs;
    }
    return sum;
}

static void print_tally(const char *what, tally counted) {
    printf("  %-34s %" PRIu64 " of %" PRIu64, what, counted.stood, counted.made);
    printf(counted.made ? " (%.1f%%)\n" : "\n",
           counted.made ? 100.0 * (double)counted.stood / (double)counted.made : 0);
}

static void print_figures(const network_run *network, traffic flow, uint32_t agreed) {
    const network_settings *settings = &network->settings;
    printf("\n%" PRIu32 " %s at %g ms and %g%% loss\n", settings->clients,
           settings->clients == 1 ? "client" : "clients", settings->ping, settings->loss);
    printf("  %-34s %.1f kbit/s down, %.1f up\n", "Each client", flow.down, flow.up);
    printf("  %-34s %.0f ms, and shots rewound by %.0f ms\n", "Round trip", flow.round_trip, flow.rewind);
    printf("  %-34s %" PRIu64 "\n", "Inputs that missed their tick", flow.missed_inputs);
    printf("  %-34s %" PRIu64 "\n", "Corrections", network->corrections);
    printf("  %-34s %" PRIu32 " of %" PRIu32 "\n", "Views equal to the server's", agreed, settings->clients);
    printf("While nobody else disturbed the player\n");
    printf("  %-34s %" PRIu64 "\n", "Corrections", network->unprovoked);
    print_tally("Attacks that the server made too", network->attacks);
    print_tally("Hits that landed there too", network->hits);
}

static void print_figures_as_json(const network_run *network, traffic flow, uint32_t agreed) {
    const network_settings *settings = &network->settings;
    json_t *line = json_pack(
        "{ss si sf sf sf sf sf sf sI sI sI sI sI sI sI si}", "kind", "network", "clients", (int)settings->clients,
        "ping", settings->ping, "loss", settings->loss, "kbit_down", flow.down, "kbit_up", flow.up, "round_trip",
        flow.round_trip, "rewind", flow.rewind, "missed_inputs", (json_int_t)flow.missed_inputs, "corrections",
        (json_int_t)network->corrections, "undisturbed_corrections", (json_int_t)network->unprovoked, "attacks",
        (json_int_t)network->attacks.made, "attacks_confirmed", (json_int_t)network->attacks.stood, "hits",
        (json_int_t)network->hits.made, "hits_confirmed", (json_int_t)network->hits.stood, "converged", (int)agreed);
    print_json(line);
}

bool report_network(network_run *network, bool json) {
    traffic flow = measure_traffic(network->test);
    rp_difference difference;
    network->is_counting = false;
    uint32_t differing = playtest_converge(network->test, &difference);
    (json ? print_figures_as_json : print_figures)(network, flow, network->settings.clients - differing);
    if (differing > 0) {
        fail("a client differs from the server at tick %" PRIu64 " in %s: %s on the server, and %s on the client",
             difference.tick, difference.field, difference.first, difference.second);
    }
    return differing == 0;
}
