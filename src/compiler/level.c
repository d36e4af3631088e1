/* Reads a level's boxes, triangles and meshes. */
#include "compiler/rigs.h"

#define SPACES " \t\r\n"

typedef ARRAY(float) float_array;

static void read_box(compiler *build, const rp_node *map) {
    rp_level_box box = {};
    rpi_read_form(build, &rpi_level_boxes_form, map, nullptr, nullptr, &box);
    int corners = !!value_of(map, "min") + !!value_of(map, "max");
    int measures = !!value_of(map, "center") + !!value_of(map, "size");
    rp_vec3 size = corners > 0 ? vec3_sub(box.half_size, box.center) : box.half_size;
    if (corners + measures != 2 || corners == 1) {
        rpi_error(build, map, "a box needs 'min' and 'max', or else 'center' and 'size'");
    } else if (size.x < 0 || size.y < 0 || size.z < 0) {
        rpi_error(build, map, "a box's 'max' cannot be below its 'min' on any axis");
    }
    box.center = corners > 0 ? vec3_scale(vec3_add(box.center, box.half_size), 0.5f) : box.center;
    box.half_size = vec3_scale(size, 0.5f);
    box.rotation = rpi_read_rotation(build, map);
    rpi_add_row(build, TABLE(level_boxes), &box, map);
}

static void read_triangle(compiler *build, const rp_node *map) {
    rp_level_triangle triangle = {};
    rpi_read_form(build, &rpi_level_triangles_form, map, nullptr, nullptr, &triangle);
    rpi_add_row(build, TABLE(level_triangles), &triangle, map);
}

static bool read_words(compiler *build, const rp_node *scalar, float_array *numbers) {
    for (const char *text = scalar->text; *(text += strspn(text, SPACES));) {
        char word[64] = "";
        size_t length = strcspn(text, SPACES);
        double number = 0;
        memcpy(word, text, length < sizeof word ? length : sizeof word - 1);
        if (length >= sizeof word || rp_parse_number(word, &number, nullptr) != RP_OK ||
            number_abs(number) > RP_MAX_COORDINATE) {
            rpi_error(build, scalar, "expected a number of at most 100,000,000, not '%s'", word);
            return false;
        }
        float *added = array_push(&build->space.log.options.allocator, numbers);
        if (!rpi_log_memory(&build->space.log, added)) {
            return false;
        }
        *added = number_abs(number) < 1e-20 ? 0 : (float)number;
        text += length;
    }
    return true;
}

/* A list of numbers, or of strings of them. False after a fault. */
static bool read_triples(compiler *build, const rp_node *mesh, const char *key, float_array *numbers) {
    const rp_node *list = value_of(mesh, key);
    for (uint32_t index = 0; index < list_count(list); index++) {
        const rp_node *item = list_item(list, index);
        if (!rpi_expect(build, item, RP_NODE_SCALAR, "a number") || !read_words(build, item, numbers)) {
            return false;
        }
    }
    if (numbers->count == 0 || numbers->count % 3 != 0) {
        rpi_error(build, list ? list : mesh, "a mesh needs '%s', as numbers in threes", key);
    }
    return numbers->count > 0 && numbers->count % 3 == 0;
}

static void add_mesh(compiler *build, const rp_node *map, const float_array *vertices, const float_array *indices,
                     rp_level_triangle triangle) {
    rp_vec3 *corners[] = { &triangle.a, &triangle.b, &triangle.c };
    uint32_t vertex_count = vertices->count / 3;
    for (uint32_t index = 0; index < indices->count && !is_stopped(build); index++) {
        double vertex = indices->at[index];
        if (vertex < 0 || vertex >= vertex_count || vertex != number_round(vertex)) {
            rpi_error(build, value_of(map, "indices"), "index %u names no vertex: there are %u, counted from 0",
                      (unsigned)index, (unsigned)vertex_count);
            return;
        }
        const float *numbers = vertices->at + 3 * (size_t)vertex;
        *corners[index % 3] = vec3(numbers[0], numbers[1], numbers[2]);
        if (index % 3 == 2) {
            rpi_add_row(build, TABLE(level_triangles), &triangle, map);
        }
    }
}

static void read_mesh(compiler *build, const rp_node *map) {
    rp_level_triangle triangle = {};
    float_array vertices = {};
    float_array indices = {};
    rpi_read_form(build, &rpi_mesh_form, map, nullptr, nullptr, &triangle);
    if (read_triples(build, map, "vertices", &vertices) && read_triples(build, map, "indices", &indices)) {
        add_mesh(build, map, &vertices, &indices, triangle);
    }
    rpi_array_free(&build->space.log.options.allocator, &vertices);
    rpi_array_free(&build->space.log.options.allocator, &indices);
}

static void read_each(compiler *build, const rp_node *list, void (*read)(compiler *, const rp_node *)) {
    for (uint32_t index = 0; index < list_count(list) && !is_stopped(build); index++) {
        if (rpi_expect(build, list_item(list, index), RP_NODE_MAP, "a map")) {
            read(build, list_item(list, index));
        }
    }
}

void rpi_read_level(compiler *build, const rp_node *level) {
    rpi_read_form(build, &rpi_level_form, level, nullptr, nullptr, nullptr);
    read_each(build, value_of(level, "boxes"), read_box);
    read_each(build, value_of(level, "triangles"), read_triangle);
    read_each(build, value_of(level, "meshes"), read_mesh);
}
