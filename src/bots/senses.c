/* How bots read the world. They learn nothing that its public calls would not tell. */
#include <riposte/pose.h>
#include <string.h>

#include "bots/bot.h"
#include "state/host.h"
#include "stats/prefetch.h"
#include "world/commands.h"

constexpr float CELL_SIZE = 20.0f;
constexpr int SAMPLE_SIZE = 32;
constexpr int MIN_BUCKETS = 16;

bool rpi_bot_observe(const rp_world *world, rp_actor handle, sighting *seen) {
    const actor_state *actor = find_actor(world, handle);
    if (!actor) {
        *seen = (sighting){};
        return false;
    }
    *seen = (sighting){ .actor = handle,
                        .type = actor->type,
                        .side = actor->side,
                        .position = actor->position,
                        .velocity = actor->velocity,
                        .eye = eye_of(world, actor),
                        .aim = actor->aim,
                        .attacker = actor->attacker,
                        .deaths = actor->deaths,
                        .alive = is_alive(actor),
                        .grounded = (actor->flags & ACTOR_GROUNDED) != 0 };
    return true;
}

bool rpi_bot_probe(const thought *now, rp_vec3 origin, rp_vec3 path, float radius, rp_vec3 *normal) {
    rp_ray ray = { .origin = origin, .length = vec3_length(path), .direction = vec3_normalize(path), .radius = radius };
    rp_wall_hit wall;
    question asked = rpi_question_begin(now->world);
    rpi_trace_walls(now->world, &ray, 1, &wall);
    rpi_question_end(now->world, asked, RP_OK);
    *normal = wall.normal;
    return wall.hit != 0;
}

bool rpi_bot_can_see(const thought *now, const sighting *other, float radius) {
    rp_vec3 chest = vec3_add(other->position, vec3(0, now->known->breeds[other->type].chest, 0));
    rp_vec3 path = vec3_sub(chest, now->self.eye);
    if (!now->rules->settings.friendly_fire) {
        return !rpi_bot_probe(now, now->self.eye, path, radius, &(rp_vec3){});
    }
    rp_vec3 host_path = rpi_point_out(now->world, path);
    rp_world_ray ray = { .origin = rpi_point_out(now->world, now->self.eye),
                         .length = vec3_length(host_path),
                         .direction = host_path,
                         .radius = radius * now->world->desc.units_per_metre,
                         .ignore = now->self.actor };
    rp_world_hit first = {};
    rp_world_cast(now->world, &ray, 1, &first);
    const actor_state *between = find_actor(now->world, first.actor);
    return !first.wall && !(between && between->side == now->self.side);
}

float rpi_bot_fullness(const thought *now, uint32_t pool) {
    const attribute_state *found = find_attribute(now->world, find_actor(now->world, now->self.actor), pool).attribute;
    if (found && (found->flags & ATTRIBUTE_POOL) && found->max > found->min) {
        return (float)((found->current - found->min) / (found->max - found->min));
    }
    return 1;
}

/* ---- The census ---- */

static uint32_t cell_of(float coordinate) {
    return (uint32_t)(int32_t)number_floor(coordinate / CELL_SIZE);
}

static uint32_t *bucket_of(const census *everyone, uint32_t x, uint32_t z) {
    return &everyone->buckets.at[(x * 0x9E3779B1U + z * 0x85EBCA77U) >> 8 & (everyone->buckets.count - 1)];
}

static uint32_t *bucket_at(const census *everyone, rp_vec3 position) {
    return bucket_of(everyone, cell_of(position.x), cell_of(position.z));
}

/* A counting sort, so that a search reads each bucket from one piece of memory. */
static void sort_into_buckets(census *everyone) {
    const census_entry *entries = everyone->entries.at;
    memset(everyone->buckets.at, 0, (everyone->buckets.count + 1) * sizeof(uint32_t));
    for (uint32_t index = 0; index < everyone->entries.count; index++) {
        ++*bucket_at(everyone, entries[index].position);
    }
    for (uint32_t bucket = 0; bucket < everyone->buckets.count; bucket++) {
        everyone->buckets.at[bucket + 1] += everyone->buckets.at[bucket];
    }
    for (uint32_t index = 0; index < everyone->entries.count; index++) {
        everyone->sorted.at[--*bucket_at(everyone, entries[index].position)] = entries[index];
    }
}

bool rpi_census_take(census *everyone, const rp_world *world, const knowledge *known, const rp_allocator *allocator) {
    uint32_t count = world->state.actors.count;
    if (!array_reserve(allocator, &everyone->entries, count) || !array_reserve(allocator, &everyone->sorted, count) ||
        !array_reserve(allocator, &everyone->buckets, 2 * count + MIN_BUCKETS + 1)) {
        return false;
    }
    uint32_t present = 0;
    everyone->entries.count = 0;
    FOR_EACH (const actor_state, actor, world, world->state.actors) {
        const breed *kind = &known->breeds[actor->type];
        present += actor->type != 0;
        if (is_alive(actor) && (kind->mortal || (kind->is_pickup && !actor->owner))) {
            everyone->entries.at[everyone->entries.count++] =
                (census_entry){ actor->position, actor->handle, actor->side, actor->type };
        }
    }
    for (everyone->buckets.count = MIN_BUCKETS; everyone->buckets.count < present;) {
        everyone->buckets.count *= 2;
    }
    sort_into_buckets(everyone);
    return true;
}

typedef struct search {
    census_score *score;
    const void *detail;
    const census_entry *best;
    float best_score;
} search;

static void consider(const thought *now, search *found, const census_entry *entry) {
    float score = found->score(now, entry, found->detail);
    if (score > found->best_score) {
        found->best = entry;
        found->best_score = score;
    }
}

const census_entry *rpi_census_best(const thought *now, census_score *score, const void *detail) {
    const census *everyone = &now->team->everyone;
    const census_entry *entries = everyone->entries.at;
    uint32_t count = everyone->entries.count;
    search found = { score, detail, nullptr, 0 };
    uint32_t x = cell_of(now->self.position.x) - 1;
    uint32_t z = cell_of(now->self.position.z) - 1;
    for (uint32_t cell = 0; cell < 9 && count > SAMPLE_SIZE; cell++) {
        const uint32_t *bucket = bucket_of(everyone, x + cell % 3, z + cell / 3);
        for (uint32_t index = bucket[0]; index < bucket[1]; index++) {
            consider(now, &found, &everyone->sorted.at[index]);
        }
    }
    uint32_t stride = count / (SAMPLE_SIZE + 1) + 1;
    for (uint32_t index = found.best ? count : (uint32_t)(now->mind->random % stride); index < count; index += stride) {
        consider(now, &found, &entries[index]);
    }
    return found.best;
}
