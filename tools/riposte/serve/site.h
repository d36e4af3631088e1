/* The network side of `riposte serve`. Everything is under /TOKEN/, so the page's relative links all carry the token.
 */
#ifndef RIPOSTE_SITE_H
#define RIPOSTE_SITE_H

#include <libwebsockets.h>

#include "serve/host.h"

enum { TOKEN_LENGTH = 32, MOST_CONNECTIONS = 256, QUEUED_DATAGRAMS = 32 };

typedef struct connection connection;

typedef struct site {
    host match;
    char token[TOKEN_LENGTH + 1];
    connection *players[MOST_GUESTS]; /* by peer */
} site;

/* A file that is being sent, or a player's socket. */
struct connection {
    struct lws *socket;
    uint8_t *body; /* a copy, since a reload may replace what it was made from */
    size_t size, sent;

    bool admitted;
    int peer;
    uint32_t names_version; /* that it has been told of */
    uint8_t incoming[RP_MAX_DATAGRAM];
    size_t received;
    rp_datagram *queue;
    uint32_t first, queued;
};

extern const embedded_file page_files[];

/* libwebsockets' callback. The context's user data is the site. */
int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in, size_t size);

/* Queues what the last step wrote. A player who does not keep up loses datagrams, as on any network. */
void send_updates(site *place);

#endif
