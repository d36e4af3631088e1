/* The set of bots, and what each does on a tick. */
#include <riposte/match.h>
#include <string.h>

#include "base/error.h"
#include "base/sort.h"
#include "bots/bot.h"
#include "state/host.h"
#include "stats/prefetch.h"

constexpr double CENSUS_TIME = 0.5;
constexpr int BATCH = 8;

rp_bots *rp_bots_create(uint64_t seed, const rp_allocator *allocator, rp_error *error) {
    rp_bots *bots = rpi_allocate(allocator, 1, sizeof *bots);
    if (!bots) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    bots->allocator = allocator ? *allocator : (rp_allocator){};
    rp_bots_reset(bots, seed);
    return bots;
}

void rp_bots_destroy(rp_bots *bots) {
    if (!bots) {
        return;
    }
    rp_allocator allocator = bots->allocator;
    rpi_knowledge_forget(&bots->known, &allocator);
    rpi_array_free(&allocator, &bots->bots);
    rpi_array_free(&allocator, &bots->inputs);
    rpi_array_free(&allocator, &bots->everyone.sorted);
    rpi_array_free(&allocator, &bots->everyone.entries);
    rpi_array_free(&allocator, &bots->everyone.buckets);
    rpi_free(&allocator, bots);
}

void rp_bots_reset(rp_bots *bots, uint64_t seed) {
    if (bots) {
        bots->seed = seed;
        bots->bots.count = 0;
        bots->everyone.taken = -CENSUS_TIME;
    }
}

/* ---- Who is driven ---- */

/* Where the actor's bot is, or would go. */
static uint32_t place_for(const rp_bots *bots, rp_actor actor) {
    uint32_t place;
    FIND_PLACE(place, bots->bots.count, bots->bots.at[place].actor < actor);
    return place;
}

static bool is_driven(const rp_bots *bots, uint32_t place, rp_actor actor) {
    return place < bots->bots.count && bots->bots.at[place].actor == actor;
}

rp_status rp_bots_add(rp_bots *bots, rp_actor actor, const rp_bot_desc *desc) {
    rp_bot_desc tuning = desc ? *desc : (rp_bot_desc){};
    if (!bots || !actor || !(tuning.skill >= 0 && tuning.skill <= 1) ||
        !(tuning.reaction >= 0 && tuning.reaction <= 60)) {
        return RP_ERROR_ARGUMENT;
    }
    uint32_t place = place_for(bots, actor);
    if (!is_driven(bots, place, actor)) {
        if (!array_reserve(&bots->allocator, &bots->inputs, bots->bots.count + 1) ||
            !array_reserve(&bots->allocator, &bots->bots, bots->bots.count + 1)) {
            return RP_ERROR_MEMORY;
        }
        bot *mind = &bots->bots.at[place];
        memmove(mind + 1, mind, (bots->bots.count++ - place) * sizeof *mind);
        *mind = (bot){ .actor = actor, .random = hash_mix(bots->seed, actor) };
    }
    bots->bots.at[place].desc =
        (rp_bot_desc){ tuning.skill > 0 ? tuning.skill : 0.6f, tuning.reaction > 0 ? tuning.reaction : 0.3f };
    return RP_OK;
}

void rp_bots_remove(rp_bots *bots, rp_actor actor) {
    uint32_t place = bots ? place_for(bots, actor) : 0;
    if (bots && is_driven(bots, place, actor)) {
        bots->bots.count--;
        memmove(&bots->bots.at[place], &bots->bots.at[place + 1], (bots->bots.count - place) * sizeof(bot));
    }
}

rp_status rp_bots_fill(rp_bots *bots, const rp_world *world, const rp_bot_desc *desc) {
    if (!bots || !world) {
        return RP_ERROR_ARGUMENT;
    }
    uint32_t count = rp_match_players(world, nullptr, 0);
    rp_player_info *players = rpi_allocate(&bots->allocator, count + 1, sizeof *players);
    rp_status status = players ? RP_OK : RP_ERROR_MEMORY;
    rp_match_players(world, players, players ? count : 0);
    for (uint32_t index = 0; index < count && status == RP_OK; index++) {
        if (players[index].taken) {
            rp_bots_remove(bots, players[index].actor);
        } else {
            status = rp_bots_add(bots, players[index].actor, desc);
        }
    }
    rpi_free(&bots->allocator, players);
    return status;
}

/* ---- A tick ---- */

static void think(thought *now, bot *mind) {
    now->mind = mind;
    if (!rpi_bot_observe(now->world, mind->actor, &now->self) || !now->self.alive) {
        mind->intent = (plan){};
        mind->life = 0;
        return;
    }
    if (mind->life != now->self.deaths + 1) {
        mind->life = now->self.deaths + 1;
        mind->recall = (struct memory){ .strafe = 1, .hand = 1 };
        mind->aim = now->self.aim;
        mind->enemy = 0;
    }
    rpi_bot_choose_enemy(now);
    rpi_bot_choose_weapon(now);
    rpi_bot_choose_pickup(now);
    rpi_bot_choose_heading(now);
    rpi_bot_fight(now);
}

/* Swings the aim part of the way to where the plan looks. */
static void turn(bot *mind, rp_vec3 wanted, float seconds) {
    float alignment = vec3_dot(mind->aim, wanted);
    float share = float_min(seconds * (alignment > 0.995f ? 40 : 7 + 12 * mind->desc.skill), 1);
    /* A blend of opposite directions would never leave their line. */
    rp_vec3 goal = alignment < -0.7f ? vec3_add(right_of(mind->aim), vec3(0.1f, 0, 0)) : wanted;
    mind->aim = vec3_normalize(vec3_lerp(mind->aim, goal, share));
}

static void walk(const bot *mind, rp_input *input) {
    const plan *intent = &mind->intent;
    rp_vec3 facing = vec3_normalize(vec3(mind->aim.x, 0, mind->aim.z));
    float gap_squared = intent->look.x * intent->look.x + intent->look.z * intent->look.z;
    input->move_forward = vec3_dot(intent->heading, facing);
    input->move_right = vec3_dot(intent->heading, right_of(facing));
    if (gap_squared < intent->closest * intent->closest && input->move_forward > 0) {
        input->move_forward = 0;
        input->move_right = 0;
    }
}

static void follow_plan(bot *mind, const rp_world *world, rp_vec3 wanted, float seconds, rp_input *input) {
    plan *intent = &mind->intent;
    *input = (rp_input){ .actor = mind->actor };
    if (!mind->life) {
        return;
    }
    if (vec3_dot(mind->aim, wanted) >= intent->steadiness) {
        input->buttons = intent->trigger;
        input->pressed = intent->tap;
        intent->tap = 0;
    }
    if (intent->delay <= 0) {
        input->pressed |= intent->press;
        input->buttons |= intent->held & ~intent->tap;
        intent->press = 0;
    }
    intent->delay = float_max(intent->delay - seconds, 0);
    intent->release = float_max(intent->release - seconds, 0);
    intent->held = intent->release > 0 ? intent->held : 0;
    input->buttons |= input->pressed;
    input->aim = rpi_direction_out(world, mind->aim);
    input->target = mind->enemy;
    walk(mind, input);
}

/* Each stage waits on a square root, and the CPU overlaps those of several bots only if the loops are short. */
static void follow_plans(bot *minds, uint32_t count, const rp_world *world, float seconds, rp_input *inputs) {
    rp_vec3 wanted[BATCH];
    for (uint32_t index = 0; index < count; index++) {
        plan *intent = &minds[index].intent;
        intent->look = vec3_add_scaled(intent->look, intent->drift, seconds);
        wanted[index] = vec3_normalize(intent->look);
    }
    for (uint32_t index = 0; index < count; index++) {
        turn(&minds[index], wanted[index], seconds);
    }
    for (uint32_t index = 0; index < count; index++) {
        follow_plan(&minds[index], world, wanted[index], seconds, &inputs[index]);
    }
}

static void forget_everything(rp_bots *bots) {
    bots->everyone.taken = -CENSUS_TIME;
    for (uint32_t index = 0; index < bots->bots.count; index++) {
        bots->bots.at[index].life = 0;
    }
}

/* Rules may have been reloaded since the last tick, and time may have gone back. */
static bool catch_up(rp_bots *bots, const rp_world *world, double now) {
    const rp_rules *rules = rp_world_rules(world);
    if (!bots->known.moves || bots->known.rules_hash != rules->hash) {
        forget_everything(bots);
        rpi_knowledge_forget(&bots->known, &bots->allocator);
        if (!rpi_knowledge_learn(&bots->known, rules, &bots->allocator)) {
            return false;
        }
    }
    if (now < bots->everyone.taken - 1) {
        forget_everything(bots);
    }
    if (now - bots->everyone.taken >= CENSUS_TIME) {
        if (!rpi_census_take(&bots->everyone, world, &bots->known, &bots->allocator)) {
            return false;
        }
        bots->everyone.taken = now;
    }
    return true;
}

static void prefetch_thoughts(const rp_bots *bots, const rp_world *world, lookahead *coming, uint32_t index,
                              uint32_t period) {
    if (is_large(world) && index + (LOOKAHEAD + 2) * period < bots->bots.count) {
        const bot *soon = &bots->bots.at[index + LOOKAHEAD * period];
        prefetch(soon + 2 * period, sizeof *soon);
        prefetch_record(world, place_of(soon->enemy));
        rpi_look_ahead(world, coming, place_of(soon->actor));
    }
}

const rp_input *rp_bots_think(rp_bots *bots, rp_world *world, uint32_t *count) {
    if (count) {
        *count = 0;
    }
    if (!bots || !world || !count) {
        return nullptr;
    }
    rp_world_info info;
    rp_world_read(world, &info);
    thought now = { bots, &bots->known, world, rp_world_rules(world), moment_seconds(info.time) };
    if (!catch_up(bots, world, now.now)) {
        return nullptr;
    }
    lookahead coming = {};
    uint32_t period = (info.tick_rate + THOUGHTS_PER_SECOND - 1) / THOUGHTS_PER_SECOND;
    for (uint32_t index = (uint32_t)(info.tick % period); index < bots->bots.count; index += period) {
        prefetch_thoughts(bots, world, &coming, index, period);
        think(&now, &bots->bots.at[index]);
    }
    for (uint32_t first = 0; first < bots->bots.count; first += BATCH) {
        uint32_t left = bots->bots.count - first;
        for (uint32_t next = BATCH; is_large(world) && next < left && next < 2 * BATCH; next++) {
            prefetch(&bots->bots.at[first + next], offsetof(bot, recall));
        }
        follow_plans(&bots->bots.at[first], left < BATCH ? left : BATCH, world, 1.0f / (float)info.tick_rate,
                     &bots->inputs.at[first]);
    }
    *count = bots->bots.count;
    return bots->inputs.at;
}
