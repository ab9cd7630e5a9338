// The state of a world's grid. It is read in place, which keeps its address and what it knows for searches.
#include "base/random.h"
#include "terrain/grid.h"
#include "wend/snapshot.h"

#define SHAPE(F)                                                                                                       \
    F(int, width, 0, WD_UP_TO(WEND_MAX_GRID_SIDE)) /* 0 if there is no grid. */                                        \
    F(int, height, 0, WD_UP_TO(WEND_MAX_GRID_SIDE))                                                                    \
    F(double, cell, 0, WD_UNCHECKED)                                                                                   \
    F(vec, origin, 0, WD_UNCHECKED)                                                                                    \
    F(bool, is_reshaped, 0, WD_FLAG)                                                                                   \
    F(bool, has_old_rules, 0, WD_FLAG)                                                                                 \
    F(uint32_t, last_portal, 0, WD_ANY)
WD_RECORD(grid_shape, SHAPE)

#define COSTS WD_VALUES(float, cost, 1, WD_UNCHECKED)
#define TERRAINS WD_VALUES(uint8_t, terrain, 0, WD_UNCHECKED)
#define DIGEST WD_VALUES(uint64_t, digest, 0, WD_ANY)
static const char *const RULES[] = {"terrain", "class", "class.cost", "portal"};
static const char *const OLD_RULES[] = {"old.terrain", "old.class", "old.class.cost", "old.portal"};

/// A grid as a snapshot has it.
typedef struct stored_grid {
    grid_shape shape;
    wend_grid_def def;
    wd_rules rules, old_rules;
    wd_array journal;
    bool is_apart;
    uint64_t digest; ///< Of the cells, if they are apart.
    const char *costs;
    const uint8_t *terrains; ///< NULL if it has none.
    int first, last;         ///< The rows that differ from the present grid's.
} stored_grid;

static float cost_at(const stored_grid *stored, size_t at)
{
    float cost;
    memcpy(&cost, stored->costs + at * sizeof cost, sizeof cost);
    return cost;
}

// A rollback finds nearly every row as it should be.
static bool has_row(const wend_grid *grid, const stored_grid *stored, int y)
{
    static const uint8_t none[WEND_MAX_GRID_SIDE];
    const wd_cells *cells = &grid->cells;
    size_t width = (size_t)cells->width, first = (size_t)y * width;
    if (memcmp((const char *)(cells->costs + first), stored->costs + first * sizeof(float), width * sizeof(float)) != 0)
        return false;
    return (!cells->terrains && !stored->terrains) ||
           !memcmp(cells->terrains ? cells->terrains + first : none, stored->terrains ? stored->terrains + first : none,
                   width);
}

static bool has_all_cells(const wend_grid *grid, const stored_grid *stored)
{
    for (size_t terrain = stored->rules.lists[WD_TERRAINS].count + 1; terrain <= WEND_MAX_TERRAINS; terrain++)
        if (grid->terrain_counts[terrain] > 0) return false;
    return wd_has_shape(grid, &stored->def) && grid->digest == stored->digest;
}

static wend_status check_cells(const wend_grid *grid, stored_grid *stored)
{
    if (stored->is_apart && has_all_cells(grid, stored)) return WEND_OK;
    size_t terrains = stored->rules.lists[WD_TERRAINS].count, width = (size_t)stored->shape.width;
    bool trusts_rows = wd_has_shape(grid, &stored->def) && grid->rules.lists[WD_TERRAINS].count <= terrains;
    for (int y = 0; y < stored->shape.height; y++) {
        if (trusts_rows && has_row(grid, stored, y)) continue;
        stored->first = y < stored->first ? y : stored->first;
        stored->last = y;
        for (size_t at = (size_t)y * width, end = at + width; at < end; at++) {
            uint8_t terrain = stored->terrains ? stored->terrains[at] : 0;
            WD_REQUIRE(terrain ? terrain <= terrains && cost_at(stored, at) == 1 : wd_is_cost(cost_at(stored, at)));
        }
    }
    return WEND_OK;
}

// Does all that can fail.
static wend_status prepare(wend_grid *grid, stored_grid *stored, wd_view_opener opener)
{
    WD_TRY(check_cells(grid, stored));
    WD_TRY(opener.open(opener.context, grid));
    WD_TRY(wd_array_reserve(&grid->heap, &grid->journal, sizeof(wd_edit), stored->journal.count));
    WD_TRY(wd_reserve_copy(&grid->heap, &grid->rules, &stored->rules));
    WD_TRY(wd_reserve_copy(&grid->heap, &grid->old_rules, &stored->old_rules));
    return wd_reshape(grid, &stored->def, stored->terrains != NULL);
}

static void take_over(wend_grid *grid, const stored_grid *stored)
{
    wd_forget_edits(grid);
    grid->in_world = false;
    bool has_new_rules = grid->rules.digest != stored->rules.digest;
    wd_copy_rules(&grid->rules, &stored->rules);
    wd_copy_rules(&grid->old_rules, &stored->old_rules);
    if (has_new_rules) wd_reprice(grid);
    for (int y = stored->first; y <= stored->last; y++) {
        for (int x = has_row(grid, stored, y) ? stored->shape.width : 0; x < stored->shape.width; x++) {
            size_t at = wd_cell_index(&grid->cells, x, y);
            wd_put_cell(grid, x, y, cost_at(stored, at), stored->terrains ? stored->terrains[at] : 0);
        }
    }
    const wd_edit *edits = stored->journal.items;
    for (size_t i = 0; i < stored->journal.count; i++) {
        if (wd_bit(&grid->touched, (int)edits[i].x, (int)edits[i].y)) continue;
        wd_bit_flip(&grid->touched, (int)edits[i].x, (int)edits[i].y);
        WD_PUSH(wd_edit, grid->journal) = edits[i];
    }
    grid->is_tidy = false;
    grid->in_world = true;
    grid->is_reshaped = stored->shape.is_reshaped;
    grid->has_old_rules = stored->shape.has_old_rules;
}

static wend_status find_cells(wd_walk *walk, stored_grid *stored, size_t area)
{
    if (wd_open_table(walk, "grid.terrain", TERRAINS) > 0) stored->terrains = (const uint8_t *)wd_take_rows(walk, area);
    // The rows of a table that had to be converted last only until the next is opened.
    WD_REQUIRE(!stored->terrains || walk->source != walk->converted.items);
    wd_open_table(walk, "grid.cost", COSTS);
    stored->costs = wd_take_rows(walk, area);
    return wd_sound_if(stored->costs != NULL);
}

// As wend_grid_copy_cells lays them out: the digest, the costs, and the terrains if any cell has one.
static wend_status find_cells_apart(wd_walk *walk, stored_grid *stored, size_t area)
{
    const size_t plain_size = sizeof stored->digest + area * sizeof(float), size = walk->cells.left;
    wd_walk_table(walk, "grid.digest", DIGEST, &stored->digest, 1);
    WD_TRY(walk->status);
    WD_REQUIRE(size == plain_size || size == plain_size + area);
    WD_REQUIRE(memcmp(walk->cells.at, &stored->digest, sizeof stored->digest) == 0);
    stored->is_apart = true;
    stored->costs = walk->cells.at + sizeof stored->digest;
    stored->terrains = size > plain_size ? (const uint8_t *)walk->cells.at + plain_size : NULL;
    return WEND_OK;
}

static wend_status read_grid(wd_walk *walk, wend_grid **out, stored_grid *stored, wd_view_opener opener)
{
    const grid_shape *shape = &stored->shape;
    size_t area = (size_t)shape->width * (size_t)shape->height;
    const wd_edit *edits = stored->journal.items;
    for (size_t i = 0; i < stored->journal.count; i++)
        WD_REQUIRE(edits[i].x < (uint32_t)shape->width && edits[i].y < (uint32_t)shape->height);
    const wd_array *portals = &stored->rules.lists[WD_PORTALS];
    WD_REQUIRE(portals->count == 0 || WD_ITEMS(wd_portal, *portals)[portals->count - 1].id <= shape->last_portal);
    stored->rules.last_portal = shape->last_portal;
    WD_TRY(walk->keeps_cells_apart ? find_cells_apart(walk, stored, area) : find_cells(walk, stored, area));
    stored->def = (wend_grid_def){shape->width,    shape->height,   shape->cell,
                                  shape->origin.x, shape->origin.y, walk->heap->allocator};
    stored->first = shape->height;
    stored->last = -1;

    wend_grid *grid = *out;
    wend_status status = grid ? WEND_OK : wend_grid_create(&stored->def, &grid);
    if (status == WEND_OK) status = prepare(grid, stored, opener);
    if (status == WEND_OK) take_over(*out = grid, stored);
    if (grid != *out) wend_grid_release(grid);
    return status == WEND_NO_MEMORY ? status : wd_sound_if(status == WEND_OK);
}

static void walk_cells(wd_walk *walk, wend_grid *grid)
{
    size_t area = wd_area_of(&grid->cells);
    if (walk->mode == WD_HASHING || walk->keeps_cells_apart) {
        wd_walk_table(walk, walk->keeps_cells_apart ? "grid.digest" : "grid", DIGEST, &grid->digest, 1);
        return;
    }
    wd_walk_table(walk, "grid.cost", COSTS, grid->cells.costs, area);
    if (grid->terrain_counts[0] < area) wd_walk_table(walk, "grid.terrain", TERRAINS, grid->cells.terrains, area);
}

void wd_walk_grid(wd_walk *walk, wend_grid **grid, wd_view_opener opener)
{
    stored_grid stored = {.first = 0};
    wend_grid *own = wd_is_reading(walk) ? NULL : *grid;
    grid_shape *shape = &stored.shape;
    if (own) {
        const wd_cells *cells = &own->cells;
        wd_is_edited(own);
        *shape = (grid_shape){cells->width,     cells->height,      cells->cell,           cells->origin,
                              own->is_reshaped, own->has_old_rules, own->rules.last_portal};
    }
    wd_walk_struct(walk, "grid", grid_shape_schema(), shape);
    if (own) walk_cells(walk, own);
    wd_walk_array(walk, "grid.edit", wd_edit_schema(), own ? &own->journal : &stored.journal);
    wd_walk_rules(walk, own ? &own->rules : &stored.rules, RULES, shape->width, shape->height);
    if (shape->has_old_rules)
        wd_walk_rules(walk, own ? &own->old_rules : &stored.old_rules, OLD_RULES, shape->width, shape->height);
    if (wd_has_read(walk) && shape->width == 0) wd_leave_world(grid);
    if (wd_has_read(walk) && shape->width > 0) wd_walk_on(walk, read_grid(walk, grid, &stored, opener));
    WD_FREE_ARRAYS(walk->heap, &stored.journal);
    wd_free_rules(walk->heap, &stored.rules);
    wd_free_rules(walk->heap, &stored.old_rules);
}

wend_status wend_grid_copy_cells(const wend_grid *grid, void *buffer, size_t capacity, size_t *size)
{
    if (!size || (!buffer && capacity > 0)) return WEND_BAD_ARGUMENT;
    const size_t area = wd_area_of(&grid->cells), plain_size = sizeof grid->digest + area * sizeof(float);
    *size = plain_size + (grid->terrain_counts[0] < area ? area : 0);
    if (!buffer || *size > capacity) return WEND_SMALL_BUFFER;
    memcpy(buffer, &grid->digest, sizeof grid->digest);
    wd_copy((char *)buffer + sizeof grid->digest, grid->cells.costs, area * sizeof(float));
    if (*size > plain_size) wd_copy((char *)buffer + plain_size, grid->cells.terrains, area);
    return WEND_OK;
}

uint64_t wend_grid_cells_hash(const wend_grid *grid)
{
    const wd_cells *cells = &grid->cells;
    const double shape[] = {cells->width, cells->height, cells->cell, cells->origin.x, cells->origin.y};
    return wd_mix(wd_digest(grid->digest, shape, sizeof shape));
}

uint64_t wend_grid_hash(const wend_grid *grid)
{
    const uint64_t rules[] = {grid->rules.digest, grid->rules.last_portal};
    return wd_mix(wd_digest(wend_grid_cells_hash(grid), rules, sizeof rules));
}
