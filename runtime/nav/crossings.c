// Choosing the crossings of a sector. Each stretch of a border line gets one for each group of its nodes that connect
// near the line on both sides, so that no way is lost and none is much longer.
#include "nav/sector.h"

#include <stdlib.h>

enum { STRETCH = 8, SPILL = 2 }; // Nodes along the line: of a stretch, and beyond it through which they may connect.
enum { ROW_BITS = 16 }; // A window on one side of the line is a word, with a row of this many bits for each depth.
#define DEAD_SIDE 4.0f  // A wall beside a node counts as this many times the node's cost.

typedef struct line {
    const wd_lattice *lattice;
    bool is_upright;
    int at, start; ///< Its row or column, and where along that it starts.
} line;

static wd_node node_of(const line *one, int along, int depth)
{
    return one->is_upright ? wd_node_at(one->at + depth, one->start + along)
                           : wd_node_at(one->start + along, one->at + depth);
}

// A bit for each open node of the sector's side, that far from the line.
static uint64_t open_row(const line *one, int depth)
{
    const wd_bits *blocked = one->is_upright ? &one->lattice->blocked_by_column : &one->lattice->blocked;
    if (one->at + depth >= blocked->height) return 0;
    const uint64_t *words = wd_bits_row(blocked, one->at + depth) + (one->start >> 6);
    uint64_t bits = one->start & 63 ? words[0] >> WD_SECTOR | words[1] << WD_SECTOR : words[0];
    return ~bits & ((UINT64_C(1) << WD_SECTOR_SIDE) - 1);
}

static uint64_t flood(uint64_t reached, uint64_t open)
{
    for (uint64_t before = 0; reached != before;) {
        before = reached;
        reached |= (reached << 1 | reached >> 1 | reached << ROW_BITS | reached >> ROW_BITS) & open;
    }
    return reached;
}

static float cost_of(const line *one, int along, int depth)
{
    wd_node node = node_of(one, along, depth);
    return wd_node_cost(one->lattice, wd_node_x(node), wd_node_y(node));
}

// The cheapest to cross, and of those the nearest to the middle of the group.
static int best_of(const line *one, const uint64_t *rows, uint64_t group)
{
    int best = 0, twice_middle = (int)(wd_lowest_bit(group) + wd_highest_bit(group));
    float least = INFINITY;
    for (; group; group &= group - 1) {
        int along = (int)wd_lowest_bit(group);
        float own = cost_of(one, along, 0), cost = 2 * own;
        for (int side = -1; side <= 1; side += 2)
            cost += rows[side] >> along & 1 ? cost_of(one, along, side) : DEAD_SIDE * own;
        if (cost > least || (cost == least && abs(2 * along - twice_middle) >= abs(2 * best - twice_middle))) continue;
        least = cost;
        best = along;
    }
    return best;
}

static uint32_t add_node(wd_node *nodes, uint32_t count, wd_node node)
{
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i] == node) return count;
    nodes[count] = node;
    return count + 1;
}

static uint32_t add_line(line one, wd_node *nodes, uint32_t count)
{
    if (one.at == 0) return count;
    uint64_t all_rows[2 * WD_CROSSING_DEPTH + 1], *rows = all_rows + WD_CROSSING_DEPTH;
    for (int depth = -WD_CROSSING_DEPTH; depth <= WD_CROSSING_DEPTH; depth++) rows[depth] = open_row(&one, depth);
    for (int first = 0; first < WD_SECTOR; first += STRETCH) {
        int length = STRETCH + (first + STRETCH == WD_SECTOR);
        uint64_t windows[2] = {0, 0}, width = (UINT64_C(1) << (length + 2 * SPILL)) - 1;
        for (int depth = 0; depth <= WD_CROSSING_DEPTH; depth++) {
            windows[0] |= (rows[-depth] << SPILL >> first & width) << depth * ROW_BITS;
            windows[1] |= (rows[depth] << SPILL >> first & width) << depth * ROW_BITS;
        }
        for (uint64_t left = windows[0] & ((UINT64_C(1) << length) - 1) << SPILL; left;) {
            uint64_t seed = left & (0 - left), group = flood(seed, windows[0]) & flood(seed, windows[1]) & left;
            count = add_node(nodes, count, node_of(&one, best_of(&one, rows, group << first >> SPILL), 0));
            left &= ~group;
        }
    }
    return count;
}

uint32_t wd_list_crossings(const wd_lattice *lattice, int left, int top, wd_node nodes[WD_SECTOR_NODES])
{
    uint32_t count = 0;
    for (int far = 0; far <= WD_SECTOR; far += WD_SECTOR) {
        count = add_line((line){lattice, false, top + far, left}, nodes, count);
        count = add_line((line){lattice, true, left + far, top}, nodes, count);
    }
    const wd_node *ends = lattice->ends.items;
    for (int y = top; y <= top + WD_SECTOR && lattice->ends.count > 0; y++)
        for (size_t at = wd_seek_end(lattice, wd_node_at(left, y));
             at < lattice->ends.count && ends[at] <= wd_node_at(left + WD_SECTOR, y); at++)
            count = add_node(nodes, count, ends[at]);
    return count;
}
