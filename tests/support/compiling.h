/* Compiles text that a test wrote, with includes from the test too. */
#ifndef RP_TESTS_COMPILING_H
#define RP_TESTS_COMPILING_H

#include <riposte/riposte.h>

#include "support/testing.h"

typedef struct compilation {
    const char *const *files; /* path, text, path, text, nullptr; the first is compiled */
    const char *override;
    rp_allocator allocator;
    rp_error error;
    char report[8192]; /* each diagnostic as "file:line:column: message\n", with "warning: " before a warning's */
    uint32_t count;
} compilation;

/* nullptr on failure. */
rp_rules *compile_files(compilation *run);

/* The hash of rules that must compile. */
uint64_t hash_of_files(const char *const *files, const char *override);

#define FILES(...) ((const char *const[]){ __VA_ARGS__, nullptr })
#define ONE_FILE(text) FILES("game.yaml", text)
#define assert_same_rules(first, second)                                                                               \
    assert_int_equal(hash_of_files(ONE_FILE(first), nullptr), hash_of_files(ONE_FILE(second), nullptr))

#endif
