/* An attribute's value, always worked out afresh from the rules, its base and the effects that are live. */
#ifndef RP_STATS_FORMULA_H
#define RP_STATS_FORMULA_H

#include "stats/attributes.h"

/* A pool does so only until it has first settled, so that it starts as full as its gear allows. */
static inline bool follows_rules(const attribute_state *attribute) {
    return !(attribute->flags & ATTRIBUTE_WRITTEN) &&
           (!(attribute->flags & ATTRIBUTE_POOL) || (attribute->flags & ATTRIBUTE_FRESH));
}

/* In which the attribute's own expressions are read. */
void rpi_attribute_context(const rp_world *world, const attribute_ref *ref, context *where);

/* Brings the attribute's derived fields up to date, and returns what its current value should be. `base` gets what its
 * base should be. */
double rpi_attribute_compute(rp_world *world, const attribute_ref *ref, double *base);

/* Adds a line for its base, for each modifier of each effect or perk, and for a bound that holds it back. */
void rpi_attribute_explain(rp_world *world, const attribute_ref *ref, contribution_array *notes);

/* Adds a line to an explanation, if there is one. */
void rpi_note(rp_world *world, contribution_array *notes, rp_contribution line);

#endif
