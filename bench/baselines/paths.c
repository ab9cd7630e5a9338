// The plain C baselines of the scene "paths".
#include "baselines.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 8, WARM_UP = 60 };
#define DT (1.0f / 60)

typedef struct agent {
    float x, y, dx, dy, speed, accel;
    int next;
    float path[POINTS][2];
} agent;

static float random_up_to(float most)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (float)(state >> 8) * 0x1p-24f * most;
}

// Aim at the waypoint, move the stick towards that, integrate, and take the next waypoint within 0.5. No braking.
static void joystick_tick(agent *agents, size_t count)
{
    for (agent *a = agents; a < agents + count; a++) {
        float tx = a->path[a->next][0] - a->x, ty = a->path[a->next][1] - a->y, distance = sqrtf(tx * tx + ty * ty);
        if (distance < 0.5f) a->next = (a->next + 1) % POINTS;
        if (distance > 0) {
            tx /= distance;
            ty /= distance;
        }
        float cx = tx - a->dx, cy = ty - a->dy, change = sqrtf(cx * cx + cy * cy), most = a->accel * DT;
        float share = change > most ? most / change : 1;
        a->dx += cx * share;
        a->dy += cy * share;
        a->x += a->dx * a->speed * DT;
        a->y += a->dy * a->speed * DT;
    }
}

static double time_joystick(size_t count, float side, long ticks)
{
    agent *agents = malloc(count * sizeof *agents);
    if (!agents) return NAN;
    for (agent *a = agents; a < agents + count; a++) {
        *a = (agent){.x = random_up_to(side), .speed = 4, .accel = 8};
        a->y = random_up_to(side);
        for (int i = 0; i < 2 * POINTS; i++) a->path[i / 2][i % 2] = random_up_to(side);
    }
    for (int i = 0; i < WARM_UP; i++) joystick_tick(agents, count);
    double start = wend_now();
    for (long i = 0; i < ticks; i++) joystick_tick(agents, count);
    double seconds = wend_now() - start;
    volatile float used = agents[count / 2].x;
    (void)used;
    free(agents);
    return seconds;
}

static void floor_tick(float *restrict position, const float *restrict velocity, size_t count)
{
    for (size_t i = 0; i < count / 8 * 8; i++) position[i] += velocity[i];
}

static double time_floor(size_t count, long ticks)
{
    float *columns = calloc(4 * count, sizeof *columns);
    if (!columns) return NAN;
    for (size_t i = 0; i < 4 * count; i++) columns[i] = random_up_to(1);
    void (*volatile tick)(float *, const float *, size_t) = floor_tick; // Or the compiler may merge ticks.
    double start = wend_now();
    for (long i = 0; i < ticks; i++) tick(columns, columns + 2 * count, 2 * count);
    double seconds = wend_now() - start;
    free(columns);
    return seconds;
}

int run_paths(int argc, char **argv)
{
    if (argc != 5) return 2;
    size_t count = strtoul(argv[2], NULL, 10);
    long ticks = strtol(argv[4], NULL, 10);
    if (count == 0 || ticks <= 0) return 2;
    double seconds =
        strcmp(argv[1], "floor") == 0 ? time_floor(count, ticks) : time_joystick(count, strtof(argv[3], NULL), ticks);
    printf("%f\n", seconds * 1e9 / (double)count / (double)ticks);
    return 0;
}
