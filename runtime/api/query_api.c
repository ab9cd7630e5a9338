// The calls of wend/query.h.
#include "base/sort.h"
#include "sim/world.h"

wend_query wend_default_query(void) { return (wend_query){.area.radius = INFINITY, .limit = SIZE_MAX}; }

static double key_of(const wd_store *store, uint32_t slot, wend_sort sort, vec centre)
{
    if (sort == WEND_BY_ID) return 0;
    if (sort == WEND_BY_REMAINING) return wd_distance_left(store, slot);
    vec way = vec_sub(wd_position_at(store, slot), centre);
    return vec_dot(way, way);
}

// Drops the exceptions, and gives the other matches their keys.
static void sift(const wd_store *store, const wend_query *query, uint64_t wanted, wd_array *matches)
{
    const wend_area *area = &query->area;
    vec centre = {area->x, area->y};
    if (area->shape == WEND_BOX) centre = vec_add_scaled(centre, (vec){area->width, area->height}, 0.5);
    uint64_t unwanted = query->except_tag ? wd_tags_find(&store->tag_names, query->except_tag) : 0;
    wd_match *list = matches->items;
    size_t kept = 0;
    for (size_t i = 0; i < matches->count; i++) {
        uint32_t slot = list[i].slot;
        uint64_t tags = wd_tags_of(store, slot);
        if (store->id[slot] == query->except || (tags & unwanted) || (tags & wanted) != wanted) continue;
        list[kept++] = (wd_match){key_of(store, slot, query->sort, centre), slot};
    }
    matches->count = kept;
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
    uint64_t wanted = 0;
    for (size_t i = 0; i < filter->tag_count; i++) {
        uint64_t bit = wd_tags_find(&store->tag_names, filter->all_tags[i]);
        if (!bit) return WEND_OK;
        wanted |= bit;
    }
    if (!region.tags) region.tags = wanted;

    WD_TRY((filter->touching ? wd_gather_touching : wd_gather)(store, finder, &region));
    sift(store, query, wanted, &finder->matches);
    wd_sort_matches(&finder->matches, query->limit);
    WD_TRY(wd_array_reserve(&store->heap, &finder->ids, sizeof(wend_agent_id), finder->matches.count));
    wend_agent_id *found = finder->ids.items;
    const wd_match *matches = finder->matches.items;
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
    wd_zones *zones = &world->state.zones;
    wd_region *list = zones->list.items;
    size_t kept = 0;
    for (size_t i = 0; i < zones->list.count; i++)
        if (list[i].zone != zone) list[kept++] = list[i];
    if (kept == zones->list.count) return WEND_STALE_ID;
    zones->list.count = kept;

    wd_occupant *occupants = zones->occupants.items;
    kept = 0;
    for (size_t i = 0; i < zones->occupants.count; i++)
        if (occupants[i].zone != zone) occupants[kept++] = occupants[i];
    zones->occupants.count = kept;
    return WEND_OK;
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
