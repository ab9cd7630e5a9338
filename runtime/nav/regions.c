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
    WD_TRY(wd_array_reserve(heap, &lattice->regions, sizeof(uint32_t), count));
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
    return WEND_OK;
}

uint32_t wd_region_of(const wd_lattice *lattice, wd_node node)
{
    return ((const uint32_t *)lattice->regions.items)[component_at(lattice, wd_node_x(node), wd_node_y(node))];
}
