// A best-first search from the goal backwards, which can be paused. It runs in one of three ways: jump points where
// all ground costs the same, A* where it does not, and with no start a flow field, which any number of agents share.
// Its state is a pure function of the grid, the question and the work done, so it can always be thrown away and redone.
#pragma once

#include "nav/lattice.h"

/// The records of one tile's nodes, made when the search first gets there.
typedef struct wd_page {
    uint64_t seen[4], closed[4];
    double cost[WD_TILE * WD_TILE];
    wd_node parent[WD_TILE * WD_TILE];
    size_t tile;
} wd_page;

typedef struct wd_open {
    double estimate;
    float cost;
    wd_node node;
} wd_open;

#define WD_QUESTION(F)                                                                                                 \
    F(wd_node, goal, 0, WD_ANY)                                                                                        \
    F(wd_node, start, 0, WD_ANY) /* WD_NO_NODE asks for a flow field. */                                               \
    F(int, size, 0, WD_ANY)
WD_RECORD(wd_question, WD_QUESTION)

typedef struct wd_search {
    wd_question question;
    uint64_t digest; ///< Of the cells when it began.
    uint64_t work;
    bool is_valid, jumps, failed;
    const wd_lattice *lattice; ///< Good while it runs.
    wd_heap *heap;
    wd_array page_of_tile; ///< Of uint32_t, from 1.
    wd_array pages, open;
} wd_search;

wend_status wd_search_begin(wd_search *search, wend_grid *grid, const wd_lattice *lattice, wd_question question);
/// Goes on until `wanted`, which must be connected to the goal, is closed, or `work` reaches `most_work`.
wend_status wd_search_run(wd_search *search, const wd_lattice *lattice, wd_node wanted, uint64_t most_work);
bool wd_search_has_closed(const wd_search *search, wd_node node);
/// From a closed node: the next at which the way to the goal turns, and the steps to it.
wd_node wd_search_next_turn(const wd_search *search, wd_node node, uint64_t *steps);
/// Gives back its memory if that is a lot.
void wd_search_trim(wd_search *search);
void wd_search_free(wd_heap *heap, wd_search *search);

/// Offers a way to a node.
void wd_search_reach(wd_search *search, int x, int y, double cost, wd_node parent);
/// Reaches the jump points that follow from a node, and returns the work that took.
unsigned wd_jump_from(wd_search *search, wd_node node, wd_node parent, double cost);

#define WD_DIAGONAL 1.4142135623730951

static inline int wd_sign(int value) { return (value > 0) - (value < 0); }

static inline bool wd_can_step(const wd_lattice *lattice, int x, int y, int dx, int dy)
{
    return wd_is_open(lattice, x + dx, y + dy) && wd_is_open(lattice, x + dx, y) && wd_is_open(lattice, x, y + dy);
}
