/* Fights between bots. When a side is wiped out, both start again as new, and whoever won more of those wins the fight.
 */
#include <math.h>
#include <stdlib.h>

#include "design/balance.h"

typedef struct fighter {
    rp_actor actor;
    uint32_t loadout;
    rp_command fresh;   /* brings it back */
    int64_t first_hurt; /* -1 until it is */
} fighter;

typedef struct damage_sum {
    rp_name cause, zone;
    uint32_t loadout;
    int64_t total;
} damage_sum;

typedef struct ring {
    const fight_settings *settings;
    const rp_rules *rules;
    rp_world *world;
    rp_bots *bots;
    fighter fighters[2 * MOST_TEAM_SIZE];
    uint32_t standing[2];
    damage_sum *damage;
    size_t damage_count;
    json_t *tally;
} ring;

rp_level *make_yard(double distance) {
    float half = (float)distance / 2 + 15;
    rp_level_box boxes[] = {
        { .center = { 0, -1, 0 }, .half_size = { half, 1, half } },
        { .center = { half, 0, 0 }, .half_size = { 1, 50, half } },
        { .center = { -half, 0, 0 }, .half_size = { 1, 50, half } },
        { .center = { 0, 0, half }, .half_size = { half, 50, 1 } },
        { .center = { 0, 0, -half }, .half_size = { half, 50, 1 } },
    };
    return or_exit(rp_level_create(&(rp_level_desc){ .boxes = boxes, .box_count = COUNT_OF(boxes) }, nullptr));
}

void add_tally(json_t *sum, json_t *tally) {
    const char *key;
    json_t *value;
    json_object_foreach(tally, key, value) {
        json_t *total = json_object_get(sum, key);
        if (!total) {
            json_object_set_new(sum, key, json_deep_copy(value));
        } else if (json_is_object(value)) {
            add_tally(total, value);
        } else {
            json_integer_set(total, json_integer_value(total) + json_integer_value(value));
        }
    }
}

static void tally(const ring *fight, uint32_t loadout, json_t *entry) {
    json_t *whole = or_exit(json_pack("{s:o}", loadout ? "1" : "0", entry));
    add_tally(fight->tally, whole);
    json_decref(whole);
}

static fighter *fighter_of(ring *fight, rp_actor actor) {
    for (uint32_t index = 0; index < 2 * fight->settings->team_size; index++) {
        if (fight->fighters[index].actor == actor) {
            return &fight->fighters[index];
        }
    }
    return nullptr;
}

static void note_damage(ring *fight, uint32_t loadout, const rp_event *hit) {
    damage_sum *sum = fight->damage;
    while (sum < fight->damage + fight->damage_count &&
           (sum->cause != hit->name || sum->zone != hit->zone || sum->loadout != loadout)) {
        sum++;
    }
    if (sum == fight->damage + fight->damage_count) {
        fight->damage = resize(fight->damage, ++fight->damage_count + 1, sizeof *sum);
        sum = &fight->damage[fight->damage_count - 1];
        *sum = (damage_sum){ hit->name, hit->zone, loadout, 0 };
    }
    sum->total += llround(fmin(hit->amount, 1e6) * 1e4);
}

static void read_events(ring *fight) {
    uint32_t count;
    const rp_event *events = rp_world_events(fight->world, &count);
    for (const rp_event *event = events; event < events + count; event++) {
        fighter *victim =
            event->kind == RP_EVENT_DAMAGE || event->kind == RP_EVENT_DEATH ? fighter_of(fight, event->actor) : nullptr;
        const fighter *source = victim ? fighter_of(fight, event->source) : nullptr;
        bool by_enemy = source && source->loadout != victim->loadout;
        if (victim && event->kind == RP_EVENT_DEATH) {
            fight->standing[victim->loadout]--;
        }
        if (by_enemy && victim->first_hurt < 0) {
            victim->first_hurt = event->time;
        }
        if (by_enemy && event->kind == RP_EVENT_DAMAGE) {
            note_damage(fight, source->loadout, event);
        } else if (by_enemy) {
            char bin[24];
            snprintf(bin, sizeof bin, "%lld",
                     llround((double)(event->time - victim->first_hurt) * TIME_BINS_PER_SECOND / RP_TIME_PER_SECOND));
            tally(fight, source->loadout, json_pack("{s:{s:i}}", "kills", bin, 1));
        }
    }
}

static void start_again(ring *fight) {
    for (fighter *each = fight->fighters; each < fight->fighters + 2 * fight->settings->team_size; each++) {
        rp_world_command(fight->world, &each->fresh);
        each->first_hurt = -1;
    }
    fight->standing[0] = fight->standing[1] = fight->settings->team_size;
}

static void line_up(ring *fight, const matchup *pair, uint32_t swapped) {
    uint32_t size = fight->settings->team_size;
    for (uint32_t index = 0; index < 2 * size; index++) {
        uint32_t side = index / size;
        float toward = side ? -1.0f : 1.0f;
        rp_actor_desc desc = { .type = rp_name_of(pair->loadouts[side ^ swapped]),
                               .team = side + 1,
                               .drive = RP_DRIVE_ALL,
                               .position = { ((float)(index % size) - (float)(size - 1) / 2) * 0.8f, 0,
                                             -toward * (float)fight->settings->distance / 2 },
                               .facing = { 0, 0, toward } };
        rp_actor actor = rp_actor_spawn(fight->world, &desc);
        rp_command fresh = { .kind = RP_COMMAND_RESPAWN,
                             .flags = RP_COMMAND_FRESH_ITEMS,
                             .actor = actor,
                             .point = desc.position,
                             .direction = desc.facing };
        fight->fighters[index] = (fighter){ actor, side ^ swapped, fresh, -1 };
        rp_bots_add(fight->bots, actor, &(rp_bot_desc){ .skill = (float)fight->settings->skill });
    }
    fight->standing[0] = fight->standing[1] = size;
}

/* Two fights in a row share a seed and swap sides. */
static void play_fight(ring *fight, const study *plan, const matchup *pair, uint64_t number) {
    uint64_t seed = plan->settings.seed * 0x9E3779B97F4A7C15ULL + number / 2;
    fight->world =
        or_exit(rp_world_create(fight->rules, &(rp_world_desc){ .seed = seed, .level = plan->yard }, nullptr));
    rp_bots_reset(fight->bots, seed);
    line_up(fight, pair, number % 2);
    int lead = 0;
    for (long tick = lround(plan->settings.seconds * rp_rules_tick_rate(fight->rules)); tick > 0; tick--) {
        uint32_t count;
        const rp_input *inputs = rp_bots_think(fight->bots, fight->world, &count);
        if (rp_world_step(fight->world, inputs, count) != RP_OK) {
            exit(fail("%s", rp_world_error(fight->world)));
        }
        read_events(fight);
        if (!fight->standing[0] || !fight->standing[1]) {
            lead += !fight->standing[1] - !fight->standing[0];
            start_again(fight);
        }
    }
    if (lead != 0) {
        tally(fight, lead < 0, json_pack("{s:i}", "wins", 1));
    }
    rp_world_destroy(fight->world);
}

json_t *play_batch(const study *plan, uint64_t batch) {
    uint64_t cell = batch / batches_in_matchup(plan);
    uint64_t first = batch % batches_in_matchup(plan) * FIGHTS_IN_BATCH;
    const matchup *pair = &plan->matchups[cell % plan->matchup_count];
    ring fight = { .settings = &plan->settings,
                   .rules = plan->variants[cell / plan->matchup_count].rules,
                   .bots = or_exit(rp_bots_create(0, nullptr, nullptr)),
                   .damage = allocate(1, sizeof(damage_sum)),
                   .tally = json_object() };
    /* A baseline may be older than a loadout. */
    bool known = rp_rules_has(fight.rules, RP_KIND_ACTOR, rp_name_of(pair->loadouts[0])) &&
                 rp_rules_has(fight.rules, RP_KIND_ACTOR, rp_name_of(pair->loadouts[1]));
    for (uint64_t number = first; known && number < first + FIGHTS_IN_BATCH && number < plan->settings.fights;
         number++) {
        play_fight(&fight, plan, pair, number);
        tally(&fight, 0, json_pack("{s:i}", "fights", 1));
    }
    for (const damage_sum *sum = fight.damage; sum < fight.damage + fight.damage_count; sum++) {
        tally(&fight, sum->loadout,
              json_pack("{s:{s:{s:I}}}", "damage", rp_rules_text(fight.rules, sum->cause),
                        rp_rules_text(fight.rules, sum->zone), (json_int_t)sum->total));
    }
    free(fight.damage);
    rp_bots_destroy(fight.bots);
    return fight.tally;
}
