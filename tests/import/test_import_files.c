/* What the importer reads, writes and refuses, and levels. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "geometry/vector.h"
#include "harness.h"

static void awkward_names_stay_text(void **) {
    puppet_save((puppet){ .names = AWKWARD }, "a #b.glb");
    run_riposte(0, "import 'a #b.glb' -o '1: x.yaml' --clip '*' --preview rig.svg");
    run_riposte(0, "check '1: x.yaml'");
    assert_mentions(file_text("rig.svg"), "<title>a&#34;b\\: #{&#60;&#38;\xE9\xA0\xAD__ (body)</title>");
    assert_null(strstr(file_text("rig.svg"), "<&"));

    rp_rules *rules = open_rules("1: x.yaml");
    rp_part parts[2];
    rp_rules_rig_parts(rules, rp_name_of("rig_1__x"), 0, 0, parts, 2);
    assert_true(parts[0].name == rp_name_of("a\"b\\: #{<&\xE9\xA0\xAD__"));
    assert_true(parts[1].name == rp_name_of("a\"b\\: #{<&\xE9\xA0\xAD___2"));
    assert_int_equal(rp_rules_rig_clips(rules, rp_name_of("rig_1__x"), nullptr, 0), 3);
    rp_rules_destroy(rules);
}

static void every_run_writes_the_same(void **) {
    static const char *const outputs[] = { "rig.yaml", "rig.clips.yaml", "rig.svg" };
    rp_name hashes[3] = {};
    puppet_save((puppet){ .has_props = true }, "model.glb");
    for (int run = 0; run < 2; run++) {
        run_riposte(0, "import model.glb -o rig.yaml --clip bow --preview rig.svg");
        for (int i = 0; i < 3; i++) {
            assert_true(run == 0 || hashes[i] == rp_name_of(file_text(outputs[i])));
            hashes[i] = rp_name_of(file_text(outputs[i]));
        }
    }
    assert_mentions(file_text("rig.svg"), "Front, at rest");
    assert_mentions(file_text("rig.svg"), "Side, in the middle of bow");
}

static void list_names_what_can_be_chosen(void **) {
    puppet_save((puppet){ .has_props = true }, "model.glb");
    const char *printed = run_riposte(0, "import model.glb --list");
    assert_mentions(printed, "  Shield\n");
    assert_mentions(printed, "  arm   mixamorig:LeftForeArm\n");
    assert_mentions(printed, "0.40 s  swing\n");
}

static void assert_refused(int code, const char *arguments, const char *cause) {
    save_text("kept.yaml", "edited by hand");
    assert_mentions(run_riposte(code, "import %s -o kept.yaml", arguments), cause);
    assert_string_equal(file_text("kept.yaml"), "edited by hand");
    assert_int_not_equal(access("kept.clips.yaml", F_OK), 0);
}

static void bad_files_are_refused(void **) {
    assert_refused(1, "missing.glb", "No such file");
    assert_refused(1, ".", "not a file");
    save_text("notes.txt", "a knight");
    assert_refused(1, "notes.txt", "not supported");
    save_text("empty.fbx", "");
    assert_refused(1, "empty.fbx", "is empty");
    assert_int_equal(truncate("empty.fbx", 600 << 20), 0);
    assert_refused(1, "empty.fbx", "over the limit of 512 MB");
    save_text("words.vrm", "not a model at all, whatever its name says");
    assert_refused(1, "words.vrm", "damaged");
    puppet_save((puppet){}, "cut.glb");
    assert_int_equal(truncate("cut.glb", 40000), 0);
    assert_refused(1, "cut.glb", "damaged");
    puppet_save((puppet){}, "alone.gltf");
    remove("data.bin");
    assert_refused(1, "alone.gltf", "data.bin");
    save_text("bare.gltf",
              "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{}]}");
    assert_refused(1, "bare.gltf", "no mesh");

    gltf file = gltf_create();
    gltf_box(&file, gltf_node(&file, -1, "box", vec3(0, 0, 0)), vec3(0, 0, 0), vec3(1, NAN, 1), "stone");
    gltf_save(&file, "nan.glb");
    assert_refused(1, "nan.glb", "not finite");
    assert_refused(1, "nan.glb --level", "not finite");
}

static void bad_requests_are_refused(void **) {
    puppet_save((puppet){}, "model.glb");
    assert_refused(1, "model.glb --clip bow --clip dance", "no clip named 'dance'");
    assert_refused(1, "model.glb --without Hat", "no node named 'Hat'");
    assert_refused(1, "model.glb --without '*'", "no mesh");
    assert_refused(1, "model.glb --scale 10000", "m across");
    assert_refused(2, "model.glb --height 0", "--height");
    assert_refused(2, "model.glb --height 2 --scale 2", "not both");
    assert_refused(2, "model.glb --up w", "--up must be");
    assert_refused(2, "model.glb --up z --forward -z", "different axes");
    assert_refused(2, "model.glb --name 'a b'", "try a_b");
    assert_refused(2, "model.glb --level --clip bow", "cannot go with --level");
    assert_refused(2, "model.glb --preview ./model.glb", "different files");
    assert_mentions(run_riposte(2, "import model.glb"), "-o FILE");
    assert_mentions(run_riposte(1, "import model.glb -o nowhere/rig.yaml"), "cannot write nowhere/rig.yaml");
}

/* Whatever bytes are wrong, it is refused or else the result is valid. */
static void damage_never_gives_a_crash_or_a_bad_rig(void **) {
    uint64_t seed = 11;
    for (int trial = 0; trial < 12; trial++) {
        gltf file = puppet_build((puppet){});
        for (int i = 0; i < 1 << trial / 2; i++) {
            file.bytes[random_below(&seed, (uint32_t)file.size)] = (char)random_below(&seed, 256);
        }
        gltf_save(&file, "damaged.glb");
        if (!strstr(run_riposte(REFUSED_OR_NOT, "import damaged.glb -o rig.yaml --clip '*' --capsules 4"),
                    "riposte: ")) {
            rp_rules_destroy(open_rules("rig.yaml"));
        }
    }
}

static void assert_wall(const rp_level *level, rp_vec3 origin, rp_vec3 direction, double distance, double thickness,
                        const char *surface) {
    rp_wall_hit hit;
    rp_ray ray = { .origin = origin, .direction = direction, .length = 50, .flags = RP_RAY_THICKNESS };
    assert_int_equal(rp_level_trace(level, &ray, 1, &hit), RP_OK);
    assert_true(hit.hit);
    assert_near(hit.distance, distance, 0.002);
    assert_near(hit.thickness, thickness, 0.002);
    assert_true(hit.surface == rp_name_of(surface));
}

static void save_scene(const char *path) {
    gltf file = gltf_create();
    gltf_box(&file, gltf_node(&file, -1, "floor", vec3(0, -1, 0)), vec3(-20, 0, -20), vec3(20, 1, 20), "stone");
    int wall = gltf_node(&file, -1, "wall", vec3(0, 0, 5));
    gltf_box(&file, wall, vec3(-2, 0, -0.1F), vec3(2, 3, 0.1F), "old \"oak\"");
    gltf_set(&file, wall, "rotation", json_pack("[ffff]", 0.0, 0.5, 0.0, 0.8660254));
    /* Sheared, so that it is no box, and mirrored, which turns its triangles inside out. */
    int slab = gltf_node(&file, -1, "slab", vec3(0, 0, 0));
    gltf_box(&file, slab, vec3(0, 0, 0), vec3(1, 2, 2), "glass");
    json_object_del(json_array_get(json_object_get(file.root, "nodes"), (size_t)slab), "translation");
    gltf_set(&file, slab, "matrix", json_loads("[-1, 0, 0, 0, 0, 1, 0.5, 0, 0, 0, 1, 0, -8, 0, -1, 1]", 0, nullptr));
    gltf_save(&file, path);
}

static rp_level *import_level(const char *options, const char *counts) {
    save_scene("scene.gltf");
    assert_mentions(run_riposte(0, "import --level scene.gltf -o level.yaml %s", options), counts);
    run_riposte(0, "check level.yaml");
    rp_rules *rules = open_rules("level.yaml");
    rp_level_desc geometry = {};
    rp_rules_level(rules, &geometry);
    rp_level *level = rp_level_create(&geometry, nullptr);
    rp_rules_destroy(rules);
    return level;
}

static void a_scene_becomes_boxes_and_triangles(void **) {
    rp_level *level = import_level("", "2 boxes and 12 triangles");
    assert_wall(level, vec3(10, 2, 0), vec3(0, -1, 0), 2, 1, "stone");
    assert_wall(level, vec3(0, 1, 0), vec3(0, 0, 1), 4.8, 0.4, "old \"oak\"");
    assert_wall(level, vec3(0, 1, 0.2F), vec3(-1, 0, 0), 8, 1, "glass");
    rp_level_destroy(level);

    level = import_level("--scale 2 --up z --without slab", "2 boxes and 0 triangles");
    assert_wall(level, vec3(10, 0, -3), vec3(0, 0, 1), 3, 2, "stone");
    rp_level_destroy(level);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_names_stay_text),
        cmocka_unit_test(every_run_writes_the_same),
        cmocka_unit_test(list_names_what_can_be_chosen),
        cmocka_unit_test(bad_files_are_refused),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(damage_never_gives_a_crash_or_a_bad_rig),
        cmocka_unit_test(a_scene_becomes_boxes_and_triangles),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
