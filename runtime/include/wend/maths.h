/// Trigonometry that gives the same bits on every machine, which the C library's does not.
#ifndef WEND_MATHS_H
#define WEND_MATHS_H

#include "base.h"

/// Within 1e-15 of the true value for angles up to a million radians.
WEND_API double wend_sin(double angle);
WEND_API double wend_cos(double angle);
/// In [-pi, pi]; 0 for the zero vector.
WEND_API double wend_atan2(double y, double x);

#endif
