/* Sorting a bag. The order is total, so every qsort gives the same result. */
#include <stdlib.h>

#include "inventory/moves.h"

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

/* By kind, with empty slots last; then the fullest first. */
static int compare_stacks(const void *first, const void *second) {
    const item_state *a = first;
    const item_state *b = second;
    int order = compare_numbers(a->type - 1, b->type - 1);
    order = order ? order : compare_numbers(b->count, a->count);
    return order ? order : compare_numbers(a->id, b->id);
}

/* Pours the last like stacks into the first. `end` follows the last of their kind. */
static void merge_kind(rp_world *world, item_state *first, item_state *end) {
    uint32_t limit = item_def_of(world, first)->stack;
    for (item_state *stack = first; stack < end; stack++) {
        for (item_state *donor = end - 1; donor > stack && stack->type && stack->count < limit; donor--) {
            if (rpi_items_alike(world, stack, donor)) {
                uint32_t count = smaller(donor->count, limit - stack->count);
                stack->count += count;
                rpi_item_reduce(world, donor, count);
            }
            end -= donor == end - 1 && !donor->type;
        }
    }
}

void rpi_sort(rp_world *world, actor_state *actor, uint32_t group) {
    uint32_t size = slots_of(world, actor, group)->count;
    item_state *slots = slot_at(world, actor, (slot_ref){ group, 0 });
    rp_stack *before = SCRATCH(rp_stack, world, size);
    if (!before) {
        return;
    }
    for (uint32_t index = 0; index < size; index++) {
        before[index] = stack_of(world, &slots[index]);
    }
    qsort(slots, size, sizeof *slots, compare_stacks);
    for (uint32_t first = 0, end = 0; first < size && slots[first].type; first = end) {
        while (end < size && slots[end].type == slots[first].type) {
            end++;
        }
        merge_kind(world, &slots[first], &slots[end]);
    }
    qsort(slots, size, sizeof *slots, compare_stacks);
    for (uint32_t index = 0; index < size; index++) {
        if (slots[index].id != before[index].id || slots[index].count != before[index].count) {
            rpi_slot_changed(world, actor, (slot_ref){ group, index }, before[index]);
        }
    }
}
