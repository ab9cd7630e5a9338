// Whom an avoider touches once all have steered. Its neighbours were picked some ticks ago, and in a throng there are
// too few of them to be sure.
#include "crowd/avoid.h"

bool wd_gives_way(const wd_crowd *crowd, uint32_t place, uint32_t other)
{
    const wd_lane *own = &crowd->now.lanes[place], *its = &crowd->now.lanes[other];
    bool towers = own->radius > crowd->usual_radius && its->radius <= crowd->usual_radius && its->lightness > 0;
    return own->lightness > 0 && !towers && !(own->is_soft && its->is_soft) && wd_heeds(crowd, place, other);
}

typedef struct search {
    const wd_crowd *crowd;
    uint32_t place, count, most, *found;
    double margin;
} search;

static bool add_if_touching(void *context, uint32_t other, double distance)
{
    (void)distance;
    search *one = context;
    const wd_packing *now = &one->crowd->now;
    const vec32 *steered = one->crowd->survey.passes[0];
    vec way = vec_add(vec_sub(now->bases[other], now->bases[one->place]),
                      vec_sub(vec_widen(steered[other]), vec_widen(steered[one->place])));
    double reach = (double)now->lanes[one->place].radius + now->lanes[other].radius + one->margin;
    if (vec_dot(way, way) >= reach * reach || !wd_gives_way(one->crowd, one->place, other)) return false;
    one->found[one->count++] = other;
    return one->count == one->most;
}

// Whether one that was further off than its last neighbour may have come that near.
static bool may_miss_any(const search *one)
{
    const wd_crowd *crowd = one->crowd;
    uint32_t lane = one->place % WD_PACK;
    if (crowd->now.packs[one->place / WD_PACK].neighbours < WD_NEIGHBOURS) return false;
    const wd_rank *last = wd_rank_at(crowd, one->place / WD_PACK, WD_NEIGHBOURS - 1);
    double reach = crowd->now.lanes[one->place].radius + crowd->usual_radius + one->margin +
                   vec_length(vec_widen(crowd->survey.passes[0][one->place])) + crowd->longest_step * (crowd->age + 1);
    vec apart = {last->apart_x[lane], last->apart_y[lane]};
    return last->share[lane] > 0 && vec_dot(apart, apart) < reach * reach;
}

uint32_t wd_list_touching(const wd_crowd *crowd, uint32_t place, double margin, uint32_t *found, uint32_t most)
{
    search one = {crowd, place, 0, most, NULL, margin};
    one.found = found;
    for (uint32_t nth = 0; nth < crowd->now.packs[place / WD_PACK].near; nth++) {
        const wd_rank *rank = wd_rank_at(crowd, place / WD_PACK, nth);
        if (rank->share[place % WD_PACK] == 0) break;
        if (add_if_touching(&one, rank->neighbour[place % WD_PACK], 0)) return most;
    }
    if (!may_miss_any(&one)) return one.count;
    one.count = 0;
    vec spot = vec_add(crowd->now.bases[place], vec_widen(crowd->survey.passes[0][place]));
    double reach = crowd->now.lanes[place].radius + margin + crowd->longest_step;
    wd_look_at_spot(crowd, &(wd_onlooker){place, spot, reach, add_if_touching, &one});
    return one.count;
}
