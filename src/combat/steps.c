#include "combat/steps.h"

#include "combat/assign.h"
#include "stats/effects.h"
#include "stats/formula.h"

/* A type of 0 is every part. */
static bool is_of(const passage *path, const damage_part *part, uint32_t type) {
    return !type || tag_matches(path->world->rules, type, part->type);
}

/* Negative if the hit has no part of that type. */
static double total_of(const passage *path, uint32_t type) {
    double total = -1;
    for (const damage_part *part = path->blow->parts; part < path->blow->parts + path->blow->part_count; part++) {
        total = is_of(path, part, type) ? number_max(total, 0) + part->amount : total;
    }
    return total;
}

/* The parts keep their proportions. */
static void set_total(passage *path, uint32_t type, double amount) {
    double before = total_of(path, type);
    amount = number_clamp(amount, 0, AMOUNT_LIMIT);
    amount = amount < 1e-20 ? 0 : amount;
    for (damage_part *part = path->blow->parts; part < path->blow->parts + path->blow->part_count; part++) {
        if (is_of(path, part, type)) {
            part->amount = before > 0 ? amount * (part->amount / before) : amount;
            amount = before > 0 ? amount : 0;
        }
    }
    path->blow->amount = total_of(path, 0);
}

static void note(const passage *path, double before, uint32_t kind, rp_name name, rp_actor whose) {
    if (path->notes) {
        double after = path->blow->amount;
        double operand = kind == RP_CONTRIBUTION_ABSORB ? before - after : before > 0 ? after / before : 1;
        rpi_note(path->world, path->notes,
                 (rp_contribution){ name, amount_snap(operand), amount_snap(before), amount_snap(after), kind, whose });
    }
}

void rpi_passage_scale(passage *path, double amount, uint32_t kind, rp_name name, rp_actor whose) {
    double before = path->blow->amount;
    set_total(path, 0, amount);
    note(path, before, kind, name, whose);
}

static void absorb(passage *path, const step_def *step) {
    rp_world *world = path->world;
    attribute_ref pool = find_attribute(world, path->target, step->absorb);
    double wanted = total_of(path, step->type);
    double room = pool.attribute ? pool.attribute->base - number_max(pool.attribute->min, 0) : 0;
    double taken = amount_snap(number_min(wanted, room));
    if (!pool.attribute || taken <= 0) {
        return;
    }
    double before = path->blow->amount;
    if (!path->preview) {
        write_base(world, pool, pool.attribute->base - taken);
    }
    path->absorbed += taken;
    set_total(path, step->type, wanted - taken);
    note(path, before, RP_CONTRIBUTION_ABSORB, symbol_hash(world->rules, world->rules->variables.at[step->absorb].name),
         path->blow->target);
}

static void take_outcome(passage *path, uint32_t outcome) {
    static const uint32_t marks[OUTCOME_COUNT] = { [OUTCOME_ALLOW] = HIT_ALLOWED,
                                                   [OUTCOME_BLOCKED] = RP_EVENT_BLOCKED,
                                                   [OUTCOME_CRITICAL] = RP_EVENT_CRITICAL,
                                                   [OUTCOME_LETHAL] = RP_EVENT_LETHAL };
    path->blow->flags |= marks[outcome];
    if (outcome == OUTCOME_MISS || outcome == OUTCOME_IMMUNE || outcome == OUTCOME_PARRIED) {
        path->stopped = outcome;
        set_total(path, 0, 0);
    }
}

/* The actions run later, and should see the hit as this step did. */
static void queue_actions(passage *path, const context *where, const step_def *step) {
    context *queued = rpi_queue_reaction(path->world, where, step, step->actions);
    hit *seen = queued ? SCRATCH(hit, path->world, 1) : nullptr;
    if (seen) {
        *seen = *path->blow;
        queued->hit = seen;
    }
}

static void run_step(passage *path, const step_def *step, const context *where) {
    rp_world *world = path->world;
    hit *blow = path->blow;
    double before = blow->amount;
    blow->amount = total_of(path, step->type);
    if (blow->amount < 0 || !holds(world, where, step->condition)) {
        blow->amount = before;
        return;
    }
    double amount = evaluate_or(world, where, step->amount, blow->amount);
    if (!path->preview) {
        rpi_assign(world, where, step->change, where->self, 1, false);
        queue_actions(path, where, step);
    }
    set_total(path, step->type, amount);
    take_outcome(path, step->outcome);
    if (blow->amount != before || step->outcome) {
        note(path, before, RP_CONTRIBUTION_STEP, symbol_hash(world->rules, step->name ? step->name : where->cause),
             where->self);
    }
    if (step->absorb && !path->stopped) {
        absorb(path, step);
    }
}

static void run_list(passage *path, span steps, enum stage stage, context *where) {
    where->source = path->blow->source;
    where->target = path->blow->target;
    where->hit = path->blow;
    where->flags &= ~(uint32_t)CONTEXT_PERIODIC;
    FOR_SPAN (const step_def, step, path->world->rules->steps, steps) {
        bool in_turn = stage != STAGE_DEFEND || (step->outcome == OUTCOME_BLOCKED) == path->blocking;
        if (step->stage == stage && in_turn && !path->stopped) {
            run_step(path, step, where);
        }
    }
}

static void run_effects(passage *path, const actor_state *actor, enum stage stage, bool incoming) {
    uint32_t hook = incoming ? HOOK_INCOMING(stage) : HOOK_OUTGOING(stage);
    if (!actor || !(actor->hooks & hook)) {
        return;
    }
    FOR_EACH (const effect_state, effect, path->world, actor->effects) {
        const effect_def *def = active_def(path->world, effect);
        if (def->hooks & hook) {
            context where;
            rpi_carrier_context(path->world, actor, effect, &where);
            run_list(path, incoming ? def->incoming : def->outgoing, stage, &where);
        }
    }
}

void rpi_run_steps(passage *path, enum stage stage) {
    if (path->blow->attack->steps.count > 0) {
        context where = *path->blow->sent;
        run_list(path, path->blow->attack->steps, stage, &where);
    }
    run_effects(path, path->sender, stage, false);
    run_effects(path, path->owner, stage, false);
    run_effects(path, path->target, stage, true);
}
