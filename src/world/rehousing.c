/* Items are conserved through a change of rules. One that can no longer stay in its slot is given to its holder again,
 * and one that was kept aside comes back the same way. */
#include "base/error.h"
#include "inventory/slots.h"
#include "world/migration.h"
#include "world/rebuild.h"
#include "world/validation.h"

static void evict(rehousing *moving, item_state *item, uint32_t count, stray where) {
    rp_world *world = moving->load->world;
    stray *added = count > 0 ? LIST_PUSH(stray, world, &moving->strays) : nullptr;
    if (added) {
        moving->new_stacks += (count - 1) / item_def_of(world, item)->stack;
        *added = where;
        added->item = rpi_item_split(world, item, count);
    }
}

static uint32_t surplus(const rp_world *world, const item_state *item) {
    uint32_t limit = item_def_of(world, item)->stack;
    return item->count > limit ? item->count - limit : 0;
}

static stray beside(const actor_state *actor) {
    return (stray){ .holder = actor->type ? actor->handle : 0, .position = actor->position };
}

/* It gets a new id, since it may have waited in another world. */
static void recall_aside(rehousing *moving, list *aside, const actor_state *holder) {
    rp_world *world = moving->load->world;
    uint32_t kept = 0;
    FOR_EACH (aside_state, waiting, world, *aside) {
        item_state item = {};
        rpi_load_aside(moving->load, waiting, &item);
        if (!item.type || !rpi_validate_item(moving->load, &item)) {
            LIST_AT(aside_state, world, *aside)[kept++] = *waiting;
            continue;
        }
        stray where = holder ? beside(holder) : (stray){ .position = waiting->position };
        where.group = waiting->group;
        where.index = waiting->index;
        item.id = 0;
        evict(moving, &item, item.count, where);
        rpi_list_free(world, &waiting->item);
    }
    rpi_list_remove(world, aside, kept, aside->count - kept, sizeof(aside_state));
}

/* Returns where the selection is among the new groups. */
static slot_ref follow_selection(const rp_world *world, const actor_state *actor, slot_ref slot, list old_groups) {
    uint32_t name = slot.group ? LIST_AT(group_state, world, old_groups)[slot.group - 1].name : 0;
    slot.group = name ? rpi_find_group(world, actor, symbol_hash(world->rules, name)) : 0;
    return slot_exists(world, actor, slot) && role_of(world, actor, slot.group) == ROLE_ACTIVE ? slot : (slot_ref){};
}

static void move_group(rehousing *moving, actor_state *actor, group_state *old) {
    rp_world *world = moving->load->world;
    uint32_t group = old->name ? rpi_find_group(world, actor, symbol_hash(world->rules, old->name)) : 0;
    bool stays = group && slots_of(world, actor, group)->count == 0;
    expression accepts = stays ? group_def_of(world, actor, group)->accepts : 0;
    FOR_EACH (item_state, item, world, old->slots) {
        bool fits = stays && (!accepts || rpi_tags_match(world->rules, accepts, item_def_of(world, item)->tags));
        evict(moving, item, fits ? surplus(world, item) : item->count, beside(actor));
    }
    rpi_list_free(world, &old->roomy);
    if (stays) {
        *slots_of(world, actor, group) = old->slots;
        return;
    }
    if (old->name && actor->type) {
        rpi_load_report_row(moving->load, RP_KIND_NAME, old->name);
    }
    rpi_list_free(world, &old->slots);
}

static void leave_aside_on_ground(rp_world *world, actor_state *actor) {
    FOR_EACH (aside_state, waiting, world, actor->aside) {
        aside_state *lying = LIST_PUSH(aside_state, world, &world->state.aside);
        if (lying) {
            *lying = (aside_state){ .item = waiting->item, .position = actor->position };
            waiting->item = (list){};
        }
    }
}

void rpi_evict_from_actor(rehousing *moving, actor_state *actor) {
    rp_world *world = moving->load->world;
    list old_groups = actor->groups;
    actor->groups = (list){};
    FOR_SPAN (const slot_group_def, def, world->rules->slot_groups, type_of(world, actor)->slots) {
        group_state *group = LIST_PUSH(group_state, world, &actor->groups);
        if (group) {
            group->name = def->name;
        }
    }
    FOR_EACH (group_state, old, world, old_groups) {
        move_group(moving, actor, old);
    }
    actor->hand = follow_selection(world, actor, actor->hand, old_groups);
    actor->pending = follow_selection(world, actor, actor->pending, old_groups);
    actor->pending_item = actor->pending.group ? actor->pending_item : 0;
    rpi_list_free(world, &old_groups);
    if (actor->type) {
        recall_aside(moving, &actor->aside, actor);
    } else {
        leave_aside_on_ground(world, actor);
    }
}

void rpi_evict_from_ground(rehousing *moving) {
    rp_world *world = moving->load->world;
    list *ground = &world->state.ground;
    uint32_t kept = 0;
    FOR_EACH (ground_state, lying, world, *ground) {
        evict(moving, &lying->item, surplus(world, &lying->item), (stray){ .position = lying->position });
        if (lying->item.type) {
            LIST_AT(ground_state, world, *ground)[kept++] = *lying;
        }
    }
    rpi_list_remove(world, ground, kept, ground->count - kept, sizeof(ground_state));
    recall_aside(moving, &world->state.aside, nullptr);
}

static void rehouse(rp_world *world, stray *lost) {
    actor_state *holder = find_actor(world, lost->holder);
    rpi_item_retune(world, nullptr, &lost->item);
    if (!holder) {
        rpi_ground_put(world, nullptr, lost->position, &lost->item);
        return;
    }
    intake into = { holder, { rpi_find_group(world, holder, lost->group), lost->index }, .spare = UNLIMITED_WEIGHT };
    if (!into.to.group || rpi_room_for(world, &into, &lost->item) < lost->item.count) {
        into.to = (slot_ref){};
    }
    rpi_hand_over(world, &into, &lost->item);
}

void rpi_rehouse(rehousing *moving) {
    rp_world *world = moving->load->world;
    if (moving->new_stacks > MAX_NEW_STACKS) {
        moving->load->status =
            rpi_fail(&world->error, RP_ERROR_LIMIT,
                     "under these rules the saved items would make more than %d new stacks", MAX_NEW_STACKS);
        return;
    }
    FOR_EACH (stray, lost, world, moving->strays) {
        rehouse(world, lost);
    }
    rpi_list_free(world, &moving->strays);
}
