/* Forms describe each table's rows and the YAML that fills them. They alone drive compiling, suggestions, the JSON
 * Schema, the reference page, and the writing, reading and checking of packs.
 *
 * To add a key: add the struct's field, and a row to its form. A field with no row is not packed, and so reads as 0.
 * To add a table: add it to RULES_TABLES, and define its form with TABLE_FORM.
 * To add a section: add a table whose rows start with a name, with NAMED_FORM, and a SECTION to the file's form. A
 *   section that is one map is a FIELD_PART of the file's form, stored in rules_settings.
 * To add an action: add its kind, and a row with that `variant` to the action's form.
 * For what a row cannot say: mark it KEY_ONLY or FIELD_BY_HAND, and give its table a reader in compiler/fields.c. What
 *   else the runtime relies on goes in validate.c. */
#ifndef RP_RULES_FORMS_H
#define RP_RULES_FORMS_H

#include <riposte/compiler.h>

#include "rules/rules.h"

/* TABLE(effects) is the number of that table. */
#define TABLE(name) TABLE_##name
#define NUMBER_TABLE(type, name) TABLE(name),
enum table { NO_TABLE, RULES_TABLES(NUMBER_TABLE) TABLE_COUNT };

/* Room for a row of any table. */
#define ROW_OF_TABLE(type, name) type name;
union largest_row {
    RULES_TABLES(ROW_OF_TABLE)
};
typedef union any_row {
    RULES_TABLES(ROW_OF_TABLE)
    char all[sizeof(union largest_row)]; /* `{ .all = {} }` clears any row */
} any_row;

/* Each comment gives what is stored. */
enum field_type {
    FIELD_BOOLEAN,   /* uint32_t */
    FIELD_WHOLE,     /* uint32_t */
    FIELD_CHOICE,    /* uint32_t: an index in `choices` */
    FIELD_FLOAT,     /* float */
    FIELD_DOUBLE,    /* double */
    FIELD_VECTOR,    /* rp_vec3 */
    FIELD_BYTE,      /* char */
    FIELD_SHORT,     /* uint16_t */
    FIELD_NAME,      /* ROW(table), written as its name */
    FIELD_HASH,      /* rp_name, of a symbol */
    FIELD_NAMES,     /* REFS(table) */
    FIELD_AMOUNT,    /* expression */
    FIELD_TIME,      /* expression */
    FIELD_CONDITION, /* expression; keys that share one must all hold */
    FIELD_QUERY,     /* expression; likewise */
    FIELD_PART,      /* the fields of `form`, in place. With no key, its keys stand among this form's */
    FIELD_ROW,       /* ROW(form's table). With no key likewise, and there is a row only if one of them is written */
    FIELD_LIST,      /* SPAN(form's table), written as a list */
    FIELD_MAP,       /* SPAN(form's table), written as a map whose keys go to the form's first field */
    FIELD_SECTION,   /* nothing: the definitions of the form's table */
    FIELD_ANY,       /* nothing */
    FIELD_TYPE_COUNT
};

enum field_flag {
    FIELD_REQUIRED = 1 << 0,
    FIELD_BY_HAND = 1 << 1,  /* read by its table's reader */
    FIELD_UNPACKED = 1 << 2, /* it has no storage, or another row describes that */
    KEY_ONLY = FIELD_BY_HAND | FIELD_UNPACKED,
    FIELD_INVERTED = 1 << 3,     /* a boolean or a query that is stored negated */
    FIELD_ALL_OF = 1 << 4,       /* a query whose list means all of, not any of */
    FIELD_POSITIVE = 1 << 5,     /* a constant must be above 0 */
    FIELD_NOT_NEGATIVE = 1 << 6, /* true of every time */
    FIELD_ANY_UNIT = 1 << 7,     /* an amount that may be a time */
    FIELD_FOREVER = 1 << 8,      /* a time that may be `forever`, which is stored as absent */
    FIELD_OR_BARE = 1 << 9,      /* a map that may be one scalar instead */
    FIELD_STEADY = 1 << 10,      /* its expressions are read again and again for the carrier, so `random` is out */
    FIELD_STEP = 1 << 11,        /* its expressions are read during a hit */
    FIELD_DECLARES = 1 << 12     /* it gives tags to something, or names a new variable */
};

typedef struct form_field {
    const char *key; /* nullptr if it is not written */
    size_t offset;
    uint32_t type;
    const char *description;
    uint32_t flags;
    uint32_t table;             /* of a name */
    const rp_form *form;        /* of a part, row, list, map or section */
    const char *const *choices; /* ends with nullptr; "" has no name in YAML */
    uint32_t variant;           /* if not 0, the field exists only in rows whose first word is this */
    double preset;              /* a number's or a choice's value when its key is absent */
    double low, high;           /* a number's bounds; both 0 for the widest of its type */
} form_field;

struct rp_form {
    const char *name;
    const form_field *fields;
    uint32_t count;
    uint32_t table;   /* that its rows go to, if any */
    const char *bare; /* the key that anything but a map stands for */
    bool always_bare; /* a map stands for that key too */
    bool named;       /* its first field is a name that no other row of the table has */
};

/* What follows the fields sets more members, and ends with .table or a NO_TABLE. */
#define FORM(title, rows, ...) { .name = (title), .fields = (rows), .count = COUNT_OF(rows), __VA_ARGS__ }
#define TABLE_FORM(name, title, rows) const rp_form rpi_##name##_form = FORM(title, rows, .table = TABLE(name))
#define BARE_FORM(name, title, rows, key)                                                                              \
    const rp_form rpi_##name##_form = FORM(title, rows, .table = TABLE(name), .bare = (key))
#define ALWAYS_BARE_FORM(name, title, rows, key)                                                                       \
    const rp_form rpi_##name##_form = FORM(title, rows, .table = TABLE(name), .bare = (key), .always_bare = true)
#define NAMED_FORM(name, title, rows)                                                                                  \
    const rp_form rpi_##name##_form = FORM(title, rows, .table = TABLE(name), .named = true)

#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, nullptr })

/* Rows that many forms have. */
#define NAME_FIELD { nullptr, 0, FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(symbols) }
#define EXTENDS_FIELD                                                                                                  \
    { "extends", 0, FIELD_NAMES,                                                                                       \
      "Definitions of this section to copy. Maps merge key by key, other values replace, and `null` removes.",         \
      KEY_ONLY }
#define SECTION(name, description) { #name, 0, FIELD_SECTION, description, KEY_ONLY, .form = &rpi_##name##_form }

#define DECLARE_FORM(type, name) extern const rp_form rpi_##name##_form;
RULES_TABLES(DECLARE_FORM)

/* rpi_actions_form is of an ability's timeline, and rpi_action_form of any other list. */
extern const rp_form rpi_file_form, rpi_action_form, rpi_grants_form, rpi_lasting_form;
extern const rp_form rpi_match_form, rpi_transform_form, rpi_socket_form, rpi_mesh_form, rpi_mover_form, rpi_level_form;

/* The shorthand that the compiler turns into steps. */
typedef struct shorthand {
    expression condition;
    ROW(variables) pool;
    uint32_t automatic;
    ROW(tags) window;
    expression needs, below, arc, reduce, cost, chance, multiplier;
} shorthand;

/* Any table, as bytes. */
typedef ARRAY(char) any_table;

typedef struct table_layout {
    const rp_form *form;
    size_t offset; /* in rp_rules */
    size_t row_size;
} table_layout;
extern const table_layout rpi_tables[TABLE_COUNT];

uint32_t rpi_row_count(const rp_rules *rules, uint32_t table);
void *rpi_row_at(const rp_rules *rules, uint32_t table, uint32_t row);

/* Adds blank rows; false when memory runs out. */
bool rpi_rows_grow(rp_rules *rules, uint32_t table, uint32_t count);

/* The first field that has this key, also among the parts that have no key of their own; or nullptr. */
const form_field *rpi_form_find(const rp_form *form, const char *key);

/* The field of the form's key at `index`, in that same order, or nullptr past the last. `from` gets its form. */
const form_field *rpi_form_key(const rp_form *form, uint32_t index, const rp_form **from);

/* The table that a field's rows or names belong to, or NO_TABLE. */
uint32_t rpi_field_table(const form_field *field);

/* The bounds of a number or a choice. */
void rpi_field_bounds(const form_field *field, double *low, double *high);

/* Calls `visit` for every stored field of a row, in order. */
typedef void field_visitor(void *context, const form_field *field, void *value);
void rpi_visit_row(const rp_form *form, void *row, field_visitor *visit, void *context);

/* Likewise for the settings, and then for every row but the blank one of every table. */
void rpi_visit_rules(const rp_rules *rules, field_visitor *visit, void *context);

#endif
