#include "state/timers.h"

#include <string.h>

/* A total order on what timers stand for, so the order in which they were set never shows. */
static bool is_before(const timer *a, const timer *b) {
    if (a->due != b->due) {
        return a->due < b->due;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank;
    }
    uint32_t a_place = a->place / TIMER_KIND_COUNT;
    uint32_t b_place = b->place / TIMER_KIND_COUNT;
    if (a_place != b_place) {
        return a_place < b_place;
    }
    return a->id != b->id ? a->id < b->id : a->place < b->place;
}

static list *bucket_for(rp_world *world, moment due) {
    return &world->state.wheel[(uint64_t)(due + world->tick_length - 1) / (uint64_t)world->tick_length % WHEEL_TICKS];
}

static void push_late(rp_world *world, timer reminder) {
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

static void pop_late(rp_world *world) {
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

void rpi_timer_set(rp_world *world, enum timer_kind kind, const actor_state *actor, uint32_t id, moment due,
                   moment started) {
    if (due == NEVER || (actor->flags & ACTOR_PROXY)) {
        return;
    }
    uint64_t phase = (uint64_t)(kind >= TIMER_REGEN) + (kind >= TIMER_EXPIRY);
    timer reminder = { due, phase << TIMER_PHASE_SHIFT | (uint64_t)(started > 0 ? started : 0),
                       place_of(actor->handle) * TIMER_KIND_COUNT + kind, id };
    if (due <= world->horizon) {
        push_late(world, reminder);
        return;
    }
    timer *entry = LIST_PUSH(timer, world, bucket_for(world, due));
    if (entry) {
        *entry = reminder;
    }
}

/* A merge sort that leaves alone what is in order, as periods that keep their phase are. */
static void sort(timer *timers, uint32_t count, timer *spare) {
    if (count < 2) {
        return;
    }
    uint32_t half = count / 2;
    sort(timers, half, spare);
    sort(timers + half, count - half, spare);
    if (!is_before(&timers[half], &timers[half - 1])) {
        return;
    }
    memcpy(spare, timers, half * sizeof *timers);
    for (uint32_t left = 0, right = half, out = 0; left < half; out++) {
        bool take_right = right < count && is_before(&timers[right], &spare[left]);
        timers[out] = take_right ? timers[right++] : spare[left++];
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
    uint32_t waiting = 0;
    FOR_EACH (timer, reminder, world, *bucket) {
        if (reminder->due <= world->horizon) {
            world->due.at[world->due.count++] = *reminder;
        } else {
            LIST_AT(timer, world, *bucket)[waiting++] = *reminder;
        }
    }
    /* Or one distant timer would keep, in every snapshot, the room that a busy tick needed. */
    rpi_list_assign(world, bucket, LIST_AT(timer, world, *bucket), waiting, sizeof(timer));
    sort(world->due.at, world->due.count, world->due.at + world->due.count);
}

const timer *rpi_timer_first(const rp_world *world) {
    const timer *sorted = world->due_next < world->due.count ? &world->due.at[world->due_next] : NULL;
    return world->late.count > 0 && (!sorted || is_before(world->late.at, sorted)) ? world->late.at : sorted;
}

timer rpi_timer_take(rp_world *world) {
    const timer *first = rpi_timer_first(world);
    timer taken = *first;
    if (first == world->late.at) {
        pop_late(world);
    } else {
        world->due_next++;
    }
    return taken;
}
