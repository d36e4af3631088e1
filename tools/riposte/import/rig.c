/* Names the hitboxes, places the eye and the sockets, and writes the rig's file. */
#include "rig.h"

#include <stdlib.h>

/* The middle of the head, or of the highest hitbox. */
static rp_vec3 find_lookout(const rig *made) {
    mean head = skin_of_zone(made->shape, made->body, ZONE_HEAD, SIDE_NONE);
    if (made->parts[0].zone == ZONE_HEAD) {
        return mean_value(head);
    }
    rp_vec3 highest = { 0, -INFINITY, 0 };
    for (const rig_part *each = made->parts; each < made->parts + made->hitbox_count; each++) {
        rp_vec3 middle = blend(each->shape.start, each->shape.end, 0.5F);
        highest = middle.y > highest.y ? middle : highest;
    }
    return highest;
}

/* Eye bones count only if they are in the head, since controls that the eyes look at have such names too. */
static rp_vec3 find_eye(const rig *made) {
    affine *rest = model_pose(made->shape, nullptr, 0);
    rp_capsule head = made->parts[0].shape;
    mean eyes = {};
    for (uint32_t i = 0; i < made->shape->node_count; i++) {
        const bone *each = &made->body->bones[i];
        rp_vec3 position = each->skin.weight > 0 ? mean_value(each->skin) : rest[i].origin;
        if ((each->traits & TRAIT_EYE) && capsule_distance(head, position) < head.radius / 2) {
            mean_add(&eyes, position, 1);
        }
    }
    free(rest);
    return eyes.weight > 0 ? mean_value(eyes) : find_lookout(made);
}

/* Along what the hand holds. An empty fist holds a sword across the forearm, and at rest that is forward. */
static rp_capsule weapon_in(const rig *made, uint32_t hand) {
    const bone *self = &made->body->bones[hand];
    affine *rest = model_pose(made->shape, nullptr, 0);
    rp_vec3 grip = self->traits & TRAIT_SOCKET ? rest[hand].origin : mean_value(self->skin);
    free(rest);
    float height = made->box.high.y - made->box.low.y;
    rp_vec3 tip = held_tip(made->shape, hand, grip);
    if (distance(tip, grip) < 0.1F * height) {
        rp_vec3 arm = unit(subtract(grip, mean_value(skin_of_zone(made->shape, made->body, ZONE_ARM, self->side))));
        rp_vec3 ahead = fabsf(arm.z) < 0.8F ? (rp_vec3){ 0, 0, 1 } : (rp_vec3){ 0, 1, 0 };
        tip = add_scaled(grip, unit(add_scaled(ahead, arm, -dot(ahead, arm))), height / 2);
    }
    return (rp_capsule){ .start = grip, .end = tip, .radius = height / 90 };
}

static void add_part(rig *made, rig_part added) {
    made->parts[made->part_count++] = added;
    rig_part *self = &made->parts[made->part_count - 1];
    while (made->parts[self->leader].bone != self->bone) {
        self->leader++;
    }
}

rig rig_create(const char *name, const model *shape, const anatomy *body, const fit *fitted) {
    static const char *const socket_names[MAX_SOCKETS] = { "blade", "offhand" };
    static const side socket_sides[MAX_SOCKETS] = { SIDE_RIGHT, SIDE_LEFT };
    rp_vec3 *positions = model_rest_positions(shape);
    rig made = {
        name, shape, body, fitted, .hitbox_count = fitted->count, .box = bounds_of(positions, shape->vertex_count)
    };

    /* The sockets' names come first, so that a bone called "blade" is the one that gives way. */
    char *names[MAX_RIG_PARTS];
    for (uint32_t i = 0; i < MAX_SOCKETS; i++) {
        append_unique(names, i, socket_names[i]);
    }
    for (uint32_t i = 0; i < fitted->count; i++) {
        const fitted_hitbox *hitbox = &fitted->hitboxes[i];
        char *unique = append_unique(names, MAX_SOCKETS + i, shape->nodes[hitbox->bone].name);
        add_part(&made, (rig_part){ unique, hitbox->shape, hitbox->bone, .zone = hitbox->zone });
    }
    for (uint32_t i = 0; i < MAX_SOCKETS; i++) {
        uint32_t hand = grip_bone(shape, body, socket_sides[i]);
        if (hand == NONE) {
            free(names[i]);
        } else {
            add_part(&made, (rig_part){ names[i], weapon_in(&made, hand), hand });
        }
    }
    made.eye = find_eye(&made);
    free(positions);
    return made;
}

void rig_destroy(rig *made) {
    for (uint32_t i = 0; i < made->part_count; i++) {
        free(made->parts[i].name);
    }
}

static void write_part(FILE *out, const rig *made, uint32_t index, const affine *rest) {
    const rig_part *self = &made->parts[index];
    bool is_hitbox = index < made->hitbox_count;
    fputs("      - name: ", out);
    put_yaml_text(out, self->name);
    if (is_hitbox) {
        fprintf(out, "\n        zone: %s%s", zone_name(self->zone), self->zone ? "" : " # its name did not say");
    }
    fputs(is_hitbox ? "\n        capsule: {from: " : "\n        from: ", out);
    put_vector(out, self->shape.start);
    fputs(is_hitbox ? ", to: " : "\n        to: ", out);
    put_vector(out, self->shape.end);
    fputs(is_hitbox ? ", radius: " : "\n        radius: ", out);
    put_number(out, self->shape.radius);
    fputs(is_hitbox ? "}\n        bone: {" : "\n        bone: {", out);
    rp_transform at_rest = affine_rigid(&rest[self->bone]);
    fputs("position: ", out);
    put_vector(out, at_rest.position);
    fputs(", rotation: ", out);
    put_rotation(out, at_rest.rotation);
    fputc('}', out);
    if (self->leader != index && self->leader < made->hitbox_count) {
        fputs("\n        follows: ", out);
        put_yaml_text(out, made->parts[self->leader].name);
    } else if (!is_hitbox) {
        fprintf(out, " # %s", made->shape->nodes[self->bone].name);
    }
    fputc('\n', out);
}

void write_rig(FILE *out, const rig *made, const char *clips_file) {
    put_provenance(out, made->shape->path);
    fputs("# Shapes are in the rest pose: metres, Y up, the feet at the origin and the face to +Z.\n", out);
    if (clips_file) {
        fputs("include: ", out);
        put_yaml_text(out, clips_file);
        fputc('\n', out);
    }
    fprintf(out, "\nrigs:\n  %s:\n    eye: ", made->name);
    put_vector(out, made->eye);
    if (clips_file) {
        fprintf(out, "\n    animations: %s", made->name);
    }
    fputs("\n    hitboxes:\n", out);
    affine *rest = model_pose(made->shape, nullptr, 0);
    for (uint32_t i = 0; i < made->part_count; i++) {
        if (i == made->hitbox_count) {
            fputs("    sockets:\n", out);
        }
        write_part(out, made, i, rest);
    }
    free(rest);
}
