/* The compiler reads documents against the forms of rules/forms.h into a draft of the rules. It never stops at a fault:
 * what is wrong is logged and compiles to 0. Once the log has `stopped`, every row that is added is row 0 and nothing
 * is stored, so running out of memory needs no checks. Tables move as they grow, so hold rows, never pointers. */
#ifndef RP_COMPILER_COMPILER_H
#define RP_COMPILER_COMPILER_H

#include <string.h>

#include "compiler/document.h"
#include "rules/validate.h"

/* What is known of an expression, following values to their defaults. */
enum trait {
    TRAIT_TIMED = 1,   /* it holds a time */
    TRAIT_READS = 2,   /* it reads the world, so its unit cannot be told */
    TRAIT_NONZERO = 4, /* it holds a number other than 0 */
    TRAIT_RANDOM = 8
};

/* What a name has been used as. */
enum use { USE_DESCRIBES = 1, USE_GRANTED = 2, USE_COOLDOWN = 4, USE_ZONE = 8, USE_HIT_VALUE = 16, USE_TAG_HELD = 32 };

/* Beside each row. */
typedef struct row_note {
    const rp_node *origin;
    uint32_t flags; /* a node's traits, or a symbol's uses */
    uint32_t count; /* a tag's parent, or how many rows have been named after a symbol */
} row_note;

typedef struct definition {
    const rp_node *name, *body;
    uint32_t state;
} definition;

/* Where an expression stands. */
typedef struct scope {
    ROW(symbols) owner; /* the definition being read */
    uint32_t table;     /* and its table */
    uint32_t flags;     /* FIELD_STEADY and FIELD_STEP, of the fields that it is within */
    bool reading_values;
    bool saw_live;
    uint32_t value_count;
    value_def values[MAX_VALUES];
} scope;

typedef struct compiler {
    workspace space;
    rp_rules *rules;
    ARRAY(row_note) notes[TABLE_COUNT];
    ARRAY(definition) sections[TABLE_COUNT]; /* definition n is row n + 1 */
    ARRAY(rp_document *) documents;
    ARRAY(bool) overridden;
    const char *file;
    const rp_node *settings; /* a map of all that is in no section */
    source_size size;
    uint64_t bytes;  /* of the draft */
    uint64_t effort; /* spent on suggestions and warnings, which give up before they get slow */
    scope scope;
} compiler;

constexpr int MAX_EFFORT = 3000000;

/* One map, as a reader gets it. */
typedef struct reading {
    const rp_node *map;
    const rp_form *form;     /* that has all of its keys */
    const form_field *field; /* that led here, or nullptr */
    const rp_node *name;     /* its key in a map of names, or nullptr */
} reading;

static inline bool is_stopped(const compiler *build) {
    return build->space.log.stopped;
}

static inline bool is_absent(const rp_node *node) {
    return !node || node->kind == RP_NODE_EMPTY;
}

static inline bool is_word(const rp_node *node, const char *word) {
    return node && strcmp(node->text, word) == 0;
}

/* In a map of names, `null` takes away what `extends` brought. */
static inline bool is_removed(const rp_node *node) {
    return node->flags & NODE_NULL;
}

/* The value of a key, or nullptr if it is absent or empty. */
static inline const rp_node *value_of(const rp_node *map, const char *key) {
    const rp_node *value = rp_node_get(map, key);
    return is_absent(value) ? nullptr : value;
}

/* One value may stand for a list of one. */
static inline uint32_t list_count(const rp_node *list) {
    return !list || list->kind == RP_NODE_EMPTY ? 0 : list->kind == RP_NODE_LIST ? list->count : 1;
}

static inline const rp_node *list_item(const rp_node *list, uint32_t index) {
    return list && list->kind == RP_NODE_LIST ? list->entries[index].value : list;
}

/* ---- rows.c: faults, rows and names ---- */

PRINTF_LIKE(3) void rpi_error(compiler *build, const rp_node *at, const char *format, ...);
PRINTF_LIKE(3) void rpi_warn(compiler *build, const rp_node *at, const char *format, ...);

/* Whether the node is of that RP_NODE_ kind; if not, says that `what` was expected. */
bool rpi_expect(compiler *build, const rp_node *node, uint32_t kind, const char *what);

/* Blank rows, or an empty span. */
span rpi_reserve_rows(compiler *build, uint32_t table, uint32_t count, const rp_node *origin);

/* Fills in a reserved row. */
void rpi_store_row(compiler *build, uint32_t table, uint32_t row, const void *value, const rp_node *origin);

/* Adds a row, which in a named table can then be found. */
uint32_t rpi_add_row(compiler *build, uint32_t table, const void *value, const rp_node *origin);

/* Adds a row to the end of a span, which moves if other rows follow it. */
void rpi_append_row(compiler *build, uint32_t table, span *rows, const void *value, const rp_node *origin);

/* The node that a row came from. */
const rp_node *rpi_origin(const compiler *build, uint32_t table, uint32_t row);

/* The row of this name, or 0. */
uint32_t rpi_lookup(const compiler *build, uint32_t table, const char *name);

/* The row of this name among symbols, tags, variables or buttons, which is added if it is new. */
uint32_t rpi_intern(compiler *build, uint32_t table, const char *name, const rp_node *origin);

/* Interns a name, or finds what it was defined as; or reports it and returns 0. A variable must be an attribute. */
uint32_t rpi_resolve(compiler *build, uint32_t table, const char *name, const rp_node *at);

/* Whether the text can be a name in that table; if not, says why. */
bool rpi_check_name(compiler *build, uint32_t table, const char *name, const rp_node *at);

/* A new name for a row that the current definition owns, such as rifle/active. */
uint32_t rpi_owned_name(compiler *build, uint32_t table, const char *suffix, const rp_node *origin);

/* Considers every name of a table, or with `uses` every symbol that has been used so. */
void rpi_consider_rows(compiler *build, suggestion *search, uint32_t table, uint32_t uses);

void rpi_mark(compiler *build, uint32_t symbol, uint32_t uses);
bool rpi_is_marked(const compiler *build, uint32_t symbol, uint32_t uses);

/* ---- sources.c, inherit.c: from documents to definitions ---- */

/* An empty document that the compiler owns, or nullptr. */
rp_document *rpi_new_document(compiler *build, const char *file);

/* Fills it through the options' reader. */
void rpi_read_document(compiler *build, rp_document *document);

/* Gathers the definitions and settings of a document and its includes. False if any could not be read. */
bool rpi_gather(compiler *build, const rp_document *document);

/* Maps merge key by key, and anything else replaces. */
const rp_node *rpi_merge(compiler *build, const rp_node *base, const rp_node *over);

/* Writes out every `extends` and override. */
void rpi_inherit(compiler *build);

/* ---- fields.c: reading by form ---- */

/* Reads a node into a row or a part: refuses unknown keys, then calls its table's reader or rpi_read_fields. */
void rpi_read_form(compiler *build, const rp_form *form, const rp_node *node, const form_field *field,
                   const rp_node *name, void *row);

/* Reads the fields of `part`, which is the map's form or one within it, but for those read by hand and variants. */
void rpi_read_fields(compiler *build, const reading *from, const rp_form *part, void *row);

/* The first key written in the map that belongs to `part`, or nullptr. */
const rp_entry *rpi_key_of_part(const reading *from, const rp_form *part);

/* Reads one field's value into the row that holds the field. */
void rpi_read_field(compiler *build, const form_field *field, const rp_node *node, void *row);

/* The index of the node's word among the choices; or reports it and returns 0. */
uint32_t rpi_read_choice(compiler *build, const char *const *choices, const rp_node *node, const char *what);

/* A constant within the field's bounds; or reports it and returns the field's preset. */
double rpi_read_number(compiler *build, const form_field *field, const rp_node *node);

/* A row reader stands in for rpi_read_fields. A span reader reads a whole FIELD_LIST or FIELD_MAP. */
typedef void row_reader(compiler *build, const reading *from, const rp_form *part, void *row);
typedef span span_reader(compiler *build, const form_field *field, const rp_node *node);

/* What reads a FIELD_MAP whose table has no span reader. */
span_reader rpi_read_map;

row_reader rpi_read_action, rpi_read_attack, rpi_read_projectile, rpi_read_strike, rpi_read_find, rpi_read_zone,
    rpi_read_give, rpi_read_effect, rpi_read_ability, rpi_read_cooldown, rpi_read_perk, rpi_read_rig, rpi_read_hitbox;
span_reader rpi_read_assignments, rpi_read_damage, rpi_read_modifiers, rpi_read_moves, rpi_read_points;

/* ---- Definitions ---- */

/* Reads every section and the settings. */
void rpi_read_definitions(compiler *build);

/* Adds the steps that `parry`, `absorb` and the like stand for. */
void rpi_read_shorthand(compiler *build, const reading *from, effect_def *effect);

/* Makes an effect the grants of the current definition. */
void rpi_own_effect(compiler *build, effect_def *effect, const char *suffix, const rp_node *origin);

/* Adds the rigs that need no definition, before anything names one. */
void rpi_add_built_in_rigs(compiler *build);

/* Adds one file's `level` to those of the others. */
void rpi_read_level(compiler *build, const rp_node *level);

/* Puts each tag before its descendants, and fills in what the runtime knows by name. */
void rpi_finish(compiler *build);

/* Errors that only the whole draft shows, and then warnings about valid rules. */
void rpi_check_draft(compiler *build);
void rpi_find_slips(compiler *build);

/* Sends a validator's faults to the text that the rows came from. */
fault_sink rpi_sink_of(compiler *build);

/* ---- Expressions ---- */

/* An amount, a time or a condition, checked against the field's type and flags. */
expression rpi_read_expression(compiler *build, const form_field *field, const rp_node *node);
expression rpi_read_query(compiler *build, const form_field *field, const rp_node *node);

/* An expression of the compiler's own, in which $0 to $9 are the arguments. */
expression rpi_formula(compiler *build, const rp_node *origin, const char *text, const expression *arguments);

expression rpi_add_node(compiler *build, expression_node node, const rp_node *origin);
expression rpi_constant(compiler *build, double number, const rp_node *origin);

/* `a` OP_AND or OP_OR `b`, either of which may be absent. */
expression rpi_join(compiler *build, uint32_t op, expression a, expression b, const rp_node *origin);

/* Whether the path starts with this word and a dot, which are then taken off it. */
bool rpi_take_prefix(const char **path, const char *prefix);

/* The `enum who` that the path starts with, which is then taken off it; or WHO_DEFAULT. */
uint32_t rpi_take_who(const char **path);

/* Of a choice of `target`: hit.source and hit.target follow the last `enum who`. */
static inline uint32_t who_of_choice(uint32_t choice) {
    return choice < WHO_COUNT ? choice : choice - WHO_COUNT + WHO_EVENT_SOURCE;
}

void rpi_consider_hit_fields(suggestion *search);

/* A number that is not 0 and has no unit, even through its values. */
bool rpi_lacks_unit(const compiler *build, expression node);

#endif
