/* What makes rules safe to run, wherever they came from. */
#ifndef RP_RULES_VALIDATE_H
#define RP_RULES_VALIDATE_H

#include "rules/forms.h"

constexpr uint32_t MAX_RULES_BYTES = 64U << 20; /* of all tables, in memory */
constexpr int MAX_EXPRESSION_DEPTH = 256;
constexpr int MAX_EXPRESSION_SIZE = 4096; /* nodes, counting a shared one each time that it is read */
constexpr int MAX_HOLDING_DEPTH = 16;     /* of effects that hold effects */
constexpr int MAX_LOOT_DEPTH = 16;        /* of tables within tables */
constexpr int MAX_HELD_EFFECTS = 1024;    /* that one effect holds, directly or not */

/* Where faults go. Without a row, the fault is in the settings or in no one place. */
typedef struct fault_sink {
    void (*report)(void *context, rp_status status, uint32_t table, uint32_t row, const char *cause);
    void *context;
} fault_sink;

/* Checks every reference, span, choice and number, and then the limits. Reports at least the first fault. */
bool rpi_rules_validate(const rp_rules *rules, fault_sink sink);

/* Reports each expression that is too large, and each effect that holds too much. References must be in range. */
bool rpi_rules_check_limits(const rp_rules *rules, fault_sink sink);

/* rp_rules_load, for a caller that can say where a row came from. */
rp_rules *rpi_rules_load(const void *bytes, size_t size, const rp_allocator *allocator, fault_sink sink);

/* The table that a node's or an assignment's `id` is a row of, or NO_TABLE. */
uint32_t rpi_node_table(const expression_node *node);
uint32_t rpi_place_table(uint32_t place);

#endif
