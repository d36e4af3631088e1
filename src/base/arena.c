#include "base/arena.h"

#include <string.h>

bool rpi_arena_open(arena *memory, const rp_allocator *allocator, uint32_t chunk) {
    if (!memory->chunks[chunk]) {
        memory->chunks[chunk] = rpi_allocate(allocator, 1, ARENA_CHUNK_SIZE(chunk));
    }
    return memory->chunks[chunk] != nullptr;
}

/* The first chunk with room, opened, or ARENA_CHUNKS. */
static uint32_t chunk_for(arena *memory, const rp_allocator *allocator, uint64_t size) {
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS; chunk++) {
        if (memory->used[chunk] + size <= ARENA_CHUNK_SIZE(chunk)) {
            return rpi_arena_open(memory, allocator, chunk) ? chunk : ARENA_CHUNKS;
        }
    }
    return ARENA_CHUNKS;
}

uint32_t rpi_arena_take(arena *memory, const rp_allocator *allocator, uint64_t size) {
    size = (size + 7) & ~7ULL;
    uint32_t chunk = memory->current;
    if (!memory->chunks[chunk] || memory->used[chunk] + size > ARENA_CHUNK_SIZE(chunk)) {
        chunk = chunk_for(memory, allocator, size);
        if (chunk == ARENA_CHUNKS) {
            return NO_BLOCK;
        }
        memory->current = chunk;
    }
    uint32_t block = chunk << ARENA_OFFSET_BITS | memory->used[chunk] / 8;
    memory->used[chunk] += (uint32_t)size;
    return block;
}

bool rpi_arena_reserve(arena *memory, const rp_allocator *allocator, uint64_t size) {
    /* Smaller blocks may go to any earlier chunk, so those must exist too. */
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS && rpi_arena_open(memory, allocator, chunk); chunk++) {
        if (memory->used[chunk] + size <= ARENA_CHUNK_SIZE(chunk)) {
            return true;
        }
    }
    return false;
}

void rpi_arena_clear(arena *memory) {
    memset(memory->used, 0, sizeof memory->used);
    memory->current = 0;
}

void rpi_arena_free(arena *memory, const rp_allocator *allocator) {
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS; chunk++) {
        rpi_free(allocator, memory->chunks[chunk]);
    }
    *memory = (arena){};
}
