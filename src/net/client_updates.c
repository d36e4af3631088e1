/* Reading updates into frames. One that is older than the newest is of no use, and is ignored. */
#include "base/sort.h"
#include "net/client.h"
#include "state/save.h"

constexpr uint32_t MAX_ENTITIES = 1U << 18;

/* ---- Frames ---- */

const sighting *rpi_frame_seek(const frame *source, uint64_t key) {
    uint32_t place;
    FIND_PLACE(place, source->entities.count, source->entities.at[place].key < key);
    return place < source->entities.count ? &source->entities.at[place] : nullptr;
}

const sighting *rpi_frame_find(const frame *source, uint64_t key) {
    const sighting *seen = rpi_frame_seek(source, key);
    return seen && seen->key == key ? seen : nullptr;
}

/* Frames are much alike, so it is usually at the same place in both. */
const sighting *rpi_frame_find_again(const frame *other, const frame *source, const sighting *seen) {
    size_t place = (size_t)(seen - source->entities.at);
    bool is_there = place < other->entities.count && other->entities.at[place].key == seen->key;
    return is_there ? &other->entities.at[place] : rpi_frame_find(other, seen->key);
}

void rpi_frame_clear(rp_client *client, frame *source) {
    while (source->entities.count > 0) {
        rpi_image_release(&client->images, source->entities.at[--source->entities.count].row);
    }
}

static void add(rp_client *client, frame *made, sighting seen) {
    uint32_t count = made->entities.count;
    bool is_in_order = count < MAX_ENTITIES && (count == 0 || made->entities.at[count - 1].key < seen.key);
    sighting *added =
        client_require(client, is_in_order, RP_CLOSE_INVALID) ? CLIENT_PUSH(client, &made->entities) : nullptr;
    if (added) {
        *added = seen;
        image_retain(seen.row);
    }
}

/* A frame is kept for as long as it may be a baseline, or a prediction may be played again against it. */
static void drop_old_frames(rp_client *client) {
    connection *link = &client->link;
    uint64_t needed = link->offer.interval * 2ULL * RP_WHOLE_UPDATE_EVERY + client->world->desc.tick_rate;
    for (; link->end_frame - link->first_frame > 1; link->first_frame++) {
        frame *oldest = frame_at(client, link->first_frame);
        if (link->end_frame - link->first_frame < KEPT_UPDATES &&
            (oldest->tick >= link->oldest_baseline || oldest->tick + needed >= newest_frame(client)->tick)) {
            return;
        }
        rpi_frame_clear(client, oldest);
    }
}

static const frame *find_baseline(rp_client *client, uint64_t tick) {
    for (uint64_t number = client->link.first_frame; number < client->link.end_frame; number++) {
        if (frame_at(client, number)->tick == tick && frame_at(client, number)->is_whole) {
            return frame_at(client, number);
        }
    }
    return nullptr;
}

/* ---- Edits ---- */

typedef struct reading {
    rp_client *client;
    bit_reader *in;
    const heading *head;
    const frame *base;
    uint32_t next; /* of its entities */
    frame *made;
} reading;

/* With news of it, to be kept is to be as in the baseline still. Without, whatever came last stands. */
static void keep(reading *work, uint64_t count) {
    rp_client *client = work->client;
    bits_require(work->in, count <= work->base->entities.count - work->next);
    for (; count > 0 && !work->in->failed; count--) {
        const sighting *known = &work->base->entities.at[work->next++];
        sighting seen = *known;
        if (work->head->is_whole || (work->head->is_personal && kind_of_key(seen.key) < ROW_ACTOR)) {
            seen.tick = work->made->tick;
        } else {
            const sighting *latest = rpi_frame_find_again(newest_frame(client), work->base, known);
            seen = latest ? *latest : seen;
        }
        add(client, work->made, seen);
    }
}

static void read_entity(reading *work, uint64_t key, image *from) {
    rp_client *client = work->client;
    uint64_t tick = work->made->tick;
    delta_times times = times_between(client->world, from ? work->base->tick : tick, tick);
    image *row = rpi_delta_read(&client->images, work->in, kind_of_key(key), from, times);
    if (row) {
        add(client, work->made, (sighting){ key, tick, row });
        rpi_image_release(&client->images, row);
    }
}

static void read_addition(reading *work) {
    uint64_t kind = rpi_bits_get(work->in, KIND_BITS);
    uint64_t id = rpi_bits_get_number(work->in, ID_ORDER);
    bool is_place = kind == ROW_ACTOR || kind == ROW_OWN_ACTOR;
    if (bits_require(work->in, kind < ENTITY_KIND_COUNT && (is_place ? id - 1 < MAX_PLACES - 1 : id <= UINT32_MAX))) {
        read_entity(work, entity_key((enum row_kind)kind, (uint32_t)id), nullptr);
    }
}

static void read_edits(reading *work) {
    bit_reader *in = work->in;
    for (uint32_t edit; (edit = rpi_bits_get_case(in, EDIT_ADD)) != EDIT_END && !in->failed && !work->client->fault;) {
        if (edit == EDIT_ADD) {
            read_addition(work);
        } else if (edit == EDIT_KEEP) {
            keep(work, rpi_bits_get_number(in, 0) + 1);
        } else if (bits_require(in, work->next < work->base->entities.count)) {
            const sighting *known = &work->base->entities.at[work->next++];
            if (edit == EDIT_CHANGE) {
                read_entity(work, known->key, known->row);
            }
        }
    }
    keep(work, work->base->entities.count - work->next);
}

/* ---- Updates ---- */

static bool is_same_ground(const frame *first, const frame *second) {
    uint32_t balance = 0;
    FOR_SIGHTINGS (seen, first, ROW_GROUND) {
        const sighting *other = rpi_frame_find(second, seen->key);
        if (!other || rpi_images_differ(seen->row, other->row, nullptr)) {
            return false;
        }
        balance++;
    }
    FOR_SIGHTINGS (seen, second, ROW_GROUND) {
        balance--;
    }
    return balance == 0;
}

static void take_truth(rp_client *client, const frame *source) {
    connection *link = &client->link;
    link->ground_changed |= !is_same_ground(&link->truth, source);
    link->is_truth_new = true;
    link->truth.tick = source->tick;
    link->truth.commands_run = source->commands_run;
    rpi_frame_clear(client, &link->truth);
    for (uint32_t index = 0; index < source->entities.count; index++) {
        if (kind_of_key(source->entities.at[index].key) < ROW_ACTOR) {
            add(client, &link->truth, source->entities.at[index]);
        }
    }
}

static void take_heading(rp_client *client, const heading *head, uint64_t tick) {
    connection *link = &client->link;
    link->got.has_update = true;
    link->got.update = tick;
    link->got.has_whole |= head->is_whole;
    link->got.whole = head->is_whole ? tick : link->got.whole;
    link->oldest_baseline = head->baseline ? tick - head->baseline : link->oldest_baseline;
    link->acknowledged_input = head->inputs;
    link->commands_run = head->commands;
}

static void read_body(rp_client *client, bit_reader *in, uint64_t tick, double local, bool prompt) {
    connection *link = &client->link;
    const frame nothing = {};
    heading head = rpi_heading_read(in, tick, link->commands_run, link->got.stream);
    bits_require(in, head.commands >= link->commands_run && head.commands <= link->commands_sent &&
                         (head.baseline || head.is_whole) &&
                         tick <= (uint64_t)(LATEST_TIME / client->world->tick_length));
    drop_old_frames(client);
    reading work = { client, in, &head, head.baseline ? find_baseline(client, tick - head.baseline) : &nothing,
                     .made = frame_at(client, link->end_frame) };
    if (in->failed || !work.base) {
        return;
    }
    work.made->tick = tick;
    work.made->is_whole = head.is_whole;
    work.made->commands_run = head.commands;
    read_edits(&work);
    if (!bits_require(in, rpi_frame_find(work.made, entity_key(ROW_WORLD, 0)) != nullptr) || client->fault) {
        return;
    }
    link->end_frame++;
    take_heading(client, &head, tick);
    if (head.is_personal) {
        take_truth(client, work.made);
    }
    rpi_clock_hear(&link->clock, &head, tick, local, prompt);
    rpi_stream_read(client, in, head.stream, tick);
}

/* Returns whether it is newer than all so far. */
static bool read_tick(const connection *link, bit_reader *in, uint64_t *tick) {
    uint64_t newest = link->got.has_update ? link->got.update : link->offer.tick;
    *tick = unwrap(rpi_bits_get(in, TICK_BITS), TICK_BITS, newest);
    return !in->failed && (int64_t)(*tick - newest) > 0;
}

void rpi_update_read(rp_client *client, bit_reader *in, double local) {
    uint64_t tick;
    if (read_tick(&client->link, in, &tick)) {
        read_body(client, in, tick, local, true);
    }
}

/* ---- Fragments ---- */

static void report_fragments(connection *link) {
    const assembly *arriving = &link->arriving;
    receipt *got = &link->got;
    got->has_fragments = arriving->missing > 0 && arriving->count > BURST_FRAGMENTS;
    got->fragments_tick = arriving->tick;
    got->first_missing = 0;
    got->arrived = 0;
    while (got->has_fragments && set_has(arriving->arrived, got->first_missing)) {
        got->first_missing++;
    }
    for (uint32_t bit = 0; bit < FRAGMENT_WINDOW && got->first_missing + bit < arriving->count; bit++) {
        got->arrived |= (uint64_t)set_has(arriving->arrived, got->first_missing + bit) << bit;
    }
}

void rpi_fragment_read(rp_client *client, bit_reader *in, double local) {
    assembly *arriving = &client->link.arriving;
    uint64_t tick;
    bool is_new = read_tick(&client->link, in, &tick);
    uint32_t index = (uint32_t)rpi_bits_get(in, FRAGMENT_BITS);
    uint32_t count = (uint32_t)rpi_bits_get(in, FRAGMENT_BITS);
    size_t size = in->size - bits_next_byte(in);
    if (!bits_require(in, index < count && count <= MAX_FRAGMENTS && (size == FRAGMENT_SIZE || index + 1 == count)) ||
        !is_new || tick < arriving->tick) {
        return;
    }
    if (tick > arriving->tick) {
        *arriving = (assembly){ tick, count, count, .bytes = arriving->bytes };
    }
    if (!bits_require(in, count == arriving->count) || set_has(arriving->arrived, index) ||
        !client_require(client, array_reserve(client_allocator(client), &arriving->bytes, count * FRAGMENT_SIZE),
                        RP_CLOSE_MEMORY)) {
        return;
    }
    memcpy(arriving->bytes.at + index * FRAGMENT_SIZE, in->bytes + bits_next_byte(in), size);
    set_add(arriving->arrived, index);
    arriving->size += (uint32_t)size;
    arriving->missing--;
    report_fragments(&client->link);
    if (arriving->missing == 0) {
        bit_reader whole = { arriving->bytes.at, arriving->size };
        read_body(client, &whole, tick, local, count <= BURST_FRAGMENTS);
        in->failed = whole.failed;
    }
}
