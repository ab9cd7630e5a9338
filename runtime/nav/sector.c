// Making and reading the tables of a sector.
#include "base/random.h"
#include "nav/guest.h"

static size_t bytes_for(size_t count)
{
    return sizeof(wd_sector) +
           count * (sizeof(wd_node) + (1 + WD_WAY_WORDS) * sizeof(uint32_t) + count * sizeof(float));
}

static size_t sector_count(const wd_lattice *lattice)
{
    return (size_t)lattice->sectors_across * (size_t)lattice->sectors_down;
}

static void free_sector(wd_heap *heap, wd_sector *sector)
{
    if (sector) wd_free(heap, sector, bytes_for(sector->count));
}

void wd_free_sectors(wd_heap *heap, wd_lattice *lattice)
{
    for (size_t i = 0; lattice->sectors && i < sector_count(lattice); i++) free_sector(heap, lattice->sectors[i]);
    wd_free(heap, lattice->sectors, sector_count(lattice) * sizeof(wd_sector *));
}

wd_box wd_sectors_near(const wd_cells *cells, int size, wd_box box)
{
    box = wd_box_widened(box, WD_CROSSING_DEPTH);
    box = wd_box_overlap((wd_box){box.x0 - size, box.y0 - size, box.x1, box.y1}, wd_whole_box(&cells->walls));
    return (wd_box){box.x0 / WD_SECTOR, box.y0 / WD_SECTOR, box.x1 / WD_SECTOR, box.y1 / WD_SECTOR};
}

void wd_doubt_sectors(wd_lattice *lattice, wd_box cells)
{
    wd_box box = wd_sectors_near(lattice->cells, lattice->size, cells);
    for (int y = box.y0; lattice->sectors && y <= box.y1; y++) {
        for (int x = box.x0; x <= box.x1; x++) {
            wd_sector *sector = lattice->sectors[y * lattice->sectors_across + x];
            if (!sector || sector->is_doubted) continue;
            sector->is_doubted = true;
            if (lattice->doubted_count < sizeof lattice->doubted / sizeof *lattice->doubted)
                lattice->doubted[lattice->doubted_count++] = (uint32_t)(y * lattice->sectors_across + x);
        }
    }
}

// Those of the level lines come first, then those of the upright ones, and then the ends of portals.
static size_t level_slots(const wd_lattice *lattice)
{
    return (size_t)lattice->sectors_down * (size_t)lattice->cells->width;
}
static size_t line_slots(const wd_lattice *lattice)
{
    return level_slots(lattice) + (size_t)lattice->sectors_across * (size_t)lattice->cells->height;
}
size_t wd_slot_count(const wd_lattice *lattice) { return line_slots(lattice) + lattice->ends.count + 1; }

uint32_t wd_slot_of(const wd_lattice *lattice, wd_node node)
{
    int x = wd_node_x(node), y = wd_node_y(node);
    if (y % WD_SECTOR == 0) return (uint32_t)(y / WD_SECTOR * lattice->cells->width + x);
    if (x % WD_SECTOR == 0)
        return (uint32_t)level_slots(lattice) + (uint32_t)(x / WD_SECTOR * lattice->cells->height + y);
    size_t at = wd_seek_end(lattice, node);
    bool is_end = at < lattice->ends.count && WD_ITEMS(wd_node, lattice->ends)[at] == node;
    return (uint32_t)(line_slots(lattice) + (is_end ? at : lattice->ends.count));
}

uint32_t wd_find_crossing(const wd_sector *sector, wd_node node)
{
    uint32_t at = 0;
    while (at < sector->count && sector->nodes[at] != node) at++;
    return at;
}

// Returns the sum of the costs.
static double read_costs(const wd_lattice *lattice, int left, int top, float *costs)
{
    int across = wd_min(WD_SECTOR_SIDE, lattice->cells->width - left),
        down = wd_min(WD_SECTOR_SIDE, lattice->cells->height - top);
    double sum = 0;
    memset(costs, 0, WD_SWEEP_NODES * sizeof *costs);
    for (int y = 0; y < down; y++) {
        float *row = costs + (y + 1) * WD_SWEEP_SIDE + 1, row_sum = 0;
        for (int x = 0; x < across; x++)
            if (wd_is_open(lattice, left + x, top + y)) row_sum += row[x] = wd_node_cost(lattice, left + x, top + y);
        sum += row_sum;
    }
    return sum;
}

// A step is half in each of its nodes. The unit is such that a way through all of them would stay under WD_NO_WAY.
static void weigh_edges(wd_sweep *sweep, double sum)
{
    const float *costs = sweep->costs;
    const uint32_t none = WD_NO_WAY + 1;
    sweep->unit = (float)(2 * greater(sum, 1) / WD_NO_WAY);
    float straight = 0.5f / sweep->unit, diagonal = (float)WD_DIAGONAL * straight;
    for (int place = 0; place < WD_SWEEP_NODES; place++) {
        uint32_t *edges = sweep->edges[place];
        float own = costs[place];
        edges[WD_WEST] = edges[WD_NORTH] = edges[WD_NORTH_WEST] = edges[WD_NORTH_EAST] = none;
        if (own == 0) continue;
        const float west = costs[place - 1], *above = costs + place - WD_SWEEP_SIDE;
        if (west > 0) edges[WD_WEST] = (uint32_t)(int32_t)((own + west) * straight) + 1;
        if (above[0] == 0) continue;
        edges[WD_NORTH] = (uint32_t)(int32_t)((own + above[0]) * straight) + 1;
        if (west > 0 && above[-1] > 0) edges[WD_NORTH_WEST] = (uint32_t)(int32_t)((own + above[-1]) * diagonal) + 1;
        if (costs[place + 1] > 0 && above[1] > 0)
            edges[WD_NORTH_EAST] = (uint32_t)(int32_t)((own + above[1]) * diagonal) + 1;
    }
}

static void number_slots(const wd_lattice *lattice, wd_sector *sector)
{
    for (uint32_t i = 0; i < sector->count; i++) sector->slots[i] = wd_slot_of(lattice, sector->nodes[i]);
    sector->ends_version = lattice->ends_version;
}

// Most edits near a sector leave it as it is, which is far quicker to see than to make it again.
static wend_status renew(wend_grid *grid, wd_lattice *lattice, uint32_t index)
{
    wd_nav *nav = wd_nav_of(grid);
    WD_TRY(wd_aligned_grow(&grid->heap, &nav->sweep, sizeof(wd_sweep)));
    wd_sweep *sweep = wd_aligned_start(&nav->sweep);
    int left = (int)index % lattice->sectors_across * WD_SECTOR, top = (int)index / lattice->sectors_across * WD_SECTOR;
    uint32_t count = wd_list_crossings(lattice, left, top, sweep->nodes);
    double sum = read_costs(lattice, left, top, sweep->costs);
    uint64_t digest =
        wd_digest(wd_digest(count, sweep->nodes, count * sizeof(wd_node)), sweep->costs, sizeof sweep->costs);
    wd_sector *old = lattice->sectors[index];
    if (old && old->digest == digest) {
        old->is_doubted = false;
        return WEND_OK;
    }
    wd_sector *sector = wd_resize(&grid->heap, NULL, 0, bytes_for(count));
    if (!sector) return WEND_NO_MEMORY;
    free_sector(&grid->heap, old);
    uint32_t *words = (uint32_t *)(sector + 1);
    *sector = (wd_sector){digest,
                          0,
                          count,
                          false,
                          left,
                          top,
                          words,
                          words + count,
                          (float *)(words + 2 * (size_t)count),
                          words + (size_t)count * (2 + count)};
    for (uint32_t i = 0; i < count; i++) {
        wd_node node = sector->nodes[i] = sweep->nodes[i];
        sweep->places[i] = (uint32_t)((wd_node_y(node) - top + 1) * WD_SWEEP_SIDE + wd_node_x(node) - left + 1);
    }
    number_slots(lattice, sector);
    if (count > 0) weigh_edges(sweep, sum);
    nav->sweep_kernel(sweep, sector);
    lattice->sectors[index] = sector;
    return WEND_OK;
}

static wend_status bring_up_to_date(wend_grid *grid, wd_lattice *lattice, uint32_t index)
{
    const wd_guest *guest = wd_nav_of(grid)->owner;
    if (guest && guest->is_locked) return WEND_NO_MEMORY;
    if (guest) grid = guest->host;
    if (!lattice->sectors)
        lattice->sectors = wd_allocate_zeroed(&grid->heap, sector_count(lattice) * sizeof(wd_sector *));
    if (!lattice->sectors) return WEND_NO_MEMORY;
    if (!lattice->sectors[index] || lattice->sectors[index]->is_doubted) WD_TRY(renew(grid, lattice, index));
    if (lattice->sectors[index]->ends_version != lattice->ends_version) number_slots(lattice, lattice->sectors[index]);
    return WEND_OK;
}

wend_status wd_sector_get(wend_grid *grid, wd_lattice *lattice, uint32_t index, const wd_sector **out)
{
    const wd_sector *sector = lattice->sectors ? lattice->sectors[index] : NULL;
    if (!sector || sector->is_doubted || sector->ends_version != lattice->ends_version)
        WD_TRY(bring_up_to_date(grid, lattice, index));
    *out = lattice->sectors[index];
    return WEND_OK;
}

wend_status wd_renew_doubted(wend_grid *grid, wd_lattice *lattice)
{
    while (lattice->doubted_count > 0)
        WD_TRY(bring_up_to_date(grid, lattice, lattice->doubted[--lattice->doubted_count]));
    return WEND_OK;
}

// Inline, so that each use gets a loop of its own.
static inline double walk(const wd_lattice *lattice, const wd_sector *sector, wd_node from, uint32_t crossing,
                          wd_array *turns)
{
    // A byte for each way: what it adds to a place in the sector, plus that of the way north-west.
    enum { SIDE = WD_SECTOR_SIDE, BIAS = SIDE + 1 };
    const uint64_t moves = (uint64_t)(BIAS - 1) | (uint64_t)(BIAS + 1) << 8 | (uint64_t)(BIAS - SIDE) << 16 |
                           (uint64_t)(BIAS + SIDE) << 24 | (uint64_t)2 << 40 | (uint64_t)(2 * SIDE) << 48 |
                           (uint64_t)(2 * BIAS) << 56;
    static const double half_lengths[2] = {0.5, 0.5 * WD_DIAGONAL};
    const uint32_t *ways = sector->ways + (size_t)crossing * WD_WAY_WORDS;
    const wd_node to = sector->nodes[crossing];
    const unsigned end = (unsigned)((wd_node_y(to) - sector->top) * SIDE + wd_node_x(to) - sector->left);
    int x = wd_node_x(from), y = wd_node_y(from);
    unsigned place = (unsigned)((y - sector->top) * SIDE + x - sector->left);
    unsigned last_way = 0; // As a bit.
    double sum = 0, cost = wd_node_cost(lattice, x, y);
    for (bool has_way = false; place != end;) {
        unsigned way = ways[place / WD_WAYS_A_WORD] >> place % WD_WAYS_A_WORD * 3 & 7;
        // Those that have no way go west until they can go no further.
        has_way |= way != 0;
        if (!has_way && (x == sector->left || !wd_is_open(lattice, x - 1, y))) return INFINITY;
        if (turns) {
            WD_ITEMS(wd_node, *turns)[turns->count] = wd_node_at(x, y);
            turns->count += 1U << way != last_way;
            last_way = 1U << way;
        }
        x += WD_STEP_X[way];
        y += WD_STEP_Y[way];
        place += (unsigned)(moves >> 8 * way & 0xff) - BIAS;
        if (turns) continue;
        double next = wd_node_cost(lattice, x, y);
        sum += (cost + next) * half_lengths[way / 4];
        cost = next;
    }
    if (turns) WD_PUSH(wd_node, *turns) = to;
    return sum;
}

double wd_cost_to_crossing(const wd_lattice *lattice, const wd_sector *sector, wd_node from, uint32_t crossing)
{
    return walk(lattice, sector, from, crossing, NULL);
}

bool wd_walk_to_crossing(const wd_lattice *lattice, const wd_sector *sector, wd_node from, uint32_t crossing,
                         wd_array *turns)
{
    return walk(lattice, sector, from, crossing, turns) < INFINITY;
}
