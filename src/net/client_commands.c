/* The player's commands: run at once, and kept to be sent and to be played again. */
#include "net/client.h"

static bool stays_here(const rp_client *client, const actor_state *actor, const rp_command *command) {
    return !(actor->flags & RP_DRIVE_MOVE) && !rpi_command_is_allowed(command, client->link.offer.commands) &&
           rpi_command_is_allowed(command, MOVEMENT_COMMANDS);
}

static rp_status read_command(rp_client *client, const actor_state *actor, rp_command command, timed_command *wish) {
    rp_error *error = &client->world->error;
    rp_status status = rpi_command_check(client->world, &command);
    if (status != RP_OK) {
        return status;
    }
    command.other = command.kind == RP_COMMAND_MOVE && command.other == actor->handle ? 0 : command.other;
    if ((command.actor && command.actor != actor->handle) || command.values[0].name) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "a client's command is for its own actor, and has no values");
    }
    if (!rpi_command_is_allowed(&command, client->link.offer.commands) && !stays_here(client, actor, &command)) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the server does not take this command from a client");
    }
    *wish = (timed_command){ rpi_command_in(client->world, command), client->world->state.tick };
    rpi_image_round(&client->images, ROW_COMMAND, wish);
    return RP_OK;
}

/* A host may place its actor on every frame, and only the last place before a tick matters. */
static past_command *superseded(const rp_client *client, const timed_command *wish) {
    const connection *link = &client->link;
    past_command *last = link->commands.count > 0 ? &link->commands.at[link->commands.count - 1] : nullptr;
    bool is_unsent = last && last->wish.tick == wish->tick && (!last->number || last->number > link->commands_reported);
    return is_unsent && wish->command.kind == RP_COMMAND_PLACE && last->wish.command.kind == RP_COMMAND_PLACE &&
                   !(last->wish.command.flags & RP_COMMAND_TELEPORT)
               ? last
               : nullptr;
}

static rp_status check_room(rp_client *client, uint32_t count) {
    connection *link = &client->link;
    uint32_t this_tick = count;
    for (uint32_t index = 0; index < link->commands.count; index++) {
        this_tick += link->commands.at[index].wish.tick == client->world->state.tick;
    }
    if (this_tick > RP_MAX_TICK_COMMANDS || link->commands_sent - link->commands_run + count > MAX_WAITING_COMMANDS) {
        return rpi_fail(&client->world->error, RP_ERROR_LIMIT, "too many commands are waiting for the server");
    }
    return array_reserve(client_allocator(client), &link->commands, link->commands.count + count)
               ? RP_OK
               : rpi_fail(&client->world->error, RP_ERROR_MEMORY, "out of memory");
}

static rp_status give_change(rp_client *client, const timed_command *change, uint32_t length) {
    connection *link = &client->link;
    const actor_state *actor = find_actor(client->world, client->info.actor);
    bool is_sent = !actor || !stays_here(client, actor, &change->command);
    past_command *replaced = superseded(client, change);
    rp_status status = rpi_change_run(client->world, change, length, client->info.actor);
    if (status != RP_OK && status != RP_REFUSED) {
        return status;
    }
    if (replaced) {
        replaced->wish = *change;
        return status;
    }
    for (uint32_t index = 0; index < length; index++) {
        link->commands.at[link->commands.count++] =
            (past_command){ change[index], is_sent ? ++link->commands_sent : 0, client->info.actor };
    }
    return status;
}

rp_status rp_client_commands(rp_client *client, const rp_command *commands, uint32_t count) {
    rp_status status = commands || count == 0 ? rpi_client_check(client, 0) : RP_ERROR_ARGUMENT;
    if (status != RP_OK) {
        return status;
    }
    const actor_state *actor = find_actor(client->world, client->info.actor);
    if (!actor || client->info.state != RP_CLIENT_PLAYING) {
        return rpi_fail(&client->world->error, RP_ERROR_STATE, "the client has no actor to command");
    }
    timed_command wishes[RP_MAX_TICK_COMMANDS];
    status = check_room(client, count <= RP_MAX_TICK_COMMANDS ? count : RP_MAX_TICK_COMMANDS + 1);
    for (uint32_t index = 0; index < count && status == RP_OK; index++) {
        status = read_command(client, actor, commands[index], &wishes[index]);
    }
    for (uint32_t first = 0; first < count && (status == RP_OK || status == RP_REFUSED);) {
        /* The world refuses a transaction that has no end. */
        uint32_t length = rpi_change_length(wishes + first, count - first);
        length = length ? length : count - first;
        rp_status outcome = give_change(client, wishes + first, length);
        status = outcome == RP_OK ? status : outcome;
        first += length;
    }
    return status;
}
