#include "crowd/clearings.h"

void wd_report_crossings(wd_store *store, const wd_crowd *crowd)
{
    const wd_packing *now = &crowd->now;
    const wd_bounds *clearings = store->watchlist.clearings.items;
    const size_t watched = store->watchlist.clearings.count;
    for (uint32_t at = 0; watched > 0 && at < now->count; at++) {
        const wd_pack *pack = &now->packs[at];
        for (uint32_t lanes = pack->driven & (pack->displaced | pack->steering); lanes; lanes &= lanes - 1) {
            uint32_t place = at * WD_PACK + wd_lowest_bit(lanes), slot = now->lanes[place].slot;
            if (slot >= watched) continue;
            vec point = now->states[place] == WD_LANE_AHEAD ? wd_lane_position(&store->lanes, place)
                                                            : store->piece[slot].origin;
            if (!wd_bounds_enclose(clearings[slot], (wd_bounds){point, point}))
                wd_look_soon(&store->watchlist, slot, WD_HAS_CHANGED);
        }
    }
}
