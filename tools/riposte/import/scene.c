/* Reads a file through assimp, and lists its nodes. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <jansson.h>

#include "model.h"

enum { MAX_MODEL_MEGABYTES = 512, MAX_NODES = 65536, GLB_HEADER_BYTES = 20 };

affine affine_from_assimp(const struct aiMatrix4x4 *matrix) {
    return (affine){ { matrix->a1, matrix->b1, matrix->c1 },
                     { matrix->a2, matrix->b2, matrix->c2 },
                     { matrix->a3, matrix->b3, matrix->c3 },
                     { matrix->a4, matrix->b4, matrix->c4 } };
}

static bool is_worth_reading(const char *path) {
    struct stat file;
    const char *problem = nullptr;
    if (stat(path, &file) != 0 || access(path, R_OK) != 0) {
        problem = strerror(errno);
    } else if (!S_ISREG(file.st_mode)) {
        problem = "it is not a file";
    } else if (!name_matches("*.gltf", path) && !name_matches("*.glb", path) && !name_matches("*.vrm", path) &&
               !name_matches("*.fbx", path) && !name_matches("*.obj", path)) {
        problem = "the format is not supported; export it as .gltf, .glb, .vrm, .fbx or .obj";
    } else if (file.st_size == 0) {
        problem = "the file is empty";
    } else if (file.st_size > (off_t)MAX_MODEL_MEGABYTES << 20) {
        fail("cannot import %s: it is over the limit of %d MB", path, MAX_MODEL_MEGABYTES);
        return false;
    }
    if (problem) {
        fail("cannot import %s: %s", path, problem);
    }
    return !problem;
}

static void report_crash(int) {
    static const char message[] = "riposte: cannot import the model: it is damaged, and assimp failed on it\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_INPUT);
}

/* assimp crashes on some damaged files, and runs out of stack on others. `bytes` are a VRM file's, or nullptr: assimp
 * goes by the extension, and knows a VRM file only as a GLB. */
static const struct aiScene *import_guarded(const char *path, const char *bytes, size_t size) {
    static const int signals[] = { SIGSEGV, SIGBUS, SIGABRT, SIGFPE };
    static char spare_stack[1 << 16];
    struct sigaction actions_before[COUNT_OF(signals)];
    stack_t stack_before;
    sigaltstack(&(stack_t){ .ss_sp = spare_stack, .ss_size = sizeof spare_stack }, &stack_before);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &(struct sigaction){ .sa_handler = report_crash, .sa_flags = SA_ONSTACK },
                  &actions_before[i]);
    }

    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *scene =
        bytes ? aiImportFileFromMemoryWithProperties(bytes, (unsigned)size, aiProcess_Triangulate, "glb", settings)
              : aiImportFileExWithProperties(path, aiProcess_Triangulate, nullptr, settings);
    aiReleasePropertyStore(settings);

    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        sigaction(signals[i], &actions_before[i], nullptr);
    }
    sigaltstack(&stack_before, nullptr);
    return scene;
}

/* Breadth first, so that parents come before children with no recursion. */
static bool list_nodes(model *shape) {
    shape->nodes = allocate(MAX_NODES, sizeof(model_node));
    shape->nodes[shape->node_count++] = (model_node){ shape->scene->mRootNode, .parent = NONE };
    for (uint32_t i = 0; i < shape->node_count; i++) {
        model_node *node = &shape->nodes[i];
        node->name = printable(node->source->mName.data);
        node->local = affine_from_assimp(&node->source->mTransformation);
        if (node->source->mNumChildren > MAX_NODES - shape->node_count) {
            fail("cannot import %s: it is over the limit of %d nodes", shape->path, MAX_NODES);
            return false;
        }
        for (unsigned child = 0; child < node->source->mNumChildren; child++) {
            shape->nodes[shape->node_count++] = (model_node){ node->source->mChildren[child], .parent = i };
        }
    }
    return true;
}

static double setting_of(const struct aiMetadata *settings, const char *key, double fallback) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0) {
            continue;
        }
        switch (entry->mType) {
        case AI_INT32:
            return *(const int32_t *)entry->mData;
        case AI_FLOAT:
            return *(const float *)entry->mData;
        case AI_DOUBLE:
            return *(const double *)entry->mData;
        default:
            break;
        }
    }
    return fallback;
}

static rp_vec3 fbx_axis(const struct aiMetadata *settings, const char *key, const char *sign_key, double usual) {
    double axis = setting_of(settings, key, usual);
    rp_vec3 direction = { (float)(axis == 0), (float)(axis == 1), (float)(axis == 2) };
    return scaled(direction, setting_of(settings, sign_key, 1) < 0 ? -1 : 1);
}

/* From the axes and units that an FBX file states to Y up and metres. */
static affine fbx_root(const struct aiMetadata *settings) {
    affine axes = { fbx_axis(settings, "CoordAxis", "CoordAxisSign", 0), fbx_axis(settings, "UpAxis", "UpAxisSign", 1),
                    fbx_axis(settings, "FrontAxis", "FrontAxisSign", 2) };
    affine turn = affine_inverse(&axes);
    double centimetres = setting_of(settings, "UnitScaleFactor", 1);
    return affine_scaled(&turn, centimetres > 1e-6 && centimetres < 1e6 ? (float)(centimetres / 100) : 0.01F);
}

static void give_role(model *shape, const json_t *file, const char *role, const json_t *bone) {
    const json_t *index = json_object_get(bone, "node");
    const json_t *node = json_array_get(json_object_get(file, "nodes"), (size_t)json_integer_value(index));
    const char *name = json_string_value(json_object_get(node, "name"));
    for (uint32_t i = 0; role && index && name && i < shape->node_count; i++) {
        if (!shape->nodes[i].role && !strcmp(shape->nodes[i].source->mName.data, name)) {
            shape->nodes[i].role = printable(role);
            return;
        }
    }
}

/* VRM lets bones have any names, and lists what they are: in an array before version 1, and in a map since. */
static void read_vrm_roles(model *shape, const char *bytes, size_t size) {
    if (size <= GLB_HEADER_BYTES) {
        return;
    }
    json_t *file = json_loadb(bytes + GLB_HEADER_BYTES, size - GLB_HEADER_BYTES, JSON_DISABLE_EOF_CHECK, nullptr);
    json_t *bones = nullptr;
    if (json_unpack(file, "{s{s{s{so}}}}", "extensions", "VRMC_vrm", "humanoid", "humanBones", &bones) != 0) {
        json_unpack(file, "{s{s{s{so}}}}", "extensions", "VRM", "humanoid", "humanBones", &bones);
    }
    for (void *each = json_object_iter(bones); each; each = json_object_iter_next(bones, each)) {
        give_role(shape, file, json_object_iter_key(each), json_object_iter_value(each));
    }
    for (size_t i = 0; i < json_array_size(bones); i++) {
        const json_t *bone = json_array_get(bones, i);
        give_role(shape, file, json_string_value(json_object_get(bone, "bone")), bone);
    }
    json_decref(file);
}

static bool read_scene(model *shape, const char *vrm_bytes, size_t vrm_size) {
    shape->scene = import_guarded(shape->path, vrm_bytes, vrm_size);
    if (!shape->scene || !shape->scene->mRootNode) {
        char *cause = printable(shape->scene ? "It has no scene." : aiGetErrorString());
        fail("cannot import %s: it is damaged, or uses something that assimp does not support: %s", shape->path, cause);
        free(cause);
        return false;
    }
    if (!list_nodes(shape)) {
        return false;
    }
    if (name_matches("*.fbx", shape->path)) {
        /* Replaced, not multiplied: some versions of assimp put the same correction here. */
        shape->nodes[0].local = fbx_root(shape->scene->mMetaData);
    }
    read_vrm_roles(shape, vrm_bytes, vrm_size);
    return true;
}

bool model_read(model *shape, const char *path) {
    *shape = (model){ .path = path, .placement = AFFINE_IDENTITY };
    if (!is_worth_reading(path)) {
        return false;
    }
    if (!name_matches("*.vrm", path)) {
        return read_scene(shape, nullptr, 0);
    }
    size_t size = 0;
    char *bytes = read_file(path, &size);
    bool is_read = bytes && read_scene(shape, bytes, size);
    free(bytes);
    return is_read;
}

bool model_is_within(const model *shape, uint32_t node, uint32_t ancestor) {
    while (node != NONE && node != ancestor) {
        node = shape->nodes[node].parent;
    }
    return node != NONE;
}

void model_destroy(model *shape) {
    for (uint32_t i = 0; i < shape->node_count; i++) {
        free(shape->nodes[i].name);
        free(shape->nodes[i].role);
    }
    for (uint32_t i = 0; i < shape->clip_count; i++) {
        free(shape->clips[i].name);
        free((void *)shape->clips[i].channels);
    }
    free(shape->nodes);
    free(shape->bindings);
    free(shape->vertices);
    free(shape->held);
    free(shape->triangles);
    free(shape->pieces);
    free(shape->clips);
    aiReleaseImport(shape->scene);
}
