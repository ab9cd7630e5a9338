// Jump point search (Harabor and Grastien, 2011) without corner cutting. Straight runs are scanned 64 nodes at a time,
// and the jump points that a diagonal finds are reached from its start, so the diagonal itself stays out of the heap.
#include "nav/search.h"

#include <stdlib.h>

// The steps along a row to the next jump point, or 0 if a wall comes first. A jump point is where a neighbouring row
// opens up after being blocked, or `target`, which is -2 if it is not in this row.
static inline int scan_forwards(const wd_bits *blocked, int x, int y, int target)
{
    const uint64_t *row = wd_bits_row(blocked, y), *above = row - blocked->stride, *below = row + blocked->stride;
    int at = (x + 1) >> 6;
    for (uint64_t mask = ~UINT64_C(0) << ((x + 1) & 63);; at++, mask = ~UINT64_C(0)) {
        uint64_t opens = (~above[at] & (above[at] << 1 | above[at - 1] >> 63)) |
                         (~below[at] & (below[at] << 1 | below[at - 1] >> 63));
        uint64_t stops = (opens | row[at]) & mask;
        if (!stops) continue;
        int bit = (int)wd_lowest_bit(stops), stop = at * 64 + bit;
        if (target > x && target <= stop) return target - x;
        return row[at] >> bit & 1 ? 0 : stop - x;
    }
}

static inline int scan_backwards(const wd_bits *blocked, int x, int y, int target)
{
    const uint64_t *row = wd_bits_row(blocked, y), *above = row - blocked->stride, *below = row + blocked->stride;
    int at = (x - 1) >> 6;
    for (uint64_t mask = ~UINT64_C(0) >> (63 - ((x - 1) & 63));; at--, mask = ~UINT64_C(0)) {
        uint64_t opens = (~above[at] & (above[at] >> 1 | above[at + 1] << 63)) |
                         (~below[at] & (below[at] >> 1 | below[at + 1] << 63));
        uint64_t stops = (opens | row[at]) & mask;
        if (!stops) continue;
        int bit = (int)wd_highest_bit(stops), stop = at * 64 + bit;
        if (target < x && target >= stop) return x - target;
        return row[at] >> bit & 1 ? 0 : x - stop;
    }
}

typedef struct jumper {
    wd_search *search;
    const wd_lattice *lattice;
    wd_node from;
    int target_x, target_y;
    unsigned scans;
} jumper;

static inline void jump_across(jumper *jump, int x, int y, int dx, double cost)
{
    const wd_bits *rows = &jump->lattice->blocked;
    int target = y == jump->target_y ? jump->target_x : -2;
    int steps = dx > 0 ? scan_forwards(rows, x, y, target) : scan_backwards(rows, x, y, target);
    if (steps) wd_search_reach(jump->search, x + dx * steps, y, cost + steps, jump->from);
}

static inline void jump_down(jumper *jump, int x, int y, int dy, double cost)
{
    const wd_bits *columns = &jump->lattice->blocked_by_column;
    int target = x == jump->target_x ? jump->target_y : -2;
    int steps = dy > 0 ? scan_forwards(columns, y, x, target) : scan_backwards(columns, y, x, target);
    if (steps) wd_search_reach(jump->search, x, y + dy * steps, cost + steps, jump->from);
}

static void jump_diagonally(jumper *jump, int x, int y, int dx, int dy, double cost)
{
    for (; wd_can_step(jump->lattice, x, y, dx, dy); jump->scans++) {
        x += dx;
        y += dy;
        cost += WD_DIAGONAL;
        if (x == jump->target_x && y == jump->target_y) {
            wd_search_reach(jump->search, x, y, cost, jump->from);
            return;
        }
        jump_across(jump, x, y, dx, cost);
        jump_down(jump, x, y, dy, cost);
    }
}

unsigned wd_jump_from(wd_search *search, wd_node node, wd_node parent, double cost)
{
    const wd_lattice *lattice = search->lattice;
    jumper jump = {search, lattice, node, wd_node_x(search->start), wd_node_y(search->start), 8};
    int x = wd_node_x(node), y = wd_node_y(node), came_x = x - wd_node_x(parent), came_y = y - wd_node_y(parent);
    // The last part of the way here was straight, along the longer axis.
    int dx = abs(came_x) > abs(came_y) ? wd_sign(came_x) : 0, dy = dx ? 0 : wd_sign(came_y);
    if (dx) jump_across(&jump, x, y, dx, cost);
    if (dy) jump_down(&jump, x, y, dy, cost);
    for (int side = -1; side <= 1; side += 2) {
        if (node == parent) {
            jump_across(&jump, x, y, side, cost);
            jump_down(&jump, x, y, side, cost);
            jump_diagonally(&jump, x, y, side, -1, cost);
            jump_diagonally(&jump, x, y, side, 1, cost);
        } else if (dx && wd_is_open(lattice, x, y + side) && !wd_is_open(lattice, x - dx, y + side)) {
            jump_down(&jump, x, y, side, cost);
            jump_diagonally(&jump, x, y, dx, side, cost);
        } else if (dy && wd_is_open(lattice, x + side, y) && !wd_is_open(lattice, x + side, y - dy)) {
            jump_across(&jump, x, y, side, cost);
            jump_diagonally(&jump, x, y, side, dy, cost);
        }
    }
    return jump.scans / 4;
}
