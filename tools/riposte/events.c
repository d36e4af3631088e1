/* Events as JSON. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "cli.h"

/* In the order of their bits. */
static const char *const flag_names[] = { "point",   "radial", "strike", "critical",
                                          "blocked", "lethal", "killed", "cancelled" };

void print_json(json_t *value) {
    json_dumpf(or_exit(value), stdout, JSON_COMPACT | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(value);
}

double to_four_decimals(double number) {
    return round(number * 1e4) / 1e4 + 0.0;
}

json_t *seconds_json(int64_t time) {
    return json_real(round((double)time * 1e6 / RP_TIME_PER_SECOND) / 1e6);
}

rp_contribution *explain_event(const rp_world *world, const rp_event *event, uint32_t *count) {
    *count = rp_world_explain_event(world, event, nullptr, 0);
    rp_contribution *contributions = allocate(*count, sizeof(rp_contribution));
    rp_world_explain_event(world, event, contributions, *count);
    return contributions;
}

/* Each of these gives nullptr for zero, which json_pack leaves out. */

static json_t *whole(uint32_t number) {
    return number ? json_integer(number) : nullptr;
}

static json_t *name(const rp_rules *rules, rp_name hash) {
    return hash ? json_string(rp_rules_text(rules, hash)) : nullptr;
}

static json_t *amount(double number) {
    return number != 0 ? json_real(to_four_decimals(number)) : nullptr;
}

static json_t *vector(rp_vec3 v) {
    if (v.x == 0 && v.y == 0 && v.z == 0) {
        return nullptr;
    }
    return json_pack("[fff]", to_four_decimals(v.x), to_four_decimals(v.y), to_four_decimals(v.z));
}

static json_t *stack(const rp_rules *rules, rp_stack items) {
    if (!items.name) {
        return nullptr;
    }
    return json_pack("{so so* so*}", "name", name(rules, items.name), "id", whole(items.id), "count",
                     whole(items.count));
}

static json_t *flags(uint32_t bits) {
    json_t *list = bits ? json_array() : nullptr;
    for (size_t bit = 0; bit < COUNT_OF(flag_names); bit++) {
        if (bits >> bit & 1) {
            json_array_append_new(list, json_string(flag_names[bit]));
        }
    }
    return list;
}

static json_t *explanation(const rp_world *world, const rp_event *event) {
    uint32_t count = 0;
    rp_contribution *parts = explain_event(world, event, &count);
    json_t *list = count ? json_array() : nullptr;
    for (const rp_contribution *part = parts; part < parts + count; part++) {
        json_array_append_new(list,
                              json_pack("{ss so* so* sf sf sf}", "kind", rp_contribution_kind_text(part->kind), "name",
                                        name(rp_world_rules(world), part->name), "actor", whole(part->actor), "operand",
                                        part->operand, "before", part->before, "after", part->after));
    }
    free(parts);
    return list;
}

void print_event_json(const rp_world *world, const rp_event *event) {
    const rp_rules *rules = rp_world_rules(world);
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        { "time", seconds_json(event->time) },
        { "kind", json_string(rp_event_kind_text(event->kind)) },
        { "actor", whole(event->actor) },
        { "source", whole(event->source) },
        { "name", name(rules, event->name) },
        { "item", stack(rules, event->item) },
        { "previous", stack(rules, event->previous) },
        { "amount", amount(event->amount) },
        { "raw", amount(event->raw) },
        { "type", name(rules, event->type) },
        { "zone", name(rules, event->zone) },
        { "bone", name(rules, event->bone) },
        { "surface", name(rules, event->surface) },
        { "clip", name(rules, event->clip) },
        { "point", vector(event->point) },
        { "direction", vector(event->direction) },
        { "flags", flags(event->flags) },
        { "reason", event->reason ? json_string(rp_reason_text(event->reason)) : nullptr },
        { "slot", whole(event->slot) },
        { "instance", whole(event->instance) },
        { "explanation", explanation(world, event) },
        /* As text, since many readers of JSON hold only 53 bits. */
        { "id", json_sprintf("%016" PRIx64, event->id) },
    };
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i].value) {
            json_object_set_new(object, fields[i].key, fields[i].value);
        }
    }
    print_json(object);
}
