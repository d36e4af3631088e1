/* Matches a model's clips to its nodes, and samples them. */
#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>

#include "model.h"

enum { MAX_CLIPS = 4096 };

static double ticks_per_second(const struct aiAnimation *clip) {
    return clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : 25;
}

/* Two neighbouring keys, and how far a time is from the one to the other. */
typedef struct key_pair {
    unsigned before, after;
    float share;
} key_pair;

/* Keys of every kind start with their time. */
static double key_time(const void *keys, size_t key_size, unsigned index) {
    return *(const double *)((const char *)keys + index * key_size);
}

static key_pair keys_around(const void *keys, size_t key_size, unsigned count, double tick) {
    key_pair pair = { 0, count - 1, 0 };
    while (pair.after - pair.before > 1) {
        unsigned middle = pair.before + (pair.after - pair.before) / 2;
        *(key_time(keys, key_size, middle) <= tick ? &pair.before : &pair.after) = middle;
    }
    double start = key_time(keys, key_size, pair.before);
    double span = key_time(keys, key_size, pair.after) - start;
    pair.share = span > 0 ? (float)fmin(fmax((tick - start) / span, 0), 1) : 0;
    return pair;
}

static rp_vec3 sample_vector(const struct aiVectorKey *keys, unsigned count, double tick, struct aiVector3D unkeyed) {
    if (count == 0) {
        return vector_from_assimp(unkeyed);
    }
    key_pair pair = keys_around(keys, sizeof *keys, count, tick);
    return blend(vector_from_assimp(keys[pair.before].mValue), vector_from_assimp(keys[pair.after].mValue), pair.share);
}

static affine sample_channel(const model_node *node, const struct aiNodeAnim *channel, double tick) {
    struct aiVector3D scale;
    struct aiVector3D position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(&node->source->mTransformation, &scale, &rotation, &position);
    if (channel->mNumRotationKeys) {
        const struct aiQuatKey *keys = channel->mRotationKeys;
        key_pair pair = keys_around(keys, sizeof *keys, channel->mNumRotationKeys, tick);
        aiQuaternionInterpolate(&rotation, &keys[pair.before].mValue, &keys[pair.after].mValue, pair.share);
    }
    aiQuaternionNormalize(&rotation);
    return affine_compose(sample_vector(channel->mPositionKeys, channel->mNumPositionKeys, tick, position),
                          (rp_quat){ rotation.x, rotation.y, rotation.z, rotation.w },
                          sample_vector(channel->mScalingKeys, channel->mNumScalingKeys, tick, scale));
}

affine *model_pose(const model *shape, const model_clip *clip, double seconds) {
    affine *nodes = allocate(shape->node_count, sizeof(affine));
    for (uint32_t i = 0; i < shape->node_count; i++) {
        const model_node *node = &shape->nodes[i];
        affine local = node->local;
        if (clip && clip->channels[i]) {
            local = sample_channel(node, clip->channels[i], seconds * ticks_per_second(clip->source));
        }
        nodes[i] = affine_multiply(node->parent == NONE ? &shape->placement : &nodes[node->parent], &local);
    }
    return nodes;
}

static float relative_gap(rp_vec3 a, rp_vec3 b) {
    return distance(a, b) / (length(a) + length(b) + 1e-4F);
}

/* How far a channel takes a node from its rest, in no unit. */
static float departure(const model_node *node, const struct aiNodeAnim *channel, double tick) {
    affine moved = sample_channel(node, channel, tick);
    return relative_gap(moved.x, node->local.x) + relative_gap(moved.y, node->local.y) +
           relative_gap(moved.z, node->local.z) + relative_gap(moved.origin, node->local.origin);
}

/* Channels are known by name alone. Where nodes share one, a channel drives the free node whose rest it is nearest. */
static void assign_channel(model *shape, model_clip *clip, const struct aiNodeAnim *channel) {
    uint32_t best = NONE;
    float best_gap = 0;
    for (uint32_t i = 0; i < shape->node_count; i++) {
        if (!clip->channels[i] && !strcmp(shape->nodes[i].source->mName.data, channel->mNodeName.data)) {
            float gap = departure(&shape->nodes[i], channel, 0) + (shape->nodes[i].source->mNumMeshes ? 0.5F : 0);
            if (best == NONE || gap < best_gap) {
                best = i;
                best_gap = gap;
            }
        }
    }
    if (best == NONE) {
        return;
    }
    clip->channels[best] = channel;
    model_node *node = &shape->nodes[best];
    for (uint32_t i = 0; i < 8 && !node->moves; i++) {
        node->moves = departure(node, channel, clip->source->mDuration * spread(i)) > 0.01F;
    }
}

/* Blender writes "Armature|Run". */
static char *clip_name(const struct aiAnimation *source, char **names, uint32_t count) {
    const char *bar = strrchr(source->mName.data, '|');
    char *name = printable(bar && bar[1] ? bar + 1 : source->mName.data);
    append_unique(names, count, name);
    free(name);
    return names[count];
}

bool model_gather_clips(model *shape) {
    const struct aiScene *scene = shape->scene;
    if (scene->mNumAnimations > MAX_CLIPS) {
        fail("cannot import %s: it is over the limit of %d clips", shape->path, MAX_CLIPS);
        return false;
    }
    char **names = allocate(scene->mNumAnimations, sizeof(char *));
    shape->clips = allocate(scene->mNumAnimations, sizeof(model_clip));
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *source = scene->mAnimations[i];
        if (source->mNumChannels == 0) {
            continue;
        }
        model_clip *clip = &shape->clips[shape->clip_count];
        *clip = (model_clip){ source, clip_name(source, names, shape->clip_count++),
                              fmax(source->mDuration / ticks_per_second(source), 0),
                              allocate(shape->node_count, sizeof(struct aiNodeAnim *)) };
        for (unsigned c = 0; c < source->mNumChannels; c++) {
            assign_channel(shape, clip, source->mChannels[c]);
        }
    }
    free((void *)names);
    for (uint32_t i = 1; i < shape->node_count; i++) {
        model_node *node = &shape->nodes[i];
        node->is_joint |= node->moves || (node->source->mNumMeshes == 0 && shape->nodes[node->parent].is_joint);
    }
    return true;
}
