/* Documents. Nodes never change once they are made, so aliases, merges and `extends` share them freely. */
#ifndef RP_COMPILER_DOCUMENT_H
#define RP_COMPILER_DOCUMENT_H

#include "base/arena.h"
#include "compiler/log.h"

/* More flags of a node. */
enum {
    NODE_NULL = 1 << 8,  /* empty because it says `null`, not because it was left out */
    NODE_FAULTY = 1 << 9 /* its fault is already reported */
};

/* Where nodes come from, and where failing to make one is noted. */
typedef struct workspace {
    fault_log log;
    arena memory;
} workspace;

void *rpi_take(workspace *space, size_t size);
char *rpi_copy_text(workspace *space, const char *text, size_t length);

/* A copy of a map or a list with other entries, or nullptr. */
rp_node *rpi_with_entries(workspace *space, const rp_node *node, const rp_entry *entries, uint32_t count);

void rpi_workspace_free(workspace *space);

/* Entries in the order added, found by key in constant time. */
typedef struct keyed_entries {
    ARRAY(rp_entry) entries;
    uint32_t *slots; /* 1 + an index, or 0 */
    uint32_t slot_count;
} keyed_entries;

rp_entry *rpi_keyed_find(const keyed_entries *keyed, const char *key);

/* The entry with this key's text; a new one has no value. nullptr if the work has to stop. */
rp_entry *rpi_keyed_add(workspace *space, keyed_entries *keyed, const rp_node *key);
void rpi_keyed_free(workspace *space, keyed_entries *keyed);

/* What the limits apply to. An include starts from its includer's. */
typedef struct source_size {
    uint64_t bytes, nodes, weight;
} source_size;

struct rp_document {
    workspace space;
    const char *file;
    const rp_node *root;
    source_size size;
    uint64_t digest;                /* of its scalars and their lines */
    bool broken;                    /* a fault has left no tree worth compiling */
    ARRAY(const rp_node *) pending; /* the maps and lists that are open, each followed by its children so far */
    uint32_t open[RP_MAX_SOURCE_DEPTH], depth;
};

/* The bytes of a file, to be freed, or nullptr with a fault in the log. */
char *rpi_read_file(fault_log *log, const char *path, size_t *size);

#endif
