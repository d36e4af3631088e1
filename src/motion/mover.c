/* The kinematic mover. A body is a column of spheres, held a step above the feet so that it passes over whatever it can
 * step onto; a ray from the lowest sphere finds the ground and sets the feet on it. The spheres only ever move by
 * sweeps, so no speed takes them through a wall. */
#include "geometry/level.h"
#include "motion/clips.h"
#include "motion/forecast.h"
#include "motion/motion.h"
#include "state/host.h"
#include "stats/prefetch.h"

constexpr int MAX_SPHERES = VICINITY_RAYS;
constexpr int MAX_SLIDES = 8;
constexpr float SKIN = 0.005f;       /* kept between a sphere and a wall */
constexpr float NEGLIGIBLE = 1e-4f;  /* metres */
constexpr float MAX_SPEED = 1000.0f; /* of walking, and of knockback */
constexpr float TERMINAL_SPEED = 60.0f;
constexpr float WORLD_EDGE = 1e7f;

typedef struct body {
    rp_world *world;
    actor_state *actor;
    const mover_def *def;
    rp_vec3 walk; /* its horizontal velocity, less knockback */
    float seconds;
    float radius, step;
    float spacing; /* between spheres */
    uint32_t spheres;
    bool is_rehearsing;
} body;

typedef struct ground {
    bool found, walkable;
    float gap; /* from the feet down to it */
} ground;

static float work_out(const body *mover, expression key) {
    context where = context_of(mover->actor);
    return evaluate_length(mover->world, &where, key, 0);
}

static inline float tuning(const body *mover, expression key, float absent) {
    return key ? work_out(mover, key) : absent;
}

static rp_vec3 approach(rp_vec3 from, rp_vec3 to, float most) {
    rp_vec3 change = vec3_sub(to, from);
    float length = vec3_length(change);
    return length <= most ? to : vec3_add_scaled(from, change, most / length);
}

/* Leaves the wall by a hair, or rounding would have a slide meet it again. */
static rp_vec3 along_wall(rp_vec3 motion, rp_vec3 normal) {
    return vec3_add_scaled(motion, normal, -1.001f * float_min(vec3_dot(motion, normal), 0));
}

static inline void feel(const body *mover, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    rp_world *world = mover->world;
    if (mover->is_rehearsing) {
        rpi_forecast_guess(world, mover->actor, rays, count, hits);
    } else if (!world->desc.hooks.trace || !rpi_forecast_recall(world, mover->actor, rays, count, hits)) {
        rpi_trace_around(world, mover->actor, rays, count, hits);
    }
}

/* Moves as far as the walls allow, and leaves the rest in `motion`. Returns the normal of what stopped it, or zero. */
static rp_vec3 sweep(body *mover, rp_vec3 *motion) {
    rp_vec3 *position = &mover->actor->position;
    rp_vec3 normal = {};
    float length = vec3_length(*motion);
    float clear = length;
    if (length > 1e-7f && has_walls(mover->world)) {
        rp_ray rays[MAX_SPHERES];
        rp_wall_hit walls[MAX_SPHERES];
        rp_vec3 direction = vec3_scale(*motion, 1 / length);
        for (uint32_t index = 0; index < mover->spheres; index++) {
            float height = mover->step + mover->radius + mover->spacing * (float)index;
            rays[index] = (rp_ray){ .origin = vec3(position->x, position->y + height, position->z),
                                    .direction = direction,
                                    .length = length + SKIN,
                                    .radius = mover->radius };
        }
        feel(mover, rays, mover->spheres, walls);
        for (const rp_wall_hit *wall = walls; wall < walls + mover->spheres; wall++) {
            /* A body that was put inside a wall may leave it. */
            if (wall->hit && wall->distance - SKIN < clear && vec3_dot(wall->normal, direction) < 0.01f) {
                clear = wall->distance - SKIN;
                normal = wall->normal;
            }
        }
    }
    rp_vec3 moved = clear < length ? vec3_scale(*motion, float_max(clear, 0) / length) : *motion;
    *position = vec3_add(*position, moved);
    *motion = vec3_sub(*motion, moved);
    return normal;
}

static bool is_zero(rp_vec3 vector) {
    return vec3_equal(vector, vec3(0, 0, 0));
}

/* Turns a motion along a wall or, where that leads into the wall before, along the crease between them. */
static rp_vec3 deflect(rp_vec3 motion, rp_vec3 normal, rp_vec3 previous) {
    rp_vec3 slid = along_wall(motion, normal);
    if (vec3_dot(slid, previous) >= 0) {
        return vec3_dot(slid, motion) > 0 ? slid : vec3(0, 0, 0);
    }
    rp_vec3 crease = vec3_normalize(vec3_cross(normal, previous));
    return vec3_scale(crease, vec3_dot(crease, motion));
}

/* Slides up or down, and returns how far it rose. */
static float lift(body *mover, float height) {
    float risen = 0;
    rp_vec3 motion = vec3(0, height, 0);
    rp_vec3 previous = {};
    for (uint32_t slide = 0; slide < MAX_SLIDES && motion.y * height > 0; slide++) {
        float wanted = motion.y;
        rp_vec3 normal = sweep(mover, &motion);
        risen += wanted - motion.y;
        motion = deflect(motion, normal, previous);
        previous = normal;
    }
    return risen;
}

/* Looks from the lowest sphere to `depth` below the feet. */
static ground find_ground(body *mover, float depth) {
    rp_vec3 feet = mover->actor->position;
    if (!has_walls(mover->world)) {
        return (ground){ feet.y <= depth, feet.y <= depth, feet.y };
    }
    float height = mover->step + mover->radius;
    rp_ray ray = { .origin = vec3(feet.x, feet.y + height, feet.z),
                   .direction = { 0, -1, 0 },
                   .length = height + depth + NEGLIGIBLE };
    rp_wall_hit floor;
    feel(mover, &ray, 1, &floor);
    if (!floor.hit) {
        return (ground){};
    }
    float gap = floor.distance - height;
    bool walkable = floor.normal.y >= 1 ||
                    floor.normal.y >= rpi_cos(tuning(mover, mover->def->slope, 50) * RADIANS_PER_DEGREE) - 1e-4f;
    return (ground){ true, walkable, float_abs(gap) < NEGLIGIBLE ? 0 : gap };
}

/* A fast body meets stairs or a slope before its feet have followed them up. */
static bool catch_up(body *mover) {
    ground below = find_ground(mover, 0);
    return below.walkable && below.gap < 0 && lift(mover, -below.gap) > NEGLIGIBLE;
}

/* Every wall counts as upright, so that nothing but the ground lifts the body. */
static void move_across(body *mover) {
    actor_state *actor = mover->actor;
    rp_vec3 wanted = vec3_scale(vec3_add(mover->walk, actor->knockback), mover->seconds);
    rp_vec3 motion = wanted;
    rp_vec3 previous = {};
    for (uint32_t slide = 0; slide < MAX_SLIDES && vec3_dot(motion, wanted) > 0; slide++) {
        rp_vec3 normal = sweep(mover, &motion);
        if (is_zero(normal) || (normal.y > 0.05f && catch_up(mover))) {
            continue;
        }
        normal = vec3_normalize(flattened(normal));
        motion = deflect(motion, normal, previous);
        mover->walk = deflect(mover->walk, normal, previous);
        actor->knockback = deflect(actor->knockback, normal, previous);
        previous = normal;
    }
}

/* Returns the speed at which it comes to rest on something, or -1 if it is still in the air. */
static float fly(body *mover) {
    actor_state *actor = mover->actor;
    float gravity = tuning(mover, mover->def->gravity, 9.81f);
    float before = actor->velocity.y;
    float after = float_max(before - gravity * mover->seconds, float_min(before, -TERMINAL_SPEED));
    float rise = (before + after) / 2 * mover->seconds;
    ground below = rise <= 0 ? find_ground(mover, -rise) : (ground){};
    actor->velocity.y = 0;
    rise = below.walkable ? -below.gap : rise;
    float risen = lift(mover, rise);
    if (below.walkable && risen < rise + NEGLIGIBLE) {
        return float_min(sqrtf(before * before + 2 * gravity * float_max(below.gap, 0)), -after);
    }
    /* A ceiling ends a jump, and a crack that is too narrow to fall through is as good as a floor. */
    if (float_abs(risen) < 0.01f * float_abs(rise)) {
        return rise < 0 ? float_abs(before) : -1;
    }
    actor->velocity.y = after;
    return -1;
}

/* Whether a body with no ground under its feet is held up by the sides of a crack. */
static bool is_wedged(body *mover) {
    rp_vec3 position = mover->actor->position;
    bool held = lift(mover, -0.2f) > -0.01f;
    mover->actor->position = position;
    return held;
}

/* Keeps the feet on the ground, up and down steps and slopes. It stays level against a slope that is too steep. */
static bool follow_ground(body *mover) {
    ground below = find_ground(mover, mover->step);
    if (below.walkable) {
        lift(mover, -below.gap);
    }
    return below.walkable || (below.found && below.gap <= 0) || is_wedged(mover);
}

static void steer(body *mover) {
    actor_state *actor = mover->actor;
    rp_vec3 wish = {};
    if (is_alive(actor)) {
        double speed = attribute_value(mover->world, actor, mover->world->rules->settings.speed);
        wish = vec3_scale(actor->move, (float)number_clamp(speed, 0, MAX_SPEED));
    }
    float acceleration = actor->flags & ACTOR_GROUNDED ? tuning(mover, mover->def->acceleration, 60)
                                                       : tuning(mover, mover->def->air_acceleration, 15);
    mover->walk = approach(vec3_sub(flattened(actor->velocity), actor->knockback), wish, acceleration * mover->seconds);
    if (!is_zero(actor->knockback)) {
        float friction = tuning(mover, mover->def->friction, 12);
        actor->knockback = approach(actor->knockback, vec3(0, 0, 0), friction * mover->seconds);
    }
}

/* Stacks enough spheres to reach the top of the rig with no gap between them. */
static void measure(body *mover) {
    mover->radius = float_max(tuning(mover, mover->def->radius, 0.4f), 0.01f);
    mover->step = tuning(mover, mover->def->step, 0.35f);
    float column = rig_of(mover->world, mover->actor)->height - mover->step - 2 * mover->radius;
    uint32_t gaps = column > 0 ? 1 + (uint32_t)float_min(column / (1.8f * mover->radius), MAX_SPHERES - 2) : 0;
    mover->spheres = gaps + 1;
    mover->spacing = gaps > 0 ? column / (float)gaps : 0;
}

static bool is_still(const actor_state *actor) {
    return (actor->flags & ACTOR_GROUNDED) && is_zero(actor->velocity) && is_zero(actor->knockback) &&
           (is_zero(actor->move) || !is_alive(actor));
}

static float move(rp_world *world, actor_state *actor, bool is_rehearsing) {
    if (!(actor->flags & RP_DRIVE_MOVE) || is_still(actor)) {
        return 0;
    }
    body mover = { .world = world,
                   .actor = actor,
                   .def = &type_of(world, actor)->mover,
                   .seconds = (float)world->tick_length / SECOND,
                   .is_rehearsing = is_rehearsing };
    measure(&mover);
    steer(&mover);
    move_across(&mover);
    rp_vec3 across = vec3_add(mover.walk, actor->knockback);
    actor->velocity = vec3(across.x, actor->velocity.y, across.z);

    bool stood = (actor->flags & ACTOR_GROUNDED) && actor->velocity.y <= 0;
    if (stood) {
        actor->velocity.y = 0;
    }
    float landing = stood && follow_ground(&mover) ? 0 : fly(&mover);
    actor->flags = landing < 0 ? actor->flags & ~(uint32_t)ACTOR_GROUNDED : actor->flags | ACTOR_GROUNDED;
    rp_vec3 edge = vec3(WORLD_EDGE, WORLD_EDGE, WORLD_EDGE);
    actor->position = vec3_max(vec3_min(actor->position, edge), vec3_scale(edge, -1));
    unpose(world, actor);
    return stood ? 0 : float_max(landing, 0);
}

float rpi_move(rp_world *world, actor_state *actor) {
    return move(world, actor, false);
}

void rpi_rehearse_moves(rp_world *world) {
    if (!world->desc.hooks.trace) {
        return;
    }
    lineage cause = world->cause;
    world->forecast_rays.count = 0;
    for (uint32_t place = 0; (place = next_in(world, world->state.awake, place));) {
        actor_state copy = *actor_at(world, place);
        copy.move = copy.flags & ACTOR_HEARD ? copy.move : vec3(0, 0, 0);
        if (copy.type && !(copy.flags & ACTOR_PROXY)) {
            move(world, &copy, true);
        }
    }
    world->cause = cause;
    rpi_forecast_ask(world);
}

void rpi_prefetch_moves(const rp_world *world, uint32_t place) {
    const actor_state *actor = upcoming(world, place + PREFETCH_AHEAD / 2);
    if (!actor) {
        return;
    }
    prefetch_record(world, place + PREFETCH_AHEAD);
    prefetch_attribute(world, actor, world->rules->settings.speed);
    prefetch(LIST_AT(activation_state, world, actor->activations), offsetof(activation_state, values));
    if (place + PREFETCH_AHEAD < world->vicinities.count) {
        prefetch(&world->vicinities.at[place + PREFETCH_AHEAD], offsetof(vicinity, walls[4]));
        const vicinity *near = &world->vicinities.at[place + PREFETCH_AHEAD / 2];
        for (uint32_t index = 0; index < near->count && index < 4; index++) {
            prefetch(rpi_level_wall(world->desc.level, near->walls[index].slot), 1);
        }
    }
}

bool rpi_is_moving(const rp_world *world, const actor_state *actor) {
    return ((actor->flags & RP_DRIVE_MOVE) && !is_still(actor)) || rpi_is_animating(world, actor);
}

void rpi_push(rp_world *world, actor_state *actor, rp_vec3 velocity, rp_actor source) {
    if ((actor->flags & (RP_DRIVE_MOVE | ACTOR_PROXY)) == RP_DRIVE_MOVE) {
        rp_vec3 walk = vec3_sub(actor->velocity, actor->knockback);
        actor->knockback = approach(vec3(0, 0, 0), vec3_add(actor->knockback, flattened(velocity)), MAX_SPEED);
        actor->velocity = vec3_add(walk, actor->knockback);
        actor->velocity.y = float_clamp(walk.y + velocity.y, -MAX_SPEED, MAX_SPEED);
        if (actor->velocity.y > 0) {
            actor->flags &= ~(uint32_t)ACTOR_GROUNDED;
        }
        wake(world, actor);
    }
    rp_event *event = rpi_emit(world, RP_EVENT_PUSHED, actor->handle);
    event->source = source;
    event->direction = velocity;
}

void rpi_turn(rp_world *world, actor_state *actor, rp_vec3 facing) {
    if ((actor->flags & (RP_DRIVE_TURN | ACTOR_PROXY)) == RP_DRIVE_TURN) {
        actor->facing = facing;
        actor->aim = facing;
        unpose(world, actor);
    }
    rpi_emit(world, RP_EVENT_TURNED, actor->handle)->direction = facing;
}
