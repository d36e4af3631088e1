#include "net/image.h"

#include <inttypes.h>
#include <stdio.h>

#include "state/actors.h"

constexpr float RADIANS_PER_STEP = 2 * PI / ANGLE_STEPS;

/* ---- Memory. A freed image waits for the next of its size, so a steady game asks for none. ---- */

void rpi_codec_open(codec *images, rp_world *world, size_t byte_limit) {
    images->world = world;
    images->byte_limit = byte_limit;
    rpi_catalogue_fill(&images->layouts);
}

void rpi_codec_close(codec *images) {
    for (uint32_t size_class = 0; size_class < IMAGE_SIZE_CLASSES; size_class++) {
        while (images->free[size_class]) {
            image *spare = images->free[size_class];
            images->free[size_class] = spare->next_free;
            rpi_free(&images->world->desc.allocator, spare);
        }
    }
}

static uint32_t class_for(uint64_t cells) {
    uint32_t size_class = 0;
    while (size_class < IMAGE_SIZE_CLASSES && 8ULL << size_class < cells) {
        size_class++;
    }
    return size_class;
}

static void give_back(codec *images, image *rows) {
    image **first = &images->free[class_for((uint64_t)rows->count * rows->shape->width)];
    rows->next_free = *first;
    *first = rows;
}

static image *take(codec *images, uint32_t size_class) {
    image *rows = images->free[size_class];
    size_t bytes = sizeof(image) + (8 * sizeof(uint64_t) << size_class);
    if (rows) {
        images->free[size_class] = rows->next_free;
    } else if (bytes <= images->byte_limit - images->bytes) {
        rows = rpi_allocate(&images->world->desc.allocator, 1, bytes);
        images->bytes += rows ? bytes : 0;
    }
    return rows;
}

image *rpi_image_blank(codec *images, const layout *shape, uint64_t count) {
    uint32_t size_class = count <= UINT32_MAX ? class_for(count * shape->width) : IMAGE_SIZE_CLASSES;
    image *rows = size_class < IMAGE_SIZE_CLASSES ? take(images, size_class) : nullptr;
    if (!rows) {
        images->failed = true;
        return nullptr;
    }
    rows->shape = shape;
    rows->references = 0;
    rows->count = (uint32_t)count;
    return rows;
}

image *rpi_image_finish(codec *images, image *rows, image *before) {
    if (before && before->count == rows->count &&
        !memcmp(rows->cells, before->cells, sizeof(uint64_t) * rows->count * rows->shape->width)) {
        give_back(images, rows);
        return before;
    }
    const layout *shape = rows->shape;
    for (uint32_t row = 0; row < rows->count; row++) {
        for (uint32_t place = shape->moving; place < shape->lists; place++) {
            image_retain(image_in(rows->cells[row * shape->width + place]));
        }
    }
    return rows;
}

void rpi_image_release(codec *images, image *rows) {
    if (!rows || --rows->references > 0) {
        return;
    }
    const layout *shape = rows->shape;
    for (uint32_t row = 0; row < rows->count; row++) {
        for (uint32_t place = shape->moving; place < shape->lists; place++) {
            rpi_image_release(images, image_in(rows->cells[row * shape->width + place]));
        }
    }
    give_back(images, rows);
}

/* ---- From records ---- */

static uint64_t nearest_step(double steps) {
    return (uint64_t)(int64_t)number_round(steps);
}

/* Into the half turn on either side of zero. */
static uint64_t wrap_angle(uint64_t steps) {
    return (steps + ANGLE_STEPS / 2) % ANGLE_STEPS - ANGLE_STEPS / 2;
}

/* It stops short of the poles, where the yaw would be lost. */
static uint64_t pitch_of(rp_vec3 direction) {
    float steps = rpi_atan2(direction.y, vec3_length(flattened(direction))) / RADIANS_PER_STEP;
    return nearest_step(float_clamp(steps, 1 - ANGLE_STEPS / 4.0f, ANGLE_STEPS / 4.0f - 1));
}

static image *capture_rows(codec *images, const layout *shape, const uint8_t *records, uint32_t count, image *before,
                           const actor_state *holder);

/* Most lists are plain numbers that have not changed, which is quicker to see than to capture. */
static bool is_unchanged(const layout *shape, const uint8_t *records, uint32_t count, const image *before) {
    if (rows_in(before) != count || shape->rounded > 0 || shape->lists > shape->moving) {
        return false;
    }
    uint64_t changes = 0;
    for (uint32_t place = 0; place < shape->width; place++) {
        const column entry = shape->columns[place];
        for (size_t row = 0; row < count; row++) {
            changes |= (load_bits(records + row * shape->record->size + entry.offset, entry.size) & entry.mask) ^
                       before->cells[row * shape->width + place];
        }
    }
    return changes == 0;
}

static image *capture_list(codec *images, const column *entry, const list *items, uint32_t row, image *before,
                           const actor_state *holder) {
    const rp_world *world = images->world;
    if (items->count == 0 ||
        (entry->by_role && world->rules->slot_groups.at[type_of(world, holder)->slots.first + row].role == ROLE_BAG)) {
        return nullptr;
    }
    const uint8_t *records = LIST_AT(uint8_t, world, *items);
    return is_unchanged(entry->rows, records, items->count, before)
               ? before
               : capture_rows(images, entry->rows, records, items->count, before, holder);
}

static void capture_rounded(const layout *shape, const uint8_t *record, uint64_t *cells) {
    uint64_t last_yaw = 0;
    for (uint32_t place = 0; place < shape->rounded; place++) {
        const column *entry = &shape->columns[place];
        const void *at = record + entry->offset;
        const rp_vec3 *direction = at;
        if (entry->coding == CODE_STEPS) {
            float value = float_clamp(*(const float *)at, -RP_MAX_COORDINATE, RP_MAX_COORDINATE);
            cells[place] = nearest_step(value / entry->field->step);
        } else if (entry->coding == CODE_YAW) {
            uint64_t yaw = nearest_step(rpi_atan2(direction->x, direction->z) / RADIANS_PER_STEP);
            cells[place] = wrap_angle(yaw - last_yaw);
            last_yaw = yaw;
        } else {
            cells[place] = direction->y != 0 ? pitch_of(*direction) : 0;
        }
    }
}

static image *capture_rows(codec *images, const layout *shape, const uint8_t *records, uint32_t count, image *before,
                           const actor_state *holder) {
    image *rows = rpi_image_blank(images, shape, count);
    if (!rows) {
        return nullptr;
    }
    const column *columns = shape->columns;
    uint32_t width = shape->width;
    for (uint32_t row = 0; row < count; row++, records += shape->record->size) {
        uint64_t *cells = rows->cells + row * width;
        capture_rounded(shape, records, cells);
        for (uint32_t place = shape->rounded; place < width; place++) {
            const column *entry = &columns[place];
            const void *at = records + entry->offset;
            if (entry->rows) {
                image *earlier = row < rows_in(before) ? image_in(before->cells[row * width + place]) : nullptr;
                cells[place] = (uintptr_t)capture_list(images, entry, at, row, earlier, holder);
            } else {
                cells[place] = load_bits(at, entry->size) & entry->mask;
            }
        }
    }
    return rpi_image_finish(images, rows, before);
}

image *rpi_image_capture(codec *images, enum row_kind kind, const void *record, image *before) {
    return image_retain(capture_rows(images, images->layouts.of[kind], record, 1, before, record));
}

/* ---- Into records ---- */

static void blend_row(const layout *shape, const uint64_t *from, const uint64_t *to, float blend, uint8_t *record) {
    float yaw = 0;
    for (uint32_t place = 0; place < shape->rounded; place++) {
        const column *entry = &shape->columns[place];
        void *at = record + entry->offset;
        uint64_t change = entry->coding == CODE_STEPS ? to[place] - from[place] : wrap_angle(to[place] - from[place]);
        double steps = (double)(int64_t)from[place] + (double)(int64_t)change * blend;
        if (entry->coding == CODE_STEPS) {
            *(float *)at = (float)number_clamp(steps * entry->field->step, -RP_MAX_COORDINATE, RP_MAX_COORDINATE);
        } else if (entry->coding == CODE_YAW) {
            yaw += (float)steps * RADIANS_PER_STEP;
        } else {
            float pitch = (float)steps * RADIANS_PER_STEP;
            float across = pitch != 0 ? rpi_cos(pitch) : 1;
            *(rp_vec3 *)at = vec3(rpi_sin(yaw) * across, pitch != 0 ? rpi_sin(pitch) : 0, rpi_cos(yaw) * across);
        }
    }
}

void rpi_image_blend(const image *from, const image *to, float blend, void *record) {
    blend_row(from->shape, from->cells, to->cells, blend, record);
}

static void store_list(codec *images, const layout *shape, const image *rows, const image *before, list *items);

static bool store_row(codec *images, const layout *shape, const uint64_t *cells, const uint64_t *before,
                      uint8_t *record) {
    bool changed = false;
    blend_row(shape, cells, cells, 0, record);
    for (uint32_t place = shape->rounded; place < shape->width; place++) {
        const column *entry = &shape->columns[place];
        void *at = record + entry->offset;
        if (before && before[place] == cells[place]) {
            continue;
        }
        changed |= place >= shape->moving;
        if (entry->rows) {
            store_list(images, entry->rows, image_in(cells[place]), before ? image_in(before[place]) : nullptr, at);
        } else {
            store_bits(at, entry->size, (load_bits(at, entry->size) & ~entry->mask) | cells[place]);
        }
    }
    return changed;
}

static void store_list(codec *images, const layout *shape, const image *rows, const image *before, list *items) {
    rp_world *world = images->world;
    const state_record *record = shape->record;
    uint32_t count = rows_in(rows);
    for (uint32_t row = count; row < items->count; row++) {
        rpi_record_free(world, record, element_at(world, *items, record, row));
    }
    if (count < items->count) {
        rpi_list_remove(world, items, count, items->count - count, record->size);
    } else if (count > items->count) {
        rpi_list_insert(world, items, items->count, count - items->count, record->size);
    }
    for (uint32_t row = 0; row < count && !world->failed; row++) {
        const uint64_t *earlier = row < rows_in(before) ? before->cells + row * shape->width : nullptr;
        store_row(images, shape, rows->cells + row * shape->width, earlier, element_at(world, *items, record, row));
    }
}

bool rpi_image_store(codec *images, const image *row, const image *before, void *record) {
    return store_row(images, row->shape, row->cells, before ? before->cells : nullptr, record);
}

void rpi_image_round(codec *images, enum row_kind kind, void *record) {
    image *row = rpi_image_capture(images, kind, record, nullptr);
    if (row) {
        memset(record, 0, row->shape->record->size);
        rpi_image_store(images, row, nullptr, record);
        rpi_image_release(images, row);
    }
}

/* ---- Checking ---- */

bool rpi_cell_is_valid(const rp_rules *rules, const column *entry, uint64_t cell) {
    double steps = (double)(int64_t)cell;
    switch (entry->coding) {
    case CODE_NAME:
        return true;
    case CODE_STEPS:
        return number_abs(steps * entry->field->step) <= RP_MAX_COORDINATE;
    case CODE_YAW:
    case CODE_PITCH:
        return cell == wrap_angle(cell);
    default:
        return cell == (cell & entry->mask) && rpi_field_allows(rules, entry->field, cell);
    }
}

static bool differ_at(rp_difference *difference, uint64_t first, uint64_t second) {
    if (difference) {
        (void)snprintf(difference->first, sizeof difference->first, "%#" PRIx64, first);
        (void)snprintf(difference->second, sizeof difference->second, "%#" PRIx64, second);
    }
    return true;
}

bool rpi_images_differ(const image *first, const image *second, rp_difference *difference) {
    if (rows_in(first) != rows_in(second)) {
        return differ_at(difference, rows_in(first), rows_in(second));
    }
    for (uint32_t place = 0; first != second && place < first->count * first->shape->width; place++) {
        uint64_t ours = first->cells[place];
        uint64_t theirs = second->cells[place];
        if (ours == theirs) {
            continue;
        }
        const column *entry = &first->shape->columns[place % first->shape->width];
        if (entry->rows ? rpi_images_differ(image_in(ours), image_in(theirs), difference)
                        : differ_at(difference, ours, theirs)) {
            if (difference) {
                rpi_difference_prefix(difference, entry->field->name, "");
            }
            return true;
        }
    }
    return false;
}
