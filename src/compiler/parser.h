/* The state of reading one expression: parser.c knows its grammar, and names.c what its names mean. */
#ifndef RP_COMPILER_PARSER_H
#define RP_COMPILER_PARSER_H

#include "compiler/compiler.h"
#include "compiler/scalars.h"

/* Part of an expression. A constant has no row until something needs one, so folding leaves no rows behind. */
typedef struct operand {
    expression row;
    double number;
    bool ticks;
    uint32_t traits;
} operand;

typedef struct parser {
    compiler *build;
    const rp_node *node;
    const char *text, *at;
    const expression *arguments;
    uint32_t depth;
    bool failed;
    bool live;         /* inside live() */
    bool reads_source; /* since live() began */
} parser;

/* Reports the first fault of the expression, at a place in its text. */
PRINTF_LIKE(3) operand rpi_parse_fail(parser *state, const char *at, const char *format, ...);

/* A copy of the expression's node that stands at a place in its text, for a message. */
rp_node rpi_parse_place(const parser *state, const char *at);

operand rpi_parse_node(parser *state, expression_node node);
operand rpi_parse_row(const parser *state, expression row);

/* A dotted name that starts at `start`. */
operand rpi_parse_name(parser *state, const char *start, const char *name);

/* Whether the function takes a name, as has() does; and such a call. */
bool rpi_takes_name(const char *function);
operand rpi_parse_name_call(parser *state, const char *start, const char *function, const char *name);
void rpi_consider_name_calls(suggestion *search);

#endif
