/* The compiler's tables of keys as a page of Markdown: one section for each form, in the order first reached. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "schema.h"

static const char introduction[] =
    "# Rules reference\n\n"
    "Every key of a rules file. `riposte schema --markdown` writes this page from the compiler's own tables.\n"
    "[Rules files](rules-files.md) covers includes, `extends` and limits, and [Expressions](expressions.md) covers\n"
    "amounts, times, conditions and tag queries.\n\n"
    "Lengths are metres and angles are degrees. One value may stand for a list of one. Keys in **bold** are "
    "required.\n";

typedef struct page {
    const rp_form **forms;
    size_t count;
} page;

/* Prints a link to the form's section, which is queued if it is new. */
static void print_link(page *sections, const rp_form *form) {
    size_t index = 0;
    while (index < sections->count && sections->forms[index] != form) {
        index++;
    }
    if (index == sections->count) {
        sections->forms = resize(sections->forms, ++sections->count, sizeof(const rp_form *));
        sections->forms[index] = form;
    }
    printf("[%s](#", rp_form_name(form));
    for (const char *letter = rp_form_name(form); *letter; letter++) {
        putchar(*letter == ' ' ? '-' : *letter);
    }
    putchar(')');
}

static void print_choices(const char *const *choices) {
    for (const char *comma = ""; *choices; choices++) {
        if (**choices) {
            printf("%s`%s`", comma, *choices);
            comma = ", ";
        }
    }
}

static void print_value(page *sections, const rp_key *key) {
    static const char *const syntaxes[RP_SYNTAX_COUNT] = {
        [RP_SYNTAX_ANY] = "as described",    [RP_SYNTAX_BOOLEAN] = "true or false",
        [RP_SYNTAX_WHOLE] = "whole number",  [RP_SYNTAX_NUMBER] = "number",
        [RP_SYNTAX_VECTOR] = "`[x, y, z]`",  [RP_SYNTAX_NAME] = "name",
        [RP_SYNTAX_AMOUNT] = "amount",       [RP_SYNTAX_TIME] = "time",
        [RP_SYNTAX_CONDITION] = "condition", [RP_SYNTAX_QUERY] = "tag query",
    };
    if (key->flags & RP_KEY_NAMED && key->choices) {
        print_choices(key->choices);
        fputs(": ", stdout);
    } else if (key->flags & RP_KEY_NAMED) {
        fputs(key->flags & RP_KEY_OR_ONE ? "amount, or by name: " : "by name: ", stdout);
    }
    fputs(key->flags & RP_KEY_LIST ? "list of " : "", stdout);
    if (key->syntax == RP_SYNTAX_CHOICE) {
        print_choices(key->choices);
    } else if (key->syntax == RP_SYNTAX_FORM) {
        print_link(sections, key->form);
    } else {
        fputs(syntaxes[key->syntax], stdout);
    }
    if (key->bare) {
        printf(", or just its `%s`", key->bare);
    }
}

/* Keys that several large forms share are listed once, under these. */
static bool has_own_section(const rp_form *form) {
    static const char *const shared[] = { "grants", "action", "hit", "shot" };
    for (size_t index = 0; index < COUNT_OF(shared); index++) {
        if (!strcmp(rp_form_name(form), shared[index])) {
            return true;
        }
    }
    return false;
}

static void print_section(page *sections, const rp_form *form) {
    printf("\n## %s\n\n| Key | Value | Meaning |\n|---|---|---|\n", rp_form_name(form));
    const rp_form *linked = form;
    rp_key key;
    for (uint32_t index = 0; rp_form_key(form, index, &key); index++) {
        if (key.from == form || !has_own_section(key.from)) {
            const char *bold = key.flags & RP_KEY_REQUIRED ? "**" : "";
            printf("| %s`%s`%s | ", bold, key.name, bold);
            print_value(sections, &key);
            printf(" | %s |\n", key.description);
        } else if (key.from != linked) {
            linked = key.from;
            fputs("| ... | | And the keys of ", stdout);
            print_link(sections, linked);
            fputs(". |\n", stdout);
        }
    }
}

void print_reference() {
    page sections = { allocate(1, sizeof(const rp_form *)), 1 };
    sections.forms[0] = rp_form_of_file();
    fputs(introduction, stdout);
    for (size_t index = 0; index < sections.count; index++) {
        print_section(&sections, sections.forms[index]);
    }
    free(sections.forms);
}
