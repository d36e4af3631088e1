/* Running orders: one, several as a whole, or one only to see what it would do. */
#include "base/error.h"
#include "inventory/hand.h"
#include "inventory/inventory.h"
#include "inventory/orders.h"

static rp_status verdict(rp_world *world, const order *wish) {
    return wish->refusal ? rpi_refuse(world, wish->command->actor, wish->about, wish->refusal) : RP_OK;
}

static rp_status run(rp_world *world, const rp_command *command, order *wish) {
    rp_status status = rpi_order_read(world, command, wish);
    if (status) {
        return status;
    }
    rpi_order_obey(world, wish, nullptr);
    return verdict(world, wish);
}

static rp_status read_undoable(rp_world *world, const rp_command *command, order *wish) {
    if (command->kind == RP_COMMAND_USE) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "using an item cannot be taken back or previewed");
    }
    return rpi_order_read(world, command, wish);
}

rp_status rpi_inventory_transact(rp_world *world, const rp_command *commands, uint32_t count) {
    checkpoint saved = rpi_checkpoint_begin(world);
    order wish = {};
    rp_status status = RP_OK;
    for (uint32_t index = 0; index < count && !status && !wish.refusal; index++) {
        status = read_undoable(world, &commands[index], &wish);
        wish.move.whole = true;
        if (!status) {
            rpi_order_obey(world, &wish, &saved);
        }
    }
    rpi_checkpoint_end(world, &saved, status || wish.refusal);
    return status ? status : verdict(world, &wish);
}

/* Whether new items fit is known only once they have been put away. */
rp_status rpi_inventory_command(rp_world *world, rp_command *command) {
    bool makes_items = command->kind == RP_COMMAND_GIVE || command->kind == RP_COMMAND_LOOT;
    order wish;
    return makes_items && (command->flags & RP_COMMAND_WHOLE) ? rpi_inventory_transact(world, command, 1)
                                                              : run(world, command, &wish);
}

rp_status rpi_inventory_find_use(rp_world *world, const rp_command *command, item_use *use) {
    order wish;
    rp_status status = run(world, command, &wish);
    if (!status) {
        const item_state *item = slot_at(world, wish.move.giver, wish.move.from);
        *use = (item_use){ wish.move.giver, &world->rules->starts.at[item_def_of(world, item)->use],
                           rpi_item_context(wish.move.giver, item) };
    }
    return status;
}

/* The ability's cost may have taken the item already. */
void rpi_inventory_used(rp_world *world, const item_use *use) {
    slot_ref slot = rpi_find_slot(world, use->actor, use->where.item, ALL_ROLES);
    if (slot.group && !world->rules->items.at[use->where.item_type].reusable) {
        rpi_destroy(world, use->actor, slot, 1);
    }
}

/* ---- Previews ---- */

/* The current value of every variable, by row. */
static double *read_all(rp_world *world, actor_state *actor) {
    double *values = SCRATCH(double, world, world->rules->variables.count);
    for (uint32_t variable = 0; values && variable < world->rules->variables.count; variable++) {
        values[variable] = attribute_value(world, actor, variable);
    }
    return values;
}

static double *read_outcome(rp_world *world, order *wish, actor_state *actor) {
    checkpoint saved = rpi_checkpoint_begin(world);
    rpi_checkpoint_save_actor(world, &saved, actor);
    rpi_order_obey(world, wish, &saved);
    rpi_hand_follow(world, actor);
    rpi_hand_switch(world, actor);
    rpi_checkpoint_foresee(world, actor, true);
    double *values = read_all(world, actor);
    rpi_checkpoint_end(world, &saved, true);
    return values;
}

rp_status rpi_inventory_preview(rp_world *world, actor_state *actor, const rp_command *command,
                                rp_item_preview *preview, rp_attribute_change *changes, uint32_t capacity) {
    order wish = {};
    rp_status status = read_undoable(world, command, &wish);
    if (status) {
        return status;
    }
    const double *before = read_all(world, actor);
    const double *after = read_outcome(world, &wish, actor);
    *preview = (rp_item_preview){ .refusal = wish.refusal };
    for (uint32_t row = 1; !world->failed && !wish.refusal && row < world->rules->variables.count; row++) {
        if (before[row] != after[row] && preview->count++ < capacity) {
            rp_name name = symbol_hash(world->rules, world->rules->variables.at[row].name);
            changes[preview->count - 1] = (rp_attribute_change){ name, before[row], after[row] };
        }
    }
    return world->failed ? RP_ERROR_MEMORY : RP_OK;
}
