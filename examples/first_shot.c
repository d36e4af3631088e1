#include <riposte/riposte.h>
#include <stdio.h>

int main(void) {
    rp_error error;
    rp_rules *rules = rp_rules_open("games/reference/game.yaml", &error);
    rp_world *world = rules ? rp_world_create(rules, NULL, &error) : NULL;
    if (!world) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    rp_name soldier = rp_name_of("soldier");
    rp_actor hero = rp_actor_spawn(world, &(rp_actor_desc){ .type = soldier, .team = 1 });
    rp_actor foe = rp_actor_spawn(world, &(rp_actor_desc){ .type = soldier, .team = 2, .position = { 0, 0, 5 } });

    for (int tick = 0; tick < 120; tick++) {
        rp_input input = { .actor = hero, .buttons = rp_rules_button(rules, "primary"), .aim = { 0, -0.1f, 1 } };
        rp_world_step(world, &input, 1);

        uint32_t count;
        const rp_event *events = rp_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            if (events[i].kind == RP_EVENT_DAMAGE) {
                printf("tick %d: %g to the %s\n", tick, events[i].amount, rp_rules_text(rules, events[i].zone));
            }
        }
    }
    double health = rp_actor_attribute(world, foe, rp_name_of("health"));
    rp_world_destroy(world);
    rp_rules_destroy(rules);
    return health == 0 ? 0 : 1;
}
