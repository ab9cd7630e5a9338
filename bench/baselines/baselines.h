// Each baseline takes the program's arguments, prints its figures and returns the exit status.
#pragma once

#include "wend/wend.h"

/// joystick|vehicles|floor AGENTS SIDE TICKS: nanoseconds per agent-tick.
int run_paths(int argc, char **argv);
/// astar MAP SCENARIO EVERY: microseconds a query, over every so many of them.
int run_astar(int argc, char **argv);
/// ground FILE: for each trip, its microseconds and its least cost. The file has the width and height as ints, the cost
/// of each cell as a float, and then four ints for each trip.
int run_ground(int argc, char **argv);
