/* riposte pack: compiles rules ahead of time, for a game that ships without the compiler. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli.h"

static int pack(const arguments *given) {
    const char *input = given->operands[0];
    const char *output = option_text(given, "output");
    if (!output) {
        usage_error(given, "say where to write the pack, with -o OUT");
    }
    if (is_same_file(input, output)) {
        return fail("cannot write %s: the pack would replace its own rules", output);
    }
    rp_rules *rules = open_rules(&(rules_source){ .path = input, .warn = true });
    if (!rules) {
        return EXIT_INPUT;
    }
    size_t size = rp_rules_pack(rules, nullptr, 0);
    void *bytes = allocate(size, 1);
    rp_rules_pack(rules, bytes, size);
    bool written = write_file(output, bytes, size);
    if (written) {
        /* Not on stdout, which may be where the pack went. */
        fprintf(stderr, "Wrote %s: %zu bytes, rules hash %016" PRIx64 "\n", output, size, rp_rules_hash(rules));
    }
    free(bytes);
    rp_rules_destroy(rules);
    return written ? EXIT_OK : EXIT_INPUT;
}

const subcommand pack_subcommand = {
    .name = "pack",
    .usage = "FILE -o OUT",
    .summary = "Compile rules into a binary pack, which any command takes in their place",
    .options = (const option_spec[]){ { "output", "OUT", "Where to write the pack", 'o' }, { nullptr } },
    .least_operands = 1,
    .most_operands = 1,
    .run = pack,
};
