// Listing what a world holds, so that a host can match its own objects to a restored one.
#include "base/sort.h"
#include "sim/world.h"

typedef struct holding_list {
    wend_holding *out;
    size_t most, count;
} holding_list;

static void add(holding_list *list, wend_agent_id agent, wend_order_id order)
{
    if (list->count < list->most) list->out[list->count] = (wend_holding){agent, order};
    list->count++;
}

static bool is_gap(const wd_store *store, uint32_t slot) { return store->gaps > 0 && store->drive[slot].despawned; }

/// Goes through an agent's orders with a goal, whose ids rise.
typedef struct order_cursor {
    wend_order_id id; ///< 0 after the last.
    const wd_queued *next;
} order_cursor;

static order_cursor first_order(const wd_store *store, uint32_t slot)
{
    return (order_cursor){store->order_id[slot], wd_first_queued(store, slot)};
}

static order_cursor next_order(const wd_store *store, order_cursor cursor)
{
    return cursor.next ? (order_cursor){cursor.next->order.id, wd_queued_at(store, cursor.next->next)}
                       : (order_cursor){0, NULL};
}

// Most agents have the same order as a few ticks ago. One that has an order is not a gap.
static bool holds_the_same(const wd_store *store, uint32_t slot, const wd_store *other, uint32_t twin)
{
    if (store->id[slot] != other->id[twin] || store->order_id[slot] != other->order_id[twin]) return false;
    return store->order_id[slot] ? !first_order(store, slot).next : !is_gap(other, twin);
}

static size_t list_beyond(const wd_store *store, const wd_store *other, holding_list list)
{
    for (uint32_t slot = 0, twin = 0; slot < store->count; slot++) {
        if (twin < other->count && holds_the_same(store, slot, other, twin)) {
            twin++;
            continue;
        }
        if (is_gap(store, slot)) continue;
        wend_agent_id id = store->id[slot];
        while (twin < other->count && other->id[twin] < id) twin++;
        order_cursor theirs = {0, NULL};
        if (twin < other->count && other->id[twin] == id && !is_gap(other, twin))
            theirs = first_order(other, twin++);
        else
            add(&list, id, 0);
        for (order_cursor ours = first_order(store, slot); ours.id; ours = next_order(store, ours)) {
            while (theirs.id && theirs.id < ours.id) theirs = next_order(other, theirs);
            if (theirs.id != ours.id) add(&list, id, ours.id);
        }
    }
    return list.count;
}

size_t wend_world_holdings(const wend_world *world, wend_holding *out, size_t most)
{
    static const wd_store empty = {.count = 0};
    return list_beyond(&world->state.store, &empty, (holding_list){out, most, 0});
}

size_t wend_world_holdings_beyond(const wend_world *world, const wend_world *other, wend_holding *out, size_t most)
{
    return list_beyond(&world->state.store, &other->state.store, (holding_list){out, most, 0});
}

const wend_event *wend_world_waiting_events(const wend_world *world, size_t *count)
{
    *count = world->state.store.events.waiting.count;
    return world->state.store.events.waiting.items;
}

wend_zone_id wend_world_next_zone(const wend_world *world, wend_zone_id after, wend_area *area, const char **tag)
{
    const wd_region *zones = world->state.zones.list.items;
    size_t low = wd_seek_key(zones, world->state.zones.list.count, sizeof *zones, offsetof(wd_region, zone),
                             after + UINT64_C(1));
    if (low == world->state.zones.list.count) return 0;
    const wd_region *region = &zones[low];
    vec size = vec_sub(region->high, region->low);
    *area = (wend_area){region->radius < 0 ? WEND_BOX : WEND_CIRCLE,
                        region->low.x,
                        region->low.y,
                        greater(region->radius, 0),
                        size.x,
                        size.y};
    *tag = region->tags ? world->state.store.tag_names.names[wd_lowest_bit(region->tags)] : NULL;
    return (wend_zone_id)region->zone;
}

wend_tracks *wend_world_next_tracks(const wend_world *world, uint64_t after)
{
    for (size_t i = 0; i < world->state.tracks.list.count; i++)
        if (wd_sets_of(&world->state.tracks)[i]->serial > after) return wd_sets_of(&world->state.tracks)[i];
    return NULL;
}

uint64_t wend_tracks_id(const wend_tracks *tracks) { return tracks->serial; }
