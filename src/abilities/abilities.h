/* Abilities: what starts them, and their timelines. A timeline only queues its actions; the world runs the queue. */
#ifndef RP_ABILITIES_ABILITIES_H
#define RP_ABILITIES_ABILITIES_H

#include "stats/effects.h"

/* ---- grants.c ---- */

/* One way in which an actor has an ability: directly, or as a move of a combo. */
typedef struct grant {
    ROW(abilities) ability;
    ROW(combos) combo;
    uint32_t item;
    uint32_t effect, entry; /* how far the walk has come */
} grant;

/* Walks the abilities, and then the combos (with no ability), of each effect that has one of the `hooks`, oldest first.
 * Start from a zeroed one. */
static inline bool next_grant_with(const rp_world *world, const actor_state *actor, uint32_t hooks, grant *walk) {
    for (; (actor->hooks & hooks) && walk->effect < actor->effects.count; walk->effect++) {
        const effect_state *effect = effect_at(world, actor, walk->effect);
        const effect_def *def = active_def(world, effect);
        if ((def->hooks & hooks) && walk->entry < def->abilities.count + def->combos.count) {
            const uint32_t *refs = world->rules->refs.at;
            bool direct = walk->entry < def->abilities.count;
            walk->ability = direct ? refs[def->abilities.first + walk->entry] : 0;
            walk->combo = direct ? 0 : refs[def->combos.first + walk->entry - def->abilities.count];
            walk->item = effect->item;
            walk->entry++;
            return true;
        }
        walk->entry = 0;
    }
    return false;
}

static inline bool next_grant(const rp_world *world, const actor_state *actor, grant *walk) {
    return next_grant_with(world, actor, HOOK_ABILITIES, walk);
}

/* The oldest grant of an ability, by `*item` if that is given. */
bool rpi_find_grant(const rp_world *world, const actor_state *actor, uint32_t ability, const uint32_t *item,
                    grant *found);

/* ---- activation.c ---- */

typedef struct request {
    ROW(abilities) ability;
    ROW(combos) combo;
    ROW(buttons) button;
    uint32_t item;
    rp_actor target; /* [the input's, or the locked enemy] */
    bindings values;
    bool granted;
    bool by_itself; /* a repeat, `auto` or a switch, which start once a tick at most */
} request;

static inline const ability_def *ability_of(const rp_world *world, const activation_state *activation) {
    return &world->rules->abilities.at[activation->ability];
}

activation_state *rpi_running(const rp_world *world, const actor_state *actor, uint32_t ability);
bool rpi_is_cooling(const rp_world *world, const actor_state *actor, const ability_def *def, bool by_itself);

/* Why it could not start now, as an RP_REASON_, or 0. `where` gets the context in which it would. */
uint32_t rpi_ability_refusal(rp_world *world, const actor_state *actor, const request *wish, context *where);

/* Starts it, or returns why not. */
uint32_t rpi_ability_start(rp_world *world, actor_state *actor, const request *wish);

void rpi_ability_end(rp_world *world, actor_state *actor, activation_state *activation, bool cancelled);

/* Cancels those whose tags match a query; with a query of 0, all. */
void rpi_abilities_cancel(rp_world *world, actor_state *actor, expression query);

/* Ends those that a change cancels, and retimes the rest. */
void rpi_abilities_settle(rp_world *world, actor_state *actor, change_mask changed);

/* ---- timeline.c ---- */

constexpr double SLOWEST_RATE = 1e-4;
constexpr double FASTEST_RATE = 1e3;

context rpi_activation_context(const rp_world *world, const actor_state *actor, const activation_state *activation);

/* How far along its timeline it is now. */
moment rpi_timeline_position(const rp_world *world, const activation_state *activation);

/* Works out its duration and when each action is due. */
void rpi_timeline_plan(rp_world *world, activation_state *activation, const context *where);

/* Queues the actions that are due, and sets the timer for what comes next. */
void rpi_timeline_play(rp_world *world, actor_state *actor, activation_state *activation);

/* Sets the timer alone. */
void rpi_timeline_schedule(rp_world *world, const actor_state *actor, activation_state *activation);

/* Reads its rate again. */
void rpi_timeline_retime(rp_world *world, actor_state *actor, activation_state *activation, const context *where);

/* Jumps to whatever it does next. */
void rpi_timeline_advance(rp_world *world, const actor_state *actor, activation_state *activation);

/* What TIMER_ACTIONS and TIMER_CLOSE do. */
void rpi_timeline_timer(rp_world *world, actor_state *actor, activation_state *activation, enum timer_kind kind);

/* ---- combos.c ---- */

/* The first of these buttons that one of the actor's combos lists at present, or 0. */
uint32_t rpi_combo_first_button(const rp_world *world, const actor_state *actor, uint64_t buttons);

/* What a press asks of a combo; no ability if it has no use for the button. */
request rpi_combo_request(const rp_world *world, const actor_state *actor, const grant *source, uint32_t button);

/* While a move runs, a press can only be queued. Returns false if none is running; else `refusal` says how it went. */
bool rpi_combo_queue(rp_world *world, actor_state *actor, const request *wish, uint32_t *refusal);

/* Takes the press that waited for a move that has now ended, or returns 0. */
uint32_t rpi_combo_take_queued(rp_world *world, actor_state *actor);

void rpi_combo_started(rp_world *world, actor_state *actor, const activation_state *move);
void rpi_combo_ended(rp_world *world, actor_state *actor, const activation_state *move, bool cancelled);

/* ---- presses.c ---- */

/* Acts on one of the buttons that the actor pressed this tick. */
void rpi_press_next(rp_world *world, actor_state *actor);

/* False if no button that it holds could start anything again. */
bool rpi_may_repeat(const rp_world *world, const actor_state *actor);

/* Starts one thing that the actor was waiting to: a switch, a buffered press, `auto` or a repeat. False if none can. */
bool rpi_start_waiting(rp_world *world, actor_state *actor, bool repeats);
bool rpi_start_switch(rp_world *world, actor_state *actor);

static inline bool is_waiting(const actor_state *actor) {
    return (actor->hooks & HOOK_AUTO) || actor->buttons || actor->presses.count + actor->combos.count > 0 ||
           actor->pending.group;
}

/* What TIMER_STIR does. */
void rpi_waiting_timer(rp_world *world, actor_state *actor);

/* ---- actions.c ---- */

/* Does one action, in a context that lasts for the instant. */
void rpi_perform(rp_world *world, const context *where, const action_def *action);

/* ---- find.c ---- */

void rpi_find(rp_world *world, const context *where, const find_def *find, rp_vec3 center);

#endif
