#include "serve/site.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE = 16384, HELLO_SECONDS = 10 };

static const char *const headers[][2] = {
    { "content-security-policy:", "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; "
                                  "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'" },
    { "referrer-policy:", "no-referrer" },
    { "x-content-type-options:", "nosniff" },
    { "cache-control:", "no-store" },
};

static const char *const types[][2] = {
    { ".html", "text/html" },        { ".js", "text/javascript" },    { ".css", "text/css" },
    { ".wasm", "application/wasm" }, { ".json", "application/json" },
};

/* What follows /TOKEN/ in a GET request, or nullptr. */
static const char *path_within(const site *place, struct lws *socket, char *buffer, int size) {
    bool fits = lws_hdr_copy(socket, buffer, size, WSI_TOKEN_GET_URI) >= TOKEN_LENGTH + 2;
    return fits && lws_timingsafe_bcmp(buffer + 1, place->token, TOKEN_LENGTH) == 0 && buffer[TOKEN_LENGTH + 1] == '/'
               ? buffer + TOKEN_LENGTH + 2
               : nullptr;
}

/* A browser says which site's page opened a socket, and only ours may. A program that is no browser says nothing. */
static bool is_own_origin(struct lws *socket) {
    char origin[300];
    char host_name[256];
    int length = lws_hdr_copy(socket, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    const char *address = length > 0 ? strstr(origin, "://") : nullptr;
    return length == 0 || (address && lws_hdr_copy(socket, host_name, sizeof host_name, WSI_TOKEN_HOST) > 0 &&
                           !strcmp(address + 3, host_name));
}

/* ---- Files ---- */

static bool find_body(const site *place, const char *path, connection *client) {
    if (!strcmp(path, "rules.pack")) {
        client->size = rp_rules_pack(place->match.rules, nullptr, 0);
        client->body = allocate(client->size, 1);
        rp_rules_pack(place->match.rules, client->body, client->size);
    } else if (!strcmp(path, "rules.json")) {
        client->body = or_exit(json_dumps(place->match.sources, JSON_COMPACT));
        client->size = strlen((const char *)client->body);
    }
    for (const embedded_file *file = page_files; file->path && !client->body; file++) {
        if (!strcmp(file->path, path)) {
            client->size = file->size;
            client->body = memcpy(allocate(file->size, 1), file->bytes, file->size);
        }
    }
    return client->body != nullptr;
}

static int refuse(struct lws *socket, unsigned status, const char *why) {
    lws_return_http_status(socket, status, why);
    return lws_http_transaction_completed(socket) ? -1 : 0;
}

static int begin_file(const site *place, struct lws *socket, connection *client) {
    char request[256];
    const char *path = path_within(place, socket, request, sizeof request);
    if (!path) {
        return refuse(socket, HTTP_STATUS_FORBIDDEN, "Open the link that riposte serve printed.");
    }
    path = *path ? path : "index.html";
    if (!find_body(place, path, client)) {
        return refuse(socket, HTTP_STATUS_NOT_FOUND, nullptr);
    }
    const char *type = "application/octet-stream";
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        type = !strcmp(strrchr(path, '.'), types[index][0]) ? types[index][1] : type;
    }
    uint8_t buffer[LWS_PRE + 1024];
    uint8_t *at = buffer + LWS_PRE;
    uint8_t *end = buffer + sizeof buffer;
    int failed = lws_add_http_common_headers(socket, HTTP_STATUS_OK, type, client->size, &at, end);
    for (size_t index = 0; index < COUNT_OF(headers); index++) {
        failed |=
            lws_add_http_header_by_name(socket, (const uint8_t *)headers[index][0], (const uint8_t *)headers[index][1],
                                        (int)strlen(headers[index][1]), &at, end);
    }
    client->sent = 0;
    lws_callback_on_writable(socket);
    return failed || lws_finalize_write_http_header(socket, buffer + LWS_PRE, &at, end) ? -1 : 0;
}

/* libwebsockets wants room for a header before whatever it sends. */
static int send_bytes(struct lws *socket, const void *bytes, size_t size, enum lws_write_protocol kind) {
    uint8_t *buffer = allocate(LWS_PRE + size, 1);
    int written = lws_write(socket, memcpy(buffer + LWS_PRE, bytes, size), size, kind);
    free(buffer);
    return written < (int)size ? -1 : 0;
}

static int continue_file(struct lws *socket, connection *client) {
    size_t piece = client->size - client->sent < PIECE ? client->size - client->sent : PIECE;
    bool last = client->sent + piece == client->size;
    if (!client->body ||
        send_bytes(socket, client->body + client->sent, piece, last ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP)) {
        return client->body ? -1 : 0;
    }
    client->sent += piece;
    if (!last) {
        return lws_callback_on_writable(socket) < 0 ? -1 : 0;
    }
    free(client->body);
    client->body = nullptr;
    return lws_http_transaction_completed(socket) ? -1 : 0;
}

/* ---- Players ---- */

static int greet(site *place, connection *client, size_t size) {
    client->peer = admit_guest(&place->match, (const char *)client->incoming, size);
    if (client->peer < 0) {
        return -1;
    }
    client->admitted = true;
    client->queue = allocate(QUEUED_DATAGRAMS, sizeof(rp_datagram));

    place->players[client->peer] = client;
    lws_set_timeout(client->socket, NO_PENDING_TIMEOUT, 0);
    return 0;
}

/* One message of text says hello, and all after it are datagrams. Anything else closes the socket. */
static int receive(site *place, connection *client, const void *bytes, size_t size) {
    if (size > sizeof client->incoming - client->received || lws_frame_is_binary(client->socket) != client->admitted) {
        return -1;
    }
    if (size > 0) {
        memcpy(client->incoming + client->received, bytes, size);
    }
    size += client->received;
    client->received = lws_is_final_fragment(client->socket) ? 0 : size;
    if (!lws_is_final_fragment(client->socket)) {
        return 0;
    }
    if (!client->admitted) {
        return greet(place, client, size);
    }
    return rp_server_receive(place->match.server, (uint64_t)client->peer, client->incoming, size) == RP_ERROR_FORMAT
               ? -1
               : 0;
}

static int send_next(const site *place, connection *client) {
    const host *match = &place->match;
    int result = 0;
    if (client->names_version != match->names_version) {
        client->names_version = match->names_version;
        char *names = names_message(match);
        result = send_bytes(client->socket, names, strlen(names), LWS_WRITE_TEXT);
        free(names);
    } else if (client->queued > 0) {
        const rp_datagram *datagram = &client->queue[client->first];
        client->first = (client->first + 1) % QUEUED_DATAGRAMS;
        client->queued--;
        result = send_bytes(client->socket, datagram->bytes, datagram->size, LWS_WRITE_BINARY);
    }

    if (client->queued > 0) {
        lws_callback_on_writable(client->socket);
    }
    return result;
}

void send_updates(site *place) {
    uint32_t count;
    const rp_datagram *datagrams = rp_server_datagrams(place->match.server, &count);
    for (const rp_datagram *datagram = datagrams; datagram < datagrams + count; datagram++) {
        connection *client = place->players[datagram->peer];
        if (client && client->queued < QUEUED_DATAGRAMS) {
            client->queue[(client->first + client->queued++) % QUEUED_DATAGRAMS] = *datagram;
        }
    }
    for (int peer = 0; peer < MOST_GUESTS; peer++) {
        if (place->players[peer]) {
            lws_callback_on_writable(place->players[peer]->socket);
        }
    }
}

static void close_connection(site *place, connection *client) {
    if (client->admitted) {
        place->players[client->peer] = nullptr;
        dismiss_guest(&place->match, client->peer);
    }
    free(client->queue);
    free(client->body);
    *client = (connection){};
}

int on_socket(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    site *place = lws_context_user(lws_get_context(socket));
    connection *client = user;
    char request[256];
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return begin_file(place, socket, client);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return client ? continue_file(socket, client) : 0;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION: {
        const char *path = path_within(place, socket, request, sizeof request);
        return path && !strcmp(path, "match") && is_own_origin(socket) ? 0 : -1;
    }
    case LWS_CALLBACK_ESTABLISHED:
        client->socket = socket;
        lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, HELLO_SECONDS);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return receive(place, client, in, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return client->admitted ? send_next(place, client) : 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
        if (client) {
            close_connection(place, client);
        }
        return 0;
    default:
        return 0;
    }
}
