#include "base/maths.h"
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

const double wd_angles_of_eighths[9] = {0.0,
                                        0.12435499454676144,
                                        0.24497866312686414,
                                        0.35877067027057225,
                                        0.4636476090008061,
                                        0.5585993153435624,
                                        0.6435011087932844,
                                        0.7188299996216245,
                                        0.7853981633974483};

// The smaller coordinate over the larger gives an angle in the first octant: the nearest tabled eighth, plus a series
// for what is left. motion/pose_kernel.h must get the same bits.
double wend_atan2(double y, double x)
{
    static const double octant_start[] = {0, WD_PI / 2, WD_PI, WD_PI / 2}, octant_sign[] = {1, -1, -1, 1};
    if (isnan(x) || isnan(y)) return NAN;
    bool is_endless = isinf(x) && isinf(y);
    double across = is_endless ? 1 : fabs(x), up = is_endless ? 1 : fabs(y);
    double ratio = lesser(across, up) / greater(greater(across, up), 0x1p-1074);
    int eighths = (int)(ratio * 16 + 1) >> 1, octant = (up > across) + 2 * (x < 0);
    double near = eighths * 0.125, z = (ratio - near) / (1 + ratio * near), z2 = z * z, z4 = z2 * z2;
    double later_terms = (1.0 / 7 - z2 * (1.0 / 9)) + z4 * (1.0 / 11 - z2 * (1.0 / 13));
    double rest = z - z * z2 * ((1.0 / 3 - z2 * (1.0 / 5)) + z4 * later_terms);
    return copysign(octant_start[octant] + octant_sign[octant] * (wd_angles_of_eighths[eighths] + rest), y + 0.0);
}
