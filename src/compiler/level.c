/* Reads the `level` section. */
#include "compiler/compiler.h"
#include "geometry/vector.h"

void rpi_read_wall(compiler *build, const reading *from, const rp_form *part, void *row) {
    rp_level_box *box = row;
    rpi_read_fields(build, from, part, row);
    const rp_node *min = value_of(from->map, "min");
    const rp_node *max = value_of(from->map, "max");
    bool centred = value_of(from->map, "center") && value_of(from->map, "size");
    if (min && max && !centred) {
        rpi_read_field(build, rpi_form_find(part, "min"), min, row);
        rpi_read_field(build, rpi_form_find(part, "max"), max, row);
        rp_vec3 corner = box->half_size;
        box->half_size = vec3_abs(vec3_sub(corner, box->center));
        box->center = vec3_lerp(box->center, corner, 0.5f);
    } else if (min || max || !centred) {
        rpi_error(build, from->map, "a box needs 'min' and 'max', or 'center' and 'size'");
    }
    box->half_size = vec3_scale(box->half_size, 0.5f);
    if (value_of(from->map, "rotation")) {
        rp_vec3 degrees;
        rpi_read_field(build, rpi_form_find(part, "rotation"), value_of(from->map, "rotation"), &degrees);
        box->rotation = quat_from_degrees(degrees);
    }
}

void rpi_read_level(compiler *build, const rp_node *level) {
    span rows = { 0 };
    if (level) {
        rpi_read_form(build, &rpi_level_form, level, NULL, NULL, &rows);
    }
}
