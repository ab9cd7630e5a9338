#include "snapshot_trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 24, MOST_BYTES = 32 << 20 };
#define GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static uint64_t fold(uint64_t sum, const uint64_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) sum = mix(sum + GOLDEN) ^ words[i];
    return sum;
}

static uint64_t first_checksum(const unsigned char *bytes, size_t size)
{
    uint64_t lanes[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    for (size_t i = 0; i < size / 8; i++) {
        uint64_t word;
        memcpy(&word, bytes + 8 * i, sizeof word);
        word ^= lanes[i % 8];
        lanes[i % 8] = (word << 29 | word >> 35) * GOLDEN;
    }
    return fold(size, lanes, 8);
}

static uint64_t checksum(const unsigned char *bytes, size_t size)
{
    uint32_t lanes[64];
    for (uint32_t i = 0; i < 64; i++) lanes[i] = i + 1;
    for (size_t i = 0; i < (size / 256 + 1) * 64; i++) {
        uint32_t word = 0;
        if (i < size / 4) memcpy(&word, bytes + 4 * i, sizeof word);
        word ^= lanes[i % 64];
        lanes[i % 64] = (word << 16 | word >> 16) * 0x9e3779b9U;
    }
    uint64_t words[32];
    return fold(size, memcpy(words, lanes, sizeof words), 32);
}

void seal_snapshot(unsigned char *bytes, size_t size)
{
    if (size < 32) return;
    memcpy(bytes + 16, &(uint64_t){size}, 8);
    if (bytes[8] == 1)
        memcpy(bytes + 24, &(uint64_t){first_checksum(bytes + 32, size - 32)}, 8);
    else
        memcpy(bytes + size - 8, &(uint64_t){checksum(bytes, size - 8)}, 8);
}

static void *capped_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    size_t *held = context;
    if (new_size == 0) {
        *held -= old_size;
        free(block);
        return NULL;
    }
    void *moved = new_size > MOST_BYTES || *held - old_size + new_size > MOST_BYTES ? NULL : realloc(block, new_size);
    if (moved) *held += new_size - old_size;
    return moved;
}

static bool shows_only_numbers(const wend_world *world)
{
    for (wend_agent_id id = 0; (id = wend_world_next_agent(world, id, NULL));) {
        wend_point at, velocity;
        double heading;
        wend_order_info order;
        if (wend_agent_position(world, id, &at) || wend_agent_velocity(world, id, &velocity) ||
            wend_agent_get(world, id, WEND_HEADING, &heading) || wend_agent_order(world, id, &order))
            return false;
        if (!isfinite(at.x + at.y + velocity.x + velocity.y + order.remaining) || !isfinite(heading)) return false;
    }
    for (wend_tracks *set = wend_world_next_tracks(world, 0); set;
         set = wend_world_next_tracks(world, wend_tracks_id(set))) {
        double shown[WEND_MAX_DIMS] = {0};
        for (wend_track_id id = 0; wend_tracks_read(set, &id, shown, NULL, 1);)
            if (!isfinite(shown[0] + shown[1] + shown[2] + shown[3])) return false;
    }
    return true;
}

static void meddle(wend_world *world, int tick)
{
    wend_agent_id id = wend_world_next_agent(world, (wend_agent_id)tick / 4, NULL);
    if (tick % 8 == 3) wend_agent_go_to(world, id, 3, 3, NULL, NULL);
    if (tick % 16 == 15) wend_agent_despawn(world, id);
    for (wend_tracks *set = wend_world_next_tracks(world, 0); set && tick % 4 == 1;
         set = wend_world_next_tracks(world, wend_tracks_id(set)))
        wend_track_push(set, 1, WEND_SAMPLE_MOVING, 1e6 + tick / 60.0, (const double[WEND_MAX_DIMS]){tick, 2, 1, 0});
}

static const char *run(wend_world *world)
{
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 4 == 0 && !shows_only_numbers(world)) return "a value is not finite";
        wend_status status = wend_world_step(world, 1, NULL);
        if (status != WEND_OK) return wend_status_text(status);
        meddle(world, tick);
    }
    return shows_only_numbers(world) ? NULL : "a value is not finite";
}

const char *try_snapshot(const unsigned char *bytes, size_t size, wend_status *status)
{
    size_t held = 0;
    wend_world_def def = wend_default_world_def();
    def.allocator = (wend_allocator){capped_resize, &held};
    wend_agent_def agent = wend_default_agent_def();
    wend_world *world;
    if (wend_world_create(&def, &world) || wend_agent_spawn(world, &agent, NULL)) return "no world to restore into";
    uint64_t hash = wend_world_hash(world);
    *status = wend_world_restore(world, bytes, size, NULL);
    const char *fault = NULL;
    if (*status == WEND_OK)
        fault = run(world);
    else if (*status == WEND_NO_MEMORY)
        fault = "it reached the memory cap";
    else if (wend_world_hash(world) != hash)
        fault = "a refusal changed the world";
    wend_world_destroy(world);
    return held > 0 ? "memory leaked" : fault;
}
