// The state of the crowd. Its last decisions are enough to go on from, by packing afresh; the rest of the packs lets it
// go on exactly.
#include "crowd/avoid.h"

#include <string.h>

static bool is_avoider(const wd_store *store, uint32_t slot)
{
    return slot < store->count && store->avoider[slot].avoids && !store->drive[slot].despawned;
}

static bool is_sound_lane(const wd_store *store, const wd_crowd *crowd, uint32_t place, bool is_driven)
{
    const wd_packing *now = &crowd->now;
    const wd_lane *lane = &now->lanes[place];
    uint32_t slot = lane->slot;
    if (!is_avoider(store, slot) || store->avoider[slot].place != place || store->avoider[slot].is_driven != is_driven)
        return false;
    if (store->standing[slot] != WD_PACKED || lane->radius != (float)store->radius[slot] ||
        lane->radius != now->packs[place / WD_PACK].radius[place % WD_PACK])
        return false;
    if (is_driven && !wd_crowd_is_active(store, crowd) && store->drive[slot].phase != WD_ASLEEP) return false;
    if (!is_driven || now->states[place] == WD_LANE_WRITTEN) return now->states[place] == WD_LANE_WRITTEN;
    if (now->states[place] == WD_LANE_RESTING) return store->drive[slot].phase == WD_ASLEEP;
    return store->drive[slot].phase == WD_FREE &&
           vec_equal(wd_lane_position(&store->lanes, place), store->piece[slot].origin);
}

static wend_status check_packs(const wd_store *store, wd_crowd *crowd)
{
    const wd_packing *now = &crowd->now;
    for (uint32_t at = 0; at < now->count; crowd->count += now->packs[at++].count) {
        const wd_pack *pack = &now->packs[at];
        const wd_aims *aims = &now->aims[at];
        WD_REQUIRE(pack->first == crowd->count && !(pack->driven >> pack->count) && crowd->range >= 1e-7);
        for (uint32_t lane = 0, place = at * WD_PACK; lane < WD_PACK; lane++, place++) {
            WD_REQUIRE(aims->within[lane] >= 0 ||
                       vec_is_within((vec){aims->aim_x[lane], aims->aim_y[lane]}, WD_LONGEST_STICK));
            WD_REQUIRE(pack->full_step[lane] <= (float)crowd->range);
            WD_REQUIRE(lane < pack->count ? is_sound_lane(store, crowd, place, pack->driven >> lane & 1)
                                          : now->lanes[place].radius == 0 && now->lanes[place].lightness == 0);
        }
    }
    return WEND_OK;
}

// Also counts them, as the census did that the packs were made from.
static wend_status check_avoiders(const wd_store *store, wd_crowd *crowd)
{
    uint32_t count = 0, giants = 0;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        const wd_avoider *avoider = &store->avoider[slot];
        WD_REQUIRE(avoider->within >= 0 || vec_is_within(avoider->aim, WD_LONGEST_STICK));
        WD_REQUIRE(wd_are_tags(&store->tag_names, avoider->ignores) && avoider->is_driven <= avoider->avoids);
        uint8_t standing = store->standing[slot];
        WD_REQUIRE(standing == WD_PACKED ||
                   (is_avoider(store, slot) && (standing == WD_DORMANT || store->joiners > 0)));
        if (!is_avoider(store, slot)) continue;
        WD_REQUIRE(!avoider->is_driven || avoider->place < store->lanes.places);
        WD_REQUIRE(!avoider->is_driven || standing == WD_PACKED || (standing == WD_JOINING && store->crowd_is_stale));
        if (standing != WD_PACKED) continue;
        count++;
        giants += (float)store->radius[slot] > crowd->usual_radius;
    }
    crowd->has_giants = giants > 0;
    WD_REQUIRE(crowd->usual_radius == (float)crowd->usual_radius);
    return wd_sound_if(store->crowd_is_stale || (count == crowd->count && giants <= WD_MOST_GIANTS));
}

static void walk_packs(wd_walk *walk, wd_crowd *crowd)
{
    const wd_packing *now = &crowd->now;
    size_t places = (size_t)now->count * WD_PACK;
    wd_walk_table(walk, "pack", wd_pack_schema(), now->packs, now->count);
    wd_walk_table(walk, "pack.gait", wd_gait_schema(), now->gaits, now->count);
    wd_walk_table(walk, "pack.aims", wd_aims_schema(), now->aims, now->count);
    wd_walk_table(walk, "lane", wd_lane_schema(), now->lanes, places);
    wd_walk_table(walk, "lane.base", WD_VALUES(vec, base, 0, WD_WITHIN(WD_FURTHEST)), now->bases, places);
    wd_walk_table(walk, "lane.offset", WD_VALUES(vec32, offset, 0, WD_WITHIN(1e10)), now->offsets, places);
    wd_walk_table(walk, "lane.step", WD_VALUES(vec32, step, 0, WD_WITHIN(WD_FAR)), now->steps, places);
    wd_walk_table(walk, "lane.state", WD_VALUES(uint8_t, state, 0, WD_UP_TO(WD_LANE_RESTING)), now->states, places);
}

void wd_walk_crowd(wd_walk *walk, wd_crowd **owner, wd_store *store)
{
    if (wd_has_read(walk) && (store->avoider || store->standing || wd_has_table(walk, "crowd")))
        wd_walk_on(walk, wd_use_crowd(store, owner));
    if (!store->avoider || walk->status != WEND_OK) return;
    wd_crowd *crowd = *owner;
    wd_packing *now = &crowd->now;
    wd_walk_struct(walk, "crowd", wd_crowd_schema(), crowd);
    size_t packs = wd_open_table(walk, "pack.choice", wd_choice_schema());
    if (wd_has_read(walk) &&
        wd_walk_on(walk, packs <= WEND_MAX_AGENTS ? wd_packing_make(&store->heap, now, (uint32_t)packs)
                                                  : WEND_UNSOUND_SNAPSHOT)) {
        store->lanes = wd_view_lanes(crowd, (uint32_t)store->tick);
        store->crowd_is_stale |= packs > 0 && !wd_has_table(walk, "pack");
        if (store->crowd_is_stale) memset(wd_aligned_start(&now->memory), 0, wd_packing_size(packs));
    }
    wd_walk_rows(walk, now->choices, now->count);
    if (!store->crowd_is_stale && now->count > 0) walk_packs(walk, crowd);
    if (wd_has_read(walk) && !store->crowd_is_stale) wd_walk_on(walk, check_packs(store, crowd));
    if (wd_has_read(walk)) wd_walk_on(walk, check_avoiders(store, crowd));
}
