/* 100,000 random commands, valid and not. After each, no item has been lost or doubled, events alone describe every
 * slot, and an actor has exactly what a fresh one with the same gear has. */
#include <stdlib.h>

#include "support/game.h"
#include "support/ledger.h"

/* A mannequin wears a copy of a subject's gear, and needs no time to draw. */
static const char dungeon[] = "include: games/dungeon/game.yaml\n"
                              "actors:\n"
                              "  subject: {extends: hero, attributes: {grip: 3}, slots: {hands: {count: grip}}}\n"
                              "  mannequin: {extends: subject, items: [], slots: {hands: {switch: null}}}\n"
                              "effects:\n"
                              "  burden: {duration: 5t, modifiers: {pack_size: {add: -3}, grip: {add: -1}}}\n";

enum { COMMANDS = 100000, ACTORS = 3, MOST_NAMES = 64, MOST_ON_GROUND = 40 };

typedef struct names {
    rp_name at[MOST_NAMES];
    uint32_t count;
} names;

typedef struct trial {
    rp_rules *rules;
    rp_world *world, *fitting_room;
    rp_actor actors[ACTORS];
    names items, perks, tags;
    uint64_t seed;
    ledger book, book_at_snapshot;
    void *snapshot, *empty_room;
    size_t snapshot_size, empty_room_size;
    uint32_t heard; /* of the pending events */
    uint32_t done[RP_COMMAND_KIND_COUNT], refused[RP_REASON_COUNT], errors, transactions;
} trial;

static bool one_in(trial *run, uint32_t count) {
    return random_below(&run->seed, count) == 0;
}

static rp_name any_of(trial *run, const names *choices) {
    return choices->at[random_below(&run->seed, choices->count)];
}

static rp_actor any_actor(trial *run) {
    return one_in(run, 100) ? 77 : run->actors[random_below(&run->seed, ACTORS)];
}

static void *take_snapshot(const rp_world *world, size_t *size) {
    *size = rp_world_snapshot(world, nullptr, 0);
    void *bytes = malloc(*size);
    assert_int_equal(rp_world_snapshot(world, bytes, *size), *size);
    return bytes;
}

/* ---- A fresh actor with the same gear ---- */

static void dress(trial *run, rp_command command) {
    assert_int_equal(rp_world_command(run->fitting_room, &command), RP_OK);
}

static void copy_item(trial *run, rp_actor actor, rp_actor fresh, const rp_slot_info *worn) {
    rp_slot slot = { worn->slot.group, worn->slot.index };
    dress(run, (rp_command){ RP_COMMAND_GIVE, RP_COMMAND_WHOLE, fresh, .name = worn->item.name, .to = slot });
    rp_perk_info perks[MOST_NAMES];
    uint32_t count = rp_item_perks(run->world, actor, worn->item.id, perks, MOST_NAMES);
    for (uint32_t index = 0; index < count; index++) {
        dress(run, (rp_command){ RP_COMMAND_ATTACH_PERK, .actor = fresh, .name = perks[index].name, .from = slot,
                                 .values = { perks[index].values[0] } });
    }
    if (worn->flags & RP_SLOT_BROKEN) {
        dress(run, (rp_command){ RP_COMMAND_SET_ITEM, .actor = fresh, .name = rp_name_of("durability"), .from = slot });
    }
}

static void set_base(trial *run, rp_actor fresh, rp_name attribute, double base) {
    dress(run, (rp_command){ RP_COMMAND_SET, .actor = fresh, .name = attribute, .amount = base });
}

/* Requirements are checked only when an item is put on, so it is dressed while it is strong. */
static rp_actor make_likeness(trial *run, rp_actor actor) {
    assert_int_equal(rp_world_restore(run->fitting_room, run->empty_room, run->empty_room_size), RP_OK);
    rp_actor fresh = rp_actor_spawn(run->fitting_room, &(rp_actor_desc){ rp_name_of("mannequin") });
    set_base(run, fresh, rp_name_of("strength"), 1000);
    set_base(run, fresh, rp_name_of("grip"), 9);
    rp_slot_info worn[MOST_NAMES];
    rp_slot_query gear = { .slot_tag = rp_name_of("slot.gear"), .flags = RP_SLOT_FILLED };
    uint32_t count = rp_actor_slots(run->world, actor, &gear, worn, MOST_NAMES);
    rp_slot hand = { rp_name_of("hands"), 8 };
    for (uint32_t index = 0; index < count; index++) {
        copy_item(run, actor, fresh, &worn[index]);
        hand.index = worn[index].flags & RP_SLOT_CURRENT ? worn[index].slot.index : hand.index;
    }
    dress(run, (rp_command){ RP_COMMAND_SELECT, .actor = fresh, .to = hand });
    set_base(run, fresh, rp_name_of("strength"), 10);
    rp_effect_info effects[MOST_NAMES];
    count = rp_actor_effects(run->world, actor, effects, MOST_NAMES);
    for (uint32_t index = 0; index < count; index++) {
        if (effects[index].remaining >= 0) {
            dress(run, (rp_command){ RP_COMMAND_APPLY, .actor = fresh, .name = effects[index].name });
        }
    }
    return fresh;
}

static void compare_attributes(trial *run, rp_actor actor, rp_actor fresh) {
    rp_attribute_info attributes[MOST_NAMES];
    uint32_t count = rp_actor_attributes(run->world, actor, attributes, MOST_NAMES);
    assert_int_equal(count, rp_actor_attributes(run->fitting_room, fresh, nullptr, 0));
    for (const rp_attribute_info *own = attributes; own < attributes + count; own++) {
        /* The test writes the bases of these two, so only what is added to them must agree. */
        double offset = own->name == rp_name_of("grip")        ? own->base - 9
                        : own->name == rp_name_of("pack_size") ? own->base - 6
                                                               : 0;
        if (!own->is_pool) {
            assert_near(own->current, rp_actor_attribute(run->fitting_room, fresh, own->name) + offset, 1e-9);
        }
    }
}

static void compare_with_fresh(trial *run, rp_actor actor) {
    rp_actor fresh = make_likeness(run, actor);
    compare_attributes(run, actor, fresh);
    for (uint32_t index = 0; index < run->tags.count; index++) {
        rp_name tag = run->tags.at[index];
        bool of_running_ability = tag == rp_name_of("state") || tag == rp_name_of("state.busy");
        assert_true(of_running_ability ||
                    rp_actor_tag_count(run->world, actor, tag) == rp_actor_tag_count(run->fitting_room, fresh, tag));
    }
    names own;
    names expected;
    own.count = rp_actor_abilities(run->world, actor, own.at, MOST_NAMES);
    expected.count = rp_actor_abilities(run->fitting_room, fresh, expected.at, MOST_NAMES);
    assert_int_equal(own.count, expected.count);
    rp_name difference = 0;
    for (uint32_t index = 0; index < own.count; index++) {
        difference += own.at[index] - expected.at[index];
    }
    assert_int_equal(difference, 0);
}

/* ---- Random commands ---- */

static rp_slot any_slot(trial *run, rp_actor actor, uint32_t flags) {
    rp_slot_info slots[MOST_NAMES];
    uint32_t count = rp_actor_slots(run->world, actor, &(rp_slot_query){ .flags = flags }, slots, MOST_NAMES);
    rp_slot slot = count > 0 ? slots[random_below(&run->seed, count)].slot : (rp_slot){ rp_name_of("pack") };
    switch (random_below(&run->seed, 30)) {
    case 0:
        return (rp_slot){ slot.group, slot.index + 4 };
    case 1:
        return (rp_slot){ slot.group, slot.index, slot.item + 1 };
    case 2:
        return (rp_slot){ slot.group, RP_ANY_SLOT };
    case 3:
        return (rp_slot){ .item = slot.item };
    case 4:
        return (rp_slot){ one_in(run, 5) ? rp_name_of("saddle") : 0 };
    default:
        return (rp_slot){ slot.group, slot.index };
    }
}

static uint32_t any_on_ground(trial *run) {
    return run->book.ground[random_below(&run->seed, run->book.ground_count + 1)].id;
}

static rp_command any_command(trial *run) {
    static const uint32_t kinds[] = { RP_COMMAND_GIVE,        RP_COMMAND_GIVE,        RP_COMMAND_MOVE,
                                      RP_COMMAND_MOVE,        RP_COMMAND_MOVE,        RP_COMMAND_MOVE,
                                      RP_COMMAND_DROP,        RP_COMMAND_SELECT,      RP_COMMAND_SORT,
                                      RP_COMMAND_USE,         RP_COMMAND_PICK_UP,     RP_COMMAND_DESTROY,
                                      RP_COMMAND_ATTACH_PERK, RP_COMMAND_REMOVE_PERK, RP_COMMAND_SET_ITEM };
    rp_command command = { kinds[random_below(&run->seed, sizeof kinds / sizeof *kinds)] };
    command.flags = one_in(run, 10) ? RP_COMMAND_WHOLE : 0;
    command.actor = any_actor(run);
    command.other = command.kind == RP_COMMAND_MOVE && one_in(run, 3) ? any_actor(run) : 0;
    command.count = one_in(run, 3) ? random_below(&run->seed, 7) : 0;
    command.from = any_slot(run, command.actor, one_in(run, 10) ? 0 : RP_SLOT_FILLED);
    command.to = one_in(run, 3) ? (rp_slot){} : any_slot(run, command.other ? command.other : command.actor, 0);
    command.index = random_below(&run->seed, RP_SELECT_PREVIOUS_SLOT + 2);
    command.name = any_of(run, &run->items);
    if (command.kind == RP_COMMAND_ATTACH_PERK || command.kind == RP_COMMAND_REMOVE_PERK) {
        command.name = any_of(run, &run->perks);
    } else if (command.kind == RP_COMMAND_SET_ITEM) {
        command.name = rp_name_of("durability");
        command.amount = random_below(&run->seed, 2) * 30;
    } else if (command.kind == RP_COMMAND_PICK_UP) {
        command.from = (rp_slot){ .item = any_on_ground(run) };
    } else if (command.kind == RP_COMMAND_GIVE && one_in(run, 100)) {
        command = (rp_command){ RP_COMMAND_LOOT, .actor = command.actor, .name = rp_name_of("chest") };
    }
    return command;
}

/* ---- Sending them ---- */

static void hear(trial *run, const rp_event *events, uint32_t count) {
    for (const rp_event *event = events + run->heard; event < events + count; event++) {
        ledger_hear(&run->book, event);
        run->refused[event->reason] += event->kind == RP_EVENT_REFUSED;
        if (event->kind == RP_EVENT_BROKEN && event->item.name == rp_name_of("glass_dagger")) {
            ledger_add(&run->book, event->item.name, -1);
        }
    }
}

static uint32_t hear_pending(trial *run) {
    uint32_t count;
    const rp_event *events = rp_world_pending_events(run->world, &count);
    hear(run, events, count);
    uint32_t fresh = count - run->heard;
    run->heard = count;
    return fresh;
}

/* What the command makes or uses up, if it is obeyed. */
static rp_stack stake_of(const trial *run, const rp_command *command) {
    rp_slot_info subject = {};
    bool by_name = command->kind == RP_COMMAND_GIVE ||
                   (command->kind == RP_COMMAND_DESTROY && !command->from.group && !command->from.item);
    if (by_name) {
        return (rp_stack){ command->name, .count = command->count ? command->count : 1 };
    }
    rp_actor_slot(run->world, command->actor, &command->from, &subject);
    if (command->kind == RP_COMMAND_DESTROY) {
        return (rp_stack){ subject.item.name, .count = command->count ? command->count : subject.item.count };
    }
    bool used_up = command->kind == RP_COMMAND_USE && subject.item.name != rp_name_of("giants_horn");
    return (rp_stack){ subject.item.name, .count = used_up };
}

static void enter(trial *run, const rp_command *command, rp_stack stake) {
    run->done[command->kind]++;
    if (stake.count > 0) {
        ledger_add(&run->book, stake.name, command->kind == RP_COMMAND_GIVE ? stake.count : -(int64_t)stake.count);
    }
}

/* A failure raises nothing, and a refusal only itself; the audit then shows that nothing changed. */
static void check_weight(trial *run, rp_actor actor) {
    rp_slot_info slots[MOST_NAMES];
    rp_inventory_info info;
    uint32_t count = rp_actor_slots(run->world, actor, &(rp_slot_query){ .flags = RP_SLOT_FILLED }, slots, MOST_NAMES);
    assert_in_range(count, 0, MOST_NAMES);
    double weight = 0;
    for (uint32_t index = 0; index < count; index++) {
        weight += slots[index].weight;
    }
    assert_int_equal(rp_actor_inventory(run->world, actor, &info), RP_OK);
    assert_near(info.weight, weight, 1e-9);
}

static void review(trial *run, const rp_command *commands, uint32_t count, rp_status status) {
    uint32_t events = hear_pending(run);
    assert_true(status == RP_OK || events == (status == RP_REFUSED));
    run->errors += status != RP_OK && status != RP_REFUSED;
    bool looted = false;
    for (uint32_t index = 0; index < count; index++) {
        looted |= commands[index].kind == RP_COMMAND_LOOT;
    }
    ledger_audit(&run->book, run->world, looted && status == RP_OK);
    for (uint32_t place = 0; place < ACTORS; place++) {
        bool involved = false;
        for (uint32_t index = 0; index < count; index++) {
            involved |= commands[index].actor == run->actors[place] || commands[index].other == run->actors[place];
        }
        if (involved || count == 0) {
            compare_with_fresh(run, run->actors[place]);
            check_weight(run, run->actors[place]);
        }
    }
}

static rp_status send(trial *run, rp_command command) {
    rp_stack stake = stake_of(run, &command);
    rp_status status = rp_world_command(run->world, &command);
    if (status == RP_OK) {
        enter(run, &command, stake);
    }
    review(run, &command, 1, status);
    return status;
}

/* What it destroys is named, since an earlier command may change what a slot holds. */
static void send_transaction(trial *run) {
    rp_command commands[3];
    for (uint32_t index = 0; index < 3; index++) {
        commands[index] = any_command(run);
        commands[index].from = commands[index].kind == RP_COMMAND_DESTROY ? (rp_slot){} : commands[index].from;
    }
    uint32_t count = 2 + random_below(&run->seed, 2);
    rp_status status = rp_world_transact(run->world, commands, count);
    for (uint32_t index = 0; status == RP_OK && index < count; index++) {
        enter(run, &commands[index], stake_of(run, &commands[index]));
    }
    run->transactions += status == RP_OK;
    review(run, commands, count, status);
}

static void contest_one_item(trial *run) {
    rp_command grab = { RP_COMMAND_PICK_UP, RP_COMMAND_WHOLE, run->actors[0], .from.item = run->book.ground[0].id };
    bool taken = send(run, grab) == RP_OK;
    grab.actor = run->actors[1];
    bool taken_again = send(run, grab) == RP_OK;
    assert_false(taken && taken_again);
}

static void step(trial *run) {
    uint32_t count;
    assert_int_equal(rp_world_step(run->world, nullptr, 0), RP_OK);
    const rp_event *events = rp_world_events(run->world, &count);
    hear(run, events, count);
    run->heard = 0;
    review(run, nullptr, 0, RP_OK);
}

static void preview(trial *run) {
    rp_command command = any_command(run);
    rp_item_preview outcome;
    uint64_t hash = rp_world_hash(run->world);
    rp_actor_preview_items(run->world, command.actor, &command, &outcome, nullptr, 0);
    assert_int_equal(rp_world_hash(run->world), hash);
    assert_int_equal(hear_pending(run), 0);
}

static void save_and_load(trial *run) {
    size_t size = rp_world_save(run->world, nullptr, 0);
    void *save = malloc(size);
    rp_world_save(run->world, save, size);
    rp_world *loaded = rp_world_create(run->rules, nullptr, nullptr);
    assert_int_equal(rp_world_load(loaded, save, size), RP_OK);
    assert_int_equal(rp_world_hash(loaded), rp_world_hash(run->world));
    rp_world_destroy(run->world);
    free(save);
    run->world = loaded;
}

static void travel_in_time(trial *run) {
    step(run);
    if (one_in(run, 2)) {
        save_and_load(run);
    } else if (run->snapshot) {
        assert_int_equal(rp_world_restore(run->world, run->snapshot, run->snapshot_size), RP_OK);
        run->book = run->book_at_snapshot;
        free(run->snapshot);
        run->snapshot = nullptr;
    } else {
        run->snapshot = take_snapshot(run->world, &run->snapshot_size);
        run->book_at_snapshot = run->book;
    }
    review(run, nullptr, 0, RP_OK);
}

static void meddle(trial *run) {
    rp_actor actor = any_actor(run);
    rp_command commands[] = {
        { RP_COMMAND_SET, .name = rp_name_of("pack_size"), .amount = random_between(&run->seed, -1, 12) },
        { RP_COMMAND_SET, .name = rp_name_of("grip"), .amount = random_below(&run->seed, 5) },
        { RP_COMMAND_APPLY, .name = rp_name_of("burden") },
        { RP_COMMAND_DAMAGE, .amount = random_below(&run->seed, 150) },
        { RP_COMMAND_RESPAWN, .point.x = (float)random_between(&run->seed, 0, 3) },
    };
    rp_command command = commands[random_below(&run->seed, sizeof commands / sizeof *commands)];
    command.actor = actor;
    send(run, command);
}

static void sweep_the_floor(trial *run) {
    while (run->book.ground_count > MOST_ON_GROUND) {
        rp_stack litter = run->book.ground[0];
        rp_command command = { RP_COMMAND_DESTROY, .from.item = litter.id };
        assert_int_equal(rp_world_command(run->world, &command), RP_OK);
        ledger_add(&run->book, litter.name, -(int64_t)litter.count);
        hear_pending(run);
    }
}

static void take_turn(trial *run) {
    sweep_the_floor(run);
    send(run, any_command(run));
    uint32_t choice = random_below(&run->seed, 200);
    if (choice < 15) {
        send_transaction(run);
    } else if (choice < 30) {
        meddle(run);
    } else if (choice < 45) {
        step(run);
    } else if (choice < 50) {
        preview(run);
    } else if (choice < 53 && run->book.ground_count > 0) {
        contest_one_item(run);
    } else if (choice == 53) {
        travel_in_time(run);
    }
}

static names names_of(const rp_rules *rules, uint32_t kind) {
    names all;
    all.count = rp_rules_names(rules, kind, all.at, MOST_NAMES);
    assert_in_range(all.count, 1, MOST_NAMES);
    return all;
}

static void random_commands_lose_nothing_and_leave_nothing_behind(void **) {
    trial *run = calloc(1, sizeof *run);
    run->seed = 4;
    game played = game_begin(dungeon, nullptr);
    run->rules = played.rules;
    run->items = names_of(run->rules, RP_KIND_ITEM);
    run->perks = names_of(run->rules, RP_KIND_PERK);
    run->tags = names_of(run->rules, RP_KIND_TAG);
    run->world = played.world;
    run->fitting_room = rp_world_create(run->rules, nullptr, nullptr);
    run->empty_room = take_snapshot(run->fitting_room, &run->empty_room_size);
    for (uint32_t place = 0; place < ACTORS; place++) {
        run->actors[place] = rp_actor_spawn(run->world, &(rp_actor_desc){ rp_name_of("subject") });
    }
    hear_pending(run);
    ledger_audit(&run->book, run->world, true);

    for (uint32_t turn = 0; turn < COMMANDS; turn++) {
        take_turn(run);
    }

    /* The commands were varied enough to mean something. */
    for (uint32_t kind = RP_COMMAND_GIVE; kind < RP_COMMAND_KIND_COUNT; kind++) {
        assert_in_range(run->done[kind], 50, COMMANDS);
    }
    for (uint32_t reason = RP_REASON_NO_SLOT; reason <= RP_REASON_REACH; reason++) {
        assert_in_range(run->refused[reason], 5, COMMANDS);
    }
    assert_true(run->errors > 1000 && run->transactions > 100);
    free(run->snapshot);
    free(run->empty_room);
    rp_world_destroy(run->world);
    rp_world_destroy(run->fitting_room);
    rp_rules_destroy(run->rules);
    free(run);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_commands_lose_nothing_and_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
