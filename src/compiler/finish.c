/* What can be done only once every definition has been read. */
#include "compiler/compiler.h"

static void add_time_scale(compiler *build, uint32_t variable) {
    const rp_node *origin = rpi_origin(build, TABLE(variables), variable);
    attribute_def normal = { variable, .start = rpi_constant(build, 1, origin) };
    for (uint32_t row = 1; row < build->rules->actors.count; row++) {
        span *attributes = &build->rules->actors.at[row].attributes;
        bool has = false;
        FOR_SPAN (const attribute_def, attribute, build->rules->attributes, *attributes) {
            has |= attribute->variable == variable;
        }
        if (!has) {
            rpi_append_row(build, TABLE(attributes), attributes, &normal, origin);
        }
    }
}

typedef struct tag_place {
    uint32_t row;  /* that it moves to */
    uint32_t size; /* of its family */
    uint32_t next; /* free row among its descendants */
    uint32_t name;
} tag_place;

typedef struct renumbering {
    rp_rules *rules;
    tag_place *places;
} renumbering;

static void renumber_field(void *context, const form_field *field, void *value) {
    const renumbering *work = context;
    if (field->table == TABLE(tags) && field->type == FIELD_NAME) {
        *(uint32_t *)value = work->places[*(uint32_t *)value].row;
    }
}

/* Spans of one list may be named by two fields, so lists are marked first and then renumbered once. */
static void mark_tag_lists(void *context, const form_field *field, void *value) {
    compiler *build = context;
    const span *list = value;
    for (uint32_t index = 0; field->table == TABLE(tags) && field->type == FIELD_NAMES && index < list->count;
         index++) {
        build->notes[TABLE(refs)].at[list->first + index].flags = 1;
    }
}

/* A parent was added before its children, so one pass up sizes the families and one pass down places them. */
static void place_tags(const compiler *build, tag_place *places) {
    uint32_t count = build->rules->tags.count;
    for (uint32_t tag = count; tag-- > 1;) {
        places[tag].name = build->rules->tags.at[tag].name;
        places[build->notes[TABLE(tags)].at[tag].count].size += ++places[tag].size;
    }
    places[0].next = 1;
    for (uint32_t tag = 1; tag < count; tag++) {
        tag_place *parent = &places[build->notes[TABLE(tags)].at[tag].count];
        places[tag].row = parent->next;
        places[tag].next = parent->next + 1;
        parent->next += places[tag].size;
    }
}

/* After this, the draft's index and notes of tags are stale. */
static void order_tags(compiler *build) {
    rp_rules *rules = build->rules;
    renumbering work = { rules, rpi_allocate(&rules->allocator, rules->tags.count, sizeof *work.places) };
    if (!work.places) {
        rpi_log_memory(&build->space.log, false);
        return;
    }
    place_tags(build, work.places);
    for (const tag_place *place = work.places + 1; place < work.places + rules->tags.count; place++) {
        rules->tags.at[place->row] = (tag_def){ place->name, place->row + place->size };
    }
    rpi_visit_rules(rules, renumber_field, &work);
    rpi_visit_rules(rules, mark_tag_lists, build);
    for (uint32_t row = 1; row < rules->refs.count; row++) {
        rules->refs.at[row] =
            build->notes[TABLE(refs)].at[row].flags ? work.places[rules->refs.at[row]].row : rules->refs.at[row];
    }
    for (expression_node *node = rules->nodes.at; node < rules->nodes.at + rules->nodes.count; node++) {
        node->id = rpi_node_table(node) == TABLE(tags) ? work.places[node->id].row : node->id;
    }
    rpi_free(&rules->allocator, work.places);
}

/* The library names the cause of a fall's damage, and a game should be able to print that name. */
static void name_falls(compiler *build) {
    for (uint32_t row = 1; row < build->rules->actors.count; row++) {
        expression damage = build->rules->actors.at[row].fall_damage;
        if (damage) {
            rpi_intern(build, TABLE(symbols), "fall", rpi_origin(build, TABLE(nodes), damage));
        }
    }
}

void rpi_finish(compiler *build) {
    rules_settings *settings = &build->rules->settings;
    settings->health = rpi_rules_find(build->rules, RP_KIND_ATTRIBUTE, rp_name_of("health"));
    settings->speed = rpi_rules_find(build->rules, RP_KIND_ATTRIBUTE, rp_name_of("speed"));
    settings->time_scale = rpi_rules_find(build->rules, RP_KIND_ATTRIBUTE, rp_name_of("time_scale"));
    if (settings->time_scale) {
        add_time_scale(build, settings->time_scale);
    }
    name_falls(build);
    order_tags(build);
}
