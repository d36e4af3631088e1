/* Predicting the player's actor with the same step that the server runs, and putting it right. */
#include "net/client.h"
#include "world/inputs.h"

constexpr float SMOOTHED_DISTANCE = 2.0f; /* a longer correction is shown at once */

static rp_vec3 player_position(const rp_client *client) {
    const actor_state *actor = find_actor(client->world, client->info.actor);
    return actor && (actor->flags & RP_DRIVE_MOVE) ? actor->position : vec3(0, 0, 0);
}

static bool has_own_projectiles(const rp_world *world) {
    FOR_EACH (const projectile_state, shot, world, world->state.projectiles) {
        if (shot->moved != NEVER) {
            return true;
        }
    }
    return false;
}

static void keep_outcome(rp_client *client, past_tick *past) {
    const past_tick *before = past_at(client, past->tick - 1);
    const actor_state *actor = find_actor(client->world, client->info.actor);
    image_replace(&client->images, &past->outcome,
                  actor ? rpi_image_capture(&client->images, ROW_OWN_ACTOR, actor, before ? before->outcome : nullptr)
                        : nullptr);
}

/* Plays one tick, for the first time or again, against the others as the player saw them then. */
static void play(rp_client *client, past_tick *past) {
    rp_world *world = client->world;
    rp_input input = {};
    rpi_image_store(&client->images, past->input, nullptr, &input);
    input = rpi_input_out(world, input);
    input.actor = client->info.actor;
    input.rewind = 0;
    if (input.actor) {
        rpi_view_pose(client, past->view);
    }
    client->last_position = player_position(client);
    /* The server ignores an input that its world would refuse. */
    rp_status status = rp_world_step(world, &input, rpi_check_inputs(world, &input, 1) == RP_OK);
    if (!client_require(client, status == RP_OK, RP_CLOSE_MEMORY)) {
        return;
    }
    keep_outcome(client, past);
    past->has_projectiles = has_own_projectiles(world);
    rpi_events_predicted(client);
}

/* ---- Predicting ---- */

static bool keep_input(rp_client *client, past_tick *past, const rp_input *input) {
    image_replace(&client->images, &past->input, rpi_image_capture(&client->images, ROW_INPUT, input, nullptr));
    return client_require(client, past->input != nullptr, RP_CLOSE_MEMORY);
}

/* The server knows the others' poses more exactly than the screen showed them, and knows who has died since, so its own
 * search would now and then lock on to somebody else. The input says what this one found. */
static void name_lock(rp_client *client, past_tick *past, rp_input *input) {
    const actor_state *actor = find_actor(client->world, client->info.actor);
    if (actor && type_of(client->world, actor)->lock_distance) {
        input->flags |= RP_INPUT_LOCK;
        input->lock = actor->lock;
        input->switch_lock = actor->lock_chosen != 0;
        keep_input(client, past, input);
    }
}

static void predict_tick(rp_client *client) {
    uint64_t tick = client->world->state.tick;
    past_tick *past = &client->link.past[tick % PAST_TICKS];
    rp_input input = rpi_input_in(client->world, client->wish);
    /* An update shows the poses of the tick before its own. */
    input.rewind = (float)number_clamp((double)tick + 1 - client->wish_view, 0, RP_MAX_HISTORY);
    past->tick = tick;
    past->view = client->wish_view;
    client->wish.pressed = 0;
    client->wish.switch_lock = 0;
    if (keep_input(client, past, &input)) {
        play(client, past);
        name_lock(client, past, &input);
    }
}

double rpi_predict(rp_client *client) {
    const connection *link = &client->link;
    const world_state *state = &client->world->state;
    double overdue = link->clock.input - (double)state->tick;
    uint64_t first = state->tick;
    while ((double)state->tick <= link->clock.input && state->tick - link->truth.tick < PAST_TICKS - 1 &&
           !client->fault) {
        predict_tick(client);
    }
    return state->tick > first ? overdue : -1;
}

/* ---- Correcting ---- */

/* Drops the commands that the truth holds already. The last place that stayed here outlasts them, since the server's
 * word on where the host's actor stands is not wanted. Returns whether there is one. */
static bool drop_settled_commands(connection *link, rp_actor player) {
    uint32_t last_place = UINT32_MAX;
    bool is_placed = false;
    for (uint32_t index = 0; index < link->commands.count; index++) {
        const past_command *past = &link->commands.at[index];
        if (!past->number && past->wish.command.kind == RP_COMMAND_PLACE && past->actor == player) {
            last_place = past->wish.tick < link->truth.tick ? index : last_place;
            is_placed = true;
        }
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < link->commands.count; index++) {
        const past_command *past = &link->commands.at[index];
        bool is_unsettled =
            past->number ? past->number > link->truth.commands_run : past->wish.tick >= link->truth.tick;
        if (is_unsettled || index == last_place) {
            link->commands.at[kept++] = *past;
        }
    }
    link->commands.count = kept;
    return is_placed;
}

/* Runs those from `next` that are due, or overdue, and returns the first that is not. */
static uint32_t replay_commands(rp_client *client, uint32_t next) {
    const connection *link = &client->link;
    timed_command change[RP_MAX_TICK_COMMANDS];
    uint32_t length = 0;
    for (; next < link->commands.count && link->commands.at[next].wish.tick <= client->world->state.tick; next++) {
        change[length++] = link->commands.at[next].wish;
        if (rpi_change_length(change, length)) {
            rpi_change_run(client->world, change, length, client->info.actor);
            length = 0;
        }
    }
    return next;
}

static void replay(rp_client *client) {
    rp_world *world = client->world;
    uint64_t present = world->state.tick;
    rp_actor player = client->info.actor;
    rp_vec3 predicted = player_position(client);
    rpi_mirror_truth(client);
    past_tick *corrected = client->fault ? nullptr : past_at(client, world->state.tick - 1);
    if (corrected) {
        keep_outcome(client, corrected);
    }
    client->last_position = player_position(client);
    uint32_t next = client->fault ? 0 : replay_commands(client, 0);
    for (past_tick *past;
         !client->fault && world->state.tick < present && (past = past_at(client, world->state.tick));) {
        play(client, past);
        next = replay_commands(client, next);
    }
    rp_vec3 error = vec3_add(client->error, vec3_sub(predicted, player_position(client)));
    bool is_smoothed = player == client->info.actor && vec3_length(error) < SMOOTHED_DISTANCE;
    client->error = is_smoothed ? error : vec3(0, 0, 0);
}

void rpi_reconcile(rp_client *client) {
    connection *link = &client->link;
    const frame *truth = &link->truth;
    const past_tick *past = truth->tick <= client->world->state.tick ? past_at(client, truth->tick - 1) : nullptr;
    const image *actual = nullptr;
    bool must_replay = !past || past->has_projectiles || link->ground_changed;
    FOR_SIGHTINGS (seen, truth, ROW_OWN_ACTOR) {
        actual = actual ? actual : seen->row;
    }
    FOR_SIGHTINGS (seen, truth, ROW_OWN_PROJECTILE) {
        must_replay = true;
    }
    bool is_placed_here = drop_settled_commands(link, client->info.actor);
    if (past && rpi_images_differ(actual, past->outcome, nullptr)) {
        client->info.corrections += actual && past->outcome && !is_placed_here;
        must_replay = true;
    }
    rpi_mirror_world(client, rpi_frame_find(truth, entity_key(ROW_WORLD, 0)));
    if (must_replay && !client->fault) {
        replay(client);
    }
    link->is_truth_new = false;
    link->ground_changed = false;
}
