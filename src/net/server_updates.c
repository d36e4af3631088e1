/* Writing a peer's update, and getting it there. */
#include "net/server.h"

constexpr float NEGLIGIBLE_LOSS = 0.25f; /* percent. Any more is rounded up */

static void forget(rp_server *server, sent_update *sent) {
    rpi_capture_release(server, sent->source);
    sent->source = nullptr;
}

void rpi_session_free(rp_server *server, session *link) {
    const rp_allocator *allocator = allocator_of(server);
    for (uint32_t index = 0; index <= SENT_UPDATES; index++) {
        sent_update *sent = index < SENT_UPDATES ? &link->sent[index] : &link->baseline;
        forget(server, sent);
        rpi_array_free(allocator, &sent->members);
    }
    rpi_array_free(allocator, &link->commands);
    rpi_array_free(allocator, &link->update.words);
    rpi_array_free(allocator, &link->stream);
    memset(link, 0, sizeof *link);
}

/* ---- Edits ---- */

typedef struct editor {
    rp_server *server;
    const viewpoint *view;
    const heading *head;
    bit_writer *out;
    uint32_t kept; /* how many entities of the baseline have been passed over since the last edit */
} editor;

static void begin_edit(editor *edits, enum edit kind) {
    if (edits->kept > 0) {
        bits_put_case(edits->out, EDIT_KEEP);
        rpi_bits_put_number(edits->out, edits->kept - 1, 0);
        edits->kept = 0;
    }
    bits_put_case(edits->out, kind);
}

static bool open_deltas(rp_server *server, capture *base) {
    const capture *newest = server->newest;
    if (base->deltas_tick != newest->tick) {
        if (!array_reserve(allocator_of(server), &base->deltas, newest->entities.count)) {
            return false;
        }
        memset(base->deltas.at, 0, newest->entities.count * sizeof *base->deltas.at);
        base->deltas_tick = newest->tick;
    }
    return true;
}

/* Peers with the same baseline share it. */
static void write_delta(editor *edits, capture *base, const image *from, uint32_t index) {
    rp_server *server = edits->server;
    bit_run *run = &base->deltas.at[index];
    if (run->size == 0) {
        *run = bits_begin_run(&server->deltas);
        rpi_delta_write(&server->images, &server->deltas, from, server->newest->entities.at[index].row,
                        times_between(server->world, base->tick, server->newest->tick));
        *run = bits_end_run(&server->deltas, *run);
    }
    bits_put_run(edits->out, &server->deltas, *run);
}

static bool has_news_of(const editor *edits, uint64_t key) {
    return edits->head->is_personal || kind_of_key(key) >= ROW_ACTOR;
}

static void write_gone(editor *edits, uint64_t key) {
    if (has_news_of(edits, key)) {
        begin_edit(edits, EDIT_REMOVE);
    } else {
        edits->kept++;
    }
}

/* `known` is the same entity in the baseline, or nullptr. Returns whether the peer is to have it. */
static bool write_entity(editor *edits, capture *base, const entity *known, uint32_t index) {
    rp_server *server = edits->server;
    const entity *seen = &server->newest->entities.at[index];
    if (!has_news_of(edits, seen->key) || !rpi_may_see(server, edits->view, seen)) {
        if (known) {
            write_gone(edits, seen->key);
        }
        return false;
    }
    if (!known) {
        begin_edit(edits, EDIT_ADD);
        bits_put(edits->out, kind_of_key(seen->key), KIND_BITS);
        rpi_bits_put_number(edits->out, (uint32_t)seen->key, ID_ORDER);
        write_delta(edits, server->newest, nullptr, index);
    } else if (known->row != seen->row && (edits->head->is_whole || rpi_is_urgent(server, edits->view, seen))) {
        begin_edit(edits, EDIT_CHANGE);
        write_delta(edits, base, known->row, index);
    } else {
        edits->kept++;
    }
    return true;
}

/* Walks the baseline and the newest capture side by side. `members` may be nullptr. */
static void write_edits(editor *edits, const sent_update *baseline, uint64_t *members) {
    const capture *newest = edits->server->newest;
    capture *base = baseline->source;
    uint32_t base_count = base ? base->entities.count : 0;
    uint32_t next = 0;
    for (uint32_t index = 0; index <= newest->entities.count; index++) {
        uint64_t key = index < newest->entities.count ? newest->entities.at[index].key : UINT64_MAX;
        const entity *known = nullptr;
        for (; next < base_count && base->entities.at[next].key <= key; next++) {
            if (!set_has(baseline->members.at, next)) {
                continue;
            }
            if (base->entities.at[next].key == key) {
                known = &base->entities.at[next];
            } else {
                write_gone(edits, base->entities.at[next].key);
            }
        }
        if (index < newest->entities.count && write_entity(edits, base, known, index) && members) {
            set_add(members, index);
        }
    }
    bits_put_case(edits->out, EDIT_END);
}

/* ---- An update ---- */

/* Returns the set to fill in with its members, or nullptr. */
static uint64_t *remember_whole(rp_server *server, session *link) {
    sent_update *sent = &link->sent[link->wholes++ % SENT_UPDATES];
    forget(server, sent);
    sent->members.count = 0;
    if (!set_extend(allocator_of(server), &sent->members, server->newest->entities.count)) {
        return nullptr;
    }
    sent->source = server->newest;
    sent->source->references++;
    sent->number = link->updates;
    return sent->members.at;
}

static heading head_for(const rp_server *server, const session *link, bool is_whole) {
    uint64_t tick = server->newest->tick;
    uint64_t stream = link->must_resend ? 0 : tick < link->lossy_until ? link->last_sent : link->unsent;
    return (heading){ .is_whole = is_whole,
                      .is_personal = is_whole || link->is_disturbed,
                      .baseline = link->baseline.source ? tick - link->baseline.source->tick : 0,
                      .echo = link->echo,
                      .waited = tick - link->echo_tick,
                      .loss = (uint32_t)float_min(link->loss * 100 + 1 - NEGLIGIBLE_LOSS, (1 << LOSS_BITS) - 1),
                      .inputs = link->next_input > 0 ? link->next_input : tick,
                      .commands = link->commands_run,
                      .stream = stream > link->stream_start ? stream : link->stream_start };
}

static bool write_update(rp_server *server, session *link, const viewpoint *view, bool is_whole) {
    heading head = head_for(server, link, is_whole);
    editor edits = { server, view, &head, &link->update };
    uint64_t *members = is_whole ? remember_whole(server, link) : nullptr;
    if ((is_whole && !members) || !open_deltas(server, server->newest) ||
        (link->baseline.source && !open_deltas(server, link->baseline.source))) {
        return false;
    }
    link->update_tick = server->newest->tick;
    link->update.allocator = allocator_of(server);
    bits_clear(&link->update);
    rpi_heading_write(&link->update, &head, link->update_tick);
    write_edits(&edits, &link->baseline, members);
    bits_align(&link->update, 8);
    uint32_t skipped = (uint32_t)(head.stream - link->stream_start);
    if (skipped < link->stream.count) {
        rpi_bits_put_bytes(&link->update, link->stream.at + skipped, link->stream.count - skipped);
    }
    return !link->update.failed && !server->deltas.failed;
}

static void note_sent(session *link) {
    link->updates++;
    link->is_disturbed = false;
    link->resent_tick = link->must_resend ? link->update_tick : link->resent_tick;
    link->must_resend = false;
    link->last_sent = link->unsent;
    link->unsent = link->stream_start + link->stream.count;
}

/* ---- Delivery ---- */

static uint32_t fragment_count(const session *link) {
    return (bits_bytes(&link->update) + FRAGMENT_SIZE - 1) / FRAGMENT_SIZE;
}

static void send_fragment(rp_server *server, peer *receiver, uint32_t index) {
    session *link = &receiver->link;
    uint32_t count = fragment_count(link);
    rpi_packet_begin(&server->packet, count > 1 ? PACKET_FRAGMENT : PACKET_UPDATE, link->id);
    bits_put(&server->packet, link->update_tick, TICK_BITS);
    if (count > 1) {
        bits_put(&server->packet, index, FRAGMENT_BITS);
        bits_put(&server->packet, count, FRAGMENT_BITS);
    }
    rp_datagram *datagram = rpi_server_send(server, receiver->info.peer);
    if (datagram) {
        uint32_t first = index * FRAGMENT_SIZE;
        uint32_t size = index + 1 < count ? FRAGMENT_SIZE : bits_bytes(&link->update) - first;
        rpi_bits_copy_bytes(&link->update, first, size, datagram->bytes + datagram->size);
        datagram->size += size;
        receiver->info.bytes_sent += datagram->size;
    }
}

/* Goes round the window, sending the fragments that have not arrived. */
static void send_burst(rp_server *server, peer *receiver) {
    session *link = &receiver->link;
    uint32_t left = fragment_count(link) - link->first_missing;
    uint32_t window = left < FRAGMENT_WINDOW ? left : FRAGMENT_WINDOW;
    for (uint32_t tried = 0, sent = 0; tried < window && sent < BURST_FRAGMENTS; tried++) {
        if (link->next_fragment - link->first_missing >= window) {
            link->next_fragment = link->first_missing;
        }
        if (!(link->arrived >> (link->next_fragment - link->first_missing) & 1)) {
            send_fragment(server, receiver, link->next_fragment);
            sent++;
        }
        link->next_fragment++;
    }
}

bool rpi_update_send(rp_server *server, peer *receiver, const viewpoint *view) {
    session *link = &receiver->link;
    if (link->is_delivering) {
        send_burst(server, receiver);
        return true;
    }
    if (link->updates - link->baseline.number >= KEPT_UPDATES - 1) {
        forget(server, &link->baseline);
    }
    bool is_whole = is_whole_tick(server);
    if (!is_whole && !link->baseline.source) {
        return true;
    }
    if (!write_update(server, link, view, is_whole) || fragment_count(link) > MAX_FRAGMENTS) {
        return false;
    }
    /* Only a whole update is worth waiting for, since the next can build on it. */
    bool is_long = fragment_count(link) > BURST_FRAGMENTS;
    if (is_whole || !is_long) {
        note_sent(link);
        link->is_delivering = is_long;
        link->first_missing = 0;
        link->next_fragment = 0;
        link->arrived = 0;
        send_burst(server, receiver);
    }
    return true;
}

void rpi_update_acknowledge(rp_server *server, session *link, const receipt *got) {
    if (link->is_delivering && got->has_fragments && got->fragments_tick == link->update_tick &&
        got->first_missing >= link->first_missing && got->first_missing < fragment_count(link)) {
        link->first_missing = got->first_missing;
        link->arrived = got->arrived;
    }
    if (!got->has_whole || (link->baseline.source && got->whole <= link->baseline.source->tick)) {
        return;
    }
    for (sent_update *sent = link->sent; sent < link->sent + SENT_UPDATES; sent++) {
        if (sent->source && sent->source->tick == got->whole) {
            sent_update replaced = link->baseline;
            link->baseline = *sent;
            *sent = replaced;
            link->is_delivering &= got->whole != link->update_tick;
        }
        if (sent->source && sent->source->tick < got->whole) {
            forget(server, sent);
        }
    }
}
