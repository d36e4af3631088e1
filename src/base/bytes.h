/* Writing into a caller's buffer that may be too small: what does not fit is only counted. */
#ifndef RP_BASE_BYTES_H
#define RP_BASE_BYTES_H

#include <stdint.h>
#include <string.h>

typedef struct byte_writer {
    uint8_t *buffer;
    size_t capacity;
    size_t size; /* of all that was put, written or not */
} byte_writer;

static inline byte_writer bytes_writer(void *buffer, size_t capacity) {
    return (byte_writer){ buffer, buffer ? capacity : 0, 0 };
}

static inline void bytes_put(byte_writer *out, const void *bytes, size_t size) {
    if (size > 0 && out->size <= out->capacity && size <= out->capacity - out->size) {
        memcpy(out->buffer + out->size, bytes, size);
    }
    out->size += size;
}

#endif
