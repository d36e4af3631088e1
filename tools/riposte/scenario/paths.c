/* The tables of paths: those that start with an actor, and those about the whole world. */
#include "paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct query {
    scenario *test;
    const rp_node *path;
    rp_world *world;
    const player *who; /* nullptr in a path about the world */
    rp_actor actor;
    rp_actor_info info;
    const char *rest; /* what follows the word that chose the row */
    rp_name name;     /* the rest, if the row takes a name */
} query;

/* What follows a row's word, if not a name of an RP_KIND_. */
enum { NOTHING = RP_KIND_COUNT, ANYTHING };

typedef struct path_row {
    const char *word;
    uint32_t takes;
    reading (*read)(const query *ask);
} path_row;

static const reading no_reading = { READING_FAULT };

static reading number(double value) {
    return (reading){ READING_NUMBER, .number = value };
}

static reading truth(bool value) {
    return (reading){ READING_TRUTH, .number = value };
}

static reading item_name(rp_name name) {
    return (reading){ READING_NAME, .name = name, .kind = RP_KIND_ITEM };
}

/* Geometry is float, so its last digits are noise. */
static double rounded(double value) {
    return round(value * 1e3) / 1e3 + 0.0;
}

/* ---- An actor's state ---- */

/* Looks among the actor's attributes, or with an id among those of an item that it holds. */
static bool find_attribute(const query *ask, uint32_t item, rp_name name, rp_attribute_info *found) {
    uint32_t count = item ? rp_item_attributes(ask->world, ask->actor, item, nullptr, 0)
                          : rp_actor_attributes(ask->world, ask->actor, nullptr, 0);
    rp_attribute_info *all = allocate(count, sizeof(rp_attribute_info));
    if (item) {
        rp_item_attributes(ask->world, ask->actor, item, all, count);
    } else {
        rp_actor_attributes(ask->world, ask->actor, all, count);
    }
    uint32_t i = 0;
    while (i < count && all[i].name != name) {
        i++;
    }
    *found = i < count ? all[i] : (rp_attribute_info){};
    free(all);
    return i < count;
}

static reading base(const query *ask) {
    rp_attribute_info attribute;
    find_attribute(ask, 0, ask->name, &attribute);
    return number(attribute.base);
}

static reading alive(const query *ask) {
    return truth(ask->info.alive);
}

static reading grounded(const query *ask) {
    return truth(ask->info.grounded);
}

static reading kills(const query *ask) {
    return number(ask->info.kills);
}

static reading deaths(const query *ask) {
    return number(ask->info.deaths);
}

static reading assists(const query *ask) {
    return number(ask->info.assists);
}

static reading yaw(const query *ask) {
    double degrees = rounded(atan2((double)ask->info.facing.x, (double)ask->info.facing.z) / RADIANS_PER_DEGREE);
    return number(degrees <= -180 ? 180 : degrees);
}

static reading component(const query *ask, rp_vec3 vector) {
    static const char *const axes[] = { "x", "y", "z" };
    const float values[] = { vector.x, vector.y, vector.z, 0 };
    return number(rounded(values[find_choice(ask->test, ask->path, "axis", ask->rest, axes, COUNT_OF(axes))]));
}

static reading position(const query *ask) {
    return component(ask, ask->info.position);
}

static reading velocity(const query *ask) {
    return component(ask, ask->info.velocity);
}

static reading clip(const query *ask) {
    return (reading){ READING_NAME, .name = ask->info.clip, .kind = RP_KIND_NAME };
}

static reading lock(const query *ask) {
    return (reading){ READING_ACTOR, .actor = ask->info.lock };
}

static reading attacker(const query *ask) {
    return (reading){ READING_ACTOR, .actor = ask->info.attacker };
}

static reading has_tag(const query *ask) {
    return truth(rp_actor_tag_count(ask->world, ask->actor, ask->name) > 0);
}

static reading tag_count(const query *ask) {
    return number(rp_actor_tag_count(ask->world, ask->actor, ask->name));
}

static reading stacks(const query *ask) {
    uint32_t count = rp_actor_effects(ask->world, ask->actor, nullptr, 0);
    rp_effect_info *effects = allocate(count, sizeof(rp_effect_info));
    rp_actor_effects(ask->world, ask->actor, effects, count);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += effects[i].name == ask->name ? effects[i].stacks : 0;
    }
    free(effects);
    return number(total);
}

static rp_ability_info ability(const query *ask) {
    rp_ability_info info = { .refusal = RP_REASON_NOT_GRANTED };
    rp_actor_ability(ask->world, ask->actor, ask->name, &info);
    return info;
}

static reading granted(const query *ask) {
    return truth(ability(ask).granted);
}

static reading running(const query *ask) {
    return truth(ability(ask).running);
}

static reading ready(const query *ask) {
    rp_ability_info info = ability(ask);
    return truth(info.granted && !info.refusal);
}

static reading cooldown(const query *ask) {
    return number(to_four_decimals(ability(ask).cooldown));
}

/* ---- What it holds ---- */

static rp_inventory_info inventory(const query *ask) {
    rp_inventory_info info = {};
    rp_actor_inventory(ask->world, ask->actor, &info);
    return info;
}

static reading active(const query *ask) {
    return item_name(inventory(ask).current.item.name);
}

static reading pending(const query *ask) {
    return item_name(inventory(ask).pending.item.name);
}

static reading weight(const query *ask) {
    return number(inventory(ask).weight);
}

/* Of the actor, or with none of the ground. */
static reading count_of_item(const query *ask) {
    return number((double)rp_actor_item_count(ask->world, ask->actor, ask->name));
}

static reading perk_count(const query *ask, uint32_t item, rp_name perk) {
    uint32_t count = rp_item_perks(ask->world, ask->actor, item, nullptr, 0);
    rp_perk_info *perks = allocate(count, sizeof(rp_perk_info));
    rp_item_perks(ask->world, ask->actor, item, perks, count);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += perks[i].name == perk;
    }
    free(perks);
    return number(total);
}

/* "", "count", "rarity", "perks.PERK" or an attribute. */
static reading slot_detail(const query *ask, const rp_slot_info *slot, const char *detail) {
    const rp_stack *item = &slot->item;
    const char *perk = after_word(detail, "perks");
    rp_attribute_info attribute = {};
    if (!*detail) {
        return item_name(item->name);
    }
    if (!strcmp(detail, "count")) {
        return number(item->count);
    }
    if (!strcmp(detail, "rarity") && !rp_rules_has(ask->test->rules, RP_KIND_ATTRIBUTE, rp_name_of(detail))) {
        return (reading){ READING_NAME, .name = slot->rarity, .kind = RP_KIND_NAME };
    }
    if (perk) {
        return perk_count(ask, item->id, find_name(ask->test, ask->path, perk, RP_KIND_PERK));
    }
    rp_name name = find_name(ask->test, ask->path, detail, RP_KIND_ATTRIBUTE);
    return number(item->id && find_attribute(ask, item->id, name, &attribute) ? attribute.current : 0);
}

/* `rest` is "size", or the number of a slot and a detail; a group's name alone is its first slot. */
static reading read_group(const query *ask, const rp_group_info *group, const char *rest) {
    if (!strcmp(rest, "size")) {
        return number(rp_actor_slots(ask->world, ask->actor, &(rp_slot_query){ .group = group->name }, nullptr, 0));
    }
    rp_slot slot = { .group = group->name };
    const char *detail = *rest ? after_index(rest, &slot.index) : "";
    if (!detail) {
        fault(ask->test, ask->path, "in '%s': expected 'size' or the number of a slot, not '%s'", ask->path->text,
              rest);
        return no_reading;
    }
    /* A slot that a shrinking group has lost is empty, but one that it never had names nothing. */
    if (slot.index >= group->size) {
        fault(ask->test, ask->path, "in '%s': there is no slot %u; the group has %u, numbered from 0", ask->path->text,
              slot.index, group->size);
        return no_reading;
    }
    rp_slot_info info = {};
    rp_actor_slot(ask->world, ask->actor, &slot, &info);
    return slot_detail(ask, &info, detail);
}

/* ---- The world ---- */

static uint32_t find_event_kind(const query *ask, const char **filter) {
    const char *kinds[RP_EVENT_KIND_COUNT];
    for (uint32_t kind = 1; kind < RP_EVENT_KIND_COUNT; kind++) {
        kinds[kind] = rp_event_kind_text(kind);
        *filter = after_word(ask->rest, kinds[kind]);
        if (*filter) {
            return kind;
        }
    }
    fault_first_word(ask->test, ask->path, "kind of event", ask->rest, kinds + 1, RP_EVENT_KIND_COUNT - 1);
    return RP_EVENT_NONE;
}

/* "KIND", or "KIND.NAME" for those with that name, item, zone or reason. */
static reading events(const query *ask) {
    const char *filter = nullptr;
    uint32_t kind = find_event_kind(ask, &filter);
    if (!kind) {
        return no_reading;
    }
    uint32_t reason = RP_REASON_COUNT - 1;
    while (reason && (kind != RP_EVENT_REFUSED || strcmp(filter, rp_reason_text(reason)) != 0)) {
        reason--;
    }
    rp_name name = *filter && !reason ? find_name(ask->test, ask->path, filter, RP_KIND_NAME) : 0;
    double total = 0;
    for (uint32_t i = 0; i < ask->test->tally_count; i++) {
        const tally *row = &ask->test->tallies[i];
        if (row->kind == kind && (!ask->who || row->actor == ask->actor) && (!reason || row->reason == reason) &&
            (!name || row->name == name || row->item == name || row->zone == name)) {
            total += (double)row->count;
        }
    }
    return number(total);
}

/* The living actors of a type that the rules have spawned: all of them, or an actor's own. */
static reading spawned(const query *ask) {
    uint32_t count = rp_world_actors(ask->world, nullptr, 0);
    rp_actor *actors = allocate(count, sizeof(rp_actor));
    rp_world_actors(ask->world, actors, count);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        rp_actor_info info = {};
        rp_actor_read(ask->world, actors[i], &info);
        total += info.type == ask->name && info.alive && (ask->who ? info.owner == ask->actor : info.owner != 0);
    }
    free(actors);
    return number(total);
}

static reading projectiles(const query *ask) {
    return number(rp_world_projectiles(ask->world, nullptr, 0));
}

/* ---- The tables ---- */

static const path_row actor_paths[] = {
    { "base", RP_KIND_ATTRIBUTE, base },
    { "alive", NOTHING, alive },
    { "kills", NOTHING, kills },
    { "deaths", NOTHING, deaths },
    { "assists", NOTHING, assists },
    { "yaw", NOTHING, yaw },
    { "position", ANYTHING, position },
    { "velocity", ANYTHING, velocity },
    { "grounded", NOTHING, grounded },
    { "clip", NOTHING, clip },
    { "has", RP_KIND_TAG, has_tag },
    { "tags", RP_KIND_TAG, tag_count },
    { "can", RP_KIND_ABILITY, granted },
    { "ready", RP_KIND_ABILITY, ready },
    { "running", RP_KIND_ABILITY, running },
    { "cooldown", RP_KIND_ABILITY, cooldown },
    { "stacks", RP_KIND_EFFECT, stacks },
    { "lock", NOTHING, lock },
    { "attacker", NOTHING, attacker },
    { "active", NOTHING, active },
    { "pending", NOTHING, pending },
    { "weight", NOTHING, weight },
    { "count", RP_KIND_ITEM, count_of_item },
    { "events", ANYTHING, events },
    { "spawned", RP_KIND_ACTOR, spawned },
    { nullptr },
};

static const path_row world_paths[] = {
    { "ground", RP_KIND_ITEM, count_of_item },
    { "events", ANYTHING, events },
    { "spawned", RP_KIND_ACTOR, spawned },
    { "projectiles", NOTHING, projectiles },
    { nullptr },
};

static const path_row *match_row(const path_row *rows, const char *text) {
    for (; rows->word; rows++) {
        const char *rest = after_word(text, rows->word);
        if (rest && (rows->takes == NOTHING) == !*rest) {
            return rows;
        }
    }
    return nullptr;
}

static reading read_row(query *ask, const path_row *row, const char *text) {
    ask->rest = after_word(text, row->word);
    ask->name = row->takes < RP_KIND_COUNT ? find_name(ask->test, ask->path, ask->rest, row->takes) : 0;
    return ask->test->broken ? no_reading : row->read(ask);
}

/* Offers all that could have stood there: the rows' words, and attributes and groups or else actors. */
static reading fault_path(const query *ask, const path_row *rows, const char *text) {
    scenario *test = ask->test;
    uint32_t count = 0;
    const char **words = ask->who ? names_of(test->rules, RP_KIND_ATTRIBUTE, &count) : nullptr;
    uint32_t others = ask->who ? ask->who->group_count : test->player_count;
    words = resize(words, count + others + COUNT_OF(actor_paths), sizeof(char *));
    for (uint32_t i = 0; i < others; i++) {
        words[count++] = ask->who ? rp_rules_text(test->rules, ask->who->groups[i].name) : test->players[i].name;
    }
    for (; rows->word && !after_word(text, rows->word); rows++) {
        words[count++] = rows->word;
    }
    if (rows->word) {
        fault(test, ask->path, "in '%s': %s follow '%s'", ask->path->text,
              rows->takes == NOTHING ? "nothing can" : "a name must", rows->word);
    } else {
        fault_first_word(test, ask->path, ask->who ? "attribute or path" : "actor or path", text, words, count);
    }
    free(words);
    return no_reading;
}

/* What the actor itself has comes first, so the rules may use any word for an attribute or a group. */
static reading read_actor_path(query *ask, const char *text) {
    rp_name name = rp_name_of(text);
    rp_attribute_info attribute;
    const char *rest = nullptr;
    const rp_group_info *group = match_group(ask->test, ask->who, text, &rest);
    const path_row *row = match_row(actor_paths, text);
    uint32_t index = 0;
    if (group && (!strcmp(rest, "size") || after_index(rest, &index))) {
        return read_group(ask, group, rest);
    }
    if (row && !find_attribute(ask, 0, name, &attribute)) {
        return read_row(ask, row, text);
    }
    if (rp_rules_has(ask->test->rules, RP_KIND_ATTRIBUTE, name)) {
        return number(rp_actor_attribute(ask->world, ask->actor, name));
    }
    return group ? read_group(ask, group, rest) : fault_path(ask, actor_paths, text);
}

reading read_path(scenario *test, const rp_node *path) {
    query ask = { .test = test, .path = path, .world = test->world };
    const char *rest = nullptr;
    ask.who = match_player(test, path->text, &rest);
    if (!ask.who) {
        const path_row *row = match_row(world_paths, path->text);
        return row ? read_row(&ask, row, path->text) : fault_path(&ask, world_paths, path->text);
    }
    ask.actor = ask.who->input.actor;
    rp_actor_read(test->world, ask.actor, &ask.info);
    return read_actor_path(&ask, rest);
}
