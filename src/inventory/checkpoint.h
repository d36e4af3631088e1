/* Trying a change to inventory, and taking it back. Nothing may settle in between, and checkpoints may nest. */
#ifndef RP_INVENTORY_CHECKPOINT_H
#define RP_INVENTORY_CHECKPOINT_H

#include "inventory/slots.h"

typedef struct checkpoint {
    LIST(actor_state) actors;
    LIST(ground_state) ground;
    bool has_ground;
    uint32_t next_item;
    uint64_t loot_rolls;
    lineage cause;
    uint32_t events, jobs, unsettled, reactions, ripples;
} checkpoint;

/* Only what has been saved may change, so the cost is that of the actors involved, not of the world. */
checkpoint rpi_checkpoint_begin(const rp_world *world);
void rpi_checkpoint_save_actor(rp_world *world, checkpoint *saved, const actor_state *actor);
void rpi_checkpoint_save_ground(rp_world *world, checkpoint *saved);

/* With `undo`, puts everything back; the lists of the saved actors move. */
void rpi_checkpoint_end(rp_world *world, checkpoint *saved, bool undo);

/* Works out attributes and tags from the slots of a saved actor, as rpi_grants_look_ahead does, and with `clamp` to the
 * end. Nobody else hears of it, so the checkpoint must be undone. */
void rpi_checkpoint_foresee(rp_world *world, actor_state *actor, bool clamp);

#endif
