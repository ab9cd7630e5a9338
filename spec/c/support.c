// The helpers that test.h declares.
#include "test.h"

#include <stdlib.h>

wend_world *new_world(const wend_world_def *def)
{
    wend_world_def defaults = wend_default_world_def();
    wend_world *world;
    OK(wend_world_create(def ? def : &defaults, &world));
    return world;
}

wend_agent_id spawn_at(wend_world *world, double x, double y, double speed)
{
    wend_agent_def def = wend_default_agent_def();
    def.x = x;
    def.y = y;
    def.speed = speed;
    wend_agent_id id;
    OK(wend_agent_spawn(world, &def, &id));
    return id;
}

wend_path *new_path(const wend_point *points, size_t count)
{
    wend_path *path;
    OK(wend_path_create(points, count, NULL, &path, NULL));
    return path;
}

bool rests_at(const wend_world *world, wend_agent_id id, double x, double y)
{
    wend_point position, velocity;
    OK(wend_agent_position(world, id, &position));
    OK(wend_agent_velocity(world, id, &velocity));
    return position.x == x && position.y == y && velocity.x == 0 && velocity.y == 0;
}

void run_ticks(wend_world *world, uint64_t ticks)
{
    for (uint64_t ran; ticks > 0; ticks -= ran) {
        OK(wend_world_step(world, ticks, &ran));
        CHECK(ran > 0 && ran <= ticks);
    }
}

size_t run_out(wend_world *world, wend_event *events, size_t most)
{
    size_t total = 0;
    for (int steps = 0; wend_world_busy(world); steps++) {
        CHECK(steps < 10000);
        OK(wend_world_step(world, 100, NULL));
        size_t count;
        const wend_event *fresh = wend_world_events(world, &count);
        CHECK(total + count <= most);
        for (size_t i = 0; i < count; i++) events[total++] = fresh[i];
    }
    return total;
}

uint32_t roll(uint64_t *dice, uint32_t sides)
{
    *dice = *dice * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(((*dice >> 32) * sides) >> 32);
}

double roll_between(uint64_t *dice, double low, double high)
{
    return low + (high - low) * (roll(dice, UINT32_MAX) / (double)UINT32_MAX);
}

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *resize_on_the_books(void *context, void *block, size_t old_size, size_t new_size)
{
    ledger *books = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    CHECK(old_size == (header ? header->size : 0));
    if (new_size == 0) {
        books->bytes -= old_size;
        free(header);
        return NULL;
    }
    if (++books->requests == books->refuse_at) return NULL;
    // Always a new block, and a dirty one, to catch stale pointers and memory that is read before it is written.
    block_header *moved = malloc(sizeof *moved + new_size);
    CHECK(moved);
    moved->size = new_size;
    memset(moved + 1, 0xA5, new_size);
    if (block) memcpy(moved + 1, block, old_size < new_size ? old_size : new_size);
    free(header);
    books->bytes += new_size - old_size;
    return moved + 1;
}

wend_allocator allocator_of(ledger *books) { return (wend_allocator){resize_on_the_books, books}; }
