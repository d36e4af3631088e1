/* Events reach the game once. One that concerns the player is told as soon as it is predicted, and gets its verdict
 * when the server's stream has it too, or has gone past it. The rest wait until the view shows them. */
#include "net/client.h"
#include "state/host.h"

constexpr uint32_t MAX_HEARD_EVENTS = 65536U;

/* An event that is sent with no id gets one from where it came, under a root that no lineage has. */
constexpr uint64_t UNPREDICTED_IDS = 0xC11E000000000000ULL;

/* ---- Reading the stream ---- */

static image *read_base(const connection *link, bit_reader *in, enum event_case how) {
    if (how == EVENT_OF_STRAND) {
        return link->strands[rpi_bits_get(in, STRAND_BITS)];
    }
    return how == EVENT_ALONE ? nullptr : link->strands[link->order.next[link->order.last][how == EVENT_AS_EARLIER]];
}

static void read_event(rp_client *client, bit_reader *in, enum event_case how, uint64_t number) {
    connection *link = &client->link;
    uint64_t tick = link->block_tick;
    image *last = read_base(link, in, how);
    heard_event heard = { .has_id = (how == EVENT_OF_STRAND || how == EVENT_ALONE) && rpi_bits_get(in, 1) };
    image *row = rpi_delta_read(&client->images, in, ROW_EVENT, last, (delta_times){});
    if (!row) {
        return;
    }
    rpi_image_store(&client->images, row, nullptr, &heard.event);
    image_replace(&client->images, &link->strands[strand_of(&heard.event, OWN_STRAND)], row);
    image_replace(&client->images, &link->strands[strand_of(&heard.event, COMMON_STRAND)], image_retain(row));
    follow_strand(&link->order, strand_of(&heard.event, OWN_STRAND));
    heard.event.id =
        heard.has_id ? rpi_bits_get(in, 64) : hash_mix(hash_mix(UNPREDICTED_IDS + link->session, tick), number);
    if (in->failed || !client_require(client, link->heard.count < MAX_HEARD_EVENTS, RP_CLOSE_RESET)) {
        return;
    }
    heard_event *added = bits_require(in, heard.event.time != NEVER) ? CLIENT_PUSH(client, &link->heard) : nullptr;
    if (added) {
        /* From tick 0, since the epoch may not be known yet. */
        heard.event.time = (moment)tick * client->world->tick_length - heard.event.time;
        *added = heard;
    }
}

void rpi_stream_read(rp_client *client, bit_reader *in, uint64_t start, uint64_t tick) {
    receipt *got = &client->link.got;
    size_t first = bits_next_byte(in);
    got->has_gap = (int64_t)(start - got->stream) > 0;
    if (got->has_gap || !bits_require(in, got->stream - start <= in->size - first)) {
        return;
    }
    in->position += (size_t)(got->stream - start) * 8;
    while (bits_next_byte(in) < in->size && !in->failed && !client->fault) {
        client->link.block_tick += rpi_bits_get_number(in, BLOCK_ORDER);
        for (uint64_t number = 0; bits_require(in, client->link.block_tick <= tick) && !client->fault; number++) {
            enum event_case next = (enum event_case)rpi_bits_get_case(in, EVENT_ALONE);
            if (next == EVENT_END) {
                break;
            }
            read_event(client, in, next, number);
        }
    }
    got->stream = start + (in->size - first);
    client->link.heard_tick = tick;
}

/* ---- Telling the game ---- */

/* An id is the root of an event's lineage, and the server may have put something else there. */
static told_event *find_told(const rp_client *client, const rp_event *event) {
    for (uint32_t index = 0; index < client->told.count; index++) {
        told_event *told = &client->told.at[index];
        if (told->id == event->id && told->event.kind == event->kind && told->event.actor == event->actor &&
            told->event.name == event->name) {
            return told;
        }
    }
    return nullptr;
}

static bool is_taken(const rp_client *client, uint64_t id) {
    bool taken = false;
    for (uint32_t index = 0; index < client->told.count; index++) {
        taken |= client->told.at[index].event.id == id;
    }
    for (uint32_t index = 0; index < CANCELLED_IDS && index < client->cancelled_count; index++) {
        taken |= client->cancelled[index] == id;
    }
    return taken;
}

static void tell(rp_client *client, const rp_event *event) {
    rp_event *added = CLIENT_PUSH(client, &client->events);
    if (added) {
        *added = *event;
    }
}

static void tell_and_remember(rp_client *client, const rp_event *event, uint64_t tick, bool is_final) {
    told_event told = { *event, event->id, tick, is_final };
    told.event.explanation = 0;
    told.event.flags |= is_final ? 0U : RP_EVENT_PREDICTED;
    while (is_taken(client, told.event.id)) {
        told.event.id = hash_mix(told.event.id, tick);
    }
    told_event *added = CLIENT_PUSH(client, &client->told);
    if (added) {
        *added = told;
        tell(client, &told.event);
    }
}

/* `actual` is the server's, or nullptr to cancel it. */
static void give_verdict(rp_client *client, told_event *told, const rp_event *actual) {
    rp_verdict verdict = { actual ? *actual : told->event, actual != nullptr };
    verdict.event.id = told->event.id;
    told->is_final = true;
    if (!actual) {
        client->cancelled[client->cancelled_count++ % CANCELLED_IDS] = told->event.id;
    }
    rp_verdict *added = array_push(client_allocator(client), &client->verdicts);
    client_require(client, added != nullptr, RP_CLOSE_MEMORY);
    if (added) {
        *added = verdict;
    }
}

void rpi_events_predicted(rp_client *client) {
    uint64_t tick = client->world->state.tick - 1;
    uint32_t count = 0;
    const rp_event *events = rp_world_events(client->world, &count);
    for (const rp_event *event = events; count > 0 && tick >= client->link.heard_tick; count--, event++) {
        if (!concerns(event, rpi_event_is_private(client->world, event), client->info.actor)) {
            continue;
        }
        told_event *told = find_told(client, event);
        if (told) {
            told->tick = tick;
        } else {
            tell_and_remember(client, event, tick, false);
        }
    }
}

/* Returns whether it is done with. What happens to the player does not wait, since its actor is not shown late. */
static bool deliver(rp_client *client, const heard_event *heard) {
    const rp_world *world = client->world;
    rp_event event = heard->event;
    told_event *told = heard->has_id ? find_told(client, &event) : nullptr;
    bool is_shown = (double)event.time <= client->info.view_tick * (double)world->tick_length;
    if (!told && !is_shown && !(heard->has_id && event.actor == client->info.actor)) {
        return false;
    }
    event.time += client->epoch;
    rpi_event_out(world, &event);
    if (told && !told->is_final) {
        give_verdict(client, told, &event);
    } else if (!told && heard->has_id) {
        tell_and_remember(client, &event, client->link.heard_tick, true);
    } else if (!told) {
        tell(client, &event);
    }
    return true;
}

/* A late press or command makes its events a little late too, so a prediction is given that long. A final one is kept
 * until no replay could raise it again. */
static void review_told(rp_client *client) {
    uint32_t tick_rate = client->world->desc.tick_rate;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < client->told.count; index++) {
        told_event *told = &client->told.at[index];
        if (!told->is_final && told->tick + tick_rate / 15 < client->link.heard_tick) {
            give_verdict(client, told, nullptr);
        } else if (!told->is_final || told->tick + tick_rate >= client->link.heard_tick) {
            client->told.at[kept++] = *told;
        }
    }
    client->told.count = kept;
}

void rpi_events_deliver(rp_client *client) {
    connection *link = &client->link;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < link->heard.count; index++) {
        if (!deliver(client, &link->heard.at[index])) {
            link->heard.at[kept++] = link->heard.at[index];
        }
    }
    link->heard.count = kept;
    review_told(client);
}

void rpi_events_abandon(rp_client *client) {
    for (uint32_t index = 0; index < client->told.count; index++) {
        if (!client->told.at[index].is_final) {
            give_verdict(client, &client->told.at[index], nullptr);
        }
    }
    client->told.count = 0;
}
