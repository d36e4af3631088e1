/* cmocka, with the headers that it needs first, and seeded random numbers for property tests. */
#ifndef RP_TESTS_TESTING_H
#define RP_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Each draw advances `seed`. */
double random_between(uint64_t *seed, double low, double high);
uint32_t random_below(uint64_t *seed, uint32_t count);

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_amount(actual, expected) assert_near(actual, expected, 0)
void check_near(double actual, double expected, double tolerance, const char *file, int line);

#endif
