/* The words and numbers of a scalar, read alike in every locale and on every platform. */
#ifndef RP_COMPILER_SCALARS_H
#define RP_COMPILER_SCALARS_H

#include <stddef.h>

constexpr int MAX_NAME = 200;

typedef struct literal {
    double number;    /* a time is in seconds, or else in ticks */
    const char *unit; /* "" for none */
    bool ticks;
    const char *fault;
} literal;

static inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Reads an unsigned number with its unit, and returns its length: 0 if the text starts with none. */
size_t rpi_scan_literal(const char *text, literal *found);

/* The length of the name that the text starts with. Whatever is not ASCII counts as a letter. */
size_t rpi_word_length(const char *text);

/* Where a no-break or zero-width space is, as pasted from a document or a web page; or nullptr. */
const char *rpi_find_odd_space(const char *text);

#endif
