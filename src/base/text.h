#ifndef RP_BASE_TEXT_H
#define RP_BASE_TEXT_H

#include <stddef.h>

/* How many of the first bytes are whole, valid UTF-8 characters. */
size_t rpi_utf8_prefix(const char *text, size_t size);

#endif
