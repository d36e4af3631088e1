/* The past poses that go with a keyframe. A save has none, and they cannot be had by playing from an earlier one, since
 * the first shot that was rewound would already go another way. */
#ifndef RP_REPLAY_PAST_POSES_H
#define RP_REPLAY_PAST_POSES_H

#include "replay/journal.h"

/* Adds to `out` all that a world with `history_ticks` remembers after a step. False if memory runs out. */
bool rpi_past_poses_pack(rp_world *world, byte_array *out);

/* Gives them to a world that has just loaded the keyframe. `packed` may be hostile. */
rp_status rpi_past_poses_unpack(rp_world *world, cbor_string packed, byte_array *room);

#endif
