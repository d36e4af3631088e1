/* Showing the others as they were between two updates. */
#include "net/client.h"

constexpr float FASTEST_ACTOR = 60.0f; /* metres a second; a faster move was a teleport */

/* An entity between two sightings or, while no later one has come, a little beyond the last two. */
typedef struct stretch {
    const sighting *from, *to;
    float blend;
} stretch;

/* The newest frame that is no later, or else the oldest. */
static uint64_t frame_for(rp_client *client, double view) {
    uint64_t number = client->link.end_frame - 1;
    while (number > client->link.first_frame && (double)frame_at(client, number)->tick > view) {
        number--;
    }
    return number;
}

/* `seen` is of frame `number`. Each finds the same entity's nearest sighting on one side of a tick, or nullptr. */
static const sighting *seen_after(rp_client *client, uint64_t number, const sighting *seen, uint64_t tick) {
    for (uint64_t later = number + 1; later < client->link.end_frame; later++) {
        const sighting *next = rpi_frame_find_again(frame_at(client, later), frame_at(client, number), seen);
        if (!next || next->tick > tick) {
            return next;
        }
    }
    return nullptr;
}

static const sighting *seen_before(rp_client *client, uint64_t number, const sighting *seen) {
    for (uint64_t earlier = number; earlier-- > client->link.first_frame;) {
        const sighting *last = rpi_frame_find_again(frame_at(client, earlier), frame_at(client, number), seen);
        if (!last || last->tick < seen->tick) {
            return last;
        }
    }
    return nullptr;
}

static stretch find_stretch(rp_client *client, uint64_t number, const sighting *seen, double view) {
    const sighting *next = seen_after(client, number, seen, seen->tick);
    const sighting *last = next ? nullptr : seen_before(client, number, seen);
    stretch way = { last ? last : seen, next ? next : seen, 0 };
    if (way.from != way.to) {
        double furthest = (double)way.to->tick + client->link.offer.interval * (double)RP_WHOLE_UPDATE_EVERY;
        double since = number_clamp(view, (double)way.from->tick, furthest) - (double)way.from->tick;
        way.blend = (float)(since / (double)(way.to->tick - way.from->tick));
    }
    return way;
}

/* ---- Actors ---- */

/* The places of the cells that posing reads. */
typedef struct pose_columns {
    uint32_t handle, born, position, clip, clip_time;
} pose_columns;

static pose_columns find_columns(const layout *shape) {
    return (pose_columns){ rpi_layout_column(shape, offsetof(actor_state, handle)),
                           rpi_layout_column(shape, offsetof(actor_state, born)),
                           rpi_layout_column(shape, offsetof(actor_state, position)),
                           rpi_layout_column(shape, offsetof(actor_state, clip)),
                           rpi_layout_column(shape, offsetof(actor_state, clip_time)) };
}

static rp_vec3 velocity_along(const rp_world *world, stretch way, const pose_columns *at) {
    float lanes[3] = {};
    for (uint32_t lane = 0; way.from != way.to && lane < 3; lane++) {
        uint32_t place = at->position + lane;
        int64_t steps = (int64_t)(way.to->row->cells[place] - way.from->row->cells[place]);
        lanes[lane] = (float)steps * way.to->row->shape->columns[place].field->step * (float)world->desc.tick_rate /
                      (float)(way.to->tick - way.from->tick);
    }
    return vec3(lanes[0], lanes[1], lanes[2]);
}

/* Of two guesses at an acceleration, the gentler; and none if they disagree, as they do on either side of a jolt. */
static float gentler(float first, float second) {
    return first * second <= 0 ? 0 : float_abs(first) < float_abs(second) ? first : second;
}

static rp_vec3 acceleration_at(const rp_world *world, const sighting *last, const sighting *seen, const sighting *next,
                               const pose_columns *at) {
    rp_vec3 change = vec3_sub(velocity_along(world, (stretch){ seen, next }, at),
                              velocity_along(world, (stretch){ last, seen }, at));
    return vec3_scale(change, 2 * (float)world->desc.tick_rate / (float)(next->tick - last->tick));
}

/* How far a path that is speeding up, turning or falling strays from the straight line between two sightings. */
static rp_vec3 bend_of(rp_client *client, uint64_t number, const sighting *seen, stretch way, const pose_columns *at) {
    const rp_world *world = client->world;
    const sighting *last = way.from == seen && way.blend > 0 ? seen_before(client, number, seen) : nullptr;
    const sighting *next = last ? seen_after(client, number, seen, way.to->tick) : nullptr;
    if (!next) {
        return vec3(0, 0, 0);
    }
    rp_vec3 early = acceleration_at(world, last, way.from, way.to, at);
    rp_vec3 late = acceleration_at(world, way.from, way.to, next, at);
    float seconds = (float)(way.to->tick - way.from->tick) / (float)world->desc.tick_rate;
    return vec3_scale(vec3(gentler(early.x, late.x), gentler(early.y, late.y), gentler(early.z, late.z)),
                      seconds * seconds * way.blend * (way.blend - 1) / 2);
}

/* A clip that has started or looped in between takes over from the tick nearest to when it did. */
static void play_clip(const rp_world *world, actor_state *actor, stretch way, const pose_columns *at) {
    const uint64_t *from = way.from->row->cells;
    const uint64_t *to = way.to->row->cells;
    double length = (double)(way.to->tick - way.from->tick) * (double)world->tick_length;
    double first = (double)(moment)from[at->clip_time];
    double last = (double)(moment)to[at->clip_time];
    double time = last + (way.blend - 1) * length;
    actor->clip = (uint32_t)to[at->clip];
    if (from[at->clip] == to[at->clip] && last >= first) {
        time = first + (last - first) * way.blend;
    } else if (time < -(double)world->tick_length / 2 || way.blend == 0) {
        actor->clip = (uint32_t)from[at->clip];
        time = first + way.blend * length;
    }
    actor->clip_time = (moment)number_round(number_clamp(time, 0, 1e12));
}

static void pose_actor(rp_client *client, uint64_t number, const sighting *seen, double view, const pose_columns *at) {
    rp_world *world = client->world;
    actor_state *actor = find_actor(world, (rp_actor)seen->row->cells[at->handle]);
    if (!actor || !(actor->flags & ACTOR_PROXY)) {
        return;
    }
    stretch way = find_stretch(client, number, seen, view);
    const uint64_t *from = way.from->row->cells;
    const uint64_t *to = way.to->row->cells;
    actor->velocity = velocity_along(world, way, at);
    if (from[at->handle] != to[at->handle] || from[at->born] != to[at->born] ||
        vec3_length(actor->velocity) > FASTEST_ACTOR) {
        way = (stretch){ seen, seen, 0 };
        actor->velocity = vec3(0, 0, 0);
    }
    rpi_image_blend(way.from->row, way.to->row, way.blend, actor);
    actor->facing = actor->facing.y == 0 ? actor->facing : vec3(0, 0, 1);
    if (way.from->row != way.to->row) {
        rp_vec3 bent = vec3_add(actor->position, bend_of(client, number, seen, way, at));
        actor->position = vec3_in_range(bent) ? bent : actor->position;
    }
    play_clip(world, actor, way, at);
    unpose(world, actor);
}

void rpi_view_pose(rp_client *client, double view) {
    if (view == client->posed_view) {
        return;
    }
    client->posed_view = view;
    pose_columns at = find_columns(client->images.layouts.of[ROW_ACTOR]);
    uint64_t number = frame_for(client, view);
    FOR_SIGHTINGS (seen, frame_at(client, number), ROW_ACTOR) {
        pose_actor(client, number, seen, view, &at);
    }
}

static void show_actors(rp_client *client, const frame *source) {
    uint32_t own = place_of(client->info.actor);
    uint32_t next = 1;
    FOR_SIGHTINGS (seen, source, ROW_ACTOR) {
        uint32_t place = (uint32_t)seen->key;
        for (; next < place && next < client->shown.count; next++) {
            rpi_mirror_proxy(client, next, nullptr);
        }
        rpi_mirror_proxy(client, place, place == own ? nullptr : seen->row);
        next = place + 1;
    }
    for (; next < client->shown.count; next++) {
        rpi_mirror_proxy(client, next, nullptr);
    }
}

/* ---- Projectiles ---- */

static void show_projectiles(rp_client *client, uint64_t number, double view) {
    rpi_mirror_drop_projectiles(client);
    FOR_SIGHTINGS (seen, frame_at(client, number), ROW_PROJECTILE) {
        projectile_state *shot = rpi_mirror_projectile(client, seen->row);
        if (shot) {
            stretch way = find_stretch(client, number, seen, view);
            rpi_image_blend(way.from->row, way.to->row, way.blend, shot);
        }
    }
}

void rpi_view_show(rp_client *client, double view) {
    uint64_t number = frame_for(client, view);
    show_actors(client, frame_at(client, number));
    if (!client->fault) {
        client->posed_view = -1;
        rpi_view_pose(client, view);
        show_projectiles(client, number, view);
    }
}
