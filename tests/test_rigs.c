/* Compiling rigs, clips and levels, and the shape of the built-in humanoid. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "geometry/shape.h"
#include "support/game.h"

enum { FRAMES = 7 };

static const char person[] = "actors: {person: {rig: humanoid}}";

static rp_name zone_hit(const game *played, rp_vec3 from, rp_vec3 to) {
    rp_world_ray ray = { .origin = from, .direction = vec3_sub(to, from), .length = 100 };
    rp_world_hit hit;
    assert_int_equal(rp_world_cast(played->world, &ray, 1, &hit), RP_OK);
    return hit.zone;
}

static void the_humanoid_has_no_gaps(void **) {
    game played = game_begin(person, nullptr);
    rp_rig_info rig;
    assert_int_equal(rp_rules_rig(played.rules, rp_rules_rig_of(played.rules, rp_name_of("person")), &rig), RP_OK);
    assert_near(rig.height, 1.8, 1e-6);
    assert_near(rig.eye.y, 1.68, 1e-6);
    assert_int_equal(rig.hitbox_count, 19);
    game_spawn(&played, "person", 1, 0, 0);
    for (int degrees = 0; degrees < 360; degrees += 15) {
        rp_vec3 from = quat_rotate(quat_from_degrees(vec3(0, (float)degrees, 0)), vec3(0, 1.68f, 5));
        assert_true(zone_hit(&played, from, rig.eye) == rp_name_of("head"));
        for (int centimetres = 55; centimetres < 180; centimetres++) {
            from.y = (float)centimetres / 100;
            assert_true(zone_hit(&played, from, vec3(0, from.y, 0)) != 0);
        }
    }
    for (int across = -22; across <= 22; across++) {
        for (int up = 90; up < 146; up++) {
            rp_vec3 point = vec3((float)across / 100, (float)up / 100, 0);
            assert_true(zone_hit(&played, vec3(point.x, point.y, 5), point) != 0);
        }
    }
    game_end(&played);
}

static void the_humanoids_clips_keep_it_on_the_ground(void **) {
    game played = game_begin(person, nullptr);
    rp_clip_info clips[32];
    uint32_t count = rp_rules_rig_clips(played.rules, rp_name_of("humanoid"), clips, COUNT_OF(clips));
    assert_int_equal(count, 13);
    for (const rp_clip_info *clip = clips; clip < clips + count; clip++) {
        for (int frame = 0; frame < 15; frame++) {
            rp_part parts[20];
            rp_rules_rig_parts(played.rules, rp_name_of("humanoid"), clip->name, (float)frame / 20, parts, 20);
            float lowest = 1;
            for (int part = 0; part < 19; part++) {
                lowest = float_min(lowest, rpi_hitbox_nearest(&parts[part].shape, vec3(0, -1e3f, 0)).y);
            }
            assert_near(lowest, 0, 1e-3);
            assert_near(vec3_length(parts[19].shape.extent), 0.9, 1e-3);
        }
    }
    game_end(&played);
}

static rp_vec3 random_vector(uint64_t *seed, double size) {
    float x = (float)random_between(seed, -size, size);
    float y = (float)random_between(seed, -size, size);
    return vec3(x, y, (float)random_between(seed, -size, size));
}

static void baked_clips_come_back_as_they_were_written(void **) {
    static const char rig[] =
        "rigs: {r: {animations: set, hitboxes: [{name: 'a:\"b', capsule: {from: [1, 0, 0], to: [0, 1, 1], radius: 1}}],"
        " sockets: [{name: tip, from: [0, 2, 0], follows: 'a:\"b'}]}}\n";
    for (uint64_t round = 1; round <= FRAMES; round++) {
        uint64_t seed = round;
        rp_transform motions[FRAMES * 2];
        for (size_t index = 0; index < COUNT_OF(motions); index++) {
            motions[index].position = random_vector(&seed, (double)round * 3);
            motions[index].rotation = quat_from_degrees(random_vector(&seed, 180));
        }
        rp_baked_clip clip = { "wave", motions, (uint32_t)round, 10 };
        rp_baked_desc desc = { "set", (const char *[]){ "unused", "a:\"b" }, &clip, 2, 1 };
        char text[2048];
        size_t size = rp_baked_write(&desc, text, sizeof text - sizeof rig, nullptr);
        assert_in_range(size, 1, sizeof text - sizeof rig);
        memcpy(text + size, rig, sizeof rig);

        game played = game_begin(text, nullptr);
        for (uint32_t frame = 0; frame < round; frame++) {
            rp_part parts[2];
            rp_rules_rig_parts(played.rules, rp_name_of("r"), rp_name_of("wave"), (float)frame / 10, parts, 2);
            rp_transform motion = motions[frame * 2 + 1];
            assert_near(vec3_distance(parts[0].shape.position, transform_point(motion, vec3(1, 0, 0))), 0, 1e-3);
            assert_near(vec3_distance(parts[1].shape.position, transform_point(motion, vec3(0, 2, 0))), 0, 1e-3);
        }
        game_end(&played);
        motions[1].position.x = NAN;
        assert_int_equal(rp_baked_write(&desc, text, sizeof text, nullptr), 0);
    }
}

static void a_level_takes_boxes_triangles_and_meshes(void **) {
    game played =
        game_begin("level:\n"
                   "  boxes: [{min: [0, 0, 0], max: [2, 4, 6], surface: wood}, {center: [9, 9, 9], size: [2, 2, 2]}]\n"
                   "  triangles: {a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0]}\n"
                   "  meshes:\n"
                   "    - {vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 2, 1]}\n"
                   "    - {vertices: -9 5 -9  -9 5 9  9.5e0 5 0, indices: 0 1 2, surface: glass}\n",
                   nullptr);
    rp_level_desc level;
    rp_rules_level(played.rules, &level);
    assert_true(level.box_count == 2 && level.triangle_count == 3);
    assert_true(vec3_equal(level.boxes[0].half_size, vec3(1, 2, 3)) && level.boxes[0].surface == rp_name_of("wood"));
    rp_world_hit hit;
    rp_world_cast(played.world, &(rp_world_ray){ { -1, 8, 0 }, 100, { 0, -1, 0 } }, 1, &hit);
    assert_true(hit.wall && !hit.actor);
    assert_string_equal(rp_rules_text(played.rules, hit.surface), "glass");
    assert_near(hit.distance, 3, 1e-5);
    game_end(&played);
}

static uint32_t count_boxes(const char *yaml) {
    game played = game_begin(yaml, nullptr);
    rp_level_desc level;
    rp_rules_level(played.rules, &level);
    game_end(&played);
    return level.box_count;
}

static void the_levels_of_files_add_up(void **) {
    assert_int_equal(count_boxes("include: games/arena/level.yaml\nlevel: {boxes: [{min: [0, 0, 0], max: [1, 1, 1]}]}"),
                     count_boxes("include: games/arena/level.yaml") + 1);
}

#define BALL "{name: a, sphere: {center: [0, 0, 0], radius: 1}}"
#define CLIP(keys) "animations: {s: {c: " keys "}}\nrigs: {r: {animations: s, hitboxes: [" BALL "]}}"

static void faults_are_named(void **) {
    static const char *const cases[][2] = {
        { "rigs: {r: {hitboxes: []}}", "empty" },
        { "rigs: {r: {hitboxes: [{name: a}]}}", "one of" },
        { "rigs: {r: {hitboxes: [" BALL ", " BALL "]}}", "twice" },
        { "rigs: {r: {hitboxes: [" BALL "], sockets: [{name: s, from: [0, 0, 0], follows: b}]}}", "no hitbox 'b'" },
        { "rigs: {r: {hitboxes: [" BALL "], animations: s}}", "'s'" },
        { "rigs: {r: {hitboxes: [{box: {center: [0, 0, 0], size: [1, 1, 1], rotation: [1, 2]}}]}}", "rotation" },
        { CLIP("{baked: {a: 'AAAA'}}"), "baked" },
        { CLIP("{rate: 0, tracks: {a: [{}]}}"), "from 1 to 1000" },
        { CLIP("{tracks: {a: [{}, {}], b: [{}, {}, {}]}}"), "frames" },
        { "level: {boxes: [{min: [1, 0, 0], max: [0, 1, 1]}]}", "below" },
        { "level: {boxes: [{min: [1, 0, 0], size: [0, 1, 1]}]}", "'min' and 'max'" },
        { "level: {meshes: [{vertices: 0 0 0, indices: 0 0 1}]}", "vertex" },
        { "level: {meshes: [{vertices: 0 0, indices: 0 0 0}]}", "threes" },
        { "level: {meshes: [{vertices: 0 0 x, indices: 0 0 0}]}", "number" },
        { "actors: {a: {rig: humanoid, clips: {run: rnu}}}", "rnu" },
        { "abilities: {a: {do: [{strike: {damage: 1, blade: blde}}]}}\nactors: {a: {rig: humanoid}}", "blde" },
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        rp_error error = {};
        assert_null(rp_rules_compile(cases[index][0], strlen(cases[index][0]), "rig.yaml", nullptr, &error));
        if (!strstr(error.message, cases[index][1])) {
            fail_msg("%s\n%s", cases[index][0], error.message);
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_humanoid_has_no_gaps),
        cmocka_unit_test(the_humanoids_clips_keep_it_on_the_ground),
        cmocka_unit_test(baked_clips_come_back_as_they_were_written),
        cmocka_unit_test(a_level_takes_boxes_triangles_and_meshes),
        cmocka_unit_test(the_levels_of_files_add_up),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
