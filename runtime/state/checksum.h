// The checksum that finds accidents in a snapshot. docs/formats.md defines it.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { WD_CHECKSUM_LANES = 64 };

typedef void wd_checksum_kernel(uint32_t *lanes, const char *bytes, size_t rounds);
uint64_t wd_checksum(wd_checksum_kernel *stir, const char *bytes, size_t size);
