#include "base/sort.h"

#include <string.h>

/* A key's place is the number of keys below it. For a few keys, counting beats any sort that branches. */
static void sort_by_rank(const uint64_t *from, uint64_t *to, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        uint32_t below = 0;
        for (uint32_t other = 0; other < count; other++) {
            below += from[other] < from[index];
        }
        to[below] = from[index];
    }
}

enum { DIGIT_BITS = 7, DIGITS = 1 << DIGIT_BITS };

/* One stable pass of a radix sort. */
static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift) {
    uint32_t places[DIGITS] = {};
    for (uint32_t index = 0; index < count; index++) {
        places[(from[index] >> shift) % DIGITS]++;
    }
    for (uint32_t digit = 0, before = 0; digit < DIGITS; digit++) {
        uint32_t these = places[digit];
        places[digit] = before;
        before += these;
    }
    for (uint32_t index = 0; index < count; index++) {
        to[places[(from[index] >> shift) % DIGITS]++] = from[index];
    }
}

void rpi_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
    enum { FEW = 24 };
    if (count < 2) {
        return;
    }
    if (count <= FEW) {
        sort_by_rank(keys, spare, count);
        memcpy(keys, spare, count * sizeof *keys);
        return;
    }
    uint64_t varying = 0;
    for (uint32_t index = 1; index < count; index++) {
        varying |= keys[index] ^ keys[0];
    }
    for (uint32_t shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS != 0) {
            sort_by_digit(keys, spare, count, shift);
            memcpy(keys, spare, count * sizeof *keys);
        }
    }
}
