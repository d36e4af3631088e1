/* Reads rigs, and adds the built-in humanoid. */
#include "compiler/rigs.h"

#include "rules/humanoid.h"

rp_quat rpi_read_rotation(compiler *build, const rp_node *map) {
    static const form_field any_number = { .type = FIELD_FLOAT };
    const rp_node *node = value_of(map, "rotation");
    if (!node) {
        return (rp_quat){};
    }
    if (node->kind != RP_NODE_LIST || node->count < 3 || node->count > 4) {
        rpi_error(build, node, "a rotation is a quaternion, [x, y, z, w], or three angles in degrees, [x, y, z]");
        return (rp_quat){};
    }
    float parts[4] = {};
    for (uint32_t index = 0; index < node->count; index++) {
        parts[index] = (float)rpi_read_number(build, &any_number, node->entries[index].value);
    }
    rp_quat written = { parts[0], parts[1], parts[2], parts[3] };
    return quat_normalize(node->count == 4 ? written : quat_from_degrees(vec3(parts[0], parts[1], parts[2])));
}

rp_transform rpi_read_transform(compiler *build, const rp_node *map) {
    rp_transform transform = {};
    if (map) {
        rpi_read_form(build, &rpi_transform_form, map, nullptr, nullptr, &transform);
        transform.rotation = rpi_read_rotation(build, map);
    }
    return transform;
}

/* Reads a key of a map into `shape`, if it is there. */
static bool read_shape_key(compiler *build, const reading *from, const char *key, rp_hitbox *shape) {
    const rp_node *value = value_of(from->map, key);
    if (value) {
        rpi_read_field(build, rpi_form_find(from->form, key), value, shape);
    }
    return value;
}

static rp_hitbox read_hitbox_shape(compiler *build, const reading *from) {
    static const char *const kinds[] = { [RP_SHAPE_CAPSULE] = "capsule",
                                         [RP_SHAPE_SPHERE] = "sphere",
                                         [RP_SHAPE_BOX] = "box" };
    rp_hitbox shape = {};
    uint32_t count = 0;
    for (uint32_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (read_shape_key(build, from, kinds[kind], &shape)) {
            shape.shape = kind;
            count++;
        }
    }
    if (count != 1) {
        rpi_error(build, from->map, "a hitbox needs one of 'capsule', 'sphere' and 'box'");
    }
    shape.extent =
        shape.shape == RP_SHAPE_CAPSULE ? vec3_sub(shape.extent, shape.position) : vec3_scale(shape.extent, 0.5f);
    shape.rotation = rpi_read_rotation(build, value_of(from->map, "box"));
    return shape;
}

static rp_hitbox read_socket_shape(compiler *build, const reading *from) {
    rp_hitbox shape = {};
    if (!read_shape_key(build, from, "from", &shape)) {
        rpi_error(build, from->map, "this socket needs 'from'");
    }
    if (read_shape_key(build, from, "to", &shape)) {
        shape.extent = vec3_sub(shape.extent, shape.position);
    }
    read_shape_key(build, from, "radius", &shape);
    return shape;
}

/* Hitboxes and sockets are read in the order of their rows, which keeps `shapes` beside them. */
void rpi_read_hitbox(compiler *build, const reading *from, const rp_form *part, void *row) {
    rpi_read_fields(build, from, part, row);
    ((hitbox_def *)row)->bone = rpi_read_transform(build, value_of(from->map, "bone"));
    rp_hitbox shape = (part == &rpi_socket_form ? read_socket_shape : read_hitbox_shape)(build, from);
    rpi_add_row(build, TABLE(shapes), &shape, from->map);
}

/* Refuses a name that is used twice, and finds what each part follows. The keys of `names` lie in the rig's order. */
static void link_parts(compiler *build, const rig_def *rig) {
    keyed_entries names = {};
    rp_node *keys = rpi_take(&build->space, part_count(rig) * sizeof *keys);
    for (uint32_t part = 0; keys && part < part_count(rig) && !is_stopped(build); part++) {
        const rp_node *name = value_of(rpi_origin(build, TABLE(hitboxes), rig->hitboxes.first + part), "name");
        if (name && rpi_keyed_find(&names, name->text)) {
            rpi_error(build, name, "the name '%s' is used twice in this rig", name->text);
        } else if (name) {
            keys[part] = *name;
            rpi_keyed_add(&build->space, &names, &keys[part]);
        }
    }
    for (uint32_t part = 0; part < part_count(rig) && !is_stopped(build); part++) {
        const rp_node *follows = value_of(rpi_origin(build, TABLE(hitboxes), rig->hitboxes.first + part), "follows");
        const rp_entry *found = follows ? rpi_keyed_find(&names, follows->text) : nullptr;
        if (found && found->key < keys + rig->hitboxes.count) {
            build->rules->hitboxes.at[rig->hitboxes.first + part].follows = (uint32_t)(found->key - keys) + 1;
        } else if (follows) {
            rpi_error(build, follows, "this rig has no hitbox '%.200s'", follows->text);
        }
    }
    rpi_keyed_free(&build->space, &names);
}

static float top_of(const rp_hitbox *shape) {
    if (shape->shape != RP_SHAPE_BOX) {
        return shape->position.y + float_max(shape->extent.y, 0) + shape->radius;
    }
    rp_vec3 up = quat_rotate(quat_inverse(shape->rotation), vec3(0, 1, 0));
    return shape->position.y + vec3_dot(vec3_abs(up), shape->extent);
}

/* Fills in the height and the reach, and returns the middle of the highest hitbox. */
static rp_vec3 measure(const rp_rules *rules, rig_def *rig) {
    rp_vec3 eye = { 0, -FLT_MAX, 0 };
    FOR_SPAN (const rp_hitbox, shape, rules->shapes, rig->hitboxes) {
        rp_vec3 center = rpi_hitbox_center(shape);
        eye = center.y > eye.y ? center : eye;
        rig->height = float_max(rig->height, top_of(shape));
        rig->reach = float_max(rig->reach, vec3_length(shape->position) + vec3_length(shape->extent) + shape->radius);
    }
    return eye;
}

void rpi_read_rig(compiler *build, const reading *from, const rp_form *part, void *row) {
    rig_def *rig = row;
    rpi_read_fields(build, from, part, row);
    if (is_stopped(build) || rig->hitboxes.count == 0) {
        return;
    }
    link_parts(build, rig);
    if (build->rules->shapes.count == build->rules->hitboxes.count) {
        rp_vec3 eye = measure(build->rules, rig);
        rig->eye = value_of(from->map, "eye") ? rig->eye : eye;
        rpi_read_animations(build, value_of(from->map, "animations"), rig);
    }
}

static bool is_worn(const compiler *build, const char *rig) {
    for (uint32_t index = 0; index < build->sections[TABLE(actors)].count; index++) {
        if (is_word(value_of(build->sections[TABLE(actors)].at[index].body, "rig"), rig)) {
            return true;
        }
    }
    return false;
}

void rpi_add_built_in_rigs(compiler *build) {
    if (rpi_lookup(build, TABLE(rigs), "humanoid")) {
        return;
    }
    rig_def rig = { rpi_intern(build, TABLE(symbols), "humanoid", nullptr), .eye = HUMANOID_EYE };
    for (const humanoid_part *part = rpi_humanoid; part < rpi_humanoid + HUMANOID_PARTS; part++) {
        hitbox_def hitbox = { rpi_intern(build, TABLE(symbols), part->name, nullptr), .follows = part->parent };
        hitbox.zone = rpi_intern(build, TABLE(symbols), part->zone ? part->zone : "", nullptr);
        hitbox.bone.position = part->joint;
        rp_hitbox shape = { part->capsule.start, part->capsule.radius,
                            vec3_sub(part->capsule.end, part->capsule.start) };
        rpi_append_row(build, TABLE(hitboxes), part->zone ? &rig.hitboxes : &rig.sockets, &hitbox, nullptr);
        rpi_add_row(build, TABLE(shapes), &shape, nullptr);
    }
    if (!is_stopped(build)) {
        measure(build->rules, &rig);
        /* Its clips are most of a small pack, so rules that do not use it go without. */
        if (is_worn(build, "humanoid")) {
            rpi_add_humanoid_clips(build, &rig);
        }
        rpi_add_row(build, TABLE(rigs), &rig, nullptr);
    }
}

static void check_blade(compiler *build, uint32_t strike) {
    const rp_rules *rules = build->rules;
    suggestion search = { symbol_text(rules, rules->strikes.at[strike].blade) };
    for (const rig_def *rig = rules->rigs.at; rig < rules->rigs.at + rules->rigs.count; rig++) {
        build->effort += 1 + rig->sockets.count / 8;
        FOR_SPAN (const hitbox_def, socket, rules->hitboxes, rig->sockets) {
            if (socket->name == rules->strikes.at[strike].blade) {
                return;
            }
            rpi_consider(&search, symbol_text(rules, socket->name));
        }
    }
    rpi_error(build, rpi_origin(build, TABLE(strikes), strike), "no rig has a socket '%s'%s", search.word,
              rpi_did_you_mean(&search));
}

static void check_alias(compiler *build, const rig_def *rig, uint32_t alias) {
    const rp_rules *rules = build->rules;
    suggestion search = { symbol_text(rules, rules->clip_aliases.at[alias].clip) };
    build->effort += 1 + rig->clips.count / 8;
    FOR_SPAN (const clip_def, clip, rules->clips, rig->clips) {
        if (clip->name == rules->clip_aliases.at[alias].clip) {
            return;
        }
        rpi_consider(&search, symbol_text(rules, clip->name));
    }
    rpi_error(build, rpi_origin(build, TABLE(clip_aliases), alias), "this actor's rig has no clip '%s'%s", search.word,
              rpi_did_you_mean(&search));
}

void rpi_check_rig_names(compiler *build) {
    const rp_rules *rules = build->rules;
    for (uint32_t row = 1; row < rules->strikes.count && build->effort < MAX_EFFORT; row++) {
        if (rules->strikes.at[row].blade) {
            check_blade(build, row);
        }
    }
    for (const actor_def *actor = rules->actors.at; actor < rules->actors.at + rules->actors.count; actor++) {
        for (uint32_t index = 0; index < actor->clips.count && build->effort < MAX_EFFORT; index++) {
            check_alias(build, &rules->rigs.at[actor->rig], actor->clips.first + index);
        }
    }
}
