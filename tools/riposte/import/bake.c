/* Samples clips into tracks of rigid motion, one for each bone that carries a hitbox or a socket. */
#include <stdlib.h>

#include "rig.h"

/* A clip is a cycle if no hitbox ends further than this share of the character's size from where it began. */
constexpr float CYCLE_TOLERANCE = 0.02F;

typedef struct track_list {
    const char *names[MAX_RIG_PARTS];
    uint32_t bones[MAX_RIG_PARTS];
    uint32_t count;
} track_list;

static track_list tracks_of(const rig *made) {
    track_list tracks = {};
    for (uint32_t i = 0; i < made->part_count; i++) {
        if (made->parts[i].leader == i || made->parts[i].leader >= made->hitbox_count) {
            tracks.names[tracks.count] = made->parts[i].name;
            tracks.bones[tracks.count++] = made->parts[i].bone;
        }
    }
    return tracks;
}

/* Whether a clip ends in the pose that it began in. If so, `travel` is how far along the ground that is. */
static bool is_cycle(const rig *made, const model_clip *clip, rp_vec3 *travel) {
    affine *first = motions_of(made->shape, clip, 0);
    affine *last = motions_of(made->shape, clip, clip->seconds);
    rp_vec3 shifts[MAX_CAPSULES];
    mean shift = {};
    for (uint32_t i = 0; i < made->hitbox_count; i++) {
        const rig_part *each = &made->parts[i];
        rp_vec3 centre = blend(each->shape.start, each->shape.end, 0.5F);
        shifts[i] = subtract(map_point(&last[each->bone], centre), map_point(&first[each->bone], centre));
        mean_add(&shift, (rp_vec3){ shifts[i].x, 0, shifts[i].z }, 1);
    }
    free(first);
    free(last);
    float tolerance = CYCLE_TOLERANCE * bounds_size(made->box);
    bool returns = true;
    for (uint32_t i = 0; i < made->hitbox_count; i++) {
        returns = returns && distance(shifts[i], mean_value(shift)) <= tolerance;
    }
    *travel = returns && length(mean_value(shift)) > tolerance ? mean_value(shift) : (rp_vec3){};
    return returns;
}

/* Some cycles leave out their last frame, so that only the name tells. */
static bool is_named_as_cycle(const char *name) {
    static const char *const cycles[] = { "*loop*", "*cycle*", "*idle", "*walk", "*walking", "*run", "*running" };
    for (size_t i = 0; i < COUNT_OF(cycles); i++) {
        if (name_matches(cycles[i], name)) {
            return true;
        }
    }
    return false;
}

/* A cycle that travels is baked in place, since it is the actor that moves. */
static rp_baked_clip bake_clip(const rig *made, const track_list *tracks, const model_clip *clip, uint32_t rate) {
    rp_vec3 travel;
    bool loops = is_cycle(made, clip, &travel) || is_named_as_cycle(clip->name);
    if (length(travel) > 0) {
        printf("note: baked '%s' in place; it travelled at %.2f m/s\n", clip->name, length(travel) / clip->seconds);
    }
    double frames = loops ? fmax(round(clip->seconds * rate), 1) : ceil(clip->seconds * rate - 0.01) + 1;
    rp_transform *motions = allocate((size_t)frames * tracks->count, sizeof(rp_transform));
    for (uint32_t frame = 0; frame < (uint32_t)frames; frame++) {
        double progress = frame / frames;
        affine *nodes = motions_of(made->shape, clip, loops ? progress * clip->seconds : (double)frame / rate);
        for (uint32_t i = 0; i < tracks->count; i++) {
            rp_transform *motion = &motions[frame * tracks->count + i];
            *motion = affine_rigid(&nodes[tracks->bones[i]]);
            motion->position = add_scaled(motion->position, travel, (float)-progress);
        }
        free(nodes);
    }
    return (rp_baked_clip){ clip->name, motions, (uint32_t)frames, rate, loops };
}

/* Refuses before baking. A frame of a track takes at most 19 characters. */
static bool clips_fit_a_file(const rig *made, uint32_t track_count, uint32_t rate) {
    double frames = 0;
    for (uint32_t i = 0; i < made->shape->clip_count; i++) {
        frames += made->chosen[i] ? made->shape->clips[i].seconds * rate + 2 : 0;
    }
    if (frames * track_count * 19 > (double)RP_MAX_SOURCE_BYTES) {
        fail("the chosen clips have %.0f frames, which is more than rules can hold; choose fewer, or lower --rate",
             frames);
        return false;
    }
    return true;
}

static bool put_baked(FILE *out, const rp_baked_desc *desc) {
    rp_error error;
    size_t size = rp_baked_write(desc, nullptr, 0, &error);
    if (size == 0) {
        fail("cannot bake the clips: %s", error.message);
        return false;
    }
    char *text = allocate(size, 1);
    fwrite(text, 1, rp_baked_write(desc, text, size, nullptr), out);
    free(text);
    return true;
}

bool write_clips(FILE *out, const rig *made, uint32_t rate) {
    track_list tracks = tracks_of(made);
    if (!clips_fit_a_file(made, tracks.count, rate)) {
        return false;
    }
    rp_baked_clip *clips = allocate(made->chosen_count, sizeof(rp_baked_clip));
    uint32_t count = 0;
    for (uint32_t i = 0; i < made->shape->clip_count; i++) {
        if (made->chosen[i]) {
            clips[count++] = bake_clip(made, &tracks, &made->shape->clips[i], rate);
        }
    }
    bool written = put_baked(out, &(rp_baked_desc){ made->name, tracks.names, clips, tracks.count, count });
    for (uint32_t i = 0; i < count; i++) {
        free((void *)clips[i].motions);
    }
    free(clips);
    return written;
}
