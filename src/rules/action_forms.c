/* The forms of actions, and of the parts of a hit. forms.h says how to add to them. */
#include "rules/forms.h"

/* clang-format off */

#define AT(member) offsetof(value_def, member)
static const form_field value_fields[] = {
    { nullptr, AT(variable), FIELD_NAME, .flags = FIELD_REQUIRED | FIELD_DECLARES, .table = TABLE(variables) },
    { "value", AT(value), FIELD_AMOUNT, .flags = FIELD_REQUIRED | FIELD_ANY_UNIT },
    { nullptr, AT(live), FIELD_BOOLEAN },
};
ALWAYS_BARE_FORM(values, "value", value_fields, "value");
#undef AT

#define AT(member) offsetof(assignment_def, member)
static const form_field assignment_fields[] = {
    { nullptr, AT(id), FIELD_WHOLE, .flags = FIELD_BY_HAND },
    { nullptr, AT(who), FIELD_WHOLE, .high = WHO_COUNT - 1 },
    { nullptr, AT(place), FIELD_WHOLE, .high = PLACE_COUNT - 1 },
    { "amount", AT(amount), FIELD_AMOUNT, .flags = FIELD_BY_HAND },
};
ALWAYS_BARE_FORM(assignments, "assignment", assignment_fields, "amount");
#undef AT

#define AT(member) offsetof(zone_def, member)
static const form_field zone_fields[] = {
    NAME_FIELD,
    { "multiplier", AT(multiplier), FIELD_AMOUNT, .flags = FIELD_BY_HAND | FIELD_NOT_NEGATIVE },
    { nullptr, AT(lethal), FIELD_BOOLEAN },
};
ALWAYS_BARE_FORM(zones, "zone", zone_fields, "multiplier");
#undef AT

#define AT(member) offsetof(step_def, member)
static const form_field step_fields[] = {
    { "name", AT(name), FIELD_NAME, "What explanations call it. Default: the name of what it belongs to.",
      .table = TABLE(symbols) },
    { "stage", AT(stage), FIELD_CHOICE, "Where in the pipeline it runs. Default: `scale`.",
      .choices = CHOICES("filter", "defend", "zone", "scale", "", "absorb"), .preset = STAGE_SCALE },
    { "if", AT(condition), FIELD_CONDITION, "It runs only if this holds." },
    { "type", AT(type), FIELD_NAME, "It applies only to damage of this type, which is then all that `amount` reads.",
      .table = TABLE(tags) },
    { "amount", AT(amount), FIELD_AMOUNT, "The hit's new amount, such as `amount / 2`." },
    { "absorb", AT(absorb), FIELD_NAME, "A pool of the target's that takes as much of the hit as it can.",
      .table = TABLE(variables) },
    { "change", AT(change), FIELD_MAP, "What to add to the attributes of the step's owner, worked out before `amount`.",
      .form = &rpi_assignments_form },
    { "outcome", AT(outcome), FIELD_CHOICE,
      "What becomes of the hit. `miss`, `immune` and `parried` stop it; `allow` lets it land on an ally.",
      .choices = CHOICES("", "allow", "miss", "immune", "parried", "blocked", "critical", "lethal") },
    { "do", AT(actions), FIELD_LIST, "Actions to run after the hit.", .form = &rpi_action_form },
};
TABLE_FORM(steps, "step", step_fields);
#undef AT

static const form_field damage_part_fields[] = {
    { nullptr, offsetof(damage_part_def, type), FIELD_NAME, .flags = FIELD_DECLARES, .table = TABLE(tags) },
    { "amount", offsetof(damage_part_def, amount), FIELD_AMOUNT, .flags = FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
};
ALWAYS_BARE_FORM(damage_parts, "damage part", damage_part_fields, "amount");

#define AT(member) offsetof(attack_def, member)
static const form_field hit_label_fields[] = {
    { "type", 0, FIELD_NAME, "The type of a plain amount, as a tag: `fire`, or `physical.slash`.",
      KEY_ONLY | FIELD_DECLARES, TABLE(tags) },
    { "tags", AT(tags), FIELD_NAMES, "Tags of the hit, read as `has(hit.TAG)`.", FIELD_DECLARES, TABLE(tags) },
    { "values", AT(values), FIELD_MAP, "Free values that travel with the hit, read as `hit.NAME`.",
      .form = &rpi_values_form },
};
static const rp_form hit_label_form = FORM("hit label", hit_label_fields, .table = NO_TABLE);

static const form_field hit_fields[] = {
    { nullptr, 0, FIELD_PART, .form = &hit_label_form },
    { "zones", AT(zones), FIELD_MAP, "A multiplier, or `lethal`, for each zone, in place of the target's own.",
      .form = &rpi_zones_form },
    { "steps", AT(steps), FIELD_LIST, "Outgoing steps of this hit alone.", FIELD_STEP, .form = &rpi_steps_form },
    { "friendly_fire", AT(friendly_fire), FIELD_BOOLEAN, "It hits team-mates." },
    { "self_damage", AT(self_damage), FIELD_BOOLEAN, "It hits its own source." },
    { "on_hit", AT(on_hit), FIELD_LIST, "Actions on whoever was hit.", .form = &rpi_action_form },
    { "on_parry", AT(on_parry), FIELD_LIST, "Actions on whoever parried, in place of `on_hit`.",
      .form = &rpi_action_form },
    { "hit_clip", AT(hit_clip), FIELD_NAME, "The animation that its damage event asks for.", .table = TABLE(symbols) },
    { "parry_clip", AT(parry_clip), FIELD_NAME, "The animation that its parry event asks for.",
      .table = TABLE(symbols) },
};
static const rp_form hit_form = FORM("hit", hit_fields, .table = NO_TABLE);

static const form_field attack_fields[] = {
    { "damage", AT(parts), FIELD_MAP, "An amount, or up to four amounts by type: `{fire: 5, slash: 10}`.",
      FIELD_OR_BARE, .form = &rpi_damage_parts_form },
    { nullptr, 0, FIELD_PART, .form = &hit_form },
};
TABLE_FORM(attacks, "attack", attack_fields);

static const form_field damage_fields[] = {
    { "amount", AT(parts), FIELD_MAP, "An amount, or up to four amounts by type: `{fire: 5, slash: 10}`.",
      FIELD_REQUIRED | FIELD_OR_BARE, .form = &rpi_damage_parts_form },
    { nullptr, 0, FIELD_PART, .form = &hit_form },
};
static const rp_form damage_form = FORM("damage", damage_fields, .table = TABLE(attacks), .bare = "amount");

static const form_field heal_fields[] = {
    { "amount", AT(parts), FIELD_MAP, "How much health to restore.", FIELD_REQUIRED | FIELD_OR_BARE,
      .form = &rpi_damage_parts_form },
    { nullptr, 0, FIELD_PART, .form = &hit_label_form },
};
static const rp_form heal_form = FORM("heal", heal_fields, .table = TABLE(attacks), .bare = "amount");
#undef AT

#define AT(member) offsetof(contact_def, member)
static const form_field contact_fields[] = {
    { "if", AT(condition), FIELD_CONDITION, "When the rule applies, such as `surface(wood) and hit.thickness < 0.2`." },
    { "outcome", AT(outcome), FIELD_CHOICE, "What the shot does. Default: `stop`.",
      .choices = CHOICES("stop", "pass", "bounce") },
    { "damage", AT(damage), FIELD_AMOUNT, "Multiplies the damage from here on. Default: 1.", FIELD_NOT_NEGATIVE },
    { "speed", AT(speed), FIELD_AMOUNT, "Multiplies a projectile's speed. Default: 1.", FIELD_NOT_NEGATIVE },
};
BARE_FORM(contacts, "contact", contact_fields, "outcome");
#undef AT

#define AT(member) offsetof(shot_def, member)
static const form_field shot_fields[] = {
    { nullptr, AT(attack), FIELD_PART, .form = &rpi_attacks_form },
    { "spread", AT(spread), FIELD_AMOUNT, "The half-angle of the cone, in degrees.", FIELD_NOT_NEGATIVE },
    { "yaw", AT(yaw), FIELD_AMOUNT, "Degrees to the right of the aim, for a recoil pattern." },
    { "pitch", AT(pitch), FIELD_AMOUNT, "Degrees above the aim." },
    { "pellets", AT(pellets), FIELD_AMOUNT, "How many are fired, each with the full `damage`. Default: 1.",
      FIELD_NOT_NEGATIVE },
    { "radius", AT(radius), FIELD_AMOUNT, "The radius of the shot, in metres.", FIELD_NOT_NEGATIVE },
    { "contact", AT(contact), FIELD_LIST, "What it does where it meets a wall or an actor. The first rule that holds wins.",
      .form = &rpi_contacts_form },
    { "on_impact", AT(on_impact), FIELD_LIST, "Actions where it stops.", .form = &rpi_action_form },
};
static const rp_form shot_form = FORM("shot", shot_fields, .table = NO_TABLE);
#undef AT

static const form_field hitscan_fields[] = {
    { "range", offsetof(hitscan_def, range), FIELD_AMOUNT, "In metres. Default: 1000.", FIELD_NOT_NEGATIVE },
    { nullptr, offsetof(hitscan_def, shot), FIELD_PART, .form = &shot_form },
};
TABLE_FORM(hitscans, "hitscan", hitscan_fields);

#define AT(member) offsetof(projectile_def, member)
static const form_field projectile_fields[] = {
    NAME_FIELD,
    { "speed", AT(speed), FIELD_AMOUNT, "In metres a second.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
    { "gravity", AT(gravity), FIELD_AMOUNT, "Its downward acceleration, in metres a second squared. Default: 0." },
    { "lifetime", AT(lifetime), FIELD_TIME, "How long it flies. Default: `10s`." },
    { "homing", AT(homing), FIELD_AMOUNT, "Degrees a second that it turns toward its target.", FIELD_NOT_NEGATIVE },
    { "on_expire", AT(on_expire), FIELD_LIST, "Actions where its lifetime ends.", .form = &rpi_action_form },
    { nullptr, AT(shot), FIELD_PART, .form = &shot_form },
};
NAMED_FORM(projectiles, "projectile", projectile_fields);
#undef AT

#define AT(member) offsetof(blast_def, member)
static const form_field blast_fields[] = {
    { "radius", AT(radius), FIELD_AMOUNT, "From here outwards it deals nothing.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
    { "inner", AT(inner), FIELD_AMOUNT, "Within this it deals all of `damage`. Default: 0.", FIELD_NOT_NEGATIVE },
    { "min", AT(min), FIELD_AMOUNT, "The damage just inside `radius`. Default: 0.", FIELD_NOT_NEGATIVE },
    { "falloff", AT(falloff), FIELD_AMOUNT, "The power of the curve between them; 0 is none. Default: 1.",
      FIELD_NOT_NEGATIVE },
    { nullptr, AT(attack), FIELD_PART, .form = &rpi_attacks_form },
};
TABLE_FORM(blasts, "explode", blast_fields);
#undef AT

#define AT(member) offsetof(strike_def, member)
static const form_field strike_fields[] = {
    { "reach", AT(reach), FIELD_AMOUNT, "In metres, horizontally.", FIELD_NOT_NEGATIVE },
    { "arc", AT(arc), FIELD_AMOUNT, "The full horizontal angle. Default: 360.", FIELD_NOT_NEGATIVE },
    { "reach_to", AT(reach_to_center), FIELD_CHOICE, "What must be within `reach`. Default: the nearest `hitbox`.",
      .choices = CHOICES("hitbox", "center") },
    { "targets", AT(locked_only), FIELD_CHOICE, "`locked` hits only the locked enemy, and turns to it. Default: `all`.",
      .choices = CHOICES("all", "locked") },
    { "blade", AT(blade), FIELD_NAME, "A socket of the rig to sweep between poses, in place of `reach` and `arc`.",
      .table = TABLE(symbols) },
    { "parry_cost", 0, FIELD_AMOUNT, "What a defender pays from its pool to parry.", KEY_ONLY | FIELD_NOT_NEGATIVE },
    { nullptr, AT(attack), FIELD_PART, .form = &rpi_attacks_form },
};
TABLE_FORM(strikes, "strike", strike_fields);
#undef AT

#define AT(member) offsetof(find_def, member)
static const form_field find_fields[] = {
    { "radius", AT(radius), FIELD_AMOUNT, "How far to look, in metres.", FIELD_REQUIRED | FIELD_NOT_NEGATIVE },
    { "arc", AT(arc), FIELD_AMOUNT, "The full horizontal angle. Default: 360.", FIELD_NOT_NEGATIVE },
    { "who", AT(who), FIELD_CHOICE, "Which of the living to find; allies include who acts. Default: `enemies`.",
      .choices = CHOICES("enemies", "allies", "everyone") },
    { "where", AT(where), FIELD_CONDITION, "A condition on each `target`." },
    { "order", AT(order), FIELD_AMOUNT, "`nearest` (the default), `farthest`, `random`, or an amount, lowest first.",
      FIELD_BY_HAND },
    { "limit", AT(limit), FIELD_AMOUNT, "How many to take. Default: all.", FIELD_NOT_NEGATIVE },
    { "once", AT(once), FIELD_BOOLEAN, "Skips whom this run of the ability, or this effect, has found before." },
    { "keep", AT(keep), FIELD_BOOLEAN, "The first found, or nobody, becomes the ability's `target`." },
    { "do", AT(actions), FIELD_LIST, "Actions on each one found.", .form = &rpi_action_form },
};
TABLE_FORM(finds, "find", find_fields);
#undef AT

#define AT(member) offsetof(push_def, member)
static const form_field push_fields[] = {
    { "away", AT(away), FIELD_AMOUNT, "Metres a second from the blast, along the shot, or else from who acts." },
    { "moving", AT(moving), FIELD_AMOUNT, "Along the target's movement, or ahead when it stands." },
    { "forward", AT(forward), FIELD_AMOUNT, "Where the target faces." },
    { "right", AT(right), FIELD_AMOUNT, "To the target's right." },
    { "up", AT(up), FIELD_AMOUNT, "Upwards." },
};
BARE_FORM(pushes, "push", push_fields, "away");
#undef AT

#define AT(member) offsetof(spawn_def, member)
static const form_field spawn_fields[] = {
    { "actor", AT(actor), FIELD_NAME, "The type of actor.", FIELD_REQUIRED, TABLE(actors) },
    { "lifetime", AT(lifetime), FIELD_TIME, "How long it stays. Default: `forever`.", FIELD_FOREVER },
    { "ahead", AT(ahead), FIELD_AMOUNT, "Metres in front of where the action happens." },
};
BARE_FORM(spawns, "spawn", spawn_fields, "actor");
#undef AT

#define AT(member) offsetof(apply_def, member)
static const form_field apply_fields[] = {
    { "effect", AT(effect), FIELD_NAME, "The effect.", FIELD_REQUIRED, TABLE(effects) },
    { "values", AT(values), FIELD_MAP, "Replacements for its `values`.", .form = &rpi_values_form },
    { "stacks", AT(stacks), FIELD_AMOUNT, "How many to add, if the effect stacks. Default: 1.", FIELD_NOT_NEGATIVE },
};
BARE_FORM(applies, "apply", apply_fields, "effect");
#undef AT

static const form_field start_fields[] = {
    { "ability", offsetof(start_def, ability), FIELD_NAME, "The ability.", FIELD_REQUIRED, TABLE(abilities) },
    { "values", offsetof(start_def, values), FIELD_MAP, "Replacements for its `values`.", .form = &rpi_values_form },
};
BARE_FORM(starts, "start", start_fields, "ability");

#define AT(member) offsetof(signal_def, member)
static const form_field signal_fields[] = {
    { "name", AT(name), FIELD_NAME, "The name that the game gets.", FIELD_REQUIRED, TABLE(symbols) },
    { "amount", AT(amount), FIELD_AMOUNT, "A strength that the game gets. Default: 1.", FIELD_ANY_UNIT },
    { "radius", AT(radius), FIELD_AMOUNT, "A radius that the game gets.", FIELD_NOT_NEGATIVE },
};
BARE_FORM(signals, "signal", signal_fields, "name");
#undef AT

static const form_field give_fields[] = {
    { "item", offsetof(give_def, item), FIELD_NAME, "The item.", .table = TABLE(items) },
    { "loot", offsetof(give_def, loot), FIELD_NAME, "In place of an item, a table to roll `count` times.", .table = TABLE(loot) },
    { "perks", offsetof(give_def, perks), FIELD_NAMES, "Perks for the item.", .table = TABLE(perks) },
    { "count", offsetof(give_def, count), FIELD_AMOUNT, "How many. Default: 1.", FIELD_NOT_NEGATIVE },
};
BARE_FORM(gives, "give", give_fields, "item");

static const form_field dispel_fields[] = {
    { "tags", 0, FIELD_QUERY, "The effects to remove, by their `tags`: any of these.", FIELD_REQUIRED },
};
static const rp_form dispel_form = FORM("dispel", dispel_fields, .bare = "tags");

static const form_field cancel_fields[] = {
    { "tags", 0, FIELD_QUERY, "The abilities to end, by their `tags`: any of these.", FIELD_REQUIRED },
};
static const rp_form cancel_form = FORM("cancel", cancel_fields, .bare = "tags");

#define AT(member) offsetof(action_def, member)
static const form_field action_fields[] = {
    { nullptr, AT(kind), FIELD_WHOLE, .high = ACTION_KIND_COUNT - 1 },
    { "if", AT(condition), FIELD_CONDITION, "It runs only if this holds. May also stand inside the action's map." },
    { "target", AT(target), FIELD_CHOICE,
      "Whom it acts on. Default: the ability's user, the effect's carrier, or whoever was hit or found.", FIELD_BY_HAND,
      .choices = CHOICES("", "self", "", "source", "target", "event.source", "event.target", "lock", "attacker", "owner",
                         "hit.source", "hit.target"),
      .high = WHO_COUNT - 1 },
    { "damage", AT(detail), FIELD_ROW, "Deals plain damage.", .form = &damage_form, .variant = ACTION_DAMAGE },
    { "heal", AT(detail), FIELD_ROW, "Restores health.", .form = &heal_form, .variant = ACTION_HEAL },
    { "change", AT(assignments), FIELD_MAP,
      "Adds to bases such as `ammo` or `source.rage`, to `cooldown.NAME` or to `items.NAME`.",
      .form = &rpi_assignments_form, .variant = ACTION_CHANGE },
    { "set", AT(assignments), FIELD_MAP, "Sets them. As in `change`, every amount is worked out first.",
      .form = &rpi_assignments_form, .variant = ACTION_SET },
    { "apply", AT(detail), FIELD_ROW, "Applies an effect. An effect's name alone is short for this.",
      .form = &rpi_applies_form, .variant = ACTION_APPLY },
    { "dispel", AT(detail), FIELD_PART, "Removes effects.", .form = &dispel_form, .variant = ACTION_DISPEL },
    { "start", AT(detail), FIELD_ROW, "Starts an ability.", .form = &rpi_starts_form, .variant = ACTION_START },
    { "cancel", AT(detail), FIELD_PART, "Ends running abilities.", .form = &cancel_form, .variant = ACTION_CANCEL },
    { "hitscan", AT(detail), FIELD_ROW, "Fires an instant shot from the eye.", .form = &rpi_hitscans_form,
      .variant = ACTION_HITSCAN },
    { "projectile", AT(detail), FIELD_ROW, "Launches a projectile from the eye.", .form = &rpi_projectiles_form,
      .variant = ACTION_PROJECTILE },
    { "explode", AT(detail), FIELD_ROW, "Hits everyone in a radius whom no wall hides.", .form = &rpi_blasts_form,
      .variant = ACTION_EXPLODE },
    { "strike", AT(detail), FIELD_ROW, "Hits the enemies in reach, once each.", .form = &rpi_strikes_form,
      .variant = ACTION_STRIKE },
    { "find", AT(detail), FIELD_ROW, "Runs actions on the actors nearby.", .form = &rpi_finds_form,
      .variant = ACTION_FIND },
    { "push", AT(detail), FIELD_ROW, "Adds to the target's velocity.", .form = &rpi_pushes_form,
      .variant = ACTION_PUSH },
    { "spawn", AT(detail), FIELD_ROW, "Makes an actor, with its owner's team and credit.", .form = &rpi_spawns_form,
      .variant = ACTION_SPAWN },
    { "give", AT(detail), FIELD_ROW, "Gives items.", .form = &rpi_gives_form, .variant = ACTION_GIVE },
    { "select", AT(slot), FIELD_AMOUNT,
      "Selects an active slot: its index from 0, `next`, `previous`, `next_slot` or `previous_slot`.",
      FIELD_NOT_NEGATIVE, .variant = ACTION_SELECT },
    { nullptr, AT(detail), FIELD_CHOICE, .choices = CHOICES("", "next", "previous", "next_slot", "previous_slot"),
      .variant = ACTION_SELECT },
    { "switch", AT(detail), FIELD_CHOICE, "Takes the selected item in hand.", .choices = CHOICES("pending"),
      .variant = ACTION_SWITCH },
    { "loot", AT(detail), FIELD_NAME, "Rolls a loot table, whose items fall at the target's feet.", .table = TABLE(loot),
      .variant = ACTION_LOOT },
    { "drop", AT(detail), FIELD_NAME, "Drops the items of a group of slots.", .table = TABLE(symbols),
      .variant = ACTION_DROP },
    { "pick_up", AT(detail), FIELD_CHOICE, "Picks up a stack in reach.", .choices = CHOICES("nearest"),
      .variant = ACTION_PICK_UP },
    { "cue", AT(detail), FIELD_ROW,
      "Raises a cosmetic event. With `until`, a name alone is a cue that begins and ends with the window.",
      .form = &rpi_signals_form, .variant = ACTION_CUE },
    { "custom", AT(detail), FIELD_ROW, "Calls the game's `custom_action` hook.", .form = &rpi_signals_form,
      .variant = ACTION_CUSTOM },
};
const rp_form rpi_action_form = FORM("action", action_fields, .table = TABLE(actions), .bare = "apply");

static const form_field window_fields[] = {
    { "clip", offsetof(effect_def, clip), FIELD_NAME, "An animation to play meanwhile.", .table = TABLE(symbols) },
    { nullptr, 0, FIELD_PART, .form = &rpi_grants_form },
};
static const rp_form window_form = FORM("window", window_fields, .table = TABLE(effects));

static const form_field timed_action_fields[] = {
    { "at", AT(at), FIELD_TIME, "When it runs, from the ability's start. Default: 0." },
    { "until", AT(until), FIELD_TIME, "The end of its window, included. Grants beside it last from `at` to here." },
    { "every", AT(every), FIELD_TIME, "It runs again this often, to the end of the window or the ability.",
      FIELD_POSITIVE },
    { nullptr, 0, FIELD_PART, .form = &rpi_action_form },
    { nullptr, AT(window), FIELD_ROW, .form = &window_form },
};
BARE_FORM(actions, "timed action", timed_action_fields, "apply");
#undef AT

/* clang-format on */
