// The kernels of one back end. kernels/ fills these in, and a world hands each topic its own.
#pragma once

#include "agents/schedule.h"
#include "crowd/nearest.h"
#include "motion/poses.h"
#include "motion/vehicle.h"
#include "nav/sector.h"
#include "state/checksum.h"
#include "track/set.h"

typedef struct wd_kernels {
    wend_simd simd;
    wd_checksum_kernel *checksum;
    wd_sift_kernel *sift;
    wd_schedule_kernels schedule;
    wd_steer_kernel *steer;
    wd_vehicle_kernel *drive_vehicles;
    wd_sweep_kernel *sweep;
    wd_show_kernel *show;
    wd_pose_kernels poses;
    wd_crowd_kernels crowd;
} wd_kernels;

extern const wd_kernels wd_kernels_scalar, wd_kernels_sse2, wd_kernels_avx2, wd_kernels_neon;

/// NULL if this CPU lacks the back end, or WEND_SIMD names none.
const wd_kernels *wd_kernels_for(wend_simd simd);

static inline wd_track_kernels wd_track_kernels_of(const wd_kernels *kernels)
{
    return (wd_track_kernels){kernels->simd, kernels->show, wd_kernels_scalar.show};
}
