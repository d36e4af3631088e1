/* Loads any bytes as a pack, with the checksum put right so that the checks behind it are reached. */
#include <string.h>

#include "base/hash.h"
#include "exercise.h"

enum { PACK_CHECKSUM_AT = 16, PACK_HEADER_SIZE = 24 };

/* Writes the checksum that the bytes now have. */
static void seal_pack(uint8_t *pack, size_t size) {
    uint64_t sum = size < PACK_HEADER_SIZE ? 0 : rpi_hash_bytes(0, pack + PACK_HEADER_SIZE, size - PACK_HEADER_SIZE);
    for (size_t byte = 0; size >= PACK_HEADER_SIZE && byte < 8; byte++) {
        pack[PACK_CHECKSUM_AT + byte] = (uint8_t)(sum >> (8 * byte));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *pack = malloc(size + 1);
    memcpy(pack, bytes, size);
    seal_pack(pack, size);
    rp_error error;
    exercise(rp_rules_load(pack, size, nullptr, &error));
    free(pack);
    return 0;
}
