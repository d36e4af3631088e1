#ifndef RIPOSTE_SCHEMA_H
#define RIPOSTE_SCHEMA_H

/* The JSON Schema of a rules file, as text. Free it. */
char *schema_text();

/* Prints the reference of keys, in Markdown. */
void print_reference();

#endif
