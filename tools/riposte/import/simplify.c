/* Vertex clustering: vertices that share a small cell and a bone become one, and triangles that collapse go. So do
 * vertices that no triangle uses, of which a file whose meshes share one buffer has many. */
#include <stdlib.h>

#include "model.h"

/* A mesh with no more triangles than this keeps them all. */
constexpr int DENSE_TRIANGLES = 30000;
constexpr int CELLS_ACROSS = 160;

typedef struct cell_entry {
    uint64_t cell;
    uint32_t vertex;
} cell_entry;

static int by_cell(const void *left, const void *right) {
    const cell_entry *a = left;
    const cell_entry *b = right;
    if (a->cell != b->cell) {
        return a->cell < b->cell ? -1 : 1;
    }
    return a->vertex < b->vertex ? -1 : 1;
}

/* Lists the vertices in use, each in a cell of its own. Returns how many. */
static uint32_t list_vertices(const model *shape, cell_entry *entries) {
    bool *is_listed = allocate(shape->vertex_count, sizeof(bool));
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * shape->triangle_count; i++) {
        uint32_t corner = shape->triangles[i / 3].corners[i % 3];
        if (!is_listed[corner]) {
            is_listed[corner] = true;
            entries[count++] = (cell_entry){ corner, corner };
        }
    }
    free(is_listed);
    return count;
}

static void share_cells(const model *shape, cell_entry *entries, uint32_t count) {
    rp_vec3 *positions = model_rest_positions(shape);
    bounds box = bounds_of(positions, shape->vertex_count);
    float cells_per_metre = CELLS_ACROSS / bounds_size(box);
    for (cell_entry *entry = entries; entry < entries + count; entry++) {
        rp_vec3 cell = scaled(subtract(positions[entry->vertex], box.low), cells_per_metre);
        uint64_t bone = shape->bindings[shape->vertices[entry->vertex].bindings[0]].node;
        entry->cell = bone << 32 | (uint64_t)cell.x << 16 | (uint64_t)cell.y << 8 | (uint64_t)cell.z;
    }
    free(positions);
    qsort(entries, count, sizeof(cell_entry), by_cell);
}

/* Keeps one vertex of each cell. Returns the new index of each old vertex. */
static uint32_t *weld_vertices(model *shape) {
    cell_entry *entries = allocate(shape->vertex_count, sizeof(cell_entry));
    uint32_t count = list_vertices(shape, entries);
    if (shape->triangle_count > DENSE_TRIANGLES) {
        share_cells(shape, entries, count);
    }
    uint32_t *new_indices = allocate(shape->vertex_count, sizeof(uint32_t));
    vertex *kept = allocate(count, sizeof(vertex));
    shape->vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || entries[i].cell != entries[i - 1].cell) {
            kept[shape->vertex_count++] = shape->vertices[entries[i].vertex];
        }
        new_indices[entries[i].vertex] = shape->vertex_count - 1;
    }
    free(entries);
    free(shape->vertices);
    shape->vertices = kept;
    return new_indices;
}

void model_simplify(model *shape) {
    uint32_t *new_indices = weld_vertices(shape);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < shape->triangle_count; i++) {
        triangle face = shape->triangles[i];
        uint32_t *corners = face.corners;
        for (int c = 0; c < 3; c++) {
            corners[c] = new_indices[corners[c]];
        }
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
            shape->triangles[kept_count++] = face;
        }
    }
    shape->triangle_count = kept_count;
    free(new_indices);
}
