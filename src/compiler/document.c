/* Builds documents. Whatever can go wrong in any parser's output is caught here: limits, keys written twice, merge
 * keys, and the commas at which YAML splits what a person meant as one value. */
#include "compiler/document.h"

#include <string.h>

#include "base/hash.h"
#include "base/text.h"
#include "compiler/scalars.h"

/* Long text weighs more, since each alias of it is read again. */
constexpr int BYTES_PER_WEIGHT = 16;

/* Never nullptr, so that a loop over the entries of any node may add their count to it. */
static const rp_entry no_entries[1] = { { nullptr } };

rp_document *rp_document_create(const char *file, const rp_compile_options *options) {
    rp_document *document = rpi_allocate(options ? &options->allocator : nullptr, 1, sizeof *document);
    if (!document) {
        return nullptr;
    }
    document->space.log.options = options ? *options : (rp_compile_options){};
    document->space.log.at_once = true;
    file = file ? file : "rules";
    document->file = rpi_copy_text(&document->space, file, strlen(file));
    if (!document->file) {
        rp_document_destroy(document);
        return nullptr;
    }
    return document;
}

void rp_document_destroy(rp_document *document) {
    if (document) {
        rp_allocator allocator = document->space.log.options.allocator;
        rpi_array_free(&allocator, &document->pending);
        rpi_workspace_free(&document->space);
        rpi_free(&allocator, document);
    }
}

static bool is_building(const rp_document *document) {
    return document && !document->broken && !document->space.log.stopped;
}

void rp_document_fail(rp_document *document, const char *message, uint32_t line, uint32_t column) {
    if (document) {
        source_place place = { document->file, line, column };
        rpi_log(&document->space.log, RP_ERROR_FORMAT, place, "%s", message ? message : "the file is malformed");
        document->broken = true;
    }
}

static bool fits(rp_document *document, source_place place, uint32_t depth, uint64_t weight) {
    document->size.nodes++;
    document->size.weight += weight;
    const char *fault = document->depth + depth > RP_MAX_SOURCE_DEPTH ? "maps and lists are nested more than 64 deep"
                        : document->size.nodes > RP_MAX_SOURCE_NODES  ? "there are more than a million keys and values"
                        : document->size.weight > RP_MAX_EXPANDED_NODES
                            ? "with aliases written out, there are more than four million keys and values"
                            : nullptr;
    if (fault) {
        rpi_log(&document->space.log, RP_ERROR_LIMIT, place, "%s", fault);
    }
    return !fault;
}

static const rp_node *attach(rp_document *document, const rp_node *node) {
    if (node && document->depth > 0) {
        return LOGGED_PUSH(&document->space.log, &document->pending, node) ? node : nullptr;
    }
    if (node && !document->root) {
        document->root = node;
    } else if (node && node->kind != RP_NODE_EMPTY) {
        rp_document_fail(document, "a file holds one YAML document; remove the '---' before this", node->line,
                         node->column);
    }
    return node;
}

static rp_node *make_node(rp_document *document, uint32_t kind, uint32_t flags, uint32_t line, uint32_t column) {
    rp_node *node = rpi_take(&document->space, sizeof *node);
    if (node) {
        *node = (rp_node){ document->file, "",     no_entries, 0, kind, flags & (RP_NODE_QUOTED | RP_NODE_FLOW),
                           line,           column, 0,          1 };
    }
    return node;
}

static bool is_key(const rp_document *document) {
    uint32_t start = document->depth > 0 ? document->open[document->depth - 1] : 0;
    return document->depth > 0 && document->pending.at[start]->kind == RP_NODE_MAP &&
           (document->pending.count - start) % 2 == 1;
}

static bool is_null(const char *text) {
    return strcmp(text, "~") == 0 || strcmp(text, "null") == 0 || strcmp(text, "Null") == 0 ||
           strcmp(text, "NULL") == 0;
}

const rp_node *rp_document_scalar(rp_document *document, const char *text, size_t length, uint32_t flags, uint32_t line,
                                  uint32_t column) {
    uint64_t weight = 1 + length / BYTES_PER_WEIGHT;
    if (!is_building(document) || !fits(document, (source_place){ document->file, line, column }, 0, weight)) {
        return nullptr;
    }
    if (length > 0 && (!text || memchr(text, 0, length) || rpi_utf8_prefix(text, length) < length)) {
        rp_document_fail(document, "this text is not UTF-8, or holds a zero byte", line, column);
        return nullptr;
    }
    rp_node *node = make_node(document, RP_NODE_SCALAR, flags, line, column);
    const char *copy = length > 0 ? rpi_copy_text(&document->space, text, length) : "";
    if (!node || !copy) {
        return nullptr;
    }
    document->digest = rpi_hash_bytes(document->digest + line, copy, length);
    node->weight = (uint32_t)weight;
    if (flags & RP_NODE_QUOTED || (length > 0 && (is_key(document) || !is_null(copy)))) {
        node->text = copy;
    } else {
        node->kind = RP_NODE_EMPTY;
        node->flags |= length > 0 ? NODE_NULL : 0;
    }
    return attach(document, node);
}

void rp_document_begin(rp_document *document, uint32_t kind, uint32_t flags, uint32_t line, uint32_t column) {
    if (is_building(document) && fits(document, (source_place){ document->file, line, column }, 1, 1)) {
        document->open[document->depth++] = document->pending.count;
        attach(document, make_node(document, kind == RP_NODE_MAP ? kind : RP_NODE_LIST, flags, line, column));
    }
}

void rp_document_alias(rp_document *document, const rp_node *node, uint32_t line, uint32_t column) {
    if (is_building(document) && !node) {
        rp_document_fail(document, "this alias stands for nothing", line, column);
    }
    if (is_building(document) &&
        fits(document, (source_place){ document->file, line, column }, node->depth, node->weight)) {
        attach(document, node);
    }
}

/* ---- Values that were split at a comma ---- */

static bool is_plain(const rp_node *node) {
    return node->kind == RP_NODE_SCALAR && !(node->flags & RP_NODE_QUOTED);
}

static int64_t open_brackets(const rp_node *node) {
    int64_t open = 0;
    for (const char *at = is_plain(node) ? node->text : ""; *at; at++) {
        open += (*at == '(') - (*at == ')');
    }
    return open;
}

static bool has_decimal_comma(const rp_node *value, const rp_node *key, const rp_node *next_value) {
    size_t length = strlen(value->text);
    return is_plain(value) && is_plain(key) && next_value->kind == RP_NODE_EMPTY && is_digit(key->text[0]) &&
           length > 0 && is_digit(value->text[length - 1]);
}

/* Reports the value at `at` if what follows is the rest of it, and returns how many nodes that rest is. */
static uint32_t skip_fragments(rp_document *document, const rp_node **at, uint32_t left, uint32_t stride) {
    const rp_node *value = at[0];
    uint32_t skipped = 0;
    for (int64_t open = open_brackets(value); open > 0 && skipped + stride <= left; skipped += stride) {
        open += open_brackets(at[skipped + 1]);
    }
    if (skipped > 0) {
        rpi_log(&document->space.log, RP_ERROR_FORMAT, place_of(value),
                "inside { } or [ ], YAML splits '%.80s, ...' at the comma; put the whole expression in quotes",
                value->text);
    } else if (stride == 2 && left >= 2 && has_decimal_comma(value, at[1], at[2])) {
        rpi_log(&document->space.log, RP_ERROR_FORMAT, place_of(value),
                "'%.80s,%.40s' has a decimal comma; write a point, as in 1.5", value->text, at[1]->text);
        skipped = 2;
    }
    rp_node *faulty = skipped > 0 ? rpi_take(&document->space, sizeof *faulty) : nullptr;
    if (faulty) {
        *faulty = *value;
        faulty->flags |= NODE_FAULTY;
        at[0] = faulty;
    }
    return skipped;
}

/* ---- Closing a map or a list ---- */

static void merge(workspace *space, keyed_entries *keyed, const rp_node *source) {
    if (source->kind != RP_NODE_MAP) {
        rpi_log(&space->log, RP_ERROR_FORMAT, place_of(source), "'<<' takes a map, or a list of maps");
    }
    for (uint32_t index = 0; source->kind == RP_NODE_MAP && index < source->count; index++) {
        rp_entry *entry = rpi_keyed_add(space, keyed, source->entries[index].key);
        if (entry && !entry->value) {
            entry->value = source->entries[index].value;
        }
    }
}

/* `written` holds the map's own keys, which win over merged ones wherever they stand. */
static void add_pair(workspace *space, keyed_entries *written, const rp_node *key, const rp_node *value) {
    if (key->kind != RP_NODE_SCALAR) {
        rpi_log(&space->log, RP_ERROR_FORMAT, place_of(key), "a key must be a name");
        return;
    }
    rp_entry *entry = rpi_keyed_add(space, written, key);
    if (entry && entry->value) {
        rpi_log(&space->log, RP_ERROR_FORMAT, place_of(key), "duplicate key '%.200s'; it is already on line %u",
                key->text, entry->key->line);
    } else if (entry) {
        entry->value = value;
    }
}

static const rp_node *finish_map(workspace *space, const rp_node *map, const keyed_entries *written) {
    const rp_entry *sources = rpi_keyed_find(written, "<<");
    if (!sources || !is_plain(sources->key)) {
        return rpi_with_entries(space, map, written->entries.at, written->entries.count);
    }
    keyed_entries all = {};
    for (const rp_entry *own = written->entries.at; own < written->entries.at + written->entries.count; own++) {
        bool several = own->value->kind == RP_NODE_LIST;
        for (uint32_t index = 0; own == sources && index < (several ? own->value->count : 1); index++) {
            merge(space, &all, several ? own->value->entries[index].value : own->value);
        }
        rp_entry *entry = own == sources ? nullptr : rpi_keyed_add(space, &all, own->key);
        if (entry) {
            *entry = *own;
        }
    }
    const rp_node *merged = rpi_with_entries(space, map, all.entries.at, all.entries.count);
    rpi_keyed_free(space, &all);
    return merged;
}

const rp_node *rp_document_end(rp_document *document) {
    if (is_building(document) &&
        (document->depth == 0 ||
         (document->pending.at[document->open[document->depth - 1]]->kind == RP_NODE_MAP && !is_key(document)))) {
        rp_document_fail(document, "the parser ended a map or a list that was not ready to end", 0, 0);
    }
    if (!is_building(document)) {
        return nullptr;
    }
    workspace *space = &document->space;
    uint32_t start = document->open[--document->depth];
    const rp_node **nodes = document->pending.at;
    const rp_node *open = nodes[start];
    uint32_t stride = open->kind == RP_NODE_MAP ? 2 : 1;
    keyed_entries keyed = {};
    for (uint32_t at = start + stride, end = document->pending.count; at < end && !space->log.stopped; at += stride) {
        uint32_t skipped = open->flags & RP_NODE_FLOW ? skip_fragments(document, nodes + at, end - at - 1, stride) : 0;
        if (stride == 2) {
            add_pair(space, &keyed, nodes[at - 1], nodes[at]);
        } else {
            (void)LOGGED_PUSH(&space->log, &keyed.entries, (rp_entry){ nullptr, nodes[at] });
        }
        at += skipped;
    }
    const rp_node *node = space->log.stopped ? nullptr : finish_map(space, open, &keyed);
    rpi_keyed_free(space, &keyed);
    document->pending.count = start;
    return attach(document, node);
}

/* ---- Reading ---- */

const rp_node *rp_document_root(const rp_document *document, rp_error *error) {
    static const rp_node nothing = { .file = "", .text = "", .entries = no_entries, .weight = 1 };
    if (!document || (document->depth > 0 && is_building(document))) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "the document is NULL or unfinished");
        return nullptr;
    }
    if (rpi_log_result(&document->space.log, error) != RP_OK) {
        return nullptr;
    }
    return document->root ? document->root : &nothing;
}

const rp_node *rp_node_get(const rp_node *map, const char *key) {
    for (uint32_t index = 0; map && key && map->kind == RP_NODE_MAP && index < map->count; index++) {
        const char *text = map->entries[index].key->text;
        if (text[0] == key[0] && strcmp(text, key) == 0) {
            return map->entries[index].value;
        }
    }
    return nullptr;
}

rp_status rp_document_open(rp_document *document, const char *path) {
    if (!document || !path) {
        return RP_ERROR_ARGUMENT;
    }
    fault_log *log = &document->space.log;
    const char *kept = rpi_copy_text(&document->space, path, strlen(path));
    size_t size = 0;
    char *bytes = kept ? rpi_read_file(log, kept, &size) : nullptr;
    if (bytes) {
        rp_document_parse(document, bytes, size);
    }
    document->broken |= !bytes;
    rpi_free(&log->options.allocator, bytes);
    return log->status;
}
