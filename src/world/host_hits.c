/* Hits that the host reports, or asks about. */
#include "combat/damage.h"
#include "state/host.h"
#include "world/commands.h"
#include "world/settle.h"

static const attack_def *first_attack(const rp_rules *rules, const ability_def *ability, uint32_t *flags) {
    FOR_SPAN (const action_def, action, rules->actions, ability->actions) {
        switch (action->kind) {
        case ACTION_DAMAGE:
            return &rules->attacks.at[action->detail];
        case ACTION_HITSCAN:
            return &rules->hitscans.at[action->detail].shot.attack;
        case ACTION_PROJECTILE:
            return &rules->projectiles.at[action->detail].shot.attack;
        case ACTION_EXPLODE:
            *flags = RP_EVENT_RADIAL;
            return &rules->blasts.at[action->detail].attack;
        case ACTION_STRIKE:
            *flags = RP_EVENT_STRIKE;
            return &rules->strikes.at[action->detail].attack;
        default:
            break;
        }
    }
    return nullptr;
}

/* Makes `where` that of the ability, as it runs if it does. */
static rp_status adopt_ability(rp_world *world, const rp_command *command, context *where, const attack_def **attack,
                               uint32_t *flags) {
    uint32_t row = rpi_command_row(world, RP_KIND_ABILITY, command->name);
    const ability_def *ability = &world->rules->abilities.at[row];
    if (!row) {
        return RP_ERROR_NAME;
    }
    *attack = first_attack(world->rules, ability, flags);
    if (!*attack) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "'%s' has no attack in its `do`",
                        rp_rules_text(world->rules, command->name));
    }
    const actor_state *source = find_actor(world, command->source);
    const activation_state *running = source ? rpi_running(world, source, row) : nullptr;
    grant given = {};
    if (source && (running || rpi_find_grant(world, source, row, nullptr, &given))) {
        activation_state idle = { .ability = row, .item = given.item, .updated = world->state.now };
        *where = rpi_activation_context(world, source, running ? running : &idle);
    }
    where->cause = ability->name;
    where->target = command->actor;
    rpi_bind_values(world, where, ability->values, where->values);
    return RP_OK;
}

/* A bone that the rig lacks may still be listed among the actor's zones; if not, it scales by 1. */
static rp_name zone_of(const rp_world *world, const actor_state *target, rp_name bone) {
    FOR_SPAN (const hitbox_def, hitbox, world->rules->hitboxes, rig_of(world, target)->hitboxes) {
        if (symbol_hash(world->rules, hitbox->name) == bone) {
            return symbol_hash(world->rules, hitbox->zone);
        }
    }
    FOR_SPAN (const zone_def, zone, world->rules->zones, type_of(world, target)->zones) {
        if (symbol_hash(world->rules, zone->name) == bone) {
            return bone;
        }
    }
    return 0;
}

/* Without a direction, a hit comes from where its source stands. */
static void locate(const rp_world *world, const rp_command *command, const actor_state *target, hit *blow) {
    const actor_state *source = find_actor(world, command->source);
    rp_vec3 from_source = source ? vec3_sub(target->position, source->position) : vec3(0, 0, 0);
    rp_vec3 direction = rpi_heading_in(world, command->direction);
    rp_vec3 point = rpi_point_in(world, command->point);
    bool has_point = !vec3_equal(point, vec3(0, 0, 0));
    rpi_hit_locate(world, blow, nullptr, has_point ? point : middle_of(world, target),
                   vec3_dot(direction, direction) > 0 ? direction : vec3_normalize(from_source));
    blow->distance = source && has_point ? vec3_distance(eye_of(world, source), point) : vec3_length(from_source);
    blow->bone = command->bone;
    blow->zone = command->zone || !command->bone ? command->zone : zone_of(world, target, command->bone);
}

rp_status rpi_command_hit(rp_world *world, const rp_command *command, hit **blow) {
    const actor_state *target = find_actor(world, command->actor);
    if (!target) {
        return rpi_fail(&world->error, RP_ERROR_STALE, "the target is gone");
    }
    if (command->amount < 0) {
        return rpi_fail(&world->error, RP_ERROR_ARGUMENT, "an amount of damage or healing cannot be negative");
    }
    uint32_t type = command->type ? rpi_command_row(world, RP_KIND_TAG, command->type) : 0;
    const attack_def *attack = world->rules->attacks.at;
    uint32_t flags = 0;
    context *where = nullptr;
    rp_status status = command->type && !type ? RP_ERROR_NAME : command_context(world, command, &where);
    if (status == RP_OK && command->kind == RP_COMMAND_HIT) {
        status = adopt_ability(world, command, where, &attack, &flags);
    }
    if (status != RP_OK) {
        return status;
    }
    *blow =
        begin_hit(world, where, attack, target->handle, flags | (command->zone || command->bone ? RP_EVENT_POINT : 0));
    if (!*blow) {
        return RP_ERROR_MEMORY;
    }
    if ((*blow)->flags) {
        locate(world, command, target, *blow);
    }
    if (command->kind == RP_COMMAND_HIT) {
        rpi_hit_measure(world, *blow);
    } else {
        set_hit_amount(*blow, command->amount, type);
        (*blow)->cause = command->name;
    }
    return RP_OK;
}

rp_status rp_world_preview(rp_world *world, const rp_command *command, rp_event *outcome) {
    if (!world || !command || !outcome || (command->kind != RP_COMMAND_DAMAGE && command->kind != RP_COMMAND_HIT)) {
        return RP_ERROR_ARGUMENT;
    }
    question asked = rpi_question_begin(world);
    hit *blow = nullptr;
    rp_status status = rpi_command_check(world, command);
    if (status == RP_OK && (status = rpi_command_hit(world, command, &blow)) == RP_OK) {
        rpi_hit_preview(world, blow, outcome);
        rpi_event_out(world, outcome);
    }
    return rpi_question_end(world, asked, status);
}
