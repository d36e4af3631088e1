/* What shots meet. Each round tests every flight at once; a shot that passes through or bounces flies again in the
 * next. */
#include "combat/shots.h"

#include "motion/motion.h"
#include "state/host.h"

constexpr int MAX_ROUNDS = 32;
constexpr float CLEARANCE = 0.001f; /* keeps a shot, and its blast, out of the wall that it met */

static bool has_passed(const rp_world *world, const flight *leg, uint32_t body) {
    FOR_EACH (const rp_actor, actor, world, leg->passed) {
        if (*actor == actor_at(world, body)->handle) {
            return true;
        }
    }
    return false;
}

/* A shot meets each actor once. */
static rp_hit first_unmet(rp_world *world, const flight *leg, const rp_ray *ray) {
    const rp_hit *hits = nullptr;
    uint32_t count = 0;
    if (rp_hitscene_cast_all(world->scene, ray, &hits, &count) == RP_ERROR_MEMORY) {
        rpi_out_of_memory(world);
    }
    for (uint32_t index = 0; index < count; index++) {
        if (!has_passed(world, leg, hits[index].body)) {
            return hits[index];
        }
    }
    return (rp_hit){};
}

static void advance(rp_world *world, flight *leg, float distance) {
    if (!leg->projectile) {
        rp_event *tracer = rpi_emit(world, RP_EVENT_SHOT, leg->sent->self);
        tracer->name = symbol_hash(world->rules, leg->sent->cause);
        tracer->item = weapon_of(world, leg->sent);
        tracer->point = leg->origin;
        tracer->direction = leg->direction;
        tracer->amount = distance;
    }
    leg->origin = vec3_add_scaled(leg->origin, leg->direction, distance);
    leg->travelled += distance;
    leg->length = float_max(leg->length - distance, 0);
}

/* The hit record of a contact, which for a wall is only there to be read. The flight has reached it. */
static hit *make_contact(rp_world *world, flight *leg, const rp_hit *body, const rp_wall_hit *wall) {
    actor_state *target = body->body ? actor_at(world, body->body) : nullptr;
    hit *blow = begin_hit(world, leg->sent, &leg->shot->attack, target ? target->handle : 0,
                          target ? RP_EVENT_POINT : HIT_ON_WALL);
    if (!blow) {
        return nullptr;
    }
    rp_vec3 point = target ? body->point : vec3_add_scaled(leg->origin, wall->normal, -leg->radius);
    rpi_hit_locate(world, blow, target ? rpi_hitbox_of(world, target, body->hitbox) : nullptr, point, leg->direction);
    blow->distance = leg->travelled;
    blow->contacts = leg->contacts;
    blow->falloff = leg->multiplier;
    if (!target) {
        rp_vec3 across = vec3_cross(leg->direction, wall->normal);
        blow->angle = rpi_atan2(vec3_length(across), -vec3_dot(leg->direction, wall->normal)) / RADIANS_PER_DEGREE;
        blow->thickness = wall->thickness;
        blow->surface = wall->surface;
    } else if (blow->attack->parts.count + blow->attack->on_hit.count > 0) {
        rpi_hit_measure(world, blow);
        queue_hit(world, blow);
    }
    rp_event *impact = rpi_emit(world, RP_EVENT_IMPACT, blow->target);
    describe_hit(world, blow, impact);
    impact->surface = blow->surface;
    impact->direction = target ? body->normal : wall->normal;
    return blow;
}

static const contact_def *choose_rule(rp_world *world, const flight *leg, const context *where) {
    FOR_SPAN (const contact_def, rule, world->rules->contacts, leg->shot->contact) {
        if (holds(world, where, rule->condition)) {
            return rule;
        }
    }
    return world->rules->contacts.at;
}

static rp_vec3 reflect(rp_vec3 vector, rp_vec3 normal) {
    return vec3_add_scaled(vector, normal, -2 * float_min(vec3_dot(vector, normal), 0));
}

static void go_on(rp_world *world, flight *leg, const contact_def *rule, const context *where, rp_vec3 normal) {
    const hit *blow = where->hit;
    rp_actor *passed = blow->target ? LIST_PUSH(rp_actor, world, &leg->passed) : nullptr;
    if (passed) {
        *passed = blow->target;
    }
    leg->contacts++;
    leg->multiplier = number_clamp(leg->multiplier * evaluate_or(world, where, rule->damage, 1), 0, AMOUNT_LIMIT);
    leg->multiplier = leg->multiplier < 1e-20 ? 0 : leg->multiplier;
    if (rule->outcome == CONTACT_BOUNCE) {
        leg->direction = vec3_normalize(reflect(leg->direction, normal));
        leg->origin = vec3_add_scaled(leg->origin, normal, CLEARANCE);
    } else if (!blow->target) {
        float through = blow->thickness + 2 * leg->radius + CLEARANCE;
        leg->origin = vec3_add_scaled(leg->origin, leg->direction, through);
        leg->travelled += through;
        leg->length = float_max(leg->length - through, 0);
    }
    if (leg->projectile) {
        rp_vec3 *velocity = &LIST_AT(projectile_state, world, world->state.projectiles)[leg->projectile - 1].velocity;
        float speed = float_min(evaluate_length(world, where, rule->speed, 1), 1e6f / (vec3_length(*velocity) + 1));
        speed = speed * vec3_length(*velocity) < 1e-6f ? 0 : speed;
        *velocity = vec3_scale(rule->outcome == CONTACT_BOUNCE ? reflect(*velocity, normal) : *velocity, speed);
        leg->length *= speed;
    }
}

/* Returns whether the shot goes on. */
static bool meet(rp_world *world, flight *leg, const rp_hit *body, const rp_wall_hit *wall) {
    if (!leg->sent) {
        leg->sent = rpi_projectile_context(world, LIST_AT(projectile_state, world, world->state.projectiles) +
                                                      leg->projectile - 1);
    }
    const hit *blow = leg->sent ? make_contact(world, leg, body, wall) : nullptr;
    if (!blow) {
        return false;
    }
    rp_vec3 normal = body->body ? body->normal : wall->normal;
    context where = *leg->sent;
    where.target = blow->target;
    where.subject = blow->target;
    where.hit = blow;
    const contact_def *rule = choose_rule(world, leg, &where);
    if (rule->outcome != CONTACT_STOP) {
        go_on(world, leg, rule, &where, normal);
        return true;
    }
    where.flags |= CONTEXT_ORIGIN;
    where.origin = body->body || leg->radius > 0 ? leg->origin : vec3_add_scaled(leg->origin, normal, CLEARANCE);
    rpi_queue_actions(world, &where, leg->shot->on_impact);
    return false;
}

/* Returns whether there is more of it to fly. */
static bool fly(rp_world *world, flight *leg, const rp_ray *ray, rp_hit body, const rp_wall_hit *wall,
                bool last_round) {
    world->cause = leg->from;
    if (body.body && has_passed(world, leg, body.body)) {
        body = first_unmet(world, leg, ray);
    }
    bool met = body.body || wall->hit;
    advance(world, leg, body.body ? body.distance : ray->length);
    bool stopped = met && !meet(world, leg, &body, wall);
    leg->from = world->cause;
    if (met && !stopped && leg->length > 0 && !last_round) {
        return true;
    }
    if (leg->projectile) {
        rpi_projectile_arrive(world, leg, stopped);
    } else {
        rpi_list_free(world, &leg->passed);
    }
    return false;
}

static bool cast(rp_world *world, uint32_t count) {
    if (!WORLD_RESERVE(world, &world->rays, count) || !WORLD_RESERVE(world, &world->ray_hits, count) ||
        !WORLD_RESERVE(world, &world->wall_hits, count)) {
        return false;
    }
    for (uint32_t index = 0; index < count; index++) {
        const flight *leg = &world->flights.at[index];
        /* One ray out of range would spoil the whole batch. */
        bool in_range = vec3_in_range(leg->origin);
        world->rays.at[index] = (rp_ray){ .origin = in_range ? leg->origin : vec3(0, RP_MAX_COORDINATE, 0),
                                          .length = in_range ? float_min(leg->length, RP_MAX_COORDINATE) : 0,
                                          .direction = leg->direction,
                                          .radius = leg->radius,
                                          .filter = leg->filter,
                                          .flags = leg->shot->contact.count > 0 ? RP_RAY_THICKNESS : 0 };
    }
    rpi_trace_walls(world, world->rays.at, count, world->wall_hits.at);
    for (uint32_t index = 0; index < count; index++) {
        const rp_wall_hit *wall = &world->wall_hits.at[index];
        world->rays.at[index].length = wall->hit ? wall->distance : world->rays.at[index].length;
        world->rays.at[index].flags = RP_RAY_THROUGH_WALLS;
    }
    rpi_poses_update(world);
    return rp_hitscene_cast(world->scene, world->rays.at, count, world->ray_hits.at) == RP_OK ||
           rpi_out_of_memory(world);
}

void rpi_resolve_flights(rp_world *world) {
    for (uint32_t round = 1; world->flights.count > 0; round++) {
        uint32_t count = cast(world, world->flights.count) ? world->flights.count : 0;
        world->flights.count = 0;
        for (uint32_t index = 0; index < count; index++) {
            flight *leg = &world->flights.at[index];
            if (fly(world, leg, &world->rays.at[index], world->ray_hits.at[index], &world->wall_hits.at[index],
                    round == MAX_ROUNDS)) {
                world->flights.at[world->flights.count++] = *leg;
            }
        }
    }
}
