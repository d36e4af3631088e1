/* Amounts and times. Every platform must round these alike, so nothing here calls the maths library. */
#ifndef RP_BASE_NUMBER_H
#define RP_BASE_NUMBER_H

#include <float.h>
#include <math.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Riposte must give the same bits everywhere, which fast-math breaks: build it without."
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "Riposte needs strict float arithmetic: on 32-bit x86, build with -msse2 -mfpmath=sse."
#endif

/* Up to here a double holds four decimals exactly. */
constexpr double AMOUNT_LIMIT = 1e11;

/* A time or a span of time, in 1/144,000 s. */
typedef int64_t moment;
constexpr int SECOND = 144000;
constexpr moment NEVER = INT64_MAX;

static inline double number_min(double a, double b) {
    return a < b ? a : b;
}

static inline double number_max(double a, double b) {
    return a > b ? a : b;
}

/* Where the bounds cross, `low` wins. */
static inline double number_clamp(double value, double low, double high) {
    return number_max(number_min(value, high), low);
}

static inline double number_abs(double value) {
    return fabs(value);
}

/* The nearest whole number, never -0, for magnitudes below 2^51. */
static inline double number_round(double value) {
    return (value + 0x1.8p52) - 0x1.8p52;
}

static inline double number_floor(double value) {
    double nearest = number_round(value);
    return nearest > value ? nearest - 1 : nearest;
}

/* False for NaN too. */
static inline bool amount_is_valid(double value) {
    return number_abs(value) <= AMOUNT_LIMIT;
}

/* The nearest amount: four decimals, within the limit. */
static inline double amount_snap(double value) {
    return amount_is_valid(value) ? number_round(value * 1e4) / 1e4 : value < 0 ? -AMOUNT_LIMIT : AMOUNT_LIMIT;
}

/* Never negative, and at most about thirty years, so that sums of times cannot overflow. */
static inline moment moment_from_seconds(double seconds) {
    return (moment)number_round(number_clamp(seconds, 0, 1e9) * SECOND);
}

static inline double moment_seconds(moment time) {
    return (double)time / SECOND;
}

/* Always finite, exact for whole powers, and 0 where there is no real answer. */
double rpi_pow(double base, double power);

#endif
