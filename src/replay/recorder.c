/* Recording. An entry is added whole once its call has returned, so the bytes taken always end between entries. */
#include <riposte/replay.h>

#include "base/error.h"
#include "geometry/level.h"
#include "motion/motion.h"
#include "replay/answers.h"
#include "replay/past_poses.h"

constexpr int KEYFRAME_SECONDS = 10;

struct rp_recorder {
    observer watcher; /* first, so that its address is the recorder's */
    rp_world *world;
    rp_recorder_desc desc;
    byte_array untaken;
    byte_array data; /* of the entry in hand */
    entry call;
    answer_writer answers;
    uint64_t rules; /* the hash of those last written */
    uint64_t steps;
    uint64_t checksum;
    bool failed;
};

static const rp_allocator *allocator_of(const rp_recorder *recorder) {
    return &recorder->world->desc.allocator;
}

static void add(rp_recorder *recorder, entry added) {
    byte_array *out = &recorder->untaken;
    uint32_t start = out->count;
    added.data = string_of(&recorder->data);
    recorder->failed = recorder->failed || !rpi_entry_write(allocator_of(recorder), out, &added);
    if (!recorder->failed) {
        recorder->checksum = rpi_hash_bytes(recorder->checksum, out->at + start, out->count - start);
    }
    recorder->data.count = 0;
}

static bool make_room(rp_recorder *recorder, size_t size) {
    recorder->failed |= size == 0 || !array_reserve(allocator_of(recorder), &recorder->data, size);
    recorder->data.count = recorder->failed ? 0 : (uint32_t)size;
    return !recorder->failed;
}

static void add_state(rp_recorder *recorder, uint32_t kind) {
    const rp_world *world = recorder->world;
    byte_array *data = &recorder->data;
    if (recorder->rules != world->rules->hash && make_room(recorder, rp_rules_pack(world->rules, nullptr, 0))) {
        rp_rules_pack(world->rules, data->at, data->count);
        add(recorder, (entry){ .kind = ENTRY_RULES });
        recorder->rules = world->rules->hash;
    }
    byte_array *events = &recorder->answers.bytes;
    uint32_t pending = world->pending.events.count;
    events->count = 0;
    recorder->failed |=
        !rpi_words_pack(allocator_of(recorder), events, world->pending.events.at, pending * sizeof(rp_event));
    if (make_room(recorder, rp_world_save(world, nullptr, 0))) {
        rp_world_save(world, data->at, data->count);
        add(recorder, (entry){ kind, world->state.tick, pending, .answers = string_of(events), rp_world_hash(world) });
    }
}

static void add_keyframe(rp_recorder *recorder) {
    if (recorder->world->desc.history_ticks > 0) {
        recorder->data.count = 0;
        recorder->failed = recorder->failed || !rpi_past_poses_pack(recorder->world, &recorder->data);
        add(recorder, (entry){ .kind = ENTRY_PAST_POSES });
    }
    add_state(recorder, ENTRY_KEYFRAME);
}

static bool pack_header(rp_recorder *recorder) {
    const rp_world_desc *desc = &recorder->world->desc;
    const rp_allocator *allocator = allocator_of(recorder);
    bool own_level = desc->level != recorder->world->rules->level;
    rp_level_desc level = own_level ? *rpi_level_given(desc->level) : (rp_level_desc){};
    replay_header header = { .version = REPLAY_VERSION,
                             .input_size = sizeof(rp_input),
                             .command_size = sizeof(rp_command),
                             .flags = desc->flags & ~(uint32_t)RP_WORLD_EXPLAIN,
                             .tick_rate = desc->tick_rate,
                             .history_ticks = desc->history_ticks,
                             .axes = desc->axes,
                             .units_per_metre = desc->units_per_metre,
                             .hooks = rpi_hooks_set(&desc->hooks),
                             .own_level = own_level,
                             .box_count = level.box_count,
                             .triangle_count = level.triangle_count };
    return rpi_words_pack(allocator, &recorder->data, &header, sizeof header) &&
           rpi_words_pack(allocator, &recorder->data, level.boxes, level.box_count * sizeof *level.boxes) &&
           rpi_words_pack(allocator, &recorder->data, level.triangles, level.triangle_count * sizeof *level.triangles);
}

static bool add_opening(rp_recorder *recorder) {
    if (!array_reserve(allocator_of(recorder), &recorder->untaken, sizeof REPLAY_MARK) || !pack_header(recorder)) {
        return false;
    }
    recorder->untaken.count = sizeof REPLAY_MARK - 1;
    memcpy(recorder->untaken.at, REPLAY_MARK, recorder->untaken.count);
    add(recorder, (entry){ .kind = ENTRY_HEADER });
    add_state(recorder, CALL_LOAD);
    return !recorder->failed;
}

static void begin_call(observer *watcher, const api_call *call) {
    rp_recorder *recorder = (rp_recorder *)watcher;
    recorder->call = (entry){ .kind = call->kind, .count = call->count, .each = call->each };
    recorder->data.count = 0;
    recorder->failed = recorder->failed || !rpi_call_pack(allocator_of(recorder), &recorder->data, call);
    recorder->answers.bytes.count = 0;
    recorder->answers.listening = !recorder->failed;
}

static void end_call(observer *watcher, enum call_kind kind) {
    rp_recorder *recorder = (rp_recorder *)watcher;
    recorder->answers.listening = false;
    recorder->failed |= recorder->answers.failed;
    if (kind == CALL_RESTORE || kind == CALL_LOAD) {
        add_state(recorder, kind);
        return;
    }
    recorder->steps += kind == CALL_STEP;
    if (kind == CALL_STEP && recorder->steps % recorder->desc.hash_ticks == 0) {
        recorder->call.hash = rp_world_hash(recorder->world);
    }
    recorder->call.answers = string_of(&recorder->answers.bytes);
    add(recorder, recorder->call);
    if (kind == CALL_STEP && recorder->steps % recorder->desc.keyframe_ticks == 0) {
        add_keyframe(recorder);
    }
}

rp_recorder *rp_recorder_create(rp_world *world, const rp_recorder_desc *desc, rp_error *error) {
    rp_recorder *recorder = rpi_observer_create(world, OBSERVER_RECORDER, sizeof *recorder, error);
    if (!recorder) {
        return nullptr;
    }
    *recorder = (rp_recorder){ .watcher = { begin_call, end_call },
                               .world = world,
                               .desc = { KEYFRAME_SECONDS * world->desc.tick_rate, 1 },
                               .answers = { world->desc.hooks, &world->desc.allocator } };
    if (desc && desc->keyframe_ticks) {
        recorder->desc.keyframe_ticks = desc->keyframe_ticks;
    }
    if (desc && desc->hash_ticks) {
        recorder->desc.hash_ticks = desc->hash_ticks;
    }
    if (!add_opening(recorder)) {
        rp_recorder_destroy(recorder);
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory while starting a recording");
        return nullptr;
    }
    rpi_forget_past_poses(world);
    world->desc.hooks = rpi_answers_writing(&recorder->answers);
    return recorder;
}

const void *rp_recorder_take(rp_recorder *recorder, size_t *size) {
    if (!recorder || !size) {
        return nullptr;
    }
    *size = recorder->untaken.count;
    recorder->untaken.count = 0;
    return recorder->untaken.at;
}

static bool is_recording(const rp_recorder *recorder) {
    return recorder->world->observers[OBSERVER_RECORDER] == &recorder->watcher;
}

static void stop(rp_recorder *recorder) {
    if (is_recording(recorder)) {
        recorder->world->observers[OBSERVER_RECORDER] = nullptr;
        recorder->world->desc.hooks = recorder->answers.game;
    }
}

rp_status rp_recorder_finish(rp_recorder *recorder) {
    if (!recorder || recorder->world->busy) {
        return recorder ? RP_ERROR_STATE : RP_ERROR_ARGUMENT;
    }
    if (is_recording(recorder)) {
        add_state(recorder, ENTRY_KEYFRAME);
        add(recorder, (entry){ .kind = ENTRY_END, .hash = recorder->checksum });
        stop(recorder);
    }
    return recorder->failed ? RP_ERROR_MEMORY : RP_OK;
}

void rp_recorder_destroy(rp_recorder *recorder) {
    if (!recorder) {
        return;
    }
    stop(recorder);
    const rp_allocator *allocator = allocator_of(recorder);
    rpi_array_free(allocator, &recorder->untaken);
    rpi_array_free(allocator, &recorder->data);
    rpi_array_free(allocator, &recorder->answers.bytes);
    rpi_array_free(allocator, &recorder->answers.words);
    rpi_free(allocator, recorder);
}
