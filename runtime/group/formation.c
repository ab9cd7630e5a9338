// The shapes of formations.
#include "group/formation.h"

#include "nav/nav.h"
#include "terrain/sweep.h"
#include "wend/maths.h"

static const double SPACING_IN_RADII = 3;

typedef struct layout {
    wd_site site;
    const wd_disc *members;
    size_t count;
    vec centre, forward;
    double radius;    ///< The largest.
    wd_mark *waiting; ///< The members that have no slot yet, with room for `count` more marks behind them.
    size_t waiting_count;
} layout;

static size_t slots_taken(const layout *plan) { return plan->site.slots.points.count; }

double wd_spacing_of(const wend_formation_def *def, double radius)
{
    if (def->spacing > 0) return def->spacing;
    return radius > 0 ? greater(SPACING_IN_RADII * radius, WEND_MIN_SPACING) : 1;
}

int wd_compare_room(const wd_disc *a, const wd_disc *b)
{
    if (a->cells && a->cells->wall_count != b->cells->wall_count)
        return a->cells->wall_count > b->cells->wall_count ? -1 : 1;
    return (a->radius < b->radius) - (a->radius > b->radius);
}

wend_status wd_fit_goal(wend_grid *grid, const wd_disc *member, double radius, vec *point)
{
    if (!grid || wd_is_clear(member->cells, *point, *point, radius)) return WEND_OK;
    vec room = *point;
    bool is_in_reach = false;
    if (wd_find_room(member->cells, &room, radius))
        WD_TRY(wd_has_route(grid, member->cells, member->position, room, radius, &is_in_reach));
    vec in_wall = *point;
    if (!is_in_reach) WD_TRY(wd_move_into_reach(grid, member->cells, member->position, point, radius));
    if (vec_equal(*point, in_wall)) *point = room;
    return WEND_OK;
}

// From the middle outwards. With `to_first_wall`, each wing ends where a slot first does not fit.
static bool add_rank(layout *plan, double ahead, size_t files, bool to_first_wall)
{
    wd_site *site = &plan->site;
    vec middle = vec_add_scaled(site->goal, plan->forward, ahead * site->spacing);
    vec side = {-plan->forward.y, plan->forward.x};
    size_t before = slots_taken(plan);
    bool ended[2] = {false, false};
    for (size_t nth = 0; nth < files && slots_taken(plan) < plan->count && !(ended[0] && ended[1]); nth++) {
        size_t wing = nth % 2, steps = (nth + 1) / 2;
        double across = (wing ? -(double)steps : (double)steps) + (files % 2 ? 0 : 0.5);
        if (ended[wing]) continue;
        bool taken = wd_site_take(site, vec_add_scaled(middle, side, across * site->spacing), plan->radius);
        ended[wing] = to_first_wall && !taken;
    }
    return slots_taken(plan) > before;
}

// From the goal to the front, then from the goal to the back, and on backwards for those that walls displaced.
static void lay_ranks(layout *plan, size_t files)
{
    size_t ranks = (plan->count + files - 1) / files, middle = (ranks - 1) / 2;
    double front = 0.5 * (double)(ranks - 1);
    for (size_t rank = middle + 1; rank-- > 0;) add_rank(plan, front - (double)rank, files, false);
    for (size_t rank = middle + 1; rank < ranks; rank++) add_rank(plan, front - (double)rank, files, false);
    size_t rank = ranks;
    while (add_rank(plan, front - (double)rank, files, true)) rank++;
}

// From the centre outwards, so that each slot can be joined to the goal through those before it.
static void keep_offsets(layout *plan, vec *slots)
{
    wd_mark *marks = plan->waiting;
    for (size_t i = 0; i < plan->count; i++) marks[i].key = vec_distance(marks[i].point, plan->centre);
    wd_sort_marks(marks, plan->count);
    plan->waiting_count = 0;
    for (size_t i = 0; i < plan->count; i++) {
        size_t member = marks[i].index;
        slots[member] = vec_within_limits(vec_add(plan->site.goal, vec_sub(marks[i].point, plan->centre)));
        if (!wd_site_take(&plan->site, slots[member], plan->members[member].radius))
            marks[plan->waiting_count++] = marks[i];
    }
}

// The last slots taken go to the members still waiting.
static void hand_out(layout *plan, vec *slots)
{
    size_t count = plan->waiting_count;
    const vec *points = (const vec *)plan->site.slots.points.items + (plan->count - count);
    wd_mark *vacant = plan->waiting + plan->count;
    for (size_t i = 0; i < count; i++) vacant[i] = (wd_mark){points[i], 0, i};
    wd_match_marks(plan->waiting, vacant, count, plan->forward);
    for (size_t i = 0; i < count; i++) slots[plan->waiting[i].index] = vacant[i].point;
}

static vec forward_of(const wend_formation_def *def, vec way)
{
    if (def->has_facing) return (vec){wend_cos(wrap_angle(def->facing)), wend_sin(wrap_angle(def->facing))};
    double length = vec_length(way);
    return length > 0 ? vec_div(way, length) : (vec){1, 0};
}

// Members of one class and size that can get to one spot share it.
static wend_status cluster(wend_grid *grid, const wd_disc *members, size_t count, vec goal, vec *slots)
{
    enum { REMEMBERED = 32 };
    size_t firsts[REMEMBERED], found = 0;
    for (size_t i = 0; i < count; i++) {
        const wd_disc *one = &members[i];
        bool is_known = !grid || wd_is_clear(one->cells, goal, goal, one->radius);
        slots[i] = goal;
        for (size_t at = 0; !is_known && at < found && at < REMEMBERED; at++) {
            if (one->radius != members[firsts[at]].radius || one->cells != members[firsts[at]].cells) continue;
            WD_TRY(wd_has_route(grid, one->cells, one->position, slots[firsts[at]], one->radius, &is_known));
            if (is_known) slots[i] = slots[firsts[at]];
        }
        if (is_known) continue;
        WD_TRY(wd_fit_goal(grid, one, one->radius, &slots[i]));
        firsts[found++ % REMEMBERED] = i;
    }
    return WEND_OK;
}

// Of the class that has the most walls, the one that stands nearest to the centre.
static const wd_disc *find_leader(const wd_disc *members, size_t count, vec centre)
{
    const wd_disc *leader = members;
    for (const wd_disc *one = members; one->cells && ++one < members + count;) {
        bool is_nearer = vec_distance(one->position, centre) < vec_distance(leader->position, centre);
        if (one->cells == leader->cells ? is_nearer : one->cells->wall_count > leader->cells->wall_count) leader = one;
    }
    return leader;
}

// Members of other classes whose slots are no place for them form up by themselves, as soldiers do beside boats.
static wend_status form_up_misfits(wd_heap *heap, wend_grid *grid, const wd_disc *members, size_t count,
                                   const wd_cells *served, vec goal, const wend_formation_def *def, vec *slots)
{
    size_t others = 0, misfits = 0;
    for (size_t i = 0; i < count; i++) others += members[i].cells != served;
    if (others == 0) return WEND_OK;
    size_t bytes = others * (sizeof(wd_disc) + sizeof(vec) + sizeof(size_t));
    wd_disc *discs = wd_resize(heap, NULL, 0, bytes);
    if (!discs) return WEND_NO_MEMORY;
    vec *spots = (vec *)(discs + others);
    size_t *places = (size_t *)(spots + others);
    wend_status status = WEND_OK;
    for (size_t i = 0; i < count && status == WEND_OK; i++) {
        const wd_disc *one = &members[i];
        bool fits = one->cells == served;
        if (!fits) status = wd_has_route(grid, one->cells, one->position, slots[i], one->radius, &fits);
        if (fits) continue;
        places[misfits] = i;
        discs[misfits++] = *one;
    }
    if (status == WEND_OK) status = wd_form_up(heap, grid, discs, misfits, goal, def, spots);
    for (size_t i = 0; i < misfits && status == WEND_OK; i++) slots[places[i]] = spots[i];
    wd_free(heap, discs, bytes);
    return status;
}

wend_status wd_form_up(wd_heap *heap, wend_grid *grid, const wd_disc *members, size_t count, vec goal,
                       const wend_formation_def *def, vec *slots)
{
    if (count == 0) return WEND_OK;
    layout plan = {.members = members, .count = count, .waiting_count = count};
    double smallest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        plan.centre = vec_add(plan.centre, members[i].position);
        plan.radius = greater(plan.radius, members[i].radius);
        smallest = lesser(smallest, members[i].radius);
    }
    plan.centre = vec_div(plan.centre, (double)count);
    plan.forward = forward_of(def, vec_sub(goal, plan.centre));
    if (def->formation == WEND_FORMATION_CLUSTER) return cluster(grid, members, count, goal, slots);
    const wd_disc *leader = find_leader(members, count, plan.centre);
    vec middle = goal;
    WD_TRY(wd_fit_goal(grid, leader, smallest, &middle));
    WD_TRY(wd_fit_goal(grid, leader, plan.radius, &middle));

    size_t bytes = 2 * count * sizeof(wd_mark);
    plan.waiting = wd_allocate_zeroed(heap, bytes);
    if (!plan.waiting) return WEND_NO_MEMORY;
    for (size_t i = 0; i < count; i++) plan.waiting[i] = (wd_mark){members[i].position, 0, i};
    plan.site = wd_site_make(heap, grid, leader->cells, middle, wd_spacing_of(def, plan.radius));

    if (def->formation == WEND_FORMATION_KEEP) {
        keep_offsets(&plan, slots);
    } else {
        lay_ranks(&plan, def->formation == WEND_FORMATION_LINE ? count : (size_t)ceil(sqrt((double)count)));
    }
    wd_site_fill(&plan.site, count, plan.radius);
    if (plan.site.status == WEND_OK)
        plan.site.status = wd_unfold_approaches(heap, grid, members, middle, plan.waiting, plan.waiting_count);
    if (plan.site.status == WEND_OK) hand_out(&plan, slots);
    wd_site_free(&plan.site);
    wd_free(heap, plan.waiting, bytes);
    WD_TRY(plan.site.status);
    return form_up_misfits(heap, grid, members, count, leader->cells, goal, def, slots);
}
