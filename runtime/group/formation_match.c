// Who goes to which slot. Two members whose offset from each other does not reverse on the way never cross, and that
// holds for all pairs when the sum of squared distances is least. Finding the very least takes cubic time, so this
// halves members and slots alike until one of each is left, and then trades between pairs.
#include "group/formation.h"

#include <stdlib.h>

enum { MOST_PASSES = 6, LEAST_PARTNERS = 64, PAIRS_A_PASS = 1 << 18 };

static int compare_marks(const void *first, const void *second)
{
    const wd_mark *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void wd_sort_marks(wd_mark *marks, size_t count) { qsort(marks, count, sizeof *marks, compare_marks); }

static void sort_along(wd_mark *marks, size_t count, vec axis)
{
    for (size_t i = 0; i < count; i++) marks[i].key = vec_dot(marks[i].point, axis);
    wd_sort_marks(marks, count);
}

static double extent_along(const wd_mark *marks, size_t count, vec axis)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = lesser(low, vec_dot(marks[i].point, axis));
        high = greater(high, vec_dot(marks[i].point, axis));
    }
    return high - low;
}

// At a wide gap near the middle, so that a rank is not torn in two.
static size_t place_to_split(const wd_mark *sorted, size_t count)
{
    size_t best = count / 2;
    double most = 0;
    for (size_t at = (count + 3) / 4; at <= count - (count + 3) / 4; at++) {
        double score = (sorted[at].key - sorted[at - 1].key) * (double)at * (double)(count - at);
        if (score <= most) continue;
        most = score;
        best = at;
    }
    return best;
}

static void halve(wd_mark *members, wd_mark *slots, size_t count, vec forward)
{
    if (count < 2) return;
    vec side = {-forward.y, forward.x};
    vec axis = extent_along(slots, count, forward) > extent_along(slots, count, side) ? forward : side;
    sort_along(members, count, axis);
    sort_along(slots, count, axis);
    size_t split = place_to_split(slots, count);
    halve(members, slots, split, forward);
    halve(members + split, slots + split, count - split, forward);
}

// Each member looks at the next few in the list, which are its neighbours.
static bool trade(const wd_mark *members, wd_mark *slots, size_t count)
{
    size_t partners = PAIRS_A_PASS / count > LEAST_PARTNERS ? PAIRS_A_PASS / count : LEAST_PARTNERS;
    bool traded = false;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count && b <= a + partners; b++) {
            vec before = vec_sub(members[a].point, members[b].point), after = vec_sub(slots[a].point, slots[b].point);
            if (vec_dot(before, after) >= 0) continue;
            wd_mark slot = slots[a];
            slots[a] = slots[b];
            slots[b] = slot;
            traded = true;
        }
    }
    return traded;
}

// Makes neighbours in the list of those that the halving parted. Each member keeps its slot.
static void relist(wd_mark *members, wd_mark *slots, size_t count, vec axis)
{
    for (size_t i = 0; i < count; i++)
        slots[i] = (wd_mark){slots[i].point, vec_dot(members[i].point, axis), members[i].index};
    wd_sort_marks(slots, count);
    sort_along(members, count, axis);
}

void wd_match_marks(wd_mark *members, wd_mark *slots, size_t count, vec forward)
{
    if (count < 2) return;
    halve(members, slots, count, forward);
    vec axis = forward;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        if (!trade(members, slots, count) && pass > 0) return;
        relist(members, slots, count, axis);
        axis = (vec){axis.x - 2 * axis.y, 2 * axis.x + axis.y}; // A turn of 63 degrees, so that no axis comes twice.
    }
}
