// While anything moves, those that keep a place are looked at a few times a second.
#include "order/stations.h"

#include "order/kind.h"
#include "terrain/sweep.h"

#define LOOK_SECONDS 0.25 // About a person's reaction time.
#define LEEWAY 0.05       // Radii: a push or an overlap that nobody would see.
#define FORESIGHT 1.0     // Seconds: it lets those pass first who will cross its way within this time.
#define PATIENCE 5.0      // Seconds of getting no nearer, after which it stands aside and starts afresh.
#define BERTH 3.0         // Times the two radii: it waits for another that is walking back so near.
// Two that want to pass each other where there is no room could push each other off their spots for ever.
enum { MOST_TRIES = 24 };
enum { MOST_LEGS = 8 }; // Bounds the work on a path of tiny steps.

typedef struct watch {
    wd_orders *orders;
    wd_finder *finder;
    double reach; ///< No avoider that is further than this from a berth can come into it within the foresight.
} watch;

typedef struct outlook {
    bool is_taken;
    bool has_traffic;  ///< Someone with an order is about to pass, or to join its crowd.
    bool has_returner; ///< Two that went at once would push each other aside.
} outlook;

static bool is_idle_keeper(const wd_store *store, uint32_t slot)
{
    return wd_keeps_place(store, slot) && store->task[slot].kind == WEND_ORDER_IDLE && !store->drive[slot].despawned;
}

static double distance_from_station(const wd_store *store, uint32_t slot)
{
    return vec_distance(wd_position_at(store, slot), store->station[slot].spot);
}

static bool is_stray(const wd_store *store, uint32_t slot)
{
    return is_idle_keeper(store, slot) && distance_from_station(store, slot) > LEEWAY * store->radius[slot];
}

void wd_take_station(wd_store *store, uint32_t slot)
{
    if (wd_keeps_place(store, slot))
        store->station[slot] = (wd_station){vec_within_limits(wd_position_at(store, slot)), .is_kept = true};
}

// An idle agent has no answer due, so this needs no memory.
static void set_idle_course(wd_orders *orders, uint32_t slot, wd_course course)
{
    wd_give(orders, slot, (wd_order){.task.kind = WEND_ORDER_IDLE, .course = course}, false, NULL);
}

// It brakes, and keeps its station.
static void end_walk_back(wd_orders *orders, uint32_t slot)
{
    wd_store *store = orders->store;
    wd_body body = wd_body_at(store, slot);
    bool is_still = vec_is_zero(wd_direction_at(&body, wd_age(&body)));
    set_idle_course(orders, slot, (wd_course){.mode = is_still ? WD_REST : WD_BRAKE});
    if (!wd_avoids(store, slot) || !wd_keeps_place(store, slot)) return;
    store->avoider[slot].goal = store->station[slot].goal;
    store->avoider[slot].stance = store->station[slot].stance;
}

void wd_see_walk_back_through(wd_orders *orders, uint32_t slot, wd_news news)
{
    if (news == WD_NO_ROUTE && wd_keeps_place(orders->store, slot)) orders->store->station[slot].tries = MOST_TRIES;
    if (wd_see_course_through(orders, slot, news) != WD_GOES_ON) end_walk_back(orders, slot);
}

void wd_keep_place(wd_orders *orders, uint32_t slot, bool keeps)
{
    wd_store *store = orders->store;
    if (wd_is_walking_back(store, slot)) end_walk_back(orders, slot);
    store->station[slot] = (wd_station){.is_kept = keeps};
    wd_take_station(store, slot);
}

static bool meet(const wd_store *store, uint32_t a, uint32_t b)
{
    return a != b && wd_avoids(store, b) && !(store->avoider[a].ignores & wd_tags_of(store, b)) &&
           !(store->avoider[b].ignores & wd_tags_of(store, a));
}

static double distance_to_line(vec point, vec from, vec way)
{
    double square = vec_dot(way, way);
    double share = square > 0 ? clamp(vec_dot(vec_sub(point, from), way) / square, 0, 1) : 0;
    return vec_distance(point, vec_add_scaled(from, way, share));
}

// Whether its course leads over a spot within that distance, however it is moving just now.
static bool is_bound_over(const wd_body *body, vec spot, double room, double distance)
{
    if (!wd_is_under_way(body) || wd_is_frozen(body)) return false;
    vec from = wd_position(body);
    for (uint32_t ahead = 0; ahead < wd_points_ahead(body->course) && ahead < MOST_LEGS && distance > 0; ahead++) {
        if (wd_hop_ahead(body->course, ahead)) break;
        vec leg = vec_sub(wd_point_ahead(body->course, ahead), from);
        if (distance_to_line(spot, from, leg) < room) return true;
        from = vec_add(from, leg);
        distance -= vec_length(leg);
    }
    return false;
}

// Two that have been pushed onto each other's spots would otherwise wait for each other. In a crowd that has gathered
// round one goal nearly all have been, and one place there is as good as another.
static bool will_leave(const wd_store *store, uint32_t other, vec spot, double room)
{
    return is_stray(store, other) && store->station[other].tries < MOST_TRIES &&
           vec_distance(store->station[other].spot, spot) >= room;
}

// At those who are near one end of its way back.
static void look_round(const watch *on, uint32_t slot, vec end, outlook *seen)
{
    wd_store *store = on->orders->store;
    const vec spot = store->station[slot].spot;
    const double radius = store->radius[slot];
    const uint32_t goal = wd_is_walking_back(store, slot) ? store->station[slot].goal : store->avoider[slot].goal;
    wd_gather(store, on->finder, &(wd_region){.low = end, .high = end, .radius = BERTH * radius + on->reach});
    for (size_t i = 0; i < on->finder->matches.count; i++) {
        uint32_t other = WD_ITEMS(wd_match, on->finder->matches)[i].slot;
        if (!meet(store, slot, other)) continue;
        wd_body body = wd_body_at(store, other);
        vec position = wd_position(&body), way = vec_scale(wd_last_step(&body), FORESIGHT * store->tick_rate);
        double room = radius + *body.radius - LEEWAY * radius;
        double gap = distance_to_line(end, position, way);
        bool is_fellow = goal && body.avoider->goal == goal;
        if (wd_is_walking_back(store, other))
            seen->has_returner |= gap < BERTH * room;
        else if (is_bound_over(&body, spot, room, on->reach))
            seen->has_traffic = true;
        else if (store->task[other].kind != WEND_ORDER_IDLE && !vec_is_zero(way))
            seen->has_traffic |= gap < room || is_fellow;
        else if (vec_distance(position, spot) < room)
            seen->is_taken |= is_fellow || !will_leave(store, other, spot, room);
    }
}

static outlook look_back(const watch *on, const wd_body *body)
{
    vec spot = body->store->station[body->slot].spot;
    outlook seen = {.is_taken = body->cells && !wd_is_clear(body->cells, spot, spot, *body->radius)};
    if (seen.is_taken || !wd_avoids(body->store, body->slot)) return seen;
    look_round(on, body->slot, spot, &seen);
    look_round(on, body->slot, wd_position(body), &seen);
    return seen;
}

// An avoider takes a route even where the way is clear, because that goes round others who keep their places.
static void set_out(wd_orders *orders, const wd_body *body, wd_station *station)
{
    bool avoids = wd_avoids(body->store, body->slot);
    bool needs_route =
        body->cells && (avoids || !wd_is_clear(body->cells, wd_position(body), station->spot, *body->radius));
    station->goal = avoids ? body->avoider->goal : 0;
    station->stance = avoids ? body->avoider->stance : WD_IDLING;
    station->tries++;
    if (vec_distance(wd_position(body), station->spot) > *body->radius) station->evictions++;
    set_idle_course(orders, body->slot,
                    (wd_course){.mode = needs_route ? WD_UNPLANNED : WD_POINT,
                                .is_routed = needs_route,
                                .to.point = station->spot});
}

// For one that is off its spot. Returns whether it is going back, or only waits for its moment.
static bool attend(const watch *on, uint32_t slot)
{
    wd_store *store = on->orders->store;
    wd_station *station = &store->station[slot];
    wd_body body = wd_body_at(store, slot);
    outlook seen = look_back(on, &body);
    if (seen.has_traffic || store->stations_have_news) wd_forget_tries(station);
    station->is_barred = seen.is_taken || wd_is_frozen(&body) || wd_is_immobile(&body);
    if (wd_is_walking_back(store, slot)) {
        bool is_held_up = wd_avoids(store, slot) && store->progress[slot].delay > PATIENCE;
        if (station->is_barred || is_held_up) end_walk_back(on->orders, slot);
        return true;
    }
    station->is_barred |= station->tries >= MOST_TRIES;
    bool must_wait = seen.has_traffic || seen.has_returner || wd_is_shoved(store, slot);
    if (!station->is_barred && !must_wait) set_out(on->orders, &body, station);
    return !station->is_barred;
}

static double reach_of_avoiders(const wd_store *store)
{
    double reach = 0;
    for (uint32_t slot = 0; store->avoider && slot < store->count; slot++) {
        if (!store->avoider[slot].avoids || store->drive[slot].despawned) continue;
        double speed = wd_pace(store, slot, store->drive[slot].speed) * wd_time_scale(store, slot);
        reach = greater(reach, BERTH * store->radius[slot] + FORESIGHT * speed);
    }
    return reach;
}

// Returns whether any is on its way back, or soon will be.
static bool look_at_all(wd_orders *orders, wd_finder *finder)
{
    wd_store *store = orders->store;
    watch on = {orders, finder, -1};
    bool is_unsettled = false;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (!is_idle_keeper(store, slot)) continue;
        store->station[slot].is_barred = false;
        if (!is_stray(store, slot)) {
            is_unsettled |= wd_is_walking_back(store, slot);
            continue;
        }
        if (on.reach < 0) on.reach = reach_of_avoiders(store);
        is_unsettled |= attend(&on, slot);
    }
    for (uint32_t slot = 0; !is_unsettled && slot < store->count; slot++)
        if (!store->station[slot].is_barred) wd_forget_tries(&store->station[slot]);
    return is_unsettled;
}

static bool is_stirring(const wd_store *store, wd_stir stir)
{
    return store->busy > 0 || stir.in_crowd || stir.in_grid;
}

uint64_t wd_stations_due(const wd_store *store, wd_stir stir)
{
    if (stir.in_grid) return 0;
    return store->stations_next_look || is_stirring(store, stir) || store->stations_have_news
               ? store->stations_next_look
               : UINT64_MAX;
}

wend_status wd_watch_stations(wd_orders *orders, wd_finder *finder, wd_stir stir)
{
    wd_store *store = orders->store;
    store->stations_have_news |= stir.in_grid;
    if (store->tick < store->stations_next_look) return WEND_OK;
    finder->matches.count = 0; // With room for everyone, no search can fail.
    WD_TRY(wd_array_reserve(&store->heap, &finder->matches, sizeof(wd_match), store->count));
    bool goes_on = is_stirring(store, stir);
    goes_on |= look_at_all(orders, finder);
    store->stations_have_news = false;
    store->stations_next_look = goes_on ? store->tick + (uint64_t)ceil(LOOK_SECONDS * store->tick_rate) : 0;
    return WEND_OK;
}

bool wd_has_strays(const wd_store *store)
{
    for (uint32_t slot = 0; store->station && slot < store->count; slot++)
        if (is_stray(store, slot) && (!store->station[slot].is_barred || store->stations_have_news)) return true;
    return false;
}
