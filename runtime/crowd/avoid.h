// Where agents meet the crowd. An avoider with nobody to give way to moves as any agent does, on rails, and the crowd
// only looks at it. One with neighbours is driven by the crowd, towards the preferred that its order last worked out.
#pragma once

#include "base/workers.h"
#include "crowd/crowd.h"
#include "order/kinds.h"

typedef struct wd_crowd_run {
    wd_store *store;
    const wd_kernels *kernels;
    wd_workers *workers;
} wd_crowd_run;

/// From now on, agents may avoid.
wend_status wd_use_crowd(wd_store *store);
void wd_free_crowd(wd_store *store);
/// Whether a tick has any work for the crowd.
static inline bool wd_crowd_is_active(const wd_store *store)
{
    return store->crowd && (store->crowd->is_awake || store->crowd_is_stale || store->crowd_is_stirred);
}

/// Before a tick: makes the packs afresh if that is due, and picks the neighbours in new ones.
wend_status wd_repack(const wd_crowd_run *run);
/// After a tick: makes the packs if the next would have to, so that two ticks share the work.
/// It may be called again after a failure.
wend_status wd_pack_ahead(const wd_crowd_run *run);
/// After the agents that move by themselves have: avoids, integrates, and resolves contacts and walls.
void wd_move_crowd(const wd_crowd_run *run);

static inline bool wd_is_driven(const wd_store *store, uint32_t slot)
{
    return store->avoider && store->avoider[slot].is_driven;
}

/// For a driven agent that is due, before its order chooses: passes points that the crowd keeps it from touching,
/// settles it round a shared goal, and notices when it is stuck. Returns whether that has finished its tick.
bool wd_check_up(wd_store *store, const wd_body *body, wd_report *report);
/// After its order has chosen: hands the crowd the batch's last lane, or without a batch a preferred to stand still,
/// and schedules its next review.
void wd_take_aim(wd_store *store, const wd_body *body, wd_steer_batch *batch, wd_report *report);

/// Puts a driven avoider's preferred and direction in its lane.
void wd_fill_aim(const wd_store *store, uint32_t slot, const wd_body *body);
/// Makes a lane one that the crowd does not move.
void wd_clear_lane(const wd_packing *packing, uint32_t place);
/// Marks one of the crowd's sources as a slot. The others are places in the old packs.
#define WD_FROM_COLUMNS 0x80000000U
/// After wd_crowd_pack.
uint64_t wd_fill_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end);

typedef uint64_t wd_pack_work(const wd_crowd_run *run, uint32_t begin, uint32_t end);
/// Runs `work` over all packs, and adds up what it returns.
uint64_t wd_for_packs(const wd_crowd_run *run, wd_pack_work *work);
