/* Writing results as aligned text, CSV or JSON. */
#include "design/sheet.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

bool check_sheet_options(const arguments *given, const char *const *tables) {
    if (!!option_text(given, "csv") + !!option_text(given, "json") + !!option_text(given, "html") > 1) {
        usage_error(given, "choose one of --csv, --json and --html");
    }
    const char *wanted = option_text(given, "table");
    uint32_t count = 0;
    for (; tables[count]; count++) {
        wanted = wanted && !strcmp(wanted, tables[count]) ? nullptr : wanted;
    }
    if (wanted) {
        usage_error(given, "%s", describe_unknown("table", wanted, tables, count));
    }
    if (option_text(given, "html") && !can_write_page()) {
        fail("--html needs Chart.js, which this build lacks: install libjs-chart.js and build again");
        return false;
    }
    return true;
}

json_t *number_cell(double value, int decimals) {
    double scale = pow(10, decimals);
    value = round(value * scale) / scale;
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

char *cell_text(const json_t *cell) {
    return json_is_number(cell) ? format_text("%.12g", json_number_value(cell))
                                : format_text("%s", json_is_string(cell) ? json_string_value(cell) : "");
}

/* The columns that it takes in a terminal. Control characters become spaces, so that a name cannot steer one. */
static size_t tidy_for_terminal(char *text) {
    for (char *at = text; *at; at++) {
        *at = (char)((unsigned char)*at < ' ' || *at == 0x7F ? ' ' : *at);
    }
    wchar_t *wide = allocate(strlen(text) + 1, sizeof *wide);
    size_t length = mbstowcs(wide, text, strlen(text) + 1);
    int width = length == (size_t)-1 ? -1 : wcswidth(wide, length);
    free(wide);
    return width < 0 ? strlen(text) : (size_t)width;
}

/* With no `out`, only widens `widths`. With no `row`, it is the heading. */
static void print_row(FILE *out, json_t *rows, json_t *row, size_t *widths) {
    const char *key;
    json_t *sample;
    size_t owed = 0;
    json_object_foreach(json_array_get(rows, 0), key, sample) {
        json_t *cell = json_object_get(row, key);
        char *text = !row ? format_text("%s", key) : json_is_null(cell) ? format_text("-") : cell_text(cell);
        size_t width = tidy_for_terminal(text);
        *widths = width > *widths ? width : *widths;
        bool left = json_is_string(sample);
        if (out) {
            fprintf(out, "%*s%s", (int)(owed + (left ? 0 : *widths - width)), "", text);
        }
        owed = 2 + (left ? *widths - width : 0);
        widths++;
        free(text);
    }
    if (out) {
        fputc('\n', out);
    }
}

static void print_table(FILE *out, const char *name, json_t *rows) {
    size_t *widths = allocate(json_object_size(json_array_get(rows, 0)) + 1, sizeof *widths);
    fprintf(out, "\n%s\n", name);
    for (int printing = 0; printing < 2; printing++) {
        for (size_t index = 0; index <= json_array_size(rows); index++) {
            print_row(printing ? out : nullptr, rows, index ? json_array_get(rows, index - 1) : nullptr, widths);
        }
    }
    free(widths);
}

/* A spreadsheet runs text that starts like a formula, and turns text that starts like a number into one. */
static void print_csv_text(FILE *out, const char *text) {
    bool guard = *text && strchr("=+-@\t\r 0123456789.", *text);
    bool quote = guard || strpbrk(text, ",;\"\r\n");
    fprintf(out, "%s%s", quote ? "\"" : "", guard ? "'" : "");
    for (; *text; text++) {
        fprintf(out, *text == '"' ? "\"%c" : "%c", *text);
    }
    fputs(quote ? "\"" : "", out);
}

static void print_csv(FILE *out, json_t *rows) {
    for (size_t index = 0; index <= json_array_size(rows); index++) {
        const char *key;
        json_t *cell;
        const char *separator = "";
        json_object_foreach(json_array_get(rows, index ? index - 1 : 0), key, cell) {
            char *text = index ? cell_text(cell) : format_text("%s", key);
            fputs(separator, out);
            if (index && json_is_number(cell)) {
                fputs(text, out);
            } else {
                print_csv_text(out, text);
            }
            separator = ",";
            free(text);
        }
        fputs("\r\n", out);
    }
}

static void print_sheet(FILE *out, const arguments *given, json_t *sheet, illustrator *illustrate) {
    const char *name;
    json_t *rows;
    if (option_text(given, "json")) {
        json_dumpf(sheet, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
        fputc('\n', out);
    } else if (option_text(given, "html")) {
        write_page(out, sheet, illustrate);
    } else if (option_text(given, "csv")) {
        json_object_foreach(sheet, name, rows) {
            if (json_is_array(rows)) {
                print_csv(out, rows);
                break;
            }
        }
    } else {
        setlocale(LC_CTYPE, "C.UTF-8");
        fprintf(out, "%s\n", json_string_value(json_object_get(sheet, "note")));
        json_object_foreach(sheet, name, rows) {
            if (json_array_size(rows) > 0) {
                print_table(out, name, rows);
            }
        }
    }
}

bool write_sheet(const arguments *given, json_t *sheet, illustrator *illustrate) {
    const char *only = option_text(given, "table");
    const char *name;
    json_t *rows;
    void *next;
    json_object_foreach_safe(sheet, next, name, rows) {
        if (only && json_is_array(rows) && strcmp(name, only) != 0) {
            json_object_del(sheet, name);
        }
    }
    char *bytes = nullptr;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&bytes, &size));
    print_sheet(out, given, sheet, illustrate);
    fclose(out);
    const char *path = option_text(given, "output");
    bool written = path ? write_file(path, bytes, size) : fwrite(bytes, 1, size, stdout) == size;
    free(bytes);
    return written;
}
