/* Random rays from all round, against a model's triangles one by one and against the runtime's hit scene. */
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "geometry/vector.h"
#include "harness.h"

enum { DIRECTIONS = 48, RAYS_EACH = 250, MOST_CORNERS = 1 << 17, MOST_PARTS = 80 };

typedef struct posed_model {
    const struct aiScene *scene;
    const struct aiAnimation *clip; /* or nullptr */
    float scale;
    rp_vec3 *corners; /* three for each triangle */
    size_t corner_count;
} posed_model;

/* A mesh may have its bone's name, and comes after it. */
static const struct aiNode *node_named(const struct aiNode *node, const char *name, bool with_mesh) {
    const struct aiNode *found = !strcmp(node->mName.data, name) && (with_mesh || !node->mNumMeshes) ? node : nullptr;
    for (unsigned i = 0; i < node->mNumChildren && !found; i++) {
        found = node_named(node->mChildren[i], name, with_mesh);
    }
    return found;
}

static const struct aiNode *bone_named(const posed_model *model, const char *name) {
    const struct aiNode *bare = node_named(model->scene->mRootNode, name, false);
    return bare ? bare : node_named(model->scene->mRootNode, name, true);
}

static rp_vec3 from_assimp(struct aiVector3D v) {
    return vec3(v.x, v.y, v.z);
}

static rp_vec3 vector_at(const struct aiVectorKey *keys, unsigned count, double tick) {
    for (unsigned i = 1; i < count; i++) {
        if (keys[i].mTime > tick) {
            double share = (tick - keys[i - 1].mTime) / (keys[i].mTime - keys[i - 1].mTime);
            return vec3_lerp(from_assimp(keys[i - 1].mValue), from_assimp(keys[i].mValue), (float)share);
        }
    }
    return from_assimp(keys[count - 1].mValue);
}

static rp_quat rotation_at(const struct aiQuatKey *keys, unsigned count, double tick) {
    struct aiQuaternion q = keys[count - 1].mValue;
    for (unsigned i = count - 1; i > 0 && keys[i].mTime > tick; i--) {
        double share = (tick - keys[i - 1].mTime) / (keys[i].mTime - keys[i - 1].mTime);
        aiQuaternionInterpolate(&q, &keys[i - 1].mValue, &keys[i].mValue, (float)share);
    }
    return quat_normalize((rp_quat){ q.x, q.y, q.z, q.w });
}

static struct aiMatrix4x4 local_matrix(const posed_model *model, const struct aiNode *node) {
    for (unsigned i = 0; model->clip && i < model->clip->mNumChannels; i++) {
        const struct aiNodeAnim *keys = model->clip->mChannels[i];
        if (!strcmp(keys->mNodeName.data, node->mName.data) && bone_named(model, node->mName.data) == node) {
            double tick = model->clip->mDuration / 2;
            rp_vec3 at = vector_at(keys->mPositionKeys, keys->mNumPositionKeys, tick);
            rp_vec3 scale = vector_at(keys->mScalingKeys, keys->mNumScalingKeys, tick);
            rp_quat turn = rotation_at(keys->mRotationKeys, keys->mNumRotationKeys, tick);
            rp_vec3 x = quat_rotate(turn, vec3(scale.x, 0, 0));
            rp_vec3 y = quat_rotate(turn, vec3(0, scale.y, 0));
            rp_vec3 z = quat_rotate(turn, vec3(0, 0, scale.z));
            return (struct aiMatrix4x4){ x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z, 0, 0, 0, 1 };
        }
    }
    return node->mTransformation;
}

static struct aiMatrix4x4 world_matrix(const posed_model *model, const struct aiNode *node) {
    struct aiMatrix4x4 local = local_matrix(model, node);
    if (!node->mParent) {
        return local;
    }
    struct aiMatrix4x4 world = world_matrix(model, node->mParent);
    aiMultiplyMatrix4(&world, &local);
    return world;
}

static rp_vec3 moved_by(const struct aiMatrix4x4 *matrix, struct aiVector3D point) {
    aiTransformVecByMatrix4(&point, matrix);
    return from_assimp(point);
}

static void add_mesh(posed_model *model, const struct aiNode *node, const struct aiMesh *mesh) {
    rp_vec3 *sums = test_calloc(mesh->mNumVertices, sizeof(rp_vec3));
    float *weights = test_calloc(mesh->mNumVertices, sizeof(float));
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        struct aiMatrix4x4 matrix = world_matrix(model, bone_named(model, bone->mName.data));
        aiMultiplyMatrix4(&matrix, &bone->mOffsetMatrix);
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            unsigned v = bone->mWeights[i].mVertexId;
            sums[v] = vec3_add_scaled(sums[v], moved_by(&matrix, mesh->mVertices[v]), bone->mWeights[i].mWeight);
            weights[v] += bone->mWeights[i].mWeight;
        }
    }
    struct aiMatrix4x4 rigid = world_matrix(model, node);
    assert_true(model->corner_count + 3 * (size_t)mesh->mNumFaces <= MOST_CORNERS);
    for (unsigned i = 0; i < 3 * mesh->mNumFaces; i++) {
        unsigned v = mesh->mFaces[i / 3].mIndices[i % 3];
        rp_vec3 point = weights[v] > 0 ? vec3_scale(sums[v], 1 / weights[v]) : moved_by(&rigid, mesh->mVertices[v]);
        model->corners[model->corner_count++] = vec3_scale(point, model->scale);
    }
    test_free(sums);
    test_free(weights);
}

static void add_tree(posed_model *model, const struct aiNode *node) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        add_mesh(model, node, model->scene->mMeshes[node->mMeshes[i]]);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        add_tree(model, node->mChildren[i]);
    }
}

/* The triangles are in the ray's own frame, with the ray along Z. */
static bool hits_triangles(const rp_vec3 *corners, size_t count, rp_vec3 at) {
    for (size_t i = 0; i < count; i += 3) {
        rp_vec3 a = vec3_sub(corners[i], at);
        rp_vec3 b = vec3_sub(corners[i + 1], at);
        rp_vec3 c = vec3_sub(corners[i + 2], at);
        float ab = vec3_cross(a, b).z;
        if (float_min(ab * vec3_cross(b, c).z, ab * vec3_cross(c, a).z) > 0 &&
            float_min(a.x, float_min(b.x, c.x)) <= 0 && float_max(a.x, float_max(b.x, c.x)) >= 0) {
            return true;
        }
    }
    return false;
}

/* Adds to the areas of rays, by whether they hit the mesh and then a hitbox. */
static void cast_along(const posed_model *model, rp_hitscene *scene, rp_quat frame, uint64_t *seed,
                       double areas[2][2]) {
    static rp_vec3 turned[MOST_CORNERS];
    rp_vec3 low = vec3(INFINITY, INFINITY, INFINITY);
    rp_vec3 high = vec3_scale(low, -1);
    for (size_t i = 0; i < model->corner_count; i++) {
        turned[i] = quat_rotate(quat_inverse(frame), model->corners[i]);
        low = vec3_min(low, turned[i]);
        high = vec3_max(high, turned[i]);
    }
    double margin = 0.04 * vec3_distance(low, high);
    for (int i = 0; i < RAYS_EACH; i++) {
        rp_vec3 at = vec3((float)random_between(seed, low.x - margin, high.x + margin),
                          (float)random_between(seed, low.y - margin, high.y + margin), -30);
        rp_ray ray = { .origin = quat_rotate(frame, at), .direction = quat_rotate(frame, vec3(0, 0, 1)), .length = 60 };
        rp_hit hit;
        assert_int_equal(rp_hitscene_cast(scene, &ray, 1, &hit), RP_OK);
        areas[hits_triangles(turned, model->corner_count, at)][hit.body != 0] +=
            (high.x - low.x + 2 * margin) * (high.y - low.y + 2 * margin);
    }
}

static rp_hitscene *posed_hitboxes(const rp_rules *rules, const char *clip, float seconds) {
    rp_rig_info rig;
    assert_int_equal(rp_rules_rig(rules, rp_name_of("rig"), &rig), RP_OK);
    rp_part parts[MOST_PARTS];
    rp_rules_rig_parts(rules, rig.name, rp_name_of(clip), seconds, parts, MOST_PARTS);
    rp_hitbox hitboxes[MOST_PARTS];
    for (uint32_t i = 0; i < rig.hitbox_count; i++) {
        hitboxes[i] = parts[i].shape;
    }
    rp_hitscene *scene = rp_hitscene_create(nullptr, nullptr);
    assert_int_equal(rp_hitscene_pose(scene, &(rp_pose){ hitboxes, rig.hitbox_count, 1 }, 1), RP_OK);
    return scene;
}

static posed_model load_posed(const char *path, float scale, const char *clip) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    posed_model model = { aiImportFileExWithProperties(path, aiProcess_Triangulate, nullptr, settings), nullptr, scale,
                          test_calloc(MOST_CORNERS, sizeof(rp_vec3)) };
    aiReleasePropertyStore(settings);
    assert_non_null(model.scene);
    for (unsigned i = 0; clip && i < model.scene->mNumAnimations; i++) {
        const char *name = model.scene->mAnimations[i]->mName.data;
        if (!strcmp(strchr(name, '|') ? strrchr(name, '|') + 1 : name, clip)) {
            model.clip = model.scene->mAnimations[i];
        }
    }
    assert_true(!clip || model.clip);
    add_tree(&model, model.scene->mRootNode);
    return model;
}

void assert_rig_fits(const rp_rules *rules, const char *model_path, float scale, const char *clip) {
    posed_model model = load_posed(model_path, scale, clip);
    double seconds = model.clip ? model.clip->mDuration / model.clip->mTicksPerSecond / 2 : 0;
    rp_hitscene *scene = posed_hitboxes(rules, clip, (float)seconds);
    uint64_t seed = 5;
    double areas[2][2] = {};
    for (int i = 0; i < DIRECTIONS; i++) {
        rp_quat yaw = quat_from_axis_angle(vec3(0, 1, 0), (float)random_between(&seed, -PI, PI));
        rp_quat pitch = quat_from_axis_angle(vec3(1, 0, 0), asinf((float)random_between(&seed, -1, 1)));
        cast_along(&model, scene, quat_multiply(yaw, pitch), &seed, areas);
    }
    rp_hitscene_destroy(scene);
    aiReleaseImport(model.scene);
    test_free(model.corners);

    double covered = areas[1][1] / (areas[1][1] + areas[1][0]);
    double excess = areas[0][1] / (areas[1][1] + areas[0][1]);
    print_message("%s, %s: %.1f%% covered, %.1f%% excess\n", model_path, clip ? clip : "at rest", 100 * covered,
                  100 * excess);
    assert_true(covered >= 0.9);
    assert_true(excess <= 0.2);
}
