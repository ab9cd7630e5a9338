// Sifting out the many agents to whom a tick's edits mean nothing. Threads can share that, and it errs only one way.
#include "route/survey.h"

#include "motion/course.h"
#include "terrain/sweep.h"

enum { PART = 1024, WORTH_SHARING = 4 * PART, STRETCH = 64 }; // Slots. A stretch has a word of bits.

typedef struct sieve {
    const wd_store *store;
    const wd_effects *effects;
    uint64_t *concerned;
    atomic_uint routed;
} sieve;

typedef enum verdict { UNCONCERNED, CONCERNED, DEPENDS_ON_LEGS } verdict;

/// A box, in world units.
typedef struct site {
    vec middle, half;
} site;

static inline site widened(wd_bounds bounds, double margin)
{
    return (site){vec_scale(vec_add(bounds.low, bounds.high), 0.5),
                  vec_add_scaled((vec){margin, margin}, vec_sub(bounds.high, bounds.low), 0.5)};
}

static inline bool holds(site box, vec point)
{
    return (fabs(point.x - box.middle.x) <= box.half.x) & (fabs(point.y - box.middle.y) <= box.half.y);
}

static inline bool overlaps(site box, vec a, vec b)
{
    vec reach = vec_add_scaled(box.half, vec_unsigned(vec_sub(b, a)), 0.5);
    return holds((site){box.middle, reach}, vec_scale(vec_add(a, b), 0.5));
}

static inline bool is_crossed(site box, vec a, vec b)
{
    vec way = vec_sub(b, a);
    return overlaps(box, a, b) &&
           (fabs(vec_cross(way, vec_sub(box.middle, a))) <= fabs(way.x) * box.half.y + fabs(way.y) * box.half.x);
}

static inline bool is_on_rail_through(site box, const wd_piece *piece)
{
    box.half = vec_add_scaled(box.half, vec_unsigned(piece->acceleration), 0.5 * piece->burn * piece->burn);
    return is_crossed(box, piece->origin, vec_add(piece->origin, wd_piece_offset(piece, piece->span)));
}

static bool may_use_opening(const wd_store *store, uint32_t slot, const wd_effects *effects, vec position)
{
    const wd_cells *cells = effects->cells;
    const double radius = store->radius[slot], width = 2 * radius * cells->per_cell;
    // It may be in a wall, and leave by one.
    if (!wd_on_rail(&store->drive[slot]) && !wd_is_far_from_walls(cells, position, position, radius)) return true;
    if (!store->course[slot].is_routed) return false;
    if (width >= WD_USUAL_SIZES) return true;
    double reach = effects->lures[(int)width] + radius;
    bool is_near = false;
    for (const wd_opening *one = effects->openings; one < effects->openings + effects->opening_count; one++)
        is_near |= holds(widened(one->bounds, reach), position);
    return is_near;
}

static verdict judge(const wd_store *store, uint32_t slot, const wd_effects *effects)
{
    const wd_course *course = &store->course[slot];
    const wd_route *route = &store->route[slot];
    const bool has_route = course->is_routed && wd_has_path(course);
    if (effects->has_closed_portal || effects->has_faster_ground) return CONCERNED;
    if (has_route &&
        (route->extent[2] == 0 || route->ending || route->within > 0 || route->falls_short || route->hope > 0))
        return CONCERNED;
    const vec position = wd_position_at(store, slot);
    if (effects->opening_count > 0 && may_use_opening(store, slot, effects, position)) return CONCERNED;
    if (wd_box_is_empty(effects->all)) return UNCONCERNED;
    const site box = widened(effects->bounds, store->radius[slot]);
    if (wd_on_rail(&store->drive[slot]) ? is_on_rail_through(box, &store->piece[slot]) : holds(box, position))
        return CONCERNED;
    if (!has_route) return UNCONCERNED;
    const vec low = wd_from_cells(effects->cells, (vec){route->extent[0], route->extent[1]}),
              high = wd_from_cells(effects->cells, (vec){route->extent[2], route->extent[3]});
    return overlaps(box, vec_lesser(low, position), vec_greater(high, position)) ? DEPENDS_ON_LEGS : UNCONCERNED;
}

static bool has_leg_near(const wd_store *store, uint32_t slot, const wd_effects *effects)
{
    const wend_path *path = store->course[slot].to.path;
    const site box = widened(effects->bounds, store->radius[slot]);
    if (path->has_hops) return true;
    vec from = wd_position_at(store, slot);
    for (uint32_t at = store->course[slot].cursor; at < path->count; from = path->points[at++])
        if (is_crossed(box, from, path->points[at])) return true;
    return false;
}

// The paths lie anywhere, so the cache misses of a stretch are started together.
static uint64_t sift_stretch(const sieve *all, uint32_t first, uint32_t *routed)
{
    enum { CACHE_LINE = 64 };
    const wd_store *store = all->store;
    uint64_t concerned = 0, doubtful = 0;
    for (uint32_t slot = first; slot < first + STRETCH && slot < store->count; slot++) {
        const wd_effects *effects = &all->effects[wd_class_of(store, slot)];
        if (store->drive[slot].despawned || wd_has_no_effect(effects)) continue;
        if (store->course[slot].is_routed) {
            ++*routed;
            if (effects->opening_count > 0 && !store->route[slot].is_dated) store->route[slot].is_dated = true;
        }
        verdict found = judge(store, slot, effects);
        concerned |= (uint64_t)(found == CONCERNED) << (slot - first);
        doubtful |= (uint64_t)(found == DEPENDS_ON_LEGS) << (slot - first);
    }
    for (uint64_t bits = doubtful; bits; bits &= bits - 1) {
        const wd_course *course = &store->course[first + wd_lowest_bit(bits)];
        wd_prefetch(&course->to.path->count);
        for (int line = 0; line < 4; line++)
            wd_prefetch((const char *)(course->to.path->points + course->cursor) + line * CACHE_LINE);
    }
    for (; doubtful; doubtful &= doubtful - 1) {
        uint32_t slot = first + wd_lowest_bit(doubtful);
        concerned |= (uint64_t)has_leg_near(store, slot, &all->effects[wd_class_of(store, slot)]) << (slot - first);
    }
    return concerned;
}

static void sift_part(void *job, uint32_t part)
{
    sieve *all = job;
    uint32_t routed = 0;
    for (uint32_t first = part * PART; first < (part + 1) * PART && first < all->store->count; first += STRETCH)
        all->concerned[first / STRETCH] = sift_stretch(all, first, &routed);
    atomic_fetch_add(&all->routed, routed);
}

uint32_t wd_find_concerned(const wd_store *store, const wd_effects *effects, wd_workers *workers, uint64_t *concerned)
{
    sieve all = {store, effects, NULL, 0};
    all.concerned = concerned;
    uint32_t parts = (store->count + PART - 1) / PART;
    if (store->count >= WORTH_SHARING)
        wd_workers_run(workers, sift_part, &all, parts);
    else
        while (parts > 0) sift_part(&all, --parts);
    return atomic_load(&all.routed);
}
