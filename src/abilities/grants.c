/* Which abilities an actor has. Nothing is stored: they are read off its effects. */
#include "abilities/abilities.h"

bool rpi_next_grant(const rp_world *world, const actor_state *actor, grant *walk) {
    for (; (actor->hooks & HOOK_ABILITIES) && walk->effect < actor->effects.count; walk->effect++) {
        const effect_state *effect = effect_at(world, actor, walk->effect);
        const effect_def *def = active_def(world, effect);
        if (walk->entry < def->abilities.count + def->combos.count) {
            const uint32_t *refs = world->rules->refs.at;
            bool direct = walk->entry < def->abilities.count;
            walk->ability = direct ? refs[def->abilities.first + walk->entry] : 0;
            walk->combo = direct ? 0 : refs[def->combos.first + walk->entry - def->abilities.count];
            walk->item = effect->item;
            walk->entry++;
            return true;
        }
        walk->entry = 0;
    }
    return false;
}

static bool has_move(const rp_rules *rules, uint32_t combo, uint32_t ability) {
    FOR_SPAN (const combo_move_def, move, rules->combo_moves, rules->combos.at[combo].moves) {
        if (move->to == ability) {
            return true;
        }
    }
    return false;
}

bool rpi_find_grant(const rp_world *world, const actor_state *actor, uint32_t ability, const uint32_t *item,
                    grant *found) {
    for (*found = (grant){ 0 }; ability && rpi_next_grant(world, actor, found);) {
        if ((!item || found->item == *item) &&
            (found->ability == ability || has_move(world->rules, found->combo, ability))) {
            return true;
        }
    }
    *found = (grant){ 0 };
    return false;
}
