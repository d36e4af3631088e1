#include "net/bits.h"

#include <string.h>

void rpi_bits_put_number(bit_writer *out, uint64_t value, uint32_t order) {
    uint32_t length = 0;
    for (uint64_t high = value >> order; high; high >>= 1) {
        length++;
    }
    /* The length implies the top bit. */
    uint32_t rest = order + (length > 0 ? length - 1 : 0);
    if (length + 1 + rest < 64) {
        bits_put(out, (value << 1 | 1) << length, length + 1 + rest);
    } else {
        bits_put_case(out, length);
        bits_put(out, value, rest);
    }
}

uint64_t rpi_bits_get_number(bit_reader *in, uint32_t order) {
    uint32_t length = rpi_bits_get_case(in, 64 - order);
    if (length == 0) {
        return rpi_bits_get(in, order);
    }
    return rpi_bits_get(in, order + length - 1) | 1ULL << (order + length - 1);
}

void rpi_bits_put_bytes(bit_writer *out, const uint8_t *bytes, uint32_t count) {
    for (uint32_t first = 0; first < count; first += 8) {
        uint32_t taken = count - first < 8 ? count - first : 8;
        uint64_t word = 0;
        for (uint32_t index = 0; index < taken; index++) {
            word |= (uint64_t)bytes[first + index] << index * 8;
        }
        bits_put(out, word, taken * 8);
    }
}

void rpi_bits_copy_bytes(const bit_writer *from, uint32_t first, uint32_t count, uint8_t *bytes) {
    const uint64_t *words = from->words.at;
    uint32_t place = first;
    uint32_t end = first + count;
    /* Written so that compilers see a plain store. */
    for (; place % 8 == 0 && end - place >= 8; place += 8) {
        uint64_t word = words[place / 8];
        const uint8_t parts[8] = { (uint8_t)word,         (uint8_t)(word >> 8),  (uint8_t)(word >> 16),
                                   (uint8_t)(word >> 24), (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                                   (uint8_t)(word >> 48), (uint8_t)(word >> 56) };
        memcpy(bytes + (place - first), parts, sizeof parts);
    }
    for (; place < end; place++) {
        bytes[place - first] = (uint8_t)(words[place / 8] >> place % 8 * 8);
    }
}

uint64_t rpi_bits_get(bit_reader *in, uint32_t count) {
    if (!bits_require(in, in->position + count <= in->size * 8)) {
        return 0;
    }
    uint64_t value = 0;
    for (uint32_t done = 0; done < count; done += 8 - (uint32_t)((in->position + done) % 8)) {
        size_t position = in->position + done;
        value |= (uint64_t)(in->bytes[position / 8] >> position % 8) << done;
    }
    in->position += count;
    return low_bits(value, count);
}

uint32_t rpi_bits_get_case(bit_reader *in, uint32_t last) {
    for (uint32_t number = 0; bits_require(in, number <= last && in->position < in->size * 8); number++) {
        size_t position = in->position++;
        if (in->bytes[position / 8] >> position % 8 & 1) {
            return number;
        }
    }
    return 0;
}
