/* Explanations: why an attribute or a hit came to what it did, as the list of what contributed, in order. */
#ifndef RIPOSTE_EXPLAIN_H
#define RIPOSTE_EXPLAIN_H

#include <riposte/world.h>

enum {
    RP_CONTRIBUTION_BASE, /* an attribute's base, or a hit's raw amount */
    RP_CONTRIBUTION_ADD,  /* the modifiers, each with its `operand` */
    RP_CONTRIBUTION_PERCENT,
    RP_CONTRIBUTION_MULTIPLY,
    RP_CONTRIBUTION_OVERRIDE,
    RP_CONTRIBUTION_OUTDONE, /* a modifier that did not count, since its group has a stronger one */
    RP_CONTRIBUTION_LIMIT,   /* an attribute's bounds, or the health that was left to take */
    RP_CONTRIBUTION_STEP,    /* a step of the hit pipeline */
    RP_CONTRIBUTION_ZONE,
    RP_CONTRIBUTION_LETHAL,
    RP_CONTRIBUTION_FALLOFF, /* distance from a blast, or what a shot lost on its way */
    RP_CONTRIBUTION_HOOK,
    RP_CONTRIBUTION_ABSORB, /* a pool took `operand` of the hit */
    RP_CONTRIBUTION_KIND_COUNT
};

typedef struct rp_contribution {
    rp_name name;   /* of the effect, item, perk, step, zone or pool */
    double operand; /* for a step or a zone, the factor that it came to */
    double before, after;
    uint32_t kind;
    rp_actor actor; /* whose it is, or who sent it */
} rp_contribution;

/* "base", "percent" and so on. */
RP_API const char *rp_contribution_kind_text(uint32_t kind);

/* The last `after` is the attribute's current value. */
RP_API uint32_t rp_actor_explain(rp_world *world, rp_actor actor, rp_name attribute, rp_contribution *contributions,
                                 uint32_t capacity);

/* For a damage, block, parry or immune event that is still valid, in a world made with RP_WORLD_EXPLAIN. The last
 * `after` is what health lost. */
RP_API uint32_t rp_world_explain_event(const rp_world *world, const rp_event *event, rp_contribution *contributions,
                                       uint32_t capacity);

/* The event that an RP_COMMAND_DAMAGE or RP_COMMAND_HIT would raise now, RP_EVENT_NONE if it would not land, with its
 * explanation. Nothing changes and no hook is called. The explanation is valid until the next preview. */
RP_API rp_status rp_world_preview(rp_world *world, const rp_command *command, rp_event *outcome);

#endif
