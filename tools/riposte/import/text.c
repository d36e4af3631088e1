#include "text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

patterns patterns_of(const arguments *given, const char *option) {
    size_t room = (size_t)given->option_count;
    patterns list = { allocate(room, sizeof(char *)), allocate(room, sizeof(bool)) };
    for (size_t i = 0; i < room; i++) {
        if (!strcmp(given->options[i].name, option)) {
            list.texts[list.count++] = given->options[i].value;
        }
    }
    return list;
}

void patterns_destroy(patterns *list) {
    free((void *)list->texts);
    free(list->matched);
}

/* fnmatch would give a meaning to the brackets and backslashes that names hold. */
bool name_matches(const char *pattern, const char *name) {
    const char *after_star = nullptr;
    const char *retry = nullptr;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*name)) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool patterns_match(patterns *list, const char *name) {
    bool any = false;
    for (uint32_t i = 0; i < list->count; i++) {
        if (name_matches(list->texts[i], name)) {
            list->matched[i] = true;
            any = true;
        }
    }
    return any;
}

const char *patterns_unmatched(const patterns *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->matched[i]) {
            return list->texts[i];
        }
    }
    return nullptr;
}

/* The length of the character that starts here, or 0 if it is malformed or if YAML or XML would not keep it as it is.
 */
static size_t printable_length(const unsigned char *text) {
    static const uint32_t lowest[] = { 0, 0x20, 0xA0, 0x800, 0x10000 };
    if (*text < 0x80) {
        return *text >= lowest[1] && *text != 0x7F;
    }
    size_t count = *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : 2;
    uint32_t code = *text & (0xFFU >> count);
    for (size_t i = 1; i < count; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_special = (code >= 0xD800 && code <= 0xDFFF) || code == 0x2028 || code == 0x2029 || code == 0xFEFF ||
                      code == 0xFFFE || code == 0xFFFF;
    return *text >= 0xC0 && code >= lowest[count] && code <= 0x10FFFF && !is_special ? count : 0;
}

char *printable(const char *text) {
    char *copy = format_text("%s", *text ? text : "unnamed");
    for (char *at = copy; *at;) {
        size_t count = printable_length((unsigned char *)at);
        if (count == 0) {
            *at = '_';
        }
        at += count;
    }
    return copy;
}

char *append_unique(char **names, uint32_t count, const char *name) {
    names[count] = format_text("%s", name);
    /* Goes round the list until a whole lap has no clash. */
    for (uint32_t i = 0, clear = 0, number = 2; clear++ < count; i = (i + 1) % count) {
        if (strcmp(names[i], names[count]) == 0) {
            free(names[count]);
            names[count] = format_text("%s_%u", name, number++);
            clear = 0;
        }
    }
    return names[count];
}

void put_yaml_text(FILE *out, const char *text) {
    fputc('"', out);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') {
            fputc('\\', out);
        }
        fputc(*text, out);
    }
    fputc('"', out);
}

void put_xml_text(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

double rounded(float value) {
    /* Adding zero turns -0 into 0. */
    return round((double)value * 1e4) / 1e4 + 0.0;
}

void put_number(FILE *out, float value) {
    fprintf(out, "%.13g", rounded(value));
}

void put_numbers(FILE *out, const float *values, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? separator : "", out);
        put_number(out, values[i]);
    }
}

void put_vector(FILE *out, rp_vec3 v) {
    fputc('[', out);
    put_numbers(out, (float[]){ v.x, v.y, v.z }, 3, ", ");
    fputc(']', out);
}

void put_rotation(FILE *out, rp_quat rotation) {
    fputc('[', out);
    put_numbers(out, (float[]){ rotation.x, rotation.y, rotation.z, rotation.w }, 4, ", ");
    fputc(']', out);
}

void put_provenance(FILE *out, const char *model_path) {
    char *name = printable(file_name_of(model_path));
    fprintf(out, "# Made by `riposte import` from %s. Edit it freely; importing again replaces it.\n", name);
    free(name);
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *without_extension(const char *path) {
    const char *name = file_name_of(path);
    const char *dot = strrchr(name, '.');
    return format_text("%.*s", (int)(dot && dot > name ? (size_t)(dot - path) : strlen(path)), path);
}

void draft_open(draft *page) {
    page->out = open_memstream(&page->text, &page->size);
    if (!page->out) {
        exit(fail("out of memory"));
    }
}

bool draft_save(draft *page, const char *path) {
    if (fflush(page->out) != 0 || ferror(page->out)) {
        exit(fail("out of memory"));
    }
    bool saved = write_file(path, page->text, page->size);
    if (saved) {
        printf("Wrote %s\n", path);
    }
    return saved;
}

void draft_close(draft *page) {
    fclose(page->out);
    free(page->text);
}
