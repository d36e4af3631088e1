/* Reads each bone's name in the light of its neighbours, and shares the surface out among the bones. */
#include "anatomy.h"

#include <stdlib.h>
#include <string.h>

static bool is_limb(zone which) {
    return which == ZONE_ARM || which == ZONE_HAND || which == ZONE_LEG;
}

/* Rigify cuts each long bone in two, for twisting: "DEF-thigh.L" and "DEF-thigh.L.001". */
static bool is_second_half(const char *name, const char *parent_name) {
    size_t count = strlen(parent_name);
    return !strncmp(name, parent_name, count) && (name_matches("DEF-*.001", name) || name_matches("DEF-*001", name)) &&
           strlen(name) <= count + 4;
}

/* A mesh that is fixed to a joint, such as a helmet, belongs to that joint. */
static bool is_attachment(const model *shape, const model_node *node) {
    const model_node *parent = &shape->nodes[node->parent];
    bool parent_is_bare = parent->is_joint && parent->source->mNumMeshes == 0;
    return !node->is_joint && (parent_is_bare || (parent->is_joint && bone_from_name(node->name).zone == ZONE_UNKNOWN));
}

static void read_from_parent(const model *shape, bone *bones, uint32_t index) {
    const model_node *node = &shape->nodes[index];
    bone *self = &bones[index];
    bone *parent = &bones[node->parent];
    bool on_arm = parent->zone == ZONE_ARM || parent->zone == ZONE_HAND;
    if ((self->traits & TRAIT_DIGIT) && on_arm && (self->zone == ZONE_UNKNOWN || self->zone == ZONE_HAND)) {
        self->zone = ZONE_HAND;
        self->traits |= TRAIT_MINOR;
    }
    if (self->zone == ZONE_HAND && (self->traits & TRAIT_MINOR) && parent->zone == ZONE_LEG) {
        /* Some rigs name toes as fingers. */
        self->zone = ZONE_LEG;
    }
    if (self->zone == ZONE_UNKNOWN && (is_limb(parent->zone) || ((self->traits | parent->traits) & TRAIT_MINOR))) {
        self->zone = parent->zone;
        self->traits |= parent->traits & (TRAIT_MINOR | TRAIT_FOOT | TRAIT_SOCKET);
        if ((parent->traits & TRAIT_FOOT) || (parent->zone == ZONE_HAND && !(self->traits & TRAIT_SOCKET))) {
            self->traits |= TRAIT_MINOR;
        }
    }
    if (self->side == SIDE_NONE && is_limb(self->zone)) {
        self->side = parent->side;
    }
    if ((parent->traits & TRAIT_GIRDLE) && parent->side != SIDE_NONE && (self->traits & TRAIT_LOWER) &&
        is_limb(self->zone)) {
        parent->zone = self->zone;
    }
    bool twists = ((self->traits & TRAIT_TWIST) && (self->zone == parent->zone || self->zone == ZONE_UNKNOWN)) ||
                  (is_limb(self->zone) && is_second_half(node->name, shape->nodes[node->parent].name));
    if (twists || is_attachment(shape, node) || (!node->is_joint && parent->owner != node->parent)) {
        self->owner = parent->owner;
    }
}

/* The owner with the most weight at a point near one corner. The corner itself is often on a joint, shared equally. */
static uint32_t owner_near_corner(const model *shape, const bone *bones, const triangle *face, int corner) {
    uint32_t owners[3 * INFLUENCES] = {};
    float weights[3 * INFLUENCES] = {};
    int count = 0;
    int best = 0;
    for (int c = 0; c < 3; c++) {
        const vertex *point = &shape->vertices[face->corners[c]];
        for (int i = 0; i < INFLUENCES && point->weights[i] > 0; i++) {
            owners[count] = bones[shape->bindings[point->bindings[i]].node].owner;
            int at = 0;
            while (owners[at] != owners[count]) {
                at++;
            }
            count += at == count;
            weights[at] += point->weights[i] * (c == corner ? 3.0F : 1.0F);
            best = weights[at] > weights[best] ? at : best;
        }
    }
    return owners[best];
}

static void share_surface(const model *shape, anatomy *body) {
    rp_vec3 *positions = model_rest_positions(shape);
    for (uint32_t i = 0; i < shape->triangle_count; i++) {
        const triangle *face = &shape->triangles[i];
        float area = triangle_area(face, positions);
        body->area += area;
        for (int c = 0; c < 3; c++) {
            uint32_t owner = owner_near_corner(shape, body->bones, face, c);
            body->corner_bones[i][c] = owner;
            mean_add(&body->bones[owner].skin, positions[face->corners[c]], area / 3);
        }
    }
    free(positions);
}

/* Rigify has no bone named for the head: it is the end of the spine, past where the arms leave it. */
static void find_unnamed_head(const model *shape, anatomy *body) {
    mean arms = skin_of_zone(shape, body, ZONE_ARM, SIDE_NONE);
    mean legs = skin_of_zone(shape, body, ZONE_LEG, SIDE_NONE);
    uint32_t end = NONE;
    float furthest = distance(mean_value(arms), mean_value(legs));
    for (uint32_t i = 0; i < shape->node_count; i++) {
        const bone *each = &body->bones[i];
        if (each->skin.weight > 0 && each->zone == ZONE_HEAD && !(each->traits & TRAIT_MINOR)) {
            return;
        }
        float reach = distance(mean_value(each->skin), mean_value(legs));
        if (each->skin.weight > 0 && (each->traits & TRAIT_SPINE) && reach > furthest) {
            end = i;
            furthest = reach;
        }
    }
    for (uint32_t i = 0; i < shape->node_count && end != NONE; i++) {
        if (body->bones[i].zone == ZONE_ARM && model_is_within(shape, i, end)) {
            return;
        }
    }
    if (end != NONE && arms.weight > 0 && legs.weight > 0) {
        body->bones[end].zone = ZONE_HEAD;
    }
}

anatomy anatomy_of(const model *shape) {
    anatomy body = { allocate(shape->node_count, sizeof(bone)),
                     allocate(shape->triangle_count, sizeof *body.corner_bones) };
    for (uint32_t i = 0; i < shape->node_count; i++) {
        const model_node *node = &shape->nodes[i];
        body.bones[i] = bone_from_name(node->role ? node->role : node->name);
        body.bones[i].owner = i;
        if (node->parent != NONE) {
            read_from_parent(shape, body.bones, i);
        }
    }
    share_surface(shape, &body);
    find_unnamed_head(shape, &body);
    return body;
}

void anatomy_destroy(anatomy *body) {
    free(body->bones);
    free(body->corner_bones);
}

mean skin_of_zone(const model *shape, const anatomy *body, zone which, side on) {
    mean total = {};
    for (const bone *each = body->bones; each < body->bones + shape->node_count; each++) {
        if (each->zone == which && (on == SIDE_NONE || each->side == on)) {
            mean_add(&total, mean_value(each->skin), each->skin.weight);
        }
    }
    return total;
}

bool is_humanoid(const model *shape, const anatomy *body) {
    for (side on = SIDE_LEFT; on <= SIDE_RIGHT; on++) {
        if (skin_of_zone(shape, body, ZONE_ARM, on).weight == 0 ||
            skin_of_zone(shape, body, ZONE_LEG, on).weight == 0) {
            return false;
        }
    }
    mean head = skin_of_zone(shape, body, ZONE_HEAD, SIDE_NONE);
    mean legs = skin_of_zone(shape, body, ZONE_LEG, SIDE_NONE);
    return head.weight > 0 && unit(subtract(mean_value(head), mean_value(legs))).y > 0.8F;
}

static int grip_rank(const model *shape, const anatomy *body, uint32_t node) {
    const bone *self = &body->bones[node];
    uint32_t parent = shape->nodes[node].parent;
    if (self->traits & TRAIT_SOCKET) {
        bool in_hand = parent != NONE && body->bones[parent].zone == ZONE_HAND;
        return in_hand && !(body->bones[parent].traits & TRAIT_SOCKET) && body->bones[parent].skin.weight > 0 ? 4 : 0;
    }
    if (self->skin.weight == 0) {
        return 0;
    }
    if (self->zone == ZONE_HAND) {
        return self->traits & TRAIT_MINOR ? 2 : 3;
    }
    return self->zone == ZONE_ARM;
}

uint32_t grip_bone(const model *shape, const anatomy *body, side on) {
    uint32_t best = NONE;
    int best_rank = 0;
    for (uint32_t i = 0; i < shape->node_count; i++) {
        int rank = body->bones[i].side == on ? grip_rank(shape, body, i) : 0;
        /* Of equals, the furthest down the arm; but not down a finger. */
        if (rank > best_rank || (rank == best_rank && rank % 2 == 1 && model_is_within(shape, i, best))) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}
