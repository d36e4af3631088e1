/* What can be done to any record of the field table: naming, freeing and moving it. */
#include "state/actors.h"
#include "state/save.h"
#include "state/timers.h"

/* Less than this is not worth moving everything for. */
constexpr int TOLERATED_FREE_BYTES = 32768;

/* No amount comes near it, and a product of a few such is still finite. */
constexpr double LARGEST_AMOUNT = 1e50;

const state_field *rpi_record_key(const state_record *record) {
    FOR_FIELDS (field, record) {
        if (field->type == FIELD_KEY) {
            return field;
        }
    }
    return nullptr;
}

constexpr uint32_t NO_ROW = UINT32_MAX;
#define SYMBOL_IN(table, row) ((row) < (table).count ? (table).at[row].name : NO_ROW)

static uint32_t symbol_of(const rp_rules *rules, uint32_t kind, uint32_t row) {
    switch (kind) {
    case RP_KIND_ACTOR:
        return SYMBOL_IN(rules->actors, row);
    case RP_KIND_ITEM:
        return SYMBOL_IN(rules->items, row);
    case RP_KIND_PERK:
        return SYMBOL_IN(rules->perks, row);
    case RP_KIND_EFFECT:
        return SYMBOL_IN(rules->effects, row);
    case RP_KIND_ABILITY:
        return SYMBOL_IN(rules->abilities, row);
    case RP_KIND_COMBO:
        return SYMBOL_IN(rules->combos, row);
    case RP_KIND_PROJECTILE:
        return SYMBOL_IN(rules->projectiles, row);
    case RP_KIND_ATTRIBUTE:
    case RP_KIND_VALUE:
        return SYMBOL_IN(rules->variables, row);
    case RP_KIND_BUTTON:
        return SYMBOL_IN(rules->buttons, row);
    default:
        return row < rules->symbols.count ? row : NO_ROW;
    }
}

const char *rpi_row_text(const rp_rules *rules, uint32_t kind, uint32_t row) {
    return row ? rules->text.at + rules->symbols.at[symbol_of(rules, kind, row)].text : "";
}

bool rpi_field_allows(const rp_rules *rules, const state_field *field, uint64_t bits) {
    moment time = (moment)bits;
    double amount;
    float real;
    store_bits(&amount, sizeof amount, bits);
    store_bits(&real, sizeof real, bits);
    switch (field->type) {
    case FIELD_ROW:
    case FIELD_KEY:
        return symbol_of(rules, field->detail, (uint32_t)bits) != NO_ROW;
    case FIELD_BUTTONS:
        return rules->buttons.count > MAX_BUTTONS || bits >> (rules->buttons.count - 1) == 0;
    case FIELD_TIME:
    case FIELD_DEADLINE:
        return time == NEVER ? field->type == FIELD_DEADLINE : time >= -LATEST_TIME && time <= LATEST_TIME;
    case FIELD_DURATION:
        return time == NEVER || (time >= -1 && time <= LONGEST_DURATION);
    case FIELD_AMOUNT:
        return number_abs(amount) <= LARGEST_AMOUNT;
    case FIELD_FLOAT:
        return float_is_finite(real) && (real >= 0 || field->detail == MAY_BE_NEGATIVE);
    case FIELD_VECTOR:
    case FIELD_DIRECTION:
        return vec3_in_range(vec3(real, 0, 0));
    case FIELD_FLAGS:
        return (bits & field->detail) == bits;
    default:
        return (field->size == sizeof bits || bits >> field->size * 8 == 0) &&
               (!field->detail || bits <= field->detail);
    }
}

/* How many lists a field is. */
static size_t lists_in(const state_field *field) {
    bool is_list = field->type == FIELD_BYTES || (field->record && field->type != FIELD_RECORD);
    return is_list ? field->size / sizeof(list) : 0;
}

typedef void list_visitor(rp_world *world, list *items, size_t element_size, void *data);

/* `enter` sees a list before the lists inside it, and `leave` after them. Either may be nullptr. */
typedef struct list_walk {
    list_visitor *enter, *leave;
    void *data;
} list_walk;

static bool has_lists(const state_record *record) {
    FOR_FIELDS (field, record) {
        if (field->record || field->type == FIELD_BYTES) {
            return true;
        }
    }
    return false;
}

static void visit_lists(rp_world *world, const state_record *record, void *owner, const list_walk *walk);

static void visit_list(rp_world *world, const state_field *field, list *items, const list_walk *walk) {
    const state_record *record = field->record;
    size_t size = record ? record->size : 1;
    if (walk->enter) {
        walk->enter(world, items, size, walk->data);
    }
    if (record && field->type == FIELD_LIST && has_lists(record)) {
        for (uint32_t index = 0; index < items->count; index++) {
            visit_lists(world, record, element_at(world, *items, record, index), walk);
        }
    }
    if (walk->leave) {
        walk->leave(world, items, size, walk->data);
    }
}

static void visit_lists(rp_world *world, const state_record *record, void *owner, const list_walk *walk) {
    FOR_FIELDS (field, record) {
        if (field->type < FIELD_BYTES) {
            continue;
        }
        if (field->type == FIELD_RECORD) {
            visit_lists(world, field->record, FIELD_IN(void, owner, field), walk);
        }
        list *lists = FIELD_IN(list, owner, field);
        for (size_t number = lists_in(field); number > 0; number--, lists++) {
            if (lists->block) {
                visit_list(world, field, lists, walk);
            }
        }
    }
}

static void free_list(rp_world *world, list *items, size_t, void *) {
    rpi_list_free(world, items);
}

void rpi_record_free(rp_world *world, const state_record *record, void *owner) {
    visit_lists(world, record, owner, &(list_walk){ nullptr, free_list, nullptr });
    memset(owner, 0, record->size);
}

static void measure_list(rp_world *, list *items, size_t element_size, void *total) {
    *(uint64_t *)total += items->count > 0 ? rpi_block_bytes(items->count * (uint64_t)element_size) : 0;
}

static void move_list(rp_world *world, list *items, size_t element_size, void *destination) {
    list moved = {};
    rpi_list_assign(destination, &moved, LIST_AT(void, world, *items), items->count, element_size);
    *items = moved;
}

void rpi_record_unshare(rp_world *world, const state_record *record, void *copy) {
    visit_lists(world, record, copy, &(list_walk){ move_list, nullptr, world });
}

static void drop_timers_of_the_gone(rp_world *world, list *bucket) {
    uint32_t kept = 0;
    FOR_EACH (timer, reminder, world, *bucket) {
        if (actor_at(world, timer_place(reminder))->type) {
            LIST_AT(timer, world, *bucket)[kept++] = *reminder;
        }
    }
    rpi_list_remove(world, bucket, kept, bucket->count - kept, sizeof(timer));
}

/* The actors' own block is left out of the comparison, as its vacant places are left out of a snapshot. */
static bool is_wasteful(const rp_world *world) {
    uint64_t free_bytes = world->state.free_bytes;
    if (free_bytes < TOLERATED_FREE_BYTES) {
        return false;
    }
    uint64_t used = 0;
    for (uint32_t chunk = 0; chunk < ARENA_CHUNKS; chunk++) {
        used += world->heap.used[chunk];
    }
    return 3 * free_bytes > used - free_bytes - rpi_list_room(world, world->state.actors);
}

void rpi_heap_tidy(rp_world *world) {
    if (!is_wasteful(world)) {
        return;
    }
    for (uint32_t tick = 0; tick < WHEEL_TICKS; tick++) {
        drop_timers_of_the_gone(world, &world->state.wheel[tick]);
    }
    uint64_t needed = 0;
    visit_lists(world, &rpi_world_record, &world->state, &(list_walk){ nullptr, measure_list, &needed });

    /* Only its heap is used. With the room reserved, no move can fail. */
    rp_world tidy = { .desc.allocator = world->desc.allocator };
    if (!rpi_heap_reset(&tidy) || !rpi_arena_reserve(&tidy.heap, &tidy.desc.allocator, needed)) {
        rpi_arena_free(&tidy.heap, &tidy.desc.allocator);
        return;
    }
    visit_lists(world, &rpi_world_record, &world->state, &(list_walk){ nullptr, move_list, &tidy });
    rpi_arena_free(&world->heap, &world->desc.allocator);
    world->heap = tidy.heap;
    locate_actors(world);
    memset(world->state.free_blocks, 0, sizeof world->state.free_blocks);
    world->state.free_bytes = 0;
}
