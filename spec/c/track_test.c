#include "test.h"

enum { TRACKS = 301, DIMS = 3 };

static wend_tracks_def def_for(int mode)
{
    wend_tracks_def def = wend_default_tracks_def();
    def.mode = (wend_track_mode)mode;
    def.dims = DIMS;
    def.angles = 1U << 2;
    return def;
}

static wend_tracks *new_tracks(wend_tracks_def def, size_t count)
{
    wend_tracks *tracks;
    OK(wend_tracks_create(&def, &tracks));
    for (size_t i = 0; i < count; i++) OK(wend_track_add(tracks, (double[]){(double)i, 0, 0}, &(wend_track_id){0}));
    return tracks;
}

static void feed_noise(wend_tracks *tracks, int packets)
{
    uint64_t dice = 5;
    double values[TRACKS * DIMS];
    size_t count = wend_tracks_get_stats(tracks).count;
    for (int packet = 0; packet < packets; packet++) {
        for (size_t i = 0; i < count * DIMS; i++) values[i] = roll_between(&dice, -3, 3);
        CHECK(wend_tracks_push(tracks, packet * 0.05 + roll_between(&dice, 0, 0.08), NULL, values, count) == count);
        OK(wend_tracks_update(tracks, 0.05));
    }
}

static bool same_bits(const void *a, const void *b, size_t numbers) { return !memcmp(a, b, numbers * sizeof(double)); }

static void tracks_read_in_pages_gives_the_bits_of_value_on_every_back_end(void)
{
    for (int mode = WEND_PREDICT; mode <= WEND_LINEAR; mode++) {
        for (int simd = WEND_SIMD_AUTO; simd <= WEND_SIMD_NEON; simd++) {
            wend_tracks_def def = def_for(mode);
            def.simd = (wend_simd)simd;
            if (!wend_simd_supported(def.simd)) continue;
            wend_tracks *tracks = new_tracks(def, TRACKS);
            for (wend_track_id id = 2; id <= TRACKS; id += 5) OK(wend_track_bound(tracks, id, 1, -1, INFINITY));
            for (wend_track_id id = 1; id <= TRACKS; id += 10) OK(wend_track_remove(tracks, id));
            feed_noise(tracks, 20);
            double page[50 * DIMS], value[DIMS];
            wend_track_id ids[50], after = 0;
            size_t total = 0;
            for (size_t count; (count = wend_tracks_read(tracks, &after, page, ids, 50)) > 0; total += count) {
                for (size_t i = 0; i < count; i++) {
                    OK(wend_track_value(tracks, ids[i], value));
                    CHECK(same_bits(value, page + i * DIMS, DIMS));
                }
            }
            CHECK(total == TRACKS - 31);
            wend_tracks_destroy(tracks);
        }
    }
}

// Returns how many calls ran out of memory.
static size_t fill_on_the_books(ledger *books, double *shown)
{
    wend_tracks_def def = def_for(WEND_BUFFER);
    def.allocator = allocator_of(books);
    wend_tracks *tracks;
    size_t failures = wend_tracks_create(&def, &tracks) == WEND_NO_MEMORY;
    if (failures) OK(wend_tracks_create(&def, &tracks));
    for (wend_track_id id, next = 1; next <= 40; next += id == next) {
        failures += wend_track_add(tracks, (double[]){(double)next, 0, 0}, &id) == WEND_NO_MEMORY;
        CHECK(failures <= 1);
        OK(wend_tracks_update(tracks, 0));
        for (wend_track_id old = 1; old < next; old++) {
            OK(wend_track_value(tracks, old, shown));
            CHECK(shown[0] == (double)old);
        }
    }
    feed_noise(tracks, 3);
    CHECK(wend_tracks_read(tracks, &(wend_track_id){0}, shown, NULL, TRACKS) == 40);
    CHECK(wend_tracks_get_stats(tracks).bytes == books->bytes);
    wend_tracks_destroy(tracks);
    CHECK(books->bytes == 0);
    return failures;
}

static void meddle_with_a_track(wend_tracks *tracks, uint64_t *dice)
{
    wend_tracks_stats stats = wend_tracks_get_stats(tracks);
    wend_track_id id = 1 + roll(dice, (uint32_t)stats.next_id - 1);
    double values[WEND_MAX_DIMS], time = stats.time + roll_between(dice, -0.2, 0.05);
    for (int dim = 0; dim < stats.dims; dim++) values[dim] = roll(dice, 4) ? roll_between(dice, -3, 3) : -0.0;
    switch (roll(dice, 40)) {
    case 0: wend_track_set(tracks, id, values); break;
    case 1: wend_track_reinit(tracks, id); break;
    case 2: wend_track_notify_overwrite(tracks, id); break;
    case 3: wend_track_update_ref(tracks, id, values); break;
    case 4: wend_track_bound(tracks, id, 0, -2, 2); break;
    case 5: wend_track_remove(tracks, id); break;
    case 6: wend_track_push(tracks, id, WEND_SAMPLE_JUMP, time, values); break;
    case 7: wend_track_push(tracks, id, WEND_SAMPLE_MOVING, time + 1, values); break;
    default: wend_track_push(tracks, id, roll(dice, 4) ? WEND_SAMPLE_MOVING : WEND_SAMPLE_REST, time, values);
    }
    if (roll(dice, 200) == 0 || stats.count < 8) OK(wend_track_add(tracks, values, &id));
}

static bool reads_as_values(const wend_tracks *tracks)
{
    double all[TRACKS * WEND_MAX_DIMS], value[WEND_MAX_DIMS];
    wend_track_id ids[TRACKS];
    size_t dims = (size_t)wend_tracks_get_stats(tracks).dims;
    size_t count = wend_tracks_read(tracks, &(wend_track_id){0}, all, ids, TRACKS);
    for (size_t i = 0; i < count; i++)
        if (wend_track_value(tracks, ids[i], value) || !same_bits(value, all + i * dims, dims)) return false;
    return count == wend_tracks_get_stats(tracks).count;
}

static void prepared_tracks_read_as_the_bits_of_value_whatever_has_happened(void)
{
    uint64_t dice = 9;
    for (int round = 0; round < 60; round++) {
        wend_tracks_def def = def_for(round % 5 < 3 ? WEND_BUFFER : round % 5 == 3 ? WEND_PREDICT : WEND_LINEAR);
        def.simd = (wend_simd)(WEND_SIMD_SCALAR + round / 15);
        def.dims = 1 + round % 4;
        def.angles = round % 3 == 0;
        if (round % 7 < 3) def.delay = 0.3;
        if (!wend_simd_supported(def.simd)) continue;
        wend_tracks *tracks;
        OK(wend_tracks_create(&def, &tracks));
        for (int i = 0; i < 15; i++) OK(wend_track_add(tracks, (double[WEND_MAX_DIMS]){-0.0}, &(wend_track_id){0}));
        for (int frame = 0; frame < 600; frame++) {
            if (roll(&dice, 2)) OK(wend_tracks_update(tracks, roll(&dice, 50) ? 1 / 60.0 : 0.4));
            for (uint32_t acts = roll(&dice, 4); acts > 0; acts--) meddle_with_a_track(tracks, &dice);
            if (roll(&dice, 4)) OK(wend_tracks_prepare(tracks));
            CHECK(reads_as_values(tracks));
        }
        wend_tracks_destroy(tracks);
    }
}

static void tracks_read_alike_when_there_is_no_memory_to_prepare(void)
{
    ledger books = {0};
    wend_tracks_def def = def_for(WEND_BUFFER);
    def.allocator = allocator_of(&books);
    wend_tracks *tracks = new_tracks(def, TRACKS);
    feed_noise(tracks, 10);
    books.refuse_at = books.requests + 1;
    CHECK_STATUS(WEND_NO_MEMORY, wend_tracks_prepare(tracks));
    CHECK(reads_as_values(tracks));
    books.refuse_at = 0;
    OK(wend_tracks_prepare(tracks));
    CHECK(reads_as_values(tracks) && wend_tracks_get_stats(tracks).bytes == books.bytes);
    wend_tracks_destroy(tracks);
    CHECK(books.bytes == 0);
}

static void any_allocation_for_tracks_may_fail_and_be_retried(void)
{
    double expected[40 * DIMS], shown[40 * DIMS];
    ledger clean = {0};
    CHECK(fill_on_the_books(&clean, expected) == 0 && clean.requests > 40);
    for (size_t request = 1; request <= clean.requests; request++) {
        CHECK(fill_on_the_books(&(ledger){.refuse_at = request}, shown) == 1);
        CHECK(same_bits(shown, expected, COUNT_OF(shown)));
    }
}

static void samples_and_updates_of_tracks_allocate_nothing(void)
{
    for (int mode = WEND_PREDICT; mode <= WEND_LINEAR; mode++) {
        ledger books = {0};
        wend_tracks_def def = def_for(mode);
        def.allocator = allocator_of(&books);
        wend_tracks *tracks = new_tracks(def, 20);
        size_t requests = books.requests;
        feed_noise(tracks, 200);
        CHECK(books.requests == requests);
        wend_tracks_destroy(tracks);
    }
}

static void tracks_refuse_bad_settings_and_stale_ids(void)
{
    wend_tracks *tracks;
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_tracks_create(NULL, &tracks));
    CHECK_STATUS(WEND_BAD_DIMS, wend_tracks_create(&(wend_tracks_def){.dims = 5}, &tracks));
    CHECK_STATUS(WEND_BAD_DIM, wend_tracks_create(&(wend_tracks_def){.dims = 1, .angles = 2}, &tracks));
    CHECK_STATUS(WEND_BAD_HORIZON, wend_tracks_create(&(wend_tracks_def){.dims = 1, .horizon = NAN}, &tracks));
    CHECK_STATUS(WEND_BAD_DELAY, wend_tracks_create(&(wend_tracks_def){.dims = 1, .delay = 61}, &tracks));
    CHECK_STATUS(WEND_BAD_SNAP, wend_tracks_create(&(wend_tracks_def){.dims = 1}, &tracks));
    CHECK(!tracks);

    tracks = new_tracks(def_for(WEND_PREDICT), 1);
    double values[2 * DIMS] = {0}, broken[DIMS] = {0, NAN, 0};
    CHECK_STATUS(WEND_BAD_DT, wend_tracks_update(tracks, -1));
    CHECK_STATUS(WEND_BAD_VALUE, wend_track_set(tracks, 1, broken));
    CHECK_STATUS(WEND_BAD_BOUNDS, wend_track_bound(tracks, 1, 0, 2, 1));
    CHECK_STATUS(WEND_NOT_OVERWRITTEN, wend_track_notify_overwrite(tracks, 1));
    CHECK_STATUS(WEND_BAD_ARGUMENT, wend_track_push(tracks, 1, WEND_SAMPLE_MOVING, 0, NULL));
    CHECK_STATUS(WEND_STALE_ID, wend_track_velocity(tracks, 2, values));
    CHECK_STATUS(WEND_STALE_ID, wend_track_reinit(tracks, 0));
    CHECK_STATUS(WEND_REJECTED, wend_track_update_ref(tracks, 1, broken));
    CHECK(wend_tracks_push(tracks, 0, (wend_track_id[]){UINT64_MAX, 1}, values, 2) == 1);
    CHECK(wend_tracks_push(tracks, 0.1, NULL, values, 2) == 1);
    CHECK(wend_tracks_get_stats(tracks).rejected == 3);
    wend_tracks_destroy(tracks);
}

static void a_world_owns_its_tracks_and_mirrors_only_those(void)
{
    wend_world *world = new_world(NULL), *other = new_world(NULL);
    wend_tracks_def def = wend_default_tracks_def();
    wend_tracks *own, *foreign;
    OK(wend_world_add_tracks(world, &def, &own));
    OK(wend_world_add_tracks(other, &def, &foreign));
    wend_track_id track;
    OK(wend_track_add(foreign, (double[]){3, 4}, &track));
    OK(wend_track_add(own, (double[]){3, 4}, &track));
    wend_agent_id agent = spawn_at(world, 0, 0, 1);
    CHECK_STATUS(WEND_OWNED_BY_WORLD, wend_tracks_update(own, 1));
    CHECK_STATUS(WEND_FOREIGN_TRACK, wend_agent_mirror(world, agent, foreign, track));
    CHECK_STATUS(WEND_FOREIGN_TRACK, wend_world_remove_tracks(world, foreign));
    OK(wend_agent_mirror(world, agent, own, track));
    OK(wend_track_push(own, track, WEND_SAMPLE_REST, 9, (double[]){5, 6}));
    run_ticks(world, 60);
    OK(wend_world_remove_tracks(world, own));
    run_ticks(world, 2);
    CHECK(rests_at(world, agent, 5, 6) && !wend_world_busy(world));
    wend_world_destroy(world);
    wend_world_destroy(other);
}

const test track_tests[] = {
    TEST(tracks_read_in_pages_gives_the_bits_of_value_on_every_back_end),
    TEST(prepared_tracks_read_as_the_bits_of_value_whatever_has_happened),
    TEST(tracks_read_alike_when_there_is_no_memory_to_prepare),
    TEST(any_allocation_for_tracks_may_fail_and_be_retried),
    TEST(samples_and_updates_of_tracks_allocate_nothing),
    TEST(tracks_refuse_bad_settings_and_stale_ids),
    TEST(a_world_owns_its_tracks_and_mirrors_only_those),
    END_OF_TESTS,
};
