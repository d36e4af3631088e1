/* A client's two clocks, which count the server's ticks. The input clock runs just far enough ahead for inputs to
 * arrive before their tick, and the view clock just far enough behind for there to be an update on either side. */
#ifndef RP_NET_CLOCK_H
#define RP_NET_CLOCK_H

#include "net/protocol.h"

typedef struct estimate {
    double mean, deviation;
    uint32_t samples;
} estimate;

/* Local times are in ticks too. */
typedef struct client_clock {
    double local; /* when it was last moved on */
    double input, view;
    bool is_running;
    estimate lead; /* from the local time at which an input is made to the first tick that the server could use it */
    estimate lateness; /* from an update's tick to the local time of its arrival */
    estimate round_trip;
    uint32_t loss;                     /* in hundredths */
    double sent[1 << SEQUENCE_BITS];   /* the local time of each report, by its sequence */
    float overdue[1 << SEQUENCE_BITS]; /* how long before that its first new input fell due */
} client_clock;

/* An update that was not `prompt` came in several bursts, and says nothing about the way down. */
void rpi_clock_hear(client_clock *clock, const heading *head, uint64_t tick, double local, bool prompt);

/* Moves both on. They run a little fast or slow to reach where they should be, and jump if that is far. */
void rpi_clock_advance(client_clock *clock, const terms *offer, uint32_t tick_rate, double local);

#endif
