// Whose turn it is to decide. All decide from the last tick's state, into drafts, so threads can share the work.
#include "traffic/turns.h"

#include "agents/schedule.h"

typedef struct turn_pass {
    wd_crowd_run run; ///< First, so that the work can get from that to the rest.
    const wd_flows *flows;
} turn_pass;

// Others read none of the counts that this changes.
static bool has_turn(const wd_store *store, const wd_crowd *crowd, uint32_t place, bool *decides)
{
    uint32_t slot = crowd->now.lanes[place].slot;
    wd_walker *walker = &store->walker[slot];
    *decides = walker->lull == 0;
    walker->lull = (uint8_t)(walker->lull - !*decides);
    if (!walker->is_confined) return *decides;
    walker->elapsed++;
    // Whatever changes its course makes it due.
    if (walker->holds == 0 || wd_wait(store, store->wake[slot]) == 0) return true;
    walker->holds--;
    if (!*decides) return false;
    if (!walker->is_cruising || walker->holds + 1 < walker->period || !wd_has_clear_way(crowd, place, walker->period))
        return true;
    walker->lull = (uint8_t)(walker->period - 1);
    return false;
}

typedef struct turn {
    uint32_t place, slot;
    bool decides;
} turn;

static void prefetch_records(const wd_store *store, uint32_t slot)
{
    wd_prefetch_avoider(store, slot);
    wd_prefetch(&store->progress[slot].delay);
    wd_prefetch(&store->id[slot]);
}

static void prefetch_pack(const wd_store *store, const wd_crowd *crowd, uint32_t at)
{
    for (uint32_t nth = 0; nth < crowd->now.packs[at].neighbours; nth++) {
        const wd_rank *rank = wd_rank_at(crowd, at, nth);
        wd_prefetch(rank->neighbour);
        wd_prefetch(rank->apart_y);
        wd_prefetch(rank->share);
    }
    const wd_lane *lane = &crowd->now.lanes[at * WD_PACK];
    for (const wd_lane *end = lane + crowd->now.packs[at].count; lane < end; lane++)
        wd_prefetch(&store->walker[lane->slot].lull);
}

static void prefetch_way(const turn_pass *pass, const turn *one)
{
    const wd_store *store = pass->run.store;
    const wd_crowd *crowd = pass->run.crowd;
    wd_prefetch_leg(&store->course[one->slot]);
    if (one->decides) wd_prefetch_flow(pass->flows, &store->grid->cells, wd_place_position(crowd, one->place));
}

// Those that no longer take turns get their drafts here. Returns how many others have a turn.
static uint32_t list_turns(const wd_crowd_run *run, uint32_t begin, uint32_t end, turn *turns)
{
    const wd_store *store = run->store;
    const wd_crowd *crowd = run->crowd;
    uint32_t count = 0;
    for (uint32_t at = begin; at < end; at++) {
        wd_pack *pack = &crowd->now.packs[at];
        pack->drafted = 0;
        if (at + 2 < crowd->now.count) prefetch_pack(store, crowd, at + 2);
        for (uint32_t lane = 0, place = at * WD_PACK; lane < pack->count; lane++, place++) {
            turn one = {place, crowd->now.lanes[place].slot, false};
            if (store->grid && pack->driven >> lane & 1) {
                if (!has_turn(store, crowd, place, &one.decides)) continue;
                prefetch_records(store, one.slot);
                turns[count++] = one;
            } else {
                if (!store->walker[one.slot].is_confined) continue;
                WD_ITEMS(wd_draft, crowd->drafts)
                [place] =
                    (wd_draft){.cursor = store->course[one.slot].cursor, .rouses = store->avoider[one.slot].is_driven};
            }
            pack->drafted |= (uint8_t)(1 << lane);
        }
    }
    return count;
}

// The avoiders are scattered in memory, so the cache misses of a stretch of packs are started together.
static uint64_t draft_turns(const wd_crowd_run *run, uint32_t begin, uint32_t end)
{
    enum { STRETCH = 8 };
    for (; begin < end; begin += STRETCH) {
        turn turns[STRETCH * WD_PACK];
        uint32_t count = list_turns(run, begin, end - begin < STRETCH ? end : begin + STRETCH, turns);
        for (uint32_t i = 0; i < count; i++) prefetch_way((const turn_pass *)run, &turns[i]);
        for (uint32_t i = 0; i < count; i++)
            if (turns[i].decides) wd_prefetch_distances(&run->store->course[turns[i].slot]);
        for (const turn *one = turns; one < turns + count; one++)
            wd_take_turn(run->store, run->crowd, ((const turn_pass *)run)->flows, one->place, one->decides,
                         WD_ITEMS(wd_draft, run->crowd->drafts) + one->place);
    }
    return 0;
}

static void adopt(wd_store *store, wd_planner *planner, uint32_t slot, const wd_draft *draft)
{
    store->walker[slot] = draft->walker;
    store->course[slot].cursor = draft->cursor;
    if (draft->rouses) wd_rouse(store, slot);
    if (draft->asks && !wd_wants_search(&store->route[slot])) wd_ask(store, planner, slot);
}

static bool is_anyone_confined(const wd_store *store)
{
    for (uint32_t slot = 0; (slot = wd_skip_dormant(store, slot)) < store->count; slot++)
        if (store->walker[slot].is_confined && !store->drive[slot].despawned) return true;
    return false;
}

wend_status wd_count_traffic(wd_store *store, wd_planner *planner)
{
    planner->is_counting = store->grid && store->walker && is_anyone_confined(store);
    return planner->is_counting ? wd_finish_flows(store, planner) : WEND_OK;
}

wend_status wd_take_turns(const wd_crowd_run *run, wd_planner *planner)
{
    wd_store *store = run->store;
    wd_crowd *crowd = run->crowd;
    WD_TRY(wd_store_use(store, WD_COLUMN_walker));
    WD_TRY(wd_reserve_requests(store, planner, 0));
    WD_TRY(wd_array_reserve(&store->heap, &crowd->drafts, sizeof(wd_draft), (size_t)crowd->now.count * WD_PACK));
    // Flows that are not kept up must not be read.
    const wd_flows none = {0};
    turn_pass pass = {*run, planner->is_counting ? &planner->flows : &none};
    wd_for_packs(&pass.run, draft_turns);
    for (uint32_t at = 0; at < crowd->now.count; at++) {
        for (uint32_t lanes = crowd->now.packs[at].drafted; lanes; lanes &= lanes - 1) {
            uint32_t place = at * WD_PACK + wd_lowest_bit(lanes);
            adopt(store, planner, crowd->now.lanes[place].slot, WD_ITEMS(wd_draft, crowd->drafts) + place);
        }
    }
    return WEND_OK;
}
