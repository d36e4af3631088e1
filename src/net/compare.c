/* Whether a client has converged: both worlds are captured afresh, so nothing that was sent is taken on trust. */
#include <inttypes.h>
#include <stdio.h>

#include "inventory/slots.h"
#include "net/client.h"
#include "net/server.h"

static const char *const kind_texts[ENTITY_KIND_COUNT] = { "world",  "own actor", "own projectiles",
                                                           "ground", "actors",    "projectiles" };

static image *capture_projectile(rp_client *client, enum row_kind kind, uint32_t instance) {
    FOR_EACH (const projectile_state, shot, client->world, client->world->state.projectiles) {
        if (shot->instance == instance) {
            return rpi_image_capture(&client->images, kind, shot, nullptr);
        }
    }
    return nullptr;
}

/* The client's world is ahead for what it predicts, so those come from its record of that tick. Release the result. */
static image *client_row(rp_client *client, uint64_t key, uint64_t tick) {
    rp_world *world = client->world;
    uint32_t id = (uint32_t)key;
    const past_tick *past = past_at(client, tick - 1);
    const sighting *seen = rpi_frame_find(&client->link.truth, key);
    switch (kind_of_key(key)) {
    case ROW_OWN_ACTOR:
        return image_retain(past ? past->outcome : nullptr);
    case ROW_GROUND: {
        const ground_state *lying = rpi_find_on_ground(world, id);
        return lying ? rpi_image_capture(&client->images, ROW_GROUND, lying, nullptr) : nullptr;
    }
    case ROW_ACTOR:
        return id < world->state.actors.count
                   ? rpi_image_capture(&client->images, ROW_ACTOR, actor_at(world, id), nullptr)
                   : nullptr;
    case ROW_PROJECTILE:
        return capture_projectile(client, ROW_PROJECTILE, id);
    default:
        return image_retain(seen ? seen->row : nullptr);
    }
}

static bool entity_differs(rp_client *client, const entity *seen, rp_difference *difference) {
    image *row = client_row(client, seen->key, difference->tick);
    bool differs = rpi_images_differ(seen->row, row, difference);
    rpi_image_release(&client->images, row);
    if (differs) {
        char id[16];
        (void)snprintf(id, sizeof id, "%" PRIu32, (uint32_t)seen->key);
        rpi_difference_prefix(difference, kind_texts[kind_of_key(seen->key)], id);
        difference->actor = seen->actor;
    }
    return differs;
}

static uint32_t count_shown(const rp_world *world) {
    uint32_t count = rp_world_actors(world, nullptr, 0) + world->state.ground.count;
    FOR_EACH (const projectile_state, shot, world, world->state.projectiles) {
        count += shot->moved == NEVER;
    }
    return count;
}

static bool views_differ(rp_client *client, rp_server *server, const viewpoint *view, const capture *actual,
                         rp_difference *difference) {
    uint32_t visible = 0;
    for (uint32_t index = 0; index < actual->entities.count; index++) {
        const entity *seen = &actual->entities.at[index];
        if (!rpi_may_see(server, view, seen)) {
            continue;
        }
        if (entity_differs(client, seen, difference)) {
            return true;
        }
        visible += kind_of_key(seen->key) != ROW_WORLD && kind_of_key(seen->key) != ROW_OWN_PROJECTILE;
    }
    if (visible == count_shown(client->world)) {
        return false;
    }
    rpi_difference_prefix(difference, "how many things there are", "");
    (void)snprintf(difference->first, sizeof difference->first, "%" PRIu32, visible);
    (void)snprintf(difference->second, sizeof difference->second, "%" PRIu32, count_shown(client->world));
    return true;
}

uint32_t rp_client_diff(rp_client *client, rp_server *server, uint64_t peer_id, rp_difference *difference) {
    rp_difference unwanted;
    difference = difference ? difference : &unwanted;
    *difference = (rp_difference){ .tick = server ? server->world->state.tick : 0 };
    peer *viewer = rpi_server_peer(server, peer_id);
    bool is_ready = client && server && viewer && is_at_rest(client->world) && is_at_rest(server->world) &&
                    client->world->rules->hash == server->world->rules->hash;
    capture *actual = is_ready ? rpi_capture(server, nullptr) : nullptr;
    viewpoint view;
    bool differs = true;
    if (actual && rpi_look_around(server, viewer, actual, &view)) {
        differs = views_differ(client, server, &view, actual, difference);
    } else {
        rpi_difference_prefix(difference, "the connection", "");
    }
    rpi_capture_release(server, actual);
    return differs;
}
