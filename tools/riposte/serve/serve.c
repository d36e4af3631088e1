/* riposte serve: the browser game, and a multiplayer match of it. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "serve/site.h"

#define LOOPBACK "127.0.0.1"
constexpr lws_usec_t LONGEST_CATCH_UP = LWS_US_PER_SEC / 4;

static volatile sig_atomic_t stopping;

typedef struct ticker {
    lws_sorted_usec_list_t timer; /* first, so that its address is the ticker's */
    struct lws_context *context;
    site *place;
    double due; /* in microseconds */
    uint64_t ticks;
    bool failed;
} ticker;

static void on_signal(int number) {
    stopping = number;
}

static void tick(lws_sorted_usec_list_t *timer) {
    ticker *clock = (ticker *)timer;
    host *match = &clock->place->match;
    double now = (double)lws_now_usecs();
    clock->due = now - clock->due > LONGEST_CATCH_UP ? now : clock->due;
    while (clock->due <= now && !clock->failed) {
        rp_world_info info;
        rp_world_read(match->world, &info);
        clock->due += (double)LWS_US_PER_SEC / info.tick_rate;
        bool looks_at_files = ++clock->ticks % (info.tick_rate / 4 + 1) == 0;
        clock->failed = (looks_at_files && !reload_if_changed(match)) || !step_host(match);
        if (!clock->failed) {
            send_updates(clock->place);
        }
    }
    lws_sul_schedule(clock->context, 0, timer, tick, clock->failed ? 0 : (lws_usec_t)(clock->due - now) + 1);
}

static void make_token(struct lws_context *context, site *place) {
    uint8_t bytes[TOKEN_LENGTH / 2];
    if (lws_get_random(context, bytes, sizeof bytes) != sizeof bytes) {
        exit(fail("the system gave no random bytes for a token"));
    }
    for (size_t index = 0; index < sizeof bytes; index++) {
        snprintf(place->token + 2 * index, 3, "%02x", bytes[index]);
    }
}

static int listen_and_play(struct lws_context *context, site *place, const char *address, int port) {
    static const struct lws_protocols protocols[] = { { "riposte", on_socket, sizeof(connection) }, { nullptr } };
    bool is_ipv6 = strchr(address, ':') != nullptr;
    struct lws_context_creation_info info = { .port = port, .iface = address, .protocols = protocols };
    info.options = LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND | (is_ipv6 ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6);
    struct lws_vhost *listener = lws_create_vhost(context, &info);
    if (!listener) {
        return fail("cannot listen on %s, port %d: it is in use, or is no IP address of this machine", address, port);
    }
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    printf(is_ipv6 ? "Play at http://[%s]:%d/%s/\n" : "Play at http://%s:%d/%s/\n", address,
           lws_get_vhost_listen_port(listener), place->token);
    fflush(stdout);

    ticker clock = { .context = context, .place = place };
    tick(&clock.timer);
    while (!stopping && !clock.failed) {
        clock.failed |= lws_service(context, 0) < 0;
    }
    lws_sul_cancel(&clock.timer);
    return clock.failed ? EXIT_INPUT : EXIT_OK;
}

static int serve(const arguments *given) {
    int port = (int)option_whole(given, "port", 0, 65535, 0);
    double break_seconds = option_number(given, "break", 0, 3600, 8);
    const char *address = option_text(given, "bind") ? option_text(given, "bind") : LOOPBACK;
    if (!*address) {
        usage_error(given, "--bind takes an address, such as 0.0.0.0 for all");
    }
    if (!page_files[0].path) {
        return fail("this build has no page in it: `make play` builds one");
    }
    site place = {};
    lws_set_log_level(0, nullptr);
    struct lws_context_creation_info info = { .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
                                              .user = &place,
                                              .gid = -1,
                                              .uid = -1,
                                              .fd_limit_per_thread = MOST_CONNECTIONS };
    struct lws_context *context = or_exit(lws_create_context(&info));
    make_token(context, &place);
    uint64_t seed = 0;
    lws_get_random(context, &seed, sizeof seed);
    bool opened = open_host(&place.match, given->operands[0], seed, break_seconds);
    int code = opened ? listen_and_play(context, &place, address, port) : EXIT_INPUT;
    lws_context_destroy(context);
    close_host(&place.match);
    return code;
}

const subcommand serve_subcommand = {
    .name = "serve",
    .usage = "[FILE] [OPTION]...",
    .summary = "Serve the browser game, and host a match of it that reloads when FILE changes",
    .options = (const option_spec[]){ { "port", "N", "[any that is free]" },
                                      { "bind", "ADDRESS", "Where to listen; 0.0.0.0 is everywhere [" LOOPBACK "]" },
                                      { "break", "SECONDS", "Between one match and the next [8]" },
                                      { nullptr } },
    .most_operands = 1,
    .run = serve,
};
