/* Allocation and growable arrays. Whatever cannot grow is left as it was. */
#ifndef RP_BASE_MEMORY_H
#define RP_BASE_MEMORY_H

#include <riposte/base.h>

#include "base/hints.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed memory for `count` elements, or nullptr. With no allocator, it is the C library's. */
void *rpi_allocate(const rp_allocator *allocator, size_t count, size_t size);
void rpi_free(const rp_allocator *allocator, void *block);

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        uint32_t count, capacity;                                                                                      \
    }

RARE bool rpi_array_grow(const rp_allocator *allocator, void *array, uint64_t capacity, size_t size);
void rpi_array_free(const rp_allocator *allocator, void *array);

/* Makes room for `total` elements; false when memory runs out. */
#define array_reserve(allocator, array, total)                                                                         \
    ((total) <= (array)->capacity ||                                                                                   \
     rpi_array_grow(allocator, array, total, sizeof *(array)->at)) /* NOLINT(bugprone-sizeof-expression) */

/* A new, uninitialised last element, or nullptr. */
#define array_push(allocator, array)                                                                                   \
    (array_reserve(allocator, array, (array)->count + 1) ? &(array)->at[(array)->count++] : nullptr)

void rpi_array_remove_first(void *array, uint32_t count, size_t size);
#define array_remove_first(array, count) rpi_array_remove_first(array, count, sizeof *(array)->at)

/* For a call that lists things: counts the element, and writes it if the caller left room. */
#define LIST_OUT(out, capacity, count, ...)                                                                            \
    ((out) && (count) < (capacity) ? (void)((out)[count] = __VA_ARGS__) : (void)0, (count)++)

#endif
