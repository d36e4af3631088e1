/* Reads rigs, and adds the built-in humanoid. */
#include "compiler/compiler.h"
#include "geometry/shape.h"
#include "rules/humanoid.h"

static void add_shape(compiler *build, rp_hitbox shape, const rp_node *origin) {
    rpi_add_row(build, TABLE(shapes), &shape, origin);
}

/* Hitboxes are read in the order of their rows, which keeps `shapes` beside them. */
void rpi_read_hitbox(compiler *build, const reading *from, const rp_form *part, void *row) {
    static const char *const kinds[] = {
        [RP_SHAPE_CAPSULE] = "capsule", [RP_SHAPE_SPHERE] = "sphere", [RP_SHAPE_BOX] = "box"
    };
    rpi_read_fields(build, from, part, row);
    rp_hitbox shape = { 0 };
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (value_of(from->map, kinds[kind])) {
            rpi_read_field(build, rpi_form_find(part, kinds[kind]), value_of(from->map, kinds[kind]), &shape);
            shape.shape = kind;
            count++;
        }
    }
    if (count != 1) {
        rpi_error(build, from->map, "a hitbox needs one of 'capsule', 'sphere' and 'box'");
    }
    shape.extent =
        shape.shape == RP_SHAPE_CAPSULE ? vec3_sub(shape.extent, shape.position) : vec3_scale(shape.extent, 0.5f);
    add_shape(build, shape, from->map);
}

/* Fills in the height and the reach, and returns the middle of the highest hitbox. */
static rp_vec3 measure(const rp_rules *rules, rig_def *rig) {
    rp_vec3 eye = { 0, -FLT_MAX, 0 };
    FOR_SPAN (const rp_hitbox, shape, rules->shapes, rig->hitboxes) {
        rp_vec3 center = rpi_hitbox_center(shape);
        float top = shape->position.y + float_max(shape->extent.y, 0) + shape->radius;
        float reach = vec3_length(shape->position) + vec3_length(shape->extent) + shape->radius;
        eye = center.y > eye.y ? center : eye;
        rig->height = float_max(rig->height, top);
        rig->reach = float_max(rig->reach, reach);
    }
    return eye;
}

void rpi_read_rig(compiler *build, const reading *from, const rp_form *part, void *row) {
    rig_def *rig = row;
    rpi_read_fields(build, from, part, row);
    if (build->space.log.status == RP_OK) {
        rp_vec3 eye = measure(build->rules, rig);
        rig->eye = value_of(from->map, "eye") ? rig->eye : eye;
    }
}

void rpi_add_built_in_rigs(compiler *build) {
    if (rpi_lookup(build, TABLE(rigs), "humanoid")) {
        return;
    }
    rig_def rig = { rpi_intern(build, TABLE(symbols), "humanoid", NULL), .eye = HUMANOID_EYE };
    for (const humanoid_part *part = rpi_humanoid; part < rpi_humanoid + HUMANOID_PARTS; part++) {
        hitbox_def hitbox = { rpi_intern(build, TABLE(symbols), part->name, NULL), .follows = part->parent };
        hitbox.zone = rpi_intern(build, TABLE(symbols), part->zone ? part->zone : "", NULL);
        hitbox.bone.position = part->joint;
        rpi_append_row(build, TABLE(hitboxes), part->zone ? &rig.hitboxes : &rig.sockets, &hitbox, NULL);
        add_shape(
            build,
            (rp_hitbox){ part->capsule.start, part->capsule.radius, vec3_sub(part->capsule.end, part->capsule.start) },
            NULL);
    }
    if (!is_stopped(build)) {
        measure(build->rules, &rig);
        rpi_add_row(build, TABLE(rigs), &rig, NULL);
    }
}
