#include "base/text.h"

#include <stdint.h>

/* The size of the character at the start, or 0 if it is cut short, too long for its value, or no character. */
static size_t character_size(const uint8_t *bytes, size_t size) {
    static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8 || length > size) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t index = 1; index < length; index++) {
        if ((bytes[index] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[index] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

size_t rpi_utf8_prefix(const char *text, size_t size) {
    size_t valid = 0;
    for (size_t step = 1; step > 0 && valid < size; valid += step) {
        step = character_size((const uint8_t *)text + valid, size - valid);
    }
    return valid;
}
