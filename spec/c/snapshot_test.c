#include "snapshot_trial.h"
#include "test.h"

#include <stdio.h>

enum { ROOM = 1 << 17, AGENTS = 12, HEADER = 24, CHECKSUM = 8 };
enum { NAME = 24, FIELD = 32, FIELD_COUNT_AT = 44, FIELDS_AT = 48 }; // Of a table, as in docs/formats.md.

typedef struct saved {
    unsigned char bytes[ROOM];
    size_t size;
} saved;

static void give_orders(wend_world *world, const wend_tracks *tracks)
{
    wend_order_def def = wend_default_order_def();
    wend_path *path = new_path((const wend_point[]){{2, 2}, {4, 2}, {4, 9}}, 3);
    wend_flock_def flock = wend_default_flock_def();
    def.mode = WEND_PINGPONG;
    OK(wend_agent_follow(world, 1, path, &def, NULL));
    def.queue = true;
    OK(wend_agent_follow(world, 2, path, &def, NULL));
    OK(wend_agent_chase(world, 3, 1, NULL, NULL));
    OK(wend_agent_flock(world, 4, &flock));
    OK(wend_agent_mirror(world, 5, tracks, 1));
    OK(wend_agent_shove(world, 6, 1, 1, 2));
    wend_path_release(path);
}

// Caught with a search under way, a crowd between packings, an unnoticed edit and a waiting event.
static wend_world *busy_world(wend_allocator allocator)
{
    wend_world_def def = wend_default_world_def();
    def.search_budget = 4;
    def.allocator = allocator;
    wend_world *world = new_world(&def);
    wend_grid *grid;
    OK(wend_grid_create(&(wend_grid_def){12, 12, 1, 0, 0, allocator}, &grid));
    OK(wend_world_set_grid(world, grid));
    wend_grid_release(grid);
    OK(wend_grid_fill(grid, 6, 0, 1, 10, WEND_WALL));
    wend_tracks_def tracks_def = wend_default_tracks_def();
    wend_tracks *tracks;
    OK(wend_world_add_tracks(world, &tracks_def, &tracks));
    OK(wend_track_add(tracks, (double[]){3, 3}, &(wend_track_id){0}));
    OK(wend_zone_create(world, &(wend_area){.x = 3, .y = 3, .radius = 2}, "red", NULL));
    for (int i = 0; i < AGENTS; i++) {
        wend_agent_id id = spawn_at(world, 1 + i % 4, 1 + 0.4 * i, 3);
        OK(wend_agent_set(world, id, WEND_AVOID, i > 0 && i < AGENTS - 1));
        OK(wend_agent_tag(world, id, "red", i % 2));
        OK(wend_agent_go_to(world, id, 10, 2 + i % 3, NULL, NULL));
    }
    give_orders(world, tracks);
    run_ticks(world, 20);
    OK(wend_grid_fill(grid, 2, 7, 2, 1, 3));
    OK(wend_agent_despawn(world, AGENTS));
    return world;
}

static wend_world *take(saved *snapshot, wend_allocator allocator)
{
    wend_world *world = busy_world(allocator);
    OK(wend_world_snapshot(world, snapshot->bytes, ROOM, &snapshot->size));
    return world;
}

static void a_restored_world_goes_on_alike(void)
{
    saved snapshot;
    wend_world *world = take(&snapshot, (wend_allocator){0}), *copy;
    size_t size;
    CHECK_STATUS(WEND_SMALL_BUFFER, wend_world_snapshot(world, NULL, 0, &size));
    CHECK(size == snapshot.size);
    wend_world_def def = wend_default_world_def();
    def.simd = WEND_SIMD_SCALAR;
    OK(wend_world_create_from(&def, snapshot.bytes, snapshot.size, &copy));
    run_ticks(world, 600);
    run_ticks(copy, 600);
    CHECK(wend_world_hash(world) == wend_world_hash(copy));
    wend_world_destroy(copy);
    wend_world_destroy(world);
}

static void every_truncation_of_a_snapshot_is_refused_or_sound(void)
{
    saved snapshot, cut;
    wend_world_destroy(take(&snapshot, (wend_allocator){0}));
    for (size_t size = 1; size < snapshot.size; size++) {
        wend_status status;
        memcpy(cut.bytes, snapshot.bytes, size);
        CHECK(!try_snapshot(cut.bytes, size, &status) && status == WEND_CUT_SNAPSHOT);
        if (size % 8 != 0) continue;
        seal_snapshot(cut.bytes, size);
        CHECK(!try_snapshot(cut.bytes, size, &status));
    }
}

static void damage(saved *snapshot, uint64_t *dice)
{
    static const double extremes[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-300, 1e-20, 1e9, 1e15, 1e300};
    unsigned char *at = snapshot->bytes + HEADER + roll(dice, (uint32_t)snapshot->size - HEADER);
    size_t offset = (size_t)(at - snapshot->bytes);
    double wide = extremes[roll(dice, COUNT_OF(extremes))];
    float narrow = wide == 1e300 ? 3e38F : (float)wide;
    switch (roll(dice, 4)) {
    case 0: *at ^= (unsigned char)(1U << roll(dice, 8)); break;
    case 1: *at = (unsigned char)roll(dice, 12); break;
    case 2: memcpy(at - offset % 8, &wide, sizeof wide); break;
    default: memcpy(at - offset % 4, &narrow, sizeof narrow); break;
    }
}

static void a_damaged_snapshot_is_refused_or_sound(void)
{
    saved snapshot, damaged;
    wend_world_destroy(take(&snapshot, (wend_allocator){0}));
    uint64_t dice = 1;
    int loaded = 0, refused = 0;
    for (int round = 0; round < 3000; round++) {
        damaged = snapshot;
        for (int times = round % 3; times >= 0; times--) damage(&damaged, &dice);
        if (memcmp(damaged.bytes, snapshot.bytes, snapshot.size) == 0) continue;
        wend_status status;
        CHECK(!try_snapshot(damaged.bytes, damaged.size, &status) && status == WEND_DAMAGED_SNAPSHOT);
        seal_snapshot(damaged.bytes, damaged.size);
        const char *fault = try_snapshot(damaged.bytes, damaged.size, &status);
        if (fault) printf("round %d: %s\n", round, fault);
        CHECK(!fault && (status == WEND_OK || status == WEND_UNSOUND_SNAPSHOT));
        ++*(status == WEND_OK ? &loaded : &refused);
    }
    CHECK(loaded > 100 && refused > 100);
}

static void a_snapshot_may_have_unknown_sections_but_no_newer_version(void)
{
    saved snapshot;
    wend_world *world = take(&snapshot, (wend_allocator){0});
    uint64_t hash = wend_world_hash(world);
    unsigned char section[40] = "weather";
    section[24] = 8;
    memcpy(snapshot.bytes + snapshot.size - CHECKSUM, section, sizeof section);
    seal_snapshot(snapshot.bytes, snapshot.size += sizeof section);
    run_ticks(world, 9);
    OK(wend_world_restore(world, snapshot.bytes, snapshot.size, NULL));
    CHECK(wend_world_hash(world) == hash);
    snapshot.bytes[8]++;
    CHECK_STATUS(WEND_NEWER_SNAPSHOT, wend_world_restore(world, snapshot.bytes, snapshot.size, NULL));
    wend_world_destroy(world);
}

// The first part from `after` on that starts with this name: a table, or a field.
static unsigned char *named(saved *snapshot, const unsigned char *after, const char *name)
{
    size_t at = after ? (size_t)(after - snapshot->bytes) : HEADER;
    while (at < snapshot->size && memcmp(snapshot->bytes + at, name, strlen(name) + 1) != 0) at += 8;
    CHECK(at < snapshot->size);
    return snapshot->bytes + at;
}

// In the first row of the table.
static unsigned char *value_of(saved *snapshot, const char *table, const char *field)
{
    unsigned char *start = named(snapshot, NULL, table);
    uint32_t fields, offset;
    memcpy(&fields, start + FIELD_COUNT_AT, sizeof fields);
    memcpy(&offset, named(snapshot, start, field) + NAME, sizeof offset);
    return start + FIELDS_AT + (size_t)fields * FIELD + offset;
}

static wend_world *open_changed(saved *snapshot)
{
    wend_world *world;
    seal_snapshot(snapshot->bytes, snapshot->size);
    OK(wend_world_create_from(NULL, snapshot->bytes, snapshot->size, &world));
    return world;
}

static void a_snapshot_without_its_packs_or_its_search_still_runs(void)
{
    const char *const tables[] = {"pack", "trips.tiny"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        saved snapshot;
        wend_world_destroy(take(&snapshot, (wend_allocator){0}));
        *named(&snapshot, NULL, tables[i]) = 'x';
        wend_world *world = open_changed(&snapshot);
        run_ticks(world, 1200);
        wend_point at;
        OK(wend_agent_position(world, AGENTS - 1, &at));
        CHECK(hypot(at.x - 10, at.y - 3) < 2);
        wend_world_destroy(world);
    }
}

static void fields_are_read_by_name_and_a_missing_one_has_its_default(void)
{
    wend_world *world = new_world(NULL);
    wend_agent_def def = wend_default_agent_def();
    def.speed = 3;
    def.accel = 5;
    OK(wend_agent_spawn(world, &def, NULL));
    saved snapshot;
    OK(wend_world_snapshot(world, snapshot.bytes, ROOM, &snapshot.size));
    unsigned char *speed = named(&snapshot, NULL, "speed"), *accel = named(&snapshot, speed, "accel");
    memcpy(speed, "newer", sizeof "newer");
    memcpy(accel, "speed", sizeof "speed");
    wend_world *other = open_changed(&snapshot);
    double value;
    CHECK(wend_agent_get(other, 1, WEND_SPEED, &value) == WEND_OK && value == 5);
    CHECK(wend_agent_get(other, 1, WEND_ACCEL, &value) == WEND_OK && value == 8);
    wend_world_destroy(other);
    wend_world_destroy(world);
}

static void a_field_that_is_out_of_its_range_is_refused(void)
{
    static const double speeds[] = {-1e-300, 1.0000001e12, INFINITY, NAN, -NAN};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        saved snapshot;
        wend_world_destroy(take(&snapshot, (wend_allocator){0}));
        memcpy(value_of(&snapshot, "agent.drive", "speed"), &speeds[i], sizeof(double));
        seal_snapshot(snapshot.bytes, snapshot.size);
        wend_status status;
        CHECK(!try_snapshot(snapshot.bytes, snapshot.size, &status) && status == WEND_UNSOUND_SNAPSHOT);
    }
}

static bool differ_by(wend_world *a, wend_world *b, const char *expected)
{
    char text[128];
    OK(wend_world_compare(a, b, text, sizeof text));
    if (strcmp(text, expected) != 0) printf("got: %s\n", text);
    return strcmp(text, expected) == 0 && (wend_world_hash(a) == wend_world_hash(b)) == !*expected;
}

static void a_comparison_names_the_first_difference(void)
{
    saved snapshot;
    wend_world *world = take(&snapshot, (wend_allocator){0}), *other = open_changed(&snapshot);
    CHECK(differ_by(world, other, ""));
    wend_world_destroy(other);
    memcpy(value_of(&snapshot, "agent.drive", "speed"), &(double){3.5}, sizeof(double));
    other = open_changed(&snapshot);
    CHECK(differ_by(world, other, "agent 1: speed is 3, and 3.5 in the other"));
    wend_world_destroy(other);
    wend_world_destroy(world);

    world = new_world(NULL);
    other = new_world(NULL);
    for (int i = 0; i < 2; i++) {
        spawn_at(world, 0, 0, 1);
        spawn_at(other, 0, 0.1 * i, 1);
    }
    CHECK(differ_by(world, other, "agent 2: origin[1] is 0, and 0.1 in the other"));
    CHECK(differ_by(other, world, "agent 2: origin[1] is 0.1, and 0 in the other"));
    wend_world_destroy(other);
    wend_world_destroy(world);
}

static void a_snapshot_whose_crowd_is_said_to_sleep_while_it_moves_is_refused(void)
{

    wend_world *world = new_world(NULL);
    for (int i = 0; i < 4; i++) {
        wend_agent_id id = spawn_at(world, i, 0, 3);
        OK(wend_agent_set(world, id, WEND_AVOID, 1));
        OK(wend_agent_move_to(world, id, 20, 0, NULL, NULL));
    }
    run_ticks(world, 3);
    saved snapshot;
    OK(wend_world_snapshot(world, snapshot.bytes, sizeof snapshot.bytes, &snapshot.size));
    wend_world_destroy(world);
    *value_of(&snapshot, "crowd", "is_awake") = 0;
    seal_snapshot(snapshot.bytes, snapshot.size);
    wend_status status;
    CHECK(!try_snapshot(snapshot.bytes, snapshot.size, &status) && status == WEND_UNSOUND_SNAPSHOT);
}

static void restoring_a_snapshot_without_memory_changes_nothing(void)
{
    ledger books = {0};
    saved snapshot, before, after;
    wend_world *world = take(&snapshot, allocator_of(&books));
    run_ticks(world, 50);
    OK(wend_world_set_grid(world, NULL));
    OK(wend_world_snapshot(world, before.bytes, ROOM, &before.size));
    size_t refusals = 0;
    for (;; refusals++) {
        books.refuse_at = books.requests + refusals + 1;
        wend_status status = wend_world_restore(world, snapshot.bytes, snapshot.size, NULL);
        books.refuse_at = 0;
        if (status == WEND_OK) break;
        CHECK_STATUS(WEND_NO_MEMORY, status);
        OK(wend_world_snapshot(world, after.bytes, ROOM, &after.size));
        CHECK(after.size == before.size && memcmp(after.bytes, before.bytes, after.size) == 0);
    }
    CHECK(refusals > 20);
    wend_world_destroy(world);
    CHECK(books.bytes == 0);
}

static void every_back_end_writes_the_documented_checksum(void)
{
    saved snapshot, again;
    wend_world_destroy(take(&snapshot, (wend_allocator){0}));
    memset(snapshot.bytes + snapshot.size - CHECKSUM, 0, CHECKSUM);
    seal_snapshot(snapshot.bytes, snapshot.size);
    wend_world_def def = wend_default_world_def();
    for (def.simd = WEND_SIMD_SCALAR; def.simd <= WEND_SIMD_NEON; def.simd++) {
        if (!wend_simd_supported(def.simd)) continue;
        wend_world *world;
        OK(wend_world_create_from(&def, snapshot.bytes, snapshot.size, &world));
        OK(wend_world_snapshot(world, again.bytes + 1, ROOM - 1, &again.size));
        CHECK(again.size == snapshot.size && memcmp(again.bytes + 1, snapshot.bytes, again.size) == 0);
        OK(wend_world_restore(world, again.bytes + 1, again.size, NULL));
        wend_world_destroy(world);
    }
}

static wend_world *idle_world(ledger *books, int agents)
{
    wend_world_def def = wend_default_world_def();
    def.allocator = allocator_of(books);
    wend_world *world = new_world(&def);
    for (int i = 0; i < agents; i++) spawn_at(world, i, 0, 1);
    return world;
}

static void a_world_keeps_the_memory_of_its_past_for_the_next_restore(void)
{
    ledger books = {0}, other_books = {0};
    wend_world *world = idle_world(&books, 300), *past;
    saved snapshot;
    OK(wend_world_snapshot(world, snapshot.bytes, ROOM, &snapshot.size));
    uint64_t hash = wend_world_hash(world);
    size_t requests[3], bytes[3], fresh_bytes = books.bytes;
    for (int round = 0; round < 3; round++) {
        OK(wend_agent_steer(world, 7, 1, 0));
        requests[round] = books.requests;
        OK(wend_world_restore(world, snapshot.bytes, snapshot.size, round == 1 ? &past : NULL));
        if (round == 1) wend_world_recycle(world, past);
        requests[round] = books.requests - requests[round];
        bytes[round] = books.bytes;
        CHECK(wend_world_hash(world) == hash && wend_world_stats(world).bytes == books.bytes);
    }
    CHECK(requests[1] < requests[0] && requests[2] == requests[1]);
    CHECK(bytes[0] > fresh_bytes && bytes[2] == bytes[1]);
    wend_world_recycle(world, idle_world(&other_books, 300));
    CHECK(other_books.bytes == 0 && wend_world_stats(world).bytes == bytes[2]);
    wend_world_recycle(world, idle_world(&books, 100000));
    CHECK(books.bytes <= bytes[2]);
    wend_world_destroy(world);
    CHECK(books.bytes == 0);
}

static void a_world_lists_what_it_holds_beyond_another(void)
{
    ledger books = {0};
    wend_world *world = idle_world(&books, 4), *past;
    wend_order_def queued = wend_default_order_def();
    queued.queue = true;
    for (wend_agent_id id = 1; id <= 2; id++)
        for (int x = 5; x <= 6; x++) OK(wend_agent_move_to(world, id, x, 0, &queued, NULL));
    saved snapshot;
    OK(wend_world_snapshot(world, snapshot.bytes, ROOM, &snapshot.size));
    OK(wend_agent_move_to(world, 1, 7, 0, &queued, NULL));
    OK(wend_agent_stop(world, 2));
    OK(wend_agent_despawn(world, 3));
    spawn_at(world, 0, 0, 1);
    OK(wend_world_restore(world, snapshot.bytes, snapshot.size, &past));
    const wend_holding all[] = {{1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 3}, {2, 4}, {3, 0}, {4, 0}};
    const wend_holding come[] = {{2, 3}, {2, 4}, {3, 0}}, gone[] = {{1, 5}, {5, 0}};
    wend_holding got[COUNT_OF(all)];
    CHECK(wend_world_holdings(world, got, COUNT_OF(got)) == COUNT_OF(all) && memcmp(got, all, sizeof all) == 0);
    CHECK(wend_world_holdings_beyond(world, past, NULL, 0) == COUNT_OF(come));
    CHECK(wend_world_holdings_beyond(world, past, got, 3) == COUNT_OF(come) && memcmp(got, come, sizeof come) == 0);
    CHECK(wend_world_holdings_beyond(past, world, got, 3) == COUNT_OF(gone) && memcmp(got, gone, sizeof gone) == 0);
    wend_world_destroy(past);
    wend_world_destroy(world);
}

static void snapshots_share_a_copy_of_cells_that_are_kept_apart(void)
{
    enum { SIDE = 16 };
    wend_grid_def def = wend_default_grid_def();
    def.width = def.height = SIDE;
    wend_grid *grid;
    OK(wend_grid_create(&def, &grid));
    wend_world *world = new_world(NULL);
    OK(wend_world_set_grid(world, grid));
    OK(wend_grid_define_terrain(grid, "mud", (wend_cost){2, 2}));
    OK(wend_grid_paint(grid, 1, 1, 2, 2, "mud"));
    const uint64_t hash = wend_world_hash(world), of_cells = wend_grid_cells_hash(grid), of_all = wend_grid_hash(grid);
    saved snapshot, cells, others;
    OK(wend_world_snapshot_apart(world, snapshot.bytes, sizeof snapshot.bytes, &snapshot.size));
    CHECK(wend_grid_copy_cells(grid, NULL, 0, &cells.size) == WEND_SMALL_BUFFER &&
          cells.size > (size_t)5 * SIDE * SIDE);
    OK(wend_grid_copy_cells(grid, cells.bytes, cells.size, &cells.size));

    OK(wend_grid_define_terrain(grid, "mud", (wend_cost){3, 3}));
    CHECK(wend_grid_cells_hash(grid) == of_cells && wend_grid_hash(grid) != of_all);
    OK(wend_grid_fill(grid, 2, 2, 3, 3, 5));
    CHECK(wend_grid_cells_hash(grid) != of_cells);
    OK(wend_grid_copy_cells(grid, others.bytes, sizeof others.bytes, &others.size));
    const struct {
        const void *bytes;
        size_t size;
    } wrong[] = {{NULL, 0}, {others.bytes, others.size}, {cells.bytes, cells.size - 1}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        CHECK(wend_world_restore_apart(world, snapshot.bytes, snapshot.size, wrong[i].bytes, wrong[i].size, NULL) ==
              WEND_UNSOUND_SNAPSHOT);

    for (int round = 0; round < 2; round++) { // With other cells, and then with the same.
        OK(wend_world_restore_apart(world, snapshot.bytes, snapshot.size, cells.bytes, cells.size, NULL));
        CHECK(wend_world_hash(world) == hash && wend_grid_hash(grid) == of_all);
        OK(wend_agent_go_to(world, spawn_at(world, 5, 5, 1), 9, 9, NULL, NULL));
        run_ticks(world, 2);
    }
    wend_world_destroy(world);
    wend_grid_release(grid);
}

const test snapshot_tests[] = {
    TEST(a_restored_world_goes_on_alike),
    TEST(every_truncation_of_a_snapshot_is_refused_or_sound),
    TEST(a_damaged_snapshot_is_refused_or_sound),
    TEST(a_snapshot_may_have_unknown_sections_but_no_newer_version),
    TEST(a_snapshot_without_its_packs_or_its_search_still_runs),
    TEST(fields_are_read_by_name_and_a_missing_one_has_its_default),
    TEST(a_field_that_is_out_of_its_range_is_refused),
    TEST(a_comparison_names_the_first_difference),
    TEST(a_snapshot_whose_crowd_is_said_to_sleep_while_it_moves_is_refused),
    TEST(restoring_a_snapshot_without_memory_changes_nothing),
    TEST(every_back_end_writes_the_documented_checksum),
    TEST(a_world_keeps_the_memory_of_its_past_for_the_next_restore),
    TEST(a_world_lists_what_it_holds_beyond_another),
    TEST(snapshots_share_a_copy_of_cells_that_are_kept_apart),
    END_OF_TESTS,
};
