#include "design/trial.h"

#include <stdlib.h>

enum { MOST_LISTED = 64 };

typedef struct range {
    const trial *setup;
    rp_world *world;
    rp_actor attacker, target;
    uint32_t item; /* the id of the weapon */
    verdict result;
} range;

static rp_slot_info slot_in_hand(const range *place) {
    rp_inventory_info inventory;
    rp_actor_inventory(place->world, place->attacker, &inventory);
    return inventory.current;
}

/* Its own, if it starts with one; else a new one in place of whatever a slot for the hand holds. */
static bool select_weapon(range *place) {
    rp_name item = place->setup->arm.item;
    rp_group_info groups[MOST_LISTED];
    uint32_t count = rp_actor_groups(place->world, place->attacker, groups, MOST_LISTED);
    for (uint32_t index = 0; index < count && index < MOST_LISTED; index++) {
        rp_slot_query query = { .group = groups[index].name, .item = item };
        rp_slot first = { .group = groups[index].name };
        rp_slot_info found;
        if (groups[index].role != RP_ROLE_ACTIVE) {
            continue;
        }
        if (!rp_actor_slots(place->world, place->attacker, &query, &found, 1)) {
            rp_command swap[] = { { .kind = RP_COMMAND_DESTROY, .actor = place->attacker, .from = first },
                                  { .kind = RP_COMMAND_GIVE, .actor = place->attacker, .name = item, .to = first } };
            rp_world_commands(place->world, swap, COUNT_OF(swap));
        }
        if (rp_actor_slots(place->world, place->attacker, &query, &found, 1)) {
            place->item = found.item.id;
            rp_command select = { .kind = RP_COMMAND_SELECT, .actor = place->attacker, .to = found.slot };
            return rp_world_command(place->world, &select) == RP_OK;
        }
    }
    return false;
}

/* Perfect aim: the zone's hitbox becomes a wall across the range, with every other hidden inside it. */
static void offer_zone(const range *place) {
    const float depth = 0.15f;
    const float half_width = 100;
    uint32_t count = rp_actor_hitboxes(place->world, place->target, nullptr, 0);
    rp_part *parts = allocate(count, sizeof *parts);
    rp_hitbox *shapes = allocate(count, sizeof *shapes);
    rp_actor_hitboxes(place->world, place->target, parts, count);
    bool offered = false;
    for (uint32_t index = 0; index < count; index++) {
        shapes[index] = (rp_hitbox){ .position = { 0, 1, place->setup->range + depth }, .shape = RP_SHAPE_SPHERE };
        if (!offered && parts[index].zone == place->setup->zone) {
            shapes[index].shape = RP_SHAPE_BOX;
            shapes[index].extent = (rp_vec3){ half_width, half_width, depth };
            offered = true;
        }
    }
    rp_actors_pose_hitboxes(place->world, &place->target, 1, shapes, count);
    free(parts);
    free(shapes);
}

/* Any harmless button of the weapon's that can start: that is what reloading looks like from outside. */
static uint64_t reload_button(const range *place) {
    rp_name names[MOST_LISTED];
    uint32_t count = rp_actor_abilities(place->world, place->attacker, names, MOST_LISTED);
    for (uint32_t index = 0; index < count && index < MOST_LISTED; index++) {
        rp_ability_info ability;
        rp_actor_ability(place->world, place->attacker, names[index], &ability);
        if (ability.item == place->item && ability.running) {
            return 0;
        }
    }
    uint64_t buttons = 0;
    for (uint32_t index = 0; index < count && index < MOST_LISTED; index++) {
        rp_ability_info ability;
        rp_actor_ability(place->world, place->attacker, names[index], &ability);
        buttons |= ability.item == place->item && !ability.refusal ? ability.button : 0;
    }
    return buttons & place->setup->arm.harmless;
}

static bool is_out_of_ammunition(const range *place) {
    rp_ability_info attack;
    return rp_actor_ability(place->world, place->attacker, place->result.attack, &attack) == RP_OK && !attack.running &&
           attack.refusal == RP_REASON_COST;
}

static void note_start(range *place, const rp_event *event, bool *attacking) {
    rp_ability_info ability;
    rp_actor_ability(place->world, place->attacker, event->name, &ability);
    /* The moves of a combo have no button of their own. */
    if (ability.button == place->setup->arm.button || (!ability.button && ability.item == place->item)) {
        place->result.reloads += place->result.uses > 0 && !*attacking;
        place->result.uses++;
        place->result.item = place->result.attack ? place->result.item : event->item.name;
        place->result.attack = place->result.attack ? place->result.attack : event->name;
        *attacking = true;
    } else if (ability.item == place->item) {
        *attacking = false;
    }
}

static void read_events(range *place, int64_t start, bool *attacking) {
    uint32_t count;
    const rp_event *events = rp_world_events(place->world, &count);
    for (const rp_event *event = events; event < events + count && !place->result.killed; event++) {
        if (event->kind == RP_EVENT_ABILITY_STARTED && event->actor == place->attacker) {
            note_start(place, event, attacking);
        } else if (event->kind == RP_EVENT_DAMAGE && event->actor == place->target) {
            place->result.hurt = true;
            place->result.hits++;
        } else if (event->kind == RP_EVENT_DEATH && event->actor == place->target) {
            place->result.killed = true;
            place->result.seconds = (double)(event->time - start) / RP_TIME_PER_SECOND;
        }
    }
}

static void fight(range *place) {
    const weapon *arm = &place->setup->arm;
    rp_world_info clock;
    rp_world_read(place->world, &clock);
    bool attacking = true;
    uint32_t held = 0; /* for how many ticks */
    for (uint32_t tick = 0; tick < place->setup->patience * clock.tick_rate && !place->result.killed; tick++) {
        bool lets_go = arm->charges && held == clock.tick_rate;
        rp_input input = { .actor = place->attacker, .aim = { 0, 0, 1 }, .target = place->target };
        input.pressed = is_out_of_ammunition(place) ? reload_button(place) : lets_go ? 0 : arm->button;
        held = input.pressed == arm->button ? held + 1 : 0;
        rp_world_step(place->world, &input, 1);
        read_events(place, clock.time, &attacking);
    }
}

verdict run_trial(const trial *setup) {
    range place = { .setup = setup };
    place.world = or_exit(
        rp_world_create(setup->rules, &(rp_world_desc){ .seed = setup->seed, .level = setup->no_walls }, nullptr));
    place.attacker = rp_actor_spawn(place.world, &(rp_actor_desc){ .type = setup->arm.wielder, .team = 1 });
    if (!setup->arm.item || select_weapon(&place)) {
        /* Drawing the weapon is no part of the time to kill. */
        for (uint32_t tick = 0; tick < 5 * rp_rules_tick_rate(setup->rules); tick++) {
            rp_world_step(place.world, nullptr, 0);
        }
        rp_actor_desc victim = {
            .type = setup->target, .team = 2, .position = { 0, 0, setup->range }, .facing = { 0, 0, -1 }
        };
        place.target = rp_actor_spawn(place.world, &victim);
        offer_zone(&place);
        if (!setup->arm.item || slot_in_hand(&place).item.id == place.item) {
            fight(&place);
        }
    }
    rp_world_destroy(place.world);
    return place.result;
}
