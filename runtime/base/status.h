#pragma once

#include "wend/base.h"

/// Returns from the calling function unless `call` gives WEND_OK.
#define WD_TRY(call)                                                                                                   \
    do {                                                                                                               \
        wend_status tried = (call);                                                                                    \
        if (tried != WEND_OK) return tried;                                                                            \
    } while (0)
