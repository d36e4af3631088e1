/* The host's side of a world: handles, events, hooks, axes and reads. */
#include "support/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFERENCE "include: [games/reference/game.yaml, games/reference/props.yaml]\n"

static rp_command damage(rp_actor source, rp_actor target, double amount) {
    return (rp_command){ .kind = RP_COMMAND_DAMAGE, .source = source, .actor = target, .amount = amount };
}

static void a_removed_actors_handle_never_names_another(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor first = game_spawn(&played, "dummy", 0, 0, 0);
    rp_actor latest = first;
    for (int round = 0; round < 5000; round++) {
        game_command(&played, (rp_command){ .kind = RP_COMMAND_REMOVE, .actor = latest });
        latest = game_spawn(&played, "dummy", 0, 0, 0);
        assert_int_not_equal(latest, first);
        game_wait(&played, 1);
    }
    rp_command late = damage(0, first, 1);
    assert_int_equal(rp_world_command(played.world, &late), RP_ERROR_STALE);
    assert_int_equal(rp_world_actors(played.world, nullptr, 0), 1);
    game_end(&played);
}

static void misuse_is_an_error_that_changes_nothing(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor soldier = game_spawn(&played, "soldier", 1, 0, 0);
    uint64_t before = rp_world_hash(played.world);
    rp_command wrong[] = {
        damage(0, soldier, NAN),
        damage(0, soldier, -1),
        damage(soldier + 1, soldier, 1),
        { .kind = RP_COMMAND_KIND_COUNT },
        { .kind = RP_COMMAND_SPAWN, .name = rp_name_of("rifle") },
        { .kind = RP_COMMAND_PLACE, .actor = soldier, .point = { INFINITY, 0, 0 } },
        { .kind = RP_COMMAND_SET, .actor = soldier, .name = rp_name_of("stamina") },
        { .kind = RP_COMMAND_APPLY,
          .actor = soldier,
          .name = rp_name_of("sprint"),
          .values = { { rp_name_of("power"), 1 } } },
    };
    for (size_t index = 0; index < sizeof wrong / sizeof wrong[0]; index++) {
        rp_status status = rp_world_command(played.world, &wrong[index]);
        assert_true(status != RP_OK && status != RP_REFUSED);
        assert_int_equal(rp_world_hash(played.world), before);
    }
    assert_string_equal(rp_world_error(played.world), "'sprint' has no value named 'power'");
    assert_int_equal(rp_world_step(played.world, &(rp_input){ .actor = soldier, .aim = { NAN } }, 1),
                     RP_ERROR_ARGUMENT);
    assert_int_equal(rp_world_hash(played.world), before);
    assert_null(rp_world_create(played.rules, &(rp_world_desc){ .tick_rate = 7 }, nullptr));
    game_end(&played);
}

static void commands_are_safe_while_reading_events(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor dummy = game_spawn(&played, "dummy", 0, 0, 0);
    game_command(&played, damage(0, dummy, 7));
    game_wait(&played, 1);
    const rp_event *hit = game_event(&played, RP_EVENT_DAMAGE);
    for (int round = 0; round < 1000; round++) {
        game_command(&played, damage(0, dummy, 0.1));
    }
    assert_amount(hit->amount, 7);
    assert_amount(game_attribute(&played, dummy, "health"), 893);
    game_wait(&played, 1);
    uint32_t count;
    rp_world_events(played.world, &count);
    assert_int_equal(count, 1000);
    game_end(&played);
}

static void a_host_reports_hits_by_bone(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor a = game_spawn(&played, "soldier", 1, 0, 0);
    rp_actor b = game_spawn(&played, "soldier", 2, 0, 5);
    rp_command report = {
        .kind = RP_COMMAND_HIT, .source = a, .actor = b, .name = rp_name_of("rifle_shot"), .bone = rp_name_of("tail")
    };
    game_command(&played, report);
    assert_amount(game_attribute(&played, b, "health"), 90);
    assert_int_equal(game_event(&played, RP_EVENT_DAMAGE)->item.name, rp_name_of("rifle"));
    report.bone = rp_name_of("head");
    game_command(&played, report);
    assert_int_equal(game_event(&played, RP_EVENT_DEATH)->zone, rp_name_of("head"));
    game_end(&played);
}

static void a_strike_by_reach_lands_at_about_the_attackers_middle(void **) {
    game played = game_begin("actors: {fighter: {rig: humanoid, attributes: {health: 100}, abilities: cut}}\n"
                             "abilities: {cut: {input: cut, do: {strike: {damage: 1, reach: 2}}}}",
                             nullptr);
    rp_actor a = game_spawn(&played, "fighter", 1, 0, 0);
    rp_actor_spawn(played.world, &(rp_actor_desc){ .type = rp_name_of("fighter"), .position.z = 1.5f, .facing.z = -1 });
    game_press(&played, a, "cut");
    assert_near(game_event(&played, RP_EVENT_DAMAGE)->point.y, 0.9, 0.3);
    game_end(&played);
}

typedef struct host {
    rp_world *world;
    double answer;
    rp_status meddling;
    rp_ray ray;
} host;

static double modify_hit(void *context, const rp_event *hit) {
    host *self = context;
    rp_command command = damage(0, hit->actor, 1);
    self->meddling = rp_world_command(self->world, &command);
    return self->answer * hit->amount;
}

static void the_hook_changes_or_vetoes_a_hit_and_cannot_meddle(void **) {
    host self = { .answer = 2 };
    game played = game_begin(REFERENCE, &(rp_world_desc){ .hooks = { .context = &self, .modify_hit = modify_hit } });
    self.world = played.world;
    rp_actor soldier = game_spawn(&played, "soldier", 1, 0, 0);
    game_command(&played, damage(0, soldier, 10));
    assert_amount(game_attribute(&played, soldier, "health"), 80);
    assert_int_equal(self.meddling, RP_ERROR_STATE);

    rp_command headshot = damage(0, soldier, 10);
    headshot.zone = rp_name_of("head");
    self.answer = -1;
    game_command(&played, headshot);
    assert_amount(game_attribute(&played, soldier, "health"), 80);
    self.answer = NAN;
    game_command(&played, damage(0, soldier, 10));
    assert_amount(game_attribute(&played, soldier, "health"), 70);
    game_end(&played);
}

static uint32_t custom_action(void *, const rp_event *action, rp_command *answers) {
    answers[0] = (rp_command){
        .kind = RP_COMMAND_SET, .actor = action->actor, .name = rp_name_of("gold"), .amount = action->amount
    };
    return action->name == rp_name_of("pay");
}

static void a_custom_action_answers_before_the_next_action(void **) {
    game played =
        game_begin("actors: {hero: {attributes: {gold: 0}, abilities: work}}\n"
                   "abilities: {work: {input: use, do: [{custom: {name: pay, amount: 5}}, {change: {gold: gold}}]}}",
                   &(rp_world_desc){ .hooks.custom_action = custom_action });
    rp_actor hero = game_spawn(&played, "hero", 0, 0, 0);
    game_press(&played, hero, "use");
    assert_amount(game_attribute(&played, hero, "gold"), 10);
    game_end(&played);
}

static void trace(void *context, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    host *self = context;
    for (uint32_t index = 0; index < count; index++) {
        self->ray = rays[index];
        hits[index] = (rp_wall_hit){ .hit = 1, .distance = (float)self->answer, .normal = { -1, 0, 0 } };
    }
}

static void everything_crosses_in_the_hosts_axes_and_units(void **) {
    host self = { .answer = 600 };
    game played = game_begin(
        REFERENCE, &(rp_world_desc){ .axes = RP_AXES_UNREAL, .units_per_metre = 100, .hooks = { &self, trace } });
    rp_actor a = game_spawn(&played, "soldier", 1, 0, 0);
    rp_actor b = game_spawn(&played, "dummy", 2, 500, 68);
    game_press(&played, a, "primary");
    assert_near(self.ray.origin.z, 168, 0.01);
    assert_near(self.ray.direction.x, 1, 0.001);
    assert_near(self.ray.length, 1500, 0.01);
    assert_near(game_event(&played, RP_EVENT_DAMAGE)->point.x, 451, 2);

    self.answer = 300;
    game_wait(&played, 10);
    game_press(&played, a, "primary");
    assert_amount(game_attribute(&played, b, "health"), 990);
    assert_near(game_event(&played, RP_EVENT_IMPACT)->direction.x, -1, 0);
    game_end(&played);
}

static void a_host_driven_actor_is_never_moved_or_turned(void **) {
    game played = game_begin("actors: {hero: {attributes: {speed: 5}, abilities: dash}}\n"
                             "abilities: {dash: {input: dash, do: {push: {forward: 3, up: 1}}}}",
                             nullptr);
    rp_actor hero = game_spawn(&played, "hero", 0, 1, 2);
    rp_input input = { .actor = hero, .pressed = 1, .aim = { 1, 0, 0 }, .move_forward = 1 };
    assert_int_equal(rp_world_step(played.world, &input, 1), RP_OK);
    assert_memory_equal(&game_event(&played, RP_EVENT_PUSHED)->direction, (&(rp_vec3){ 0, 1, 3 }), sizeof(rp_vec3));
    game_wait(&played, 10);
    rp_actor_info info;
    assert_int_equal(rp_actor_read(played.world, hero, &info), RP_OK);
    assert_true(info.position.x == 1 && info.position.z == 2 && info.yaw == 0 && info.aim.x == 1);
    game_end(&played);
}

static void a_notify_advances_a_timeline(void **) {
    game played =
        game_begin("actors: {hero: {attributes: {hits: 0}, abilities: swing}}\n"
                   "abilities: {swing: {input: swing, rate: 0, duration: 2s, do: {at: 1s, change: {hits: 1}}}}",
                   nullptr);
    rp_actor hero = game_spawn(&played, "hero", 0, 0, 0);
    game_press(&played, hero, "swing");
    game_wait(&played, 200);
    assert_amount(game_attribute(&played, hero, "hits"), 0);
    rp_command notify = { .kind = RP_COMMAND_ADVANCE, .actor = hero, .name = rp_name_of("swing") };
    game_command(&played, notify);
    assert_amount(game_attribute(&played, hero, "hits"), 1);
    assert_null(game_event(&played, RP_EVENT_ABILITY_ENDED));
    game_command(&played, notify);
    assert_int_equal(game_event(&played, RP_EVENT_ABILITY_ENDED)->flags, 0);
    game_end(&played);
}

static rp_ability_info ability(const game *played, rp_actor actor, const char *name) {
    rp_ability_info info;
    assert_int_equal(rp_actor_ability(played->world, actor, rp_name_of(name), &info), RP_OK);
    return info;
}

static void a_hud_reads_why_not_and_how_long(void **) {
    game played = game_begin(REFERENCE, nullptr);
    rp_actor a = game_spawn(&played, "soldier", 1, 0, 0);
    assert_int_equal(rp_actor_abilities(played.world, a, nullptr, 0), 4);
    assert_int_equal(rp_actor_abilities(played.world, game_spawn(&played, "duelist", 1, 9, 0), nullptr, 0), 7);
    assert_int_equal(ability(&played, a, "reload").refusal, RP_REASON_CONDITION);
    assert_int_equal(ability(&played, a, "launch").refusal, RP_REASON_NOT_GRANTED);
    game_press(&played, a, "primary");
    rp_ability_info shot = ability(&played, a, "rifle_shot");
    assert_int_equal(shot.refusal, RP_REASON_COOLDOWN);
    assert_near(shot.cooldown, 5.0 / 60, 1e-9);
    assert_near(shot.cooldown_length, 0.1, 1e-9);

    game_press(&played, a, "reload");
    game_command(&played, (rp_command){ .kind = RP_COMMAND_APPLY, .actor = a, .name = rp_name_of("sprint") });
    game_wait(&played, 29);
    uint64_t before = rp_world_hash(played.world);
    rp_ability_info reload = ability(&played, a, "reload");
    assert_true(reload.running && reload.elapsed == 0.5 && reload.duration == 1.5);
    assert_int_equal(ability(&played, a, "rifle_shot").refusal, RP_REASON_TAGS);
    rp_effect_info sprint;
    assert_int_equal(rp_actor_effects(played.world, a, &sprint, 1), 1);
    assert_near(sprint.remaining, 31.0 / 60, 1e-9);
    assert_int_equal(rp_world_hash(played.world), before);
    game_end(&played);
}

static void *counting_resize(void *context, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return nullptr;
    }
    ++*(int *)context;
    return realloc(block, size);
}

static void a_step_at_steady_state_allocates_nothing(void **) {
    int allocations = 0;
    game played = game_begin(REFERENCE, &(rp_world_desc){ .allocator = { counting_resize, &allocations } });
    rp_actor a = game_spawn(&played, "soldier", 1, 0, 0);
    rp_actor b = game_spawn(&played, "dummy", 2, 0, 5);
    rp_input input = { .actor = a, .buttons = rp_rules_button(played.rules, "primary"), .aim = { 0, -0.68f, 5 } };
    for (int tick = 0; tick < 1500; tick++) {
        allocations = tick == 500 ? 0 : allocations;
        assert_int_equal(rp_world_step(played.world, &input, 1), RP_OK);
        game_command(&played, (rp_command){ .kind = RP_COMMAND_HEAL, .actor = b, .amount = 1 });
    }
    assert_int_equal(allocations, 0);
    assert_amount(game_attribute(&played, a, "clips"), 2);
    game_end(&played);
}

static void every_kind_has_a_name(void **) {
    for (uint32_t kind = 0; kind < RP_EVENT_KIND_COUNT; kind++) {
        assert_true(strlen(rp_event_kind_text(kind)) > 0);
    }
    for (uint32_t reason = 0; reason < RP_REASON_COUNT; reason++) {
        assert_true(strlen(rp_reason_text(reason)) > 0);
    }
    assert_string_equal(rp_event_kind_text(RP_EVENT_KIND_COUNT), "");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_actors_handle_never_names_another),
        cmocka_unit_test(misuse_is_an_error_that_changes_nothing),
        cmocka_unit_test(commands_are_safe_while_reading_events),
        cmocka_unit_test(a_host_reports_hits_by_bone),
        cmocka_unit_test(a_strike_by_reach_lands_at_about_the_attackers_middle),
        cmocka_unit_test(the_hook_changes_or_vetoes_a_hit_and_cannot_meddle),
        cmocka_unit_test(a_custom_action_answers_before_the_next_action),
        cmocka_unit_test(everything_crosses_in_the_hosts_axes_and_units),
        cmocka_unit_test(a_host_driven_actor_is_never_moved_or_turned),
        cmocka_unit_test(a_notify_advances_a_timeline),
        cmocka_unit_test(a_hud_reads_why_not_and_how_long),
        cmocka_unit_test(a_step_at_steady_state_allocates_nothing),
        cmocka_unit_test(every_kind_has_a_name),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
