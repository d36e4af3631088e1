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

/* Orders floats as integers. The item breaks ties, so that points on one spot still split evenly. */
static uint64_t point_key(const tree_point *point, uint32_t axis) {
    uint32_t bits = float_bits(point->center[axis]);
    return (uint64_t)(bits ^ ((0 - (bits >> 31)) | 0x80000000U)) << 32 | point->item;
}

static void swap_points(tree_point *a, tree_point *b) {
    tree_point held = *a;
    *a = *b;
    *b = held;
}

/* Quickselect: moves the `wanted` lowest points to the front. */
static void select_lowest(tree_point *points, uint32_t count, uint32_t wanted, uint32_t axis) {
    while (wanted > 0 && wanted < count) {
        swap_points(&points[(hash_mix(count, wanted) >> 32) * count >> 32], &points[count - 1]);
        uint64_t pivot = point_key(&points[count - 1], axis);
        uint32_t lower = 0;
        for (uint32_t index = 0; index < count - 1; index++) {
            bool is_lower = point_key(&points[index], axis) < pivot;
            swap_points(&points[index], &points[lower]);
            lower += is_lower;
        }
        swap_points(&points[lower], &points[count - 1]);
        if (lower >= wanted) {
            count = lower;
        } else {
            points += lower + 1;
            count -= lower + 1;
            wanted -= lower + 1;
        }
    }
}

static uint32_t longest_axis(const tree_point *points, uint32_t count) {
    rp_vec3 low = vec3(FLT_MAX, FLT_MAX, FLT_MAX);
    rp_vec3 high = vec3_scale(low, -1);
    for (uint32_t index = 0; index < count; index++) {
        rp_vec3 center = vec3(points[index].center[0], points[index].center[1], points[index].center[2]);
        low = vec3_min(low, center);
        high = vec3_max(high, center);
    }
    rp_vec3 size = vec3_sub(high, low);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y > size.z ? 1 : 2;
}

/* Halves the points across their longest axis again and again, always between whole subtrees. */
static void arrange(tree_point *points, uint32_t count) {
    if (count <= TREE_WIDTH) {
        return;
    }
    uint32_t subtree = TREE_WIDTH;
    while (subtree * TREE_WIDTH < count) {
        subtree *= TREE_WIDTH;
    }
    uint32_t half = (count + subtree - 1) / subtree / 2 * subtree;
    select_lowest(points, count, half, longest_axis(points, count));
    arrange(points, half);
    arrange(points + half, count - half);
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
    uint32_t first[TREE_TIERS + 1] = { 0 };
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
    if (!array_reserve(allocator, &built->points, count)) {
        return false;
    }
    tree_point *points = built->points.at;
    uint32_t used = 0;
    for (uint32_t item = 0; item < count; item++) {
        if (!bounds_is_empty(&boxes[item])) {
            rp_vec3 center = vec3_lerp(bounds_low(&boxes[item]), bounds_high(&boxes[item]), 0.5f);
            points[used++] = (tree_point){ { center.x, center.y, center.z }, item };
        }
    }
    if (!lay_out(built, allocator, used)) {
        return false;
    }
    arrange(points, used);
    built->items.count = used;
    for (uint32_t slot = 0; slot < used; slot++) {
        built->items.at[slot] = points[slot].item;
    }
    rpi_tree_refit_all(built, table, boxes);
    built->stretch = measure_stretch(built, table, boxes);
    return true;
}

void rpi_tree_free(tree *freed, const rp_allocator *allocator) {
    rpi_array_free(allocator, &freed->items);
    rpi_array_free(allocator, &freed->points);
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
