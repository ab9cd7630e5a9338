// Vectors and small helpers in double precision.
#pragma once

#include "base/exact.h"
#include "wend/base.h"

#define WD_PI 3.14159265358979323846

typedef wend_point vec;

typedef struct vec32 {
    float x, y;
} vec32;

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline double clamp(double value, double low, double high) { return lesser(greater(value, low), high); }
/// False for NaN.
static inline bool in_range(double value, double low, double high) { return value >= low && value <= high; }

static inline vec vec_add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y}; }
static inline vec vec_sub(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y}; }
static inline vec vec_scale(vec a, double k) { return (vec){a.x * k, a.y * k}; }
static inline vec vec_div(vec a, double k) { return (vec){a.x / k, a.y / k}; }
static inline vec vec_add_scaled(vec a, vec b, double k) { return (vec){a.x + b.x * k, a.y + b.y * k}; }
static inline vec vec_lesser(vec a, vec b) { return (vec){lesser(a.x, b.x), lesser(a.y, b.y)}; }
static inline vec vec_greater(vec a, vec b) { return (vec){greater(a.x, b.x), greater(a.y, b.y)}; }
static inline vec vec_unsigned(vec a) { return (vec){fabs(a.x), fabs(a.y)}; }
static inline double vec_dot(vec a, vec b) { return a.x * b.x + a.y * b.y; }
static inline double vec_cross(vec a, vec b) { return a.x * b.y - a.y * b.x; }
static inline double vec_length(vec a) { return sqrt(vec_dot(a, a)); }
static inline double vec_distance(vec a, vec b) { return vec_length(vec_sub(a, b)); }
static inline bool vec_equal(vec a, vec b) { return a.x == b.x && a.y == b.y; }
static inline bool vec_is_zero(vec a) { return a.x == 0 && a.y == 0; }
static inline vec vec_widen(vec32 a) { return (vec){a.x, a.y}; }

static inline vec32 vec_narrow(vec a)
{
    // Volatile, because GCC 12's vectorizer skips the rounding of a pair that is narrowed and then widened again.
    volatile float x = (float)a.x, y = (float)a.y;
    return (vec32){x, y};
}

/// Cuts any finite vector to length 1.
static inline vec vec_cut_to_unit(vec a)
{
    double largest = greater(fabs(a.x), fabs(a.y));
    if (largest > 1) a = vec_div(a, largest);
    double length = vec_length(a);
    return length > 1 ? vec_div(a, length) : a;
}

/// The nearest float that is not larger, so that a limit kept in 32 bits still holds.
static inline float float_below(double value)
{
    float nearest = (float)value;
    return nearest <= value ? nearest : (float)(value * (1 - 0x1p-23));
}

/// The same angle in [-pi, pi].
static inline double wrap_angle(double angle) { return fabs(angle) <= WD_PI ? angle : remainder(angle, 2 * WD_PI); }

static inline wend_status check_point(vec point)
{
    if (!(fabs(point.x) <= WEND_MAX_COORDINATE)) return WEND_BAD_X;
    return fabs(point.y) <= WEND_MAX_COORDINATE ? WEND_OK : WEND_BAD_Y;
}

/// False for NaN.
static inline bool vec_is_within(vec a, double most) { return (fabs(a.x) <= most) & (fabs(a.y) <= most); }

static inline vec vec_within_limits(vec point)
{
    return (vec){clamp(point.x, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE),
                 clamp(point.y, -WEND_MAX_COORDINATE, WEND_MAX_COORDINATE)};
}
