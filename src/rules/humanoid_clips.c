/* The humanoid's clips. A pose gives each bone's turn from rest, in degrees about X, Y and Z: a negative X swings a
 * hanging limb forward, and a positive Y turns to the left. Every frame is then set down on the ground. */
#include "base/memory.h"
#include "rules/humanoid.h"

constexpr int RATE = 20;
constexpr int MAX_KEYS = 6;

typedef rp_vec3 pose[HUMANOID_PARTS];

/* clang-format off */

#define LEGS(left, left_knee, right, right_knee) \
    [BONE_THIGH_L] = { left }, [BONE_CALF_L] = { left_knee }, [BONE_THIGH_R] = { right }, [BONE_CALF_R] = { right_knee }
#define LEFT_ARM(raised, turned, elbow) [BONE_UPPER_ARM_L] = { raised, turned }, [BONE_FOREARM_L] = { elbow }
#define SWORD_ARM(raised, turned, elbow, wrist) \
    [BONE_UPPER_ARM_R] = { raised, turned }, [BONE_FOREARM_R] = { elbow }, [BONE_HAND_R] = { wrist }
#define TRUNK(bent, turned) [BONE_SPINE] = { bent, turned }, [BONE_NECK] = { -(bent) / 2.0f, -(turned) }
#define STANCE LEGS(-22, 20, 12, 8), LEFT_ARM(-20, 0, -60)

static const pose rest = { {} };
static const pose aim = { SWORD_ARM(-35, 25, -75, 105), LEFT_ARM(-65, -35, -35), LEGS(-8, 6, 6, 2) };
static const pose block = { SWORD_ARM(-45, 40, -55, 15), LEFT_ARM(-45, -45, -85), LEGS(-22, 25, 8, 15), TRUNK(6, 0) };
static const pose fall = { SWORD_ARM(-35, -40, -30, 0), LEFT_ARM(-35, 40, -30), LEGS(-30, 45, 0, 30) };

static const pose left_stride = { LEGS(-38, 15, 25, 35), LEFT_ARM(35, 0, -60), SWORD_ARM(-30, 0, -75, 45), TRUNK(6, -8) };
static const pose left_stand = { LEGS(-5, 15, -25, 95), LEFT_ARM(0, 0, -70), SWORD_ARM(0, 0, -70, 45), TRUNK(6, 0) };
static const pose right_stride = { LEGS(25, 35, -38, 15), LEFT_ARM(-30, 0, -75), SWORD_ARM(35, 0, -60, 0), TRUNK(6, 8) };
static const pose right_stand = { LEGS(-25, 95, -5, 15), LEFT_ARM(0, 0, -70), SWORD_ARM(0, 0, -70, 45), TRUNK(6, 0) };

static const pose out_right = { STANCE, SWORD_ARM(-75, -45, -10, 80), TRUNK(4, -35) };
static const pose out_left = { STANCE, SWORD_ARM(-75, 45, -10, 80), TRUNK(4, 35) };
static const pose overhead = { STANCE, SWORD_ARM(-160, 10, -30, 60), TRUNK(-8, 0) };
static const pose cut_down = { STANCE, SWORD_ARM(-55, 10, 0, 70), TRUNK(18, 0) };
static const pose drawn_back = { STANCE, SWORD_ARM(25, 30, -115, 90), TRUNK(0, -25) };
static const pose lunge = { LEGS(-45, 40, 25, 5), LEFT_ARM(25, 0, -30), SWORD_ARM(-92, -15, 0, 85), TRUNK(12, 22) };

static const pose recoil = { SWORD_ARM(-25, -20, -40, 0), LEFT_ARM(-25, 20, -40), LEGS(-14, 18, 8, 14), TRUNK(-16, 10) };
static const pose buckle = { [BONE_PELVIS] = { -20 }, SWORD_ARM(-30, -20, -20, 40), LEFT_ARM(-30, 20, -20), LEGS(-45, 85, -35, 75) };
static const pose supine = { [BONE_PELVIS] = { -90 }, [BONE_UPPER_ARM_L] = { 0, 0, 40 }, [BONE_UPPER_ARM_R] = { 0, 0, -40 },
                             [BONE_HAND_R] = { 90 } };

#define TUCK(turned) \
    { [BONE_PELVIS] = { turned }, [BONE_SPINE] = { 35 }, [BONE_CHEST] = { 25 }, [BONE_NECK] = { 35 }, \
      LEGS(-110, 130, -110, 130), LEFT_ARM(-50, 0, -70), [BONE_UPPER_ARM_R] = { -50 }, [BONE_FOREARM_R] = { -70 }, \
      [BONE_HAND_R] = { 0, -90 } }
static const pose tucked = TUCK(40);
static const pose rolled = TUCK(330);
static const pose risen = { [BONE_PELVIS] = { 360 } };

/* Keys run from frame 0 to the clip's end, which in a loop is frame 0 again. */
static const struct clip {
    const char *name;
    bool loop;
    struct key {
        uint32_t frame;
        const rp_vec3 *pose;
    } keys[MAX_KEYS];
} clips[] = {
    { "idle", true, { { 0, rest } } },
    { "run", true, { { 0, left_stride }, { 3, left_stand }, { 6, right_stride }, { 9, right_stand }, { 12, left_stride } } },
    { "aim", true, { { 0, aim } } },
    { "fall", true, { { 0, fall } } },
    { "block", true, { { 0, block } } },
    { "swing_left", false, { { 0, block }, { 2, out_right }, { 5, out_left }, { 6, out_left }, { 10, rest } } },
    { "swing_right", false, { { 0, block }, { 2, out_left }, { 5, out_right }, { 6, out_right }, { 10, rest } } },
    { "swing_down", false, { { 0, block }, { 2, overhead }, { 5, cut_down }, { 6, cut_down }, { 10, rest } } },
    { "thrust", false, { { 0, block }, { 2, drawn_back }, { 5, lunge }, { 6, lunge }, { 10, rest } } },
    { "raise", false, { { 0, block }, { 4, overhead } } },
    { "roll", false, { { 0, rest }, { 2, tucked }, { 9, rolled }, { 12, risen } } },
    { "flinch", false, { { 0, rest }, { 2, recoil }, { 6, rest } } },
    { "death", false, { { 0, rest }, { 2, recoil }, { 6, buckle }, { 12, supine } } },
};

/* clang-format on */

static const struct key *last_key(const struct clip *clip) {
    const struct key *key = &clip->keys[MAX_KEYS - 1];
    while (!key->pose) {
        key--;
    }
    return key;
}

bool rpi_humanoid_clip(uint32_t index, humanoid_clip *clip) {
    if (index >= COUNT_OF(clips)) {
        return false;
    }
    uint32_t end = last_key(&clips[index])->frame;
    *clip = (humanoid_clip){ clips[index].name, RATE, clips[index].loop && end > 0 ? end : end + 1, clips[index].loop };
    return true;
}

static rp_transform motion_of(const rp_transform turns[HUMANOID_PARTS], uint32_t part) {
    uint32_t parent = rpi_humanoid[part].parent;
    return parent ? transform_multiply(motion_of(turns, parent - 1), turns[part]) : turns[part];
}

void rpi_humanoid_frame(uint32_t clip, uint32_t frame, rp_transform motions[HUMANOID_PARTS]) {
    const struct key *to = clips[clip].keys;
    while (to->frame < frame) {
        to++;
    }
    const struct key *from = to->frame > frame ? to - 1 : to;
    float blend = from < to ? (float)(frame - from->frame) / (float)(to->frame - from->frame) : 0;

    rp_transform turns[HUMANOID_PARTS];
    for (uint32_t part = 0; part < HUMANOID_PARTS; part++) {
        rp_vec3 angles = vec3_lerp(from->pose[part], to->pose[part], blend);
        rp_quat turn = vec3_dot(angles, angles) > 0 ? quat_from_degrees(angles) : (rp_quat){ 0, 0, 0, 1 };
        rp_vec3 joint = rpi_humanoid[part].joint;
        turns[part] = (rp_transform){ vec3_sub(joint, quat_rotate(turn, joint)), turn };
    }
    float lowest = FLT_MAX;
    for (uint32_t part = 0; part < HUMANOID_PARTS; part++) {
        motions[part] = motion_of(turns, part);
        const rp_capsule *capsule = &rpi_humanoid[part].capsule;
        float end =
            float_min(transform_point(motions[part], capsule->start).y, transform_point(motions[part], capsule->end).y);
        lowest = part < HUMANOID_HITBOXES ? float_min(lowest, end - capsule->radius) : lowest;
    }
    for (uint32_t part = 0; part < HUMANOID_PARTS; part++) {
        motions[part].position.y -= lowest;
    }
}
