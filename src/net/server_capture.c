/* Capturing the world as entities, once for all peers. */
#include "base/sort.h"
#include "net/server.h"

typedef struct capturing {
    rp_server *server;
    capture *made;
    const capture *before;
    uint32_t next; /* the first of `before`'s entities that may be met again */
} capturing;

static image *earlier_row(capturing *work, uint64_t key) {
    uint32_t count = work->before ? work->before->entities.count : 0;
    while (work->next < count && work->before->entities.at[work->next].key < key) {
        work->next++;
    }
    const entity *found = work->next < count ? &work->before->entities.at[work->next] : nullptr;
    return found && found->key == key ? found->row : nullptr;
}

/* Of two projectiles whose instances collide, only the first is sent. One that is not needed is left as it
 * was, to share with later. */
static void add(capturing *work, entity added, const void *record, bool is_needed) {
    capture *made = work->made;
    codec *images = &work->server->images;
    if (made->entities.count > 0 && made->entities.at[made->entities.count - 1].key == added.key) {
        return;
    }
    entity *place = array_push(allocator_of(work->server), &made->entities);
    images->failed |= !place;
    if (place) {
        *place = added;
        image *earlier = earlier_row(work, added.key);
        place->row = earlier && !is_needed ? image_retain(earlier)
                                           : rpi_image_capture(images, kind_of_key(added.key), record, earlier);
    }
}

static void add_actor(capturing *work, enum row_kind kind, const actor_state *actor, bool is_needed) {
    uint32_t place = place_of(actor->handle);
    if (actor->type && place < MAX_PLACES) {
        add(work, (entity){ entity_key(kind, place), nullptr, actor->handle, actor->side, actor->position }, actor,
            is_needed);
    }
}

/* ---- Lists that must first be put in order: each key is an id above a place ---- */

static void note_key(rp_server *server, uint32_t id, uint32_t place) {
    uint64_t *key = array_push(allocator_of(server), &server->keys);
    server->images.failed |= !key;
    if (key) {
        *key = (uint64_t)id << 32 | place;
    }
}

/* Returns how many there are, and leaves the array ready for the next list. */
static uint32_t sort_keys(rp_server *server) {
    uint32_t count = server->keys.count;
    server->keys.count = 0;
    if (count > 0 && array_reserve(allocator_of(server), &server->keys, 2ULL * count)) {
        rpi_sort_keys(server->keys.at, server->keys.at + count, count);
        return count;
    }
    server->images.failed |= count > 0;
    return 0;
}

static void add_players(capturing *work) {
    rp_server *server = work->server;
    for (uint32_t index = 0; index < server->peers.count; index++) {
        rp_actor actor = server->peers.at[index]->info.actor;
        if (find_actor(server->world, actor)) {
            note_key(server, place_of(actor), index);
        }
    }
    for (uint32_t index = 0, count = sort_keys(server); index < count; index++) {
        const peer *player = server->peers.at[(uint32_t)server->keys.at[index]];
        add_actor(work, ROW_OWN_ACTOR, find_actor(server->world, player->info.actor),
                  is_whole_tick(server) || player->link.is_disturbed);
    }
}

static void add_projectiles(capturing *work, enum row_kind kind) {
    rp_server *server = work->server;
    const projectile_state *all = LIST_AT(projectile_state, server->world, server->world->state.projectiles);
    for (uint32_t place = 0; place < server->world->state.projectiles.count; place++) {
        note_key(server, all[place].instance, place);
    }
    for (uint32_t index = 0, count = sort_keys(server); index < count; index++) {
        const projectile_state *shot = &all[(uint32_t)server->keys.at[index]];
        add(work, (entity){ entity_key(kind, shot->instance), nullptr, shot->source, shot->side, shot->position }, shot,
            true);
    }
}

static void add_ground(capturing *work) {
    rp_server *server = work->server;
    const ground_state *all = LIST_AT(ground_state, server->world, server->world->state.ground);
    for (uint32_t place = 0; place < server->world->state.ground.count; place++) {
        note_key(server, all[place].item.id, place);
    }
    for (uint32_t index = 0, count = sort_keys(server); index < count; index++) {
        const ground_state *lying = &all[(uint32_t)server->keys.at[index]];
        add(work, (entity){ entity_key(ROW_GROUND, lying->item.id), .position = lying->position }, lying, true);
    }
}

capture *rpi_capture(rp_server *server, const capture *before) {
    rp_world *world = server->world;
    capture *made = server->free_captures ? server->free_captures : rpi_allocate(allocator_of(server), 1, sizeof *made);
    if (!made) {
        return nullptr;
    }
    server->free_captures = made->next_free;
    made->references = 1;
    made->tick = world->state.tick;
    made->deltas_tick = UINT64_MAX;

    capturing work = { server, made, before };
    server->images.failed = false;
    add(&work, (entity){ entity_key(ROW_WORLD, 0) }, &world->state, true);
    add_players(&work);
    add_projectiles(&work, ROW_OWN_PROJECTILE);
    add_ground(&work);
    FOR_EACH (const actor_state, actor, world, world->state.actors) {
        add_actor(&work, ROW_ACTOR, actor, true);
    }
    add_projectiles(&work, ROW_PROJECTILE);
    if (server->images.failed) {
        rpi_capture_release(server, made);
        return nullptr;
    }
    return made;
}

void rpi_capture_release(rp_server *server, capture *source) {
    if (!source || --source->references > 0) {
        return;
    }
    while (source->entities.count > 0) {
        rpi_image_release(&server->images, source->entities.at[--source->entities.count].row);
    }
    source->next_free = server->free_captures;
    server->free_captures = source;
}

void rpi_captures_forget(rp_server *server) {
    rpi_news_clear(server);
    rpi_capture_release(server, server->newest);
    server->newest = nullptr;
}
