/* Errors, which all go to stderr, and memory, the lack of which ends the program. */
#include <stdlib.h>

#include "cli.h"

int fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fflush(stdout);
    fputs("riposte: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    return EXIT_INPUT;
}

void print_diagnostic(void *, const rp_diagnostic *diagnostic) {
    fflush(stdout);
    fputs(diagnostic->file, stderr);
    if (diagnostic->line) {
        fprintf(stderr, ":%u:%u", diagnostic->line, diagnostic->column);
    }
    fprintf(stderr, ": %s: %s\n", diagnostic->severity == RP_SEVERITY_ERROR ? "error" : "warning", diagnostic->message);
}

void *or_exit(void *block) {
    if (!block) {
        exit(fail("out of memory"));
    }
    return block;
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *resize(void *block, size_t count, size_t size) {
    return or_exit(count <= SIZE_MAX / size ? realloc(block, count ? count * size : 1) : nullptr);
}

char *format_values(const char *format, va_list values) {
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    vfprintf(stream, format, values);
    return or_exit(fclose(stream) == 0 ? text : nullptr);
}

char *format_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_values(format, values);
    va_end(values);
    return text;
}
