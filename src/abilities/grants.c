/* Which abilities an actor has. Nothing is stored: they are read off its effects. */
#include "abilities/abilities.h"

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
    for (*found = (grant){}; ability && next_grant(world, actor, found);) {
        if ((!item || found->item == *item) &&
            (found->ability == ability || has_move(world->rules, found->combo, ability))) {
            return true;
        }
    }
    *found = (grant){};
    return false;
}
