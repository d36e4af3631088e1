/* The loops that are worth SIMD. simd/ writes each once over a lane type and builds it for every instruction set. No
 * result depends on how many lanes there are, so the tables can be mixed freely. */
#ifndef RP_GEOMETRY_KERNELS_H
#define RP_GEOMETRY_KERNELS_H

#include "geometry/frame.h"
#include "geometry/tree.h"

/* The most subjects that a cast takes, the room that it needs after them, and the most that are measured at once. */
enum { SUBJECT_BLOCK = 256, SPARE_SUBJECTS = 3, MEASURE_BLOCK = 128 };

/* A quick check of an array of structs, read as 32-bit words: a word passes if it is at most its limit once masked.
 * The masks and limits of one struct are repeated eight times. */
enum { SCREEN_WORDS = 64, SCREEN_MOST_FIELDS = 13 };
typedef struct word_screen {
    uint32_t mask[8 * SCREEN_MOST_FIELDS], limit[8 * SCREEN_MOST_FIELDS];
    uint32_t step;       /* the words in as many whole structs as SCREEN_WORDS holds */
    uint32_t last_field; /* at which the last SCREEN_WORDS words of an array start */
} word_screen;

typedef struct pose_target {
    float *rows;
    bounds *box;
} pose_target;

typedef struct kernels {
    uint32_t simd; /* RP_SIMD_AUTO in the table of a path that this build lacks */

    /* True only if every word passes. An array shorter than SCREEN_WORDS never does. */
    bool (*screen)(const void *structs, size_t size, const word_screen *screen);

    /* These fill a frame's rows, taking every hitbox for a capsule, and give its bounds. The first does so for
     * `count` frames of `each` capsules, and asks for them ahead if they are `cold`. */
    void (*store_capsules)(const pose_target *targets, uint32_t count, const rp_capsule *capsules, uint32_t each,
                           bool cold);
    void (*store_root)(const frame *into, const rp_root_pose *pose, rp_vec3 facing, bounds *box);
    void (*frame_bounds)(const frame *of, bounds *box);

    /* Gives the bounds of one or more boxes, `stride` bytes apart. May read a cache line from each. */
    void (*join)(bounds *box, const bounds *others, size_t stride, uint32_t count);

    void (*prepare)(probe_block *probes, const rp_ray *rays, uint32_t count);
    void (*node_bounds)(const tree_node *node, bounds *box);

    /* Gives every slot of some nodes the box of its item. */
    void (*fill_slots)(tree_node *nodes, const bounds *boxes, const uint32_t *items, uint32_t node_count);

    /* Visits the slots from `start` to `end` along those rays whose limits are past `start`. Returns about how many
     * nodes it tested, and 0 if there are no such rays. */
    uint64_t (*search)(tree_walk *walk, uint32_t count, float start, float end);

    /* Lists the indices of those meetings whose rays meet their boxes, and returns how many.
     * The list needs room for TREE_WIDTH more. */
    uint32_t (*list_met)(const probe_block *probes, const meeting *meetings, const bounds *boxes, uint32_t count,
                         uint32_t *met);

    /* Replaces each ray's answer with any hit that is nearer, and lowers its limit and rank to match. `blends` may be
     * false only if no subject does. */
    void (*cast)(probe_block *probes, subject *subjects, uint32_t count, bool blends, rp_hit *answers);

    /* Replaces a valid ray's answer with any nearer hit on a body that it meets from `start` to `end`, in the index of
     * the present. Returns false if that is work for a batch. */
    bool (*cast_single)(rp_hitscene *scene, const rp_ray *ray, float start, float end, rp_hit *answer);

    /* Gives each subject's nearest hitbox to its ray's origin, as an overlap reports it. */
    void (*measure)(const probe_block *probes, const subject *subjects, uint32_t count, rp_hit *hits);
} kernels;

extern const kernels rpi_kernels_scalar, rpi_kernels_sse2, rpi_kernels_avx2, rpi_kernels_avx512, rpi_kernels_neon,
    rpi_kernels_wasm;

/* nullptr, with the reason, if the path is not available. */
const kernels *rpi_kernels_for(uint32_t simd, rp_error *error);

#endif
