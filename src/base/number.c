#include "base/number.h"

#include <string.h>

constexpr double LN2 = 0.6931471805599453;

static double whole_power(double base, uint64_t power) {
    double result = 1;
    for (; power > 0; power >>= 1) {
        if (power & 1) {
            result = number_clamp(result * base, -1e150, 1e150);
        }
        base = number_min(base * base, 1e150);
        base = base < 1e-150 ? 0 : base; /* a host may flush denormals, so none may arise */
        result = number_abs(result) < 1e-150 ? 0 : result;
    }
    return result;
}

/* Splits off the exponent, then sums the series of 2 atanh((m - 1) / (m + 1)) for the mantissa m. */
static double logarithm(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    double exponent = (double)(bits >> 52) - 1023;
    bits = (bits & 0xFFFFFFFFFFFFFULL) | 0x3FF0000000000000ULL;
    memcpy(&value, &bits, sizeof value);
    if (value > 1.4142135623730951) {
        value /= 2;
        exponent += 1;
    }
    double ratio = (value - 1) / (value + 1);
    double sum = 0;
    for (int term = 21; term > 0; term -= 2) {
        sum = sum * ratio * ratio + 1.0 / term;
    }
    return exponent * LN2 + 2 * ratio * sum;
}

static double exponential(double value) {
    value = number_clamp(value, -340, 340);
    double doublings = number_round(value / LN2);
    double rest = value - doublings * LN2;
    double sum = 1;
    for (int term = 14; term > 0; term--) {
        sum = 1 + sum * rest / term;
    }
    return sum * whole_power(doublings < 0 ? 0.5 : 2, (uint64_t)number_abs(doublings));
}

double rpi_pow(double base, double power) {
    power = number_clamp(power, -AMOUNT_LIMIT, AMOUNT_LIMIT);
    if (power != number_round(power)) {
        return base > 1e-150 ? exponential(power * logarithm(base)) : 0;
    }
    double result = whole_power(number_clamp(base, -1e150, 1e150), (uint64_t)number_abs(power));
    if (power >= 0 || base == 0) {
        return result;
    }
    return result != 0 ? 1 / result : 1e150;
}
