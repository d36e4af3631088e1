/* What a character holds in its hands, which is no part of its body. */
#include <stdlib.h>

#include "anatomy.h"

/* A rigid mesh that is fixed to a hand and not named for a body part, or whatever is skinned to a hand's socket. */
static bool may_be_held(const model *shape, const anatomy *body, uint32_t face) {
    const piece *mesh = &shape->pieces[shape->triangles[face].piece];
    const bone *owner = &body->bones[body->corner_bones[face][0]];
    if (owner->zone != ZONE_HAND) {
        return false;
    }
    return (owner->traits & TRAIT_SOCKET) || (mesh->source->mNumBones == 0 && !(owner->traits & TRAIT_MINOR) &&
                                              bone_from_name(shape->nodes[mesh->node].name).zone == ZONE_UNKNOWN);
}

/* Where there is nothing else to a hand, what seems to be in it is the hand. Free the result. */
static bool *find_held_faces(const model *shape, uint32_t *count) {
    anatomy body = anatomy_of(shape);
    bool *is_held = allocate(shape->triangle_count, sizeof(bool));
    bool has_hand[SIDE_RIGHT + 1] = { false };
    for (uint32_t face = 0; face < shape->triangle_count; face++) {
        const bone *owner = &body.bones[body.corner_bones[face][0]];
        is_held[face] = may_be_held(shape, &body, face);
        has_hand[owner->side] |= owner->zone == ZONE_HAND && !is_held[face];
    }
    for (uint32_t face = 0; face < shape->triangle_count; face++) {
        is_held[face] &= has_hand[body.bones[body.corner_bones[face][0]].side];
        *count += is_held[face];
    }
    anatomy_destroy(&body);
    return is_held;
}

void find_props(model *shape, bool keeps_them) {
    uint32_t count = 0;
    bool *is_held = find_held_faces(shape, &count);
    shape->held = allocate(3 * (size_t)count, sizeof(vertex));
    shape->keeps_props = keeps_them;
    uint32_t kept = 0;
    for (uint32_t face = 0; face < shape->triangle_count; face++) {
        for (int corner = 0; is_held[face] && corner < 3; corner++) {
            shape->held[shape->held_count++] = shape->vertices[shape->triangles[face].corners[corner]];
        }
        if (keeps_them || !is_held[face]) {
            shape->triangles[kept++] = shape->triangles[face];
        }
    }
    shape->triangle_count = kept;
    free(is_held);
}

rp_vec3 held_tip(const model *shape, uint32_t hand, rp_vec3 grip) {
    model props = *shape;
    props.vertices = shape->held;
    props.vertex_count = shape->held_count;
    rp_vec3 *positions = model_rest_positions(&props);
    rp_vec3 tip = grip;
    for (uint32_t i = 0; i < shape->held_count; i++) {
        if (distance(positions[i], grip) > distance(tip, grip) && model_is_within(shape, held_node(shape, i), hand)) {
            tip = positions[i];
        }
    }
    free(positions);
    return tip;
}
