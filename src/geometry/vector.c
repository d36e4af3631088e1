/* Series summed in doubles, since each platform's maths library rounds in its own way. */
#include "geometry/vector.h"

constexpr double TURN = 6.283185307179586;

static float sine_of_turns(double turns) {
    turns = number_clamp(turns, -1e15, 1e15);
    turns -= number_round(turns);
    if (number_abs(turns) > 0.25) {
        turns = (turns > 0 ? 0.5 : -0.5) - turns;
    }
    static const double terms[] = {
        1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1
    };
    double angle = turns * TURN;
    double sum = 0;
    for (size_t term = 0; term < sizeof terms / sizeof terms[0]; term++) {
        sum = sum * (angle * angle) + terms[term];
    }
    return (float)(sum * angle);
}

float rpi_sin(float angle) {
    return sine_of_turns(angle / TURN);
}

float rpi_cos(float angle) {
    return sine_of_turns(angle / TURN + 0.25);
}

/* For ratios from 0 to 1. Past tan(pi / 8), measuring from the diagonal keeps the series short. */
static double arctangent(double ratio) {
    bool steep = ratio > 0.41421356;
    double small = steep ? (ratio - 1) / (ratio + 1) : ratio;
    double sum = 0;
    for (int term = 17; term > 0; term -= 2) {
        sum = 1.0 / term - sum * (small * small);
    }
    return (steep ? TURN / 8 : 0) + sum * small;
}

float rpi_atan2(float y, float x) {
    double rise = number_abs(y);
    double run = number_abs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    double angle = rise > run ? TURN / 4 - arctangent(run / rise) : arctangent(rise / run);
    angle = x < 0 ? TURN / 2 - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}
