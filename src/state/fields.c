/* The field table. tests/test_fields.c fails when a member of state.h has no row. */
#include "state/fields.h"

#include <riposte/match.h>

#include "state/actors.h"

#define DERIVED(type, member) AT(type, member), FIELD_DERIVED, SEEN_BY_SERVER
#define PLAIN(type) .name = #type, .size = sizeof(type)

constexpr float MILLIMETRE = 1.0f / 1024;
constexpr float CENTIMETRE = 1.0f / 128;
constexpr float FINE_ANGLE = 1.0f / 1024;

/* What derived lists hold. */
static const state_record plain_handle = { PLAIN(rp_actor) };
static const state_record plain_index = { PLAIN(uint32_t) };
static const state_record plain_word = { PLAIN(uint64_t) };
static const state_record plain_tally = { PLAIN(tally) };
static const state_record plain_timer = { PLAIN(timer) };

static const state_field handle_fields[] = {
    { "actor", 0, sizeof(rp_actor), FIELD_ACTOR, SEEN_BY_ALL },
};
static const state_record handle_record = { RECORD(rp_actor, handle_fields) };

static const state_field binding_fields[] = {
    { AT(binding, variable), FIELD_KEY, SEEN_BY_ALL, RP_KIND_VALUE },
    { AT(binding, value), FIELD_AMOUNT, SEEN_BY_ALL },
};
static const state_record binding_record = { RECORD(binding, binding_fields) };

static const state_field attribute_fields[] = {
    { AT(attribute_state, variable), FIELD_KEY, SEEN_BY_ALL, RP_KIND_ATTRIBUTE },
    { AT(attribute_state, flags), FIELD_FLAGS, SEEN_BY_OWNER, ATTRIBUTE_SAVED },
    { AT(attribute_state, current), FIELD_AMOUNT, SEEN_BY_ALL },
    { AT(attribute_state, base), FIELD_AMOUNT, SEEN_BY_OWNER },
    { AT(attribute_state, next_regen), FIELD_DEADLINE, SEEN_BY_OWNER },
    { AT(attribute_state, min), FIELD_AMOUNT, SEEN_BY_ALL },
    { AT(attribute_state, max), FIELD_AMOUNT, SEEN_BY_ALL },
    { DERIVED(attribute_state, bit) },
    { DERIVED(attribute_state, def) },
    { DERIVED(attribute_state, grant) },
};
static const state_record attribute_record = { RECORD(attribute_state, attribute_fields) };

static const state_field effect_fields[] = {
    { AT(effect_state, id), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(effect_state, def), FIELD_KEY, SEEN_BY_ALL, RP_KIND_EFFECT },
    { AT(effect_state, stacks), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(effect_state, flags), FIELD_FLAGS, SEEN_BY_ALL, EFFECT_SAVED },
    { AT(effect_state, source), FIELD_ACTOR, SEEN_BY_ALL },
    { AT(effect_state, credit), FIELD_ACTOR, SEEN_BY_OWNER },
    { AT(effect_state, side), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(effect_state, item), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(effect_state, owner), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(effect_state, started), FIELD_TIME, SEEN_BY_ALL },
    { AT(effect_state, expires), FIELD_DEADLINE, SEEN_BY_ALL },
    { AT(effect_state, next_period), FIELD_DEADLINE, SEEN_BY_OWNER },
    { AT(effect_state, values), FIELD_LIST, SEEN_BY_OWNER, 0, &binding_record },
};
static const state_record effect_record = { RECORD(effect_state, effect_fields) };

static const state_field mark_fields[] = {
    { AT(mark_state, next), FIELD_DURATION, SEEN_BY_OWNER },  { AT(mark_state, last), FIELD_DURATION, SEEN_BY_OWNER },
    { AT(mark_state, until), FIELD_DURATION, SEEN_BY_OWNER }, { AT(mark_state, every), FIELD_DURATION, SEEN_BY_OWNER },
    { AT(mark_state, window), FIELD_NUMBER, SEEN_BY_OWNER },  { AT(mark_state, kind), FIELD_NUMBER, SEEN_BY_OWNER },
};
static const state_record mark_record = { RECORD(mark_state, mark_fields) };

static const state_field activation_fields[] = {
    { AT(activation_state, id), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(activation_state, ability), FIELD_KEY, SEEN_BY_ALL, RP_KIND_ABILITY },
    { AT(activation_state, flags), FIELD_FLAGS, SEEN_BY_OWNER, ACTIVATION_GRANTED | ACTIVATION_POINT },
    { AT(activation_state, number), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(activation_state, item), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(activation_state, button), FIELD_ROW, SEEN_BY_OWNER, RP_KIND_BUTTON },
    { AT(activation_state, combo), FIELD_ROW, SEEN_BY_OWNER, RP_KIND_COMBO },
    { AT(activation_state, target), FIELD_ACTOR, SEEN_BY_OWNER },
    { AT(activation_state, point), FIELD_VECTOR, SEEN_BY_OWNER },
    { AT(activation_state, threats), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(activation_state, started), FIELD_TIME, SEEN_BY_ALL },
    { AT(activation_state, position), FIELD_DURATION, SEEN_BY_ALL },
    { AT(activation_state, updated), FIELD_TIME, SEEN_BY_ALL },
    { AT(activation_state, duration), FIELD_DURATION, SEEN_BY_ALL },
    { AT(activation_state, rate), FIELD_AMOUNT, SEEN_BY_ALL },
    { AT(activation_state, values), FIELD_LIST, SEEN_BY_OWNER, 0, &binding_record },
    { AT(activation_state, marks), FIELD_LIST, SEEN_BY_OWNER, 0, &mark_record },
    { DERIVED(activation_state, due) },
    { DERIVED(activation_state, due_kind) },
};
static const state_record activation_record = { RECORD(activation_state, activation_fields) };

static const state_field cooldown_fields[] = {
    { AT(cooldown_state, name), FIELD_KEY, SEEN_BY_OWNER, RP_KIND_NAME },
    { AT(cooldown_state, ends), FIELD_TIME, SEEN_BY_OWNER },
    { AT(cooldown_state, length), FIELD_DURATION, SEEN_BY_OWNER },
};
static const state_record cooldown_record = { RECORD(cooldown_state, cooldown_fields) };

static const state_field press_fields[] = {
    { AT(press_state, button), FIELD_KEY, SEEN_BY_OWNER, RP_KIND_BUTTON },
    { AT(press_state, expires), FIELD_TIME, SEEN_BY_OWNER },
};
static const state_record press_record = { RECORD(press_state, press_fields) };

static const state_field combo_fields[] = {
    { AT(combo_state, combo), FIELD_KEY, SEEN_BY_OWNER, RP_KIND_COMBO },
    { AT(combo_state, move), FIELD_ROW, SEEN_BY_OWNER, RP_KIND_ABILITY },
    { AT(combo_state, queued), FIELD_ROW, SEEN_BY_OWNER, RP_KIND_BUTTON },
    { AT(combo_state, closes), FIELD_DEADLINE, SEEN_BY_OWNER },
};
static const state_record combo_record = { RECORD(combo_state, combo_fields) };

static const state_field visit_fields[] = {
    { AT(visit_state, owner), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(visit_state, mark), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(visit_state, actor), FIELD_ACTOR, SEEN_BY_OWNER },
};
static const state_record visit_record = { RECORD(visit_state, visit_fields) };

static const state_field attacker_fields[] = {
    { AT(attacker_state, actor), FIELD_ACTOR, SEEN_BY_SERVER },
    { AT(attacker_state, time), FIELD_TIME, SEEN_BY_SERVER },
};
static const state_record attacker_record = { RECORD(attacker_state, attacker_fields) };

static const state_field perk_fields[] = {
    { AT(perk_state, perk), FIELD_KEY, SEEN_BY_ALL, RP_KIND_PERK },
    { AT(perk_state, values), FIELD_LIST, SEEN_BY_ALL, 0, &binding_record },
};
static const state_record perk_record = { RECORD(perk_state, perk_fields) };

static const state_field item_fields[] = {
    { AT(item_state, id), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(item_state, type), FIELD_KEY, SEEN_BY_ALL, RP_KIND_ITEM },
    { AT(item_state, count), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(item_state, rarity), FIELD_ROW, SEEN_BY_ALL, RP_KIND_NAME },
    { AT(item_state, broken), FIELD_NUMBER, SEEN_BY_ALL, 1 },
    { AT(item_state, attributes), FIELD_LIST, SEEN_BY_ALL, 0, &attribute_record },
    { AT(item_state, perks), FIELD_LIST, SEEN_BY_ALL, 0, &perk_record },
};
const state_record rpi_item_record = { RECORD(item_state, item_fields), .keeps_blanks = true };

static const state_field group_fields[] = {
    { AT(group_state, name), FIELD_KEY, SEEN_BY_ALL, RP_KIND_NAME },
    { AT(group_state, slots), FIELD_LIST, SEEN_BY_ROLE, 0, &rpi_item_record },
    { DERIVED(group_state, filled) },
    { DERIVED(group_state, roomy), 0, &plain_index },
    { DERIVED(group_state, weight) },
};
static const state_record group_record = { RECORD(group_state, group_fields), .keeps_blanks = true };

static const state_field slot_fields[] = {
    { AT(slot_ref, group), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(slot_ref, index), FIELD_NUMBER, SEEN_BY_ALL },
};
static const state_record slot_record = { RECORD(slot_ref, slot_fields) };

static const state_field aside_fields[] = {
    { AT(aside_state, item), FIELD_BYTES, SEEN_BY_SERVER },
    { AT(aside_state, group), FIELD_NUMBER, SEEN_BY_SERVER },
    { AT(aside_state, index), FIELD_NUMBER, SEEN_BY_SERVER },
    { AT(aside_state, position), FIELD_VECTOR, SEEN_BY_SERVER },
};
static const state_record aside_record = { RECORD(aside_state, aside_fields) };

static const state_field rotation_fields[] = {
    { AT(rp_quat, x), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE },
    { AT(rp_quat, y), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE },
    { AT(rp_quat, z), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE },
    { AT(rp_quat, w), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE },
};
static const state_record rotation_record = { RECORD(rp_quat, rotation_fields) };

static const state_field shape_fields[] = {
    { AT(rp_hitbox, position), FIELD_VECTOR, SEEN_BY_ALL },
    { AT(rp_hitbox, radius), FIELD_FLOAT, SEEN_BY_ALL },
    { AT(rp_hitbox, extent), FIELD_VECTOR, SEEN_BY_ALL },
    { AT(rp_hitbox, shape), FIELD_NUMBER, SEEN_BY_ALL, RP_SHAPE_BOX },
    { AT(rp_hitbox, rotation), FIELD_RECORD, SEEN_BY_ALL, 0, &rotation_record },
};
static const state_record shape_record = { RECORD(rp_hitbox, shape_fields) };
static const state_field seat_fields[] = {
    { AT(seat_state, role), FIELD_NUMBER, SEEN_BY_ALL, SEAT_TAKEN },
    { AT(seat_state, number), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(seat_state, killer), FIELD_ACTOR, SEEN_BY_SERVER },
    { AT(seat_state, returns), FIELD_DEADLINE, SEEN_BY_ALL },
};
static const state_record seat_record = { RECORD(seat_state, seat_fields) };

static const state_field actor_fields[] = {
    { AT(actor_state, handle), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, type), FIELD_KEY, SEEN_BY_ALL, RP_KIND_ACTOR },
    { AT(actor_state, flags), FIELD_FLAGS, SEEN_BY_ALL, ACTOR_SAVED },
    { AT(actor_state, team), FIELD_NUMBER, SEEN_BY_ALL, MAX_TEAM },
    { AT(actor_state, attributes), FIELD_LIST, SEEN_BY_ALL, 0, &attribute_record },
    { AT(actor_state, effects), FIELD_LIST, SEEN_BY_ALL, 0, &effect_record },
    { DERIVED(actor_state, hooks) },
    { DERIVED(actor_state, side) },
    { DERIVED(actor_state, watches) },
    { DERIVED(actor_state, changed) },
    { DERIVED(actor_state, seen) },
    { DERIVED(actor_state, stale) },
    { DERIVED(actor_state, touched) },
    { DERIVED(actor_state, first_ended) },
    { AT(actor_state, owner), FIELD_ACTOR, SEEN_BY_ALL },
    { AT(actor_state, attacker), FIELD_ACTOR, SEEN_BY_OWNER },
    { AT(actor_state, attackers), FIELD_LIST, SEEN_BY_SERVER, 0, &attacker_record },
    { AT(actor_state, activations), FIELD_LIST, SEEN_BY_ALL, 0, &activation_record },
    { AT(actor_state, groups), FIELD_LIST, SEEN_BY_ALL, 0, &group_record },
    { AT(actor_state, hand), FIELD_RECORD, SEEN_BY_ALL, 0, &slot_record },
    { AT(actor_state, pending), FIELD_RECORD, SEEN_BY_ALL, 0, &slot_record },
    { AT(actor_state, hand_item), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, pending_item), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, hand_type), FIELD_ROW, SEEN_BY_ALL, RP_KIND_ITEM },
    { AT(actor_state, next_item), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(actor_state, next_id), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(actor_state, activation_count), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(actor_state, command_count), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(actor_state, seed), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(actor_state, buttons), FIELD_BUTTONS, SEEN_BY_OWNER },
    { DERIVED(actor_state, pressed) },
    { AT(actor_state, position), FIELD_VECTOR, SEEN_BY_ALL, .step = MILLIMETRE },
    { AT(actor_state, velocity), FIELD_VECTOR, SEEN_BY_OWNER }, /* others work it out from positions */
    { AT(actor_state, facing), FIELD_DIRECTION, SEEN_BY_ALL, .step = FINE_ANGLE },
    { AT(actor_state, aim), FIELD_DIRECTION, SEEN_BY_ALL, .step = FINE_ANGLE },
    { AT(actor_state, move), FIELD_VECTOR, SEEN_BY_SERVER }, /* like `rewind`, each input sets it anew */
    { AT(actor_state, origin), FIELD_VECTOR, SEEN_BY_OWNER },
    { AT(actor_state, point), FIELD_VECTOR, SEEN_BY_OWNER },
    { AT(actor_state, target), FIELD_ACTOR, SEEN_BY_OWNER },
    { AT(actor_state, lock), FIELD_ACTOR, SEEN_BY_OWNER },
    { AT(actor_state, rewind), FIELD_FLOAT, SEEN_BY_SERVER },
    { AT(actor_state, lock_chosen), FIELD_NUMBER, SEEN_BY_OWNER, 1 },
    { AT(actor_state, knockback), FIELD_VECTOR, SEEN_BY_OWNER },
    { AT(actor_state, clip), FIELD_ROW, SEEN_BY_ALL, RP_KIND_NAME },
    { AT(actor_state, clip_time), FIELD_DURATION, SEEN_BY_ALL },
    { AT(actor_state, host_pose), FIELD_LIST, SEEN_BY_SERVER, 0, &shape_record },
    { AT(actor_state, past_sockets), FIELD_LIST, SEEN_BY_SERVER, 0, &shape_record },
    { AT(actor_state, posed_tick), FIELD_NUMBER, SEEN_BY_SERVER },
    { AT(actor_state, cooldowns), FIELD_LIST, SEEN_BY_OWNER, 0, &cooldown_record },
    { AT(actor_state, presses), FIELD_LIST, SEEN_BY_OWNER, 0, &press_record },
    { AT(actor_state, combos), FIELD_LIST, SEEN_BY_OWNER, 0, &combo_record },
    { AT(actor_state, visits), FIELD_LIST, SEEN_BY_OWNER, 0, &visit_record },
    { AT(actor_state, aside), FIELD_LIST, SEEN_BY_SERVER, 0, &aside_record },
    { AT(actor_state, born), FIELD_TIME, SEEN_BY_ALL },
    { AT(actor_state, expires), FIELD_DEADLINE, SEEN_BY_ALL },
    { AT(actor_state, kills), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, deaths), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, assists), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, user_tag), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(actor_state, seat), FIELD_RECORD, SEEN_BY_ALL, 0, &seat_record },
    { DERIVED(actor_state, tallies), 0, &plain_tally },
    { DERIVED(actor_state, followers), 0, &plain_handle },
};
const state_record rpi_actor_record = { RECORD(actor_state, actor_fields), .keeps_blanks = true };

static const state_field projectile_fields[] = {
    { AT(projectile_state, def), FIELD_KEY, SEEN_BY_ALL, RP_KIND_PROJECTILE },
    { AT(projectile_state, instance), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(projectile_state, key), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(projectile_state, source), FIELD_ACTOR, SEEN_BY_ALL },
    { AT(projectile_state, credit), FIELD_ACTOR, SEEN_BY_OWNER },
    { AT(projectile_state, target), FIELD_ACTOR, SEEN_BY_ALL },
    { AT(projectile_state, side), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(projectile_state, cause), FIELD_ROW, SEEN_BY_ALL, RP_KIND_NAME },
    { AT(projectile_state, item), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(projectile_state, item_type), FIELD_ROW, SEEN_BY_ALL, RP_KIND_ITEM },
    { AT(projectile_state, contacts), FIELD_NUMBER, SEEN_BY_OWNER },
    { AT(projectile_state, position), FIELD_VECTOR, SEEN_BY_ALL, .step = MILLIMETRE },
    { AT(projectile_state, velocity), FIELD_VECTOR, SEEN_BY_ALL, .step = CENTIMETRE },
    { AT(projectile_state, radius), FIELD_FLOAT, SEEN_BY_ALL },
    { AT(projectile_state, gravity), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE },
    { AT(projectile_state, homing), FIELD_FLOAT, SEEN_BY_ALL },
    { AT(projectile_state, travelled), FIELD_FLOAT, SEEN_BY_OWNER },
    { AT(projectile_state, multiplier), FIELD_AMOUNT, SEEN_BY_OWNER },
    { AT(projectile_state, moved), FIELD_TIME, SEEN_BY_OWNER },
    { AT(projectile_state, expires), FIELD_DEADLINE, SEEN_BY_ALL },
    { AT(projectile_state, values), FIELD_LIST, SEEN_BY_OWNER, 0, &binding_record },
    { AT(projectile_state, launch), FIELD_LIST, SEEN_BY_OWNER, 0, &binding_record },
    { AT(projectile_state, passed), FIELD_LIST, SEEN_BY_OWNER, 0, &handle_record },
};
const state_record rpi_projectile_record = { RECORD(projectile_state, projectile_fields) };

static const state_field ground_fields[] = {
    { AT(ground_state, item), FIELD_RECORD, SEEN_BY_ALL, 0, &rpi_item_record },
    { AT(ground_state, position), FIELD_VECTOR, SEEN_BY_ALL, .step = MILLIMETRE },
};
const state_record rpi_ground_record = { RECORD(ground_state, ground_fields) };

static const state_field team_fields[] = {
    { AT(team_state, score), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(team_state, wins), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(team_state, spawned), FIELD_NUMBER, SEEN_BY_SERVER },
};
static const state_record team_record = { RECORD(team_state, team_fields), .keeps_blanks = true };

static const state_field match_fields[] = {
    { AT(match_state, phase), FIELD_NUMBER, SEEN_BY_ALL, RP_MATCH_OVER },
    { AT(match_state, round), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(match_state, winner), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(match_state, ends), FIELD_DEADLINE, SEEN_BY_ALL },
    { AT(match_state, teams), FIELD_LIST, SEEN_BY_ALL, 0, &team_record },
};
static const state_record match_record = { RECORD(match_state, match_fields) };

static const state_field world_fields[] = {
    { AT(world_state, tick), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(world_state, now), FIELD_TIME, SEEN_BY_ALL },
    { AT(world_state, seed), FIELD_NUMBER, SEEN_BY_SERVER },
    { AT(world_state, commands), FIELD_NUMBER, SEEN_BY_SERVER },
    { AT(world_state, next_item), FIELD_NUMBER, SEEN_BY_ALL },
    { AT(world_state, loot_rolls), FIELD_NUMBER, SEEN_BY_SERVER },
    { AT(world_state, actors), FIELD_LIST, SEEN_BY_ALL, MAX_ACTORS + 1, &rpi_actor_record },
    { AT(world_state, projectiles), FIELD_LIST, SEEN_BY_ALL, 0, &rpi_projectile_record },
    { AT(world_state, ground), FIELD_LIST, SEEN_BY_ALL, 0, &rpi_ground_record },
    { AT(world_state, match), FIELD_RECORD, SEEN_BY_ALL, 0, &match_record },
    { AT(world_state, aside), FIELD_LIST, SEEN_BY_SERVER, 0, &aside_record },
    { DERIVED(world_state, vacant), 0, &plain_word },
    { DERIVED(world_state, awake), 0, &plain_word },
    { DERIVED(world_state, stirred), 0, &plain_word },
    { DERIVED(world_state, free_blocks) },
    { DERIVED(world_state, free_bytes) },
    { DERIVED(world_state, wheel), 0, &plain_timer },
};
const state_record rpi_world_record = { RECORD(world_state, world_fields) };
