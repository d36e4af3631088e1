/* Strings of bits, lowest first. A fault sticks, so callers check once at the end. */
#ifndef RP_NET_BITS_H
#define RP_NET_BITS_H

#include "base/memory.h"

typedef struct bit_writer {
    const rp_allocator *allocator;
    ARRAY(uint64_t) words;
    uint32_t size; /* in bits */
    bool failed;   /* out of memory */
} bit_writer;

/* A stretch of a writer that starts on a word, kept to be copied into many others. */
typedef struct bit_run {
    uint32_t word, size;
} bit_run;

/* Past its end, it reads zeros. */
typedef struct bit_reader {
    const uint8_t *bytes;
    size_t size, position; /* in bytes, and in bits */
    bool failed;
} bit_reader;

static inline void bits_clear(bit_writer *out) {
    out->size = 0;
    out->failed = false;
}

static inline uint32_t bits_bytes(const bit_writer *out) {
    return (out->size + 7) / 8;
}

static inline uint64_t low_bits(uint64_t value, uint32_t count) {
    return count < 64 ? value & ((1ULL << count) - 1) : value;
}

/* The low `count` bits of a value, up to 64. */
static inline void bits_put(bit_writer *out, uint64_t value, uint32_t count) {
    uint32_t word = out->size / 64;
    uint32_t used = out->size % 64;
    if (out->size > UINT32_MAX - 64 || !array_reserve(out->allocator, &out->words, word + 2)) {
        out->failed = true;
        return;
    }
    value = low_bits(value, count);
    out->words.at[word] = low_bits(out->words.at[word], used) | value << used;
    out->words.at[word + 1] = value >> 1 >> (63 - used);
    out->size += count;
}

static inline void bits_put_run(bit_writer *out, const bit_writer *from, bit_run run) {
    for (; run.size > 64; run.size -= 64) {
        bits_put(out, from->words.at[run.word++], 64);
    }
    if (run.size > 0) {
        bits_put(out, from->words.at[run.word], run.size);
    }
}

/* Pads with zeros to a multiple of `count` bits. */
static inline void bits_align(bit_writer *out, uint32_t count) {
    bits_put(out, 0, (count - out->size % count) % count);
}

static inline bit_run bits_begin_run(bit_writer *out) {
    bits_align(out, 64);
    return (bit_run){ out->size / 64, 0 };
}

static inline bit_run bits_end_run(const bit_writer *out, bit_run run) {
    return (bit_run){ run.word, out->failed ? 0 : out->size - run.word * 64 };
}

/* One of several cases, the likeliest first: case n takes n + 1 bits. */
static inline void bits_put_case(bit_writer *out, uint32_t number) {
    bits_put(out, 0, number);
    bits_put(out, 1, 1);
}

/* A number that usually has about `order` bits, and takes two more for each further one. */
void rpi_bits_put_number(bit_writer *out, uint64_t value, uint32_t order);
uint64_t rpi_bits_get_number(bit_reader *in, uint32_t order);

/* The same for a difference, which wraps. */
static inline void bits_put_signed(bit_writer *out, uint64_t difference, uint32_t order) {
    rpi_bits_put_number(out, difference << 1 ^ (0 - (difference >> 63)), order);
}

static inline uint64_t bits_get_signed(bit_reader *in, uint32_t order) {
    uint64_t folded = rpi_bits_get_number(in, order);
    return folded >> 1 ^ (0 - (folded & 1));
}

void rpi_bits_put_bytes(bit_writer *out, const uint8_t *bytes, uint32_t count);
void rpi_bits_copy_bytes(const bit_writer *from, uint32_t first, uint32_t count, uint8_t *bytes);

uint64_t rpi_bits_get(bit_reader *in, uint32_t count);

/* Fails, and gives 0, for a case above `last`. */
uint32_t rpi_bits_get_case(bit_reader *in, uint32_t last);

/* Goes on to the next whole byte, and returns its place. */
static inline size_t bits_next_byte(bit_reader *in) {
    in->position = (in->position + 7) / 8 * 8;
    return in->position / 8;
}

/* Fails the reader unless something holds. Returns whether it is still sound. */
static inline bool bits_require(bit_reader *in, bool holds_true) {
    in->failed |= !holds_true;
    return !in->failed;
}

/* The counter nearest to `near` that has these low bits. */
static inline uint64_t unwrap(uint64_t low, uint32_t count, uint64_t near) {
    uint64_t half = 1ULL << (count - 1);
    return near + low_bits(low - near + half, count) - half;
}

#endif
