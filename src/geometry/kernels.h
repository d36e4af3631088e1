/* The loops that are worth SIMD. simd/ writes each once over a lane type and builds it for every instruction set. No
 * result depends on how many lanes there are, so the tables can be mixed freely. */
#ifndef RP_GEOMETRY_KERNELS_H
#define RP_GEOMETRY_KERNELS_H

#include "geometry/frame.h"
#include "geometry/tree.h"

/* The most subjects that one call takes. */
enum { SUBJECT_BLOCK = 128 };

/* Quick bounds for an array of structs, read as 32-bit words: a word passes if it is at most `limit` once masked. */
enum { SCREEN_WORDS = 48 };
typedef struct word_screen {
    uint32_t mask[SCREEN_WORDS], limit[SCREEN_WORDS];
} word_screen;

typedef struct kernels {
    uint32_t simd; /* RP_SIMD_AUTO in the table of a path that this build lacks */

    /* True only if every word passes. The struct's size divides the screen's; arrays shorter than it never pass. */
    bool (*screen)(const void *structs, size_t size, const word_screen *screen);

    /* These fill a frame's rows, taking every hitbox for a capsule, and give its bounds. */
    void (*store_capsules)(const frame *into, const rp_capsule *capsules, bounds *box);
    void (*store_root)(const frame *into, const rp_root_pose *pose, rp_vec3 facing, bounds *box);
    void (*frame_bounds)(const frame *of, bounds *box);

    void (*prepare)(probe_block *probes, const rp_ray *rays, uint32_t count);
    void (*node_bounds)(const tree_node *node, bounds *box);

    /* Takes meetings with nodes of one tier down to the items. Returns how many nodes it tested. */
    uint64_t (*descend)(const tree_walk *walk, uint32_t tier, const meeting *meetings, uint32_t count);

    /* Replaces each subject's answer with any hit that is nearer, and lowers its ray's limit to match. */
    void (*cast)(probe_block *probes, const subject *subjects, uint32_t count, rp_hit *answers);

    /* The index of the hitbox nearest to a point, in a frame with no boxes. */
    uint32_t (*nearest)(const subject *seen, rp_vec3 point);
} kernels;

extern const kernels rpi_kernels_scalar, rpi_kernels_sse2, rpi_kernels_avx2, rpi_kernels_avx512, rpi_kernels_neon,
    rpi_kernels_wasm;

/* NULL, with the reason, if the path is not available. */
const kernels *rpi_kernels_for(uint32_t simd, rp_error *error);

/* One ray is ready sooner if it is not first spread across lanes. */
static inline void probes_prepare(const kernels *wide, probe_block *probes, const rp_ray *rays, uint32_t count) {
    (count == 1 ? &rpi_kernels_scalar : wide)->prepare(probes, rays, count);
}

#endif
