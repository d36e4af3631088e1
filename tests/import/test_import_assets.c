/* The fit of real characters: each GLB and FBX file in the folder that RIPOSTE_TEST_ASSETS names. They must stand on
 * the origin, Y up and facing +Z, with FBX in centimetres. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

enum { SKIPPED = 77, CLIPS_EACH = 3, MOST_CLIPS = 256 };

static void check_character(const char *path) {
    const char *printed = run_riposte(0, "import '%s' -o rig.yaml --clip '*'", path);
    assert_null(strstr(printed, "warning:"));
    bool has_hands = !strstr(printed, "found no hands");
    rp_rules *rules = open_rules("rig.yaml");
    rp_rig_info rig;
    assert_int_equal(rp_rules_rig(rules, rp_name_of("rig"), &rig), RP_OK);
    assert_in_range(rig.hitbox_count, 1, has_hands ? 24 : 64);

    float scale = strstr(path, ".fbx") ? 0.01F : 1;
    assert_rig_fits(rules, path, scale, nullptr);
    rp_clip_info clips[MOST_CLIPS];
    assert_in_range(rp_rules_rig_clips(rules, rig.name, clips, MOST_CLIPS), 0, MOST_CLIPS);
    for (uint32_t i = 0; i < CLIPS_EACH && i < rig.clip_count; i++) {
        rp_name clip = clips[(2 * i + 1) * rig.clip_count / (2 * CLIPS_EACH)].name;
        assert_rig_fits(rules, path, scale, rp_rules_text(rules, clip));
    }
    rp_rules_destroy(rules);
}

static void every_character_fits(void **state) {
    const glob_t *models = *state;
    assert_true(models->gl_pathc > 0);
    for (size_t i = 0; i < models->gl_pathc; i++) {
        check_character(models->gl_pathv[i]);
    }
}

int main() {
    const char *folder = getenv("RIPOSTE_TEST_ASSETS");
    if (!folder) {
        puts("Skipped: set RIPOSTE_TEST_ASSETS to the full path of a folder of characters.");
        return SKIPPED;
    }
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*.[gf][lb][bx]", folder);
    glob_t models = {};
    glob(pattern, 0, nullptr, &models);
    const struct CMUnitTest tests[] = { cmocka_unit_test_prestate(every_character_fits, &models) };
    int failures = cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    globfree(&models);
    return failures;
}
