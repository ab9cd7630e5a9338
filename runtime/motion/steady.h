// Poses of many agents. Most cruise or stand, and so keep their heading: that is noted at one read, and the next ones
// need only their pieces. The others go through poses.h.
#pragma once

#include "motion/poses.h"

/// For the slots that it lists, of which there is at least one. It writes to the store's column `steady`, if that is
/// in use.
void wd_find_sights(const wd_store *store, const wd_pose_kernels *kernels, double blend, bool wants_headings,
                    wd_sights *sights);
