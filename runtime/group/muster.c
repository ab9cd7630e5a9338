// Setting up a march: who goes together, by which trail, and in which place.
#include "group/march.h"

#include "agents/path.h"
#include "base/within.h"
#include "wend/maths.h"

#include <string.h>

// Of one order, since each costs a search. The members that are left go by themselves.
enum { MOST_PARTIES = 8, NO_PARTY = MOST_PARTIES };

typedef struct muster {
    wd_heap *heap;
    wend_grid *grid;
    const wd_disc *members;
    size_t count;
    const wd_march_def *def;
    const wd_disc *guides[MOST_PARTIES]; ///< Each party's member with the least room.
    uint8_t *parties;                    ///< By member.

    // The party that is being set up. Each list has room for all members.
    size_t size;
    size_t *indices;
    wd_disc *discs;
    vec *slots, *offsets;
    wd_mark *marks, *slot_marks;
} muster;

static void list_party(muster *all, uint8_t party)
{
    all->size = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->parties[i] != party) continue;
        all->indices[all->size] = i;
        all->discs[all->size++] = all->members[i];
    }
}

static vec centre_of(const muster *all)
{
    vec sum = {0, 0};
    for (size_t i = 0; i < all->size; i++) sum = vec_add(sum, all->discs[i].position);
    return vec_div(sum, (double)all->size);
}

// Of those with the least room, the one nearest to their middle.
static const wd_disc *find_guide(const muster *all)
{
    vec centre = centre_of(all);
    const wd_disc *guide = all->discs;
    for (const wd_disc *one = guide + 1; one < all->discs + all->size; one++) {
        int order = wd_compare_room(one, guide);
        if (order < 0 || (order == 0 && vec_distance(one->position, centre) < vec_distance(guide->position, centre)))
            guide = one;
    }
    return &all->members[all->indices[guide - all->discs]];
}

static wend_status can_reach(const muster *all, const wd_disc *one, vec point, bool *out)
{
    *out = true;
    return all->grid ? wd_has_route(all->grid, one->cells, one->position, point, one->radius, out) : WEND_OK;
}

// A member joins the nearest guide that it can get to, if the goal is open to both or to neither.
static wend_status enrol(muster *all, uint8_t party)
{
    const wd_disc *guide = all->guides[party];
    vec goal = all->def->point;
    bool is_open;
    WD_TRY(wd_fit_goal(all->grid, guide, guide->radius, &goal));
    WD_TRY(can_reach(all, guide, goal, &is_open));
    for (size_t i = 0; i < all->count; i++) {
        const wd_disc *one = &all->members[i], *other = all->parties[i] < party ? all->guides[all->parties[i]] : NULL;
        if (other && (wd_compare_room(guide, one) > 0 ||
                      vec_distance(one->position, other->position) <= vec_distance(one->position, guide->position)))
            continue;
        bool joins = one == guide, is_open_to_it = is_open;
        if (!joins) WD_TRY(can_reach(all, one, guide->position, &joins));
        if (joins && (one->cells != guide->cells || one->radius != guide->radius))
            WD_TRY(can_reach(all, one, goal, &is_open_to_it));
        if (joins && is_open_to_it == is_open) all->parties[i] = party;
    }
    return WEND_OK;
}

// A pingpong is a loop there and back.
static wend_status copy_path(const muster *all, vec start, wd_march *march)
{
    const wend_path *path = all->def->path;
    wend_path_mode mode = all->def->order.mode;
    WD_TRY(wd_array_reserve(all->heap, &march->trail.bends, sizeof(wd_trail_bend), 2 * (size_t)path->count + 1));
    // A first point that the formation stands on is no corner.
    wd_add_bend(&march->trail, vec_distance(start, path->points[0]) < march->spacing ? path->points[0] : start, 0);
    for (uint32_t i = 0; i < path->count; i++) wd_add_bend(&march->trail, path->points[i], 0);
    for (uint32_t i = path->count - 1; mode == WEND_PINGPONG && i-- > 0;)
        wd_add_bend(&march->trail, path->points[i], 0);
    if (mode == WEND_LOOP) wd_add_bend(&march->trail, path->points[0], 0);
    march->path_points = path->count;
    march->repeats = mode != WEND_ONCE;
    return WEND_OK;
}

static wend_status lay_trail(const muster *all, const wd_disc *guide, vec start, wd_march *march)
{
    const wd_march_def *def = all->def;
    vec goal = def->point;
    if (def->path) return copy_path(all, start, march);
    bool keeps_goal = def->ending.touch || (!march->has_slots && def->order.within > 0);
    if (!keeps_goal) WD_TRY(wd_fit_goal(all->grid, guide, guide->radius, &goal));
    if (!march->plans) {
        WD_TRY(wd_array_reserve(all->heap, &march->trail.bends, sizeof(wd_trail_bend), 2));
        wd_add_bend(&march->trail, start, 0);
        wd_add_bend(&march->trail, goal, 0);
        return WEND_OK;
    }
    if (keeps_goal) march->short_of_end = 0;
    wd_trip trip = {.grid = all->grid,
                    .cells = guide->cells,
                    .from = start,
                    .radius = guide->radius,
                    .goals = &goal,
                    .goal_count = 1,
                    .ending = def->ending.touch ? WD_BESIDE_AREA : WD_WITHIN_GOAL,
                    .within = keeps_goal ? wd_aim_within(goal, float_below(lesser(def->order.within, WD_FURTHEST))) : 0,
                    .area = wd_box_of(def->ending.area),
                    .is_partial = def->ending.partial};
    return wd_find_trail(all->heap, trip, &march->trail);
}

// The members trade slots, so that each has the one that its place comes to. A line that turns round, or a box that
// turns by a quarter, is the same as before, and so only what is left of the turn counts.
static void match_slots(const muster *all, const wend_formation_def *def, double heading)
{
    heading += remainder(wrap_angle(def->facing) - heading, def->formation == WEND_FORMATION_LINE ? WD_PI : WD_PI / 2);
    vec way = {wend_cos(heading), wend_sin(heading)};
    for (size_t i = 0; i < all->size; i++) {
        all->marks[i] = (wd_mark){wd_out_of_frame(all->offsets[i], way), 0, i};
        all->slot_marks[i] = (wd_mark){all->slots[i], 0, i};
    }
    wd_match_marks(all->marks, all->slot_marks, all->size, way);
    for (size_t i = 0; i < all->size; i++) all->slots[all->marks[i].index] = all->slot_marks[i].point;
}

// From the middle of each rank outwards, which is the order in which they enter a gap.
static wend_status list_marchers(const muster *all, wd_march *march)
{
    WD_TRY(wd_array_reserve(all->heap, &march->marchers, sizeof(wd_marcher), all->size));
    for (size_t i = 0; i < all->size; i++)
        all->marks[i] = (wd_mark){all->offsets[i], fabs(all->offsets[i].y), all->indices[i]};
    wd_sort_marks(all->marks, all->size);
    for (size_t i = 0; i < all->size; i++)
        WD_PUSH(wd_marcher, march->marchers) = (wd_marcher){all->marks[i].index, .offset = all->marks[i].point};
    return WEND_OK;
}

static wend_status give_places(muster *all, wd_march *march)
{
    const wd_trail *trail = &march->trail;
    wend_formation_def def = all->def->formation;
    if (!def.has_facing) def.facing = wd_last_heading(trail);
    def.has_facing = true;
    WD_TRY(wd_form_up(all->heap, all->grid, all->discs, all->size, all->def->point, &def, all->slots));
    vec centre = centre_of(all);
    for (size_t i = 0; i < all->size; i++) {
        all->offsets[i] = wd_into_frame(vec_sub(all->discs[i].position, centre), trail->first_way);
        all->discs[i] = (wd_disc){all->offsets[i], all->discs[i].radius, NULL};
    }
    if (march->has_slots && wd_has_ranks(&def)) {
        wend_formation_def ahead = {def.formation, march->spacing, .has_facing = true};
        WD_TRY(wd_form_up(all->heap, NULL, all->discs, all->size, (vec){0, 0}, &ahead, all->offsets));
        match_slots(all, &def, wd_last_heading(trail));
    }
    return list_marchers(all, march);
}

void wd_start_march(wd_march *march, const wd_cells *cells, double radius)
{
    wd_marcher *marchers = march->marchers.items;
    double back = 0;
    for (size_t i = 0; i < march->marchers.count; i++) back = greater(back, -marchers[i].offset.x);
    march->share = 1;
    vec start = WD_ITEMS(wd_trail_bend, march->trail.bends)->point;
    march->distance = back - wd_room_towards(cells, start, vec_scale(march->trail.first_way, -1), back, radius);
    for (size_t i = 0; i < march->marchers.count; i++) marchers[i].distance = march->distance + marchers[i].offset.x;
}

// WEND_UNREACHABLE if the party has nothing to march along.
static wend_status make_march(muster *all, const wd_disc *guide, wd_march *march)
{
    const wd_march_def *def = all->def;
    double radius = 0;
    for (size_t i = 0; i < all->size; i++) radius = greater(radius, all->discs[i].radius);
    *march = (wd_march){.spacing = wd_spacing_of(&def->formation, radius),
                        .short_of_end = def->order.within,
                        .plans = def->plans && all->grid,
                        .has_slots = def->formation.formation != WEND_FORMATION_CLUSTER && !def->ending.touch};
    vec centre = centre_of(all);
    bool sees_centre = !all->grid || wd_is_clear(guide->cells, guide->position, centre, guide->radius);
    WD_TRY(lay_trail(all, guide, sees_centre ? centre : guide->position, march));
    wd_measure_march(march);
    if (march->trail.length == 0 || march->repeats != (march->trail.lap > 0)) return WEND_UNREACHABLE;
    WD_TRY(give_places(all, march));
    wd_start_march(march, guide->cells, guide->radius);
    return WEND_OK;
}

static wend_status set_up_party(muster *all, uint8_t party, vec *slots, wd_array *marches)
{
    list_party(all, party);
    wd_march march = {0};
    bool may_march = party != NO_PARTY && all->size > 0;
    wend_status status = may_march ? make_march(all, all->guides[party], &march) : WEND_UNREACHABLE;
    if (status == WEND_OK)
        WD_PUSH(wd_march, *marches) = march;
    else
        wd_free_march(all->heap, &march);
    if (status == WEND_UNREACHABLE)
        status =
            wd_form_up(all->heap, all->grid, all->discs, all->size, all->def->point, &all->def->formation, all->slots);
    for (size_t i = 0; i < all->size && status == WEND_OK; i++) slots[all->indices[i]] = all->slots[i];
    return status;
}

static wend_status make_marches(muster *all, vec *slots, wd_array *marches)
{
    uint8_t parties = 0;
    memset(all->parties, NO_PARTY, all->count);
    for (list_party(all, NO_PARTY); all->size > 0 && parties < MOST_PARTIES; list_party(all, NO_PARTY)) {
        all->guides[parties] = find_guide(all);
        WD_TRY(enrol(all, parties++));
    }
    WD_TRY(wd_array_reserve(all->heap, marches, sizeof(wd_march), parties));
    for (uint8_t party = 0; party < parties; party++) WD_TRY(set_up_party(all, party, slots, marches));
    return set_up_party(all, NO_PARTY, slots, marches);
}

wend_status wd_muster(wd_store *store, const wd_disc *members, size_t count, const wd_march_def *def, vec *slots,
                      wd_array *marches)
{
    muster all = {&store->heap, store->grid, members, count, .def = def};
    size_t bytes = count * (sizeof(wd_disc) + 2 * sizeof(vec) + 2 * sizeof(wd_mark) + sizeof(size_t) + 1);
    all.discs = wd_resize(all.heap, NULL, 0, bytes);
    if (!all.discs) return WEND_NO_MEMORY;
    all.slots = (vec *)(all.discs + count);
    all.offsets = all.slots + count;
    all.marks = (wd_mark *)(all.offsets + count);
    all.slot_marks = all.marks + count;
    all.indices = (size_t *)(all.slot_marks + count);
    all.parties = (uint8_t *)(all.indices + count);
    wend_status status = make_marches(&all, slots, marches);
    wd_free(all.heap, all.discs, bytes);
    return status;
}
