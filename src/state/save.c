/* Writing saves. A field that is zero or empty is left out. */
#include "state/save.h"

#include "state/actors.h"

static void put_text(byte_writer *out, const char *text) {
    rpi_cbor_put_string(out, CBOR_TEXT, text, strlen(text));
}

static void put_buttons(const rp_world *world, byte_writer *out, uint64_t buttons) {
    const char *names[MAX_BUTTONS];
    uint32_t count = 0;
    for (uint32_t row = 1; row < world->rules->buttons.count; row++) {
        if (buttons & BUTTON_BIT(row)) {
            names[count++] = rpi_row_text(world->rules, RP_KIND_BUTTON, row);
        }
    }
    rpi_cbor_put(out, CBOR_ARRAY, count);
    for (uint32_t index = 0; index < count; index++) {
        put_text(out, names[index]);
    }
}

static void put_vector(byte_writer *out, const void *vector) {
    uint32_t lanes[3];
    memcpy(lanes, vector, sizeof lanes);
    rpi_cbor_put(out, CBOR_ARRAY, COUNT_OF(lanes));
    for (size_t lane = 0; lane < COUNT_OF(lanes); lane++) {
        rpi_cbor_put_wide(out, CBOR_FLOAT, lanes[lane], sizeof(float));
    }
}

static void put_record(const rp_world *world, byte_writer *out, const state_record *record, const void *owner);

static void put_list(const rp_world *world, byte_writer *out, const state_field *field, list items) {
    if (field->type == FIELD_BYTES) {
        rpi_cbor_put_string(out, CBOR_BYTES, LIST_AT(uint8_t, world, items), items.count);
        return;
    }
    rpi_cbor_put(out, CBOR_ARRAY, items.count);
    for (uint32_t index = 0; index < items.count; index++) {
        put_record(world, out, field->record, element_at(world, items, field->record, index));
    }
}

static void put_value(const rp_world *world, byte_writer *out, const state_field *field, const void *owner) {
    switch (field->type) {
    case FIELD_ROW:
    case FIELD_KEY:
        put_text(out, rpi_row_text(world->rules, field->detail, (uint32_t)field_get(field, owner)));
        break;
    case FIELD_BUTTONS:
        put_buttons(world, out, field_get(field, owner));
        break;
    case FIELD_TIME:
    case FIELD_DEADLINE:
    case FIELD_DURATION:
        rpi_cbor_put_signed(out, *FIELD_IN(const moment, owner, field));
        break;
    case FIELD_AMOUNT:
    case FIELD_FLOAT:
        rpi_cbor_put_wide(out, CBOR_FLOAT, field_get(field, owner), field->size);
        break;
    case FIELD_VECTOR:
    case FIELD_DIRECTION:
        put_vector(out, FIELD_IN(const void, owner, field));
        break;
    case FIELD_RECORD:
        put_record(world, out, field->record, FIELD_IN(const void, owner, field));
        break;
    case FIELD_BYTES:
    case FIELD_LIST:
        put_list(world, out, field, *FIELD_IN(const list, owner, field));
        break;
    default:
        rpi_cbor_put(out, CBOR_UNSIGNED, field_get(field, owner));
    }
}

static uint32_t count_written(const state_record *record, const void *owner);

static bool is_written(const state_field *field, const void *owner) {
    static const uint8_t zeros[sizeof(rp_vec3)];
    switch (field->type) {
    case FIELD_DERIVED:
        return false;
    case FIELD_RECORD:
        return count_written(field->record, FIELD_IN(const void, owner, field)) > 0;
    case FIELD_BYTES:
    case FIELD_LIST:
        return FIELD_IN(const list, owner, field)->count > 0;
    case FIELD_VECTOR:
    case FIELD_DIRECTION:
        return memcmp(FIELD_IN(const void, owner, field), zeros, sizeof zeros) != 0;
    default:
        return field_get(field, owner) != 0;
    }
}

static uint32_t count_written(const state_record *record, const void *owner) {
    uint32_t count = 0;
    FOR_FIELDS (field, record) {
        count += is_written(field, owner);
    }
    return count;
}

static void put_record(const rp_world *world, byte_writer *out, const state_record *record, const void *owner) {
    rpi_cbor_put(out, CBOR_MAP, count_written(record, owner));
    FOR_FIELDS (field, record) {
        if (is_written(field, owner)) {
            put_text(out, field->name);
            put_value(world, out, field, owner);
        }
    }
}

static size_t put_save(const rp_world *world, const actor_state *actor, void *buffer, size_t capacity) {
    byte_writer out = bytes_writer(buffer, capacity);
    rpi_cbor_put(&out, CBOR_ARRAY, SAVE_PARTS);
    put_text(&out, SAVE_MARK);
    rpi_cbor_put(&out, CBOR_UNSIGNED, SAVE_VERSION);
    rpi_cbor_put(&out, CBOR_UNSIGNED, world->rules->hash);
    rpi_cbor_put(&out, CBOR_UNSIGNED, world->desc.tick_rate);
    rpi_cbor_put(&out, CBOR_UNSIGNED, (uint64_t)world->state.now);
    rpi_cbor_put(&out, CBOR_UNSIGNED, actor ? actor->handle : 0);
    put_record(world, &out, actor ? &rpi_actor_record : &rpi_world_record, actor ? (const void *)actor : &world->state);
    uint64_t checksum = out.size <= out.capacity ? rpi_hash_bytes(0, buffer, out.size) : 0;
    rpi_cbor_put_wide(&out, CBOR_UNSIGNED, checksum, sizeof checksum);
    return out.size;
}

size_t rp_world_save(const rp_world *world, void *buffer, size_t capacity) {
    return is_at_rest(world) ? put_save(world, nullptr, buffer, capacity) : 0;
}

size_t rp_actor_save(const rp_world *world, rp_actor actor, void *buffer, size_t capacity) {
    const actor_state *saved = is_at_rest(world) ? find_actor(world, actor) : nullptr;
    return saved ? put_save(world, saved, buffer, capacity) : 0;
}
