#ifndef RP_BASE_SORT_H
#define RP_BASE_SORT_H

#include <stdint.h>

/* Sorts distinct keys upwards, in linear time and with no allocation. `spare` has room for as many. */
void rpi_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count);

#endif
