/* Hashing and comparing states. Both see only saved fields, and take the two zeros for one. */
#include <inttypes.h>
#include <riposte/save.h>
#include <stdio.h>

#include "state/actors.h"
#include "state/fields.h"

static uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits << 1 ? bits : 0;
}

/* A field that is one number, or a vector folded into one. */
static inline uint64_t summary_of(const state_field *field, const void *owner) {
    if (field_is_vector(field)) {
        const rp_vec3 *vector = FIELD_IN(const rp_vec3, owner, field);
        return hash_mix((uint64_t)float_bits(vector->x) << 32 | float_bits(vector->y), float_bits(vector->z));
    }
    if (field->type == FIELD_FLOAT) {
        return float_bits(*FIELD_IN(const float, owner, field));
    }
    uint64_t bits = field_get(field, owner);
    return field->type == FIELD_AMOUNT && !(bits << 1) ? 0 : bits;
}

static uint64_t summary_of_bytes(const rp_world *world, const state_field *field, const void *owner) {
    list bytes = *FIELD_IN(const list, owner, field);
    return rpi_hash_bytes(0, LIST_AT(uint8_t, world, bytes), bytes.count);
}

/* Half the work of hash_mix, which finishes the job once at the end. */
static uint64_t fold(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15ULL + 1;
    return hash ^ (hash >> 32);
}

static uint64_t hash_record(const rp_world *world, const state_record *record, const void *owner, uint64_t hash) {
    FOR_FIELDS (field, record) {
        if (field->type < FIELD_BYTES) {
            hash = fold(hash, summary_of(field, owner));
        } else if (field->type == FIELD_BYTES) {
            hash = fold(hash, summary_of_bytes(world, field, owner));
        } else if (field->type == FIELD_RECORD) {
            hash = hash_record(world, field->record, FIELD_IN(const void, owner, field), hash);
        } else if (field->type == FIELD_LIST) {
            list items = *FIELD_IN(const list, owner, field);
            hash = fold(hash, items.count);
            for (uint32_t index = 0; index < items.count; index++) {
                hash = hash_record(world, field->record, element_at(world, items, field->record, index), hash);
            }
        }
    }
    return hash;
}

uint64_t rp_world_hash(const rp_world *world) {
    return world ? hash_mix(hash_record(world, &rpi_world_record, &world->state, 0), 0) : 0;
}

/* One of the two things compared. */
typedef struct operand {
    const rp_world *world;
    const void *owner;
} operand;

#define VALUE_SIZE sizeof(((rp_difference *)0)->first)

static void describe_time(char *text, moment time) {
    (void)snprintf(text, VALUE_SIZE, time == NEVER ? "never" : "%.6fs", moment_seconds(time));
}

static void describe(char *text, const state_field *field, operand side) {
    const void *at = FIELD_IN(const void, side.owner, field);
    const rp_vec3 *vector = at;
    switch (field->type) {
    case FIELD_ROW:
    case FIELD_KEY:
        (void)snprintf(text, VALUE_SIZE, "'%s'", rpi_row_text(side.world->rules, field->detail, *(const uint32_t *)at));
        break;
    case FIELD_TIME:
    case FIELD_DEADLINE:
    case FIELD_DURATION:
        describe_time(text, *(const moment *)at);
        break;
    case FIELD_AMOUNT:
        (void)snprintf(text, VALUE_SIZE, "%.15g", *(const double *)at);
        break;
    case FIELD_FLOAT:
        (void)snprintf(text, VALUE_SIZE, "%.9g", *(const float *)at);
        break;
    case FIELD_VECTOR:
    case FIELD_DIRECTION:
        (void)snprintf(text, VALUE_SIZE, "[%.9g, %.9g, %.9g]", vector->x, vector->y, vector->z);
        break;
    case FIELD_BYTES:
    case FIELD_LIST:
        (void)snprintf(text, VALUE_SIZE, "%" PRIu32 " long", ((const list *)at)->count);
        break;
    default:
        (void)snprintf(text, VALUE_SIZE, "%" PRIu64, field_get(field, side.owner));
    }
}

/* The path is built on the way back from the difference, so equal states cost no text. */
void rpi_difference_prefix(rp_difference *difference, const char *name, const char *label) {
    char path[2 * sizeof difference->field];
    (void)snprintf(path, sizeof path, "%.40s%s%.80s%s%s%s", name, *label ? "[" : "", label, *label ? "]" : "",
                   difference->field[0] ? "." : "", difference->field);
    memcpy(difference->field, path, sizeof difference->field - 1);
}

static bool records_differ(const state_record *record, operand first, operand second, rp_difference *difference);

/* Slots and actors go by their place, and all else that has a name by that. */
static void name_element(const state_field *field, operand element, uint32_t index, rp_difference *difference) {
    const state_field *key = rpi_record_key(field->record);
    char place[16];
    (void)snprintf(place, sizeof place, "%" PRIu32, index);
    bool by_place = !key || field->record == &rpi_actor_record || field->record == &rpi_item_record;
    rpi_difference_prefix(
        difference, field->name,
        by_place ? place : rpi_row_text(element.world->rules, key->detail, (uint32_t)field_get(key, element.owner)));
    if (field->record == &rpi_actor_record) {
        difference->actor = ((const actor_state *)element.owner)->handle;
    }
}

static bool elements_differ(const state_field *field, operand first, operand second, rp_difference *difference) {
    list ours = *FIELD_IN(const list, first.owner, field);
    list theirs = *FIELD_IN(const list, second.owner, field);
    for (uint32_t index = 0; index < ours.count && index < theirs.count; index++) {
        first.owner = element_at(first.world, ours, field->record, index);
        second.owner = element_at(second.world, theirs, field->record, index);
        if (records_differ(field->record, first, second, difference)) {
            name_element(field, first, index, difference);
            return true;
        }
    }
    return false;
}

static uint64_t summary_of_any(const state_field *field, operand side) {
    switch (field->type) {
    case FIELD_BYTES:
        return summary_of_bytes(side.world, field, side.owner);
    case FIELD_LIST:
        return FIELD_IN(const list, side.owner, field)->count;
    case FIELD_RECORD:
    case FIELD_DERIVED:
        return 0;
    default:
        return summary_of(field, side.owner);
    }
}

static bool records_differ(const state_record *record, operand first, operand second, rp_difference *difference) {
    FOR_FIELDS (field, record) {
        if (field->type == FIELD_LIST && elements_differ(field, first, second, difference)) {
            return true;
        }
        operand ours = { first.world, FIELD_IN(const void, first.owner, field) };
        operand theirs = { second.world, FIELD_IN(const void, second.owner, field) };
        if (field->type == FIELD_RECORD && records_differ(field->record, ours, theirs, difference)) {
            rpi_difference_prefix(difference, field->name, "");
            return true;
        }
        if (summary_of_any(field, first) != summary_of_any(field, second)) {
            describe(difference->first, field, first);
            describe(difference->second, field, second);
            rpi_difference_prefix(difference, field->name, "");
            return true;
        }
    }
    return false;
}

uint32_t rp_world_diff(const rp_world *first, const rp_world *second, rp_difference *difference) {
    rp_difference unwanted;
    difference = difference ? difference : &unwanted;
    *difference = (rp_difference){ .tick = first ? first->state.tick : 0 };
    if (!first || !second) {
        return first != second;
    }
    return records_differ(&rpi_world_record, (operand){ first, &first->state }, (operand){ second, &second->state },
                          difference);
}
