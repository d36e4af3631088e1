#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

#include "replay/brawl.h"
#include "replay/self_test.h"

void check_ok(const rp_world *world, rp_status status, const char *file, int line) {
    if (status != RP_OK) {
        print_error("%s: %s\n", rp_status_text(status), rp_world_error(world));
        _fail(file, line);
    }
}

rp_rules *scene_rules(uint32_t scene) {
    static const char *const paths[SCENE_COUNT] = { nullptr, "games/reference/effects.yaml",
                                                    "games/reference/inventory.yaml", "games/heroes/game.yaml",
                                                    "games/tactical/game.yaml" };
    rp_error error;
    rp_rules *rules = paths[scene] ? rp_rules_open(paths[scene], &error) : rpi_self_test_rules(&error);
    if (!rules) {
        fail_msg("%s", error.message);
    }
    return rules;
}

const rp_level *scene_level() {
    static rp_level *level;
    level = level ? level : rpi_brawl_level(RP_SIMD_AUTO, nullptr);
    assert_non_null(level);
    return level;
}

static void trace(void *, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    rp_level_trace(scene_level(), rays, count, hits);
}

static double modify_hit(void *, const rp_event *hit) {
    return (hit->actor + hit->source) % 5 == 0 ? -1 : hit->amount * 1.25;
}

static uint32_t custom_action(void *, const rp_event *action, rp_command *answers) {
    answers[0] = (rp_command){ .kind = RP_COMMAND_DAMAGE, .actor = action->actor, .amount = 3 };
    answers[1] = (rp_command){ .kind = RP_COMMAND_HEAL, .actor = action->actor, .amount = 1 };
    return 2;
}

rp_hooks scene_hooks() {
    return (rp_hooks){ nullptr, trace, modify_hit, custom_action };
}

rp_world *scene_world(const rp_rules *rules, rp_world_desc desc) {
    rp_error error;
    desc.level = desc.level ? desc.level : scene_level();
    rp_world *world = rp_world_create(rules, &desc, &error);
    if (!world) {
        fail_msg("%s", error.message);
    }
    return world;
}

void scene_play(rp_world *world, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(world, rpi_brawl_tick(world));
    }
}

static blob blob_of_size(size_t size) {
    blob made = { size > 0 ? malloc(size) : nullptr, size };
    assert_non_null(made.bytes);
    return made;
}

blob blob_written(size_t (*write)(const rp_world *, void *, size_t), const rp_world *world) {
    blob made = blob_of_size(write(world, nullptr, 0));
    assert_int_equal(write(world, made.bytes, made.size), made.size);
    return made;
}

blob blob_of_actor(const rp_world *world, rp_actor actor) {
    blob made = blob_of_size(rp_actor_save(world, actor, nullptr, 0));
    assert_int_equal(rp_actor_save(world, actor, made.bytes, made.size), made.size);
    return made;
}

void blob_append(blob *whole, const void *bytes, size_t size) {
    uint8_t *grown = realloc(whole->bytes, whole->size + size + 1);
    assert_non_null(grown);
    memcpy(grown + whole->size, bytes, size);
    *whole = (blob){ grown, whole->size + size };
}

void copy_by_snapshot(const rp_world *from, rp_world *to) {
    blob snapshot = blob_written(rp_world_snapshot, from);
    assert_ok(to, rp_world_restore(to, snapshot.bytes, snapshot.size));
    free(snapshot.bytes);
}

void copy_by_save(const rp_world *from, rp_world *to) {
    blob save = blob_written(rp_world_save, from);
    assert_ok(to, rp_world_load(to, save.bytes, save.size));
    free(save.bytes);
}

void assert_same_state(const rp_world *first, const rp_world *second) {
    rp_difference difference;
    if (rp_world_diff(first, second, &difference)) {
        fail_msg("at tick %u, %s is %s and %s", (unsigned)difference.tick, difference.field, difference.first,
                 difference.second);
    }
    assert_int_equal(rp_world_hash(first), rp_world_hash(second));
}

void assert_same_events(const rp_world *first, const rp_world *second) {
    uint32_t count;
    uint32_t other_count;
    const rp_event *events = rp_world_events(first, &count);
    const rp_event *others = rp_world_events(second, &other_count);
    for (uint32_t index = 0; index < count && index < other_count; index++) {
        if (memcmp(&events[index], &others[index], offsetof(rp_event, explanation)) != 0) {
            fail_msg("at time %lld, event %u differs: %s and %s", (long long)events[index].time, index,
                     rp_event_kind_text(events[index].kind), rp_event_kind_text(others[index].kind));
        }
    }
    assert_int_equal(count, other_count);
}
