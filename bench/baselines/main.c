#include "baselines.h"

#include <string.h>

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "astar") == 0) return run_astar(argc, argv);
    if (argc > 1 && strcmp(argv[1], "ground") == 0) return run_ground(argc, argv);
    return run_paths(argc, argv);
}
