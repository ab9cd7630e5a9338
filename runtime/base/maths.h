#pragma once

#include "base/vec.h"

/// The arc tangents of 0 to 8 eighths.
extern const double wd_angles_of_eighths[9];
