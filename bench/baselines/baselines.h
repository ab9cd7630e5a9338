// Each baseline takes the program's arguments, prints one figure and returns the exit status.
#pragma once

#include "wend/wend.h"

/// joystick|floor AGENTS SIDE TICKS: nanoseconds per agent-tick.
int run_paths(int argc, char **argv);
/// astar MAP SCENARIO EVERY: microseconds a query, over every so many of them.
int run_astar(int argc, char **argv);
