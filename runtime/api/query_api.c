// The calls of wend/query.h.
#include "base/sort.h"
#include "sim/world.h"

wend_query wend_default_query(void) { return (wend_query){.area.radius = INFINITY, .limit = SIZE_MAX}; }

static wd_wanted wanted_by(const wd_store *store, const wend_query *query, wd_region region)
{
    const wend_area *area = &query->area;
    vec centre = {area->x, area->y};
    if (area->shape == WEND_BOX) centre = vec_add_scaled(centre, (vec){area->width, area->height}, 0.5);
    return (wd_wanted){.region = region,
                       .no_tags = query->except_tag ? wd_tags_find(&store->tag_names, query->except_tag) : 0,
                       .except = query->except ? wd_store_find(store, query->except) : WD_NO_SLOT,
                       .centre = centre,
                       .by_distance = query->sort == WEND_BY_DISTANCE,
                       .limit = query->sort == WEND_BY_REMAINING ? 0 : query->limit};
}

wend_status wend_world_find(wend_world *world, const wend_query *query, const wend_agent_id **ids, size_t *count)
{
    return wend_world_find_filtered(world, query, NULL, ids, count);
}

wend_status wend_world_find_filtered(wend_world *world, const wend_query *query, const wend_query_filter *filter,
                                     const wend_agent_id **ids, size_t *count)
{
    static const wend_query_filter none = {0};
    if (!filter) filter = &none;
    for (size_t i = 0; i < filter->tag_count; i++)
        if (!filter->all_tags || !filter->all_tags[i]) return WEND_BAD_ARGUMENT;
    if (!query || !ids || !count || (unsigned)query->sort > WEND_BY_REMAINING) return WEND_BAD_ARGUMENT;
    wd_store *store = &world->state.store;
    wd_finder *finder = &world->state.finder;
    *ids = NULL;
    *count = 0;
    wd_region region;
    WD_TRY(wd_make_region(&query->area, &region));
    region.tags = query->tag ? wd_tags_find(&store->tag_names, query->tag) : 0;
    if (query->tag && !region.tags) return WEND_OK;
    wd_wanted wanted = wanted_by(store, query, region);
    wanted.by_disc = filter->touching;
    for (size_t i = 0; i < filter->tag_count; i++) {
        uint64_t bit = wd_tags_find(&store->tag_names, filter->all_tags[i]);
        if (!bit) return WEND_OK;
        wanted.all_tags |= bit;
    }

    WD_TRY(wd_gather_wanted(store, finder, &wanted));
    wd_match *matches = finder->matches.items;
    for (size_t i = 0; query->sort == WEND_BY_REMAINING && i < finder->matches.count; i++)
        matches[i].key = wd_distance_left(store, matches[i].slot);
    wd_sort_matches(&finder->matches, query->limit);
    WD_TRY(wd_array_reserve(&store->heap, &finder->ids, sizeof(wend_agent_id), finder->matches.count));
    wend_agent_id *found = finder->ids.items;
    for (size_t i = 0; i < finder->matches.count; i++) found[i] = store->id[matches[i].slot];
    *ids = found;
    *count = finder->matches.count;
    return WEND_OK;
}

wend_status wend_zone_create(wend_world *world, const wend_area *area, const char *tag, wend_zone_id *out)
{
    wd_store *store = &world->state.store;
    wd_zones *zones = &world->state.zones;
    wd_region region;
    if (out) *out = 0;
    WD_TRY(wd_make_region(area, &region));
    if (zones->last_id == UINT32_MAX) return WEND_TOO_MANY_ZONES;
    WD_TRY(wd_finish_tick(world));
    WD_TRY(wd_array_reserve(&store->heap, &zones->list, sizeof(wd_region), 1));
    if (tag) WD_TRY(wd_tags_add(&store->tag_names, &store->heap, &tag, 1, &region.tags));
    region.zone = ++zones->last_id;
    WD_PUSH(wd_region, zones->list) = region;
    store->zones_are_stale = true;
    if (out) *out = zones->last_id;
    return WEND_OK;
}

wend_status wend_zone_remove(wend_world *world, wend_zone_id zone)
{
    WD_TRY(wd_finish_tick(world));
    return wd_remove_zone(&world->state.store, &world->state.zones, zone);
}

size_t wend_zone_agents(const wend_world *world, wend_zone_id zone, wend_agent_id *out, size_t most)
{
    const wd_occupant *occupants = world->state.zones.occupants.items;
    size_t all = world->state.zones.occupants.count, first = wd_seek_key(occupants, all, sizeof *occupants, 0, zone),
           count = 0;
    for (; first + count < all && occupants[first + count].zone == zone; count++)
        if (count < most) out[count] = occupants[first + count].agent;
    return count;
}

wend_zone_id wend_world_next_zone_id(const wend_world *world) { return world->state.zones.last_id + 1; }
