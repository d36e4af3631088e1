/* Generates glTF models for the importer's tests. */
#ifndef RP_TESTS_PUPPET_H
#define RP_TESTS_PUPPET_H

#include <jansson.h>
#include <riposte/base.h>

/* ---- gltf.c: a file in the making ---- */

typedef struct gltf {
    json_t *root;
    char *bytes;
    size_t size;
} gltf;

gltf gltf_create();

/* Appends to one of the file's arrays, and returns the index. */
int gltf_add(gltf *file, const char *array, json_t *item);

/* `type` is "SCALAR", "VEC3", "VEC4" or "MAT4". Each returns an accessor. */
int gltf_floats(gltf *file, const void *values, int count, const char *type);
int gltf_shorts(gltf *file, const uint16_t *values, int count, const char *type);

/* With `parent` at -1, the node is a root of the scene. */
int gltf_node(gltf *file, int parent, const char *name, rp_vec3 position);
void gltf_set(gltf *file, int node, const char *key, json_t *value);

/* Puts a mesh of 12 triangles on a node. */
void gltf_box(gltf *file, int node, rp_vec3 low, rp_vec3 high, const char *material);

/* Writes text and a .bin file for a path that ends in .gltf, and otherwise one binary file. Frees the file. */
void gltf_save(gltf *file, const char *path);

/* ---- puppet.c ---- */

typedef enum naming { MIXAMO, UNREAL, RIGIFY, VRM_0, VRM_1, NAMELESS, AWKWARD, NAMING_COUNT } naming;

/* A person 1.8 m tall, of tapered tubes, with fingers, twist bones and a control bone. Its clips are "bow", which
 * leans 55 degrees from 0.5 s to 1.5 s; "swing", a level cut with the right arm; and "run", which travels 3 m. */
typedef struct puppet {
    naming names;
    rp_quat turn; /* of the whole */
    float scale;  /* of the whole [1] */
    rp_vec3 offset;
    int detail;    /* multiplies the rings and sides of each tube [1] */
    bool a_pose;   /* arms lowered from the pose that the skin was bound in */
    bool is_rigid; /* a mesh on each bone, with the bone's name, and no skin */
    bool has_props;
} puppet;

#define AWKWARD_NAME "a\"b\\: #{<&\xE9\xA0\xAD\n"

gltf puppet_build(puppet options);
void puppet_save(puppet options, const char *path);

#endif
