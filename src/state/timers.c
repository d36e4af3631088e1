#include "state/timers.h"

#include <string.h>

static list *bucket_for(rp_world *world, moment due) {
    return &world->state.wheel[(uint64_t)(due + world->tick_length - 1) / (uint64_t)world->tick_length % WHEEL_TICKS];
}

OUT_OF_LINE static void push_late(rp_world *world, timer reminder) {
    if (!WORLD_RESERVE(world, &world->late, world->late.count + 1)) {
        return;
    }
    timer *heap = world->late.at;
    uint32_t index = world->late.count++;
    for (; index > 0 && is_before(&reminder, &heap[(index - 1) / 2]); index = (index - 1) / 2) {
        heap[index] = heap[(index - 1) / 2];
    }
    heap[index] = reminder;
}

void rpi_timers_pop_late(rp_world *world) {
    timer *heap = world->late.at;
    uint32_t count = --world->late.count;
    uint32_t index = 0;
    for (uint32_t child = 1; child < count; child = index * 2 + 1) {
        child += child + 1 < count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &heap[count])) {
            break;
        }
        heap[index] = heap[child];
        index = child;
    }
    heap[index] = heap[count];
}

void rpi_timer_add(rp_world *world, moment due, uint64_t rank, uint64_t subject) {
    if (due <= world->horizon) {
        push_late(world, (timer){ due, rank, subject });
        return;
    }
    timer *entry = LIST_PUSH(timer, world, bucket_for(world, due));
    if (entry) {
        *entry = (timer){ due, rank, subject };
    }
}

static void merge(timer *timers, uint32_t half, uint32_t count, timer *spare) {
    memcpy(spare, timers, half * sizeof *timers);
    const timer *left = spare;
    const timer *right = timers + half;
    const timer *end = timers + count;
    while (left < spare + half && right < end) {
        size_t takes_right = is_before(right, left);
        const timer *both[] = { left, right };
        *timers++ = *both[takes_right];
        right += takes_right;
        left += 1 - takes_right;
    }
    while (left < spare + half) {
        *timers++ = *left++;
    }
}

static void insert_each(timer *timers, uint32_t ordered, uint32_t count) {
    for (uint32_t index = ordered; index < count; index++) {
        timer moved = timers[index];
        timer *at = timers + index;
        for (; at > timers && is_before(&moved, at - 1); at--) {
            *at = at[-1];
        }
        *at = moved;
    }
}

/* A merge sort that leaves alone what is in order, as periods that keep their phase are. */
static void sort(timer *timers, uint32_t count, timer *spare) {
    enum { FEW = 8 };
    uint32_t ordered = 1;
    while (ordered < count && !is_before(&timers[ordered], &timers[ordered - 1])) {
        ordered++;
    }
    if (ordered >= count) {
        return;
    }
    if (count <= FEW) {
        insert_each(timers, ordered, count);
        return;
    }
    uint32_t half = ordered > count / 2 ? ordered : count / 2;
    if (half > ordered) {
        sort(timers, half, spare);
    }
    sort(timers + half, count - half, spare);
    if (is_before(&timers[half], &timers[half - 1])) {
        merge(timers, half, count, spare);
    }
}

void rpi_timers_clear(rp_world *world) {
    world->horizon = world->state.now;
    world->due.count = 0;
    world->due_next = 0;
    world->late.count = 0;
    for (uint32_t tick = 0; tick < WHEEL_TICKS; tick++) {
        rpi_list_free(world, &world->state.wheel[tick]);
    }
}

void rpi_timers_open_tick(rp_world *world) {
    world->horizon += world->tick_length;
    world->due.count = 0;
    world->due_next = 0;
    list *bucket = bucket_for(world, world->horizon);
    if (bucket->count == 0 || !WORLD_RESERVE(world, &world->due, bucket->count * 2)) {
        return;
    }
    /* Periods come nearly in order, so they are kept apart from the later phases. */
    timer *spare = world->due.at + bucket->count;
    timer *first = world->due.at;
    timer *later = spare;
    timer *waiting = LIST_AT(timer, world, *bucket);
    FOR_EACH (timer, reminder, world, *bucket) {
        *(reminder->due > world->horizon ? waiting++ : timer_phase(reminder) == 0 ? first++ : later++) = *reminder;
    }
    memcpy(first, spare, (size_t)(later - spare) * sizeof *spare);
    world->due.count = (uint32_t)(first - world->due.at + (later - spare));
    /* Or one distant timer would keep, in every snapshot, the room that a busy tick needed. */
    rpi_list_assign(world, bucket, LIST_AT(timer, world, *bucket), bucket->count - world->due.count, sizeof(timer));
    sort(world->due.at, world->due.count, spare);
}
