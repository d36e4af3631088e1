/* The save format, which docs/saves-and-replays.md describes: the field table written as CBOR, with every row of the
 * rules replaced by its name. Reading checks each value by itself; world/migration.c makes them fit together. */
#ifndef RP_STATE_SAVE_H
#define RP_STATE_SAVE_H

#include "base/cbor.h"
#include "state/fields.h"

constexpr int SAVE_VERSION = 1;
#define SAVE_MARK "riposte save"
constexpr int SAVE_PARTS = 8;
constexpr int SAVE_CHECKSUM_SIZE = 9;

/* Far enough from the ends of a `moment` for sums of a few: about a thousand years. */
#define LATEST_TIME ((moment)1 << 52)
/* Still a `moment` at the slowest rate: about sixty years. */
#define LONGEST_DURATION ((moment)1 << 48)

typedef struct save_header {
    uint64_t rules, tick_rate;
    moment now;
    rp_actor actor; /* whose save it is, or 0 for a world's */
} save_header;

/* A save that is being read into a world. A fault is described in the world's error. */
typedef struct loader {
    rp_world *world;
    cbor_reader in;
    save_header header;
    rp_status status;
    moment shift;     /* added to every time on the clock */
    rp_actor adopted; /* what the actor of an actor's save is now called */
    missing_array missing;
    actor_state *holder; /* the actor that is being read */
    list *aside;         /* where its unknown items go; without it, they are reported */
    uint32_t unreported; /* above 0 inside something that is missing, whose parts are not worth reporting */
} loader;

/* Checks the header and the checksum. */
rp_status rpi_load_open(loader *load, rp_world *world, const void *save, size_t size);

/* Reads the next value into a zeroed record. */
void rpi_load_record(loader *load, const state_record *record, void *owner);

/* Reads an item that was kept aside. It is left blank, and reported, if the rules still lack it. */
void rpi_load_aside(loader *load, const aside_state *aside, item_state *item);

/* Reports a name that the rules still have, though not where the save had it. */
void rpi_load_report_row(loader *load, uint32_t kind, uint32_t row);

/* Fails the load, unless it has failed already. Returns false. */
bool rpi_load_refuse(loader *load, const char *what, const char *fault);

#endif
