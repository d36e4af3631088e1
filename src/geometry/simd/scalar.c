#include "geometry/simd/scalar.h"

#include "geometry/simd/table.h"

const kernels rpi_kernels_scalar = KERNEL_TABLE(RP_SIMD_SCALAR);
