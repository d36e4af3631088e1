/* One pose of one body, laid out for SIMD. The first four hitboxes are its head, and the rest go in blocks of sixteen.
 * Each of these holds one row for each number of a capsule. A box stands in the rows as the sphere around it, and a
 * frame that has any boxes is followed by an array of rp_hitbox that describes them. */
#ifndef RP_GEOMETRY_FRAME_H
#define RP_GEOMETRY_FRAME_H

#include "geometry/probe.h"
#include "geometry/shape.h"

enum { ROW_START = 0, ROW_HEIGHT = 1, ROW_RADIUS = 3, ROW_EXTENT = 4, ROW_COUNT = 7 };
enum { FRAME_HEAD = 4, FRAME_BLOCK = 16 };

/* In floats, and whole cache lines. A register that is read from a head's last row reaches into the next line. */
enum { HEAD_SIZE = 32, BLOCK_SIZE = FRAME_BLOCK * ROW_COUNT };

/* Lanes past the last hitbox hold points at this height, which is out of any query's reach. */
constexpr float NOWHERE = 10 * LONGEST_CAST;

typedef struct frame {
    float *rows;
    uint32_t count;
    uint32_t box_pattern; /* a 16-bit hash of which hitboxes are boxes, or 0 for none */
} frame;

/* A body at one instant, and the ray that is to be tested against it. */
typedef struct subject {
    frame frame;
    const float *later_rows; /* of the frame to blend towards, or nullptr */
    float blend;
    meeting met; /* with the body */
} subject;

static inline uint32_t whole_blocks(uint32_t count) {
    return (count + FRAME_BLOCK - 1) / FRAME_BLOCK * FRAME_BLOCK;
}

/* Whether a hitbox is in the head is too random for a branch. */
static inline uint32_t unless_in_head(uint32_t hitbox, uint32_t value) {
    return value & (0U - (hitbox >= FRAME_HEAD));
}

static inline uint32_t frame_row_length(uint32_t hitbox) {
    return FRAME_HEAD + unless_in_head(hitbox, FRAME_BLOCK - FRAME_HEAD);
}

/* Where a hitbox's first number is. */
static inline uint32_t frame_column(uint32_t hitbox) {
    uint32_t block = (hitbox - FRAME_HEAD) / FRAME_BLOCK;
    return hitbox + unless_in_head(hitbox, HEAD_SIZE - FRAME_HEAD + block * (BLOCK_SIZE - FRAME_BLOCK));
}

static inline uint32_t frame_rows_size(uint32_t count) {
    return HEAD_SIZE + (count + FRAME_BLOCK - 1 - FRAME_HEAD) / FRAME_BLOCK * BLOCK_SIZE;
}

static inline uint32_t frame_size(uint32_t count, bool has_boxes) {
    return frame_rows_size(count) + (has_boxes ? whole_blocks(count) * (uint32_t)(sizeof(rp_hitbox) / 4) : 0);
}

static inline const rp_hitbox *frame_boxes(const float *rows, uint32_t count) {
    return (const rp_hitbox *)(rows + frame_rows_size(count));
}

static inline bool subject_blends(const subject *seen) {
    return seen->later_rows != nullptr;
}

static inline bool subject_has_box(const subject *seen, uint32_t hitbox) {
    return seen->frame.box_pattern != 0 && hitbox < seen->frame.count &&
           frame_boxes(seen->frame.rows, seen->frame.count)[hitbox].shape == RP_SHAPE_BOX;
}

/* Copies the numbers of one capsule to `numbers`, `spacing` floats apart. */
static inline void subject_capsule(const subject *seen, bool blends, uint32_t hitbox, float *numbers, size_t spacing) {
    size_t length = frame_row_length(hitbox);
    size_t column = frame_column(hitbox);
    const float *from = seen->frame.rows + column;
    if (!blends) {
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
        const rp_hitbox *later = subject_blends(seen) ? &frame_boxes(seen->later_rows, seen->frame.count)[hitbox] : box;
        /* Blending changes a rotation's last bits, and posing a box again where it was must change nothing.
         * NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what matters */
        return memcmp(box, later, sizeof *box) == 0 ? *box : rpi_hitbox_blend(box, later, seen->blend);
    }
    float numbers[ROW_COUNT];
    subject_capsule(seen, subject_blends(seen), hitbox, numbers, 1);
    return (rp_hitbox){ .position = { numbers[ROW_START], numbers[ROW_START + 1], numbers[ROW_START + 2] },
                        .radius = numbers[ROW_RADIUS],
                        .extent = { numbers[ROW_EXTENT], numbers[ROW_EXTENT + 1], numbers[ROW_EXTENT + 2] } };
}

#endif
