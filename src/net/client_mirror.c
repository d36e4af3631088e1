/* Putting received state into the client's world. The server may be hostile, so nothing reads it before it has been
 * checked: by the validation of saves, and here for what a load would repair. */
#include "combat/shots.h"
#include "net/client.h"
#include "state/timers.h"
#include "world/migration.h"
#include "world/rebuild.h"
#include "world/validation.h"

/* ---- Checking ---- */

static bool is_well_formed(const rp_world *world, const state_record *record, const void *owner);

static bool field_is_well_formed(const rp_world *world, const state_field *field, const void *owner) {
    switch (field->type) {
    case FIELD_DIRECTION:
        return direction_is_valid(*FIELD_IN(const rp_vec3, owner, field));
    case FIELD_RECORD:
        return is_well_formed(world, field->record, FIELD_IN(const void, owner, field));
    case FIELD_LIST:
        for (uint32_t index = 0; index < FIELD_IN(const list, owner, field)->count; index++) {
            if (!is_well_formed(world, field->record,
                                element_at(world, *FIELD_IN(const list, owner, field), field->record, index))) {
                return false;
            }
        }
        return true;
    default:
        return true;
    }
}

/* Only a slot may have no key, and then it has nothing else. */
static bool is_well_formed(const rp_world *world, const state_record *record, const void *owner) {
    const item_state *slot = record == &rpi_item_record ? owner : nullptr;
    if (slot && !slot->type) {
        return !(slot->id | slot->count | slot->attributes.count | slot->perks.count);
    }
    FOR_FIELDS (field, record) {
        if (field->type == FIELD_KEY ? !field_get(field, owner) : !field_is_well_formed(world, field, owner)) {
            return false;
        }
    }
    return true;
}

static bool fits_rules(const rp_world *world, const actor_state *actor) {
    span groups = type_of(world, actor)->slots;
    bool fits = actor->groups.count == groups.count;
    for (uint32_t index = 0; fits && index < groups.count; index++) {
        fits = LIST_AT(group_state, world, actor->groups)[index].name ==
               world->rules->slot_groups.at[groups.first + index].name;
    }
    FOR_EACH (const activation_state, activation, world, actor->activations) {
        fits = fits && ((actor->flags & ACTOR_PROXY) || rpi_timeline_fits(world, activation));
    }
    return fits;
}

static bool check(rp_client *client, bool is_valid) {
    return client_require(client, !client->world->failed, RP_CLOSE_MEMORY) &&
           client_require(client, is_valid, RP_CLOSE_INVALID);
}

static bool check_actor(rp_client *client, const actor_state *actor, uint32_t place) {
    rp_world *world = client->world;
    return check(client, place_of(actor->handle) == place) &&
           check(client, is_well_formed(world, &rpi_actor_record, actor) && fits_rules(world, actor) &&
                             rpi_validate_actor(&(loader){ world }, actor));
}

/* ---- The world ---- */

static void free_all(rp_world *world, list *items, const state_record *record) {
    for (uint32_t index = 0; index < items->count; index++) {
        rpi_record_free(world, record, element_at(world, *items, record, index));
    }
    rpi_list_free(world, items);
}

static void vacate(rp_client *client, uint32_t place) {
    rp_world *world = client->world;
    actor_state *actor = actor_at(world, place);
    actor->handle = place;
    rpi_actor_vacate(world, actor);
    if (place < client->shown.count) {
        image_replace(&client->images, &client->shown.at[place], nullptr);
    }
}

void rpi_mirror_clear(rp_client *client) {
    rp_world *world = client->world;
    for (uint32_t place = 1; place < world->state.actors.count; place++) {
        vacate(client, place);
    }
    free_all(world, &world->state.projectiles, &rpi_projectile_record);
    free_all(world, &world->state.ground, &rpi_ground_record);
    rpi_list_free(world, &world->state.match.teams);
    world->state.match = (match_state){};
    rpi_timers_clear(world);
    client->info.actor = 0;
}

void rpi_mirror_world(rp_client *client, const sighting *seen) {
    world_state *state = &client->world->state;
    uint64_t tick = state->tick;
    moment now = state->now;
    rpi_image_store(&client->images, seen->row, nullptr, state);
    moment epoch = state->now - (moment)seen->tick * client->world->tick_length;
    bool keeps_time = client->info.state != RP_CLIENT_PLAYING || epoch == client->epoch;
    if (check(client, state->now >= 0 && state->match.winner <= state->match.teams.count && keeps_time)) {
        client->epoch = epoch;
    }
    state->tick = tick;
    state->now = now;
}

/* ---- Actors ---- */

static actor_state *make_place(rp_client *client, uint32_t place) {
    rp_world *world = client->world;
    bool has_room = array_reserve(client_allocator(client), &client->shown, place + 1);
    if (!client_require(client, has_room && rpi_actors_extend(world, place + 1), RP_CLOSE_MEMORY)) {
        return nullptr;
    }
    while (client->shown.count <= place) {
        client->shown.at[client->shown.count++] = nullptr;
    }
    return actor_at(world, place);
}

static bool is_another(const actor_state *actor, const image *row) {
    return row->cells[rpi_layout_column(row->shape, offsetof(actor_state, handle))] != actor->handle ||
           row->cells[rpi_layout_column(row->shape, offsetof(actor_state, type))] != actor->type;
}

static void guess_bases(const rp_world *world, list attributes) {
    FOR_EACH (attribute_state, attribute, world, attributes) {
        attribute->base = attribute->current;
        attribute->next_regen = NEVER;
    }
}

/* Stands in for what only its owner is sent, so that hits on it can be predicted. */
static void complete_proxy(const rp_world *world, actor_state *actor) {
    guess_bases(world, actor->attributes);
    FOR_EACH (const group_state, group, world, actor->groups) {
        FOR_EACH (const item_state, item, world, group->slots) {
            guess_bases(world, item->attributes);
        }
    }
}

void rpi_mirror_proxy(rp_client *client, uint32_t place, image *row) {
    rp_world *world = client->world;
    actor_state *actor = make_place(client, place);
    if (!actor || row == client->shown.at[place]) {
        return;
    }
    if (!row || is_another(actor, row)) {
        vacate(client, place);
    }
    if (!row) {
        return;
    }
    actor->flags |= ACTOR_PROXY;
    actor->next_id = LAST_ID;
    bool has_changed = rpi_image_store(&client->images, row, client->shown.at[place], actor);
    image_replace(&client->images, &client->shown.at[place], image_retain(row));
    if (has_changed && check_actor(client, actor, place)) {
        complete_proxy(world, actor);
        rpi_actor_rebuild(world, actor);
    }
}

static void mirror_player(rp_client *client, const sighting *seen) {
    uint32_t place = seen ? (uint32_t)seen->key : 0;
    const actor_state *former = find_actor(client->world, client->info.actor);
    if (former && (!seen || place != place_of(former->handle) || is_another(former, seen->row))) {
        vacate(client, place_of(former->handle));
    }
    client->info.actor = 0;
    actor_state *actor = seen ? make_place(client, place) : nullptr;
    if (!actor) {
        return;
    }
    if (client->shown.at[place]) {
        vacate(client, place);
    }
    rpi_image_store(&client->images, seen->row, nullptr, actor);
    if (check_actor(client, actor, place)) {
        client->info.actor = actor->handle;
        rpi_actor_rebuild(client->world, actor);
    }
}

/* ---- Projectiles and the ground ---- */

static projectile_state *add_projectile(rp_client *client, const image *row, bool is_own) {
    rp_world *world = client->world;
    projectile_state *shot = LIST_PUSH(projectile_state, world, &world->state.projectiles);
    if (!check(client, shot != nullptr)) {
        return nullptr;
    }
    rpi_image_store(&client->images, row, nullptr, shot);
    if (!check(client, !world->failed && is_well_formed(world, &rpi_projectile_record, shot) &&
                           (!is_own || rpi_validate_projectile(&(loader){ world }, shot)))) {
        return nullptr;
    }
    /* It has moved already, for good, so a step leaves it alone. */
    shot->moved = is_own ? shot->moved : NEVER;
    return shot;
}

projectile_state *rpi_mirror_projectile(rp_client *client, const image *row) {
    return add_projectile(client, row, false);
}

void rpi_mirror_drop_projectiles(rp_client *client) {
    FOR_EACH (projectile_state, shot, client->world, client->world->state.projectiles) {
        shot->def = shot->moved == NEVER ? 0 : shot->def;
    }
    rpi_projectiles_sweep(client->world);
}

static void mirror_ground(rp_client *client) {
    rp_world *world = client->world;
    free_all(world, &world->state.ground, &rpi_ground_record);
    FOR_SIGHTINGS (seen, &client->link.truth, ROW_GROUND) {
        ground_state *lying = LIST_PUSH(ground_state, world, &world->state.ground);
        if (!check(client, lying != nullptr)) {
            return;
        }
        rpi_image_store(&client->images, seen->row, nullptr, lying);
        check(client, !world->failed && lying->item.type && is_well_formed(world, &rpi_ground_record, lying) &&
                          rpi_validate_item(&(loader){ world }, &lying->item));
    }
    if (!client->fault) {
        rpi_ground_rebuild(world);
    }
}

void rpi_mirror_truth(rp_client *client) {
    rp_world *world = client->world;
    const frame *truth = &client->link.truth;
    const sighting *player = rpi_frame_seek(truth, entity_key(ROW_OWN_ACTOR, 0));
    world->state.tick = truth->tick;
    world->state.now = client->epoch + (moment)truth->tick * world->tick_length;
    world->pending.events.count = 0;
    world->pending.converted = 0;
    rpi_timers_clear(world);
    mirror_player(client, player && kind_of_key(player->key) == ROW_OWN_ACTOR ? player : nullptr);
    free_all(world, &world->state.projectiles, &rpi_projectile_record);
    FOR_SIGHTINGS (seen, truth, ROW_OWN_PROJECTILE) {
        add_projectile(client, seen->row, true);
    }
    mirror_ground(client);
}
