/* Opening rules with every fault printed, and naming what they lack. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { MOST_LISTED = 12 };

typedef struct diagnostic_count {
    bool warn;
    uint32_t errors, warnings;
    json_t *files;
} diagnostic_count;

static void count_and_print(void *context, const rp_diagnostic *diagnostic) {
    diagnostic_count *count = context;
    bool is_error = diagnostic->severity == RP_SEVERITY_ERROR;
    count->errors += is_error;
    count->warnings += !is_error;
    if (is_error || count->warn) {
        print_diagnostic(nullptr, diagnostic);
    }
}

static rp_status read_embedded(void *, const char *path, rp_document *document) {
    for (const embedded_file *file = embedded_files; file->path; file++) {
        if (!strcmp(file->path, path)) {
            return rp_document_parse(document, file->bytes, file->size);
        }
    }
    return RP_ERROR_FILE;
}

static rp_status read_and_note(void *context, const char *path, rp_document *document) {
    json_array_append_new(((diagnostic_count *)context)->files, json_string(path));
    return rp_document_open(document, path);
}

/* The compiler takes a pack only when it reads the disk itself. */
static bool is_text_file(const char *path) {
    char start[16] = {};
    FILE *file = fopen(path, "rb");
    bool is_text = file && !rp_is_pack(start, fread(start, 1, sizeof start, file));
    if (file) {
        fclose(file);
    }
    return is_text;
}

rp_rules *open_rules(rules_source *source) {
    diagnostic_count count = { .warn = source->warn, .files = source->files };
    bool embedded = !source->path && !source->document;
    rp_compile_options options = { .report = count_and_print,
                                   .read = embedded ? read_embedded : nullptr,
                                   .context = &count,
                                   .overrides = source->overrides,
                                   .override_count = source->override_count };
    if (source->files && source->path && is_text_file(source->path)) {
        options.read = read_and_note;
    } else if (source->files && source->path) {
        json_array_append_new(source->files, json_string(source->path));
    }
    rp_error error;
    rp_rules *rules = source->document
                          ? rp_rules_compile_document(source->document, &options, &error)
                          : rp_rules_compile_file(embedded ? "arena/game.yaml" : source->path, &options, &error);
    if (!rules && !count.errors) {
        fail("%s", error.message);
    }
    source->warning_count = count.warnings;
    return rules;
}

rp_document *open_document(const char *path) {
    size_t size = 0;
    char *bytes = read_file(path, &size);
    if (!bytes) {
        return nullptr;
    }
    rp_document *document = nullptr;
    if (rp_is_pack(bytes, size)) {
        fail("%s is a pack, and packs hold no tests: name the YAML file", path);
    } else {
        document = or_exit(rp_document_create(path, &(rp_compile_options){ .report = print_diagnostic }));
        if (rp_document_parse(document, bytes, size) != RP_OK) {
            rp_document_destroy(document);
            document = nullptr;
        }
    }
    free(bytes);
    return document;
}

const char **names_of(const rp_rules *rules, uint32_t kind, uint32_t *count) {
    *count = rp_rules_names(rules, kind, nullptr, 0);
    rp_name *names = allocate(*count, sizeof(rp_name));
    const char **texts = allocate(*count, sizeof(char *));
    rp_rules_names(rules, kind, names, *count);
    for (uint32_t i = 0; i < *count; i++) {
        texts[i] = rp_rules_text(rules, names[i]);
    }
    free(names);
    return texts;
}

char *describe_unknown(const char *what, const char *word, const char *const *candidates, uint32_t count) {
    const char *meant = rp_suggest(word, candidates, count);
    if (meant) {
        return format_text("unknown %s '%s'; did you mean '%s'?", what, word, meant);
    }
    char *text = format_text("unknown %s '%s'", what, word);
    for (uint32_t i = 0; count <= MOST_LISTED && i < count; i++) {
        char *longer = format_text("%s%s%s", text,
                                   i == 0          ? "; expected "
                                   : i + 1 < count ? ", "
                                                   : " or ",
                                   candidates[i]);
        free(text);
        text = longer;
    }
    return text;
}
