/* A scenario's world: commands, ticks and the count of events; and the moves to other worlds that prove that the state
 * holds everything. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

typedef struct transport {
    size_t (*write)(const rp_world *world, void *buffer, size_t capacity);
    rp_status (*read)(rp_world *world, const void *bytes, size_t size);
} transport;

static const transport by_snapshot = { rp_world_snapshot, rp_world_restore };
static const transport by_save = { rp_world_save, rp_world_load };

static rp_world *create_world(scenario *test, const rp_node *place) {
    rp_error error;
    rp_world *world = test->broken ? nullptr : rp_world_create(test->rules, &test->desc, &error);
    if (!world && !test->broken) {
        fault(test, place, "%s", error.message);
    }
    return world;
}

void open_stage(scenario *test, const rp_node *place) {
    test->world = create_world(test, place);
    if (test->options->restore || test->options->save) {
        test->spare = create_world(test, place);
        test->twin = create_world(test, place);
    }
}

void close_stage(scenario *test) {
    rp_world_destroy(test->world);
    rp_world_destroy(test->spare);
    rp_world_destroy(test->twin);
    free(test->tallies);
}

/* ---- Keeping count ---- */

static void count_event(scenario *test, const rp_event *event) {
    for (tally *row = test->tallies; row != nullptr && row < test->tallies + test->tally_count; row++) {
        if (row->kind == event->kind && row->reason == event->reason && row->actor == event->actor &&
            row->name == event->name && row->zone == event->zone && row->item == event->item.name) {
            row->count++;
            return;
        }
    }
    test->tallies = resize(test->tallies, test->tally_count + 1, sizeof(tally));
    test->tallies[test->tally_count++] =
        (tally){ event->kind, event->reason, event->actor, event->name, event->zone, event->item.name, 1 };
}

static void note_group_sizes(scenario *test, player *holder) {
    uint32_t count = rp_actor_groups(test->world, holder->input.actor, nullptr, 0);
    if (count == 0) {
        return;
    }
    rp_group_info *groups = allocate(count, sizeof(rp_group_info));
    rp_actor_groups(test->world, holder->input.actor, groups, count);
    for (uint32_t i = 0; i < holder->group_count; i++) {
        groups[i].size = groups[i].size > holder->groups[i].size ? groups[i].size : holder->groups[i].size;
    }
    free(holder->groups);
    holder->groups = groups;
    holder->group_count = count;
}

void take_stock(scenario *test) {
    for (uint32_t i = 0; i < test->player_count; i++) {
        note_group_sizes(test, &test->players[i]);
    }
}

static void count_new_events(scenario *test, const rp_event *events, uint32_t count) {
    for (uint32_t i = test->counted; i < count; i++) {
        count_event(test, &events[i]);
        if (test->options->print_events) {
            print_event_json(test->world, &events[i]);
        }
    }
    rp_world_pending_events(test->world, &test->counted);
}

/* ---- Moving between worlds ---- */

/* Goes on in `*other`, and leaves the world that it came from there. */
static void move_into(scenario *test, const rp_node *place, rp_world **other, const transport *way) {
    rp_world *next = *other;
    size_t size = way->write(test->world, nullptr, 0);
    void *bytes = allocate(size, 1);
    way->write(test->world, bytes, size);
    if (way->read(next, bytes, size) != RP_OK) {
        fault(test, place, "the world could not be carried over: %s", rp_world_error(next));
    }
    free(bytes);
    *other = test->world;
    test->world = next;
    rp_world_pending_events(test->world, &test->counted);
}

void save_and_load(scenario *test, const rp_node *place) {
    rp_world *other = create_world(test, place);
    if (other) {
        move_into(test, place, &other, &by_save);
        rp_world_destroy(other);
    }
}

/* Of the events of the last step, compares those that follow the events of commands. */
static bool same_events(const rp_world *first, uint32_t first_start, const rp_world *second, uint32_t second_start) {
    uint32_t first_count = 0;
    uint32_t second_count = 0;
    const rp_event *a = rp_world_events(first, &first_count);
    const rp_event *b = rp_world_events(second, &second_count);
    uint32_t count = first_count - first_start;
    bool same = count == second_count - second_start;
    for (uint32_t i = 0; same && i < count; i++) {
        same = !memcmp(&a[first_start + i], &b[second_start + i], offsetof(rp_event, explanation));
    }
    return same;
}

static void step_twin(scenario *test, const rp_node *place, const rp_input *inputs) {
    uint32_t pending = 0;
    rp_world_pending_events(test->twin, &pending);
    rp_world_step(test->twin, inputs, test->player_count);
    rp_difference difference = { .field = "the hash" };
    if (rp_world_hash(test->world) != rp_world_hash(test->twin)) {
        rp_world_diff(test->world, test->twin, &difference);
        fault(test, place, "at tick %" PRIu64 ", %s is %s, and %s in an undisturbed world", difference.tick,
              difference.field, difference.first, difference.second);
    } else if (!same_events(test->world, test->counted, test->twin, pending)) {
        fault(test, place, "a tick's events differ from those of an undisturbed world");
    }
}

/* ---- Commands and ticks ---- */

void send_commands(scenario *test, const rp_node *place, rp_command *commands, uint32_t count) {
    if (test->broken) {
        return;
    }
    if (test->twin) {
        rp_world_commands(test->twin, commands, count);
    }
    if (rp_world_commands(test->world, commands, count) != RP_OK) {
        fault(test, place, "%s", rp_world_error(test->world));
    }
    uint32_t event_count = 0;
    const rp_event *events = rp_world_pending_events(test->world, &event_count);
    count_new_events(test, events, event_count);
}

void send_command(scenario *test, const rp_node *place, rp_command *command) {
    send_commands(test, place, command, 1);
}

void advance_tick(scenario *test, const rp_node *place) {
    if (test->options->restore) {
        move_into(test, place, &test->spare, &by_snapshot);
    }
    if (test->options->save) {
        move_into(test, place, &test->spare, &by_save);
    }
    rp_input *inputs = allocate(test->player_count, sizeof(rp_input));
    for (uint32_t i = 0; i < test->player_count; i++) {
        player *each = &test->players[i];
        inputs[i] = each->input;
        inputs[i].buttons |= each->tapped;
        each->tapped = 0;
        each->input.pressed = 0;
        each->input.switch_lock = 0;
    }
    if (rp_world_step(test->world, inputs, test->player_count) != RP_OK) {
        fault(test, place, "%s", rp_world_error(test->world));
    } else if (test->twin) {
        step_twin(test, place, inputs);
    }
    free(inputs);
    uint32_t count = 0;
    const rp_event *events = rp_world_events(test->world, &count);
    count_new_events(test, events, count);
}
