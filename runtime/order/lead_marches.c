// One step of each march that is due: who is still in it, whether its trail is open, and what each member is to do.
#include "order/group_order.h"
#include "order/marchers.h"
#include "order/think.h"

static const wd_trail_bend *path_bend(const wd_march *march, uint64_t nth, double *distance)
{
    const wd_trail *trail = &march->trail;
    uint64_t period = trail->bends.count - (march->repeats ? 2 : 1);
    const wd_trail_bend *bend = WD_ITEMS(wd_trail_bend, trail->bends) + 1 + nth % period;
    uint64_t laps = nth / period;
    *distance = laps > 0 && !march->repeats ? INFINITY : bend->distance + (double)laps * trail->lap;
    return bend;
}

// A member passes the points of a path as its place does.
static wend_status pass_points(wd_orders *orders, const wd_march *march, const wd_stride *one, double up_to)
{
    wd_store *store = orders->store;
    wd_marcher *marcher = one->marcher;
    for (size_t most = march->trail.bends.count; march->path_points > 0 && most > 0; most--, marcher->passed++) {
        double distance;
        size_t index =
            (size_t)(path_bend(march, marcher->passed, &distance) - WD_ITEMS(wd_trail_bend, march->trail.bends)) - 1;
        if (distance > up_to) break;
        if (index >= march->path_points) index = 2 * ((size_t)march->path_points - 1) - index;
        if (!store->course[one->slot].listeners && !*orders->reports_all_waypoints) continue;
        WD_TRY(wd_events_reserve(&store->events, &store->heap, 1));
        wd_events_raise(&store->events,
                        (wend_event){marcher->agent, marcher->order, WEND_EVENT_WAYPOINT, (uint32_t)index});
    }
    return WEND_OK;
}

// Strikes off those that have dropped out, and looks at the rest. Returns whether any has begun.
static bool call_roll(wd_step *step)
{
    const wd_store *store = step->store;
    wd_array *list = &step->march->marchers;
    wd_disc tightest = {0};
    bool has_begun = false;
    for (wd_marcher *marcher = list->items; marcher < WD_ITEMS(wd_marcher, *list) + list->count; marcher++) {
        uint32_t slot = wd_store_find(store, marcher->agent);
        if (slot == WD_NO_SLOT) continue;
        bool is_under_way = store->order_id[slot] == marcher->order && store->task[slot].is_marching;
        if (!is_under_way && !wd_find_queued(store, slot, marcher->order)) continue;
        wd_body body = wd_body_at(store, slot);
        wd_marcher *kept = WD_ITEMS(wd_marcher, *list) + step->count;
        *kept = *marcher;
        double speed = wd_can_move(store, slot) ? body.speed * wd_time_scale(store, slot) : 0;
        step->strides[step->count] =
            (wd_stride){kept, slot, wd_position(&body), *body.radius, speed, .has_begun = is_under_way};
        wd_disc disc = {.radius = *body.radius, .cells = body.cells};
        if (step->count++ == 0 || wd_compare_room(&disc, &tightest) < 0) tightest = disc;
        has_begun |= is_under_way;
    }
    list->count = step->count;
    step->cells = tightest.cells;
    step->radius = tightest.radius;
    return has_begun;
}

// The march goes on from where its scout stands. If that is back the way it came, everyone turns about.
static wend_status adopt_route(wd_orders *orders, const wd_step *step, const wd_stride *scout)
{
    wd_march *march = step->march;
    const wd_course *course = &orders->store->course[scout->slot];
    wd_trail fresh = {0}, old = march->trail;
    WD_TRY(wd_array_reserve(&orders->store->heap, &fresh.bends, sizeof(wd_trail_bend),
                            (size_t)wd_points_ahead(course) + 1));
    wd_add_bend(&fresh, scout->position, 0);
    for (uint32_t i = 0; i < wd_points_ahead(course); i++)
        wd_add_bend(&fresh, wd_point_ahead(course, i), wd_hop_ahead(course, i));
    if (step->cells) wd_tighten_trail(&fresh, step->cells, step->radius);
    march->trail = fresh;
    wd_measure_march(march);
    if (march->trail.length == 0) {
        march->trail = old;
        march->is_over = true;
        WD_FREE_ARRAYS(&orders->store->heap, &fresh.bends);
        return WEND_OK;
    }
    bool turns_about = vec_dot(wd_trail_at(&old, scout->marcher->distance).way, march->trail.first_way) < 0;
    for (const wd_stride *one = step->strides; turns_about && one < step->strides + step->count; one++)
        one->marcher->offset = vec_scale(one->marcher->offset, -1);
    WD_FREE_ARRAYS(&orders->store->heap, &old.bends);
    wd_start_march(march, step->cells, step->radius);
    march->is_blocked = false;
    march->scout = 0;
    return WEND_OK;
}

// All halt, and one of those with the least room asks the planner. If it is walled off it drops out, and the next asks.
static wend_status scout_ahead(wd_orders *orders, const wd_step *step)
{
    wd_store *store = orders->store;
    wd_march *march = step->march;
    const wd_stride *scout = NULL;
    for (const wd_stride *one = step->strides; one < step->strides + step->count; one++) {
        if (!one->has_begun) continue;
        if (one->marcher->agent == march->scout && store->course[one->slot].is_routed)
            return wd_has_path(&store->course[one->slot]) ? adopt_route(orders, step, one) : WEND_OK;
        bool is_tightest = wd_cells_of(store, one->slot) == step->cells && store->radius[one->slot] == step->radius;
        if (is_tightest && (!scout || one->marcher->distance > scout->marcher->distance)) scout = one;
    }
    for (const wd_stride *one = step->strides; one < step->strides + step->count; one++)
        if (one->has_begun) wd_set_stick(store, one->slot, (vec){0, 0});
    march->scout = scout ? scout->marcher->agent : 0;
    march->is_over = !scout;
    if (scout)
        wd_aim_marcher(orders, scout->slot, WD_UNPLANNED, vec_within_limits(wd_last_bend(&march->trail)->point), 0);
    return WEND_OK;
}

static void check_trail(const wd_step *step)
{
    wd_march *march = step->march;
    double rear = INFINITY;
    for (const wd_stride *one = step->strides; one < step->strides + step->count; one++)
        rear = lesser(rear, one->marcher->distance);
    if (march->is_dated && march->plans && step->cells)
        march->is_blocked |= !wd_is_trail_free(&march->trail, rear, step->store->grid, step->cells, step->radius);
    march->is_dated = false;
}

static wend_status lead(wd_orders *orders, wd_march *march, wd_array *scratch)
{
    wd_store *store = orders->store;
    WD_TRY(wd_array_reserve(&store->heap, scratch, 1, march->marchers.count * (sizeof(wd_stride) + sizeof(wd_mark))));
    wd_step step = {march, store, scratch->items, .ticks = 1};
    step.marks = (wd_mark *)(step.strides + march->marchers.count);
    if (!call_roll(&step)) return WEND_OK;
    for (const wd_stride *one = step.strides; one < step.strides + step.count; one++)
        if (one->has_begun) WD_TRY(pass_points(orders, march, one, march->is_over ? DBL_MAX : one->marcher->distance));
    check_trail(&step);
    if (march->is_over) {
        for (const wd_stride *one = step.strides; one < step.strides + step.count; one++)
            if (one->has_begun) wd_dismiss(orders, one->slot);
    } else if (march->is_blocked) {
        WD_TRY(scout_ahead(orders, &step));
    } else if (wd_move_places(&step)) {
        for (wd_stride *one = step.strides; one < step.strides + step.count; one++) {
            if (!one->has_begun) continue;
            if (one->speed > 0) wd_steer_marcher(orders, &step, one);
            double way = greater(0, step.way_left + march->distance + one->marcher->offset.x - one->marcher->distance);
            wd_tell_marcher(store, one->slot,
                            (wd_marching){way + vec_distance(one->position, one->place.point), step.pace,
                                          step.strides->marcher->order});
        }
        wd_wait_for_members(&step);
    } else {
        march->is_over = true;
        step.ticks = 1;
    }
    march->due = store->tick + step.ticks;
    return WEND_OK;
}

wend_status wd_lead_marches(wd_orders *orders, wd_groups *groups)
{
    wd_store *store = orders->store;
    wd_march *marches = groups->marches.items;
    if (groups->marches.count == 0) return WEND_OK;
    WD_TRY(wd_reserve_requests(store, orders->planner, 0));
    bool is_edited = store->grid && wd_is_edited(store->grid);
    for (wd_march *march = marches; march < marches + groups->marches.count; march++) {
        march->is_dated |= is_edited;
        if (march->due <= store->tick) WD_TRY(lead(orders, march, &groups->scratch));
    }
    size_t kept = 0;
    for (wd_march *march = marches; march < marches + groups->marches.count; march++) {
        if (march->marchers.count > 0)
            marches[kept++] = *march;
        else
            wd_free_march(&store->heap, march);
    }
    groups->marches.count = kept;
    return WEND_OK;
}
