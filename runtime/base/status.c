#include "wend/base.h"

const char *wend_status_text(wend_status status)
{
    switch (status) {
    case WEND_OK: return "no error";
    case WEND_NO_MEMORY: return "not enough memory";
    case WEND_STALE_ID: return "the id names nothing that exists";
    case WEND_TOO_MANY_AGENTS: return "a world holds at most 16 million agents";
    case WEND_TOO_MANY_TAGS: return "a world has at most 64 tags";
    case WEND_TOO_MANY_POINTS: return "a path has at most a million points";
    case WEND_EMPTY_PATH: return "the path is empty: it needs at least one point";
    case WEND_BAD_ARGUMENT: return "an argument is NULL or not a member of its enum";
    case WEND_BAD_X: return "x must be finite and within the limit of 1e9 either way";
    case WEND_BAD_Y: return "y must be finite and within the limit of 1e9 either way";
    case WEND_BAD_DX: return "dx must be finite and within the limit of 1e9 either way";
    case WEND_BAD_DY: return "dy must be finite and within the limit of 1e9 either way";
    case WEND_BAD_VELOCITY: return "vx and vy must be finite";
    case WEND_BAD_SPEED: return "speed must be finite and not negative, up to the limit of 1e12";
    case WEND_BAD_ACCEL: return "accel must be positive (infinity turns at once)";
    case WEND_BAD_RADIUS: return "radius must be finite and not negative, up to the limit of 1e9";
    case WEND_BAD_HEADING: return "heading must be finite";
    case WEND_BAD_TIME_SCALE: return "time_scale must be finite and not negative, up to the limit of 1e6";
    case WEND_BAD_TAG: return "a tag must be a name that is not empty";
    case WEND_BAD_WITHIN: return "within must be finite and not negative";
    case WEND_BAD_CORNER: return "corner must be finite and not negative";
    case WEND_BAD_SECONDS: return "seconds must be finite and not negative";
    case WEND_BAD_DT: return "dt must be finite and not negative";
    case WEND_BAD_BUDGET: return "budget must be a number of seconds that is not negative";
    case WEND_BAD_MAX_DT: return "max_dt must be positive";
    case WEND_BAD_TICK_RATE: return "tick_rate must be from 0.001 to 1e6";
    case WEND_BAD_THREADS: return "threads must be from 1 to 64";
    case WEND_BAD_SIMD: return "WEND_SIMD must name a back end that this CPU has: scalar, sse2, avx2 or neon";
    case WEND_REJECTED: return "the sample has a value that is not finite, or a wild time";
    case WEND_TOO_MANY_TRACKS: return "a set holds at most 16 million tracks";
    case WEND_BAD_DIMS: return "dims must be from 1 to 4";
    case WEND_BAD_DIM: return "there is no such dimension in these tracks";
    case WEND_BAD_HORIZON: return "horizon must be from 0 to 60 seconds";
    case WEND_BAD_DELAY: return "delay must be from 0 to 60 seconds";
    case WEND_BAD_SNAP: return "snap must be positive";
    case WEND_BAD_VALUE: return "a value must be finite and within the limit of 1e9 either way";
    case WEND_BAD_BOUNDS: return "low must not be above high, and the range must reach within 1e9 of zero";
    case WEND_NOT_OVERWRITTEN: return "nothing was written: notify_overwrite follows set";
    case WEND_OWNED_BY_WORLD: return "these tracks belong to a world, which updates them every tick";
    case WEND_FOREIGN_TRACK: return "the track is not one of this world's own tracks";
    case WEND_TOO_FEW_DIMS: return "that needs tracks of at least two dimensions";
    case WEND_UNREACHABLE: return "unreachable";
    case WEND_BAD_GRID_SIZE: return "width and height must be from 1 to the limit of 8192";
    case WEND_BAD_CELL: return "cell must be at least 1e-6, and keep the grid within 1e9 of zero and 1e11 cells of it";
    case WEND_BAD_COST: return "cost must be from 1 to 1e6, or a wall";
    case WEND_OUTSIDE_GRID: return "the cells must be inside the grid";
    case WEND_GRID_IN_USE: return "the grid already belongs to a world: give this one a clone";
    case WEND_BAD_SEARCH_BUDGET: return "search_budget must be at least 1";
    case WEND_BAD_SPACING: return "spacing must be from 1e-6 to 1e9";
    case WEND_BAD_FACING: return "facing must be finite";
    case WEND_BAD_PRIORITY: return "priority must be finite";
    case WEND_OWN_QUARRY: return "an agent cannot chase or flee itself";
    case WEND_BAD_RANGE: return "the radius round its home must be positive";
    case WEND_BAD_SIGHT: return "sight must be positive, up to the limit of 1e9";
    case WEND_BAD_WEIGHT: return "separation, alignment and cohesion must be from 0 to 1000";
    case WEND_BAD_AREA: return "radius, width and height must not be negative or NaN, and only radius may be infinite";
    case WEND_TOO_MANY_ZONES: return "a world makes at most 2^32 - 1 zones";
    case WEND_SMALL_BUFFER: return "the buffer is too small";
    case WEND_MID_TICK: return "a tick ran out of memory and is unfinished: step the world first";
    case WEND_NOT_A_SNAPSHOT: return "this is not a wend snapshot";
    case WEND_NEWER_SNAPSHOT: return "the snapshot is from a newer version of wend";
    case WEND_CUT_SNAPSHOT: return "the snapshot is cut short";
    case WEND_DAMAGED_SNAPSHOT: return "the snapshot is damaged: its length or checksum is wrong";
    case WEND_UNSOUND_SNAPSHOT: return "the snapshot is damaged: it holds what no world can";
    }
    return "unknown status";
}
