/* The built-in rig: a person 1.8 m tall, with clips that are worked out from a few key poses. */
#ifndef RP_RULES_HUMANOID_H
#define RP_RULES_HUMANOID_H

#include "geometry/vector.h"

enum { HUMANOID_HITBOXES = 19, HUMANOID_PARTS = 20 };
#define HUMANOID_EYE ((rp_vec3){ 0, 1.68f, 0 })

typedef struct humanoid_part {
    const char *name;
    const char *zone; /* nullptr for a socket */
    uint32_t parent;  /* 1 + its place, or 0 */
    rp_vec3 joint;    /* about which it turns */
    rp_capsule capsule;
} humanoid_part;

/* Its hitboxes, then the `blade` socket. */
extern const humanoid_part rpi_humanoid[HUMANOID_PARTS];

typedef struct humanoid_clip {
    const char *name;
    uint32_t rate, frame_count;
    bool loop;
} humanoid_clip;

/* False past the last. */
bool rpi_humanoid_clip(uint32_t index, humanoid_clip *clip);

/* How each part has moved from its rest pose in one frame of a clip. */
void rpi_humanoid_frame(uint32_t clip, uint32_t frame, rp_transform motions[HUMANOID_PARTS]);

/* Places in `rpi_humanoid`. Each limb's left parts are followed by its right ones. */
enum {
    BONE_CHEST,
    BONE_SPINE,
    BONE_PELVIS,
    BONE_NECK,
    BONE_HEAD,
    BONE_CLAVICLE_L,
    BONE_UPPER_ARM_L,
    BONE_FOREARM_L,
    BONE_HAND_L,
    BONE_CLAVICLE_R,
    BONE_UPPER_ARM_R,
    BONE_FOREARM_R,
    BONE_HAND_R,
    BONE_THIGH_L,
    BONE_CALF_L,
    BONE_FOOT_L,
    BONE_THIGH_R,
    BONE_CALF_R,
    BONE_FOOT_R,
    BONE_BLADE
};

#endif
