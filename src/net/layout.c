#include "net/layout.h"

#include "state/actors.h"

/* A name is a FIELD_ROW that holds the hash. */
#define NAME(type, member) AT(type, member), FIELD_ROW, SEEN_BY_ALL, RP_KIND_NAME
#define WHOLE(type, member) AT(type, member), FIELD_NUMBER, SEEN_BY_ALL
#define VECTOR(type, member) AT(type, member), FIELD_VECTOR, SEEN_BY_ALL

/* An event's id goes beside its row, if at all. */
static const state_field event_fields[] = {
    { VECTOR(rp_event, point), .step = 1.0f / 64 },
    { VECTOR(rp_event, direction), .step = 1.0f / 512 },
    { AT(rp_event, time), FIELD_DURATION },
    { AT(rp_event, amount), FIELD_AMOUNT },
    { WHOLE(rp_event, instance) },
    { WHOLE(rp_event, actor) },
    { NAME(rp_event, bone) },
    { NAME(rp_event, zone) },
    { NAME(rp_event, surface) },
    { WHOLE(rp_event, flags) },
    { AT(rp_event, raw), FIELD_AMOUNT },
    { NAME(rp_event, name) },
    { NAME(rp_event, clip) },
    { NAME(rp_event, type) },
    { WHOLE(rp_event, source) },
    { NAME(rp_event, item.name) },
    { WHOLE(rp_event, item.id) },
    { WHOLE(rp_event, item.count) },
    { WHOLE(rp_event, slot) },
    { WHOLE(rp_event, kind), RP_EVENT_KIND_COUNT - 1 },
    { WHOLE(rp_event, reason), RP_REASON_COUNT - 1 },
    { NAME(rp_event, previous.name) },
    { WHOLE(rp_event, previous.id) },
    { WHOLE(rp_event, previous.count) },
};
static const state_record event_record = { RECORD(rp_event, event_fields) };

/* No actor is named, here or in a command, so a client can speak only for its own. */
static const state_field input_fields[] = {
    { VECTOR(rp_input, aim), .step = 1.0f / 16384 },
    { AT(rp_input, rewind), FIELD_FLOAT, .step = 1.0f / 512 },
    { AT(rp_input, move_forward), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE, .step = 1.0f / 128 },
    { AT(rp_input, move_right), FIELD_FLOAT, SEEN_BY_ALL, MAY_BE_NEGATIVE, .step = 1.0f / 128 },
    { VECTOR(rp_input, origin), .step = 1.0f / 1024 },
    { VECTOR(rp_input, point), .step = 1.0f / 1024 },
    { WHOLE(rp_input, buttons) },
    { WHOLE(rp_input, pressed) },
    { AT(rp_input, flags), FIELD_FLAGS, SEEN_BY_ALL, RP_INPUT_ORIGIN | RP_INPUT_POINT | RP_INPUT_LOCK },
    { WHOLE(rp_input, target) },
    { WHOLE(rp_input, switch_lock) },
    { WHOLE(rp_input, lock) },
};
static const state_record input_record = { RECORD(rp_input, input_fields) };

/* `values` are left out, since they would let a client retune its own abilities. */
static const state_field command_fields[] = {
    { WHOLE(timed_command, tick) },
    { VECTOR(timed_command, command.point) },
    { VECTOR(timed_command, command.velocity) },
    { VECTOR(timed_command, command.direction) },
    { WHOLE(timed_command, command.kind), RP_COMMAND_KIND_COUNT - 1 },
    { WHOLE(timed_command, command.flags) },
    { WHOLE(timed_command, command.index) },
    { WHOLE(timed_command, command.count) },
    { WHOLE(timed_command, command.other) },
    { NAME(timed_command, command.name) },
    { AT(timed_command, command.amount), FIELD_AMOUNT },
    { NAME(timed_command, command.from.group) },
    { WHOLE(timed_command, command.from.index) },
    { WHOLE(timed_command, command.from.item) },
    { NAME(timed_command, command.to.group) },
    { WHOLE(timed_command, command.to.index) },
    { WHOLE(timed_command, command.to.item) },
};
static const state_record command_record = { RECORD(timed_command, command_fields) };

static uint8_t coding_of(const state_field *field, bool rounded) {
    switch (field->type) {
    case FIELD_ROW:
        return field->size == sizeof(rp_name) ? CODE_NAME : CODE_NUMBER;
    case FIELD_TIME:
    case FIELD_DEADLINE:
        return CODE_TIME;
    case FIELD_DURATION:
        return CODE_DURATION;
    case FIELD_AMOUNT:
        return CODE_AMOUNT;
    case FIELD_FLOAT:
    case FIELD_VECTOR:
        return rounded ? CODE_STEPS : CODE_FLOAT;
    case FIELD_DIRECTION:
        return rounded ? CODE_YAW : CODE_FLOAT;
    case FIELD_LIST:
        return CODE_LIST;
    default:
        return CODE_NUMBER;
    }
}

/* A rounded number usually changes by about one unit, unless it is rounded so finely that it must change by less. */
static uint8_t order_of(const state_field *field, uint8_t coding) {
    static const uint8_t orders[CODE_LIST + 1] = {
        [CODE_NUMBER] = 2, [CODE_FLOAT] = 22, [CODE_YAW] = 5, [CODE_PITCH] = 2
    };
    uint8_t order = orders[coding];
    while (coding == CODE_STEPS && (float)(1 << order) * field->step < 1) {
        order++;
    }
    return coding == CODE_STEPS && order > 10 ? 7 : order;
}

static void add_field(catalogue *all, const state_field *field, uint16_t base, bool rounded, bool for_owner) {
    uint8_t size = (uint8_t)(field_is_vector(field) ? sizeof(float) : field->size);
    column added = { .offset = (uint16_t)(base + field->offset),
                     .size = size,
                     .coding = coding_of(field, rounded),
                     .by_role = field->audience == SEEN_BY_ROLE && !for_owner,
                     .mask = field->type == FIELD_FLAGS ? field->detail : UINT64_MAX >> (64 - 8 * size),
                     .field = field };
    added.order = order_of(field, added.coding);
    all->columns[all->column_count++] = added;
    if (added.coding == CODE_YAW) {
        added.coding = CODE_PITCH;
        all->columns[all->column_count++] = added;
        return;
    }
    for (uint32_t lane = 1; field_is_vector(field) && lane < 3; lane++) {
        added.offset += sizeof(float);
        all->columns[all->column_count++] = added;
    }
}

/* The elements of these lists are entities of their own. */
static bool is_entity_list(const state_field *field) {
    return field->record == &rpi_actor_record || field->record == &rpi_projectile_record ||
           field->record == &rpi_ground_record;
}

enum band { BAND_ROUNDED, BAND_MOVING, BAND_LISTS, BAND_REST };

static enum band band_of(const state_field *field, bool for_owner) {
    if (field->step > 0 && !for_owner) {
        return BAND_ROUNDED;
    }
    return field->type == FIELD_DURATION ? BAND_MOVING : field->type == FIELD_LIST ? BAND_LISTS : BAND_REST;
}

/* Returns how many columns there are now. */
static uint32_t add_band(catalogue *all, const state_record *record, uint16_t base, enum band band, bool for_owner) {
    FOR_FIELDS (field, record) {
        if (field->audience > (for_owner ? SEEN_BY_OWNER : SEEN_BY_ROLE) || is_entity_list(field)) {
            continue;
        }
        if (field->type == FIELD_RECORD) {
            add_band(all, field->record, (uint16_t)(base + field->offset), band, for_owner);
        } else if (band_of(field, for_owner) == band) {
            add_field(all, field, base, band == BAND_ROUNDED, for_owner);
        }
    }
    return all->column_count;
}

/* Most actors run on the level, and aim the way that they face. */
static bool is_steady(const column *entry) {
    return entry->offset == offsetof(actor_state, position.y) ||
           (entry->offset == offsetof(actor_state, facing) && entry->coding == CODE_PITCH) ||
           (entry->offset == offsetof(actor_state, aim) && entry->coding == CODE_YAW);
}

/* A delta takes an actor's steady columns after its lists, so that it need not skip them each time. */
static void give_turns(const layout *shape, column *columns) {
    uint32_t next = 0;
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t place = 0; place < shape->width; place++) {
            bool waits = shape->record == &rpi_actor_record && place < shape->rounded && is_steady(&columns[place]);
            if (round == (place >= shape->lists ? 2U : waits)) {
                columns[next++].turn = (uint8_t)place;
            }
        }
    }
}

static const layout *add_layout(catalogue *all, const state_record *record, bool for_owner) {
    layout *shape = &all->layouts[all->layout_count++];
    uint32_t first = all->column_count;
    column *columns = &all->columns[first];
    *shape = (layout){ record, columns };
    shape->rounded = add_band(all, record, 0, BAND_ROUNDED, for_owner) - first;
    shape->moving = add_band(all, record, 0, BAND_MOVING, for_owner) - first;
    shape->lists = add_band(all, record, 0, BAND_LISTS, for_owner) - first;
    shape->width = add_band(all, record, 0, BAND_REST, for_owner) - first;
    give_turns(shape, columns);
    for (column *entry = columns; entry < columns + shape->width; entry++) {
        if (entry->coding == CODE_LIST) {
            entry->rows = add_layout(all, entry->field->record, for_owner);
        }
        /* Who simulates an actor is each machine's own business. */
        if (record == &rpi_actor_record && entry->offset == offsetof(actor_state, flags)) {
            entry->mask &= ~(uint64_t)ACTOR_PROXY;
        }
    }
    return shape;
}

void rpi_catalogue_fill(catalogue *all) {
    all->of[ROW_WORLD] = add_layout(all, &rpi_world_record, false);
    all->of[ROW_OWN_ACTOR] = add_layout(all, &rpi_actor_record, true);
    all->of[ROW_OWN_PROJECTILE] = add_layout(all, &rpi_projectile_record, true);
    all->of[ROW_GROUND] = add_layout(all, &rpi_ground_record, true);
    all->of[ROW_ACTOR] = add_layout(all, &rpi_actor_record, false);
    all->of[ROW_PROJECTILE] = add_layout(all, &rpi_projectile_record, false);
    all->of[ROW_EVENT] = add_layout(all, &event_record, false);
    all->of[ROW_INPUT] = add_layout(all, &input_record, false);
    all->of[ROW_COMMAND] = add_layout(all, &command_record, false);
}

uint32_t rpi_layout_column(const layout *shape, size_t offset) {
    uint32_t place = 0;
    while (shape->columns[place].offset != offset) {
        place++;
    }
    return place;
}
