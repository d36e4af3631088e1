/* What a client says, and how far the server believes it. */
#include "net/server.h"
#include "state/host.h"
#include "world/inputs.h"

constexpr float LOSS_MEMORY = 512.0f; /* reports */
constexpr int STALE_REPORTS = 8;      /* one that is further behind says nothing about the link's usual delay */

/* A press that is later is no longer wanted, and a player who is silent for longer stands still. */
static uint32_t patience(const rp_server *server) {
    return server->world->desc.tick_rate / 4 + 1;
}

/* ---- Reading ---- */

/* Jitter puts reports out of order, so one counts as lost only once it is stale. */
static void count_losses(session *link, int64_t ahead) {
    for (int64_t step = 0; step < ahead && step < 2 * (int64_t)STALE_REPORTS; step++) {
        link->loss += ((float)(link->awaited >> (STALE_REPORTS - 1) & 1) - link->loss) / LOSS_MEMORY;
        link->awaited = link->awaited << 1 | 1;
    }
    if (ahead > -STALE_REPORTS) {
        link->awaited &= ~(1U << (ahead > 0 ? 0 : -ahead));
    }
}

static void measure(const rp_server *server, peer *sender, const receipt *got) {
    session *link = &sender->link;
    const rp_world *world = server->world;
    int64_t ahead = (int64_t)(unwrap(got->sequence, SEQUENCE_BITS, link->newest_report) - link->newest_report);
    if (ahead != 0 && ahead > -STALE_REPORTS) {
        link->echo = got->sequence;
        link->echo_tick = world->state.tick;
    }
    count_losses(link, ahead);
    if (ahead <= 0) {
        return;
    }
    link->newest_report = got->sequence;
    if (got->has_update && got->update <= world->state.tick) {
        /* Its newest update had waited for half an interval, on average. */
        float ticks = (float)(world->state.tick - got->update) - (float)(server->offer.interval - 1) / 2;
        float seconds = float_max(ticks, 0) / (float)world->desc.tick_rate;
        sender->info.round_trip += (seconds - sender->info.round_trip) / 16;
    }
}

/* Each row is a delta against the one before, which `last` holds. */
static bool read_row(rp_server *server, bit_reader *in, enum row_kind kind, image **last, void *record) {
    codec *images = &server->images;
    image_replace(images, last, rpi_delta_read(images, in, kind, *last, (delta_times){}));
    if (*last) {
        rpi_image_store(images, *last, nullptr, record);
    }
    return *last != nullptr;
}

static void queue_command(rp_server *server, session *link, const timed_command *wish) {
    timed_command *queued =
        link->commands.count < MAX_WAITING_COMMANDS ? array_push(allocator_of(server), &link->commands) : nullptr;
    if (queued) {
        *queued = *wish;
    }
}

static void read_commands(rp_server *server, session *link, bit_reader *in) {
    uint64_t number = 0;
    uint32_t joined = 0;
    image *last = nullptr;
    for (timed_command wish = {}; rpi_bits_get(in, 1);) {
        number = last ? number : unwrap(rpi_bits_get(in, COMMAND_BITS), COMMAND_BITS, link->commands_run);
        if (!read_row(server, in, ROW_COMMAND, &last, &wish)) {
            break;
        }
        joined = wish.command.flags & RP_COMMAND_WITH_NEXT ? joined + 1 : 0;
        bool is_allowed = rpi_command_is_allowed(&wish.command, server->offer.commands);
        if (bits_require(in, is_allowed && joined < RP_MAX_TICK_COMMANDS) &&
            number++ == link->commands_run + link->commands.count) {
            queue_command(server, link, &wish);
        }
    }
    rpi_image_release(&server->images, last);
}

static void take_input(const rp_server *server, session *link, const rp_input *input, uint64_t tick, bool is_newest) {
    uint64_t now = server->world->state.tick;
    if (tick >= now) {
        link->inputs[tick % INPUT_WINDOW] = (timed_input){ *input, tick + 1 };
    } else if (now - tick <= patience(server)) {
        link->late_presses |= input->pressed;
        link->held = is_newest ? *input : link->held;
        link->starved = 0;
    }
}

/* It stops at those that it has already, so each is taken once. A brief report that does not reach back to those is
 * left for a full one. */
static void read_inputs(rp_server *server, session *link, bit_reader *in, const receipt *got) {
    uint64_t now = server->world->state.tick;
    uint64_t end = unwrap(rpi_bits_get(in, TICK_BITS), TICK_BITS, now);
    bool leaves_gap = rpi_bits_get(in, 1) && end > link->next_input + BRIEF_REPORT_INPUTS;
    if (end <= link->next_input || end > now + INPUT_WINDOW || leaves_gap) {
        return;
    }
    image *last = nullptr;
    rp_input input = {};
    for (uint64_t after = end; after > link->next_input && rpi_bits_get(in, 1); after--) {
        if (bits_require(in, end - after < MAX_REPORT_INPUTS) && read_row(server, in, ROW_INPUT, &last, &input)) {
            take_input(server, link, &input, after - 1, after == end);
        }
    }
    if (last) {
        link->next_input = end;
        link->latency = got->has_update && got->update <= end ? (float)(end - got->update) : 0;
    }
    rpi_image_release(&server->images, last);
}

void rpi_report_read(rp_server *server, peer *sender, bit_reader *in) {
    session *link = &sender->link;
    receipt got = rpi_receipt_read(in, server->world->state.tick, link->stream_start);
    if (in->failed) {
        return;
    }
    measure(server, sender, &got);
    rpi_update_acknowledge(server, link, &got);
    rpi_stream_acknowledge(server, link, &got);
    read_commands(server, link, in);
    read_inputs(server, link, in, &got);
}

/* ---- Playing ---- */

static rp_actor check_target(const rp_server *server, const peer *player, const actor_state *actor, rp_actor wanted) {
    const actor_state *target = find_actor(server->world, wanted);
    bool is_fair = target && !is_hidden(player, wanted) &&
                   vec3_distance(eye_of(server->world, actor), target->position) <= server->desc.target_reach;
    return is_fair ? wanted : 0;
}

/* One that fails has only come too late, or harms nobody but its sender. */
static void run_commands(rp_server *server, peer *player) {
    rp_world *world = server->world;
    session *link = &player->link;
    uint32_t done = 0;
    while (done < link->commands.count && link->commands.at[done].tick <= world->state.tick) {
        timed_command *change = &link->commands.at[done];
        uint32_t length = rpi_change_length(change, link->commands.count - done);
        if (length == 0 || done + length > RP_MAX_TICK_COMMANDS) {
            break;
        }
        const actor_state *actor = find_actor(world, player->info.actor);
        if (actor) {
            change->command.other = check_target(server, player, actor, change->command.other);
            rpi_change_run(world, change, length, actor->handle);
        }
        done += length;
    }
    array_remove_first(&link->commands, done);
    link->commands_run += done;
}

/* Buttons stay held while inputs are missing, since letting go and holding again would be a second press. */
static rp_input next_input(const rp_server *server, peer *player) {
    session *link = &player->link;
    uint64_t now = server->world->state.tick;
    const timed_input *due = &link->inputs[now % INPUT_WINDOW];
    if (due->next_tick == now + 1) {
        link->held = due->input;
        link->starved = 0;
    } else {
        link->held.pressed = 0;
        link->held.switch_lock = link->held.flags & RP_INPUT_LOCK ? link->held.switch_lock : 0;
        link->starved++;
        player->info.missed_inputs += link->next_input > 0;
    }
    rp_input input = link->held;
    input.pressed |= link->late_presses;
    link->late_presses = 0;
    if (link->starved > patience(server)) {
        input.move_forward = 0;
        input.move_right = 0;
    }
    return input;
}

static bool is_fair_origin(const rp_server *server, const actor_state *actor, rp_vec3 origin) {
    rp_world *world = server->world;
    rp_vec3 eye = eye_of(world, actor);
    if (vec3_distance(eye, origin) > server->desc.origin_reach) {
        return false;
    }
    question asked = rpi_question_begin(world);
    bool is_clear = rpi_is_clear(world, eye, origin);
    return rpi_question_end(world, asked, RP_OK) == RP_OK && is_clear;
}

static bool is_fair_point(const rp_server *server, const actor_state *actor, rp_vec3 point) {
    return vec3_distance(eye_of(server->world, actor), point) <= server->desc.target_reach;
}

static void restrain(const rp_server *server, peer *player, const actor_state *actor, rp_input *input) {
    uint32_t tick_rate = server->world->desc.tick_rate;
    if (!(input->flags & RP_INPUT_ORIGIN) || !is_fair_origin(server, actor, input->origin)) {
        input->flags &= ~(uint32_t)RP_INPUT_ORIGIN;
        input->origin = vec3(0, 0, 0);
    }
    if (!(input->flags & RP_INPUT_POINT) || !is_fair_point(server, actor, input->point)) {
        input->flags &= ~(uint32_t)RP_INPUT_POINT;
        input->point = vec3(0, 0, 0);
    }
    input->target = check_target(server, player, actor, input->target);
    input->lock = is_hidden(player, input->lock) ? 0 : input->lock;
    float plausible = player->link.latency + (float)longest_view_delay(&server->offer, tick_rate);
    input->rewind = float_clamp(input->rewind, 0, float_min(plausible, (float)server->offer.max_rewind));
    player->info.rewind = input->rewind / (float)tick_rate;
}

rp_input rpi_peer_play(rp_server *server, peer *player) {
    run_commands(server, player);
    rp_input input = next_input(server, player);
    const actor_state *actor = find_actor(server->world, player->info.actor);
    if (!actor) {
        return (rp_input){};
    }
    restrain(server, player, actor, &input);
    input = rpi_input_out(server->world, input);
    input.actor = actor->handle;
    /* One bad input would fail the step for everybody. */
    return rpi_check_inputs(server->world, &input, 1) == RP_OK ? input : (rp_input){};
}
