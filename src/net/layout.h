/* What of a record goes on the wire. A layout is made from the field table: the fields that an audience may see, as a
 * flat row of 64-bit cells. */
#ifndef RP_NET_LAYOUT_H
#define RP_NET_LAYOUT_H

#include "state/fields.h"

/* What a cell holds. */
enum coding {
    CODE_NUMBER,
    CODE_NAME,     /* an rp_name, usually one of the rules' */
    CODE_TIME,     /* on the clock */
    CODE_DURATION, /* often one that has run on with the clock */
    CODE_AMOUNT,   /* the bits of a double */
    CODE_FLOAT,    /* the bits of a float */
    CODE_STEPS,    /* a float, as a count of its field's `step` */
    CODE_YAW,      /* of a direction, in ANGLE_STEPS a turn, from the row's previous yaw; its pitch is the next cell */
    CODE_PITCH,
    CODE_LIST /* an image */
};

constexpr int ANGLE_STEPS = 1024;

typedef struct column {
    uint16_t offset; /* in the outermost record of the row */
    uint8_t size, coding;
    uint8_t order; /* how many bits a change usually has */
    uint8_t turn;  /* the place of the column that a delta takes in this one's place */
    bool by_role;  /* see SEEN_BY_ROLE */
    uint64_t mask; /* of the bits that are sent */
    const state_field *field;
    const struct layout *rows; /* of a list */
} column;

typedef struct layout {
    const state_record *record;
    const column *columns;
    /* Where each band of columns ends. What changes most comes first, since a delta counts those that it skips. */
    uint32_t rounded; /* positions and directions */
    uint32_t moving;  /* durations, such as a clip's time */
    uint32_t lists;
    uint32_t width;
} layout;

/* An update is made of entities, each of one of these kinds, in this order. */
enum row_kind {
    ROW_WORLD,
    ROW_OWN_ACTOR,
    ROW_OWN_PROJECTILE,
    ROW_GROUND,
    ROW_ACTOR,
    ROW_PROJECTILE,
    ENTITY_KIND_COUNT,
    ROW_EVENT = ENTITY_KIND_COUNT,
    ROW_INPUT,
    ROW_COMMAND,
    ROW_KIND_COUNT
};

/* The records of the last three kinds, in Riposte's own axes. An event's `time` counts back from its update. */
typedef struct timed_command {
    rp_command command;
    uint64_t tick;
} timed_command;

typedef struct catalogue {
    const layout *of[ROW_KIND_COUNT];
    layout layouts[64];
    column columns[512];
    uint32_t layout_count, column_count;
} catalogue;

void rpi_catalogue_fill(catalogue *all);

/* The place of the column for a member of the record. */
uint32_t rpi_layout_column(const layout *shape, size_t offset);

#endif
