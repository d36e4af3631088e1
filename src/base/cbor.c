#include "base/cbor.h"

constexpr int MAJOR_SHIFT = 5;
constexpr uint32_t ONE_BYTE_FOLLOWS = 24U; /* and the next three values say two, four and eight */

void rpi_cbor_put_wide(byte_writer *out, enum cbor_major major, uint64_t number, uint32_t width) {
    uint8_t head[9] = { (uint8_t)((uint32_t)major << MAJOR_SHIFT | (ONE_BYTE_FOLLOWS + (width == 8 ? 3 : width / 2))) };
    for (uint32_t index = 0; index < width; index++) {
        head[width - index] = (uint8_t)(number >> (index * 8));
    }
    bytes_put(out, head, 1 + width);
}

void rpi_cbor_put(byte_writer *out, enum cbor_major major, uint64_t number) {
    if (number < ONE_BYTE_FOLLOWS) {
        uint8_t head = (uint8_t)((uint32_t)major << MAJOR_SHIFT | number);
        bytes_put(out, &head, 1);
        return;
    }
    uint32_t width = 1;
    while (width < 8 && number >> (width * 8)) {
        width *= 2;
    }
    rpi_cbor_put_wide(out, major, number, width);
}

void rpi_cbor_put_signed(byte_writer *out, int64_t number) {
    rpi_cbor_put(out, number < 0 ? CBOR_NEGATIVE : CBOR_UNSIGNED, number < 0 ? ~(uint64_t)number : (uint64_t)number);
}

void rpi_cbor_put_string(byte_writer *out, enum cbor_major major, const void *bytes, size_t size) {
    rpi_cbor_put(out, major, size);
    bytes_put(out, bytes, size);
}

void rpi_cbor_reject(cbor_reader *in) {
    in->fault = in->fault ? in->fault : CBOR_MALFORMED;
    in->at = in->end;
}

static bool has_left(cbor_reader *in, uint64_t size) {
    if (size > (uint64_t)(in->end - in->at)) {
        in->fault = in->fault ? in->fault : CBOR_CUT_SHORT;
        in->at = in->end;
    }
    return !in->fault;
}

static enum cbor_major next_major(cbor_reader *in) {
    return has_left(in, 1) ? (enum cbor_major)(*in->at >> MAJOR_SHIFT) : CBOR_UNSIGNED;
}

uint64_t rpi_cbor_get(cbor_reader *in, enum cbor_major major) {
    if (next_major(in) != major || in->fault || *in->at % (1 << MAJOR_SHIFT) > ONE_BYTE_FOLLOWS + 3) {
        rpi_cbor_reject(in);
        return 0;
    }
    uint64_t number = *in->at++ % (1U << MAJOR_SHIFT);
    if (number >= ONE_BYTE_FOLLOWS) {
        uint32_t width = 1U << (number - ONE_BYTE_FOLLOWS);
        for (number = 0; width > 0 && has_left(in, 1); width--) {
            number = number << 8 | *in->at++;
        }
    }
    bool is_length = major >= CBOR_BYTES && major <= CBOR_MAP;
    return has_left(in, is_length ? number : 0) ? number : 0;
}

uint64_t rpi_cbor_get_float(cbor_reader *in, uint32_t width) {
    const uint8_t *start = in->at;
    uint64_t bits = rpi_cbor_get(in, CBOR_FLOAT);
    if (in->at - start != 1 + (int32_t)width) {
        rpi_cbor_reject(in);
    }
    return in->fault ? 0 : bits;
}

int64_t rpi_cbor_get_signed(cbor_reader *in) {
    bool negative = next_major(in) == CBOR_NEGATIVE;
    uint64_t magnitude = rpi_cbor_get(in, negative ? CBOR_NEGATIVE : CBOR_UNSIGNED);
    if (magnitude > INT64_MAX) {
        rpi_cbor_reject(in);
    }
    return in->fault ? 0 : negative ? -1 - (int64_t)magnitude : (int64_t)magnitude;
}

cbor_string rpi_cbor_get_string(cbor_reader *in, enum cbor_major major) {
    size_t size = (size_t)rpi_cbor_get(in, major);
    in->at += size;
    return (cbor_string){ in->at - size, size };
}

void rpi_cbor_skip(cbor_reader *in) {
    for (uint64_t values = 1; values > 0 && has_left(in, values); values--) {
        enum cbor_major major = next_major(in);
        uint64_t number = rpi_cbor_get(in, major);
        if (major == CBOR_BYTES || major == CBOR_TEXT) {
            in->at += number;
        } else if (major == CBOR_ARRAY || major == CBOR_MAP) {
            values += major == CBOR_MAP ? 2 * number : number;
        }
    }
}
