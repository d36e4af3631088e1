/* Finds what a misspelt word was meant to be. */
#include <stdio.h>
#include <string.h>

#include "compiler/log.h"

constexpr int LONGEST = 63;

static char folded(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter == '-' || letter == ' ' ? '_' : letter);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case; anything above `limit` once that is sure. */
static size_t distance(const char *a, const char *b, size_t limit) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    if (a_length > LONGEST || b_length > LONGEST || a_length > b_length + limit || b_length > a_length + limit) {
        return limit + 1;
    }
    uint8_t rows[3][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        size_t nearest = SIZE_MAX;
        for (size_t j = 0; j <= b_length; j++) {
            size_t edits = i + j;
            if (i > 0 && j > 0) {
                edits = least(least(above[j], row[j - 1]) + 1,
                              above[j - 1] + (size_t)(folded(a[i - 1]) != folded(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                edits = least(edits, rows[(i + 1) % 3][j - 2] + 1U);
            }
            row[j] = (uint8_t)edits;
            nearest = least(nearest, edits);
        }
        if (nearest > limit) {
            return limit + 1;
        }
    }
    return rows[a_length % 3][b_length];
}

void rpi_consider(suggestion *search, const char *candidate) {
    if (!candidate || !*candidate || strcmp(candidate, search->word) == 0) {
        return;
    }
    size_t limit = search->best ? search->distance : least((strlen(search->word) + 1) / 3, 3);
    size_t found = distance(search->word, candidate, limit);
    if (found < limit || (found == limit && !search->best)) {
        search->best = candidate;
        search->distance = found;
    }
}

const char *rpi_did_you_mean(suggestion *search) {
    search->text[0] = 0;
    if (search->best) {
        (void)snprintf(search->text, sizeof search->text, "; did you mean '%s'?", search->best);
    }
    return search->text;
}

const char *rp_suggest(const char *word, const char *const *candidates, uint32_t count) {
    suggestion search = { word };
    for (uint32_t index = 0; word && candidates && index < count; index++) {
        rpi_consider(&search, candidates[index]);
    }
    return search.best;
}
