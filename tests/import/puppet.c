#include "puppet.h"

#include <stdio.h>
#include <string.h>

#include "geometry/vector.h"
#include "support/testing.h"

enum { HIPS, SPINE, CHEST, NECK, HEAD, CLAVICLE, ARM, TWIST, FOREARM, HAND, FINGER, THIGH, CALF, FOOT, TOE, ROWS };
enum { SIDED_ROWS = ROWS - CLAVICLE, BONES = ROWS + SIDED_ROWS, RIGHT = SIDED_ROWS, NAME_SIZE = 64 };

/* The middle and the left side; the right is its mirror. A name's * is its side. */
static const struct bone_row {
    int parent;
    rp_vec3 joint, tip;
    float width, depth;
    const char *names[VRM_0 + 1];
} rows[ROWS] = {
    { -1, { 0, 0.88F }, { 0, 1.05F }, 0.17F, 0.11F, { "Hips", "pelvis", "spine", "hips" } },
    { HIPS, { 0, 1.05F }, { 0, 1.25F }, 0.15F, 0.1F, { "Spine", "spine_01", "spine.001", "spine" } },
    { SPINE, { 0, 1.25F }, { 0, 1.48F }, 0.2F, 0.12F, { "Spine1", "spine_02", "spine.003", "chest" } },
    { CHEST, { 0, 1.48F }, { 0, 1.56F }, 0.05F, 0.05F, { "Neck", "neck_01", "spine.004", "neck" } },
    { NECK, { 0, 1.56F }, { 0, 1.8F }, 0.1F, 0.11F, { "Head", "head", "spine.006", "head" } },
    { CHEST,
      { 0.08F, 1.42F },
      { 0.2F, 1.42F },
      0.06F,
      0.06F,
      { "*Shoulder", "clavicle_*", "shoulder.*", "*Shoulder" } },
    { CLAVICLE, { 0.2F, 1.42F }, { 0.33F, 1.42F }, 0.06F, 0.06F, { "*Arm", "upperarm_*", "upper_arm.*", "*UpperArm" } },
    { ARM, { 0.33F, 1.42F }, { 0.46F, 1.42F }, 0.05F, 0.05F, { "*ArmRoll", "upperarm_twist_01_*", "upper_arm.*.001" } },
    { ARM, { 0.46F, 1.42F }, { 0.7F, 1.42F }, 0.045F, 0.045F, { "*ForeArm", "lowerarm_*", "forearm.*", "*LowerArm" } },
    { FOREARM, { 0.7F, 1.42F }, { 0.8F, 1.42F }, 0.025F, 0.05F, { "*Hand", "hand_*", "hand.*", "*Hand" } },
    { HAND,
      { 0.8F, 1.42F },
      { 0.88F, 1.42F },
      0.02F,
      0.04F,
      { "*HandIndex1", "index_01_*", "f_index.01.*", "*IndexProximal" } },
    { HIPS, { 0.1F, 0.9F }, { 0.11F, 0.5F }, 0.09F, 0.09F, { "*UpLeg", "thigh_*", "thigh.*", "*UpperLeg" } },
    { THIGH, { 0.11F, 0.5F }, { 0.11F, 0.06F }, 0.065F, 0.065F, { "*Leg", "calf_*", "shin.*", "*LowerLeg" } },
    { CALF, { 0.11F, 0.04F, -0.06F }, { 0.11F, 0.04F, 0.12F }, 0.05F, 0.04F, { "*Foot", "foot_*", "foot.*", "*Foot" } },
    { FOOT,
      { 0.11F, 0.03F, 0.12F },
      { 0.11F, 0.03F, 0.19F },
      0.045F,
      0.03F,
      { "*ToeBase", "ball_*", "toe.*", "*Toes" } },
};

typedef struct building {
    gltf file;
    puppet options;
    int root;
    int nodes[BONES];
} building;

static const struct bone_row *row_of(int bone) {
    return &rows[bone < ROWS ? bone : bone - RIGHT];
}

static int parent_of(int bone) {
    int parent = row_of(bone)->parent;
    return bone >= ROWS && parent >= CLAVICLE ? parent + RIGHT : parent;
}

static rp_vec3 on_side(int bone, rp_vec3 left) {
    return vec3(bone < ROWS ? left.x : -left.x, left.y, left.z);
}

static rp_vec3 joint_of(int bone) {
    return bone < 0 ? vec3(0, 0, 0) : on_side(bone, row_of(bone)->joint);
}

/* Empty if the convention has no such bone. */
static void conventional_name(char *name, naming names, int bone) {
    static const char *const starts[] = { "mixamorig:", "", "DEF-", "" };
    static const char *const sides[][2] = { { "Left", "Right" }, { "l", "r" }, { "L", "R" }, { "left", "right" } };
    const char *pattern = row_of(bone)->names[names] ? row_of(bone)->names[names] : "";
    const char *star = strchr(pattern, '*');
    snprintf(name, NAME_SIZE, "%s%.*s%s%s", starts[names], (int)strcspn(pattern, "*"), pattern,
             star ? sides[names][bone >= ROWS] : "", star ? star + 1 : "");
}

static void name_bone(char *name, naming names, int bone) {
    if (names < VRM_0) {
        conventional_name(name, names, bone);
    } else if (names == AWKWARD) {
        /* These differ in the file, and not once they are made printable. */
        snprintf(name, NAME_SIZE, "%s%c", AWKWARD_NAME, 1 + bone);
    } else {
        snprintf(name, NAME_SIZE, "\xE9\xAA\xA8.%03d", bone);
    }
}

static json_t *quat_json(rp_quat q) {
    return json_pack("[ffff]", q.x, q.y, q.z, q.w);
}

static void add_bones(building *made) {
    float scale = made->options.scale;
    made->root = gltf_node(&made->file, -1, "Armature", made->options.offset);
    gltf_set(&made->file, made->root, "rotation", quat_json(quat_normalize(made->options.turn)));
    gltf_set(&made->file, made->root, "scale", json_pack("[fff]", scale, scale, scale));
    gltf_node(&made->file, made->root, "ik_hand_gun", vec3(0, 1, 2));
    for (int bone = 0; bone < BONES; bone++) {
        char name[NAME_SIZE];
        name_bone(name, made->options.names, bone);
        int parent = parent_of(bone);
        made->nodes[bone] = gltf_node(&made->file, parent < 0 ? made->root : made->nodes[parent], name,
                                      vec3_sub(joint_of(bone), joint_of(parent)));
        if (made->options.a_pose && row_of(bone) == &rows[ARM]) {
            rp_quat lowered = quat_from_axis_angle(vec3(0, 0, 1), bone < ROWS ? -0.8F : 0.8F);
            gltf_set(&made->file, made->nodes[bone], "rotation", quat_json(lowered));
        }
    }
}

/* Rings from 0 to `rings`; the first and the last are points, which close the tube. */
static rp_vec3 tube_point(int bone, int ring, int rings, float angle) {
    const struct bone_row *row = row_of(bone);
    rp_vec3 axis = vec3_normalize(vec3_sub(row->tip, row->joint));
    rp_vec3 deep = axis.z > 0.5F ? vec3(0, 1, 0) : vec3(0, 0, 1);
    float along = float_clamp((float)(ring - 1) / (float)(rings - 2), 0, 1);
    float girth = ring == 0 || ring == rings ? 0 : 1 - 0.2F * along;
    rp_vec3 point = vec3_lerp(row->joint, row->tip, along);
    point = vec3_add_scaled(point, vec3_cross(axis, deep), cosf(angle) * row->width * girth);
    return on_side(bone, vec3_add_scaled(point, deep, sinf(angle) * row->depth * girth));
}

/* Weights sum to 2, as a careless exporter's may. */
static void add_tube(building *made, int bone) {
    int rings = 2 + 3 * made->options.detail;
    int sides = 8 * made->options.detail;
    int count = (rings + 1) * sides;
    rp_vec3 *points = test_calloc((size_t)count, sizeof *points);
    float (*weights)[4] = test_calloc((size_t)count, sizeof *weights);
    uint16_t (*joints)[4] = test_calloc((size_t)count, sizeof *joints);
    uint16_t (*quads)[6] = test_calloc((size_t)count, sizeof *quads);
    for (int i = 0; i < count; i++) {
        rp_vec3 point = tube_point(bone, i / sides, rings, 2 * PI * (float)(i % sides) / (float)sides);
        points[i] = made->options.is_rigid ? vec3_sub(point, joint_of(bone)) : point;
        weights[i][1] = i / sides <= 1 && bone != HIPS ? 1 : 0;
        weights[i][0] = 2 - weights[i][1];
        joints[i][0] = (uint16_t)bone;
        joints[i][1] = (uint16_t)(bone == HIPS ? SPINE : parent_of(bone));
        int next = i - i % sides + (i + 1) % sides;
        const int corners[] = { i, next, next + sides, i, next + sides, i + sides };
        for (int c = 0; c < 6; c++) {
            quads[i][c] = (uint16_t)corners[c];
        }
    }
    gltf *file = &made->file;
    json_t *attributes = json_pack("{si}", "POSITION", gltf_floats(file, points, count, "VEC3"));
    char name[NAME_SIZE];
    name_bone(name, made->options.names, bone);
    int node = made->options.is_rigid ? gltf_node(file, made->nodes[bone], name, vec3(0, 0, 0))
                                      : gltf_node(file, made->root, "Skin", vec3(0, 0, 0));
    if (!made->options.is_rigid) {
        json_object_set_new(attributes, "JOINTS_0", json_integer(gltf_shorts(file, *joints, count, "VEC4")));
        json_object_set_new(attributes, "WEIGHTS_0", json_integer(gltf_floats(file, weights, count, "VEC4")));
        gltf_set(file, node, "skin", json_integer(bone % 2));
    }
    json_t *mesh = json_pack("{s[{sosi}]}", "primitives", "attributes", attributes, "indices",
                             gltf_shorts(file, *quads, 6 * rings * sides, "SCALAR"));
    gltf_set(file, node, "mesh", json_integer(gltf_add(file, "meshes", mesh)));
    test_free(points);
    test_free(weights);
    test_free(joints);
    test_free(quads);
}

static void add_skin(building *made) {
    float inverses[BONES][16];
    json_t *joints = json_array();
    for (int bone = 0; bone < BONES; bone++) {
        rp_vec3 at = joint_of(bone);
        memcpy(inverses[bone], (float[]){ 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1 },
               sizeof *inverses);
        json_array_append_new(joints, json_integer(made->nodes[bone]));
    }
    int matrices = gltf_floats(&made->file, inverses, BONES, "MAT4");
    gltf_add(&made->file, "skins", json_pack("{sosi}", "joints", joints, "inverseBindMatrices", matrices));
}

static void add_props(building *made) {
    gltf *file = &made->file;
    gltf_box(file, gltf_node(file, made->nodes[HAND + RIGHT], "Sword", vec3(-0.07F, 0, 0)),
             vec3(-0.01F, -0.1F, -0.025F), vec3(0.01F, 0.35F, 0.025F), "steel");
    gltf_box(file, gltf_node(file, made->nodes[FOREARM], "Shield", vec3(0.12F, 0, 0.07F)), vec3(-0.2F, -0.25F, 0),
             vec3(0.2F, 0.25F, 0.03F), "wood");
    gltf_box(file, gltf_node(file, made->nodes[CHEST], "Cape", vec3(0, 0.2F, -0.15F)), vec3(-0.25F, -0.8F, 0),
             vec3(0.25F, 0, 0.005F), "cloth");
}

/* Four keys, at the start, the end, and a quarter of the way in from each. */
static void add_channel(building *made, json_t *clip, float seconds, int bone, const char *path, int values) {
    json_t *samplers = json_object_get(clip, "samplers");
    int times = gltf_floats(&made->file, (float[]){ 0, seconds / 4, seconds * 3 / 4, seconds }, 4, "SCALAR");
    json_array_append_new(json_object_get(clip, "channels"),
                          json_pack("{sis{siss}}", "sampler", (int)json_array_size(samplers), "target", "node",
                                    made->nodes[bone], "path", path));
    json_array_append_new(samplers, json_pack("{sisi}", "input", times, "output", values));
}

static json_t *add_turn(building *made, const char *name, float seconds, int bone, rp_vec3 axis, const float *degrees) {
    json_t *clip = json_pack("{sss[]s[]}", "name", name, "channels", "samplers");
    gltf_add(&made->file, "animations", clip);
    rp_quat keys[4];
    for (int i = 0; i < 4; i++) {
        keys[i] = quat_from_axis_angle(axis, degrees[i] * RADIANS_PER_DEGREE);
    }
    add_channel(made, clip, seconds, bone, "rotation", gltf_floats(&made->file, keys, 4, "VEC4"));
    return clip;
}

static void add_clips(building *made) {
    bool is_awkward = made->options.names == AWKWARD;
    add_turn(made, is_awkward ? AWKWARD_NAME : "bow", 2, SPINE, vec3(1, 0, 0), (float[]){ 0, 55, 55, 0 });
    add_turn(made, is_awkward ? AWKWARD_NAME : "Armature|swing", 0.4F, ARM + RIGHT, vec3(0, 1, 0),
             (float[]){ -30, 5, 75, 110 });
    json_t *run = add_turn(made, "run", 1, THIGH, vec3(1, 0, 0), (float[]){ 0, 40, -40, 0 });
    float y = rows[HIPS].joint.y;
    const rp_vec3 path[] = { { 0, y, 0 }, { 0, y, 0.75F }, { 0, y, 2.25F }, { 0, y, 3 } };
    add_channel(made, run, 1, HIPS, "translation", gltf_floats(&made->file, path, 4, "VEC3"));
}

static void add_vrm_roles(building *made) {
    bool is_old = made->options.names == VRM_0;
    json_t *roles = is_old ? json_array() : json_object();
    for (int bone = 0; bone < BONES; bone++) {
        char role[NAME_SIZE];
        conventional_name(role, VRM_0, bone);
        if (*role && is_old) {
            json_array_append_new(roles, json_pack("{sssi}", "bone", role, "node", made->nodes[bone]));
        } else if (*role) {
            json_object_set_new(roles, role, json_pack("{si}", "node", made->nodes[bone]));
        }
    }
    json_object_set_new(made->file.root, "extensions",
                        json_pack("{s{s{so}}}", is_old ? "VRM" : "VRMC_vrm", "humanoid", "humanBones", roles));
}

gltf puppet_build(puppet options) {
    options.scale = options.scale > 0 ? options.scale : 1;
    options.detail = options.detail > 0 ? options.detail : 1;
    building made = { gltf_create(), options };
    add_bones(&made);
    for (int skin = 0; skin < 2 && !options.is_rigid; skin++) {
        add_skin(&made);
    }
    for (int bone = 0; bone < BONES; bone++) {
        add_tube(&made, bone);
    }
    if (options.has_props) {
        add_props(&made);
    }
    if (options.names == VRM_0 || options.names == VRM_1) {
        add_vrm_roles(&made);
    }
    add_clips(&made);
    return made.file;
}

void puppet_save(puppet options, const char *path) {
    gltf file = puppet_build(options);
    gltf_save(&file, path);
}
