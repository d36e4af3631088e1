/* Projectiles: launched, steered and ended. flight.c finds what they meet. */
#include "combat/shots.h"

#include "state/past.h"
#include "stats/deadlines.h"

static projectile_state *projectile_at(const rp_world *world, uint32_t index) {
    return LIST_AT(projectile_state, world, world->state.projectiles) + index;
}

static void keep_attributes(rp_world *world, list *kept, list attributes) {
    binding *entry =
        attributes.count > 0 ? rpi_list_insert(world, kept, kept->count, attributes.count, sizeof *entry) : nullptr;
    for (uint32_t index = 0; entry && index < attributes.count; index++) {
        const attribute_state *attribute = LIST_AT(attribute_state, world, attributes) + index;
        entry[index] = (binding){ attribute->variable, attribute->current };
    }
}

/* In the order in which a bare name finds them. */
static void keep_source(rp_world *world, const context *sent, list *kept) {
    const actor_state *sender = find_actor(world, sent->sender);
    if (sent->launch.count > 0 || !sender) {
        rpi_list_assign(world, kept, sent->launch.at, sent->launch.count, sizeof(binding));
        return;
    }
    const item_state *item = sent->self == sent->sender ? rpi_granting_item(world, sent) : nullptr;
    const item_state *hand = item_in_hand(world, sender);
    keep_attributes(world, kept, item ? item->attributes : (list){});
    keep_attributes(world, kept, sender->attributes);
    keep_attributes(world, kept, hand && hand != item ? hand->attributes : (list){});
}

static rp_event *announce(rp_world *world, uint32_t kind, const projectile_state *projectile) {
    rp_event *event = rpi_emit(world, kind, projectile->credit);
    event->name = symbol_hash(world->rules, projectile->cause);
    event->instance = projectile->instance;
    event->point = projectile->position;
    return event;
}

static void launch_one(rp_world *world, const context *sent, uint32_t row, rp_vec3 origin, rp_vec3 aim) {
    const projectile_def *def = &world->rules->projectiles.at[row];
    projectile_state fresh = { .def = row,
                               .key = next_key(world),
                               .source = sent->sender,
                               .credit = sent->credit,
                               .target = sent->target != sent->self ? sent->target : 0,
                               .side = sent->side,
                               .cause = sent->cause,
                               .item = sent->item,
                               .item_type = sent->item_type,
                               .position = origin,
                               .multiplier = 1,
                               .moved = world->state.now };
    fresh.instance = (uint32_t)fresh.key | 1;
    aim = rpi_scatter(world, sent, &def->shot, aim);
    fresh.velocity = vec3_scale(aim, evaluate_length(world, sent, def->speed, 0));
    fresh.radius = evaluate_length(world, sent, def->shot.radius, 0);
    fresh.gravity = (float)number_clamp(evaluate(world, sent, def->gravity), -1e4, 1e4);
    fresh.homing = evaluate_length(world, sent, def->homing, 0) * RADIANS_PER_DEGREE;
    fresh.expires = def->lifetime ? deadline_after(world, sent, def->lifetime) : world->state.now + 10 * SECOND;

    projectile_state *projectile = LIST_PUSH(projectile_state, world, &world->state.projectiles);
    if (projectile) {
        *projectile = fresh;
        rpi_list_assign(world, &projectile->values, sent->values.at, sent->values.count, sizeof(binding));
        keep_source(world, sent, &projectile->launch);
        rp_event *event = announce(world, RP_EVENT_PROJECTILE_LAUNCHED, projectile);
        event->item = weapon_of(world, sent);
        event->direction = projectile->velocity;
    }
}

void rpi_launch(rp_world *world, const context *sent, uint32_t projectile) {
    rp_vec3 origin;
    rp_vec3 aim;
    if (!rpi_muzzle(world, sent, &origin, &aim)) {
        return;
    }
    uint32_t count = evaluate_count(world, sent, world->rules->projectiles.at[projectile].shot.pellets, 1, MAX_PELLETS);
    for (; count > 0 && world->state.projectiles.count < MAX_PROJECTILES; count--) {
        launch_one(world, sent, projectile, origin, aim);
    }
}

static context context_of_projectile(const rp_world *world, const projectile_state *projectile) {
    return (context){ .self = projectile->source,
                      .source = projectile->source,
                      .target = projectile->target,
                      .sender = projectile->source,
                      .credit = projectile->credit,
                      .side = projectile->side,
                      .item = projectile->item,
                      .item_type = projectile->item_type,
                      .cause = projectile->cause,
                      .stacks = 1,
                      .values = bindings_of(world, projectile->values),
                      .launch = bindings_of(world, projectile->launch) };
}

const context *rpi_projectile_context(rp_world *world, const projectile_state *projectile) {
    context where = context_of_projectile(world, projectile);
    return rpi_keep_context(world, &where);
}

static void steer(const rp_world *world, projectile_state *projectile, float seconds) {
    const actor_state *target = find_actor(world, projectile->target);
    if (!is_alive(target)) {
        return;
    }
    rp_vec3 heading = vec3_normalize(projectile->velocity);
    rp_vec3 goal = middle_seen(world, find_actor(world, projectile->source), target);
    rp_vec3 wanted = vec3_normalize(vec3_sub(goal, projectile->position));
    float along = vec3_dot(heading, wanted);
    rp_vec3 across = vec3_add_scaled(wanted, heading, -along);
    float turn = float_min(rpi_atan2(vec3_length(across), along), projectile->homing * seconds);
    /* With the target dead astern any way round will do. */
    across = vec3_length(across) > 1e-6f ? across : vec3_cross(heading, vec3(heading.y, heading.z, -heading.x));
    heading = vec3_add_scaled(vec3_scale(heading, rpi_cos(turn)), vec3_normalize(across), rpi_sin(turn));
    projectile->velocity = vec3_scale(vec3_normalize(heading), vec3_length(projectile->velocity));
}

/* The flight is the chord of its arc, so where it is at the end of a tick does not depend on the tick rate. */
static void fly(rp_world *world, projectile_state *projectile, uint32_t index) {
    moment until = projectile->expires < world->state.now ? projectile->expires : world->state.now;
    float seconds = (float)moment_seconds(until - projectile->moved);
    projectile->moved = until;
    if (projectile->homing > 0) {
        steer(world, projectile, seconds);
    }
    rp_vec3 path = vec3_scale(projectile->velocity, seconds);
    path.y -= projectile->gravity * seconds * seconds / 2;
    projectile->velocity.y -= projectile->gravity * seconds;

    context where = context_of_projectile(world, projectile);
    const shot_def *shot = &world->rules->projectiles.at[projectile->def].shot;
    flight *queued = WORLD_PUSH(world, &world->flights);
    if (queued) {
        *queued = (flight){ .shot = shot,
                            .filter = rpi_attack_filter(world, &where, &shot->attack),
                            .from.key = hash_mix(projectile->key, world->state.tick),
                            .origin = projectile->position,
                            .direction = vec3_normalize(path),
                            .length = vec3_length(path),
                            .radius = projectile->radius,
                            .travelled = projectile->travelled,
                            .multiplier = projectile->multiplier,
                            .contacts = projectile->contacts,
                            .projectile = index + 1,
                            .passed = projectile->passed };
    }
}

void rpi_projectiles_fly(rp_world *world) {
    for (uint32_t index = 0; index < world->state.projectiles.count; index++) {
        if (projectile_at(world, index)->moved < world->state.now) {
            fly(world, projectile_at(world, index), index);
        }
    }
}

void rpi_projectile_arrive(rp_world *world, flight *last, bool stopped) {
    projectile_state *projectile = projectile_at(world, last->projectile - 1);
    projectile->position = last->origin;
    projectile->travelled = last->travelled;
    projectile->multiplier = last->multiplier;
    projectile->contacts = last->contacts;
    projectile->passed = last->passed;
    bool lost = !vec3_in_range(vec3_scale(last->origin, 2)) || !vec3_in_range(vec3_scale(projectile->velocity, 2));
    if (!stopped && !lost && projectile->moved < projectile->expires) {
        return;
    }
    if (!stopped && !lost) {
        context where = context_of_projectile(world, projectile);
        hit *end = begin_hit(world, &where, &last->shot->attack, 0, 0);
        where.flags = CONTEXT_ORIGIN;
        where.origin = projectile->position;
        where.hit = end;
        if (end) {
            end->sent = nullptr;
            end->direction = last->direction;
            rpi_queue_actions(world, &where, world->rules->projectiles.at[projectile->def].on_expire);
        }
    }
    announce(world, RP_EVENT_PROJECTILE_ENDED, projectile);
    rpi_list_free(world, &projectile->values);
    rpi_list_free(world, &projectile->launch);
    rpi_list_free(world, &projectile->passed);
    projectile->def = 0;
}

void rpi_projectiles_sweep(rp_world *world) {
    list *projectiles = &world->state.projectiles;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < projectiles->count; index++) {
        if (projectile_at(world, index)->def && kept++ != index) {
            *projectile_at(world, kept - 1) = *projectile_at(world, index);
        }
    }
    rpi_list_remove(world, projectiles, kept, projectiles->count - kept, sizeof(projectile_state));
}
