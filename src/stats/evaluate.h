/* Working out expressions and tag queries. Nothing here changes the state, and no result is NaN or infinite. */
#ifndef RP_STATS_EVALUATE_H
#define RP_STATS_EVALUATE_H

#include "state/actors.h"

double rpi_evaluate(rp_world *world, const context *where, expression node);

static inline double evaluate(rp_world *world, const context *where, expression node) {
    const expression_node *root = &world->rules->nodes.at[node];
    return root->op == OP_NUMBER ? root->number : rpi_evaluate(world, where, node);
}

static inline double evaluate_or(rp_world *world, const context *where, expression node, double absent) {
    return node ? evaluate(world, where, node) : absent;
}

/* An absent condition holds. */
static inline bool holds(rp_world *world, const context *where, expression node) {
    return !node || amount_snap(evaluate(world, where, node)) != 0;
}

static inline moment evaluate_time(rp_world *world, const context *where, expression node) {
    return moment_from_seconds(evaluate(world, where, node));
}

/* Never negative, and small enough for a hit scene. */
static inline float evaluate_length(rp_world *world, const context *where, expression node, double absent) {
    return (float)number_clamp(evaluate_or(world, where, node, absent), 0, 1e6);
}

/* Floored, from 0 to `limit`. */
static inline uint32_t evaluate_count(rp_world *world, const context *where, expression node, uint32_t absent,
                                      uint32_t limit) {
    return (uint32_t)number_clamp(amount_snap(evaluate_or(world, where, node, absent)), 0, limit);
}

/* The actor that an `enum who` names, which may be 0 or stale. */
static inline rp_actor who_is(const rp_world *world, const context *where, uint32_t who) {
    if (who <= WHO_TARGET) {
        return who == WHO_SOURCE ? where->source : who == WHO_TARGET ? where->target : where->self;
    }
    if (who <= WHO_EVENT_TARGET) {
        return !where->hit ? 0 : who == WHO_EVENT_SOURCE ? where->hit->source : where->hit->target;
    }
    const actor_state *self = find_actor(world, where->self);
    return !self ? 0 : who == WHO_LOCK ? self->lock : who == WHO_ATTACKER ? self->attacker : self->owner;
}

/* The item that granted what is running, or nullptr. */
item_state *rpi_granting_item(const rp_world *world, const context *where);

/* Gives the context the values of a new instance: those `given`, and the rest of `defs` that are not constants, worked
 * out in order. They last for the instant. Returns them. */
bindings rpi_bind_values(rp_world *world, context *where, span defs, bindings given);

/* Every one of `defs`, worked out: what a caller hands over. */
bindings rpi_evaluate_values(rp_world *world, const context *where, span defs);

/* Whether a definition's tags, a span of `refs`, satisfy a query. An absent query matches nothing. */
bool rpi_tags_match(const rp_rules *rules, expression query, span tags);

/* How many times over the actor's tags satisfy a query. */
uint32_t rpi_query_count(const rp_world *world, const actor_state *actor, expression query);

uint32_t rpi_tag_count(const rp_world *world, const actor_state *actor, uint32_t tag);

#endif
