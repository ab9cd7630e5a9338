// The plain C baselines of the scenes "paths" and "vehicles".
#include "baselines.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 8, WARM_UP = 60, VEHICLE_WARM_UP = 300 }; // By then the vehicles no longer all turn at once.
#define DT (1.0f / 60)

typedef struct agent {
    float x, y, dx, dy, speed, accel;
    int next;
    float path[POINTS][2];
} agent;

typedef struct vehicle {
    float x, y, nose_x, nose_y, pace, speed, accel, turn_rate, turn_cosine, turn_sine, corner;
    int next;
    float path[POINTS][2];
} vehicle;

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

// Turn towards the waypoint, brake for it, slow down while it is off to the side, and drive along the heading. It looks
// no further ahead than that waypoint, and needs no trigonometry.
static void vehicle_tick(vehicle *vehicles, size_t count)
{
    for (vehicle *v = vehicles; v < vehicles + count; v++) {
        float tx = v->path[v->next][0] - v->x, ty = v->path[v->next][1] - v->y, distance = sqrtf(tx * tx + ty * ty);
        if (distance < v->corner) v->next = (v->next + 1) % POINTS;
        if (distance == 0) continue;
        tx /= distance;
        ty /= distance;
        float wanted = 1, room = 2 * v->accel * distance;
        if (room < v->speed) wanted = sqrtf(room / v->speed);
        float ahead = v->nose_x * tx + v->nose_y * ty, aside = v->nose_x * ty - v->nose_y * tx;
        if (ahead >= v->turn_cosine) {
            v->nose_x = tx;
            v->nose_y = ty;
        } else {
            float sine = aside < 0 ? -v->turn_sine : v->turn_sine, x = v->nose_x;
            v->nose_x = x * v->turn_cosine - v->nose_y * sine;
            v->nose_y = v->nose_y * v->turn_cosine + x * sine;
            float leeway = v->corner < 0.25f * distance ? v->corner : 0.25f * distance;
            float turning = ahead > 0 ? v->turn_rate * leeway * ahead / (fabsf(aside) * v->speed) : 0;
            if (turning < wanted) wanted = turning;
        }
        float change = wanted - v->pace, most = v->accel * DT;
        v->pace += change > most ? most : change < -most ? -most : change;
        v->x += v->nose_x * v->pace * v->speed * DT;
        v->y += v->nose_y * v->pace * v->speed * DT;
    }
}

static double time_vehicles(size_t count, float side, long ticks)
{
    vehicle *vehicles = malloc(count * sizeof *vehicles);
    if (!vehicles) return NAN;
    for (vehicle *v = vehicles; v < vehicles + count; v++) {
        *v = (vehicle){.x = random_up_to(side), .nose_x = 1, .speed = 4, .accel = 8, .turn_rate = 2, .corner = 0.5f};
        v->y = random_up_to(side);
        v->turn_cosine = cosf(v->turn_rate * DT);
        v->turn_sine = sinf(v->turn_rate * DT);
        for (int i = 0; i < 2 * POINTS; i++) v->path[i / 2][i % 2] = random_up_to(side);
    }
    for (int i = 0; i < VEHICLE_WARM_UP; i++) vehicle_tick(vehicles, count);
    double start = wend_now();
    for (long i = 0; i < ticks; i++) vehicle_tick(vehicles, count);
    double seconds = wend_now() - start;
    volatile float used = vehicles[count / 2].x;
    (void)used;
    free(vehicles);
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
    float side = strtof(argv[3], NULL);
    double seconds = strcmp(argv[1], "floor") == 0      ? time_floor(count, ticks)
                     : strcmp(argv[1], "vehicles") == 0 ? time_vehicles(count, side, ticks)
                                                        : time_joystick(count, side, ticks);
    printf("%f\n", seconds * 1e9 / (double)count / (double)ticks);
    return 0;
}
