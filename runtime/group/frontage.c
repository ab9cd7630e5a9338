#include "group/frontage.h"

#include "wend/maths.h"

#define FUNNEL 0.5    // How far a file moves sideways for each unit that it goes on, to get round a wall.
#define WALL_GAP 0.25 // Radii that the outermost files keep from walls, so that they do not scrape along.
#define ROUGH 2.0     // Times the route cost of the trail: the formation keeps off dearer ground, as off walls.
enum { HALVINGS = 6 };

double wd_room_towards(const wd_cells *cells, vec point, vec way, double most, double radius)
{
    vec step = vec_scale(way, most);
    if (!cells || most <= 0 || wd_is_plain(cells, point, vec_add(point, step), radius)) return most;
    if (!wd_is_clear(cells, point, point, radius)) return 0;
    double share = wd_first_contact(cells, point, step, radius).share;
    return share > 1 ? most : greater(0, share * most - WALL_GAP * radius);
}

// By the square round it, which is quicker to look at.
static bool is_even(const wd_cells *cells, vec point, double reach)
{
    if (wd_is_plain(cells, point, point, reach)) return true;
    vec at = wd_to_cells(cells, point);
    wd_box box = wd_box_around(&cells->walls, at, at, reach * cells->per_cell);
    return wd_is_inside(cells, box.x0, box.y0) && wd_is_inside(cells, box.x1, box.y1) &&
           !wd_is_marked(&cells->uneven, box) && !wd_bits_any_in_box(&cells->walls, box);
}

static double room_beside(const wd_frontage *frontage, vec point, vec side, double most)
{
    const wd_cells *cells = frontage->cells;
    double room = wd_room_towards(cells, point, side, most, frontage->radius), good = 0;
    if (cells->routes.unusual == 0) return room;
    vec at = wd_to_cells(cells, point);
    double dearest =
        ROUGH * wd_price_at(cells, wd_cell_within(at.x, cells->width), wd_cell_within(at.y, cells->height)).route;
    if (wd_is_line_as_cheap(cells, point, vec_add_scaled(point, side, room), dearest)) return room;
    for (int i = 0; i < HALVINGS; i++) {
        room /= 2;
        if (wd_is_line_as_cheap(cells, point, vec_add_scaled(point, side, good + room), dearest)) good += room;
    }
    return greater(0, good - frontage->radius);
}

// Each cut faces the trail's mean direction over `reach` cuts either way, so a corner becomes a wheel.
static void face_cuts(wd_frontage *frontage, size_t reach)
{
    wd_cut *cuts = frontage->cuts;
    vec before = {1, 0};
    double angle = 0, sum = 0;
    for (size_t i = 0; i < frontage->count; i++) {
        vec way = wd_trail_at(frontage->trail, frontage->first + (double)i * frontage->step).way;
        if (!vec_equal(way, before)) angle += wend_atan2(vec_cross(before, way), vec_dot(before, way));
        cuts[i].angle = angle;
        cuts[i].angles_before = sum;
        sum += angle;
        before = way;
    }
    for (size_t i = 0; i < frontage->count; i++) {
        size_t low = i > reach ? i - reach : 0, high = i + reach < frontage->count ? i + reach : frontage->count - 1;
        double mean =
            (cuts[high].angles_before + cuts[high].angle - cuts[low].angles_before) / (double)(high - low + 1);
        cuts[i].left = (vec){-wend_sin(mean), wend_cos(mean)};
    }
}

static void narrow_towards(const wd_frontage *frontage, wd_cut *cut, const wd_cut *next)
{
    double slack = FUNNEL * frontage->step;
    cut->openness = lesser(cut->openness, next->openness + slack / greater(frontage->reach, slack));
    cut->low = greater(cut->low, next->low - slack);
    cut->high = lesser(cut->high, next->high + slack);
}

static bool is_open(const wd_frontage *frontage, double distance, vec point)
{
    const wd_trail *trail = frontage->trail;
    if (wd_trail_at(trail, distance - frontage->reach).hops != wd_trail_at(trail, distance + frontage->reach).hops)
        return false;
    return !frontage->cells || is_even(frontage->cells, point, frontage->reach + frontage->radius);
}

static void measure_room(wd_frontage *frontage, double most)
{
    wd_cut *cuts = frontage->cuts;
    for (size_t i = 0; i < frontage->count; i++) {
        double distance = frontage->first + (double)i * frontage->step;
        bool may_meet_walls = frontage->cells && in_range(distance, frontage->start, frontage->end);
        vec point = wd_trail_at(frontage->trail, distance).point;
        cuts[i].openness = is_open(frontage, distance, point);
        cuts[i].high = may_meet_walls ? room_beside(frontage, point, cuts[i].left, most) : most;
        cuts[i].low = may_meet_walls ? -room_beside(frontage, point, vec_scale(cuts[i].left, -1), most) : -most;
    }
    for (size_t i = 1; i < frontage->count; i++) narrow_towards(frontage, &cuts[i], &cuts[i - 1]);
    for (size_t i = frontage->count - 1; i > 0; i--) narrow_towards(frontage, &cuts[i - 1], &cuts[i]);
}

// The cuts lie on whole steps from the trail's start, so that each survey finds the same walls as the last.
void wd_survey_frontage(wd_frontage *frontage)
{
    double width = greater(frontage->high, 0) - lesser(frontage->low, 0), wheel = greater(width / 2, frontage->spacing);
    double margin = wheel + width / FUNNEL, span = frontage->to - frontage->from + 2 * margin;
    frontage->step = lesser(frontage->spacing, frontage->cells ? frontage->cells->cell : INFINITY) / 2;
    while (span > (WD_MOST_CUTS - 3) * frontage->step) frontage->step *= 2;
    frontage->first = floor((frontage->from - margin) / frontage->step) * frontage->step;
    frontage->count = (size_t)(span / frontage->step) + 3;
    face_cuts(frontage, (size_t)(wheel / frontage->step));
    measure_room(frontage, width);
}

static double between(double a, double b, double share) { return a + (b - a) * share; }

static wd_cut cut_at(const wd_frontage *frontage, double distance)
{
    double at = clamp((distance - frontage->first) / frontage->step, 0, (double)frontage->count - 2);
    const wd_cut *a = &frontage->cuts[(size_t)at], *b = a + 1;
    double share = at - floor(at);
    return (wd_cut){.left = {between(a->left.x, b->left.x, share), between(a->left.y, b->left.y, share)},
                    .low = between(a->low, b->low, share),
                    .high = between(a->high, b->high, share),
                    .openness = between(a->openness, b->openness, share)};
}

// Near walls the formation bends with its trail: it moves aside as a whole if that is enough, and else its files close
// up. In the open it is rigid, and turns about its middle.
wd_file_place wd_place_at(const wd_frontage *frontage, double distance, vec offset)
{
    wd_cut cut = cut_at(frontage, distance), middle = cut_at(frontage, distance - offset.x);
    double width = frontage->high - frontage->low, into = offset.y - frontage->low, room = cut.high - cut.low;
    double across =
        room < width ? cut.low + into * room / width : clamp(frontage->low, cut.low, cut.high - width) + into;
    wd_trail_spot spot = wd_trail_at(frontage->trail, distance);
    vec bent = vec_add_scaled(spot.point, cut.left, across), way = {middle.left.y, -middle.left.x};
    vec rigid =
        vec_add(wd_trail_at(frontage->trail, distance - offset.x).point, wd_out_of_frame((vec){offset.x, across}, way));
    vec point = vec_add_scaled(bent, vec_sub(rigid, bent), middle.openness);
    return (wd_file_place){point, {cut.left.y, -cut.left.x}, across, spot.hops, room < width};
}
