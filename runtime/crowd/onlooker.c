// Who stands at some spot, for an avoider that looks further than its neighbours.
#include "crowd/avoid.h"

static uint32_t first_from(const wd_crowd *crowd, uint64_t key)
{
    uint32_t low = 0;
    for (uint32_t high = crowd->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (crowd->survey.keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool wd_heeds(const wd_crowd *crowd, uint32_t place, uint32_t other)
{
    if (!crowd->has_filters || place == other) return place != other;
    const wd_filter *own = &crowd->survey.filters[place], *its = &crowd->survey.filters[other];
    if ((own->ignores & its->tags) || (its->ignores & own->tags)) return false;
    return own->priority <= its->priority || crowd->now.lanes[other].lightness == 0;
}

static bool show(const wd_crowd *crowd, const wd_onlooker *look, uint32_t other)
{
    vec way = vec_sub(look->spot, wd_place_position(crowd, other));
    double reach = look->reach + crowd->now.lanes[other].radius;
    return vec_dot(way, way) < reach * reach && wd_heeds(crowd, look->place, other) &&
           look->see(look->context, other, vec_length(way));
}

static uint32_t cell_of(double offset, double size) { return (uint32_t)clamp(offset / size, 0, WD_LAST_CELL); }

bool wd_look_at_spot(const wd_crowd *crowd, const wd_onlooker *look)
{
    for (uint32_t i = 0; i < crowd->giant_count; i++)
        if (show(crowd, look, crowd->giants[i])) return true;
    // The keys are of where they stood at the packing.
    double most = look->reach + 1.5 * crowd->usual_radius + crowd->longest_step * crowd->period;
    double column = crowd->range / WD_COLUMNS_A_ROW;
    vec at = vec_sub(look->spot, crowd->origin);
    uint32_t left = cell_of(at.x - most, column), right = cell_of(at.x + most, column);
    for (uint32_t row = cell_of(at.y - most, crowd->range); row <= cell_of(at.y + most, crowd->range); row++) {
        uint32_t entry = first_from(crowd, wd_index_key(row, left));
        for (; crowd->survey.keys[entry] <= wd_index_key(row, right); entry++) {
            uint32_t other = crowd->survey.places[entry];
            bool is_giant = crowd->giant_count > 0 && crowd->now.lanes[other].radius > crowd->usual_radius;
            if (!is_giant && show(crowd, look, other)) return true;
        }
        uint64_t next_row = crowd->survey.keys[entry] >> 32;
        if (next_row > WD_LAST_CELL) break;
        if (next_row > row) row = (uint32_t)next_row - 1;
    }
    return false;
}
