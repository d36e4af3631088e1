/* Compiling, from first step to last. */
#include "compiler/compiler.h"

static compiler *begin(const char *file, const rp_compile_options *options, rp_error *error) {
    const rp_allocator *allocator = options ? &options->allocator : nullptr;
    compiler *build = rpi_allocate(allocator, 1, sizeof *build);
    rp_rules *draft = build ? rpi_rules_create(allocator) : nullptr;
    if (!draft) {
        rpi_free(allocator, build);
        rpi_fail(error, RP_ERROR_MEMORY, "%s", rp_status_text(RP_ERROR_MEMORY));
        return nullptr;
    }
    build->space.log.options = options ? *options : (rp_compile_options){};
    build->rules = draft;
    build->file = file ? file : "rules";
    return build;
}

static rp_rules *end(compiler *build, rp_rules *rules, rp_error *error) {
    rp_allocator allocator = build->space.log.options.allocator;
    rpi_log_report(&build->space.log);
    if (rpi_log_result(&build->space.log, error) != RP_OK) {
        rp_rules_destroy(rules);
        rules = nullptr;
    }
    for (uint32_t index = 0; index < build->documents.count; index++) {
        rp_document_destroy(build->documents.at[index]);
    }
    for (uint32_t table = 0; table < TABLE_COUNT; table++) {
        rpi_array_free(&allocator, &build->notes[table]);
        rpi_array_free(&allocator, &build->sections[table]);
    }
    rpi_array_free(&allocator, &build->documents);
    rpi_array_free(&allocator, &build->overridden);
    rp_rules_destroy(build->rules);
    rpi_workspace_free(&build->space);
    rpi_free(&allocator, build);
    return rules;
}

/* The draft is replaced by what its pack loads as. */
static rp_rules *load_draft(compiler *build) {
    const rp_allocator *allocator = &build->space.log.options.allocator;
    size_t size = rp_rules_pack(build->rules, nullptr, 0);
    void *pack = rpi_allocate(allocator, size, 1);
    if (!rpi_log_memory(&build->space.log, pack)) {
        return nullptr;
    }
    rp_rules_pack(build->rules, pack, size);
    rp_rules_destroy(build->rules);
    build->rules = rpi_rules_load(pack, size, allocator, rpi_sink_of(build));
    rpi_free(allocator, pack);
    if (build->rules && build->space.log.options.report) {
        rpi_find_slips(build);
    }
    rp_rules *rules = build->rules;
    build->rules = nullptr;
    return rules;
}

static rp_rules *compile_document(compiler *build, const rp_document *document) {
    static void (*const passes[])(compiler *) = { rpi_inherit, rpi_read_definitions, rpi_finish, rpi_check_draft };
    if (!document || !rpi_gather(build, document)) {
        return nullptr;
    }
    for (size_t index = 0; index < COUNT_OF(passes) && !is_stopped(build); index++) {
        passes[index](build);
    }
    return build->space.log.status == RP_OK ? load_draft(build) : nullptr;
}

static rp_rules *compile_bytes(compiler *build, const void *bytes, size_t size) {
    if (rp_is_pack(bytes, size)) {
        return rpi_rules_load(bytes, size, &build->space.log.options.allocator, rpi_sink_of(build));
    }
    rp_document *document = rpi_new_document(build, build->file);
    rp_document_parse(document, bytes, size);
    return compile_document(build, document);
}

static rp_rules *compile_file(compiler *build) {
    fault_log *log = &build->space.log;
    if (log->options.read) {
        rp_document *document = rpi_new_document(build, build->file);
        if (document) {
            rpi_read_document(build, document);
        }
        return compile_document(build, document);
    }
    size_t size;
    char *bytes = rpi_read_file(log, build->file, &size);
    rp_rules *rules = bytes ? compile_bytes(build, bytes, size) : nullptr;
    rpi_free(&log->options.allocator, bytes);
    return rules;
}

static rp_rules *refuse_null(rp_error *error, const char *what) {
    rpi_fail(error, RP_ERROR_ARGUMENT, "%s is NULL", what);
    return nullptr;
}

rp_rules *rp_rules_compile_file(const char *path, const rp_compile_options *options, rp_error *error) {
    if (!path) {
        return refuse_null(error, "the path");
    }
    compiler *build = begin(path, options, error);
    return build ? end(build, compile_file(build), error) : nullptr;
}

rp_rules *rp_rules_open(const char *path, rp_error *error) {
    return rp_rules_compile_file(path, nullptr, error);
}

rp_rules *rp_rules_compile(const void *bytes, size_t size, const char *file, const rp_compile_options *options,
                           rp_error *error) {
    if (!bytes && size > 0) {
        return refuse_null(error, "the text");
    }
    compiler *build = begin(file, options, error);
    return build ? end(build, compile_bytes(build, bytes, size), error) : nullptr;
}

rp_rules *rp_rules_compile_document(const rp_document *document, const rp_compile_options *options, rp_error *error) {
    if (!document) {
        return refuse_null(error, "the document");
    }
    compiler *build = begin(document->file, options, error);
    return build ? end(build, compile_document(build, document), error) : nullptr;
}
