#include "motion/steady.h"

#include "motion/body.h"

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

/// Avoiders whose lanes are ahead, with their noses in this tick and then in the last.
typedef struct lane_batch {
    uint32_t places[WD_POSES];
    double nose_x[2][WD_POSES], nose_y[2][WD_POSES];
    uint32_t count;
} lane_batch;

static void find_headings(const wd_store *store, const wd_pose_kernels *kernels, double blend, lane_batch *batch,
                          wd_sights *sights)
{
    double angles[2][WD_POSES];
    for (int ago = 0; ago < 2; ago++) {
        for (uint32_t i = batch->count; i % WD_MAX_LANES != 0; i++) batch->nose_x[ago][i] = batch->nose_y[ago][i] = 1;
        kernels->angles_of(batch->nose_x[ago], batch->nose_y[ago], batch->count, angles[ago]);
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t at = batch->places[i];
        const bool had_none = batch->nose_x[1][i] == 0 && batch->nose_y[1][i] == 0;
        sights->heading[at] =
            wd_heading_between(had_none ? store->heading[sights->slots[at]] : angles[1][i], angles[0][i], blend);
    }
}

// The common case of a crowd, with no look at the agents' other columns. Returns how many others it leaves in the list.
static uint32_t see_lanes(const wd_store *store, const wd_pose_kernels *kernels, double blend, bool wants_headings,
                          uint32_t *places, uint32_t count, wd_sights *sights)
{
    const wd_lane_view lanes = store->lanes;
    lane_batch batch;
    uint32_t left = 0;
    for (uint32_t next = 0; next < count;) {
        uint32_t found = 0;
        for (; next < count && found < WD_POSES; next++) {
            const uint32_t at = places[next];
            const wd_avoider *avoider = &store->avoider[sights->slots[at]];
            const uint32_t place = avoider->place;
            if (!wd_lane_is_ahead(&lanes, avoider) || !wd_has_nose(&lanes, place) ||
                vec_is_zero(vec_widen(wd_lane_direction(&lanes, place))) || wd_is_vehicle(store, sights->slots[at])) {
                places[left++] = at;
                continue;
            }
            const wd_look look = wd_lane_look(&lanes, place);
            const vec shown = vec_add_scaled(wd_lane_position(&lanes, place), vec_widen(look.step), blend - 1);
            sights->x[at] = shown.x;
            sights->y[at] = shown.y;
            batch.nose_x[0][found] = wd_lane_nose(&lanes, place).x;
            batch.nose_y[0][found] = wd_lane_nose(&lanes, place).y;
            batch.nose_x[1][found] = look.direction_before.x;
            batch.nose_y[1][found] = look.direction_before.y;
            batch.places[found++] = at;
        }
        batch.count = found;
        if (wants_headings) find_headings(store, kernels, blend, &batch, sights);
    }
    return left;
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
    if (store->lanes.places > 0) count = see_lanes(store, kernels, blend, wants_headings, others, count, sights);
    for (uint32_t i = 0; i < count; i++) wd_prefetch(&store->drive[sights->slots[others[i]]]);
    for (uint32_t first = 0; first < count; first += WD_POSES)
        work_out(store, kernels, blend, wants_headings || store->steady, others + first,
                 count - first < WD_POSES ? count - first : WD_POSES, sights);
}
