#include "baselines.h"

#include <string.h>

int main(int argc, char **argv)
{
    return argc > 1 && strcmp(argv[1], "astar") == 0 ? run_astar(argc, argv) : run_paths(argc, argv);
}
