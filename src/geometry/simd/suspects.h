/* Packs single hitboxes of many bodies, each with its own ray, into full lanes. */
#ifndef RP_GEOMETRY_SIMD_SUSPECTS_H
#define RP_GEOMETRY_SIMD_SUSPECTS_H

#include "geometry/simd/store.h"

/* A suspect is a subject's index, above the index of one of its hitboxes. */
enum { SUSPECT_SHIFT = 20, SUSPECT_ROOM = MEASURE_BLOCK };
static_assert(RP_MAX_HITBOXES + FRAME_BLOCK <= 1 << SUSPECT_SHIFT, "a suspect must hold any hitbox's index");

/* The part of an rp_hit from its distance to its `wall`. */
typedef struct contact {
    float distance;
    rp_vec3 point, normal;
    uint32_t wall;
} contact;
static_assert(offsetof(rp_hit, surface) - offsetof(rp_hit, distance) == sizeof(contact), "copied in one piece");

typedef struct suspect_pack {
    alignas(CACHE_LINE) float capsules[ROW_COUNT][SUSPECT_ROOM];
    cast casts[SUSPECT_ROOM];
    contact contacts[SUSPECT_ROOM];
    meeting meetings[SUSPECT_ROOM];
    uint32_t suspects[SUSPECT_ROOM];
    uint32_t count;
    uint32_t box_patterns; /* not 0 if any of their subjects has a box */
} suspect_pack;

LANE_INLINE uint32_t suspect_of(uint32_t index, uint32_t hitbox) {
    return index << SUSPECT_SHIFT | hitbox;
}

LANE_INLINE uint32_t suspect_hitbox(uint32_t suspect) {
    return suspect & ((1U << SUSPECT_SHIFT) - 1);
}

LANE_INLINE void empty_pack(suspect_pack *pack) {
    pack->count = 0;
    pack->box_patterns = 0;
}

LANE_INLINE void add_to_pack(suspect_pack *pack, const probe_block *probes, const subject *subjects,
                             const uint32_t *suspects, uint32_t count, bool blends) {
    uint32_t box_patterns = pack->box_patterns;
    size_t place = pack->count;
    pack->count += count;
    for (const uint32_t *next = suspects; next < suspects + count; next++, place++) {
        const uint32_t suspect = *next;
        const subject *seen = &subjects[suspect >> SUSPECT_SHIFT];
        const meeting met = seen->met;
        box_patterns |= seen->frame.box_pattern;
        subject_capsule(seen, blends && subject_blends(seen), suspect_hitbox(suspect), (float *)pack->capsules + place,
                        SUSPECT_ROOM);
        pack->casts[place] = probes->casts[meeting_ray(met)];
        pack->meetings[place] = met;
        pack->suspects[place] = suspect;
    }
    pack->box_patterns = box_patterns;
}

/* Adds suspects to a pack that has room for them. */
LANE_LOOP void pack_suspects(suspect_pack *pack, const probe_block *probes, const subject *subjects,
                             const uint32_t *suspects, uint32_t count, bool blends) {
    for (uint32_t first = (pack->count + LANES - 1) / LANES * LANES; first < pack->count + count; first += LANES) {
        for (int row = 0; row < ROW_COUNT; row++) {
            store(&pack->capsules[row][first], splat(0.0f)); /* for the lanes that stay idle */
        }
    }
    if (blends) {
        add_to_pack(pack, probes, subjects, suspects, count, true);
    } else {
        add_to_pack(pack, probes, subjects, suspects, count, false);
    }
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
    hit->hitbox = suspect_hitbox(pack->suspects[index]);
    memcpy((char *)hit + offsetof(rp_hit, distance), &pack->contacts[index], sizeof(contact));
    hit->surface = 0;
}

/* A body's rows are seldom in the nearest cache, so they are asked for this many subjects early. */
enum { PREFETCH_AHEAD = 12 };

LANE_INLINE void prefetch_first(const subject *subjects, uint32_t count) {
    for (size_t index = 0; count > PREFETCH_AHEAD && index < PREFETCH_AHEAD; index++) {
        prefetch_rows(subjects[index].frame.rows);
    }
}

LANE_INLINE void prefetch_subject(const subject *seen, bool blends) {
    prefetch_rows(seen->frame.rows);
    if (blends && subject_blends(seen)) {
        prefetch_rows(seen->later_rows);
    }
}

#endif
