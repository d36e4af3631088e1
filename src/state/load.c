/* Reading saves, which may be hostile. Fields that this version does not know are passed over. */
#include <inttypes.h>

#include "base/error.h"
#include "state/actors.h"
#include "state/save.h"

bool rpi_load_refuse(loader *load, const char *what, const char *fault) {
    if (load->status == RP_OK) {
        load->status = rpi_fail(&load->world->error, RP_ERROR_FORMAT, "the save is invalid: %s %s", what, fault);
    }
    rpi_cbor_reject(&load->in);
    return false;
}

static void report(loader *load, uint32_t kind, const char *text, size_t length) {
    rp_name name = rpi_name_of(text, length);
    for (uint32_t index = 0; index < load->missing.count; index++) {
        if (load->missing.at[index].name == name && load->missing.at[index].kind == kind) {
            load->missing.at[index].count++;
            return;
        }
    }
    rp_missing *entry = load->missing.count < RP_MAX_MISSING ? WORLD_PUSH(load->world, &load->missing) : nullptr;
    if (entry) {
        *entry = (rp_missing){ .name = name, .kind = kind, .count = 1 };
        memcpy(entry->text, text, length < sizeof entry->text ? length : sizeof entry->text - 1);
    }
}

void rpi_load_report_row(loader *load, uint32_t kind, uint32_t row) {
    const char *text = rpi_row_text(load->world->rules, kind, row);
    report(load, kind, text, strlen(text));
}

/* The compiler's name for the grants of something, which is what a designer would miss. */
static bool is_owned_effect(uint32_t kind, cbor_string text) {
    return kind == RP_KIND_EFFECT && memchr(text.bytes, '/', text.size);
}

static rp_name name_in(cbor_string text) {
    return rpi_name_of((const char *)text.bytes, text.size);
}

static uint32_t find_row(loader *load, uint32_t kind, cbor_string text) {
    uint32_t row = text.size > 0 ? rpi_rules_find(load->world->rules, kind, name_in(text)) : 0;
    bool is_kept = kind == RP_KIND_ITEM && load->aside;
    if (!row && text.size > 0 && !load->unreported && !is_kept && !is_owned_effect(kind, text)) {
        report(load, kind, (const char *)text.bytes, text.size);
    }
    return row;
}

static uint64_t read_buttons(loader *load) {
    uint64_t buttons = 0;
    for (uint64_t left = rpi_cbor_get(&load->in, CBOR_ARRAY); left > 0; left--) {
        uint32_t row = find_row(load, RP_KIND_BUTTON, rpi_cbor_get_string(&load->in, CBOR_TEXT));
        buttons |= BUTTON_BIT(row);
    }
    return buttons;
}

static bool read_vector(loader *load, rp_vec3 *vector) {
    uint32_t lanes[3];
    bool has_three = rpi_cbor_get(&load->in, CBOR_ARRAY) == COUNT_OF(lanes);
    for (size_t lane = 0; lane < COUNT_OF(lanes); lane++) {
        lanes[lane] = (uint32_t)rpi_cbor_get_float(&load->in, sizeof(float));
    }
    memcpy(vector, lanes, sizeof lanes);
    return has_three && vec3_in_range(*vector);
}

static bool set_checked(loader *load, const state_field *field, void *owner, uint64_t bits) {
    field_set(field, owner, bits);
    return rpi_field_allows(load->world->rules, field, bits);
}

static bool read_bytes(loader *load, list *bytes) {
    cbor_string string = rpi_cbor_get_string(&load->in, CBOR_BYTES);
    if (string.size > UINT32_MAX) {
        return false;
    }
    rpi_list_assign(load->world, bytes, string.bytes, (uint32_t)string.size, 1);
    return true;
}

/* Says where the items were that reading one element has put aside. */
static void locate_aside(loader *load, uint32_t first, const state_record *record, const void *element,
                         aside_state slot) {
    for (uint32_t index = first; load->aside && index < load->aside->count; index++) {
        aside_state *aside = LIST_AT(aside_state, load->world, *load->aside) + index;
        if (record == &rpi_item_record) {
            aside->group = slot.group;
            aside->index = slot.index;
        } else if (record == &rpi_ground_record) {
            aside->position = ((const ground_state *)element)->position;
        }
    }
}

static bool is_blank(const state_record *record, const void *owner) {
    const state_field *key = rpi_record_key(record);
    return key && !field_get(key, owner);
}

/* `parent` is the name of what holds the list. */
static bool read_list(loader *load, const state_field *field, list *items, rp_name parent) {
    const state_record *record = field->record;
    uint64_t count = rpi_cbor_get(&load->in, CBOR_ARRAY);
    uint32_t kept = items->count;
    if (kept + count > (field->detail ? field->detail : UINT32_MAX)) {
        return false;
    }
    if (count == 0 || !rpi_list_insert(load->world, items, kept, (uint32_t)count, record->size)) {
        return true;
    }
    for (uint32_t index = 0; index < count && !load->in.fault; index++) {
        void *element = element_at(load->world, *items, record, kept);
        uint32_t first_aside = load->aside ? load->aside->count : 0;
        rpi_load_record(load, record, element);
        locate_aside(load, first_aside, record, element, (aside_state){ .group = parent, .index = index });
        if (record->keeps_blanks || !is_blank(record, element)) {
            kept++;
        } else {
            rpi_record_free(load->world, record, element);
        }
    }
    rpi_list_remove(load->world, items, kept, items->count - kept, record->size);
    return true;
}

/* Returns whether the value is one that the field allows. `key` is the text of the record's key, once that is read. */
static bool read_value(loader *load, const state_field *field, void *owner, cbor_string *key) {
    void *at = FIELD_IN(void, owner, field);
    switch (field->type) {
    case FIELD_KEY:
        *key = rpi_cbor_get_string(&load->in, CBOR_TEXT);
        field_set(field, owner, find_row(load, field->detail, *key));
        return true;
    case FIELD_ROW:
        field_set(field, owner, find_row(load, field->detail, rpi_cbor_get_string(&load->in, CBOR_TEXT)));
        return true;
    case FIELD_BUTTONS:
        field_set(field, owner, read_buttons(load));
        return true;
    case FIELD_TIME:
    case FIELD_DEADLINE:
    case FIELD_DURATION:
        return set_checked(load, field, owner, (uint64_t)rpi_cbor_get_signed(&load->in));
    case FIELD_AMOUNT:
    case FIELD_FLOAT:
        return set_checked(load, field, owner, rpi_cbor_get_float(&load->in, field->size));
    case FIELD_VECTOR:
    case FIELD_DIRECTION:
        return read_vector(load, at);
    case FIELD_BYTES:
        return read_bytes(load, at);
    case FIELD_RECORD:
        rpi_load_record(load, field->record, at);
        return true;
    case FIELD_LIST:
        return read_list(load, field, at, name_in(*key));
    default:
        return set_checked(load, field, owner, rpi_cbor_get(&load->in, CBOR_UNSIGNED));
    }
}

/* Fields come in the table's order, so the search starts after the last. */
static const state_field *find_field(const state_record *record, cbor_string name, uint32_t *next) {
    for (uint32_t tried = 0; tried < record->count; tried++) {
        const state_field *field = &record->fields[(*next)++ % record->count];
        if (field->type != FIELD_DERIVED && cbor_string_is(name, field->name)) {
            return field;
        }
    }
    return nullptr;
}

/* Returns the text of its key. */
static cbor_string read_fields(loader *load, const state_record *record, void *owner) {
    cbor_string key = {};
    uint32_t unreported = load->unreported;
    uint32_t next = 0;
    for (uint64_t left = rpi_cbor_get(&load->in, CBOR_MAP); left > 0 && !load->in.fault; left--) {
        const state_field *field = find_field(record, rpi_cbor_get_string(&load->in, CBOR_TEXT), &next);
        if (!field) {
            rpi_cbor_skip(&load->in);
        } else if (!read_value(load, field, owner, &key) || load->in.fault) {
            rpi_load_refuse(load, field->name, load->in.fault ? "is malformed" : "is out of range");
        } else if (load->world->failed) {
            load->status = RP_ERROR_MEMORY;
            rpi_cbor_reject(&load->in);
        } else if (field->type == FIELD_KEY && !field_get(field, owner)) {
            /* What a missing actor or group holds is still loaded. */
            load->unreported += !record->keeps_blanks || record == &rpi_item_record;
        }
    }
    load->unreported = unreported;
    return key;
}

/* What applies to fields that were left out, too. */
static void adjust_fields(loader *load, const state_record *record, void *owner) {
    FOR_FIELDS (field, record) {
        moment *time =
            field->type == FIELD_TIME || field->type == FIELD_DEADLINE ? FIELD_IN(moment, owner, field) : nullptr;
        if (time && *time != NEVER) {
            *time += load->shift;
        } else if (field->type == FIELD_ACTOR && load->header.actor) {
            field_set(field, owner, field_get(field, owner) == load->header.actor ? load->adopted : 0);
        } else if (field->type == FIELD_DIRECTION && !direction_is_valid(*FIELD_IN(rp_vec3, owner, field))) {
            rpi_load_refuse(load, field->name, "is not of unit length");
        }
    }
}

/* Every begin has an end, for a game that stays on through a reload. */
static void announce_end(loader *load, uint32_t kind, cbor_string name, const void *owner) {
    rp_event *event = nullptr;
    if (kind == RP_KIND_ACTOR) {
        event = rpi_emit(load->world, RP_EVENT_REMOVED, ((const actor_state *)owner)->handle);
    } else if (kind == RP_KIND_EFFECT && !is_owned_effect(kind, name)) {
        event = rpi_emit(load->world, RP_EVENT_EFFECT_ENDED, load->holder->handle);
        event->instance = ((const effect_state *)owner)->id;
        event->flags = RP_EVENT_CANCELLED;
    } else if (kind == RP_KIND_ABILITY) {
        event = rpi_emit(load->world, RP_EVENT_ABILITY_ENDED, load->holder->handle);
        event->instance = ((const activation_state *)owner)->id;
        event->flags = RP_EVENT_CANCELLED;
    } else if (kind == RP_KIND_PROJECTILE) {
        event = rpi_emit(load->world, RP_EVENT_PROJECTILE_ENDED, ((const projectile_state *)owner)->source);
        event->instance = ((const projectile_state *)owner)->instance;
        event->point = ((const projectile_state *)owner)->position;
    }
    if (event) {
        event->name = name_in(name);
    }
}

static void put_aside(loader *load, const uint8_t *start) {
    aside_state *aside = load->aside ? LIST_PUSH(aside_state, load->world, load->aside) : nullptr;
    if (aside) {
        rpi_list_assign(load->world, &aside->item, start, (uint32_t)(load->in.at - start), 1);
    }
}

void rpi_load_record(loader *load, const state_record *record, void *owner) {
    const uint8_t *start = load->in.at;
    list *outer_aside = load->aside;
    if (record == &rpi_actor_record) {
        load->holder = owner;
        load->aside = &load->holder->aside;
    }
    cbor_string key = read_fields(load, record, owner);
    load->aside = outer_aside;
    if (load->in.fault) {
        rpi_load_refuse(load, record->name, "is malformed");
    } else if (!is_blank(record, owner)) {
        adjust_fields(load, record, owner);
    } else if (record == &rpi_item_record) {
        rpi_record_free(load->world, record, owner);
        if (key.size > 0) {
            put_aside(load, start);
        }
    } else if (key.size > 0 && !load->unreported && !load->header.actor) {
        announce_end(load, rpi_record_key(record)->detail, key, owner);
    }
}

void rpi_load_aside(loader *load, const aside_state *aside, item_state *item) {
    load->in = cbor_open(LIST_AT(uint8_t, load->world, aside->item), aside->item.count);
    load->aside = nullptr;
    rpi_load_record(load, &rpi_item_record, item);
}

static bool checksum_matches(const uint8_t *save, size_t size) {
    size_t body = size - SAVE_CHECKSUM_SIZE;
    cbor_reader trailer = cbor_open(save + body, SAVE_CHECKSUM_SIZE);
    return rpi_cbor_get(&trailer, CBOR_UNSIGNED) == rpi_hash_bytes(0, save, body);
}

rp_status rpi_load_open(loader *load, rp_world *world, const void *save, size_t size) {
    *load = (loader){ .world = world, .in = cbor_open(save, size), .aside = &world->state.aside };
    cbor_reader *in = &load->in;
    rpi_cbor_get(in, CBOR_ARRAY);
    if (!cbor_string_is(rpi_cbor_get_string(in, CBOR_TEXT), SAVE_MARK)) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT, "this is not a Riposte save");
    }
    uint64_t version = rpi_cbor_get(in, CBOR_UNSIGNED);
    if (version > SAVE_VERSION) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT,
                        "the save is of format %" PRIu64 ", and this version of Riposte reads up to %d", version,
                        SAVE_VERSION);
    }
    load->header.rules = rpi_cbor_get(in, CBOR_UNSIGNED);
    load->header.tick_rate = rpi_cbor_get(in, CBOR_UNSIGNED);
    load->header.now = rpi_cbor_get_signed(in);
    load->header.actor = (rp_actor)rpi_cbor_get(in, CBOR_UNSIGNED);
    if (in->end - in->at < SAVE_CHECKSUM_SIZE || !checksum_matches(save, size)) {
        return rpi_fail(&world->error, RP_ERROR_FORMAT, "the save is damaged or cut short: its checksum is wrong");
    }
    in->end -= SAVE_CHECKSUM_SIZE;
    if (load->header.now < 0 || load->header.now > LATEST_TIME) {
        rpi_load_refuse(load, "its time", "is out of range");
    }
    return load->status;
}
