// Rules of schemas, which only a look inside can show.
#include "test.h"

#include "agents/changes.h"
#include "sim/kernels.h"

enum { ROWS = 19, TRIALS = 3000 };

// Such a number is at the edge of the field's range, just beyond it, or anything.
static uint64_t awkward_bits(uint64_t *dice, const wd_field *field)
{
    wd_field edge = *field;
    edge.initial = roll(dice, 2) ? field->high : field->low;
    if (field->scalar <= WD_F32) edge.initial = clamp(edge.initial, field->scalar < WD_F32 ? 0 : -FLT_MAX, 0x1p63);
    if (roll(dice, 3) > 0) return wd_default_bits(&edge) + roll(dice, 3) - 1;
    return (uint64_t)roll(dice, UINT32_MAX) << 32 | roll(dice, UINT32_MAX);
}

static void check_schema(const wd_schema *schema, wd_sift_kernel *sift, int answers[2])
{
    static char rows[ROWS * WD_MOST_ROW_BYTES];
    wd_sieve sieve, none = {.fields = 0};
    wd_make_sieve(schema, &sieve);
    uint64_t dice = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        for (size_t row = 0; row < ROWS; row++) wd_set_defaults(schema, rows + row * schema->size);
        const wd_field *field = &schema->fields[roll(&dice, schema->count)];
        size_t size = wd_scalar_size(field->scalar), row = roll(&dice, ROWS);
        size_t at = row * schema->size + field->offset + roll(&dice, (uint32_t)(field->size / size)) * size;
        memcpy(rows + at, &(uint64_t){awkward_bits(&dice, field)}, size);
        bool plain = wd_are_in_range(schema, &none, sift, rows, ROWS);
        CHECK(wd_are_in_range(schema, &sieve, sift, rows, ROWS) == plain);
        answers[plain]++;
    }
}

static void the_sieve_clears_only_what_is_in_range(void)
{
    const wd_schema *schemas[] = {WD_COLUMNS(WD_VALUE_SCHEMA, WD_RECORD_SCHEMA)};
    int answers[2] = {0};
    for (wend_simd simd = WEND_SIMD_SCALAR; simd <= WEND_SIMD_NEON; simd++)
        for (size_t i = 0; wend_simd_supported(simd) && i < WD_COLUMN_COUNT; i++)
            check_schema(schemas[i], wd_kernels_for(simd)->sift, answers);
    CHECK(answers[false] > TRIALS && answers[true] > TRIALS);
}

// Compound literals make these, which would give a new field 0 whatever its default.
static void records_that_are_built_whole_default_to_zero(void)
{
    const wd_schema *schemas[] = {wd_piece_schema(),  wd_look_schema(), wd_shove_schema(),
                                  wd_task_schema(),   wd_goal_schema(), wd_course_schema(),
                                  wd_change_schema(), wd_lane_schema(), NULL};
    for (size_t i = 0; schemas[i]; i++)
        for (uint32_t field = 0; field < schemas[i]->count; field++)
            CHECK(wd_default_bits(&schemas[i]->fields[field]) == 0);
}

const test schema_tests[] = {
    TEST(records_that_are_built_whole_default_to_zero),
    TEST(the_sieve_clears_only_what_is_in_range),
    END_OF_TESTS,
};
