// One fixed scene that uses every order and verb. It repeats any call that runs out of memory.
#pragma once

#include "test.h"

typedef struct scene_def {
    wend_world_def world;
    uint32_t agents, ticks;
    double frame_rate; ///< 0 to use wend_world_step in place of frames.
} scene_def;

typedef struct scene_result {
    uint64_t hash; ///< Of the world along the way, and of every event with its tick.
    size_t events[WEND_EVENT_CANCEL + 1];
    size_t retries;
    wend_stats stats;
} scene_result;

scene_def default_scene_def(void);
scene_result play_scene(const scene_def *def);
/// Whether the default scene, played in this way, ends on the hash that every build must give.
bool ends_on_the_pinned_hash(const scene_def *def);
