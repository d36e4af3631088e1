/* Joins a scene's meshes, skinned and rigid alike, into one, and skins it. */
#include <stdlib.h>
#include <string.h>

#include "model.h"

enum { MAX_TRIANGLES = 4000000 };

/* Bones are known by name alone. Where nodes share one, a bone is the one with no mesh that is nearest in the tree. */
static uint32_t find_bone(const model *shape, const char *name, uint32_t mesh_node) {
    uint32_t best = NONE;
    uint32_t best_cost = NONE;
    for (uint32_t i = 0; i < shape->node_count; i++) {
        if (strcmp(shape->nodes[i].source->mName.data, name) != 0) {
            continue;
        }
        uint32_t cost = shape->nodes[i].source->mNumMeshes ? shape->node_count : 0;
        for (uint32_t above = mesh_node; !model_is_within(shape, i, above); above = shape->nodes[above].parent) {
            cost++;
        }
        if (cost < best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

/* Keeps the heaviest, in order. */
static void add_influence(vertex *point, uint32_t bound_to, float weight) {
    for (int i = INFLUENCES - 1; i >= 0 && weight > point->weights[i]; i--) {
        if (i + 1 < INFLUENCES) {
            point->bindings[i + 1] = point->bindings[i];
            point->weights[i + 1] = point->weights[i];
        }
        point->bindings[i] = bound_to;
        point->weights[i] = weight;
    }
}

static void add_bones(model *shape, piece from, vertex *vertices) {
    for (unsigned b = 0; b < from.source->mNumBones; b++) {
        const struct aiBone *bone = from.source->mBones[b];
        uint32_t node = find_bone(shape, bone->mName.data, from.node);
        if (node == NONE) {
            continue;
        }
        shape->nodes[node].is_joint = true;
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            if (bone->mWeights[i].mVertexId < from.source->mNumVertices) {
                add_influence(&vertices[bone->mWeights[i].mVertexId], shape->binding_count, bone->mWeights[i].mWeight);
            }
        }
        shape->bindings[shape->binding_count++] = (binding){ node, affine_from_assimp(&bone->mOffsetMatrix) };
    }
}

/* A vertex that no bone moves follows its mesh's node. */
static void add_vertices(model *shape, piece from) {
    vertex *vertices = shape->vertices + shape->vertex_count;
    uint32_t rigid = shape->binding_count++;
    shape->bindings[rigid] = (binding){ from.node, AFFINE_IDENTITY };
    add_bones(shape, from, vertices);
    for (unsigned v = 0; v < from.source->mNumVertices; v++) {
        vertex *point = &vertices[v];
        point->position = vector_from_assimp(from.source->mVertices[v]);
        if (point->weights[0] == 0) {
            add_influence(point, rigid, 1);
        }
        float total = 0;
        for (int i = 0; i < INFLUENCES; i++) {
            total += point->weights[i];
        }
        for (int i = 0; i < INFLUENCES; i++) {
            point->weights[i] /= total;
        }
    }
    shape->vertex_count += from.source->mNumVertices;
}

static void add_triangles(model *shape, uint32_t piece_index) {
    const struct aiMesh *mesh = shape->pieces[piece_index].source;
    uint32_t first = shape->vertex_count;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        const unsigned *corners = mesh->mFaces[f].mIndices;
        if (mesh->mFaces[f].mNumIndices == 3 && corners[0] < mesh->mNumVertices && corners[1] < mesh->mNumVertices &&
            corners[2] < mesh->mNumVertices) {
            shape->triangles[shape->triangle_count++] =
                (triangle){ { first + corners[0], first + corners[1], first + corners[2] }, piece_index };
        }
    }
}

static void list_pieces(model *shape, patterns *without) {
    bool *left_out = allocate(shape->node_count, sizeof(bool));
    size_t room = 0;
    for (uint32_t i = 0; i < shape->node_count; i++) {
        room += shape->nodes[i].source->mNumMeshes;
    }
    shape->pieces = allocate(room, sizeof(piece));
    for (uint32_t i = 0; i < shape->node_count; i++) {
        const model_node *node = &shape->nodes[i];
        left_out[i] = patterns_match(without, node->name) || (node->parent != NONE && left_out[node->parent]);
        for (unsigned m = 0; m < node->source->mNumMeshes && !left_out[i]; m++) {
            unsigned index = node->source->mMeshes[m];
            const struct aiMesh *mesh = index < shape->scene->mNumMeshes ? shape->scene->mMeshes[index] : nullptr;
            if (mesh && mesh->mVertices && (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) {
                shape->pieces[shape->piece_count++] = (piece){ mesh, i };
            }
        }
    }
    free(left_out);
}

static bool reserve_mesh(model *shape) {
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    uint64_t bindings = 0;
    for (uint32_t i = 0; i < shape->piece_count; i++) {
        vertices += shape->pieces[i].source->mNumVertices;
        triangles += shape->pieces[i].source->mNumFaces;
        bindings += shape->pieces[i].source->mNumBones + 1;
    }
    if (triangles > MAX_TRIANGLES || vertices > 3 * (uint64_t)MAX_TRIANGLES) {
        fail("cannot import %s: it is over the limit of %d triangles", shape->path, MAX_TRIANGLES);
        return false;
    }
    shape->vertices = allocate(vertices, sizeof(vertex));
    shape->triangles = allocate(triangles, sizeof(triangle));
    shape->bindings = allocate(bindings, sizeof(binding));
    return true;
}

static bool has_sound_surface(const model *shape) {
    rp_vec3 *positions = model_rest_positions(shape);
    bool is_sound = positions_are_sound(positions, shape->vertex_count);
    bool has_area = false;
    for (uint32_t i = 0; i < shape->triangle_count && !has_area; i++) {
        has_area = triangle_area(&shape->triangles[i], positions) > 0;
    }
    free(positions);
    if (!is_sound) {
        fail("cannot import %s: it is damaged: some vertices are not finite, or are far out of range", shape->path);
    } else if (!has_area) {
        fail("cannot import %s: it has no mesh with any surface", shape->path);
    }
    return is_sound && has_area;
}

bool model_gather_mesh(model *shape, patterns *without) {
    list_pieces(shape, without);
    if (patterns_unmatched(without)) {
        fail("%s has no node named '%s'; --list shows what it has", shape->path, patterns_unmatched(without));
        return false;
    }
    if (!reserve_mesh(shape)) {
        return false;
    }
    for (uint32_t i = 0; i < shape->piece_count; i++) {
        add_triangles(shape, i);
        add_vertices(shape, shape->pieces[i]);
    }
    return has_sound_surface(shape);
}

rp_vec3 *model_skin(const model *shape, const affine *nodes) {
    affine *maps = allocate(shape->binding_count, sizeof(affine));
    for (uint32_t i = 0; i < shape->binding_count; i++) {
        maps[i] = affine_multiply(&nodes[shape->bindings[i].node], &shape->bindings[i].offset);
    }
    rp_vec3 *positions = allocate(shape->vertex_count, sizeof(rp_vec3));
    for (uint32_t v = 0; v < shape->vertex_count; v++) {
        const vertex *point = &shape->vertices[v];
        for (int i = 0; i < INFLUENCES && point->weights[i] != 0; i++) {
            rp_vec3 moved = map_point(&maps[point->bindings[i]], point->position);
            positions[v] = add_scaled(positions[v], moved, point->weights[i]);
        }
    }
    free(maps);
    return positions;
}

rp_vec3 *model_rest_positions(const model *shape) {
    affine *nodes = model_pose(shape, nullptr, 0);
    rp_vec3 *positions = model_skin(shape, nodes);
    free(nodes);
    return positions;
}

bool positions_are_sound(const rp_vec3 *positions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(length(positions[i]) <= RP_MAX_COORDINATE)) {
            return false;
        }
    }
    return true;
}

float triangle_area(const triangle *face, const rp_vec3 *positions) {
    rp_vec3 a = positions[face->corners[0]];
    return length(cross(subtract(positions[face->corners[1]], a), subtract(positions[face->corners[2]], a))) / 2;
}
