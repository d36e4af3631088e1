#include "geometry/validate.h"

/* Masks, for a number that may be negative and for one that may not. */
constexpr uint32_t SIGNED = 0x7FFFFFFFU;
constexpr uint32_t WHOLE = 0xFFFFFFFFU;

/* Limits: the bits of RP_MAX_COORDINATE and of FLT_MAX. */
constexpr uint32_t IN_RANGE = 0x4CBEBC20U;
constexpr uint32_t FINITE = 0x7F7FFFFFU;

#define TWICE(...) __VA_ARGS__, __VA_ARGS__
#define FOUR_TIMES(...) TWICE(__VA_ARGS__), TWICE(__VA_ARGS__)
#define EIGHT_TIMES(...) FOUR_TIMES(__VA_ARGS__), FOUR_TIMES(__VA_ARGS__)
#define SCREEN_STEPS(fields) SCREEN_WORDS - SCREEN_WORDS % (fields), ((fields) - SCREEN_WORDS % (fields)) % (fields)

static const word_screen ray_screen = {
    { EIGHT_TIMES(SIGNED, SIGNED, SIGNED, WHOLE, SIGNED, SIGNED, SIGNED, WHOLE, 0, 0, 0, SIGNED, WHOLE) },
    { EIGHT_TIMES(TWICE(IN_RANGE), IN_RANGE, FINITE, FOUR_TIMES(IN_RANGE), 0, 0, 0, FINITE, RAY_FLAGS) },
    SCREEN_STEPS(sizeof(rp_ray) / 4),
};

static const word_screen capsule_screen = {
    { EIGHT_TIMES(SIGNED, SIGNED, SIGNED, WHOLE, SIGNED, SIGNED, SIGNED, 0) },
    { EIGHT_TIMES(EIGHT_TIMES(IN_RANGE)) },
    SCREEN_STEPS(sizeof(rp_capsule) / 4),
};

/* Checks every hitbox as a capsule. */
static const word_screen hitbox_screen = {
    { EIGHT_TIMES(SIGNED, SIGNED, SIGNED, WHOLE, SIGNED, SIGNED, SIGNED, 0, 0, 0, 0, 0) },
    { EIGHT_TIMES(EIGHT_TIMES(IN_RANGE), 0, 0, 0, 0) },
    SCREEN_STEPS(sizeof(rp_hitbox) / 4),
};

bool rpi_rays_are_valid(const kernels *table, const rp_ray *rays, uint32_t count) {
    if (table->screen(rays, count * sizeof *rays, &ray_screen)) {
        return true;
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!ray_is_valid(&rays[index])) {
            return false;
        }
    }
    return true;
}

bool rpi_capsules_are_valid(const kernels *table, const rp_capsule *capsules, size_t count) {
    if (table->screen(capsules, count * sizeof *capsules, &capsule_screen)) {
        return true;
    }
    for (size_t index = 0; index < count; index++) {
        const rp_capsule *capsule = &capsules[index];
        if (!vec3_in_range(capsule->start) || !vec3_in_range(capsule->end) || !size_is_valid(capsule->radius)) {
            return false;
        }
    }
    return true;
}

rp_status rpi_check_frames(const kernels *table, const rp_hitbox *from, const rp_hitbox *to, uint32_t count,
                           bool *has_boxes) {
    *has_boxes = false;
    if (count > RP_MAX_HITBOXES) {
        return RP_ERROR_LIMIT;
    }
    if (count > 0 && !from) {
        return RP_ERROR_ARGUMENT;
    }
    size_t size = count * sizeof *from;
    bool screened = table->screen(from, size, &hitbox_screen) && (!to || table->screen(to, size, &hitbox_screen));
    to = to ? to : from;
    if (screened && only_capsules(from, count) && only_capsules(to, count)) {
        return RP_OK;
    }
    for (uint32_t index = 0; index < count; index++) {
        if (screened && (from[index].shape | to[index].shape) == RP_SHAPE_CAPSULE) {
            continue;
        }
        if (to[index].shape != from[index].shape || !rpi_hitbox_is_valid(&from[index]) ||
            !rpi_hitbox_is_valid(&to[index])) {
            return RP_ERROR_ARGUMENT;
        }
        *has_boxes |= from[index].shape == RP_SHAPE_BOX;
    }
    return RP_OK;
}
