/* riposte check: compiles rules and says what is wrong with them. */
#include "cli.h"

static void print_summary(const char *path, const rp_rules *rules, uint32_t warnings) {
    static const struct {
        uint32_t kind;
        const char *one, *many;
    } counted[] = { { RP_KIND_ACTOR, "actor", "actors" },
                    { RP_KIND_ITEM, "item", "items" },
                    { RP_KIND_EFFECT, "effect", "effects" },
                    { RP_KIND_ABILITY, "ability", "abilities" } };
    printf("%s: ok", path);
    for (size_t i = 0; i < COUNT_OF(counted); i++) {
        uint32_t count = rp_rules_names(rules, counted[i].kind, nullptr, 0);
        printf(", %u %s", count, count == 1 ? counted[i].one : counted[i].many);
    }
    if (warnings) {
        printf(", %u warning%s", warnings, warnings == 1 ? "" : "s");
    }
    putchar('\n');
}

static int check(const arguments *given) {
    int code = EXIT_OK;
    for (const char **path = given->operands; *path; path++) {
        rules_source source = { .path = *path, .warn = true };
        rp_rules *rules = open_rules(&source);
        if (!rules) {
            code = EXIT_INPUT;
        } else if (source.warning_count && option_text(given, "strict")) {
            code = fail("%s has warnings", *path);
        } else {
            print_summary(*path, rules, source.warning_count);
        }
        rp_rules_destroy(rules);
    }
    return code;
}

const subcommand check_subcommand = {
    .name = "check",
    .usage = "FILE... [--strict]",
    .summary = "List every error and warning in rules or a pack",
    .options = (const option_spec[]){ { "strict", nullptr, "Fail on warnings too" }, { nullptr } },
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .run = check,
};
