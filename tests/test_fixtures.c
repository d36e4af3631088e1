/* A save of every format still loads and plays on. Given a path, this writes a save of the present format there. */
#include <stdio.h>
#include <stdlib.h>

#include "state/save.h"
#include "support/scenes.h"

#define RULES "include: tests/fixtures/rules.yaml"

/* Half a second after a shot at a target 8 m away, by an archer with two stacks of venom. */
static int write_fixture(const char *path) {
    game played = game_begin(RULES, nullptr);
    rp_actor archer = game_spawn(&played, "ranger", 1, 0, 0);
    game_spawn(&played, "ranger", 2, 0, 8);
    game_command(&played, (rp_command){ RP_COMMAND_GIVE, .actor = archer, .name = rp_name_of("bow"),
                                        .values = { { rp_name_of("keen") } } });
    game_command(&played, (rp_command){ RP_COMMAND_GIVE, .actor = archer, .name = rp_name_of("coin"), .count = 130 });
    game_command(&played, (rp_command){ RP_COMMAND_APPLY, .actor = archer, .name = rp_name_of("venom"), .count = 2 });
    game_press(&played, archer, "fire");
    game_wait(&played, 29);
    blob save = blob_written(rp_world_save, played.world);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(save.bytes, 1, save.size, file) == save.size;
    free(save.bytes);
    game_end(&played);
    return file && fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void load_fixture(rp_world *world, int version) {
    static char save[65536];
    char path[64];
    (void)snprintf(path, sizeof path, "tests/fixtures/format-%d.save", version);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_ok(world, rp_world_load(world, save, fread(save, 1, sizeof save, file)));
    assert_int_equal(fclose(file), 0);
}

static void every_format_loads(void **) {
    for (int version = 1; version <= SAVE_VERSION; version++) {
        game played = game_begin(RULES, nullptr);
        load_fixture(played.world, version);
        uint32_t missing;
        rp_world_missing(played.world, &missing);
        assert_int_equal(missing, 0);
        rp_actor actors[2];
        assert_int_equal(rp_world_actors(played.world, actors, 2), 2);
        assert_amount(game_attribute(&played, actors[0], "arrows"), 11);
        assert_int_equal(rp_actor_item_count(played.world, actors[0], rp_name_of("coin")), 100);
        assert_int_equal(rp_actor_item_count(played.world, 0, rp_name_of("coin")), 30);

        game_wait(&played, 30);
        rp_ability_info loose;
        rp_actor_ability(played.world, actors[0], rp_name_of("loose"), &loose);
        assert_amount(loose.cooldown, 2);
        assert_amount(game_attribute(&played, actors[0], "might"), 16);
        assert_amount(game_attribute(&played, actors[0], "health"), 92);
        assert_amount(game_attribute(&played, actors[1], "health"), 85);
        game_end(&played);
    }
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_format_loads) };
    return count == 2 ? write_fixture(words[1]) : cmocka_run_group_tests(tests, nullptr, nullptr);
}
