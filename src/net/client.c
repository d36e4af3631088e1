/* The client's connection, and its frame: read rp_client_update. */
#include "net/client.h"

#include "state/host.h"
#include "world/inputs.h"

constexpr uint32_t IMAGE_BYTE_LIMIT = 128U << 20; /* however much a server sends */
constexpr double HELLO_SECONDS = 0.2;
constexpr double QUIET_SECONDS = 0.05; /* between reports, while there is no tick to predict */
constexpr int SMOOTHING_RATE = 10;     /* a second */

/* No row is longer than the room that these leave, in bytes. */
constexpr int ROOM_FOR_COMMANDS = 600;
constexpr int ROOM_FOR_INPUTS = 1000;

rp_client *rp_client_create(const rp_rules *rules, const rp_world_desc *desc, rp_error *error) {
    rp_world_desc settings = desc ? *desc : (rp_world_desc){};
    settings.flags = 0;
    settings.history_ticks = 0;
    rp_world *world = rp_world_create(rules, &settings, error);
    rp_client *client = world ? rpi_allocate(&settings.allocator, 1, sizeof *client) : nullptr;
    if (!client) {
        if (world) {
            rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        }
        rp_world_destroy(world);
        return nullptr;
    }
    world->predicting = true;
    client->world = world;
    client->packet.allocator = client_allocator(client);
    rpi_codec_open(&client->images, world, IMAGE_BYTE_LIMIT);
    return client;
}

static void free_connection(rp_client *client) {
    connection *link = &client->link;
    const rp_allocator *allocator = client_allocator(client);
    for (uint32_t index = 0; index <= KEPT_UPDATES; index++) {
        frame *kept = index < KEPT_UPDATES ? &link->frames[index] : &link->truth;
        rpi_frame_clear(client, kept);
        rpi_array_free(allocator, &kept->entities);
    }
    for (uint32_t index = 0; index < PAST_TICKS; index++) {
        rpi_image_release(&client->images, link->past[index].input);
        rpi_image_release(&client->images, link->past[index].outcome);
    }
    for (uint32_t strand = 0; strand < STRANDS; strand++) {
        rpi_image_release(&client->images, link->strands[strand]);
    }
    rpi_array_free(allocator, &link->arriving.bytes);
    rpi_array_free(allocator, &link->commands);
    rpi_array_free(allocator, &link->heard);
    memset(link, 0, sizeof *link);
}

void rp_client_destroy(rp_client *client) {
    if (!client) {
        return;
    }
    rp_world *world = client->world;
    free_connection(client);
    rpi_mirror_clear(client);
    rpi_codec_close(&client->images);
    void *arrays[] = { &client->shown, &client->told, &client->events, &client->verdicts, &client->packet.words };
    for (size_t index = 0; index < COUNT_OF(arrays); index++) {
        rpi_array_free(&world->desc.allocator, arrays[index]);
    }
    rpi_free(&world->desc.allocator, client);
    rp_world_destroy(world);
}

/* ---- The connection ---- */

/* The world is left to look at, unless what went into it may be invalid. */
static void disconnect(rp_client *client, uint32_t reason) {
    bool tries_again = reason == RP_CLOSE_TIMEOUT || reason == RP_CLOSE_RESET;
    free_connection(client);
    if (reason == RP_CLOSE_INVALID || reason == RP_CLOSE_MEMORY) {
        rpi_mirror_clear(client);
    }
    client->fault = RP_CLOSE_NONE;
    client->info.state = tries_again ? RP_CLIENT_CONNECTING : RP_CLIENT_CLOSED;
    client->info.reason = reason;
}

/* Disconnects if something has gone wrong. */
static rp_status conclude(rp_client *client) {
    uint32_t fault = client->images.failed ? RP_CLOSE_MEMORY : client->fault;
    client->images.failed = false;
    if (fault) {
        disconnect(client, fault);
    }
    if (fault == RP_CLOSE_INVALID) {
        return rpi_fail(&client->world->error, RP_ERROR_FORMAT, "the server sent something invalid");
    }
    return fault == RP_CLOSE_MEMORY ? rpi_fail(&client->world->error, RP_ERROR_MEMORY, "out of memory") : RP_OK;
}

rp_status rpi_client_check(rp_client *client, double now) {
    if (!client) {
        return RP_ERROR_ARGUMENT;
    }
    if (client->world->busy) {
        return rpi_fail(&client->world->error, RP_ERROR_STATE, "a hook may not call the client");
    }
    return amount_is_valid(now) ? RP_OK
                                : rpi_fail(&client->world->error, RP_ERROR_ARGUMENT, "`now` must be a time in seconds");
}

static void send_packet(rp_client *client) {
    if (!client->packet.failed) {
        rp_datagram *datagram = &client->datagrams[client->datagram_count++];
        rpi_packet_finish(&client->packet, 0, datagram);
        client->info.bytes_sent += datagram->size;
    }
}

void rp_client_leave(rp_client *client) {
    if (rpi_client_check(client, 0) != RP_OK || client->info.state == RP_CLIENT_CLOSED) {
        return;
    }
    client->datagram_count = 0;
    if (client->link.session) {
        rpi_packet_begin(&client->packet, PACKET_CLOSE, client->link.session);
        send_packet(client);
    }
    disconnect(client, RP_CLOSE_LEFT);
}

static void read_packet(rp_client *client, bit_reader *in, double local) {
    connection *link = &client->link;
    uint64_t type = rpi_bits_get(in, TYPE_BITS);
    uint32_t session = (uint32_t)rpi_bits_get(in, SESSION_BITS);
    if (type == PACKET_WELCOME && !link->session) {
        link->offer = rpi_terms_read(in);
        link->session = session;
    }
    if (in->failed || session != link->session) {
        return;
    }
    link->heard_at = local;
    if (type == PACKET_CLOSE) {
        uint32_t reason = (uint32_t)rpi_bits_get(in, REASON_BITS);
        disconnect(client, reason - 1 < RP_CLOSE_COUNT - 1 ? reason : RP_CLOSE_VERSION);
    } else if (type == PACKET_UPDATE && session) {
        rpi_update_read(client, in, local);
    } else if (type == PACKET_FRAGMENT && session) {
        rpi_fragment_read(client, in, local);
    } else {
        bits_require(in, type == PACKET_WELCOME);
    }
}

rp_status rp_client_receive(rp_client *client, const void *bytes, size_t size, double now) {
    rp_status status = bytes || size == 0 ? rpi_client_check(client, now) : RP_ERROR_ARGUMENT;
    if (status != RP_OK || client->info.state == RP_CLIENT_CLOSED) {
        return status;
    }
    bit_reader in = { bytes, size, .failed = size > RP_MAX_DATAGRAM };
    client->info.bytes_received += size;
    read_packet(client, &in, now * client->world->desc.tick_rate);
    client_require(client, !in.failed, RP_CLOSE_INVALID);
    return conclude(client);
}

/* ---- Reports ---- */

static void write_commands(rp_client *client) {
    const connection *link = &client->link;
    bit_writer *out = &client->packet;
    image *last = nullptr;
    for (uint32_t index = 0; index < link->commands.count && bits_bytes(out) < ROOM_FOR_COMMANDS; index++) {
        const past_command *past = &link->commands.at[index];
        image *row = past->number > link->commands_run
                         ? rpi_image_capture(&client->images, ROW_COMMAND, &past->wish, nullptr)
                         : nullptr;
        if (row) {
            bits_put(out, 1, 1);
            bits_put(out, past->number - 1, last ? 0 : COMMAND_BITS);
            rpi_delta_write(&client->images, out, last, row, (delta_times){});
            image_replace(&client->images, &last, row);
        }
    }
    bits_put(out, 0, 1);
    rpi_image_release(&client->images, last);
}

static void write_inputs(rp_client *client, bool is_brief) {
    bit_writer *out = &client->packet;
    uint64_t end = client->world->state.tick;
    const image *last = nullptr;
    uint32_t most = is_brief ? BRIEF_REPORT_INPUTS : MAX_REPORT_INPUTS;
    bits_put(out, end, TICK_BITS);
    bits_put(out, is_brief, 1);
    for (uint64_t after = end; after > client->link.acknowledged_input && end - after < most; after--) {
        const past_tick *past = past_at(client, after - 1);
        if (!past || bits_bytes(out) >= ROOM_FOR_INPUTS) {
            break;
        }
        bits_put(out, 1, 1);
        rpi_delta_write(&client->images, out, last, past->input, (delta_times){});
        last = past->input;
    }
    bits_put(out, 0, 1);
}

/* `overdue` is as rpi_predict gives it. After a long stall it says nothing about the next. */
static void send_report(rp_client *client, double local, double overdue, bool is_brief) {
    connection *link = &client->link;
    bool is_telling = overdue > 0 && overdue < client->world->desc.tick_rate / 6.0;
    link->got.sequence = (link->got.sequence + 1) % (1 << SEQUENCE_BITS);
    link->clock.sent[link->got.sequence] = local;
    link->clock.overdue[link->got.sequence] = is_telling ? (float)overdue : 0;
    rpi_packet_begin(&client->packet, PACKET_REPORT, link->session);
    rpi_receipt_write(&client->packet, &link->got);
    write_commands(client);
    link->commands_reported = link->commands_sent;
    write_inputs(client, is_brief);
    send_packet(client);
}

static void speak(rp_client *client, double local, double overdue) {
    connection *link = &client->link;
    /* The server allows a few datagrams a tick, however long that is. */
    double pause = number_max((link->session ? QUIET_SECONDS : HELLO_SECONDS) * client->world->desc.tick_rate, 0.5);
    if (overdue < 0 && link->has_spoken && local - link->spoke_at < pause) {
        return;
    }
    link->has_spoken = true;
    link->spoke_at = local;
    if (!link->session) {
        rpi_packet_begin(&client->packet, PACKET_HELLO, 0);
        rpi_hello_write(&client->packet, client->world);
        send_packet(client);
        return;
    }
    send_report(client, local, overdue, false);
    /* An input that misses its tick costs a correction. A second report guards against that as well as running twice as
     * far ahead would, and adds no delay. */
    if (link->clock.loss > 0 && overdue >= 0) {
        send_report(client, local, overdue, true);
    }
}

/* ---- A frame ---- */

/* A press keeps the aim and the view that it was made with, until a tick takes it. */
static void take_input(rp_client *client, const rp_input *input) {
    rp_input *wish = &client->wish;
    uint64_t pressed = wish->pressed | input->pressed | (input->buttons & ~wish->buttons);
    int32_t switch_lock = input->switch_lock ? (input->switch_lock > 0 ? 1 : -1) : wish->switch_lock;
    if (!wish->pressed) {
        *wish = *input;
        client->wish_view = client->info.view_tick;
    }
    wish->buttons = input->buttons;
    wish->pressed = pressed;
    wish->switch_lock = switch_lock;
}

/* The view never goes back, nor past the newest update or the world's own time. */
static void move_view(rp_client *client) {
    double newest = number_min((double)newest_frame(client)->tick, (double)client->world->state.tick);
    client->info.view_tick = number_min(number_max(client->link.clock.view, client->info.view_tick), newest);
}

static void start_playing(rp_client *client) {
    rpi_mirror_clear(client);
    client->world->state.tick = 0;
    client->info.view_tick = (double)frame_at(client, client->link.first_frame)->tick;
    client->wish_view = client->info.view_tick;
    client->wish.pressed = 0;
}

static void smooth(rp_client *client, double seconds) {
    const rp_world *world = client->world;
    const actor_state *actor = find_actor(world, client->info.actor);
    float behind = (float)number_clamp((double)world->state.tick - client->link.clock.input, 0, 1);
    client->error = vec3_scale(client->error, (float)number_clamp(1 - seconds * SMOOTHING_RATE, 0, 1));
    rp_vec3 offset = actor && (actor->flags & RP_DRIVE_MOVE)
                         ? vec3_add_scaled(client->error, vec3_sub(client->last_position, actor->position), behind)
                         : vec3(0, 0, 0);
    client->info.draw_offset = rpi_point_out(world, offset);
}

static double play_frame(rp_client *client, double local) {
    connection *link = &client->link;
    uint32_t tick_rate = client->world->desc.tick_rate;
    double seconds = (local - link->clock.local) / tick_rate;
    if (client->info.state == RP_CLIENT_CONNECTING) {
        start_playing(client);
    }
    rpi_clock_advance(&link->clock, &link->offer, tick_rate, local);
    if (link->is_truth_new) {
        rpi_reconcile(client);
    }
    client->info.state = RP_CLIENT_PLAYING;
    double overdue = rpi_predict(client);
    if (!client->fault) {
        move_view(client);
        rpi_view_show(client, client->info.view_tick);
        rpi_events_deliver(client);
        smooth(client, seconds);
    }
    return overdue;
}

rp_status rp_client_update(rp_client *client, const rp_input *input, double now) {
    rp_status status = rpi_client_check(client, now);
    if (status != RP_OK || (status = rpi_check_inputs(client->world, input, input != nullptr)) != RP_OK) {
        return status;
    }
    connection *link = &client->link;
    double local = now * client->world->desc.tick_rate;
    client->events.count = 0;
    client->verdicts.count = 0;
    client->datagram_count = 0;
    if (client->info.state != RP_CLIENT_PLAYING) {
        rpi_events_abandon(client);
    }
    if (client->info.state == RP_CLIENT_CLOSED) {
        return RP_OK;
    }
    take_input(client, input ? input : &(rp_input){});
    client_require(client, !link->session || local - link->heard_at <= link->offer.timeout, RP_CLOSE_TIMEOUT);
    double overdue = has_frames(client) && !client->fault ? play_frame(client, local) : -1;
    if (!client->fault) {
        speak(client, local, overdue);
    }
    return conclude(client);
}

/* ---- Reading ---- */

rp_world *rp_client_world(rp_client *client) {
    return client ? client->world : nullptr;
}

const rp_datagram *rp_client_datagrams(const rp_client *client, uint32_t *count) {
    return array_out(client ? client->datagrams : nullptr, client ? client->datagram_count : 0, count);
}

const rp_event *rp_client_events(const rp_client *client, uint32_t *count) {
    return array_out(client ? client->events.at : nullptr, client ? client->events.count : 0, count);
}

const rp_verdict *rp_client_verdicts(const rp_client *client, uint32_t *count) {
    return array_out(client ? client->verdicts.at : nullptr, client ? client->verdicts.count : 0, count);
}

void rp_client_read(const rp_client *client, rp_client_info *info) {
    if (!info) {
        return;
    }
    *info = client ? client->info : (rp_client_info){ .state = RP_CLIENT_CLOSED };
    if (client) {
        info->round_trip = (float)(client->link.clock.round_trip.mean / client->world->desc.tick_rate);
        info->loss = (float)client->link.clock.loss / 100;
    }
}
