// The search for one request, as far as the budget allows.
#include "route/request.h"

enum { TINY_EXACT_WORK = 512, FIELD_WORK = 8192 };

void wd_begin_trip(wd_request *one, vec position)
{
    const wd_store *store = one->store;
    const wd_route *route = one->route;
    one->trip = (wd_trip){.grid = store->grid,
                          .cells = wd_cells_of(store, one->slot),
                          .from = position,
                          .radius = store->radius[one->slot],
                          .goals = &one->query.goal,
                          .goal_count = 1,
                          .ending = (wd_ending)route->ending,
                          .within = wd_aim_within(one->query.goal, route->within),
                          .area = wd_box_of_corners(route->area),
                          .is_partial = route->is_partial};
}

// Searches the sectors for as long as the purse allows. WEND_UNREACHABLE means that this search has no route for it.
static wend_status search_sectors(wd_request *one, wd_box starts)
{
    wd_queue *queue = one->queue;
    wd_purse *purse = one->purse;
    uint32_t found;
    WD_TRY(wd_search_sectors(&(wd_long_search){one->heap, &queue->visits, starts, purse}, &one->trip, &found));
    if (found != WD_PAUSED && queue->is_shared) return wd_trace_shared(&one->trip, &queue->visits, found, purse);
    if (found != WD_PAUSED) return wd_trace_visits(&one->trip, &queue->visits, found);
    one->outcome = WD_OUT_OF_BUDGET;
    return WEND_OK;
}

// An edit may have broken what the search had found. Then it starts again, now that the tables are at hand.
static wend_status search_sectors_anew(wd_request *one, wd_box starts)
{
    wend_status status = search_sectors(one, starts);
    if (status != WEND_UNREACHABLE || !one->queue->is_disturbed) return status;
    one->queue->visits.count = 0;
    one->queue->is_disturbed = false;
    return search_sectors(one, starts);
}

static wend_status search_alone(wd_request *one)
{
    wd_trip *trip = &one->trip;
    wd_queue *queue = one->queue;
    wd_search *exact = &wd_nav_of(trip->grid)->search;
    uint64_t most = one->route->has_tried || queue->asker ? 0 : wd_exact_allowance(trip);
    if (most > 0) {
        bool is_tiny = one->kind == WD_TINY_TRIPS;
        WD_TRY(wd_search_nodes(exact, trip, NULL, (wd_search_limits){is_tiny ? TINY_EXACT_WORK : most, INFINITY}));
        wend_status status = wd_trace_nodes(trip, exact);
        if (status != WEND_UNREACHABLE) {
            trip->work += exact->work;
            return status;
        }
        one->purse->spent += exact->work;
        one->route->has_tried = !is_tiny;
    }
    if (one->kind < WD_MIDDLING_TRIPS) {
        one->outcome = (int)one->kind + 1;
        return WEND_OK;
    }
    queue->asker = one->store->id[one->slot];
    queue->query = one->query;
    wend_status status = search_sectors_anew(one, wd_node_box(trip->start));
    // Its way lies within one sector, and touches no crossing.
    if (status == WEND_UNREACHABLE && !wd_nav_of(trip->grid)->owner) return wd_find_route(trip, false, INFINITY);
    return status == WEND_OK && one->outcome == WD_HAS_ROUTE ? wd_polish_route(trip) : status;
}

// Near their goal, those who share it get exact routes, from one search of a fixed extent.
static wend_status search_field(wd_request *one, wd_box starts)
{
    wd_trip *trip = &one->trip;
    wd_nav *nav = wd_nav_of(trip->grid);
    uint64_t key = wd_digest(wd_ground_digest(trip), &starts, sizeof starts);
    key = wd_digest(key, nav->seeds.items, nav->seeds.count * sizeof(wd_seed));
    if (key != nav->field_key) {
        nav->field_key = 0;
        WD_TRY(wd_search_nodes(&nav->field, trip, &starts, (wd_search_limits){FIELD_WORK, INFINITY}));
        nav->field_key = key;
    }
    nav->field.lattice = trip->lattice;
    if (!one->queue->has_field) one->purse->spent += nav->field.work;
    one->queue->has_field = true;
    return wd_trace_nodes(trip, &nav->field);
}

static wend_status search_together(wd_request *one)
{
    wd_box starts = wd_box_of_corners(one->queue->starts);
    wend_status status = WEND_UNREACHABLE;
    if (!one->trip.has_own_seeds && !one->route->is_alone) {
        if (wd_distance_to_seeds(&one->trip) <= WD_SHORT_TRIP) status = search_field(one, starts);
        if (status == WEND_UNREACHABLE) status = search_sectors_anew(one, starts);
    }
    if (status != WEND_UNREACHABLE) return status;
    one->route->is_alone = true;
    one->outcome = (int)one->kind;
    return WEND_OK;
}

// An agent of no radius still keeps a hair off the walls, so a goal on the face of one moves that far into its cell.
static void make_standing_room(const wd_trip *trip, wd_turn *last)
{
    if (!trip->lattice || wd_is_clear(trip->cells, last->point, last->point, 0)) return;
    wd_node node = wd_node_near(trip->lattice, last->point, trip->radius);
    if (node == WD_NO_NODE) return;
    vec inwards = vec_sub(wd_node_point(trip->lattice, node), last->point);
    last->point = vec_add_scaled(last->point, inwards, 4 * wd_radius_in_cells(trip->cells, 0));
}

static wend_status finish(wd_request *one)
{
    if (one->outcome != WD_HAS_ROUTE) return WEND_OK;
    const wd_array *list = &wd_nav_of(one->trip.grid)->turns;
    make_standing_room(&one->trip, WD_ITEMS(wd_turn, *list) + list->count - 1);
    wd_finish_route(&one->trip, WD_TO_WALK);
    return WEND_OK;
}

wend_status wd_search_alone(wd_request *one)
{
    WD_TRY(search_alone(one));
    return finish(one);
}

wend_status wd_search_together(wd_request *one)
{
    WD_TRY(search_together(one));
    return finish(one);
}

wend_status wd_go_straight(wd_request *one)
{
    WD_TRY(wd_trace_straight(&one->trip));
    return finish(one);
}
