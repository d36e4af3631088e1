/* riposte schema: the compiler's tables of keys as a JSON Schema, so that editors complete and check rules.
 * No key is `required` in it, because `extends` may supply any of them. */
#include "schema.h"

#include <stdlib.h>
#include <string.h>

#include "cli.h"

static json_t *any_of(json_t *first, json_t *second) {
    return json_pack("{s:[oo]}", "anyOf", first, second);
}

static json_t *reference_to(const char *name) {
    return json_pack("{s:s+}", "$ref", "#/definitions/", name);
}

static json_t *choices_schema(const char *const *choices) {
    json_t *words = json_array();
    for (; *choices; choices++) {
        if (**choices) {
            json_array_append_new(words, json_string(*choices));
        }
    }
    return json_pack("{s:o}", "enum", words);
}

/* Any value may be empty, as when the lines under its key are commented out. */
static json_t *or_empty(json_t *schema) {
    return any_of(schema, json_pack("{s:s}", "type", "null"));
}

static json_t *key_schema(json_t *definitions, const rp_key *key);

static void add_keys(json_t *definitions, json_t *properties, const rp_form *form, const char *only) {
    rp_key key;
    for (uint32_t index = 0; rp_form_key(form, index, &key); index++) {
        if (!only || !strcmp(key.name, only)) {
            json_t *schema = or_empty(key_schema(definitions, &key));
            json_object_set_new(schema, "description", json_string(key.description));
            json_object_set_new(properties, key.name, schema);
        }
    }
}

/* An action's map may also hold the `if` and `target` of the form that it stands in. */
static json_t *form_schema(json_t *definitions, const rp_form *form, const rp_form *action) {
    char *name = format_text("%s%s", rp_form_name(form), action ? "_action" : "");
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' ')) {
        *space = '_';
    }
    if (!json_object_get(definitions, name)) {
        json_t *properties = json_object();
        json_object_set_new(
            definitions, name,
            json_pack("{s:s,s:o,s:b}", "type", "object", "properties", properties, "additionalProperties", 0));
        add_keys(definitions, properties, form, nullptr);
        add_keys(definitions, properties, action, "if");
        add_keys(definitions, properties, action, "target");
    }
    json_t *reference = reference_to(name);
    free(name);
    return reference;
}

static json_t *form_or_bare_schema(json_t *definitions, const rp_key *key) {
    json_t *whole = form_schema(definitions, key->form, key->flags & RP_KEY_ACTION ? key->from : nullptr);
    rp_key bare;
    for (uint32_t index = 0; key->bare && rp_form_key(key->form, index, &bare); index++) {
        if (!strcmp(bare.name, key->bare)) {
            return any_of(whole, reference_to(bare.syntax == RP_SYNTAX_QUERY ? "query" : "scalar"));
        }
    }
    return whole;
}

static json_t *value_schema(json_t *definitions, const rp_key *key) {
    switch (key->syntax) {
    case RP_SYNTAX_BOOLEAN:
        return any_of(json_pack("{s:s}", "type", "boolean"), json_pack("{s:[ssss]}", "enum", "yes", "no", "on", "off"));
    case RP_SYNTAX_VECTOR:
        return json_pack("{s:s,s:o,s:i,s:i}", "type", "array", "items", reference_to("scalar"), "minItems", 3,
                         "maxItems", 3);
    case RP_SYNTAX_CHOICE:
        return choices_schema(key->choices);
    case RP_SYNTAX_TIME:
        return any_of(json_pack("{s:s}", "type", "string"), json_pack("{s:i}", "const", 0));
    case RP_SYNTAX_QUERY:
        return reference_to("query");
    case RP_SYNTAX_FORM:
        return form_or_bare_schema(definitions, key);
    case RP_SYNTAX_ANY:
        return json_object();
    default:
        return reference_to("scalar");
    }
}

static json_t *key_schema(json_t *definitions, const rp_key *key) {
    json_t *schema = value_schema(definitions, key);
    if (key->flags & RP_KEY_LIST) {
        schema = any_of(schema, json_pack("{s:s,s:O}", "type", "array", "items", schema));
    }
    if (!(key->flags & RP_KEY_NAMED)) {
        return schema;
    }
    json_t *map = json_pack("{s:s,s:o}", "type", "object", "additionalProperties", or_empty(schema));
    if (key->choices) {
        json_t *properties = json_object();
        for (const char *const *name = key->choices; *name; name++) {
            json_object_set(properties, *name, json_object_get(map, "additionalProperties"));
        }
        json_object_set_new(map, "properties", properties);
        json_object_set_new(map, "additionalProperties", json_false());
    }
    return key->flags & RP_KEY_OR_ONE ? any_of(map, reference_to("scalar")) : map;
}

char *schema_text() {
    json_t *nested =
        json_pack("{s:s,s:{s:o,s:o,s:o},s:b}", "type", "object", "properties", "all", reference_to("query"), "any",
                  reference_to("query"), "none", reference_to("query"), "additionalProperties", 0);
    json_t *definitions =
        json_pack("{s:{s:[sss]},s:{s:[{s:s}{s:s,s:o}o]}}", "scalar", "type", "string", "number", "boolean", "query",
                  "anyOf", "type", "string", "type", "array", "items", reference_to("query"), nested);
    json_t *properties = json_object();
    add_keys(definitions, properties, rp_form_of_file(), nullptr);
    json_t *schema = json_pack("{s:s,s:s,s:[ss],s:o,s:b,s:o}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "Riposte rules", "type", "object", "null", "properties", properties,
                               "additionalProperties", 0, "definitions", definitions);
    char *text = or_exit(json_dumps(schema, JSON_INDENT(1)));
    json_decref(schema);
    return text;
}

static int print_schema(const arguments *given) {
    if (option_text(given, "markdown")) {
        print_reference();
        return EXIT_OK;
    }
    char *text = schema_text();
    puts(text);
    free(text);
    return EXIT_OK;
}

const subcommand schema_subcommand = {
    .name = "schema",
    .usage = "[--markdown]",
    .summary = "Print the JSON Schema of rules files, for an editor",
    .options = (const option_spec[]){ { "markdown", nullptr, "Print the reference of keys instead" }, { nullptr } },
    .run = print_schema,
};
