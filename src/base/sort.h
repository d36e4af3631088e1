#ifndef RP_BASE_SORT_H
#define RP_BASE_SORT_H

#include <stdint.h>

/* Sorts distinct keys upwards, in linear time and with no allocation. `spare` has room for as many. */
void rpi_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

/* Sets `place` to where a key is, or would go, among `count` sorted entries. `is_before` is an expression of `place`
 * that says whether that entry comes before the key. Unlike bsearch, this also places a key that is absent. */
#define FIND_PLACE(place, count, is_before)                                                                            \
    do {                                                                                                               \
        uint32_t low = 0;                                                                                              \
        for (uint32_t high = (count); low < high;) {                                                                   \
            (place) = low + (high - low) / 2;                                                                          \
            if (is_before) {                                                                                           \
                low = (place) + 1;                                                                                     \
            } else {                                                                                                   \
                high = (place);                                                                                        \
            }                                                                                                          \
        }                                                                                                              \
        (place) = low;                                                                                                 \
    } while (0)

#endif
