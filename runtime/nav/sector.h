// The tables of the hierarchy, after HPA* (Botea, Müller and Schaeffer, 2004). A lattice is cut into sectors, and
// neighbours share their border line. A few nodes of each line are crossings, and so are the ends of portals. A sector
// has the costs between its crossings, and for every node the direction to each. All that is a pure function of the
// cells, and is worked out when it is first needed.
#pragma once

#include "base/simd.h"
#include "nav/lattice.h"

enum { WD_SECTOR_SHIFT = 5, WD_SECTOR = 1 << WD_SECTOR_SHIFT, WD_SECTOR_SIDE = WD_SECTOR + 1 };
enum { WD_SECTOR_NODES = WD_SECTOR_SIDE * WD_SECTOR_SIDE };
enum { WD_WAYS_A_WORD = 10, WD_WAY_WORDS = (WD_SECTOR_NODES + WD_WAYS_A_WORD - 1) / WD_WAYS_A_WORD };
enum { WD_CROSSING_DEPTH = 3 }; ///< How far to each side of a line the choice of its crossings looks.

struct wd_sector {
    uint64_t digest;       ///< Of what it was made from.
    uint64_t ends_version; ///< The lattice's, when the slots were numbered.
    uint32_t count;
    bool is_doubted; ///< There has been an edit near it.
    int left, top;
    wd_node *nodes;  ///< The crossings,
    uint32_t *slots; ///< and a number for each that is the same in all sectors that have it.
    float *costs;    ///< From each to each, in cells; infinite if there is no way inside the sector.
    uint32_t *ways;  ///< By crossing, then by node: three bits each.
};

/// The steps that those stand for. A node that has no way has the first.
static const int WD_STEP_X[8] = {-1, 1, 0, 0, -1, 1, -1, 1}, WD_STEP_Y[8] = {0, 0, -1, 1, -1, -1, 1, 1};

static inline int wd_sectors_along(int nodes) { return (nodes + WD_SECTOR - 1) / WD_SECTOR; }
static inline uint32_t wd_sector_of(const wd_lattice *lattice, wd_node node)
{
    return (uint32_t)(wd_node_y(node) / WD_SECTOR * lattice->sectors_across + wd_node_x(node) / WD_SECTOR);
}
static inline bool wd_sector_has(const wd_sector *sector, wd_node node)
{
    return (unsigned)(wd_node_x(node) - sector->left) <= WD_SECTOR &&
           (unsigned)(wd_node_y(node) - sector->top) <= WD_SECTOR;
}
/// The sectors, by column and row, whose tables depend on a box of cells.
wd_box wd_sectors_near(const wd_cells *cells, int size, wd_box box);

/// Good until the lattice next catches up with an edit.
wend_status wd_sector_get(wend_grid *grid, wd_lattice *lattice, uint32_t index, const wd_sector **out);
void wd_doubt_sectors(wd_lattice *lattice, wd_box cells);
/// Only a few of them, which is all after a small edit.
wend_status wd_renew_doubted(wend_grid *grid, wd_lattice *lattice);
void wd_free_sectors(wd_heap *heap, wd_lattice *lattice);
size_t wd_slot_count(const wd_lattice *lattice);
/// For a node on a line or the end of a portal. Of any other, it gives some slot.
uint32_t wd_slot_of(const wd_lattice *lattice, wd_node node);
/// The count if the node is none of its crossings.
uint32_t wd_find_crossing(const wd_sector *sector, wd_node node);
/// These follow the directions from an open node of the sector to a crossing. The cost is in cells, or infinite.
double wd_cost_to_crossing(const wd_lattice *lattice, const wd_sector *sector, wd_node from, uint32_t crossing);
/// Lists both ends and the nodes at which the way turns, for which there must be room. False if there is no way.
bool wd_walk_to_crossing(const wd_lattice *lattice, const wd_sector *sector, wd_node from, uint32_t crossing,
                         wd_array *turns);

/// crossings.c: writes those of the sector that starts at that node, and returns how many there are.
uint32_t wd_list_crossings(const wd_lattice *lattice, int left, int top, wd_node nodes[WD_SECTOR_NODES]);

// The sweeps work on the sector with a border of one node. Sums are whole numbers, or directions could loop.
enum { WD_SWEEP_SIDE = WD_SECTOR_SIDE + 2, WD_SWEEP_NODES = WD_SWEEP_SIDE * WD_SWEEP_SIDE, WD_NO_WAY = 1 << 29 };
enum { WD_WEST, WD_NORTH, WD_NORTH_WEST, WD_NORTH_EAST, WD_EDGES };

typedef struct wd_sweep {
    uint32_t distances[WD_SWEEP_NODES * WD_MAX_LANES];
    uint32_t edges[WD_SWEEP_NODES][WD_EDGES]; ///< Above WD_NO_WAY where there is no step.
    float costs[WD_SWEEP_NODES];              ///< 0 where it is blocked.
    wd_node nodes[WD_SECTOR_NODES];
    uint32_t places[WD_SECTOR_NODES]; ///< Of those.
    float unit;                       ///< Of the distances, in cells.
} wd_sweep;

/// Fills in the costs and ways of a sector.
typedef void wd_sweep_kernel(wd_sweep *sweep, wd_sector *sector);
