/* The forms of slots, items, perks, sets and loot. forms.h says how to add to them. */
#include "rules/forms.h"

/* clang-format off */

#define AT(member) offsetof(slot_group_def, member)
static const form_field slot_group_fields[] = {
    NAME_FIELD,
    { "role", AT(role), FIELD_CHOICE, "What its items grant: nothing, `equipped`, or `active` too. Default: `bag`.",
      .choices = CHOICES("bag", "equipment", "active") },
    { "count", AT(count), FIELD_AMOUNT, "How many slots. Default: 1.", FIELD_STEADY | FIELD_NOT_NEGATIVE },
    { "accepts", AT(accepts), FIELD_QUERY, "Items must have any of these tags. Default: anything fits." },
    { "tags", AT(tags), FIELD_NAMES, "Tags that describe the group.", FIELD_DECLARES, TABLE(tags) },
    { "switch", AT(switch_ability), FIELD_NAME, "The ability that makes a switch to one of its slots. Default: at once.",
      .table = TABLE(abilities) },
};
TABLE_FORM(slot_groups, "slot group", slot_group_fields);
#undef AT

#define AT(member) offsetof(item_def, member)
static const form_field item_fields[] = {
    NAME_FIELD,
    EXTENDS_FIELD,
    { "values", 0, FIELD_MAP, "Named constants for its attributes and grants.", KEY_ONLY, .form = &rpi_values_form },
    { "tags", AT(tags), FIELD_NAMES, "Tags that describe it, for `accepts`.", FIELD_DECLARES, TABLE(tags) },
    { "stack", AT(stack), FIELD_WHOLE, "How many fit in one slot. Default: 1.", .preset = 1, .low = 1, .high = 1e9 },
    { "attributes", AT(attributes), FIELD_MAP, "Its own attributes, which read as the holder's while it is in hand.",
      .form = &rpi_attributes_form },
    { "equipped", AT(equipped), FIELD_ROW, "What it grants in an equipment or active slot.", .form = &rpi_grants_form },
    { "active", AT(active), FIELD_ROW, "What it grants while in hand.", .form = &rpi_grants_form },
    { "rarity", AT(rarity), FIELD_NAME, "A label such as `rare`, which loot may replace.", .table = TABLE(symbols) },
    { "weight", AT(weight), FIELD_AMOUNT, "What one weighs, as a plain number.", FIELD_NOT_NEGATIVE },
    { "requires", AT(admits), FIELD_QUERY, "To equip it, an actor must have all of these tags.", FIELD_ALL_OF },
    { "blocked_by", AT(admits), FIELD_QUERY, "And none of these.", FIELD_UNPACKED | FIELD_INVERTED },
    { "when", AT(when), FIELD_CONDITION, "And this must hold." },
    { "occupies", AT(occupies), FIELD_NAMES, "Groups in which it takes up an empty slot too, while equipped.",
      .table = TABLE(symbols) },
    { "breaks_when", AT(breaks_when), FIELD_CONDITION, "It is broken while this holds.", FIELD_STEADY },
    { "fragile", AT(fragile), FIELD_BOOLEAN, "It is destroyed when it breaks." },
    { "use", AT(use), FIELD_ROW, "The ability that using it starts.", .form = &rpi_starts_form },
    { "reusable", AT(reusable), FIELD_BOOLEAN, "Using it does not use it up." },
};
NAMED_FORM(items, "item", item_fields);
#undef AT

#define AT(member) offsetof(perk_def, member)
static const form_field perk_fields[] = {
    NAME_FIELD,
    EXTENDS_FIELD,
    { "values", 0, FIELD_MAP, "Named values, rolled once for each item that gets the perk.", KEY_ONLY,
      .form = &rpi_values_form },
    { "item_modifiers", AT(item_modifiers), FIELD_MAP, "Modifiers of the attributes of the item that it is on.",
      FIELD_STEADY, .form = &rpi_modifiers_form },
    { "fits", AT(fits), FIELD_QUERY, "It goes only on items that have any of these tags." },
    { nullptr, AT(grants), FIELD_ROW, .form = &rpi_grants_form },
};
NAMED_FORM(perks, "perk", perk_fields);
#undef AT

static const form_field set_bonus_fields[] = {
    { "pieces", offsetof(set_bonus_def, pieces), FIELD_WHOLE, "How many different items of the set it takes.",
      FIELD_REQUIRED, .low = 1, .high = 1000 },
    { nullptr, offsetof(set_bonus_def, grants), FIELD_ROW, .form = &rpi_grants_form },
};
TABLE_FORM(set_bonuses, "bonus", set_bonus_fields);

static const form_field set_fields[] = {
    NAME_FIELD,
    EXTENDS_FIELD,
    { "items", offsetof(set_def, items), FIELD_NAMES, "The items that belong to it.", FIELD_REQUIRED, TABLE(items) },
    { "bonuses", offsetof(set_def, bonuses), FIELD_LIST, "What wearing enough of them grants.",
      .form = &rpi_set_bonuses_form },
};
NAMED_FORM(sets, "item set", set_fields);

#define AT(member) offsetof(loot_entry_def, member)
static const form_field loot_entry_fields[] = {
    { "item", AT(item), FIELD_NAME, "The item that it yields.", .table = TABLE(items) },
    { "count", AT(count), FIELD_AMOUNT, "How many. Default: 1.", FIELD_NOT_NEGATIVE },
    { "weight", AT(weight), FIELD_AMOUNT, "Its share of the draws in `one_of`. Default: 1.", FIELD_NOT_NEGATIVE },
    { "if", AT(condition), FIELD_CONDITION, "It takes part only if this holds." },
    { "rarity", AT(rarity), FIELD_NAME, "The rarity of its item, or of the item that led here.", .table = TABLE(symbols) },
    { "perk", AT(perk), FIELD_NAME, "A perk for that item.", .table = TABLE(perks) },
    { "loot", AT(loot), FIELD_NAMES, "Other tables to roll.", .table = TABLE(loot) },
};
BARE_FORM(loot_entries, "loot entry", loot_entry_fields, "item");
#undef AT

#define AT(member) offsetof(loot_def, member)
static const form_field loot_fields[] = {
    NAME_FIELD,
    EXTENDS_FIELD,
    { "all_of", AT(all_of), FIELD_LIST, "Entries that it always yields.", .form = &rpi_loot_entries_form },
    { "one_of", AT(one_of), FIELD_LIST, "Entries of which each roll draws one.", .form = &rpi_loot_entries_form },
    { "rolls", AT(rolls), FIELD_AMOUNT, "How many draws from `one_of`. Default: 1.", FIELD_NOT_NEGATIVE },
};
NAMED_FORM(loot, "loot table", loot_fields);
#undef AT

/* clang-format on */
