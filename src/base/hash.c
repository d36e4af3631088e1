#include "base/hash.h"

#include <string.h>

uint64_t rpi_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    uint64_t word = 0;
    for (size_t index = 0; index < size; index++) {
        word |= (uint64_t)at[index] << (index % 8 * 8);
        if (index % 8 == 7) {
            hash = hash_mix(hash, word);
            word = 0;
        }
    }
    return hash_mix(hash_mix(hash, word), size);
}

rp_name rpi_name_of(const char *text, size_t length) {
    return length > 0 ? rpi_hash_bytes(0, text, length) | 1 : 0;
}

rp_name rp_name_of(const char *text) {
    return text ? rpi_name_of(text, strlen(text)) : 0;
}
