/* The pipeline. Read `pass` for the stages in order. Nothing runs from inside it: reactions are queued. */
#include "combat/life.h"
#include "combat/steps.h"
#include "state/host.h"
#include "stats/effects.h"
#include "stats/formula.h"

/* Returns whether the hit goes on, as each stage does. */
static bool steps(passage *path, enum stage stage) {
    if (!(path->hooks & (HOOK_INCOMING(stage) | HOOK_OUTGOING(stage)))) {
        return true;
    }
    rpi_run_steps(path, stage);
    return !path->stopped;
}

static bool may_hurt(const passage *path) {
    const hit *blow = path->blow;
    const context *sent = blow->sent;
    const rules_settings *settings = &path->world->rules->settings;
    if (!blow->source || (blow->flags & HIT_ALLOWED) ||
        ((sent->flags & CONTEXT_CARRIED) && sent->self == blow->target)) {
        return true;
    }
    if (blow->target == blow->source || blow->target == sent->sender) {
        return settings->self_damage || blow->attack->self_damage;
    }
    return sent->side != path->target->side || settings->friendly_fire || blow->attack->friendly_fire;
}

static bool miss(passage *path) {
    path->stopped = OUTCOME_MISS;
    return false;
}

/* Steps here may allow a hit, so they see those between allies too. */
static bool filter(passage *path) {
    bool goes_on = steps(path, STAGE_FILTER);
    return may_hurt(path) ? goes_on : miss(path);
}

/* Blocks come last, so that nobody pays for blocking what they also parry or are immune to. */
static bool defend(passage *path) {
    if (!steps(path, STAGE_DEFEND)) {
        return false;
    }
    path->blocking = true;
    return steps(path, STAGE_DEFEND);
}

static const zone_def *zone_among(const rp_rules *rules, span zones, rp_name name) {
    FOR_SPAN (const zone_def, zone, rules->zones, zones) {
        if (symbol_hash(rules, zone->name) == name) {
            return zone;
        }
    }
    return nullptr;
}

OUT_OF_LINE static void scale_by_zone(passage *path) {
    rp_world *world = path->world;
    hit *blow = path->blow;
    const zone_def *own = zone_among(world->rules, blow->attack->zones, blow->zone);
    const zone_def *rule = own ? own : zone_among(world->rules, type_of(world, path->target)->zones, blow->zone);
    if (rule && rule->lethal) {
        blow->flags |= RP_EVENT_LETHAL;
    } else if (rule) {
        context where = own ? *blow->sent : context_of(path->target);
        where.target = blow->target;
        where.hit = blow;
        rpi_passage_scale(path, blow->amount * evaluate(world, &where, rule->multiplier), RP_CONTRIBUTION_ZONE,
                          blow->zone, own ? blow->source : blow->target);
    }
}

static bool zone(passage *path) {
    if (path->blow->zone) {
        scale_by_zone(path);
    }
    return steps(path, STAGE_ZONE);
}

/* A hit that has been brought to nothing, as by a shield, does not kill. */
static bool is_lethal(const passage *path) {
    return (path->blow->flags & RP_EVENT_LETHAL) && path->blow->amount > 0;
}

OUT_OF_LINE static bool ask_hook(passage *path) {
    rp_world *world = path->world;
    rp_event shown = { .time = world->state.now, .kind = RP_EVENT_DAMAGE, .actor = path->blow->target };
    describe_hit(world, path->blow, &shown);
    rpi_event_out(world, &shown);
    double answer = world->desc.hooks.modify_hit(world->desc.hooks.context, &shown);
    if (answer >= 0 && answer != shown.amount) {
        rpi_passage_scale(path, answer, RP_CONTRIBUTION_HOOK, 0, 0);
    }
    return answer < 0 ? miss(path) : true;
}

static bool scale(passage *path) {
    if (!is_lethal(path)) {
        if (path->blow->falloff != 1) {
            rpi_passage_scale(path, path->blow->amount * path->blow->falloff, RP_CONTRIBUTION_FALLOFF, 0, 0);
        }
        if (!steps(path, STAGE_SCALE) || !steps(path, STAGE_TAKEN)) {
            return false;
        }
    }
    return !path->world->desc.hooks.modify_hit || path->preview || ask_hook(path);
}

/* Leaves the hit's amount at all that was dealt. */
static bool absorb(passage *path) {
    rp_world *world = path->world;
    hit *blow = path->blow;
    if (!is_lethal(path)) {
        steps(path, STAGE_ABSORB);
    }
    attribute_state *health = own_attribute(world, path->target, world->rules->settings.health);
    double left = health ? number_max(health->base - number_max(health->min, 0), 0) : 0;
    bool lethal = is_lethal(path);
    double lost = amount_snap(blow->amount);
    if (lethal || lost > left) {
        lost = amount_snap(left);
        rpi_passage_scale(path, lost, lethal ? RP_CONTRIBUTION_LETHAL : RP_CONTRIBUTION_LIMIT, lethal ? blow->zone : 0,
                          blow->target);
    }
    blow->flags &= lethal ? UINT32_MAX : ~(uint32_t)RP_EVENT_LETHAL;
    blow->amount = path->absorbed > 0 ? amount_snap(lost + path->absorbed) : lost;
    if (!health || lost == 0 || (path->target->flags & ACTOR_PROXY)) {
        return !path->stopped;
    }
    if (lost >= health->base && !world->predicting) {
        blow->flags |= RP_EVENT_KILLED;
    }
    if (!path->preview) {
        rpi_health_store(world, health, path->target, health->base - lost);
    }
    return !path->stopped;
}

/* Returns the kind of event that it ends in, or 0 if it never happened. */
static uint32_t pass(passage *path) {
    if (filter(path) && defend(path) && zone(path) && scale(path) && absorb(path)) {
        return RP_EVENT_DAMAGE;
    }
    return path->stopped == OUTCOME_PARRIED ? RP_EVENT_PARRY : path->stopped == OUTCOME_IMMUNE ? RP_EVENT_IMMUNE : 0;
}

static inline passage begin_passage(rp_world *world, hit *blow) {
    passage path = { .world = world, .blow = blow, .target = find_actor(world, blow->target) };
    path.sender = find_actor(world, blow->sent->sender);
    path.owner = blow->source != blow->sent->sender ? find_actor(world, blow->source) : nullptr;
    uint32_t outgoing = (path.sender ? path.sender->hooks : 0) | (path.owner ? path.owner->hooks : 0);
    path.hooks = blow->attack->steps.count > 0 ? UINT32_MAX : outgoing | (path.target ? path.target->hooks : 0);
    return path;
}

/* As `pass`, with an explanation in the log. `explanation` gets what an event calls that. */
OUT_OF_LINE static uint32_t pass_explained(passage *path, event_log *log, uint32_t *explanation) {
    const hit *blow = path->blow;
    rp_name cause = blow->cause ? blow->cause : symbol_hash(path->world->rules, blow->sent->cause);
    double raw = amount_snap(blow->raw);
    *explanation = log->serial << EXPLANATION_SERIAL_SHIFT | (log->contributions.count + 1);
    path->notes = &log->contributions;
    rpi_note(path->world, path->notes, (rp_contribution){ cause, raw, 0, raw, RP_CONTRIBUTION_BASE, blow->source });
    uint32_t outcome = pass(path);
    rpi_note(path->world, path->notes, (rp_contribution){ .kind = RP_CONTRIBUTION_KIND_COUNT });
    return outcome;
}

static void report(passage *path, uint32_t kind, uint32_t explanation) {
    rp_event *event = rpi_emit(path->world, kind, path->blow->target);
    describe_hit(path->world, path->blow, event);
    event->explanation = explanation;
}

static void queue_on_target(passage *path, span actions) {
    context *queued = actions.count > 0 ? rpi_queue_actions(path->world, path->blow->sent, actions) : nullptr;
    if (queued) {
        queued->subject = path->blow->target;
        queued->target = path->blow->target;
        queued->hit = path->blow;
        queued->flags &= ~(uint32_t)CONTEXT_ORIGIN;
    }
}

static void react_to_damage(passage *path, uint32_t explanation) {
    rp_world *world = path->world;
    const hit *blow = path->blow;
    if (blow->flags & RP_EVENT_BLOCKED) {
        report(path, RP_EVENT_BLOCK, explanation);
    }
    if (blow->amount > 0) {
        report(path, RP_EVENT_DAMAGE, explanation);
        rpi_remember_attacker(world, path->target, blow->source, blow->sent->side);
    }
    queue_on_target(path, blow->attack->on_hit);
    if (blow->flags & RP_EVENT_BLOCKED) {
        trigger(world, path->target, TRIGGER_BLOCKED, blow);
    }
    trigger(world, path->target, TRIGGER_DAMAGED, blow);
    trigger(world, path->sender, TRIGGER_DEALT_DAMAGE, blow);
    trigger(world, path->owner, TRIGGER_DEALT_DAMAGE, blow);
    if (blow->flags & RP_EVENT_KILLED) {
        rpi_kill(world, path->target, blow->source, blow);
    }
}

FLATTENED void rpi_hit_land(rp_world *world, hit *blow) {
    passage path = begin_passage(world, blow);
    if (!is_alive(path.target)) {
        return;
    }
    take_up(world, &blow->from);
    uint32_t explanation = 0;
    uint32_t outcome =
        world->desc.flags & RP_WORLD_EXPLAIN ? pass_explained(&path, &world->pending, &explanation) : pass(&path);
    if (outcome == RP_EVENT_DAMAGE) {
        react_to_damage(&path, explanation);
    } else if (outcome) {
        report(&path, outcome, explanation);
    }
    if (outcome == RP_EVENT_PARRY) {
        queue_on_target(&path, blow->attack->on_parry);
        trigger(world, path.target, TRIGGER_PARRIED, blow);
        trigger(world, path.sender, TRIGGER_WAS_PARRIED, blow);
    }
}

void rpi_hit_preview(rp_world *world, hit *blow, rp_event *outcome) {
    passage path = begin_passage(world, blow);
    path.preview = true;
    world->preview.contributions.count = 0;
    *outcome = (rp_event){ .time = world->state.now, .actor = blow->target };
    uint32_t explanation = 0;
    outcome->kind = is_alive(path.target) ? pass_explained(&path, &world->preview, &explanation) : RP_EVENT_NONE;
    if (outcome->kind) {
        describe_hit(world, blow, outcome);
        outcome->explanation = explanation;
    }
}
