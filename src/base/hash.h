/* Hashes, and the random numbers made from them. None of this is cryptography. */
#ifndef RP_BASE_HASH_H
#define RP_BASE_HASH_H

#include <riposte/base.h>

/* Folds a value into a hash, through SplitMix64's finaliser. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    uint64_t bits = hash + (value + 1) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31);
}

/* Uniform from 0 up to, but not including, 1. */
static inline double hash_fraction(uint64_t hash) {
    return (double)(hash >> 11) * 0x1p-53;
}

uint64_t rpi_hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* rp_name_of for text that has no terminator. */
rp_name rpi_name_of(const char *text, size_t length);

#endif
