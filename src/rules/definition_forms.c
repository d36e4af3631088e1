/* The forms of a file and its definitions. forms.h says how to add to them. */
#include "base/number.h"
#include "rules/forms.h"

/* clang-format off */

static const form_field text_fields[] = { { nullptr, 0, FIELD_BYTE } };
TABLE_FORM(text, "text", text_fields);

static const form_field symbol_fields[] = {
    { nullptr, offsetof(symbol_def, text), FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(text) },
};
TABLE_FORM(symbols, "name", symbol_fields);

static const form_field ref_fields[] = { { nullptr, 0, FIELD_WHOLE } };
TABLE_FORM(refs, "reference", ref_fields);

#define AT(member) offsetof(expression_node, member)
static const form_field node_fields[] = {
    { nullptr, AT(op), FIELD_SHORT, .high = OP_KIND_COUNT - 1 },
    { nullptr, AT(who), FIELD_SHORT, .high = WHO_COUNT - 1 },
    { nullptr, AT(id), FIELD_WHOLE },
    { nullptr, AT(a), FIELD_AMOUNT },
    { nullptr, AT(b), FIELD_AMOUNT },
    { nullptr, AT(c), FIELD_AMOUNT },
    { nullptr, AT(number), FIELD_DOUBLE },
};
TABLE_FORM(nodes, "expression", node_fields);
#undef AT

static const form_field tag_fields[] = { NAME_FIELD, { nullptr, offsetof(tag_def, end), FIELD_WHOLE } };
NAMED_FORM(tags, "tag", tag_fields);

static const form_field variable_fields[] = { NAME_FIELD, { nullptr, offsetof(variable_def, is_attribute), FIELD_BOOLEAN } };
NAMED_FORM(variables, "variable", variable_fields);

static const form_field button_fields[] = { NAME_FIELD };
NAMED_FORM(buttons, "button", button_fields);

static const form_field curve_point_fields[] = {
    { nullptr, offsetof(curve_point, x), FIELD_DOUBLE },
    { "y", offsetof(curve_point, y), FIELD_DOUBLE, .flags = FIELD_REQUIRED },
};
ALWAYS_BARE_FORM(curve_points, "point", curve_point_fields, "y");

static const form_field curve_fields[] = {
    NAME_FIELD,
    { "points", offsetof(curve_def, points), FIELD_MAP, .flags = FIELD_REQUIRED, .form = &rpi_curve_points_form },
};
const rp_form rpi_curves_form =
    FORM("curve", curve_fields, .table = TABLE(curves), .bare = "points", .always_bare = true, .named = true);

#define AT(member) offsetof(attribute_def, member)
static const form_field regen_fields[] = {
    { "amount", AT(regen_amount), FIELD_AMOUNT, "What each payment adds.", FIELD_REQUIRED | FIELD_ANY_UNIT },
    { "every", AT(regen_every), FIELD_TIME, "The time between payments. Default: `1s`.", FIELD_POSITIVE },
    { "delay", AT(regen_delay), FIELD_TIME, "The first payment comes this long after the pool was last lowered." },
};
static const rp_form regen_form = FORM("regen", regen_fields, .bare = "amount");

static const form_field attribute_fields[] = {
    { nullptr, AT(variable), FIELD_NAME, .flags = FIELD_REQUIRED | FIELD_DECLARES, .table = TABLE(variables) },
    { "start", AT(start), FIELD_AMOUNT, "Its first base. Default: `max`, or else 0.", FIELD_ANY_UNIT | FIELD_STEADY },
    { "min", AT(min), FIELD_AMOUNT, "Its lower bound. Default: 0 for a pool.", FIELD_ANY_UNIT | FIELD_STEADY },
    { "max", AT(max), FIELD_AMOUNT, "Its upper bound, which makes it a pool.", FIELD_ANY_UNIT | FIELD_STEADY },
    { "regen", 0, FIELD_PART, "Refills it while it is not full.", .form = &regen_form },
};
BARE_FORM(attributes, "attribute", attribute_fields, "start");
#undef AT

/* The keys are in the order of `enum modifier_kind`, after the stored fields. */
#define AT(member) offsetof(modifier_def, member)
static const form_field modifier_fields[] = {
    { nullptr, AT(variable), FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(variables) },
    { nullptr, AT(kind), FIELD_WHOLE, .high = MODIFIER_KIND_COUNT - 1 },
    { nullptr, AT(value), FIELD_AMOUNT },
    { "add", AT(value), FIELD_AMOUNT, "Added to the base.", KEY_ONLY | FIELD_ANY_UNIT },
    { "percent", AT(value), FIELD_AMOUNT, "Summed with other percents, then applied: 50 is half as much again.", KEY_ONLY },
    { "multiply", AT(value), FIELD_AMOUNT, "Compounds with other multipliers.", KEY_ONLY },
    { "override", AT(value), FIELD_AMOUNT, "Replaces the result. The newest wins.", KEY_ONLY | FIELD_ANY_UNIT },
};
TABLE_FORM(modifiers, "modifier", modifier_fields);
#undef AT

static const form_field trigger_fields[] = {
    { nullptr, offsetof(trigger_def, kind), FIELD_CHOICE,
      .choices = CHOICES("damaged", "dealt_damage", "healed", "killed", "died", "parried", "was_parried", "blocked",
                         "spawned", "landed", "started", "applied", "overflowed", "expired", "removed") },
    { "do", offsetof(trigger_def, actions), FIELD_LIST, .form = &rpi_action_form },
};
ALWAYS_BARE_FORM(triggers, "trigger", trigger_fields, "do");

#define AT(member) offsetof(shorthand, member)
static const form_field parry_fields[] = {
    { "automatic", AT(automatic), FIELD_BOOLEAN, "It needs no window, and works from any side." },
    { "pool", AT(pool), FIELD_NAME, "The attribute that pays the strike's `parry_cost`.", .table = TABLE(variables) },
    { "needs", AT(needs), FIELD_AMOUNT, "The least that `pool` must hold.", FIELD_NOT_NEGATIVE },
    { "below", AT(below), FIELD_AMOUNT, "Only strikes of less damage are parried.", FIELD_NOT_NEGATIVE },
    { "arc", AT(arc), FIELD_AMOUNT, "The full angle in front that it covers. Default: 180.", FIELD_NOT_NEGATIVE },
    { "window", AT(window), FIELD_NAME,
      "The tag that opens it. Default: `state.parrying`; in an ability or an effect, none is needed.",
      .table = TABLE(tags) },
    { "if", AT(condition), FIELD_CONDITION, "It parries only if this holds." },
};
static const rp_form parry_form = FORM("parry", parry_fields, .table = NO_TABLE);

static const form_field block_fields[] = {
    { "reduce", AT(reduce), FIELD_AMOUNT, "The percent of the damage that it stops. Default: 100.", FIELD_NOT_NEGATIVE },
    { "arc", AT(arc), FIELD_AMOUNT, "The full angle in front that it covers. Default: 180.", FIELD_NOT_NEGATIVE },
    { "pool", AT(pool), FIELD_NAME, "The attribute that pays `cost`.", .table = TABLE(variables) },
    { "cost", AT(cost), FIELD_AMOUNT, "What each block costs; with less in `pool`, it fails.", FIELD_NOT_NEGATIVE },
    { "if", AT(condition), FIELD_CONDITION, "It blocks only if this holds." },
};
static const rp_form block_form = FORM("block", block_fields, .table = NO_TABLE);

static const form_field critical_fields[] = {
    { "chance", AT(chance), FIELD_AMOUNT, "In percent.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
    { "multiplier", AT(multiplier), FIELD_AMOUNT, "Default: 2.", FIELD_NOT_NEGATIVE },
    { "if", AT(condition), FIELD_CONDITION, "A hit can be critical only if this holds." },
};
static const rp_form critical_form = FORM("critical", critical_fields, .table = NO_TABLE);
#undef AT

static const form_field resistance_fields[] = {
    { nullptr, offsetof(step_def, type), FIELD_NAME, .table = TABLE(tags) },
    { "percent", offsetof(step_def, amount), FIELD_AMOUNT, .flags = FIELD_REQUIRED },
};
static const rp_form resistance_form =
    FORM("resistance", resistance_fields, .table = TABLE(steps), .bare = "percent", .always_bare = true);

#define AT(member) offsetof(effect_def, member)
static const form_field grants_fields[] = {
    { "grants", AT(grants), FIELD_NAMES, "Tags that the carrier has.", FIELD_DECLARES, TABLE(tags) },
    { "modifiers", AT(modifiers), FIELD_MAP, "Modifiers of the carrier's attributes.", FIELD_STEADY,
      .form = &rpi_modifiers_form },
    { "attributes", AT(attributes), FIELD_MAP, "Attributes that the carrier has. Two grants of one add up.",
      .form = &rpi_attributes_form },
    { "effects", AT(effects), FIELD_NAMES, "Lasting effects that the carrier has.", .table = TABLE(effects) },
    { "abilities", AT(abilities), FIELD_NAMES, "Abilities that the carrier can use.", .table = TABLE(abilities) },
    { "combos", AT(combos), FIELD_NAMES, "Combos that the carrier can use.", .table = TABLE(combos) },
    { "immune_to", AT(immune_to), FIELD_QUERY, "The carrier refuses new effects that have any of these tags." },
    { "triggers", AT(triggers), FIELD_MAP, "Actions for what happens to the carrier, or to this effect.",
      .form = &rpi_triggers_form },
    { "cue", AT(cue), FIELD_NAME, "A cosmetic cue that begins and ends with it.", .table = TABLE(symbols) },
    { "incoming", AT(incoming), FIELD_LIST, "Steps for hits on the carrier.", FIELD_STEP, .form = &rpi_steps_form },
    { "outgoing", AT(outgoing), FIELD_LIST, "Steps for the carrier's hits.", FIELD_STEP, .form = &rpi_steps_form },
    { "invulnerable", 0, FIELD_CONDITION, "No hit lands while this holds.", KEY_ONLY | FIELD_STEP },
    { "parry", 0, FIELD_PART, "Parries strikes.", KEY_ONLY | FIELD_STEP, .form = &parry_form },
    { "block", 0, FIELD_PART, "Blocks shots, blasts and strikes.", KEY_ONLY | FIELD_STEP, .form = &block_form },
    { "critical", 0, FIELD_PART, "Makes some of the carrier's hits critical.", KEY_ONLY | FIELD_STEP,
      .form = &critical_form },
    { "resistances", 0, FIELD_MAP, "The percent taken off each type of damage. Below 0 is a weakness.",
      KEY_ONLY | FIELD_STEP, .form = &resistance_form },
    { "damage_taken", 0, FIELD_AMOUNT, "The damage to take, from `amount`, after all other scaling.",
      KEY_ONLY | FIELD_STEP },
    { "absorb", 0, FIELD_NAMES, "Pools that take damage before `health`, in order.", KEY_ONLY, TABLE(variables) },
};
const rp_form rpi_grants_form = FORM("grants", grants_fields, .table = TABLE(effects));

static const form_field stacks_fields[] = {
    { "limit", AT(stack_limit), FIELD_AMOUNT, "The most stacks. Default: no limit.", FIELD_POSITIVE },
    { "per", AT(per_source), FIELD_CHOICE, "One stack on the `target` (the default), or one for each `source`.",
      .choices = CHOICES("target", "source") },
    { "expire", AT(expire_one), FIELD_CHOICE, "At the end, `all` go (the default), or `one` goes and it starts over.",
      .choices = CHOICES("all", "one") },
    { "refresh", AT(keeps_duration), FIELD_BOOLEAN, "Reapplying restarts the duration. Default: true.", FIELD_INVERTED },
    { "keep_phase", AT(resets_period), FIELD_BOOLEAN, "Reapplying leaves the period alone. Default: true.",
      FIELD_INVERTED },
};
static const rp_form stacks_form = FORM("stacks", stacks_fields, .bare = "limit");

static const form_field lasting_fields[] = {
    { "every", AT(every), FIELD_TIME, "`do` runs after each whole period.", FIELD_POSITIVE },
    { "immediate", AT(immediate), FIELD_BOOLEAN, "With `every`, `do` also runs on application." },
    { "stacks", 0, FIELD_PART, "Makes applications stack. Without it they are independent.", .form = &stacks_form },
    { "group", AT(group), FIELD_NAME, "Of the effects in a group, only the strongest modifier counts.",
      .table = TABLE(symbols) },
    { "while", AT(condition), FIELD_CONDITION, "It gives and does nothing while this fails. Its time still runs.",
      FIELD_STEADY },
    { "paused_by", AT(condition), FIELD_QUERY, "Likewise while the carrier has any of these tags.",
      FIELD_UNPACKED | FIELD_INVERTED },
    { "clip", AT(clip), FIELD_NAME, "An animation that the carrier plays.", .table = TABLE(symbols) },
    { nullptr, 0, FIELD_PART, .form = &rpi_grants_form },
};
const rp_form rpi_lasting_form = FORM("lasting effect", lasting_fields, .table = NO_TABLE);

static const form_field effect_fields[] = {
    NAME_FIELD,
    { nullptr, AT(label), FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(symbols) },
    { nullptr, AT(owned), FIELD_BOOLEAN },
    { nullptr, AT(life), FIELD_WHOLE, .high = LIFE_COUNT - 1 },
    { nullptr, AT(stacking), FIELD_BOOLEAN },
    EXTENDS_FIELD,
    { "values", AT(values), FIELD_MAP, "Named constants, which `extends` and whoever applies it may replace.",
      FIELD_BY_HAND, .form = &rpi_values_form },
    { "tags", AT(tags), FIELD_NAMES, "Tags that describe it, for `dispel` and `immune_to`.", FIELD_DECLARES,
      TABLE(tags) },
    { "duration", AT(duration), FIELD_TIME, "A time, or `forever`. Without it the effect is instant.", FIELD_FOREVER },
    { "requires", AT(admits), FIELD_QUERY, "The target must have all of these tags when it is applied.", FIELD_ALL_OF },
    { "blocked_by", AT(admits), FIELD_QUERY, "The target must then have none of these.",
      FIELD_UNPACKED | FIELD_INVERTED },
    { "do", AT(actions), FIELD_LIST, "Actions to run once, or with `every` on each period.", .form = &rpi_action_form },
    { nullptr, 0, FIELD_PART, .form = &rpi_lasting_form },
};
NAMED_FORM(effects, "effect", effect_fields);

static const form_field innate_fields[] = {
    { "tags", AT(grants), FIELD_NAMES, "Tags that it always has.", FIELD_DECLARES | FIELD_UNPACKED, TABLE(tags) },
    { nullptr, 0, FIELD_PART, .form = &rpi_grants_form },
};
static const rp_form innate_form = FORM("innate", innate_fields, .table = TABLE(effects));
#undef AT

static const form_field cooldown_fields[] = {
    { "name", offsetof(cooldown_def, name), FIELD_NAME, "Abilities that name one cooldown share it. Default: its own name.",
      .table = TABLE(symbols) },
    { "time", offsetof(cooldown_def, time), FIELD_TIME, "Without it, the ability waits for the cooldown but never starts it." },
};
BARE_FORM(cooldowns, "cooldown", cooldown_fields, "time");

#define AT(member) offsetof(ability_def, member)
static const form_field ability_fields[] = {
    NAME_FIELD,
    { nullptr, AT(endless), FIELD_BOOLEAN },
    EXTENDS_FIELD,
    { "values", AT(values), FIELD_MAP, "Named constants, which `extends` and whoever starts it may replace.",
      FIELD_BY_HAND, .form = &rpi_values_form },
    { "tags", AT(tags), FIELD_NAMES, "Tags that describe it, for `cancel` and `cancels`.", FIELD_DECLARES, TABLE(tags) },
    { "input", AT(input), FIELD_NAME, "The button whose press starts it.", .table = TABLE(buttons) },
    { "repeat", AT(repeat), FIELD_BOOLEAN, "It starts again while the button is held." },
    { "buffer", AT(buffer), FIELD_TIME, "A press this early is remembered." },
    { "auto", AT(automatic), FIELD_CONDITION, "It starts by itself when this holds." },
    { "when", AT(when), FIELD_CONDITION, "It starts only if this holds." },
    { "while", AT(condition), FIELD_CONDITION, "It ends when this fails." },
    { "requires", AT(admits), FIELD_QUERY, "To start, the actor must have all of these tags.", FIELD_ALL_OF },
    { "blocked_by", AT(admits), FIELD_QUERY, "And none of these.", FIELD_UNPACKED | FIELD_INVERTED },
    { "cancelled_by", AT(cancelled_by), FIELD_QUERY, "It ends at once when the actor gains any of these tags." },
    { "cancels", AT(cancels), FIELD_QUERY, "Starting it ends the running abilities that have any of these `tags`." },
    { "cost", AT(cost), FIELD_MAP, "Attributes or items to pay at the start, whole or not at all.", FIELD_NOT_NEGATIVE,
      .form = &rpi_assignments_form },
    { "cooldown", AT(cooldowns), FIELD_LIST, "The wait from one start to the next. It belongs to the actor.",
      .form = &rpi_cooldowns_form },
    { "duration", AT(duration), FIELD_TIME, "A time, or `forever`. Default: until `while` fails, or else its last action.",
      FIELD_FOREVER },
    { "rate", AT(rate), FIELD_AMOUNT, "How fast its timeline plays. Default: 1.", FIELD_NOT_NEGATIVE },
    { "do", AT(actions), FIELD_LIST, "Its timeline.", .form = &rpi_actions_form },
    { "on_end", AT(on_end), FIELD_LIST, "Actions when it ends, also if `cancelled`.", .form = &rpi_action_form },
    { "clip", AT(clip), FIELD_NAME, "The animation that it plays.", .table = TABLE(symbols) },
    { nullptr, AT(grants), FIELD_ROW, .form = &rpi_grants_form },
};
NAMED_FORM(abilities, "ability", ability_fields);
#undef AT

#define AT(member) offsetof(combo_move_def, member)
static const form_field combo_move_fields[] = {
    { nullptr, AT(from), FIELD_NAME, .table = TABLE(abilities) },
    { nullptr, AT(input), FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(buttons) },
    { nullptr, AT(to), FIELD_NAME, .flags = FIELD_REQUIRED, .table = TABLE(abilities) },
    { "next", 0, FIELD_ANY, .flags = KEY_ONLY },
};
ALWAYS_BARE_FORM(combo_moves, "move", combo_move_fields, "next");
#undef AT

#define AT(member) offsetof(combo_def, member)
static const form_field combo_fields[] = {
    NAME_FIELD,
    EXTENDS_FIELD,
    { "buffer", AT(buffer), FIELD_TIME, "Presses count from this long before a move ends." },
    { "window", AT(window), FIELD_TIME, "And until this long after it." },
    { "moves", AT(moves), FIELD_MAP, "For `start` and for each ability, the ability that each button leads to.",
      FIELD_REQUIRED, .form = &rpi_combo_moves_form },
};
NAMED_FORM(combos, "combo", combo_fields);
#undef AT

#define AT(member) offsetof(actor_def, member)
static const form_field lock_on_fields[] = {
    { "radius", AT(lock_radius), FIELD_AMOUNT, "Of the sphere that it casts.", FIELD_NOT_NEGATIVE },
    { "distance", AT(lock_distance), FIELD_AMOUNT, "How far it casts. The lock ends beyond twice this.",
      FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
    { "height", AT(lock_height), FIELD_AMOUNT, "Of the sphere's centre above the feet." },
};
static const rp_form lock_on_form = FORM("lock_on", lock_on_fields, .table = NO_TABLE);

static const form_field actor_fields[] = {
    NAME_FIELD,
    EXTENDS_FIELD,
    { "values", 0, FIELD_MAP, "Named constants for the rest of the definition.", KEY_ONLY, .form = &rpi_values_form },
    { "rig", AT(rig), FIELD_NAME, "Its hitboxes: one of `rigs`, or the built-in `humanoid`.", .table = TABLE(rigs) },
    { "attributes", AT(attributes), FIELD_MAP, "Its numbers. The library knows `health`, `speed` and `time_scale`.",
      .form = &rpi_attributes_form },
    { "zones", AT(zones), FIELD_MAP, "A damage multiplier, or `lethal`, for each zone of its rig.",
      .form = &rpi_zones_form },
    { "slots", AT(slots), FIELD_MAP, "Its groups of slots, in the order that they fill.", .form = &rpi_slot_groups_form },
    { "items", AT(items), FIELD_LIST, "The items that it starts with.", .form = &rpi_gives_form },
    { "fall_damage", AT(fall_damage), FIELD_AMOUNT, "The damage of landing at `event.amount` metres a second." },
    { "lock_on", 0, FIELD_PART, "Locks on to the first enemy ahead.", .form = &lock_on_form },
    { "weight_limit", AT(weight_limit), FIELD_AMOUNT, "The most that it can carry. Default: no limit.", FIELD_NOT_NEGATIVE },
    { "reach", AT(reach), FIELD_AMOUNT, "How far away it can pick things up. Default: 2.", FIELD_NOT_NEGATIVE },
    { "mover", AT(mover), FIELD_PART, "How it moves when Riposte drives it.", .form = &rpi_mover_form },
    { "clips", AT(clips), FIELD_MAP, "For each clip that the rules ask for, the rig's clip to play instead.",
      .form = &rpi_clip_aliases_form },
    { nullptr, AT(innate), FIELD_ROW, .form = &innate_form },
};
NAMED_FORM(actors, "actor", actor_fields);
#undef AT

/* Sections compile in this order. */
#define AT(member) offsetof(rules_settings, member)
static const form_field file_fields[] = {
    { nullptr, AT(health), FIELD_NAME, .table = TABLE(variables) },
    { nullptr, AT(speed), FIELD_NAME, .table = TABLE(variables) },
    { nullptr, AT(time_scale), FIELD_NAME, .table = TABLE(variables) },
    { "include", 0, FIELD_NAMES, "Other files, relative to this one. Each is read once.", KEY_ONLY },
    { "tick_rate", AT(tick_rate), FIELD_WHOLE, "Ticks a second; it must divide 144000. Default: 60.", .preset = 60,
      .low = 1, .high = SECOND },
    { "friendly_fire", AT(friendly_fire), FIELD_BOOLEAN, "Team-mates can hit each other." },
    { "self_damage", AT(self_damage), FIELD_BOOLEAN, "An actor can hit itself." },
    SECTION(animations, "Sets of clips for rigs to play, by name."),
    SECTION(rigs, "Hitboxes, by name."),
    SECTION(actors, "Types of actor, by name."),
    SECTION(items, "Items, by name."),
    SECTION(perks, "Perks that an item can carry, by name."),
    SECTION(sets, "Sets of items that grant more when worn together, by name."),
    SECTION(loot, "Loot tables, by name."),
    SECTION(effects, "Effects, by name."),
    SECTION(abilities, "Abilities, by name."),
    SECTION(combos, "Combos, by name."),
    SECTION(curves, "Curves to call as `NAME(x)`: a map of rising x to y, or a list of y for x = 0, 1 and so on."),
    { "level", 0, FIELD_PART, "Walls and floors.", KEY_ONLY, .form = &rpi_level_form },
    { "match", AT(match), FIELD_PART, "Teams, rounds and respawns.", .form = &rpi_match_form },
    { "tests", 0, FIELD_ANY, "Scenarios for `riposte test`. The compiler skips them.", KEY_ONLY },
};
const rp_form rpi_file_form = FORM("file", file_fields, .table = NO_TABLE);
#undef AT

/* clang-format on */
