/* A moment of a clip, as the mesh shows it and as hitboxes can follow it. */
#include <stdlib.h>

#include "model.h"

static affine without_scale(const affine *map) {
    rp_transform rigid = affine_rigid(map);
    return affine_compose(rigid.position, rigid.rotation, (rp_vec3){ 1, 1, 1 });
}

affine *motions_of(const model *shape, const model_clip *clip, double seconds) {
    affine *rest = model_pose(shape, nullptr, 0);
    affine *motions = model_pose(shape, clip, seconds);
    for (uint32_t i = 0; i < shape->node_count; i++) {
        affine before = without_scale(&rest[i]);
        affine after = without_scale(&motions[i]);
        affine from_rest = affine_inverse(&before);
        motions[i] = affine_multiply(&after, &from_rest);
    }
    free(rest);
    return motions;
}

bool sample_pose_create(sample_pose *pose, const model *shape, const model_clip *clip, double seconds) {
    affine *nodes = model_pose(shape, clip, seconds);
    *pose = (sample_pose){ motions_of(shape, clip, seconds), model_skin(shape, nodes) };
    free(nodes);
    bool is_sound = positions_are_sound(pose->positions, shape->vertex_count);
    for (uint32_t i = 0; i < shape->node_count; i++) {
        is_sound = is_sound && positions_are_sound(&pose->motions[i].origin, 1);
    }
    if (!is_sound) {
        fail("cannot import %s: the pose '%s' is damaged: it is not finite, or is far out of range", shape->path,
             clip ? clip->name : "rest");
    }
    return is_sound;
}

void sample_pose_destroy(sample_pose *pose) {
    free(pose->motions);
    free(pose->positions);
}
