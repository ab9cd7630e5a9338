// The baseline of the scenes "routes" and "ground": A* with a binary heap and the octile estimate.
#include "baselines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 1024, CELLS = SIDE * SIDE, LINE = 2 * SIDE };
#define DIAGONAL 1.4142135623730951

typedef struct entry {
    double estimate;
    int cell;
} entry;

// The map sits inside a border of wall, with `stride` cells a row.
typedef struct searcher {
    int stride, query, heap_count;
    bool open[CELLS];
    float ground[CELLS]; // At least 1, so that the estimate is never too high.
    int seen[CELLS], closed[CELLS], parent[CELLS];
    double cost[CELLS];
    entry heap[8 * CELLS];
} searcher;

static void push(searcher *s, entry added)
{
    int at = s->heap_count++;
    for (; at > 0 && added.estimate < s->heap[(at - 1) / 2].estimate; at = (at - 1) / 2)
        s->heap[at] = s->heap[(at - 1) / 2];
    s->heap[at] = added;
}

static int pop(searcher *s)
{
    int best = s->heap[0].cell, at = 0;
    entry last = s->heap[--s->heap_count];
    for (int child; (child = 2 * at + 1) < s->heap_count; at = child) {
        if (child + 1 < s->heap_count && s->heap[child + 1].estimate < s->heap[child].estimate) child++;
        if (last.estimate <= s->heap[child].estimate) break;
        s->heap[at] = s->heap[child];
    }
    s->heap[at] = last;
    return best;
}

static inline double search(searcher *s, int start, int goal, bool has_ground)
{
    int goal_x = goal % s->stride, goal_y = goal / s->stride;
    s->heap_count = 0;
    s->seen[start] = ++s->query;
    s->cost[start] = 0;
    push(s, (entry){0, start});
    while (s->heap_count > 0) {
        int cell = pop(s), x = cell % s->stride, y = cell / s->stride;
        if (cell == goal) return s->cost[cell];
        if (s->closed[cell] == s->query) continue;
        s->closed[cell] = s->query;
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                int next = cell + dy * s->stride + dx;
                if (!s->open[next] || !s->open[cell + dx] || !s->open[cell + dy * s->stride] ||
                    s->closed[next] == s->query)
                    continue;
                double step = dx && dy ? DIAGONAL : 1;
                if (has_ground) step *= ((double)s->ground[cell] + s->ground[next]) / 2;
                double cost = s->cost[cell] + step;
                if (s->seen[next] == s->query && s->cost[next] <= cost) continue;
                s->seen[next] = s->query;
                s->cost[next] = cost;
                s->parent[next] = cell;
                int across = abs(x + dx - goal_x), down = abs(y + dy - goal_y);
                push(s, (entry){cost + across + down + (DIAGONAL - 2) * (across < down ? across : down), next});
            }
        }
    }
    return -1;
}

static int cell_at(const searcher *s, int x, int y) { return (y + 1) * s->stride + x + 1; }

static void read_map(searcher *s, FILE *file)
{
    char line[LINE];
    while (fgets(line, LINE, file) && strncmp(line, "map", 3) != 0)
        if (strncmp(line, "width", 5) == 0) s->stride = (int)strtol(line + 5, NULL, 10) + 2;
    for (int y = 1; y < SIDE - 1 && s->stride <= SIDE && fgets(line, LINE, file); y++)
        for (int x = 0; x < s->stride - 2 && line[x]; x++) s->open[y * s->stride + x + 1] = strchr(".GS", line[x]);
}

// Returns the mean seconds a query, or a negative number if any length is not the published one.
static double run_queries(searcher *s, FILE *file, long every)
{
    char line[LINE];
    double seconds = 0;
    long seen = 0, ran = 0;
    while (fgets(line, LINE, file)) {
        char *rest = strstr(line, ".map");
        if (!rest || seen++ % every != 0) continue;
        rest += strlen(".map");
        int field[6];
        for (int i = 0; i < 6; i++) field[i] = (int)strtol(rest, &rest, 10);
        double start = wend_now();
        double length = search(s, cell_at(s, field[2], field[3]), cell_at(s, field[4], field[5]), false);
        seconds += wend_now() - start;
        ran++;
        if (fabs(length - strtod(rest, NULL)) > 1e-5 * length) return -1;
    }
    return ran > 0 ? seconds / (double)ran : -1;
}

int run_astar(int argc, char **argv)
{
    if (argc != 5 || strtol(argv[4], NULL, 10) < 1) return 2;
    FILE *map = fopen(argv[2], "rb"), *scenario = fopen(argv[3], "rb");
    searcher *s = calloc(1, sizeof *s);
    if (map && s) read_map(s, map);
    double seconds = s && s->stride > 0 && scenario ? run_queries(s, scenario, strtol(argv[4], NULL, 10)) : -1;
    if (map) (void)fclose(map);
    if (scenario) (void)fclose(scenario);
    free(s);
    if (seconds >= 0) printf("%f\n", seconds * 1e6);
    return seconds < 0;
}

static bool read_ground(searcher *s, FILE *file)
{
    int size[2];
    if (fread(size, sizeof size, 1, file) != 1) return false;
    if (size[0] < 1 || size[1] < 1 || size[0] > SIDE - 2 || size[1] > SIDE - 2) return false;
    s->stride = size[0] + 2;
    for (int y = 0; y < size[1]; y++) {
        int first = cell_at(s, 0, y);
        if (fread(&s->ground[first], sizeof(float), (size_t)size[0], file) != (size_t)size[0]) return false;
        for (int cell = first; cell < first + size[0]; cell++) s->open[cell] = s->ground[cell] != WEND_WALL;
    }
    return true;
}

int run_ground(int argc, char **argv)
{
    if (argc != 3) return 2;
    FILE *file = fopen(argv[2], "rb");
    searcher *s = calloc(1, sizeof *s);
    bool is_read = file && s && read_ground(s, file);
    for (int trip[4]; is_read && fread(trip, sizeof trip, 1, file) == 1;) {
        double start = wend_now();
        double cost = search(s, cell_at(s, trip[0], trip[1]), cell_at(s, trip[2], trip[3]), true);
        printf("%f %.9f\n", (wend_now() - start) * 1e6, cost);
    }
    if (file) (void)fclose(file);
    free(s);
    return !is_read;
}
