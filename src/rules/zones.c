/* Which zones mean something for an actor. */
#include "rules/rules.h"

static bool is_among(const rp_rules *rules, span zones, uint32_t name) {
    FOR_SPAN (const zone_def, zone, rules->zones, zones) {
        if (zone->name == name) {
            return true;
        }
    }
    return false;
}

static bool is_on_hitbox(const rp_rules *rules, span hitboxes, uint32_t name) {
    FOR_SPAN (const hitbox_def, hitbox, rules->hitboxes, hitboxes) {
        if (hitbox->zone == name) {
            return true;
        }
    }
    return false;
}

static bool is_any_zone(const rp_rules *rules, uint32_t name) {
    for (const expression_node *node = rules->nodes.at; node < rules->nodes.at + rules->nodes.count; node++) {
        if (node->op == OP_ZONE && node->id == name) {
            return true;
        }
    }
    return is_among(rules, (span){ 0, rules->zones.count }, name) ||
           is_on_hitbox(rules, (span){ 0, rules->hitboxes.count }, name);
}

uint32_t rp_rules_has_zone(const rp_rules *rules, rp_name type, rp_name zone) {
    uint32_t row = rules ? rpi_rules_find(rules, RP_KIND_ACTOR, type) : 0;
    uint32_t name = row ? rpi_rules_find(rules, RP_KIND_NAME, zone) : 0;
    if (!name) {
        return 0;
    }
    const actor_def *actor = &rules->actors.at[row];
    span hitboxes = rules->rigs.at[actor->rig].hitboxes;
    return hitboxes.count > 0 ? is_on_hitbox(rules, hitboxes, name) || is_among(rules, actor->zones, name)
                              : is_any_zone(rules, name);
}
