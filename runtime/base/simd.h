// The kernels of one back end, and the choice among back ends.
#pragma once

#include "wend/base.h"

#if defined(__x86_64__) || defined(_M_X64)
#define WD_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WD_ARM 1
#endif

/// The most lanes that any back end has. Kernels' arrays are padded to a multiple of it.
enum { WD_MAX_LANES = 8 };

struct wd_steer_batch;
struct wd_show_job;
struct wd_nearest_job;
struct wd_crowd;

typedef struct wd_kernels {
    wend_simd simd;
    void (*stir_lanes)(uint32_t *lanes, const char *bytes, size_t rounds);
    uint32_t (*find_due)(const uint32_t *wakes, uint32_t begin, uint32_t end, uint32_t now, uint32_t *due,
                         uint32_t *least_wait);
    uint32_t (*open_blocks)(const uint32_t *wakes, const uint32_t *blocks, uint32_t count, uint32_t now, uint32_t *due);
    uint32_t (*close_blocks)(const uint32_t *wakes, const uint32_t *blocks, uint32_t count, uint32_t now,
                             uint32_t *block_wakes);
    void (*steer)(struct wd_steer_batch *batch);
    uint32_t (*show_tracks)(const struct wd_show_job *job, uint32_t begin, uint32_t end);
    void (*move_lanes)(const struct wd_crowd *crowd, uint32_t pack, const uint32_t *from);
    void (*find_nearest)(struct wd_nearest_job *job);
    bool (*rank_nearest)(const struct wd_nearest_job *job, const struct wd_crowd *crowd, uint32_t pack);
    void (*choose_sticks)(const struct wd_crowd *crowd, const uint32_t *packs, uint32_t count, bool decides);
    void (*steer_packs)(const struct wd_crowd *crowd, uint32_t begin, uint32_t end);
    uint32_t (*separate_packs)(const struct wd_crowd *crowd, uint32_t begin, uint32_t end);
    void (*finish_packs)(const struct wd_crowd *crowd, uint32_t begin, uint32_t end);
} wd_kernels;

extern const wd_kernels wd_kernels_scalar, wd_kernels_sse2, wd_kernels_avx2, wd_kernels_neon;

/// NULL if this CPU lacks the back end, or WEND_SIMD names none.
const wd_kernels *wd_kernels_for(wend_simd simd);
