// Checksums that find accidents in a snapshot. docs/snapshots.md defines them.
#pragma once

#include "base/simd.h"

enum { WD_CHECKSUM_LANES = 64 };

uint64_t wd_checksum(const wd_kernels *kernels, const char *bytes, size_t size);
/// That of the format's version 1. `size` is a multiple of 8.
uint64_t wd_first_checksum(const char *bytes, size_t size);
