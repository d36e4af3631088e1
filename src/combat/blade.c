/* A blade advances along its path by no more than its gap to the nearest hitbox, so no speed takes it past one. */
#include "combat/blade.h"

#include "geometry/shape.h"
#include "motion/clips.h"

constexpr float TOUCH = 0.004f;        /* a gap this small is a hit */
constexpr float LEAST_STEP = 0.00025f; /* of the way between two poses, which bounds the work */

static rp_vec3 tip_of(const rp_hitbox *blade) {
    return vec3_add(blade->position, blade->extent);
}

/* No point of the blade goes further between two poses: an arc of up to half a turn is at most pi / 2 of its chord. */
static float travel(const rp_hitbox *from, const rp_hitbox *to) {
    return PI / 2 * float_max(vec3_distance(from->position, to->position), vec3_distance(tip_of(from), tip_of(to)));
}

static void follow_host(const rp_world *world, const actor_state *actor, uint32_t part, blade_path *path) {
    uint32_t socket = part - rig_of(world, actor)->hitboxes.count;
    if (actor->posed_tick == world->state.tick && socket < actor->past_sockets.count) {
        path->poses[path->count++] = LIST_AT(rp_hitbox, world, actor->past_sockets)[socket];
    }
    path->poses[path->count++] = rpi_posed_part(world, actor, part);
}

/* Takes a pose at each end and at each frame in between, and carries the blade along with a moving actor. */
static void follow_clip(const rp_world *world, const actor_state *actor, uint32_t part, const clip_def *clip,
                        moment from, moment to, blade_path *path) {
    const rig_def *rig = rig_of(world, actor);
    moment least = (to - from) / (MAX_BLADE_POSES - 2) + 1;
    moment stride = (SECOND + clip->rate - 1) / clip->rate;
    stride *= (least + stride - 1) / stride;
    for (moment time = from; path->count < MAX_BLADE_POSES; time += stride - time % stride) {
        time = time < to ? time : to;
        float behind = time < to ? (float)(to - time) / (float)(to - from) * (float)world->tick_length / SECOND : 0;
        rp_transform root = root_of(actor);
        root.position = vec3_add_scaled(root.position, actor->velocity, -behind);
        rp_hitbox local = rpi_blended_part(rig, rpi_clip_sample(world->rules, rig, clip, time), part);
        path->poses[path->count++] = rpi_hitbox_transform(&local, root);
        if (time == to) {
            break;
        }
    }
}

static void enclose(blade_path *path) {
    path->center = rpi_hitbox_center(&path->poses[path->count / 2]);
    path->radius = 0;
    for (uint32_t index = 0; index < path->count; index++) {
        const rp_hitbox *pose = &path->poses[index];
        float ends = float_max(vec3_distance(path->center, pose->position), vec3_distance(path->center, tip_of(pose)));
        float bulge = index > 0 ? travel(pose - 1, pose) : 0;
        path->radius = float_max(path->radius, ends + bulge + pose->radius + TOUCH);
    }
}

bool rpi_blade_path(const rp_world *world, const actor_state *actor, uint32_t socket, uint32_t clip, moment from,
                    moment to, blade_path *path) {
    const rig_def *rig = rig_of(world, actor);
    uint32_t part = rig->hitboxes.count;
    while (part < part_count(rig) && world->rules->hitboxes.at[rig->hitboxes.first + part].name != socket) {
        part++;
    }
    if (part == part_count(rig)) {
        return false;
    }
    const clip_def *played = rpi_actor_clip(world, actor, clip);
    path->count = 0;
    if (played && part >= actor->host_pose.count) {
        follow_clip(world, actor, part, played, from >= 0 && from < to ? from : to, to, path);
    } else {
        follow_host(world, actor, part, path);
    }
    enclose(path);
    return true;
}

/* The gap to the nearest hitbox, which it notes in the contact. */
static float nearest_gap(const rp_hitbox *blade, const rp_hitbox *hitboxes, uint32_t count, blade_contact *contact) {
    float least = FLT_MAX;
    for (uint32_t index = 0; index < count; index++) {
        rp_vec3 point;
        float gap = rpi_hitbox_segment_distance(&hitboxes[index], blade->position, tip_of(blade), &point);
        if (gap < least) {
            least = gap;
            contact->hitbox = index;
            contact->point = point;
        }
    }
    return least - blade->radius;
}

bool rpi_blade_touches(const blade_path *path, const rp_hitbox *hitboxes, uint32_t count, blade_contact *contact) {
    uint32_t last = path->count - 1;
    for (uint32_t index = 0; index < last || index == 0; index++) {
        const rp_hitbox *from = &path->poses[index];
        const rp_hitbox *to = index < last ? from + 1 : from;
        float length = float_max(travel(from, to), TOUCH);
        for (float blend = 0; blend <= 1;) {
            rp_hitbox blade = rpi_socket_between(from, to, blend);
            float gap = nearest_gap(&blade, hitboxes, count, contact);
            if (gap <= TOUCH) {
                rp_hitbox later = rpi_socket_between(from, to, blend + 0.05f);
                contact->time = (float)index + blend;
                contact->direction = vec3_normalize(vec3_sub(tip_of(&later), tip_of(&blade)));
                return true;
            }
            blend += float_max(gap / length, LEAST_STEP);
        }
    }
    return false;
}
