// The portals that are open to a lattice.
#include "base/sort.h"
#include "nav/sector.h"
#include "terrain/sweep.h"

// A square with the cell in its middle. One of an even size has four to choose from.
static wd_node node_on(const wd_lattice *lattice, int i, int j)
{
    int size = lattice->size;
    for (int y = j - size / 2; y <= j - (size - 1) / 2; y++)
        for (int x = i - size / 2; x <= i - (size - 1) / 2; x++)
            if (x >= 0 && y >= 0 && wd_is_open(lattice, x, y)) return wd_node_at(x, y);
    return WD_NO_NODE;
}

static bool arc_precedes(const void *first, const void *second)
{
    const wd_arc *a = first, *b = second;
    return a->to != b->to           ? a->to < b->to
           : a->portal != b->portal ? a->portal < b->portal
                                    : a->is_reversed < b->is_reversed;
}

static bool node_precedes(const void *a, const void *b) { return *(const wd_node *)a < *(const wd_node *)b; }

// The new ends lie behind the old ones, whose place they take. Sectors that gain or lose one are in doubt.
static void renew_ends(wd_lattice *lattice, size_t count)
{
    wd_node *old = lattice->ends.items, *fresh = old + lattice->ends.count;
    size_t kept = 0, old_count = lattice->ends.count;
    wd_sort(fresh, count, count, sizeof *fresh, node_precedes);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || fresh[kept - 1] != fresh[i]) fresh[kept++] = fresh[i];
    for (size_t i = 0, j = 0; i < old_count || j < kept;) {
        wd_node was = i < old_count ? old[i] : WD_NO_NODE, is = j < kept ? fresh[j] : WD_NO_NODE;
        i += was <= is;
        j += is <= was;
        if (was == is) continue;
        wd_doubt_sectors(lattice, wd_node_box(was < is ? was : is));
        lattice->ends_version++;
    }
    if (kept > 0) memmove(old, fresh, kept * sizeof *old);
    lattice->ends.count = kept;
}

wend_status wd_list_arcs(wd_heap *heap, wd_lattice *lattice)
{
    const wd_array *portals = &lattice->grid->rules.lists[WD_PORTALS];
    lattice->has_arcs_listed = false;
    lattice->arcs.count = 0;
    WD_TRY(wd_array_reserve(heap, &lattice->arcs, sizeof(wd_arc), 2 * portals->count));
    WD_TRY(wd_array_reserve(heap, &lattice->ends, sizeof(wd_node), 2 * portals->count));
    lattice->exits = WD_EMPTY_BOX;
    lattice->least_arc = INFINITY;
    size_t ends = 0;
    for (size_t i = 0; i < portals->count; i++) {
        const wd_portal *portal = WD_ITEMS(wd_portal, *portals) + i;
        wd_node nodes[2] = {node_on(lattice, portal->i0, portal->j0), node_on(lattice, portal->i1, portal->j1)};
        if (!wd_admits(portal, lattice->cells->class_number) || nodes[0] == WD_NO_NODE || nodes[1] == WD_NO_NODE)
            continue;
        double cost = portal->route_cost * lattice->cells->per_cell;
        for (int side = 0; side < 2 && lattice->size % 2 == 0; side++) // Its nodes lie half a diagonal off the centres.
            cost += 0.5 * WD_DIAGONAL * wd_node_cost(lattice, wd_node_x(nodes[side]), wd_node_y(nodes[side]));
        lattice->least_arc = lesser(lattice->least_arc, cost);
        for (int side = 0; side < 2; side++) {
            WD_ITEMS(wd_node, lattice->ends)[lattice->ends.count + ends++] = nodes[side];
            if (side == 1 && portal->one_way) continue;
            WD_PUSH(wd_arc, lattice->arcs) = (wd_arc){nodes[side], nodes[!side], portal->id, side, cost};
            lattice->exits = wd_box_union(lattice->exits, wd_node_box(nodes[!side]));
        }
    }
    wd_sort(lattice->arcs.items, lattice->arcs.count, lattice->arcs.count, sizeof(wd_arc), arc_precedes);
    if (lattice->ends.items) renew_ends(lattice, ends);
    lattice->rules = lattice->grid->rules.digest;
    lattice->reach_from = WD_NO_NODE;
    lattice->has_arcs_listed = true;
    return WEND_OK;
}

size_t wd_seek_end(const wd_lattice *lattice, wd_node node)
{
    size_t low = 0;
    for (size_t high = lattice->ends.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        bool is_before = WD_ITEMS(wd_node, lattice->ends)[middle] < node;
        *(is_before ? &low : &high) = middle + is_before;
    }
    return low;
}

const wd_arc *wd_first_arc_to(const wd_lattice *lattice, wd_node node)
{
    if (!wd_box_has(lattice->exits, wd_node_x(node), wd_node_y(node))) return NULL;
    const wd_arc *arc = lattice->arcs.items;
    for (size_t count = lattice->arcs.count; count > 1; count -= count / 2)
        if (arc[count / 2 - 1].to < node) arc += count / 2;
    return arc->to == node ? arc : NULL;
}

void wd_arc_points(const wd_lattice *lattice, const wd_arc *arc, vec points[2])
{
    const wd_portal *portal = wd_find_portal(&lattice->grid->rules, arc->portal);
    points[arc->is_reversed] = wd_cell_centre(lattice->cells, portal->i0, portal->j0);
    points[!arc->is_reversed] = wd_cell_centre(lattice->cells, portal->i1, portal->j1);
}

bool wd_arc_fits(const wd_lattice *lattice, const wd_arc *arc, double radius)
{
    if (lattice->size % 2) return true; // Its nodes are the very centres.
    vec points[2];
    wd_arc_points(lattice, arc, points);
    return wd_is_clear(lattice->cells, points[0], wd_node_point(lattice, arc->from), radius) &&
           wd_is_clear(lattice->cells, points[1], wd_node_point(lattice, arc->to), radius);
}

const wd_arc *wd_best_arc(const wd_lattice *lattice, wd_node from, wd_node to, double radius)
{
    const wd_arc *best = NULL;
    WD_EACH_ARC_TO (arc, lattice, to)
        if (arc->from == from && (!best || arc->cost < best->cost) && wd_arc_fits(lattice, arc, radius)) best = arc;
    return best;
}
