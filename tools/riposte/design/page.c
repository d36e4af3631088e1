/* Results as one self-contained page. Text reaches it only through `put_text`, and charts read their data from an
 * attribute, so no name is ever markup or script. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "design/sheet.h"

extern const embedded_file chart_library[];

static const char head[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n"
    "<link rel=icon href=\"data:,\">\n<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2430;max-width:72rem;margin:2rem auto;padding:0 1rem}\n"
    "h1{margin:0}h2{font-size:1.05rem;margin:1.6rem 0 .5rem}h2::first-letter{text-transform:uppercase}p{color:#566}\n"
    "main{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(30rem,100%),1fr));gap:0 2.5rem}\n"
    "section{min-width:0;overflow-x:auto}table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .7rem;text-align:left;border-bottom:1px solid #e3e7ee}.n{text-align:right}\n"
    ".heat td{text-align:center;padding:.7rem;border:2px solid #fff}.heat th{border:0;font-size:.85rem}\n"
    "</style>\n";

static void put_text(FILE *page, const char *text) {
    for (; *text; text++) {
        fprintf(page, strchr("<>&\"'", *text) ? "&#%d;" : "%c", *text);
    }
}

static void put_element(FILE *page, const char *tag, const char *attributes, const char *text) {
    fprintf(page, "<%s%s>", tag, attributes);
    put_text(page, text);
    fprintf(page, "</%s>", tag);
}

static void put_table(FILE *page, const char *name, json_t *rows) {
    fputs("<section>", page);
    put_element(page, "h2", "", name);
    fputs("<table>\n", page);
    for (size_t index = 0; index <= json_array_size(rows); index++) {
        const char *key;
        json_t *cell;
        fputs("<tr>", page);
        json_object_foreach(json_array_get(rows, index ? index - 1 : 0), key, cell) {
            char *text = cell_text(cell);
            put_element(page, index ? "td" : "th", json_is_string(cell) ? "" : " class=n", index ? text : key);
            free(text);
        }
        fputs("\n", page);
    }
    fputs("</table></section>\n", page);
}

/* The member of `set` for what a row has in one or two columns, which starts as `fresh`. */
static json_t *member_for(json_t *set, const json_t *row, const char *column, const char *second, json_t *fresh) {
    char *first = cell_text(json_object_get(row, column));
    char *other = cell_text(second ? json_object_get(row, second) : nullptr);
    char *key = format_text("%s%s%s", first, second ? " / " : "", other);
    if (!json_object_get(set, key)) {
        json_object_set(set, key, fresh);
    }
    json_t *member = json_object_get(set, key);
    json_decref(fresh);
    free(first);
    free(other);
    free(key);
    return member;
}

/* Gives {series: {label: the sum of the values}}, and collects the labels in the order met. */
static json_t *pivot(const json_t *rows, const chart *wanted, json_t *labels) {
    json_t *series = json_object();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        const json_t *value = json_object_get(row, wanted->value);
        member_for(labels, row, wanted->label, nullptr, json_null());
        if (json_is_number(value)) {
            json_t *line = member_for(series, row, wanted->series, wanted->versus, json_object());
            json_t *sum = member_for(line, row, wanted->label, nullptr, json_real(0));
            json_real_set(sum, json_real_value(sum) + json_number_value(value));
        }
    }
    return series;
}

void draw_heat_map(FILE *page, const char *title, const json_t *rows, const char *down, const char *across,
                   const char *value) {
    json_t *labels = json_object();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        member_for(labels, json_array_get(rows, index), down, nullptr, json_null());
    }
    json_t *grid = pivot(rows, &(chart){ .label = across, .series = down, .value = value }, labels);
    const char *column;
    const char *name;
    json_t *line;
    json_t *unused;
    fputs("<section>", page);
    put_element(page, "h2", "", title);
    fputs("<table class=heat>\n<tr><th>", page);
    json_object_foreach(labels, column, unused) {
        put_element(page, "th", "", column);
    }
    json_object_foreach(grid, name, line) {
        fputs("\n<tr>", page);
        put_element(page, "th", "", name);
        json_object_foreach(labels, column, unused) {
            const json_t *cell = json_object_get(line, column);
            double percent = json_number_value(cell);
            /* Blue and orange, which most colour-blind people can tell apart. */
            fprintf(page, cell ? "<td style=\"background:hsl(%d 75%% %.0f%%)\">%.0f%%" : "<td>",
                    percent < 50 ? 28 : 212, 97 - fabs(percent - 50) * 0.7, percent);
        }
    }
    fputs("</table></section>\n", page);
    json_decref(grid);
    json_decref(labels);
}

static json_t *axis(const char *title, bool stacked) {
    return json_pack("{s:b,s:b,s:{s:b,s:s}}", "stacked", stacked, "beginAtZero", true, "title", "display", true, "text",
                     title);
}

void draw_chart(FILE *page, const json_t *rows, const chart *wanted) {
    json_t *labels = json_object();
    json_t *series = pivot(rows, wanted, labels);
    json_t *names = json_array();
    json_t *datasets = json_array();
    const char *key;
    json_t *line;
    json_object_foreach(labels, key, line) {
        json_array_append_new(names, json_string(key));
    }
    json_object_foreach(series, key, line) {
        json_t *values = json_array();
        for (size_t index = 0; index < json_array_size(names); index++) {
            json_t *value = json_object_get(line, json_string_value(json_array_get(names, index)));
            json_array_append(values, value ? value : json_null());
        }
        /* Hues a golden angle apart stay distinct for any number of series. */
        json_t *color = json_sprintf("hsl(%zu,62%%,52%%)", (212 + 137 * json_array_size(datasets)) % 360);
        json_array_append_new(datasets, json_pack("{s:s,s:o,s:O,s:o}", "label", key, "data", values, "backgroundColor",
                                                  color, "borderColor", color));
    }
    json_t *config = json_pack("{s:s,s:{s:o,s:o},s:{s:b,s:{s:o,s:o}}}", "type", wanted->type, "data", "labels", names,
                               "datasets", datasets, "options", "animation", false, "scales", "x",
                               axis(wanted->label, wanted->stacked), "y", axis(wanted->value, wanted->stacked));
    char *text = or_exit(json_dumps(config, JSON_COMPACT | JSON_REAL_PRECISION(12)));
    fputs("<section>", page);
    put_element(page, "h2", "", wanted->title);
    fputs("<canvas data-chart=\"", page);
    put_text(page, text);
    fputs("\"></canvas></section>\n", page);
    free(text);
    json_decref(config);
    json_decref(series);
    json_decref(labels);
}

bool can_write_page() {
    return chart_library[0].path != nullptr;
}

void write_page(FILE *page, json_t *sheet, illustrator *illustrate) {
    const char *title = json_string_value(json_object_get(sheet, "title"));
    fputs(head, page);
    put_element(page, "title", "", title);
    put_element(page, "h1", "", title);
    put_element(page, "p", "", json_string_value(json_object_get(sheet, "note")));
    fputs("\n<main>\n", page);
    illustrate(page, sheet);
    fputs("</main>\n", page);
    const char *name;
    json_t *rows;
    json_object_foreach(sheet, name, rows) {
        if (json_array_size(rows) > 0) {
            put_table(page, name, rows);
        }
    }
    fputs("<script>\n", page);
    fwrite(chart_library[0].bytes, 1, chart_library[0].size, page);
    fputs("\n</script>\n<script>Chart.defaults.skipNull = true; Chart.defaults.plugins.legend.labels.boxWidth = 12;\n"
          "for (const canvas of document.querySelectorAll('canvas')) "
          "new Chart(canvas, JSON.parse(canvas.dataset.chart));</script>\n",
          page);
}
