/* A bump allocator whose blocks never move. A block is named by a number, not an address, so a copy of an arena's
 * chunks is a copy of all that is in it. Each chunk is twice the size of the one before. */
#ifndef RP_BASE_ARENA_H
#define RP_BASE_ARENA_H

#include "base/memory.h"

constexpr int ARENA_CHUNKS = 18;
#define ARENA_CHUNK_SIZE(chunk) (8192U << (chunk))
constexpr int ARENA_OFFSET_BITS = 27;

typedef struct arena {
    uint8_t *chunks[ARENA_CHUNKS]; /* allocated on first use */
    uint32_t used[ARENA_CHUNKS];   /* bytes */
    uint32_t current;              /* where the last block went */
} arena;

constexpr uint32_t NO_BLOCK = UINT32_MAX;

/* A block aligned to 8 bytes, or NO_BLOCK. */
uint32_t rpi_arena_take(arena *memory, const rp_allocator *allocator, uint64_t size);

/* Makes sure that a chunk exists. */
bool rpi_arena_open(arena *memory, const rp_allocator *allocator, uint32_t chunk);

/* Makes sure that `size` bytes can be taken without allocating. */
bool rpi_arena_reserve(arena *memory, const rp_allocator *allocator, uint64_t size);

/* Forgets every block and keeps the chunks. */
void rpi_arena_clear(arena *memory);
void rpi_arena_free(arena *memory, const rp_allocator *allocator);

static inline void *arena_at(const arena *memory, uint32_t block) {
    return memory->chunks[block >> ARENA_OFFSET_BITS] + (size_t)(block & ((1U << ARENA_OFFSET_BITS) - 1)) * 8;
}

#endif
