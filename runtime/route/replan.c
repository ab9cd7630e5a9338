// What edits of the grid mean for the agents on it.
#include "motion/footing.h"
#include "route/planner.h"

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
    for (uint32_t ahead = 0; ahead < wd_points_ahead(body->course); ahead++) {
        vec to = wd_point_ahead(body->course, ahead);
        if (crosses_edits(body->cells, from, to, *body->radius)) return true;
        from = to;
    }
    return false;
}

static void notice(wd_store *store, wd_planner *planner, wd_messenger messenger, uint32_t slot)
{
    wd_body body = wd_body_at(store, slot);
    vec position = wd_position(&body);
    bool is_all_new = store->grid->is_reshaped;
    if (is_all_new) wd_rouse(store, slot);
    // Also far from the edits: they may have made room for one that fitted nowhere.
    if (!wd_is_plain(&store->grid->cells, position, position, *body.radius) && wd_leave_walls(store, slot))
        messenger.tell(messenger.context, slot, WD_DISPLACED);
    if (body.course->is_routed) store->route[slot].is_dated = true;
    if (body.course->is_routed && wd_has_path(body.course) && (is_all_new || is_route_affected(&body)))
        wd_plan_again(store, planner, slot);
    if (!wd_on_rail(body.drive)) return;
    const wd_piece *piece = body.piece;
    double bulge = 0.5 * vec_length(piece->acceleration) * piece->burn * piece->burn;
    vec end = vec_add(piece->origin, wd_piece_offset(piece, piece->span));
    if (is_near_edits(body.cells, piece->origin, end, *body.radius + bulge)) wd_reschedule(store, slot);
}

wend_status wd_notice_edits(wd_store *store, wd_planner *planner, wd_messenger messenger)
{
    wend_grid *grid = store->grid;
    if (!wd_is_edited(grid)) return WEND_OK;
    if (grid->cells.slow_count > 0) WD_TRY(wd_store_use(store, WD_COLUMN_cost));
    for (uint32_t slot = 0; slot < store->count; slot++)
        if (!store->drive[slot].despawned) notice(store, planner, messenger, slot);
    // A search under way starts again. It gets twice as far at once, so that steady edits cannot starve it.
    if (planner->sharers == 0) planner->headway.work *= 2;
    wd_forget_edits(grid);
    return WEND_OK;
}
