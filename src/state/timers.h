/* What is due when. Timers wait in a wheel of ticks, so a tick costs only what is due in it. */
#ifndef RP_STATE_TIMERS_H
#define RP_STATE_TIMERS_H

#include "state/actors.h"

/* Nothing repeats faster, which bounds the work of a tick. */
constexpr int SHORTEST_TIME = SECOND / 1000;

/* From its highest bits down, a timer's subject is: its actor's place; the id of an activation, effect or item, or an
 * attribute's variable; its kind; and for an effect, where in its actor's list that stood. */
constexpr int TIMER_HINT_BITS = 9;
constexpr int TIMER_ID_SHIFT = 12;
constexpr int TIMER_PLACE_SHIFT = 44;
constexpr int TIMER_PHASE_SHIFT = 62;
constexpr uint32_t NO_HINT = (1U << TIMER_HINT_BITS) - 1;
static_assert(TIMER_KIND_COUNT << TIMER_HINT_BITS == 1 << TIMER_ID_SHIFT, "the kinds must fill their bits");

static inline uint32_t timer_place(const timer *reminder) {
    return (uint32_t)(reminder->subject >> TIMER_PLACE_SHIFT);
}

static inline uint32_t timer_id(const timer *reminder) {
    return (uint32_t)(reminder->subject >> TIMER_ID_SHIFT);
}

static inline enum timer_kind timer_kind_of(const timer *reminder) {
    return (enum timer_kind)((reminder->subject >> TIMER_HINT_BITS) % TIMER_KIND_COUNT);
}

static inline uint32_t timer_phase(const timer *reminder) {
    return (uint32_t)(reminder->rank >> TIMER_PHASE_SHIFT);
}

static inline uint64_t age_rank(moment started) {
    return (uint64_t)(started > 0 ? started : 0);
}

/* A timer outlives its actor, and may then name something newer in the same place. To run that would be to run it out
 * of turn. */
static inline bool is_in_turn(const timer *reminder, moment started) {
    return (reminder->rank & ((1ULL << TIMER_PHASE_SHIFT) - 1)) == age_rank(started);
}

/* Effects only ever move towards the front of their list, so the timer's is among this many first ones. */
static inline uint32_t timer_reach(const timer *reminder, const actor_state *actor) {
    uint32_t hint = (uint32_t)reminder->subject & NO_HINT;
    return hint < NO_HINT && hint < actor->effects.count ? hint + 1 : actor->effects.count;
}

void rpi_timer_add(rp_world *world, moment due, uint64_t rank, uint64_t subject);

static inline void set_hinted_timer(rp_world *world, enum timer_kind kind, const actor_state *actor, uint32_t id,
                                    moment due, moment started, uint32_t hint) {
    if (due != NEVER && !(actor->flags & ACTOR_PROXY)) {
        uint64_t phase = (uint64_t)(kind >= TIMER_REGEN) + (kind >= TIMER_EXPIRY);
        rpi_timer_add(world, due, phase << TIMER_PHASE_SHIFT | age_rank(started),
                      (uint64_t)actor->handle << TIMER_PLACE_SHIFT | (uint64_t)id << TIMER_ID_SHIFT |
                          (uint64_t)kind << TIMER_HINT_BITS | (hint < NO_HINT ? hint : NO_HINT));
    }
}

/* `started` orders timers of one instant and phase. A time of NEVER, or a proxy, sets none. */
static inline void set_timer(rp_world *world, enum timer_kind kind, const actor_state *actor, uint32_t id, moment due,
                             moment started) {
    set_hinted_timer(world, kind, actor, id, due, started, NO_HINT);
}

/* Forgets them all, and puts the horizon at the present. */
void rpi_timers_clear(rp_world *world);

/* Moves the horizon on by one tick, and readies the timers that are due by then. */
void rpi_timers_open_tick(rp_world *world);

/* A total order on what timers stand for, so the order in which they were set never shows. Ties are the rule, and
 * their outcome is hard to guess, so it has no branch. */
static inline bool is_before(const timer *a, const timer *b) {
    return a->due < b->due + (a->rank < b->rank + (a->subject < b->subject));
}

/* The first that is due by the horizon, or nullptr. */
static inline const timer *first_timer(const rp_world *world) {
    const timer *sorted = world->due_next < world->due.count ? &world->due.at[world->due_next] : nullptr;
    return world->late.count > 0 && (!sorted || is_before(world->late.at, sorted)) ? world->late.at : sorted;
}

void rpi_timers_pop_late(rp_world *world);

static inline timer take_timer(rp_world *world, const timer *first) {
    timer taken = *first;
    if (first == world->late.at) {
        rpi_timers_pop_late(world);
    } else {
        world->due_next++;
    }
    return taken;
}

#endif
