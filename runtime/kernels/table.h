// Every kernel, built against the wide type that the including file chose.
#pragma once

#include "agents/schedule_kernel.h"
#include "crowd/choice_kernel.h"
#include "crowd/crowd_kernel.h"
#include "crowd/lanes_kernel.h"
#include "crowd/nearest_kernel.h"
#include "motion/pose_kernel.h"
#include "motion/steer_kernel.h"
#include "motion/vehicle_kernel.h"
#include "nav/sweep_kernel.h"
#include "sim/kernels.h"
#include "state/checksum_kernel.h"
#include "state/sift_kernel.h"
#include "track/show_kernel.h"

#define WD_KERNEL_TABLE(simd)                                                                                          \
    {                                                                                                                  \
        simd, stir_lanes, sift, {find_due, open_blocks, close_blocks}, steer, drive_vehicles, sweep_sector,            \
            show_tracks, {pose_steady, pose_on_rails, angles_of},                                                      \
            .crowd = {move_lanes,  find_nearest,  rank_nearest,   choose_sticks,                                       \
                      steer_packs, find_overlaps, separate_packs, finish_packs},                                       \
    }
