// c-tests [PART_OF_A_NAME | --hash]. The tests that WEND_C_LEFT_OUT names in full are not run.
#include "scene.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static const test *const topics[] = {agent_tests, clock_tests,   determinism_tests, forecast_tests, formation_tests,
                                     grid_tests,  group_tests,   level_tests,       maths_tests,    memory_tests,
                                     order_tests, refusal_tests, schema_tests,      steering_tests, snapshot_tests,
                                     storm_tests, thread_tests,  track_tests};

static jmp_buf end_of_test;

_Noreturn void fail_test(const char *file, int line, const char *code, const char *outcome)
{
    printf("%s:%d: %s: %s\n", file, line, code, outcome);
    longjmp(end_of_test, 1);
}

void check_status(wend_status expected, wend_status got, const char *file, int line, const char *code)
{
    if (got != expected) fail_test(file, line, code, wend_status_text(got));
}

static bool passes(void (*run)(void))
{
    if (setjmp(end_of_test)) return false;
    run();
    return true;
}

static void print_hash(void)
{
    scene_def def = default_scene_def();
    printf("%016" PRIx64 "\n", play_scene(&def).hash);
}

static int run_tests(const char *wanted)
{
    const char *left_out = getenv("WEND_C_LEFT_OUT");
    int passed = 0, failed = 0;
    for (size_t topic = 0; topic < sizeof topics / sizeof(const test *); topic++) {
        for (const test *next = topics[topic]; next->name; next++) {
            if (!strstr(next->name, wanted) || (left_out && strstr(left_out, next->name))) continue;
            if (passes(next->run)) {
                passed++;
            } else {
                failed++;
                printf("FAILED %s\n", next->name);
            }
            (void)fflush(stdout);
        }
    }
    if (passed + failed == 0) printf("No test has '%s' in its name.\n", wanted);
    printf("%d passed, %d failed\n", passed, failed);
    return passed > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc > 2) {
        (void)fputs("usage: c-tests [PART_OF_A_NAME | --hash]\n", stderr);
        return 2;
    }
    if (argc == 2 && strcmp(argv[1], "--hash") == 0) return passes(print_hash) ? EXIT_SUCCESS : EXIT_FAILURE;
    return run_tests(argc == 2 ? argv[1] : "");
}
