// How large the crowd is that has arrived at each goal. It follows from the packs, so is no state.
#include "crowd/avoid.h"

#include <string.h>

typedef struct gathering {
    double squares;
    uint32_t goal;
} gathering;

static gathering *entry_for(const wd_crowd *crowd, uint32_t goal)
{
    gathering *table = crowd->gatherings.items;
    size_t last = crowd->gatherings.count - 1, at = goal / 2 & last;
    while (table[at].goal && table[at].goal != goal) at = (at + 1) & last;
    return &table[at];
}

// In one thread, because the sums depend on their order.
wend_status wd_count_gatherings(wd_heap *heap, wd_crowd *crowd, size_t gathered)
{
    crowd->gatherings.count = 0;
    if (gathered == 0) return WEND_OK;
    size_t size = 2;
    while (size < 2 * gathered) size *= 2;
    WD_TRY(wd_array_reserve(heap, &crowd->gatherings, sizeof(gathering), size));
    memset(crowd->gatherings.items, 0, size * sizeof(gathering));
    crowd->gatherings.count = size;
    for (uint32_t place = 0; place < crowd->now.count * WD_PACK; place++) {
        const wd_lane *lane = &crowd->now.lanes[place];
        if (lane->stance != WD_GATHERED || !lane->goal) continue;
        gathering *entry = entry_for(crowd, lane->goal);
        entry->goal = lane->goal;
        entry->squares += (double)lane->radius * lane->radius;
    }
    return WEND_OK;
}

double wd_gathering_at(const wd_crowd *crowd, uint32_t goal)
{
    return crowd->gatherings.count > 0 ? entry_for(crowd, goal)->squares : 0;
}
