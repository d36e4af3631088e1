#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "puppet.h"
#include "support/testing.h"

enum { GLTF_SHORT = 5123, GLTF_FLOAT = 5126 };

gltf gltf_create() {
    return (gltf){ json_pack("{s{ss}sis[{s[]}]}", "asset", "version", "2.0", "scene", 0, "scenes", "nodes") };
}

static int append(json_t *owner, const char *array, json_t *item) {
    if (!json_object_get(owner, array)) {
        json_object_set_new(owner, array, json_array());
    }
    assert_int_equal(json_array_append_new(json_object_get(owner, array), item), 0);
    return (int)json_array_size(json_object_get(owner, array)) - 1;
}

int gltf_add(gltf *file, const char *array, json_t *item) {
    return append(file->root, array, item);
}

static int add_accessor(gltf *file, const void *values, int count, const char *type, int component) {
    int width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    size_t size = (size_t)count * (size_t)width * (component == GLTF_FLOAT ? 4 : 2);
    size_t padded = (size + 3) / 4 * 4;
    file->bytes = test_realloc(file->bytes, file->size + padded);
    memcpy(memset(file->bytes + file->size, 0, padded), values, size);
    int view = gltf_add(file, "bufferViews",
                        json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)file->size, "byteLength", (int)size));
    file->size += padded;
    return gltf_add(
        file, "accessors",
        json_pack("{sisisiss}", "bufferView", view, "componentType", component, "count", count, "type", type));
}

int gltf_floats(gltf *file, const void *values, int count, const char *type) {
    return add_accessor(file, values, count, type, GLTF_FLOAT);
}

int gltf_shorts(gltf *file, const uint16_t *values, int count, const char *type) {
    return add_accessor(file, values, count, type, GLTF_SHORT);
}

static json_t *item_of(const gltf *file, const char *array, int index) {
    return json_array_get(json_object_get(file->root, array), (size_t)index);
}

int gltf_node(gltf *file, int parent, const char *name, rp_vec3 position) {
    int node = gltf_add(file, "nodes",
                        json_pack("{sss[fff]}", "name", name, "translation", position.x, position.y, position.z));
    json_t *owner = parent < 0 ? item_of(file, "scenes", 0) : item_of(file, "nodes", parent);
    append(owner, parent < 0 ? "nodes" : "children", json_integer(node));
    return node;
}

void gltf_set(gltf *file, int node, const char *key, json_t *value) {
    json_object_set_new(item_of(file, "nodes", node), key, value);
}

void gltf_box(gltf *file, int node, rp_vec3 low, rp_vec3 high, const char *material) {
    static const uint16_t indices[] = { 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                        2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5 };
    rp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (rp_vec3){ i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z };
    }
    int positions = gltf_floats(file, corners, 8, "VEC3");
    json_t *mesh = json_pack("{s[{s{si}sisi}]}", "primitives", "attributes", "POSITION", positions, "indices",
                             gltf_shorts(file, indices, 36, "SCALAR"), "material",
                             gltf_add(file, "materials", json_pack("{ss}", "name", material)));
    gltf_set(file, node, "mesh", json_integer(gltf_add(file, "meshes", mesh)));
}

static void put_binary(FILE *out, const gltf *file) {
    char *text = json_dumps(file->root, JSON_COMPACT);
    uint32_t text_size = (uint32_t)(strlen(text) + 3) / 4 * 4;
    uint32_t header[] = { 0x46546C67, 2, 28 + text_size + (uint32_t)file->size, text_size, 0x4E4F534A };
    fwrite(header, sizeof header, 1, out);
    fprintf(out, "%-*s", (int)text_size, text);
    fwrite((uint32_t[]){ (uint32_t)file->size, 0x004E4942 }, 4, 2, out);
    free(text);
}

void gltf_save(gltf *file, const char *path) {
    bool is_text = strstr(path, ".gltf");
    gltf_add(file, "buffers",
             json_pack("{siss*}", "byteLength", (int)file->size, "uri", is_text ? "data.bin" : nullptr));
    FILE *out = fopen(is_text ? "data.bin" : path, "wb");
    assert_non_null(out);
    if (is_text) {
        assert_int_equal(json_dump_file(file->root, path, 0), 0);
    } else {
        put_binary(out, file);
    }
    fwrite(file->bytes, 1, file->size, out);
    assert_int_equal(fclose(out), 0);
    json_decref(file->root);
    test_free(file->bytes);
}
