#include "motion/steady.h"

// `places` says where in the sights each of the poses belongs.
static void work_out(const wd_store *store, const wd_pose_kernels *kernels, double blend, bool wants_headings,
                     const uint32_t *places, uint32_t count, wd_sights *sights)
{
    wd_poses poses;
    poses.count = count;
    for (uint32_t i = 0; i < count; i++) poses.slots[i] = sights->slots[places[i]];
    uint64_t steady = wd_find_poses(store, kernels, blend, wants_headings, &poses);
    for (uint32_t i = 0; i < count; i++) {
        sights->x[places[i]] = poses.x[i];
        sights->y[places[i]] = poses.y[i];
        sights->heading[places[i]] = wants_headings ? poses.heading[i] : 0;
    }
    for (; store->steady && steady; steady &= steady - 1) {
        uint32_t at = wd_lowest_bit(steady), slot = poses.slots[at];
        uint32_t age = (uint32_t)store->tick - store->drive[slot].since;
        store->steady[slot] = (wd_steady){poses.heading[at], (double)store->tick - age};
    }
}

void wd_find_sights(const wd_store *store, const wd_pose_kernels *kernels, double blend, bool wants_headings,
                    wd_sights *sights)
{
    uint32_t others[WD_SIGHTS], count = sights->count;
    if (store->steady) {
        for (uint32_t i = count; i % WD_MAX_LANES != 0; i++) sights->slots[i] = sights->slots[0];
        count = kernels->pose_steady(store, blend, sights, others);
        while (count > 0 && others[count - 1] >= sights->count) count--;
    } else {
        for (uint32_t i = 0; i < count; i++) others[i] = i;
    }
    for (uint32_t i = 0; i < count; i++) wd_prefetch(&store->drive[sights->slots[others[i]]]);
    for (uint32_t first = 0; first < count; first += WD_POSES)
        work_out(store, kernels, blend, wants_headings || store->steady, others + first,
                 count - first < WD_POSES ? count - first : WD_POSES, sights);
}
