// Picking each avoider's nearest neighbours.
#include "base/random.h"
#include "crowd/crowd.h"

enum { MOST_A_ROW = (WD_MOST_CANDIDATES - WD_MOST_GIANTS) / 3 };
#define OUT_OF_RANGE 4.0f
#define TWO_AS_BITS 0x40000000U // A key of 1 + distance below this is in range.

typedef struct pack_search {
    const wd_crowd *crowd;
    wd_pack *pack;
    uint32_t place;
    uint32_t hints[3][2];
    uint32_t candidates[WD_MOST_CANDIDATES + 1];
    wd_nearest_job job;
} pack_search;

static bool passes_through(const wd_manners *a, const wd_manners *b)
{
    return (a->ignores & b->tags) || (b->ignores & a->tags);
}

// How much of the giving way falls to the first of two avoiders; negative if that is none.
static float share_by_manners(const wd_crowd *crowd, uint32_t place, uint32_t other, float share)
{
    const wd_manners *own = (const wd_manners *)crowd->manners.items + place, *its = own - place + other;
    if (passes_through(own, its)) return -1;
    if (own->priority == its->priority || wd_avoider_at(crowd, other)->lightness == 0) return share;
    return own->priority < its->priority ? 1 : -1;
}

static void add_row(pack_search *search, uint32_t row, uint32_t low, uint32_t high, uint32_t *hints)
{
    const wd_crowd *crowd = search->crowd;
    uint32_t begin = hints[0] = wd_index_seek(&crowd->index, wd_index_key(row, low), hints[0]);
    uint32_t end = hints[1] = wd_index_seek(&crowd->index, wd_index_key(row, high + 1), hints[1]);
    if (end - begin > MOST_A_ROW) { // In a heap of avoiders, any few of them will do to push it apart.
        uint32_t first = search->pack->first,
                 middle = first >= begin && first < end ? first : begin + (end - begin) / 2;
        begin = (uint32_t)clamp(middle - 0.5 * MOST_A_ROW, begin, end - MOST_A_ROW);
        end = begin + MOST_A_ROW;
    }
    const uint32_t *places = crowd->places.items;
    const vec origin = wd_avoider_at(crowd, search->place)->base;
    const double per_range = crowd->index.per_row;
    const float usual_radius = (float)crowd->usual_radius;
    uint32_t count = search->job.count;
    for (uint32_t at = begin; at < end; at++) {
        const wd_avoider *other = wd_avoider_at(crowd, places[at]);
        search->candidates[count] = places[at];
        search->job.points[count] =
            (vec32){(float)((other->base.x - origin.x) * per_range), (float)((other->base.y - origin.y) * per_range)};
        search->job.builds[count] = (vec32){other->radius, other->lightness};
        count += other->radius <= usual_radius;
    }
    search->job.count = count;
}

// Works out a candidate's distances lane by lane. A giant counts as one of the usual size at the nearest part of it.
static bool give_distances(pack_search *search, uint32_t candidate)
{
    const wd_crowd *crowd = search->crowd;
    uint32_t place = search->candidates[candidate];
    const wd_avoider *other = wd_avoider_at(crowd, place);
    bool is_in_range = false;
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        const wd_avoider *own = wd_avoider_at(crowd, search->place + lane);
        double excess = greater(0, other->radius - crowd->usual_radius) + greater(0, own->radius - crowd->usual_radius);
        double distance = greater(0, vec_distance(own->base, other->base) - excess) * crowd->index.per_row;
        bool counts = lane < search->pack->count && distance < 1 &&
                      !(crowd->has_manners && share_by_manners(crowd, search->place + lane, place, 1) < 0);
        search->job.given[candidate][lane] = counts ? (float)(distance * distance) : OUT_OF_RANGE;
        is_in_range |= counts;
    }
    return is_in_range;
}

static void list_candidates(pack_search *search)
{
    const wd_crowd *crowd = search->crowd;
    wd_nearest_job *job = &search->job;
    const wd_index_entry *first = (const wd_index_entry *)crowd->index.entries.items + search->pack->first;
    uint32_t low = first->column > WD_COLUMNS_A_ROW ? first->column - WD_COLUMNS_A_ROW : 0;
    uint32_t high = (uint32_t)lesser(first[search->pack->count - 1].column + (double)WD_COLUMNS_A_ROW, UINT32_MAX - 2);
    job->count = 0;
    for (uint32_t side = first->row == 0; side < 3; side++)
        add_row(search, first->row + side - 1, low, high, search->hints[side]);
    job->plain = crowd->has_manners ? 0 : job->count;
    for (uint32_t i = job->plain; i < job->count; i++) give_distances(search, i);
    for (uint32_t i = 0; i < crowd->giant_count; i++) {
        search->candidates[job->count] = crowd->giants[i];
        job->count += give_distances(search, job->count);
    }
    const wd_avoider *own = wd_avoider_at(crowd, search->place);
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        job->own_x[lane] = (float)((own[lane].base.x - own->base.x) * crowd->index.per_row);
        job->own_y[lane] = (float)((own[lane].base.y - own->base.y) * crowd->index.per_row);
    }
}

// Two on one spot are taken to be a hair apart, in a direction that both agree on.
static vec hair_apart(uint32_t place, uint32_t other, double reach)
{
    uint64_t bits = wd_mix(place < other ? (uint64_t)place << 32 | other : (uint64_t)other << 32 | place);
    vec way = {(double)(bits & 0xffff) - 32767.5, (double)(bits >> 16 & 0xffff) - 32767.5};
    return vec_scale(way, (place < other ? 1e-7 : -1e-7) * reach);
}

static void list_neighbours(pack_search *search, uint32_t lane, float closing)
{
    const wd_crowd *crowd = search->crowd;
    wd_pack *pack = search->pack;
    uint32_t place = search->place + lane, found = 0, near = 0;
    const wd_avoider own = *wd_avoider_at(crowd, place);
    for (uint32_t rank = 0; rank <= WD_NEIGHBOURS && found < WD_NEIGHBOURS && own.lightness > 0; rank++) {
        uint32_t key = search->job.nearest[rank][lane];
        if (key >= TWO_AS_BITS) break;
        uint32_t other_place = search->candidates[key & 0xff];
        if (other_place == place) continue;
        const wd_avoider *other = wd_avoider_at(crowd, other_place);
        float reach = own.radius + other->radius, share = own.lightness / (own.lightness + other->lightness);
        if (own.radius > crowd->usual_radius && other->radius <= crowd->usual_radius && other->lightness > 0) continue;
        if (crowd->has_manners) share = share_by_manners(crowd, place, other_place, share);
        vec apart = vec_sub(other->base, own.base);
        if (vec_is_zero(apart)) apart = hair_apart(place, other_place, reach);
        pack->neighbour[found][lane] = other_place;
        pack->apart_x[found][lane] = (float)apart.x;
        pack->apart_y[found][lane] = (float)apart.y;
        pack->reach[found][lane] = reach;
        pack->share[found][lane] = share;
        found++;
        double touching = 1.1f * reach + closing;
        near = vec_dot(apart, apart) < touching * touching ? found : near;
    }
    pack->crowded |= (uint8_t)((found > 0) << lane);
    pack->neighbours = found > pack->neighbours ? found : pack->neighbours;
    pack->near = near > pack->near ? near : pack->near;
    for (; found < WD_NEIGHBOURS; found++) {
        pack->neighbour[found][lane] = place;
        pack->apart_x[found][lane] = (float)crowd->range;
        pack->apart_y[found][lane] = pack->reach[found][lane] = pack->share[found][lane] = 0;
    }
}

// The usual case, in which each lane's nearest candidate is itself and the rest are its neighbours.
static bool list_all_alike(pack_search *search, const wd_kernels *kernels, float closing)
{
    wd_nearest_job *job = &search->job;
    wd_pack *pack = search->pack;
    const wd_avoider *own = wd_avoider_at(search->crowd, search->place);
    if (job->plain < job->count) return false;
    uint32_t most_key[WD_PACK];
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        if (lane < pack->count && search->candidates[job->nearest[0][lane] & 0xff] != search->place + lane)
            return false;
        job->own_lightness[lane] = own[lane].lightness;
        most_key[lane] = own[lane].lightness > 0 ? TWO_AS_BITS : 0;
    }
    for (uint32_t rank = 0; rank < WD_NEIGHBOURS; rank++) {
        for (uint32_t lane = 0; lane < WD_PACK; lane++) {
            uint32_t key = job->nearest[rank + 1][lane], is_there = 0 - (uint32_t)(key < most_key[lane]);
            pack->neighbour[rank][lane] =
                (search->candidates[key & 0xff] & is_there) | ((search->place + lane) & ~is_there);
            job->nearest[rank + 1][lane] = (key & 0xff & is_there) | (WD_MOST_CANDIDATES & ~is_there);
        }
    }
    float ranks[2 * WD_PACK];
    if (!kernels->list_nearest(job, pack, closing, ranks)) {
        kernels->find_nearest(job); // Its keys were overwritten.
        return false;
    }
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        uint32_t found = (uint32_t)(int)ranks[lane], near = (uint32_t)(int)ranks[WD_PACK + lane];
        pack->crowded |= (uint8_t)((found > 0) << lane);
        pack->neighbours = found > pack->neighbours ? found : pack->neighbours;
        pack->near = near > pack->near ? near : pack->near;
    }
    return true;
}

uint64_t wd_crowd_find_neighbours(const wd_crowd *crowd, const wd_kernels *kernels, uint32_t begin, uint32_t end)
{
    pack_search search;
    search.crowd = crowd;
    memset(search.hints, 0, sizeof search.hints);
    memset(search.candidates, 0, sizeof search.candidates);
    search.job.range = (float)crowd->range;
    search.job.points[WD_MOST_CANDIDATES] = (vec32){0, 0};
    search.job.builds[WD_MOST_CANDIDATES] = (vec32){-1, 1};
    const float closing = (float)(2 * crowd->longest_step * crowd->period);
    uint64_t candidates = 0;
    for (uint32_t at = begin; at < end; at++) {
        wd_pack *pack = search.pack = wd_pack_at(crowd, at);
        search.place = at * WD_PACK;
        list_candidates(&search);
        kernels->find_nearest(&search.job);
        pack->neighbours = pack->near = pack->crowded = 0;
        if (!list_all_alike(&search, kernels, closing)) {
            for (uint32_t lane = 0; lane < WD_PACK; lane++) list_neighbours(&search, lane, closing);
        }
        candidates += (uint64_t)search.job.count * pack->count;
    }
    return candidates;
}
