#include "test.h"

// Takes off whole turns, with 2 pi in two parts. MinGW's libm does that with too few bits to be a reference.
static long double within_one_turn(double angle)
{
    const long double high = 0x1.921fb544p+2, low = 0x1.0b4611a626331p-32;
    long double turns = roundl(angle / high);
    return angle - turns * high - turns * low;
}

static void sine_and_cosine_are_within_1e_15(void)
{
    static const double reaches[] = {1e-6, 1, 7, 1000, 1e6};
    uint64_t dice = 1;
    for (size_t i = 0; i < 25000; i++) {
        double reach = reaches[i % COUNT_OF(reaches)], angle = roll_between(&dice, -reach, reach);
        CHECK(fabsl(wend_sin(angle) - sinl(within_one_turn(angle))) <= 1e-15);
        CHECK(fabsl(wend_cos(angle) - cosl(within_one_turn(angle))) <= 1e-15);
    }
    CHECK(wend_sin(0) == 0 && wend_cos(0) == 1);
    CHECK(fabs(wend_sin(1e300)) <= 1 && fabs(wend_cos(-1e300)) <= 1);
    CHECK(isnan(wend_sin(INFINITY)) && isnan(wend_cos(NAN)));
}

static void atan2_is_within_1e_15_in_every_direction(void)
{
    static const double edges[] = {-INFINITY, -1e300, -1, -1e-300, 0, 1e-300, 1, 1e300, INFINITY};
    uint64_t dice = 2;
    for (int i = 0; i < 25000; i++) {
        double x = roll_between(&dice, -10, 10);
        double y = roll_between(&dice, -10, 10);
        CHECK(fabs(wend_atan2(y, x) - atan2(y, x)) <= 1e-15);
    }
    for (size_t y = 0; y < COUNT_OF(edges); y++)
        for (size_t x = 0; x < COUNT_OF(edges); x++)
            CHECK(fabs(wend_atan2(edges[y], edges[x]) - atan2(edges[y], edges[x])) <= 1e-15);
    CHECK(isnan(wend_atan2(NAN, 1)) && isnan(wend_atan2(1, NAN)));
}

static void random_numbers_fill_their_range_evenly(void)
{
    wend_world *world = new_world(NULL);
    int fractions[6] = {0}, wholes[6] = {0};
    for (int i = 0; i < 6000; i++) {
        double fraction = wend_world_random(world);
        uint64_t whole = wend_world_random_up_to(world, 5);
        CHECK(fraction >= 0 && fraction < 1 && whole <= 5);
        fractions[(int)(fraction * 6)]++;
        wholes[whole]++;
    }
    for (int i = 0; i < 6; i++) CHECK(fractions[i] > 880 && fractions[i] < 1120 && wholes[i] > 880 && wholes[i] < 1120);
    CHECK(wend_world_random_up_to(world, 0) == 0);
    wend_world_destroy(world);
}

const test maths_tests[] = {
    TEST(sine_and_cosine_are_within_1e_15),
    TEST(atan2_is_within_1e_15_in_every_direction),
    TEST(random_numbers_fill_their_range_evenly),
    END_OF_TESTS,
};
