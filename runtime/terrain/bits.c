#include "terrain/bits.h"

#include <string.h>

static size_t bytes_of(const wd_bits *bits)
{
    return (size_t)(bits->height + 2) * (size_t)bits->stride * sizeof(uint64_t);
}

wend_status wd_bits_make(wd_heap *heap, wd_bits *bits, int width, int height, bool outside)
{
    *bits = (wd_bits){NULL, width, height, width / 64 + 3, outside};
    bits->words = wd_allocate_zeroed(heap, bytes_of(bits));
    if (!bits->words) return WEND_NO_MEMORY;
    if (!outside) return WEND_OK;
    memset(bits->words, 0xff, bytes_of(bits));
    for (int y = 0; y < height; y++) {
        memset(wd_bits_row(bits, y), 0, (size_t)(width / 64) * sizeof(uint64_t));
        wd_bits_row(bits, y)[width / 64] <<= width % 64;
    }
    return WEND_OK;
}

void wd_bits_free(wd_heap *heap, wd_bits *bits)
{
    wd_free(heap, bits->words, bytes_of(bits));
    bits->words = NULL;
}

bool wd_bits_any_in_wide_box(const wd_bits *bits, wd_box box)
{
    for (int y = box.y0; y <= box.y1; y++)
        if (wd_bits_any_in_row(bits, y, box.x0, box.x1)) return true;
    return false;
}

// The right edge of a capsule whose ends are ordered by y.
typedef struct edge {
    vec low, high;
    double square;     ///< Of the radius.
    double start, end; ///< The y range of the straight part.
    double x_at_start, slope;
    double widest; ///< The y at which it reaches furthest.
} edge;

static edge right_edge(vec low, vec high, double radius, vec normal)
{
    double rise = high.y - low.y;
    return (edge){low,
                  high,
                  radius * radius,
                  low.y + normal.y,
                  high.y + normal.y,
                  low.x + normal.x,
                  rise > 1e-12 ? (high.x - low.x) / rise : 0,
                  high.x > low.x ? high.y : low.y};
}

// The edge is concave, so within a row it reaches furthest at the y nearest its widest.
static inline double reach_in_row(const edge *side, double row)
{
    double y = clamp(side->widest, row, row + 1);
    if (y > side->start && y < side->end) return side->x_at_start + (y - side->start) * side->slope;
    vec end = y == side->widest  ? (side->high.x > side->low.x ? side->high : side->low)
              : y <= side->start ? side->low
                                 : side->high;
    return end.x + sqrt(greater(0, side->square - (y - end.y) * (y - end.y)));
}

bool wd_bits_any_in_capsule(const wd_bits *bits, vec a, vec b, double radius)
{
    vec low = a.y < b.y ? a : b, high = a.y < b.y ? b : a, along = vec_sub(high, low);
    double length = vec_length(along);
    vec normal = length > 0 ? vec_scale((vec){along.y, -along.x}, radius / length) : (vec){radius, 0};
    edge right = right_edge(low, high, radius, normal);
    edge left = right_edge((vec){-low.x, low.y}, (vec){-high.x, high.y}, radius, (vec){normal.x, -normal.y});
    wd_box box = wd_box_around(bits, a, b, radius);
    bool leaves = box.x0 < 0 || box.y0 < 0 || box.x1 >= bits->width || box.y1 >= bits->height;
    if (leaves && bits->outside) return true;
    for (int y = box.y0; y <= box.y1; y++) {
        int x0 = wd_cell_within(-reach_in_row(&left, y), bits->width),
            x1 = wd_cell_within(reach_in_row(&right, y), bits->width);
        if (x0 <= x1 && wd_bits_any_in_row(bits, y, x0, x1)) return true;
    }
    return false;
}
