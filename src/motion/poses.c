/* Keeps the hit scene in step with the state, for the actors that changed and only when somebody looks.
 *
 * The scene's tick is always that of the step in hand or the next to come. So what commands change between steps never
 * overwrites what a step recorded, and the past is the same whether or not anybody looked in between. */
#include "base/error.h"
#include "geometry/scene.h"
#include "motion/clips.h"
#include "motion/motion.h"
#include "motion/neighbours.h"
#include "stats/prefetch.h"

#include <string.h>

static const rp_hitbox root_point = { .shape = RP_SHAPE_SPHERE };
static const rp_hitbox root_pointer = { .extent = { 0, 0, 1 }, .shape = RP_SHAPE_CAPSULE };

static void check(rp_world *world, rp_status status) {
    if (status == RP_ERROR_MEMORY) {
        rpi_out_of_memory(world);
    }
}

/* Does the same to the hit scene and, if there is one, to the trail. */
static void on_scenes(rp_world *world, rp_status (*change)(rp_hitscene *, uint64_t), uint64_t argument) {
    check(world, change(world->scene, argument));
    if (world->poses.trail) {
        check(world, change(world->poses.trail, argument));
    }
}

static rp_status cut_body(rp_hitscene *scene, uint64_t place) {
    return rp_hitscene_cut(scene, (uint32_t)place);
}

static void read_rules(rp_world *world) {
    static const char *const roles[CLIP_ROLE_COUNT] = { "idle", "aim", "run", "fall", "death" };
    const rp_rules *rules = world->rules;
    for (uint32_t role = 0; role < CLIP_ROLE_COUNT; role++) {
        world->poses.roles[role] = rpi_rules_find(rules, RP_KIND_NAME, rp_name_of(roles[role]));
    }
    rpi_measure_rigs(world);
}

bool rpi_poses_create(rp_world *world, rp_error *error) {
    uint32_t history = world->desc.history_ticks;
    rp_hitscene_desc desc = { .history = history > 0 && history < RP_MAX_HISTORY ? history + 1 : history,
                              .simd = world->desc.simd,
                              .allocator = world->desc.allocator };
    world->scene = rp_hitscene_create(&desc, error);
    if (!world->scene || (history > 0 && !(world->poses.trail = rp_hitscene_create(&desc, error)))) {
        return false;
    }
    rpi_poses_restored(world);
    return true;
}

bool rpi_poses_keep_history(rp_world *world, uint32_t ticks, rp_error *error) {
    if (ticks <= world->desc.history_ticks) {
        return true;
    }
    if (world->observers[OBSERVER_RECORDER]) {
        rpi_fail(error, RP_ERROR_STATE,
                 "the world is being recorded with too few `history_ticks`; start recording later");
        return false;
    }
    rp_hitscene *old_scene = world->scene;
    pose_cache old_poses = world->poses;
    uint32_t old_ticks = world->desc.history_ticks;
    world->desc.history_ticks = ticks;
    world->poses = (pose_cache){};
    if (rpi_poses_create(world, error)) {
        rp_hitscene_destroy(old_scene);
        rp_hitscene_destroy(old_poses.trail);
        rpi_array_free(&world->desc.allocator, &old_poses.giants);
        return true;
    }
    rpi_poses_destroy(world);
    world->scene = old_scene;
    world->poses = old_poses;
    world->desc.history_ticks = old_ticks;
    return false;
}

void rpi_poses_destroy(rp_world *world) {
    rp_hitscene_destroy(world->scene);
    rp_hitscene_destroy(world->poses.trail);
    rpi_array_free(&world->desc.allocator, &world->poses.giants);
}

/* A shot at what last had this place, or at an earlier life, must not land on a newborn. Those poses are kept all the
 * same, since a rollback may return to that life. */
static void hide_earlier_lives(rp_world *world, uint32_t place, const actor_state *actor) {
    if (!rpi_scene_set_birth(world->scene, place, birth_tick(world, actor))) {
        rpi_out_of_memory(world);
    }
}

static void pose_body(rp_world *world, uint32_t place) {
    prefetch_record(world, place + PREFETCH_AHEAD);
    const actor_state *actor = actor_at(world, place < world->state.actors.count ? place : 0);
    const rig_def *rig = rig_of(world, actor);
    rp_root_pose root = { .from = &root_point,
                          .count = is_alive(actor),
                          .body = place,
                          .position = actor->position,
                          .facing = actor->facing };
    if (world->poses.trail) {
        rp_root_pose pointing = root;
        pointing.from = &root_pointer;
        check(world, rpi_scene_pose_sound_root(world->poses.trail, &pointing));
        hide_earlier_lives(world, place, actor);
    }
    rpi_note_giant(world, place, actor);
    bool solid = is_alive(actor) && rig->hitboxes.count > 0;
    if (solid && actor->host_pose.count >= rig->hitboxes.count) {
        rp_pose pose = { LIST_AT(rp_hitbox, world, actor->host_pose), rig->hitboxes.count, place };
        check(world, rp_hitscene_pose(world->scene, &pose, 1));
    } else {
        if (solid) {
            frame_blend frames = rpi_actor_frames(world, actor);
            root.from = frames.from;
            root.to = frames.to == frames.from ? nullptr : frames.to;
            root.blend = frames.blend;
            root.count = rig->hitboxes.count;
        }
        check(world, rpi_scene_pose_sound_root(world->scene, &root));
    }
    uint32_t layers = (solid ? LAYER_HITTABLE : 0) | (is_alive(actor) ? LAYER_PRESENT : 0);
    check(world, rp_hitscene_classify(world->scene, place, actor->side, layers));
}

void rpi_poses_update(rp_world *world) {
    uint32_t first = set_next(world->unposed.at, world->unposed.count, 0);
    if (!first && !world->all_unposed) {
        return;
    }
    if (world->poses.bodies < world->state.actors.count) {
        world->poses.bodies = world->state.actors.count;
    }
    if (world->all_unposed) {
        for (uint32_t place = 1; place < world->poses.bodies; place++) {
            pose_body(world, place);
        }
    } else {
        for (uint32_t place = first; place; place = set_next(world->unposed.at, world->unposed.count, place)) {
            pose_body(world, place);
        }
    }
    if (first) {
        memset(world->unposed.at, 0, world->unposed.count * sizeof *world->unposed.at);
    }
    world->all_unposed = false;
}

void rpi_poses_begin_tick(rp_world *world) {
    world->poses.stepping = true;
}

rp_status rpi_scene_advance(rp_hitscene *scene, uint64_t tick) {
    keep_present(scene);
    return rp_hitscene_set_tick(scene, tick);
}

void rpi_poses_end_tick(rp_world *world) {
    world->poses.stepping = false;
    if (world->poses.trail) {
        rpi_poses_update(world);
        world->poses.tick = world->state.tick + 1;
        on_scenes(world, rpi_scene_advance, world->poses.tick);
    }
}

void rpi_pose_cut(rp_world *world, const actor_state *actor) {
    unpose(world, actor);
    if (world->poses.trail) {
        on_scenes(world, cut_body, place_of(actor->handle));
    }
}

void rpi_poses_restored(rp_world *world) {
    pose_cache *poses = &world->poses;
    uint64_t tick = world->state.tick;
    read_rules(world);
    world->all_unposed = true;
    poses->stepping = false;
    if (!poses->trail) {
        return;
    }
    if (tick < poses->tick) {
        on_scenes(world, rp_hitscene_set_tick, tick);
        on_scenes(world, rp_hitscene_set_tick, tick + 1);
    } else {
        on_scenes(world, rp_hitscene_reset, tick + 1);
    }
    poses->tick = tick + 1;
}

void rpi_forget_past_poses(rp_world *world) {
    world->poses.tick = 0;
    rpi_poses_restored(world);
}

uint32_t rpi_copy_hitboxes(rp_world *world, uint32_t body, float rewind) {
    uint32_t count = rp_hitscene_hitboxes(world->scene, body, rewind, nullptr, 0);
    bool has_room = WORLD_RESERVE(world, &world->hitboxes, count);
    return has_room ? rp_hitscene_hitboxes(world->scene, body, rewind, world->hitboxes.at, count) : 0;
}

const hitbox_def *rpi_hitbox_of(const rp_world *world, const actor_state *actor, uint32_t hitbox) {
    span hitboxes = rig_of(world, actor)->hitboxes;
    return &world->rules->hitboxes.at[hitbox < hitboxes.count ? hitboxes.first + hitbox : 0];
}
