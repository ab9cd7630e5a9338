// move_to and follow.
#include "base/status.h"
#include "order/kinds.h"

wend_status wd_move_to(wd_store *store, uint32_t slot, vec goal, const wend_order_def *def, wend_order_id *out)
{
    wd_order order = {.kind = WEND_ORDER_MOVE_TO, .target = goal};
    WD_TRY(check_point(goal));
    WD_TRY(wd_order_options(def, &order));
    return wd_order_give(store, slot, order, def->queue, out);
}

wend_status wd_follow(wd_store *store, uint32_t slot, wend_path *path, const wend_order_def *def, wend_order_id *out)
{
    if (!path || (unsigned)def->mode > WEND_PINGPONG) return WEND_BAD_ARGUMENT;
    double corner = def->corner == WEND_CORNER_RADIUS ? store->radius[slot] : def->corner;
    if (!(corner >= 0 && isfinite(corner))) return WEND_BAD_CORNER;
    wd_order order = {.kind = WEND_ORDER_FOLLOW, .path = path};
    order.corner = float_below(lesser(corner, 4 * WEND_MAX_COORDINATE));
    WD_TRY(wd_order_options(def, &order));
    wd_begin_course(&order, def->mode);
    return wd_order_give(store, slot, order, def->queue, out);
}

static bool can_rest(const wd_body *body)
{
    return vec_length(vec_widen(body->drive->direction)) <= body->drive->accel * body->dt;
}

static void rest_on(const wd_body *body, const wd_vertex *vertex, wd_report *report)
{
    wd_record_tick(body, body->drive->direction, (vec32){0, 0}, (vec){0, 0});
    if (vertex->within == 0) wd_stand_at(body, vertex->point); // It may be too near for the distance to tell.
    wd_pass(body->order, vertex, report);
    if (!vertex->is_end) return;
    body->drive->phase = WD_ASLEEP;
    report->arrived = body->order->mode != WD_PARKED;
}

// Whether the last step came within `corner` of the vertex.
static bool brushed(const wd_body *body, vec to_vertex)
{
    vec step = wd_age(body) == 1 ? vec_widen(body->look->step) : (vec){0, 0};
    double square = vec_dot(step, step), back = square > 0 ? clamp(-vec_dot(to_vertex, step) / square, 0, 1) : 0;
    return vec_length(vec_add_scaled(to_vertex, step, back)) <= body->order->corner;
}

bool wd_pursue_goal(const wd_body *body, bool shoved, wd_steer_batch *batch, wd_report *report)
{
    for (;;) {
        wd_approach approach = {.vertex = wd_current_vertex(body->order)};
        const wd_vertex *vertex = &approach.vertex;
        vec way = vec_sub(vertex->point, body->piece->origin);
        approach.distance = vec_length(way);
        bool may_pass = !vertex->is_end && !wd_passed_enough(body->order, report);

        if (approach.distance <= vertex->within) {
            bool still = vec_is_zero(vec_widen(body->drive->direction));
            if (!shoved && can_rest(body) && !(still && may_pass)) {
                rest_on(body, vertex, report);
                return true;
            }
            if (!may_pass) {
                wd_steer_to_stick(batch, body, (vec){0, 0});
                return false;
            }
        } else {
            approach.bearing = vec_div(way, approach.distance);
            approach.corner =
                wd_corner_at(body->order, vertex, approach.bearing, approach.distance, wd_limits_of(body).full);
            if (!shoved && wd_rail_join(body, &approach, report)) return true;
            if (!may_pass || !brushed(body, way)) {
                wd_steer_to_point(batch, body, &approach);
                return false;
            }
        }
        wd_pass(body->order, vertex, report);
    }
}
