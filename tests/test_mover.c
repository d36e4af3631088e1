/* The mover among random walls. tests/scenarios/movement.yaml has the examples. */
#include "geometry/shape.h"
#include "support/game.h"
#include "support/shapes.h"

enum { OBSTACLES = 40, WALLS = 6, WALKERS = 8, TICKS = 400 };
constexpr float HALF_ROOM = 8.0f;

static const char rules[] = "actors:\n"
                            "  walker: {rig: humanoid, attributes: {speed: 7}, abilities: [jump, dash]}\n"
                            "abilities:\n"
                            "  jump: {input: jump, when: grounded, do: [{push: {up: 6}}]}\n"
                            "  dash: {input: dash, do: [{push: {moving: 'random(0, 80)'}}]}\n";

/* A closed room with paper-thin sides, and tilted blocks in it that leave its middle clear. */
static rp_level *cluttered_room(uint64_t *seed, rp_level_box *boxes) {
    static const rp_vec3 axes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
    for (int wall = 0; wall < WALLS; wall++) {
        rp_vec3 axis = axes[wall / 2];
        boxes[wall] = (rp_level_box){ vec3_add_scaled(vec3(0, HALF_ROOM, 0), axis, wall % 2 ? HALF_ROOM : -HALF_ROOM),
                                      vec3_add_scaled(vec3(9, 9, 9), axis, -8.999f) };
    }
    for (int index = WALLS; index < WALLS + OBSTACLES; index++) {
        rp_quat around = quat_from_degrees(vec3(0, random_float(seed, 0, 360), 0));
        boxes[index].center = quat_rotate(around, vec3(0, random_float(seed, -0.5, 2), random_float(seed, 3.5, 8)));
        boxes[index].half_size =
            vec3(random_float(seed, 0, 1.5), random_float(seed, 0, 0.8), random_float(seed, 0, 1.5));
        boxes[index].rotation =
            quat_from_degrees(vec3(index % 2 ? random_float(seed, 0, 90) : 0, random_float(seed, 0, 360), 0));
    }
    return rp_level_create(&(rp_level_desc){ .boxes = boxes, .box_count = WALLS + OBSTACLES }, nullptr);
}

static rp_actor_info read_actor(const game *played, rp_actor actor) {
    rp_actor_info info;
    assert_int_equal(rp_actor_read(played->world, actor, &info), RP_OK);
    return info;
}

static void assert_clear_of_walls(rp_vec3 feet, const rp_level_box *boxes) {
    assert_true(float_abs(feet.x) < HALF_ROOM && float_abs(feet.z) < HALF_ROOM && feet.y > -0.36f);
    for (const rp_level_box *box = boxes; box < boxes + WALLS + OBSTACLES; box++) {
        rp_hitbox shape = { box->center, 0, box->half_size, RP_SHAPE_BOX, box->rotation };
        for (int top = 0; top < 2; top++) {
            rp_vec3 center = vec3(feet.x, feet.y + (top ? 1.4f : 0.75f), feet.z);
            assert_true(vec3_distance(center, rpi_hitbox_nearest(&shape, center)) > 0.39f);
        }
    }
}

static void spawn_walkers(const game *played, rp_input *inputs) {
    for (int index = 0; index < WALKERS; index++) {
        rp_actor_desc desc = { rp_name_of("walker"), .drive = RP_DRIVE_ALL, .position = { 0, 0.01f, 0 } };
        inputs[index] = (rp_input){ .actor = rp_actor_spawn(played->world, &desc), .move_forward = 1 };
    }
}

static void wander(const game *played, uint64_t *seed, rp_input *inputs) {
    for (rp_input *input = inputs; input < inputs + WALKERS; input++) {
        if (random_below(seed, 30) == 0) {
            input->aim = vec3(random_float(seed, -1, 1), 0, random_float(seed, -1, 1));
        }
        uint32_t urge = random_below(seed, 100);
        input->pressed = urge < 3 ? rp_rules_button(played->rules, urge == 0 ? "dash" : "jump") : 0;
    }
    assert_int_equal(rp_world_step(played->world, inputs, WALKERS), RP_OK);
}

static void bodies_stay_out_of_walls_and_come_to_rest(void **) {
    for (uint64_t round = 0; round < 30; round++) {
        uint64_t seed = round;
        rp_level_box boxes[WALLS + OBSTACLES] = {};
        rp_level *level = cluttered_room(&seed, boxes);
        game played = game_begin(rules, &(rp_world_desc){ .level = level, .tick_rate = round % 2 ? 60 : 20 });
        rp_input inputs[WALKERS];
        spawn_walkers(&played, inputs);
        for (int tick = 0; tick < TICKS; tick++) {
            wander(&played, &seed, inputs);
            for (int index = 0; index < WALKERS; index++) {
                assert_clear_of_walls(read_actor(&played, inputs[index].actor).position, boxes);
            }
        }
        game_wait(&played, 600);
        for (int index = 0; index < WALKERS; index++) {
            rp_actor_info info = read_actor(&played, inputs[index].actor);
            assert_true(info.grounded);
            assert_true(vec3_equal(info.velocity, vec3(0, 0, 0)));
        }
        game_end(&played);
        rp_level_destroy(level);
    }
}

static void a_body_walks_out_of_any_corner(void **) {
    for (int degrees = 5; degrees < 90; degrees += 6) {
        rp_level_box boxes[3] = { { { 0, -1, 0 }, { 50, 1, 50 } } };
        for (int side = 1; side < 3; side++) {
            rp_quat turn = quat_from_degrees(vec3(0, (float)(side == 1 ? degrees : -degrees), 0));
            boxes[side] = (rp_level_box){ { 0, 0, 8 }, { 0.01f, 3, 30 }, turn };
        }
        rp_level *level = rp_level_create(&(rp_level_desc){ .boxes = boxes, .box_count = 3 }, nullptr);
        game played = game_begin(rules, &(rp_world_desc){ .level = level });
        rp_actor actor = rp_actor_spawn(played.world, &(rp_actor_desc){ rp_name_of("walker"), .drive = RP_DRIVE_ALL });
        for (int tick = 0; tick < 240; tick++) {
            rp_input input = { .actor = actor,
                               .move_forward = tick < 120 ? 1 : -1,
                               .move_right = tick < 120 ? 0.2f : 0 };
            assert_int_equal(rp_world_step(played.world, &input, 1), RP_OK);
            assert_true(read_actor(&played, actor).position.z < 7.7f);
        }
        assert_true(read_actor(&played, actor).position.z < -5);
        game_end(&played);
        rp_level_destroy(level);
    }
}

static void count_rays(void *context, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    for (uint32_t index = 0; index < count; index++) {
        float distance = rays[index].origin.y - rays[index].radius;
        hits[index] = (rp_wall_hit){ rays[index].direction.y == -1, distance, { 0, 1, 0 } };
    }
    *(uint32_t *)context += count;
}

typedef struct host_walls {
    const rp_level *level;
    uint32_t calls, largest;
} host_walls;

static void trace_level(void *context, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    host_walls *walls = context;
    walls->calls++;
    walls->largest = count > walls->largest ? count : walls->largest;
    assert_int_equal(rp_level_trace(walls->level, rays, count, hits), RP_OK);
}

static void a_hook_gets_the_rays_of_a_clear_way_in_one_batch(void **) {
    uint64_t seed = 1;
    rp_level_box boxes[WALLS + OBSTACLES] = {};
    rp_level *level = cluttered_room(&seed, boxes);
    host_walls walls = { level };
    game played = game_begin(rules, &(rp_world_desc){ .hooks = { &walls, trace_level } });
    rp_input inputs[WALKERS];
    spawn_walkers(&played, inputs);
    game_wait(&played, 10);
    walls.calls = 0;
    for (int tick = 0; tick < 10; tick++) {
        inputs[tick % WALKERS].pressed = tick == 5 ? rp_rules_button(played.rules, "jump") : 0;
        assert_int_equal(rp_world_step(played.world, inputs, WALKERS), RP_OK);
    }
    assert_int_equal(walls.calls, 10);
    assert_true(walls.largest >= 2 * WALKERS);
    for (int tick = 0; tick < 5 * TICKS; tick++) {
        wander(&played, &seed, inputs);
        for (int index = 0; index < WALKERS; index++) {
            assert_clear_of_walls(read_actor(&played, inputs[index].actor).position, boxes);
        }
    }
    game_end(&played);
    rp_level_destroy(level);
}

static void a_body_at_rest_traces_nothing(void **) {
    uint32_t rays = 0;
    game played = game_begin(rules, &(rp_world_desc){ .hooks = { &rays, count_rays } });
    rp_actor_desc desc = { rp_name_of("walker"), .drive = RP_DRIVE_ALL, .position = { 0, 2, 0 } };
    rp_actor actor = rp_actor_spawn(played.world, &desc);
    game_wait(&played, 60);
    assert_near(read_actor(&played, actor).position.y, 0, 1e-5);
    rays = 0;
    assert_int_equal(rp_world_step(played.world, &(rp_input){ .actor = actor, .aim = { 1, 0, 0 } }, 1), RP_OK);
    game_wait(&played, 60);
    assert_int_equal(rays, 0);
    game_end(&played);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_stay_out_of_walls_and_come_to_rest),
        cmocka_unit_test(a_body_walks_out_of_any_corner),
        cmocka_unit_test(a_hook_gets_the_rays_of_a_clear_way_in_one_batch),
        cmocka_unit_test(a_body_at_rest_traces_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
