// What the back ends have in common.
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define WD_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WD_ARM 1
#endif

/// The most lanes that any back end has. Kernels' arrays are padded to a multiple of it.
enum { WD_MAX_LANES = 8 };
