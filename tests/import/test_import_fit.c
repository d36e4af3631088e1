/* Characters of many kinds, each of which must come out upright, well fitted and with the right zones. */
#include <stdio.h>
#include <string.h>

#include "geometry/vector.h"
#include "harness.h"

enum { MOST_PARTS = 80 };

typedef struct imported {
    rp_rules *rules;
    rp_rig_info info;
    rp_part parts[MOST_PARTS];
    const char *printed;
} imported;

static imported import(const char *model, const char *options) {
    imported rig = { .printed = run_riposte(0, "import %s -o rig.yaml --clip '*' %s", model, options) };
    rig.rules = open_rules("rig.yaml");
    assert_int_equal(rp_rules_rig(rig.rules, rp_name_of("rig"), &rig.info), RP_OK);
    rp_rules_rig_parts(rig.rules, rig.info.name, 0, 0, rig.parts, MOST_PARTS);
    return rig;
}

static imported import_puppet(puppet options, const char *arguments) {
    const char *path = options.names == VRM_0 || options.names == VRM_1 ? "model.vrm" : "model.gltf";
    puppet_save(options, path);
    return import(path, arguments);
}

/* Against the same puppet as it should stand. */
static void assert_fits_upright(const imported *rig, puppet options) {
    puppet_save((puppet){ .a_pose = options.a_pose, .is_rigid = options.is_rigid, .has_props = options.has_props },
                "upright.glb");
    assert_in_range(rig->info.hitbox_count, 12, 24);
    assert_rig_fits(rig->rules, "upright.glb", 1, nullptr);
    assert_rig_fits(rig->rules, "upright.glb", 1, "bow");
    assert_rig_fits(rig->rules, "upright.glb", 1, "swing");
}

/* Of a shot from the front. */
static void assert_zone_at(const imported *rig, float x, float y, const char *zone) {
    rp_hitbox hitboxes[MOST_PARTS];
    for (uint32_t i = 0; i < rig->info.hitbox_count; i++) {
        hitboxes[i] = rig->parts[i].shape;
    }
    rp_hitscene *scene = rp_hitscene_create(nullptr, nullptr);
    rp_hitscene_pose(scene, &(rp_pose){ hitboxes, rig->info.hitbox_count, 1 }, 1);
    rp_hit hit;
    rp_hitscene_cast(scene, &(rp_ray){ .origin = { x, y, 5 }, .direction = { 0, 0, -1 }, .length = 10 }, 1, &hit);
    rp_hitscene_destroy(scene);
    if (!hit.body || rig->parts[hit.hitbox].zone != rp_name_of(zone)) {
        fail_msg("a shot at %g, %g should hit the %s of:\n%s", x, y, zone, file_text("rig.yaml"));
    }
}

static void assert_zones(const imported *rig) {
    assert_zone_at(rig, 0, 1.68F, "head");
    assert_zone_at(rig, 0, 1.35F, "body");
    assert_zone_at(rig, 0, 1, "body");
    for (int side = -1; side <= 1; side += 2) {
        assert_zone_at(rig, (float)side * 0.36F, 1.42F, "arm");
        assert_zone_at(rig, (float)side * 0.58F, 1.42F, "arm");
        assert_zone_at(rig, (float)side * 0.78F, 1.42F, "hand");
        assert_zone_at(rig, (float)side * 0.11F, 0.7F, "leg");
        assert_zone_at(rig, (float)side * 0.11F, 0.04F, "leg");
    }
}

static const rp_part *blade_of(const imported *rig) {
    assert_int_equal(rig->info.socket_count, 2);
    assert_true(rig->parts[rig->info.hitbox_count].name == rp_name_of("blade"));
    return &rig->parts[rig->info.hitbox_count];
}

static void each_naming_gives_zones_an_eye_and_a_blade(void **) {
    static const char *const merged[] = { "ndex", "wist", "Roll", ".L.001", "Toe", "ball_", "toe.", "ik_hand" };
    for (naming names = MIXAMO; names <= VRM_1; names++) {
        imported rig = import_puppet((puppet){ .names = names }, "");
        assert_null(strstr(rig.printed, "could not tell"));
        assert_zones(&rig);
        assert_near(vec3_distance(rig.info.eye, vec3(0, 1.68F, 0)), 0, 0.06);
        assert_near(vec3_distance(blade_of(&rig)->shape.position, vec3(-0.75F, 1.42F, 0)), 0, 0.03);
        assert_near(blade_of(&rig)->shape.extent.z, 0.9, 0.01);
        for (size_t i = 0; i < sizeof merged / sizeof *merged; i++) {
            assert_null(strstr(file_text("rig.yaml"), merged[i]));
        }
        rp_rules_destroy(rig.rules);
    }
}

static void every_kind_of_character_fits(void **) {
    const puppet kinds[] = {
        { .names = MIXAMO, .scale = 100 },
        { .names = UNREAL, .a_pose = true, .turn = { 0.5F, 0.5F, 0.5F, 0.5F } },
        { .names = RIGIFY, .turn = { 1, 0, 0, 1 }, .scale = 0.01F, .offset = { 1, 2, 3 } },
        { .names = VRM_0, .turn = { 0, 1, 0, 0 } },
        { .names = MIXAMO, .turn = { 0, 0.3F, 0, 1 }, .has_props = true },
        { .names = UNREAL, .is_rigid = true, .turn = { 0, 1, 0, 1 } },
        { .names = NAMELESS },
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        puppet kind = kinds[i];
        imported rig = import_puppet(kind, "");
        if (kind.offset.x != 0) {
            /* It is centred by its bounds, which its toes make lopsided. */
            assert_near(vec3_distance(rig.info.eye, vec3(0, 1.68F, 0)), 0, 0.08);
        } else {
            assert_fits_upright(&rig, kind);
        }
        rp_rules_destroy(rig.rules);
    }
}

static void a_dense_mesh_fits(void **) {
    imported rig = import_puppet((puppet){ .detail = 8 }, "");
    assert_fits_upright(&rig, (puppet){});
    rp_rules_destroy(rig.rules);
}

static void fbx_has_its_own_units_and_axes(void **) {
    assert_mentions(run_riposte(0, "import '%s/post.fbx' -o rig.yaml", SOURCE_FOLDER), "1.27 m tall");
}

static void unknown_bones_are_body_with_a_message(void **) {
    imported rig = import_puppet((puppet){ .names = NAMELESS, .turn = { 1, 0, 0, 1 } }, "--up z --height 3.6");
    assert_mentions(rig.printed, "could not tell the zone");
    assert_mentions(rig.printed, "\xE9\xAA\xA8.004");
    assert_zone_at(&rig, 0, 3.4F, "body");
    assert_zone_at(&rig, 1.2F, 2.84F, "body");
    assert_near(rig.info.height, 3.6, 0.1);
    rp_rules_destroy(rig.rules);
}

/* How far above the right hand its hitboxes reach, which is where the sword points. */
static float reach_of_right_hand(const imported *rig) {
    float highest = 0;
    for (const rp_part *part = rig->parts; part < rig->parts + rig->info.hitbox_count; part++) {
        if (part->zone == rp_name_of("hand") && part->shape.position.x < 0) {
            highest =
                float_max(highest, part->shape.position.y + float_max(part->shape.extent.y, 0) + part->shape.radius);
        }
    }
    return highest - blade_of(rig)->shape.position.y;
}

static void a_held_prop_gives_the_blade_and_can_be_spared_hits(void **) {
    imported fitted = import_puppet((puppet){ .has_props = true }, "");
    assert_mentions(fitted.printed, "--no-props: Sword");
    assert_true(reach_of_right_hand(&fitted) > 0.25F);
    rp_rules_destroy(fitted.rules);
    imported armed = import("model.gltf", "--no-props");
    assert_mentions(armed.printed, "left out these held props: Sword");
    assert_near(reach_of_right_hand(&armed), 0.05, 0.05);
    assert_near(blade_of(&armed)->shape.extent.y, 0.35, 0.08);
    rp_rules_destroy(armed.rules);
    imported bare = import("model.gltf", "--without 's*d' --without Cape");
    assert_fits_upright(&bare, (puppet){});
    rp_rules_destroy(bare.rules);
}

static void capsules_are_limited_on_request(void **) {
    for (uint32_t limit = 1; limit < 20; limit *= 3) {
        char options[32];
        snprintf(options, sizeof options, "--capsules %u", limit);
        imported rig = import_puppet((puppet){}, options);
        assert_int_equal(rig.info.hitbox_count, limit);
        assert_true(limit > 1 || strstr(rig.printed, "warning: a good fit"));
        rp_rules_destroy(rig.rules);
    }
}

static void cycles_loop_in_place_and_other_clips_hold(void **) {
    imported rig = import_puppet((puppet){}, "--rate 20");
    assert_mentions(rig.printed, "baked 'run' in place; it travelled at 3.00 m/s");
    rp_clip_info clips[3];
    assert_int_equal(rp_rules_rig_clips(rig.rules, rig.info.name, clips, 3), 3);
    for (int i = 0; i < 3; i++) {
        bool is_swing = clips[i].name == rp_name_of("swing");
        assert_int_equal(clips[i].loop, !is_swing);
        assert_near(clips[i].duration, is_swing ? 0.4 : clips[i].name == rp_name_of("run") ? 1 : 2, 1e-4);
    }
    rp_part head;
    rp_rules_rig_parts(rig.rules, rig.info.name, rp_name_of("run"), 0.8F, &head, 1);
    assert_near(vec3_distance(head.shape.position, rig.parts[0].shape.position), 0, 0.005);
    rp_rules_destroy(rig.rules);
}

static void shots_and_swords_land_in_mid_animation(void **) {
    puppet_save((puppet){ .names = UNREAL, .turn = { 1, 0, 0, 1 }, .scale = 100 }, "fighter.glb");
    run_riposte(0, "import fighter.glb -o fighter.yaml --clip bow --clip swing");
    save_text("duel.yaml", file_text(SOURCE_FOLDER "/duel.yaml"));
    assert_mentions(run_riposte(0, "test duel.yaml"), "4 passed, 0 failed");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_naming_gives_zones_an_eye_and_a_blade),
        cmocka_unit_test(every_kind_of_character_fits),
        cmocka_unit_test(a_dense_mesh_fits),
        cmocka_unit_test(fbx_has_its_own_units_and_axes),
        cmocka_unit_test(unknown_bones_are_body_with_a_message),
        cmocka_unit_test(a_held_prop_gives_the_blade_and_can_be_spared_hits),
        cmocka_unit_test(capsules_are_limited_on_request),
        cmocka_unit_test(cycles_loop_in_place_and_other_clips_hold),
        cmocka_unit_test(shots_and_swords_land_in_mid_animation),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
