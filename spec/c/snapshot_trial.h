// Trying out a damaged snapshot. The C tests and the fuzzer share this.
#pragma once

#include <wend/wend.h>

/// Makes the length and the checksum good, as docs/snapshots.md defines them for its version.
void seal_snapshot(unsigned char *bytes, size_t size);

/// Restores it into a small world under a memory cap, and runs that. Returns what went wrong, or NULL.
const char *try_snapshot(const unsigned char *bytes, size_t size, wend_status *status);
