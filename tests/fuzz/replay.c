/* Whatever opens as a replay must be safe to play, seek in and diff. */
#include <string.h>

#include "brawl.h"

constexpr int MOST_STEPS = 50;

static void trace_floor(void *, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    for (uint32_t index = 0; index < count; index++) {
        hits[index] = (rp_wall_hit){ rays[index].direction.y < -0.5f, rays[index].length / 2, { 0, 1, 0 } };
    }
}

static double halve(void *, const rp_event *hit) {
    return hit->amount / 2;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    static size_t pack_size;
    if (!starts_afresh(size, seed)) {
        /* The pack comes first, is most of the bytes, and has a fuzzer of its own. */
        size_t head = seed % 16 && size > pack_size ? pack_size : 0;
        return head + LLVMFuzzerMutate(data + head, size - head, capacity - head);
    }
    seed /= 512;
    rp_level *level = rpi_brawl_level(RP_SIMD_AUTO, nullptr);
    rp_world_desc desc = { seed, .history_ticks = seed % 3, .level = level };
    desc.hooks = seed % 2 ? (rp_hooks){ nullptr, trace_floor, halve } : desc.hooks;
    rp_world *world = brawl_world(&desc, 0);
    pack_size = rp_rules_pack(rp_world_rules(world), nullptr, 0);
    /* With few hashes, a changed call is played and not just found out. */
    rp_recorder *recorder =
        rp_recorder_create(world, &(rp_recorder_desc){ seed % 3 ? 8 : 1000, 1 + seed % 50 }, nullptr);
    for (uint32_t tick = 0; tick < 16; tick++) {
        rpi_brawl_tick(world);
    }
    rp_recorder_finish(recorder);
    const void *bytes = rp_recorder_take(recorder, &size);
    size = size < capacity ? size : capacity;
    memcpy(data, bytes, size);
    rp_recorder_destroy(recorder);
    rp_world_destroy(world);
    rp_level_destroy(level);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rp_replay *replay = rp_replay_create(data, size, nullptr, nullptr);
    for (int step = 0; step < MOST_STEPS && rp_replay_step(replay, nullptr) == RP_OK; step++) {
    }
    rp_replay_diff(replay, nullptr);
    rp_replay_info info;
    rp_replay_read(replay, &info);
    rp_replay_seek(replay, info.first_tick + 2, nullptr);
    rp_replay_seek(replay, info.last_tick < info.first_tick + MOST_STEPS ? info.last_tick : info.first_tick, nullptr);
    rp_replay_destroy(replay);
    return 0;
}
