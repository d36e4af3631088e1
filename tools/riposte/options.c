/* Options, parsed and described from a subcommand's one table. */
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { MAX_OPTIONS = 32, FIRST_LONG_CODE = 256, OPERAND_CODE = 1 };

static const option_spec help_option = { "help", nullptr, "Print this help", 'h' };

/* A subcommand's options and --help, as getopt_long wants them. */
typedef struct option_table {
    const option_spec *specs[MAX_OPTIONS];
    struct option long_forms[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
    int count;
} option_table;

static void add_option(option_table *table, const option_spec *spec) {
    int code = spec->letter ? spec->letter : FIRST_LONG_CODE + table->count;
    table->long_forms[table->count] = (struct option){ spec->name, spec->value != nullptr, nullptr, code };
    table->specs[table->count++] = spec;
    if (spec->letter) {
        char *end = strchr(table->letters, '\0');
        end[0] = spec->letter;
        end[1] = spec->value ? ':' : '\0';
    }
}

static const option_spec *spec_of(const option_table *table, int code) {
    for (int i = 0; i < table->count; i++) {
        if (table->long_forms[i].val == code) {
            return table->specs[i];
        }
    }
    return nullptr;
}

static void print_help(const subcommand *command, const option_table *table) {
    printf("Usage: riposte %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage, command->summary);
    for (int i = 0; i < table->count; i++) {
        const option_spec *spec = table->specs[i];
        int width = spec->letter ? printf("  -%c, ", spec->letter) : printf("      ");
        width += printf("--%s %s", spec->name, spec->value ? spec->value : "");
        printf("%*s %s\n", width < 28 ? 28 - width : 0, "", spec->help);
    }
}

static void read_words(arguments *given, const option_table *table, int count, char **words) {
    int code = 0;
    while ((code = getopt_long(count, words, table->letters, table->long_forms, nullptr)) != -1) {
        const option_spec *spec = spec_of(table, code);
        const option_spec *misused = spec_of(table, optopt);
        if (code == OPERAND_CODE) {
            given->operands[given->operand_count++] = optarg;
        } else if (spec) {
            given->options[given->option_count++] = (given_option){ spec->name, spec->value ? optarg : "" };
        } else if (misused) {
            usage_error(given, "--%s %s value", misused->name, misused->value ? "needs a" : "takes no");
        } else if (optopt) {
            usage_error(given, "unknown option '-%c'", optopt);
        } else {
            usage_error(given, "unknown option '%s'", words[optind - 1]);
        }
    }
    while (optind < count) {
        given->operands[given->operand_count++] = words[optind++];
    }
}

static int run_checked(const arguments *given) {
    const subcommand *command = given->command;
    if (given->operand_count < command->least_operands) {
        usage_error(given, "an argument is missing");
    }
    if (given->operand_count > command->most_operands) {
        usage_error(given, "unexpected argument '%s'", given->operands[command->most_operands]);
    }
    return command->run(given);
}

int call_subcommand(const subcommand *command, int count, char **words) {
    if (command->missing_package) {
        return fail("`%s` was not built. Install %s and run `make` again", command->name, command->missing_package);
    }
    option_table table = { .letters = "-:" };
    for (const option_spec *spec = command->options; spec && spec->name; spec++) {
        add_option(&table, spec);
    }
    add_option(&table, &help_option);

    /* Static, since a usage error exits from the middle of a subcommand. */
    static arguments given;
    size_t characters = 0;
    for (int i = 0; i < count; i++) {
        characters += strlen(words[i]) + 1;
    }
    given = (arguments){ .command = command,
                         .operands = allocate((size_t)count, sizeof(char *)),
                         .options = allocate(characters, sizeof(given_option)) };
    read_words(&given, &table, count, words);
    if (option_text(&given, "help")) {
        print_help(command, &table);
        return EXIT_OK;
    }
    return run_checked(&given);
}

const char *option_text(const arguments *given, const char *name) {
    for (int i = given->option_count - 1; i >= 0; i--) {
        if (!strcmp(given->options[i].name, name)) {
            return given->options[i].value;
        }
    }
    return nullptr;
}

double option_number(const arguments *given, const char *name, double low, double high, double fallback) {
    const char *text = option_text(given, name);
    if (!text) {
        return fallback;
    }
    char *end = nullptr;
    double number = strtod(text, &end);
    if (end == text || *end || !(number >= low && number <= high)) {
        usage_error(given, "--%s takes a number from %.15g to %.15g, not '%s'", name, low, high, text);
    }
    return number;
}

uint64_t option_whole(const arguments *given, const char *name, uint64_t low, uint64_t high, uint64_t fallback) {
    const char *text = option_text(given, name);
    if (!text) {
        return fallback;
    }
    errno = 0;
    uint64_t number = strtoull(text, nullptr, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno || number < low || number > high) {
        usage_error(given, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, low, high,
                    text);
    }
    return number;
}

void usage_error(const arguments *given, const char *format, ...) {
    const subcommand *command = given->command;
    va_list values;
    va_start(values, format);
    fprintf(stderr, "riposte %s: ", command->name);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nUsage: riposte %s %s\nTry `riposte %s --help`.\n", command->name, command->usage, command->name);
    exit(EXIT_USAGE);
}
