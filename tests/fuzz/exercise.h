/* Plays a little of whatever rules a fuzzer has come up with, since rules that load must also be safe to run. */
#ifndef RP_FUZZ_EXERCISE_H
#define RP_FUZZ_EXERCISE_H

#include <riposte/riposte.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

enum { FEW = 4 };

static inline void command_each(rp_world *world, const rp_rules *rules, uint32_t kind, rp_command command) {
    rp_name names[FEW * FEW];
    uint32_t count = rp_rules_names(rules, kind, names, FEW * FEW);
    for (uint32_t index = 0; index < count && index < FEW * FEW; index++) {
        command.name = names[index];
        rp_world_command(world, &command);
    }
}

static inline void play(const rp_rules *rules) {
    rp_world *world = rp_world_create(rules, nullptr, nullptr);
    rp_name types[FEW];
    uint32_t count = rp_rules_names(rules, RP_KIND_ACTOR, types, FEW);
    rp_input inputs[FEW] = { {} };
    for (uint32_t index = 0; world && count > 0 && index < FEW; index++) {
        rp_actor_desc desc = { .type = types[index % count],
                               .team = 1 + index % 2,
                               .position = { 0, 0, (float)index } };
        inputs[index].actor = rp_actor_spawn(world, &desc);
        rp_command command = { .kind = RP_COMMAND_APPLY, .actor = inputs[index].actor, .source = inputs[0].actor };
        command_each(world, rules, RP_KIND_EFFECT, command);
        command_each(world, rules, RP_KIND_ITEM, (rp_command){ .kind = RP_COMMAND_GIVE, .actor = command.actor });
    }
    for (uint32_t tick = 0; world && tick < 12; tick++) {
        for (uint32_t index = 0; index < FEW; index++) {
            inputs[index].buttons = tick % 2 ? 1ULL << (tick / 2) : UINT64_MAX;
        }
        rp_world_step(world, inputs, FEW);
    }
    rp_world_destroy(world);
}

/* Frees the rules. Their pack must load as the same rules. */
static inline void exercise(rp_rules *rules) {
    if (!rules) {
        return;
    }
    size_t size = rp_rules_pack(rules, nullptr, 0);
    void *pack = malloc(size);
    rp_rules_pack(rules, pack, size);
    rp_rules *again = rp_rules_load(pack, size, nullptr, nullptr);
    if (!again || rp_rules_hash(again) != rp_rules_hash(rules)) {
        abort();
    }
    play(again);
    rp_rules_destroy(again);
    rp_rules_destroy(rules);
    free(pack);
}

#endif
