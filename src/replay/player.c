/* Playing a replay, checking it as it goes. */
#include <inttypes.h>
#include <riposte/replay.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "replay/answers.h"
#include "replay/past_poses.h"
#include "world/replace.h"

/* Somewhere that playing can start from. */
typedef struct landmark {
    const uint8_t *entry;
    cbor_string pack; /* of the rules in force */
    cbor_string past_poses;
    uint64_t reached; /* the latest tick up to there, since a recorded restore can go back */
} landmark;

struct rp_replay {
    rp_replay_desc desc;
    rp_replay_info info;
    replay_header header;
    ARRAY(landmark) landmarks;
    const uint8_t *end; /* of the last sound entry */
    bool damaged;

    rp_level *level;
    rp_rules *rules;
    cbor_string pack, next_pack;
    rp_world *world;

    cbor_reader in;
    uint64_t reached;
    answer_reader answers;
    call_room room;
    rp_error outcome; /* why playing has stopped */
};

/* ---- Opening ---- */

static bool is_state(const entry *read) {
    return read->kind == CALL_RESTORE || read->kind == CALL_LOAD || read->kind == ENTRY_KEYFRAME;
}

/* Finds the landmarks, and how the bytes end. Whatever a crash left after the last whole entry is no damage. */
static bool survey(rp_replay *replay, cbor_reader in) {
    landmark here = {};
    uint64_t checksum = 0;
    uint64_t tick = 0;
    entry read;
    replay->info.cut_short = true;
    for (here.entry = replay->end = in.at; replay->info.cut_short && rpi_entry_read(&in, &read); here.entry = in.at) {
        replay->end = in.at;
        tick = is_state(&read) ? read.count : tick + (read.kind == CALL_STEP);
        here.reached = tick > here.reached ? tick : here.reached;
        here.pack = read.kind == ENTRY_RULES ? read.data : here.pack;
        bool needs_past = replay->header.history_ticks > 0 && read.kind != CALL_LOAD;
        if (is_state(&read) && (!needs_past || here.past_poses.bytes)) {
            landmark *added = array_push(&replay->desc.allocator, &replay->landmarks);
            if (!added) {
                return false;
            }
            *added = here;
        }
        here.past_poses =
            read.kind == ENTRY_PAST_POSES && replay->header.history_ticks > 0 ? read.data : (cbor_string){};
        replay->info.keyframes += is_state(&read);
        replay->info.cut_short = read.kind != ENTRY_END;
        replay->damaged = read.kind == ENTRY_END && (read.hash != checksum || in.at != in.end);
        checksum = rpi_hash_bytes(checksum, here.entry, (size_t)(in.at - here.entry));
    }
    replay->info.last_tick = here.reached;
    return true;
}

/* Whether the recording was finished, going by its last bytes alone. */
static bool has_ending(cbor_reader in) {
    entry read;
    in.at = in.end - in.at > END_ENTRY_SIZE ? in.end - END_ENTRY_SIZE : in.at;
    return rpi_entry_read(&in, &read) && read.kind == ENTRY_END;
}

static rp_status make_level(rp_replay *replay, cbor_string packed, rp_error *error) {
    const rp_allocator *allocator = &replay->desc.allocator;
    const replay_header *header = &replay->header;
    call_room *room = &replay->room;
    rp_status status = rpi_structs_unpack(allocator, &packed, header->box_count, sizeof(rp_level_box), &room->subjects);
    if (status == RP_OK) {
        status =
            rpi_structs_unpack(allocator, &packed, header->triangle_count, sizeof(rp_level_triangle), &room->poses);
    }
    if (status != RP_OK) {
        return rpi_fail(error, status, "the replay's level cannot be read: %s", rp_status_text(status));
    }
    replay->level = rp_level_create(&(rp_level_desc){ .boxes = (const void *)room->subjects.at,
                                                      .triangles = (const void *)room->poses.at,
                                                      .box_count = header->box_count,
                                                      .triangle_count = header->triangle_count,
                                                      .simd = replay->desc.simd,
                                                      .allocator = *allocator },
                                    error);
    return replay->level ? RP_OK : error->status;
}

static rp_status open_bytes(rp_replay *replay, const uint8_t *bytes, size_t size, rp_error *error) {
    size_t mark = sizeof REPLAY_MARK - 1;
    if (size < mark || memcmp(bytes, REPLAY_MARK, mark) != 0) {
        return rpi_fail(error, RP_ERROR_FORMAT, "this is not a Riposte replay");
    }
    cbor_reader all = cbor_open(bytes + mark, size - mark);
    cbor_reader in = all;
    entry first;
    replay_header *header = &replay->header;
    bool opens = rpi_entry_read(&in, &first) && first.kind == ENTRY_HEADER &&
                 rpi_words_unpack(&first.data, header, sizeof *header);
    if (opens && (header->version != REPLAY_VERSION || header->input_size != sizeof(rp_input) ||
                  header->command_size != sizeof(rp_command))) {
        return rpi_fail(error, RP_ERROR_FORMAT, "the replay was recorded by another version of Riposte");
    }
    if (opens && !survey(replay, all)) {
        return rpi_fail(error, RP_ERROR_MEMORY, "out of memory while opening a replay");
    }
    if (replay->landmarks.count == 0) {
        return rpi_fail(error, RP_ERROR_FORMAT, "the replay is damaged or cut short before its first tick");
    }
    if (replay->info.cut_short && has_ending(all)) {
        replay->info.cut_short = false;
        replay->damaged = true;
    }
    replay->info.first_tick = replay->landmarks.at[0].reached;
    return header->own_level ? make_level(replay, first.data, error) : RP_OK;
}

/* ---- Playing ---- */

static rp_world *make_world(rp_replay *replay, const rp_rules *rules, rp_error *error) {
    const replay_header *header = &replay->header;
    rp_world_desc desc = { .flags = header->flags | replay->desc.flags,
                           .tick_rate = header->tick_rate,
                           .history_ticks = header->history_ticks,
                           .simd = replay->desc.simd,
                           .axes = header->axes,
                           .units_per_metre = header->units_per_metre,
                           .level = replay->level,
                           .hooks = rpi_answers_reading(&replay->answers, header->hooks),
                           .allocator = replay->desc.allocator };
    return rp_world_create(rules, &desc, error);
}

/* What the world refused was accepted when it was recorded. */
static rp_status blame_bytes(rp_replay *replay, rp_status status) {
    if (status == RP_OK) {
        return RP_OK;
    }
    return rpi_fail(&replay->outcome, status == RP_ERROR_MEMORY ? status : RP_ERROR_FORMAT,
                    "the replay cannot be played past tick %" PRIu64 ": %.900s", replay->world->state.tick,
                    rp_world_error(replay->world));
}

static bool is_sound(const rp_event *event) {
    return event->kind < RP_EVENT_KIND_COUNT && event->reason < RP_REASON_COUNT && isfinite(event->amount) &&
           isfinite(event->raw) && vec3_is_finite(event->point) && vec3_is_finite(event->direction);
}

/* So that the next step's events are all that the game saw, from the first spawn on. */
static rp_status load_with_events(rp_replay *replay, const rp_rules *rules, entry state, enum call_kind kind) {
    rp_world *world = replay->world;
    event_log *log = &world->pending;
    byte_array *unpacked = &replay->room.subjects;
    rp_status status = rpi_world_replace(world, rules, state.data.bytes, state.data.size, kind);
    if (status != RP_OK) {
        return status;
    }
    status = rpi_structs_unpack(&world->desc.allocator, &state.answers, state.each, sizeof(rp_event), unpacked);
    if (status == RP_OK && !array_reserve(&world->desc.allocator, &log->events, state.each)) {
        status = RP_ERROR_MEMORY;
    }
    for (log->events.count = 0; status == RP_OK && log->events.count < state.each; log->events.count++) {
        rp_event *event = &log->events.at[log->events.count];
        memcpy(event, unpacked->at + log->events.count * sizeof *event, sizeof *event);
        event->explanation = 0;
        status = is_sound(event) ? RP_OK : RP_ERROR_FORMAT;
    }
    if (status != RP_OK) {
        log->events.count = 0;
        rpi_fail(&world->error, status, "its events cannot be read: %s", rp_status_text(status));
    }
    log->converted = log->events.count;
    return status;
}

static rp_status replace_state(rp_replay *replay, const entry *state, enum call_kind kind) {
    rp_rules *rules = replay->rules;
    if (!rules || replay->next_pack.bytes != replay->pack.bytes) {
        rules =
            rp_rules_load(replay->next_pack.bytes, replay->next_pack.size, &replay->desc.allocator, &replay->outcome);
    }
    if (rules && !replay->world) {
        replay->world = make_world(replay, rules, &replay->outcome);
    }
    if (rules && replay->world && blame_bytes(replay, load_with_events(replay, rules, *state, kind)) == RP_OK) {
        replay->pack = replay->next_pack;
    }
    /* Whichever the world does not use. */
    bool adopted = replay->world && replay->world->rules == rules;
    if (rules != replay->rules) {
        rp_rules_destroy(adopted ? replay->rules : rules);
        replay->rules = adopted ? rules : replay->rules;
    }
    return replay->outcome.status;
}

static rp_status perform(rp_replay *replay, const entry *read) {
    replay->next_pack = read->kind == ENTRY_RULES ? read->data : replay->next_pack;
    if (read->kind >= CALL_KIND_COUNT) {
        return RP_OK;
    }
    if (is_state(read)) {
        return replace_state(replay, read, (enum call_kind)read->kind);
    }
    replay->answers = (answer_reader){ read->answers };
    return blame_bytes(replay, rpi_entry_play(replay->world, read, &replay->room));
}

static bool matches(const rp_replay *replay, const entry *read) {
    return read->kind == ENTRY_END || !read->hash || read->hash == rp_world_hash(replay->world);
}

static void stop_at_end(rp_replay *replay) {
    uint64_t tick = replay->world->state.tick;
    if (replay->damaged) {
        rpi_fail(&replay->outcome, RP_ERROR_FORMAT, "the replay is damaged; it was played up to tick %" PRIu64, tick);
    } else {
        rpi_fail(&replay->outcome, RP_ENDED, "the replay %s at tick %" PRIu64,
                 replay->info.cut_short ? "is cut short" : "ends", tick);
    }
}

/* Returns whether that was a step. An entry that diverges is left unread if rp_replay_diff can use it. */
static bool play_entry(rp_replay *replay, bool checking) {
    cbor_reader before = replay->in;
    entry read;
    if (!rpi_entry_read(&replay->in, &read)) {
        stop_at_end(replay);
        return false;
    }
    if (perform(replay, &read) == RP_OK && (checking || read.kind == ENTRY_KEYFRAME) && !matches(replay, &read)) {
        replay->in = read.kind == ENTRY_KEYFRAME ? before : replay->in;
        rpi_fail(&replay->outcome, RP_ERROR_DIVERGED, "the replay diverges at tick %" PRIu64,
                 replay->world->state.tick);
    }
    uint64_t tick = replay->world->state.tick;
    replay->reached = tick > replay->reached ? tick : replay->reached;
    return read.kind == CALL_STEP;
}

static rp_status start_from(rp_replay *replay, const landmark *start) {
    entry state;
    replay->in = cbor_open(start->entry, (size_t)(replay->end - start->entry));
    replay->next_pack = start->pack;
    replay->reached = start->reached;
    replay->outcome.status = RP_OK;
    rpi_entry_read(&replay->in, &state);
    if (replace_state(replay, &state, CALL_LOAD) != RP_OK || !start->past_poses.bytes) {
        return replay->outcome.status;
    }
    rp_status status = rpi_past_poses_unpack(replay->world, start->past_poses, &replay->room.poses);
    if (status != RP_OK) {
        rpi_fail(&replay->world->error, status, "its past poses cannot be read: %s", rp_status_text(status));
    }
    return blame_bytes(replay, status);
}

static rp_status report(const rp_replay *replay, rp_error *error) {
    if (error && replay->outcome.status != RP_OK) {
        *error = replay->outcome;
    }
    return replay->outcome.status;
}

rp_status rp_replay_step(rp_replay *replay, rp_error *error) {
    if (!replay) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the replay is null");
    }
    for (bool stepped = false; !stepped && replay->outcome.status == RP_OK;) {
        stepped = play_entry(replay, true);
    }
    return report(replay, error);
}

rp_status rp_replay_seek(rp_replay *replay, uint64_t tick, rp_error *error) {
    if (!replay) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the replay is null");
    }
    if (tick < replay->info.first_tick || tick > replay->info.last_tick) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the replay has ticks %" PRIu64 " to %" PRIu64 ", and not %" PRIu64,
                        replay->info.first_tick, replay->info.last_tick, tick);
    }
    /* From before the tick, so that its events can be read. */
    const landmark *start = replay->landmarks.at;
    while (start + 1 < replay->landmarks.at + replay->landmarks.count && start[1].reached < tick) {
        start++;
    }
    if (replay->outcome.status != RP_OK || replay->reached >= tick || replay->in.at <= start->entry) {
        start_from(replay, start);
    }
    while (replay->outcome.status == RP_OK && replay->reached < tick) {
        play_entry(replay, true);
    }
    return report(replay, error);
}

uint32_t rp_replay_diff(rp_replay *replay, rp_difference *difference) {
    if (!replay || replay->outcome.status != RP_ERROR_DIVERGED) {
        return 0;
    }
    rp_error divergence = replay->outcome;
    replay->outcome.status = RP_OK;
    while (replay->outcome.status == RP_OK) {
        play_entry(replay, false);
    }
    entry keyframe;
    cbor_reader in = replay->in;
    bool found = replay->outcome.status == RP_ERROR_DIVERGED && rpi_entry_read(&in, &keyframe);
    rp_world *recorded = found ? make_world(replay, replay->rules, nullptr) : nullptr;
    found = recorded && rp_world_load(recorded, keyframe.data.bytes, keyframe.data.size) == RP_OK &&
            rp_world_diff(recorded, replay->world, difference);
    rp_world_destroy(recorded);
    replay->outcome = divergence;
    return found;
}

rp_replay *rp_replay_create(const void *bytes, size_t size, const rp_replay_desc *desc, rp_error *error) {
    if (!bytes || (desc && (desc->flags & ~(uint32_t)RP_WORLD_EXPLAIN))) {
        rpi_fail(error, RP_ERROR_ARGUMENT, bytes ? "a replay's only flag is RP_WORLD_EXPLAIN" : "the bytes are null");
        return nullptr;
    }
    rp_replay *replay = rpi_allocate(desc ? &desc->allocator : nullptr, 1, sizeof *replay);
    if (!replay) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory while opening a replay");
        return nullptr;
    }
    replay->desc = desc ? *desc : replay->desc;
    if (open_bytes(replay, bytes, size, &replay->outcome) != RP_OK ||
        start_from(replay, replay->landmarks.at) != RP_OK) {
        report(replay, error);
        rp_replay_destroy(replay);
        return nullptr;
    }
    return replay;
}

void rp_replay_destroy(rp_replay *replay) {
    if (!replay) {
        return;
    }
    rp_allocator allocator = replay->desc.allocator;
    rp_world_destroy(replay->world);
    rp_rules_destroy(replay->rules);
    rp_level_destroy(replay->level);
    rpi_call_room_free(&allocator, &replay->room);
    rpi_array_free(&allocator, &replay->landmarks);
    rpi_free(&allocator, replay);
}

rp_world *rp_replay_world(rp_replay *replay) {
    return replay ? replay->world : nullptr;
}

void rp_replay_read(const rp_replay *replay, rp_replay_info *info) {
    if (info) {
        *info = replay ? replay->info : (rp_replay_info){};
    }
}
