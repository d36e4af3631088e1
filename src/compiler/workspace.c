/* Memory for nodes, and sets of keys. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "compiler/document.h"
#include "rules/validate.h"

void *rpi_take(workspace *space, size_t size) {
    uint32_t block = rpi_arena_take(&space->memory, &space->log.options.allocator, size);
    return rpi_log_memory(&space->log, block != NO_BLOCK) ? arena_at(&space->memory, block) : nullptr;
}

char *rpi_copy_text(workspace *space, const char *text, size_t length) {
    char *copy = rpi_take(space, length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = 0;
    }
    return copy;
}

rp_node *rpi_with_entries(workspace *space, const rp_node *node, const rp_entry *entries, uint32_t count) {
    rp_node *copy = rpi_take(space, sizeof *copy + count * sizeof *entries);
    if (!copy) {
        return nullptr;
    }
    rp_entry *own = (rp_entry *)(copy + 1);
    *copy = (rp_node){ node->file, "", own, count, node->kind, node->flags, node->line, node->column, 1, 1 };
    uint64_t weight = 1;
    for (uint32_t index = 0; index < count; index++) {
        own[index] = entries[index];
        const rp_node *value = entries[index].value;
        weight += (uint64_t)value->weight + (entries[index].key ? entries[index].key->weight : 0);
        copy->depth = value->depth < copy->depth ? copy->depth : value->depth + 1;
    }
    copy->weight = weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
    return copy;
}

void rpi_workspace_free(workspace *space) {
    rpi_array_free(&space->log.options.allocator, &space->log.faults);
    rpi_arena_free(&space->memory, &space->log.options.allocator);
}

/* The slot that has the key, or the free one where it belongs; nullptr among keys that were chosen to collide. */
static uint32_t *slot_of(const keyed_entries *keyed, const char *key) {
    uint32_t start = (uint32_t)(rp_name_of(key) >> 32);
    for (uint32_t step = 0; keyed->slots && step < MAX_PROBES; step++) {
        uint32_t *slot = &keyed->slots[(start + step) & (keyed->slot_count - 1)];
        if (!*slot || strcmp(keyed->entries.at[*slot - 1].key->text, key) == 0) {
            return slot;
        }
    }
    return nullptr;
}

rp_entry *rpi_keyed_find(const keyed_entries *keyed, const char *key) {
    const uint32_t *slot = slot_of(keyed, key);
    return slot && *slot ? &keyed->entries.at[*slot - 1] : nullptr;
}

static bool grow_slots(workspace *space, keyed_entries *keyed) {
    rpi_free(&space->log.options.allocator, keyed->slots);
    keyed->slot_count = keyed->slot_count ? keyed->slot_count * 4 : 32;
    keyed->slots = rpi_allocate(&space->log.options.allocator, keyed->slot_count, sizeof *keyed->slots);
    for (uint32_t index = 0; index < keyed->entries.count; index++) {
        uint32_t *slot = slot_of(keyed, keyed->entries.at[index].key->text);
        if (slot) {
            *slot = index + 1;
        }
    }
    return rpi_log_memory(&space->log, keyed->slots);
}

rp_entry *rpi_keyed_add(workspace *space, keyed_entries *keyed, const rp_node *key) {
    if (space->log.stopped || (keyed->entries.count * 2 >= keyed->slot_count && !grow_slots(space, keyed))) {
        return nullptr;
    }
    uint32_t *slot = slot_of(keyed, key->text);
    if (!slot) {
        rpi_log(&space->log, RP_ERROR_LIMIT, place_of(key), "too many keys here have the same hash");
        return nullptr;
    }
    if (!*slot) {
        if (!LOGGED_PUSH(&space->log, &keyed->entries, (rp_entry){ key })) {
            return nullptr;
        }
        *slot = keyed->entries.count;
    }
    return &keyed->entries.at[*slot - 1];
}

void rpi_keyed_free(workspace *space, keyed_entries *keyed) {
    rpi_array_free(&space->log.options.allocator, &keyed->entries);
    rpi_free(&space->log.options.allocator, keyed->slots);
    *keyed = (keyed_entries){};
}

char *rpi_read_file(fault_log *log, const char *path, size_t *size) {
    enum { STEP = 65536 };
    ARRAY(char) bytes = {};
    FILE *file = fopen(path, "rb");
    /* One step past the largest pack is enough for the caller to refuse it. */
    while (file && !feof(file) && !ferror(file) && bytes.count <= MAX_RULES_BYTES &&
           rpi_log_memory(log, array_reserve(&log->options.allocator, &bytes, bytes.count + STEP))) {
        bytes.count += (uint32_t)fread(bytes.at + bytes.count, 1, STEP, file);
    }
    bool failed = !file || ferror(file);
    if (failed) {
        rpi_log(log, RP_ERROR_FILE, (source_place){ path }, "cannot be read: %s", strerror(errno));
    }
    if (file) {
        (void)fclose(file);
    }
    if (failed || log->stopped) {
        rpi_array_free(&log->options.allocator, &bytes);
    }
    *size = bytes.count;
    return bytes.at;
}
