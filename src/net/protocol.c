#include "net/protocol.h"

#include "inventory/slots.h"
#include "state/host.h"
#include "state/save.h"

constexpr uint32_t HELLO_MARK = 0x54535052U;
constexpr int PROTOCOL_VERSION = 1;

const char *rp_close_text(uint32_t reason) {
    static const char *const texts[RP_CLOSE_COUNT] = {
        [RP_CLOSE_NONE] = "The connection has not closed.",
        [RP_CLOSE_LEFT] = "The player left.",
        [RP_CLOSE_KICKED] = "The server ended the connection.",
        [RP_CLOSE_FULL] = "The server is full.",
        [RP_CLOSE_VERSION] = "The server runs another version of the game.",
        [RP_CLOSE_RULES] = "The server plays by other rules.",
        [RP_CLOSE_INVALID] = "The other side sent invalid data.",
        [RP_CLOSE_MEMORY] = "There was not enough memory.",
        [RP_CLOSE_TIMEOUT] = "The connection timed out.",
        [RP_CLOSE_RESET] = "The server started again.",
    };
    return reason < RP_CLOSE_COUNT ? texts[reason] : "";
}

/* ---- The handshake ---- */

void rpi_packet_begin(bit_writer *out, enum packet_type type, uint32_t session) {
    bits_clear(out);
    bits_put(out, type, TYPE_BITS);
    bits_put(out, session, SESSION_BITS);
}

void rpi_packet_finish(const bit_writer *packet, uint64_t peer, rp_datagram *datagram) {
    datagram->peer = peer;
    datagram->size = bits_bytes(packet);
    datagram->padding = 0;
    rpi_bits_copy_bytes(packet, 0, datagram->size, datagram->bytes);
}

/* Another release may have other fields, or play the same rules a little differently. */
static uint64_t version_hash() {
    return hash_mix(rp_name_of(rp_version()), PROTOCOL_VERSION);
}

void rpi_hello_write(bit_writer *out, const rp_world *world) {
    bits_put(out, HELLO_MARK, 32);
    bits_put(out, version_hash(), 64);
    bits_put(out, world->rules->hash, 64);
    bits_put(out, world->desc.tick_rate, 32);
}

uint32_t rpi_hello_read(bit_reader *in, const rp_world *world) {
    bits_require(in, rpi_bits_get(in, 32) == HELLO_MARK);
    if (rpi_bits_get(in, 64) != version_hash()) {
        return RP_CLOSE_VERSION;
    }
    bool same_rules = rpi_bits_get(in, 64) == world->rules->hash;
    return rpi_bits_get(in, 32) == world->desc.tick_rate && same_rules ? RP_CLOSE_NONE : RP_CLOSE_RULES;
}

void rpi_terms_write(bit_writer *out, const terms *offer) {
    bits_put(out, offer->tick, 64);
    bits_put(out, offer->interval, 32);
    bits_put(out, offer->max_rewind, 32);
    bits_put(out, offer->timeout, 32);
    bits_put(out, offer->commands, 32);
}

terms rpi_terms_read(bit_reader *in) {
    terms offer;
    offer.tick = rpi_bits_get(in, 64);
    offer.interval = (uint32_t)rpi_bits_get(in, 32);
    offer.max_rewind = (uint32_t)rpi_bits_get(in, 32);
    offer.timeout = (uint32_t)rpi_bits_get(in, 32);
    offer.commands = (uint32_t)rpi_bits_get(in, 32);
    bits_require(in, offer.tick <= LATEST_TIME && offer.interval > 0 && offer.interval <= SECOND && offer.timeout > 0);
    return offer;
}

/* ---- Reports ---- */

static uint64_t read_counter(bit_reader *in, uint32_t bits, uint64_t near) {
    return unwrap(rpi_bits_get(in, bits), bits, near);
}

void rpi_receipt_write(bit_writer *out, const receipt *got) {
    bits_put(out, got->sequence, SEQUENCE_BITS);
    bits_put(out, got->has_update, 1);
    bits_put(out, got->has_whole, 1);
    bits_put(out, got->has_gap, 1);
    bits_put(out, got->has_fragments, 1);
    bits_put(out, got->update, TICK_BITS);
    rpi_bits_put_number(out, got->has_whole ? got->update - got->whole : 0, 2);
    bits_put(out, got->stream, STREAM_BITS);
    if (got->has_fragments) {
        bits_put(out, got->fragments_tick, TICK_BITS);
        bits_put(out, got->first_missing, FRAGMENT_BITS);
        bits_put(out, got->arrived, FRAGMENT_WINDOW);
    }
}

receipt rpi_receipt_read(bit_reader *in, uint64_t tick, uint64_t stream) {
    receipt got = { .sequence = (uint32_t)rpi_bits_get(in, SEQUENCE_BITS) };
    got.has_update = rpi_bits_get(in, 1);
    got.has_whole = rpi_bits_get(in, 1);
    got.has_gap = rpi_bits_get(in, 1);
    got.has_fragments = rpi_bits_get(in, 1);
    got.update = read_counter(in, TICK_BITS, tick);
    got.whole = got.update - rpi_bits_get_number(in, 2);
    got.stream = read_counter(in, STREAM_BITS, stream);
    if (got.has_fragments) {
        got.fragments_tick = read_counter(in, TICK_BITS, tick);
        got.first_missing = (uint32_t)rpi_bits_get(in, FRAGMENT_BITS);
        got.arrived = rpi_bits_get(in, FRAGMENT_WINDOW);
    }
    return got;
}

rp_input rpi_input_in(const rp_world *world, rp_input input) {
    float pace = float_max(vec3_length(vec3(input.move_forward, input.move_right, 0)), 1);
    input.move_forward /= pace;
    input.move_right /= pace;
    input.aim = rpi_heading_in(world, input.aim);
    input.origin = input.flags & RP_INPUT_ORIGIN ? rpi_point_in(world, input.origin) : vec3(0, 0, 0);
    input.point = input.flags & RP_INPUT_POINT ? rpi_point_in(world, input.point) : vec3(0, 0, 0);
    return input;
}

rp_input rpi_input_out(const rp_world *world, rp_input input) {
    input.aim = rpi_direction_out(world, input.aim);
    input.origin = rpi_point_out(world, input.origin);
    input.point = rpi_point_out(world, input.point);
    return input;
}

rp_command rpi_command_in(const rp_world *world, rp_command command) {
    command.point = rpi_point_in(world, command.point);
    command.velocity = rpi_point_in(world, command.velocity);
    command.direction = rpi_direction_in(world, command.direction);
    return command;
}

static rp_command command_out(const rp_world *world, rp_command command, rp_actor actor) {
    command.actor = actor;
    command.point = rpi_point_out(world, command.point);
    command.velocity = rpi_point_out(world, command.velocity);
    command.direction = rpi_direction_out(world, command.direction);
    return command;
}

/* A move to another actor has no range, so only the server may make one. */
bool rpi_command_is_allowed(const rp_command *command, uint32_t kinds) {
    bool has_target = command->kind == RP_COMMAND_USE || command->kind == RP_COMMAND_START;
    return command->kind < 32 && (kinds >> command->kind & 1) && (has_target || !command->other);
}

uint32_t rpi_change_length(const timed_command *commands, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (!(commands[index].command.flags & RP_COMMAND_WITH_NEXT)) {
            return index + 1;
        }
    }
    return 0;
}

rp_status rpi_change_run(rp_world *world, const timed_command *commands, uint32_t count, rp_actor actor) {
    rp_command change[RP_MAX_TICK_COMMANDS];
    for (uint32_t index = 0; index < count; index++) {
        change[index] = command_out(world, commands[index].command, actor);
    }
    return rpi_world_change(world, change, count);
}

/* ---- Updates ---- */

void rpi_heading_write(bit_writer *out, const heading *head, uint64_t tick) {
    bits_put(out, head->is_whole, 1);
    bits_put(out, head->is_personal, 1);
    rpi_bits_put_number(out, head->baseline, 3);
    bits_put(out, head->echo, SEQUENCE_BITS);
    rpi_bits_put_number(out, head->waited, 1);
    bits_put(out, head->loss, LOSS_BITS);
    bits_put_signed(out, head->inputs - tick, 3);
    bits_put(out, head->commands, head->is_personal ? COMMAND_BITS : 0);
    bits_put(out, head->stream, STREAM_BITS);
}

heading rpi_heading_read(bit_reader *in, uint64_t tick, uint64_t commands, uint64_t stream) {
    heading head = { .is_whole = rpi_bits_get(in, 1) };
    head.is_personal = rpi_bits_get(in, 1);
    head.baseline = rpi_bits_get_number(in, 3);
    head.echo = (uint32_t)rpi_bits_get(in, SEQUENCE_BITS);
    head.waited = rpi_bits_get_number(in, 1);
    head.loss = (uint32_t)rpi_bits_get(in, LOSS_BITS);
    head.inputs = tick + bits_get_signed(in, 3);
    head.commands = head.is_personal ? read_counter(in, COMMAND_BITS, commands) : commands;
    head.stream = read_counter(in, STREAM_BITS, stream);
    bits_require(in, head.baseline <= tick && head.waited <= tick && (head.is_personal || !head.is_whole));
    return head;
}

/* ---- Events ---- */

static bool is_about_a_bag(const rp_world *world, const rp_event *event) {
    const actor_state *actor = find_actor(world, event->actor);
    uint32_t group = actor ? rpi_find_group(world, actor, event->name) : 0;
    return event->actor && (!group || role_of(world, actor, group) == ROLE_BAG);
}

bool rpi_event_is_private(const rp_world *world, const rp_event *event) {
    switch (event->kind) {
    case RP_EVENT_REFUSED:
    case RP_EVENT_LOCK:
    case RP_EVENT_PUSHED:
    case RP_EVENT_TURNED:
    case RP_EVENT_CHAIN_STOPPED:
        return true;
    case RP_EVENT_SLOT:
    case RP_EVENT_BROKEN:
    case RP_EVENT_RESIZED:
        return is_about_a_bag(world, event);
    default:
        return false;
    }
}
