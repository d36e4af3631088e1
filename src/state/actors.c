#include "state/actors.h"

#include "state/fields.h"

#define LAST_GENERATION (UINT32_MAX >> ACTOR_PLACE_BITS)

float rpi_angle_from(rp_vec3 facing, rp_vec3 direction) {
    float across = float_abs(facing.x * direction.z - facing.z * direction.x);
    return rpi_atan2(across, vec3_dot(facing, flattened(direction))) / RADIANS_PER_DEGREE;
}

/* Bags are searched last, since they can be large and grant nothing. */
item_state *rpi_find_item(const rp_world *world, const actor_state *actor, uint32_t id) {
    item_state *hand = id ? item_in_hand(world, actor) : nullptr;
    if (!id || (hand && hand->id == id)) {
        return hand;
    }
    for (int bags = 0; bags < 2; bags++) {
        const slot_group_def *def = &world->rules->slot_groups.at[type_of(world, actor)->slots.first];
        FOR_EACH (group_state, group, world, actor->groups) {
            if ((def++->role == ROLE_BAG) != bags) {
                continue;
            }
            FOR_EACH (item_state, item, world, group->slots) {
                if (item->id == id) {
                    return item;
                }
            }
        }
    }
    return nullptr;
}

uint64_t rpi_count_items(const rp_world *world, const actor_state *actor, uint32_t type) {
    uint64_t count = 0;
    FOR_EACH (group_state, group, world, actor->groups) {
        FOR_EACH (item_state, item, world, group->slots) {
            count += item->type == type ? item->count : 0;
        }
    }
    return count;
}

effect_state *rpi_find_effect(const rp_world *world, const actor_state *actor, uint32_t id) {
    return id ? find_effect_among(world, actor, id, actor->effects.count) : nullptr;
}

activation_state *rpi_find_activation(const rp_world *world, const actor_state *actor, uint32_t id) {
    FOR_EACH (activation_state, activation, world, actor->activations) {
        if (activation->id == id) {
            return activation;
        }
    }
    return nullptr;
}

cooldown_state *rpi_find_cooldown(const rp_world *world, const actor_state *actor, uint32_t name) {
    FOR_EACH (cooldown_state, cooldown, world, actor->cooldowns) {
        if (cooldown->name == name) {
            return cooldown;
        }
    }
    return nullptr;
}

moment rpi_cooldown_left(const rp_world *world, const actor_state *actor, uint32_t name) {
    const cooldown_state *cooldown = rpi_find_cooldown(world, actor, name);
    return cooldown && cooldown->length > 0 && cooldown->ends > world->state.now ? cooldown->ends - world->state.now
                                                                                 : 0;
}

void rpi_flag_visited(rp_world *world, const actor_state *actor, visit_state by, bool flagged) {
    FOR_EACH (const visit_state, past, world, actor ? actor->visits : (list){}) {
        actor_state *other =
            past->owner == by.owner && past->mark == by.mark ? find_actor(world, past->actor) : nullptr;
        if (other) {
            other->flags = flagged ? other->flags | ACTOR_VISITED : other->flags & ~(uint32_t)ACTOR_VISITED;
        }
    }
}

void rpi_visit(rp_world *world, actor_state *actor, visit_state visit) {
    visit_state *entry = LIST_PUSH(visit_state, world, &actor->visits);
    if (entry) {
        *entry = visit;
    }
}

void rpi_forget_visits(rp_world *world, actor_state *actor, uint32_t owner) {
    uint32_t kept = 0;
    FOR_EACH (visit_state, visit, world, actor->visits) {
        if (visit->owner != owner) {
            LIST_AT(visit_state, world, actor->visits)[kept++] = *visit;
        }
    }
    rpi_list_remove(world, &actor->visits, kept, actor->visits.count - kept, sizeof(visit_state));
}

static bool extend(rp_world *world, list *items, uint32_t count, size_t size) {
    return items->count >= count || rpi_list_insert(world, items, items->count, count - items->count, size);
}

bool rpi_actors_extend(rp_world *world, uint32_t count) {
    world_state *state = &world->state;
    uint32_t words = (count + 63) / 64;
    uint32_t first = state->actors.count;
    if (!WORLD_RESERVE(world, &world->unposed, words) || !extend(world, &state->vacant, words, sizeof(uint64_t)) ||
        !extend(world, &state->awake, words, sizeof(uint64_t)) ||
        !extend(world, &state->stirred, words, sizeof(uint64_t)) ||
        !extend(world, &state->actors, count, sizeof(actor_state))) {
        return false;
    }
    locate_actors(world);
    while (world->unposed.count < words) {
        world->unposed.at[world->unposed.count++] = 0;
    }
    for (uint32_t place = first; place < count; place++) {
        set_add(LIST_AT(uint64_t, world, state->vacant), place);
    }
    return true;
}

actor_state *rpi_actor_add(rp_world *world, uint32_t type) {
    uint32_t place = next_in(world, world->state.vacant, 0);
    if (!place) {
        place = world->state.actors.count;
        if (place > MAX_ACTORS || !rpi_actors_extend(world, place + 1)) {
            return nullptr;
        }
    }
    set_remove(LIST_AT(uint64_t, world, world->state.vacant), place);
    actor_state *actor = actor_at(world, place);
    actor->handle = actor->handle ? actor->handle + MAX_ACTORS + 1 : place;
    actor->type = type;
    return actor;
}

void rpi_item_free(rp_world *world, item_state *item) {
    rpi_record_free(world, &rpi_item_record, item);
}

void rpi_offer_place(rp_world *world, uint32_t place) {
    const actor_state *actor = actor_at(world, place);
    if (!actor->type && actor->handle >> ACTOR_PLACE_BITS < LAST_GENERATION) {
        set_add(LIST_AT(uint64_t, world, world->state.vacant), place);
    }
}

void rpi_actor_vacate(rp_world *world, actor_state *actor) {
    rp_actor handle = actor->handle;
    unpose(world, actor);
    rpi_record_free(world, &rpi_actor_record, actor);
    actor->handle = handle;
    rpi_offer_place(world, place_of(handle));
}
