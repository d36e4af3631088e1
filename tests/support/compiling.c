#include "support/compiling.h"

#include <stdio.h>
#include <string.h>

static void note(void *context, const rp_diagnostic *diagnostic) {
    compilation *run = context;
    size_t used = strlen(run->report);
    (void)snprintf(run->report + used, sizeof run->report - used, "%s:%u:%u: %s%s\n", diagnostic->file,
                   diagnostic->line, diagnostic->column, diagnostic->severity == RP_SEVERITY_WARNING ? "warning: " : "",
                   diagnostic->message);
    run->count++;
}

static rp_status read_text(void *context, const char *path, rp_document *document) {
    const compilation *run = context;
    for (const char *const *file = run->files; *file; file += 2) {
        if (strcmp(*file, path) == 0) {
            return rp_document_parse(document, file[1], strlen(file[1]));
        }
    }
    return RP_ERROR_FILE;
}

rp_rules *compile_files(compilation *run) {
    rp_compile_options options = { run->allocator, note, read_text, run, &run->override, run->override != nullptr };
    return rp_rules_compile_file(run->files[0], &options, &run->error);
}

uint64_t hash_of_files(const char *const *files, const char *override) {
    compilation run = { files, override };
    rp_rules *rules = compile_files(&run);
    if (!rules) {
        fail_msg("%s", run.error.message);
    }
    uint64_t hash = rp_rules_hash(rules);
    rp_rules_destroy(rules);
    return hash;
}
