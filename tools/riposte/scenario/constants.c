/* Amounts and times in steps. An expression is worked out by rules made for it, so it means what it would in any file.
 */
#include <math.h>
#include <stdlib.h>

#include "scenario.h"

static const char sums[] = "actors: {adder: {attributes: {outcome: 0}}}\neffects: {timer: {duration: 1s}}";

/* False if the text is no constant expression. A time comes back in seconds. */
static bool work_out(const scenario *test, const char *text, bool is_time, double *value) {
    char *change = format_text("%s=%s", is_time ? "effects.timer.duration" : "actors.adder.attributes.outcome", text);
    rp_compile_options options = { .overrides = (const char *const[]){ change }, .override_count = 1 };
    rp_rules *rules = rp_rules_compile(sums, sizeof sums - 1, "step", &options, nullptr);
    free(change);
    if (!rules) {
        return false;
    }
    rp_world *world = or_exit(rp_world_create(rules, &(rp_world_desc){ .tick_rate = test->desc.tick_rate }, nullptr));
    rp_actor adder = rp_actor_spawn(world, &(rp_actor_desc){ .type = rp_name_of("adder") });
    rp_effect_info timer = {};
    rp_world_command(world, &(rp_command){ RP_COMMAND_APPLY, .actor = adder, .name = rp_name_of("timer") });
    rp_actor_effects(world, adder, &timer, 1);
    *value = is_time ? timer.remaining : rp_actor_attribute(world, adder, rp_name_of("outcome"));
    rp_world_destroy(world);
    rp_rules_destroy(rules);
    return timer.remaining >= 0;
}

/* An expression would take either for a number, but here it is more likely a slip. */
static bool is_time_or_truth(const scenario *test, const char *text) {
    int64_t time = 0;
    uint32_t truth = 0;
    return rp_parse_time(text, test->desc.tick_rate, &time, nullptr) == RP_OK ||
           rp_parse_boolean(text, &truth, nullptr) == RP_OK;
}

void read_amount(scenario *test, const rp_node *node, void *out) {
    rp_error error;
    if (require_scalar(test, node, "a number") && rp_parse_number(node->text, out, &error) != RP_OK &&
        (is_time_or_truth(test, node->text) || !work_out(test, node->text, false, out))) {
        fault(test, node, "%s", error.message);
    }
}

void read_time(scenario *test, const rp_node *node, void *out) {
    rp_error error;
    double seconds = 0;
    if (!require_scalar(test, node, "a time, such as 0.5s") ||
        rp_parse_time(node->text, test->desc.tick_rate, out, &error) == RP_OK) {
        return;
    }
    /* A bare number would borrow the unit of the time that it replaced. */
    if (rp_parse_number(node->text, &seconds, nullptr) == RP_OK || !work_out(test, node->text, true, &seconds)) {
        fault(test, node, "%s", error.message);
        return;
    }
    *(int64_t *)out = llround(seconds * RP_TIME_PER_SECOND);
}
