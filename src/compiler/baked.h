/* Baked tracks: seven 16-bit numbers a frame, in Base64. docs/rigs.md describes them. */
#ifndef RP_COMPILER_BAKED_H
#define RP_COMPILER_BAKED_H

#include "geometry/vector.h"

/* How many frames the text holds; 0 if it is no baked track. */
uint32_t rpi_baked_count(const char *text);

rp_transform rpi_baked_frame(const char *text, uint32_t frame, float unit);

#endif
