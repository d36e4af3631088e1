#include "compiler/baked.h"

#include <riposte/pose.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

constexpr int NUMBERS = 7;
constexpr int FRAME_BITS = NUMBERS * 16;
constexpr float FULL_SCALE = 32767.0f;
constexpr float FARTHEST = 1e6f;

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

uint32_t rpi_baked_count(const char *text) {
    size_t length = strspn(text, digits);
    size_t frames = length * 6 / FRAME_BITS;
    return !text[length] && (frames * FRAME_BITS + 5) / 6 == length ? (uint32_t)frames : 0;
}

/* A byte always lies across two digits. */
static uint32_t byte_at(const char *text, size_t index) {
    const char *pair = text + index * 8 / 6;
    uint32_t bits = (uint32_t)(strchr(digits, pair[0]) - digits) << 6 | (uint32_t)(strchr(digits, pair[1]) - digits);
    return bits >> (4 - index * 8 % 6) & 0xFF;
}

rp_transform rpi_baked_frame(const char *text, uint32_t frame, float unit) {
    float numbers[NUMBERS];
    for (size_t index = 0; index < NUMBERS; index++) {
        size_t first = ((size_t)frame * NUMBERS + index) * 2;
        uint32_t bits = byte_at(text, first) | byte_at(text, first + 1) << 8;
        numbers[index] = (float)((int32_t)(bits ^ 0x8000) - 0x8000);
    }
    return (rp_transform){ vec3_scale(vec3(numbers[0], numbers[1], numbers[2]), unit),
                           quat_normalize((rp_quat){ numbers[3], numbers[4], numbers[5], numbers[6] }) };
}

/* Counts what it is given, and keeps it if there is a buffer. */
typedef struct writer {
    char *buffer;
    size_t size;
    uint32_t bits, bit_count; /* not yet written as a digit */
} writer;

static void put_character(writer *out, char character) {
    if (out->buffer) {
        out->buffer[out->size] = character;
    }
    out->size++;
}

static void put(writer *out, const char *text) {
    for (; *text; text++) {
        put_character(out, *text);
    }
}

/* Writes a line that ends in a name as a quoted key. */
static void put_key(writer *out, const char *indent, const char *name) {
    put(out, indent);
    put(out, "\"");
    for (; *name; name++) {
        char escape[8] = { *name };
        if ((unsigned char)*name < ' ' || *name == '"' || *name == '\\' || *name == 0x7F) {
            snprintf(escape, sizeof escape, "\\x%02x", (unsigned)*name & 0x7F);
        }
        put(out, escape);
    }
    put(out, "\":");
}

static void put_bits(writer *out, uint32_t bits, uint32_t count) {
    out->bits = out->bits << count | bits;
    for (out->bit_count += count; out->bit_count >= 6; out->bit_count -= 6) {
        put_character(out, digits[out->bits >> (out->bit_count - 6) & 63]);
    }
}

static void put_track(writer *out, const rp_baked_clip *clip, uint32_t track, uint32_t track_count, float unit) {
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        rp_transform motion = clip->motions[frame * track_count + track];
        rp_vec3 moved = vec3_scale(motion.position, 1 / (unit * FULL_SCALE));
        rp_quat turned = quat_normalize(motion.rotation);
        const float numbers[NUMBERS] = { moved.x, moved.y, moved.z, turned.x, turned.y, turned.z, turned.w };
        for (size_t index = 0; index < NUMBERS; index++) {
            uint32_t bits = (uint32_t)(int32_t)number_round(float_clamp(numbers[index], -1, 1) * FULL_SCALE);
            put_bits(out, bits & 0xFF, 8);
            put_bits(out, bits >> 8 & 0xFF, 8);
        }
    }
    put_bits(out, 0, (6 - out->bit_count) % 6);
}

/* The finest unit, in tenths of a millimetre, that holds the clip's positions; 0 if one is bad. */
static uint32_t unit_of(const rp_baked_clip *clip, uint32_t track_count) {
    float farthest = 0;
    for (size_t index = 0; index < (size_t)clip->frame_count * track_count; index++) {
        rp_vec3 moved = vec3_abs(clip->motions[index].position);
        if (!(moved.x + moved.y + moved.z <= FARTHEST) || !quat_is_finite(clip->motions[index].rotation)) {
            return 0;
        }
        farthest = float_max(float_max(farthest, moved.x), float_max(moved.y, moved.z));
    }
    return (uint32_t)(farthest * 1e4f / FULL_SCALE) + 1;
}

static void put_file(writer *out, const rp_baked_desc *desc) {
    put_key(out, "# Baked clips. Bake them again to change them.\nanimations:\n  ", desc->name);
    for (const rp_baked_clip *clip = desc->clips; clip < desc->clips + desc->clip_count; clip++) {
        uint32_t unit = unit_of(clip, desc->track_count);
        char keys[128];
        snprintf(keys, sizeof keys,
                 "\n      rate: %u\n      loop: %s\n      unit: %u.%04u\n      baked:", (unsigned)clip->rate,
                 clip->loop ? "true" : "false", (unsigned)unit / 10000, (unsigned)unit % 10000);
        put_key(out, "\n    ", clip->name);
        put(out, keys);
        for (uint32_t track = 0; track < desc->track_count; track++) {
            put_key(out, "\n        ", desc->tracks[track]);
            put(out, " \"");
            put_track(out, clip, track, desc->track_count, (float)unit / 1e4f);
            put(out, "\"");
        }
    }
    put(out, "\n");
}

static rp_status check(const rp_baked_desc *desc, rp_error *error) {
    if (!desc || !desc->name || !desc->tracks || desc->track_count == 0 || !desc->clips || desc->clip_count == 0) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "a set of clips needs a name, a track and a clip");
    }
    for (uint32_t track = 0; track < desc->track_count; track++) {
        if (!desc->tracks[track]) {
            return rpi_fail(error, RP_ERROR_ARGUMENT, "track %u has no name", (unsigned)track);
        }
    }
    for (const rp_baked_clip *clip = desc->clips; clip < desc->clips + desc->clip_count; clip++) {
        if (!clip->name || !clip->motions || clip->frame_count == 0 || clip->rate == 0) {
            return rpi_fail(error, RP_ERROR_ARGUMENT, "a clip needs a name, a rate and a frame");
        }
        if (clip->frame_count > RP_MAX_CLIP_FRAMES || clip->rate > RP_MAX_CLIP_RATE) {
            return rpi_fail(error, RP_ERROR_LIMIT, "clip '%s' has over %d frames, or over %d a second", clip->name,
                            RP_MAX_CLIP_FRAMES, RP_MAX_CLIP_RATE);
        }
        if (unit_of(clip, desc->track_count) == 0) {
            return rpi_fail(error, RP_ERROR_ARGUMENT, "clip '%s' has a number that is not finite or is out of range",
                            clip->name);
        }
    }
    return RP_OK;
}

size_t rp_baked_write(const rp_baked_desc *desc, char *buffer, size_t capacity, rp_error *error) {
    writer measure = {};
    if (check(desc, error) == RP_OK) {
        put_file(&measure, desc);
    }
    if (buffer && measure.size > 0 && measure.size <= capacity) {
        put_file(&(writer){ .buffer = buffer }, desc);
    }
    return measure.size;
}
