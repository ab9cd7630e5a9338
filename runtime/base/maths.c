#include "base/maths.h"
#include "wend/maths.h"

enum { ANGLES_AT_ONCE = 64 };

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

// The smaller coordinate over the larger gives an angle in the first octant: the nearest tabled eighth, plus a series
// for what is left. In passes without branches, so that the divisions of many vectors overlap.
static void some_angles(const vec *vectors, double *angles, size_t count)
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
    static const double octant_start[] = {0, WD_PI / 2, WD_PI, WD_PI / 2}, octant_sign[] = {1, -1, -1, 1};
    int eighths[ANGLES_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        double across = fabs(vectors[i].x), up = fabs(vectors[i].y);
        angles[i] = lesser(across, up) / greater(greater(across, up), 0x1p-1074);
    }
    for (size_t i = 0; i < count; i++) {
        eighths[i] = (int)(angles[i] * 16 + 1) >> 1;
        double near = eighths[i] * 0.125, z = (angles[i] - near) / (1 + angles[i] * near), z2 = z * z, z4 = z2 * z2;
        double later_terms = (1.0 / 7 - z2 * (1.0 / 9)) + z4 * (1.0 / 11 - z2 * (1.0 / 13));
        angles[i] = z - z * z2 * ((1.0 / 3 - z2 * (1.0 / 5)) + z4 * later_terms);
    }
    for (size_t i = 0; i < count; i++) {
        int octant = (fabs(vectors[i].y) > fabs(vectors[i].x)) + 2 * (vectors[i].x < 0);
        double angle = octant_start[octant] + octant_sign[octant] * (of_eighths[eighths[i]] + angles[i]);
        angles[i] = copysign(angle, vectors[i].y + 0.0);
    }
}

void wd_angles_of(const vec *vectors, double *angles, size_t count)
{
    for (size_t at = 0; at < count; at += ANGLES_AT_ONCE)
        some_angles(vectors + at, angles + at, count - at < ANGLES_AT_ONCE ? count - at : ANGLES_AT_ONCE);
}

double wend_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) return NAN;
    vec vector = isinf(x) && isinf(y) ? (vec){copysign(1, x), copysign(1, y)} : (vec){x, y};
    double angle;
    some_angles(&vector, &angle, 1);
    return angle;
}
