#include "support/ledger.h"

#include <string.h>

#include "support/testing.h"

static ledger_group *group_of(ledger *book, const rp_event *event) {
    for (ledger_group *group = book->groups; group < book->groups + book->group_count; group++) {
        if (group->actor == event->actor && group->name == event->name) {
            return group;
        }
    }
    assert_true(book->group_count < LEDGER_GROUPS);
    book->groups[book->group_count] = (ledger_group){ event->actor, event->name };
    return &book->groups[book->group_count++];
}

static uint32_t *hand_of(ledger *book, rp_actor actor) {
    uint32_t index = 0;
    while (book->hands[index].actor && book->hands[index].actor != actor) {
        index++;
    }
    book->hands[index].actor = actor;
    return &book->hands[index].item;
}

static void assert_same_stack(rp_stack a, rp_stack b) {
    assert_memory_equal(&a, &b, sizeof a);
}

static void hear_ground(ledger *book, const rp_event *event) {
    uint32_t index = 0;
    while (index < book->ground_count && book->ground[index].id != event->previous.id) {
        index++;
    }
    assert_true(index < LEDGER_GROUND - 1);
    assert_same_stack(book->ground[index], event->previous);
    book->ground[index] = event->item;
    book->ground_count += !event->previous.id;
    if (!event->item.id) {
        memmove(&book->ground[index], &book->ground[index + 1], (book->ground_count-- - index) * sizeof(rp_stack));
    }
}

/* A begin finds nothing there, and an end finds what began. */
static void hear_pair(uint32_t *held, const rp_event *event, int begins) {
    assert_int_equal(*held, begins ? 0 : event->item.id);
    *held = begins ? event->item.id : 0;
}

void ledger_hear(ledger *book, const rp_event *event) {
    if (event->kind == RP_EVENT_SLOT && !event->actor) {
        hear_ground(book, event);
    } else if (event->kind == RP_EVENT_SLOT) {
        ledger_group *group = group_of(book, event);
        assert_true(event->slot < group->size);
        assert_same_stack(group->slots[event->slot], event->previous);
        group->slots[event->slot] = event->item;
    } else if (event->kind == RP_EVENT_RESIZED) {
        assert_true(event->slot <= LEDGER_SLOTS);
        group_of(book, event)->size = event->slot;
    } else if (event->kind == RP_EVENT_EQUIPPED || event->kind == RP_EVENT_UNEQUIPPED) {
        hear_pair(&group_of(book, event)->equipped[event->slot], event, event->kind == RP_EVENT_EQUIPPED);
    } else if (event->kind == RP_EVENT_ACTIVATED || event->kind == RP_EVENT_DEACTIVATED) {
        hear_pair(hand_of(book, event->actor), event, event->kind == RP_EVENT_ACTIVATED);
    }
}

static uint32_t kind_of(ledger *book, rp_name item) {
    uint32_t index = 0;
    while (book->kinds[index] && book->kinds[index] != item) {
        index++;
    }
    book->kinds[index] = item;
    return index;
}

void ledger_add(ledger *book, rp_name item, int64_t count) {
    book->totals[kind_of(book, item)] += count;
}

enum { ID_BUCKETS = 2048 };

typedef struct census {
    int64_t totals[LEDGER_KINDS];
    uint32_t ids[ID_BUCKETS];
} census;

static void count_stack(ledger *book, census *found, const rp_slot_info *actual, rp_stack heard) {
    assert_same_stack(actual->item, heard);
    if (!heard.id) {
        return;
    }
    assert_in_range(heard.count, 1, actual->limit);
    found->totals[kind_of(book, heard.name)] += heard.count;
    uint32_t bucket = heard.id * 7 % ID_BUCKETS;
    for (; found->ids[bucket]; bucket = (bucket + 1) % ID_BUCKETS) {
        assert_int_not_equal(found->ids[bucket], heard.id);
    }
    found->ids[bucket] = heard.id;
}

static void audit_group(ledger *book, census *found, const rp_world *world, const ledger_group *group) {
    rp_slot_info slots[LEDGER_SLOTS];
    rp_slot_query query = { .group = group->name };
    assert_int_equal(rp_actor_slots(world, group->actor, &query, slots, LEDGER_SLOTS), group->size);
    for (uint32_t index = 0; index < group->size; index++) {
        count_stack(book, found, &slots[index], group->slots[index]);
        assert_true(!group->equipped[index] || group->equipped[index] == slots[index].item.id);
    }
}

void ledger_audit(ledger *book, rp_world *world, int looted) {
    census found = {};
    for (uint32_t index = 0; index < book->group_count; index++) {
        audit_group(book, &found, world, &book->groups[index]);
    }
    rp_slot_info ground[LEDGER_GROUND];
    assert_int_equal(rp_world_ground(world, ground, LEDGER_GROUND), book->ground_count);
    for (uint32_t index = 0; index < book->ground_count; index++) {
        count_stack(book, &found, &ground[index], book->ground[index]);
    }
    for (uint32_t index = 0; book->hands[index].actor; index++) {
        rp_inventory_info info;
        rp_actor_inventory(world, book->hands[index].actor, &info);
        assert_int_equal(info.current.item.id, book->hands[index].item);
    }
    for (uint32_t kind = 0; kind < LEDGER_KINDS; kind++) {
        assert_true(looted ? found.totals[kind] >= book->totals[kind] : found.totals[kind] == book->totals[kind]);
        book->totals[kind] = found.totals[kind];
    }
}
