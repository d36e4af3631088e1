/* Level geometry from a scene. A mesh that is a box becomes one, and the rest become a mesh for each material. */
#include <stdlib.h>
#include <string.h>

#include <assimp/material.h>

#include "rig.h"

/* Boxes past this many are written as triangles, which cost rules fewer values. */
enum { MAX_BOXES = 30000, BOX_TRIANGLES = 12, ITEMS_PER_LINE = 4 };

typedef struct level_source {
    const model *shape;
    rp_vec3 *positions; /* rounded as they are written */
    affine *nodes;
    uint32_t *starts; /* for each piece, and one more: its first triangle */
    bool *is_box;     /* for each piece */
    uint32_t box_count, triangle_count;
} level_source;

static void put_surface(FILE *out, const model *shape, unsigned material) {
    struct aiString name = {};
    if (material < shape->scene->mNumMaterials) {
        aiGetMaterialString(shape->scene->mMaterials[material], AI_MATKEY_NAME, &name);
    }
    char *text = printable(name.length > 0 && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0 ? name.data : "default");
    fputs("surface: ", out);
    put_yaml_text(out, text);
    free(text);
}

/* Twelve triangles are a box if, along the axes of one of them, all corners are corners of their bounds, and they have
 * its area and face outward. A room seen from inside is not a solid. */
static bool find_box(const level_source *from, const triangle *faces, bool is_mirrored, rp_level_box *found) {
    rp_vec3 points[3 * BOX_TRIANGLES];
    for (int i = 0; i < 3 * BOX_TRIANGLES; i++) {
        points[i] = from->positions[faces[i / 3].corners[i % 3]];
    }
    int square = 0;
    for (int c = 1; c < 3; c++) {
        bool faces_longer = distance(points[(c + 1) % 3], points[(c + 2) % 3]) >
                            distance(points[(square + 1) % 3], points[(square + 2) % 3]);
        square = faces_longer ? c : square;
    }
    affine axes = { unit(subtract(points[(square + 1) % 3], points[square])),
                    unit(subtract(points[(square + 2) % 3], points[square])), .origin = points[square] };
    axes.z = cross(axes.x, axes.y);
    affine into_box = affine_inverse(&axes);
    for (int i = 0; i < 3 * BOX_TRIANGLES; i++) {
        points[i] = map_point(&into_box, points[i]);
    }
    bounds box = bounds_of(points, COUNT_OF(points));
    rp_vec3 centre = blend(box.low, box.high, 0.5F);
    rp_vec3 half = subtract(box.high, centre);
    float volume = 0;
    for (int i = 0; i < 3 * BOX_TRIANGLES; i++) {
        points[i] = subtract(points[i], centre);
        if (distance((rp_vec3){ fabsf(points[i].x), fabsf(points[i].y), fabsf(points[i].z) }, half) > 0.001F) {
            return false;
        }
        volume += i % 3 == 2 ? dot(points[i - 2], cross(points[i - 1], points[i])) / (is_mirrored ? -6.0F : 6.0F) : 0;
    }
    *found = (rp_level_box){ map_point(&axes, centre), half, affine_rigid(&axes).rotation };
    return fabsf(dot(axes.x, axes.y)) * length(half) < 0.001F &&
           fabsf(volume / (8 * half.x * half.y * half.z) - 1) < 0.01F;
}

/* The same box, along the level's own axes if it lies along them. */
static void put_box(FILE *out, rp_level_box box) {
    affine sides = affine_compose(box.center, box.rotation, box.half_size);
    rp_vec3 reach = { fabsf(sides.x.x) + fabsf(sides.y.x) + fabsf(sides.z.x),
                      fabsf(sides.x.y) + fabsf(sides.y.y) + fabsf(sides.z.y),
                      fabsf(sides.x.z) + fabsf(sides.y.z) + fabsf(sides.z.z) };
    bool is_aligned = reach.x * reach.y * reach.z < 1.001F * box.half_size.x * box.half_size.y * box.half_size.z;
    fputs("    - {center: ", out);
    put_vector(out, box.center);
    fputs(", size: ", out);
    put_vector(out, scaled(is_aligned ? reach : box.half_size, 2));
    if (!is_aligned) {
        fputs(", rotation: ", out);
        put_rotation(out, box.rotation);
    }
}

static bool is_mirrored(const level_source *from, uint32_t piece_index) {
    return affine_determinant(&from->nodes[from->shape->pieces[piece_index].node]) < 0;
}

static void write_boxes(FILE *out, level_source *from) {
    const model *shape = from->shape;
    for (uint32_t i = 0; i < shape->piece_count && from->box_count < MAX_BOXES; i++) {
        const triangle *faces = &shape->triangles[from->starts[i]];
        rp_level_box box;
        if (from->starts[i + 1] - from->starts[i] == BOX_TRIANGLES &&
            find_box(from, faces, is_mirrored(from, i), &box)) {
            from->is_box[i] = true;
            fputs(from->box_count++ ? "" : "  boxes:\n", out);
            put_box(out, box);
            fputs(", ", out);
            put_surface(out, shape, shape->pieces[i].source->mMaterialIndex);
            fputs("}\n", out);
        }
    }
}

static int by_position(const void *left, const void *right) {
    return memcmp(left, right, sizeof(rp_vec3));
}

/* Long lists are folded scalars, with a few items on each line. */
static void start_item(FILE *out, uint32_t index) {
    fputs(index % ITEMS_PER_LINE == 0 ? "\n        " : "  ", out);
}

/* `corners` holds three for each triangle. Equal ones become one vertex. */
static void put_mesh(FILE *out, const rp_vec3 *corners, uint32_t count) {
    rp_vec3 *vertices = memcpy(allocate(count, sizeof(rp_vec3)), corners, count * sizeof(rp_vec3));
    qsort(vertices, count, sizeof(rp_vec3), by_position);
    uint32_t vertex_count = 0;
    fputs("\n      vertices: >-", out);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || by_position(&vertices[i], &vertices[vertex_count - 1]) != 0) {
            start_item(out, vertex_count);
            put_numbers(out, (float[]){ vertices[i].x, vertices[i].y, vertices[i].z }, 3, " ");
            vertices[vertex_count++] = vertices[i];
        }
    }
    fputs("\n      indices: >-", out);
    for (uint32_t i = 0; i < count; i++) {
        if (i % 3 == 0) {
            start_item(out, i / 3);
        }
        const rp_vec3 *found = bsearch(&corners[i], vertices, vertex_count, sizeof(rp_vec3), by_position);
        fprintf(out, "%s%td", i % 3 ? " " : "", found - vertices);
    }
    fputc('\n', out);
    free(vertices);
}

static void write_material(FILE *out, level_source *from, unsigned material, rp_vec3 *corners) {
    const model *shape = from->shape;
    uint32_t count = 0;
    for (uint32_t p = 0; p < shape->piece_count; p++) {
        if (shape->pieces[p].source->mMaterialIndex != material || from->is_box[p]) {
            continue;
        }
        bool flips = is_mirrored(from, p);
        for (const triangle *face = &shape->triangles[from->starts[p]]; face < &shape->triangles[from->starts[p + 1]];
             face++) {
            for (int c = 0; c < 3 && triangle_area(face, from->positions) > 0; c++) {
                corners[count++] = from->positions[face->corners[flips ? 2 - c : c]];
            }
        }
    }
    if (count > 0) {
        fputs(from->triangle_count ? "    - " : "  meshes:\n    - ", out);
        put_surface(out, shape, material);
        put_mesh(out, corners, count);
        from->triangle_count += count / 3;
    }
}

static void write_geometry(FILE *out, level_source *from) {
    const model *shape = from->shape;
    for (uint32_t p = 0, end = 0; p < shape->piece_count; from->starts[++p] = end) {
        while (end < shape->triangle_count && shape->triangles[end].piece == p) {
            end++;
        }
    }
    put_provenance(out, shape->path);
    fputs("level:\n", out);
    write_boxes(out, from);
    for (rp_vec3 *each = from->positions; each < from->positions + shape->vertex_count; each++) {
        *each = (rp_vec3){ (float)rounded(each->x), (float)rounded(each->y), (float)rounded(each->z) };
    }
    rp_vec3 *corners = allocate(shape->triangle_count, 3 * sizeof(rp_vec3));
    for (unsigned i = 0; i < shape->scene->mNumMaterials && ftell(out) <= RP_MAX_SOURCE_BYTES; i++) {
        write_material(out, from, i, corners);
    }
    free(corners);
}

bool write_level(FILE *out, const model *shape) {
    level_source from = { shape, model_rest_positions(shape), model_pose(shape, nullptr, 0),
                          allocate(shape->piece_count + 1, sizeof(uint32_t)),
                          allocate(shape->piece_count, sizeof(bool)) };
    const char *problem = nullptr;
    if (!positions_are_sound(from.positions, shape->vertex_count)) {
        problem = "at this scale it is far out of range";
    } else {
        write_geometry(out, &from);
        if (ftell(out) > RP_MAX_SOURCE_BYTES) {
            problem = "it has more triangles than rules can hold; import a simpler collision mesh, or use --without";
        } else if (from.box_count + from.triangle_count == 0) {
            problem = "at this scale nothing is left of it; set --scale";
        }
    }
    if (problem) {
        fail("cannot import %s: %s", shape->path, problem);
    } else {
        bounds box = bounds_of(from.positions, shape->vertex_count);
        rp_vec3 size = subtract(box.high, box.low);
        printf("Level: %u boxes and %u triangles; %.1f m wide, %.1f m high and %.1f m deep\n", from.box_count,
               from.triangle_count, size.x, size.y, size.z);
    }
    free(from.positions);
    free(from.nodes);
    free(from.starts);
    free(from.is_box);
    return !problem;
}
