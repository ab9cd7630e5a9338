// Setting up a march: who goes together, by which trail, and in which place.
#include "group/march.h"

#include "agents/path.h"
#include "base/within.h"
#include "wend/maths.h"

enum { MOST_MARCHES = 8 }; // Of one order, since each costs a search. The members that are left go by themselves.

typedef struct muster {
    wd_heap *heap;
    wend_grid *grid;
    const wd_disc *members;
    size_t count;
    const wd_march_def *def;
    wend_formation_def formation; ///< The first march settles which way it faces.
    bool has_formed_up;
    vec *slots;

    // One of each for every member.
    bool *is_free; ///< It is in no march yet.
    wd_disc *discs;
    vec *offsets;
    wd_mark *marks, *slot_marks;
} muster;

static bool has_ranks(const wend_formation_def *def)
{
    return def->formation == WEND_FORMATION_LINE || def->formation == WEND_FORMATION_BOX;
}

// Of those with the least room, the one nearest to their middle. NULL if nobody is left.
static const wd_disc *find_guide(const muster *all)
{
    vec sum = {0, 0};
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->is_free[i]) sum = vec_add(sum, all->members[i].position);
        count += all->is_free[i];
    }
    const wd_disc *guide = NULL;
    for (const wd_disc *one = all->members; one < all->members + all->count; one++) {
        if (!all->is_free[one - all->members]) continue;
        vec centre = vec_div(sum, (double)count);
        int order = guide ? wd_compare_room(one, guide) : -1;
        if (order < 0 || (order == 0 && vec_distance(one->position, centre) < vec_distance(guide->position, centre)))
            guide = one;
    }
    return guide;
}

// Lists those that can get to the guide, and gives their middle.
static wend_status enrol(muster *all, const wd_disc *guide, wd_march *march, vec *centre)
{
    WD_TRY(wd_array_reserve(all->heap, &march->marchers, sizeof(wd_marcher), all->count));
    *centre = (vec){0, 0};
    for (size_t i = 0; i < all->count; i++) {
        const wd_disc *one = &all->members[i];
        bool joins = all->is_free[i];
        if (joins && all->grid && one != guide)
            WD_TRY(wd_has_route(all->grid, one->cells, one->position, guide->position, one->radius, &joins));
        if (!joins) continue;
        all->is_free[i] = false;
        WD_PUSH(wd_marcher, march->marchers) = (wd_marcher){.agent = i};
        *centre = vec_add(*centre, one->position);
    }
    *centre = vec_div(*centre, (double)march->marchers.count);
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

static wend_status form_up(muster *all)
{
    if (all->has_formed_up) return WEND_OK;
    all->has_formed_up = true;
    return wd_form_up(all->heap, all->grid, all->members, all->count, all->def->point, &all->formation, all->slots);
}

// The marchers trade slots, so that each has the one that its place comes to. A line that turns round, or a box that
// turns by a quarter, is the same as before, and so only what is left of the turn counts.
static void match_slots(const muster *all, const wd_march *march)
{
    const wd_marcher *marchers = march->marchers.items;
    vec last = march->trail.last_way;
    double heading = wend_atan2(last.y, last.x);
    double symmetry = all->formation.formation == WEND_FORMATION_LINE ? WD_PI : WD_PI / 2;
    heading += remainder(wrap_angle(all->formation.facing) - heading, symmetry);
    vec way = {wend_cos(heading), wend_sin(heading)};
    for (size_t i = 0; i < march->marchers.count; i++) {
        all->marks[i] = (wd_mark){wd_out_of_frame(marchers[i].offset, way), 0, marchers[i].agent};
        all->slot_marks[i] = (wd_mark){all->slots[marchers[i].agent], 0, i};
    }
    wd_match_marks(all->marks, all->slot_marks, march->marchers.count, way);
    for (size_t i = 0; i < march->marchers.count; i++) all->slots[all->marks[i].index] = all->slot_marks[i].point;
}

// In a gap, those nearer the middle of a rank go first.
static void sort_from_middle(const muster *all, wd_march *march)
{
    wd_marcher *marchers = march->marchers.items;
    size_t count = march->marchers.count;
    for (size_t i = 0; i < count; i++)
        all->marks[i] = (wd_mark){all->offsets[i], fabs(all->offsets[i].y), marchers[i].agent};
    wd_sort_marks(all->marks, count);
    for (size_t i = 0; i < count; i++) marchers[i] = (wd_marcher){all->marks[i].index, .offset = all->marks[i].point};
}

static wend_status give_places(muster *all, wd_march *march, vec centre)
{
    size_t count = march->marchers.count;
    for (size_t i = 0; i < count; i++) {
        const wd_disc *one = &all->members[WD_ITEMS(wd_marcher, march->marchers)[i].agent];
        all->offsets[i] = wd_into_frame(vec_sub(one->position, centre), march->trail.first_way);
        all->discs[i] = (wd_disc){all->offsets[i], one->radius, NULL};
    }
    bool is_ranked = march->has_slots && has_ranks(&all->formation);
    wend_formation_def ahead = {all->formation.formation, march->spacing, .has_facing = true};
    if (is_ranked) WD_TRY(wd_form_up(all->heap, NULL, all->discs, count, (vec){0, 0}, &ahead, all->offsets));
    sort_from_middle(all, march);
    if (!all->formation.has_facing && !all->has_formed_up) {
        all->formation.has_facing = true;
        all->formation.facing = wend_atan2(march->trail.last_way.y, march->trail.last_way.x);
    }
    WD_TRY(form_up(all));
    if (is_ranked) match_slots(all, march);
    return WEND_OK;
}

void wd_start_march(wd_march *march, const wd_cells *cells, double radius)
{
    wd_marcher *marchers = march->marchers.items;
    double back = 0;
    for (size_t i = 0; i < march->marchers.count; i++) back = greater(back, -marchers[i].offset.x);
    vec start = WD_ITEMS(wd_trail_bend, march->trail.bends)->point;
    march->distance = back - wd_room_towards(cells, start, vec_scale(march->trail.first_way, -1), back, radius);
    for (size_t i = 0; i < march->marchers.count; i++) marchers[i].distance = march->distance + marchers[i].offset.x;
}

// WEND_UNREACHABLE if these members have nothing to march along.
static wend_status make_march(muster *all, const wd_disc *guide, wd_march *march)
{
    vec centre;
    WD_TRY(enrol(all, guide, march, &centre));
    bool sees_centre = !all->grid || wd_is_clear(guide->cells, guide->position, centre, guide->radius);
    WD_TRY(lay_trail(all, guide, sees_centre ? centre : guide->position, march));
    wd_measure_march(march);
    if (march->trail.length == 0 || march->repeats != (march->trail.lap > 0)) return WEND_UNREACHABLE;
    WD_TRY(give_places(all, march, centre));
    wd_start_march(march, guide->cells, guide->radius);
    return WEND_OK;
}

static wend_status make_marches(muster *all, wd_array *marches)
{
    const wd_march_def *def = all->def;
    double radius = 0;
    for (size_t i = 0; i < all->count; i++) {
        all->is_free[i] = true;
        radius = greater(radius, all->members[i].radius);
    }
    WD_TRY(wd_array_reserve(all->heap, marches, sizeof(wd_march), MOST_MARCHES));
    const wd_disc *guide;
    for (int tries = 0; tries < MOST_MARCHES && (guide = find_guide(all)); tries++) {
        wd_march march = {.spacing = wd_spacing_of(&def->formation, radius),
                          .short_of_end = def->order.within,
                          .plans = def->plans && all->grid,
                          .is_dated = true,
                          .has_slots = def->formation.formation != WEND_FORMATION_CLUSTER && !def->ending.touch};
        wend_status status = make_march(all, guide, &march);
        if (status == WEND_OK)
            WD_PUSH(wd_march, *marches) = march;
        else
            wd_free_march(all->heap, &march);
        if (status != WEND_UNREACHABLE) WD_TRY(status);
    }
    return form_up(all);
}

wend_status wd_muster(wd_store *store, const wd_disc *members, size_t count, const wd_march_def *def, vec *slots,
                      wd_array *marches)
{
    if (count == 0) return WEND_OK;
    muster all = {&store->heap, store->grid, members, count, def, def->formation, .slots = slots};
    size_t bytes = count * (sizeof(wd_disc) + sizeof(vec) + 2 * sizeof(wd_mark) + sizeof(bool));
    all.discs = wd_resize(all.heap, NULL, 0, bytes);
    if (!all.discs) return WEND_NO_MEMORY;
    all.offsets = (vec *)(all.discs + count);
    all.marks = (wd_mark *)(all.offsets + count);
    all.slot_marks = all.marks + count;
    all.is_free = (bool *)(all.slot_marks + count);
    wend_status status = make_marches(&all, marches);
    wd_free(all.heap, all.discs, bytes);
    return status;
}
