/* The command line: finds the subcommand, and makes sure that what it printed was written. */
#include <errno.h>
#include <string.h>

#include "cli.h"

/* clang-format off */
#define SUBCOMMANDS(X) \
    X(run) \
    X(check) \
    X(test) \
    X(replay) X(ttk) X(balance) X(pack) \
    X(new) \
    X(serve) \
    X(schema) \
    X(import)
/* clang-format on */

#define DECLARE(name) extern const subcommand name##_subcommand;
SUBCOMMANDS(DECLARE)
#define ADDRESS(name) &name##_subcommand,
static const subcommand *const subcommands[] = { SUBCOMMANDS(ADDRESS) nullptr };

static void print_help(FILE *stream) {
    fputs("Riposte: deterministic combat for games.\n\nUsage: riposte COMMAND [ARGUMENT]...\n\nCommands:\n", stream);
    for (const subcommand *const *each = subcommands; *each; each++) {
        if ((*each)->missing_package) {
            fprintf(stream, "  %-9s Not built: it needs %s\n", (*each)->name, (*each)->missing_package);
        } else {
            fprintf(stream, "  %-9s %s\n", (*each)->name, (*each)->summary);
        }
    }
    fputs("\n`riposte COMMAND --help` lists a command's options, and `riposte --version` prints the version.\n"
          "The exit code is 0 on success, 1 if the input is at fault, and 2 if the usage is.\n",
          stream);
}

static int dispatch(int count, char **words) {
    if (count == 0) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (!strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help")) {
        print_help(stdout);
        return EXIT_OK;
    }
    if (!strcmp(words[0], "--version")) {
        printf("riposte %s\n", rp_version());
        return EXIT_OK;
    }
    for (const subcommand *const *each = subcommands; *each; each++) {
        if (!strcmp(words[0], (*each)->name)) {
            return call_subcommand(*each, count, words);
        }
    }
    fail("unknown %s '%s'", words[0][0] == '-' ? "option" : "command", words[0]);
    fputs("Try `riposte --help`.\n", stderr);
    return EXIT_USAGE;
}

int main(int count, char **words) {
    int code = dispatch(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return fail("cannot write the output: %s", strerror(errno));
    }
    return code;
}
