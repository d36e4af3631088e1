/* Finding actors and what they hold, and marking them for attention. Pointers to actors last until one is spawned. */
#ifndef RP_STATE_ACTORS_H
#define RP_STATE_ACTORS_H

#include "geometry/vector.h"
#include "state/world.h"

/* A handle is a generation above a place. The place is also the actor's body in the hit scene. */
constexpr int ACTOR_PLACE_BITS = 20;
constexpr uint32_t MAX_ACTORS = (1U << ACTOR_PLACE_BITS) - 1;
constexpr uint32_t MAX_TEAM = 0x7FFFFFFFU;

static inline uint32_t place_of(rp_actor handle) {
    return handle & MAX_ACTORS;
}

static inline actor_state *actor_at(const rp_world *world, uint32_t place) {
    return world->actors + place;
}

/* nullptr for 0 and for a stale handle. */
static inline actor_state *find_actor(const rp_world *world, rp_actor handle) {
    if (place_of(handle) >= world->state.actors.count) {
        return nullptr;
    }
    actor_state *actor = actor_at(world, place_of(handle));
    return actor->handle == handle && actor->type ? actor : nullptr;
}

/* The same for the public reads, which take no world too. */
static inline actor_state *actor_to_read(const rp_world *world, rp_actor handle) {
    return world ? find_actor(world, handle) : nullptr;
}

/* nullptr for a proxy too: this world may not change it. */
static inline actor_state *find_simulated(const rp_world *world, rp_actor handle) {
    actor_state *actor = find_actor(world, handle);
    return actor && !(actor->flags & ACTOR_PROXY) ? actor : nullptr;
}

static inline const actor_def *type_of(const rp_world *world, const actor_state *actor) {
    return &world->rules->actors.at[actor->type];
}

static inline const rig_def *rig_of(const rp_world *world, const actor_state *actor) {
    return &world->rules->rigs.at[type_of(world, actor)->rig];
}

static inline bool is_alive(const actor_state *actor) {
    return actor && (actor->flags & ACTOR_ALIVE);
}

/* Who gets the credit for what it does. */
static inline rp_actor credit_of(const actor_state *actor) {
    return actor->owner ? actor->owner : actor->handle;
}

/* Allies share a side. Without a team, only an actor and what it spawned do. */
static inline uint32_t side_of(const actor_state *actor) {
    return actor->team ? actor->team : MAX_TEAM + 1 + place_of(credit_of(actor));
}

static inline rp_vec3 eye_of(const rp_world *world, const actor_state *actor) {
    return vec3_add(actor->position, vec3_face(rig_of(world, actor)->eye, actor->facing));
}

static inline rp_vec3 middle_of(const rp_world *world, const actor_state *actor) {
    return vec3_add(actor->position, vec3(0, rig_of(world, actor)->height / 2, 0));
}

static inline rp_vec3 flattened(rp_vec3 vector) {
    return vec3(vector.x, 0, vector.z);
}

/* Horizontal degrees between a facing and a direction; 0 for a vertical one. */
float rpi_angle_from(rp_vec3 facing, rp_vec3 direction);

/* A context in which the actor is everybody: self, source, target and sender. With nullptr, nobody is anybody. */
static inline void set_context(context *where, const actor_state *actor) {
    rp_actor self = actor ? actor->handle : 0;
    rp_actor credit = actor ? credit_of(actor) : 0;
    uint32_t side = actor ? actor->side : 0;
    *where = (context){ .self = self,
                        .source = self,
                        .target = self,
                        .subject = self,
                        .sender = self,
                        .credit = credit,
                        .side = side,
                        .stacks = 1 };
}

static inline context context_of(const actor_state *actor) {
    context where;
    set_context(&where, actor);
    return where;
}

/* ---- What an actor holds ---- */

static inline item_state *item_in(const rp_world *world, const actor_state *actor, slot_ref slot) {
    const group_state *group = LIST_AT(group_state, world, actor->groups) + (slot.group ? slot.group - 1 : 0);
    if (!slot.group || slot.index >= group->slots.count) {
        return nullptr;
    }
    item_state *item = LIST_AT(item_state, world, group->slots) + slot.index;
    return item->type ? item : nullptr;
}

static inline item_state *item_in_hand(const rp_world *world, const actor_state *actor) {
    return item_in(world, actor, actor->hand);
}

item_state *rpi_find_item(const rp_world *world, const actor_state *actor, uint32_t id);
uint64_t rpi_count_items(const rp_world *world, const actor_state *actor, uint32_t type);

/* Among the actor's first `count`, and mostly near the last of those. nullptr once it has ended. */
static inline effect_state *find_effect_among(const rp_world *world, const actor_state *actor, uint32_t id,
                                              uint32_t count) {
    effect_state *effects = LIST_AT(effect_state, world, actor->effects);
    /* Ids rise along the list, which may be long. */
    while (count > 0 && effects[count - 1].id > id) {
        uint32_t half = count / 2;
        if (count <= 32) {
            count--;
        } else if (effects[half].id > id) {
            count = half;
        } else {
            effects += half;
            count -= half;
        }
    }
    return count > 0 && effects[count - 1].id == id && effects[count - 1].def ? &effects[count - 1] : nullptr;
}

effect_state *rpi_find_effect(const rp_world *world, const actor_state *actor, uint32_t id);
activation_state *rpi_find_activation(const rp_world *world, const actor_state *actor, uint32_t id);
cooldown_state *rpi_find_cooldown(const rp_world *world, const actor_state *actor, uint32_t name);
moment rpi_cooldown_left(const rp_world *world, const actor_state *actor, uint32_t name);

/* Whom an activation or an effect of the actor's has hit or found. A search flags them all with ACTOR_VISITED before it
 * starts and takes that back after, so that it reads the list only twice. */
void rpi_flag_visited(rp_world *world, const actor_state *actor, visit_state by, bool flagged);
void rpi_visit(rp_world *world, actor_state *actor, visit_state visit);
void rpi_forget_visits(rp_world *world, actor_state *actor, uint32_t owner);

/* ---- Places ---- */

/* Makes every place below `count` exist, vacant if new. */
bool rpi_actors_extend(rp_world *world, uint32_t count);

/* A zeroed actor with a new handle in the lowest vacant place, or nullptr. */
actor_state *rpi_actor_add(rp_world *world, uint32_t type);

/* Lets a vacant place be used again, unless it has used up its generations: no handle ever names two actors. */
void rpi_offer_place(rp_world *world, uint32_t place);

/* Frees all that it holds, with no events, and vacates its place. */
void rpi_actor_vacate(rp_world *world, actor_state *actor);
void rpi_item_free(rp_world *world, item_state *item);

/* ---- Sets of places ---- */

static inline bool set_has(const uint64_t *set, uint32_t place) {
    return set[place / 64] >> (place % 64) & 1;
}

static inline void set_add(uint64_t *set, uint32_t place) {
    set[place / 64] |= 1ULL << (place % 64);
}

static inline void set_remove(uint64_t *set, uint32_t place) {
    set[place / 64] &= ~(1ULL << (place % 64));
}

/* The first member after `place`, or 0: for (uint32_t place = 0; (place = set_next(set, words, place));) */
static inline uint32_t set_next(const uint64_t *set, uint32_t words, uint32_t place) {
    uint64_t wanted = UINT64_MAX << (++place % 64);
    for (uint32_t word = place / 64; word < words; word++) {
        if (set[word] & wanted) {
            return word * 64 + (uint32_t)__builtin_ctzll(set[word] & wanted);
        }
        wanted = UINT64_MAX;
    }
    return 0;
}

static inline uint32_t next_in(const rp_world *world, list set, uint32_t place) {
    return set_next(LIST_AT(uint64_t, world, set), set.count, place);
}

/* It has something to do on every tick, until a tick finds that it has not. */
static inline void wake(rp_world *world, const actor_state *actor) {
    set_add(LIST_AT(uint64_t, world, world->state.awake), place_of(actor->handle));
}

static inline bool is_awake(const rp_world *world, const actor_state *actor) {
    uint32_t place = place_of(actor->handle);
    return LIST_AT(uint64_t, world, world->state.awake)[place / 64] >> (place % 64) & 1;
}

/* It may now be able to start an ability that it was waiting to. */
static inline void stir(rp_world *world, const actor_state *actor) {
    set_add(LIST_AT(uint64_t, world, world->state.stirred), place_of(actor->handle));
}

/* It moved, turned, changed side, died, came or went. */
static inline void unpose(rp_world *world, const actor_state *actor) {
    set_add(world->unposed.at, place_of(actor->handle));
}

/* It may have another clip to play. */
static inline void cue_clip(rp_world *world, const actor_state *actor) {
    if (actor->flags & RP_DRIVE_POSE) {
        wake(world, actor);
    }
}

/* Notes what changed on an actor, for world/settle.c to follow up. */
static inline void unsettle(rp_world *world, actor_state *actor, change_mask changed) {
    actor->changed |= changed;
    rp_actor *listed = actor->flags & ACTOR_UNSETTLED ? nullptr : WORLD_PUSH(world, &world->unsettled);
    if (listed) {
        *listed = actor->handle;
        actor->flags |= ACTOR_UNSETTLED;
    }
}

/* Something lasting on the actor depends on this. */
static inline void watch(rp_world *world, actor_state *actor, change_mask reads) {
    actor->watches |= reads;
    if (reads & CHANGE_EACH_TICK) {
        wake(world, actor);
    }
}

#endif
