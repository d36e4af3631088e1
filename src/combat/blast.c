/* Radial damage: once for each actor, by the distance to its nearest hitbox that no wall hides. */
#include "combat/shots.h"

#include "geometry/shape.h"
#include "motion/motion.h"
#include "state/host.h"

/* Feet touch the floor, and a blast may lie on it, so the line of sight keeps this far from both of its ends. */
constexpr float SLACK = 0.005f;

static bool is_exposed(rp_world *world, rp_vec3 center, rp_vec3 point) {
    float distance = vec3_distance(center, point);
    return distance <= 2 * SLACK ||
           rpi_is_clear(world, vec3_lerp(center, point, SLACK / distance), vec3_lerp(point, center, SLACK / distance));
}

/* Moves `nearest` to the nearest hitbox in the open. False if all are hidden. */
static bool find_exposed(rp_world *world, const blast *bang, float rewind, rp_hit *nearest) {
    if (!has_walls(world) || is_exposed(world, bang->center, nearest->point)) {
        return true;
    }
    uint32_t count = rpi_copy_hitboxes(world, nearest->body, rewind);
    const rp_hitbox *hitboxes = world->hitboxes.at;
    nearest->distance = bang->radius;
    for (uint32_t index = 0; index < count; index++) {
        rp_vec3 point = rpi_hitbox_nearest(&hitboxes[index], bang->center);
        float distance = vec3_distance(bang->center, point);
        if (distance < nearest->distance && is_exposed(world, bang->center, point)) {
            nearest->distance = distance;
            nearest->point = point;
        }
    }
    return nearest->distance < bang->radius;
}

static double falloff_at(const blast *bang, double damage, double distance) {
    if (distance <= bang->inner || damage <= 0) {
        return 1;
    }
    double closeness = rpi_pow((bang->radius - distance) / ((double)bang->radius - bang->inner), bang->falloff);
    return (bang->minimum + (damage - bang->minimum) * closeness) / damage;
}

static void blast_actor(rp_world *world, const context *sent, const blast *bang, float rewind, rp_hit *nearest) {
    if (!nearest->body || nearest->distance >= bang->radius || !find_exposed(world, bang, rewind, nearest)) {
        return;
    }
    const actor_state *target = actor_at(world, nearest->body);
    hit *blow = begin_hit(world, sent, bang->attack, target->handle, RP_EVENT_RADIAL);
    if (!blow) {
        return;
    }
    rp_vec3 outward = vec3_normalize(vec3_sub(middle_seen(world, bang->viewer, target), bang->center));
    rpi_hit_locate(world, blow, nullptr, nearest->point, vec3_dot(outward, outward) > 0 ? outward : vec3(0, 1, 0));
    blow->distance = nearest->distance;
    blow->cause = bang->cause;
    rpi_hit_measure(world, blow);
    if (bang->attack->parts.count == 0) {
        set_hit_amount(blow, bang->damage.amount, bang->damage.type);
    }
    blow->falloff = falloff_at(bang, blow->raw, nearest->distance);
    queue_hit(world, blow);
}

/* Allies and the sender are left to the pipeline, where rules may allow them. */
static uint32_t reach(rp_world *world, const blast *bang, rp_filter filter, const rp_hit **found) {
    rp_sphere sphere = { bang->center, bang->radius, filter };
    uint32_t count = 0;
    sphere.filter.layers = LAYER_HITTABLE;
    rpi_poses_update(world);
    if (rp_hitscene_overlap(world->scene, &sphere, 1, found, &count) == RP_ERROR_MEMORY) {
        rpi_out_of_memory(world);
    }
    return count;
}

void rpi_explode(rp_world *world, const context *sent, const blast *bang) {
    rp_event *event = rpi_emit(world, RP_EVENT_EXPLOSION, sent->credit);
    event->name = bang->cause ? bang->cause : symbol_hash(world->rules, sent->cause);
    event->item = weapon_of(world, sent);
    event->point = bang->center;
    event->amount = bang->radius;

    float rewind = bang->viewer ? scene_rewind(world, bang->viewer->rewind) : 0;
    const rp_hit *found = nullptr;
    uint32_t count = reach(world, bang, (rp_filter){}, &found);
    /* A player saw the others in the past, and itself now. It keeps its turn among them, on which event ids depend. */
    rp_hit own = {};
    if (bang->viewer && rewind > 0) {
        uint32_t viewer = place_of(bang->viewer->handle);
        for (uint32_t index = 0; index < count; index++) {
            own = found[index].body == viewer ? found[index] : own;
        }
        count = reach(world, bang, (rp_filter){ .ignore = viewer, .rewind = rewind }, &found);
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_hit nearest = found[index];
        if (own.body < nearest.body) {
            blast_actor(world, sent, bang, 0, &own);
            own.body = 0;
        }
        blast_actor(world, sent, bang, rewind, &nearest);
    }
    blast_actor(world, sent, bang, 0, &own);
}
