/* The rules to study: one set for each point of the --vary grid, and the baseline. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "design/balance.h"
#include "design/sheet.h"

enum { MOST_AXES = 8, MOST_VARIANTS = 2000 };

typedef struct axis {
    char path[256];
    char unit[8];
    double from, step;
    uint32_t count;
} axis;

/* FROM, TO and STEP may each end in a unit of time, if all end in the same. */
static axis read_axis(const arguments *given, const char *text) {
    axis read = {};
    const char *equals = strrchr(text, '=');
    bool valid = equals && equals > text && (size_t)(equals - text) < sizeof read.path;
    double numbers[3] = {};
    const char *at = equals;
    for (int index = 0; valid && index < 3; index++) {
        char *end;
        numbers[index] = strtod(at + 1, &end);
        size_t length = strspn(end, "mstf");
        valid = end > at + 1 && isfinite(numbers[index]) && length < sizeof read.unit &&
                end[length] == (index < 2 ? ':' : 0) &&
                (index == 0 || (length == strlen(read.unit) && !strncmp(end, read.unit, length)));
        memcpy(read.unit, end, valid ? length : 0);
        at = end + length;
    }
    double steps = numbers[2] != 0 ? floor((numbers[1] - numbers[0]) / numbers[2] + 1e-9) : -1;
    if (!valid || steps < 0) {
        usage_error(
            given,
            "--vary takes PATH=FROM:TO:STEP, with a step that leads from one to the other and one unit for all, "
            "such as abilities.launch.cooldown=0.5s:1s:0.25s; not '%s'",
            text);
    }
    memcpy(read.path, text, (size_t)(equals - text));
    read.from = numbers[0];
    read.step = numbers[2];
    read.count = (uint32_t)fmin(steps + 1, MOST_VARIANTS + 1);
    return read;
}

/* The last axis changes fastest. */
static variant compile_point(const char *path, const axis *axes, uint32_t axis_count, uint32_t point, uint32_t points) {
    char *overrides[MOST_AXES];
    variant made = { .settings = json_object() };
    for (uint32_t index = 0; index < axis_count; index++) {
        points /= axes[index].count;
        uint32_t steps = point / points % axes[index].count;
        json_t *value = number_cell(axes[index].from + axes[index].step * steps, 6);
        overrides[index] = format_text("%s=%.12g%s", axes[index].path, json_number_value(value), axes[index].unit);
        json_object_set_new(made.settings, axes[index].path, value);
    }
    made.rules = open_rules(
        &(rules_source){ .path = path, .overrides = (const char *const *)overrides, .override_count = axis_count });
    for (uint32_t index = 0; index < axis_count; index++) {
        free(overrides[index]);
    }
    return made;
}

bool make_variants(const arguments *given, study *plan) {
    axis axes[MOST_AXES];
    uint32_t axis_count = 0;
    uint32_t points = 1;
    for (const given_option *option = given->options; option < given->options + given->option_count; option++) {
        if (strcmp(option->name, "vary") != 0) {
            continue;
        }
        axis read = read_axis(given, option->value);
        for (uint32_t earlier = 0; earlier < axis_count; earlier++) {
            if (!strcmp(axes[earlier].path, read.path)) {
                usage_error(given, "%s is varied twice", read.path);
            }
        }
        points *= read.count;
        if (axis_count == MOST_AXES || points > MOST_VARIANTS) {
            usage_error(given, "a grid has at most %d axes and %d points", MOST_AXES, MOST_VARIANTS);
        }
        axes[axis_count++] = read;
    }
    const char *baseline = option_text(given, "baseline");
    plan->has_baseline = baseline != nullptr;
    plan->variants = allocate(points + 1, sizeof(variant));
    for (uint32_t point = 0; point < points + plan->has_baseline; point++) {
        plan->variants[plan->variant_count++] = point < points
                                                    ? compile_point(given->operands[0], axes, axis_count, point, points)
                                                    : compile_point(baseline, axes, 0, 0, 1);
        if (!plan->variants[point].rules) {
            return false;
        }
    }
    return true;
}
