// Traffic as a route sees it: how many live routes pass each cell in each direction, and who stands there.
#pragma once

#include "nav/trip.h"

/// The step of each way.
static const int WD_FLOW_X[8] = {1, 1, 0, -1, -1, -1, 0, 1}, WD_FLOW_Y[8] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct wd_flow_cell {
    uint16_t ways[8]; ///< By eighths of a turn from the x axis.
    uint32_t toll;    ///< For those that stand there, in cells of walking.
} wd_flow_cell;

struct wd_flows {
    wd_array pages;       ///< Of wd_flow_cell *, by tile. Each is NULL until it is needed.
    uint32_t routes;      ///< How many are counted.
    wd_array nodes, open; ///< Working memory,
    uint16_t round;       ///< and which search last wrote to it.
};

/// After this, adding to those cells cannot fail.
wend_status wd_reserve_flows(wd_heap *heap, wd_flows *flows, const wd_cells *cells, wd_box box);
void wd_free_flows(wd_heap *heap, wd_flows *flows);

/// A line is counted in steps of at most a cell.
uint32_t wd_flow_steps(const wd_cells *cells, vec a, vec b);
wend_status wd_reserve_flow_line(wd_heap *heap, wd_flows *flows, const wd_cells *cells, vec a, vec b);
/// Counts the steps from `first` up to `end` once more, or with -1 once less.
void wd_add_flow(wd_flows *flows, const wd_cells *cells, vec a, vec b, uint32_t first, uint32_t end, int sign);
void wd_add_toll(wd_flows *flows, const wd_cells *cells, wd_box box, int toll);

/// How many routes lead through a cell in about a direction, and how many against it.
typedef struct wd_streams {
    double along, oncoming;
} wd_streams;

wd_streams wd_streams_at(const wd_flows *flows, const wd_cells *cells, vec point, vec direction);

void wd_prefetch_flow(const wd_flows *flows, const wd_cells *cells, vec point);

/// What traffic adds to the cost of a cell's length of walking at a node, as a share of it.
typedef struct wd_surcharges {
    float by_way[8];
    unsigned open; ///< Bits: the ways in which the next node is open.
} wd_surcharges;

void wd_surcharges_at(const wd_trip *trip, int x, int y, wd_surcharges *out);
int wd_flow_way(vec direction);

/// detour.c: if traffic makes the start of the finished route dear, finds a better one. `out` gets whether it looked.
wend_status wd_go_round_traffic(wd_heap *heap, wd_trip *trip, wd_flows *flows, bool is_held_up, bool *out);
