/* The part of CBOR (RFC 8949) that saves and replays use: integers, floats, and strings, arrays and maps that state
 * their length. */
#ifndef RP_BASE_CBOR_H
#define RP_BASE_CBOR_H

#include "base/bytes.h"

enum cbor_major { CBOR_UNSIGNED, CBOR_NEGATIVE, CBOR_BYTES, CBOR_TEXT, CBOR_ARRAY, CBOR_MAP, CBOR_FLOAT = 7 };

/* An unsigned integer, or the start of something of that length. */
void rpi_cbor_put(byte_writer *out, enum cbor_major major, uint64_t number);

/* The same in exactly `width` bytes after the first: 1, 2, 4 or 8. For CBOR_FLOAT, the number is the float's bits. */
void rpi_cbor_put_wide(byte_writer *out, enum cbor_major major, uint64_t number, uint32_t width);

void rpi_cbor_put_signed(byte_writer *out, int64_t number);
void rpi_cbor_put_string(byte_writer *out, enum cbor_major major, const void *bytes, size_t size);

/* After a fault it is at its end, and everything reads as zero or empty. */
typedef struct cbor_reader {
    const uint8_t *at, *end;
    enum { CBOR_SOUND, CBOR_CUT_SHORT, CBOR_MALFORMED } fault;
} cbor_reader;

typedef struct cbor_string {
    const uint8_t *bytes;
    size_t size;
} cbor_string;

static inline cbor_reader cbor_open(const void *bytes, size_t size) {
    return (cbor_reader){ bytes, (const uint8_t *)bytes + size, CBOR_SOUND };
}

static inline bool cbor_string_is(cbor_string string, const char *text) {
    return strlen(text) == string.size && memcmp(text, string.bytes, string.size) == 0;
}

/* A length is never more than the bytes that are left. */
uint64_t rpi_cbor_get(cbor_reader *in, enum cbor_major major);
uint64_t rpi_cbor_get_float(cbor_reader *in, uint32_t width);
int64_t rpi_cbor_get_signed(cbor_reader *in);
cbor_string rpi_cbor_get_string(cbor_reader *in, enum cbor_major major);

/* Passes one value, with all that is inside it. */
void rpi_cbor_skip(cbor_reader *in);

/* For a value that is well formed and still wrong. */
void rpi_cbor_reject(cbor_reader *in);

#endif
