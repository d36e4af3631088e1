/* What starts an ability: a press, now or buffered; a held button; `auto`; or a pending switch. */
#include "abilities/abilities.h"

#include "inventory/inventory.h"
#include "state/timers.h"

/* How a press went. With no ability, nothing listens to the button. */
typedef struct attempt {
    ROW(abilities) ability;
    uint32_t refusal;
    moment buffer;
} attempt;

/* Returns whether the press is spent. The first refusal is the one reported. */
static bool try_request(rp_world *world, actor_state *actor, const request *wish, attempt *outcome) {
    uint32_t refusal = RP_REASON_NONE;
    if (!wish->combo || !rpi_combo_queue(world, actor, wish, &refusal)) {
        refusal = rpi_ability_start(world, actor, wish);
    }
    if (!refusal || !outcome->ability) {
        outcome->ability = wish->ability;
        outcome->refusal = refusal;
    }
    expression buffer = world->rules->abilities.at[wish->ability].buffer;
    if (refusal && buffer && is_alive(actor)) {
        context where = context_of(actor);
        where.item = wish->item;
        moment time = evaluate_time(world, &where, buffer);
        outcome->buffer = time > outcome->buffer ? time : outcome->buffer;
    }
    return !refusal;
}

/* A press starts the first of its abilities that can start, and only then tries combos. */
static attempt try_press(rp_world *world, actor_state *actor, uint32_t button) {
    attempt outcome = {};
    for (grant source = {}; next_grant(world, actor, &source);) {
        request wish = { .ability = source.ability, .item = source.item, .granted = true };
        if (world->rules->abilities.at[source.ability].input == button && try_request(world, actor, &wish, &outcome)) {
            return outcome;
        }
    }
    for (grant source = {}; next_grant(world, actor, &source);) {
        request wish = source.combo ? rpi_combo_request(world, actor, &source, button) : (request){};
        if (wish.ability && try_request(world, actor, &wish, &outcome)) {
            return outcome;
        }
    }
    return outcome;
}

static void refuse(rp_world *world, const actor_state *actor, attempt outcome) {
    if (outcome.refusal) {
        rpi_refuse(world, actor->handle, symbol_hash(world->rules, world->rules->abilities.at[outcome.ability].name),
                   outcome.refusal);
    }
}

static void remember(rp_world *world, actor_state *actor, uint32_t button, moment buffer) {
    press_state *entry = nullptr;
    FOR_EACH (press_state, earlier, world, actor->presses) {
        entry = earlier->button == button ? earlier : entry;
    }
    if (entry || (entry = LIST_PUSH(press_state, world, &actor->presses))) {
        *entry = (press_state){ button, world->state.now + buffer };
        set_timer(world, TIMER_STIR, actor, 0, entry->expires, 0);
        wake(world, actor);
    }
}

static void press(rp_world *world, actor_state *actor, uint32_t button) {
    attempt outcome = try_press(world, actor, button);
    if (outcome.refusal && outcome.buffer > 0) {
        remember(world, actor, button, outcome.buffer);
    } else {
        refuse(world, actor, outcome);
    }
}

void rpi_press_next(rp_world *world, actor_state *actor) {
    uint32_t button = rpi_combo_first_button(world, actor, actor->pressed);
    for (uint32_t row = 1; !button; row++) {
        button = actor->pressed & BUTTON_BIT(row) ? row : 0;
    }
    actor->pressed &= ~BUTTON_BIT(button);
    press(world, actor, button);
}

/* One that never gets its chance is refused when it runs out. */
static bool retry_presses(rp_world *world, actor_state *actor) {
    uint32_t queued = rpi_combo_take_queued(world, actor);
    if (queued) {
        press(world, actor, queued);
        return true;
    }
    FOR_EACH (press_state, early, world, actor->presses) {
        attempt outcome = try_press(world, actor, early->button);
        if (!outcome.refusal || early->expires <= world->state.now) {
            LIST_REMOVE(press_state, world, &actor->presses, early);
            refuse(world, actor, outcome);
            return true;
        }
    }
    return false;
}

static bool is_held_to_repeat(const actor_state *actor, const ability_def *def) {
    return def->repeat && (actor->buttons & BUTTON_BIT(def->input));
}

bool rpi_may_repeat(const rp_world *world, const actor_state *actor) {
    for (grant source = {}; next_grant_with(world, actor, HOOK_REPEATS, &source);) {
        const ability_def *def = &world->rules->abilities.at[source.ability];
        if (is_held_to_repeat(actor, def) && !rpi_running(world, actor, source.ability) &&
            !rpi_is_cooling(world, actor, def, true)) {
            return true;
        }
    }
    return false;
}

static bool wants_to_start(rp_world *world, const actor_state *actor, const request *wish, bool repeats) {
    const ability_def *def = &world->rules->abilities.at[wish->ability];
    if (repeats && is_held_to_repeat(actor, def)) {
        return true;
    }
    if (!def->automatic) {
        return false;
    }
    context where = context_of(actor);
    where.target = actor->target ? actor->target : actor->lock;
    where.item = wish->item;
    where.flags = actor->buttons & BUTTON_BIT(def->input) ? CONTEXT_HELD : 0;
    world->cause.draws = wish->ability << 8;
    return holds(world, &where, def->automatic);
}

bool rpi_start_switch(rp_world *world, actor_state *actor) {
    request wish = { .ability = actor->pending.group ? rpi_inventory_switch_ability(world, actor) : 0,
                     .by_itself = true };
    if (wish.ability) {
        wake(world, actor);
    }
    return wish.ability && !rpi_ability_start(world, actor, &wish);
}

bool rpi_start_waiting(rp_world *world, actor_state *actor, bool repeats) {
    if (rpi_start_switch(world, actor) || retry_presses(world, actor)) {
        return true;
    }
    uint32_t hooks = HOOK_AUTO | (repeats && actor->buttons ? HOOK_REPEATS : 0);
    for (grant source = {}; next_grant_with(world, actor, hooks, &source);) {
        request wish = { .ability = source.ability, .item = source.item, .granted = true, .by_itself = true };
        if (wants_to_start(world, actor, &wish, repeats) && !rpi_ability_start(world, actor, &wish)) {
            return true;
        }
    }
    return false;
}

void rpi_waiting_timer(rp_world *world, actor_state *actor) {
    for (uint32_t index = actor->cooldowns.count; index-- > 0;) {
        cooldown_state *cooldown = LIST_AT(cooldown_state, world, actor->cooldowns) + index;
        if (cooldown->ends <= world->state.now) {
            LIST_REMOVE(cooldown_state, world, &actor->cooldowns, cooldown);
            stir(world, actor);
        }
    }
    FOR_EACH (const press_state, early, world, actor->presses) {
        if (early->expires <= world->state.now) {
            stir(world, actor);
        }
    }
}
