/* The life of rules, and finding their rows by name. */
#include "rules/forms.h"

static const uint8_t tables_of_kinds[RP_KIND_COUNT] = {
    [RP_KIND_NAME] = TABLE(symbols),
    [RP_KIND_ACTOR] = TABLE(actors),
    [RP_KIND_ITEM] = TABLE(items),
    [RP_KIND_PERK] = TABLE(perks),
    [RP_KIND_EFFECT] = TABLE(effects),
    [RP_KIND_ABILITY] = TABLE(abilities),
    [RP_KIND_COMBO] = TABLE(combos),
    [RP_KIND_RIG] = TABLE(rigs),
    [RP_KIND_TAG] = TABLE(tags),
    [RP_KIND_PROJECTILE] = TABLE(projectiles),
    [RP_KIND_ATTRIBUTE] = TABLE(variables),
    [RP_KIND_VALUE] = TABLE(variables),
    [RP_KIND_BUTTON] = TABLE(buttons),
    [RP_KIND_LOOT] = TABLE(loot),
    [RP_KIND_SET] = TABLE(sets),
};

rp_rules *rpi_rules_create(const rp_allocator *allocator) {
    rp_rules *rules = rpi_allocate(allocator, 1, sizeof *rules);
    if (rules && allocator) {
        rules->allocator = *allocator;
    }
    for (uint32_t table = 1; rules && table < TABLE_COUNT; table++) {
        if (!rpi_rows_grow(rules, table, 1)) {
            rp_rules_destroy(rules);
            return nullptr;
        }
    }
    return rules;
}

void rp_rules_destroy(rp_rules *rules) {
    if (!rules) {
        return;
    }
    rp_allocator allocator = rules->allocator;
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        rpi_array_free(&allocator, (char *)rules + rpi_tables[table].offset);
    }
    rp_level_destroy(rules->level);
    rpi_array_free(&allocator, &rules->index);
    rpi_free(&allocator, rules);
}

uint32_t rpi_row_symbol(const rp_rules *rules, uint32_t table, uint32_t row) {
    return table == TABLE(symbols) ? row : *(const uint32_t *)rpi_row_at(rules, table, row);
}

/* The entry that has the name, or the free one where it belongs; nullptr if neither is near. */
static inline name_entry *probe(name_entry *entries, uint32_t capacity, uint32_t table, rp_name name) {
    uint32_t start = (uint32_t)(name >> 32) + table * 0x9E3779B9U;
    for (uint32_t step = 0; capacity > 0 && step < MAX_PROBES; step++) {
        name_entry *entry = &entries[(start + step) & (capacity - 1)];
        if (!entry->row || (entry->name == name && entry->table == table)) {
            return entry;
        }
    }
    return nullptr;
}

static rp_status grow_index(rp_rules *rules) {
    uint32_t capacity = rules->index.capacity ? rules->index.capacity * 2 : 256;
    name_entry *entries = rpi_allocate(&rules->allocator, capacity, sizeof *entries);
    if (!entries) {
        return RP_ERROR_MEMORY;
    }
    for (uint32_t slot = 0; slot < rules->index.capacity; slot++) {
        name_entry old = rules->index.at[slot];
        name_entry *moved = old.row ? probe(entries, capacity, old.table, old.name) : nullptr;
        if (moved) {
            *moved = old;
        } else if (old.row) {
            rpi_free(&rules->allocator, entries);
            return RP_ERROR_LIMIT;
        }
    }
    rpi_free(&rules->allocator, rules->index.at);
    rules->index.at = entries;
    rules->index.capacity = capacity;
    return RP_OK;
}

rp_status rpi_rules_index(rp_rules *rules, uint32_t table, uint32_t row) {
    rp_status status = rules->index.count * 2 >= rules->index.capacity ? grow_index(rules) : RP_OK;
    if (status != RP_OK) {
        return status;
    }
    rp_name name = symbol_hash(rules, rpi_row_symbol(rules, table, row));
    name_entry *entry = probe(rules->index.at, rules->index.capacity, table, name);
    if (!entry || entry->row) {
        return entry ? RP_ERROR_FORMAT : RP_ERROR_LIMIT;
    }
    *entry = (name_entry){ name, table, row };
    rules->index.count++;
    return RP_OK;
}

uint32_t rpi_rules_row(const rp_rules *rules, uint32_t table, rp_name name) {
    const name_entry *entry = probe(rules->index.at, rules->index.capacity, table, name);
    return entry ? entry->row : 0;
}

uint32_t rpi_rules_find(const rp_rules *rules, uint32_t kind, rp_name name) {
    uint32_t row = kind < RP_KIND_COUNT ? rpi_rules_row(rules, tables_of_kinds[kind], name) : 0;
    return kind != RP_KIND_ATTRIBUTE || rules->variables.at[row].is_attribute ? row : 0;
}

/* Whether a row is something that a designer defined as that kind. */
static bool is_public(const rp_rules *rules, uint32_t kind, uint32_t row) {
    return row && (kind != RP_KIND_EFFECT || !rules->effects.at[row].owned) &&
           (kind != RP_KIND_ATTRIBUTE || rules->variables.at[row].is_attribute);
}

uint32_t rp_rules_has(const rp_rules *rules, uint32_t kind, rp_name name) {
    return rules && is_public(rules, kind, rpi_rules_find(rules, kind, name));
}

uint32_t rp_rules_names(const rp_rules *rules, uint32_t kind, rp_name *names, uint32_t capacity) {
    if (!rules || kind >= RP_KIND_COUNT) {
        return 0;
    }
    uint32_t table = tables_of_kinds[kind];
    uint32_t count = 0;
    for (uint32_t row = 1; row < rpi_row_count(rules, table); row++) {
        if (is_public(rules, kind, row) && count++ < capacity && names) {
            names[count - 1] = symbol_hash(rules, rpi_row_symbol(rules, table, row));
        }
    }
    return count;
}

uint64_t rp_rules_hash(const rp_rules *rules) {
    return rules ? rules->hash : 0;
}

uint32_t rp_rules_tick_rate(const rp_rules *rules) {
    return rules ? rules->settings.tick_rate : 0;
}

uint64_t rp_rules_button(const rp_rules *rules, const char *name) {
    uint32_t row = rules ? rpi_rules_find(rules, RP_KIND_BUTTON, rp_name_of(name)) : 0;
    return BUTTON_BIT(row);
}

const char *rp_rules_text(const rp_rules *rules, rp_name name) {
    return rules ? symbol_text(rules, rpi_rules_find(rules, RP_KIND_NAME, name)) : "";
}
