// Where discs of one size can stand, and which of those places are connected.
//
// A disc that is up to `size` cells wide stands in the middle of a free square of that size. Node (x, y) is the square
// that starts at that cell. A lattice is a cache: it catches up with the grid's edits when it is next asked for.
#pragma once

#include "terrain/grid.h"

typedef uint32_t wd_node; ///< y << 16 | x
#define WD_NO_NODE UINT32_MAX

static inline wd_node wd_node_at(int x, int y) { return (uint32_t)y << 16 | (uint32_t)x; }
static inline int wd_node_x(wd_node node) { return (int)(node & 0xffff); }
static inline int wd_node_y(wd_node node) { return (int)(node >> 16); }

typedef struct wd_lattice {
    const wd_cells *cells;
    int size;
    wd_bits blocked, blocked_by_column;
    uint64_t edits; ///< The grid's count when it last caught up.
    uint64_t last_use;

    // Regions: each tile numbers its own connected components, and components that meet at tile edges are joined.
    uint8_t *components;       ///< By tile, then by node; 0 where blocked.
    uint8_t *component_counts; ///< By tile.
    uint32_t *first_component; ///< By tile: where its components start in `regions`.
    wd_array regions;          ///< Of uint32_t.
    bool is_joined;
} wd_lattice;

/// The size of lattice for a radius; 0 if the disc is wider than the grid.
int wd_lattice_size(const wd_cells *cells, double radius);
/// Good until the grid is edited or asked for another size.
wend_status wd_lattice_get(wend_grid *grid, int size, wd_lattice **out);

static inline bool wd_is_open(const wd_lattice *lattice, int x, int y) { return !wd_bit(&lattice->blocked, x, y); }

static inline vec wd_node_point(const wd_lattice *lattice, wd_node node)
{
    return wd_from_cells(lattice->cells,
                         (vec){wd_node_x(node) + 0.5 * lattice->size, wd_node_y(node) + 0.5 * lattice->size});
}

static inline double wd_node_cost(const wd_lattice *lattice, int x, int y)
{
    return wd_ground_cost(lattice->cells, x + lattice->size / 2, y + lattice->size / 2);
}

static inline size_t wd_tile_of(const wd_cells *cells, int x, int y)
{
    return (size_t)(y >> WD_TILE_SHIFT) * (size_t)cells->tiles_across + (size_t)(x >> WD_TILE_SHIFT);
}

static inline unsigned wd_place_in_tile(int x, int y)
{
    return (unsigned)((y & (WD_TILE - 1)) << WD_TILE_SHIFT | (x & (WD_TILE - 1)));
}

/// Two open nodes are connected if these are equal.
uint32_t wd_region_of(const wd_lattice *lattice, wd_node node);
void wd_number_components(wd_lattice *lattice, int tile_x, int tile_y);
wend_status wd_join_components(wd_heap *heap, wd_lattice *lattice);
