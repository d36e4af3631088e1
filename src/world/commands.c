/* Commands: every change from outside but an input. Each is checked whole before it changes anything. */
#include "world/commands.h"

#include <inttypes.h>
#include <riposte/actor.h>

#include "combat/life.h"
#include "combat/shots.h"
#include "inventory/inventory.h"
#include "motion/motion.h"
#include "state/host.h"
#include "stats/prefetch.h"
#include "world/match.h"
#include "world/settle.h"

static bool has_no_measures(const rp_command *command) {
    uint64_t words[(offsetof(rp_command, from) - offsetof(rp_command, amount)) / sizeof(uint64_t)];
    memcpy(words, (const char *)command + offsetof(rp_command, amount), sizeof words);
    uint64_t bits = 0;
    for (size_t index = 0; index < COUNT_OF(words); index++) {
        bits |= words[index];
    }
    return bits == 0;
}

static bool measures_are_valid(const rp_world *world, const rp_command *command) {
    return amount_is_valid(command->amount) && amount_is_valid(command->minimum) &&
           rpi_point_is_valid(world, command->point) && rpi_point_is_valid(world, command->velocity) &&
           vec3_in_range(command->direction) && rpi_point_is_valid(world, vec3(command->radius, command->inner, 0)) &&
           float_abs(command->falloff) <= 1e6f;
}

rp_status rpi_command_check(rp_world *world, const rp_command *command) {
    if (command->kind == RP_COMMAND_NONE || command->kind >= RP_COMMAND_KIND_COUNT) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "%" PRIu32 " is no kind of command", command->kind);
    }
    bool valid = command->team <= MAX_TEAM && (has_no_measures(command) || measures_are_valid(world, command));
    for (uint32_t index = 0; index < RP_MAX_VALUES && command->values[index].name; index++) {
        valid = valid && amount_is_valid(command->values[index].value);
    }
    return valid ? RP_OK
                 : rpi_fail(&world->error, RP_ERROR_ARGUMENT,
                            "the command has a number that is not finite or is out of range");
}

/* ---- Actors ---- */

static rp_status spawn(rp_world *world, rp_command *command, actor_state *) {
    birth newborn = { .type = rpi_command_row(world, RP_KIND_ACTOR, command->name),
                      .team = command->team,
                      .drive = command->flags & RP_DRIVE_ALL,
                      .user_tag = command->index,
                      .position = rpi_point_in(world, command->point),
                      .facing = rpi_direction_in(world, command->direction),
                      .expires = NEVER };
    if (!newborn.type) {
        return RP_ERROR_NAME;
    }
    rp_status status = rpi_reserve_actor(world, newborn.type);
    const actor_state *actor = status == RP_OK ? rpi_spawn(world, &newborn) : nullptr;
    command->actor = actor ? actor->handle : 0;
    return status;
}

static rp_status remove_actor(rp_world *world, rp_command *, actor_state *actor) {
    rpi_dismiss(world, actor);
    return RP_OK;
}

static rp_status place(rp_world *world, rp_command *command, actor_state *actor) {
    actor->position = rpi_point_in(world, command->point);
    actor->velocity = rpi_point_in(world, command->velocity);
    actor->knockback = vec3(0, 0, 0);
    rpi_look(actor, rpi_direction_in(world, command->direction), true);
    /* The mover finds the ground for itself. */
    bool grounded = !(command->flags & RP_COMMAND_AIRBORNE) && !(actor->flags & RP_DRIVE_MOVE);
    actor->flags = grounded ? actor->flags | ACTOR_GROUNDED : actor->flags & ~(uint32_t)ACTOR_GROUNDED;
    if (command->flags & RP_COMMAND_TELEPORT) {
        rpi_pose_cut(world, actor);
    }
    if (actor->flags & (RP_DRIVE_MOVE | RP_DRIVE_POSE)) {
        wake(world, actor);
    }
    unpose(world, actor);
    return RP_OK;
}

static rp_status respawn(rp_world *world, rp_command *command, actor_state *actor) {
    rpi_stop_doing(world, actor);
    place(world, command, actor);
    rpi_revive(world, actor, command->flags & RP_COMMAND_FRESH_ITEMS);
    return RP_OK;
}

static rp_status land(rp_world *world, rp_command *command, actor_state *actor) {
    if (is_alive(actor)) {
        rpi_land(world, actor, (float)number_abs(command->amount));
    }
    return RP_OK;
}

static rp_status change_team(rp_world *world, rp_command *command, actor_state *actor) {
    FOR_EACH (actor_state, member, world, world->state.actors) {
        if (member == actor || (member->type && member->owner == actor->handle)) {
            member->team = command->team;
            member->side = side_of(member);
            unpose(world, member);
        }
    }
    return RP_OK;
}

static rp_status write_attribute(rp_world *world, rp_command *command, actor_state *actor) {
    uint32_t variable = rpi_command_row(world, RP_KIND_ATTRIBUTE, command->name);
    attribute_ref ref = find_attribute(world, actor, variable);
    if (!variable) {
        return RP_ERROR_NAME;
    }
    if (!ref.attribute) {
        return rpi_fail(&world->error, RP_ERROR_NAME, "the actor has no attribute '%s'",
                        rp_rules_text(world->rules, command->name));
    }
    write_base(world, ref, command->amount + (command->kind == RP_COMMAND_CHANGE ? ref.attribute->base : 0));
    return RP_OK;
}

/* ---- Damage ---- */

static rp_status strike(rp_world *world, rp_command *command, actor_state *) {
    hit *blow = nullptr;
    rp_status status = rpi_command_hit(world, command, &blow);
    if (status == RP_OK) {
        (command->kind == RP_COMMAND_HEAL ? rpi_heal : queue_hit)(world, blow);
    }
    return status;
}

static rp_status explode(rp_world *world, rp_command *command, actor_state *) {
    if (command->amount < 0 || command->minimum < 0 || command->radius < 0 || command->inner < 0 ||
        command->falloff < 0) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "a blast's numbers cannot be negative");
    }
    blast bang = { .attack = world->rules->attacks.at,
                   .center = rpi_point_in(world, command->point),
                   .radius = command->radius / world->desc.units_per_metre,
                   .inner = command->inner / world->desc.units_per_metre,
                   .minimum = command->minimum,
                   .falloff = amount_snap(command->falloff),
                   .damage = { command->amount,
                               command->type ? rpi_command_row(world, RP_KIND_TAG, command->type) : 0 },
                   .cause = command->name };
    context *where = nullptr;
    rp_status status = command->type && !bang.damage.type ? RP_ERROR_NAME : command_context(world, command, &where);
    if (status == RP_OK) {
        rpi_explode(world, where, &bang);
    }
    return status;
}

/* ---- Effects and abilities ---- */

static bool defines(const rp_rules *rules, span defs, uint32_t variable) {
    FOR_SPAN (const value_def, def, rules->values, defs) {
        if (def->variable == variable) {
            return true;
        }
    }
    return false;
}

/* `storage` has room for RP_MAX_VALUES. */
OUT_OF_LINE static rp_status read_values(rp_world *world, const rp_command *command, span defs, binding *storage,
                                         bindings *values) {
    for (*values = (bindings){ storage, 0 }; values->count < RP_MAX_VALUES && command->values[values->count].name;
         values->count++) {
        rp_value given = command->values[values->count];
        storage[values->count] = (binding){ rpi_command_row(world, RP_KIND_VALUE, given.name), given.value };
        if (!storage[values->count].variable) {
            return RP_ERROR_NAME;
        }
        if (!defines(world->rules, defs, storage[values->count].variable)) {
            return rpi_fail(&world->error, RP_ERROR_NAME, "'%s' has no value named '%s'",
                            rp_rules_text(world->rules, command->name), rp_rules_text(world->rules, given.name));
        }
    }
    return RP_OK;
}

static rp_status apply(rp_world *world, rp_command *command, actor_state *actor) {
    uint32_t effect = rpi_command_row(world, RP_KIND_EFFECT, command->name);
    binding storage[RP_MAX_VALUES];
    bindings values = {};
    context *where = nullptr;
    rp_status status = effect ? RP_OK : RP_ERROR_NAME;
    if (effect && command->values[0].name) {
        status = read_values(world, command, world->rules->effects.at[effect].values, storage, &values);
    }
    if (status != RP_OK || (status = command_context(world, command, &where)) != RP_OK) {
        return status;
    }
    uint32_t refusal = rpi_effect_apply(world, where, actor, effect, values, command->count ? command->count : 1);
    return refusal ? rpi_refuse(world, actor->handle, command->name, refusal) : RP_OK;
}

static rp_status remove_effect(rp_world *world, rp_command *command, actor_state *actor) {
    uint32_t row = rpi_command_row(world, RP_KIND_EFFECT, command->name);
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (effect->def == row && (!command->index || effect->id == command->index) && is_removable(world, effect)) {
            rpi_effect_end(world, actor, effect, false);
            break;
        }
    }
    return row ? RP_OK : RP_ERROR_NAME;
}

static rp_status start(rp_world *world, rp_command *command, actor_state *actor) {
    request wish = { .ability = rpi_command_row(world, RP_KIND_ABILITY, command->name),
                     .target = command->other,
                     .granted = true };
    binding storage[RP_MAX_VALUES];
    rp_status status = wish.ability ? read_values(world, command, world->rules->abilities.at[wish.ability].values,
                                                  storage, &wish.values)
                                    : RP_ERROR_NAME;
    if (status != RP_OK) {
        return status;
    }
    if (command->other && !find_actor(world, command->other)) {
        return rpi_fail(&world->error, RP_ERROR_STALE, "the target is gone");
    }
    grant source;
    bool granted = rpi_find_grant(world, actor, wish.ability, nullptr, &source);
    wish.item = source.item;
    uint32_t refusal = granted ? rpi_ability_start(world, actor, &wish) : RP_REASON_NOT_GRANTED;
    return refusal ? rpi_refuse(world, actor->handle, command->name, refusal) : RP_OK;
}

/* A late notify or a second cancel finds nothing running, and that is no fault. */
static rp_status steer_ability(rp_world *world, rp_command *command, actor_state *actor) {
    uint32_t ability = rpi_command_row(world, RP_KIND_ABILITY, command->name);
    activation_state *activation = rpi_running(world, actor, ability);
    if (activation && command->kind == RP_COMMAND_CANCEL) {
        rpi_ability_end(world, actor, activation, true);
    } else if (activation) {
        rpi_timeline_advance(world, actor, activation);
    }
    return ability ? RP_OK : RP_ERROR_NAME;
}

static rp_status use_item(rp_world *world, rp_command *command, actor_state *actor) {
    item_use use;
    rp_status status = rpi_inventory_find_use(world, command, &use);
    if (status != RP_OK) {
        return status;
    }
    request wish = { .ability = use.start->ability, .item = use.where.item, .target = command->other };
    wish.values = rpi_evaluate_values(world, &use.where, use.start->values);
    uint32_t refusal = rpi_ability_start(world, actor, &wish);
    if (refusal) {
        return rpi_refuse(world, actor->handle,
                          symbol_hash(world->rules, world->rules->abilities.at[wish.ability].name), refusal);
    }
    rpi_inventory_used(world, &use);
    return RP_OK;
}

/* The kinds that are not here are the inventory's. */
static const struct {
    rp_status (*perform)(rp_world *world, rp_command *command, actor_state *actor);
    bool without_actor;
} kinds[RP_COMMAND_KIND_COUNT] = {
    [RP_COMMAND_SPAWN] = { spawn, true },
    [RP_COMMAND_REMOVE] = { remove_actor },
    [RP_COMMAND_RESPAWN] = { respawn },
    [RP_COMMAND_PLACE] = { place },
    [RP_COMMAND_LAND] = { land },
    [RP_COMMAND_TEAM] = { change_team },
    [RP_COMMAND_SET] = { write_attribute },
    [RP_COMMAND_CHANGE] = { write_attribute },
    [RP_COMMAND_DAMAGE] = { strike },
    [RP_COMMAND_HIT] = { strike },
    [RP_COMMAND_HEAL] = { strike },
    [RP_COMMAND_EXPLODE] = { explode, true },
    [RP_COMMAND_APPLY] = { apply },
    [RP_COMMAND_REMOVE_EFFECT] = { remove_effect },
    [RP_COMMAND_START] = { start },
    [RP_COMMAND_CANCEL] = { steer_ability },
    [RP_COMMAND_ADVANCE] = { steer_ability },
    [RP_COMMAND_JOIN] = { rpi_match_join, true },
    [RP_COMMAND_LEAVE] = { rpi_match_leave },
    [RP_COMMAND_USE] = { use_item },
};

rp_status rpi_command_perform(rp_world *world, rp_command *command) {
    rp_status status = rpi_command_check(world, command);
    if (status != RP_OK) {
        return status;
    }
    if (!kinds[command->kind].perform) {
        return rpi_inventory_command(world, command);
    }
    actor_state *actor = find_actor(world, command->actor);
    if (!actor && !kinds[command->kind].without_actor) {
        return rpi_fail(&world->error, RP_ERROR_STALE, "there is no actor %" PRIu32, command->actor);
    }
    return kinds[command->kind].perform(world, command, actor);
}

OUT_OF_LINE static rp_status transact(rp_world *world, rp_command *commands, uint32_t count) {
    if (commands[count - 1].flags & RP_COMMAND_WITH_NEXT) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "a transaction has no last command");
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_status status = rpi_command_check(world, &commands[index]);
        if (status != RP_OK) {
            return status;
        }
    }
    return rpi_inventory_transact(world, commands, count);
}

/* A pending switch starts at once. What starts by itself waits for the step, so a host can set up an actor in peace. */
static void start_switch(rp_world *world, rp_actor handle) {
    actor_state *actor = handle ? find_simulated(world, handle) : nullptr;
    if (actor && actor->pending.group && rpi_start_switch(world, actor)) {
        rpi_run_due(world);
    }
}

/* What a player may command is counted for each actor, so that its client can predict the ids of the events. Returns
 * the counter. No such command spawns an actor before its reactions run. */
static uint32_t *begin_command(rp_world *world, const rp_command *command) {
    bool is_players = command->kind < 32 && (PLAYER_COMMANDS | ABILITY_COMMANDS) >> command->kind & 1;
    actor_state *actor = is_players ? find_actor(world, command->actor) : nullptr;
    if (actor) {
        begin_cause(world, actor->handle + ((uint64_t)command->kind << 32), ~(uint64_t)actor->command_count);
        return &actor->command_count;
    }
    begin_cause(world, ~(uint64_t)world->state.commands, (uint64_t)world->state.now);
    return &world->state.commands;
}

rp_status rpi_world_change(rp_world *world, rp_command *commands, uint32_t count) {
    rp_status status = world && commands ? rpi_world_enter(world) : RP_ERROR_ARGUMENT;
    if (status != RP_OK) {
        return status;
    }
    bool observed = is_observed(world);
    if (observed) {
        rpi_call_begin(world, &(api_call){ CALL_COMMANDS, count, commands });
    }
    uint32_t *counter = begin_command(world, commands);
    bool joined = commands->flags & RP_COMMAND_WITH_NEXT;
    status = joined ? transact(world, commands, count) : rpi_command_perform(world, commands);
    bool accepted = status == RP_OK || status == RP_REFUSED;
    *counter += accepted;
    rpi_drain(world, commands->source);
    if (first_timer(world)) {
        rpi_run_due(world);
    }
    for (uint32_t index = 0; accepted && index < count; index++) {
        start_switch(world, commands[index].actor);
        start_switch(world, commands[index].other);
    }
    forget_instant(world);
    status = rpi_world_leave(world, status);
    return observed ? rpi_call_end(world, CALL_COMMANDS, status) : status;
}

rp_status rp_world_command(rp_world *world, rp_command *command) {
    return rpi_world_change(world, command, 1);
}

/* Commands mostly come in runs of one effect, so the last answer is kept. */
typedef struct foresight {
    rp_name effect;
    bool lasts, stacks;
} foresight;

static void prefetch_commands(const rp_world *world, const rp_command *next, foresight *seen) {
    const rp_command *near = &next[PREFETCH_AHEAD / 2];
    const actor_state *actor = occupant(world, near->actor);
    prefetch_head(occupant(world, next[PREFETCH_AHEAD].actor));
    prefetch_short(occupant(world, next[PREFETCH_AHEAD].source), offsetof(actor_state, attacker));
    if (near->kind == RP_COMMAND_APPLY && near->name != seen->effect) {
        const effect_def *def = &world->rules->effects.at[rpi_rules_find(world->rules, RP_KIND_EFFECT, near->name)];
        *seen = (foresight){ near->name, def->life != LIFE_INSTANT, def->stacking };
    }
    if (near->kind == RP_COMMAND_APPLY && seen->lasts) {
        prefetch_effects_from(world, actor, seen->stacks ? 0 : actor->effects.count);
        prefetch_marks(actor);
        prefetch_values(world, occupant(world, next[PREFETCH_AHEAD / 4].actor));
    } else {
        prefetch_wounds(world, actor);
        prefetch_lines(LIST_AT(attribute_state, world, occupant(world, near->source)->attributes), 4);
    }
}

rp_status rp_world_commands(rp_world *world, rp_command *commands, uint32_t count) {
    if (count > 0 && (!world || !commands)) {
        return RP_ERROR_ARGUMENT;
    }
    foresight seen = {};
    for (uint32_t joined; count > 0; commands += joined, count -= joined) {
        for (joined = 1; (commands[joined - 1].flags & RP_COMMAND_WITH_NEXT) && joined < count;) {
            joined++;
        }
        if (count > PREFETCH_AHEAD && is_large(world)) {
            prefetch_commands(world, commands, &seen);
        }
        rp_status status = rpi_world_change(world, commands, joined);
        if (status != RP_OK && status != RP_REFUSED) {
            return status;
        }
    }
    return RP_OK;
}

rp_status rp_world_transact(rp_world *world, rp_command *commands, uint32_t count) {
    for (uint32_t index = 0; commands && index < count; index++) {
        commands[index].flags &= ~(uint32_t)RP_COMMAND_WITH_NEXT;
        commands[index].flags |= index + 1 < count ? RP_COMMAND_WITH_NEXT : RP_COMMAND_WHOLE;
    }
    return count > 0 ? rpi_world_change(world, commands, count) : RP_OK;
}

rp_actor rp_actor_spawn(rp_world *world, const rp_actor_desc *desc) {
    if (!desc) {
        return 0;
    }
    rp_command command = { .kind = RP_COMMAND_SPAWN,
                           .flags = desc->drive,
                           .team = desc->team,
                           .index = desc->user_tag,
                           .name = desc->type,
                           .point = desc->position,
                           .direction = desc->facing };
    return rp_world_command(world, &command) == RP_OK ? command.actor : 0;
}
