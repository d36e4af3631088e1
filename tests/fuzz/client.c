/* Whatever a server sends, a client stays safe to update and to read. */
#include "net/client.h"
#include "session.h"

static void send_down_tampered(session *played, rp_datagram datagram) {
    tamper(&played->moves, &datagram);
    deliver(played, &datagram, false);
}

/* Flipped bits seldom decode, so this also puts into a new image any value that the decoder would have let through. */
static void forge_cell(session *played, image *rows) {
    uint32_t place = take(&played->moves, 2) % (rows->count * rows->shape->width);
    const column *entry = &rows->shape->columns[place % rows->shape->width];
    if (entry->rows) {
        if (rows->cells[place]) {
            forge_cell(played, image_in(rows->cells[place]));
        }
        return;
    }
    uint32_t how = take(&played->moves, 1);
    uint64_t change = (uint64_t)(int64_t)(int8_t)take(&played->moves, 1) << how % 64;
    uint64_t cell = how < 128 ? rows->cells[place] + change : how < 250 ? change : NEVER;
    if (rpi_cell_is_valid(played->world->rules, entry, cell)) {
        rows->cells[place] = cell;
    }
}

static void read_everything(rp_world *world) {
    rp_actor actors[16];
    rp_part parts[32];
    rp_attribute_info attributes[16];
    rp_effect_info effects[16];
    rp_slot_info slots[16];
    rp_name abilities[16];
    uint32_t count = rp_world_actors(world, actors, COUNT_OF(actors));
    for (uint32_t index = 0; index < count && index < COUNT_OF(actors); index++) {
        rp_actor actor = actors[index];
        rp_actor_read(world, actor, &(rp_actor_info){});
        rp_actor_inventory(world, actor, &(rp_inventory_info){});
        rp_actor_hitboxes(world, actor, parts, COUNT_OF(parts));
        rp_actor_attributes(world, actor, attributes, COUNT_OF(attributes));
        rp_actor_effects(world, actor, effects, COUNT_OF(effects));
        rp_actor_slots(world, actor, nullptr, slots, COUNT_OF(slots));
        if (rp_actor_abilities(world, actor, abilities, COUNT_OF(abilities)) > 0) {
            rp_actor_ability(world, actor, abilities[0], &(rp_ability_info){});
        }
    }
    rp_world_ground(world, slots, COUNT_OF(slots));
    rp_match_read(world, &(rp_match_info){});
    rp_match_players(world, nullptr, 0);
}

static void forge_and_read(session *played) {
    rp_client *client = played->clients[0];
    while (has_frames(client) && take(&played->moves, 1) % 4 == 3) {
        const frame *newest = newest_frame(client);
        forge_cell(played, newest->entities.at[take(&played->moves, 1) % newest->entities.count].row);
    }
    if (client->world->state.tick % 8 == 0) {
        read_everything(client->world);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    session played = { .moves = { data, size }, .up = send_up, .down = send_down_tampered };
    play_session(&played, 1, forge_and_read);
    free_session(&played);
    return 0;
}
