#include "base/vec.h"
#include "wend/maths.h"

// Taylor series, nested so that each term is the one before over two more factors. |x| <= pi / 4.
static double sine_series(double x)
{
    double square = x * x, sum = 1;
    for (int n = 17; n > 1; n -= 2) sum = 1 - sum * square / (n * (n - 1));
    return x * sum;
}

static double cosine_series(double x)
{
    double square = x * x, sum = 1;
    for (int n = 18; n > 0; n -= 2) sum = 1 - sum * square / (n * (n - 1));
    return sum;
}

static double shifted_sine(double angle, int quarter_turns)
{
    if (!isfinite(angle)) return NAN;
    if (fabs(angle) > 0x1p20) angle = wrap_angle(angle);
    double quarters = floor(angle * (2 / WD_PI) + 0.5);
    // Pi / 2 in three parts. The first two are short enough for their products to be exact.
    double rest = angle - quarters * 0x1.921fb544p+0 - quarters * 0x1.0b4611a0p-34 - quarters * 0x1.898cc51701b84p-64;
    unsigned quadrant = (unsigned)((int)quarters + quarter_turns);
    double value = quadrant & 1 ? cosine_series(rest) : sine_series(rest);
    return quadrant & 2 ? 0 - value : value;
}

double wend_sin(double angle) { return shifted_sine(angle, 0); }
double wend_cos(double angle) { return shifted_sine(angle, 1); }

// For 0 <= slope <= 1: the nearest tabled eighth, plus a series for what is left.
static double arctangent(double slope)
{
    static const double of_eighths[] = {0.0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};
    int eighth = (int)(slope * 16 + 1) / 2;
    double near = eighth * 0.125, z = (slope - near) / (1 + slope * near), z2 = z * z, z4 = z2 * z2;
    double odd_terms =
        (1.0 / 3 - z2 * (1.0 / 5)) + z4 * ((1.0 / 7 - z2 * (1.0 / 9)) + z4 * (1.0 / 11 - z2 * (1.0 / 13)));
    return of_eighths[eighth] + (z - z * z2 * odd_terms);
}

double wend_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabs(x), up = fabs(y), larger = greater(across, up);
    if (larger == 0) return 0;
    double angle = arctangent(across == up ? 1 : lesser(across, up) / larger);
    // Tables in place of branches, which a crowd's headings would defeat.
    static const double octant_start[] = {0, WD_PI / 2, WD_PI, WD_PI / 2}, octant_sign[] = {1, -1, -1, 1};
    int octant = (up > across) + 2 * (x < 0);
    return copysign(octant_start[octant] + octant_sign[octant] * angle, y + 0.0);
}
