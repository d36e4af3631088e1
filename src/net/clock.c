#include "net/clock.h"

constexpr int REMEMBERED_SAMPLES = 32;
constexpr double FASTEST_SLEW = 0.1; /* of the clock's speed */

static void add_sample(estimate *guess, double sample) {
    guess->samples += guess->samples < REMEMBERED_SAMPLES;
    guess->mean += (sample - guess->mean) / guess->samples;
    guess->deviation += (number_abs(sample - guess->mean) - guess->deviation) / guess->samples;
}

/* What hardly any sample exceeds. Few samples prove little, so it starts wide. */
static double upper_bound(const estimate *guess) {
    return guess->mean + 2 * guess->deviation + 2.0 * (REMEMBERED_SAMPLES - guess->samples) / REMEMBERED_SAMPLES;
}

/* A sample that is far out means that the server stalled or the route changed, and makes the past worth less. */
static void follow(estimate *guess, double sample, double far) {
    if (guess->samples > 0 && number_abs(sample - guess->mean) > far + 4 * guess->deviation) {
        guess->mean += (sample - guess->mean) / 8;
    } else {
        add_sample(guess, sample);
    }
}

void rpi_clock_hear(client_clock *clock, const heading *head, uint64_t tick, double local, bool prompt) {
    const double far = 8;
    double sent = clock->sent[head->echo];
    clock->loss = head->loss;
    follow(&clock->lead, (double)(tick - head->waited) - (sent - clock->overdue[head->echo]), far);
    if (prompt) {
        follow(&clock->lateness, local - (double)tick, far);
        add_sample(&clock->round_trip, number_max(local - sent - (double)head->waited, 0));
    } else if (clock->lateness.samples == 0) {
        clock->lateness.mean = local - (double)tick;
    }
}

/* Every report repeats the inputs before it, so each spare tick is one more chance for an input to be on time. */
static double spare_ticks(uint32_t loss) {
    return loss == 0 ? 1 : loss <= 2 ? 2 : loss <= 8 ? 3 : 4;
}

/* On a lossy link the view waits for one more update, unless the server could not then rewind shots to it. */
static double view_target(const client_clock *clock, const terms *offer, uint32_t tick_rate, double local) {
    double newest = local - clock->lateness.mean;
    double smooth = local - upper_bound(&clock->lateness) - offer->interval * (clock->loss > 0 ? 2.0 : 1.0);
    double rewindable = offer->max_rewind > 0 ? clock->input + 2.25 - offer->max_rewind : smooth;
    double oldest = newest + offer->interval + 2 - longest_view_delay(offer, tick_rate);
    return number_max(number_max(smooth, oldest), number_min(rewindable, newest - offer->interval));
}

static double slew(double reading, double target, double elapsed, uint32_t tick_rate) {
    double error = target - (reading + elapsed);
    if (number_abs(error) > tick_rate / 4.0 + 2) {
        return target;
    }
    double limit = FASTEST_SLEW * elapsed;
    return reading + elapsed + number_clamp(error * number_min(4 * elapsed / tick_rate, 1), -limit, limit);
}

void rpi_clock_advance(client_clock *clock, const terms *offer, uint32_t tick_rate, double local) {
    double elapsed = number_max(local - clock->local, 0);
    double input = local + upper_bound(&clock->lead) + spare_ticks(clock->loss);
    clock->input = clock->is_running ? slew(clock->input, input, elapsed, tick_rate) : input;
    double view = view_target(clock, offer, tick_rate, local);
    clock->view = clock->is_running ? slew(clock->view, view, elapsed, tick_rate) : view;
    clock->local = local;
    clock->is_running = true;
}
