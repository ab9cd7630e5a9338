/// Statuses, limits, allocation and back ends: what every other header leans on.
#ifndef WEND_BASE_H
#define WEND_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define WEND_LINKAGE extern "C"
#else
#define WEND_LINKAGE
#endif

#if defined(_WIN32) && defined(WEND_BUILD_SHARED)
#define WEND_API WEND_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WEND_API WEND_LINKAGE __attribute__((visibility("default")))
#else
#define WEND_API WEND_LINKAGE
#endif

#define WEND_VERSION "0.1.0"

#define WEND_MAX_COORDINATE 1e9
#define WEND_MAX_SPEED 1e12
#define WEND_MAX_TIME_SCALE 1e6
#define WEND_MAX_AGENTS 16000000
#define WEND_MAX_TAGS 64
#define WEND_MAX_PATH_POINTS 1000000
#define WEND_MAX_THREADS 64

/// A call that returns anything but WEND_OK has changed nothing, unless its comment says otherwise.
/// The values are stable: new ones are added at the end.
typedef enum wend_status {
    WEND_OK,
    WEND_NO_MEMORY,
    WEND_STALE_ID,
    WEND_TOO_MANY_AGENTS,
    WEND_TOO_MANY_TAGS,
    WEND_TOO_MANY_POINTS,
    WEND_EMPTY_PATH,
    WEND_BAD_ARGUMENT,
    WEND_BAD_X,
    WEND_BAD_Y,
    WEND_BAD_DX,
    WEND_BAD_DY,
    WEND_BAD_VELOCITY,
    WEND_BAD_SPEED,
    WEND_BAD_ACCEL,
    WEND_BAD_RADIUS,
    WEND_BAD_HEADING,
    WEND_BAD_TIME_SCALE,
    WEND_BAD_TAG,
    WEND_BAD_WITHIN,
    WEND_BAD_CORNER,
    WEND_BAD_SECONDS,
    WEND_BAD_DT,
    WEND_BAD_BUDGET,
    WEND_BAD_MAX_DT,
    WEND_BAD_TICK_RATE,
    WEND_BAD_THREADS,
    WEND_BAD_SIMD,
    WEND_REJECTED,
    WEND_TOO_MANY_TRACKS,
    WEND_BAD_DIMS,
    WEND_BAD_DIM,
    WEND_BAD_HORIZON,
    WEND_BAD_DELAY,
    WEND_BAD_SNAP,
    WEND_BAD_VALUE,
    WEND_BAD_BOUNDS,
    WEND_NOT_OVERWRITTEN,
    WEND_OWNED_BY_WORLD,
    WEND_FOREIGN_TRACK,
    WEND_TOO_FEW_DIMS,
    WEND_UNREACHABLE,
    WEND_BAD_GRID_SIZE,
    WEND_BAD_CELL,
    WEND_BAD_COST,
    WEND_OUTSIDE_GRID,
    WEND_GRID_IN_USE,
    WEND_BAD_SEARCH_BUDGET,
    WEND_BAD_SPACING,
    WEND_BAD_FACING,
    WEND_BAD_PRIORITY,
    WEND_OWN_QUARRY,
    WEND_BAD_RANGE,
    WEND_BAD_SIGHT,
    WEND_BAD_WEIGHT,
    WEND_BAD_AREA,
    WEND_TOO_MANY_ZONES,
    WEND_SMALL_BUFFER,
    WEND_MID_TICK,
    WEND_NOT_A_SNAPSHOT,
    WEND_NEWER_SNAPSHOT,
    WEND_CUT_SNAPSHOT,
    WEND_DAMAGED_SNAPSHOT,
    WEND_UNSOUND_SNAPSHOT,
    WEND_BAD_NAME,
    WEND_UNKNOWN_TERRAIN,
    WEND_UNKNOWN_CLASS,
    WEND_TOO_MANY_TERRAINS,
    WEND_TOO_MANY_CLASSES,
    WEND_TOO_MANY_PORTALS,
    WEND_BAD_PORTAL,
    WEND_BAD_PORTAL_COST,
    WEND_BAD_CELL_BOX,
    WEND_TOUCH_AND_WITHIN,
    WEND_BAD_MAX_COST,
    WEND_PATH_HAS_PORTAL,
    WEND_BAD_TURN_RATE,
} wend_status;

/// A sentence that names the cause. Static text; never NULL.
WEND_API const char *wend_status_text(wend_status status);

typedef struct wend_point {
    double x, y;
} wend_point;

/// All zero means the C library's heap. Called only from the thread that calls wend.
typedef struct wend_allocator {
    /// Like realloc, told the old size. `block` is NULL to allocate; `new_size` is 0 to free. NULL means failure.
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} wend_allocator;

/// Every back end gives the same bits.
typedef enum wend_simd {
    WEND_SIMD_AUTO, ///< The one that the environment variable WEND_SIMD names, else the best that this CPU has.
    WEND_SIMD_SCALAR,
    WEND_SIMD_SSE2,
    WEND_SIMD_AVX2,
    WEND_SIMD_NEON,
} wend_simd;

WEND_API bool wend_simd_supported(wend_simd simd);
WEND_API const char *wend_simd_name(wend_simd simd); ///< "scalar", "sse2", ...; static text.

/// Real seconds on a clock that never goes back, from an arbitrary start.
WEND_API double wend_now(void);

#endif
