/* A pack is a header, the size of each table, and then every stored field in the order of the forms, little-endian.
 * Compiling ends by loading its own pack, so rules from text and rules from a pack cannot differ. */
#include <riposte/pose.h>
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "rules/validate.h"

constexpr int PACK_VERSION = 1;

/* Its first byte is not text, and a transfer in text mode would change its line ends. */
static constexpr uint8_t magic[] = { 0x89, 'R', 'P', 'K', '\r', '\n', 0x1A, '\n' };

/* After the magic: the version, the layout's fingerprint, and the checksum of all that follows. */
enum { HEADER_SIZE = 24 };

/* Reads if it has bytes to come from. Otherwise it writes, or with nowhere to write only measures. */
typedef struct stream {
    const uint8_t *from;
    uint8_t *to;
    size_t at, size;
} stream;

static uint64_t transfer(stream *pack, uint64_t number, size_t width) {
    if (pack->from) {
        number = 0;
        for (size_t byte = 0; byte < width && pack->at + width <= pack->size; byte++) {
            number |= (uint64_t)pack->from[pack->at + byte] << (8 * byte);
        }
    }
    for (size_t byte = 0; pack->to && byte < width; byte++) {
        pack->to[pack->at + byte] = (uint8_t)(number >> (8 * byte));
    }
    pack->at += width;
    return number;
}

/* Rules are shared between threads, so only a stream that reads may store. */
#define TRANSFER(type, count)                                                                                          \
    for (size_t index = 0; index < (count); index++) {                                                                 \
        type bits;                                                                                                     \
        memcpy(&bits, (char *)value + index * sizeof bits, sizeof bits);                                               \
        bits = (type)transfer(pack, bits, sizeof bits);                                                                \
        if (pack->from) {                                                                                              \
            memcpy((char *)value + index * sizeof bits, &bits, sizeof bits);                                           \
        }                                                                                                              \
    }

static void transfer_field(void *context, const form_field *field, void *value) {
    stream *pack = context;
    bool is_span = field->type == FIELD_NAMES || field->type == FIELD_LIST || field->type == FIELD_MAP;
    if (field->type == FIELD_BYTE) {
        TRANSFER(uint8_t, 1)
    } else if (field->type == FIELD_SHORT) {
        TRANSFER(uint16_t, 1)
    } else if (field->type == FIELD_DOUBLE || field->type == FIELD_HASH) {
        TRANSFER(uint64_t, 1)
    } else {
        TRANSFER(uint32_t, field->type == FIELD_VECTOR ? 3U : is_span ? 2U : 1U)
    }
}

static void mix_field(void *context, const form_field *field, void *) {
    double low;
    double high;
    rpi_field_bounds(field, &low, &high);
    uint64_t *hash = context;
    *hash = hash_mix(hash_mix(hash_mix(*hash, field->type), rpi_field_table(field)), (uint64_t)(int64_t)high);
}

/* Changes with the forms, so that no build misreads the pack of another. */
static uint32_t fingerprint() {
    any_row row = { .all = {} };
    rules_settings settings = {};
    uint64_t hash = 0;
    rpi_visit_row(&rpi_file_form, &settings, mix_field, &hash);
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        rpi_visit_row(rpi_tables[table].form, &row, mix_field, &hash);
    }
    for (row.actions.kind = 1; row.actions.kind < ACTION_KIND_COUNT; row.actions.kind++) {
        rpi_visit_row(&rpi_action_form, &row, mix_field, &hash);
    }
    return (uint32_t)hash;
}

static uint64_t checksum(const void *pack, size_t size) {
    return rpi_hash_bytes(0, (const char *)pack + HEADER_SIZE, size - HEADER_SIZE);
}

static void write_body(const rp_rules *rules, stream *pack) {
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        transfer(pack, rpi_row_count(rules, table) - 1, 4);
    }
    rpi_visit_rules(rules, transfer_field, pack);
}

size_t rp_rules_pack(const rp_rules *rules, void *buffer, size_t capacity) {
    if (!rules) {
        return 0;
    }
    stream measure = { .at = HEADER_SIZE };
    write_body(rules, &measure);
    if (buffer && measure.at <= capacity) {
        stream pack = { .to = buffer, .at = HEADER_SIZE };
        write_body(rules, &pack);
        memcpy(buffer, magic, sizeof magic);
        pack.at = sizeof magic;
        transfer(&pack, PACK_VERSION, 4);
        transfer(&pack, fingerprint(), 4);
        transfer(&pack, checksum(buffer, measure.at), 8);
    }
    return measure.at;
}

uint32_t rp_is_pack(const void *bytes, size_t size) {
    return bytes && size >= 4 && memcmp(bytes, magic, 4) == 0;
}

static bool refuse(fault_sink sink, rp_status status, const char *cause) {
    sink.report(sink.context, status, NO_TABLE, 0, cause);
    return false;
}

static bool read_header(stream *pack, rp_rules *rules, fault_sink sink) {
    if (!rp_is_pack(pack->from, pack->size)) {
        return refuse(sink, RP_ERROR_FORMAT, "this is not a pack of rules");
    }
    if (pack->size < HEADER_SIZE || memcmp(pack->from, magic, sizeof magic) != 0) {
        return refuse(sink, RP_ERROR_FORMAT, "the pack was cut short, or copied as text");
    }
    pack->at = sizeof magic;
    if (transfer(pack, 0, 4) != PACK_VERSION || transfer(pack, 0, 4) != fingerprint()) {
        return refuse(sink, RP_ERROR_FORMAT, "the pack is from another version of Riposte; pack the rules again");
    }
    if (pack->size > MAX_RULES_BYTES) {
        return refuse(sink, RP_ERROR_LIMIT, "the pack is larger than 64 MB");
    }
    rules->hash = transfer(pack, 0, 8);
    return rules->hash == checksum(pack->from, pack->size) ||
           refuse(sink, RP_ERROR_FORMAT, "the pack is damaged or cut short: its checksum does not match");
}

static bool read_body(stream *pack, rp_rules *rules, fault_sink sink) {
    uint64_t bytes = 0;
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        uint64_t count = transfer(pack, 0, 4);
        bytes += count * rpi_tables[table].row_size;
        if (count > pack->size || bytes > MAX_RULES_BYTES) {
            return refuse(sink, RP_ERROR_FORMAT, "the pack is malformed: a table is too large");
        }
        if (count > 0 && !rpi_rows_grow(rules, table, (uint32_t)count)) {
            return refuse(sink, RP_ERROR_MEMORY, "out of memory");
        }
    }
    rpi_visit_rules(rules, transfer_field, pack);
    return pack->at == pack->size || refuse(sink, RP_ERROR_FORMAT, "the pack is malformed: its size is wrong");
}

static bool index_names(rp_rules *rules, fault_sink sink) {
    for (uint32_t row = 1; row < rules->symbols.count; row++) {
        rules->symbols.at[row].hash = rp_name_of(symbol_text(rules, row));
    }
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        bool named = table == TABLE(symbols) || rpi_tables[table].form->named;
        for (uint32_t row = 1; named && row < rpi_row_count(rules, table); row++) {
            rp_status status = rpi_rules_index(rules, table, row);
            if (status != RP_OK) {
                return refuse(sink, status, status == RP_ERROR_MEMORY ? "out of memory" : "names in the pack collide");
            }
        }
    }
    return true;
}

static bool build_level(rp_rules *rules, fault_sink sink) {
    rp_level_desc geometry;
    rp_rules_level(rules, &geometry);
    if (geometry.box_count + geometry.triangle_count == 0) {
        return true;
    }
    rp_error error;
    rules->level = rp_level_create(&geometry, &error);
    return rules->level ||
           refuse(sink, error.status == RP_ERROR_ARGUMENT ? RP_ERROR_FORMAT : error.status, error.message);
}

rp_rules *rpi_rules_load(const void *bytes, size_t size, const rp_allocator *allocator, fault_sink sink) {
    rp_rules *rules = rpi_rules_create(allocator);
    if (!rules) {
        refuse(sink, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    stream pack = { .from = bytes, .size = size };
    if (!read_header(&pack, rules, sink) || !read_body(&pack, rules, sink) || !rpi_rules_validate(rules, sink) ||
        !index_names(rules, sink) || !build_level(rules, sink)) {
        rp_rules_destroy(rules);
        return nullptr;
    }
    rpi_rules_summarise(rules);
    return rules;
}

static void fail_load(void *error, rp_status status, uint32_t table, uint32_t row, const char *cause) {
    if (table) {
        rpi_fail(error, status, "the pack is malformed: %s %u: %s", rpi_tables[table].form->name, row, cause);
    } else {
        rpi_fail(error, status, "%s", cause);
    }
}

rp_rules *rp_rules_load(const void *pack, size_t size, const rp_allocator *allocator, rp_error *error) {
    if (!pack) {
        rpi_fail(error, RP_ERROR_ARGUMENT, "the pack is NULL");
        return nullptr;
    }
    return rpi_rules_load(pack, size, allocator, (fault_sink){ fail_load, error });
}
