/* One pose of one body, laid out for SIMD. Hitboxes go in blocks of sixteen, and a block holds one row for each number
 * of a capsule; the hitboxes left over make a block of shorter rows, which lies first. A box stands in the rows as the
 * sphere around it, and a frame that has any boxes is followed by an array of rp_hitbox that describes them. */
#ifndef RP_GEOMETRY_FRAME_H
#define RP_GEOMETRY_FRAME_H

#include "geometry/shape.h"

enum { ROW_START = 0, ROW_RADIUS = 3, ROW_EXTENT = 4, ROW_COUNT = 7 };
enum { FRAME_BLOCK = 16 };

typedef struct frame {
    float *rows;
    uint32_t count;
    uint32_t box_pattern; /* a 16-bit hash of which hitboxes are boxes, or 0 for none */
} frame;

/* A body at one instant, and the ray that is to be tested against it. */
typedef struct subject {
    frame frame;
    const float *later_rows; /* of the frame to blend towards, or NULL */
    float blend;
    uint32_t body;
    uint32_t ray;
} subject;

static inline uint32_t frame_row_length(uint32_t count, uint32_t hitbox) {
    uint32_t left = count - hitbox / FRAME_BLOCK * FRAME_BLOCK;
    return left < FRAME_BLOCK ? left : FRAME_BLOCK;
}

static inline uint32_t whole_blocks(uint32_t count) {
    return (count + FRAME_BLOCK - 1) / FRAME_BLOCK * FRAME_BLOCK;
}

/* In floats, up to the cache line on which the full blocks start. */
static inline uint32_t frame_short_size(uint32_t count) {
    return whole_blocks(count % FRAME_BLOCK * ROW_COUNT);
}

/* Where a hitbox's first number is. */
static inline uint32_t frame_column(uint32_t count, uint32_t hitbox) {
    uint32_t in_full_block = 0U - ((hitbox | (FRAME_BLOCK - 1)) < count); /* a mask: too random for a branch */
    uint32_t block = frame_short_size(count) + hitbox / FRAME_BLOCK * FRAME_BLOCK * ROW_COUNT;
    return (block & in_full_block) + hitbox % FRAME_BLOCK;
}

/* In floats: whole cache lines, with room for a full register to be read or written at every row. */
static inline uint32_t frame_rows_size(uint32_t count) {
    if (count < FRAME_BLOCK) {
        return whole_blocks(count * (ROW_COUNT - 1) + FRAME_BLOCK);
    }
    return frame_short_size(count) + count / FRAME_BLOCK * FRAME_BLOCK * ROW_COUNT;
}

static inline uint32_t frame_size(uint32_t count, bool has_boxes) {
    return frame_rows_size(count) + (has_boxes ? whole_blocks(count) * (uint32_t)(sizeof(rp_hitbox) / 4) : 0);
}

static inline const rp_hitbox *frame_boxes(const float *rows, uint32_t count) {
    return (const rp_hitbox *)(rows + frame_rows_size(count));
}

static inline bool subject_blends(const subject *seen) {
    return seen->later_rows != NULL;
}

static inline bool subject_has_box(const subject *seen, uint32_t hitbox) {
    return seen->frame.box_pattern != 0 &&
           frame_boxes(seen->frame.rows, seen->frame.count)[hitbox].shape == RP_SHAPE_BOX;
}

/* Copies the numbers of one capsule to `numbers`, `spacing` floats apart. */
static inline void subject_capsule(const subject *seen, uint32_t hitbox, float *numbers, size_t spacing) {
    size_t length = frame_row_length(seen->frame.count, hitbox);
    size_t column = frame_column(seen->frame.count, hitbox);
    const float *from = seen->frame.rows + column;
    if (!subject_blends(seen)) {
        for (size_t row = 0; row < ROW_COUNT; row++) {
            numbers[row * spacing] = from[row * length];
        }
        return;
    }
    const float *to = seen->later_rows + column;
    for (size_t row = 0; row < ROW_COUNT; row++) {
        numbers[row * spacing] = from[row * length] + (to[row * length] - from[row * length]) * seen->blend;
    }
}

static inline rp_hitbox subject_hitbox(const subject *seen, uint32_t hitbox) {
    if (subject_has_box(seen, hitbox)) {
        const rp_hitbox *box = &frame_boxes(seen->frame.rows, seen->frame.count)[hitbox];
        return !subject_blends(seen)
                   ? *box
                   : rpi_hitbox_blend(box, &frame_boxes(seen->later_rows, seen->frame.count)[hitbox], seen->blend);
    }
    float numbers[ROW_COUNT];
    subject_capsule(seen, hitbox, numbers, 1);
    return (rp_hitbox){ .position = { numbers[ROW_START], numbers[ROW_START + 1], numbers[ROW_START + 2] },
                        .radius = numbers[ROW_RADIUS],
                        .extent = { numbers[ROW_EXTENT], numbers[ROW_EXTENT + 1], numbers[ROW_EXTENT + 2] } };
}

#endif
