// What edits of the grid mean for the agents on it.
#include "route/inside.h"
#include "route/survey.h"

enum { MOST_LETDOWNS = 2 }; // Then it keeps to a way that stays open, and does not pace before a timed gate.
#define DEARER (1 + 1e-9)
enum { VISIT_WORK = 4, REVIEW_WORK = 4 }; // The most that a search takes for a visit, and a look at one route.

static bool is_near(const wd_cells *cells, wd_box box, vec a, vec b, double margin)
{
    if (wd_box_is_empty(box)) return false;
    wd_box own =
        wd_box_around(&cells->walls, wd_to_cells(cells, a), wd_to_cells(cells, b), wd_radius_in_cells(cells, margin));
    return !wd_box_is_empty(wd_box_overlap(own, box));
}

static bool has_got_dearer(const wd_body *body, const wd_effects *effects)
{
    vec from = wd_position(body);
    for (uint32_t ahead = 0; !wd_box_is_empty(effects->dearer) && ahead < wd_points_ahead(body->course); ahead++) {
        vec to = wd_point_ahead(body->course, ahead);
        if (!wd_hop_ahead(body->course, ahead) && is_near(body->cells, effects->dearer, from, to, 0) &&
            wd_line_cost(body->cells, from, to) > DEARER * wd_line_cost_before(&effects->past, from, to))
            return true;
        from = to;
    }
    return false;
}

// The least that a route by way of these cells could cost.
static double least_by(const wd_body *body, vec position, wd_box box)
{
    const wd_cells *cells = body->cells;
    const wend_grid *grid = body->store->grid;
    vec half = {0.5 * (box.x1 + 1 - box.x0), 0.5 * (box.y1 + 1 - box.y0)};
    vec middle = wd_from_cells(cells, vec_add((vec){box.x0, box.y0}, half));
    double reach = vec_length(half) * cells->cell + *body->radius;
    double there = wd_least_walk(grid, cells, position, middle),
           onwards = wd_least_walk(grid, cells, middle, wd_end_of(body->course));
    return cells->routes.least *
           (greater(0, there - reach) + greater(0, onwards - reach - 2 * body->store->route[body->slot].within));
}

static bool is_nearer_than_end(const wd_body *body, wd_box box)
{
    const wd_route *route = &body->store->route[body->slot];
    if (!route->ending && route->within == 0 && !route->falls_short) return false;
    wd_box area = wd_area_at(body->cells, wd_box_of_corners(route->area), route->goal);
    double distance = wd_box_distance(area, wd_to_cells(body->cells, wd_end_of(body->course)));
    return !wd_box_is_empty(wd_box_overlap(wd_box_widened(area, (int)lesser(distance, INT16_MAX)), box));
}

// Small savings add up, as when a road is laid cell by cell.
static bool may_gain(const wd_body *body, wd_effects *effects)
{
    const wd_cells *cells = body->cells;
    wd_route *route = &body->store->route[body->slot];
    vec position = wd_position(body);
    int size = wd_max(wd_lattice_size(cells, *body->radius), 1);
    double shortcuts[WD_MOST_OPENINGS], at_best = 0, savings = 0;
    for (size_t at = 0; at < effects->opening_count; at++) {
        const wd_opening *opening = &effects->openings[at];
        shortcuts[at] = wd_shortcut(effects, at, size) * cells->cell;
        // New room that is nearer to the goal than where the route ends may be a better place to end at.
        if ((opening->has_new_room || shortcuts[at] > 0) &&
            is_nearer_than_end(body, wd_box_widened(opening->box, size)))
            shortcuts[at] = INFINITY;
        if (route->falls_short && shortcuts[at] == INFINITY) return true;
        at_best += shortcuts[at];
        savings += opening->saving * cells->cell;
    }
    if (savings == 0 &&
        at_best + route->hope <= wd_worth_a_look(cells, cells->routes.least * wd_remaining(body->course, position)))
        return false;
    double cost = wd_cost_left(body), gain = 0, hope = route->hope;
    for (size_t at = 0; at < effects->opening_count; at++) {
        double most = greater(0, cost - least_by(body, position, effects->openings[at].box));
        gain += lesser(most, shortcuts[at]);
        hope += lesser(most, effects->openings[at].saving * cells->cell);
    }
    route->hope = (float)lesser(hope, FLT_MAX);
    return gain + hope > wd_worth_a_look(cells, cost);
}

// New walls may come between the end of its route and what it is to touch.
static bool has_lost_touch(const wd_body *body, const wd_effects *effects)
{
    vec end = wd_end_of(body->course);
    return is_near(body->cells, wd_box_widened(effects->new_walls, 1), end, end, *body->radius) &&
           !wd_stands_beside(body, end);
}

static void review_route(wd_store *store, wd_planner *planner, const wd_body *body, wd_effects *effects)
{
    wd_route *route = &store->route[body->slot];
    if (!wd_has_path(body->course)) return;
    bool may_be_blocked =
        !wd_box_is_empty(effects->new_walls) || (effects->has_closed_portal && body->course->to.path->has_hops);
    double blocked_at = may_be_blocked ? wd_find_block(body, effects->new_walls) : 0;
    bool has_bad_end = route->ending == WD_BESIDE_AREA && !route->falls_short && has_lost_touch(body, effects);
    route->is_provisional |= has_bad_end;
    bool is_dearer = has_got_dearer(body, effects), is_spoilt = blocked_at > 0 || has_bad_end || is_dearer;
    bool is_content = !wd_wants_search(route);
    bool gains = is_content && effects->opening_count > 0 && route->ending != WD_BEYOND_GOAL &&
                 route->letdowns < MOST_LETDOWNS && may_gain(body, effects);
    if (is_spoilt) {
        route->letdowns = (uint8_t)(route->letdowns + (blocked_at > 0 && route->is_reconsidered));
        route->is_reconsidered = false;
        route->blocked_at = greater(route->blocked_at, blocked_at);
        store->progress[body->slot].has_mark = false;
        wd_ask(store, planner, body->slot);
        route->is_mendable = is_content && !is_dearer && !gains && route->ending != WD_BEYOND_GOAL;
    } else if (gains) {
        bool is_blocked = route->is_mendable;
        wd_ask(store, planner, body->slot);
        route->is_second_look = !is_blocked;
    }
}

static bool is_displaced(wd_store *store, const wd_body *body, const wd_effects *effects)
{
    vec position = wd_position(body);
    if (is_near(body->cells, effects->new_walls, position, position, *body->radius) &&
        wd_is_newly_walled(body, &effects->past))
        return wd_leave_to_side(store, body->slot, &effects->past);
    if (effects->opening_count == 0 || wd_is_far_from_walls(body->cells, position, position, *body->radius))
        return false;
    for (size_t at = 0; at < effects->opening_count; at++)
        if (effects->openings[at].has_new_room &&
            wd_leave_by_opening(store, body->slot, &effects->past, effects->openings[at].box))
            return true;
    return false;
}

static void notice(wd_store *store, wd_planner *planner, wd_messenger messenger, uint32_t slot, wd_effects *effects)
{
    wd_body body = wd_body_at(store, slot);
    wd_assume(body.cells);
    if (is_displaced(store, &body, effects)) messenger.tell(messenger.context, slot, WD_DISPLACED);
    store->crowd_is_stale |= effects->has_faster_ground && wd_avoids(store, slot); // It may have to look further.
    if (body.course->is_routed) review_route(store, planner, &body, effects);
    if (!wd_on_rail(body.drive)) return;
    const wd_piece *piece = body.piece;
    double bulge = 0.5 * vec_length(piece->acceleration) * piece->burn * piece->burn;
    vec end = vec_add(piece->origin, wd_piece_offset(piece, piece->span));
    if (is_near(body.cells, effects->all, piece->origin, end, *body.radius + bulge)) wd_reschedule(store, slot);
}

void wd_forget_searches(wd_heap *heap, wd_planner *planner)
{
    wd_forget_flows(heap, planner);
    for (int kind = 0; kind < WD_QUEUES; kind++) wd_end_search(&planner->queues[kind]);
    planner->accounts.count = planner->paid.count = 0;
}

static void notice_new_shape(wd_store *store, wd_planner *planner, wd_messenger messenger)
{
    wd_forget_searches(&store->heap, planner);
    for (uint32_t slot = 0; slot < store->count; slot++) {
        if (store->drive[slot].despawned) continue;
        wd_rouse(store, slot);
        wd_disturb_crowd(store, slot);
        if (wd_leave_walls(store, slot)) messenger.tell(messenger.context, slot, WD_DISPLACED);
        wd_plan_again(store, planner, slot);
    }
}

// A search that one tick can redo starts again, once. Otherwise it goes on, so that steady edits cannot starve it.
static void disturb_searches(wd_planner *planner)
{
    for (wd_queue *queue = planner->queues; queue < planner->queues + WD_QUEUES; queue++) {
        if (queue->visits.count > 0 && !queue->has_restarted &&
            queue->visits.count * VISIT_WORK * WD_QUEUES < planner->budget) {
            queue->visits.count = 0;
            queue->has_restarted = true;
        }
        queue->is_disturbed = queue->visits.count > 0;
        for (size_t i = 0; queue->is_shared && i < queue->visits.count; i++)
            WD_ITEMS(wd_visit, queue->visits)[i].is_traced = false;
    }
}

wend_status wd_notice_edits(wd_store *store, wd_planner *planner, wd_workers *workers, wd_messenger messenger)
{
    wend_grid *grid = store->grid;
    if (!wd_is_edited(grid)) return WEND_OK;
    if (grid->cells.speeds.unusual > 0) WD_TRY(wd_store_use(store, WD_COLUMN_cost));
    if (grid->is_reshaped) {
        notice_new_shape(store, planner, messenger);
    } else {
        const size_t views = store->classes.count + 1, words = (store->count + 63) / 64;
        WD_TRY(wd_array_reserve(&store->heap, &planner->scratch, 1,
                                views * sizeof(wd_effects) + words * sizeof(uint64_t)));
        wd_effects *effects = planner->scratch.items;
        uint64_t *concerned = (uint64_t *)(effects + views);
        for (uint32_t index = 0; index <= store->classes.count; index++)
            wd_survey_edits(&effects[index], store, planner, index);
        planner->spent += REVIEW_WORK * (uint64_t)wd_find_concerned(store, effects, workers, concerned);
        for (uint32_t word = 0; word < words; word++) {
            for (uint64_t bits = concerned[word]; bits; bits &= bits - 1) {
                uint32_t slot = 64 * word + wd_lowest_bit(bits);
                notice(store, planner, messenger, slot, &effects[wd_class_of(store, slot)]);
            }
        }
        disturb_searches(planner);
        // The planner gets that much less in this tick, but never nothing.
        if (planner->spent > planner->budget / 2) planner->spent = planner->budget / 2;
        if (!wd_has_requests(planner)) planner->spent = 0;
    }
    wd_forget_edits(grid);
    return WEND_OK;
}
