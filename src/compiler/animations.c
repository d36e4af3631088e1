/* Turns clips, which say how parts move, into frames of one rig's shapes. */
#include <riposte/pose.h>

#include "compiler/baked.h"
#include "compiler/rigs.h"
#include "rules/humanoid.h"

constexpr int MAX_FOLLOWING = 64;

static void store_part(compiler *build, const rig_def *rig, span frames, uint32_t frame, uint32_t part,
                       rp_transform motion) {
    if (frames.count > 0 && !is_stopped(build)) {
        rp_hitbox shape = rpi_hitbox_transform(&build->rules->shapes.at[rig->hitboxes.first + part], motion);
        shape.rotation = shape.shape == RP_SHAPE_BOX ? quat_normalize(shape.rotation) : (rp_quat){};
        build->rules->frames.at[frames.first + frame * part_count(rig) + part] = shape;
    }
}

void rpi_add_humanoid_clips(compiler *build, rig_def *rig) {
    humanoid_clip source;
    for (uint32_t index = 0; rpi_humanoid_clip(index, &source); index++) {
        clip_def clip = { rpi_intern(build, TABLE(symbols), source.name, nullptr), .rate = source.rate,
                          .loop = source.loop };
        clip.shapes = rpi_reserve_rows(build, TABLE(frames), source.frame_count * HUMANOID_PARTS, nullptr);
        for (uint32_t frame = 0; frame < source.frame_count; frame++) {
            rp_transform motions[HUMANOID_PARTS];
            rpi_humanoid_frame(index, frame, motions);
            for (uint32_t part = 0; part < HUMANOID_PARTS; part++) {
                store_part(build, rig, clip.shapes, frame, part, motions[part]);
            }
        }
        rpi_append_row(build, TABLE(clips), &rig->clips, &clip, nullptr);
    }
}

static uint32_t track_length(const rp_node *track) {
    return track->kind == RP_NODE_SCALAR ? rpi_baked_count(track->text) : list_count(track);
}

/* Adds one map of tracks to `tracks`, and returns how many frames the clip has so far. */
static uint32_t gather_tracks(compiler *build, const rp_node *map, keyed_entries *tracks, uint32_t frames) {
    if (!map || !rpi_expect(build, map, RP_NODE_MAP, "a map of tracks")) {
        return frames;
    }
    for (const rp_entry *entry = map->entries; entry < map->entries + map->count; entry++) {
        uint32_t length = track_length(entry->value);
        if (length == 0 || length > RP_MAX_CLIP_FRAMES) {
            rpi_error(build, entry->value, "a track is 1 to 65536 frames, as a list or as baked text");
        } else if (length > 1 && frames > 1 && length != frames) {
            rpi_error(build, entry->key, "this track has %u frames, and the others %u", (unsigned)length,
                      (unsigned)frames);
        } else if (rpi_keyed_find(tracks, entry->key->text)) {
            rpi_error(build, entry->key, "'%.200s' is in both 'tracks' and 'baked'", entry->key->text);
        } else {
            rp_entry *added = rpi_keyed_add(&build->space, tracks, entry->key);
            if (added) {
                added->value = entry->value;
            }
            frames = length > frames ? length : frames;
        }
    }
    return frames;
}

/* A part's own track, or that of the nearest hitbox that it follows; or nullptr. */
static const rp_node *track_of(const rp_rules *rules, const rig_def *rig, const keyed_entries *tracks, uint32_t part) {
    for (uint32_t depth = 0, next = part + 1; next && depth < MAX_FOLLOWING; depth++) {
        const hitbox_def *def = &rules->hitboxes.at[rig->hitboxes.first + next - 1];
        const rp_entry *entry = rpi_keyed_find(tracks, symbol_text(rules, def->name));
        if (entry) {
            return entry->value;
        }
        next = def->follows;
    }
    return nullptr;
}

static void read_clip(compiler *build, const rp_entry *source, rig_def *rig) {
    clip_def clip = { rpi_resolve(build, TABLE(symbols), source->key->text, source->key) };
    float unit = 0.001f;
    rpi_read_form(build, &rpi_clips_form, source->value, nullptr, source->key, &clip);
    if (value_of(source->value, "unit")) {
        rpi_read_field(build, rpi_form_find(&rpi_clips_form, "unit"), value_of(source->value, "unit"), &unit);
    }
    keyed_entries tracks = {};
    uint32_t frames = gather_tracks(build, value_of(source->value, "tracks"), &tracks, 1);
    frames = gather_tracks(build, value_of(source->value, "baked"), &tracks, frames);
    uint64_t shapes = (uint64_t)frames * part_count(rig);
    clip.shapes =
        rpi_reserve_rows(build, TABLE(frames), shapes < UINT32_MAX ? (uint32_t)shapes : UINT32_MAX, source->key);

    for (uint32_t part = 0; part < part_count(rig) && !is_stopped(build); part++) {
        const rp_node *track = track_of(build->rules, rig, &tracks, part);
        uint32_t length = track ? track_length(track) : 0;
        rp_transform motion = {};
        for (uint32_t frame = 0; frame < frames; frame++) {
            if (frame < length) {
                motion = track->kind == RP_NODE_SCALAR ? rpi_baked_frame(track->text, frame, unit)
                                                       : rpi_read_transform(build, list_item(track, frame));
            }
            store_part(build, rig, clip.shapes, frame, part, motion);
        }
    }
    rpi_keyed_free(&build->space, &tracks);
    rpi_append_row(build, TABLE(clips), &rig->clips, &clip, source->key);
}

void rpi_read_animations(compiler *build, const rp_node *names, rig_def *rig) {
    keyed_entries seen = {};
    for (uint32_t index = list_count(names); index-- > 0 && !is_stopped(build);) {
        const rp_node *name = list_item(names, index);
        uint32_t set = rpi_expect(build, name, RP_NODE_SCALAR, "a name")
                           ? rpi_resolve(build, TABLE(animations), name->text, name)
                           : 0;
        const rp_node *clips = set ? build->sections[TABLE(animations)].at[set - 1].body : nullptr;
        if (is_absent(clips) || !rpi_expect(build, clips, RP_NODE_MAP, "a map of clips")) {
            continue;
        }
        for (const rp_entry *clip = clips->entries; clip < clips->entries + clips->count; clip++) {
            if (!rpi_keyed_find(&seen, clip->key->text) && rpi_keyed_add(&build->space, &seen, clip->key)) {
                read_clip(build, clip, rig);
            }
        }
    }
    rpi_keyed_free(&build->space, &seen);
}
