#include "base/wide_scalar.h"
#include "kernels/table.h"

const wd_kernels wd_kernels_scalar = WD_KERNEL_TABLE(WEND_SIMD_SCALAR);
