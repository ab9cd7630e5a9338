#include "motion/footing.h"

static double cost_of(const wd_body *body) { return body->cost ? *body->cost : 1; }

static bool is_even(const wd_body *body, vec from, vec to, double bulge)
{
    const wd_cells *cells = body->cells;
    if (cells->speeds.unusual == 0 || bulge == 0) return wd_share_of_cost(cells, from, to, cost_of(body)) == 1;
    wd_box box =
        wd_box_around(&cells->walls, wd_to_cells(cells, from), wd_to_cells(cells, to), bulge * cells->per_cell);
    if ((box.x1 - box.x0 + 1) * (box.y1 - box.y0 + 1) > 64) return false;
    for (int y = box.y0; y <= box.y1; y++)
        for (int x = box.x0; x <= box.x1; x++)
            if (!wd_bit(&cells->walls, x, y) && wd_ground_cost(cells, x, y) != cost_of(body)) return false;
    return true;
}

double wd_safe_seconds(const wd_body *body)
{
    const wd_piece *piece = body->piece;
    const wd_cells *cells = body->cells;
    double burn = lesser(piece->burn, piece->span), radius = *body->radius;
    vec start = piece->origin, bend = vec_add(start, wd_piece_offset(piece, burn));
    vec end = vec_add(start, wd_piece_offset(piece, piece->span));
    double pull = fabs(piece->acceleration.x) + fabs(piece->acceleration.y);
    // The whole piece is within this of the line between its ends.
    if (cost_of(body) == 1 && wd_is_plain(cells, start, end, radius + 0.5 * pull * burn * burn)) return INFINITY;

    if (burn > 0) {
        vec after = vec_add_scaled(piece->velocity, piece->acceleration, burn);
        bool is_straight =
            vec_dot(piece->velocity, after) >= 0 &&
            fabs(vec_cross(piece->velocity, piece->acceleration)) * burn * burn <= 1e-12 * cells->cell * body->speed;
        double bulge = is_straight ? 0 : pull * burn * burn / 8;
        if (!wd_is_clear(cells, start, bend, radius + bulge) || !is_even(body, start, bend, bulge)) return 0;
    }
    if (piece->span <= burn) return INFINITY;
    double share = 1;
    if (!wd_is_clear(cells, bend, end, radius))
        share = lesser(1, wd_first_contact(cells, bend, vec_sub(end, bend), radius).share);
    share *= wd_share_of_cost(cells, bend, vec_add_scaled(bend, vec_sub(end, bend), share), cost_of(body));
    return share < 1 ? burn + share * (piece->span - burn) : INFINITY;
}

static double braking_distance(const wd_body *body, double cost)
{
    return body->drive->speed / cost * (0.5 / body->drive->accel + 2 * body->dt);
}

double wd_best_cost_ahead(const wd_body *body, vec point)
{
    const wd_cells *cells = body->cells;
    if (!cells || cells->speeds.least >= 1) return 1;
    vec back = vec_sub(body->piece->origin, point);
    double share = lesser(braking_distance(body, cells->speeds.least) / vec_length(back), 1);
    return lesser(lesser(cost_of(body), 1), wd_least_cost_along(cells, point, vec_add_scaled(point, back, share)));
}

bool wd_ground_holds(const wd_body *body, vec vertex)
{
    double best = wd_best_cost_ahead(body, vertex);
    if (cost_of(body) <= best) return true;
    // From so near, it lands within the tick.
    double distance = vec_distance(body->piece->origin, vertex);
    if (8 * distance <= body->speed * body->dt * lesser(body->drive->accel * body->dt, 1)) return true;
    double share = wd_share_of_cost(body->cells, body->piece->origin, vertex, cost_of(body));
    return share == 1 || (1 - share) * distance >= braking_distance(body, best);
}

bool wd_is_newly_walled(const wd_body *body, const wd_past *past)
{
    const wd_cells *cells = body->cells;
    vec at = wd_to_cells(cells, wd_position(body));
    wd_box box = wd_box_around(&cells->walls, at, at, wd_radius_in_cells(cells, *body->radius));
    box = wd_box_overlap(box, wd_whole_box(&cells->walls));
    if (wd_box_is_empty(box) || !(past->grid->has_old_rules || wd_bits_any_in_box(&past->grid->touched, box)))
        return false;
    for (int y = box.y0; y <= box.y1; y++)
        for (int x = box.x0; x <= box.x1; x++)
            if (wd_bit(&cells->walls, x, y) && !wd_was_wall(past, x, y)) return true;
    return false;
}
