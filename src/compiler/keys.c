/* The forms, as tools see them. */
#include "rules/forms.h"

static const uint8_t syntaxes[FIELD_TYPE_COUNT] = {
    [FIELD_BOOLEAN] = RP_SYNTAX_BOOLEAN, [FIELD_WHOLE] = RP_SYNTAX_WHOLE,   [FIELD_CHOICE] = RP_SYNTAX_CHOICE,
    [FIELD_FLOAT] = RP_SYNTAX_NUMBER,    [FIELD_DOUBLE] = RP_SYNTAX_NUMBER, [FIELD_VECTOR] = RP_SYNTAX_VECTOR,
    [FIELD_NAME] = RP_SYNTAX_NAME,       [FIELD_NAMES] = RP_SYNTAX_NAME,    [FIELD_HASH] = RP_SYNTAX_NAME,
    [FIELD_AMOUNT] = RP_SYNTAX_AMOUNT,   [FIELD_TIME] = RP_SYNTAX_TIME,     [FIELD_CONDITION] = RP_SYNTAX_CONDITION,
    [FIELD_QUERY] = RP_SYNTAX_QUERY,     [FIELD_PART] = RP_SYNTAX_FORM,     [FIELD_ROW] = RP_SYNTAX_FORM,
    [FIELD_LIST] = RP_SYNTAX_FORM,       [FIELD_MAP] = RP_SYNTAX_FORM,      [FIELD_SECTION] = RP_SYNTAX_FORM,
};

const rp_form *rp_form_of_file() {
    return &rpi_file_form;
}

const char *rp_form_name(const rp_form *form) {
    return form ? form->name : "";
}

static void describe_value(const form_field *own, rp_key *key) {
    key->syntax = syntaxes[own->type];
    key->form = own->form;
    key->flags |= own->type == FIELD_NAMES || own->type == FIELD_LIST ? RP_KEY_LIST : 0;
    key->choices = own->type == FIELD_CHOICE ? own->choices : key->choices;
    key->bare = own->form ? own->form->bare : nullptr;
}

uint32_t rp_form_key(const rp_form *form, uint32_t index, rp_key *key) {
    const rp_form *from;
    const form_field *own = form && key ? rpi_form_key(form, index, &from) : nullptr;
    if (!own) {
        return 0;
    }
    *key = (rp_key){ own->key, own->description ? own->description : "", .from = from };
    key->flags = (own->flags & FIELD_REQUIRED ? RP_KEY_REQUIRED : 0) | (own->variant ? RP_KEY_ACTION : 0) |
                 (own->flags & FIELD_OR_BARE ? RP_KEY_OR_ONE : 0);
    if (own->type == FIELD_MAP || own->type == FIELD_SECTION) {
        key->flags |= RP_KEY_NAMED;
        key->choices = own->form->fields[0].choices;
    }
    describe_value(own, key);
    /* Such a form is never written as a map, so its one key is the value. */
    if (own->form && own->form->always_bare) {
        const form_field *inner = rpi_form_find(own->form, own->form->bare);
        describe_value(inner->type == FIELD_MAP ? &(form_field){ .type = FIELD_ANY } : inner, key);
    }
    return 1;
}
