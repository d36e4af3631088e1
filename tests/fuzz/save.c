/* Whatever loads must be safe to play on, and must save to something that loads to the same state. */
#include <string.h>

#include "brawl.h"
#include "state/save.h"

static const rp_world_desc *with_level() {
    static rp_world_desc desc = { .history_ticks = 2 };
    desc.level = desc.level ? desc.level : rpi_brawl_level(RP_SIMD_AUTO, nullptr);
    return &desc;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    if (!starts_afresh(size, seed)) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    rp_world *world = brawl_world(with_level(), seed / 512 % 200 + 1);
    rp_actor first = 0;
    rp_world_actors(world, &first, 1);
    size = seed / 512 % 3 ? rp_world_save(world, data, capacity) : rp_actor_save(world, first, data, capacity);
    rp_world_destroy(world);
    return size <= capacity ? size : 0;
}

/* With the checksum put right, or nothing would get past it. */
static uint8_t *sealed(const uint8_t *data, size_t size) {
    uint8_t *save = malloc(size);
    require(save != nullptr);
    byte_writer out = bytes_writer(save, size);
    bytes_put(&out, data, size - SAVE_CHECKSUM_SIZE);
    rpi_cbor_put_wide(&out, CBOR_UNSIGNED, rpi_hash_bytes(0, save, out.size), sizeof(uint64_t));
    return save;
}

static void check_round_trip(rp_world *world) {
    uint64_t hash = rp_world_hash(world);
    require(rp_world_reload(world, rp_world_rules(world)) == RP_OK && rp_world_hash(world) == hash);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size <= SAVE_CHECKSUM_SIZE) {
        return 0;
    }
    uint8_t *save = sealed(data, size);
    rp_world *world = brawl_world(with_level(), 1);
    uint64_t hash = rp_world_hash(world);
    if (rp_world_load(world, save, size) == RP_OK || rp_actor_load(world, save, size, nullptr) == RP_OK) {
        check_round_trip(world);
        for (int tick = 0; tick < 10; tick++) {
            require(rpi_brawl_tick(world) == RP_OK);
        }
    } else {
        require(rp_world_hash(world) == hash);
    }
    rp_world_destroy(world);
    free(save);
    return 0;
}
