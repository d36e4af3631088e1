#include "replay/brawl.h"

#include <riposte/riposte.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "geometry/vector.h"

constexpr int FIGHTERS = 8;
constexpr int MOST_LISTED = 64; /* of actors, names, slots or hitboxes */
constexpr int REWIND_TICKS = 4;

rp_level *rpi_brawl_level(uint32_t simd, rp_error *error) {
    const rp_level_box boxes[] = {
        { { 0, -1, 0 }, { 500, 1, 500 } },
        { { 2, 1, 1 }, { 0.8f, 1, 0.1f }, { 0, 0.3f, 0, 0.95f }, rp_name_of("wood") },
        { { -3, 0.1f, -2 }, { 1, 0.1f, 1 }, {}, rp_name_of("metal") },
    };
    const rp_level_triangle ramp[] = {
        { { -4, 0, 2 }, { -4, 1, 5 }, { -1, 1, 5 } },
        { { -4, 0, 2 }, { -1, 1, 5 }, { -1, 0, 2 } },
    };
    return rp_level_create(&(rp_level_desc){ boxes, ramp, COUNT_OF(boxes), COUNT_OF(ramp), simd }, error);
}

/* Draws are numbered, not counted, since C leaves the order of an initialiser's calls open. */
typedef struct dice {
    rp_world *world;
    uint64_t seed;
    rp_actor actors[MOST_LISTED];
    uint32_t count;
} dice;

static uint32_t roll(const dice *luck, uint64_t draw, uint32_t sides) {
    return sides > 0 ? (uint32_t)(hash_mix(luck->seed, draw) % sides) : 0;
}

static float spread(const dice *luck, uint64_t draw, float size) {
    return (float)(hash_fraction(hash_mix(luck->seed, draw)) * 2 - 1) * size;
}

static rp_vec3 spot(const dice *luck, uint64_t draw, float size) {
    return vec3(spread(luck, draw, size), 0, spread(luck, ~draw, size));
}

static uint32_t listed(uint32_t count) {
    return count < MOST_LISTED ? count : MOST_LISTED;
}

static rp_name any_name(const dice *luck, uint64_t draw, uint32_t kind) {
    rp_name names[MOST_LISTED] = {};
    return names[roll(luck, draw, listed(rp_rules_names(rp_world_rules(luck->world), kind, names, MOST_LISTED)))];
}

static rp_slot any_slot(const dice *luck, uint64_t draw, rp_actor actor, uint32_t flags) {
    rp_slot_info slots[MOST_LISTED] = {};
    uint32_t count = rp_actor_slots(luck->world, actor, &(rp_slot_query){ .flags = flags }, slots, MOST_LISTED);
    return slots[roll(luck, draw, listed(count))].slot;
}

static rp_command any_command(const dice *luck) {
    static const uint8_t named[RP_COMMAND_KIND_COUNT] = {
        [RP_COMMAND_SPAWN] = RP_KIND_ACTOR,        [RP_COMMAND_SET] = RP_KIND_ATTRIBUTE,
        [RP_COMMAND_CHANGE] = RP_KIND_ATTRIBUTE,   [RP_COMMAND_HIT] = RP_KIND_ABILITY,
        [RP_COMMAND_APPLY] = RP_KIND_EFFECT,       [RP_COMMAND_REMOVE_EFFECT] = RP_KIND_EFFECT,
        [RP_COMMAND_START] = RP_KIND_ABILITY,      [RP_COMMAND_CANCEL] = RP_KIND_ABILITY,
        [RP_COMMAND_ADVANCE] = RP_KIND_ABILITY,    [RP_COMMAND_GIVE] = RP_KIND_ITEM,
        [RP_COMMAND_ATTACH_PERK] = RP_KIND_PERK,   [RP_COMMAND_REMOVE_PERK] = RP_KIND_PERK,
        [RP_COMMAND_SET_ITEM] = RP_KIND_ATTRIBUTE, [RP_COMMAND_LOOT] = RP_KIND_LOOT,
    };
    static const uint8_t favourites[] = { RP_COMMAND_APPLY, RP_COMMAND_APPLY, RP_COMMAND_GIVE, RP_COMMAND_MOVE };
    uint32_t kind = roll(luck, 1, 2) ? favourites[roll(luck, 2, COUNT_OF(favourites))]
                                     : 1 + roll(luck, 2, RP_COMMAND_KIND_COUNT - 1);
    rp_actor actor = luck->actors[roll(luck, 3, luck->count)];
    bool aims_at_slot = kind == RP_COMMAND_MOVE || kind == RP_COMMAND_SELECT;
    return (rp_command){ .kind = kind,
                         .flags = kind == RP_COMMAND_SPAWN ? RP_DRIVE_ALL : 0,
                         .actor = actor,
                         .source = luck->actors[roll(luck, 4, luck->count)],
                         .team = roll(luck, 5, 3),
                         .index = kind == RP_COMMAND_SELECT ? roll(luck, 6, RP_SELECT_PREVIOUS_SLOT + 1) : 0,
                         .name = named[kind] ? any_name(luck, 7, named[kind]) : 0,
                         .amount = 1 + roll(luck, 8, 200) / 10.0,
                         .point = spot(luck, 9, 5),
                         .direction = spot(luck, 10, 1),
                         .radius = 3,
                         .falloff = 1.5f,
                         .from = any_slot(luck, 11, actor, RP_SLOT_FILLED),
                         .to = aims_at_slot ? any_slot(luck, 12, actor, 0) : (rp_slot){} };
}

/* Many are wrong, which is part of the scene. */
static rp_status attempt(rp_world *world, rp_command command) {
    rp_status status = rp_world_command(world, &command);
    return status == RP_ERROR_MEMORY ? status : RP_OK;
}

static rp_status sway(const dice *luck, rp_actor actor) {
    rp_part parts[MOST_LISTED];
    rp_hitbox hitboxes[MOST_LISTED];
    uint32_t count = rp_actor_hitboxes(luck->world, actor, parts, MOST_LISTED);
    for (uint32_t index = 0; index < listed(count); index++) {
        hitboxes[index] = parts[index].shape;
        hitboxes[index].position = vec3_add(hitboxes[index].position, spot(luck, 20 + index, 0.01f));
    }
    uint32_t each = count <= MOST_LISTED && roll(luck, 19, 8) ? count : 0;
    return rp_actors_pose_hitboxes(luck->world, &actor, 1, hitboxes, each);
}

/* It picks a foe and its buttons afresh a few times a second. */
static rp_input fight(const dice *luck, rp_actor actor, const rp_actor_info *self, uint64_t tick) {
    uint64_t whim = hash_mix(actor, tick / 16);
    rp_actor_info foe;
    rp_actor_read(luck->world, luck->actors[whim % luck->count], &foe);
    rp_vec3 ahead = vec3_sub(vec3_lerp(foe.position, foe.eye, 0.7f), self->eye);
    return (rp_input){ .actor = actor,
                       .buttons = hash_mix(whim, 1) & hash_mix(whim, 2),
                       .aim = vec3_add(ahead, spot(luck, actor, 0.2f)),
                       .move_forward = vec3_length(ahead) > 1 ? 1 : -0.5f,
                       .move_right = (float)(whim >> 32 & 3) / 3 - 0.5f,
                       .rewind = (float)(whim >> 40 & 7) * REWIND_TICKS / 7 };
}

static rp_status tend(const dice *luck, rp_actor actor, const rp_actor_info *self) {
    if (!self->alive && roll(luck, actor, 20) == 0) {
        return attempt(luck->world, (rp_command){ RP_COMMAND_RESPAWN, .actor = actor, .point = spot(luck, actor, 5) });
    }
    return self->drive & RP_DRIVE_POSE || self->owner ? RP_OK : sway(luck, actor);
}

rp_status rpi_brawl_tick(rp_world *world) {
    rp_world_info now;
    rp_world_read(world, &now);
    dice luck = { world, hash_mix(0, now.tick) };
    luck.count = listed(rp_world_actors(world, luck.actors, MOST_LISTED));
    rp_input inputs[MOST_LISTED];
    rp_status status = RP_OK;
    for (uint32_t index = 0; index < luck.count && status == RP_OK; index++) {
        rp_actor_info self;
        if (rp_actor_read(world, luck.actors[index], &self) == RP_OK) {
            status = tend(&luck, luck.actors[index], &self);
        }
        inputs[index] = fight(&luck, luck.actors[index], &self, now.tick);
    }
    rp_command command = any_command(&luck);
    if (luck.count < FIGHTERS) {
        command = (rp_command){ RP_COMMAND_SPAWN, now.tick % 4 == 3 ? RP_DRIVE_TURN : RP_DRIVE_ALL,
                                .team = 1 + luck.count % 2, .name = any_name(&luck, 0, RP_KIND_ACTOR),
                                .point = command.point };
    }
    status = status == RP_OK ? attempt(world, command) : status;
    return status == RP_OK ? rp_world_step(world, inputs, luck.count) : status;
}

/* Every platform is little-endian, and events have no padding. */
static uint64_t digest_tick(const rp_world *world, uint64_t digest) {
    uint32_t count;
    const rp_event *events = rp_world_events(world, &count);
    return hash_mix(rpi_hash_bytes(digest, events, count * sizeof *events), rp_world_hash(world));
}

static rp_status digest_save(rp_world *world, uint64_t *digest) {
    size_t size = rp_world_save(world, nullptr, 0);
    void *save = rpi_allocate(nullptr, size, 1);
    rp_status status = save ? rp_world_load(world, save, rp_world_save(world, save, size)) : RP_ERROR_MEMORY;
    *digest = save ? rpi_hash_bytes(*digest, save, size) : 0;
    rpi_free(nullptr, save);
    return status;
}

rp_status rpi_brawl_digest(const rp_rules *rules, uint32_t simd, uint32_t ticks, uint64_t *digest, rp_error *error) {
    rp_error fault;
    rp_level *level = rpi_brawl_level(simd, &fault);
    rp_world_desc desc = { .seed = 1, .history_ticks = REWIND_TICKS, .simd = simd, .level = level };
    rp_world *world = level ? rp_world_create(rules, &desc, &fault) : nullptr;
    rp_status status = world ? RP_OK : fault.status;
    *digest = 0;
    for (uint32_t tick = 0; tick < ticks && status == RP_OK; tick++) {
        status = rpi_brawl_tick(world);
        *digest = digest_tick(world, *digest);
        status = status == RP_OK && tick == ticks / 2 ? digest_save(world, digest) : status;
    }
    if (status != RP_OK) {
        rpi_fail(error, status, "%s", world ? rp_world_error(world) : fault.message);
    }
    rp_world_destroy(world);
    rp_level_destroy(level);
    return status;
}
