// The baseline of the scene "routes": A* with a binary heap and the octile estimate, on a Moving AI map.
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

static double search(searcher *s, int start, int goal)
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
                double cost = s->cost[cell] + (dx && dy ? DIAGONAL : 1);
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
        double length = search(s, (field[3] + 1) * s->stride + field[2] + 1, (field[5] + 1) * s->stride + field[4] + 1);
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
