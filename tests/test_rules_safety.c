/* Rules that are too large, packs that are damaged, and memory that runs out. */
#include "support/compiling.h"

#include <stdio.h>
#include <string.h>

#include "rules/validate.h"
#include "support/shapes.h"

/* In the line, each # becomes its number, from 1, and each @ the number before. */
static char *repeated(const char *head, const char *line, uint32_t count, const char *tail) {
    char *text = malloc(strlen(head) + (strlen(line) + 8) * count + strlen(tail) + 1);
    char *end = text + sprintf(text, "%s", head);
    for (uint32_t number = 1; number <= count; number++) {
        for (const char *at = line; *at; at++) {
            end += *at == '#' || *at == '@' ? sprintf(end, "%u", number - (*at == '@')) : (*end = *at, 1);
        }
    }
    (void)sprintf(end, "%s", tail);
    return text;
}

static void assert_past_limit(char *text, const char *cause) {
    compilation run = { ONE_FILE(text) };
    assert_null(compile_files(&run));
    if (!strstr(run.report, cause)) {
        fail_msg("expected '%s' in: %.300s", cause, run.report);
    }
    free(text);
}

static void input_past_a_limit_is_refused(void **) {
    assert_past_limit(repeated("tests: ", "[", 100000, ""), "nested more than 64 deep");
    assert_past_limit(repeated("tests:\n- &a0 x\n", "- &a# [*a@]\n", 70, ""), "nested more than 64 deep");
    assert_past_limit(repeated("tests:\n- &a0 x\n", "- &a# [*a@, *a@, *a@]\n", 30, ""), "with aliases written out");
    assert_past_limit(repeated("tests: [", "1,", RP_MAX_SOURCE_NODES, "]"), "more than a million");
    assert_past_limit(repeated("", "                ", RP_MAX_SOURCE_BYTES / 16, "\n"), "larger than 16 MB");
    assert_past_limit(repeated("", "%TAG !a#! b\n", 200, ""), "lines start with '%'");
    assert_past_limit(repeated("items:\n", "  a@: {extends: a#}\n", 70, "  a70:"), "more than 64 later names");
    assert_past_limit(repeated("items:\n  a0:\n", "  a#: {extends: a@, values: {v#: 1}}\n", 3000, ""), "written out");
    assert_past_limit(repeated("effects: {e: {duration: ", "(", 100, "}}"), "nested more than 64 deep");
    assert_past_limit(repeated("effects: {e: {duration: elapsed", " + 1", 300, "}}"), "256 deep");
    assert_past_limit(repeated("effects: {e: {values: {v0: 1", ", v#: v@ + v@", 40, "}}}"), "4096 terms");
    assert_past_limit(repeated("effects: {e: {values: {v0: 1", ", v#: 1", 64, "}}}"), "at most 64 values");
    assert_past_limit(repeated("abilities:\n", "  a#: {input: b#}\n", 65, ""), "more than 64 buttons");
    static const char lasting[] = "effects:\n  e0: {duration: 1s}\n";
    assert_past_limit(repeated(lasting, "  e#: {duration: 1s, effects: e@}\n", 16, ""), "16 deep");
    assert_past_limit(repeated(lasting, "  e#: {duration: 1s, effects: [e@, e@, e@]}\n", 8, ""), "1024 others");
}

typedef struct packed {
    uint8_t *bytes;
    size_t size;
} packed;

static packed pack_of(rp_rules *rules) {
    assert_non_null(rules);
    packed pack = { nullptr, rp_rules_pack(rules, nullptr, 0) };
    pack.bytes = malloc(pack.size);
    rp_rules_pack(rules, pack.bytes, pack.size);
    rp_rules_destroy(rules);
    return pack;
}

static void a_pack_loads_only_when_whole(void **) {
    packed pack = pack_of(rp_rules_open("games/reference/effects.yaml", nullptr));
    packed again = pack_of(rp_rules_compile(pack.bytes, pack.size, nullptr, nullptr, nullptr));
    assert_int_equal(again.size, pack.size);
    assert_memory_equal(again.bytes, pack.bytes, pack.size);
    for (size_t at = 0; at < pack.size; at += 1 + at / 50) {
        rp_error error;
        assert_null(rp_rules_load(pack.bytes, at, nullptr, &error));
        pack.bytes[at] ^= 4;
        assert_null(rp_rules_load(pack.bytes, pack.size, nullptr, &error));
        assert_int_equal(error.status, RP_ERROR_FORMAT);
        pack.bytes[at] ^= 4;
    }
    free(pack.bytes);
    free(again.bytes);
}

/* Sets one word of the reference rules, and packs them with a good checksum. */
#define assert_refused(word, value)                                                                                    \
    do {                                                                                                               \
        rp_rules *rules = rp_rules_open("games/reference/game.yaml", nullptr);                                         \
        rules->word = (value);                                                                                         \
        check_refused(pack_of(rules), #word);                                                                          \
    } while (0)

static void check_refused(packed pack, const char *word) {
    rp_error error;
    if (rp_rules_load(pack.bytes, pack.size, nullptr, &error) || error.status != RP_ERROR_FORMAT) {
        fail_msg("a pack with a wrong %s was not refused", word);
    }
    free(pack.bytes);
}

static void a_forged_pack_is_refused(void **) {
    assert_refused(settings.tick_rate, 0);
    assert_refused(settings.tick_rate, 7);
    assert_refused(text.at[rules->text.count - 1], 'x');
    assert_refused(text.at[1], '\xFF');
    assert_refused(nodes.at[1].a, 1);
    assert_refused(nodes.at[1].op, OP_KIND_COUNT);
    assert_refused(nodes.at[1].op, OP_CURVE);
    assert_refused(nodes.at[1].number, strtod("nan", nullptr));
    assert_refused(tags.at[1].end, rules->tags.count + 1);
    assert_refused(refs.at[1], 100000);
    assert_refused(actions.at[1].kind, ACTION_SPAWN);
    assert_refused(abilities.at[1].actions.count, UINT32_MAX);
    assert_refused(assignments.at[1].id, 0);
    assert_refused(items.at[1].stack, 0);
    assert_refused(items.at[1].name, rules->items.at[2].name);
    assert_refused(shapes.at[1].radius, -1);
}

/* A tag in a field that two rows store would be renumbered twice. */
static void claim_bytes(void *, const form_field *field, void *value) {
    if ((*(uint8_t *)value)++ > 0) {
        fail_msg("two rows store '%s'", field->key ? field->key : "a field with no key");
    }
}

static void no_field_is_stored_twice(void **) {
    for (uint32_t table = 1; table < TABLE_COUNT; table++) {
        any_row row = { .all = {} };
        rpi_visit_row(rpi_tables[table].form, &row, claim_bytes, nullptr);
    }
}

static void every_allocation_can_fail(void **) {
    static const char *const overrides[] = { "abilities.slash_1.values.power=12" };
    static const char *const paths[] = { "games/reference/game.yaml", "games/reference/inventory.yaml" };
    for (size_t path = 0; path < COUNT_OF(paths); path++) {
        rp_rules *rules = nullptr;
        for (uint32_t allowed = 0; !rules; allowed++) {
            rationed_memory memory = { allowed };
            rp_compile_options options = { { resize_rationed, &memory }, .overrides = overrides, .override_count = 1 };
            rp_error error = {};
            rules = rp_rules_compile_file(paths[path], &options, &error);
            assert_int_equal(error.status, rules ? RP_OK : RP_ERROR_MEMORY);
            rp_rules_destroy(rules);
            assert_int_equal(memory.blocks, 0);
        }
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_past_a_limit_is_refused), cmocka_unit_test(a_pack_loads_only_when_whole),
        cmocka_unit_test(a_forged_pack_is_refused),      cmocka_unit_test(no_field_is_stored_twice),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
