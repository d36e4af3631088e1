#include "world/validation.h"

#include "abilities/abilities.h"
#include "base/sort.h"
#include "combat/shots.h"
#include "geometry/shape.h"
#include "inventory/slots.h"
#include "state/timers.h"

/* Ending an effect recurses through those that it holds. */
constexpr int MAX_HOLDING_DEPTH = 256;

static bool require(loader *load, bool holds_true, const char *what, const char *fault) {
    return holds_true ? load->status == RP_OK : rpi_load_refuse(load, what, fault);
}

static bool in_range(loader *load, bool holds_true, const char *what) {
    return require(load, holds_true, what, "is out of range");
}

static bool validate_attributes(loader *load, list attributes) {
    FOR_EACH (const attribute_state, attribute, load->world, attributes) {
        in_range(load, amount_is_valid(attribute->base) && amount_is_valid(attribute->current), "an attribute");
        in_range(load, amount_is_valid(attribute->min) && amount_is_valid(attribute->max), "an attribute's bound");
    }
    return load->status == RP_OK;
}

bool rpi_validate_item(loader *load, const item_state *item) {
    return in_range(load, !item->type || (item->id > 0 && item->count > 0), "an item's id or count") &&
           in_range(load, item->perks.count <= MAX_PERKS, "an item's number of perks") &&
           validate_attributes(load, item->attributes);
}

static uint32_t holding_depth(const rp_world *world, const actor_state *actor, const effect_state *effect) {
    uint32_t depth = 0;
    for (; effect && depth <= MAX_HOLDING_DEPTH; effect = rpi_find_effect(world, actor, effect->owner)) {
        depth++;
    }
    return depth;
}

static bool validate_effects(loader *load, const actor_state *actor) {
    const rp_world *world = load->world;
    uint32_t last_id = 0;
    FOR_EACH (const effect_state, effect, world, actor->effects) {
        require(load, effect->id > last_id && effect->id <= actor->next_id, "an effect's id", "is out of order");
        in_range(load, effect->stacks > 0 && effect->started <= world->state.now, "an effect's stacks or start");
        in_range(load, holding_depth(world, actor, effect) <= MAX_HOLDING_DEPTH, "an effect's owner");
        last_id = effect->id;
    }
    return in_range(load, actor->effects.count <= MAX_EFFECTS, "an actor's number of effects");
}

static bool validate_activations(loader *load, const actor_state *actor) {
    const rp_world *world = load->world;
    uint32_t last_id = 0;
    FOR_EACH (const activation_state, activation, world, actor->activations) {
        require(load, activation->id > last_id && activation->id <= actor->next_id, "an ability's id",
                "is out of order");
        in_range(load, activation->rate == 0 || (activation->rate >= SLOWEST_RATE && activation->rate <= FASTEST_RATE),
                 "an ability's rate");
        in_range(load,
                 activation->started <= activation->updated && activation->updated <= world->state.now &&
                     activation->position >= 0 && activation->position != NEVER,
                 "an ability's time");
        FOR_EACH (const mark_state, mark, world, activation->marks) {
            in_range(load, mark->every == 0 || (mark->every >= SHORTEST_TIME && mark->every != NEVER),
                     "an action's period");
        }
        last_id = activation->id;
    }
    return load->status == RP_OK;
}

static bool validate_slots(loader *load, const actor_state *actor) {
    FOR_EACH (const group_state, group, load->world, actor->groups) {
        in_range(load, group->slots.count <= MAX_SLOTS, "a group's number of slots");
        FOR_EACH (const item_state, item, load->world, group->slots) {
            rpi_validate_item(load, item);
        }
    }
    return in_range(load, actor->hand.group <= actor->groups.count && actor->pending.group <= actor->groups.count,
                    "the selected slot");
}

static bool validate_shapes(loader *load, list shapes) {
    FOR_EACH (const rp_hitbox, shape, load->world, shapes) {
        in_range(load, rpi_hitbox_is_valid(shape), "a pose");
    }
    return load->status == RP_OK;
}

bool rpi_validate_actor(loader *load, const actor_state *actor) {
    return validate_slots(load, actor) && validate_attributes(load, actor->attributes) &&
           validate_shapes(load, actor->host_pose) && validate_shapes(load, actor->past_sockets) &&
           in_range(load, actor->clip_time >= 0 && actor->clip_time != NEVER, "clip_time") &&
           in_range(load, actor->next_id <= LAST_ID, "next_id") &&
           require(load, actor->facing.y == 0, "facing", "is not horizontal") &&
           in_range(load, vec3_length(actor->move) <= 1.001f, "move") &&
           in_range(load, actor->rewind <= (float)RP_MAX_HISTORY, "rewind") &&
           (!actor->type || (validate_effects(load, actor) && validate_activations(load, actor)));
}

bool rpi_validate_projectile(loader *load, const projectile_state *projectile) {
    moment behind = load->world->state.now - projectile->moved;
    return in_range(load, behind >= 0 && behind <= SECOND && projectile->expires >= projectile->moved,
                    "a projectile's time") &&
           in_range(load,
                    projectile->radius <= 1e6f && float_abs(projectile->gravity) <= 1e4f &&
                        projectile->homing <= 1e6f && amount_is_valid(projectile->multiplier) &&
                        projectile->multiplier >= 0,
                    "a projectile's flight");
}

static bool validate_projectiles(loader *load) {
    const rp_world *world = load->world;
    FOR_EACH (const projectile_state, projectile, world, world->state.projectiles) {
        rpi_validate_projectile(load, projectile);
    }
    return in_range(load, world->state.projectiles.count <= MAX_PROJECTILES, "the number of projectiles");
}

typedef ARRAY(uint64_t) key_array;

static void note_id(rp_world *world, key_array *ids, const item_state *item) {
    uint64_t *key = item->type ? WORLD_PUSH(world, ids) : nullptr;
    if (key) {
        *key = (uint64_t)item->id << 32 | ids->count;
    }
}

static bool validate_item_ids(loader *load) {
    rp_world *world = load->world;
    key_array ids = {};
    FOR_EACH (const actor_state, actor, world, world->state.actors) {
        in_range(load, actor->next_item <= world->state.next_item, "next_item");
        FOR_EACH (const group_state, group, world, actor->groups) {
            FOR_EACH (const item_state, item, world, group->slots) {
                note_id(world, &ids, item);
            }
        }
    }
    FOR_EACH (const ground_state, lying, world, world->state.ground) {
        note_id(world, &ids, &lying->item);
    }
    if (ids.count > 0 && WORLD_RESERVE(world, &ids, 2ULL * ids.count)) {
        rpi_sort_keys(ids.at, ids.at + ids.count, ids.count);
        for (uint32_t index = 1; index < ids.count; index++) {
            require(load, ids.at[index] >> 32 != ids.at[index - 1] >> 32, "an item's id", "is used twice");
        }
        in_range(load, ids.at[ids.count - 1] >> 32 <= world->state.next_item, "an item's id");
    }
    rpi_array_free(&world->desc.allocator, &ids);
    return in_range(load, world->state.next_item <= LAST_ID, "next_item");
}

bool rpi_validate_world(loader *load) {
    const rp_world *world = load->world;
    require(load, world->state.now == load->header.now + load->shift, "its time", "is given twice, differently");
    require(load, world->state.actors.count > 0, "its list of actors", "is empty");
    in_range(load, world->state.match.winner <= world->state.match.teams.count, "the winner");
    for (uint32_t place = 0; place < world->state.actors.count; place++) {
        const actor_state *actor = actor_at(world, place);
        bool is_unused = !actor->handle && !actor->type;
        require(load, is_unused || (place > 0 && place_of(actor->handle) == place), "a handle", "is out of place");
        rpi_validate_actor(load, actor);
    }
    FOR_EACH (const ground_state, lying, world, world->state.ground) {
        rpi_validate_item(load, &lying->item);
    }
    return validate_projectiles(load) && validate_item_ids(load);
}
