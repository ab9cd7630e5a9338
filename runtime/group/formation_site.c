// Fitting slots to the walls.
#include "base/status.h"
#include "terrain/sweep.h"
#include "nav/nav.h"
#include "group/formation.h"

#include <string.h>

static const double NEXT_TO = 1.5;     // In spacings. It reaches the slots on the diagonals.
static const double TOO_CLOSE = 0.999; // In spacings. Rounding must not make an exact fit too close.

static vec spot_at(const wd_spots *spots, size_t index) { return ((const vec *)spots->points.items)[index]; }
static int64_t cell_along(const wd_spots *spots, double offset) { return (int64_t)floor(offset / spots->cell); }

static uint32_t *bucket_of(const wd_spots *spots, int64_t x, int64_t y)
{
    uint64_t mixed = ((uint64_t)x * 0x9e3779b97f4a7c15u + (uint64_t)y) * 0xd6e8feb86659fd93u;
    return (uint32_t *)spots->buckets.items + (mixed >> 32 & (spots->buckets.count - 1));
}

static void link_spot(wd_spots *spots, size_t index)
{
    vec at = vec_sub(spot_at(spots, index), spots->origin);
    uint32_t *bucket = bucket_of(spots, cell_along(spots, at.x), cell_along(spots, at.y));
    ((uint32_t *)spots->links.items)[index] = *bucket;
    *bucket = (uint32_t)index + 1;
}

static wend_status add_spot(wd_heap *heap, wd_spots *spots, vec point)
{
    size_t count = spots->points.count;
    if (count == UINT32_MAX) return WEND_NO_MEMORY;
    WD_TRY(wd_array_reserve(heap, &spots->points, sizeof(vec), 1));
    WD_TRY(wd_array_reserve(heap, &spots->links, sizeof(uint32_t), 1));
    if (count == spots->buckets.count) {
        size_t more = count > 0 ? count : 64;
        WD_TRY(wd_array_reserve(heap, &spots->buckets, sizeof(uint32_t), more));
        spots->buckets.count += more;
        memset(spots->buckets.items, 0, spots->buckets.count * sizeof(uint32_t));
        for (size_t i = 0; i < count; i++) link_spot(spots, i);
    }
    ((vec *)spots->points.items)[count] = point;
    spots->links.count = ++spots->points.count;
    link_spot(spots, count);
    return WEND_OK;
}

static void free_spots(wd_heap *heap, wd_spots *spots)
{
    WD_FREE_ARRAYS(heap, &spots->points, &spots->links, &spots->buckets);
}

// With `cells`, only spots count from which a disc of that radius can walk straight to the point.
static bool has_spot_near(const wd_spots *spots, vec point, double reach, const wd_cells *cells, double radius)
{
    if (spots->points.count == 0) return false;
    vec at = vec_sub(point, spots->origin);
    const uint32_t *links = spots->links.items;
    for (int64_t y = cell_along(spots, at.y - reach); y <= cell_along(spots, at.y + reach); y++) {
        for (int64_t x = cell_along(spots, at.x - reach); x <= cell_along(spots, at.x + reach); x++) {
            for (uint32_t link = *bucket_of(spots, x, y); link; link = links[link - 1]) {
                vec spot = spot_at(spots, link - 1);
                if (vec_distance(spot, point) >= reach) continue;
                if (!cells || wd_is_clear(cells, spot, point, radius)) return true;
            }
        }
    }
    return false;
}

wd_site wd_site_make(wd_heap *heap, wend_grid *grid, const wd_cells *cells, vec goal, double spacing)
{
    return (wd_site){heap, grid, cells, goal, spacing, {.origin = goal, .cell = spacing}, WEND_OK};
}

void wd_site_free(wd_site *site) { free_spots(site->heap, &site->slots); }

static bool add_to(wd_site *site, wd_spots *spots, vec point)
{
    if (site->status == WEND_OK) site->status = add_spot(site->heap, spots, point);
    return site->status == WEND_OK;
}

// A disc may fit through a slanting gap that go_to would not plan through.
static bool has_route(wd_site *site, vec point, double radius)
{
    bool is_found = false;
    if (site->status == WEND_OK)
        site->status = wd_has_route(site->grid, site->cells, site->goal, point, radius, &is_found);
    return is_found;
}

static bool fits(wd_site *site, vec slot, double radius)
{
    const wd_cells *cells = site->cells;
    if (wd_is_plain(cells, site->goal, slot, radius)) return true;
    if (!wd_is_clear(cells, slot, slot, radius)) return false;
    bool is_joined = has_spot_near(&site->slots, slot, NEXT_TO * site->spacing, cells, radius) ||
                     wd_is_clear(cells, site->goal, slot, radius);
    return is_joined && has_route(site, slot, radius);
}

bool wd_site_take(wd_site *site, vec slot, double radius)
{
    slot = vec_within_limits(slot);
    return (!site->grid || fits(site, slot, radius)) && add_to(site, &site->slots, slot);
}

// Spots are tried on a lattice through the cells' centres: fine enough to find the middle of a corridor, and coarse
// enough that a slot costs few of them.
static double pitch_for(const wd_site *site, double radius)
{
    double pitch = site->cells->cell;
    double most = lesser(site->spacing / 2, greater(greater(radius, pitch / 2), site->spacing / 8));
    while (pitch > most) pitch /= 2;
    while (2 * pitch <= most) pitch *= 2;
    return pitch;
}

static void reach_around(wd_site *site, wd_spots *reached, vec from, double radius, bool diagonals)
{
    vec at = vec_sub(from, reached->origin);
    vec middle = {(double)cell_along(reached, at.x) + 0.5, (double)cell_along(reached, at.y) + 0.5};
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            if (x != 0 && y != 0 && !diagonals) continue;
            vec to = vec_add_scaled(reached->origin, vec_add(middle, (vec){x, y}), reached->cell);
            if (has_spot_near(reached, to, reached->cell / 4, NULL, 0)) continue;
            if (wd_is_clear(site->cells, from, to, radius) && has_route(site, to, radius)) add_to(site, reached, to);
        }
    }
}

// Breadth first from the goal. Diagonal steps on every other ring make the front nearly round.
static void spread(wd_site *site, size_t count, double radius)
{
    const wd_cells *cells = site->cells;
    double pitch = pitch_for(site, radius), inset = (cells->cell - pitch) / 2;
    wd_spots reached = {.origin = vec_add(cells->origin, (vec){inset, inset}), .cell = pitch};
    reach_around(site, &reached, site->goal, radius, true);
    size_t ring_end = reached.points.count;
    bool diagonals = false;
    for (size_t at = 0; at < reached.points.count && site->slots.points.count < count; at++) {
        if (site->status != WEND_OK) break;
        if (at == ring_end) {
            ring_end = reached.points.count;
            diagonals = !diagonals;
        }
        vec spot = spot_at(&reached, at);
        if (!has_spot_near(&site->slots, spot, TOO_CLOSE * site->spacing, NULL, 0)) add_to(site, &site->slots, spot);
        reach_around(site, &reached, spot, radius, diagonals);
    }
    free_spots(site->heap, &reached);
}

void wd_site_fill(wd_site *site, size_t count, double radius)
{
    if (site->grid && site->slots.points.count < count) spread(site, count, radius);
    while (site->status == WEND_OK && site->slots.points.count < count) add_to(site, &site->slots, site->goal);
}
