/* The table of steps. Most are one command, read from a map by a list of fields. */
#include <stdlib.h>
#include <string.h>

#include "scenario.h"

/* ---- Readers that fill in several parts of a command ---- */

/* "a.bag.2"; "a.bag" for its first slot; "a.bag.any" for wherever items fit in it; or, if allowed, "a" for any slot. */
static void read_slot(scenario *test, const rp_node *node, bool may_be_actor, rp_actor *actor, rp_slot *slot) {
    const char *rest = nullptr;
    const player *holder = find_player(test, node, &rest);
    if (!holder) {
        return;
    }
    *actor = holder->input.actor;
    if (!*rest && !may_be_actor) {
        fault(test, node, "expected a slot, as in %s.bag.0", holder->name);
    }
    const rp_group_info *group = *rest ? find_group(test, node, holder, rest) : nullptr;
    if (!group) {
        return;
    }
    slot->group = group->name;
    match_group(test, holder, rest, &rest);
    const char *end = *rest ? after_index(rest, &slot->index) : "";
    if (may_be_actor && !strcmp(rest, "any")) {
        slot->index = RP_ANY_SLOT;
    } else if (!end || *end) {
        fault(test, node, "in '%s': expected the number of a slot, from 0, not '%s'", node->text, rest);
    }
}

static void read_from(scenario *test, const rp_node *node, void *out) {
    rp_command *command = out;
    read_slot(test, node, false, &command->actor, &command->from);
}

static void read_receiver(scenario *test, const rp_node *node, void *out) {
    rp_command *command = out;
    read_slot(test, node, true, &command->actor, &command->to);
}

static void read_destination(scenario *test, const rp_node *node, void *out) {
    rp_command *command = out;
    read_slot(test, node, true, &command->other, &command->to);
}

/* A slot, or a way to count along them, as in "a.next". */
static void read_selection(scenario *test, const rp_node *node, void *out) {
    static const char *const ways[] = { [RP_SELECT_NEXT] = "next",
                                        [RP_SELECT_PREVIOUS] = "previous",
                                        [RP_SELECT_NEXT_SLOT] = "next_slot",
                                        [RP_SELECT_PREVIOUS_SLOT] = "previous_slot" };
    rp_command *command = out;
    const char *rest = nullptr;
    const player *holder = match_player(test, node->text, &rest);
    for (uint32_t way = RP_SELECT_NEXT; holder && way < COUNT_OF(ways); way++) {
        if (!strcmp(rest, ways[way])) {
            command->actor = holder->input.actor;
            command->index = way;
            return;
        }
    }
    read_slot(test, node, false, &command->actor, &command->to);
}

/* "a.reload" */
static void read_ability(scenario *test, const rp_node *node, void *out) {
    rp_command *command = out;
    const char *rest = nullptr;
    const player *user = find_player(test, node, &rest);
    if (user) {
        command->actor = user->input.actor;
        command->name = find_name(test, node, rest, RP_KIND_ABILITY);
    }
}

/* A zone of the target, or one of its bones if those are wanted. Any other name would silently scale by 1. */
static rp_name find_body_part(scenario *test, const rp_node *node, rp_actor target, bool wants_bone) {
    rp_actor_info info;
    if (!require_scalar(test, node, "a name") || rp_actor_read(test->world, target, &info) != RP_OK) {
        return 0;
    }
    uint32_t bone_count = wants_bone ? rp_actor_hitboxes(test->world, target, nullptr, 0) : 0;
    rp_part *bones = allocate(bone_count, sizeof *bones);
    rp_actor_hitboxes(test->world, target, bones, bone_count);
    uint32_t total = 0;
    uint32_t count = 0;
    const char **names = names_of(test->rules, RP_KIND_NAME, &total);
    for (uint32_t i = 0; i < total; i++) {
        bool fits = rp_rules_has_zone(test->rules, info.type, rp_name_of(names[i]));
        for (const rp_part *bone = bones; bone < bones + bone_count; bone++) {
            fits |= bone->name == rp_name_of(names[i]);
        }
        names[count] = names[i];
        count += fits;
    }
    find_choice(test, node, wants_bone ? "bone" : "zone", node->text, names, count);
    free(names);
    free(bones);
    return rp_name_of(node->text);
}

/* These two follow the target in a list of fields. */
static void read_zone(scenario *test, const rp_node *node, void *out) {
    rp_command *command = out;
    command->zone = find_body_part(test, node, command->actor, false);
}

static void read_bone(scenario *test, const rp_node *node, void *out) {
    rp_command *command = out;
    command->bone = find_body_part(test, node, command->actor, true);
}

static void read_perks(scenario *test, const rp_node *node, void *out) {
    rp_value *perks = out;
    if (item_count(node) > RP_MAX_VALUES) {
        fault(test, node, "a step can give at most %d perks", RP_MAX_VALUES);
        return;
    }
    for (uint32_t i = 0; i < item_count(node); i++) {
        const rp_node *perk = item_at(node, i);
        if (require_scalar(test, perk, "a perk's name")) {
            perks[i].name = find_name(test, perk, perk->text, RP_KIND_PERK);
        }
    }
}

static void read_grounded(scenario *test, const rp_node *node, void *out) {
    uint32_t grounded = 1;
    read_boolean(test, node, &grounded);
    *(uint32_t *)out |= grounded ? 0 : RP_COMMAND_AIRBORNE;
}

static void read_fresh_items(scenario *test, const rp_node *node, void *out) {
    uint32_t fresh = 0;
    read_boolean(test, node, &fresh);
    *(uint32_t *)out |= fresh ? RP_COMMAND_FRESH_ITEMS : 0;
}

/* ---- The fields of commands ---- */

#define NEEDS(key, read, member) { key, read, offsetof(rp_command, member), true }
#define TAKES(key, read, member) { key, read, offsetof(rp_command, member) }
#define NEEDS_NAME(key, kind, member) { key, nullptr, offsetof(rp_command, member), true, kind }
#define TAKES_NAME(key, kind, member) { key, nullptr, offsetof(rp_command, member), false, kind }
#define WHOLE_COMMAND kind /* the member at offset 0 */
#define FIELDS(...) ((const field[]){ __VA_ARGS__, { nullptr } })

#define TARGET NEEDS("target", read_actor, actor)
#define SOURCE TAKES("source", read_actor, source)
#define COUNT TAKES("count", read_count, count)
#define FROM NEEDS("from", read_from, WHOLE_COMMAND)
#define PERK NEEDS_NAME("perk", RP_KIND_PERK, name)
#define ABILITY NEEDS("ability", read_ability, WHOLE_COMMAND)
#define DAMAGE_TYPE TAKES_NAME("type", RP_KIND_TAG, type)
#define WHERE_HIT                                                                                                      \
    TAKES("zone", read_zone, WHOLE_COMMAND), TAKES("bone", read_bone, WHOLE_COMMAND), TAKES("at", read_point, point),  \
        TAKES("direction", read_point, direction)

/* ---- Steps that are more than one command ---- */

static void set_bases(scenario *test, const rp_node *value) {
    if (value->kind != RP_NODE_MAP || value->count == 0) {
        fault(test, value, "expected a map, such as {a.health: 50}");
        return;
    }
    for (const rp_entry *entry = value->entries; entry < value->entries + value->count; entry++) {
        const char *name = nullptr;
        const player *owner = find_player(test, entry->key, &name);
        if (owner) {
            const char *after_base = after_word(name, "base");
            rp_command command = { .kind = RP_COMMAND_SET, .actor = owner->input.actor };
            command.name =
                find_name(test, entry->key, after_base && *after_base ? after_base : name, RP_KIND_ATTRIBUTE);
            read_amount(test, entry->value, &command.amount);
            send_command(test, entry->key, &command);
        }
    }
}

static void remove_effect_or_actor(scenario *test, const rp_node *value) {
    static const field effect_fields[] = { NEEDS_NAME("effect", RP_KIND_EFFECT, name), TARGET, { nullptr } };
    static const field actor_fields[] = { NEEDS("actor", read_actor, actor), { nullptr } };
    bool is_actor = value->kind == RP_NODE_SCALAR || rp_node_get(value, "actor");
    rp_command command = { .kind = is_actor ? RP_COMMAND_REMOVE : RP_COMMAND_REMOVE_EFFECT };
    read_fields(test, value, is_actor ? actor_fields : effect_fields, &command);
    send_command(test, value, &command);
}

static void reload_world(scenario *test, const rp_node *value) {
    uint32_t wanted = 1;
    if (value->kind != RP_NODE_EMPTY) {
        read_boolean(test, value, &wanted);
    }
    if (wanted) {
        save_and_load(test, value);
    }
}

/* ---- The table ---- */

typedef struct step_kind {
    const char *name;
    step_function *run;  /* or nullptr, for one command: */
    const field *fields; /* what the step may say of it */
    rp_command command;  /* its kind and defaults */
} step_kind;

static step_function run_transaction;

static const step_kind steps[] = {
    { "expect", check_expectations },
    { "wait", wait_time },
    { "press", press_buttons },
    { "hold", hold_buttons },
    { "release", release_buttons },
    { "aim", aim_actor },
    { "walk", walk_actor },
    { "target", target_actor },
    { "switch_lock", switch_lock },
    { "set", set_bases },
    { "remove", remove_effect_or_actor },
    { "save_and_load", reload_world },
    { "place",
      nullptr,
      FIELDS(NEEDS("actor", read_actor, actor), NEEDS("at", read_point, point), TAKES("yaw", read_yaw, direction),
             TAKES("velocity", read_point, velocity), TAKES("grounded", read_grounded, flags)),
      { RP_COMMAND_PLACE, RP_COMMAND_TELEPORT } },
    { "land",
      nullptr,
      FIELDS(NEEDS("actor", read_actor, actor), NEEDS("speed", read_amount, amount)),
      { RP_COMMAND_LAND } },
    { "respawn",
      nullptr,
      FIELDS(NEEDS("actor", read_actor, actor), TAKES("at", read_point, point), TAKES("yaw", read_yaw, direction),
             TAKES("fresh_items", read_fresh_items, flags)),
      { RP_COMMAND_RESPAWN } },
    { "damage",
      nullptr,
      FIELDS(TARGET, NEEDS("amount", read_amount, amount), SOURCE, DAMAGE_TYPE, WHERE_HIT),
      { RP_COMMAND_DAMAGE } },
    { "hit",
      nullptr,
      FIELDS(TARGET, NEEDS("source", read_actor, source), NEEDS_NAME("ability", RP_KIND_ABILITY, name), WHERE_HIT),
      { RP_COMMAND_HIT } },
    { "heal", nullptr, FIELDS(TARGET, NEEDS("amount", read_amount, amount), SOURCE), { RP_COMMAND_HEAL } },
    { "explode",
      nullptr,
      FIELDS(NEEDS("at", read_point, point), NEEDS("damage", read_amount, amount), NEEDS("radius", read_float, radius),
             SOURCE, TAKES("inner", read_float, inner), TAKES("min", read_amount, minimum),
             TAKES("falloff", read_float, falloff), DAMAGE_TYPE),
      { RP_COMMAND_EXPLODE, .falloff = 1 } },
    { "apply",
      nullptr,
      FIELDS(NEEDS_NAME("effect", RP_KIND_EFFECT, name), TARGET, SOURCE, TAKES("values", read_values, values),
             TAKES("stacks", read_count, count)),
      { RP_COMMAND_APPLY } },
    { "start",
      nullptr,
      FIELDS(ABILITY, TAKES("target", read_actor, other), TAKES("values", read_values, values)),
      { RP_COMMAND_START } },
    { "cancel", nullptr, FIELDS(ABILITY), { RP_COMMAND_CANCEL } },
    { "advance", nullptr, FIELDS(ABILITY), { RP_COMMAND_ADVANCE } },
    { "give",
      nullptr,
      FIELDS(NEEDS_NAME("item", RP_KIND_ITEM, name), NEEDS("to", read_receiver, WHOLE_COMMAND), COUNT,
             TAKES("perks", read_perks, values)),
      { RP_COMMAND_GIVE } },
    { "move", nullptr, FIELDS(FROM, NEEDS("to", read_destination, WHOLE_COMMAND), COUNT), { RP_COMMAND_MOVE } },
    { "drop", nullptr, FIELDS(FROM, COUNT), { RP_COMMAND_DROP } },
    { "select", nullptr, FIELDS(NEEDS("slot", read_selection, WHOLE_COMMAND)), { RP_COMMAND_SELECT } },
    { "sort", nullptr, FIELDS(FROM), { RP_COMMAND_SORT } },
    { "use", nullptr, FIELDS(FROM, TAKES("target", read_actor, other)), { RP_COMMAND_USE } },
    { "pick_up", nullptr, FIELDS(NEEDS("to", read_receiver, WHOLE_COMMAND), COUNT), { RP_COMMAND_PICK_UP } },
    { "destroy", nullptr, FIELDS(FROM, COUNT), { RP_COMMAND_DESTROY } },
    { "consume",
      nullptr,
      FIELDS(NEEDS_NAME("item", RP_KIND_ITEM, name), NEEDS("from", read_actor, actor), COUNT),
      { RP_COMMAND_DESTROY } },
    { "attach_perk", nullptr, FIELDS(FROM, PERK, TAKES("values", read_values, values)), { RP_COMMAND_ATTACH_PERK } },
    { "remove_perk", nullptr, FIELDS(FROM, PERK), { RP_COMMAND_REMOVE_PERK } },
    { "set_item",
      nullptr,
      FIELDS(FROM, NEEDS_NAME("attribute", RP_KIND_ATTRIBUTE, name), NEEDS("amount", read_amount, amount)),
      { RP_COMMAND_SET_ITEM } },
    { "loot",
      nullptr,
      FIELDS(NEEDS_NAME("table", RP_KIND_LOOT, name), TAKES("to", read_receiver, WHOLE_COMMAND),
             TAKES("at", read_point, point), COUNT),
      { RP_COMMAND_LOOT } },
    { "transaction", run_transaction },
};

/* Returns nullptr after a fault. A step that is a bare word leaves `*value` alone. */
static const step_kind *find_step(scenario *test, const rp_node *step, const rp_node **value) {
    bool is_word = step->kind == RP_NODE_SCALAR;
    if (!is_word && (step->kind != RP_NODE_MAP || step->count != 1)) {
        fault(test, step, "expected one step, such as `wait: 1s`; each needs a dash of its own");
        return nullptr;
    }
    const rp_node *name = is_word ? step : step->entries[0].key;
    *value = is_word ? *value : step->entries[0].value;

    const char *names[COUNT_OF(steps)];
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        names[i] = steps[i].name;
    }
    const step_kind *kind = steps + find_choice(test, name, "step", name->text, names, COUNT_OF(steps));
    return test->broken ? nullptr : kind;
}

static void run_transaction(scenario *test, const rp_node *value) {
    uint32_t count = item_count(value);
    rp_command *commands = allocate(count, sizeof(rp_command));
    for (uint32_t i = 0; i < count; i++) {
        const rp_node *fields = item_at(value, i);
        const step_kind *kind = find_step(test, fields, &fields);
        if (kind && kind->command.kind < RP_COMMAND_GIVE) {
            fault(test, item_at(value, i), "a transaction holds only inventory steps, and `%s` is not one", kind->name);
        } else if (kind) {
            commands[i] = kind->command;
            commands[i].flags |= i + 1 < count ? RP_COMMAND_WITH_NEXT : RP_COMMAND_WHOLE;
            read_fields(test, fields, kind->fields, &commands[i]);
        }
    }
    send_commands(test, value, commands, count);
    free(commands);
}

void run_step(scenario *test, const rp_node *step) {
    rp_node nothing = { .file = step->file, .text = "", .line = step->line, .column = step->column };
    const rp_node *value = &nothing;
    const step_kind *kind = find_step(test, step, &value);
    if (kind && kind->run) {
        kind->run(test, value);
    } else if (kind) {
        rp_command command = kind->command;
        read_fields(test, value, kind->fields, &command);
        send_command(test, value, &command);
    }
}
