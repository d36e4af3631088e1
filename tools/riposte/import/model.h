/* A model, flattened from assimp's scene: one tree of nodes, and one mesh whose vertices follow them. */
#ifndef RIPOSTE_IMPORT_MODEL_H
#define RIPOSTE_IMPORT_MODEL_H

#include <assimp/scene.h>

#include "algebra.h"
#include "text.h"

constexpr uint32_t NONE = UINT32_MAX;
enum { INFLUENCES = 4 };

typedef struct model_node {
    const struct aiNode *source;
    char *name;
    char *role;      /* what a VRM file says that it is, such as "leftUpperArm", or nullptr */
    uint32_t parent; /* comes before it, or is NONE */
    affine local;
    bool is_joint; /* of a skin, animated, or an empty node below one that is */
    bool moves;    /* against its parent, in some clip */
} model_node;

/* Takes vertices from their mesh's space to a node's. */
typedef struct binding {
    uint32_t node;
    affine offset;
} binding;

typedef struct vertex {
    rp_vec3 position;
    uint32_t bindings[INFLUENCES];
    float weights[INFLUENCES]; /* the largest first; they sum to 1 */
} vertex;

typedef struct triangle {
    uint32_t corners[3];
    uint32_t piece;
} triangle;

/* One mesh on one node. */
typedef struct piece {
    const struct aiMesh *source;
    uint32_t node;
} piece;

typedef struct model_clip {
    const struct aiAnimation *source;
    char *name;
    double seconds;
    const struct aiNodeAnim **channels; /* for each node, or nullptr */
} model_clip;

typedef struct model {
    const char *path;
    const struct aiScene *scene;
    affine placement; /* from the file's space to the rig's */
    model_node *nodes;
    binding *bindings;
    vertex *vertices;
    triangle *triangles;
    piece *pieces;
    model_clip *clips;
    uint32_t node_count, binding_count, vertex_count, triangle_count, piece_count, clip_count;
    vertex *held; /* the corners of the props in its hands */
    uint32_t held_count;
    bool keeps_props; /* in the mesh too */
} model;

/* ---- Each of these prints why it failed, if it did. Destroy the model either way. ---- */

/* scene.c: reads the file into `scene`, and `nodes` with their names and roles. */
bool model_read(model *shape, const char *path);

/* mesh.c: gathers every mesh, but for those on or below a node named in `without`. */
bool model_gather_mesh(model *shape, patterns *without);

/* animation.c */
bool model_gather_clips(model *shape);

void model_destroy(model *shape);

/* ---- scene.c ---- */

affine affine_from_assimp(const struct aiMatrix4x4 *matrix);

static inline rp_vec3 vector_from_assimp(struct aiVector3D v) {
    return (rp_vec3){ v.x, v.y, v.z };
}

/* Whether `node` is `ancestor` or lies below it. */
bool model_is_within(const model *shape, uint32_t node, uint32_t ancestor);

/* ---- mesh.c ---- */

/* Where each vertex is, given each node's transform. Free it. */
rp_vec3 *model_skin(const model *shape, const affine *nodes);

/* The same at rest. */
rp_vec3 *model_rest_positions(const model *shape);

/* Whether every point is finite, and near enough to the origin to compute with. */
bool positions_are_sound(const rp_vec3 *positions, size_t count);

float triangle_area(const triangle *face, const rp_vec3 *positions);

/* ---- simplify.c ---- */

/* Drops unused vertices, and welds a dense mesh down to the detail that capsules can tell apart. */
void model_simplify(model *shape);

/* ---- animation.c ---- */

/* Each node's transform into the rig's space; at rest if `clip` is nullptr. Free it. */
affine *model_pose(const model *shape, const model_clip *clip, double seconds);

/* ---- pose.c ---- */

typedef struct sample_pose {
    affine *motions;    /* for each node: from its rest to where it is now; rigid, as in a baked clip */
    rp_vec3 *positions; /* of each vertex */
} sample_pose;

/* At rest if `clip` is nullptr. Fails, and says so, if the clip is damaged. Destroy it either way. */
bool sample_pose_create(sample_pose *pose, const model *shape, const model_clip *clip, double seconds);
void sample_pose_destroy(sample_pose *pose);

/* The same motions, with no skinning. Free them. */
affine *motions_of(const model *shape, const model_clip *clip, double seconds);

#endif
