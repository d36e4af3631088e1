/* The rules compiler, for tools. It takes a document: a tree of maps, lists and untyped scalars that any parser can
 * fill. A game needs only rp_rules_open, from rules.h. */
#ifndef RIPOSTE_COMPILER_H
#define RIPOSTE_COMPILER_H

#include <riposte/rules.h>

/* Past any of these, compiling stops with RP_ERROR_LIMIT. */
enum {
    RP_MAX_SOURCE_BYTES = 16777216, /* of a file and all that it includes */
    RP_MAX_SOURCE_FILES = 1000,
    RP_MAX_SOURCE_DEPTH = 64,       /* of maps and lists within each other, of includes, and of `extends` */
    RP_MAX_SOURCE_NODES = 1000000,  /* keys and values, as written */
    RP_MAX_EXPANDED_NODES = 4000000 /* with every alias and `extends` written out; 16 bytes of text count as one more */
};

/* ---- Options ---- */

enum { RP_SEVERITY_ERROR, RP_SEVERITY_WARNING };

/* Its texts last only as long as the call that reports it. */
typedef struct rp_diagnostic {
    const char *file;
    const char *message;
    uint32_t line, column; /* from 1, in characters; 0 for the whole file */
    uint32_t severity;     /* RP_SEVERITY_* */
    uint32_t padding;
} rp_diagnostic;

typedef struct rp_document rp_document;

/* Wherever these are taken, NULL means all zero. */
typedef struct rp_compile_options {
    rp_allocator allocator;
    /* Called for each error, up to a thousand; or, for rules that have none, for each warning. */
    void (*report)(void *context, const rp_diagnostic *diagnostic);
    /* Fills an empty document from the file at `path`, with rp_document_parse or the builder below, or returns
     * RP_ERROR_FILE. An include's path is joined to its includer's folder, with `.` and `..` resolved. NULL reads the
     * disk. */
    rp_status (*read)(void *context, const char *path, rp_document *document);
    void *context; /* for both */
    /* Each replaces a scalar, as in "abilities.slash_1.values.power=12" or "abilities.launch.cooldown=0.5s". A step
     * into a list is an index from 0, or the key of the one entry that has it. The path must exist, once its definition
     * has what it `extends`, and those that extend that definition see the new value. A plain number keeps the unit of
     * a time that it replaces. */
    const char *const *overrides;
    uint32_t override_count;
    uint32_t padding;
} rp_compile_options;

/* ---- Compiling ---- */

/* On failure these return NULL, and `error` lists as many faults as fit, each as "file:line:column: cause". The status
 * is RP_ERROR_FORMAT, or else _FILE, _LIMIT or _MEMORY. */

/* Compiles the file that `options->read` gives for `path`. With no reader, the file may also be a pack. */
RP_API rp_rules *rp_rules_compile_file(const char *path, const rp_compile_options *options, rp_error *error);

/* Compiles YAML, or loads a pack, from memory. `file` names it in messages and is where its includes start from. */
RP_API rp_rules *rp_rules_compile(const void *bytes, size_t size, const char *file, const rp_compile_options *options,
                                  rp_error *error);

/* Compiles a finished document, which is only read, so that it can be compiled again or on several threads. */
RP_API rp_rules *rp_rules_compile_document(const rp_document *document, const rp_compile_options *options,
                                           rp_error *error);

/* 1 if the bytes start as a pack does, else 0. */
RP_API uint32_t rp_is_pack(const void *bytes, size_t size);

/* ---- Documents ---- */

/* RP_NODE_EMPTY is a value that was left out, or written as `null` or `~`. */
enum { RP_NODE_EMPTY, RP_NODE_SCALAR, RP_NODE_LIST, RP_NODE_MAP };

/* Flags of a node. */
enum {
    RP_NODE_QUOTED = 1, /* a scalar in quotes or a block: never empty, and never a merge key */
    RP_NODE_FLOW = 2    /* a map or a list in brackets */
};

typedef struct rp_node rp_node;

typedef struct rp_entry {
    const rp_node *key; /* a scalar, unique in its map; NULL in a list */
    const rp_node *value;
} rp_entry;

/* Lives as long as its document. Aliases and merge keys are already resolved. */
struct rp_node {
    const char *file;
    const char *text;        /* a scalar's terminated UTF-8; otherwise "" */
    const rp_entry *entries; /* of a list or a map, in the order written */
    uint32_t count;          /* of entries */
    uint32_t kind;           /* RP_NODE_EMPTY and so on */
    uint32_t flags;
    uint32_t line, column;
    uint32_t depth;  /* levels of maps and lists, its own included */
    uint32_t weight; /* nodes in it, itself included, with aliases written out */
    uint32_t padding;
};

/* An empty document that is called `file` in messages, or NULL if memory runs out. It keeps a copy of the options, and
 * uses their allocator and `report`. */
RP_API rp_document *rp_document_create(const char *file, const rp_compile_options *options);

/* NULL is allowed. */
RP_API void rp_document_destroy(rp_document *document);

/* Fills an empty document from YAML in UTF-8, or UTF-16 with a byte-order mark. A library built without libyaml fails
 * with RP_ERROR_FORMAT. */
RP_API rp_status rp_document_parse(rp_document *document, const void *bytes, size_t size);

/* Fills an empty document from a YAML file on disk. */
RP_API rp_status rp_document_open(rp_document *document, const char *path);

/* The top node; or NULL, with the faults listed in `error`, if anything failed while the document was filled. */
RP_API const rp_node *rp_document_root(const rp_document *document, rp_error *error);

/* The value of a key. NULL if there is none, or if `map` is NULL or no map. */
RP_API const rp_node *rp_node_get(const rp_node *map, const char *key);

/* The builder, for other parsers. Add nodes in the order written, a map's as key, value, key, value. It checks keys and
 * limits, and resolves `<<`. Failures are remembered for rp_document_root, so results need no checking. The node that
 * a call returns, or NULL after a failure, can be given to rp_document_alias. */
RP_API const rp_node *rp_document_scalar(rp_document *document, const char *text, size_t length, uint32_t flags,
                                         uint32_t line, uint32_t column);
RP_API void rp_document_begin(rp_document *document, uint32_t kind, uint32_t flags, uint32_t line, uint32_t column);
RP_API const rp_node *rp_document_end(rp_document *document);
RP_API void rp_document_alias(rp_document *document, const rp_node *node, uint32_t line, uint32_t column);

/* Records a fault that the parser found. */
RP_API void rp_document_fail(rp_document *document, const char *message, uint32_t line, uint32_t column);

/* ---- Scalars ---- */

/* Each reads the whole text as the compiler would, in any locale, or returns RP_ERROR_FORMAT and says why. */

/* A number such as -1.5 or 2e3. */
RP_API rp_status rp_parse_number(const char *text, double *number, rp_error *error);

/* A time such as 1.5s, 250 ms, 6t or 6f, in units of RP_TIME_PER_SECOND. It is never negative. */
RP_API rp_status rp_parse_time(const char *text, uint32_t tick_rate, int64_t *time, rp_error *error);

/* true or false, yes or no, on or off, in any case, as 1 or 0. */
RP_API rp_status rp_parse_boolean(const char *text, uint32_t *truth, rp_error *error);

/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
RP_API const char *rp_suggest(const char *word, const char *const *candidates, uint32_t count);

/* ---- The tables of keys ---- */

/* What a key's value is. */
enum {
    RP_SYNTAX_ANY,
    RP_SYNTAX_BOOLEAN,
    RP_SYNTAX_WHOLE,     /* a whole number */
    RP_SYNTAX_NUMBER,    /* a constant */
    RP_SYNTAX_VECTOR,    /* [x, y, z] */
    RP_SYNTAX_NAME,      /* or a path */
    RP_SYNTAX_CHOICE,    /* one of `choices` */
    RP_SYNTAX_AMOUNT,    /* an expression */
    RP_SYNTAX_TIME,      /* an expression with a unit */
    RP_SYNTAX_CONDITION, /* an expression that is true or false */
    RP_SYNTAX_QUERY,     /* a tag, a list of them, or nested all, any and none */
    RP_SYNTAX_FORM,      /* a map with the keys of `form` */
    RP_SYNTAX_COUNT
};

/* Flags of a key. */
enum {
    RP_KEY_REQUIRED = 1,
    RP_KEY_LIST = 2,   /* takes a list of such values */
    RP_KEY_NAMED = 4,  /* takes a map from names to such values, or with RP_KEY_LIST to lists of them */
    RP_KEY_OR_ONE = 8, /* with RP_KEY_NAMED: also takes one value, with no name */
    RP_KEY_ACTION = 16 /* a kind of action, whose map may also hold `if` and `target` */
};

/* The keys that one kind of map may have. */
typedef struct rp_form rp_form;

/* Everything here is in static storage. */
typedef struct rp_key {
    const char *name;
    const char *description;
    const char *const *choices; /* of its value, or with RP_KEY_NAMED of its names: NULL ends it, and "" is skipped */
    const rp_form *form;
    const char *bare;    /* the key of `form` that a value which is no map stands for, or NULL */
    const rp_form *from; /* the form that declares the key, where several forms share some */
    uint32_t syntax;     /* RP_SYNTAX_* */
    uint32_t flags;      /* RP_KEY_* */
} rp_key;

/* The form of a whole file, from which every other can be reached. */
RP_API const rp_form *rp_form_of_file(void);

/* Unique among forms, such as "ability" or "hitscan". */
RP_API const char *rp_form_name(const rp_form *form);

/* Fills in a form's key and returns 1, or returns 0 past the last. */
RP_API uint32_t rp_form_key(const rp_form *form, uint32_t index, rp_key *key);

#endif
