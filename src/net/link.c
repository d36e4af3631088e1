/* The simulated network. */
#include <riposte/net.h>

#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"

constexpr double REORDERING_DELAY = 0.05;
constexpr int LONGEST_DELAY = 60;

typedef struct arrival {
    double time;
    uint32_t place; /* among the datagrams */
} arrival;

struct rp_link {
    rp_allocator allocator;
    rp_link_faults faults;
    uint64_t seed, draws;
    ARRAY(rp_datagram) datagrams;
    /* One for each datagram: first those in flight, the latest first, and then those whose place is free. */
    ARRAY(arrival) arrivals;
    uint32_t in_flight;
};

rp_link *rp_link_create(uint64_t seed, const rp_allocator *allocator, rp_error *error) {
    rp_link *link = rpi_allocate(allocator, 1, sizeof *link);
    if (!link) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    link->allocator = allocator ? *allocator : (rp_allocator){};
    link->seed = seed;
    return link;
}

void rp_link_destroy(rp_link *link) {
    if (link) {
        rp_allocator allocator = link->allocator;
        rpi_array_free(&allocator, &link->datagrams);
        rpi_array_free(&allocator, &link->arrivals);
        rpi_free(&allocator, link);
    }
}

static bool is_within(float value, float highest) {
    return value >= 0 && value <= highest;
}

rp_status rp_link_set_faults(rp_link *link, const rp_link_faults *faults) {
    if (!link || !faults || !is_within(faults->delay, LONGEST_DELAY) || !is_within(faults->jitter, LONGEST_DELAY) ||
        !is_within(faults->loss, 1) || !is_within(faults->duplication, 1) || !is_within(faults->reordering, 1)) {
        return RP_ERROR_ARGUMENT;
    }
    link->faults = *faults;
    return RP_OK;
}

static double draw(rp_link *link) {
    return hash_fraction(hash_mix(link->seed, link->draws++));
}

static bool dispatch(rp_link *link, const rp_datagram *datagram, double now) {
    uint32_t total = link->arrivals.count;
    if (link->in_flight == total) {
        if (!array_reserve(&link->allocator, &link->datagrams, total + 1) ||
            !array_reserve(&link->allocator, &link->arrivals, total + 1)) {
            return false;
        }
        link->arrivals.at[link->arrivals.count++].place = link->datagrams.count++;
    }
    double delay = number_max(link->faults.delay + (2 * draw(link) - 1) * link->faults.jitter, 0);
    delay += draw(link) < link->faults.reordering ? REORDERING_DELAY : 0;
    arrival *arrivals = link->arrivals.at;
    arrival added = { now + delay, arrivals[link->in_flight].place };
    uint32_t index = link->in_flight++;
    for (; index > 0 && arrivals[index - 1].time <= added.time; index--) {
        arrivals[index] = arrivals[index - 1];
    }
    arrivals[index] = added;
    memcpy(&link->datagrams.at[added.place], datagram, offsetof(rp_datagram, bytes) + datagram->size);
    return true;
}

rp_status rp_link_send(rp_link *link, const rp_datagram *datagrams, uint32_t count, double now) {
    bool is_valid = link && (datagrams || count == 0) && amount_is_valid(now);
    for (uint32_t index = 0; is_valid && index < count; index++) {
        is_valid = datagrams[index].size <= RP_MAX_DATAGRAM;
    }
    if (!is_valid) {
        return RP_ERROR_ARGUMENT;
    }
    for (uint32_t index = 0; index < count; index++) {
        uint32_t copies = draw(link) < link->faults.loss ? 0 : draw(link) < link->faults.duplication ? 2 : 1;
        for (; copies > 0; copies--) {
            if (!dispatch(link, &datagrams[index], now)) {
                return RP_ERROR_MEMORY;
            }
        }
    }
    return RP_OK;
}

const rp_datagram *rp_link_receive(rp_link *link, double now) {
    if (!link || link->in_flight == 0 || !(link->arrivals.at[link->in_flight - 1].time <= now)) {
        return nullptr;
    }
    return &link->datagrams.at[link->arrivals.at[--link->in_flight].place];
}
