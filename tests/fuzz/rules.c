/* Compiles any bytes as YAML. Includes come from here, never from the disk. */
#include <string.h>

#include "exercise.h"

static rp_status read_include(void *, const char *path, rp_document *document) {
    static const char text[] = "include: [a/../game.yaml, b.yaml]\nactors: {fighter: {attributes: {health: {max: 9}}}}";
    return strstr(path, ".yaml") ? rp_document_parse(document, text, strlen(text)) : RP_ERROR_FILE;
}

/* Only a caller that listens gets the warnings worked out. */
static void check_diagnostic(void *, const rp_diagnostic *diagnostic) {
    if (!*diagnostic->message || strchr(diagnostic->message, '\n')) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    rp_error error;
    rp_compile_options options = { .read = read_include, .report = check_diagnostic };
    exercise(rp_rules_compile(bytes, size, "fuzz.yaml", &options, &error));
    return 0;
}
