/* The field table against the text of state.h, so that no field is left out of hashes, saves and packets. */
#include <ctype.h>
#include <stdio.h>

#include "state/fields.h"
#include "support/testing.h"

static char header[65536];

/* With comments blanked. */
static int read_header(void **) {
    FILE *file = fopen("src/state/state.h", "rb");
    if (!file) {
        return 1;
    }
    size_t size = fread(header, 1, sizeof header - 1, file);
    for (char *comment = header; (comment = strstr(comment, "/*"));) {
        memset(comment, ' ', (size_t)(strstr(comment, "*/") + 2 - comment));
    }
    return fclose(file) != 0 || size == sizeof header - 1;
}

static const state_field *field_named(const state_record *record, const char *name, size_t length) {
    FOR_FIELDS (field, record) {
        if (strlen(field->name) == length && memcmp(field->name, name, length) == 0) {
            return field;
        }
    }
    return nullptr;
}

/* A member is a word just before a comma, a semicolon or a bracket. */
static void check_members(const state_record *record) {
    char opening[96];
    (void)snprintf(opening, sizeof opening, "typedef struct %s {", record->name);
    const char *body = strstr(header, opening);
    assert_non_null(body);
    uint32_t members = 0;
    bool is_list = false;
    for (const char *at = body; *at != '}'; at++) {
        const char *word = at;
        while (isalnum(word[-1]) || word[-1] == '_') {
            word--;
        }
        is_list |= strncmp(at, "LIST(", 5) == 0;
        if (word < at && strchr(",;[", *at)) {
            const state_field *field = field_named(record, word, (size_t)(at - word));
            if (!field || (is_list && !field->record && field->type != FIELD_BYTES)) {
                fail_msg("src/state/fields.c does not describe %s.%.*s", record->name, (int)(at - word), word);
            }
            members++;
        }
        is_list &= *at != ';';
    }
    assert_int_equal(members, record->count);
}

static void check_size(const state_record *record, const state_field *field) {
    static const size_t sizes[] = {
        [FIELD_ACTOR] = 4,      [FIELD_ROW] = 4,      [FIELD_KEY] = 4,    [FIELD_BUTTONS] = 8, [FIELD_TIME] = 8,
        [FIELD_DEADLINE] = 8,   [FIELD_DURATION] = 8, [FIELD_AMOUNT] = 8, [FIELD_FLOAT] = 4,   [FIELD_VECTOR] = 12,
        [FIELD_DIRECTION] = 12, [FIELD_BYTES] = 8,    [FIELD_LIST] = 8,
    };
    bool fits = field->size == 2 || field->size == 4 || (field->size == 8 && field->type == FIELD_NUMBER);
    if (field->type != FIELD_NUMBER && field->type != FIELD_FLAGS) {
        fits = field->size == (field->type == FIELD_RECORD ? field->record->size : sizes[field->type]);
    }
    if (!fits) {
        fail_msg("%s.%s is not the size of its type", record->name, field->name);
    }
}

static void check_record(const state_record *record) {
    if (strncmp(record->name, "rp_", 3) != 0) { /* public types are declared elsewhere */
        check_members(record);
    }
    FOR_FIELDS (field, record) {
        if (field->type != FIELD_DERIVED) {
            check_size(record, field);
        }
        if (field->type == FIELD_RECORD || field->type == FIELD_LIST) {
            check_record(field->record);
        }
    }
}

static void every_member_of_the_state_has_a_row(void **) {
    check_record(&rpi_world_record);
}

int main() {
    const struct CMUnitTest tests[] = { cmocka_unit_test(every_member_of_the_state_has_a_row) };
    return cmocka_run_group_tests(tests, read_header, nullptr);
}
