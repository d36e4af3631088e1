/* The forms of rigs, clips, levels and movers. forms.h says how to add to them. */
#include "rules/forms.h"

#include <riposte/pose.h>

/* clang-format off */

#define ROTATION_KEY \
    { "rotation", 0, FIELD_ANY, "A quaternion, `[x, y, z, w]`, or degrees `[x, y, z]`, applied about Z, X, then Y.", KEY_ONLY }

static const form_field quaternion_fields[] = {
    { nullptr, offsetof(rp_quat, x), FIELD_FLOAT, .low = -1, .high = 1 },
    { nullptr, offsetof(rp_quat, y), FIELD_FLOAT, .low = -1, .high = 1 },
    { nullptr, offsetof(rp_quat, z), FIELD_FLOAT, .low = -1, .high = 1 },
    { nullptr, offsetof(rp_quat, w), FIELD_FLOAT, .low = -1, .high = 1 },
};
static const rp_form quaternion_form = FORM("quaternion", quaternion_fields, .table = NO_TABLE);

static const form_field transform_fields[] = {
    { "position", offsetof(rp_transform, position), FIELD_VECTOR, "In metres, after the rotation." },
    ROTATION_KEY,
    { nullptr, offsetof(rp_transform, rotation), FIELD_PART, .form = &quaternion_form },
};
const rp_form rpi_transform_form = FORM("transform", transform_fields, .table = NO_TABLE);

#define AT(member) offsetof(rp_hitbox, member)
static const form_field shape_fields[] = {
    { nullptr, AT(position), FIELD_VECTOR },
    { nullptr, AT(radius), FIELD_FLOAT, .flags = FIELD_NOT_NEGATIVE },
    { nullptr, AT(extent), FIELD_VECTOR },
    { nullptr, AT(shape), FIELD_WHOLE, .high = RP_SHAPE_BOX },
    { nullptr, AT(rotation), FIELD_PART, .form = &quaternion_form },
};
TABLE_FORM(shapes, "shape", shape_fields);
TABLE_FORM(frames, "frame", shape_fields);

static const form_field sphere_fields[] = {
    { "center", AT(position), FIELD_VECTOR, "Its centre.", FIELD_REQUIRED },
    { "radius", AT(radius), FIELD_FLOAT, "Its radius.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
};
static const rp_form sphere_form = FORM("sphere", sphere_fields, .table = NO_TABLE);

static const form_field capsule_fields[] = {
    { "from", AT(position), FIELD_VECTOR, "The centre of one end.", FIELD_REQUIRED },
    { "to", AT(extent), FIELD_VECTOR, "The centre of the other.", FIELD_REQUIRED },
    { "radius", AT(radius), FIELD_FLOAT, "Its radius.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
};
static const rp_form capsule_form = FORM("capsule", capsule_fields, .table = NO_TABLE);

static const form_field box_fields[] = {
    { "center", AT(position), FIELD_VECTOR, "Its centre.", FIELD_REQUIRED },
    { "size", AT(extent), FIELD_VECTOR, "Its full width, height and depth.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
    ROTATION_KEY,
};
static const rp_form box_form = FORM("box", box_fields, .table = NO_TABLE);

#define FOLLOWS_KEY { "follows", 0, FIELD_NAME, "A hitbox that moves it when nothing else does.", KEY_ONLY, TABLE(symbols) }

/* The keys that give a socket's shape are read into an rp_hitbox. */
static const form_field socket_fields[] = {
    { "name", offsetof(hitbox_def, name), FIELD_NAME, "What a strike's `blade` calls it.", FIELD_REQUIRED, TABLE(symbols) },
    { "from", AT(position), FIELD_VECTOR, "One end, such as the hilt.", KEY_ONLY | FIELD_REQUIRED },
    { "to", AT(extent), FIELD_VECTOR, "The other. Default: the same point.", KEY_ONLY },
    { "radius", AT(radius), FIELD_FLOAT, "Its radius. Default: 0.", KEY_ONLY | FIELD_NOT_NEGATIVE },
    { "bone", 0, FIELD_PART, "Its bone's transform in the rest pose.", KEY_ONLY, .form = &rpi_transform_form },
    FOLLOWS_KEY,
};
const rp_form rpi_socket_form = FORM("socket", socket_fields, .table = TABLE(hitboxes));
#undef AT

#define AT(member) offsetof(hitbox_def, member)
static const form_field hitbox_fields[] = {
    { "name", AT(name), FIELD_NAME, "The bone that events and the host call it by.", .table = TABLE(symbols) },
    { "zone", AT(zone), FIELD_NAME, "The zone that scales its damage.", .table = TABLE(symbols) },
    { "capsule", 0, FIELD_PART, "Its shape, if a capsule.", KEY_ONLY, .form = &capsule_form },
    { "sphere", 0, FIELD_PART, "Its shape, if a sphere.", KEY_ONLY, .form = &sphere_form },
    { "box", 0, FIELD_PART, "Its shape, if a box.", KEY_ONLY, .form = &box_form },
    { "bone", AT(bone), FIELD_PART, "Its bone's transform in the rest pose.", FIELD_BY_HAND, .form = &rpi_transform_form },
    FOLLOWS_KEY,
    { nullptr, AT(follows), FIELD_WHOLE },
};
TABLE_FORM(hitboxes, "hitbox", hitbox_fields);
#undef AT

static const form_field track_fields[] = {
    NAME_FIELD,
    { "frames", 0, FIELD_LIST, "How the part has moved from rest in each frame.", KEY_ONLY, .form = &rpi_transform_form },
};
static const rp_form track_form = FORM("track", track_fields, .bare = "frames", .always_bare = true);

static const form_field baked_fields[] = {
    NAME_FIELD,
    { "frames", 0, FIELD_ANY, "Seven 16-bit numbers for each frame, in Base64.", KEY_ONLY },
};
static const rp_form baked_form = FORM("baked track", baked_fields, .bare = "frames", .always_bare = true);

#define AT(member) offsetof(clip_def, member)
static const form_field clip_fields[] = {
    NAME_FIELD,
    { nullptr, AT(shapes), FIELD_LIST, .flags = FIELD_REQUIRED, .form = &rpi_frames_form },
    { "rate", AT(rate), FIELD_WHOLE, "Frames a second. Default: 30.", .preset = 30, .low = 1, .high = RP_MAX_CLIP_RATE },
    { "loop", AT(loop), FIELD_BOOLEAN, "The last frame leads back to the first." },
    { "tracks", 0, FIELD_MAP, "For each hitbox or socket that moves, its frames.", KEY_ONLY, .form = &track_form },
    { "baked", 0, FIELD_MAP, "The same, packed as text.", KEY_ONLY, .form = &baked_form },
    { "unit", 0, FIELD_FLOAT, "Metres in one step of a baked position. Default: 0.001.", KEY_ONLY | FIELD_POSITIVE,
      .high = 100 },
};
TABLE_FORM(clips, "clip", clip_fields);
#undef AT

static const form_field animation_fields[] = {
    NAME_FIELD,
    { "clips", 0, FIELD_MAP, "Its clips, by name.", KEY_ONLY, .form = &rpi_clips_form },
};
const rp_form rpi_animations_form = FORM("animation set", animation_fields, .table = TABLE(animations), .named = true,
                                         .bare = "clips", .always_bare = true);

#define AT(member) offsetof(rig_def, member)
static const form_field rig_fields[] = {
    NAME_FIELD,
    { nullptr, AT(height), FIELD_FLOAT, .flags = FIELD_NOT_NEGATIVE },
    { nullptr, AT(reach), FIELD_FLOAT, .flags = FIELD_NOT_NEGATIVE },
    { nullptr, AT(clips), FIELD_LIST, .form = &rpi_clips_form },
    EXTENDS_FIELD,
    { "hitboxes", AT(hitboxes), FIELD_LIST, "Its hitboxes at rest, from the feet, facing +Z.", FIELD_REQUIRED,
      .form = &rpi_hitboxes_form },
    { "sockets", AT(sockets), FIELD_LIST, "Capsules that move with it and that nothing hits, such as a blade.",
      .form = &rpi_socket_form },
    { "eye", AT(eye), FIELD_VECTOR, "Where it sees and shoots from. Default: the middle of its highest hitbox." },
    { "animations", 0, FIELD_NAMES, "The sets of clips that it plays.", KEY_ONLY, TABLE(animations) },
};
NAMED_FORM(rigs, "rig", rig_fields);
#undef AT

static const form_field clip_alias_fields[] = {
    NAME_FIELD,
    { "clip", offsetof(clip_alias_def, clip), FIELD_NAME, "One of its rig's clips.", FIELD_REQUIRED, TABLE(symbols) },
};
ALWAYS_BARE_FORM(clip_aliases, "clip name", clip_alias_fields, "clip");

#define AT(member) offsetof(mover_def, member)
static const form_field mover_fields[] = {
    { "radius", AT(radius), FIELD_AMOUNT, "Of its body. Default: 0.4.", FIELD_POSITIVE },
    { "step", AT(step), FIELD_AMOUNT, "The highest ledge that it walks onto. Default: 0.35.", FIELD_NOT_NEGATIVE },
    { "slope", AT(slope), FIELD_AMOUNT, "The steepest ground that it stands on. Default: 50.", FIELD_NOT_NEGATIVE },
    { "gravity", AT(gravity), FIELD_AMOUNT, "In metres a second squared. Default: 9.81.", FIELD_NOT_NEGATIVE },
    { "acceleration", AT(acceleration), FIELD_AMOUNT, "Of its walk on the ground. Default: 60.", FIELD_NOT_NEGATIVE },
    { "air_acceleration", AT(air_acceleration), FIELD_AMOUNT, "The same in the air. Default: 15.", FIELD_NOT_NEGATIVE },
    { "friction", AT(friction), FIELD_AMOUNT, "How fast knockback decays. Default: 12.", FIELD_NOT_NEGATIVE },
};
const rp_form rpi_mover_form = FORM("mover", mover_fields, .table = NO_TABLE);
#undef AT

#define SURFACE_FIELD(offset) \
    { "surface", offset, FIELD_HASH, "What `surface(NAME)` and impact events call it.", .table = TABLE(symbols) }

#define AT(member) offsetof(rp_level_box, member)
static const form_field level_box_fields[] = {
    { "min", AT(center), FIELD_VECTOR, "Its lowest corner.", FIELD_UNPACKED },
    { "max", AT(half_size), FIELD_VECTOR, "Its highest corner.", FIELD_UNPACKED },
    { "center", AT(center), FIELD_VECTOR, "Its centre, in place of `min` and `max`." },
    { "size", AT(half_size), FIELD_VECTOR, "Its full width, height and depth.", FIELD_NOT_NEGATIVE },
    ROTATION_KEY,
    { nullptr, AT(rotation), FIELD_PART, .form = &quaternion_form },
    SURFACE_FIELD(AT(surface)),
};
TABLE_FORM(level_boxes, "level box", level_box_fields);
#undef AT

#define AT(member) offsetof(rp_level_triangle, member)
static const form_field triangle_fields[] = {
    { "a", AT(a), FIELD_VECTOR, "A corner.", FIELD_REQUIRED },
    { "b", AT(b), FIELD_VECTOR, "The next, anticlockwise seen from outside.", FIELD_REQUIRED },
    { "c", AT(c), FIELD_VECTOR, "The last.", FIELD_REQUIRED },
    SURFACE_FIELD(AT(surface)),
};
TABLE_FORM(level_triangles, "triangle", triangle_fields);

/* Read into the triangle that the others copy. */
static const form_field mesh_fields[] = {
    { "vertices", 0, FIELD_ANY, "Three numbers for each vertex, as a list or one string.", KEY_ONLY | FIELD_REQUIRED },
    { "indices", 0, FIELD_ANY, "Three vertices, from 0, for each triangle; likewise.", KEY_ONLY | FIELD_REQUIRED },
    SURFACE_FIELD(AT(surface)),
};
const rp_form rpi_mesh_form = FORM("mesh", mesh_fields, .table = NO_TABLE);
#undef AT

static const form_field level_fields[] = {
    { "boxes", 0, FIELD_LIST, "Solid boxes.", KEY_ONLY, .form = &rpi_level_boxes_form },
    { "triangles", 0, FIELD_LIST, "Triangles, which block from both sides.", KEY_ONLY, .form = &rpi_level_triangles_form },
    { "meshes", 0, FIELD_LIST, "Triangles that share their corners.", KEY_ONLY, .form = &rpi_mesh_form },
};
const rp_form rpi_level_form = FORM("level", level_fields, .table = NO_TABLE);

/* clang-format on */
