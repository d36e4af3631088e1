#include "network.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "scorecard.h"

constexpr int MOST_CLIENTS = 256;
constexpr int WARM_UP_SECONDS = 2; /* in which clients connect, and nothing is counted */

struct network_run {
    network_settings settings;
    playtest *test;
    scorecard card;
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

rp_status network_step(network_run *network, const rp_input *inputs, uint32_t count) {
    playtest *test = network->test;
    network->card.is_counting = test->ticks >= (uint64_t)WARM_UP_SECONDS * test->tick_rate;
    rp_status status = playtest_serve(test, inputs, count);
    score_step(&network->card);
    playtest_play(test);
    return status;
}

/* ---- Opening and closing ---- */

network_run *open_network(rp_world *world, const network_settings *settings) {
    network_run *network = allocate(1, sizeof *network);
    network->settings = *settings;
    network->test = playtest_create(world, &(rp_server_desc){ .max_peers = settings->clients }, settings->seed);
    playtest_set_faults(network->test, playtest_faults(settings->ping / 1000, settings->loss / 100));
    for (uint32_t index = 0; index < settings->clients; index++) {
        rp_player_info first = {};
        rp_actor_info like = {};
        rp_actor actor = rp_match_join(world, 0, 0);
        /* Rules with no roster have no type of their own to add. */
        if (!actor && rp_match_players(world, &first, 1) && rp_actor_read(world, first.actor, &like) == RP_OK) {
            actor = rp_match_join(world, 0, like.type);
        }
        if (!actor) {
            fail("client %" PRIu32 " could not join: %s", index + 1, rp_world_error(world));
            close_network(network);
            return nullptr;
        }
        playtest_add_bot(network->test, actor, &settings->bot);
    }
    open_scorecard(&network->card, network->test);
    return network;
}

void close_network(network_run *network) {
    if (network) {
        playtest_destroy(network->test);
        close_scorecard(&network->card);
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
    traffic sum = {};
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
    printf("  %-34s %" PRIu64 "\n", "Corrections", network->card.corrections);
    printf("  %-34s %" PRIu32 " of %" PRIu32 "\n", "Views equal to the server's", agreed, settings->clients);
    printf("While nobody else disturbed the player\n");
    printf("  %-34s %" PRIu64 "\n", "Corrections", network->card.unprovoked);
    printf("  %-34s %" PRIu64 "\n", "More after a misjudged attack", network->card.contested);
    print_tally("Abilities that the server ran too", network->card.abilities);
    print_tally("Hitscans that hit there too", network->card.hitscans);
    print_tally("Projectiles that hit there too", network->card.projectiles);
}

static void print_figures_as_json(const network_run *network, traffic flow, uint32_t agreed) {
    const network_settings *settings = &network->settings;
    const scorecard *card = &network->card;
    json_t *line = json_pack("{ss si sf sf sf sf sf sf si}", "kind", "network", "clients", (int)settings->clients,
                             "ping", settings->ping, "loss", settings->loss, "kbit_down", flow.down, "kbit_up", flow.up,
                             "round_trip", flow.round_trip, "rewind", flow.rewind, "converged", (int)agreed);
    const struct {
        const char *key;
        uint64_t count;
    } counts[] = {
        { "missed_inputs", flow.missed_inputs },
        { "corrections", card->corrections },
        { "undisturbed_corrections", card->unprovoked },
        { "misjudged_attack_corrections", card->contested },
        { "abilities", card->abilities.made },
        { "abilities_confirmed", card->abilities.stood },
        { "hitscans", card->hitscans.made },
        { "hitscans_confirmed", card->hitscans.stood },
        { "projectiles", card->projectiles.made },
        { "projectiles_confirmed", card->projectiles.stood },
    };
    for (size_t index = 0; index < sizeof counts / sizeof *counts; index++) {
        json_object_set_new(line, counts[index].key, json_integer((json_int_t)counts[index].count));
    }
    print_json(line);
}

bool report_network(network_run *network, bool json) {
    traffic flow = measure_traffic(network->test);
    rp_difference difference;
    network->card.is_counting = false;
    uint32_t differing = playtest_converge(network->test, &difference);
    (json ? print_figures_as_json : print_figures)(network, flow, network->settings.clients - differing);
    if (differing > 0) {
        fail("a client differs from the server at tick %" PRIu64 " in %s: %s on the server, and %s on the client",
             difference.tick, difference.field, difference.first, difference.second);
    }
    return differing == 0;
}
