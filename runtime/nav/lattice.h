// Where discs of one class and size can stand, and which of those places are connected.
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

/// One direction of a portal that is open to the lattice.
typedef struct wd_arc {
    wd_node from, to;
    wend_portal_id portal;
    bool is_reversed; ///< It leads from the portal's second cell to its first.
    double cost;      ///< In cells.
} wd_arc;

typedef struct wd_sector wd_sector;

typedef struct wd_lattice {
    const wend_grid *grid;
    const wd_cells *cells;
    int size;
    bool serves_world;
    wd_bits blocked, blocked_by_column;
    uint64_t edits, rules; ///< The view's count and the digest of the rules when it last caught up.
    uint64_t last_use;
    struct wd_lattice *next;

    wd_array arcs; ///< Of wd_arc, by where they lead.
    wd_array ends; ///< Of wd_node: where any starts or ends, in order.
    wd_box exits;
    double least_arc;
    uint64_t ends_version;
    bool has_arcs_listed;

    wd_sector **sectors; ///< Each is NULL until it is needed, and so is the list.
    int sectors_across, sectors_down;
    uint32_t doubted[8], doubted_count; ///< The first sectors put in doubt since wd_renew_doubted.

    // Regions: each tile numbers its own connected components, and components that meet at tile edges are joined.
    uint8_t *components;       ///< By tile, then by node; 0 where blocked.
    uint8_t *component_counts; ///< By tile.
    uint32_t *first_component; ///< By tile: where its components start in `regions`.
    wd_array regions;          ///< Of uint32_t by component, and then as many flags: which regions are in reach.
    wd_node reach_from;        ///< Those are for this region and the next radius, or WD_NO_NODE.
    double reach_radius;
    bool is_joined;
} wd_lattice;

/// The size of lattice for a radius; 0 if the disc is wider than the grid.
int wd_lattice_size(const wd_cells *cells, double radius);
/// Good until the grid is edited or asked for another. Its caches must have been opened.
wend_status wd_lattice_get(wend_grid *grid, const wd_cells *cells, int size, wd_lattice **out);
void wd_lattice_free(wd_heap *heap, wd_lattice *lattice);
/// The nearest node that the disc can go straight to, or WD_NO_NODE.
wd_node wd_node_near(const wd_lattice *lattice, vec point, double radius);

static inline bool wd_is_open(const wd_lattice *lattice, int x, int y) { return !wd_bit(&lattice->blocked, x, y); }

static inline vec wd_node_point(const wd_lattice *lattice, wd_node node)
{
    return wd_from_cells(lattice->cells,
                         (vec){wd_node_x(node) + 0.5 * lattice->size, wd_node_y(node) + 0.5 * lattice->size});
}

/// Of an open node.
static inline float wd_node_cost(const wd_lattice *lattice, int x, int y)
{
    return wd_route_cost(lattice->cells, wd_cell_index(lattice->cells, x + lattice->size / 2, y + lattice->size / 2));
}

#define WD_DIAGONAL 1.4142135623730951

/// The length of the shortest 8-way path in the open.
static inline double wd_octile(int across, int down)
{
    return across + down + (WD_DIAGONAL - 2) * wd_min(across, down);
}
static inline double wd_octile_to_box(wd_box box, int x, int y)
{
    return wd_octile(wd_max(wd_max(box.x0 - x, x - box.x1), 0), wd_max(wd_max(box.y0 - y, y - box.y1), 0));
}
static inline wd_box wd_node_box(wd_node node)
{
    return (wd_box){wd_node_x(node), wd_node_y(node), wd_node_x(node), wd_node_y(node)};
}

static inline unsigned wd_place_in_tile(int x, int y)
{
    return (unsigned)((y & (WD_TILE - 1)) << WD_TILE_SHIFT | (x & (WD_TILE - 1)));
}

// regions.c
/// Those who walk from one node, and what they can get to.
typedef struct wd_reach {
    const wd_lattice *lattice;
    uint32_t region;
    const uint32_t *flags; ///< By region; NULL without portals.
} wd_reach;

/// Good until the next is made of that lattice.
wd_reach wd_reach_from(wd_lattice *lattice, wd_node start, double radius, bool uses_portals);
/// For an open node.
bool wd_reaches(const wd_reach *reach, wd_node node);
/// The node in reach that is nearest to a point. Adds what that took to `work`.
wd_node wd_nearest_in_reach(const wd_reach *reach, vec point, uint64_t *work);
void wd_number_components(wd_lattice *lattice, int tile_x, int tile_y);
wend_status wd_join_components(wd_heap *heap, wd_lattice *lattice);

// arcs.c
wend_status wd_list_arcs(wd_heap *heap, wd_lattice *lattice);
/// Where the first end that is not before that node is.
size_t wd_seek_end(const wd_lattice *lattice, wd_node node);
/// The first arc that leads to the node, or NULL. Any others follow it.
const wd_arc *wd_first_arc_to(const wd_lattice *lattice, wd_node node);
#define WD_EACH_ARC_TO(arc, lattice, node)                                                                             \
    for (const wd_arc *arc = wd_first_arc_to(lattice, node);                                                           \
         arc && arc < WD_ITEMS(wd_arc, (lattice)->arcs) + (lattice)->arcs.count && arc->to == (node); arc++)
/// The centres of the cells that it leads from and to.
void wd_arc_points(const wd_lattice *lattice, const wd_arc *arc, vec points[2]);
bool wd_arc_fits(const wd_lattice *lattice, const wd_arc *arc, double radius);
/// The cheapest that fits, or NULL.
const wd_arc *wd_best_arc(const wd_lattice *lattice, wd_node from, wd_node to, double radius);
