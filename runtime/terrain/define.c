// Defining terrains, classes and portals, and reading them back.
#include "terrain/grid.h"

static const char DEFAULT[] = "default";

static wend_status change_rules(wend_grid *grid, wd_rule_kind kind, size_t at, size_t removed, const void *rows,
                                size_t added)
{
    WD_TRY(wd_remember_rules(grid));
    WD_TRY(wd_reserve_rules(&grid->heap, &grid->rules, kind, added));
    wd_splice_rules(&grid->rules, kind, at, removed, rows, added);
    grid->is_tidy = false;
    return WEND_OK;
}

wend_status wend_grid_define_terrain(wend_grid *grid, const char *name, wend_cost cost)
{
    wd_terrain terrain;
    if (!wd_make_name(terrain.name, name) || strcmp(name, DEFAULT) == 0) return WEND_BAD_NAME;
    if (!wd_is_cost_pair(cost.cost, cost.route_cost)) return WEND_BAD_COST;
    terrain.cost = (float)cost.cost;
    terrain.route_cost = (float)cost.route_cost;
    size_t number = wd_rule_number(&grid->rules, WD_TERRAINS, name), count = grid->rules.lists[WD_TERRAINS].count;
    if (!number && count == WEND_MAX_TERRAINS) return WEND_TOO_MANY_TERRAINS;
    WD_TRY(change_rules(grid, WD_TERRAINS, number ? number - 1 : count, number > 0, &terrain, 1));
    wd_reprice(grid);
    return WEND_OK;
}

const char *wend_grid_terrain(const wend_grid *grid, size_t index, wend_cost *cost)
{
    if (index >= grid->rules.lists[WD_TERRAINS].count) return NULL;
    const wd_terrain *terrain = WD_ITEMS(wd_terrain, grid->rules.lists[WD_TERRAINS]) + index;
    if (cost) *cost = (wend_cost){terrain->cost, terrain->route_cost};
    return (const char *)terrain->name;
}

// Sorts them by terrain. Of two for one terrain, the later counts.
static wend_status list_costs(const wd_rules *rules, uint32_t owner, const wend_class_cost *costs, size_t count,
                              wd_class_cost *rows, size_t *kept)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t terrain = wd_rule_number(rules, WD_TERRAINS, costs[i].terrain);
        if (!terrain && !(costs[i].terrain && strcmp(costs[i].terrain, DEFAULT) == 0)) return WEND_UNKNOWN_TERRAIN;
        if (!wd_is_cost_pair(costs[i].cost.cost, costs[i].cost.route_cost)) return WEND_BAD_COST;
        rows[terrain] = (wd_class_cost){owner, terrain, (float)costs[i].cost.cost, (float)costs[i].cost.route_cost};
    }
    for (size_t terrain = 0; terrain <= WEND_MAX_TERRAINS; terrain++)
        if (rows[terrain].owner) rows[(*kept)++] = rows[terrain];
    return WEND_OK;
}

wend_status wend_grid_define_class(wend_grid *grid, const char *name, const wend_class_cost *costs, size_t count)
{
    wd_rules *rules = &grid->rules;
    wd_class class;
    if (count > 0 && !costs) return WEND_BAD_ARGUMENT;
    if (!wd_make_name(class.name, name)) return WEND_BAD_NAME;
    uint32_t known = wd_rule_number(rules, WD_CLASSES, name);
    uint32_t number = known ? known : (uint32_t)rules->lists[WD_CLASSES].count + 1;
    if (number > WEND_MAX_CLASSES) return WEND_TOO_MANY_CLASSES;
    wd_class_cost rows[WEND_MAX_TERRAINS + 1] = {{0}};
    size_t kept = 0, first = wd_first_class_cost(rules, number);
    WD_TRY(list_costs(rules, number, costs, count, rows, &kept));
    WD_TRY(wd_reserve_rules(&grid->heap, rules, WD_CLASSES, 1));
    WD_TRY(change_rules(grid, WD_CLASS_COSTS, first, wd_first_class_cost(rules, number + 1) - first, rows, kept));
    wd_splice_rules(rules, WD_CLASSES, number - 1, known > 0, &class, 1);
    wd_reprice(grid);
    return WEND_OK;
}

const char *wend_grid_class(const wend_grid *grid, size_t index)
{
    return wd_rule_name(&grid->rules, WD_CLASSES, index + 1);
}

size_t wend_grid_class_costs(const wend_grid *grid, const char *class_name, wend_class_cost *out, size_t most)
{
    const wd_rules *rules = &grid->rules;
    uint32_t number = wd_rule_number(rules, WD_CLASSES, class_name);
    size_t first = wd_first_class_cost(rules, number), count = wd_first_class_cost(rules, number + 1) - first;
    for (size_t i = 0; i < count && i < most; i++) {
        const wd_class_cost *row = WD_ITEMS(wd_class_cost, rules->lists[WD_CLASS_COSTS]) + first + i;
        out[i] = (wend_class_cost){row->terrain ? wd_rule_name(rules, WD_TERRAINS, row->terrain) : DEFAULT,
                                   {row->cost, row->route_cost}};
    }
    return count;
}

wend_portal_def wend_default_portal_def(void) { return (wend_portal_def){.route_cost = WEND_ONE_CELL}; }

wend_status wend_grid_add_portal(wend_grid *grid, const wend_portal_def *def, wend_portal_id *out)
{
    wd_rules *rules = &grid->rules;
    if (out) *out = 0;
    if (!def || (def->class_count > 0 && !def->classes)) return WEND_BAD_ARGUMENT;
    if (!wd_is_inside(&grid->cells, def->i0, def->j0) || !wd_is_inside(&grid->cells, def->i1, def->j1))
        return WEND_OUTSIDE_GRID;
    if (def->i0 == def->i1 && def->j0 == def->j1) return WEND_BAD_PORTAL;
    if (!in_range(def->seconds, 0, DBL_MAX)) return WEND_BAD_SECONDS;
    double cost = def->route_cost == WEND_ONE_CELL ? grid->cells.cell : def->route_cost;
    if (!in_range(cost, 0, WD_MOST_PORTAL_COST)) return WEND_BAD_PORTAL_COST;
    if (rules->lists[WD_PORTALS].count == WEND_MAX_PORTALS || rules->last_portal == UINT32_MAX)
        return WEND_TOO_MANY_PORTALS;
    wd_portal portal = {def->seconds + 0, cost + 0, rules->last_portal + 1, def->i0, def->j0,
                        def->i1,          def->j1,  def->one_way,           {0}};
    if (def->classes) memset(portal.barred, 0xff, sizeof portal.barred);
    for (size_t i = 0; i < def->class_count; i++) {
        uint32_t number = wd_rule_number(rules, WD_CLASSES, def->classes[i]);
        if (!number) return WEND_UNKNOWN_CLASS;
        portal.barred[number / 8] &= (uint8_t) ~(1U << number % 8);
    }
    WD_TRY(change_rules(grid, WD_PORTALS, rules->lists[WD_PORTALS].count, 0, &portal, 1));
    rules->last_portal = portal.id;
    if (out) *out = portal.id;
    return WEND_OK;
}

wend_status wend_grid_remove_portal(wend_grid *grid, wend_portal_id id)
{
    if (!wd_find_portal(&grid->rules, id)) return WEND_STALE_ID;
    return change_rules(grid, WD_PORTALS, wd_seek_portal(&grid->rules, id), 1, NULL, 0);
}

wend_status wend_grid_portal(const wend_grid *grid, wend_portal_id id, wend_portal_def *out,
                             const char *classes[WEND_MAX_CLASSES])
{
    const wd_portal *portal = wd_find_portal(&grid->rules, id);
    if (!out || !portal) return out ? WEND_STALE_ID : WEND_BAD_ARGUMENT;
    *out = (wend_portal_def){portal->i0,         portal->j0,      portal->i1, portal->j1, portal->seconds,
                             portal->route_cost, portal->one_way, NULL,       0};
    if (wd_admits(portal, 0)) return WEND_OK;
    out->classes = classes;
    for (uint32_t number = 1; number <= grid->rules.lists[WD_CLASSES].count; number++) {
        if (classes && wd_admits(portal, number))
            classes[out->class_count] = wd_rule_name(&grid->rules, WD_CLASSES, number);
        out->class_count += wd_admits(portal, number);
    }
    return WEND_OK;
}

wend_portal_id wend_grid_next_portal(const wend_grid *grid, wend_portal_id after)
{
    const wd_array *portals = &grid->rules.lists[WD_PORTALS];
    size_t at = after < UINT32_MAX ? wd_seek_portal(&grid->rules, after + 1) : portals->count;
    return at < portals->count ? WD_ITEMS(wd_portal, *portals)[at].id : 0;
}
