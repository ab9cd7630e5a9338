// Goals that are a range to come within or an area to touch. A course ends on one spot of such a ring. If that is
// taken, the avoider picks a free one, its post, and walks there round the outside of those who have arrived.
#include "terrain/sweep.h"
#include "traffic/claims.h"

// Lengths are in radii.
#define STRIDE 0.5  // Between the spots that it tries,
#define BERTH 3.0   // and how far outside them it walks round.
#define TRYING 10.0 // Seconds of being held up, after which it takes the gaps that are left to be out of its reach.
enum { MOST_STRIDES = 64, BEARINGS = 32 }; // Each way round; in all.

/// The points at some distance from a box, which for a range is one point.
typedef struct ring {
    vec low, high;
    double distance, stride;
    bool touches;
} ring;

/// A place on the way round.
typedef struct bearing {
    vec foot, out; ///< On the box, and the direction from there.
} bearing;

static wd_post *post_of(const wd_body *body) { return &body->store->post[body->slot]; }

// What the course is for, whether or not it now leads to a post.
static wd_post purpose_of(const wd_body *body)
{
    wd_post post = *post_of(body);
    if (body->avoider->is_diverted) return post;
    const wd_route *route = body->course->is_routed ? &body->store->route[body->slot] : NULL;
    post.goal = route ? route->goal : wd_end_of(body->course);
    post.within = route ? route->within : body->course->within;
    post.touches = route && route->ending == WD_BESIDE_AREA && body->cells;
    post.is_partial = route && route->is_partial;
    if (route && route->falls_short) post = (wd_post){.goal = wd_end_of(body->course)};
    return post;
}

bool wd_has_range(const wd_body *body)
{
    if (body->avoider->is_diverted) return true;
    if (!body->course->is_routed) return body->course->within > 0;
    const wd_route *route = &body->store->route[body->slot];
    return !route->falls_short && (route->within > 0 || (route->ending == WD_BESIDE_AREA && body->cells));
}

static wd_box area_of(const wd_body *body, vec goal)
{
    return wd_area_at(body->cells, wd_box_of_corners(body->store->route[body->slot].area), goal);
}

static ring ring_of(const wd_body *body)
{
    wd_post post = purpose_of(body);
    ring one = {post.goal, post.goal, post.within, 0, post.touches && body->cells && body->store->route};
    if (one.touches) {
        wd_box area = area_of(body, post.goal);
        one.low = wd_from_cells(body->cells, (vec){area.x0, area.y0});
        one.high = wd_from_cells(body->cells, (vec){area.x1 + 1, area.y1 + 1});
        one.distance = greater(0.5 * wd_lattice_size(body->cells, *body->radius) * body->cells->cell, *body->radius);
    }
    double half_way = one.high.x - one.low.x + one.high.y - one.low.y + WD_PI * one.distance;
    one.stride = greater(STRIDE * *body->radius, half_way / MOST_STRIDES);
    return one;
}

static vec point_at(bearing at, double distance) { return vec_add_scaled(at.foot, at.out, distance); }

static bearing bearing_of(const ring *one, vec point)
{
    vec foot = vec_lesser(vec_greater(point, one->low), one->high), way = vec_sub(point, foot);
    double length = vec_length(way);
    return length > DBL_MIN ? (bearing){foot, vec_div(way, length)} : (bearing){{one->high.x, foot.y}, {1, 0}};
}

static bearing step_round(const ring *one, bearing at, int side)
{
    return bearing_of(one, vec_add_scaled(point_at(at, one->distance), (vec){-at.out.y, at.out.x}, side * one->stride));
}

static bool stands_beside(const wd_body *body, vec point)
{
    const wd_cells *cells = body->cells;
    int size = wd_lattice_size(cells, *body->radius);
    vec at = wd_to_cells(cells, point);
    int x = (int)clamp(at.x - 0.5 * (size - 1), 0, cells->width - size),
        y = (int)clamp(at.y - 0.5 * (size - 1), 0, cells->height - size);
    wd_box area = area_of(body, purpose_of(body).goal);
    return size > 0 && wd_box_distance(area, at) >= *body->radius * cells->per_cell - cells->tolerance &&
           wd_is_beside(cells, area, (wd_box){x, y, x + size - 1, y + size - 1});
}

double wd_distance_to_range(const wd_body *body, vec from)
{
    if (!wd_has_range(body)) return vec_distance(from, wd_end_of(body->course));
    ring one = ring_of(body);
    double beyond = vec_distance(from, bearing_of(&one, from).foot) - one.distance;
    return !one.touches ? greater(beyond, 0) : stands_beside(body, from) ? 0 : greater(fabs(beyond), FLT_MIN);
}

static uint32_t bit_of(const ring *one, vec spot)
{
    vec way = vec_sub(spot, vec_scale(vec_add(one->low, one->high), 0.5));
    return 1U << (uint32_t)((wend_atan2(way.y, way.x) / (2 * WD_PI) + 1) * BEARINGS) % BEARINGS;
}

static bool has_room(const wd_body *body, vec from, vec to)
{
    return !body->cells || wd_is_clear(body->cells, from, to, *body->radius);
}

static bool may_plan(const wd_body *body) { return body->course->is_routed || body->course->has_moving_goal; }

static bool is_free(const wd_checkup *check, const ring *one, vec spot)
{
    const wd_body *body = check->body;
    return has_room(body, spot, spot) && !(post_of(body)->refused && post_of(body)->refused & bit_of(one, spot)) &&
           (!one->touches || stands_beside(body, spot)) && !wd_is_spot_taken(check, spot) &&
           (may_plan(body) || has_room(body, body->piece->origin, spot));
}

typedef enum scruple { UNCONTESTED, OPEN, ANYWHERE } scruple;

// The deepest free spot at a bearing that it need not push through others to get to, or with ANYWHERE the first.
static bool try_bearing(const wd_checkup *check, const ring *one, bearing at, scruple how, vec *spot)
{
    static const double depths[] = {0.1, 1, 2.5, 5, 10, 20};
    double radius = *check->body->radius;
    bool has_spot = false;
    for (int i = 0; i < (one->touches ? 1 : how == ANYWHERE ? 6 : 3); i++) {
        double depth = one->touches ? 0 : depths[i] * radius;
        vec point = point_at(at, greater(one->distance - depth, 0));
        if (is_free(check, one, point) && !(how == UNCONTESTED && wd_is_spot_contested(check, point))) {
            *spot = point;
            has_spot = true;
        } else if (how != ANYWHERE) {
            break;
        }
        if (depth >= one->distance || (has_spot && how == ANYWHERE)) break;
    }
    return has_spot;
}

// The first on the way round, by either side.
static bool search(const wd_checkup *check, const ring *one, scruple how, vec *spot)
{
    bearing start = bearing_of(one, check->body->piece->origin), sides[2] = {start, start};
    double half_way = one->high.x - one->low.x + one->high.y - one->low.y + WD_PI * (one->distance + one->stride);
    for (int turn = 1; turn <= 2 * MOST_STRIDES + 1 && (turn - 1) * one->stride <= 2 * half_way; turn++) {
        bearing *at = &sides[turn % 2];
        if (turn > 1) *at = step_round(one, *at, turn % 2 ? 1 : -1);
        if (try_bearing(check, one, *at, how, spot)) return true;
    }
    return false;
}

// It keeps to its post while that is free, unless another is about to take it and there is more room elsewhere.
static bool pick_spot(const wd_checkup *check, const ring *one, const wd_post *post, vec *spot)
{
    bool is_good = post->is_set && is_free(check, one, post->spot);
    *spot = post->spot;
    if (is_good && wd_is_spot_contested(check, post->spot)) search(check, one, UNCONTESTED, spot);
    if (is_good) return true;
    vec inner;
    if (!search(check, one, ANYWHERE, &inner)) return false;
    if (!search(check, one, UNCONTESTED, spot) && !search(check, one, OPEN, spot)) *spot = inner;
    return true;
}

// Where to head for now. If walls leave no way round the outside, a route must find one.
static vec way_to(const wd_body *body, const ring *one, vec spot)
{
    bearing start = bearing_of(one, body->piece->origin), at = start, end = bearing_of(one, spot);
    vec centre = vec_scale(vec_add(one->low, one->high), 0.5), last = point_at(end, one->distance), via = spot;
    int side = vec_cross(vec_sub(body->piece->origin, centre), vec_sub(last, centre)) >= 0 ? 1 : -1;
    double outside = one->distance + BERTH * *body->radius, near = greater(one->stride, *body->radius);
    if (vec_distance(point_at(at, one->distance), last) <= 2 * near) return spot;
    // The cosine of the most that it can go round in a straight line, and not run into those who stand in range.
    double room = vec_distance(body->piece->origin, start.foot) - one->distance - 2 * *body->radius;
    double lead = 1 - 2 * clamp(room, 0.2 * *body->radius, *body->radius) / outside;
    for (int i = 0; i < 2 * MOST_STRIDES && vec_distance(point_at(at, one->distance), last) > one->stride; i++) {
        at = step_round(one, at, side);
        if (!has_room(body, point_at(at, outside), point_at(at, outside))) return spot;
        if (i == 0 || vec_dot(at.out, start.out) >= lead) via = point_at(at, outside);
    }
    return via;
}

static bool is_end_taken(const wd_checkup *check, const ring *one)
{
    const wd_body *body = check->body;
    if (body->course->within == 0) return wd_is_spot_taken(check, wd_end_of(body->course));
    return wd_is_spot_taken(check, point_at(bearing_of(one, body->piece->origin), one->distance));
}

bool wd_find_post(const wd_checkup *check)
{
    const wd_body *body = check->body;
    wd_post *post = post_of(body), old = *post;
    ring one = ring_of(body);
    if (!post->is_set && !body->avoider->is_diverted && !is_end_taken(check, &one)) return true;
    // One that follows a path has to keep to it, and one that follows another has no need to be in range.
    if ((wd_has_path(body->course) && !body->course->is_routed) || body->avoider->is_at_heel) return false;
    *post = purpose_of(body);
    if (post->is_set && check->progress->still >= WD_LONGEST_STILL) post->refused |= bit_of(&one, post->spot);
    vec spot;
    bool has_tried =
        greater(wd_seconds_without_news(check), lesser(check->progress->delay, 2 * check->progress->queued)) >= TRYING;
    post->is_set = !has_tried && pick_spot(check, &one, post, &spot);
    if (post->is_set) post->spot = vec_within_limits(spot);
    if (post->is_set && old.refused != post->refused) check->progress->still = 0;
    bool has_turned_in = old.is_set && vec_equal(old.via, post->spot);
    vec via = post->is_set && !has_turned_in ? vec_within_limits(way_to(body, &one, post->spot)) : post->via;
    bool is_last_leg = vec_equal(via, post->spot);
    if (post->is_set != old.is_set || vec_distance(via, post->via) > (is_last_leg ? 0 : *body->radius)) {
        post->via = via;
        post->is_news = true;
        check->report->stalled = true;
    }
    return post->is_set;
}

static void follow_post(wd_store *store, wd_planner *planner, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    wd_post *post = post_of(&body);
    post->is_news = false;
    wd_avoider *avoider = &store->avoider[slot];
    if (!post->is_set && !avoider->is_diverted) return;
    avoider->is_diverted = post->is_set;
    avoider->is_pressing = post->is_set && vec_equal(post->via, post->spot);
    vec goal = vec_within_limits(post->is_set ? post->via : post->goal);
    float within = post->is_set ? 0 : post->within;
    store->progress[slot].has_mark = false;
    avoider->is_arriving = false;
    if (may_plan(&body) && !body.course->is_routed && !has_room(&body, wd_position(&body), goal)) {
        wd_rouse(store, slot);
        wd_set_point(body.course, WD_UNPLANNED, goal);
    }
    if (body.course->is_routed) {
        wd_route *route = &store->route[slot];
        route->within = within;
        route->ending = !post->is_set && post->touches ? WD_BESIDE_AREA : WD_WITHIN_GOAL;
        route->is_partial = !post->is_set && post->is_partial;
        wd_redirect(store, planner, slot, goal);
        if (!wd_has_path(body.course) || body.drive->phase == WD_ASLEEP) wd_drop_route(store, slot);
        return;
    }
    wd_rouse(store, slot);
    body.course->to.point = goal;
    body.course->within = within;
}

bool wd_tell_post(wd_store *store, wd_planner *planner, uint32_t slot, wd_news news)
{
    // Only a point or a route can lead to a post.
    if (!store->avoider || (store->course[slot].mode != WD_POINT && !store->course[slot].is_routed)) return false;
    wd_body body = wd_body_at(store, slot);
    wd_post *post = post_of(&body);
    if (news == WD_STALLED ? !post->is_news : !wd_is_diverted(store, slot) || news == WD_ROUTED || news == WD_DISPLACED)
        return false;
    if (news == WD_REACHED) {
        if (wd_miss(store, slot) > 0 || wd_distance_to_range(&body, wd_position(&body)) == 0) return false;
        post->is_set &= !vec_equal(wd_position(&body), post->spot);
        post->via = post->spot;
    } else if (news == WD_NO_ROUTE) {
        ring one = ring_of(&body);
        post->is_set &= !vec_equal(post->via, post->spot);
        if (!post->is_set) post->refused |= bit_of(&one, post->spot);
        post->via = post->spot;
    }
    follow_post(store, planner, slot);
    return true;
}
