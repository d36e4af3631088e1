#include "geometry/tree.h"

#include "base/hash.h"
#include "geometry/kernels.h"

/* Sets one entry of a tier, and leaves those above it to be refitted. */
static inline void tree_set(tree *of, uint32_t tier, uint32_t entry, const bounds *box) {
    tree_node *node = &of->tiers[tier][entry / TREE_WIDTH];
    for (int axis = 0; axis < 3; axis++) {
        node->least[axis][SIDE_LOW][entry % TREE_WIDTH] = box->least[SIDE_LOW][axis];
        node->least[axis][SIDE_HIGH][entry % TREE_WIDTH] = box->least[SIDE_HIGH][axis];
    }
}

/* ---- Building ---- */

/* Items are put in order as keys. The low half of a key is the item, so that items on one spot still split evenly. */
typedef struct arranging {
    const bounds *boxes;
    uint64_t *spare; /* room for every key */
} arranging;

/* Twice the centre of a box. */
static float middle_of(const bounds *box, uint32_t axis) {
    return box->least[SIDE_LOW][axis] - box->least[SIDE_HIGH][axis];
}

static void order_along(uint64_t *keys, uint32_t count, const bounds *boxes, uint32_t axis) {
    for (uint64_t *key = keys; key < keys + count; key++) {
        uint32_t bits = float_bits(middle_of(&boxes[(uint32_t)*key], axis));
        *key = (uint64_t)(bits ^ ((0 - (bits >> 31)) | 0x80000000U)) << 32 | (uint32_t)*key; /* as floats compare */
    }
}

/* Quickselect: moves the `wanted` lowest keys to the front. */
static void select_lowest(uint64_t *keys, uint32_t count, uint32_t wanted, uint64_t *spare) {
    while (wanted > 0 && wanted < count) {
        const uint64_t pivot = keys[(hash_mix(count, wanted) >> 32) * count >> 32];
        size_t lower = 0;
        size_t higher = count - 1;
        for (const uint64_t *key = keys; key < keys + count; key++) {
            const uint64_t moved = *key;
            spare[lower] = spare[higher] = moved;
            lower += moved < pivot;
            higher -= moved > pivot;
        }
        memcpy(keys, spare, count * sizeof *keys);
        keys[lower] = pivot;
        if (lower >= wanted) {
            count = (uint32_t)lower;
        } else {
            keys += lower + 1;
            count -= (uint32_t)lower + 1;
            wanted -= (uint32_t)lower + 1;
        }
    }
}

static uint32_t longest_axis(const uint64_t *keys, uint32_t count, const bounds *boxes) {
    bounds middles = bounds_empty();
    for (const uint64_t *key = keys; key < keys + count; key++) {
        bounds point;
        for (uint32_t axis = 0; axis < 4; axis++) {
            point.least[SIDE_LOW][axis] = middle_of(&boxes[(uint32_t)*key], axis);
            point.least[SIDE_HIGH][axis] = -point.least[SIDE_LOW][axis];
        }
        middles = bounds_join(&middles, &point);
    }
    rp_vec3 size = vec3_sub(bounds_high(&middles), bounds_low(&middles));
    return size.x >= size.y && size.x >= size.z ? 0 : size.y > size.z ? 1 : 2;
}

/* Halves the items across their longest axis again and again, always between whole subtrees. */
static void arrange(const arranging *with, uint64_t *keys, uint32_t count) {
    if (count <= TREE_WIDTH) {
        return;
    }
    uint32_t subtree = TREE_WIDTH;
    while (subtree * TREE_WIDTH < count) {
        subtree *= TREE_WIDTH;
    }
    uint32_t half = (count + subtree - 1) / subtree / 2 * subtree;
    order_along(keys, count, with->boxes, longest_axis(keys, count, with->boxes));
    select_lowest(keys, count, half, with->spare);
    arrange(with, keys, half);
    arrange(with, keys + half, count - half);
}

static uint32_t nodes_for(uint32_t entries) {
    return (entries + TREE_WIDTH - 1) / TREE_WIDTH;
}

/* Makes empty tiers for `count` items, and for some more where that adds no tier. */
static bool lay_out(tree *built, const rp_allocator *allocator, uint32_t count) {
    uint32_t top = 0;
    uint32_t most = TREE_WIDTH;
    for (; most < count; most *= TREE_WIDTH) {
        top++;
    }
    uint32_t room = count + count / 8 + TREE_WIDTH;
    room = room < most ? room : most;
    uint32_t first[TREE_TIERS + 1] = {};
    for (uint32_t tier = 0, entries = room; tier <= top; tier++) {
        entries = nodes_for(entries);
        first[tier + 1] = first[tier] + entries;
    }
    uint32_t total = first[top + 1];
    if (!array_reserve(allocator, &built->items, room) ||
        !array_reserve(allocator, &built->memory, total * sizeof(tree_node) + CACHE_LINE)) {
        return false;
    }
    tree_node *nodes = align_to_cache_line(built->memory.at);
    for (uint32_t tier = 0; tier <= top; tier++) {
        built->tiers[tier] = nodes + first[tier];
    }
    bounds empty = bounds_empty();
    for (uint32_t entry = 0; entry < TREE_WIDTH; entry++) {
        tree_set(built, 0, entry, &empty);
    }
    for (uint32_t node = 1; node < total; node++) {
        nodes[node] = nodes[0];
    }
    built->top = top;
    built->room = room;
    return true;
}

static float surface_area(const bounds *box) {
    rp_vec3 size = vec3_sub(bounds_high(box), bounds_low(box));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* A ray through a node meets its items in proportion to their surface areas. The densest nodes weigh most. */
static float measure_stretch(const tree *built, const kernels *table, const bounds *boxes) {
    uint32_t full_nodes = built->items.count / TREE_WIDTH;
    if (full_nodes < 3) {
        return INFINITY;
    }
    float meetings_a_metre = 0;
    for (uint32_t node = 0; node < full_nodes; node++) {
        float area = 0;
        for (uint32_t entry = 0; entry < TREE_WIDTH; entry++) {
            area += surface_area(&boxes[built->items.at[node * TREE_WIDTH + entry]]);
        }
        bounds whole;
        table->node_bounds(&built->tiers[0][node], &whole);
        float across = vec3_distance(bounds_low(&whole), bounds_high(&whole));
        meetings_a_metre += float_min(area / (surface_area(&whole) + 1e-6f), 1) / (across + 1e-3f);
    }
    return (float)full_nodes / (meetings_a_metre + 1e-9f);
}

bool rpi_tree_build(tree *built, const rp_allocator *allocator, const kernels *table, const bounds *boxes,
                    uint32_t count) {
    if (!array_reserve(allocator, &built->keys, 2 * (uint64_t)count + 1)) {
        return false;
    }
    uint64_t *keys = built->keys.at;
    uint32_t used = 0;
    for (uint32_t item = 0; item < count; item++) {
        if (!bounds_is_empty(&boxes[item])) {
            keys[used++] = item;
        }
    }
    if (!lay_out(built, allocator, used)) {
        return false;
    }
    arrange(&(arranging){ boxes, keys + used }, keys, used);
    built->items.count = used;
    for (uint32_t slot = 0; slot < used; slot++) {
        built->items.at[slot] = (uint32_t)keys[slot];
    }
    rpi_tree_refit_all(built, table, boxes);
    built->stretch = measure_stretch(built, table, boxes);
    return true;
}

void rpi_tree_free(tree *freed, const rp_allocator *allocator) {
    rpi_array_free(allocator, &freed->items);
    rpi_array_free(allocator, &freed->keys);
    rpi_array_free(allocator, &freed->memory);
}

/* ---- Refitting ---- */

/* Brings up to date the entries above the slots from `first` to `last`. */
static void refit(tree *of, const kernels *table, uint32_t first, uint32_t last) {
    for (uint32_t tier = 0; tier < of->top; tier++) {
        first /= TREE_WIDTH;
        last /= TREE_WIDTH;
        for (uint32_t node = first; node <= last; node++) {
            bounds box;
            table->node_bounds(&of->tiers[tier][node], &box);
            tree_set(of, tier + 1, node, &box);
        }
    }
}

void rpi_tree_refit_slot(tree *of, const kernels *table, const bounds *boxes, uint32_t slot) {
    tree_set(of, 0, slot, &boxes[of->items.at[slot]]);
    refit(of, table, slot, slot);
}

void rpi_tree_refit_all(tree *of, const kernels *table, const bounds *boxes) {
    uint32_t full_nodes = of->items.count / TREE_WIDTH;
    table->fill_slots(of->tiers[0], boxes, of->items.at, full_nodes);
    for (uint32_t slot = full_nodes * TREE_WIDTH; slot < of->items.count; slot++) {
        tree_set(of, 0, slot, &boxes[of->items.at[slot]]);
    }
    if (of->items.count > 0) {
        refit(of, table, 0, of->items.count - 1);
    }
}

/* ---- Searching ---- */

uint64_t rpi_tree_visit_all(tree_walk *walk, uint32_t count) {
    walk->in_order = true;
    return walk->kernels->search(walk, count, SKIP_RAY, LONGEST_CAST);
}

uint64_t rpi_tree_visit_nearest(tree_walk *walk, uint32_t count, float share) {
    uint64_t total = 0;
    for (stretch part = first_stretch(walk->tree, share);; part = next_stretch(part)) {
        uint64_t tested = walk->kernels->search(walk, count, part.start, part.end);
        total += tested;
        if (tested == 0 || part.end >= LONGEST_CAST) {
            return total;
        }
    }
}
