/* A game that has its own animation and physics. It works in centimetres with Z up, gives Riposte its bones and its
 * walls, and reports a hit that it found by itself. */
#include <riposte/riposte.h>
#include <stdio.h>
#include <string.h>

static const char rules_text[] =
    "rigs:\n"
    "  guard:\n"
    "    hitboxes:\n"
    "      - {name: head, zone: head, sphere: {center: [0, 1.7, 0], radius: 0.12}, bone: {position: [0, 1.6, 0]}}\n"
    "      - {name: spine, zone: body, box: {center: [0, 1.2, 0], size: [0.4, 0.7, 0.3]}, bone: {position: [0, 1, "
    "0]}}\n"
    "actors:\n"
    "  guard:\n"
    "    rig: guard\n"
    "    attributes: {health: {max: 100}}\n"
    "    zones: {head: 3}\n"
    "    abilities: [shoot]\n"
    "abilities:\n"
    "  shoot: {input: fire, do: [{hitscan: {damage: 10}}]}\n";

typedef struct physics {
    float door_x; /* a plane across the corridor */
    int door_closed;
} physics;

/* A real game would hand these rays to its physics engine. */
static void trace(void *context, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    const physics *scene = context;
    for (uint32_t i = 0; i < count; i++) {
        if (!scene->door_closed || rays[i].direction.x <= 0) {
            continue;
        }
        float distance = (scene->door_x - rays[i].radius - rays[i].origin.x) / rays[i].direction.x;
        if (distance >= 0 && distance <= rays[i].length) {
            hits[i] = (rp_wall_hit){ .hit = 1, .distance = distance, .normal = { -1, 0, 0 } };
        }
    }
}

static void step(rp_world *world, const char *title, const rp_input *input) {
    rp_world_step(world, input, input ? 1 : 0);
    printf("%s\n", title);

    uint32_t count;
    const rp_event *events = rp_world_events(world, &count);
    for (const rp_event *event = events; event < events + count; event++) {
        if (event->kind == RP_EVENT_DAMAGE) {
            printf("  %g to the bone '%s'\n", event->amount, rp_rules_text(rp_world_rules(world), event->bone));
        } else if (event->kind == RP_EVENT_IMPACT && !event->actor) {
            printf("  a wall at x = %g cm\n", event->point.x);
        }
    }
}

int main(void) {
    physics scene = { .door_x = 250 };
    rp_world_desc desc = { .axes = RP_AXES_UNREAL, .units_per_metre = 100, .hooks = { &scene, trace } };
    rp_error error;
    rp_rules *rules = rp_rules_compile(rules_text, strlen(rules_text), "guards.yaml", NULL, &error);
    rp_world *world = rules ? rp_world_create(rules, &desc, &error) : NULL;
    if (!world) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    rp_name guard = rp_name_of("guard");
    rp_actor hero = rp_actor_spawn(world, &(rp_actor_desc){ .type = guard, .team = 1 });
    rp_actor foe = rp_actor_spawn(world, &(rp_actor_desc){ .type = guard, .team = 2, .position = { 500, 0, 0 } });

    /* The game's animation has the foe crouching: one transform for each hitbox, in the rig's order. */
    rp_transform bones[] = { { .position = { 500, 0, 90 } }, { .position = { 500, 0, 30 } } };
    rp_actors_pose_bones(world, &foe, 1, bones, NULL, 2);

    rp_input shot = { .actor = hero, .pressed = rp_rules_button(rules, "fire"), .aim = { 1, 0, 0 } };
    step(world, "A level shot goes over the crouching foe.", &shot);

    shot.aim = (rp_vec3){ 500, 0, -70 };
    step(world, "A lower one hits.", &shot);

    scene.door_closed = 1;
    step(world, "The door stops the next.", &shot);

    /* The game's own physics dropped a crate on the foe. The bone's name is enough to find the zone. */
    rp_command crate = { .kind = RP_COMMAND_DAMAGE, .actor = foe, .amount = 5, .bone = rp_name_of("head") };
    rp_world_command(world, &crate);
    step(world, "A crate falls.", NULL);

    double health = rp_actor_attribute(world, foe, rp_name_of("health"));
    rp_world_destroy(world);
    rp_rules_destroy(rules);
    return health == 55 ? 0 : 1;
}
