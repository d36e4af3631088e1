/* Follows includes, and gathers every file's definitions and settings. A file's own come after those it includes. */
#include "compiler/compiler.h"

rp_document *rpi_new_document(compiler *build, const char *file) {
    fault_log *log = &build->space.log;
    rp_compile_options quiet = { .allocator = log->options.allocator };
    bool room = array_reserve(&log->options.allocator, &build->documents, build->documents.count + 1);
    rp_document *document = room ? rp_document_create(file, &quiet) : nullptr;
    if (document) {
        build->documents.at[build->documents.count++] = document;
        document->size = build->size;
    }
    rpi_log_memory(log, document);
    return document;
}

void rpi_read_document(compiler *build, rp_document *document) {
    const rp_compile_options *options = &build->space.log.options;
    rp_status status = options->read ? options->read(options->context, document->file, document)
                                     : rp_document_open(document, document->file);
    if (status != RP_OK && document->space.log.status == RP_OK) {
        rpi_log(&document->space.log, RP_ERROR_FILE, (source_place){ document->file }, "cannot be read");
        document->broken = true;
    }
}

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

static const char *base_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = is_separator(*path) ? path + 1 : name;
    }
    return name;
}

/* Rewrites a path with '/' alone, and with no `.`, nor any `..` that can be resolved. */
static void normalise(char *path) {
    while (is_separator(*path)) {
        *path++ = '/';
    }
    size_t length = 0;
    size_t fixed = 0; /* the leading `..` steps */
    for (const char *step = path; *step;) {
        size_t size = strcspn(step, "/\\");
        bool up = size == 2 && step[0] == '.' && step[1] == '.';
        if (up && length > fixed) {
            do {
                length--;
            } while (length > fixed && path[length] != '/');
        } else if (size > 1 || (size == 1 && *step != '.')) {
            if (length > 0) {
                path[length++] = '/';
            }
            memmove(path + length, step, size);
            length += size;
            fixed = up ? length : fixed;
        }
        step += size + (step[size] != 0);
    }
    path[length] = 0;
}

static char *join_path(compiler *build, const char *includer, const char *path) {
    bool absolute = is_separator(path[0]) || (path[0] && path[1] == ':');
    size_t folder = absolute ? 0 : (size_t)(base_name(includer) - includer);
    char *joined = rpi_take(&build->space, folder + strlen(path) + 1);
    if (joined) {
        memcpy(joined, includer, folder);
        memcpy(joined + folder, path, strlen(path) + 1);
        normalise(joined);
    }
    return joined;
}

typedef struct gathering {
    compiler *build;
    keyed_entries paths;
    ARRAY(const rp_document *) read;
    bool whole;
} gathering;

/* Whether the path is new, which from now on it is not. */
static bool claim_path(gathering *work, const char *path, const rp_node *at) {
    compiler *build = work->build;
    if (!path || rpi_keyed_find(&work->paths, path)) {
        return false;
    }
    rp_node *key = rpi_take(&build->space, sizeof *key);
    if (key) {
        *key = (rp_node){ at ? at->file : build->file, path };
    }
    return key && rpi_keyed_add(&build->space, &work->paths, key);
}

/* A link, or a path that leaves the folder and comes back, reaches a file under a second name. */
static bool was_read(const gathering *work, const rp_document *document) {
    for (uint32_t index = 0; index < work->read.count; index++) {
        const rp_document *other = work->read.at[index];
        if (other->digest == document->digest && strcmp(base_name(other->file), base_name(document->file)) == 0) {
            return true;
        }
    }
    return false;
}

static void add_section(compiler *build, const form_field *section, const rp_node *map) {
    uint32_t table = section->form->table;
    if (is_absent(map) || !rpi_expect(build, map, RP_NODE_MAP, "a map of names")) {
        return;
    }
    for (const rp_entry *entry = map->entries; entry < map->entries + map->count && !is_stopped(build); entry++) {
        const rp_node *earlier = rpi_origin(build, table, rpi_lookup(build, table, entry->key->text));
        if (earlier) {
            rpi_error(build, entry->key, "the %s '%s' is defined twice; the other is at %s:%u", section->form->name,
                      entry->key->text, earlier->file, earlier->line);
        } else if (rpi_check_name(build, table, entry->key->text, entry->key) &&
                   rpi_intern(build, table, entry->key->text, entry->key)) {
            (void)LOGGED_PUSH(&build->space.log, &build->sections[table], (definition){ entry->key, entry->value });
        }
    }
}

static void add_contents(compiler *build, const rp_node *root) {
    rp_entry *settings = rpi_take(&build->space, root->count * sizeof *settings);
    uint32_t count = 0;
    for (const rp_entry *entry = root->entries; settings && entry < root->entries + root->count; entry++) {
        const form_field *key = rpi_form_find(&rpi_file_form, entry->key->text);
        if (key && key->type == FIELD_SECTION) {
            add_section(build, key, entry->value);
        } else if (is_word(entry->key, "level")) {
            rpi_read_level(build, entry->value);
        } else if (!is_word(entry->key, "tests") && !is_word(entry->key, "include")) {
            settings[count++] = *entry;
        }
    }
    build->settings = rpi_merge(build, build->settings, rpi_with_entries(&build->space, root, settings, count));
}

/* Takes over a document's faults. One that has no place of its own is the fault of the include. */
static bool adopt(compiler *build, const rp_document *document, const rp_node *include) {
    const fault_log *log = &document->space.log;
    for (uint32_t index = 0; index < log->faults.count; index++) {
        const logged_fault *found = &log->faults.at[index];
        if (include && found->place.line == 0) {
            rpi_log(&build->space.log, found->status, place_of(include), "'%.300s': %s", document->file,
                    found->message);
        } else {
            rpi_log(&build->space.log, found->status, found->place, "%s", found->message);
        }
    }
    if (document->depth > 0 && log->status == RP_OK) {
        rpi_log(&build->space.log, RP_ERROR_ARGUMENT, (source_place){ document->file }, "the document is unfinished");
    }
    build->size = document->size;
    return rpi_log_memory(&build->space.log, log->status != RP_ERROR_MEMORY) && !document->broken && !log->stopped &&
           document->depth == 0;
}

static void gather(gathering *work, const rp_document *document, const rp_node *include, uint32_t depth);

static void follow(gathering *work, const rp_document *includer, const rp_node *include, uint32_t depth) {
    compiler *build = work->build;
    if (!rpi_expect(build, include, RP_NODE_SCALAR, "the path of a file")) {
        work->whole = false;
        return;
    }
    const char *path = join_path(build, includer->file, include->text);
    if (depth >= RP_MAX_SOURCE_DEPTH || work->paths.entries.count > RP_MAX_SOURCE_FILES ||
        build->size.bytes > RP_MAX_SOURCE_BYTES) {
        rpi_log(&build->space.log, RP_ERROR_LIMIT, place_of(include), "includes go at most 64 deep, to 1000 files");
    }
    build->size.bytes += strlen(includer->file);
    rp_document *document = claim_path(work, path, include) ? rpi_new_document(build, path) : nullptr;
    if (document) {
        rpi_read_document(build, document);
        gather(work, document, include, depth + 1);
    }
}

static void gather(gathering *work, const rp_document *document, const rp_node *include, uint32_t depth) {
    compiler *build = work->build;
    const rp_node *root = document->root;
    if (!adopt(build, document, include) ||
        (!is_absent(root) && !rpi_expect(build, root, RP_NODE_MAP, "a map of sections, such as 'actors:'"))) {
        work->whole = false;
        return;
    }
    if (is_absent(root)) {
        if (!include) {
            rpi_log(&build->space.log, RP_ERROR_FORMAT, (source_place){ document->file },
                    "the file is empty, or has only comments; expected sections, such as 'actors:'");
            work->whole = false;
        }
        return;
    }
    bool repeated = was_read(work, document);
    (void)LOGGED_PUSH(&build->space.log, &work->read, document);
    const rp_node *includes = value_of(root, "include");
    for (uint32_t index = 0; index < list_count(includes) && !is_stopped(build); index++) {
        follow(work, document, list_item(includes, index), depth);
    }
    if (!repeated) {
        add_contents(build, root);
    }
}

bool rpi_gather(compiler *build, const rp_document *document) {
    gathering work = { build, .whole = true };
    claim_path(&work, join_path(build, "", document->file), nullptr);
    gather(&work, document, nullptr, 0);
    rpi_keyed_free(&build->space, &work.paths);
    rpi_array_free(&build->space.log.options.allocator, &work.read);
    return work.whole && !is_stopped(build);
}
