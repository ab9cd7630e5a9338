#include "nav/flow.h"

// What a step costs on top of its length, for each route that comes the other way.
#define IN_SINGLE_FILE 1.0
#define ABREAST 0.3
#define ASLANT 0.7     // A route that is an eighth of a turn off head-on counts as this share.
#define CROWDING 0.005 // For each route in any direction.
#define WRONG_SIDE 3.0 // Along a wall on the left, where others pass. So streams keep right.
// Further than NEAR nodes from walls, avoiders just steer round each other, unless MANY routes make a stream there.
enum { NEAR = 2, MANY = 8 };

static wd_flow_cell *page_at(const wd_flows *flows, const wd_cells *cells, int x, int y)
{
    return WD_ITEMS(wd_flow_cell *, flows->pages)[wd_tile_of(cells, x, y)];
}

wend_status wd_reserve_flows(wd_heap *heap, wd_flows *flows, const wd_cells *cells, wd_box box)
{
    WD_TRY(wd_array_reserve(heap, &flows->pages, sizeof(wd_flow_cell *), wd_tile_count(cells) - flows->pages.count));
    while (flows->pages.count < wd_tile_count(cells)) WD_PUSH(wd_flow_cell *, flows->pages) = NULL;
    box = wd_box_overlap(box, wd_whole_box(&cells->walls));
    for (int y = box.y0 & -WD_TILE; y <= box.y1; y += WD_TILE) {
        for (int x = box.x0 & -WD_TILE; x <= box.x1; x += WD_TILE) {
            wd_flow_cell **page = WD_ITEMS(wd_flow_cell *, flows->pages) + wd_tile_of(cells, x, y);
            if (!*page) *page = wd_allocate_zeroed(heap, WD_TILE * WD_TILE * sizeof(wd_flow_cell));
            if (!*page) return WEND_NO_MEMORY;
        }
    }
    return WEND_OK;
}

void wd_free_flows(wd_heap *heap, wd_flows *flows)
{
    for (size_t i = 0; i < flows->pages.count; i++)
        wd_free(heap, WD_ITEMS(wd_flow_cell *, flows->pages)[i], WD_TILE * WD_TILE * sizeof(wd_flow_cell));
    WD_FREE_ARRAYS(heap, &flows->pages, &flows->nodes, &flows->open);
}

int wd_flow_way(vec direction)
{
    const double tangent = 0.41421356; // Of a sixteenth of a turn.
    if (fabs(direction.y) <= tangent * fabs(direction.x)) return direction.x > 0 ? 0 : 4;
    if (fabs(direction.x) <= tangent * fabs(direction.y)) return direction.y > 0 ? 2 : 6;
    return direction.y > 0 ? (direction.x > 0 ? 1 : 3) : (direction.x > 0 ? 7 : 5);
}

uint32_t wd_flow_steps(const wd_cells *cells, vec a, vec b)
{
    vec way = vec_unsigned(vec_sub(b, a));
    return (uint32_t)lesser(ceil(greater(way.x, way.y) * cells->per_cell - 1e-6), 2 * WEND_MAX_GRID_SIDE);
}

// Where a step ends.
static wd_box cell_of_step(const wd_cells *cells, vec a, vec b, uint32_t step, uint32_t steps)
{
    vec at = wd_to_cells(cells, vec_add_scaled(a, vec_sub(b, a), (step + 1.0) / steps));
    int x = (int)clamp(at.x, 0, cells->width - 1), y = (int)clamp(at.y, 0, cells->height - 1);
    return (wd_box){x, y, x, y};
}

wend_status wd_reserve_flow_line(wd_heap *heap, wd_flows *flows, const wd_cells *cells, vec a, vec b)
{
    for (uint32_t step = 0, steps = wd_flow_steps(cells, a, b); step < steps; step += WD_TILE) {
        uint32_t last = step + WD_TILE < steps ? step + WD_TILE : steps - 1;
        WD_TRY(wd_reserve_flows(
            heap, flows, cells,
            wd_box_union(cell_of_step(cells, a, b, step, steps), cell_of_step(cells, a, b, last, steps))));
    }
    return WEND_OK;
}

void wd_add_flow(wd_flows *flows, const wd_cells *cells, vec a, vec b, uint32_t first, uint32_t end, int sign)
{
    uint32_t steps = wd_flow_steps(cells, a, b);
    int way = wd_flow_way(vec_sub(b, a));
    for (uint32_t step = first; step < end && step < steps; step++) {
        wd_box at = cell_of_step(cells, a, b, step, steps);
        uint16_t *count = &page_at(flows, cells, at.x0, at.y0)[wd_place_in_tile(at.x0, at.y0)].ways[way];
        *count = (uint16_t)(*count + sign);
    }
}

void wd_add_toll(wd_flows *flows, const wd_cells *cells, wd_box box, int toll)
{
    box = wd_box_overlap(box, wd_whole_box(&cells->walls));
    for (int y = box.y0; y <= box.y1; y++)
        for (int x = box.x0; x <= box.x1; x++)
            page_at(flows, cells, x, y)[wd_place_in_tile(x, y)].toll += (uint32_t)toll;
}

wd_streams wd_streams_at(const wd_flows *flows, const wd_cells *cells, vec point, vec direction)
{
    vec at = wd_to_cells(cells, point);
    int x = (int)clamp(at.x, 0, cells->width - 1), y = (int)clamp(at.y, 0, cells->height - 1);
    const wd_flow_cell *page = flows->pages.count > 0 && !vec_is_zero(direction) ? page_at(flows, cells, x, y) : NULL;
    wd_streams streams = {0, 0};
    for (int turn = 7, way = wd_flow_way(direction); page && turn <= 9; turn++) {
        const uint16_t *ways = page[wd_place_in_tile(x, y)].ways;
        streams.along += ways[(way + turn) % 8];
        streams.oncoming += ways[(way + turn + 4) % 8];
    }
    return streams;
}

double wd_flow_surcharge(const wd_trip *trip, int x, int y, int way)
{
    const wd_lattice *lattice = trip->lattice;
    const wd_cells *cells = trip->cells;
    int half = lattice->size / 2;
    double toll = 0;
    for (int j = y; j < wd_min(y + lattice->size, cells->height); j++) {
        for (int i = x; i < wd_min(x + lattice->size, cells->width); i++) {
            const wd_flow_cell *page = page_at(trip->flows, cells, i, j);
            toll = page ? greater(toll, page[wd_place_in_tile(i, j)].toll) : toll;
        }
    }
    const wd_flow_cell *page =
        wd_is_inside(cells, x + half, y + half) ? page_at(trip->flows, cells, x + half, y + half) : NULL;
    if (!page) return toll;
    const uint16_t *ways = page[wd_place_in_tile(x + half, y + half)].ways;
    int all = 0;
    for (int i = 0; i < 8; i++) all += ways[i];
    wd_box near =
        wd_box_overlap(wd_box_widened((wd_box){x, y, x, y}, NEAR), wd_box_widened(wd_whole_box(&lattice->blocked), 1));
    if (all == 0 || (all < MANY && !wd_bits_any_in_box(&lattice->blocked, near))) return toll;

    double oncoming = ways[(way + 4) % 8] + ASLANT * (ways[(way + 3) % 8] + ways[(way + 5) % 8]);
    bool is_narrow = (!wd_is_open(lattice, x - 1, y) && !wd_is_open(lattice, x + 1, y)) ||
                     (!wd_is_open(lattice, x, y - 1) && !wd_is_open(lattice, x, y + 1));
    bool is_single_file = is_narrow && 4 * trip->radius > lattice->size * cells->cell;
    int left_x = WD_FLOW_X[(way + 2) % 8], left_y = WD_FLOW_Y[(way + 2) % 8];
    bool is_wrong_side = !wd_is_open(lattice, x + left_x, y + left_y) && wd_is_open(lattice, x - left_x, y - left_y);
    return toll + (is_single_file ? IN_SINGLE_FILE : ABREAST) * oncoming + CROWDING * all + WRONG_SIDE * is_wrong_side;
}

double wd_line_surcharge(const wd_trip *trip, vec a, vec b)
{
    enum { SAMPLES_A_STEP = 2 };
    const wd_cells *cells = trip->cells;
    uint32_t samples = SAMPLES_A_STEP * wd_flow_steps(cells, a, b);
    int way = wd_flow_way(vec_sub(b, a));
    double sum = 0, offset = 0.5 * (trip->lattice->size - 1);
    for (uint32_t i = 0; i < samples; i++) {
        vec at = wd_to_cells(cells, vec_add_scaled(a, vec_sub(b, a), (i + 0.5) / samples));
        sum += wd_flow_surcharge(trip, (int)clamp(at.x - offset, 0, cells->width - 1),
                                 (int)clamp(at.y - offset, 0, cells->height - 1), way);
    }
    return samples > 0 ? sum / samples * vec_distance(a, b) : 0;
}
