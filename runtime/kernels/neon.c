#include "base/simd.h"

#ifdef WD_ARM
#include "base/wide_neon.h"
#include "kernels/table.h"

const wd_kernels wd_kernels_neon = WD_KERNEL_TABLE(WEND_SIMD_NEON);
#endif
