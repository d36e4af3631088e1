/* Checking and obeying inventory commands. What could never be right is an error; what may only be late is refused. */
#include "inventory/orders.h"

#include "base/error.h"
#include "inventory/grants.h"
#include "inventory/hand.h"
#include "inventory/inventory.h"
#include "inventory/loot.h"
#include "state/host.h"

static uint32_t count_or_one(const order *wish) {
    return wish->command->count ? wish->command->count : 1;
}

static item_state *subject_of(const rp_world *world, const order *wish) {
    return slot_at(world, wish->move.giver, wish->move.from);
}

static uint32_t value_count(const rp_command *command) {
    uint32_t count = 0;
    while (count < RP_MAX_VALUES && command->values[count].name) {
        count++;
    }
    return count;
}

/* ---- Each kind, which returns the RP_REASON_ why it was refused, or 0 ---- */

static uint32_t obey_give(rp_world *world, const order *wish) {
    const rp_command *command = wish->command;
    actor_state *actor = wish->move.taker;
    item_state item = rpi_item_make(world, wish->row, count_or_one(wish));
    item.rarity = command->type ? rpi_rules_find(world->rules, RP_KIND_NAME, command->type) : 0;
    for (uint32_t index = 0; index < value_count(command); index++) {
        uint32_t perk = rpi_rules_find(world->rules, RP_KIND_PERK, command->values[index].name);
        rpi_perk_attach(world, actor, &item, perk, (bindings){});
    }
    rpi_item_refresh(world, actor, &item);
    intake into = intake_of(world, actor, wish->move.to);
    uint32_t objection = rpi_hand_over(world, &into, &item);
    return wish->move.whole ? objection : 0;
}

static uint32_t obey_move(rp_world *world, const order *wish) {
    return rpi_move_items(world, &wish->move);
}

static uint32_t obey_drop(rp_world *world, const order *wish) {
    rpi_drop(world, wish->move.giver, wish->move.from, wish->move.count);
    return 0;
}

static uint32_t obey_select(rp_world *world, const order *wish) {
    actor_state *actor = wish->move.giver;
    uint32_t how = wish->command->index;
    if (how == RP_SELECT_SLOT && !is_active_slot(world, actor, wish->move.to)) {
        return RP_REASON_NO_SLOT;
    }
    rpi_hand_follow(world, actor);
    rpi_hand_select(world, actor, how == RP_SELECT_SLOT ? wish->move.to : rpi_hand_step(world, actor, how));
    return 0;
}

static uint32_t obey_sort(rp_world *world, const order *wish) {
    rpi_sort(world, wish->move.giver, wish->move.from.group);
    return 0;
}

/* The world starts the ability. */
static uint32_t obey_use(rp_world *world, const order *wish) {
    const item_state *item = subject_of(world, wish);
    return item_def_of(world, item)->use && !item->broken ? 0 : RP_REASON_NOT_GRANTED;
}

static uint32_t obey_pick_up(rp_world *world, const order *wish) {
    return rpi_pick_up(world, wish->command->from.item, &wish->move);
}

static uint32_t destroy_on_ground(rp_world *world, uint32_t id, uint32_t count) {
    ground_state *lying = rpi_find_on_ground(world, id);
    if (!lying || lying->item.count < count) {
        return RP_REASON_NO_ITEM;
    }
    item_state part = rpi_ground_take(world, lying, count ? count : lying->item.count);
    rpi_item_free(world, &part);
    return 0;
}

static uint32_t obey_destroy(rp_world *world, const order *wish) {
    actor_state *actor = wish->move.giver;
    if (!actor) {
        return destroy_on_ground(world, wish->command->from.item, wish->move.count);
    }
    if (wish->move.from.group) {
        rpi_destroy(world, actor, wish->move.from, wish->move.count);
    } else if (rpi_count_items(world, actor, wish->row) >= count_or_one(wish)) {
        rpi_inventory_take(world, actor, wish->row, count_or_one(wish));
    } else {
        return RP_REASON_NO_ITEM;
    }
    return 0;
}

/* The stack is the same before and after, and the event tells a UI to read it again. */
static uint32_t report_altered(rp_world *world, const order *wish) {
    item_state *item = subject_of(world, wish);
    rpi_item_refresh(world, wish->move.giver, item);
    rpi_slot_changed(world, wish->move.giver, wish->move.from, stack_of(world, item));
    rpi_check_breakage(world, wish->move.giver, wish->move.from);
    return 0;
}

static uint32_t obey_attach_perk(rp_world *world, const order *wish) {
    item_state *item = subject_of(world, wish);
    if (!rpi_perk_fits(world, item, wish->row)) {
        return RP_REASON_NOT_ACCEPTED;
    }
    binding given[RP_MAX_VALUES];
    uint32_t count = value_count(wish->command);
    for (uint32_t index = 0; index < count; index++) {
        const rp_value *value = &wish->command->values[index];
        given[index] = (binding){ rpi_rules_find(world->rules, RP_KIND_VALUE, value->name), amount_snap(value->value) };
    }
    rpi_perk_attach(world, wish->move.giver, item, wish->row, (bindings){ given, count });
    return report_altered(world, wish);
}

static uint32_t obey_remove_perk(rp_world *world, const order *wish) {
    item_state *item = subject_of(world, wish);
    perk_state *perk = rpi_find_perk(world, item, wish->row);
    if (!perk) {
        return RP_REASON_NO_ITEM;
    }
    rpi_list_free(world, &perk->values);
    LIST_REMOVE(perk_state, world, &item->perks, perk);
    return report_altered(world, wish);
}

static uint32_t obey_set_item(rp_world *world, const order *wish) {
    item_state *item = subject_of(world, wish);
    attribute_state *attribute = attribute_among(world, item->attributes, wish->row);
    if (!attribute) {
        return RP_REASON_NO_ITEM;
    }
    write_base(world, (attribute_ref){ attribute, wish->move.giver, item }, wish->command->amount);
    return report_altered(world, wish);
}

static uint32_t obey_loot(rp_world *world, const order *wish) {
    actor_state *actor = wish->move.taker;
    context where = actor ? context_of(actor) : (context){ .stacks = 1 };
    if (!actor) {
        rpi_loot_drop(world, &where, wish->row, count_or_one(wish), rpi_point_in(world, wish->command->point));
        return 0;
    }
    uint32_t objection =
        rpi_loot_give(world, &where, wish->row, count_or_one(wish), intake_of(world, actor, wish->move.to));
    return wish->move.whole ? objection : 0;
}

/* What a kind of command reads or touches. */
enum { FROM = 1, TO = 2, GROUND = 4, ACTOR_OPTIONAL = 8 };

typedef struct order_kind {
    uint32_t (*obey)(rp_world *world, const order *wish);
    uint32_t uses;
    uint32_t names; /* the RP_KIND_ of `name`, or 0 if it names nothing */
} order_kind;

#define KIND(kind) [RP_COMMAND_##kind - RP_COMMAND_GIVE]
static const order_kind kinds[RP_COMMAND_KIND_COUNT - RP_COMMAND_GIVE] = {
    KIND(GIVE) = { obey_give, TO | GROUND, RP_KIND_ITEM },
    KIND(MOVE) = { obey_move, FROM | TO },
    KIND(DROP) = { obey_drop, FROM | GROUND },
    KIND(SELECT) = { obey_select, TO },
    KIND(SORT) = { obey_sort },
    KIND(USE) = { obey_use, FROM },
    KIND(PICK_UP) = { obey_pick_up, TO | GROUND },
    KIND(DESTROY) = { obey_destroy, FROM | ACTOR_OPTIONAL, RP_KIND_ITEM },
    KIND(ATTACH_PERK) = { obey_attach_perk, FROM, RP_KIND_PERK },
    KIND(REMOVE_PERK) = { obey_remove_perk, FROM, RP_KIND_PERK },
    KIND(SET_ITEM) = { obey_set_item, FROM, RP_KIND_ATTRIBUTE },
    KIND(LOOT) = { obey_loot, TO | GROUND | ACTOR_OPTIONAL, RP_KIND_LOOT },
};

/* RP_COMMAND_DESTROY takes a slot or a name, never both. */
static order_kind kind_of(const rp_command *command) {
    order_kind kind = kinds[command->kind - RP_COMMAND_GIVE];
    if (command->kind == RP_COMMAND_DESTROY) {
        bool by_name = command->actor && !command->from.group && !command->from.item;
        kind.uses = !command->actor ? GROUND | ACTOR_OPTIONAL : by_name ? 0 : FROM;
        kind.names = by_name ? kind.names : 0;
    }
    return kind;
}

/* ---- Reading ---- */

slot_ref rpi_slot_named(const rp_world *world, const actor_state *actor, const rp_slot *slot) {
    return slot->group ? (slot_ref){ rpi_find_group(world, actor, slot->group), slot->index }
                       : rpi_find_slot(world, actor, slot->item, ALL_ROLES);
}

static rp_status read_actor(rp_world *world, rp_actor handle, actor_state **actor) {
    *actor = find_actor(world, handle);
    if (!*actor) {
        return rpi_fail(&world->error, RP_ERROR_STALE, "there is no actor %u", handle);
    }
    if ((*actor)->flags & ACTOR_PROXY) {
        return rpi_fail(&world->error, RP_ERROR_STATE, "actor %u is simulated on another machine", handle);
    }
    return RP_OK;
}

static rp_status read_slot(rp_world *world, const actor_state *actor, const rp_slot *named, slot_ref *slot) {
    *slot = rpi_slot_named(world, actor, named);
    if (named->group && !slot->group) {
        return rpi_fail(&world->error, RP_ERROR_NAME, "actor %u has no group of slots called '%s'", actor->handle,
                        rp_rules_text(world->rules, named->group));
    }
    return RP_OK;
}

static rp_status check_values(rp_world *world, const rp_command *command, uint32_t kind) {
    for (uint32_t index = 0; index < value_count(command); index++) {
        if (!rpi_command_row(world, kind, command->values[index].name)) {
            return RP_ERROR_NAME;
        }
    }
    return RP_OK;
}

static rp_status check_give(rp_world *world, const order *wish) {
    const rp_command *command = wish->command;
    if (command->count > most_items(world, wish->row)) {
        return rpi_fail(&world->error, RP_ERROR_LIMIT, "at most %u stacks can be given at once", MAX_NEW_STACKS);
    }
    if (command->type && !rpi_command_row(world, RP_KIND_NAME, command->type)) {
        return RP_ERROR_NAME;
    }
    return check_values(world, command, RP_KIND_PERK);
}

static rp_status demand(rp_world *world, bool condition, const char *otherwise) {
    return condition ? RP_OK : rpi_fail(&world->error, RP_ERROR_ARGUMENT, "%s", otherwise);
}

static rp_status check_particulars(rp_world *world, order *wish) {
    const rp_command *command = wish->command;
    transfer *move = &wish->move;
    switch (command->kind) {
    case RP_COMMAND_GIVE:
        return check_give(world, wish);
    case RP_COMMAND_SELECT:
        return demand(world, command->index <= RP_SELECT_PREVIOUS_SLOT, "`index` is not an RP_SELECT_ constant");
    case RP_COMMAND_SORT:
        move->from.group = move->giver ? rpi_find_group(world, move->giver, command->from.group) : 0;
        return demand(world, move->from.group && role_of(world, move->giver, move->from.group) == ROLE_BAG,
                      "only one of the actor's bags can be sorted");
    case RP_COMMAND_ATTACH_PERK:
        return check_values(world, command, RP_KIND_VALUE);
    case RP_COMMAND_LOOT:
        return command->count > MAX_LOOT_DRAWS
                   ? rpi_fail(&world->error, RP_ERROR_LIMIT, "loot is rolled at most %u times at once", MAX_LOOT_DRAWS)
                   : RP_OK;
    default:
        return RP_OK;
    }
}

rp_status rpi_order_read(rp_world *world, const rp_command *command, order *wish) {
    if (command->kind < RP_COMMAND_GIVE || command->kind >= RP_COMMAND_KIND_COUNT) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "command kind %u is not an inventory command", command->kind);
    }
    order_kind kind = kind_of(command);
    *wish = (order){ command, { .count = command->count, .whole = command->flags & RP_COMMAND_WHOLE } };
    transfer *move = &wish->move;
    rp_status status =
        command->actor || !(kind.uses & ACTOR_OPTIONAL) ? read_actor(world, command->actor, &move->giver) : RP_OK;
    move->taker = move->giver;
    if (!status && command->kind == RP_COMMAND_MOVE && command->other) {
        status = read_actor(world, command->other, &move->taker);
    }
    if (!status && move->giver && (kind.uses & FROM)) {
        status = read_slot(world, move->giver, &command->from, &move->from);
    }
    if (!status && move->taker && (kind.uses & TO)) {
        status = read_slot(world, move->taker, &command->to, &move->to);
    }
    if (!status && kind.names) {
        wish->about = command->name;
        wish->row = rpi_command_row(world, kind.names, command->name);
        status = wish->row ? RP_OK : RP_ERROR_NAME;
    }
    return status ? status : check_particulars(world, wish);
}

/* ---- Obeying ---- */

static bool holds_named_item(const rp_world *world, const actor_state *actor, slot_ref slot, const rp_slot *named) {
    const item_state *item = item_in(world, actor, slot);
    return !named->item || (item && item->id == named->item);
}

static uint32_t find_subject(const rp_world *world, order *wish) {
    transfer *move = &wish->move;
    if (!move->giver) {
        return RP_REASON_NO_ITEM;
    }
    const item_state *item = item_in(world, move->giver, move->from);
    if (!item || !holds_named_item(world, move->giver, move->from, &wish->command->from)) {
        return move->from.group && !slot_exists(world, move->giver, move->from) ? RP_REASON_NO_SLOT : RP_REASON_NO_ITEM;
    }
    wish->about = stack_of(world, item).name;
    move->count = move->count ? move->count : item->count;
    return move->count > item->count ? RP_REASON_NO_ITEM : 0;
}

void rpi_order_obey(rp_world *world, order *wish, checkpoint *saved) {
    order_kind kind = kind_of(wish->command);
    const transfer *move = &wish->move;
    if (saved && move->giver) {
        rpi_checkpoint_save_actor(world, saved, move->giver);
        rpi_checkpoint_save_actor(world, saved, move->taker);
    }
    if (saved && (kind.uses & GROUND)) {
        rpi_checkpoint_save_ground(world, saved);
    }
    wish->refusal = kind.uses & FROM ? find_subject(world, wish) : 0;
    if (!wish->refusal && move->taker && (kind.uses & TO) &&
        !holds_named_item(world, move->taker, move->to, &wish->command->to)) {
        wish->refusal = RP_REASON_NO_ITEM;
    }
    if (!wish->refusal && !world->failed) {
        wish->refusal = kind.obey(world, wish);
    }
}
