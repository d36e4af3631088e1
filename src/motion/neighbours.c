#include "motion/neighbours.h"

#include "base/sort.h"
#include "geometry/scene.h"
#include "motion/motion.h"

constexpr float GIANT_EXTENT = 10.0f;
constexpr int FEW_GIANTS = 32;

static void allow_for(rig_size *size, const rig_def *rig) {
    *size = (rig_size){ float_max(size->reach, rig->reach), float_max(size->extent, extent_of(rig)) };
}

void rpi_measure_rigs(rp_world *world) {
    const rp_rules *rules = world->rules;
    world->poses.ordinary = world->poses.largest = (rig_size){};
    for (const rig_def *rig = rules->rigs.at; rig < rules->rigs.at + rules->rigs.count; rig++) {
        allow_for(&world->poses.largest, rig);
        if (extent_of(rig) <= GIANT_EXTENT) {
            allow_for(&world->poses.ordinary, rig);
        }
    }
}

void rpi_note_giant(rp_world *world, uint32_t place, const actor_state *actor) {
    pose_cache *poses = &world->poses;
    uint32_t index;
    FIND_PLACE(index, poses->giants.count, poses->giants.at[index] < place);
    bool listed = index < poses->giants.count && poses->giants.at[index] == place;
    bool giant = is_alive(actor) && extent_of(rig_of(world, actor)) > GIANT_EXTENT;
    if (giant && !listed && WORLD_RESERVE(world, &poses->giants, poses->giants.count + 1)) {
        uint32_t *entry = &poses->giants.at[index];
        memmove(entry + 1, entry, (poses->giants.count++ - index) * sizeof *entry);
        *entry = place;
    } else if (listed && !giant) {
        uint32_t *entry = &poses->giants.at[index];
        memmove(entry, entry + 1, (--poses->giants.count - index) * sizeof *entry);
    }
}

rig_size rpi_neighbour_size(rp_world *world) {
    rpi_poses_update(world);
    return world->poses.giants.count > FEW_GIANTS ? world->poses.largest : world->poses.ordinary;
}

uint32_t rpi_neighbours(rp_world *world, const rp_sphere *sphere, const rp_hit **found) {
    uint32_t count = 0;
    rpi_poses_update(world);
    if (rp_hitscene_overlap(world->scene, sphere, 1, found, &count) == RP_ERROR_MEMORY) {
        rpi_out_of_memory(world);
    }
    uint32_t giants = world->poses.giants.count;
    if (giants == 0 || giants > FEW_GIANTS || world->failed ||
        !WORLD_RESERVE(world, &world->neighbours, count + giants)) {
        return count;
    }
    rp_hit *all = world->neighbours.at;
    uint32_t touched = count;
    for (uint32_t index = 0; index < touched; index++) {
        all[index] = (*found)[index];
    }
    for (uint32_t giant = 0, index = 0; giant < giants; giant++) {
        uint32_t place = world->poses.giants.at[giant];
        while (index < touched && all[index].body < place) {
            index++;
        }
        rp_hitbox first;
        if ((index == touched || all[index].body != place) &&
            filter_accepts(&sphere->filter, place, &world->scene->bodies.at[place]) &&
            rp_hitscene_hitboxes(world->scene, place, sphere->filter.rewind, &first, 1) > 0) {
            all[count++] = (rp_hit){ .body = place, .point = first.position };
        }
    }
    *found = all;
    return count;
}
