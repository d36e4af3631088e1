/* Fills a document from libyaml's events, and turns its complaints into ones that name the cause. */
#include "compiler/document.h"

#ifdef RP_HAS_YAML

#include <stdio.h>
#include <string.h>
#include <yaml.h>

/* libyaml compares each directive with all those before it. */
constexpr int MAX_DIRECTIVES = 100;

typedef struct yaml_reader {
    rp_document *document;
    const uint8_t *bytes;
    size_t size;
    keyed_entries anchors;
    const rp_node *open_anchors[RP_MAX_SOURCE_DEPTH + 1];
} yaml_reader;

/* The code unit at `*at`, which moves past it. */
static uint32_t next_unit(const yaml_reader *reader, size_t *at) {
    const uint8_t *bytes = reader->bytes;
    bool wide = reader->size >= 2 && bytes[0] >= 0xFE && bytes[0] + bytes[1] == 0xFF + 0xFE;
    size_t low = wide && bytes[0] == 0xFE;
    *at += wide ? 2 : 1;
    return *at > reader->size ? 0 : wide ? bytes[*at - 2 + low] | (uint32_t)bytes[*at - 1 - low] << 8 : bytes[*at - 1];
}

static void advance(source_place *place, uint32_t unit, uint32_t previous) {
    if (unit == '\r' || (unit == '\n' && previous != '\r')) {
        place->line++;
    }
    bool continues = (unit >= 0x80 && unit < 0xC0) || unit == 0xFEFF;
    place->column = unit == '\r' || unit == '\n' ? 1 : place->column + !continues;
}

static source_place place_at(const yaml_reader *reader, size_t offset) {
    source_place place = { reader->document->file, 1, 1 };
    uint32_t previous = 0;
    for (size_t at = 0; at < offset;) {
        uint32_t unit = next_unit(reader, &at);
        advance(&place, unit, previous);
        previous = unit;
    }
    return place;
}

/* The column of a tab on that line which comes before any word, or 0. */
static uint32_t tab_column(const yaml_reader *reader, uint32_t line) {
    source_place place = { nullptr, 1, 1 };
    uint32_t previous = 0;
    for (size_t at = 0; at < reader->size && place.line <= line;) {
        uint32_t unit = next_unit(reader, &at);
        if (place.line == line && unit != ' ' && unit != '-' && unit != '\n') {
            return unit == '\t' ? place.column : 0;
        }
        advance(&place, unit, previous);
        previous = unit;
    }
    return 0;
}

/* The place of a no-break space after a colon, on that line or the one before; or line 0. */
static source_place odd_space_near(const yaml_reader *reader, uint32_t line) {
    source_place place = { nullptr, 1, 1 };
    uint32_t previous = 0;
    for (size_t at = 0; at < reader->size && place.line <= line;) {
        uint32_t unit = next_unit(reader, &at);
        size_t ahead = at;
        bool odd = unit == 0xA0 || (unit == 0xC2 && next_unit(reader, &ahead) == 0xA0);
        if (previous == ':' && odd && place.line + 1 >= line) {
            return place;
        }
        advance(&place, unit, previous);
        previous = unit;
    }
    return (source_place){};
}

static uint32_t count_directives(const yaml_reader *reader) {
    uint32_t count = 0;
    uint32_t previous = '\n';
    for (size_t at = 0; at < reader->size;) {
        uint32_t unit = next_unit(reader, &at);
        count += unit == '%' && (previous < ' ' || previous > '~');
        previous = unit;
    }
    return count;
}

static const char *hint_for(const char *problem) {
    if (strstr(problem, "mapping values are not allowed")) {
        return "; check the indentation, and put text that holds ': ' in quotes";
    }
    if (strstr(problem, "cannot start any token")) {
        return "; remove it, or put text that starts with it in quotes";
    }
    if (strstr(problem, "expected key") || strstr(problem, "expected '-'")) {
        return "; check the indentation";
    }
    return strstr(problem, "expected ':'") ? "; a key needs a colon and a space after it" : "";
}

static void explain(const yaml_reader *reader, const yaml_parser_t *parser) {
    char message[300];
    source_place place = { nullptr, (uint32_t)parser->problem_mark.line + 1,
                           (uint32_t)parser->problem_mark.column + 1 };
    if (!rpi_log_memory(&reader->document->space.log, parser->error != YAML_MEMORY_ERROR)) {
        return;
    }
    uint32_t tab = tab_column(reader, place.line);
    source_place odd = odd_space_near(reader, place.line);
    if (parser->error == YAML_READER_ERROR) {
        place = place_at(reader, parser->problem_offset);
        bool control = strstr(parser->problem, "control") && parser->problem_value > 0 && parser->problem_value < 0x80;
        (void)snprintf(message, sizeof message, "%s",
                       control
                           ? "a control character is not allowed; is this a text file?"
                           : "the file's encoding is not UTF-8, or UTF-16 with a byte-order mark; save it as UTF-8");
    } else if (tab) {
        place.column = tab;
        (void)snprintf(message, sizeof message, "a tab cannot indent YAML; use spaces");
    } else if (odd.line) {
        place = odd;
        (void)snprintf(message, sizeof message,
                       "this is a special space that only looks like a plain one; type it again");
    } else if (parser->context && !strstr(parser->context, "next token")) {
        (void)snprintf(message, sizeof message, "%s %s that starts on line %u%s", parser->problem, parser->context,
                       (uint32_t)parser->context_mark.line + 1, hint_for(parser->problem));
    } else {
        (void)snprintf(message, sizeof message, "%s%s", parser->problem, hint_for(parser->problem));
    }
    rp_document_fail(reader->document, message, place.line, place.column);
}

static const rp_node *anchor_name(yaml_reader *reader, const yaml_char_t *anchor) {
    workspace *space = &reader->document->space;
    const char *text = anchor ? rpi_copy_text(space, (const char *)anchor, strlen((const char *)anchor)) : nullptr;
    rp_node *name = text ? rpi_take(space, sizeof *name) : nullptr;
    if (name) {
        *name = (rp_node){ reader->document->file, text };
        reader->document->size.nodes++;
    }
    return name;
}

static void remember(yaml_reader *reader, const rp_node *name, const rp_node *node) {
    rp_entry *entry = name && node ? rpi_keyed_add(&reader->document->space, &reader->anchors, name) : nullptr;
    if (entry) {
        entry->value = node;
    }
}

static void add_alias(yaml_reader *reader, const char *name, uint32_t line, uint32_t column) {
    const rp_entry *anchor = rpi_keyed_find(&reader->anchors, name);
    if (anchor) {
        rp_document_alias(reader->document, anchor->value, line, column);
        return;
    }
    char message[300];
    (void)snprintf(message, sizeof message, "no anchor '&%.200s' ends before this alias, in this file", name);
    rp_document_fail(reader->document, message, line, column);
}

/* Without this, `!has(x) and y` would lose its first word in silence. */
static void refuse_tag(rp_document *document, const yaml_char_t *tag, uint32_t line, uint32_t column) {
    if (tag && strncmp((const char *)tag, "tag:yaml.org", strlen("tag:yaml.org")) != 0) {
        rp_document_fail(document, "YAML reads a leading '!' as a type; to negate, write 'not'", line, column);
    }
}

static void add_event(yaml_reader *reader, const yaml_event_t *event) {
    rp_document *document = reader->document;
    uint32_t line = (uint32_t)event->start_mark.line + 1;
    uint32_t column = (uint32_t)event->start_mark.column + 1;
    if (event->type == YAML_SCALAR_EVENT) {
        refuse_tag(document, event->data.scalar.tag, line, column);
        uint32_t flags = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? 0 : RP_NODE_QUOTED;
        const rp_node *node = rp_document_scalar(document, (const char *)event->data.scalar.value,
                                                 event->data.scalar.length, flags, line, column);
        remember(reader, anchor_name(reader, event->data.scalar.anchor), node);
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        refuse_tag(document, event->data.mapping_start.tag, line, column);
        reader->open_anchors[document->depth] = anchor_name(reader, event->data.mapping_start.anchor);
        bool flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        rp_document_begin(document, RP_NODE_MAP, flow ? RP_NODE_FLOW : 0, line, column);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        refuse_tag(document, event->data.sequence_start.tag, line, column);
        reader->open_anchors[document->depth] = anchor_name(reader, event->data.sequence_start.anchor);
        bool flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        rp_document_begin(document, RP_NODE_LIST, flow ? RP_NODE_FLOW : 0, line, column);
    } else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT) {
        const rp_node *node = rp_document_end(document);
        remember(reader, reader->open_anchors[document->depth], node);
    } else if (event->type == YAML_ALIAS_EVENT) {
        add_alias(reader, (const char *)event->data.alias.anchor, line, column);
    }
}

static void parse(rp_document *document, const void *bytes, size_t size) {
    yaml_reader reader = { document, bytes, size };
    fault_log *log = &document->space.log;
    if (count_directives(&reader) > MAX_DIRECTIVES) {
        rpi_log(log, RP_ERROR_LIMIT, (source_place){ document->file }, "more than 100 lines start with '%%'");
        return;
    }
    yaml_parser_t parser;
    if (!rpi_log_memory(log, yaml_parser_initialize(&parser))) {
        return;
    }
    yaml_parser_set_input_string(&parser, bytes, size);
    for (bool ended = false; !ended && !document->broken && !log->stopped;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            explain(&reader, &parser);
            break;
        }
        add_event(&reader, &event);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    rpi_keyed_free(&document->space, &reader.anchors);
}

#else

static void parse(rp_document *document, const void *, size_t) {
    rp_document_fail(document, "this build of Riposte reads packs, not YAML; make one with `riposte pack`", 0, 0);
}

#endif

rp_status rp_document_parse(rp_document *document, const void *bytes, size_t size) {
    if (!document || (!bytes && size > 0) || document->root || document->depth > 0) {
        return RP_ERROR_ARGUMENT;
    }
    document->size.bytes += size;
    if (document->size.bytes > RP_MAX_SOURCE_BYTES) {
        rpi_log(&document->space.log, RP_ERROR_LIMIT, (source_place){ document->file },
                "the rules are larger than 16 MB");
    } else if (rp_is_pack(bytes, size)) {
        rp_document_fail(document, "this is a pack, where YAML is needed", 0, 0);
    } else if (size > 0) {
        parse(document, bytes, size);
    }
    return document->space.log.status;
}
