#include "terrain/sweep.h"

#include "base/status.h"

#define NEVER 2.0
enum { MOST_SLIDES = 6, STRETCH = 4 };

static vec transposed(vec a) { return (vec){a.y, a.x}; }

bool wd_is_clear(const wd_cells *cells, vec a, vec b, double radius)
{
    a = wd_to_cells(cells, a);
    b = wd_to_cells(cells, b);
    radius = wd_radius_in_cells(cells, radius) - 2 * cells->tolerance;
    const wd_bits *walls = &cells->walls;
    if (wd_is_step_free(walls, a, b, radius)) return true;
    if (fabs(b.x - a.x) < fabs(b.y - a.y)) {
        walls = &cells->walls_by_column;
        a = transposed(a);
        b = transposed(b);
    }
    wd_box box = wd_box_around(walls, a, b, radius);
    return (box.y1 - box.y0 < STRETCH && !wd_bits_any_in_box(walls, box)) ||
           !wd_bits_any_in_capsule(walls, a, b, radius);
}

// Narrows the time in which a coordinate is between two values.
static void clip(double from, double step, double low, double high, double *enter, double *leave)
{
    if (step == 0) {
        if (from <= low || from >= high) *enter = NEVER;
        return;
    }
    double at_low = (low - from) / step, at_high = (high - from) / step;
    *enter = greater(*enter, lesser(at_low, at_high));
    *leave = lesser(*leave, greater(at_low, at_high));
}

static vec nearest_in_square(vec point) { return (vec){clamp(point.x, 0, 1), clamp(point.y, 0, 1)}; }

// When a disc first touches the unit square: a ray against that square with its sides pushed out and corners rounded.
static double time_to_square(vec from, vec step, double radius)
{
    double enter = 0, leave = 1;
    clip(from.x, step.x, -radius, 1 + radius, &enter, &leave);
    clip(from.y, step.y, -radius, 1 + radius, &enter, &leave);
    if (enter > leave) return NEVER;
    vec entry = vec_add_scaled(from, step, enter), corner = nearest_in_square(entry);
    if (corner.x == entry.x || corner.y == entry.y) return enter;
    vec offset = vec_sub(entry, corner);
    double length = vec_length(step), closing = -vec_dot(offset, step) / length,
           miss = vec_cross(offset, step) / length;
    if (vec_dot(offset, offset) <= radius * radius) return enter;
    if (closing <= 0 || fabs(miss) >= radius) return NEVER;
    return enter + (closing - sqrt(radius * radius - miss * miss)) / length;
}

// A wall counts only if the disc would go a little into it, so that it slides past the seams of a flat one; and then
// the disc stops a little short.
static void meet_square(const wd_cells *cells, vec from, vec step, double radius, wd_contact *first)
{
    if (time_to_square(from, step, radius - cells->tolerance) > 1) return;
    double share = greater(0, time_to_square(from, step, radius + wd_wall_gap(cells)));
    if (share > first->share) return;
    vec there = vec_add_scaled(from, step, share), away = vec_sub(there, nearest_in_square(there));
    double distance = vec_length(away);
    vec normal = distance > 0 ? vec_div(away, distance) : vec_scale(step, -1 / vec_length(step));
    if (vec_dot(normal, step) >= -1e-13 * vec_length(step)) return;
    bool is_face = normal.x == 0 || normal.y == 0;
    if (share < first->share || is_face) *first = (wd_contact){share, normal};
}

wd_contact wd_first_contact(const wd_cells *cells, vec from, vec step, double radius)
{
    wd_contact first = {NEVER, {0, 0}};
    from = wd_to_cells(cells, from);
    step = vec_scale(step, cells->per_cell);
    radius = wd_radius_in_cells(cells, radius);
    double length = vec_length(step);
    if (length == 0) return first;
    // No step stays inside for longer than this, and a shorter one keeps its precision.
    double kept = lesser(1, (cells->width + cells->height + 2) / length);
    step = vec_scale(step, kept);
    int stretches = (int)(length * kept / STRETCH) + 1;
    for (int i = 0; i < stretches && first.share * stretches > i; i++) {
        wd_box box = wd_box_around(&cells->walls, vec_add_scaled(from, step, (double)i / stretches),
                                   vec_add_scaled(from, step, (double)(i + 1) / stretches), radius + cells->tolerance);
        for (int y = box.y0; y <= box.y1; y++) {
            if (!wd_bits_any_in_row(&cells->walls, y, box.x0, box.x1)) continue;
            for (int x = box.x0; x <= box.x1; x++)
                if (wd_bit(&cells->walls, x, y)) meet_square(cells, vec_sub(from, (vec){x, y}), step, radius, &first);
        }
    }
    if (first.share <= 1) first.share *= kept;
    return first;
}

static vec without_part_into(vec a, vec normal) { return vec_add_scaled(a, normal, -lesser(0, vec_dot(a, normal))); }

// In the mouth of a gap that the disc only just fits, each corner turns it into the other. Straight in, it passes.
static vec straightened(vec step, vec normal, vec last_normal)
{
    if (vec_dot(normal, last_normal) > -0.999) return step;
    return fabs(normal.x) > 0.999 ? (vec){0, step.y} : fabs(normal.y) > 0.999 ? (vec){step.x, 0} : step;
}

bool wd_slide_near_walls(const wd_cells *cells, vec from, vec *step, double radius, vec *direction)
{
    wd_box box = wd_box_around(&cells->walls, wd_to_cells(cells, from), wd_to_cells(cells, vec_add(from, *step)),
                               wd_radius_in_cells(cells, radius));
    if (box.y1 - box.y0 < 4 * STRETCH && !wd_bits_any_in_box(&cells->walls, box)) return false;
    vec done = {0, 0}, left = *step, last_normal = {0, 0};
    for (int slide = 0; slide < MOST_SLIDES; slide++) {
        wd_contact contact = wd_first_contact(cells, vec_add(from, done), left, radius);
        if (contact.share > 1 && slide == 0) return false;
        done = vec_add_scaled(done, left, lesser(contact.share, 1));
        if (contact.share > 1) break;
        left = without_part_into(vec_scale(left, 1 - contact.share), contact.normal);
        left = straightened(left, contact.normal, last_normal);
        last_normal = contact.normal;
        if (direction) *direction = without_part_into(*direction, contact.normal);
        if (vec_dot(left, *step) <= 0) break; // Wedged.
    }
    *step = done;
    return true;
}

wend_hit wd_cast(const wd_cells *cells, vec from, vec to, double radius)
{
    vec step = vec_sub(to, from);
    if (!wd_is_clear(cells, from, from, radius))
        return (wend_hit){true, from, vec_is_zero(step) ? step : vec_scale(step, -1 / vec_length(step))};
    wd_contact contact = wd_first_contact(cells, from, step, radius);
    wend_hit hit = {contact.share <= 1, vec_add_scaled(from, step, lesser(contact.share, 1)), contact.normal};
    // Without the margins that keep moving things apart from walls.
    double margin = (wd_radius_in_cells(cells, radius) + wd_wall_gap(cells)) * cells->cell - radius;
    double closing = -vec_dot(step, contact.normal);
    if (hit.hit && contact.share > 0 && closing > 1e-3 * vec_length(step))
        hit.point = vec_add_scaled(hit.point, step, margin / closing);
    return hit;
}

wend_status wend_grid_raycast(const wend_grid *grid, wend_point from, wend_point to, double radius, wend_hit *out)
{
    if (!out) return WEND_BAD_ARGUMENT;
    WD_TRY(check_point(from));
    WD_TRY(check_point(to));
    if (!in_range(radius, 0, WEND_MAX_COORDINATE)) return WEND_BAD_RADIUS;
    *out = wd_cast(&grid->cells, from, to, radius);
    return WEND_OK;
}
