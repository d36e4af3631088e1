/* Each peer's reliable stream of events. New ones go out once, or twice on a lossy link; a peer that reports a gap is
 * sent all that it has not acknowledged. */
#include "net/server.h"
#include "state/host.h"

/* Bytes that wait for a peer. Past the first limit it hears only what concerns it. Past the second it is dropped. */
constexpr uint32_t BUSY_STREAM = 65536U;
constexpr uint32_t FULL_STREAM = 131000U;
static_assert(FULL_STREAM < 1 << (STREAM_BITS - 1), "a place in the stream must be told from its low bits");

/* After a gap, on a link that loses this much, events go twice for so long. */
constexpr float LOSSY_SHARE = 0.025f;
constexpr int LOSSY_SECONDS = 10;

/* A client cannot have predicted what somebody else did, so it hears the outcome at once. */
static void note_disturbance(const rp_server *server, const rp_event *event) {
    bool is_by_another = event->actor && event->source && event->source != event->actor;
    for (uint32_t index = 0; is_by_another && index < server->peers.count; index++) {
        peer *player = server->peers.at[index];
        if (player->info.actor == event->actor) {
            player->link.is_disturbed = true;
        }
    }
}

/* `earlier` is how many events of the same step come before it. */
static void note_instant(news *end, uint32_t earlier) {
    for (news *start = end; end->event.kind == RP_EVENT_ABILITY_ENDED && earlier > 0; earlier--) {
        const rp_event *event = &(--start)->event;
        if (event->kind == RP_EVENT_ABILITY_STARTED && event->actor == end->event.actor &&
            event->instance == end->event.instance) {
            start->is_instant = true;
            end->is_instant = true;
            return;
        }
    }
}

void rpi_news_gather(rp_server *server) {
    uint32_t count = 0;
    const rp_event *events = rp_world_events(server->world, &count);
    if (!array_reserve(allocator_of(server), &server->fresh_news, (uint64_t)server->fresh_news.count + count)) {
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        news *added = &server->fresh_news.at[server->fresh_news.count++];
        *added = (news){ events[index], rpi_event_is_private(server->world, &events[index]) };
        rpi_event_in(server->world, &added->event);
        note_disturbance(server, &added->event);
        note_instant(added, index);
    }
}

static bit_run encode(rp_server *server, const image *last, const image *row) {
    bit_run run = bits_begin_run(&server->deltas);
    rpi_delta_write(&server->images, &server->deltas, last, row, (delta_times){});
    return bits_end_run(&server->deltas, run);
}

void rpi_news_encode(rp_server *server) {
    for (uint32_t index = 0; index < server->fresh_news.count; index++) {
        news *told = &server->fresh_news.at[index];
        rp_event sent = told->event;
        sent.time = server->world->state.now - sent.time;
        /* A tracer needs its length only to the centimetre. */
        sent.amount = sent.kind == RP_EVENT_SHOT ? number_round(sent.amount * 100) / 100 : sent.amount;
        told->row = rpi_image_capture(&server->images, ROW_EVENT, &sent, nullptr);
        for (uint32_t kind = 0; told->row && kind < STRAND_KINDS; kind++) {
            told->strands[kind] = strand_of(&sent, kind);
            told->after_last[kind] = encode(server, server->strands[told->strands[kind]], told->row);
        }
        for (uint32_t kind = 0; told->row && kind < STRAND_KINDS; kind++) {
            image_replace(&server->images, &server->strands[told->strands[kind]], image_retain(told->row));
        }
    }
}

void rpi_news_clear(rp_server *server) {
    while (server->fresh_news.count > 0) {
        rpi_image_release(&server->images, server->fresh_news.at[--server->fresh_news.count].row);
    }
}

static enum event_case case_for(const session *link, uint32_t strand, bool with_id) {
    const uint16_t *next = link->order.next[link->order.last];
    return with_id             ? EVENT_OF_STRAND
           : strand == next[0] ? EVENT_AS_BEFORE
           : strand == next[1] ? EVENT_AS_EARLIER
                               : EVENT_OF_STRAND;
}

/* The kind of strand that tells the peer in the fewest bits, or STRAND_KINDS if it has the last of neither. */
static uint32_t best_strand(const session *link, const news *told, bool with_id) {
    uint32_t best = STRAND_KINDS;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t kind = 0; kind < STRAND_KINDS; kind++) {
        uint32_t strand = told->strands[kind];
        uint32_t bits =
            told->after_last[kind].size + (case_for(link, strand, with_id) == EVENT_OF_STRAND ? STRAND_BITS : 0);
        if (set_has(link->strands, strand) && bits < fewest) {
            best = kind;
            fewest = bits;
        }
    }
    return best;
}

static void write_event(rp_server *server, session *link, news *told, bool with_id) {
    bit_writer *block = &server->packet;
    uint32_t kind = best_strand(link, told, with_id);
    uint32_t strand = told->strands[kind < STRAND_KINDS ? kind : OWN_STRAND];
    enum event_case how = kind < STRAND_KINDS ? case_for(link, strand, with_id) : EVENT_ALONE;
    if (how == EVENT_ALONE && told->alone.size == 0) {
        told->alone = encode(server, nullptr, told->row);
    }
    bits_put_case(block, how);
    bits_put(block, strand, how == EVENT_OF_STRAND ? STRAND_BITS : 0);
    bits_put(block, with_id, how == EVENT_OF_STRAND || how == EVENT_ALONE);
    bits_put_run(block, &server->deltas, how == EVENT_ALONE ? told->alone : told->after_last[kind]);
    bits_put(block, told->event.id, with_id ? 64 : 0);
    follow_strand(&link->order, told->strands[OWN_STRAND]);
}

bool rpi_news_append(rp_server *server, peer *receiver, const viewpoint *view) {
    session *link = &receiver->link;
    bit_writer *block = &server->packet;
    bits_clear(block);
    rpi_bits_put_number(block, server->world->state.tick - link->block_tick, BLOCK_ORDER);
    uint32_t empty = block->size;
    for (uint32_t index = 0; index < server->fresh_news.count; index++) {
        news *told = &server->fresh_news.at[index];
        const rp_event *event = &told->event;
        bool is_own = concerns(event, told->is_private, receiver->info.actor);
        bool has_room = link->stream.count + bits_bytes(block) < BUSY_STREAM;
        bool is_told = told->row && (is_own || (has_room && rpi_may_hear(server, view, told)));
        if (is_told) {
            write_event(server, link, told, is_own);
        }
        for (uint32_t kind = 0; kind < STRAND_KINDS; kind++) {
            (is_told ? set_add : set_remove)(link->strands, told->strands[kind]);
        }
    }
    if (block->size == empty) {
        return true;
    }
    link->block_tick = server->world->state.tick;
    bits_put_case(block, EVENT_END);
    uint64_t total = (uint64_t)link->stream.count + bits_bytes(block);
    if (block->failed || total > FULL_STREAM || !array_reserve(allocator_of(server), &link->stream, total)) {
        return false;
    }
    rpi_bits_copy_bytes(block, 0, bits_bytes(block), link->stream.at + link->stream.count);
    link->stream.count = (uint32_t)total;
    return true;
}

void rpi_stream_acknowledge(const rp_server *server, session *link, const receipt *got) {
    uint64_t heard = got->stream - link->stream_start;
    if (heard <= link->stream.count) {
        array_remove_first(&link->stream, (uint32_t)heard);
        link->stream_start = got->stream;
    }
    /* A gap in an update from before the last resend has been answered already. */
    if (got->has_gap && got->update >= link->resent_tick) {
        link->must_resend = true;
        uint64_t ticks = link->loss >= LOSSY_SHARE ? (uint64_t)LOSSY_SECONDS * server->world->desc.tick_rate : 0;
        link->lossy_until = server->world->state.tick + ticks;
    }
}
