// A bit for each cell, row by row, with a border: one row above and below, and a word at each side.
#pragma once

#include "base/heap.h"
#include "base/vec.h"

typedef struct wd_bits {
    uint64_t *words;
    int width, height, stride;
    bool outside; ///< The border's value.
} wd_bits;

/// A box of cells, both ends included.
typedef struct wd_box {
    int x0, y0, x1, y1;
} wd_box;

#define WD_EMPTY_BOX ((wd_box){INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN})

static inline int wd_min(int a, int b) { return a < b ? a : b; }
static inline int wd_max(int a, int b) { return a > b ? a : b; }
static inline bool wd_box_is_empty(wd_box box) { return box.x0 > box.x1 || box.y0 > box.y1; }
static inline wd_box wd_box_widened(wd_box box, int by)
{
    return (wd_box){box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by};
}
static inline wd_box wd_box_union(wd_box a, wd_box b)
{
    return (wd_box){wd_min(a.x0, b.x0), wd_min(a.y0, b.y0), wd_max(a.x1, b.x1), wd_max(a.y1, b.y1)};
}
static inline wd_box wd_box_overlap(wd_box a, wd_box b)
{
    return (wd_box){wd_max(a.x0, b.x0), wd_max(a.y0, b.y0), wd_min(a.x1, b.x1), wd_min(a.y1, b.y1)};
}
static inline bool wd_box_has(wd_box box, int x, int y)
{
    return x >= box.x0 && x <= box.x1 && y >= box.y0 && y <= box.y1;
}
/// From a point, in cells.
static inline double wd_box_distance(wd_box box, vec at)
{
    return vec_distance(at, (vec){clamp(at.x, box.x0, box.x1 + 1), clamp(at.y, box.y0, box.y1 + 1)});
}
static inline wd_box wd_whole_box(const wd_bits *bits) { return (wd_box){0, 0, bits->width - 1, bits->height - 1}; }

wend_status wd_bits_make(wd_heap *heap, wd_bits *bits, int width, int height, bool outside);
void wd_bits_free(wd_heap *heap, wd_bits *bits);

/// The word that holds column 0 of a row, from -1 to the height.
static inline uint64_t *wd_bits_row(const wd_bits *bits, int y)
{
    return bits->words + (ptrdiff_t)(y + 1) * bits->stride + 1;
}

/// Up to one cell outside.
static inline bool wd_bit(const wd_bits *bits, int x, int y) { return wd_bits_row(bits, y)[x >> 6] >> (x & 63) & 1; }
static inline void wd_bit_flip(const wd_bits *bits, int x, int y)
{
    wd_bits_row(bits, y)[x >> 6] ^= UINT64_C(1) << (x & 63);
}

static inline void wd_bit_put(const wd_bits *bits, int x, int y, bool value)
{
    if (wd_bit(bits, x, y) != value) wd_bit_flip(bits, x, y);
}

static inline bool wd_any_in_words(const uint64_t *row, int x0, int x1)
{
    uint64_t word = row[x0 >> 6] & ~UINT64_C(0) << (x0 & 63);
    for (int at = x0 >> 6; at < x1 >> 6; word = row[++at])
        if (word) return true;
    return word << (63 - (x1 & 63)) != 0;
}

/// Whether any is set from x0 to x1, which may be up to one cell outside.
static inline bool wd_bits_any_in_row(const wd_bits *bits, int y, int x0, int x1)
{
    return wd_any_in_words(wd_bits_row(bits, y), x0, x1);
}

bool wd_bits_any_in_wide_box(const wd_bits *bits, wd_box box);
static inline bool wd_bits_any_in_box(const wd_bits *bits, wd_box box)
{
    if (box.x0 >> 6 != box.x1 >> 6 || box.y1 - box.y0 > 2 || box.y1 < box.y0) return wd_bits_any_in_wide_box(bits, box);
    // Three rows at most, which is all that a small disc covers, take no loop.
    const int at = box.x0 >> 6;
    uint64_t word =
        wd_bits_row(bits, box.y0)[at] | wd_bits_row(bits, (box.y0 + box.y1) >> 1)[at] | wd_bits_row(bits, box.y1)[at];
    return (word & ~UINT64_C(0) << (box.x0 & 63)) << (63 - (box.x1 & 63)) != 0;
}

/// Bits 0 to 4 are those from x - 2 to x + 2.
static inline unsigned wd_five_bits(const wd_bits *bits, int x, int y)
{
    const uint64_t *words = wd_bits_row(bits, y) + ((x - 2) >> 6);
    int shift = (x - 2) & 63;
    return (unsigned)(words[0] >> shift | words[1] << 1 << (63 - shift)) & 31;
}

/// The cell of a coordinate, or the border's if it is further out.
static inline int wd_cell_within(double coordinate, int count) { return (int)(clamp(coordinate, -1, count) + 1) - 1; }

/// The cells under the box of two points, widened by `margin`. In cells.
static inline wd_box wd_box_around(const wd_bits *bits, vec a, vec b, double margin)
{
    return (wd_box){wd_cell_within(lesser(a.x, b.x) - margin, bits->width),
                    wd_cell_within(lesser(a.y, b.y) - margin, bits->height),
                    wd_cell_within(greater(a.x, b.x) + margin, bits->width),
                    wd_cell_within(greater(a.y, b.y) + margin, bits->height)};
}

/// Whether a disc that moves from a to b covers any set cell. In cells; takes time by the rows that it crosses.
bool wd_bits_any_in_capsule(const wd_bits *bits, vec a, vec b, double radius);
