/* A tree of boxes, sixteen to a node, that both scenes and levels search. It has no pointers: entry `n` of one tier
 * bounds node `n` of the tier below, and the entries of tier 0, called slots, bound the items.
 *
 * Rays go down it together, a tier at a time, so that no step waits on a branch. Its shape decides only how fast the
 * items are found, never which. */
#ifndef RP_GEOMETRY_TREE_H
#define RP_GEOMETRY_TREE_H

#include "base/memory.h"
#include "geometry/probe.h"

enum { TREE_BITS = 4, TREE_WIDTH = 1 << TREE_BITS, TREE_TIERS = 6, TREE_MAX_ITEMS = MEETING_INDICES };
enum { CACHE_LINE = 64 };

struct kernels;

typedef struct tree_node {
    float least[3][2][TREE_WIDTH]; /* as in `bounds`, by axis and side */
} tree_node;
static_assert(SIDE_STRIDE == TREE_WIDTH * sizeof(float), "probes find a side by its offset");

typedef struct tree {
    tree_node *tiers[TREE_TIERS];
    uint32_t top;          /* the tier that is one node */
    uint32_t room;         /* slots that can be filled before the next build */
    float stretch;         /* about how far a ray goes before it meets a few items */
    ARRAY(uint32_t) items; /* by slot */
    ARRAY(uint64_t) keys;  /* used only while building */
    ARRAY(char) memory;
} tree;

typedef struct tree_walk {
    const tree *tree;
    const struct kernels *kernels;
    probe_block *probes;
    void (*visit)(void *context, meeting *slots, uint32_t count); /* may overwrite them */
    void *context;
    const uint32_t *lowest; /* if set, the lowest item of each node of slots, for keep_contenders */
    bool in_order;          /* whether the visits must come in the order of the rays */
    float start;            /* of the current stretch */
} tree_walk;

/* A search for the nearest item goes outwards along its rays in these. */
typedef struct stretch {
    float start, end;
    uint32_t number;
} stretch;

static inline stretch first_stretch(const tree *of, float share) {
    return (stretch){ SKIP_RAY, of->stretch * share, 1 };
}

static inline stretch next_stretch(stretch last) {
    constexpr int SHORT_STRETCHES = 3;
    constexpr int GROWTH = 4;
    return (stretch){ last.end, last.number < SHORT_STRETCHES ? last.end * GROWTH : LONGEST_CAST, last.number + 1 };
}

static inline void *align_to_cache_line(void *memory) {
    return (char *)memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE) % CACHE_LINE;
}

/* How many entries of the top node are in use. */
static inline uint32_t tree_top_entries(const tree *of) {
    uint32_t shift = of->top * TREE_BITS;
    return (of->items.count + (1U << shift) - 1) >> shift;
}

/* Builds over the boxes that are not empty; an item is an index into them. Left as it was when memory runs out. */
bool rpi_tree_build(tree *built, const rp_allocator *allocator, const struct kernels *table, const bounds *boxes,
                    uint32_t count);
void rpi_tree_free(tree *freed, const rp_allocator *allocator);

/* These bring one slot, or all, up to date with the boxes of the items. */
void rpi_tree_refit_slot(tree *of, const struct kernels *table, const bounds *boxes, uint32_t slot);
void rpi_tree_refit_all(tree *of, const struct kernels *table, const bounds *boxes);

/* Both return how many nodes they tested. The first visits every slot along each of `count` rays, once, ray by ray. The
 * second goes outwards in stretches, the first of them `share` of the tree's, and drops a ray once the visitor has
 * lowered its limit. Only a slot that starts just where a stretch does is visited twice. */
uint64_t rpi_tree_visit_all(tree_walk *walk, uint32_t count);
uint64_t rpi_tree_visit_nearest(tree_walk *walk, uint32_t count, float share);

#endif
