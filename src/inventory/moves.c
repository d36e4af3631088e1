/* A move is checked in full before anything changes. The slot that an item leaves is reported first. */
#include "inventory/moves.h"

#include "inventory/checkpoint.h"
#include "inventory/grants.h"
#include "stats/effects.h"

constexpr int DEFAULT_REACH = 2;

static item_state *target_of(const rp_world *world, const transfer *move) {
    return item_in(world, move->taker, move->to);
}

static bool would_overload(rp_world *world, const actor_state *actor, double gain) {
    return gain > 0 && gain > rpi_spare_weight(world, actor);
}

/* Both are lifted out while they are checked, so that neither is in the other's way. */
static uint32_t swap_objection(rp_world *world, const transfer *move, item_state *source, item_state *target) {
    const item_state going = *source;
    const item_state coming = *target;
    double gain = amount_snap(unit_weight(world, source) * going.count - unit_weight(world, target) * coming.count);
    if (move->giver != move->taker &&
        (would_overload(world, move->taker, gain) || would_overload(world, move->giver, -gain))) {
        return RP_REASON_WEIGHT;
    }
    source->type = 0;
    target->type = 0;
    uint32_t objection = rpi_slot_objection(world, move->taker, move->to, &going);
    target->type = going.type;
    objection = objection ? objection : rpi_slot_objection(world, move->giver, move->from, &coming);
    source->type = going.type;
    target->type = coming.type;
    return objection;
}

static uint32_t swap(rp_world *world, const transfer *move, item_state *source, item_state *target) {
    uint32_t objection = move->count < source->count ? RP_REASON_FULL : swap_objection(world, move, source, target);
    if (objection) {
        return objection;
    }
    const item_state going = *source;
    *source = *target;
    *target = going;
    if (move->giver != move->taker) {
        rpi_item_arrive(world, move->giver, source);
        rpi_item_arrive(world, move->taker, target);
    }
    rpi_slot_changed(world, move->giver, move->from, stack_of(world, target));
    rpi_slot_changed(world, move->taker, move->to, stack_of(world, source));
    return 0;
}

/* How many of the move's count will go; 0 leaves the reason in the intake. */
static uint32_t agree_count(rp_world *world, const transfer *move, intake *into, item_state *source) {
    item_state sample = *source;
    sample.count = move->count ? move->count : source->count;
    source->type = sample.count < source->count ? source->type : 0;
    uint32_t count = rpi_room_for(world, into, &sample);
    source->type = sample.type;
    return move->whole && count < sample.count ? 0 : count;
}

static uint32_t move_now(rp_world *world, const transfer *move) {
    item_state *source = slot_at(world, move->giver, move->from);
    item_state *target = target_of(world, move);
    if (target && !rpi_items_alike(world, source, target)) {
        return swap(world, move, source, target);
    }
    bool within = move->giver == move->taker;
    intake into = within ? (intake){ move->taker, move->to, move->from, .spare = UNLIMITED_WEIGHT }
                         : intake_of(world, move->taker, move->to);
    uint32_t count = agree_count(world, move, &into, source);
    if (count == 0) {
        return into.objection;
    }
    item_state part = rpi_slot_take(world, move->giver, move->from, count);
    /* A stack that merges loses its id, so the hand could not find it afterwards. */
    if (within && target && part.id && part.id == move->giver->hand_item &&
        is_active_slot(world, move->taker, move->to)) {
        move->giver->hand = move->to;
    }
    rpi_hand_over(world, &into, &part);
    return 0;
}

/* ---- Moves that remove their own slot ---- */

/* All that `inputs` depend on, through the actor's attributes and effects. */
static change_mask close_over(const rp_world *world, const actor_state *actor, change_mask inputs) {
    for (change_mask known = 0; known != inputs;) {
        known = inputs;
        FOR_EACH (const attribute_state, attribute, world, actor->attributes) {
            change_mask reads = world->rules->attributes.at[attribute->def].reads;
            inputs |= reads && (CHANGE_OF(attribute->variable) & inputs) ? reads : 0;
        }
        FOR_EACH (const effect_state, effect, world, actor->effects) {
            const effect_def *def = def_of(world, effect);
            inputs |= (def->writes | CHANGE_TAGS) & inputs ? def->reads : 0;
        }
    }
    return inputs;
}

static change_mask size_reads(const rp_world *world, const actor_state *actor, uint32_t group) {
    return group ? world->rules->nodes.at[group_def_of(world, actor, group)->count].reads
                 : type_of(world, actor)->slots_read;
}

/* A change to an active slot can bring any of the others in hand. No group may be any. */
static change_mask writes_at(const rp_world *world, const actor_state *actor, uint32_t group, change_mask moved) {
    uint32_t role = group ? role_of(world, actor, group) : ROLE_ACTIVE;
    FOR_SLOTS (slot, world, actor, role == ROLE_ACTIVE ? ROLES(ROLE_ACTIVE) : 0) {
        moved |= rpi_item_writes(world, slot_at(world, actor, slot));
    }
    return role == ROLE_BAG ? 0 : moved;
}

/* False for nearly every move, which spares it the rehearsal. */
static bool may_resize(const rp_world *world, const transfer *move) {
    const item_state *target = target_of(world, move);
    change_mask inputs = close_over(world, move->taker, size_reads(world, move->taker, move->to.group));
    inputs |= target ? close_over(world, move->giver, size_reads(world, move->giver, move->from.group)) : 0;
    if (!inputs) {
        return false;
    }
    change_mask moved = rpi_item_writes(world, slot_at(world, move->giver, move->from));
    moved |= target ? rpi_item_writes(world, target) : 0;
    return inputs & (CHANGE_ITEMS | writes_at(world, move->giver, move->from.group, moved) |
                     writes_at(world, move->taker, move->to.group, moved));
}

static bool is_lost_arrival(rp_world *world, const rp_event *event) {
    const actor_state *actor = event->kind == RP_EVENT_SLOT ? find_actor(world, event->actor) : nullptr;
    bool arrival = event->item.id != event->previous.id ? event->item.id : event->item.count > event->previous.count;
    return actor && arrival && event->slot >= rpi_due_size(world, actor, rpi_find_group(world, actor, event->name));
}

/* Makes the move, sees whether the slots that it filled would remain, and takes it back. */
static uint32_t rehearse(rp_world *world, const transfer *move) {
    checkpoint saved = rpi_checkpoint_begin(world);
    rpi_checkpoint_save_actor(world, &saved, move->giver);
    rpi_checkpoint_save_actor(world, &saved, move->taker);
    uint32_t objection = move_now(world, move);
    uint32_t end = world->pending.events.count;
    rpi_checkpoint_foresee(world, move->giver, false);
    rpi_checkpoint_foresee(world, move->taker, false);
    for (uint32_t index = saved.events; index < end; index++) {
        objection = is_lost_arrival(world, &world->pending.events.at[index]) ? RP_REASON_NO_SLOT : objection;
    }
    rpi_checkpoint_end(world, &saved, true);
    return objection;
}

uint32_t rpi_move_items(rp_world *world, const transfer *move) {
    if (move->to.group && move->to.index != RP_ANY_SLOT && !slot_exists(world, move->taker, move->to)) {
        return RP_REASON_NO_SLOT;
    }
    uint32_t objection = may_resize(world, move) ? rehearse(world, move) : 0;
    return objection || world->failed ? objection : move_now(world, move);
}

/* ---- The ground ---- */

float rpi_reach(rp_world *world, const actor_state *actor) {
    context where = context_of(actor);
    return evaluate_length(world, &where, type_of(world, actor)->reach, DEFAULT_REACH);
}

static float distance_to(const actor_state *actor, const ground_state *lying) {
    return vec3_length(vec3_sub(lying->position, actor->position));
}

static ground_state *nearest_to(const rp_world *world, const actor_state *actor) {
    ground_state *nearest = nullptr;
    FOR_EACH (ground_state, lying, world, world->state.ground) {
        nearest = !nearest || distance_to(actor, lying) < distance_to(actor, nearest) ? lying : nearest;
    }
    return nearest;
}

uint32_t rpi_pick_up(rp_world *world, uint32_t item, const transfer *move) {
    ground_state *lying = item ? rpi_find_on_ground(world, item) : nearest_to(world, move->taker);
    if (!is_alive(move->taker)) {
        return RP_REASON_DEAD;
    }
    if (!lying || lying->item.count < move->count) {
        return RP_REASON_NO_ITEM;
    }
    if (distance_to(move->taker, lying) > rpi_reach(world, move->taker)) {
        return RP_REASON_REACH;
    }
    intake into = intake_of(world, move->taker, move->to);
    uint32_t count = agree_count(world, move, &into, &lying->item);
    if (count == 0) {
        return into.objection;
    }
    item_state part = rpi_ground_take(world, lying, count);
    rpi_hand_over(world, &into, &part);
    return 0;
}

void rpi_drop(rp_world *world, actor_state *actor, slot_ref slot, uint32_t count) {
    item_state part = rpi_slot_take(world, actor, slot, count);
    rpi_ground_put(world, actor, actor->position, &part);
}

void rpi_destroy(rp_world *world, actor_state *actor, slot_ref slot, uint32_t count) {
    item_state part = rpi_slot_take(world, actor, slot, count);
    rpi_item_free(world, &part);
}
