#include "support/testing.h"

#include <math.h>

#include "base/hash.h"

double random_between(uint64_t *seed, double low, double high) {
    *seed = hash_mix(*seed, 0);
    return low + (high - low) * hash_fraction(*seed);
}

uint32_t random_below(uint64_t *seed, uint32_t count) {
    return (uint32_t)random_between(seed, 0, count);
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("expected %.10g, got %.10g\n", expected, actual);
        _fail(file, line);
    }
}
