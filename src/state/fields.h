/* The one description of the state: a tree of records and their fields, rooted at the world. Hashes, diffs, saves,
 * validation, freeing, compaction and network deltas all walk it, so a new field of state.h needs one row in fields.c.
 */
#ifndef RP_STATE_FIELDS_H
#define RP_STATE_FIELDS_H

#include <string.h>

#include "geometry/vector.h"
#include "state/world.h"

/* Each comment says what `detail` is, if anything. A load refuses values that the type does not allow. */
enum field_type {
    FIELD_NUMBER,    /* unsigned, of any size. The highest allowed, or 0 for any */
    FIELD_FLAGS,     /* the bits that are state; the others are derived */
    FIELD_ACTOR,     /* a handle, which may be 0 or stale */
    FIELD_ROW,       /* a row of the rules, saved by name. Its table's RP_KIND_ */
    FIELD_KEY,       /* likewise, and says what its record is: without it, the record is nothing */
    FIELD_BUTTONS,   /* a bit for each row of `buttons` */
    FIELD_TIME,      /* on the world's clock */
    FIELD_DEADLINE,  /* on the world's clock, or NEVER */
    FIELD_DURATION,  /* a length of time or a place on a timeline, or -1, or NEVER */
    FIELD_AMOUNT,    /* a double */
    FIELD_FLOAT,     /* never negative, unless `detail` is MAY_BE_NEGATIVE */
    FIELD_VECTOR,    /* an rp_vec3 */
    FIELD_DIRECTION, /* an rp_vec3 of unit length */
    FIELD_BYTES,     /* a list of uint8_t */
    FIELD_RECORD,    /* `record`, in place */
    FIELD_LIST,      /* a list of `record`. The most elements allowed, or 0 for any */
    FIELD_DERIVED,   /* not state: see state.h. With a `record`, one or more lists of it */
};

enum { MAY_BE_NEGATIVE = 1 };

/* Who may be sent a field. Nothing is seen more widely than the list or record that holds it. */
enum audience {
    SEEN_BY_ALL,
    SEEN_BY_ROLE, /* the slots of a group: by the owner if it is a bag, or else by all */
    SEEN_BY_OWNER,
    SEEN_BY_SERVER
};

typedef struct state_field {
    const char *name; /* its key in saves, so renaming it changes the format */
    uint16_t offset, size;
    uint32_t type, audience;
    uint32_t detail;
    const struct state_record *record;
    float step; /* others than the owner are sent the nearest multiple of this; 0 is exactly */
} state_field;

typedef struct state_record {
    const char *name; /* of its type in state.h */
    const state_field *fields;
    uint32_t count, size;
    bool keeps_blanks; /* an element's place in its list means something, so one with no key stays there */
} state_record;

/* The start of a row of a table of fields, and of its record. */
#define AT(type, member) #member, offsetof(type, member), sizeof(((type *)0)->member)
#define RECORD(type, fields) .name = #type, fields, COUNT_OF(fields), sizeof(type)

extern const state_record rpi_world_record, rpi_actor_record, rpi_item_record, rpi_ground_record, rpi_projectile_record;

#define FOR_FIELDS(field, record)                                                                                      \
    for (const state_field *field = (record)->fields; field < (record)->fields + (record)->count; field++)

/* Where a field is, within its record. */
#define FIELD_IN(type, owner, field) ((type *)((const uint8_t *)(owner) + (field)->offset))

static inline void *element_at(const rp_world *world, list items, const state_record *record, uint32_t index) {
    return LIST_AT(uint8_t, world, items) + (size_t)index * record->size;
}

static inline bool field_is_vector(const state_field *field) {
    return field->type == FIELD_VECTOR || field->type == FIELD_DIRECTION;
}

/* The bits of a number of 2, 4 or 8 bytes, of whatever type. */
static inline uint64_t load_bits(const void *at, size_t size) {
    if (size == sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, at, sizeof bits);
        return bits;
    }
    if (size == sizeof(uint64_t)) {
        uint64_t bits;
        memcpy(&bits, at, sizeof bits);
        return bits;
    }
    return *(const uint16_t *)at;
}

static inline void store_bits(void *at, size_t size, uint64_t bits) {
    uint32_t low = (uint32_t)bits;
    if (size == sizeof bits) {
        memcpy(at, &bits, sizeof bits);
    } else if (size == sizeof low) {
        memcpy(at, &low, sizeof low);
    } else {
        *(uint16_t *)at = (uint16_t)bits;
    }
}

/* The bits of a field that is one number. */
static inline uint64_t field_get(const state_field *field, const void *owner) {
    uint64_t bits = load_bits(FIELD_IN(const void, owner, field), field->size);
    return field->type == FIELD_FLAGS ? bits & field->detail : bits;
}

static inline void field_set(const state_field *field, void *owner, uint64_t bits) {
    store_bits(FIELD_IN(void, owner, field), field->size, bits);
}

/* Whether a field that is one number, or one lane of a vector, may hold these bits from a save or from a packet. */
bool rpi_field_allows(const rp_rules *rules, const state_field *field, uint64_t bits);

static inline bool direction_is_valid(rp_vec3 direction) {
    return float_abs(vec3_length(direction) - 1) <= 1e-3f;
}

/* Puts "name[label]." before the path of a difference. */
void rpi_difference_prefix(rp_difference *difference, const char *name, const char *label);

/* The record's FIELD_KEY, or nullptr. */
const state_field *rpi_record_key(const state_record *record);

/* The text of a row of an RP_KIND_'s table; "" for row 0. */
const char *rpi_row_text(const rp_rules *rules, uint32_t kind, uint32_t row);

/* Frees every list in a record, at any depth, and zeroes it. */
void rpi_record_free(rp_world *world, const state_record *record, void *owner);

/* Gives a record that was just copied lists of its own, at any depth. */
void rpi_record_unshare(rp_world *world, const state_record *record, void *copy);

/* Moves every list into a new heap if a quarter of the old one is free, since a snapshot copies free blocks too. Call
 * it only when nothing points into the heap. Without the memory for that, it does nothing. */
void rpi_heap_tidy(rp_world *world);

#endif
