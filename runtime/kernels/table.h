// Every kernel, built against the wide type that the including file chose.
#pragma once

#include "base/checksum_kernel.h"
#include "crowd/crowd_kernel.h"
#include "motion/steer_kernel.h"
#include "store/schedule_kernel.h"
#include "track/show_kernel.h"

#define WD_KERNEL_TABLE(simd)                                                                                          \
    {                                                                                                                  \
        simd, stir_lanes, find_due, open_blocks, close_blocks, steer, show_tracks, find_nearest, steer_pack,           \
            separate_pack, list_nearest                                                                                \
    }
