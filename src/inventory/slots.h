/* Slots and the ground: where stacks may go, and putting them there. Whatever changes a slot reports it through
 * rpi_slot_changed, and leaves the consequences to settling. */
#ifndef RP_INVENTORY_SLOTS_H
#define RP_INVENTORY_SLOTS_H

#include "inventory/items.h"

constexpr int MAX_SLOTS = 65536; /* in one group */

/* Groups are numbered as in a slot_ref, from 1. */
static inline const slot_group_def *group_def_of(const rp_world *world, const actor_state *actor, uint32_t group) {
    return &world->rules->slot_groups.at[type_of(world, actor)->slots.first + group - 1];
}

static inline group_state *group_at(const rp_world *world, const actor_state *actor, uint32_t group) {
    return LIST_AT(group_state, world, actor->groups) + group - 1;
}

static inline list *slots_of(const rp_world *world, const actor_state *actor, uint32_t group) {
    return &group_at(world, actor, group)->slots;
}

static inline uint32_t role_of(const rp_world *world, const actor_state *actor, uint32_t group) {
    return group_def_of(world, actor, group)->role;
}

static inline bool slot_exists(const rp_world *world, const actor_state *actor, slot_ref slot) {
    return slot.group && slot.index < slots_of(world, actor, slot.group)->count;
}

/* The slot must exist, and may be empty. */
static inline item_state *slot_at(const rp_world *world, const actor_state *actor, slot_ref slot) {
    return LIST_AT(item_state, world, *slots_of(world, actor, slot.group)) + slot.index;
}

static inline bool is_active_slot(const rp_world *world, const actor_state *actor, slot_ref slot) {
    return slot_exists(world, actor, slot) && role_of(world, actor, slot.group) == ROLE_ACTIVE;
}

static inline bool same_slot(slot_ref a, slot_ref b) {
    return a.group == b.group && a.index == b.index;
}

#define ROLES(role) (1U << (role))
#define WORN_ROLES (ROLES(ROLE_EQUIPMENT) | ROLES(ROLE_ACTIVE))
#define ALL_ROLES (ROLES(ROLE_BAG) | WORN_ROLES)

/* The first slot from `slot` on whose role is one of `roles`, or no slot. */
static inline slot_ref seek_slot(const rp_world *world, const actor_state *actor, slot_ref slot, uint32_t roles) {
    for (; slot.group <= actor->groups.count; slot = (slot_ref){ slot.group + 1, 0 }) {
        if ((roles & ROLES(role_of(world, actor, slot.group))) && slot_exists(world, actor, slot)) {
            return slot;
        }
    }
    return (slot_ref){};
}

static inline slot_ref next_slot(const rp_world *world, const actor_state *actor, slot_ref slot, uint32_t roles) {
    slot.index++;
    return slot_exists(world, actor, slot) ? slot : seek_slot(world, actor, (slot_ref){ slot.group + 1, 0 }, roles);
}

/* Walks slots, empty ones too, in the order written. */
#define FOR_SLOTS(slot, world, actor, roles)                                                                           \
    for (slot_ref slot = seek_slot(world, actor, (slot_ref){ 1, 0 }, roles); (slot).group;                             \
         (slot) = next_slot(world, actor, slot, roles))

/* How many slots the group should have now. */
uint32_t rpi_due_size(rp_world *world, const actor_state *actor, uint32_t group);

/* These three give 0, no slot and nullptr if there is none. */
uint32_t rpi_find_group(const rp_world *world, const actor_state *actor, rp_name name);
slot_ref rpi_find_slot(const rp_world *world, const actor_state *actor, uint32_t item, uint32_t roles);
ground_state *rpi_find_on_ground(const rp_world *world, uint32_t item);

/* An event about a slot, with what it holds now. */
rp_event *rpi_emit_slot(rp_world *world, uint32_t kind, const actor_state *actor, slot_ref slot);

void rpi_slot_changed(rp_world *world, actor_state *actor, slot_ref slot, rp_stack before);

/* Take `count` from a slot or the ground, as a loose stack. */
item_state rpi_slot_take(rp_world *world, actor_state *actor, slot_ref slot, uint32_t count);
item_state rpi_ground_take(rp_world *world, ground_state *lying, uint32_t count);

/* Puts what is left of a loose stack on the ground. `dropper` may be nullptr. */
void rpi_ground_put(rp_world *world, actor_state *dropper, rp_vec3 position, item_state *item);

/* ---- Where there is room ---- */

/* Bring a group's `filled`, `roomy` and `weight` up to date: with one slot, or with all of an actor's. */
void rpi_room_note(rp_world *world, const actor_state *actor, slot_ref slot, rp_stack before);
void rpi_room_rebuild(rp_world *world, const actor_state *actor);

/* The first slot from `index` on that is empty, or whose stack could hold more. Past the last, or `end`, if none is. */
uint32_t rpi_next_empty(const rp_world *world, group_state *group, uint32_t index, uint32_t end);
uint32_t rpi_next_roomy(const rp_world *world, const group_state *group, uint32_t index);

double rpi_carried_weight(const rp_world *world, const actor_state *actor);

/* ---- What fits ---- */

/* How many of the group's empty slots are taken up by items that need two. */
uint32_t rpi_slots_occupied(const rp_world *world, const actor_state *actor, uint32_t group);

/* The RP_REASON_ why the item may not go in the slot, which is empty, or 0. Weight is not looked at. */
uint32_t rpi_slot_objection(rp_world *world, actor_state *actor, slot_ref slot, const item_state *item);

/* How much more it can carry; UNLIMITED_WEIGHT if it has no limit. */
double rpi_spare_weight(rp_world *world, const actor_state *actor);
constexpr double UNLIMITED_WEIGHT = 1e300;

/* Where loose stacks are going. */
typedef struct intake {
    actor_state *actor;
    slot_ref to;        /* no group is any, and so is RP_ANY_SLOT */
    slot_ref except;    /* where they came from, if that is a slot of the same actor */
    double spare;       /* weight */
    uint32_t objection; /* the last RP_REASON_ why something did not fit */
} intake;

static inline intake intake_of(rp_world *world, actor_state *actor, slot_ref to) {
    return (intake){ .actor = actor, .to = to, .spare = rpi_spare_weight(world, actor) };
}

/* How many of the stack would fit. It is no bigger than a slot holds. */
uint32_t rpi_room_for(rp_world *world, intake *into, const item_state *item);

/* Tops up like stacks, then fills the first empty slots that accept. The rest falls to the ground. Returns the
 * RP_REASON_ why some did, or 0. */
uint32_t rpi_hand_over(rp_world *world, intake *into, item_state *item);

#endif
