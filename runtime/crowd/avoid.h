// Where agents meet the crowd. An avoider with nobody to give way to moves as any agent does, on rails, and the crowd
// only looks at it. One with neighbours is driven by the crowd, towards the aim that its course last gave.
#pragma once

#include "base/workers.h"
#include "crowd/nearest.h"
#include "motion/drive.h"
#include "motion/vehicle.h"
#include "state/walk.h"

typedef struct wd_crowd_run {
    wd_store *store;
    wd_crowd *crowd;
    const wd_crowd_kernels *kernels;
    wd_vehicle_kernel *drive_vehicles;
    wd_workers *workers;
} wd_crowd_run;

/// From now on, agents may avoid.
wend_status wd_use_crowd(wd_store *store, wd_crowd **crowd);

void wd_walk_crowd(wd_walk *walk, wd_crowd **crowd, wd_store *store);

/// Whether a tick has any work for the crowd, which may be NULL.
static inline bool wd_crowd_is_active(const wd_store *store, const wd_crowd *crowd)
{
    return crowd && (crowd->is_awake || store->crowd_is_stale || store->crowd_is_stirred || store->joiners > 0);
}

// census.c. In a large crowd, these two spare it a packing.
/// Before an agent takes that speed, or another acceleration.
void wd_note_pace(wd_store *store, const wd_crowd *crowd, uint32_t slot, double speed);
/// After a shove. It moves by itself from now on.
void wd_note_shove(wd_store *store, wd_crowd *crowd, uint32_t slot);

/// Before the move: makes the packs afresh if that is due, and picks the neighbours in new ones.
wend_status wd_repack(const wd_crowd_run *run);
/// After the agents that move by themselves have: avoids and integrates, into the survey's first pass.
void wd_steer_crowd(const wd_crowd_run *run);
/// After that: resolves contacts and walls.
void wd_move_crowd(const wd_crowd_run *run);
/// After the move: makes the packs if the next tick would have to, so that two ticks share the work.
wend_status wd_pack_ahead(const wd_crowd_run *run);

/// A driven avoider's course is looked at only in checkups, this many ticks apart at most.
enum { WD_CHECKUP_TICKS = 18, WD_CALM_CHECKUP_TICKS = 3 * WD_CHECKUP_TICKS };
/// Ends a checkup: hands the crowd the batch's last lane, or without a batch an aim to stand still. Schedules the next.
void wd_take_aim(const wd_crowd *crowd, const wd_body *body, wd_steer_batch *batch, wd_report *report);

/// Where a course with a goal is meant to end. A route may stop short of that.
vec wd_destination(const wd_body *body);
/// Of that point, if others may gather there; else 0.
uint32_t wd_goal_digest(const wd_store *store, uint32_t slot);
/// For any agent with a new course. If it avoids, it sets out for the goal with that digest, which may be 0.
void wd_set_out(wd_store *store, uint32_t slot, uint32_t goal);

static inline bool wd_is_diverted(const wd_store *store, uint32_t slot)
{
    return store->avoider && store->avoider[slot].is_diverted;
}

/// For one that has caught up, and that leaves the crowd or starts afresh in it. At rest it keeps its heading.
static inline void wd_drop_nose(const wd_body *body)
{
    if (body->avoider && !vec_is_zero(vec_widen(body->avoider->nose))) wd_store_heading(body, wd_heading(body));
}

/// The sum of the squared radii of those who have arrived round the goal with that digest.
double wd_gathering_at(const wd_crowd *crowd, uint32_t goal);

/// The avoider at `place` looks for those that it heeds, and whose discs come within `reach` of a spot.
typedef struct wd_onlooker {
    uint32_t place;
    vec spot;
    double reach;
    bool (*see)(void *context, uint32_t place, double distance); ///< Returns true to end the search.
    void *context;
} wd_onlooker;
/// Returns whether `see` ended it.
bool wd_look_at_spot(const wd_crowd *crowd, const wd_onlooker *look);
/// Whether priorities and ignores let the avoider at one place take notice of another.
bool wd_heeds(const wd_crowd *crowd, uint32_t place, uint32_t other);

// touching.c, between steering and moving.
/// Whether an overlap with the other pushes it with full force.
bool wd_gives_way(const wd_crowd *crowd, uint32_t place, uint32_t other);
/// Lists the places of at most so many that it gives way to, and is within `margin` of touching. Returns how many.
uint32_t wd_list_touching(const wd_crowd *crowd, uint32_t place, double margin, uint32_t *found, uint32_t most);

// Inside crowd/.
/// Looks over the avoiders: how large and fast they are, and whether any has a filter.
void wd_take_census(wd_store *store, wd_crowd *crowd);
/// Makes a lane's agent driven if it was not, and the other way about.
void wd_hand_over(wd_store *store, wd_crowd *crowd, uint32_t place);
/// The most that the range can be, for the last census.
double wd_longest_range(const wd_store *store, const wd_crowd *crowd);

// dormant.c. The first two work on the list for the next packs, which has so many items.
/// Now and then, moves those who can become dormant from the list to the crowd's `dozers`.
wend_status wd_pick_dozers(wd_store *store, wd_crowd *crowd, uint32_t *listed);
/// Marks the dormant who are near one that moves as woken, and says if there are any.
wend_status wd_wake_dormant(wd_store *store, wd_crowd *crowd, uint32_t listed, bool *has_woken);
/// Once the packs have been made.
void wd_put_dozers_to_sleep(wd_store *store, wd_crowd *crowd);

/// For new packs, in which so many lanes have gathered.
wend_status wd_count_gatherings(wd_heap *heap, wd_crowd *crowd, size_t gathered);
/// Puts a driven avoider's aim and direction in its lane.
void wd_fill_aim(const wd_crowd *crowd, const wd_body *body);
/// Makes a lane one that the crowd does not move.
void wd_clear_lane(const wd_packing *packing, uint32_t place);
/// Marks one of the crowd's sources as a slot. The others are places in the old packs.
#define WD_FROM_COLUMNS 0x80000000U
/// After wd_crowd_pack.
uint64_t wd_fill_packs(const wd_crowd_run *run, uint32_t begin, uint32_t end);

// nose.c
/// For a lane that has a direction but no nose, and whose agent's columns are of the last tick.
void wd_give_nose(const wd_store *store, uint32_t place, uint32_t slot);
/// As wd_record_tick.
void wd_record_with_nose(const wd_body *body, uint32_t place, vec direction, vec step);

// vehicles.c
/// After the kernel has steered these packs, at most WD_CHOICE_BATCH: gives vehicles the moves that they can make.
void wd_steer_vehicles(const wd_crowd_run *run, uint32_t begin, uint32_t end);

typedef uint64_t wd_pack_work(const wd_crowd_run *run, uint32_t begin, uint32_t end);
/// Runs `work` over all packs, and adds up what it returns.
uint64_t wd_for_packs(const wd_crowd_run *run, wd_pack_work *work);
