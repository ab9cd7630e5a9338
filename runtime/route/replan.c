// What edits of the grid mean for the agents on it.
#include "base/status.h"
#include "motion/footing.h"
#include "route/planner.h"

void wd_leave_walls(wd_store *store, uint32_t slot)
{
    if (!store->grid || store->order[slot].kind == WEND_ORDER_MIRROR) return;
    wd_body body = wd_body_at(store, slot);
    vec position = wd_position(&body), room = position;
    if (!wd_find_room(body.cells, &room, store->radius[slot]) || vec_equal(room, position)) return;
    wd_rouse(store, slot);
    wd_stand_at(&body, room);
    wd_note_jump(store);
    wd_disturb_crowd(store, slot);
    body.look->step = (vec32){0, 0};
    wd_plan_again(store, slot);
}

static bool is_near_edits(const wd_cells *cells, vec a, vec b, double margin)
{
    const wd_box *edits = &cells->touched_box;
    a = wd_to_cells(cells, a);
    b = wd_to_cells(cells, b);
    margin = wd_radius_in_cells(cells, margin);
    wd_box box = wd_box_around(&cells->touched, a, b, margin);
    return box.x0 <= edits->x1 && box.x1 >= edits->x0 && box.y0 <= edits->y1 && box.y1 >= edits->y0;
}

static bool crosses_edits(const wd_cells *cells, vec a, vec b, double radius)
{
    if (!is_near_edits(cells, a, b, radius)) return false;
    // A cost matters only under the agent's centre.
    if (wd_bits_any_in_capsule(&cells->touched, wd_to_cells(cells, a), wd_to_cells(cells, b), 0)) return true;
    return !wd_is_clear(cells, a, b, radius);
}

static bool is_route_affected(const wd_body *body)
{
    vec from = wd_position(body);
    for (uint32_t ahead = 0; ahead < wd_points_ahead(body->order); ahead++) {
        vec to = wd_point_ahead(body->order, ahead);
        if (crosses_edits(body->cells, from, to, *body->radius)) return true;
        from = to;
    }
    return false;
}

static void notice(wd_store *store, uint32_t slot, bool is_all_new)
{
    wd_body body = wd_body_at(store, slot);
    vec position = wd_position(&body);
    if (is_all_new) wd_rouse(store, slot);
    // Also far from the edits: they may have made room for one that fitted nowhere.
    if (!wd_is_plain(&store->grid->cells, position, position, *body.radius)) wd_leave_walls(store, slot);
    if (body.order->kind == WEND_ORDER_GO_TO) store->errand[slot].is_dated = true;
    if (wd_is_routed(body.order) && wd_has_path(body.order) && (is_all_new || is_route_affected(&body)))
        wd_plan_again(store, slot);
    if (!wd_on_rail(body.drive)) return;
    const wd_piece *piece = body.piece;
    double bulge = 0.5 * vec_length(piece->acceleration) * piece->burn * piece->burn;
    vec end = vec_add(piece->origin, wd_piece_offset(piece, piece->span));
    if (is_near_edits(body.cells, piece->origin, end, *body.radius + bulge)) wd_reschedule(store, slot);
}

wend_status wd_notice_edits(wd_store *store, wd_planner *planner)
{
    wend_grid *grid = store->grid;
    if (!grid || !(grid->is_touched || grid->is_reshaped)) return WEND_OK;
    if (grid->cells.slow_count > 0) WD_TRY(wd_store_use(store, WD_COLUMN_cost));
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (!store->drive[slot].despawned) notice(store, slot, grid->is_reshaped);
    // A search under way starts again. It gets twice as far at once, so that steady edits cannot starve it.
    if (planner->sharers == 0) planner->work *= 2;
    if (grid->nav) grid->nav->planner.is_valid = false;
    wd_grid_untouch(grid);
    return WEND_OK;
}
