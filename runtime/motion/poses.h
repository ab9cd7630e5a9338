// What a game draws, for many agents at once: the same bits as wd_render_position and wd_render_heading.
#pragma once

#include "agents/store.h"

enum { WD_POSES = 64 };
typedef double wd_pose_column[WD_POSES];

typedef struct wd_poses {
    uint32_t slots[WD_POSES];
    uint32_t count;
    wd_pose_column x, y;
    double heading[2 * WD_POSES]; ///< The second half is room to work in.
} wd_poses;

enum { WD_SIGHTS = 512 };

/// The same for more at once. See steady.h.
typedef struct wd_sights {
    uint32_t slots[WD_SIGHTS];
    uint32_t count;
    double x[WD_SIGHTS], y[WD_SIGHTS], heading[WD_SIGHTS];
} wd_sights;

/// As if each were on a rail, at an age of 1 or more. Arrays are padded to a multiple of WD_MAX_LANES.
typedef struct wd_rail_batch {
    const wd_piece *pieces; ///< By slot.
    wd_pose_column age, dt, pace;
    double way_x[2 * WD_POSES], way_y[2 * WD_POSES]; ///< Gets their directions.
} wd_rail_batch;

/// See pose_kernel.h.
typedef struct wd_pose_kernels {
    uint32_t (*pose_steady)(const wd_store *store, double blend, wd_sights *sights, uint32_t *others);
    uint64_t (*pose_on_rails)(wd_rail_batch *batch, double blend, wd_poses *out);
    void (*angles_of)(const double *x, const double *y, size_t count, double *angles);
} wd_pose_kernels;

/// For the slots that it lists, of which there is at least one. Returns a bit for each that will keep its heading
/// and its velocity until it next decides.
uint64_t wd_find_poses(const wd_store *store, const wd_pose_kernels *kernels, double blend, bool wants_headings,
                       wd_poses *poses);
