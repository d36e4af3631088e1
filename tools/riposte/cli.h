/* What subcommands share. To add one, define a `subcommand` in a file of its own and list it in main.c. */
#ifndef RIPOSTE_CLI_H
#define RIPOSTE_CLI_H

#include <stdarg.h>
#include <stdio.h>

#include <jansson.h>
#include <riposte/riposte.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) [[gnu::format(printf, format_at, (format_at) + 1)]]

enum { EXIT_OK, EXIT_INPUT, EXIT_USAGE };

/* ---- options.c ---- */

typedef struct option_spec {
    const char *name;  /* without its dashes; nullptr ends a list */
    const char *value; /* what help calls its value, or nullptr if it takes none */
    const char *help;
    char letter; /* its short form, or 0 */
} option_spec;

typedef struct arguments arguments;

enum { ANY_NUMBER = INT32_MAX };

typedef struct subcommand {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const option_spec *options; /* or nullptr */
    int least_operands, most_operands;
    int (*run)(const arguments *given); /* returns an EXIT_ code */
    const char *missing_package;        /* set in place of all the above when it was not built */
} subcommand;

typedef struct given_option {
    const char *name;
    const char *value; /* "" for an option that takes none */
} given_option;

struct arguments {
    const subcommand *command;
    const char **operands; /* ends with nullptr */
    int operand_count;
    given_option *options; /* in the order given */
    int option_count;
};

/* Parses what follows the subcommand's name in `words[0]`, and runs it or prints its help. */
int call_subcommand(const subcommand *command, int count, char **words);

/* The last value given, or nullptr. */
const char *option_text(const arguments *given, const char *name);

/* A value that is no such number is a usage error. */
double option_number(const arguments *given, const char *name, double low, double high, double fallback);
uint64_t option_whole(const arguments *given, const char *name, uint64_t low, uint64_t high, uint64_t fallback);

/* Prints the cause and where to find help, and exits with EXIT_USAGE. */
PRINTF_LIKE(2) [[noreturn]] void usage_error(const arguments *given, const char *format, ...);

/* ---- report.c ---- */

/* Prints "riposte: " and the cause on stderr. Returns EXIT_INPUT. */
PRINTF_LIKE(1) int fail(const char *format, ...);

/* Prints "file:line:column: error: cause" on stderr. Fits rp_compile_options.report. */
void print_diagnostic(void *context, const rp_diagnostic *diagnostic);

/* These exit if memory runs out. Free what they return. */
void *or_exit(void *block);                /* exits if it is nullptr */
void *allocate(size_t count, size_t size); /* zeroed */
void *resize(void *block, size_t count, size_t size);
PRINTF_LIKE(1) char *format_text(const char *format, ...);
char *format_values(const char *format, va_list values);

/* ---- files.c ---- */

/* Each prints what went wrong, if anything did. */

/* The whole file, with a zero after it, or nullptr. Free it. */
char *read_file(const char *path, size_t *size);

/* Either may be nullptr, or not exist yet. */
bool is_same_file(const char *first, const char *second);

/* Replaces the file whole, or leaves it as it was. */
bool write_file(const char *path, const void *bytes, size_t size);

/* The files of games/arena and games/starter, by paths such as "arena/game.yaml". A null path ends the list. */
typedef struct embedded_file {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} embedded_file;

extern const embedded_file embedded_files[];

/* ---- rules.c ---- */

typedef struct rules_source {
    const char *path;             /* of YAML or a pack; nullptr for the embedded arena */
    const rp_document *document;  /* if set, compiled in place of a file */
    const char *const *overrides; /* see rp_compile_options */
    uint32_t override_count;
    json_t *files;          /* if set, an array that gets the path of each file on disk that is opened */
    bool warn;              /* print warnings too */
    uint32_t warning_count; /* set by compiling */
} rules_source;

/* Each prints every fault and returns nullptr on failure. */
rp_rules *open_rules(rules_source *source);
rp_document *open_document(const char *path);

/* The text of every name of an RP_KIND_. Free the array. */
const char **names_of(const rp_rules *rules, uint32_t kind, uint32_t *count);

/* "unknown WHAT 'WORD'", with the candidate that was probably meant, or else a short list of them. Free it. */
char *describe_unknown(const char *what, const char *word, const char *const *candidates, uint32_t count);

/* ---- events.c ---- */

/* Prints an event as one line of JSON, without the fields that are zero. An explanation is added if it has one. */
void print_event_json(const rp_world *world, const rp_event *event);

/* Prints a value as one line, and frees it. */
void print_json(json_t *value);

/* For JSON that has no noise in its last digits. */
double to_four_decimals(double number);
json_t *seconds_json(int64_t time);

/* The contributions to a hit. Free the array. */
rp_contribution *explain_event(const rp_world *world, const rp_event *event, uint32_t *count);

#endif
