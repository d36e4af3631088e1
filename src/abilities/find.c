/* The `find` action. */
#include <stdlib.h>

#include "abilities/abilities.h"
#include "motion/motion.h"
#include "motion/neighbours.h"

typedef struct candidate {
    double order;
    rp_actor actor;
} candidate;

static int by_order(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (place_of(a->actor) > place_of(b->actor)) - (place_of(a->actor) < place_of(b->actor));
}

/* Burning ground and pickups are actors too, but with no body and no attributes there is nothing in them to find. */
static bool is_scenery(const rp_world *world, const actor_state *actor) {
    return !type_of(world, actor)->rig && actor->attributes.count <= (world->rules->settings.time_scale ? 1U : 0U);
}

static bool is_within(rp_world *world, const context *where, const find_def *find, const actor_state *other,
                      rp_vec3 center) {
    const actor_state *self = find_actor(world, where->self);
    if (is_scenery(world, other) || (find->who == FIND_ALLIES && other->side != where->side)) {
        return false;
    }
    if (other->flags & ACTOR_VISITED) {
        return false;
    }
    return !find->arc || !self ||
           rpi_angle_from(self->facing, vec3_sub(other->position, center)) <= evaluate(world, where, find->arc) / 2;
}

static uint32_t nearby(rp_world *world, const context *where, const find_def *find, rp_sphere sphere,
                       const rp_hit **hits) {
    sphere.radius += rpi_neighbour_size(world).reach + 0.01f;
    sphere.filter = (rp_filter){ .skip_group = find->who == FIND_ENEMIES ? where->side : 0, .layers = LAYER_PRESENT };
    return rpi_neighbours(world, &sphere, hits);
}

static uint32_t gather(rp_world *world, const context *where, const find_def *find, rp_vec3 center, candidate **found) {
    rp_sphere sphere = { center, evaluate_length(world, where, find->radius, 0) };
    const rp_hit *hits = nullptr;
    uint32_t near = nearby(world, where, find, sphere, &hits);
    uint32_t count = 0;
    *found = WORKSPACE(candidate, world, near);
    context about = *where;
    const actor_state *rememberer = find->once ? find_actor(world, where->self) : nullptr;
    rpi_flag_visited(world, rememberer, (visit_state){ where->instance }, true);
    for (uint32_t index = 0; *found && index < near; index++) {
        const actor_state *other = actor_at(world, hits[index].body);
        double distance = amount_snap(vec3_distance(center, other->position));
        about.target = other->handle;
        if (distance <= amount_snap(sphere.radius) && is_within(world, where, find, other, center) &&
            holds(world, &about, find->where)) {
            (*found)[count++] = (candidate){ evaluate_or(world, &about, find->order, distance), other->handle };
        }
    }
    rpi_flag_visited(world, rememberer, (visit_state){ where->instance }, false);
    if (count > 1) {
        qsort(*found, count, sizeof **found, by_order);
    }
    uint32_t limit = evaluate_count(world, where, find->limit, MAX_ACTORS, MAX_ACTORS);
    return count < limit ? count : limit;
}

void rpi_find(rp_world *world, const context *where, const find_def *find, rp_vec3 center) {
    candidate *found = nullptr;
    uint32_t count = gather(world, where, find, center, &found);
    actor_state *self = find_simulated(world, where->self);
    activation_state *activation = self ? rpi_find_activation(world, self, where->instance) : nullptr;
    if (find->keep && activation) {
        activation->target = count > 0 ? found[0].actor : 0;
        unsettle(world, self, CHANGE_OTHERS);
    }
    bool remembers = find->once && (activation || (self && rpi_find_effect(world, self, where->instance)));
    for (uint32_t index = 0; index < count; index++) {
        if (remembers) {
            rpi_visit(world, self, (visit_state){ where->instance, 0, found[index].actor });
        }
        context *queued = rpi_queue_actions(world, where, find->actions);
        if (queued) {
            queued->subject = found[index].actor;
            queued->target = found[index].actor;
            queued->flags &= ~(uint32_t)CONTEXT_ORIGIN;
        }
    }
}
