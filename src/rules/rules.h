/* A compiled rule set: immutable tables that refer to each other by row. Row 0 of every table is blank and means none.
 * Rules are validated when they are made, so the runtime follows references without checking them. */
#ifndef RP_RULES_RULES_H
#define RP_RULES_RULES_H

#include <riposte/hitscene.h>
#include <riposte/rules.h>

#include "base/memory.h"
#include "rules/definitions.h"
#include "rules/match.h"
#include "rules/rig.h"

#define RULES_TABLES(X)                                                                                                \
    X(char, text)                                                                                                      \
    X(symbol_def, symbols)                                                                                             \
    X(uint32_t, refs)                                                                                                  \
    X(expression_node, nodes)                                                                                          \
    X(tag_def, tags)                                                                                                   \
    X(variable_def, variables)                                                                                         \
    X(button_def, buttons)                                                                                             \
    X(curve_point, curve_points)                                                                                       \
    X(curve_def, curves)                                                                                               \
    X(value_def, values)                                                                                               \
    X(assignment_def, assignments)                                                                                     \
    X(zone_def, zones)                                                                                                 \
    X(step_def, steps)                                                                                                 \
    X(damage_part_def, damage_parts)                                                                                   \
    X(attack_def, attacks)                                                                                             \
    X(contact_def, contacts)                                                                                           \
    X(hitscan_def, hitscans)                                                                                           \
    X(projectile_def, projectiles)                                                                                     \
    X(blast_def, blasts)                                                                                               \
    X(strike_def, strikes)                                                                                             \
    X(find_def, finds)                                                                                                 \
    X(push_def, pushes)                                                                                                \
    X(spawn_def, spawns)                                                                                               \
    X(apply_def, applies)                                                                                              \
    X(start_def, starts)                                                                                               \
    X(signal_def, signals)                                                                                             \
    X(give_def, gives)                                                                                                 \
    X(action_def, actions)                                                                                             \
    X(attribute_def, attributes)                                                                                       \
    X(modifier_def, modifiers)                                                                                         \
    X(trigger_def, triggers)                                                                                           \
    X(effect_def, effects)                                                                                             \
    X(cooldown_def, cooldowns)                                                                                         \
    X(ability_def, abilities)                                                                                          \
    X(combo_move_def, combo_moves)                                                                                     \
    X(combo_def, combos)                                                                                               \
    X(slot_group_def, slot_groups)                                                                                     \
    X(item_def, items)                                                                                                 \
    X(perk_def, perks)                                                                                                 \
    X(set_bonus_def, set_bonuses)                                                                                      \
    X(set_def, sets)                                                                                                   \
    X(loot_entry_def, loot_entries)                                                                                    \
    X(loot_def, loot)                                                                                                  \
    X(rp_hitbox, shapes)                                                                                               \
    X(hitbox_def, hitboxes)                                                                                            \
    X(rp_hitbox, frames)                                                                                               \
    X(animation_def, animations)                                                                                       \
    X(clip_def, clips)                                                                                                 \
    X(clip_alias_def, clip_aliases)                                                                                    \
    X(rp_level_box, level_boxes)                                                                                       \
    X(rp_level_triangle, level_triangles)                                                                              \
    X(spot_def, spots)                                                                                                 \
    X(player_def, players)                                                                                             \
    X(team_def, teams)                                                                                                 \
    X(prop_def, props)                                                                                                 \
    X(rig_def, rigs)                                                                                                   \
    X(actor_def, actors)

typedef struct rules_settings {
    uint32_t tick_rate;
    uint32_t friendly_fire, self_damage;
    ROW(variables) health, speed, time_scale; /* the attributes that the runtime knows by name */
    match_def match;
} rules_settings;

/* Names are hashed with no secret, so someone could choose ones that crowd a table. Honest ones never come near this.
 */
constexpr int MAX_PROBES = 512;

typedef struct name_entry {
    rp_name name;
    uint32_t table, row;
} name_entry;

struct rp_rules {
    rules_settings settings;
#define DECLARE_TABLE(type, name) ARRAY(type) name; /* NOLINT(bugprone-macro-parentheses) */
    RULES_TABLES(DECLARE_TABLE)
#undef DECLARE_TABLE
    ARRAY(name_entry) index;        /* a hash table of every named row */
    bool items_break, items_occupy; /* derived: some item has `breaks_when`; some has `occupies` */
    rp_allocator allocator;
    uint64_t hash;
    rp_level *level; /* built from the `level` section, or nullptr */
};

/* Walks the rows that a span names: FOR_SPAN (const step_def, step, rules->steps, effect->incoming) { ... } */
#define FOR_SPAN(type, row, table, rows)                                                                               \
    for (type *row = (table).at + (rows).first, *row##_end = row + (rows).count; row < row##_end; row++)

static inline rp_name symbol_hash(const rp_rules *rules, uint32_t symbol) {
    return rules->symbols.at[symbol].hash;
}

static inline const char *symbol_text(const rp_rules *rules, uint32_t symbol) {
    return rules->text.at + rules->symbols.at[symbol].text;
}

static inline bool tag_matches(const rp_rules *rules, uint32_t query, uint32_t tag) {
    return tag >= query && tag < rules->tags.at[query].end;
}

/* A plain number or time. A value that is one stays in the rules, and any other is worked out once and kept. */
static inline bool is_constant(const rp_rules *rules, expression node) {
    return rules->nodes.at[node].op <= OP_TICKS;
}

/* The row that has this name among an RP_KIND_, or 0, in constant time. RP_KIND_NAME finds a symbol and
 * RP_KIND_VALUE any variable. Owned effects are found too, by their unique names. */
uint32_t rpi_rules_find(const rp_rules *rules, uint32_t kind, rp_name name);

/* Likewise in any named table of forms.h. */
uint32_t rpi_rules_row(const rp_rules *rules, uint32_t table, rp_name name);

/* The name of a row of such a table. */
uint32_t rpi_row_symbol(const rp_rules *rules, uint32_t table, uint32_t row);

/* Rules with nothing but their blank rows, or nullptr. */
rp_rules *rpi_rules_create(const rp_allocator *allocator);

/* Makes a row findable. RP_ERROR_FORMAT if another has its name. */
rp_status rpi_rules_index(rp_rules *rules, uint32_t table, uint32_t row);

/* Fills in the derived fields of valid rules. */
void rpi_rules_summarise(rp_rules *rules);

#endif
