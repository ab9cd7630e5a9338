// One frame's agents, ready to draw, and where some of them have been.
#pragma once

#include "sprites.h"
#include "wend/wend.h"

enum { QUADS_A_BATCH = 4096, HEADINGS = 1024, MOST_TRACED = 1000, TRAIL_SAMPLES = 32 };

typedef struct buffer {
    void *items;
    size_t count, capacity;
} buffer;

typedef struct figure {
    wend_agent_id id;
    wend_point position; ///< In the world.
    double radius;       ///< In pixels.
    SDL_Color color;
} figure;

/// The agents in view with the lowest ids, by id: those that get trails, paths, goals and marks for waiting.
typedef struct traced {
    double time;
    int count;
    figure figures[MOST_TRACED];
} traced;

typedef struct crowd {
    buffer dots, discs; ///< Quads of SDL_Vertex, for agents too small to show a heading, and for most.
    buffer giants;      ///< Those too large for a sprite.
    SDL_Texture *sheet;
    sprite sprites[SPRITE_LEVELS];
    SDL_FPoint directions[HEADINGS];
    int indices[6 * QUADS_A_BATCH];
    traced now;
    traced past[TRAIL_SAMPLES]; ///< A ring.
    int newest, samples;
} crowd;

bool crowd_init(crowd *agents, SDL_Renderer *renderer);
void crowd_free(crowd *agents);
