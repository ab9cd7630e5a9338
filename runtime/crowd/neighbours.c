// Picking each avoider's nearest neighbours.
#include "base/random.h"
#include "crowd/nearest.h"

enum { MOST_A_ROW = (WD_MOST_CANDIDATES - WD_MOST_GIANTS) / 3, COPIED_AT_ONCE = WD_END_KEYS };
enum { COLUMN_SHIFT = WD_OUTLINE_BITS - 2, SPOT_SHIFT = WD_OUTLINE_BITS - WD_SPOT_BITS };
_Static_assert(WD_COLUMNS_A_ROW == 4 && MOST_A_ROW % COPIED_AT_ONCE == 0, "the shifts and copies assume it");

// The keys must be the very ones that the index sorted by. They are, because the scales differ by a power of two.
void wd_survey_pack(const wd_crowd *crowd, uint32_t at)
{
    const wd_survey survey = crowd->survey;
    wd_pack *pack = &crowd->now.packs[at];
    const uint32_t first = pack->first, count = pack->count, place = at * WD_PACK;
    const vec *bases = crowd->now.bases + place, origin = crowd->origin;
    const wd_lane *lanes = crowd->now.lanes + place;
    const double scale = 1 / crowd->range * (1 << WD_OUTLINE_BITS), last_x = (double)WD_LAST_CELL * (1 << COLUMN_SHIFT);
    const vec last = {last_x, last_x * WD_COLUMNS_A_ROW};
    vec fixed[WD_PACK], outermost = {0, 0};
    float largest = 0;
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        fixed[lane] = vec_lesser(vec_scale(vec_unsigned(vec_sub(bases[lane], origin)), scale), last);
        outermost = vec_greater(outermost, vec_unsigned(bases[lane]));
        largest = lanes[lane].radius > largest ? lanes[lane].radius : largest;
    }
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        uint64_t x = (uint64_t)(int64_t)fixed[lane].x, y = (uint64_t)(int64_t)fixed[lane].y;
        survey.outlines[place + lane] =
            (wd_outline){(uint32_t)x, (uint32_t)y, lanes[lane].radius, lanes[lane].lightness};
        if (lane >= count) continue;
        survey.keys[first + lane] = wd_index_key((uint32_t)(y >> WD_OUTLINE_BITS), (uint32_t)(x >> COLUMN_SHIFT));
        survey.places[first + lane] = place + lane;
        survey.spots[first + lane] = (uint32_t)(x >> SPOT_SHIFT & 0xffff) | (uint32_t)(y >> SPOT_SHIFT) << 16;
    }
    pack->is_inland = greater(outermost.x, outermost.y) + 256 * crowd->range + 8 * largest < WEND_MAX_COORDINATE;
}

typedef struct pack_search {
    const wd_crowd *crowd;
    wd_pack *pack;
    uint32_t at, place;
    uint32_t begin, end; ///< The lanes of the run.
    uint32_t ranked;     ///< Bits: the lanes whose ranks have been written.
    uint32_t hints[3][2];
    wd_nearest_job job;
} pack_search;

// As wd_index_seek, but on the survey's keys, which a restored crowd has without an index.
static inline uint32_t seek(const wd_crowd *crowd, uint64_t key, uint32_t hint)
{
    const uint64_t *keys = crowd->survey.keys;
    uint32_t low = hint, span = WD_END_KEYS;
    if (hint > 0 && keys[hint - 1] >= key) low = 0;
    if (keys[low + span - 1] < key) {
        for (; span <= crowd->count - low && keys[low + span - 1] < key; span *= 2) low += span;
        while ((span /= 2) >= WD_END_KEYS)
            if (span <= crowd->count - low && keys[low + span - 1] < key) low += span;
    }
#pragma GCC unroll 4
    for (span = WD_END_KEYS / 2; span > 0; span /= 2) low += span * (keys[low + span - 1] < key); // With no branch.
    return low;
}

static void add_row(pack_search *search, uint32_t begin, uint32_t end)
{
    if (end <= begin) return;
    if (end - begin > MOST_A_ROW) { // In a heap of avoiders, any few of them will do to push it apart.
        uint32_t first = search->pack->first + search->begin,
                 middle = first >= begin && first < end ? first : begin + (end - begin) / 2;
        begin = (uint32_t)clamp(middle - 0.5 * MOST_A_ROW, begin, end - MOST_A_ROW);
        end = begin + MOST_A_ROW;
    }
    const wd_survey *survey = &search->crowd->survey;
    wd_nearest_job *job = &search->job;
    for (uint32_t at = begin, to = job->count; at < end; at += COPIED_AT_ONCE, to += COPIED_AT_ONCE) {
        memcpy(job->places + to, survey->places + at, COPIED_AT_ONCE * sizeof(uint32_t));
        memcpy(job->spots + to, survey->spots + at, COPIED_AT_ONCE * sizeof(uint32_t));
    }
    job->count += end - begin;
}

// Returns false for a pack at the last row or column, into which all beyond is squeezed, so that spots mean nothing.
static bool add_rows(pack_search *search)
{
    const wd_crowd *crowd = search->crowd;
    const uint64_t *keys = crowd->survey.keys + search->pack->first;
    uint32_t row = (uint32_t)(keys[search->begin] >> 32), first = (uint32_t)keys[search->begin],
             last = (uint32_t)keys[search->end - 1];
    uint32_t low = first > WD_COLUMNS_A_ROW ? first - WD_COLUMNS_A_ROW : 0;
    uint32_t high = last < WD_LAST_CELL - WD_COLUMNS_A_ROW ? last + WD_COLUMNS_A_ROW : WD_LAST_CELL;
    for (uint32_t side = row == 0; side < 3; side++) {
        uint32_t *run = search->hints[side];
        run[0] = seek(crowd, wd_index_key(row + side - 1, low), run[0]);
        run[1] = seek(crowd, wd_index_key(row + side - 1, high + 1), run[1]);
    }
    search->job.count = 0;
    for (uint32_t side = row == 0; side < 3; side++) add_row(search, search->hints[side][0], search->hints[side][1]);
    return high < WD_LAST_CELL && row + 1 < WD_LAST_CELL;
}

static bool passes_through(const wd_filter *a, const wd_filter *b)
{
    return (a->ignores & b->tags) || (b->ignores & a->tags);
}

// How much of the giving way falls to the first of two avoiders; negative if that is none.
static float share_by_filters(const wd_crowd *crowd, uint32_t place, uint32_t other, float share)
{
    const wd_filter *own = &crowd->survey.filters[place], *its = &crowd->survey.filters[other];
    if (passes_through(own, its)) return -1;
    if (own->priority == its->priority || crowd->survey.outlines[other].lightness == 0) return share;
    return own->priority < its->priority ? 1 : -1;
}

static void show_filters(pack_search *search)
{
    wd_nearest_job *job = &search->job;
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        const wd_filter *own = &job->filters[search->place + (lane < search->pack->count ? lane : 0)];
        for (int half = 0; half < 2; half++) {
            job->own_tags[half][lane] = (uint32_t)(own->tags >> 32 * half);
            job->own_ignores[half][lane] = (uint32_t)(own->ignores >> 32 * half);
        }
        job->own_priorities[lane] = search->crowd->survey.priorities[own - job->filters].x;
    }
}

// The centre of one that is more than twice as large may be further off than six small ones while it touches.
static bool sizes_matter(const pack_search *search)
{
    const wd_crowd *crowd = search->crowd;
    float least = FLT_MAX;
    for (uint32_t lane = 0; lane < search->pack->count; lane++)
        least = search->pack->radius[lane] < least ? search->pack->radius[lane] : least;
    for (uint32_t i = 0; crowd->usual_radius > 2 * least && i < search->job.count; i++)
        if (crowd->survey.outlines[search->job.places[i]].radius > 2 * least) return true;
    return false;
}

static double excess_of(const wd_crowd *crowd, uint32_t place)
{
    return greater(0, crowd->survey.outlines[place].radius - crowd->usual_radius);
}

// Works out a candidate's distances lane by lane. A larger one counts as one of its size at its nearest part.
static bool give_distances(pack_search *search, uint32_t candidate)
{
    const wd_crowd *crowd = search->crowd;
    uint32_t other = search->job.places[candidate], *squares = search->job.given[candidate];
    const double per_range = 1 / crowd->range, others_excess = excess_of(crowd, other);
    bool is_in_range = false;
    for (uint32_t lane = 0, place = search->place; lane < WD_PACK; lane++, place++) {
        vec way = vec_scale(vec_sub(crowd->now.bases[other], crowd->now.bases[place]), per_range);
        double square = vec_dot(way, way), excess = others_excess + excess_of(crowd, place);
        if (excess > 0) {
            double distance = greater(0, sqrt(square) - excess * per_range);
            square = distance * distance;
        }
        double larger =
            lesser(crowd->survey.outlines[other].radius, crowd->usual_radius) - crowd->survey.outlines[place].radius;
        if (square < 1 && larger > 0) {
            double distance = greater(0, sqrt(square) - larger * per_range);
            square = distance * distance;
        }
        bool counts = square < 1 && lane >= search->begin && lane < search->end &&
                      !(crowd->has_filters && share_by_filters(crowd, place, other, 1) < 0);
        squares[lane] = counts ? (uint32_t)(square * WD_SQUARE_RANGE) : WD_SQUARE_RANGE;
        is_in_range |= counts;
    }
    return is_in_range;
}

static void drop_giants(pack_search *search)
{
    wd_nearest_job *job = &search->job;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < job->count; i++) {
        job->places[kept] = job->places[i];
        job->spots[kept] = job->spots[i];
        kept += excess_of(search->crowd, job->places[i]) == 0;
    }
    job->count = kept;
}

static void add_giants(pack_search *search)
{
    const wd_crowd *crowd = search->crowd;
    const vec *bases = crowd->now.bases, first = bases[search->place + search->begin];
    double reach = 0;
    for (uint32_t place = search->place + search->begin; place < search->place + search->end; place++)
        reach = greater(reach, fabs(bases[place].x - first.x) + excess_of(crowd, place));
    for (uint32_t i = 0; i < crowd->giant_count; i++) {
        uint32_t giant = crowd->giants[i];
        double most = reach + 2 * crowd->range + excess_of(crowd, giant);
        if (fabs(bases[giant].x - first.x) > most || fabs(bases[giant].y - first.y) > most) continue;
        search->job.places[search->job.count] = giant;
        search->job.count += give_distances(search, search->job.count);
    }
}

// Returns how many there are, without the fillers.
static uint32_t list_candidates(pack_search *search, bool has_spots)
{
    const wd_crowd *crowd = search->crowd;
    const wd_pack *pack = search->pack;
    wd_nearest_job *job = &search->job;
    bool are_plain = has_spots && !sizes_matter(search);
    if (crowd->giant_count > 0) drop_giants(search);
    const uint32_t *spots = crowd->survey.spots + pack->first, count = job->count;
    for (uint32_t lane = 0; lane < WD_PACK; lane++) {
        job->own_spots[lane] = spots[lane >= search->begin && lane < search->end ? lane : search->begin];
        job->places[WD_MOST_CANDIDATES + lane] = search->place + lane;
    }
    if (are_plain) {
        const uint32_t far_off = spots[search->begin] + (4U << (WD_SPOT_BITS + 16));
        for (uint32_t filler = 0; filler < WD_CANDIDATE_BATCH; filler++) {
            job->spots[count + filler] = far_off;
            job->places[count + filler] = search->place;
        }
        job->count = (count + WD_CANDIDATE_BATCH - 1) / WD_CANDIDATE_BATCH * WD_CANDIDATE_BATCH;
    }
    job->plain = are_plain ? job->count : 0;
    for (uint32_t i = job->plain; i < job->count; i++) give_distances(search, i);
    if (crowd->giant_count > 0) add_giants(search);
    return count;
}

vec wd_hair_apart(uint32_t place, uint32_t other, double reach)
{
    uint64_t bits = wd_mix(place < other ? (uint64_t)place << 32 | other : (uint64_t)other << 32 | place);
    vec way = {(double)(bits & 0xffff) - 32767.5, (double)(bits >> 16 & 0xffff) - 32767.5};
    return vec_scale(way, (place < other ? 1e-7 : -1e-7) * reach);
}

static void set_lane(wd_rank *rank, uint32_t lane, uint32_t neighbour, vec apart, float reach, float share)
{
    rank->neighbour[lane] = neighbour;
    rank->apart_x[lane] = (float)apart.x;
    rank->apart_y[lane] = (float)apart.y;
    rank->reach[lane] = reach;
    rank->share[lane] = share;
}

static void clear_ranks(const pack_search *search, uint32_t lane, uint32_t from)
{
    for (uint32_t rank = from; rank < WD_NEIGHBOURS; rank++)
        set_lane(wd_rank_at(search->crowd, search->at, rank), lane, search->place + lane,
                 (vec){search->crowd->range, 0}, 0, 0);
}

// The general way, for giants, heaps and packs of several runs.
static void rank_lane(pack_search *search, uint32_t lane)
{
    const wd_crowd *crowd = search->crowd;
    wd_pack *pack = search->pack;
    uint32_t place = search->place + lane;
    uint8_t found = 0, near = 0;
    const wd_outline own = crowd->survey.outlines[place];
    for (uint32_t rank = 0; rank <= WD_NEIGHBOURS && found < WD_NEIGHBOURS && own.lightness > 0; rank++) {
        uint32_t key = search->job.nearest[rank][lane];
        if (key >= WD_KEY_IN_RANGE) break;
        uint32_t other_place = search->job.places[key % WD_MOST_CANDIDATES];
        if (other_place == place) continue;
        const wd_outline *other = &crowd->survey.outlines[other_place];
        float reach = own.radius + other->radius, share = own.lightness / (own.lightness + other->lightness);
        if (own.radius > crowd->usual_radius && other->radius <= crowd->usual_radius && other->lightness > 0) continue;
        if (crowd->has_filters) share = share_by_filters(crowd, place, other_place, share);
        if (share < 0) continue;
        vec apart = vec_sub(crowd->now.bases[other_place], crowd->now.bases[place]);
        if (vec_is_zero(apart)) apart = wd_hair_apart(place, other_place, reach);
        set_lane(wd_rank_at(crowd, search->at, found++), lane, other_place, apart, reach, share);
        double touching = 1.1f * reach + search->job.closing;
        near = vec_dot(apart, apart) < touching * touching ? found : near;
    }
    pack->crowded |= (uint8_t)((found > 0) << lane);
    pack->neighbours = found > pack->neighbours ? found : pack->neighbours;
    pack->near = near > pack->near ? near : pack->near;
    clear_ranks(search, lane, found);
}

// Nothing reads those of any other.
static bool has_ranks(const wd_pack *pack) { return pack->neighbours > 0 || pack->driven; }

static void mark_soft_pairs(const wd_crowd *crowd, uint32_t at)
{
    const wd_lane *lanes = crowd->now.lanes;
    for (uint32_t nth = 0; has_ranks(&crowd->now.packs[at]) && nth < WD_NEIGHBOURS; nth++) {
        const wd_rank *rank = wd_rank_at(crowd, at, nth);
        float *softness = crowd->survey.softness[rank - crowd->survey.ranks];
        for (uint32_t lane = 0; lane < WD_PACK; lane++) {
            const wd_lane *own = &lanes[at * WD_PACK + lane], *its = &lanes[rank->neighbour[lane]];
            softness[lane] = own->is_soft && its->is_soft             ? 1.0f
                             : own->march && own->march == its->march ? -1.0f
                                                                      : 0.0f;
        }
    }
}

// Returns the sum of its lanes' candidates.
static uint64_t rank_run(pack_search *search, const wd_crowd_kernels *kernels)
{
    const wd_crowd *crowd = search->crowd;
    wd_pack *pack = search->pack;
    bool has_spots = add_rows(search);
    if (search->job.count == 1 && crowd->giant_count == 0) {
        pack->lone |= (uint8_t)(1 << search->begin);
        return 1;
    }
    uint64_t candidates = (uint64_t)list_candidates(search, has_spots) * (search->end - search->begin);
    kernels->find_nearest(&search->job);
    if (search->end - search->begin == pack->count) {
        if (search->job.plain == search->job.count && kernels->rank_nearest(&search->job, crowd, search->at)) {
            search->ranked = UINT32_MAX;
            return candidates;
        }
        pack->neighbours = pack->near = pack->crowded = 0;
    }
    for (uint32_t lane = search->begin; lane < search->end; lane++) rank_lane(search, lane);
    search->ranked |= (1U << search->end) - (1U << search->begin);
    return candidates;
}

static uint64_t rank_pack(pack_search *search, const wd_crowd_kernels *kernels)
{
    const wd_crowd *crowd = search->crowd;
    wd_pack *pack = search->pack = &crowd->now.packs[search->at];
    const uint64_t *keys = crowd->survey.keys + pack->first;
    uint64_t candidates = 0;
    search->place = search->at * WD_PACK;
    search->ranked = pack->neighbours = pack->near = pack->crowded = pack->lone = 0;
    if (search->job.filters) show_filters(search);
    for (search->begin = 0; search->begin < pack->count; search->begin = search->end) {
        search->end = keys[pack->count - 1] - keys[search->begin] <= WD_WIDEST_PACK ? pack->count : search->begin + 1;
        while (search->end < pack->count && keys[search->end] - keys[search->begin] <= WD_WIDEST_PACK) search->end++;
        candidates += rank_run(search, kernels);
    }
    for (uint32_t lanes = has_ranks(pack) ? ~search->ranked & 0xff : 0; lanes; lanes &= lanes - 1)
        clear_ranks(search, wd_lowest_bit(lanes), 0);
    // Without filters or giants, one that has no neighbour is none.
    for (uint32_t lanes = crowd->has_filters || crowd->has_giants ? 0 : ~pack->crowded & 0xffU; lanes;
         lanes &= lanes - 1)
        pack->lone |=
            (uint8_t)((crowd->now.lanes[search->place + wd_lowest_bit(lanes)].lightness > 0) << wd_lowest_bit(lanes));
    return candidates;
}

uint64_t wd_crowd_find_neighbours(const wd_crowd *crowd, const wd_crowd_kernels *kernels, uint32_t begin, uint32_t end)
{
    pack_search search = {.crowd = crowd};
    search.job.closing = (float)(2 * crowd->longest_step * crowd->period);
    search.job.filters = crowd->has_filters ? crowd->survey.filters : NULL;
    uint64_t candidates = 0;
    for (search.at = begin; search.at < end; search.at++) candidates += rank_pack(&search, kernels);
    for (uint32_t at = begin; crowd->has_soft && at < end; at++) mark_soft_pairs(crowd, at);
    return candidates;
}
