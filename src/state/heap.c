/* The world's lists. Each lives in one block of the heap, after a header. Blocks come in a few sizes, and a freed
 * block waits for the next list of its size, so a world at steady state asks for no memory. */
#include <string.h>

#include "state/world.h"

/* 16, 24, 32, and then four to each doubling: 40, 48, 56, 64, 80 and so on. */
static uint64_t class_size(uint32_t size_class) {
    return size_class < 2 ? 16 + 8 * size_class : (4ULL + (size_class - 2) % 4) << (3 + (size_class - 2) / 4);
}

void *rpi_out_of_memory(rp_world *world) {
    world->failed = true;
    return nullptr;
}

bool rpi_heap_reset(rp_world *world) {
    memset(&world->state, 0, sizeof world->state);
    rpi_arena_clear(&world->heap);
    /* Block 0 is where an empty list points. */
    return rpi_arena_take(&world->heap, &world->desc.allocator, 8) == 0;
}

/* SIZE_CLASSES if none is large enough. */
static uint32_t class_for(uint64_t size) {
    uint64_t words = size > 16 ? (size - 1) / 8 : 1;
    uint32_t halvings = 0;
    for (; words >= 8; words /= 2) {
        halvings++;
    }
    uint32_t size_class = 4 * halvings + (uint32_t)words - 1;
    return size_class < SIZE_CLASSES ? size_class : SIZE_CLASSES;
}

uint64_t rpi_block_bytes(uint64_t size) {
    return sizeof(block_header) + class_size(class_for(size));
}

uint64_t rpi_list_room(const rp_world *world, list items) {
    return items.block ? header_of(world, items.block)->room : 0;
}

static uint32_t take_block(rp_world *world, uint64_t size) {
    uint32_t size_class = class_for(size);
    if (size_class == SIZE_CLASSES) {
        return 0;
    }
    /* One that is a size too large wastes less than leaving it free would. */
    uint32_t *free_list = &world->state.free_blocks[size_class];
    free_list += !*free_list && size_class + 1 < SIZE_CLASSES;
    uint32_t block = *free_list;
    if (block) {
        *free_list = header_of(world, block)->next_free;
        world->state.free_bytes -= sizeof(block_header) + header_of(world, block)->room;
        return block;
    }
    block = rpi_arena_take(&world->heap, &world->desc.allocator, sizeof(block_header) + class_size(size_class));
    if (block == NO_BLOCK) {
        return 0;
    }
    *header_of(world, block + 1) = (block_header){ .room = (uint32_t)class_size(size_class) };
    return block + 1;
}

void rpi_list_free(rp_world *world, list *items) {
    if (items->block) {
        block_header *header = header_of(world, items->block);
        uint32_t size_class = class_for(header->room);
        header->next_free = world->state.free_blocks[size_class];
        world->state.free_blocks[size_class] = items->block;
        world->state.free_bytes += sizeof(block_header) + header->room;
    }
    *items = (list){};
}

constexpr int LONG_LIST_BYTES = 262144;

/* No other list is likely to want the block that a long one leaves, so those grow in longer strides. */
static uint64_t room_to_grow(list items, uint64_t needed) {
    return items.count > 0 && needed > LONG_LIST_BYTES ? needed + needed / 3 : needed;
}

uint64_t rpi_list_growth(const rp_world *world, list items, uint32_t count, size_t size) {
    uint64_t needed = ((uint64_t)items.count + count) * size;
    return needed > rpi_list_room(world, items) ? rpi_block_bytes(room_to_grow(items, needed)) : 0;
}

static bool move_list(rp_world *world, list *items, uint64_t room, size_t size) {
    list moved = { take_block(world, room), items->count };
    if (moved.block && items->block) {
        memcpy(LIST_AT(uint8_t, world, moved), LIST_AT(uint8_t, world, *items), items->count * size);
        rpi_list_free(world, items);
    }
    if (moved.block) {
        *items = moved;
    }
    return moved.block != 0;
}

void *rpi_list_insert(rp_world *world, list *items, uint32_t index, uint32_t count, size_t size) {
    uint64_t needed = ((uint64_t)items->count + count) * size;
    if (needed > rpi_list_room(world, *items) && !move_list(world, items, room_to_grow(*items, needed), size)) {
        return rpi_out_of_memory(world);
    }
    uint8_t *first = LIST_AT(uint8_t, world, *items) + index * size;
    if (index < items->count) {
        memmove(first + count * size, first, (items->count - index) * size);
    }
    items->count += count;
    return memset(first, 0, count * size);
}

void rpi_list_remove(rp_world *world, list *items, uint32_t index, uint32_t count, size_t size) {
    uint8_t *first = LIST_AT(uint8_t, world, *items) + index * size;
    items->count -= count;
    if (items->count == 0) {
        rpi_list_free(world, items);
    } else if (index < items->count) {
        memmove(first, first + count * size, (items->count - index) * size);
    }
}

void rpi_list_truncate(rp_world *world, list *items, uint32_t count, size_t size) {
    items->count = count;
    if (count == 0) {
        rpi_list_free(world, items);
    } else if ((count + 2ULL + count / 4) * size < rpi_list_room(world, *items)) {
        move_list(world, items, (count + 1ULL) * size, size);
    }
}

void rpi_list_assign(rp_world *world, list *items, const void *elements, uint32_t count, size_t size) {
    list copy = {};
    void *first = count > 0 ? rpi_list_insert(world, &copy, 0, count, size) : nullptr;
    if (first) {
        memcpy(first, elements, count * size);
    }
    rpi_list_free(world, items);
    *items = copy;
}

void *rpi_scratch_grow(rp_world *world, uint64_t size) {
    uint32_t chunk = world->scratch.current + 1;
    while (chunk < ARENA_CHUNKS && size > ARENA_CHUNK_SIZE(chunk)) {
        chunk++;
    }
    if (chunk == ARENA_CHUNKS || !rpi_arena_open(&world->scratch, &world->desc.allocator, chunk)) {
        return rpi_out_of_memory(world);
    }
    uint8_t *block = world->scratch.chunks[chunk];
    world->scratch.current = chunk;
    world->scratch_next = block + size;
    world->scratch_end = block + ARENA_CHUNK_SIZE(chunk);
    return block;
}
