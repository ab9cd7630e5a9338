// A libFuzzer target for the snapshot reader. It mends each input's checksum, so that the damage gets past it.
#include "../c/snapshot_trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size);

int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size)
{
    unsigned char *bytes = size > 0 ? malloc(size) : NULL;
    if (!bytes) return 0;
    seal_snapshot(memcpy(bytes, data, size), size);
    wend_status status;
    const char *fault = try_snapshot(bytes, size, &status);
    free(bytes);
    if (!fault) return 0;
    (void)fprintf(stderr, "%s\n", fault);
    abort();
}
