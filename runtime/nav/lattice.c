#include "base/status.h"
#include "nav/nav.h"
#include "terrain/sweep.h"

// Making a lattice drops those that have gone unused for this many requests, and the oldest of too many that only
// questions have used.
enum { LONGEST_IDLE = 1 << 16, MOST_FOR_QUESTIONS = 32 };

int wd_lattice_size(const wd_cells *cells, double radius)
{
    double size = greater(1, ceil(2 * (radius * cells->per_cell - cells->tolerance)));
    return size <= lesser(cells->width, cells->height) ? (int)size : 0;
}

void wd_lattice_free(wd_heap *heap, wd_lattice *lattice)
{
    size_t tiles = wd_tile_count(lattice->cells);
    wd_free_sectors(heap, lattice);
    wd_bits_free(heap, &lattice->blocked);
    wd_bits_free(heap, &lattice->blocked_by_column);
    wd_free(heap, lattice->components, tiles * WD_TILE * WD_TILE);
    wd_free(heap, lattice->component_counts, tiles);
    wd_free(heap, lattice->first_component, tiles * sizeof(uint32_t));
    WD_FREE_ARRAYS(heap, &lattice->regions, &lattice->arcs, &lattice->ends);
    wd_free(heap, lattice, sizeof *lattice);
}

// One in a nook that is too small for its square looks further.
wd_node wd_node_near(const wd_lattice *lattice, vec point, double radius)
{
    const wd_cells *cells = lattice->cells;
    vec at = vec_sub(wd_to_cells(cells, point), (vec){0.5 * (lattice->size - 1), 0.5 * (lattice->size - 1)});
    int home_x = wd_cell_within(at.x, cells->width), home_y = wd_cell_within(at.y, cells->height);
    if (lattice->size == 1) return wd_is_open(lattice, home_x, home_y) ? wd_node_at(home_x, home_y) : WD_NO_NODE;
    wd_box box = wd_box_around(&lattice->blocked, at, at, 1 + 0.25 * lattice->size);
    wd_node best = WD_NO_NODE;
    double least = INFINITY;
    for (int y = box.y0; y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            if (!wd_is_open(lattice, x, y)) continue;
            vec there = wd_node_point(lattice, wd_node_at(x, y));
            if (vec_distance(there, point) >= least || !wd_is_clear(cells, point, there, radius)) continue;
            least = vec_distance(there, point);
            best = wd_node_at(x, y);
        }
    }
    return best;
}

// A node is blocked if any cell of its square is a wall: or together `size` rows, then `size` columns.
static void work_out_row(wd_lattice *lattice, int y)
{
    const wd_bits *walls = &lattice->cells->walls;
    int words = walls->stride - 1, size = lattice->size;
    uint64_t row[WEND_MAX_GRID_SIDE / 64 + 3] = {0};
    row[words] = ~UINT64_C(0);
    for (int below = y; below < y + size && below <= walls->height; below++)
        for (int i = 0; i < words; i++) row[i] |= wd_bits_row(walls, below)[i];
    for (int covered = 1; covered < size;) {
        int shift = (int)lesser(lesser(covered, size - covered), 63);
        for (int i = 0; i < words; i++) row[i] |= row[i] >> shift | row[i + 1] << (64 - shift);
        covered += shift;
    }
    uint64_t *kept = wd_bits_row(&lattice->blocked, y);
    for (int i = 0; i < words; i++) {
        for (uint64_t changed = kept[i] ^ row[i]; changed; changed &= changed - 1)
            wd_bit_flip(&lattice->blocked_by_column, y, i * 64 + (int)wd_lowest_bit(changed));
        kept[i] = row[i];
    }
}

static void catch_up(wd_lattice *lattice, bool is_new)
{
    const wd_cells *cells = lattice->cells;
    int reach = (lattice->size - 1 + WD_TILE - 1) / WD_TILE; // Tiles before an edited one that it may affect.
    int rows_left = 0, stale_for[WEND_MAX_GRID_SIDE / WD_TILE] = {0};
    for (int tile_y = cells->tiles_down - 1; tile_y >= 0; tile_y--) {
        const uint64_t *edits = cells->tile_wall_edits + tile_y * cells->tiles_across;
        for (int tile_x = 0; tile_x < cells->tiles_across; tile_x++) {
            if (!is_new && edits[tile_x] <= lattice->edits) continue;
            rows_left = reach + 1;
            for (int x = tile_x; x >= 0 && x >= tile_x - reach; x--) stale_for[x] = rows_left;
        }
        if (rows_left == 0) continue;
        rows_left--;
        for (int y = tile_y * WD_TILE; y < (tile_y + 1) * WD_TILE && y < cells->height; y++) work_out_row(lattice, y);
        for (int tile_x = 0; tile_x < cells->tiles_across; tile_x++) {
            if (stale_for[tile_x] == 0) continue;
            stale_for[tile_x]--;
            wd_number_components(lattice, tile_x, tile_y);
        }
    }
    lattice->is_joined = lattice->has_arcs_listed = false;
}

static wend_status make_lattice(wd_heap *heap, wd_lattice *lattice)
{
    const wd_cells *cells = lattice->cells;
    lattice->components = wd_resize(heap, NULL, 0, wd_tile_count(cells) * WD_TILE * WD_TILE);
    lattice->component_counts = wd_resize(heap, NULL, 0, wd_tile_count(cells));
    lattice->first_component = wd_resize(heap, NULL, 0, wd_tile_count(cells) * sizeof(uint32_t));
    if (!lattice->components || !lattice->component_counts || !lattice->first_component) return WEND_NO_MEMORY;
    WD_TRY(wd_bits_make(heap, &lattice->blocked, cells->width, cells->height, true));
    WD_TRY(wd_bits_make(heap, &lattice->blocked_by_column, cells->height, cells->width, true));
    catch_up(lattice, true);
    return WEND_OK;
}

static void drop_unused(wd_heap *heap, wd_nav *nav)
{
    size_t for_questions = 0;
    for (wd_lattice **link = &nav->lattices; *link;) { // The latest used come first.
        wd_lattice *one = *link;
        for_questions += !one->serves_world;
        bool is_kept =
            nav->uses - one->last_use < LONGEST_IDLE && (one->serves_world || for_questions < MOST_FOR_QUESTIONS);
        if (is_kept) {
            link = &one->next;
        } else {
            *link = one->next;
            wd_lattice_free(heap, one);
        }
    }
}

static wend_status find_or_make(wend_grid *grid, const wd_cells *cells, int size, wd_lattice **out)
{
    wd_nav *nav = wd_nav_of(grid);
    for (wd_lattice **link = &nav->lattices; *link; link = &(*link)->next) {
        if ((*link)->cells != cells || (*link)->size != size) continue;
        *out = *link;
        *link = (*out)->next;
        return WEND_OK;
    }
    drop_unused(&grid->heap, nav);
    wd_lattice *lattice = *out = wd_allocate_zeroed(&grid->heap, sizeof *lattice);
    if (!lattice) return WEND_NO_MEMORY;
    *lattice = (wd_lattice){.grid = grid,
                            .cells = cells,
                            .size = size,
                            .edits = cells->edits,
                            .sectors_across = wd_sectors_along(cells->width),
                            .sectors_down = wd_sectors_along(cells->height)};
    wend_status status = make_lattice(&grid->heap, lattice);
    if (status != WEND_OK) wd_lattice_free(&grid->heap, lattice);
    return status;
}

static void doubt_sectors(wd_lattice *lattice)
{
    const wd_cells *cells = lattice->cells;
    const uint64_t *edits = cells->tile_edits;
    for (int y = 0; y < cells->height; y += WD_TILE)
        for (int x = 0; x < cells->width; x += WD_TILE)
            if (*edits++ > lattice->edits) wd_doubt_sectors(lattice, (wd_box){x, y, x + WD_TILE - 1, y + WD_TILE - 1});
}

wend_status wd_lattice_get(wend_grid *grid, const wd_cells *cells, int size, wd_lattice **out)
{
    wd_nav *nav = wd_nav_of(grid);
    wd_lattice *lattice;
    WD_TRY(find_or_make(grid, cells, size, &lattice));
    lattice->next = nav->lattices;
    lattice->last_use = ++nav->uses;
    *out = nav->lattices = lattice;
    if (lattice->edits < cells->wall_edits) catch_up(lattice, false);
    if (lattice->edits < cells->edits && lattice->sectors) doubt_sectors(lattice);
    if (lattice->edits < cells->edits && size % 2 == 0) lattice->has_arcs_listed = false; // Their costs may differ.
    lattice->edits = cells->edits;
    if (!lattice->has_arcs_listed || lattice->rules != grid->rules.digest) WD_TRY(wd_list_arcs(&grid->heap, lattice));
    return lattice->is_joined ? WEND_OK : wd_join_components(&grid->heap, lattice);
}
