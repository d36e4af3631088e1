/* Every bone with skin starts as a group. The group that matters least joins a neighbour, until few enough are left. */
#include <stdlib.h>

#include "fit.h"

/* A group below this cost is not worth a capsule, however many are free. */
constexpr float NEGLIGIBLE = 0.0004F;

typedef struct group {
    uint32_t top;     /* the bone that it started as */
    uint32_t carrier; /* the bone that it follows */
    uint32_t joined;  /* the group that it is now in, or NONE */
    mean skin;
    uint32_t neighbour;
    float cost; /* of joining that neighbour, when last worked out */
} group;

typedef struct grouping {
    const study *subject;
    group *groups;
    uint32_t count;
    uint32_t *first_groups; /* for each node: the group that it started, or NONE */
    bool is_humanoid;
} grouping;

static const bone *carrier_of(const grouping *all, const group *each) {
    return &all->subject->body->bones[each->carrier];
}

static uint32_t current_group(const grouping *all, uint32_t node) {
    uint32_t index = all->first_groups[node];
    while (index != NONE && all->groups[index].joined != NONE) {
        index = all->groups[index].joined;
    }
    return index;
}

static bool are_akin(const bone *a, const bone *b) {
    bool sides_differ = a->side != SIDE_NONE && b->side != SIDE_NONE && a->side != b->side;
    bool one_is_held = a->zone == ZONE_HAND && ((a->traits ^ b->traits) & TRAIT_SOCKET);
    return a->zone == b->zone && !(sides_differ && a->zone > ZONE_BODY) && !one_is_held;
}

static uint32_t nearest_group(const grouping *all, const group *self, bool only_akin) {
    uint32_t nearest = NONE;
    float least_gap = INFINITY;
    for (uint32_t i = 0; i < all->count; i++) {
        const group *other = &all->groups[i];
        if (other == self || other->joined != NONE ||
            (only_akin && !are_akin(carrier_of(all, self), carrier_of(all, other)))) {
            continue;
        }
        float gap = distance(mean_value(self->skin), mean_value(other->skin));
        if (gap < least_gap) {
            nearest = i;
            least_gap = gap;
        }
    }
    return nearest;
}

/* The group above it in the tree, or else the nearest. Fingers and faces hang from odd places in rigs with controls. */
static uint32_t neighbour_of(const grouping *all, const group *self) {
    const model_node *nodes = all->subject->shape->nodes;
    uint32_t above = NONE;
    for (uint32_t node = nodes[self->top].parent; node != NONE && above == NONE; node = nodes[node].parent) {
        above = current_group(all, node);
        above = above != NONE && &all->groups[above] == self ? NONE : above;
    }
    const bone *carrier = carrier_of(all, self);
    bool is_stray = above == NONE || !are_akin(carrier, carrier_of(all, &all->groups[above]));
    uint32_t kin = is_stray && (carrier->traits & TRAIT_MINOR) ? nearest_group(all, self, true) : NONE;
    if (kin != NONE) {
        return kin;
    }
    return above != NONE ? above : nearest_group(all, self, false);
}

/* How far, over the poses, skin would be from where it belongs if another bone carried it. */
static float drift_of(const study *subject, const group *moved, uint32_t new_carrier) {
    rp_vec3 centre = mean_value(moved->skin);
    float total = 0;
    for (const sample_pose *pose = subject->poses; pose < subject->poses + subject->pose_count; pose++) {
        total +=
            distance(map_point(&pose->motions[moved->carrier], centre), map_point(&pose->motions[new_carrier], centre));
    }
    return total / (float)subject->pose_count;
}

/* Of two groups that join, whether the first one's bone carries both. */
static bool takes_over(const grouping *all, const group *self, const group *other) {
    const bone *mine = carrier_of(all, self);
    const bone *theirs = carrier_of(all, other);
    if (are_akin(mine, theirs) && ((mine->traits ^ theirs->traits) & TRAIT_MINOR)) {
        return !(mine->traits & TRAIT_MINOR);
    }
    return are_akin(mine, theirs) ? mine->skin.weight > theirs->skin.weight
                                  : self->skin.weight > 8 * other->skin.weight;
}

/* The area that changes bone, times how far it may stray: as far as the clips take it, and some way in any case, since
 * the game has other animations. Both are relative to the whole. */
static float cost_of_joining(const grouping *all, const group *self, const group *other) {
    const bone *mine = carrier_of(all, self);
    const bone *theirs = carrier_of(all, other);
    float area = all->subject->body->area;
    const group *lesser = takes_over(all, self, other) ? other : self;
    float share = lesser->skin.weight / area;
    if ((mine->traits & TRAIT_MINOR) && are_akin(mine, theirs) && share < (all->is_humanoid ? 0.05F : 0.01F)) {
        return 0;
    }
    float drift = drift_of(all->subject, lesser, lesser == self ? other->carrier : self->carrier) / sqrtf(area);
    float cost = share * (drift + 0.15F * sqrtf(share));
    if (mine->zone == ZONE_UNKNOWN || (mine->zone == ZONE_BODY && theirs->zone <= ZONE_BODY)) {
        return cost;
    }
    /* Zones stay apart, and so do the joints of a person's limbs. */
    return cost * (!are_akin(mine, theirs) ? 30.0F : all->is_humanoid && mine->zone != ZONE_HAND ? 10.0F : 1.0F);
}

static void price(const grouping *all, group *self) {
    self->neighbour = neighbour_of(all, self);
    self->cost = self->neighbour == NONE ? INFINITY : cost_of_joining(all, self, &all->groups[self->neighbour]);
}

/* Costs go stale as groups grow, and mostly upward, so only the cheapest is worked out again. */
static group *cheapest_group(const grouping *all) {
    for (;;) {
        group *cheapest = nullptr;
        for (group *each = all->groups; each < all->groups + all->count; each++) {
            if (each->joined == NONE && (!cheapest || each->cost < cheapest->cost)) {
                cheapest = each;
            }
        }
        if (!cheapest) {
            return nullptr;
        }
        float before = cheapest->cost;
        price(all, cheapest);
        if (!(cheapest->cost > before)) {
            return cheapest->neighbour == NONE ? nullptr : cheapest;
        }
    }
}

static void join_groups(const grouping *all, uint32_t most_parts) {
    for (uint32_t left = all->count; left > 1; left--) {
        group *self = cheapest_group(all);
        if (!self || (left <= most_parts && self->cost > NEGLIGIBLE)) {
            return;
        }
        group *other = &all->groups[self->neighbour];
        if (takes_over(all, self, other)) {
            other->carrier = self->carrier;
        }
        mean_add(&other->skin, mean_value(self->skin), self->skin.weight);
        self->joined = self->neighbour;
    }
}

static void number_parts(study *subject, const grouping *all) {
    uint8_t *group_parts = allocate(all->count, sizeof(uint8_t));
    subject->part_count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->groups[i].joined == NONE) {
            group_parts[i] = (uint8_t)subject->part_count;
            subject->parts[subject->part_count++] =
                (part){ all->groups[i].carrier, carrier_of(all, &all->groups[i])->zone };
        }
    }
    for (uint32_t i = 0; i < subject->shape->triangle_count; i++) {
        for (int c = 0; c < 3; c++) {
            uint32_t index = current_group(all, subject->body->corner_bones[i][c]);
            subject->corner_parts[i][c] = index == NONE ? 0 : group_parts[index];
        }
    }
    free(group_parts);
}

void group_parts(study *subject, uint32_t most_parts) {
    uint32_t node_count = subject->shape->node_count;
    grouping all = { subject, allocate(node_count, sizeof(group)), 0, allocate(node_count, sizeof(uint32_t)),
                     is_humanoid(subject->shape, subject->body) };
    for (uint32_t i = 0; i < node_count; i++) {
        mean skin = subject->body->bones[i].skin;
        all.first_groups[i] = skin.weight > 0 ? all.count : NONE;
        if (skin.weight > 0) {
            all.groups[all.count++] = (group){ .top = i, .carrier = i, .joined = NONE, .skin = skin, .cost = -1 };
        }
    }
    join_groups(&all, most_parts);
    number_parts(subject, &all);
    free(all.groups);
    free(all.first_groups);
}
