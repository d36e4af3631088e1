/* Results as a JSON object: a "title", a "note", and named tables, each an array of rows with the same keys. A row's
 * values are text, numbers, or null for none. Every format is written from that. */
#ifndef RIPOSTE_SHEET_H
#define RIPOSTE_SHEET_H

#include "cli.h"

#define SHEET_OPTIONS                                                                                                  \
    { "csv", nullptr, "Print CSV: the first table, or the one named by --table" }, { "json", nullptr, "Print JSON" },  \
        { "html", nullptr, "Print one self-contained page, with charts" },                                             \
        { "table", "NAME", "Print only this table" }, { "output", "OUT", "Write to a file in place of printing", 'o' }

/* Adds to a page, above its tables. */
typedef void illustrator(FILE *page, const json_t *sheet);

/* Call it before the work, so that none is wasted on a bad request. `tables` ends with nullptr. */
bool check_sheet_options(const arguments *given, const char *const *tables);

bool write_sheet(const arguments *given, json_t *sheet, illustrator *illustrate);

/* Rounded, and whole if it can be. */
json_t *number_cell(double value, int decimals);

/* Free it. */
char *cell_text(const json_t *cell);

/* ---- page.c ---- */

bool can_write_page();
void write_page(FILE *page, json_t *sheet, illustrator *illustrate);

/* Each takes, as a function of a table's rows, the names of their columns. */
void draw_heat_map(FILE *page, const char *title, const json_t *rows, const char *down, const char *across,
                   const char *value);

typedef struct chart {
    const char *title;
    const char *type;            /* "bar" or "line" */
    const char *label, *value;   /* columns: where along the axis, and how high */
    const char *series, *versus; /* columns that tell the series apart; the second may be nullptr */
    bool stacked;
} chart;

/* Rows with the same label and series add up. */
void draw_chart(FILE *page, const json_t *rows, const chart *wanted);

#endif
