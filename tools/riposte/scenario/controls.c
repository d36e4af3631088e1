/* The steps that play an actor as a person would, and the one that lets time pass. */
#include <stdlib.h>

#include "scenario.h"

enum { MAX_WAIT_TICKS = 10000000, AIM_ROUNDS = 8 };

/* ---- Buttons ---- */

static void for_each_button(scenario *test, const rp_node *value, void (*act)(player *who, uint64_t button)) {
    if (item_count(value) == 0) {
        fault(test, value, "expected a button, as in a.primary");
    }
    for (uint32_t i = 0; i < item_count(value); i++) {
        const rp_node *item = item_at(value, i);
        const char *button = nullptr;
        player *who = find_player(test, item, &button);
        if (who && !*button) {
            fault(test, item, "expected a button after the actor, as in %s.primary", who->name);
        } else if (who && find_name(test, item, button, RP_KIND_BUTTON)) {
            act(who, rp_rules_button(test->rules, button));
        }
    }
}

static void press(player *who, uint64_t button) {
    who->input.pressed |= button;
    who->tapped |= button;
}

static void hold(player *who, uint64_t button) {
    who->input.pressed |= button & ~who->input.buttons;
    who->input.buttons |= button;
}

static void release(player *who, uint64_t button) {
    who->input.buttons &= ~button;
    who->tapped &= ~button;
}

void press_buttons(scenario *test, const rp_node *value) {
    for_each_button(test, value, press);
}

void hold_buttons(scenario *test, const rp_node *value) {
    for_each_button(test, value, hold);
}

void release_buttons(scenario *test, const rp_node *value) {
    for_each_button(test, value, release);
}

/* ---- Aim ---- */

static rp_vec3 middle_of(const rp_hitbox *shape) {
    float share = shape->shape == RP_SHAPE_CAPSULE ? 0.5f : 0;
    return (rp_vec3){ shape->position.x + shape->extent.x * share, shape->position.y + shape->extent.y * share,
                      shape->position.z + shape->extent.z * share };
}

/* The middle of the first hitbox of a zone, or else of the hitbox with that name. */
static void read_body_part(scenario *test, const rp_node *node, rp_vec3 *point) {
    const char *name = nullptr;
    const player *owner = find_player(test, node, &name);
    if (!owner) {
        return;
    }
    uint32_t count = rp_actor_hitboxes(test->world, owner->input.actor, nullptr, 0);
    if (count == 0) {
        fault(test, node, "%s has no hitboxes to aim at", owner->name);
        return;
    }
    rp_part *parts = allocate(count, sizeof(rp_part));
    const char **names = allocate(2 * (size_t)count, sizeof(char *));
    rp_actor_hitboxes(test->world, owner->input.actor, parts, count);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = rp_rules_text(test->rules, parts[i].zone);
        names[count + i] = rp_rules_text(test->rules, parts[i].name);
    }
    if (*name) {
        *point = middle_of(&parts[find_choice(test, node, "zone", name, names, 2 * count) % count].shape);
    } else {
        fault(test, node, "expected a zone after the actor, as in %s.%s", owner->name, names[0]);
    }
    free(names);
    free(parts);
}

static void read_aim_point(scenario *test, const rp_node *node, void *out) {
    if (node->kind == RP_NODE_SCALAR) {
        read_body_part(test, node, out);
    } else {
        read_point(test, node, out);
    }
}

void aim_actor(scenario *test, const rp_node *value) {
    static const field fields[] = { { "actor", read_actor, offsetof(rp_command, actor), true },
                                    { "at", read_aim_point, offsetof(rp_command, point), true },
                                    { nullptr } };
    rp_command wanted = {};
    read_fields(test, value, fields, &wanted);
    /* An eye that is off the actor's axis moves as the actor turns, so aim again until it is still. */
    rp_vec3 last = {};
    for (int round = 0; round < AIM_ROUNDS && !test->broken; round++) {
        rp_actor_info info = {};
        rp_actor_read(test->world, wanted.actor, &info);
        rp_vec3 aim = { wanted.point.x - info.eye.x, wanted.point.y - info.eye.y, wanted.point.z - info.eye.z };
        if (aim.x == last.x && aim.y == last.y && aim.z == last.z) {
            if (round == 0) {
                fault(test, value, "an actor cannot aim at its own eye");
            }
            return;
        }
        rp_command turn = { .kind = RP_COMMAND_PLACE,
                            .flags = info.grounded ? 0 : RP_COMMAND_AIRBORNE,
                            .actor = wanted.actor,
                            .point = info.position,
                            .direction = aim,
                            .velocity = info.velocity };
        send_command(test, value, &turn);
        last = aim;
    }
}

/* ---- The rest of an input ---- */

typedef struct control {
    player *who;
    rp_input input;
    const rp_node *at;
} control;

#define WHO { "actor", read_player, offsetof(control, who), true }

void walk_actor(scenario *test, const rp_node *value) {
    static const field fields[] = { WHO,
                                    { "forward", read_float, offsetof(control, input.move_forward) },
                                    { "right", read_float, offsetof(control, input.move_right) },
                                    { nullptr } };
    control wanted = {};
    read_fields(test, value, fields, &wanted);
    if (wanted.who) {
        wanted.who->input.move_forward = wanted.input.move_forward;
        wanted.who->input.move_right = wanted.input.move_right;
    }
}

void target_actor(scenario *test, const rp_node *value) {
    static const field fields[] = { WHO, { "at", read_node, offsetof(control, at) }, { nullptr } };
    control wanted = {};
    read_fields(test, value, fields, &wanted);
    if (!wanted.who) {
        return;
    }
    rp_input *input = &wanted.who->input;
    input->target = 0;
    input->flags = 0;
    if (wanted.at && wanted.at->kind == RP_NODE_SCALAR) {
        read_actor(test, wanted.at, &input->target);
    } else if (wanted.at) {
        read_point(test, wanted.at, &input->point);
        input->flags = RP_INPUT_POINT;
    }
}

void switch_lock(scenario *test, const rp_node *value) {
    static const char *const sides[] = { "left", "right" };
    const char *side = nullptr;
    player *who = find_player(test, value, &side);
    if (who) {
        who->input.switch_lock = find_choice(test, value, "side", side, sides, COUNT_OF(sides)) ? 1 : -1;
    }
}

/* ---- Time ---- */

void wait_time(scenario *test, const rp_node *value) {
    int64_t time = 0;
    read_time(test, value, &time);
    int64_t tick_length = RP_TIME_PER_SECOND / test->desc.tick_rate;
    int64_t ticks = (time + tick_length - 1) / tick_length;
    if (ticks > MAX_WAIT_TICKS) {
        fault(test, value, "a wait can last at most %d ticks", MAX_WAIT_TICKS);
    }
    for (int64_t tick = 0; tick < ticks && !test->broken; tick++) {
        advance_tick(test, value);
    }
}
