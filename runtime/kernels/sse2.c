#include "base/simd.h"

#ifdef WD_X86
#include "base/wide_sse2.h"
#include "kernels/table.h"

const wd_kernels wd_kernels_sse2 = WD_KERNEL_TABLE(WEND_SIMD_SSE2);
#endif
