// Connected regions. A diagonal move needs both cells beside it, so four neighbours decide what is connected.
#include "base/status.h"
#include "nav/lattice.h"

#include <string.h>

// The open nodes among 16 of a row, as bits.
static unsigned open_bits(const wd_bits *blocked, int x, int y)
{
    return y < blocked->height ? (unsigned)(~wd_bits_row(blocked, y)[x >> 6] >> (x & 63)) & 0xffff : 0;
}

// Spreads `seeds` through the runs of `open` that they lie in.
static unsigned fill_runs(unsigned seeds, unsigned open)
{
    unsigned up = open, down = open;
    for (int shift = 1; shift < WD_TILE; shift *= 2) {
        seeds |= (up & seeds << shift) | (down & seeds >> shift);
        up &= up << shift;
        down &= down >> shift;
    }
    return seeds;
}

// Takes the component that holds these seeds out of `open`, and numbers it.
static void flood(unsigned *open, uint8_t *components, int y, unsigned seeds, uint8_t number)
{
    seeds &= open[y];
    if (!seeds) return;
    unsigned run = fill_runs(seeds, open[y]);
    open[y] &= ~run;
    for (unsigned bits = run; bits; bits &= bits - 1) components[y * WD_TILE + (int)wd_lowest_bit(bits)] = number;
    if (y > 0) flood(open, components, y - 1, run, number);
    if (y + 1 < WD_TILE) flood(open, components, y + 1, run, number);
}

void wd_number_components(wd_lattice *lattice, int tile_x, int tile_y)
{
    size_t tile = wd_tile_of(lattice->cells, tile_x * WD_TILE, tile_y * WD_TILE);
    uint8_t *components = memset(lattice->components + tile * WD_TILE * WD_TILE, 0, WD_TILE * WD_TILE), count = 0;
    unsigned open[WD_TILE];
    for (int y = 0; y < WD_TILE; y++) open[y] = open_bits(&lattice->blocked, tile_x * WD_TILE, tile_y * WD_TILE + y);
    for (int y = 0; y < WD_TILE; y++)
        while (open[y]) flood(open, components, y, open[y] & (0 - open[y]), ++count);
    lattice->component_counts[tile] = count;
}

static uint32_t component_at(const wd_lattice *lattice, int x, int y)
{
    size_t tile = wd_tile_of(lattice->cells, x, y);
    return lattice->first_component[tile] + lattice->components[tile * WD_TILE * WD_TILE + wd_place_in_tile(x, y)] - 1;
}

static uint32_t root_of(uint32_t *parents, uint32_t component)
{
    while (parents[component] != component) component = parents[component] = parents[parents[component]];
    return component;
}

static void join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[a > b ? a : b] = a > b ? b : a;
}

// The first node of each run where an edge is open on both sides.
static unsigned crossings(const wd_bits *blocked, int along, int across)
{
    unsigned both = across > 0 ? open_bits(blocked, along, across) & open_bits(blocked, along, across - 1) : 0;
    return both & ~(both << 1);
}

wend_status wd_join_components(wd_heap *heap, wd_lattice *lattice)
{
    const wd_cells *cells = lattice->cells;
    uint32_t count = 0;
    for (int tile = 0; tile < cells->tiles_across * cells->tiles_down; tile++) {
        lattice->first_component[tile] = count;
        count += lattice->component_counts[tile];
    }
    lattice->regions.count = 0;
    WD_TRY(wd_array_reserve(heap, &lattice->regions, sizeof(uint32_t), 2 * (size_t)count));
    lattice->regions.count = count;
    uint32_t *parents = lattice->regions.items;
    for (uint32_t component = 0; component < count; component++) parents[component] = component;
    for (int y = 0; y < cells->height; y += WD_TILE) {
        for (int x = 0; x < cells->width; x += WD_TILE) {
            for (unsigned bits = crossings(&lattice->blocked, x, y); bits; bits &= bits - 1) {
                int at = x + (int)wd_lowest_bit(bits);
                join(parents, component_at(lattice, at, y), component_at(lattice, at, y - 1));
            }
            for (unsigned bits = crossings(&lattice->blocked_by_column, y, x); bits; bits &= bits - 1) {
                int at = y + (int)wd_lowest_bit(bits);
                join(parents, component_at(lattice, x, at), component_at(lattice, x - 1, at));
            }
        }
    }
    for (uint32_t component = 0; component < count; component++)
        parents[component] = parents[parents[component]]; // Parents come first.
    lattice->is_joined = true;
    lattice->reach_from = WD_NO_NODE;
    return WEND_OK;
}

static uint32_t region_of(const wd_lattice *lattice, wd_node node)
{
    return ((const uint32_t *)lattice->regions.items)[component_at(lattice, wd_node_x(node), wd_node_y(node))];
}

wd_reach wd_reach_from(wd_lattice *lattice, wd_node start, double radius, bool uses_portals)
{
    wd_reach reach = {lattice, region_of(lattice, start), NULL};
    if (!uses_portals || lattice->arcs.count == 0) return reach;
    uint32_t *flags = WD_ITEMS(uint32_t, lattice->regions) + lattice->regions.count;
    reach.flags = flags;
    if (lattice->reach_from == reach.region && lattice->reach_radius == radius) return reach;
    lattice->reach_from = reach.region;
    lattice->reach_radius = radius;
    memset(flags, 0, lattice->regions.count * sizeof *flags);
    flags[reach.region] = true;
    // Passes go either way in turn, so that a stack of floors takes few of them.
    for (size_t pass = 0, count = lattice->arcs.count, gained = 1; gained > 0; pass++) {
        gained = 0;
        for (size_t i = 0; i < count; i++) {
            const wd_arc *arc = WD_ITEMS(wd_arc, lattice->arcs) + (pass % 2 ? count - 1 - i : i);
            uint32_t *beyond = &flags[region_of(lattice, arc->to)];
            if (*beyond || !flags[region_of(lattice, arc->from)] || !wd_arc_fits(lattice, arc, radius)) continue;
            *beyond = true;
            gained++;
        }
    }
    return reach;
}

static bool has_region(const wd_reach *reach, uint32_t region)
{
    return reach->flags ? reach->flags[region] : region == reach->region;
}

bool wd_reaches(const wd_reach *reach, wd_node node) { return has_region(reach, region_of(reach->lattice, node)); }

typedef struct nearest_node {
    vec to; ///< In nodes.
    double square;
    wd_node node;
} nearest_node;

// Returns whether it had to look at the nodes.
static bool look_in_tile(const wd_reach *reach, int left, int top, nearest_node *best)
{
    const wd_lattice *lattice = reach->lattice;
    size_t tile = wd_tile_of(lattice->cells, left, top);
    const uint32_t *regions = WD_ITEMS(uint32_t, lattice->regions) + lattice->first_component[tile];
    bool has_any = false;
    for (int i = 0; i < lattice->component_counts[tile]; i++) has_any |= has_region(reach, regions[i]);
    double distance =
        has_any ? wd_box_distance((wd_box){left, top, left + WD_TILE - 2, top + WD_TILE - 2}, best->to) : 0;
    if (!has_any || distance * distance >= best->square) return false;
    const uint8_t *component = lattice->components + tile * WD_TILE * WD_TILE;
    for (int y = top; y < top + WD_TILE; y++) {
        for (int x = left; x < left + WD_TILE; x++, component++) {
            vec way = vec_sub((vec){x, y}, best->to);
            if (!*component || vec_dot(way, way) >= best->square || !has_region(reach, regions[*component - 1]))
                continue;
            best->square = vec_dot(way, way);
            best->node = wd_node_at(x, y);
        }
    }
    return true;
}

wd_node wd_nearest_in_reach(const wd_reach *reach, vec point, uint64_t *work)
{
    enum { TILE_WORK = 4 };
    const wd_cells *cells = reach->lattice->cells;
    double half = 0.5 * reach->lattice->size;
    nearest_node best = {vec_sub(wd_to_cells(cells, point), (vec){half, half}), INFINITY, WD_NO_NODE};
    int home_x = (int)clamp(best.to.x, 0, cells->width - 1) / WD_TILE,
        home_y = (int)clamp(best.to.y, 0, cells->height - 1) / WD_TILE;
    int ring = 0;
    for (; ring < wd_max(cells->tiles_across, cells->tiles_down) && (ring - 1) * WD_TILE < sqrt(best.square); ring++) {
        for (int y = wd_max(home_y - ring, 0); y <= wd_min(home_y + ring, cells->tiles_down - 1); y++) {
            int stride = y == home_y - ring || y == home_y + ring ? 1 : 2 * ring;
            for (int x = home_x - ring; x <= home_x + ring; x += stride)
                if (x >= 0 && x < cells->tiles_across)
                    *work += TILE_WORK * look_in_tile(reach, x * WD_TILE, y * WD_TILE, &best);
        }
    }
    *work += (uint64_t)(ring * ring / 8);
    return best.node;
}
