/* The forms of rigs. forms.h says how to add to them. */
#include "rules/forms.h"

/* clang-format off */

static const form_field rotation_fields[] = {
    { NULL, offsetof(rp_quat, x), FIELD_FLOAT },
    { NULL, offsetof(rp_quat, y), FIELD_FLOAT },
    { NULL, offsetof(rp_quat, z), FIELD_FLOAT },
    { NULL, offsetof(rp_quat, w), FIELD_FLOAT },
};
static const rp_form rotation_form = FORM("rotation", rotation_fields, .table = NO_TABLE);

#define AT(member) offsetof(rp_hitbox, member)
static const form_field shape_fields[] = {
    { NULL, AT(position), FIELD_VECTOR },
    { NULL, AT(radius), FIELD_FLOAT, .flags = FIELD_NOT_NEGATIVE },
    { NULL, AT(extent), FIELD_VECTOR },
    { NULL, AT(shape), FIELD_WHOLE, .high = RP_SHAPE_BOX },
    { NULL, AT(rotation), FIELD_PART, .form = &rotation_form },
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
};
static const rp_form box_form = FORM("box", box_fields, .table = NO_TABLE);
#undef AT

#define AT(member) offsetof(hitbox_def, member)
static const form_field hitbox_fields[] = {
    { "name", AT(name), FIELD_NAME, "The bone that events and the host call it by.", .table = TABLE(symbols) },
    { "zone", AT(zone), FIELD_NAME, "The zone that scales its damage.", .table = TABLE(symbols) },
    { NULL, AT(follows), FIELD_WHOLE },
    { NULL, AT(bone.position), FIELD_VECTOR },
    { NULL, AT(bone.rotation), FIELD_PART, .form = &rotation_form },
    { "capsule", 0, FIELD_PART, "Its shape, if a capsule.", KEY_ONLY, .form = &capsule_form },
    { "sphere", 0, FIELD_PART, "Its shape, if a sphere.", KEY_ONLY, .form = &sphere_form },
    { "box", 0, FIELD_PART, "Its shape, if a box.", KEY_ONLY, .form = &box_form },
};
TABLE_FORM(hitboxes, "hitbox", hitbox_fields);
#undef AT

#define AT(member) offsetof(rig_def, member)
static const form_field rig_fields[] = {
    NAME_FIELD,
    { NULL, AT(sockets), FIELD_LIST, .form = &rpi_hitboxes_form },
    { NULL, AT(clips), FIELD_LIST, .form = &rpi_clips_form },
    { NULL, AT(height), FIELD_FLOAT },
    { NULL, AT(reach), FIELD_FLOAT, .flags = FIELD_NOT_NEGATIVE },
    EXTENDS_FIELD,
    { "hitboxes", AT(hitboxes), FIELD_LIST, "Its hitboxes at rest, from the feet, facing +Z.", FIELD_REQUIRED,
      .form = &rpi_hitboxes_form },
    { "eye", AT(eye), FIELD_VECTOR, "Where it sees and shoots from. Default: the middle of its highest hitbox." },
};
NAMED_FORM(rigs, "rig", rig_fields);
#undef AT

static const form_field clip_fields[] = {
    NAME_FIELD,
    { NULL, offsetof(clip_def, shapes), FIELD_LIST, .flags = FIELD_REQUIRED, .form = &rpi_frames_form },
    { NULL, offsetof(clip_def, rate), FIELD_WHOLE, .low = 1, .high = 1000 },
    { NULL, offsetof(clip_def, loop), FIELD_BOOLEAN },
};
TABLE_FORM(clips, "clip", clip_fields);

static const form_field clip_alias_fields[] = {
    NAME_FIELD,
    { "clip", offsetof(clip_alias_def, clip), FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(symbols) },
};
ALWAYS_BARE_FORM(clip_aliases, "clip alias", clip_alias_fields, "clip");

#define AT(member) offsetof(mover_def, member)
static const form_field mover_fields[] = {
    { "radius", AT(radius), FIELD_AMOUNT, "Of its body. Default: 0.4.", FIELD_POSITIVE },
    { "step", AT(step), FIELD_AMOUNT, "The highest step that it walks up. Default: 0.35.", FIELD_NOT_NEGATIVE },
    { "slope", AT(slope), FIELD_AMOUNT, "The steepest ground that it stands on. Default: 50.", FIELD_NOT_NEGATIVE },
    { "gravity", AT(gravity), FIELD_AMOUNT, "In metres a second squared. Default: 9.81." },
    { "acceleration", AT(acceleration), FIELD_AMOUNT, "On the ground. Default: 60.", FIELD_NOT_NEGATIVE },
    { "air_acceleration", AT(air_acceleration), FIELD_AMOUNT, "In the air. Default: 15.", FIELD_NOT_NEGATIVE },
    { "friction", AT(friction), FIELD_AMOUNT, "How fast a push dies away on the ground. Default: 12.", FIELD_NOT_NEGATIVE },
};
const rp_form rpi_mover_form = FORM("mover", mover_fields, .table = NO_TABLE);
#undef AT

#define AT(member) offsetof(rp_level_box, member)
static const form_field level_box_fields[] = {
    { "min", AT(center), FIELD_VECTOR, "Its lowest corner.", KEY_ONLY },
    { "max", AT(half_size), FIELD_VECTOR, "Its highest corner.", KEY_ONLY },
    { "center", AT(center), FIELD_VECTOR, "In place of corners, its centre." },
    { "size", AT(half_size), FIELD_VECTOR, "And its full width, height and depth.", FIELD_NOT_NEGATIVE },
    { "rotation", 0, FIELD_VECTOR, "Degrees about X, Y and Z.", KEY_ONLY },
    { NULL, AT(rotation), FIELD_PART, .form = &rotation_form },
    { "surface", AT(surface), FIELD_HASH, "What it is made of.", .table = TABLE(symbols) },
};
TABLE_FORM(level_boxes, "wall", level_box_fields);
#undef AT

#define AT(member) offsetof(rp_level_triangle, member)
static const form_field level_triangle_fields[] = {
    { "a", AT(a), FIELD_VECTOR, "A corner.", FIELD_REQUIRED },
    { "b", AT(b), FIELD_VECTOR, "The next, anticlockwise seen from outside.", FIELD_REQUIRED },
    { "c", AT(c), FIELD_VECTOR, "The last.", FIELD_REQUIRED },
    { "surface", AT(surface), FIELD_HASH, "What it is made of.", .table = TABLE(symbols) },
};
TABLE_FORM(level_triangles, "triangle", level_triangle_fields);
#undef AT

/* The level is every row of these tables, so their spans are not kept. */
static const form_field level_fields[] = {
    { "boxes", 0, FIELD_LIST, "Solid boxes.", .form = &rpi_level_boxes_form },
    { "triangles", 0, FIELD_LIST, "Triangles, which block from both sides.", .form = &rpi_level_triangles_form },
};
const rp_form rpi_level_form = FORM("level", level_fields, .table = NO_TABLE);

/* clang-format on */
