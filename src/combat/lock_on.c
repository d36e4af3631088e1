/* Lock-on. The sphere cast of each tick takes the lock to whomever it finds, unless the player chose the target. */
#include "combat/melee.h"
#include "motion/motion.h"
#include "motion/neighbours.h"
#include "state/host.h"
#include "stats/prefetch.h"

constexpr int BATCH = 64;

/* A player's screen may have had a target this many metres nearer than it was, and news of it this much older. */
constexpr float SCREEN_ERROR = 1.0f;
constexpr double SCREEN_STALENESS = SECOND * 0.5;
constexpr float SIGHT_ERROR = 0.25f; /* metres: less than a body keeps from a wall */

static bool locks_on(const rp_world *world, const actor_state *actor) {
    return (type_of(world, actor)->lock_distance || actor->lock) && !(actor->flags & ACTOR_PROXY);
}

static rp_ray search_ray(rp_world *world, const actor_state *actor) {
    const actor_def *type = type_of(world, actor);
    context where = context_of(actor);
    float height = evaluate_length(world, &where, type->lock_height, rig_of(world, actor)->height / 2);
    return (rp_ray){ .origin = vec3_add(actor->position, vec3(0, height, 0)),
                     .direction = vec3_dot(actor->move, actor->move) > 1e-8f ? actor->move : actor->facing,
                     .length = evaluate_length(world, &where, type->lock_distance, 0),
                     .radius = evaluate_length(world, &where, type->lock_radius, 0),
                     .filter = { place_of(actor->handle), actor->side, LAYER_HITTABLE, actor->rewind },
                     .flags = RP_RAY_THROUGH_WALLS };
}

static bool can_hold(rp_world *world, const actor_state *actor, const actor_state *target, const rp_ray *search) {
    return is_alive(actor) && is_alive(target) && target->side != actor->side &&
           vec3_distance(actor->position, rpi_past_stance(world, target, actor->rewind).position) <=
               2 * search->length + MELEE_TOLERANCE &&
           in_sight(world, actor, target);
}

static void set_lock(rp_world *world, actor_state *actor, rp_actor lock, bool chosen) {
    actor->lock_chosen = chosen;
    if (actor->lock != lock) {
        actor->lock = lock;
        begin_cause(world, actor->seed + RP_EVENT_LOCK, hash_mix(world->state.tick, lock));
        rpi_emit(world, RP_EVENT_LOCK, actor->handle)->source = lock;
    }
}

/* The first enemy along the search that it can hold, given the first of all. */
static const actor_state *first_held(rp_world *world, const actor_state *actor, const rp_ray *search, uint32_t body) {
    if (!body || can_hold(world, actor, actor_at(world, body), search)) {
        return body ? actor_at(world, body) : nullptr;
    }
    const rp_hit *found = nullptr;
    uint32_t count = 0;
    rp_hitscene_cast_all(world->scene, search, &found, &count);
    for (uint32_t index = 1; index < count; index++) {
        if (can_hold(world, actor, actor_at(world, found[index].body), search)) {
            return actor_at(world, found[index].body);
        }
    }
    return nullptr;
}

static void update_batch(rp_world *world, const rp_ray *searches, uint32_t count) {
    rp_hit found[BATCH];
    rpi_poses_update(world);
    if (rp_hitscene_cast(world->scene, searches, count, found) != RP_OK) {
        rpi_out_of_memory(world);
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        const rp_ray *search = &searches[index];
        actor_state *actor = actor_at(world, search->filter.ignore);
        const actor_state *held = find_actor(world, actor->lock);
        if (actor->lock_chosen && can_hold(world, actor, held, search)) {
            continue;
        }
        const actor_state *target = first_held(world, actor, search, found[index].body);
        set_lock(world, actor, target ? target->handle : can_hold(world, actor, held, search) ? actor->lock : 0, false);
    }
}

/* Moves the lock to the enemy that takes the least turning to one side. */
static void switch_lock(rp_world *world, actor_state *actor, float rightward) {
    rp_ray search = search_ray(world, actor);
    const actor_state *held = find_actor(world, actor->lock);
    rp_vec3 ahead = held ? flattened(vec3_sub(held->position, actor->position)) : actor->facing;
    rp_vec3 side = vec3_scale(vec3(-ahead.z, 0, ahead.x), rightward);
    rp_sphere around = { actor->position, 2 * search.length + rpi_neighbour_size(world).extent, search.filter };
    const rp_hit *found = nullptr;
    uint32_t count = rpi_neighbours(world, &around, &found);

    const actor_state *best = nullptr;
    float least = 2 * PI;
    for (uint32_t index = 0; index < count; index++) {
        const actor_state *other = actor_at(world, found[index].body);
        rp_vec3 toward = vec3_sub(other->position, actor->position);
        float angle = rpi_atan2(vec3_dot(toward, side), vec3_dot(toward, ahead));
        if (other != held && angle >= 0 && angle < least && can_hold(world, actor, other, &search)) {
            best = other;
            least = angle;
        }
    }
    if (best) {
        set_lock(world, actor, best->handle, true);
    }
}

/* A screen may have had its eye just past the edge of a wall: to either side, or above. */
static bool is_nearly_in_sight(rp_world *world, rp_vec3 from, rp_vec3 eye) {
    rp_vec3 side = vec3_normalize(vec3(from.z - eye.z, 0, eye.x - from.x));
    const rp_vec3 shifts[] = { vec3(0, 0, 0), side, vec3_scale(side, -1), vec3(0, 1, 0) };
    for (size_t index = 0; index < COUNT_OF(shifts); index++) {
        if (rpi_is_clear(world, from, vec3_add_scaled(eye, shifts[index], SIGHT_ERROR))) {
            return true;
        }
    }
    return false;
}

/* The player saw the past, so it cannot be held against it that a target has since died or gone. */
static bool may_name(rp_world *world, const actor_state *actor, rp_actor lock) {
    const actor_state *target = find_actor(world, lock);
    if (!target) {
        return !lock || lock == actor->lock;
    }
    double news = (double)world->state.now - SCREEN_STALENESS - actor->rewind * (double)world->tick_length;
    bool seemed_alive = is_alive(target) || (actor->rewind > 0 && (double)target->born >= news);
    rpi_poses_update(world);
    stance seen = rpi_past_stance(world, target, actor->rewind);
    return target->side != actor->side && seemed_alive &&
           vec3_distance(actor->position, seen.position) <= 2 * search_ray(world, actor).length + SCREEN_ERROR &&
           is_nearly_in_sight(world, eye_of(world, actor), eye_in_stance(world, target, seen));
}

static void take_named_locks(rp_world *world, const rp_input *inputs, uint32_t count) {
    for (const rp_input *input = inputs; count-- > 0; input++) {
        actor_state *actor = input->flags & RP_INPUT_LOCK ? find_actor(world, input->actor) : nullptr;
        if (is_alive(actor) && locks_on(world, actor) && may_name(world, actor, input->lock)) {
            set_lock(world, actor, input->lock, input->lock && input->switch_lock);
            actor->flags |= ACTOR_LOCKED;
        }
    }
}

static void search_for_locks(rp_world *world) {
    rp_ray searches[BATCH];
    uint32_t waiting = 0;
    for (uint32_t place = 0; (place = next_in(world, world->state.awake, place));) {
        actor_state *actor = actor_at(world, place);
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, type, flags);
        PREFETCH_FIELDS(world, place + 2 * PREFETCH_AHEAD, position, lock);
        if (actor->flags & ACTOR_LOCKED) {
            actor->flags &= ~(uint32_t)ACTOR_LOCKED;
        } else if (locks_on(world, actor)) {
            searches[waiting++] = search_ray(world, actor);
        }
        if (waiting == BATCH) {
            update_batch(world, searches, waiting);
            waiting = 0;
        }
    }
    if (waiting > 0) {
        update_batch(world, searches, waiting);
    }
}

void rpi_update_locks(rp_world *world, const rp_input *inputs, uint32_t count) {
    take_named_locks(world, inputs, count);
    search_for_locks(world);
    for (const rp_input *input = inputs; count-- > 0; input++) {
        bool switches = input->switch_lock && !(input->flags & RP_INPUT_LOCK);
        actor_state *actor = switches ? find_actor(world, input->actor) : nullptr;
        if (is_alive(actor) && locks_on(world, actor)) {
            switch_lock(world, actor, input->switch_lock > 0 ? 1 : -1);
        }
    }
}
