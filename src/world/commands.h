/* The way into a world: every call that changes one passes between `enter` and `leave`. */
#ifndef RP_WORLD_COMMANDS_H
#define RP_WORLD_COMMANDS_H

#include "base/error.h"
#include "state/actors.h"

/* Positions stop well short of what a hit scene takes, so that whatever is made from them fits too. */
constexpr float MAX_POSITION = 1e7f;

/* Sets of the kinds of command that act on one actor as its player would. */
#define PLAYER_COMMANDS                                                                                                \
    (1U << RP_COMMAND_MOVE | 1U << RP_COMMAND_DROP | 1U << RP_COMMAND_SELECT | 1U << RP_COMMAND_SORT |                 \
     1U << RP_COMMAND_USE | 1U << RP_COMMAND_PICK_UP)
constexpr uint32_t ABILITY_COMMANDS = 1U << RP_COMMAND_START | 1U << RP_COMMAND_CANCEL | 1U << RP_COMMAND_ADVANCE;

/* Refuses a call from a hook or on a failed world, and reserves the memory that an ordinary command needs. */
rp_status rpi_world_enter(rp_world *world);

/* Puts new events into the host's axes. Returns `status`, unless memory ran out. */
rp_status rpi_world_leave(rp_world *world, rp_status status);

/* A read that works things out passes between these instead. It may come from a hook, and leaves no trace. */
typedef struct question {
    lineage cause;
    bool busy, failed;
} question;
question rpi_question_begin(rp_world *world);
rp_status rpi_question_end(rp_world *world, question asked, rp_status status);

/* Makes room for one more actor of a type, or describes the failure. */
rp_status rpi_reserve_actor(rp_world *world, uint32_t type);

/* Whether a point or a velocity in the host's units is finite and within MAX_POSITION. */
bool rpi_point_is_valid(const rp_world *world, rp_vec3 point);

/* A finite direction in the host's axes, as a unit vector in ours. Zero stays zero. */
rp_vec3 rpi_heading_in(const rp_world *world, rp_vec3 direction);

/* Checks every number in a command, whatever its kind reads. */
rp_status rpi_command_check(rp_world *world, const rp_command *command);

/* Checks a command and does it, leaving what follows from it queued. */
rp_status rpi_command_perform(rp_world *world, rp_command *command);

/* One command, or the several of a transaction, with all that follows. */
rp_status rpi_world_change(rp_world *world, rp_command *commands, uint32_t count);

/* The hit that an RP_COMMAND_DAMAGE, _HIT or _HEAL stands for, measured and not yet queued. */
rp_status rpi_command_hit(rp_world *world, const rp_command *command, hit **blow);

/* In which a command's source, which may be nobody, acts. It lasts for the instant. */
static inline rp_status command_context(rp_world *world, const rp_command *command, context **where) {
    const actor_state *source = find_actor(world, command->source);
    if (command->source && !source) {
        rpi_fail(&world->error, RP_ERROR_STALE, "the source is gone");
        return RP_ERROR_STALE;
    }
    *where = SCRATCH(context, world, 1);
    if (!*where) {
        return RP_ERROR_MEMORY;
    }
    set_context(*where, source);
    return RP_OK;
}

#endif
