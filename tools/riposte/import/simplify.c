/* Vertex clustering: vertices that share a small cell and a bone become one, and triangles that collapse go. */
#include <stdlib.h>

#include "model.h"

enum { DENSE_TRIANGLES = 30000, CELLS_ACROSS = 160 };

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

static cell_entry *sorted_cells(const model *shape) {
    rp_vec3 *positions = model_rest_positions(shape);
    bounds box = bounds_of(positions, shape->vertex_count);
    float cells_per_metre = CELLS_ACROSS / bounds_size(box);
    cell_entry *entries = allocate(shape->vertex_count, sizeof(cell_entry));
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        rp_vec3 cell = scaled(subtract(positions[i], box.low), cells_per_metre);
        uint64_t bone = shape->bindings[shape->vertices[i].bindings[0]].node;
        entries[i] = (cell_entry){ bone << 32 | (uint64_t)cell.x << 16 | (uint64_t)cell.y << 8 | (uint64_t)cell.z, i };
    }
    free(positions);
    qsort(entries, shape->vertex_count, sizeof(cell_entry), by_cell);
    return entries;
}

/* Keeps one vertex of each cell. Returns the new index of each old vertex. */
static uint32_t *weld_vertices(model *shape) {
    cell_entry *entries = sorted_cells(shape);
    uint32_t *new_indices = allocate(shape->vertex_count, sizeof(uint32_t));
    vertex *kept = allocate(shape->vertex_count, sizeof(vertex));
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        if (i == 0 || entries[i].cell != entries[i - 1].cell) {
            kept[kept_count++] = shape->vertices[entries[i].vertex];
        }
        new_indices[entries[i].vertex] = kept_count - 1;
    }
    free(entries);
    free(shape->vertices);
    shape->vertices = kept;
    shape->vertex_count = kept_count;
    return new_indices;
}

void model_simplify(model *shape) {
    if (shape->triangle_count <= DENSE_TRIANGLES) {
        return;
    }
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
