/* How bots read the world. They learn nothing that its public calls would not tell, and change nothing. */
#include <riposte/pose.h>
#include <string.h>

#include "bots/bot.h"
#include "state/host.h"

#define CELL_SIZE 20.0f
#define SAMPLE_SIZE 32
#define MAX_ATTRIBUTES 32

bool rpi_bot_observe(const rp_world *world, rp_actor actor, sighting *seen) {
    rp_actor_info info;
    if (!actor || rp_actor_read(world, actor, &info) != RP_OK) {
        *seen = (sighting){ 0 };
        return false;
    }
    *seen = (sighting){ .actor = actor,
                        .type = rpi_rules_find(rp_world_rules(world), RP_KIND_ACTOR, info.type),
                        .side = info.team ? info.team : (uint64_t)(info.owner ? info.owner : actor) << 32,
                        .position = rpi_point_in(world, info.position),
                        .velocity = rpi_point_in(world, info.velocity),
                        .eye = rpi_point_in(world, info.eye),
                        .aim = rpi_direction_in(world, info.aim),
                        .attacker = info.attacker,
                        .deaths = info.deaths,
                        .alive = info.alive != 0,
                        .grounded = info.grounded != 0,
                        .owned = info.owner != 0 };
    return true;
}

static rp_world_hit cast(const thought *now, rp_vec3 origin, rp_vec3 path, float radius, uint32_t flags) {
    rp_vec3 host_path = rpi_point_out(now->world, path);
    rp_world_ray ray = { .origin = rpi_point_out(now->world, origin),
                         .length = vec3_length(host_path),
                         .direction = host_path,
                         .radius = radius * now->world->desc.units_per_metre,
                         .ignore = now->self.actor,
                         .flags = flags };
    rp_world_hit first = { 0 };
    rp_world_cast(now->world, &ray, 1, &first);
    return first;
}

bool rpi_bot_probe(const thought *now, rp_vec3 origin, rp_vec3 path, float radius, rp_vec3 *normal) {
    rp_world_hit first = cast(now, origin, path, radius, RP_CAST_SKIP_ACTORS);
    *normal = rpi_direction_in(now->world, first.normal);
    return first.wall != 0;
}

bool rpi_bot_can_see(const thought *now, const sighting *other, float radius) {
    rp_vec3 chest = vec3_add(other->position, vec3(0, now->known->breeds[other->type].chest, 0));
    uint32_t flags = now->rules->settings.friendly_fire ? 0 : RP_CAST_SKIP_ACTORS;
    rp_world_hit first = cast(now, now->self.eye, vec3_sub(chest, now->self.eye), radius, flags);
    sighting between;
    return !first.wall && !(rpi_bot_observe(now->world, first.actor, &between) && between.side == now->self.side);
}

float rpi_bot_fullness(const thought *now, uint32_t pool) {
    rp_attribute_info attributes[MAX_ATTRIBUTES];
    uint32_t count = pool ? rp_actor_attributes(now->world, now->self.actor, attributes, MAX_ATTRIBUTES) : 0;
    rp_name name = symbol_hash(now->rules, now->rules->variables.at[pool].name);
    for (uint32_t index = 0; index < count && index < MAX_ATTRIBUTES; index++) {
        const rp_attribute_info *found = &attributes[index];
        if (found->name == name && found->is_pool && found->max > found->min) {
            return (float)((found->current - found->min) / (found->max - found->min));
        }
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

bool rpi_census_take(census *everyone, const rp_world *world, const knowledge *known, const rp_allocator *allocator) {
    uint32_t count = rp_world_actors(world, NULL, 0);
    uint32_t buckets = 16;
    while (buckets < count) {
        buckets *= 2;
    }
    if (!array_reserve(allocator, &everyone->actors, count) || !array_reserve(allocator, &everyone->entries, count) ||
        !array_reserve(allocator, &everyone->buckets, buckets)) {
        return false;
    }
    rp_world_actors(world, everyone->actors.at, count);
    memset(everyone->buckets.at, 0, buckets * sizeof(uint32_t));
    everyone->buckets.count = buckets;
    everyone->entries.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        sighting seen;
        rpi_bot_observe(world, everyone->actors.at[index], &seen);
        const breed *kind = &known->breeds[seen.type];
        if (seen.alive && (kind->mortal || (kind->is_pickup && !seen.owned))) {
            uint32_t *bucket = bucket_of(everyone, cell_of(seen.position.x), cell_of(seen.position.z));
            everyone->entries.at[everyone->entries.count++] =
                (census_entry){ seen.position, seen.actor, seen.side, seen.type, *bucket };
            *bucket = everyone->entries.count;
        }
    }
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
    search found = { score, detail, NULL, 0 };
    uint32_t x = cell_of(now->self.position.x) - 1;
    uint32_t z = cell_of(now->self.position.z) - 1;
    for (uint32_t cell = 0; cell < 9 && count > SAMPLE_SIZE; cell++) {
        for (uint32_t link = *bucket_of(everyone, x + cell % 3, z + cell / 3); link; link = entries[link - 1].next) {
            consider(now, &found, &entries[link - 1]);
        }
    }
    uint32_t stride = count / (SAMPLE_SIZE + 1) + 1;
    for (uint32_t index = found.best ? count : (uint32_t)(now->mind->random % stride); index < count; index += stride) {
        consider(now, &found, &entries[index]);
    }
    return found.best;
}
