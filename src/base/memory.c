#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef ARRAY(void) any_array;

static void *resize(const rp_allocator *allocator, void *block, uint64_t count, size_t size) {
    if (size > 0 && count > (SIZE_MAX / 2) / size) {
        return nullptr;
    }
    size_t bytes = count > 0 && size > 0 ? (size_t)count * size : 1;
    return allocator && allocator->resize ? allocator->resize(allocator->context, block, bytes) : realloc(block, bytes);
}

void *rpi_allocate(const rp_allocator *allocator, size_t count, size_t size) {
    /* A large block from calloc takes no memory until it is used, and half of an arena never is. */
    if ((!allocator || !allocator->resize) && count > 0 && size > 0 && count <= (SIZE_MAX / 2) / size) {
        return calloc(count, size);
    }
    void *block = resize(allocator, nullptr, count, size);
    return block ? memset(block, 0, count * size) : nullptr;
}

void rpi_free(const rp_allocator *allocator, void *block) {
    if (!allocator || !allocator->resize) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->context, block, 0);
    }
}

bool rpi_array_grow(const rp_allocator *allocator, void *array, uint64_t capacity, size_t size) {
    any_array grown;
    memcpy(&grown, array, sizeof grown); /* copied, because its type is not the caller's */
    uint64_t doubled = grown.capacity * 2ULL + 8;
    capacity = capacity > doubled ? capacity : doubled;
    grown.at = capacity < UINT32_MAX ? resize(allocator, grown.at, capacity, size) : nullptr;
    if (!grown.at) {
        return false;
    }
    grown.capacity = (uint32_t)capacity;
    memcpy(array, &grown, sizeof grown);
    return true;
}

void rpi_array_free(const rp_allocator *allocator, void *array) {
    any_array freed;
    memcpy(&freed, array, sizeof freed);
    rpi_free(allocator, freed.at);
    memset(array, 0, sizeof freed);
}

void rpi_array_remove_first(void *array, uint32_t count, size_t size) {
    any_array shortened;
    memcpy(&shortened, array, sizeof shortened);
    if (count > 0) {
        shortened.count -= count;
        memmove(shortened.at, (char *)shortened.at + count * size, shortened.count * size);
        memcpy(array, &shortened, sizeof shortened);
    }
}
