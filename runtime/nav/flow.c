#include "nav/flow.h"

// What a step costs on top of its length, for each route that comes the other way.
#define IN_SINGLE_FILE 1.0f
#define ABREAST 0.3f
#define ASLANT 0.7f     // A route that is an eighth of a turn off head-on counts as this share.
#define CROWDING 0.005f // For each route in any direction.
#define WRONG_SIDE 3.0f // Along a wall on the left, where others pass. So streams keep right.
// Further than two nodes from walls, avoiders just steer round each other, unless MANY routes make a stream there.
enum { MANY = 8 };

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
    flows->routes = 0;
    WD_FREE_ARRAYS(heap, &flows->pages, &flows->nodes, &flows->open);
}

int wd_flow_way(vec direction)
{
    const double tangent = 0.41421356; // Of a sixteenth of a turn.
    // By whether it is level or upright, and then by its quadrant: the processor could predict no branch here.
    static const uint8_t ways[4][4] = {{5, 7, 3, 1}, {4, 0, 4, 0}, {6, 6, 2, 2}, {4, 0, 4, 0}};
    const vec size = vec_unsigned(direction);
    return ways[(size.y <= tangent * size.x) + 2 * (size.x <= tangent * size.y)]
               [(direction.x > 0) + 2 * (direction.y > 0)];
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

// NULL where nothing has been counted.
static inline const wd_flow_cell *cell_under(const wd_flows *flows, const wd_cells *cells, vec point)
{
    vec at = wd_to_cells(cells, point);
    int x = (int)clamp(at.x, 0, cells->width - 1), y = (int)clamp(at.y, 0, cells->height - 1);
    const wd_flow_cell *page = flows->pages.count > 0 ? page_at(flows, cells, x, y) : NULL;
    return page ? &page[wd_place_in_tile(x, y)] : NULL;
}

void wd_prefetch_flow(const wd_flows *flows, const wd_cells *cells, vec point)
{
    wd_prefetch(cell_under(flows, cells, point));
}

wd_streams wd_streams_at(const wd_flows *flows, const wd_cells *cells, vec point, vec direction)
{
    const wd_flow_cell *cell = vec_is_zero(direction) ? NULL : cell_under(flows, cells, point);
    if (!cell) return (wd_streams){0, 0};
    const uint16_t *ways = cell->ways;
    const int way = wd_flow_way(direction);
    return (wd_streams){ways[(way + 7) & 7] + ways[way] + ways[(way + 1) & 7],
                        ways[(way + 3) & 7] + ways[(way + 4) & 7] + ways[(way + 5) & 7]};
}

static inline const wd_flow_cell *cell_at(const wd_trip *trip, int x, int y)
{
    static const wd_flow_cell empty;
    const wd_flow_cell *page = wd_is_inside(trip->cells, x, y) ? page_at(trip->flows, trip->cells, x, y) : NULL;
    return page ? &page[wd_place_in_tile(x, y)] : &empty;
}

/// What the surcharges of a node are made of.
typedef struct spot {
    const uint16_t *ways;
    float in_any_way, for_oncoming; ///< The second is 0 where avoiders just steer round each other.
    unsigned open, wrong_side;      ///< Bits, by way.
} spot;

static inline unsigned turned(unsigned ways, int eighths) { return (ways | ways << 8) >> eighths & 0xff; }

static inline spot spot_at(const wd_trip *trip, int x, int y)
{
    const wd_lattice *lattice = trip->lattice;
    const wd_bits *blocked = &lattice->blocked;
    const wd_flow_cell *middle = cell_at(trip, x + lattice->size / 2, y + lattice->size / 2);
    uint32_t toll = middle->toll;
    for (int j = y; lattice->size > 1 && j < y + lattice->size; j++)
        for (int i = x; i < x + lattice->size; i++)
            toll = cell_at(trip, i, j)->toll > toll ? cell_at(trip, i, j)->toll : toll;
    unsigned up = wd_five_bits(blocked, x, y - 1), row = wd_five_bits(blocked, x, y),
             down = wd_five_bits(blocked, x, y + 1);
    unsigned open =
        ~((row >> 3 & 1) | (down >> 2 & 2) | (down & 4) | (down & 2) << 2 | (row & 2) << 3 | (up & 14) << 4) & 0xff;
    spot here = {middle->ways, (float)toll, 0, open, 0};
    int all = 0;
    for (int way = 0; way < 8; way++) all += here.ways[way];
    if (all == 0 || (all < MANY && !(up | row | down | wd_five_bits(blocked, x, wd_max(y - 2, -1)) |
                                     wd_five_bits(blocked, x, wd_min(y + 2, blocked->height)))))
        return here;
    bool is_narrow = !(open & 0x11) || !(open & 0x44);
    here.in_any_way += CROWDING * (float)all;
    here.for_oncoming = is_narrow && 4 * trip->radius > lattice->size * trip->cells->cell ? IN_SINGLE_FILE : ABREAST;
    here.wrong_side = ~turned(open, 2) & turned(open, 6);
    return here;
}

static inline float surcharge(const spot *here, int way)
{
    const uint16_t *ways = here->ways;
    float oncoming = (float)ways[(way + 4) & 7] + ASLANT * (float)(ways[(way + 3) & 7] + ways[(way + 5) & 7]);
    return here->in_any_way + here->for_oncoming * oncoming + WRONG_SIDE * (float)(here->wrong_side >> way & 1);
}

void wd_surcharges_at(const wd_trip *trip, int x, int y, wd_surcharges *out)
{
    spot here = spot_at(trip, x, y);
    out->open = here.open;
#pragma GCC unroll 8
    for (int way = 0; way < 8; way++) out->by_way[way] = surcharge(&here, way);
}

double wd_line_surcharge(const wd_trip *trip, vec a, vec b, double most)
{
    enum { SAMPLES_A_STEP = 2 };
    const wd_cells *cells = trip->cells;
    uint32_t samples = SAMPLES_A_STEP * wd_flow_steps(cells, a, b);
    if (samples == 0) return 0;
    int way = wd_flow_way(vec_sub(b, a));
    double sum = 0, here = 0, offset = 0.5 * (trip->lattice->size - 1), length = vec_distance(a, b) / samples;
    vec start = vec_sub(wd_to_cells(cells, a), (vec){offset, offset}),
        step = vec_scale(vec_sub(b, a), cells->per_cell / samples);
    wd_node last = WD_NO_NODE;
    for (uint32_t i = 0; i < samples && sum <= most; i++) {
        vec at = vec_add_scaled(start, step, i + 0.5);
        int x = (int)clamp(at.x, 0, cells->width - 1), y = (int)clamp(at.y, 0, cells->height - 1);
        if (wd_node_at(x, y) != last) {
            spot node = spot_at(trip, x, y);
            here = length * surcharge(&node, way);
        }
        last = wd_node_at(x, y);
        sum += here;
    }
    return sum;
}
