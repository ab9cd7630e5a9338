// Reading many cells at once, at any level of detail.
#include "terrain/grid.h"

wend_status wend_grid_read(const wend_grid *grid, int i, int j, int side, int count, float *out)
{
    const wd_cells *cells = &grid->cells;
    if (!out || side < 1 || side > WEND_MAX_GRID_SIDE || count < 0) return WEND_BAD_ARGUMENT;
    if (i < 0 || j < 0 || j >= cells->height || i + (int64_t)(count - 1) * side >= cells->width)
        return WEND_OUTSIDE_GRID;

    uint64_t words[WEND_MAX_GRID_SIDE / 64 + 1] = {0};
    for (int y = j; y < j + side && y < cells->height; y++)
        for (int word = 0; word <= cells->width / 64; word++) words[word] |= wd_bits_row(&cells->walls, y)[word];
    for (int at = 0, x = i; at < count; at++, x += side) {
        int last = x + side <= cells->width ? x + side - 1 : cells->width - 1;
        bool may_slow = cells->slow_count > 0 && wd_bit(&cells->rough_tiles, x >> WD_TILE_SHIFT, j >> WD_TILE_SHIFT);
        out[at] = wd_any_in_words(words, x, last) ? INFINITY : may_slow ? (float)wd_ground_cost(cells, x, j) : 1;
    }
    return WEND_OK;
}
