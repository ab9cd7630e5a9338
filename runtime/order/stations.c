// While anything moves, those that keep a place are looked at a few times a second.
#include "order/stations.h"

#include "order/kind.h"
#include "terrain/sweep.h"

#define LOOK_SECONDS 0.25 // About a person's reaction time.
#define LEEWAY 0.01       // Radii: a push or an overlap that nobody would see.
#define FORESIGHT 1.0     // Seconds: it lets those pass first who will cross its way within this time.
#define PATIENCE 5.0      // Seconds of getting no nearer, after which it stands aside and starts afresh.
#define BERTH 3.0         // Times the two radii: it waits for another that is walking back so near.
// Two that want to pass each other where there is no room could push each other off their spots for ever.
enum { MOST_TRIES = 24 };
enum { MOST_LEGS = 8 }; // Bounds the work on a path of tiny steps.

typedef struct watch {
    wd_orders *orders;
    wd_finder *finder;
    double largest, fastest; ///< Of the avoiders' radii and speeds,
    bool is_measured;        ///< once they are needed.
} watch;

typedef struct outlook {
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

static bool has_same_goal(const wd_store *store, uint32_t slot, uint32_t other)
{
    uint32_t goal = wd_is_walking_back(store, slot) ? store->station[slot].goal : store->avoider[slot].goal;
    return goal && store->avoider[other].goal == goal;
}

static double room_for(const wd_store *store, uint32_t slot, uint32_t other)
{
    return (1 - LEEWAY) * store->radius[slot] + store->radius[other];
}

static bool is_passing(const wd_body *body)
{
    return body->store->task[body->slot].kind != WEND_ORDER_IDLE && !vec_is_zero(wd_last_step(body));
}

static const wd_array *find_near(const watch *on, vec point, double distance)
{
    wd_gather(on->orders->store, on->finder, &(wd_region){.low = point, .high = point, .radius = distance});
    return &on->finder->matches;
}

static bool is_taken(const watch *on, const wd_body *own)
{
    const wd_store *store = own->store;
    const vec spot = store->station[own->slot].spot;
    if (own->cells && !wd_is_clear(own->cells, spot, spot, *own->radius)) return true;
    if (!wd_avoids(store, own->slot)) return false;
    const wd_array *near = find_near(on, spot, *own->radius + on->largest);
    for (size_t i = 0; i < near->count; i++) {
        uint32_t other = WD_ITEMS(wd_match, *near)[i].slot;
        wd_body body = wd_body_at(store, other);
        double room = room_for(store, own->slot, other);
        if (meet(store, own->slot, other) && vec_distance(wd_position(&body), spot) < room && !is_passing(&body) &&
            !wd_is_walking_back(store, other) &&
            (has_same_goal(store, own->slot, other) || !will_leave(store, other, spot, room)))
            return true;
    }
    return false;
}

// At those who are near one end of its way back.
static void look_round(const watch *on, uint32_t slot, vec end, outlook *seen)
{
    const wd_store *store = on->orders->store;
    const double sight = BERTH * (store->radius[slot] + on->largest) + FORESIGHT * on->fastest;
    const wd_array *near = find_near(on, end, sight);
    for (size_t i = 0; i < near->count; i++) {
        uint32_t other = WD_ITEMS(wd_match, *near)[i].slot;
        if (store->course[other].mode == WD_REST || !meet(store, slot, other)) continue;
        wd_body body = wd_body_at(store, other);
        vec way = vec_scale(wd_last_step(&body), FORESIGHT * store->tick_rate);
        double room = room_for(store, slot, other), gap = distance_to_line(end, wd_position(&body), way);
        if (wd_is_walking_back(store, other))
            seen->has_returner |= gap < BERTH * room;
        else
            seen->has_traffic |= is_bound_over(&body, store->station[slot].spot, room, sight) ||
                                 (is_passing(&body) && (gap < room || has_same_goal(store, slot, other)));
    }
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
    station->is_barred = wd_is_frozen(&body) || wd_is_immobile(&body) || is_taken(on, &body);
    outlook seen = {false, false};
    if (!station->is_barred && wd_avoids(store, slot)) {
        look_round(on, slot, station->spot, &seen);
        look_round(on, slot, wd_position(&body), &seen);
    }
    if (seen.has_traffic || store->stations_have_news) wd_forget_tries(station);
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

static void measure_avoiders(watch *on)
{
    const wd_store *store = on->orders->store;
    for (uint32_t slot = 0; store->avoider && slot < store->count; slot++) {
        if (!store->avoider[slot].avoids || store->drive[slot].despawned) continue;
        on->largest = greater(on->largest, store->radius[slot]);
        on->fastest = greater(on->fastest, wd_pace(store, slot, store->drive[slot].speed) * wd_time_scale(store, slot));
    }
    on->is_measured = true;
}

// Returns whether any is on its way back, or soon will be.
static bool look_at_all(wd_orders *orders, wd_finder *finder)
{
    wd_store *store = orders->store;
    watch on = {.orders = orders, .finder = finder};
    bool is_unsettled = false;
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (!is_idle_keeper(store, slot)) continue;
        store->station[slot].is_barred = false;
        if (!is_stray(store, slot) && !wd_is_walking_back(store, slot)) continue;
        if (!on.is_measured) measure_avoiders(&on);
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
