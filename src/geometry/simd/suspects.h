/* Packs single hitboxes of many bodies, each with its own ray, into full lanes. */
#ifndef RP_GEOMETRY_SIMD_SUSPECTS_H
#define RP_GEOMETRY_SIMD_SUSPECTS_H

#include "geometry/simd/store.h"

/* A suspect is a subject's index, above the index of one of its hitboxes. */
enum { SUSPECT_SHIFT = 20, SUSPECT_ROOM = MEASURE_BLOCK, SUSPECT_QUEUE = SUSPECT_ROOM - FRAME_BLOCK };
_Static_assert(RP_MAX_HITBOXES + FRAME_TAIL <= 1 << SUSPECT_SHIFT, "a suspect must hold any hitbox's index");

/* The part of an rp_hit from its distance to its `wall`. */
typedef struct contact {
    float distance;
    rp_vec3 point, normal;
    uint32_t wall;
} contact;
_Static_assert(offsetof(rp_hit, surface) - offsetof(rp_hit, distance) == sizeof(contact), "copied in one piece");

typedef struct suspect_pack {
    _Alignas(CACHE_LINE) float capsules[ROW_COUNT][SUSPECT_ROOM];
    cast casts[SUSPECT_ROOM];
    contact contacts[SUSPECT_ROOM];
    meeting meetings[SUSPECT_ROOM];
    uint32_t hitboxes[SUSPECT_ROOM];
} suspect_pack;

LANE_INLINE uint32_t suspect_hitbox(uint32_t suspect) {
    return suspect & ((1U << SUSPECT_SHIFT) - 1);
}

LANE_INLINE void pack_capsule(suspect_pack *pack, size_t index, const subject *seen, bool blends) {
    subject_capsule(seen, blends, pack->hitboxes[index], (float *)pack->capsules + index, SUSPECT_ROOM);
}

LANE_LOOP void blend_suspects(suspect_pack *pack, const subject *subjects, const uint32_t *suspects, uint32_t count) {
    for (size_t index = 0; index < count; index++) {
        const subject *seen = &subjects[suspects[index] >> SUSPECT_SHIFT];
        pack_capsule(pack, index, seen, subject_blends(seen));
    }
}

/* Returns whether any of the subjects has a box. */
LANE_LOOP bool pack_suspects(suspect_pack *pack, const probe_block *probes, const subject *subjects,
                             const uint32_t *suspects, uint32_t count) {
    for (int row = 0; row < ROW_COUNT && count > 0; row++) {
        store(&pack->capsules[row][(count - 1) / LANES * LANES], splat(0.0f));
    }
    uint32_t box_patterns = 0;
    uintptr_t blends = 0;
    for (size_t index = 0; index < count; index++) {
        const subject *seen = &subjects[suspects[index] >> SUSPECT_SHIFT];
        pack->casts[index] = probes->casts[meeting_ray(seen->met)];
        box_patterns |= seen->frame.box_pattern;
        blends |= (uintptr_t)seen->later_rows;
        pack->meetings[index] = seen->met;
        pack->hitboxes[index] = suspect_hitbox(suspects[index]);
    }
    if (blends != 0) {
        blend_suspects(pack, subjects, suspects, count);
    }
    for (size_t index = 0; blends == 0 && index < count; index++) {
        pack_capsule(pack, index, &subjects[suspects[index] >> SUSPECT_SHIFT], false);
    }
    return box_patterns != 0;
}

LANE_INLINE cast_lanes pack_rays(const suspect_pack *pack, uint32_t first, uint32_t count) {
    lanes fields[8];
    load_structs(fields, pack->casts + first, sizeof(cast), count - first);
    return cast_from_fields(fields);
}

LANE_INLINE capsule_lanes pack_capsules(const suspect_pack *pack, uint32_t first) {
    lanes rows[ROW_COUNT];
    for (int row = 0; row < ROW_COUNT; row++) {
        rows[row] = load(&pack->capsules[row][first]);
    }
    return capsule_from_fields(rows);
}

LANE_INLINE void pack_contacts(suspect_pack *pack, uint32_t first, contact_lanes met) {
    store_structs(pack->contacts + first, (const lanes[8]){ met.distance, met.point.x, met.point.y, met.point.z,
                                                            met.normal.x, met.normal.y, met.normal.z, splat(0.0f) });
}

LANE_INLINE void unpack_hit(const suspect_pack *pack, size_t index, rp_hit *hit) {
    hit->body = meeting_index(pack->meetings[index]);
    hit->hitbox = pack->hitboxes[index];
    memcpy((char *)hit + offsetof(rp_hit, distance), &pack->contacts[index], sizeof(contact));
    hit->surface = 0;
}

/* A body's rows are seldom in the nearest cache, so they are asked for this many subjects early. The lines
 * hold a humanoid; the CPU follows on by itself through a larger rig. */
enum { PREFETCH_AHEAD = 16, PREFETCH_LINES = 9 };

LANE_INLINE void prefetch_rows(const float *rows) {
    for (size_t line = 0; line < PREFETCH_LINES; line++) {
        /* Past the end of a small rig, so not pointer arithmetic. NOLINTNEXTLINE(performance-no-int-to-ptr) */
        PREFETCH((const void *)((uintptr_t)rows + line * CACHE_LINE));
    }
}

LANE_INLINE void prefetch_first(const subject *subjects, uint32_t count) {
    for (size_t index = 0; count > PREFETCH_AHEAD && index < PREFETCH_AHEAD; index++) {
        prefetch_rows(subjects[index].frame.rows);
    }
}

LANE_INLINE void prefetch_ahead(const subject *seen, const subject *end, bool blends) {
    if (end - seen > PREFETCH_AHEAD) {
        prefetch_rows(seen[PREFETCH_AHEAD].frame.rows);
        if (blends && subject_blends(&seen[PREFETCH_AHEAD])) {
            prefetch_rows(seen[PREFETCH_AHEAD].later_rows);
        }
    }
}

#endif
