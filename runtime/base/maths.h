#pragma once

#include "base/vec.h"

/// wend_atan2 of many finite vectors: the same bits, several times as fast.
void wd_angles_of(const vec *vectors, double *angles, size_t count);
