/* Images: records as they go on the wire. An image is a list of rows that never changes, and whatever in it is the same
 * as in the image before is shared with that. So the past is cheap to keep, and equal pointers mean no change. */
#ifndef RP_NET_IMAGE_H
#define RP_NET_IMAGE_H

#include "net/bits.h"
#include "net/layout.h"

/* nullptr is an empty list. */
typedef struct image {
    const layout *shape;
    struct image *next_free;
    uint32_t references;
    uint32_t count; /* of rows */
    uint64_t cells[];
} image;

constexpr int IMAGE_SIZE_CLASSES = 24;

/* Makes images for one world, and takes them back. */
typedef struct codec {
    rp_world *world;
    catalogue layouts;
    image *free[IMAGE_SIZE_CLASSES];
    size_t bytes, byte_limit; /* of all the images, in use or free */
    bool failed;              /* there was no memory for one */
} codec;

void rpi_codec_open(codec *images, rp_world *world, size_t byte_limit);

/* Release every image first. */
void rpi_codec_close(codec *images);

static inline image *image_in(uint64_t cell) {
    return (image *)(uintptr_t)cell; /* NOLINT(performance-no-int-to-ptr) */
}

static inline uint32_t rows_in(const image *rows) {
    return rows ? rows->count : 0;
}

static inline image *image_retain(image *rows) {
    if (rows) {
        rows->references++;
    }
    return rows;
}

void rpi_image_release(codec *images, image *rows);

/* Puts an image that the caller holds in the place of another, and releases that. */
static inline void image_replace(codec *images, image **place, image *rows) {
    rpi_image_release(images, *place);
    *place = rows;
}

/* Making an image: take a blank one, or nullptr, fill in its cells, and finish it. That gives `before` if the two are
 * the same. The result is not retained. */
image *rpi_image_blank(codec *images, const layout *shape, uint64_t count);
image *rpi_image_finish(codec *images, image *rows, image *before);

/* One record, for the caller to release. `before`, its last image, may be nullptr. */
image *rpi_image_capture(codec *images, enum row_kind kind, const void *record, image *before);

/* Writes the fields that an image holds into a record, and leaves the rest. `before` is the image last written there,
 * or nullptr if the record may have changed since. Returns whether it wrote more than what moves. */
bool rpi_image_store(codec *images, const image *row, const image *before, void *record);

/* Writes only the rounded fields, part of the way from one image to another, or beyond it. */
void rpi_image_blend(const image *from, const image *to, float blend, void *record);

/* Rounds a record's fields as sending it would. */
void rpi_image_round(codec *images, enum row_kind kind, void *record);

/* Whether a received cell is one that its field allows. */
bool rpi_cell_is_valid(const rp_rules *rules, const column *entry, uint64_t cell);

/* Describes the first difference, if there is one and `difference` is not nullptr. */
bool rpi_images_differ(const image *first, const image *second, rp_difference *difference);

/* ---- delta.c ---- */

/* What times are likely to be near. */
typedef struct delta_times {
    moment now, elapsed;
} delta_times;

/* How to get one record's image from another, which may be nullptr. */
void rpi_delta_write(const codec *images, bit_writer *out, const image *from, const image *to, delta_times times);

/* Returns the image, for the caller to release. It is nullptr only if the reader has failed. */
image *rpi_delta_read(codec *images, bit_reader *in, enum row_kind kind, image *from, delta_times times);

#endif
