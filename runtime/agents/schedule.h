// Which agents a tick must visit. `wake` holds the low 32 bits of the tick at which each next needs work, and
// `block_wake` the earliest of every WD_BLOCK slots, so a tick reads a sixteenth of a column to find them. A wake of
// now is 2^32 ticks away, which is how an agent sleeps; waking without need is harmless.
#pragma once

#include "base/simd.h"
#include "agents/store.h"

enum { WD_BLOCK = 16, WD_STRIDE = WD_BLOCK * WD_MAX_LANES };

/// See schedule_kernel.h.
typedef struct wd_schedule_kernels {
    uint32_t (*find_due)(const uint32_t *wakes, uint32_t begin, uint32_t end, uint32_t now, uint32_t *due,
                         uint32_t *least_wait);
    uint32_t (*open_blocks)(const uint32_t *wakes, const uint32_t *blocks, uint32_t count, uint32_t now, uint32_t *due);
    uint32_t (*close_blocks)(const uint32_t *wakes, const uint32_t *blocks, uint32_t count, uint32_t now,
                             uint32_t *block_wakes);
} wd_schedule_kernels;

static inline uint32_t wd_whole_strides(uint32_t slots) { return (slots + WD_STRIDE - 1) / WD_STRIDE * WD_STRIDE; }

/// The ticks after this one that pass before `wake`.
static inline uint32_t wd_wait(const wd_store *store, uint32_t wake) { return wake - (uint32_t)store->tick - 1; }

/// Between ticks: makes the summaries cover a wake that was just written.
static inline void wd_schedule_note(wd_store *store, uint32_t slot)
{
    uint32_t wait = wd_wait(store, store->wake[slot]), *block = &store->block_wake[slot / WD_BLOCK];
    if (wait < wd_wait(store, *block)) *block = store->wake[slot];
    if (store->tick + 1 + wait < store->earliest_wake) store->earliest_wake = store->tick + 1 + wait;
}

/// The wake column must already have this capacity.
wend_status wd_schedule_grow(wd_store *store, uint32_t capacity);
/// After slots have moved; the count was `old_count` before.
void wd_schedule_rebuild(wd_store *store, uint32_t old_count);
