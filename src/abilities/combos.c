/* Combos: graphs in which each press leads from one move to the next. */
#include "abilities/abilities.h"

static combo_state *progress_of(const rp_world *world, const actor_state *actor, uint32_t combo) {
    FOR_EACH (combo_state, progress, world, actor->combos) {
        if (progress->combo == combo) {
            return progress;
        }
    }
    return nullptr;
}

static const combo_move_def *find_move(const rp_rules *rules, uint32_t combo, uint32_t from, uint64_t buttons) {
    FOR_SPAN (const combo_move_def, move, rules->combo_moves, rules->combos.at[combo].moves) {
        if (move->from == from && (buttons & BUTTON_BIT(move->input))) {
            return move;
        }
    }
    return nullptr;
}

/* A button that the present move has no entry for starts the combo afresh. */
static const combo_move_def *next_move(const rp_world *world, const actor_state *actor, uint32_t combo,
                                       uint64_t buttons) {
    const combo_state *progress = progress_of(world, actor, combo);
    const combo_move_def *move = progress && world->state.now <= progress->closes
                                     ? find_move(world->rules, combo, progress->move, buttons)
                                     : nullptr;
    return move ? move : find_move(world->rules, combo, 0, buttons);
}

uint32_t rpi_combo_first_button(const rp_world *world, const actor_state *actor, uint64_t buttons) {
    for (grant source = {}; next_grant(world, actor, &source);) {
        const combo_move_def *move = source.combo ? next_move(world, actor, source.combo, buttons) : nullptr;
        if (move) {
            return move->input;
        }
    }
    return 0;
}

request rpi_combo_request(const rp_world *world, const actor_state *actor, const grant *source, uint32_t button) {
    const combo_move_def *move = next_move(world, actor, source->combo, BUTTON_BIT(button));
    return (request){
        .ability = move ? move->to : 0, .combo = source->combo, .button = button, .item = source->item, .granted = true
    };
}

bool rpi_combo_queue(rp_world *world, actor_state *actor, const request *wish, uint32_t *refusal) {
    combo_state *progress = progress_of(world, actor, wish->combo);
    const activation_state *move =
        progress && progress->closes == NEVER ? rpi_running(world, actor, progress->move) : nullptr;
    if (!move) {
        return false;
    }
    context where = rpi_activation_context(world, actor, move);
    moment buffer = evaluate_time(world, &where, world->rules->combos.at[wish->combo].buffer);
    bool in_time = !progress->queued && move->duration - where.elapsed <= buffer;
    progress->queued = in_time ? wish->button : progress->queued;
    *refusal = in_time ? RP_REASON_NONE : RP_REASON_RUNNING;
    return true;
}

uint32_t rpi_combo_take_queued(rp_world *world, actor_state *actor) {
    FOR_EACH (combo_state, progress, world, actor->combos) {
        uint32_t button = progress->queued;
        if (button && progress->closes != NEVER) {
            progress->queued = 0;
            return button;
        }
    }
    return 0;
}

void rpi_combo_started(rp_world *world, actor_state *actor, const activation_state *move) {
    combo_state *progress = move->combo ? progress_of(world, actor, move->combo) : nullptr;
    if (move->combo && (progress || (progress = LIST_PUSH(combo_state, world, &actor->combos)))) {
        *progress = (combo_state){ .combo = move->combo, .move = move->ability, .closes = NEVER };
    }
}

void rpi_combo_ended(rp_world *world, actor_state *actor, const activation_state *move, bool cancelled) {
    combo_state *progress = progress_of(world, actor, move->combo);
    if (progress && cancelled) {
        LIST_REMOVE(combo_state, world, &actor->combos, progress);
    } else if (progress) {
        context where = rpi_activation_context(world, actor, move);
        progress->closes = world->state.now + evaluate_time(world, &where, world->rules->combos.at[move->combo].window);
    }
}
