/* Reading events and their explanations. */
#include "state/world.h"

static const rp_event *events_of(const event_log *log, uint32_t *count) {
    if (count) {
        *count = log ? log->events.count : 0;
    }
    return log ? log->events.at : nullptr;
}

const rp_event *rp_world_events(const rp_world *world, uint32_t *count) {
    return events_of(world ? &world->done : nullptr, count);
}

const rp_event *rp_world_pending_events(const rp_world *world, uint32_t *count) {
    return events_of(world ? &world->pending : nullptr, count);
}

uint32_t rp_world_explain_event(const rp_world *world, const rp_event *event, rp_contribution *contributions,
                                uint32_t capacity) {
    if (!world || !event || !event->explanation) {
        return 0;
    }
    uint32_t serial = event->explanation >> EXPLANATION_SERIAL_SHIFT;
    const event_log *log = serial == world->done.serial      ? &world->done
                           : serial == world->pending.serial ? &world->pending
                                                             : &world->preview;
    uint32_t count = 0;
    for (uint32_t index = (event->explanation & ((1U << EXPLANATION_SERIAL_SHIFT) - 1)) - 1;
         index < log->contributions.count && log->contributions.at[index].kind != RP_CONTRIBUTION_KIND_COUNT; index++) {
        LIST_OUT(contributions, capacity, count, log->contributions.at[index]);
    }
    return count;
}

#define TEXT_OF(texts, index) ((index) < COUNT_OF(texts) && (texts)[index] ? (texts)[index] : "")

const char *rp_event_kind_text(uint32_t kind) {
    static const char *const texts[] = {
        [RP_EVENT_NONE] = "none",
        [RP_EVENT_SPAWNED] = "spawned",
        [RP_EVENT_REMOVED] = "removed",
        [RP_EVENT_DAMAGE] = "damage",
        [RP_EVENT_HEAL] = "heal",
        [RP_EVENT_IMMUNE] = "immune",
        [RP_EVENT_PARRY] = "parry",
        [RP_EVENT_BLOCK] = "block",
        [RP_EVENT_DEATH] = "death",
        [RP_EVENT_ASSIST] = "assist",
        [RP_EVENT_REFUSED] = "refused",
        [RP_EVENT_ABILITY_STARTED] = "ability_started",
        [RP_EVENT_ABILITY_ENDED] = "ability_ended",
        [RP_EVENT_EFFECT_STARTED] = "effect_started",
        [RP_EVENT_EFFECT_STACKED] = "effect_stacked",
        [RP_EVENT_EFFECT_ENDED] = "effect_ended",
        [RP_EVENT_CUE] = "cue",
        [RP_EVENT_CUE_STARTED] = "cue_started",
        [RP_EVENT_CUE_ENDED] = "cue_ended",
        [RP_EVENT_CUSTOM] = "custom",
        [RP_EVENT_SHOT] = "shot",
        [RP_EVENT_IMPACT] = "impact",
        [RP_EVENT_PROJECTILE_LAUNCHED] = "projectile_launched",
        [RP_EVENT_PROJECTILE_ENDED] = "projectile_ended",
        [RP_EVENT_EXPLOSION] = "explosion",
        [RP_EVENT_PUSHED] = "pushed",
        [RP_EVENT_TURNED] = "turned",
        [RP_EVENT_LANDED] = "landed",
        [RP_EVENT_LOCK] = "lock",
        [RP_EVENT_SLOT] = "slot",
        [RP_EVENT_EQUIPPED] = "equipped",
        [RP_EVENT_UNEQUIPPED] = "unequipped",
        [RP_EVENT_ACTIVATED] = "activated",
        [RP_EVENT_DEACTIVATED] = "deactivated",
        [RP_EVENT_BROKEN] = "broken",
        [RP_EVENT_SELECTED] = "selected",
        [RP_EVENT_RESIZED] = "resized",
        [RP_EVENT_ROUND_STARTED] = "round_started",
        [RP_EVENT_ROUND_ENDED] = "round_ended",
        [RP_EVENT_MATCH_ENDED] = "match_ended",
        [RP_EVENT_CHAIN_STOPPED] = "chain_stopped",
    };
    return TEXT_OF(texts, kind);
}

const char *rp_reason_text(uint32_t reason) {
    static const char *const texts[] = {
        [RP_REASON_NONE] = "none",
        [RP_REASON_DEAD] = "dead",
        [RP_REASON_NOT_GRANTED] = "not_granted",
        [RP_REASON_RUNNING] = "running",
        [RP_REASON_COOLDOWN] = "cooldown",
        [RP_REASON_TAGS] = "tags",
        [RP_REASON_CONDITION] = "condition",
        [RP_REASON_COST] = "cost",
        [RP_REASON_IMMUNE] = "immune",
        [RP_REASON_NO_SLOT] = "no_slot",
        [RP_REASON_NO_ITEM] = "no_item",
        [RP_REASON_NOT_ACCEPTED] = "not_accepted",
        [RP_REASON_FULL] = "full",
        [RP_REASON_WEIGHT] = "weight",
        [RP_REASON_OCCUPIED] = "occupied",
        [RP_REASON_REACH] = "reach",
    };
    return TEXT_OF(texts, reason);
}

const char *rp_contribution_kind_text(uint32_t kind) {
    static const char *const texts[] = {
        [RP_CONTRIBUTION_BASE] = "base",         [RP_CONTRIBUTION_ADD] = "add",
        [RP_CONTRIBUTION_PERCENT] = "percent",   [RP_CONTRIBUTION_MULTIPLY] = "multiply",
        [RP_CONTRIBUTION_OVERRIDE] = "override", [RP_CONTRIBUTION_OUTDONE] = "outdone",
        [RP_CONTRIBUTION_LIMIT] = "limit",       [RP_CONTRIBUTION_STEP] = "step",
        [RP_CONTRIBUTION_ZONE] = "zone",         [RP_CONTRIBUTION_LETHAL] = "lethal",
        [RP_CONTRIBUTION_FALLOFF] = "falloff",   [RP_CONTRIBUTION_HOOK] = "hook",
        [RP_CONTRIBUTION_ABSORB] = "absorb",
    };
    return TEXT_OF(texts, kind);
}
