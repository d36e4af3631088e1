#include "world/migration.h"

#include "inventory/inventory.h"
#include "motion/motion.h"
#include "world/rebuild.h"
#include "world/settle.h"

/* ---- Running abilities ---- */

static const action_def *actions_of(const rp_world *world, const activation_state *activation) {
    return &world->rules->actions.at[ability_of(world, activation)->actions.first];
}

bool rpi_timeline_fits(const rp_world *world, const activation_state *activation) {
    const action_def *action = actions_of(world, activation);
    if (activation->marks.count != ability_of(world, activation)->actions.count) {
        return false;
    }
    FOR_EACH (const mark_state, mark, world, activation->marks) {
        if (mark->kind != action++->kind) {
            return false;
        }
    }
    return true;
}

/* Actions have no names, so each new one takes over the next old mark of its kind. One with none is planned afresh,
 * unless its time has passed. `places` gets 1 + the new place of each old mark, or 0. */
static void carry_marks_over(const rp_world *world, const activation_state *activation, list planned,
                             uint32_t *places) {
    const mark_state *old = LIST_AT(mark_state, world, activation->marks);
    for (uint32_t place = 0; place < planned.count; place++) {
        mark_state *mark = LIST_AT(mark_state, world, planned) + place;
        uint32_t index = 0;
        while (index < activation->marks.count && (places[index] || old[index].kind != mark->kind)) {
            index++;
        }
        if (index < activation->marks.count) {
            *mark = old[index];
            places[index] = place + 1;
        } else if (mark->next <= rpi_timeline_position(world, activation)) {
            mark->next = NEVER;
        }
    }
}

static void replan(rp_world *world, const actor_state *actor, activation_state *activation) {
    context where = rpi_activation_context(world, actor, activation);
    activation_state plan = { .ability = activation->ability };
    rpi_timeline_plan(world, &plan, &where);
    uint32_t *places = SCRATCH(uint32_t, world, activation->marks.count);
    if (!places) {
        return;
    }
    carry_marks_over(world, activation, plan.marks, memset(places, 0, activation->marks.count * sizeof *places));
    FOR_EACH (visit_state, visit, world, actor->visits) {
        if (visit->owner == activation->id && visit->mark - 1 < activation->marks.count) {
            visit->mark = places[visit->mark - 1] ? places[visit->mark - 1] : UINT32_MAX;
        }
    }
    rpi_list_free(world, &activation->marks);
    activation->marks = plan.marks;
    activation->duration = plan.duration;
}

static bool is_held_by(const rp_world *world, const activation_state *activation, const effect_state *effect) {
    const action_def *action = actions_of(world, activation);
    FOR_EACH (const mark_state, mark, world, activation->marks) {
        if (effect->def == action++->window && mark->window == effect->id) {
            return true;
        }
    }
    return effect->def == ability_of(world, activation)->grants;
}

/* A timeline that has only been retuned runs out as it was planned. */
static void fit_abilities(rp_world *world, actor_state *actor) {
    FOR_EACH (activation_state, activation, world, actor->activations) {
        if (!rpi_timeline_fits(world, activation)) {
            replan(world, actor, activation);
        }
        moment position = rpi_timeline_position(world, activation);
        FOR_EACH (mark_state, mark, world, activation->marks) {
            mark->next = mark->next > position ? mark->next : position;
        }
        rpi_timeline_schedule(world, actor, activation);
    }
    FOR_EACH (effect_state, effect, world, actor->effects) {
        if (!effect->def || !effect->owner || rpi_find_effect(world, actor, effect->owner)) {
            continue;
        }
        const activation_state *owner = rpi_find_activation(world, actor, effect->owner);
        if (!owner || !is_held_by(world, owner, effect)) {
            rpi_effect_end(world, actor, effect, false);
        }
    }
}

/* ---- Actors ---- */

static void report_lost_attributes(loader *load, list attributes) {
    FOR_EACH (const attribute_state, attribute, load->world, attributes) {
        if (!attribute->def) {
            rpi_load_report_row(load, RP_KIND_ATTRIBUTE, attribute->variable);
        }
    }
}

static bool rules_differ(const loader *load) {
    return load->header.rules != load->world->rules->hash;
}

static bool is_going_well(const loader *load) {
    return load->status == RP_OK && !load->world->failed;
}

/* A pose of another rig is handed back, until the host gives the next. */
static void fit_pose(rp_world *world, actor_state *actor) {
    const rig_def *rig = rig_of(world, actor);
    if (actor->host_pose.count != rig->hitboxes.count && actor->host_pose.count != part_count(rig)) {
        rpi_list_free(world, &actor->host_pose);
    }
    if (actor->host_pose.count != rig->hitboxes.count + actor->past_sockets.count) {
        rpi_list_free(world, &actor->past_sockets);
    }
}

static void fit_actor(loader *load, actor_state *actor) {
    fit_pose(load->world, actor);
    fit_abilities(load->world, actor);
    if (rules_differ(load)) {
        report_lost_attributes(load, actor->attributes);
        rpi_actor_retune(load->world, actor);
    }
}

/* Fits the actors in a range of places, whose derived fields have been rebuilt. Settling may spawn more, or remove
 * some.
 */
static void fit_actors(rehousing *moving, uint32_t first, uint32_t end) {
    loader *load = moving->load;
    rp_world *world = load->world;
    for (uint32_t place = first; place < end && is_going_well(load); place++) {
        if (actor_at(world, place)->type) {
            fit_actor(load, actor_at(world, place));
        }
    }
    rpi_run_due(world);
    for (uint32_t place = first; place < end && is_going_well(load) && rules_differ(load); place++) {
        if (actor_at(world, place)->type) {
            rpi_inventory_resize(world, actor_at(world, place));
        }
    }
    if (is_going_well(load)) {
        rpi_rehouse(moving);
        rpi_run_due(world);
    }
    forget_instant(world);
}

void rpi_migrate_actor(loader *load, actor_state *actor) {
    rehousing moving = { load };
    uint32_t place = place_of(actor->handle);
    rpi_evict_from_actor(&moving, actor);
    if (is_going_well(load)) {
        rpi_actor_rebuild(load->world, actor);
        rpi_pose_cut(load->world, actor);
        fit_actors(&moving, place, place + 1);
    }
}

/* Teams go by number. One that the rules no longer list plays on, since actors belong to it. */
static void fit_teams(rp_world *world) {
    list *teams = &world->state.match.teams;
    uint32_t listed = world->rules->settings.match.teams.count;
    if (teams->count > 0 && teams->count < listed) {
        rpi_list_insert(world, teams, teams->count, listed - teams->count, sizeof(team_state));
    }
}

void rpi_migrate_world(loader *load) {
    rp_world *world = load->world;
    rehousing moving = { load };
    FOR_EACH (actor_state, actor, world, world->state.actors) {
        rp_actor handle = actor->handle;
        rpi_evict_from_actor(&moving, actor);
        if (!actor->type) {
            rpi_record_free(world, &rpi_actor_record, actor);
            actor->handle = handle;
        }
    }
    rpi_evict_from_ground(&moving);
    fit_teams(world);
    if (!is_going_well(load)) {
        return;
    }
    rpi_poses_restored(world);
    rpi_world_rebuild(world);
    FOR_EACH (ground_state, lying, world, world->state.ground) {
        if (rules_differ(load)) {
            rpi_item_retune(world, nullptr, &lying->item);
        }
    }
    fit_actors(&moving, 1, world->state.actors.count);
}
