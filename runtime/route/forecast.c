// Searching on several threads. Requests are still served one by one, but the searches of those that come next are run
// ahead of time. Such a forecast counts only if it is exactly what the search would come to in its turn, budget
// included. So nothing here changes a result, and whatever fails is simply left to that search.
#include "nav/guest.h"
#include "route/request.h"

enum { MOST_A_QUEUE = 32, MOST_KEPT = 64, MOST_GUESTS = 8 };
enum { WORTH_SHARING = 1000 }; // Work, below which handing it out costs more than it saves.
enum { MOST_NEW_TABLES = 16 };

typedef struct forecast {
    wd_request request;
    wd_route route;           ///< As it was.
    size_t account;           ///< Its first word of what has been paid for.
    size_t seeds, seed_count; ///< In the planner's list.
    double distance;

    wend_status status;
    int outcome;
    bool has_tried;
    wd_guest *guest;
    uint64_t spent, work;                          ///< What the search took from the purse, and the work of its trip.
    uint32_t tables[MOST_NEW_TABLES], table_count; ///< The sectors that it would have to pay for.
    size_t turns, turn_count;                      ///< In its guest's routes.
} forecast;

typedef struct batch {
    wd_planner *planner;
    wd_guest *const *guests;
    uint64_t most_work;
    atomic_uint next;
} batch;

static wend_status list_new_tables(forecast *one, const uint64_t *before, const wd_array *paid)
{
    one->table_count = 0;
    for (uint32_t word = 0; word < paid->count; word++) {
        for (uint64_t bits = WD_ITEMS(uint64_t, *paid)[word] ^ before[word]; bits; bits &= bits - 1) {
            if (one->table_count == MOST_NEW_TABLES) return WEND_UNREACHABLE;
            one->tables[one->table_count++] = 64 * word + wd_lowest_bit(bits);
        }
    }
    return WEND_OK;
}

static wend_status append(wd_heap *heap, wd_array *list, const wd_array *from, size_t first, size_t count,
                          size_t item_size)
{
    if (count == 0) return WEND_OK;
    WD_TRY(wd_array_reserve(heap, list, item_size, count));
    memcpy((char *)list->items + list->count * item_size, (const char *)from->items + first * item_size,
           count * item_size);
    list->count += count;
    return WEND_OK;
}

static wend_status run_search(const batch *all, forecast *one, wd_guest *guest)
{
    wd_nav *nav = &guest->nav;
    wd_heap *heap = &guest->grid.heap;
    wd_request request = one->request;
    one->guest = guest;
    one->spent = nav->seeds.count = nav->visits.count = guest->paid.count = 0;
    WD_TRY(append(heap, &nav->seeds, &all->planner->forecast_seeds, one->seeds, one->seed_count, sizeof(wd_seed)));
    WD_TRY(append(heap, &guest->paid, &all->planner->paid, one->account, wd_account_words(request.trip.cells),
                  sizeof(uint64_t)));
    wd_queue queue = {.visits = nav->visits};
    wd_route route = one->route;
    wd_purse purse = {.most = all->most_work, .paid = guest->paid.items};
    request.queue = &queue;
    request.route = &route;
    request.purse = &purse;
    request.heap = heap;
    request.trip.goals = &request.query.goal;
    request.trip.grid = &guest->grid;
    wend_status status = wd_search_alone(&request);
    nav->visits = queue.visits;
    nav->attached = NULL;
    one->spent = purse.spent;
    WD_TRY(status);
    if (purse.spent >= purse.most) return WEND_UNREACHABLE;
    WD_TRY(list_new_tables(one, WD_ITEMS(uint64_t, all->planner->paid) + one->account, &guest->paid));
    one->outcome = request.outcome;
    one->has_tried = route.has_tried;
    one->work = request.trip.work;
    one->turns = guest->routes.count;
    one->turn_count = request.outcome == WD_HAS_ROUTE ? nav->turns.count : 0;
    return append(heap, &guest->routes, &nav->turns, 0, one->turn_count, sizeof(wd_turn));
}

static void run_part(void *job, uint32_t part)
{
    batch *all = job;
    const wd_array *list = &all->planner->forecasts;
    all->guests[part]->is_locked = true;
    for (uint32_t at; (at = atomic_fetch_add(&all->next, 1)) < list->count;) {
        forecast *one = WD_ITEMS(forecast, *list) + at;
        one->status = run_search(all, one, all->guests[part]);
    }
    all->guests[part]->is_locked = false;
}

// For the trip whose seeds are in the grid's caches. The longest come first, so that the threads end together.
static wend_status add_forecast(const wd_request *request, size_t first)
{
    wd_planner *planner = request->planner;
    const wd_array *seeds = &wd_nav_of(request->trip.grid)->seeds;
    forecast one = {.request = *request,
                    .route = *request->route,
                    .seeds = planner->forecast_seeds.count,
                    .seed_count = seeds->count,
                    .distance = wd_distance_to_seeds(&request->trip),
                    .status = WEND_UNREACHABLE};
    if (!wd_find_account(request->store, planner, &request->query, &one.account)) return WEND_OK;
    WD_TRY(wd_array_reserve(request->heap, &planner->forecasts, sizeof one, 1));
    WD_TRY(append(request->heap, &planner->forecast_seeds, seeds, 0, seeds->count, sizeof(wd_seed)));
    forecast *all = planner->forecasts.items;
    size_t at = planner->forecasts.count++;
    for (; at > first && all[at - 1].distance < one.distance; at--) all[at] = all[at - 1];
    all[at] = one;
    return WEND_OK;
}

// The list stops at two in a row that ask for the same, because they may share a search.
static wend_status add_queue(wd_store *store, wd_planner *planner, wd_queue_kind kind, size_t first, size_t most)
{
    const wd_queue *queue = &planner->queues[kind];
    size_t *place = &planner->forecast_ends[kind];
    uint64_t last = 0;
    if (*place < queue->first + (queue->asker != 0)) *place = queue->first + (queue->asker != 0);
    for (; !queue->is_shared && *place < queue->agents.count && most > 0; ++*place) {
        uint32_t slot = wd_asker(store, planner, kind, *place);
        if (slot == WD_NO_SLOT || store->route[slot].is_mendable) continue;
        wd_request one = {store,
                          planner,
                          kind,
                          slot,
                          .route = &store->route[slot],
                          .heap = &store->heap,
                          .query = wd_query_of(store, slot),
                          .outcome = WD_HAS_ROUTE};
        if (wd_query_digest(&one.query) == last) break;
        last = wd_query_digest(&one.query);
        most--;
        wd_begin_trip(&one, wd_position_at(store, slot));
        if (wd_find_ends(&one.trip, true) != WEND_OK || !one.trip.lattice) continue;
        one.trip.lattice->serves_world = true;
        WD_TRY(wd_renew_doubted(store->grid, one.trip.lattice));
        wd_drop_far_seeds(&one.trip);
        WD_TRY(add_forecast(&one, first));
    }
    return WEND_OK;
}

static wend_status run_searches(wd_store *store, wd_planner *planner, size_t first)
{
    const uint32_t guests =
        (uint32_t)wd_min(wd_min(planner->workers->threads, MOST_GUESTS), (int)(planner->forecasts.count - first));
    batch all = {planner, NULL, planner->budget, (unsigned)first};
    WD_TRY(wd_invite_guests(store->grid, guests, &all.guests));
    wd_workers_run(planner->workers, run_part, &all, guests);
    // Guests get their memory, and the grid its tables, from this thread.
    for (size_t at = first; at < planner->forecasts.count && all.most_work > 0; at++) {
        forecast *one = WD_ITEMS(forecast, planner->forecasts) + at;
        if (one->status != WEND_NO_MEMORY) continue;
        one->status = run_search(&all, one, one->guest);
        all.most_work -= one->spent < all.most_work ? one->spent : all.most_work;
    }
    return WEND_OK;
}

// How many more of each queue the budget is likely to reach in this round. Returns their likely work.
static double count_due(const wd_planner *planner, wd_queue_kind served, size_t due[WD_QUEUES])
{
    const wd_purse *purse = &planner->purse;
    double left = (double)planner->budget - (double)planner->spent, work = 0, sharers = 0;
    for (int kind = (int)served; kind < WD_QUEUES; kind++) sharers += planner->queues[kind].agents.count > 0;
    for (int kind = (int)served; kind < WD_QUEUES; kind++) {
        const wd_queue *queue = &planner->queues[kind];
        if (queue->agents.count == 0) continue;
        double usual = planner->usual_work[kind] + 1, owed = (double)(kind == (int)served ? purse->spent : queue->debt);
        double share = kind == (int)served ? (double)purse->most : left / sharers;
        double count = clamp((share - owed) / usual, 0, (double)(queue->agents.count - queue->first));
        double known = greater((double)planner->forecast_ends[kind] - (double)queue->first, 0);
        due[kind] = (size_t)clamp(count - known, 0, MOST_A_QUEUE);
        work += (double)due[kind] * usual;
        left -= owed + count * usual;
        sharers--;
    }
    return work;
}

void wd_make_forecasts(wd_store *store, wd_planner *planner, wd_queue_kind served)
{
    size_t due[WD_QUEUES] = {0};
    if (planner->workers->threads < 2 || !store->grid ||
        planner->queues[served].first < planner->forecast_ends[served] ||
        count_due(planner, served, due) < WORTH_SHARING)
        return;
    if (planner->forecasts.count > MOST_KEPT) wd_drop_forecasts(store, planner);
    const size_t first = planner->forecasts.count;
    for (int kind = (int)served; kind < WD_QUEUES; kind++)
        if (add_queue(store, planner, (wd_queue_kind)kind, first, due[kind]) != WEND_OK) return;
    if (planner->forecasts.count > first + 1) run_searches(store, planner, first);
}

void wd_drop_forecasts(const wd_store *store, wd_planner *planner)
{
    const wd_array *guests = store->grid ? &wd_nav_of(store->grid)->guests : NULL;
    for (size_t at = 0; guests && at < guests->count; at++) WD_ITEMS(wd_guest *, *guests)[at]->routes.count = 0;
    planner->forecasts.count = planner->forecast_seeds.count = 0;
    memset(planner->forecast_ends, 0, sizeof planner->forecast_ends);
}

static bool is_for(const forecast *one, const wd_request *request)
{
    const wd_request *own = &one->request;
    return own->slot == request->slot && one->status == WEND_OK && own->kind == request->kind &&
           !request->queue->asker && vec_equal(own->trip.from, request->trip.from) &&
           own->trip.radius == request->trip.radius && own->trip.is_partial == request->trip.is_partial &&
           one->route.has_tried == request->route->has_tried &&
           wd_query_digest(&own->query) == wd_query_digest(&request->query);
}

bool wd_take_forecast(wd_request *request)
{
    const wd_array *list = &request->planner->forecasts;
    size_t at = 0;
    while (at < list->count && !is_for(WD_ITEMS(forecast, *list) + at, request)) at++;
    if (at == list->count) return false;
    const forecast *one = WD_ITEMS(forecast, *list) + at;
    wd_purse *purse = request->purse;
    if (purse->spent + one->spent >= purse->most) return false; // The search might have to pause.
    wend_grid *grid = request->trip.grid;
    wd_nav *nav = wd_nav_of(grid);
    nav->turns.count = nav->goal = 0;
    if (append(&grid->heap, &nav->turns, &one->guest->routes, one->turns, one->turn_count, sizeof(wd_turn)) != WEND_OK)
        return false;
    for (uint32_t i = 0; i < one->table_count; i++) purse->spent += wd_pay_for(purse, one->tables[i]);
    // The trip's work is paid for last, so a search that has to be repeated for lack of memory is charged once.
    request->trip.work = one->work + one->spent - one->table_count * (uint64_t)WD_SECTOR_WORK;
    if (one->outcome != WD_HAS_ROUTE) request->route->has_tried = one->has_tried;
    request->outcome = one->outcome;
    return true;
}
