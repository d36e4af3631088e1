/* Names from models are anybody's text: these match them, and write them so that they stay text. */
#ifndef RIPOSTE_IMPORT_TEXT_H
#define RIPOSTE_IMPORT_TEXT_H

#include "cli.h"

/* Names in which `*` stands for any text. Case is ignored. */
typedef struct patterns {
    const char **texts;
    bool *matched; /* whether each has matched anything yet */
    uint32_t count;
} patterns;

/* Every value given for an option. */
patterns patterns_of(const arguments *given, const char *option);
void patterns_destroy(patterns *list);
bool patterns_match(patterns *list, const char *name);

/* The first that has matched nothing, or nullptr. */
const char *patterns_unmatched(const patterns *list);

/* Whether `*` in the pattern can be filled in to give the name. */
bool name_matches(const char *pattern, const char *name);

/* A copy that is valid UTF-8 and not empty, with `_` for each control character and stray byte. Free it. */
char *printable(const char *text);

/* Appends `name` to `names`, with "_2" or higher after it if they already hold it. Returns the copy. */
char *append_unique(char **names, uint32_t count, const char *name);

/* These take printable text. */
void put_yaml_text(FILE *out, const char *text);
void put_xml_text(FILE *out, const char *text);

/* Numbers are written to four decimals, with no trailing zeros. */
double rounded(float value);
void put_number(FILE *out, float value);
void put_numbers(FILE *out, const float *values, size_t count, const char *separator);

/* As YAML lists. */
void put_vector(FILE *out, rp_vec3 v);
void put_rotation(FILE *out, rp_quat rotation);

/* The comment that a YAML file starts with. */
void put_provenance(FILE *out, const char *model_path);

/* What follows the last slash. */
const char *file_name_of(const char *path);

/* The path without its file's extension. Free it. */
char *without_extension(const char *path);

/* Text that grows in memory, so that a file can be written whole. */
typedef struct draft {
    FILE *out;
    char *text;
    size_t size;
} draft;

void draft_open(draft *page);
bool draft_save(draft *page, const char *path);
void draft_close(draft *page);

#endif
