// What the C tests share. To add a topic, write a file with a list of tests, and name the list here and in main.c.
#pragma once

#include <wend/wend.h>

#include <math.h>
#include <string.h>

typedef struct test {
    const char *name;
    void (*run)(void);
} test;

/// Each list ends with END_OF_TESTS.
extern const test agent_tests[], clock_tests[], determinism_tests[], forecast_tests[], formation_tests[], grid_tests[],
    group_tests[], level_tests[], maths_tests[], memory_tests[], order_tests[], refusal_tests[], schema_tests[],
    steering_tests[], snapshot_tests[], storm_tests[], thread_tests[], track_tests[];

// clang-format off
#define TEST(function) {#function, function}
#define END_OF_TESTS {NULL, NULL}
// clang-format on
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// A failed check ends its test. Only the main thread may check.
#define CHECK(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, #condition, "false"))
#define CHECK_STATUS(expected, call) check_status(expected, call, __FILE__, __LINE__, #call)
#define OK(call) check_status(WEND_OK, call, __FILE__, __LINE__, #call)

_Noreturn void fail_test(const char *file, int line, const char *code, const char *outcome);
void check_status(wend_status expected, wend_status got, const char *file, int line, const char *code);

/// `def` may be NULL, for the defaults.
wend_world *new_world(const wend_world_def *def);
wend_agent_id spawn_at(wend_world *world, double x, double y, double speed);
wend_path *new_path(const wend_point *points, size_t count);
bool rests_at(const wend_world *world, wend_agent_id id, double x, double y);
/// Runs exactly that many ticks, ignoring their events.
void run_ticks(wend_world *world, uint64_t ticks);
/// Runs until the world is no longer busy, keeps its events, and returns how many there were.
size_t run_out(wend_world *world, wend_event *events, size_t most);

/// Seeded numbers that are the same everywhere. Roll once a statement: C leaves the order of operands open.
uint32_t roll(uint64_t *dice, uint32_t sides);
double roll_between(uint64_t *dice, double low, double high);

/// An allocator's books. It checks the sizes that it is told, and can refuse one request.
typedef struct ledger {
    size_t requests, bytes;
    size_t refuse_at; ///< The number of the request to refuse, from 1; 0 for none.
} ledger;

wend_allocator allocator_of(ledger *books);
