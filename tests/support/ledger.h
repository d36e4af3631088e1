/* What a game could know of every item without reading the world: slots and the ground from events alone, and totals
 * from the commands that it sent. It holds no addresses, so a copy goes with a snapshot. */
#ifndef RP_TESTS_LEDGER_H
#define RP_TESTS_LEDGER_H

#include <riposte/riposte.h>

enum { LEDGER_GROUPS = 32, LEDGER_SLOTS = 24, LEDGER_GROUND = 512, LEDGER_KINDS = 32 };

typedef struct ledger_group {
    rp_actor actor;
    rp_name name;
    uint32_t size;
    rp_stack slots[LEDGER_SLOTS];
    uint32_t equipped[LEDGER_SLOTS];
} ledger_group;

typedef struct ledger {
    ledger_group groups[LEDGER_GROUPS];
    rp_stack ground[LEDGER_GROUND];
    uint32_t group_count, ground_count;
    struct {
        rp_actor actor;
        uint32_t item;
    } hands[LEDGER_GROUPS];
    rp_name kinds[LEDGER_KINDS];
    int64_t totals[LEDGER_KINDS];
} ledger;

/* Fails if an event's "before" is not what earlier events left there. */
void ledger_hear(ledger *book, const rp_event *event);

/* Items were made, or with a negative count used up. */
void ledger_add(ledger *book, rp_name item, int64_t count);

/* Fails unless the world agrees, and each id is in one place. With `looted`, totals may have risen, and are taken over.
 */
void ledger_audit(ledger *book, rp_world *world, int looted);

#endif
