/* What the fuzzers of saves and replays share. Neither needs a corpus: now and then a mutation starts afresh from a
 * real brawl. */
#ifndef RP_FUZZ_BRAWL_H
#define RP_FUZZ_BRAWL_H

#include <riposte/riposte.h>
#include <stdlib.h>

#include "replay/brawl.h"
#include "replay/self_test.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static inline void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static inline bool starts_afresh(size_t size, unsigned seed) {
    return size < 64 || seed % 512 == 0;
}

static inline rp_world *brawl_world(const rp_world_desc *desc, uint32_t ticks) {
    static rp_rules *rules;
    rules = rules ? rules : rpi_self_test_rules(nullptr);
    rp_world *world = rp_world_create(rules, desc, nullptr);
    for (; ticks > 0; ticks--) {
        require(rpi_brawl_tick(world) == RP_OK);
    }
    return world;
}

#endif
