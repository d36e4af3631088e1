/* Inventory commands, each with all that follows from it. The rules are in inventory.yaml. */
#include <riposte/riposte.h>
#include <stdlib.h>

#include "bench.h"

enum { ROUND_TRIPS = 250, PASSES = 201, LOOT_PASSES = 21 };

static void obey(rp_world *world, rp_command command) {
    bench_require(rp_world_command(world, &command) == RP_OK, "a command failed: %s", rp_world_error(world));
}

typedef struct shuttle {
    rp_world *world;
    rp_command there, back;
} shuttle;

/* The step hands over the events. */
static void move_to_and_fro(void *context) {
    shuttle *trip = context;
    rp_status status = RP_OK;
    for (uint32_t index = 0; index < ROUND_TRIPS; index++) {
        status |= rp_world_command(trip->world, &trip->there);
        status |= rp_world_command(trip->world, &trip->back);
    }
    bench_require((status | rp_world_step(trip->world, nullptr, 0)) == RP_OK, "a move failed");
}

/* An adventurer who already wears a ring and holds a sword moves an item between its bag and `group`. */
static void bench_move(const rp_rules *rules, const char *row, const char *item, const char *group, uint32_t index) {
    if (!bench_wants(row)) {
        return;
    }
    rp_world *world = rp_world_create(rules, nullptr, nullptr);
    rp_actor actor = rp_actor_spawn(world, &(rp_actor_desc){ .type = rp_name_of("adventurer") });
    rp_slot from = { rp_name_of("bag"), 0 };
    rp_slot to = { rp_name_of(group), index };
    obey(world, (rp_command){ RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of(item), .to = from });
    obey(world, (rp_command){ RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("ring_of_fury"),
                              .to.group = rp_name_of("rings") });
    obey(world,
         (rp_command){ RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("sword"), .to.group = rp_name_of("hands") });
    shuttle trip = { world,
                     { RP_COMMAND_MOVE, .actor = actor, .from = from, .to = to },
                     { RP_COMMAND_MOVE, .actor = actor, .from = to, .to = from } };
    double time = bench_time(move_to_and_fro, &trip, PASSES) / (2 * ROUND_TRIPS);
    bench_report(&(bench_row){ row, time, "us", .budget = 0.5 });
    rp_world_destroy(world);
}

typedef void filling(rp_world *world, rp_actor actor, uint32_t slots);

static void roll_loot(rp_world *world, rp_actor actor, uint32_t slots) {
    obey(world, (rp_command){ RP_COMMAND_LOOT, .actor = actor, .name = rp_name_of("hoard"), .count = slots });
}

/* The lone arrow leaves room at the front of the bag, and each second lot of potions tops up the one before. */
static void give_singly(rp_world *world, rp_actor actor, uint32_t slots) {
    rp_command potions = { RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("potion"), .count = 5 };
    rp_command plate = { RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("plate") };
    obey(world, (rp_command){ RP_COMMAND_GIVE, .actor = actor, .name = rp_name_of("arrow") });
    for (uint32_t slot = 1; slot < slots; slot++) {
        obey(world, slot % 2 ? potions : plate);
        if (slot % 2) {
            obey(world, potions);
        }
    }
}

/* Restoring the empty bag keeps the memory, as a running game would. */
static double time_filling(const rp_rules *rules, filling *fill, uint32_t slots) {
    double samples[LOOT_PASSES];
    rp_world *world = rp_world_create(rules, nullptr, nullptr);
    rp_actor actor = rp_actor_spawn(world, &(rp_actor_desc){ .type = rp_name_of("hoarder") });
    obey(world, (rp_command){ RP_COMMAND_SET, .actor = actor, .name = rp_name_of("room"), .amount = slots });
    size_t size = rp_world_snapshot(world, nullptr, 0);
    void *empty = bench_allocate(size, 1);
    rp_world_snapshot(world, empty, size);
    for (uint32_t pass = 0; pass < LOOT_PASSES; pass++) {
        double start = bench_now();
        fill(world, actor, slots);
        samples[pass] = bench_now() - start;
        uint32_t filled = rp_actor_slots(world, actor, &(rp_slot_query){ .flags = RP_SLOT_FILLED }, nullptr, 0);
        bench_require(filled == slots, "%u of %u slots were filled", filled, slots);
        bench_require(rp_world_restore(world, empty, size) == RP_OK, "%s", rp_world_error(world));
    }
    free(empty);
    rp_world_destroy(world);
    return bench_median(samples, LOOT_PASSES);
}

/* Ten times the slots may take ten times as long, and a fifth more for caches. */
static void bench_filling(const rp_rules *rules, filling *fill, const char *small_row, const char *large_row,
                          const char *growth_row) {
    if (bench_wants(small_row) || bench_wants(large_row) || bench_wants(growth_row)) {
        double small = time_filling(rules, fill, 1000);
        double large = time_filling(rules, fill, 10000);
        bench_report(&(bench_row){ small_row, small, "us" });
        bench_report(&(bench_row){ large_row, large, "us" });
        bench_report(&(bench_row){ growth_row, large / small, "times", .budget = 12 });
    }
}

void bench_inventory() {
    rp_error error;
    rp_rules *rules = rp_rules_open(SOURCE_DIRECTORY "/bench/inventory.yaml", &error);
    bench_require(rules != nullptr, "%s", error.message);
    bench_move(rules, "inventory/move", "potion", "bag", 3);
    bench_move(rules, "inventory/equip/ring", "ring_of_might", "rings", 1);
    bench_move(rules, "inventory/equip/armor", "plate", "armor", 0);
    bench_move(rules, "inventory/equip/weapon", "rifle", "hands", 0);
    bench_filling(rules, roll_loot, "inventory/loot/1000", "inventory/loot/10000", "inventory/loot/growth");
    bench_filling(rules, give_singly, "inventory/give/1000", "inventory/give/10000", "inventory/give/growth");
    rp_rules_destroy(rules);
}
